//! Symbolic inputs of one size, and the runs made on them.

use super::{
    Event, Executor, Input, Mentions,
    difference::Comparer,
    executor::Shared,
    flow::Flow,
    heap::Heap,
    inputs::{Builder, Facts, Position},
    value::{Target, Value},
};
use crate::logic::{Bool, Terms};
use partwise_java::{ClassId, Datum, MethodId, MethodKind, Program, Type};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// Roughly the most variables in one input.
const ROOM: u32 = 4096;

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
    /// The inputs for which the run may go otherwise if a caller passes one object twice. A proof about the method
    /// must treat them as cut.
    pub alias_matters: Bool,
    /// The inputs that were followed past a guess which a witness had better avoid.
    pub inexact: Bool,
    has_guessed: bool,
    result: Value,
    receiver: Value,
    /// The heap at the return, then at each throw.
    exits: Vec<(Bool, Heap)>,
    printed: Vec<(Bool, Value)>,
    mentions: Mentions,
}

/// A condition. One that throws does not hold.
#[derive(Clone, Copy, Debug)]
pub struct Truth {
    /// For an input that was cut, this may be either.
    pub holds: Bool,
    /// The inputs that were followed exactly.
    pub sure: Bool,
    /// Whether even for those it rests on guessed values.
    pub is_guessed: bool,
}

/// The inputs to be made symbolic.
#[derive(Clone, Default)]
pub struct Signature {
    pub types: Vec<Type>,
    /// Whether the first is never null.
    pub has_receiver: bool,
    /// Whether a caller may implement interfaces and abstract classes anew.
    pub has_stubs: bool,
    /// Inputs that have a value already: an expression that gives it, and the value.
    pub fixed: Vec<Option<(MethodId, Datum)>>,
}

pub struct World {
    pub terms: Terms,
    /// Whether it is the smallest of its solver's worlds.
    pub(crate) is_first: bool,
    pub(crate) inputs: Vec<Input>,
    pub(crate) facts: Facts,
    /// What the runs that the present question has asked for mention, and whether one made a guess.
    pub(crate) mentions: Mentions,
    pub(crate) has_guessed: bool,
    program: Rc<Program>,
    shared: Shared,
    arguments: Vec<Value>,
    runs: FxHashMap<MethodId, Rc<Run>>,
    conditions: FxHashMap<MethodId, Truth>,
    /// Steps of symbolic execution that no budget has paid for yet.
    unpaid: usize,
    inputs_guessed: bool,
}

impl World {
    pub(crate) fn new(program: Rc<Program>, signature: &Signature, size: u32, is_first: bool) -> World {
        let (mut terms, mut shared) = (Terms::default(), Shared { size, ..Shared::default() });
        let mut executor = Executor::new(&program, &mut terms, &mut shared);
        executor.building = true;
        let (facts, has_stubs) = (Facts { size, ..Facts::default() }, signature.has_stubs);
        let mut builder = Builder { executor, flow: Flow::default(), facts, has_stubs };
        let position = Position { active: Bool::TRUE, room: ROOM, depth: 0, layers: 0 };
        let (inputs, arguments) = (signature.types.iter().enumerate())
            .map(|(at, ty)| match signature.fixed.get(at) {
                Some(Some((expression, value))) => {
                    (Input::Fixed(value.clone()), builder.evaluated(*expression, position))
                }
                _ if signature.has_receiver && at == 0 => builder.present(ty, position),
                _ => builder.any(ty, position),
            })
            .unzip();
        let Builder { mut executor, mut flow, mut facts, .. } = builder;
        executor.publish(&mut flow);
        let (unpaid, inputs_guessed) = (executor.steps, executor.has_guessed);
        shared.last_input = shared.numbers;
        let mut seen = FxHashSet::default();
        let objects = shared.heap.range(..=shared.last_input).map(|(_, object)| object.class);
        shared.aliased =
            objects.filter(|&class| program.class(class).constants.is_empty() && !seen.insert(class)).collect();
        for statements in [&mut facts.valid, &mut facts.buildable, &mut facts.within] {
            statements.retain(|&statement| statement != Bool::TRUE);
        }
        let (mentions, runs, conditions) = Default::default();
        World {
            terms,
            is_first,
            inputs,
            facts,
            mentions,
            has_guessed: false,
            program,
            shared,
            arguments,
            runs,
            conditions,
            unpaid,
            inputs_guessed,
        }
    }

    pub(crate) fn begin_question(&mut self) {
        (self.mentions, self.has_guessed) = (Mentions::default(), self.inputs_guessed);
    }

    pub(crate) fn take_unpaid_steps(&mut self) -> usize {
        std::mem::take(&mut self.unpaid)
    }

    /// Runs a method on the inputs, as [`Machine::run`](partwise_java::Machine::run) would. The run is kept.
    pub fn run(&mut self, method: MethodId) -> Rc<Run> {
        if !self.runs.contains_key(&method) {
            let run = self.execute(&self.program.clone(), method);
            self.runs.insert(method, Rc::new(run));
        }
        let run = self.runs[&method].clone();
        self.note(&run);
        run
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
        self.note(&run);
        run
    }

    fn note(&mut self, run: &Run) {
        self.mentions.include(&run.mentions);
        self.has_guessed |= run.has_guessed;
    }

    fn execute(&mut self, program: &Program, id: MethodId) -> Run {
        let mut executor = Executor::new(program, &mut self.terms, &mut self.shared);
        let (mut flow, mut receiver) = (Flow::default(), Value::Unset);
        let result = start(&mut executor, &mut flow, id, &self.arguments, &mut receiver);
        let returns = if result.is_some() { executor.guard(flow.path) } else { Bool::FALSE };
        let (mut throws, mut exits) = (Vec::<(ClassId, Bool)>::new(), vec![(returns, flow.heap)]);
        for raised in std::mem::take(&mut executor.raised) {
            let when = executor.guard(raised.flow.path);
            match throws.iter_mut().find(|(class, _)| *class == raised.class) {
                Some((_, earlier)) => *earlier = executor.terms.or(*earlier, when),
                None => throws.push((raised.class, when)),
            }
            exits.push((when, raised.flow.heap));
        }
        let Executor { events, cut, alias_matters, inexact, has_guessed, printed, mentions, steps, .. } = executor;
        self.unpaid += steps;
        let result = result.unwrap_or(Value::Unset);
        Run {
            events,
            returns,
            throws,
            cut,
            alias_matters,
            inexact,
            has_guessed,
            result,
            receiver,
            exits,
            printed,
            mentions,
        }
    }

    /// A boolean method over the inputs, such as [`Program::add_condition`] makes.
    pub fn condition(&mut self, method: MethodId) -> Truth {
        let (run, terms) = (self.run(method), &mut self.terms);
        *self.conditions.entry(method).or_insert_with(|| {
            let (holds, either) = (terms.and(run.returns, run.result.bool()), terms.flag());
            Truth {
                holds: terms.select(run.cut, either, holds),
                sure: terms.and(!run.cut, !run.inexact),
                is_guessed: run.has_guessed,
            }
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
            exits.fold(first, |merged, (when, heap)| executor.merge_heaps(*when, heap, &merged))
        });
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
        self.terms.any(differences)
    }
}

fn start(
    executor: &mut Executor,
    flow: &mut Flow,
    id: MethodId,
    arguments: &[Value],
    receiver: &mut Value,
) -> Option<Value> {
    let (program, mut arguments) = (executor.program, arguments.to_vec());
    let method = program.method(id);
    executor.initialize(flow, method.class)?;
    if method.kind == MethodKind::Constructor {
        return executor.construct(flow, id, &arguments).map(Value::to);
    }
    if method.has_this() && arguments.len() == method.parameters.len() {
        let constructor = program.default_constructor(method.class).or_else(|| executor.give_up(flow))?;
        executor.silent = true;
        *receiver = Value::to(executor.construct(flow, constructor, &[])?);
        executor.silent = false;
        arguments.insert(0, receiver.clone());
    }
    executor.execute(flow, id, &arguments)
}
