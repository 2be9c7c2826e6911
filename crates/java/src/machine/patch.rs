//! Lets one machine run many mutants in turn, where a [patched](crate::Program::patched) program for each would take
//! memory in the square of the method's length.

use super::Machine;
use crate::MethodId;
use crate::ir::{Instr, Pc};

/// A copy of one method's code that runs in its place.
#[derive(Default)]
pub struct Patch {
    pub method: Option<MethodId>,
    pub code: Vec<Instr>,
    edited: Vec<Pc>,
}

impl Machine<'_> {
    /// From now on the method runs with these instructions replaced, and no others.
    pub fn patch(&mut self, method: MethodId, edits: &[(Pc, Instr)]) {
        let (original, patch) = (&self.program.method(method).body.code, &mut self.patch);
        if patch.method != Some(method) {
            *patch = Patch { method: Some(method), code: original.clone(), edited: Vec::new() };
        }
        for pc in patch.edited.drain(..) {
            patch.code[pc as usize] = original[pc as usize];
        }
        for &(pc, instr) in edits {
            patch.code[pc as usize] = instr;
            patch.edited.push(pc);
        }
    }
}
