//! Covering arrays: a greedy first table, starting points from algebra, local search, and proofs of the minimum.

mod budget;
mod coverage;
mod exact;
mod greedy;
mod problem;
mod search;
mod solution;
mod solver;
mod weights;

pub use budget::Effort;
pub(crate) use budget::{Meter, budget};
pub(crate) use greedy::greedy;
pub(crate) use problem::Problem;
pub use solution::Bound;
pub(crate) use solution::Solution;
pub(crate) use solver::solve;
pub(crate) use weights::apply_weights;
