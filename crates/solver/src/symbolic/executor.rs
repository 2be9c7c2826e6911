//! Runs lowered code on symbolic values.
//!
//! Code is in source order and only loops jump back, so always advancing the bundle with the lowest address makes all
//! bundles that will meet wait for each other. They are joined there, and the work grows with the length of the
//! unrolled code instead of the number of paths.

use super::flow::{Flow, Link, Path, Raised};
use super::shared::{Guess, Shared};
use super::texts::Piece;
use super::value::{Target, Value};
use crate::logic::{Bool, Int, Terms};
use partwise_java::ir::{ConditionId, Instr, NO_CONDITION, Pc};
use partwise_java::{ClassId, MethodId, MethodKind, Origin, Program};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// Instructions, and bulk work counted as such, in one run.
const MOST_STEPS: usize = 600_000;
/// What one run may add to the terms.
const MOST_TERMS: usize = 1_500_000;
/// What one of the outermost method's calls may add, for each element of a collection that is modelled.
const CALL_TERMS: usize = 12_000;
const DEEPEST_CALL: usize = 60;
/// Rounds of a loop that counts up to a constant and may also be left earlier.
const MOST_COUNTED_ROUNDS: u32 = 300;

/// Something that happens in a method of the user's source, as an [`Observer`](partwise_java::Observer) would see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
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
    pub what: Happening,
}

pub struct Executor<'a> {
    pub program: &'a Program,
    pub terms: &'a mut Terms,
    pub shared: &'a mut Shared,
    pub links: Vec<Link>,
    pub raised: Vec<Raised>,
    /// How often inputs have left a bundle by an exception or a cut.
    pub losses: usize,
    pub cut: Bool,
    /// The inputs that were followed past a guess, where it is known which they are.
    pub inexact: Bool,
    pub printed: Vec<(Bool, Value)>,
    pub events: Vec<Event>,
    /// The class whose initialiser is running.
    pub initializing: Option<ClassId>,
    /// Whether what runs now fills the shared heap.
    pub building: bool,
    /// Whether events are left out, as they are while a receiver is made.
    pub silent: bool,
    /// Whether loops are summarised, which leaves out the events of all rounds but the last.
    pub summarises: bool,
    pub calls: Vec<(MethodId, Path)>,
    activations: u32,
    pub steps: usize,
    steps_limit: usize,
    terms_limit: usize,
}

#[derive(Clone)]
pub struct State {
    pub flow: Flow,
    pub registers: Vec<Value>,
}

/// All that a run has noted so far of inputs that left its bundles.
pub struct Checkpoint {
    doubts: (Bool, Bool),
    counts: [usize; 3],
}

/// One call in progress.
pub struct Frame {
    pub method: MethodId,
    /// `None` if its events are not recorded.
    activation: Option<u32>,
    waiting: BTreeMap<Pc, State>,
    /// For each loop, by its last instruction: the rounds that depended on the input, and the path after the latest.
    loops: BTreeMap<Pc, (u32, Path)>,
    /// Branches that constants decided in this round, each with the target that it did not take.
    decided: BTreeMap<Pc, Pc>,
    returned: Option<(Flow, Value)>,
    /// If it runs one round of a loop: the loop's last instruction, and the bundle that has got there.
    round: Option<Pc>,
    pub next_round: Option<State>,
}

impl Frame {
    fn new(method: MethodId, activation: Option<u32>, start: Pc, state: State) -> Frame {
        let (waiting, (loops, decided, returned, round, next_round)) = ([(start, state)].into(), Default::default());
        Frame { method, activation, waiting, loops, decided, returned, round, next_round }
    }
}

impl<'a> Executor<'a> {
    pub fn new(program: &'a Program, terms: &'a mut Terms, shared: &'a mut Shared) -> Self {
        Self {
            steps_limit: MOST_STEPS >> shared.thrift,
            terms_limit: terms.size() + (MOST_TERMS >> shared.thrift),
            program,
            terms,
            shared,
            links: vec![Link::START],
            raised: Vec::new(),
            losses: 0,
            cut: Bool::FALSE,
            inexact: Bool::FALSE,
            printed: Vec::new(),
            events: Vec::new(),
            initializing: None,
            building: false,
            silent: false,
            summarises: false,
            calls: Vec::new(),
            activations: 0,
            steps: 0,
        }
    }

    pub(super) fn is_in_library(&self) -> bool {
        self.calls.last().is_none_or(|call| self.program.method(call.0).origin == Origin::Library)
    }

    pub(super) fn spend(&mut self, steps: usize) {
        self.steps = self.steps.saturating_add(steps);
    }

    /// Cuts the bundle if the run has used up its work.
    pub(super) fn keep_going(&mut self, flow: &mut Flow) -> Option<()> {
        self.spend(1);
        if self.is_exhausted() { self.give_up(flow) } else { Some(()) }
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.steps > self.steps_limit || self.terms.size() > self.terms_limit
    }

    /// An unconstrained number, the same one whenever the same is asked.
    pub(super) fn guess(&mut self, guess: Guess, operands: &[Value], least: i128, greatest: i128) -> Int {
        *self.shared.guesses.entry((guess, operands.to_vec())).or_insert_with(|| self.terms.variable(least, greatest))
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            doubts: (self.cut, self.inexact),
            counts: [self.raised.len(), self.events.len(), self.printed.len()],
        }
    }

    pub(super) fn roll_back(&mut self, Checkpoint { doubts, counts: [raised, events, printed] }: Checkpoint) {
        (self.cut, self.inexact) = doubts;
        self.raised.truncate(raised);
        self.events.truncate(events);
        self.printed.truncate(printed);
    }

    /// Calls a method from outside, as [`Machine::run`](partwise_java::Machine::run) would. `receiver` becomes the
    /// object that it makes if the arguments have none.
    pub(super) fn start(
        &mut self,
        flow: &mut Flow,
        id: MethodId,
        arguments: &[Value],
        receiver: &mut Value,
    ) -> Option<Value> {
        let (program, mut arguments) = (self.program, arguments.to_vec());
        let method = program.method(id);
        self.initialize(flow, method.class)?;
        if method.kind == MethodKind::Constructor {
            return self.construct(flow, id, &arguments).map(Value::to);
        }
        if method.has_this() && arguments.len() == method.parameters.len() {
            let constructor = program.default_constructor(method.class).or_else(|| self.give_up(flow))?;
            self.silent = true;
            *receiver = Value::to(self.construct(flow, constructor, &[])?);
            self.silent = false;
            arguments.insert(0, receiver.clone());
        }
        self.execute(flow, id, &arguments)
    }

    /// Runs a method's own code. What it throws is left in `raised`; `None` if no input returns.
    pub(super) fn execute(&mut self, flow: &mut Flow, method: MethodId, arguments: &[Value]) -> Option<Value> {
        if self.calls.len() != 1 || self.building {
            return self.enter(flow, method, arguments);
        }
        // A call that takes more than its share is cut where it starts. What it had made is too large to reason
        // about, and would be in every question about this run.
        let (limits, entry, checkpoint) = ((self.steps_limit, self.terms_limit), flow.path, self.checkpoint());
        self.steps_limit -= self.steps_limit.saturating_sub(self.steps) / 8;
        self.terms_limit = limits.1.min(self.terms.size() + CALL_TERMS * self.shared.size as usize);
        let value = self.enter(flow, method, arguments);
        let is_abandoned = self.is_exhausted();
        (self.steps_limit, self.terms_limit) = limits;
        if !is_abandoned {
            return value;
        }
        self.roll_back(checkpoint);
        flow.path = entry;
        self.give_up(flow)
    }

    fn enter(&mut self, flow: &mut Flow, method: MethodId, arguments: &[Value]) -> Option<Value> {
        let declaration = self.program.method(method);
        let mut paths: Vec<_> = self.calls.iter().filter(|call| call.0 == method).map(|call| call.1).collect();
        paths.dedup();
        if self.calls.len() >= DEEPEST_CALL
            || paths.len() > self.shared.size as usize + 1
            || declaration.body.code.is_empty()
        {
            return self.give_up(flow);
        }
        if self.building {
            self.shared.builders.insert(method);
        }
        let activation =
            (declaration.origin == Origin::Source && !self.building && !self.silent).then_some(self.activations);
        self.activations += u32::from(activation.is_some());
        let mut registers = arguments.to_vec();
        registers.resize(declaration.body.registers.len().max(arguments.len()), Value::Unset);
        let (entry, losses) = (flow.path, self.losses);
        let mut frame = Frame::new(method, activation, 0, State { flow: std::mem::take(flow), registers });
        self.calls.push((method, entry));
        self.record(&frame, entry, Happening::Enter);
        while let Some((pc, state)) = frame.waiting.pop_first() {
            self.advance(&mut frame, pc, state);
        }
        self.calls.pop();
        let value;
        (*flow, value) = frame.returned?;
        if self.losses == losses {
            flow.path = entry;
        }
        Some(value)
    }

    /// Runs the loop in `code` once from its head. What leaves it waits in the frame that this gives.
    pub(super) fn run_round(&mut self, frame: &Frame, code: RangeInclusive<Pc>, start: State) -> Frame {
        let mut round = Frame { round: Some(*code.end()), ..Frame::new(frame.method, None, *code.start(), start) };
        while let Some((pc, state)) =
            round.waiting.first_entry().filter(|first| code.contains(first.key())).map(|first| first.remove_entry())
        {
            self.advance(&mut round, pc, state);
        }
        round
    }

    pub(super) fn leave_round(&mut self, frame: &mut Frame, round: Frame) {
        round.waiting.into_iter().for_each(|(pc, state)| self.send(frame, pc, state));
        round.returned.into_iter().for_each(|(flow, value)| self.gather(&mut frame.returned, flow, value));
    }

    fn record(&mut self, frame: &Frame, path: Path, what: Happening) {
        if let Some(activation) = frame.activation {
            self.events.push(Event { when: self.guard(path), method: frame.method, activation, what });
        }
    }

    /// Lets a bundle wait at `pc`, joined with the one that is there.
    fn send(&mut self, frame: &mut Frame, pc: Pc, mut state: State) {
        if let Some(earlier) = frame.waiting.remove(&pc) {
            let is_new;
            (state.flow, is_new) = self.join(state.flow, earlier.flow);
            self.spend(state.registers.len() / 8);
            for (register, other) in state.registers.iter_mut().zip(&earlier.registers) {
                *register = self.merge(is_new, register, other);
            }
        }
        frame.waiting.insert(pc, state);
    }

    /// Runs a bundle from `pc` until it branches, ends, or reaches another that waits.
    fn advance(&mut self, frame: &mut Frame, mut pc: Pc, mut state: State) -> Option<()> {
        let method = self.program.method(frame.method);
        loop {
            self.keep_going(&mut state.flow)?;
            let raised = self.raised.len();
            let instr = method.body.code[pc as usize];
            let result = self.step(&mut state, method, instr);
            self.catch(frame, pc, &state.registers, raised);
            let result = result?;
            match instr {
                Instr::Statement { node } => self.record(frame, state.flow.path, Happening::Statement(node)),
                Instr::Jump { target } => return self.jump(frame, pc, target, state),
                Instr::Branch { then, otherwise, condition, .. } | Instr::Test { then, otherwise, condition, .. } => {
                    let holds = result.value.bool();
                    if let Some(holds) = holds.constant() {
                        frame.decided.insert(pc, if holds { otherwise } else { then });
                    }
                    let event = |holds| (condition != NO_CONDITION).then_some(Happening::Condition(condition, holds));
                    return self.branch(frame, state, &[(holds, then, event(true)), (!holds, otherwise, event(false))]);
                }
                Instr::Switch { table, .. } => {
                    let ways = self.switch_ways(frame.method, table, &result.value);
                    return self.branch(frame, state, &ways);
                }
                Instr::Return { .. } => {
                    self.record(frame, state.flow.path, Happening::Return);
                    self.gather(&mut frame.returned, state.flow, result.value);
                    return Some(());
                }
                _ => result
                    .register
                    .into_iter()
                    .for_each(|register| state.registers[register as usize] = result.value.clone()),
            }
            pc += 1;
            if frame.waiting.contains_key(&pc) {
                self.send(frame, pc, state);
                return Some(());
            }
        }
    }

    fn switch_ways(&mut self, method: MethodId, table: u32, value: &Value) -> Vec<(Bool, Pc, Option<Happening>)> {
        let (switch, value) = (&self.program.method(method).body.switches[table as usize], value.int(self.terms));
        let mut ways = BTreeMap::new();
        let mut unmatched = Bool::TRUE;
        self.spend(switch.cases.len());
        for &(label, target) in switch.cases.iter().filter(|case| case.1 != switch.default) {
            let (matches, way) = (self.terms.has_value(value, label.into()), ways.entry(target).or_insert(Bool::FALSE));
            (*way, unmatched) = (self.terms.or(*way, matches), self.terms.and(unmatched, !matches));
        }
        ways.insert(switch.default, unmatched);
        ways.into_iter()
            .map(|(target, when)| (when, target, switch.span.map(|_| Happening::Switch { table, target })))
            .collect()
    }

    fn branch(&mut self, frame: &mut Frame, state: State, ways: &[(Bool, Pc, Option<Happening>)]) -> Option<()> {
        let open: Vec<_> = ways
            .iter()
            .filter_map(|&(when, target, event)| Some((self.extend(state.flow.path, when)?, target, event)))
            .collect();
        let states = std::iter::repeat_n(state, open.len());
        for ((path, target, event), mut state) in open.into_iter().zip(states) {
            state.flow.path = path;
            event.into_iter().for_each(|event| self.record(frame, path, event));
            self.send(frame, target, state);
        }
        Some(())
    }

    fn jump(&mut self, frame: &mut Frame, pc: Pc, target: Pc, mut state: State) -> Option<()> {
        if frame.round == Some(pc) {
            frame.next_round = Some(state);
            return Some(());
        }
        if target <= pc {
            let counted = frame.decided.range(target..pc).any(|(_, &untaken)| untaken > pc);
            frame.decided.retain(|branch, _| !(target..pc).contains(branch));
            frame.loops.retain(|inner, _| !(target..pc).contains(inner));
            if self.summarises && !counted && self.initializing.is_none() {
                return self.summarise(frame, target..=pc, state);
            }
            let (rounds, path) = frame.loops.entry(pc).or_insert((0, state.flow.path));
            *rounds += u32::from(std::mem::replace(path, state.flow.path) != state.flow.path);
            if *rounds
                > (2 * self.shared.size + (8 >> self.shared.thrift).max(1)).max(if counted {
                    MOST_COUNTED_ROUNDS
                } else {
                    0
                })
            {
                return self.give_up(&mut state.flow);
            }
        }
        self.send(frame, target, state);
        Some(())
    }

    /// Sends the exceptions that the instruction at `pc` raised to this method's handlers, where one fits.
    fn catch(&mut self, frame: &mut Frame, pc: Pc, registers: &[Value], first: usize) {
        let handlers = &self.program.method(frame.method).body.handlers;
        if handlers.is_empty() {
            return;
        }
        for raised in self.raised.split_off(first) {
            let fitting = (0..).zip(handlers).find(|(_, handler)| {
                handler.range.contains(&pc) && self.program.is_subclass(raised.class, handler.class)
            });
            let Some((index, handler)) = fitting else {
                self.raised.push(raised);
                continue;
            };
            let mut state = State { flow: raised.flow, registers: registers.to_vec() };
            let exception = raised.exception.unwrap_or_else(|| {
                let mut object = self.blank(raised.class);
                object.cells[0] = self.unknown_message();
                Value::to(self.allocate(&mut state.flow, object))
            });
            state.registers[handler.exception as usize] = exception;
            self.record(frame, state.flow.path, Happening::Caught(index));
            self.send(frame, handler.target, state);
        }
    }

    /// The message of an exception that an instruction threw: null, or a string that is not modelled.
    fn unknown_message(&mut self) -> Value {
        let (number, present) = (self.terms.int(self.shared.number().into()), self.terms.flag());
        let text = self.new_text(vec![Piece::Unknown([Value::Int(number)].into())]);
        self.merge(present, &text, &Value::null())
    }

    /// Runs a class's initialiser once for all bundles, which is right as long as it keeps to its own class.
    pub(super) fn initialize(&mut self, flow: &mut Flow, class: ClassId) -> Option<()> {
        if !self.shared.initialized.contains_key(&class) {
            self.shared.initialized.insert(class, true);
            if let Some(initializer) = self.program.class(class).initializer {
                let outer = (self.initializing.replace(class), self.building, self.cut, self.raised.len(), self.losses);
                self.building = true;
                let mut own = Flow::default();
                if outer.0.is_some() {
                    // An initialiser sees what the one that set it off has done so far.
                    self.publish(flow);
                }
                let finished = self.execute(&mut own, initializer, &[]).is_some() && own.path == Path::default();
                self.publish(&mut own);
                self.shared.initialized.insert(class, finished);
                self.raised.truncate(outer.3);
                (self.initializing, self.building, self.cut, _, self.losses) = outer;
            }
        }
        let followed = self.shared.initialized[&class];
        self.follow_only(flow, followed.into())
    }

    /// Moves a bundle's objects into the heap that all runs start from.
    pub(super) fn publish(&mut self, flow: &mut Flow) {
        self.shared.heap.extend(std::mem::take(&mut flow.heap).iter().map(|(&id, object)| (id, object.clone())));
    }

    /// Makes an object and runs a constructor on it.
    pub(super) fn construct(&mut self, flow: &mut Flow, constructor: MethodId, arguments: &[Value]) -> Option<Target> {
        let class = self.program.method(constructor).class;
        self.initialize(flow, class)?;
        let blank = self.blank(class);
        let object = self.allocate(flow, blank);
        self.call(flow, constructor, &[&[Value::to(object.clone())], arguments].concat())?;
        Some(object)
    }
}
