//! A symbolic state: a path condition and a heap. It stands for all the inputs that satisfy its path condition.

use super::heap::Heap;
use super::value::Value;
use crate::logic::Bool;
use partwise_java::ClassId;

/// The facts that hold on a path, as the index of the last of them among the executor's conjuncts. Paths that forked
/// share their start, so a join can tell them apart by the few facts since the fork.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PathCondition(pub u32);

/// One fact of a path condition, with the conjunction of it and all before it.
#[derive(Clone, Copy)]
pub struct Conjunct {
    pub fact: Bool,
    pub all: Bool,
    pub parent: PathCondition,
}

impl Conjunct {
    pub const START: Conjunct = Conjunct { fact: Bool::TRUE, all: Bool::TRUE, parent: PathCondition(0) };
}

#[derive(Clone, Default)]
pub struct State {
    pub path: PathCondition,
    pub heap: Heap,
}

/// An exception on its way to a handler. One that an instruction throws gets its object only if it is caught.
pub struct Raised {
    pub state: State,
    pub class: ClassId,
    pub exception: Option<Value>,
}

/// A state within one call, with that call's registers.
#[derive(Clone)]
pub struct FrameState {
    pub state: State,
    pub registers: Vec<Value>,
}
