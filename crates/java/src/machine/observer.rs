//! Watching a run.

use super::Machine;
use crate::ir::{ConditionId, Local, Pc, Word};
use crate::{Datum, MethodId, Type};

/// Hears what happens in the methods of the user's source. `()` hears nothing and costs nothing.
#[allow(unused_variables)]
pub trait Observer {
    fn enter(&mut self, method: MethodId) {}

    /// The call ends normally. `leave` follows.
    fn returned(&mut self, method: MethodId) {}

    /// Also when an exception passes through; not when the run is stopped.
    fn leave(&mut self, method: MethodId) {}

    /// A node is about to run.
    fn statement(&mut self, method: MethodId, node: u32, frame: &Frame) {}

    fn condition(&mut self, method: MethodId, condition: ConditionId, value: bool) {}

    /// A switch that the user wrote goes to `target`.
    fn switch(&mut self, method: MethodId, table: u32, target: Pc) {}

    /// An exception goes to this one of the method's handlers.
    fn caught(&mut self, method: MethodId, handler: u32) {}
}

impl Observer for () {}

/// The variables of the call in progress.
pub struct Frame<'a> {
    pub(super) machine: &'a Machine<'a>,
    pub(super) method: MethodId,
    pub(super) registers: &'a [Word],
}

impl Frame<'_> {
    /// A variable that has not been written yet reads as 0 or null.
    pub fn local(&self, local: &Local) -> Datum {
        self.read(self.word(local), &local.ty)
    }

    /// The bits of a variable.
    pub fn word(&self, local: &Local) -> Word {
        self.registers[usize::from(local.register)]
    }

    pub fn this(&self) -> Option<Datum> {
        self.machine.program.method(self.method).has_this().then(|| self.read(self.registers[0], &Type::OBJECT))
    }

    fn read(&self, word: Word, ty: &Type) -> Datum {
        if let Some(datum) = self.machine.read_atom(word, ty) {
            return datum;
        }
        // Reading a collection runs library code, which must not disturb the run.
        let mut copy = Machine::new(self.machine.program);
        copy.heap = self.machine.heap.clone();
        copy.heap.pin(word);
        copy.read(word, ty)
    }
}
