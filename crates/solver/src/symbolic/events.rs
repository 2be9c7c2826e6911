//! The trace of a symbolic run.

use crate::logic::Bool;
use partwise_java::MethodId;
use partwise_java::ir::{ConditionId, Pc};

/// Something that happens in a method of the user's source, as an [`Observer`](partwise_java::Observer) would see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    Enter,
    Statement(u32),
    Condition(ConditionId, bool),
    Switch {
        table: u32,
        target: Pc,
    },
    Caught(u32),
    /// The method returns.
    Return,
}

#[derive(Clone, Copy, Debug)]
pub struct Event {
    /// True of exactly the inputs for which it happens at this point of the trace.
    pub when: Bool,
    pub method: MethodId,
    /// Tells the calls of one method apart. The outermost call is 0.
    pub activation: u32,
    pub what: EventKind,
}
