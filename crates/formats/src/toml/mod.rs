//! The document as a file. Reading checks structure only, so that a half-built document loads and saves.

mod locate;
mod read;
mod reader;
mod write;

pub use locate::locate;
pub use read::read;
pub use write::write;

/// The newest `format` that this version reads, and the one that it writes.
const FORMAT: u32 = 1;

/// The key in a document's comments for those that nothing follows.
const END: &str = "end";
