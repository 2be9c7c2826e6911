//! What the page asks its two workers, [`tables`] and [`analysis`], and how they serve it.
//!
//! Each request carries all that it needs, so a new worker can take over at any time. Requests and replies cross as
//! postcard bytes, and only ever between programs of one build.

pub mod analysis;
pub mod classroom;
pub mod conditions;
pub mod marking;
pub mod random;
pub mod run;
pub mod tables;
mod transport;

pub use transport::{PostToPage, ReplySink, decode, encode};
