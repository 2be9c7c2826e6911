//! Every reader and writer: documents as [`toml`] and as a [`link`], [`pict`] models, and suites as a [`table`] or a
//! [`workbook`]. The built-in [`examples`] and [`course`] are documents in TOML.

pub mod course;
pub mod examples;
mod kind;
pub mod link;
pub mod pict;
pub mod table;
pub mod toml;
pub mod workbook;

pub use kind::{BACKUP_KEY, TextKind};
