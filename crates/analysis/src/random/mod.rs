//! Random testing: [`inputs()`] draws [`values`] for a model's function, [`test_classes`] makes [`sequences`] of calls,
//! and [`compare`] sets random inputs against the criteria.

mod classes;
pub mod compare;
mod inputs;
mod offer;
mod picture;
pub mod sequences;
mod subject;
mod supply;
pub mod values;

pub use classes::{Outcome, SequencesReport, Strategy, check_ranges, test_classes};
pub(crate) use inputs::described;
pub use inputs::{Arguments, InputsReport, Sample, Shelf, Solution, Tally, inputs, solve};
pub use offer::{ClassOffer, MethodOffer, Offer};
pub use picture::{Picture, TreeNode};
pub use supply::{Range, Way};
