//! Suites as text: written for scripts, spreadsheets and reports, and read as people hand them in.

mod columns;
mod digits;
mod escape;
mod keyed;
mod lookup;
mod read;
mod reading;
mod records;
mod tidy;
mod tuples;
mod values;
mod write;

pub use digits::ungrouped;
pub use lookup::plain_dash;
pub use read::{ReadRow, ReadSuite, UnknownCell, read_answer, read_suite};
pub use records::split_java;
pub use values::Signature;
pub use write::{Format, Writer, escaped, export};
