//! The facade over Partwise that the page's workers and the command line call.
//!
//! A [`Plan`] is a model that compiles and has a valid row; [`Plan::suite`] gives its tests for a criterion.

pub mod board;
pub mod class;
pub mod code;
pub mod compare;
pub mod eval;
pub mod meaning;
pub mod pict;
mod plan;
pub mod random;
pub mod run;

pub use partwise_cover::{BigUint, Cell, FREE, Progress, Table};
pub use plan::{Plan, RuleSource, Suite, holds_any};

/// Where the answers to a request go, as each becomes ready.
pub trait Listener {
    fn hear(&mut self, answer: impl serde::Serialize);
}
