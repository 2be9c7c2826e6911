//! Covering arrays: a greedy first table, starting points from algebra, local search, and proofs of the minimum.

mod budget;
mod exact;
mod greedy;
mod ledger;
mod problem;
mod search;
mod seeds;
mod solver;
mod weights;

pub(crate) use budget::{Meter, budget};
pub(crate) use greedy::greedy;
pub(crate) use problem::Problem;
pub(crate) use solver::{Solution, solve};
pub(crate) use weights::favour;
