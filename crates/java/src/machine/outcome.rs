//! How much a run may do, and how it can end.

use crate::{ClassId, Datum, ir::Word};
use partwise_message::Diagnostic;
use serde::{Deserialize, Serialize};

/// One call more throws `StackOverflowError`. A JVM's usual stack of one megabyte holds fewer, however small they are.
pub const MAX_CALLS: u32 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunBudget {
    /// Instructions for each call from outside. Copying and comparing in bulk count by their length.
    pub steps: u64,
    /// Calls in progress. At [`MAX_CALLS`] this is never passed, as the error comes first.
    pub depth: u32,
    /// Live fields, elements and characters.
    pub memory: u32,
}

impl Default for RunBudget {
    /// Some tens of milliseconds.
    fn default() -> Self {
        RunBudget { steps: 10_000_000, depth: MAX_CALLS, memory: 1 << 24 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Limit {
    Steps,
    Depth,
    Memory,
}

/// Why a call gave no value, in terms of the machine's heap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The exception object.
    Thrown(Word),
    DidNotFinish(Limit),
    /// Code was reached that is broken or not supported. The span, if any, is in the source.
    Unsupported(Diagnostic),
}

/// How a run ended, in plain data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Value(Datum),
    Thrown { class: ClassId, message: Option<String> },
    DidNotFinish(Limit),
    Unsupported(Diagnostic),
}
