//! Excel workbooks (`.xlsx`), read as text and written from rows of cells.

mod read;
mod write;

pub use read::{is_packed, text};
pub use write::{Sheet, Style, write};
