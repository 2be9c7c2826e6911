//! Tests as Java text: writing the call for some inputs, running it, and judging what it gives.
//!
//! A test is an expression, or statements and then an expression. All that counts of a run is what a JUnit test could
//! assert: the value, the class of the exception or, where there is no value, what was printed. So a pass here is a
//! pass there, and a mutant that dies here dies there.

mod calls;
mod fields;
mod nearness;
mod oracle;
pub(crate) mod overloads;
mod seen;
pub(crate) mod statics;

pub use calls::{Call, Caller, key};
pub(crate) use nearness::{fraction, has_fraction};
pub use oracle::{Expected, redirected};
pub(crate) use seen::is_comparable;
pub use seen::{Seen, observe};
pub(crate) use statics::has_static_state;
