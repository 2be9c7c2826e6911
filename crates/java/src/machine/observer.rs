//! Watching a run.

use super::Machine;
use crate::ir::{Comparison, ConditionId, Local, Pc, Word};
use crate::{ClassId, Datum, MethodId, Type};

/// Is told what happens in the methods of the user's source. `()` ignores it all, at no cost.
#[allow(unused_variables)]
pub trait Observer {
    /// Whether it wants [`detail`](Self::detail)s, which slows the run.
    const IS_DETAILED: bool = false;

    /// The instruction at `pc` does something, in any method: the library's and snippets too.
    fn detail(&mut self, method: MethodId, pc: Pc, detail: Detail) {}

    fn enter(&mut self, method: MethodId) {}

    /// Follows `enter`, with the inputs in place.
    fn entered(&mut self, frame: &Frame) {}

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

/// The first observer gets the details, and the second all other events.
impl<A: Observer, B: Observer> Observer for (&mut A, &mut B) {
    const IS_DETAILED: bool = A::IS_DETAILED;

    fn detail(&mut self, method: MethodId, pc: Pc, detail: Detail) {
        self.0.detail(method, pc, detail);
    }

    fn enter(&mut self, method: MethodId) {
        self.1.enter(method);
    }

    fn entered(&mut self, frame: &Frame) {
        self.1.entered(frame);
    }

    fn returned(&mut self, method: MethodId) {
        self.1.returned(method);
    }

    fn leave(&mut self, method: MethodId) {
        self.1.leave(method);
    }

    fn statement(&mut self, method: MethodId, node: u32, frame: &Frame) {
        self.1.statement(method, node, frame);
    }

    fn condition(&mut self, method: MethodId, condition: ConditionId, value: bool) {
        self.1.condition(method, condition, value);
    }

    fn switch(&mut self, method: MethodId, table: u32, target: Pc) {
        self.1.switch(method, table, target);
    }

    fn caught(&mut self, method: MethodId, handler: u32) {
        self.1.caught(method, handler);
    }
}

pub enum Detail<'a> {
    /// The frame is the callee's.
    Call(&'a Frame<'a>),
    /// The call ends: with this value, or else by an exception.
    Exit(Option<Word>),
    /// `excess` is the left operand less the right one. It is 0 or 1 for references and booleans.
    Branch {
        comparison: Comparison,
        holds: bool,
        excess: f64,
        right: f64,
    },
    Test(bool),
    Switch(i32),
    /// Two strings are compared.
    Equals(&'a [Word], &'a [Word]),
    /// A regular expression has been tried, and was about so many characters and steps from matching.
    Match(usize),
    /// The frame is the assigning method's.
    Assignment {
        frame: &'a Frame<'a>,
        object: Word,
        slot: u16,
        value: Word,
    },
}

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

    pub fn method(&self) -> MethodId {
        self.method
    }

    /// A machine in the state of this one, in which anything can be run without leaving a trace here; the receiver and
    /// the parameters of the call; and what the copy has cost, in steps.
    pub fn fork(&self) -> (Machine<'_>, &[Word], u64) {
        let Machine { program, heap, statics, classes, .. } = self.machine;
        let method = program.method(self.method);
        let inputs = &self.registers[..usize::from(method.has_this()) + method.parameters.len()];
        let mut copy = Machine::new(program);
        (copy.heap, copy.statics, copy.classes) = (heap.clone(), statics.clone(), classes.clone());
        inputs.iter().for_each(|&word| copy.heap.pin(word));
        (copy, inputs, 1_000 + heap.size() as u64 / 8)
    }

    pub(super) fn class_of(&self, word: Word) -> Option<ClassId> {
        self.machine.class_of(word)
    }

    fn read(&self, word: Word, ty: &Type) -> Datum {
        self.read_around(word, ty, &[])
    }

    pub(super) fn read_around(&self, word: Word, ty: &Type, known: &[Word]) -> Datum {
        if let Some(datum) = self.machine.read_atom(word, ty) {
            return datum;
        }
        // Reading a collection runs library code, which must not disturb the run.
        let mut copy = Machine::new(self.machine.program);
        copy.heap = self.machine.heap.clone();
        copy.heap.pin(word);
        copy.read_around(word, ty, known)
    }
}
