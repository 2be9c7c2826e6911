//! Random testing of classes by sequences of calls, after Pacheco, Lahiri, Ernst and Ball, "Feedback-directed random
//! test generation" (ICSE 2007).
//!
//! `Catalog` says what can be called. A `Session` makes sequences, runs each at once and checks the contracts on
//! it; it shrinks failures and groups them by cause. Every sequence runs on a fresh heap, so it is a test of its own.

mod catalog;
mod choice;
mod contracts;
mod export;
mod extend;
mod failures;
mod fingerprint;
mod java;
mod literals;
mod object_pools;
mod pool;
mod runner;
mod sequence;
mod session;

pub(super) use catalog::Catalog;
pub(super) use choice::{Choice, callable_methods, invariants, is_predicate, testable_classes};
pub use export::{Failure, MAX_REGRESSION_TESTS, SequenceTest};
pub(super) use pool::Filters;
pub use session::{Counts, Iteration, MAX_TESTS, Pooled, SequenceVerdict};
pub(super) use session::{Generation, Session};
