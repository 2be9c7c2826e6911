//! Runs many inputs against many mutants. The inputs stay data, so nothing is compiled.

use super::{Mutant, MutantOutcome, MutantTrial};
use crate::testcase::{Caller, Seen};
use partwise_java::{Datum, Frame, Machine, MethodId, Observer, Program};

pub struct MutantRunner<'a> {
    program: &'a Program,
    machine: Machine<'a>,
    mutants: &'a [Mutant],
    /// Patched to be each mutant in turn.
    changed: Machine<'a>,
    trials: Vec<MutantTrial>,
    reached: Reached,
}

/// The statements of the mutated method that a run has started.
struct Reached {
    method: Option<MethodId>,
    nodes: Vec<bool>,
}

impl Observer for Reached {
    fn statement(&mut self, method: MethodId, node: u32, _: &Frame) {
        if self.method == Some(method) {
            self.nodes[node as usize] = true;
        }
    }
}

impl<'a> MutantRunner<'a> {
    /// The `mutants` are all of one method.
    pub fn new(program: &'a Program, mutants: &'a [Mutant]) -> Self {
        let method = mutants.first().map(|mutant| mutant.method);
        let nodes = vec![false; method.map_or(0, |method| program.method(method).body.nodes.len())];
        let trials = vec![MutantTrial::default(); mutants.len()];
        let [machine, changed] = [(); 2].map(|()| Machine::new(program));
        MutantRunner { program, machine, changed, mutants, trials, reached: Reached { method, nodes } }
    }

    /// What the mutants have cost so far, in steps.
    pub fn work(&self) -> u64 {
        self.trials.iter().map(|trial| trial.steps).sum()
    }

    /// The `wanted` mutants that this call kills or times out. `inputs` are as [`Machine::run`] takes them.
    pub fn kills(&mut self, function: MethodId, inputs: &[Datum], wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        self.reached.nodes.fill(false);
        let caller = Caller::new(self.program, function);
        let Some((original, steps)) = caller.see(&mut self.machine, inputs, &mut self.reached) else {
            return Vec::new();
        };
        let mut dies = |&index: &usize| {
            // A mutant that refuses to build the inputs fails the test too.
            let run = |machine: &mut Machine| caller.see(machine, inputs, &mut ()).unwrap_or((Seen::Nothing, 0));
            let mutant = &self.mutants[index];
            if !wanted(index) || !self.reached.nodes[mutant.node as usize] {
                return false;
            }
            mutant.patch(&mut self.changed);
            let is_original = |seen: &Seen, machine: &mut Machine| original.is_like(seen, machine);
            self.trials[index].judge(&mut self.changed, steps, run, is_original) != MutantOutcome::Survived
        };
        (0..self.mutants.len()).filter(|index| original.ended() && dies(index)).collect()
    }
}
