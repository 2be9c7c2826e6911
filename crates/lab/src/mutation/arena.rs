//! Many inputs against many mutants, with no text in between.

use super::{Fate, Mutant, Trial};
use crate::testing::{Seen, can_change};
use partwise_java::{Datum, Frame, Machine, MethodId, MethodKind, Observer, Outcome, Program, Type};

pub struct Arena<'a> {
    program: &'a Program,
    machine: Machine<'a>,
    mutants: &'a [Mutant],
    /// Patched to be each mutant in turn.
    changed: Machine<'a>,
    trials: Vec<Trial>,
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

impl<'a> Arena<'a> {
    /// The `mutants` are all of one method.
    pub fn new(program: &'a Program, mutants: &'a [Mutant]) -> Self {
        let method = mutants.first().map(|mutant| mutant.method);
        let nodes = vec![false; method.map_or(0, |method| program.method(method).body.nodes.len())];
        let trials = vec![Trial::default(); mutants.len()];
        let [machine, changed] = [(); 2].map(|()| Machine::new(program));
        Arena { program, machine, changed, mutants, trials, reached: Reached { method, nodes } }
    }

    /// What the mutants have cost so far, in steps.
    pub fn work(&self) -> u64 {
        self.trials.iter().map(|trial| trial.steps).sum()
    }

    /// The `wanted` mutants that this call kills or times out. `inputs` are as [`Machine::run`] takes them.
    pub fn kills(&mut self, function: MethodId, inputs: &[Datum], wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        self.reached.nodes.fill(false);
        let program = self.program;
        let (original, steps) = see(program, &mut self.machine, function, inputs, &mut self.reached);
        let mut dies = |&index: &usize| {
            let run = |machine: &mut Machine| see(program, machine, function, inputs, &mut ());
            let mutant = &self.mutants[index];
            if !wanted(index) || !self.reached.nodes[mutant.node as usize] {
                return false;
            }
            mutant.patch(&mut self.changed);
            self.trials[index].judge(&mut self.changed, steps, run, |seen| seen.same(&original)) != Fate::Survived
        };
        (0..self.mutants.len()).filter(|index| original.ended() && dies(index)).collect()
    }
}

/// What the test that [`Call::of`](crate::testing::Call::of) writes would see.
pub(crate) fn see(
    program: &Program,
    machine: &mut Machine,
    function: MethodId,
    inputs: &[Datum],
    observer: &mut impl Observer,
) -> (Seen, u64) {
    let method = program.method(function);
    let gives_nothing = method.result == Type::Void && method.kind != MethodKind::Constructor;
    let outcome = match gives_nothing && inputs.iter().any(|input| can_change(program, input)) {
        true => inputs_after(program, machine, function, inputs, observer),
        false => machine.run_observed(function, inputs, observer),
    };
    let seen = match outcome {
        Outcome::Value(Datum::Null) if gives_nothing => Seen::Printed(machine.output()),
        outcome => outcome.into(),
    };
    (seen, machine.steps())
}

/// Calls a method, and gives its receiver and arguments as it left them.
fn inputs_after(
    program: &Program,
    machine: &mut Machine,
    function: MethodId,
    inputs: &[Datum],
    observer: &mut impl Observer,
) -> Outcome {
    let method = program.method(function);
    let receiver = method.has_this().then(|| Type::raw(method.class));
    let types: Vec<_> =
        receiver.into_iter().chain(method.parameters.iter().map(|p| program.input_type(&p.ty))).collect();
    let plain = program.default_constructor(method.class).filter(|_| inputs.len() < types.len());
    let fresh = plain.map(|constructor| Datum::Call(constructor, Vec::new()));
    machine.reset();
    let loaded = fresh.iter().chain(inputs).zip(&types).map(|(input, ty)| machine.load(input, ty)).collect();
    let called = Result::and_then(loaded, |words: Vec<_>| machine.call(function, &words, observer).map(|_| words));
    match called {
        Ok(words) => {
            Outcome::Value(Datum::List(words.iter().zip(&types).map(|(&w, ty)| machine.read(w, ty)).collect()))
        }
        Err(stop) => machine.outcome(Err(stop), &Type::Void),
    }
}
