//! Symbolic execution of the lowered form, with state merging and with loops and collections bounded.
//!
//! A run never says less than the truth. Inputs that it cannot follow (a longer list, more rounds of a loop, something
//! that is not modelled) are *cut*, and it says which they are. A value that it cannot compute is *guessed*: left
//! unconstrained.

mod collections;
mod difference;
mod executor;
mod flow;
mod heap;
mod identity;
mod inputs;
mod instructions;
mod library;
mod natives;
mod numbers;
mod objects;
mod reader;
mod reals;
mod shared;
mod summaries;
mod texts;
mod unbounded;
mod unusual;
mod value;
mod world;

use executor::Executor;
pub use executor::{Event, Happening};
pub(crate) use inputs::{Form, Input};
pub(crate) use reals::Real;
pub use reals::Scale;
pub(crate) use unbounded::Invariants;
pub(crate) use world::Signature;
pub use world::{Run, Truth, World};
