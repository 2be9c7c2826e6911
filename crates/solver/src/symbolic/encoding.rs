//! A program as formulas: symbolic inputs of one size, and the runs made on them.

use super::events::Event;
use super::executor::{Comparer, Executor};
use super::heap::Heap;
use super::inputs::{Builder, Facts, Input, Position, Signature};
use super::shared::Shared;
use super::state::State;
use super::value::{Target, Value};
use crate::logic::{Bool, Budget, Terms};
use partwise_java::{ClassId, MethodId, Origin, Program};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Making a term takes as long as so many of the solver's steps.
const TERM_COST: usize = 3;

/// What a method does for every input at once.
pub struct Run {
    /// What happens in the methods of the source. The events of any one input are in the order in which they happen.
    pub events: Vec<Event>,
    /// The inputs for which it returns.
    pub returns: Bool,
    /// The inputs for which it throws, by the exception's class.
    pub throws: Vec<(ClassId, Bool)>,
    /// The inputs that were not followed to the end. Their events so far are right; nothing is known of the rest.
    pub cut: Bool,
    /// The inputs that were followed past an over-approximation. A model among them may not be a real witness.
    pub inexact: Bool,
    result: Value,
    receiver: Value,
    /// The heap at the return, then at each throw.
    exits: Vec<(Bool, Heap)>,
    printed: Vec<(Bool, Value)>,
}

/// A condition as a formula. A condition that throws does not hold.
#[derive(Clone, Copy, Debug)]
pub struct ConditionFormula {
    /// For an input that was cut, this may be either.
    pub holds: Bool,
    /// The inputs that were followed exactly.
    pub sure: Bool,
}

pub struct Encoding {
    pub terms: Terms,
    pub(crate) inputs: Vec<Input>,
    pub(crate) facts: Facts,
    program: Rc<Program>,
    shared: Shared,
    arguments: Vec<Value>,
    runs: FxHashMap<MethodId, Rc<Run>>,
    conditions: FxHashMap<MethodId, ConditionFormula>,
    /// Steps of symbolic execution that no budget has paid for yet, and the terms that one has.
    unpaid: usize,
    paid_terms: usize,
}

impl Encoding {
    /// Without a `size` it is the unbounded encoding.
    pub(crate) fn new(program: Rc<Program>, signature: &Signature, size: Option<u32>) -> Encoding {
        let mut terms = Terms::default();
        let mut shared = size.map_or_else(Shared::unbounded, |size| Shared { size, ..Shared::default() });
        shared.halvings = signature.halvings;
        let mut builder = Builder::new(Executor::new(&program, &mut terms, &mut shared), signature);
        let position = Position::top(size.is_none());
        let (inputs, arguments) = (signature.types.iter().enumerate())
            .map(|(at, ty)| match signature.fixed.get(at) {
                Some(Some((expression, value))) => {
                    (Input::Fixed(value.clone()), builder.evaluated(*expression, position))
                }
                _ if signature.has_receiver && at == 0 => {
                    builder.present(ty, Position { is_receiver: true, ..position })
                }
                _ => builder.any(ty, position),
            })
            .unzip();
        let (Executor { steps: unpaid, .. }, facts) = builder.finish(&[]);
        let (runs, conditions) = Default::default();
        Encoding { terms, inputs, facts, program, shared, arguments, runs, conditions, unpaid, paid_terms: 0 }
    }

    /// The work that has gone into it since this was last asked.
    pub(crate) fn take_work(&mut self) -> usize {
        let new_terms = self.terms.size() - std::mem::replace(&mut self.paid_terms, self.terms.size());
        std::mem::take(&mut self.unpaid) + TERM_COST * new_terms
    }

    /// Adds to the facts all that the unbounded encoding knows of the runs so far.
    pub(crate) fn conclude(&mut self, budget: &mut Budget) {
        let lemmas = Executor::new(&self.program, &mut self.terms, &mut self.shared).lemmas(&self.facts.valid, budget);
        self.facts.valid.extend(lemmas);
    }

    /// Runs a method on the inputs, as [`Machine::run`](partwise_java::Machine::run) would. The run is kept.
    pub fn run(&mut self, method: MethodId) -> Rc<Run> {
        if !self.runs.contains_key(&method) {
            let run = self.execute(&self.program.clone(), method);
            self.runs.insert(method, Rc::new(run));
        }
        self.runs[&method].clone()
    }

    /// Runs a method of a [patched](Program::patched) copy of the program. What both compute alike is one term.
    pub fn run_patched(&mut self, patched: &Program, method: MethodId) -> Run {
        let saved = (self.shared.heap.clone(), self.shared.initialized.clone(), self.shared.builders.clone());
        let mut run = self.execute(patched, method);
        // What class initialisers and constructors of inputs made is shared, so the patch must not have a part in it.
        if self
            .shared
            .builders
            .iter()
            .any(|&builder| !std::ptr::eq(patched.method(builder), self.program.method(builder)))
        {
            (self.shared.heap, self.shared.initialized, self.shared.builders) = saved;
            run = Run {
                events: Vec::new(),
                returns: Bool::FALSE,
                throws: Vec::new(),
                exits: Vec::new(),
                cut: Bool::TRUE,
                ..run
            };
        }
        run
    }

    fn execute(&mut self, program: &Program, id: MethodId) -> Run {
        let mut executor = Executor::new(program, &mut self.terms, &mut self.shared);
        let (mut state, mut receiver) = (State::default(), Value::Unset);
        executor.summarises = executor.shared.is_unbounded && program.method(id).origin == Origin::Snippet;
        let result = executor.start(&mut state, id, &self.arguments, &mut receiver);
        let returns = if result.is_some() { executor.formula_of(state.path) } else { Bool::FALSE };
        let (mut throws, mut exits) = (Vec::<(ClassId, Bool)>::new(), vec![(returns, state.heap)]);
        for raised in std::mem::take(&mut executor.raised) {
            let when = executor.formula_of(raised.state.path);
            match throws.iter_mut().find(|(class, _)| *class == raised.class) {
                Some((_, earlier)) => *earlier = executor.terms.or(*earlier, when),
                None => throws.push((raised.class, when)),
            }
            exits.push((when, raised.state.heap));
        }
        let Executor { events, cut, inexact, printed, steps, .. } = executor;
        self.unpaid += steps;
        Run { events, returns, throws, cut, inexact, result: result.unwrap_or(Value::Unset), receiver, exits, printed }
    }

    /// A boolean method over the inputs, such as [`Program::add_condition`] makes.
    pub fn condition(&mut self, method: MethodId) -> ConditionFormula {
        let (run, terms) = (self.run(method), &mut self.terms);
        *self.conditions.entry(method).or_insert_with(|| {
            let (holds, either) = (terms.and(run.returns, run.result.bool()), terms.flag());
            ConditionFormula { holds: terms.select(run.cut, either, holds), sure: terms.and(!run.cut, !run.inexact) }
        })
    }

    /// Of the inputs that neither run cuts: those for which they may return different values or throw different
    /// classes. Messages of exceptions are not compared.
    pub fn results_differ(&mut self, a: &Run, b: &Run) -> Bool {
        let mut differences = vec![self.terms.xor(a.returns, b.returns)];
        for (class, when) in &a.throws {
            let same = b.throws.iter().find(|(other, _)| other == class).map_or(Bool::FALSE, |(_, when)| *when);
            differences.push(self.terms.and(*when, !same));
        }
        if let (Some((_, first)), Some((_, second))) = (a.exits.first(), b.exits.first()) {
            let mut executor = Executor::new(&self.program, &mut self.terms, &mut self.shared);
            let differ = Comparer::new(&mut executor, [first.clone(), second.clone()]).differ(&a.result, &b.result);
            self.unpaid += executor.steps;
            differences.push(self.terms.all([a.returns, b.returns, differ]));
        }
        self.terms.any(differences)
    }

    /// Of the inputs that neither run cuts: those for which they may leave the arguments, the receiver or a static
    /// field with different contents, or print different text.
    pub fn effects_differ(&mut self, a: &Run, b: &Run) -> Bool {
        let mut executor = Executor::new(&self.program, &mut self.terms, &mut self.shared);
        let heaps = [a, b].map(|run| {
            let mut exits = run.exits.iter().filter(|(when, _)| *when != Bool::FALSE);
            let first = exits.next().map(|(_, heap)| heap.clone()).unwrap_or_default();
            exits.try_fold(first, |merged, (when, heap)| {
                (!executor.is_exhausted()).then(|| executor.merge_heaps(*when, heap, &merged))
            })
        });
        let [Some(first), Some(second)] = heaps else { return Bool::TRUE };
        let heaps = [first, second];
        let mut changed: Vec<_> = heaps.iter().flat_map(|heap| heap.keys().copied()).collect();
        changed.retain(|id| executor.shared.heap.contains_key(id));
        let mut comparer = Comparer::new(&mut executor, heaps);
        let mut differences = vec![comparer.differ(&a.receiver, &b.receiver)];
        for object in changed.into_iter().map(|id| Value::to(Target::Object(id))) {
            differences.push(comparer.differ(&object, &object));
        }
        let silence = (Bool::FALSE, Value::Unset);
        for at in 0..a.printed.len().max(b.printed.len()) {
            let [(when, text), (other_when, other)] = [a, b].map(|run| run.printed.get(at).unwrap_or(&silence));
            let unlike = comparer.differ(text, other);
            differences.push(comparer.executor.terms.xor(*when, *other_when));
            differences.push(comparer.executor.terms.and(*when, unlike));
        }
        self.unpaid += executor.steps;
        self.terms.any(differences)
    }
}
