//! What Partwise does with a document's code.
//!
//! [`conditions`] proves the partition and finds values for rows. [`run`] runs them, with [`coverage`] of the [`flow`]
//! graph and [`mutation`]; [`goals`] looks into what they leave, and [`junit`] exports them. [`unit`] brings the user's
//! own JUnit tests into a run. [`random`] tests at random and compares.
//! All of them write, run and judge a single test with `testcase`.

pub mod conditions;
pub mod coverage;
pub mod eval;
pub mod flow;
pub mod goals;
pub mod junit;
pub mod mutation;
pub mod random;
pub mod run;
mod testcase;
pub mod unit;

mod xml;
