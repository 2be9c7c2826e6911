//! The Partwise document: its types, its rules and its edits. `partwise-formats` reads and writes it.
//!
//! A [`Document`] holds names and text exactly as entered, valid or not. [`Model::compile`] turns one model into
//! numbers, or says what is wrong with it.

mod categories;
mod comments;
mod compile;
mod document;
mod edit;
mod exercise;
mod expectations;
mod label;
pub mod limits;
mod outcomes;
pub mod plain;
pub mod rules;
mod selection;
mod translate;
mod undo;

pub use categories::{Categories, Special};
pub use comments::Comments;
pub use compile::{Compiled, compile_sub_model};
pub use document::{
    Block, Characteristic, Document, Expectation, Fault, Kind, Model, NOT_APPLICABLE, Outcome, Random, Revision, Sheet,
    SheetQuestion, SubModel,
};
pub use edit::{split_at_commas, split_names};
pub use exercise::{Exercise, ExerciseKind};
pub use label::{block_label, cell_labels, characteristic_label, read_block_label};
pub use outcomes::Outcomes;
pub use rules::{Blocks, ListedRule, RuleForm};
pub use selection::{Convention, Criterion, Effort, LabelStyle, Selection, Shrunk};
pub use undo::Undo;
