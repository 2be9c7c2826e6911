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
mod mentions;
mod natives;
mod numbers;
mod objects;
mod other_classes;
mod reader;
mod reals;
mod summaries;
mod texts;
mod value;
mod world;

use executor::Executor;
pub use executor::{Event, Happening};
pub(crate) use inputs::{Form, Input};
pub(crate) use mentions::Mentions;
pub(crate) use reals::{Real, Scale};
pub(crate) use world::Signature;
pub use world::{Run, Truth, World};
