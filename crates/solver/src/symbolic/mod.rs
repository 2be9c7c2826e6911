//! Symbolic execution of the lowered form, with state merging and with loops and collections bounded.
//!
//! An [`Encoding`] makes symbolic `inputs`, and the `executor` runs methods on them. The other files hold the types
//! that those two work on.
//!
//! A run over-approximates: it never rules out something that can happen. Inputs that it cannot follow (a longer list,
//! more rounds of a loop, something that is not modelled) are *cut*, and it says which they are. A value that it cannot
//! compute is left unconstrained, as the result of an uninterpreted function.

mod encoding;
mod events;
mod executor;
mod heap;
mod inputs;
mod knowledge;
mod real;
mod shared;
mod state;
mod uninterpreted;
mod value;

pub use encoding::{ConditionFormula, Encoding, Run};
pub use events::{Event, EventKind};
pub(crate) use inputs::{Form, Input, Invariants, Signature};
pub(crate) use real::Real;
pub use real::Scale;
