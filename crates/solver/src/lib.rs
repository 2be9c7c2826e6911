//! Answers "is there an input for this?" about Java code, with an input or a proof.
//!
//! [`symbolic`] execution turns code into formulas, which [`logic`] decides. The [`search`] finds inputs by running the
//! code. A [`Solver`] is a portfolio of both: it gives each a share of the work in turn. [`construction`] lists the
//! ways to build a value of a type, for all of them.

pub mod construction;
mod decimal;
mod fields;
pub mod groups;
pub mod logic;
mod portfolio;
pub mod sampling;
pub mod search;
pub mod statics;
pub mod symbolic;

pub use portfolio::{Finding, Goal, InputBound, MakeGoal, Question, Schedule, Solver};
