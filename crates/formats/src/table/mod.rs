//! Suites as text: written for scripts, spreadsheets and reports, and read as people hand them in.

mod amend;
mod columns;
mod cut;
mod digits;
mod escape;
mod forms;
mod headed;
mod header;
mod junit;
mod layout;
mod lines;
mod lookup;
mod phrases;
mod piece;
mod read;
mod signature;
mod split;
mod words;
mod write;

pub use amend::{Change, amend};
pub use digits::ungrouped;
pub use lookup::plain_dash;
pub use read::{ReadRow, ReadSuite, UnknownCell, read_answer, read_suite};
pub use signature::{Input, Signature, ValueKind};
pub use split::{split_java, split_outside};
pub use words::truth;
pub use write::{Format, Writer, escaped, export};
