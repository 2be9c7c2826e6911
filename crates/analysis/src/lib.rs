//! What Partwise does with code: partition proofs, values, coverage, mutation and random testing.

pub mod comparison;
pub mod construction;
pub mod coverage;
pub mod flow;
pub mod goals;
mod groups;
pub mod junit;
pub mod logic;
pub mod mutation;
pub mod partition;
pub mod random;
pub mod search;
pub mod sequences;
pub mod solver;
pub mod symbolic;
pub mod testing;
mod tokens;
