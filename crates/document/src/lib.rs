//! The Partwise document: its types, its edits, its rules, its forms (TOML, link, PICT), and suites as text.
//!
//! A [`Document`] holds names and text exactly as entered, valid or not. [`Model::compile`] turns one model into
//! numbers, or says what is wrong with it.

mod compile;
pub mod course;
mod document;
mod edit;
pub mod examples;
mod exercise;
mod kind;
mod label;
pub mod limits;
pub mod link;
pub mod pict;
mod rules;
mod selection;
pub mod table;
mod toml;
mod translate;
mod undo;

pub use compile::Compiled;
pub use document::{Block, Characteristic, Comments, Document, Fault, Model, Random, Revision, SubModel};
pub use edit::split_names;
pub use exercise::{Exercise, ExerciseKind, cell_labels};
pub use kind::{BACKUP_KEY, TextKind};
pub use label::{block_label, characteristic_label};
pub use rules::{Blocks, ListedRule, RuleForm};
pub use selection::{Criterion, Effort, LabelStyle, Selection};
pub use toml::locate;
pub use undo::Undo;
