//! A document's counts and tables. Knows no Java.
//!
//! A [`Plan`] is a model that compiles and has a valid row; [`Plan::suite`] gives its tests for a criterion. A
//! [`Survey`] is all that can be said at once after an edit, and a [`Listing`] is one criterion's tests.

mod constrained;
mod deleting;
mod export;
mod formula;
mod kept;
mod listing;
mod pairs;
pub mod pict;
mod plan;
mod replay;
mod survey;

pub use constrained::ConstrainedModel;
pub use deleting::Deleted;
pub use export::{Exported, ReadModel, export, read_pict};
pub use formula::{Formula, superscript};
pub use kept::Offer;
pub use listing::{Listing, Step, search};
pub use pairs::{Exclusion, covered_after_each, explain, first_rows_holding};
pub use plan::{Combinations, Plan, RuleSource, Suite, cells_of, criterion_name, first_error, holds_any, name_cells};
pub use replay::{Frame, pair_label, replay};
pub use survey::{Board, Survey, survey, survey_if_tiny};
