//! The built-in exercises, as documents.

pub use crate::course_files::{all, names, topics};

use crate::{course_files, toml};
use partwise_document::Document;
use partwise_message::Diagnostic;

pub fn open(name: &str) -> Result<Document, Diagnostic> {
    toml::read(course_files::text(name)?)
}

/// The models that exercises are drawn from.
pub fn pool() -> Document {
    open(course_files::POOL).expect("the built-in files are tested")
}
