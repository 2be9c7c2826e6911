//! A document's counts and tables. Knows no Java.
//!
//! A [`Plan`] is a model that compiles and has a valid row; [`Plan::suite`] gives its tests for a criterion. A
//! [`Survey`] is all that can be said at once after an edit, and a [`Listing`] is one criterion's tests.

mod constrained;
mod covered;
mod deleting;
mod export;
mod formula;
mod kept;
mod listing;
mod pairs;
mod plan;
mod replay;
mod superscript;
mod survey;

pub use constrained::ConstrainedModel;
pub use covered::{
    Coverage, Missing, absent, boundary_rows, feasible_specials, for_criteria, invalid_in, named_value, with_absent,
};
pub use deleting::Deleted;
pub use export::{Export, FileFormat, JavaCells, JavaColumns};
pub use formula::CountFormula;
pub use kept::CheckedRows;
pub use listing::{Listing, SearchUpdate, search};
pub use pairs::{Exclusion, covered_after_each, explain, first_rows_holding};
pub use plan::{
    BoundaryRow, BoundaryTable, BoundaryTest, Combinations, DecisionColumn, DecisionTable, Expected,
    MAX_DECISION_COLUMNS, Plan, SpecialTest, Suite, cells_of, convention_name, criterion_name, first_error, holds_any,
    is_valid, name_cells,
};
pub use replay::{ReplayStep, pair_label, replay};
pub use superscript::superscript;
pub use survey::{Overview, Survey, survey, survey_if_tiny};
