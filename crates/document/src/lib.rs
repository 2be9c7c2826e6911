//! The Partwise document: its types, its rules and its edits. `partwise-formats` reads and writes it.
//!
//! A [`Document`] holds names and text exactly as entered, valid or not. [`Model::compile`] turns one model into
//! numbers, or says what is wrong with it.

mod comments;
mod compile;
mod document;
mod edit;
mod exercise;
mod label;
pub mod limits;
pub mod rules;
mod selection;
mod translate;
mod undo;

pub use comments::Comments;
pub use compile::{Compiled, compile_sub_model};
pub use document::{Block, Characteristic, Document, Fault, Model, Random, Revision, SubModel};
pub use edit::{split_at_commas, split_names};
pub use exercise::{Exercise, ExerciseKind};
pub use label::{block_label, cell_labels, characteristic_label, read_block_label};
pub use rules::{Blocks, ListedRule, RuleForm};
pub use selection::{Criterion, Effort, LabelStyle, Selection, Shrunk};
pub use undo::Undo;
