//! Every reader and writer: documents as [`toml`] and as a [`link`], [`pict`] and [`tsl`] models, suites as a [`table`],
//! a [`script`] or a [`workbook`], and the [`report`] to hand in. [`import`] tells what a text is and picks its reader.
//! A [`project`] is a document's Java as files. The built-in [`examples`] and [`course`] are documents in TOML.

mod archive;
pub mod course;
mod course_files;
pub mod examples;
pub mod import;
pub mod link;
pub mod lms;
mod logic;
pub mod pict;
pub mod project;
pub mod report;
pub mod script;
pub mod sheet;
mod slices;
pub mod table;
pub mod toml;
pub mod tsl;
pub mod workbook;

/// A model as another tool reads it.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct ModelFile {
    pub text: String,
    /// What that tool cannot express, and the options that it needs.
    pub notes: Vec<partwise_message::Message>,
}
