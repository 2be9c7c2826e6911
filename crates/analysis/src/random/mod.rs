//! Random testing: [`inputs()`] draws `values` for a model's function, [`test_classes`] makes [`sequences`] of calls,
//! and [`compare`] sets random inputs against the criteria.

mod classes;
pub mod compare;
mod compiled_model;
mod input_source;
mod inputs;
mod offer;
pub mod sequences;
mod settings;
mod shown_value;
mod values;

pub use classes::{FinishedSession, SequenceStrategy, SequencesReport, check_ranges, test_classes};

pub use input_source::InputStrategy;
pub use inputs::{Arguments, InputsReport, PoolValues, Sample, Solution, StrategyCounts, inputs, solve};
pub use offer::{ClassOffer, MethodOffer, Offer, Range};
pub use shown_value::{ShownValue, TreeNode};
