//! Tests as Java text: writing the call for some inputs, running it, and judging what it gives.
//!
//! A test is an expression, or statements and then an expression. All that counts of a run is what a JUnit test could
//! assert: the value, the class of the exception or, where there is no value, what was printed. So a pass here is a
//! pass there, and a mutant that dies here dies there.

mod calls;
mod equality;
mod fields;
mod oracle;
pub mod overloads;
mod seen;
mod shown;
mod summary;

pub use calls::{Call, Caller, key};
pub use equality::{fraction, has_equals, has_fraction};
pub use equality::{is_comparable, rounding};
pub use fields::by_fields;
pub use oracle::{Expected, redirected};
pub use seen::{Seen, depends_on_identity, observe};
pub use shown::rebuilt;
pub use summary::{outcome_summary, value_summary};
