//! The views of what is known about the Java conditions, which the editor and the results place on their cards.

pub mod boundaries;
pub mod infeasible;
pub mod input_space;
pub mod suggestions;
pub mod undecided;
pub mod values;
pub mod verdicts;
