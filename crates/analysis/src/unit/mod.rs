//! The user's own JUnit tests: running them, sorting their calls into the model's blocks, and writing more of them.
//!
//! [`run`](crate::run) measures them as it does the model's tests, and in the same report.

mod classes;
mod dependence;
mod draft;
mod insertion;
mod report;
mod requirements;
mod sorter;
mod style;
mod suite_run;
mod watch;

pub use report::{JunitTest, MissingReport, ModelReport, TestSource};
pub use requirements::Requirements;
pub use suite_run::SuiteBudget;

pub(crate) use classes::TestClasses;
pub(crate) use draft::{Draft, standing_alone};
pub(crate) use insertion::{added, class_of};
pub(crate) use requirements::SortedCall;
pub(crate) use sorter::Sorter;
pub(crate) use suite_run::{START, SuiteRun};
pub(crate) use watch::Trace;
