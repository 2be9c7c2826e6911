//! What Partwise says to people. Code builds a [`Message`] (a code and its arguments) or a [`Diagnostic`] (a message
//! with a place and a hint); only a [`Catalogue`] turns either into words.

mod catalogue;
mod diagnostic;
mod files;
mod language;
mod message;
mod text;

pub use catalogue::Catalogue;
pub use diagnostic::{Diagnostic, Field, Place, Severity, Span};
pub use files::{FILE_MARK, FilePart, file_parts, marked_name};
pub use language::Language;
pub use message::{Arg, Message};
pub use text::{brief, closest, cut_after, shortened};
