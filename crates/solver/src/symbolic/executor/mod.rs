//! Runs lowered code on symbolic values.
//!
//! Code is in source order and only loops jump back, so always advancing the state with the lowest address makes all
//! states that will meet wait for each other. They are joined there, and the work grows with the length of the unrolled
//! code instead of the number of paths. This file has that loop; the others in this folder add the operations.

mod collections;
mod difference;
mod identity;
mod instructions;
mod library;
mod memory;
mod merge;
mod natives;
mod numbers;
mod paths;
mod reals;
mod summaries;
mod texts;
mod unbounded;
mod unconstrained;
mod unusual;

pub use difference::Comparer;

use super::events::{Event, EventKind};
use super::shared::Shared;
use super::state::{Conjunct, FrameState, PathCondition, Raised, State};
use super::uninterpreted::Uninterpreted;
use super::value::{Piece, Target, Value};
use crate::logic::{Bool, Int, Terms};
use partwise_java::ir::{Instr, NO_CONDITION, Pc};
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

pub struct Executor<'a> {
    pub program: &'a Program,
    pub terms: &'a mut Terms,
    pub shared: &'a mut Shared,
    pub conjuncts: Vec<Conjunct>,
    pub raised: Vec<Raised>,
    /// How often inputs have left a state by an exception or a cut.
    pub losses: usize,
    pub cut: Bool,
    /// The inputs that were followed past an over-approximation, where it is known which they are.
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
    pub calls: Vec<(MethodId, PathCondition)>,
    activations: u32,
    pub steps: usize,
    steps_limit: usize,
    terms_limit: usize,
}

/// All that a run has noted so far of inputs that left its states.
pub struct Checkpoint {
    cut_and_inexact: (Bool, Bool),
    counts: [usize; 3],
}

/// One call in progress.
pub struct Frame {
    pub method: MethodId,
    /// `None` if its events are not recorded.
    activation: Option<u32>,
    waiting: BTreeMap<Pc, FrameState>,
    /// For each loop, by its last instruction: the rounds that depended on the input, and the path after the latest.
    loops: BTreeMap<Pc, (u32, PathCondition)>,
    /// Branches that constants decided in this round, each with the target that it did not take.
    decided: BTreeMap<Pc, Pc>,
    returned: Option<(State, Value)>,
    /// If it runs one round of a loop: the loop's last instruction, and the state that has got there.
    round: Option<Pc>,
    pub next_round: Option<FrameState>,
}

impl Frame {
    fn new(method: MethodId, activation: Option<u32>, start: Pc, current: FrameState) -> Frame {
        let (waiting, (loops, decided, returned, round, next_round)) = ([(start, current)].into(), Default::default());
        Frame { method, activation, waiting, loops, decided, returned, round, next_round }
    }
}

impl<'a> Executor<'a> {
    pub fn new(program: &'a Program, terms: &'a mut Terms, shared: &'a mut Shared) -> Self {
        Self {
            steps_limit: MOST_STEPS >> shared.halvings,
            terms_limit: terms.size() + (MOST_TERMS >> shared.halvings),
            program,
            terms,
            shared,
            conjuncts: vec![Conjunct::START],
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

    /// Cuts the state if the run has used up its work.
    pub(super) fn keep_going(&mut self, state: &mut State) -> Option<()> {
        self.spend(1);
        if self.is_exhausted() { self.give_up(state) } else { Some(()) }
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.steps > self.steps_limit || self.terms.size() > self.terms_limit
    }

    /// Applies an uninterpreted function: an unconstrained number, the same one for the same symbol and operands.
    pub(super) fn uninterpreted(
        &mut self,
        symbol: Uninterpreted,
        operands: &[Value],
        least: i128,
        greatest: i128,
    ) -> Int {
        *self
            .shared
            .applications
            .entry((symbol, operands.to_vec()))
            .or_insert_with(|| self.terms.variable(least, greatest))
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            cut_and_inexact: (self.cut, self.inexact),
            counts: [self.raised.len(), self.events.len(), self.printed.len()],
        }
    }

    pub(super) fn roll_back(&mut self, Checkpoint { cut_and_inexact, counts: [raised, events, printed] }: Checkpoint) {
        (self.cut, self.inexact) = cut_and_inexact;
        self.raised.truncate(raised);
        self.events.truncate(events);
        self.printed.truncate(printed);
    }

    /// Calls a method from outside, as [`Machine::run`](partwise_java::Machine::run) would. `receiver` becomes the
    /// object that it makes if the arguments have none.
    pub(super) fn start(
        &mut self,
        state: &mut State,
        id: MethodId,
        arguments: &[Value],
        receiver: &mut Value,
    ) -> Option<Value> {
        let (program, mut arguments) = (self.program, arguments.to_vec());
        let method = program.method(id);
        self.initialize(state, method.class)?;
        if method.kind == MethodKind::Constructor {
            return self.construct(state, id, &arguments).map(Value::to);
        }
        if method.has_this() && arguments.len() == method.parameters.len() {
            let constructor = program.default_constructor(method.class).or_else(|| self.give_up(state))?;
            self.silent = true;
            *receiver = Value::to(self.construct(state, constructor, &[])?);
            self.silent = false;
            arguments.insert(0, receiver.clone());
        }
        self.execute(state, id, &arguments)
    }

    /// Runs a method's own code. What it throws is left in `raised`; `None` if no input returns.
    pub(super) fn execute(&mut self, state: &mut State, method: MethodId, arguments: &[Value]) -> Option<Value> {
        if self.calls.len() != 1 || self.building {
            return self.enter(state, method, arguments);
        }
        // A call that takes more than its share is cut where it starts. What it had made is too large to reason
        // about, and would be in every question about this run.
        let (limits, entry, checkpoint) = ((self.steps_limit, self.terms_limit), state.path, self.checkpoint());
        self.steps_limit -= self.steps_limit.saturating_sub(self.steps) / 8;
        self.terms_limit = limits.1.min(self.terms.size() + CALL_TERMS * self.shared.size as usize);
        let value = self.enter(state, method, arguments);
        let is_abandoned = self.is_exhausted();
        (self.steps_limit, self.terms_limit) = limits;
        if !is_abandoned {
            return value;
        }
        self.roll_back(checkpoint);
        state.path = entry;
        self.give_up(state)
    }

    fn enter(&mut self, state: &mut State, method: MethodId, arguments: &[Value]) -> Option<Value> {
        let declaration = self.program.method(method);
        let mut paths: Vec<_> = self.calls.iter().filter(|call| call.0 == method).map(|call| call.1).collect();
        paths.dedup();
        if self.calls.len() >= DEEPEST_CALL
            || paths.len() > self.shared.size as usize + 1
            || declaration.body.code.is_empty()
        {
            return self.give_up(state);
        }
        if self.building {
            self.shared.builders.insert(method);
        }
        let activation =
            (declaration.origin == Origin::Source && !self.building && !self.silent).then_some(self.activations);
        self.activations += u32::from(activation.is_some());
        let mut registers = arguments.to_vec();
        registers.resize(declaration.body.registers.len().max(arguments.len()), Value::Unset);
        let (entry, losses) = (state.path, self.losses);
        let mut frame = Frame::new(method, activation, 0, FrameState { state: std::mem::take(state), registers });
        self.calls.push((method, entry));
        self.record(&frame, entry, EventKind::Enter);
        while let Some((pc, current)) = frame.waiting.pop_first() {
            self.advance(&mut frame, pc, current);
        }
        self.calls.pop();
        let value;
        (*state, value) = frame.returned?;
        if self.losses == losses {
            state.path = entry;
        }
        Some(value)
    }

    /// Runs the loop in `code` once from its head. What leaves it waits in the frame that this gives.
    pub(super) fn run_round(&mut self, frame: &Frame, code: RangeInclusive<Pc>, start: FrameState) -> Frame {
        let mut round = Frame { round: Some(*code.end()), ..Frame::new(frame.method, None, *code.start(), start) };
        while let Some((pc, current)) =
            round.waiting.first_entry().filter(|first| code.contains(first.key())).map(|first| first.remove_entry())
        {
            self.advance(&mut round, pc, current);
        }
        round
    }

    pub(super) fn leave_round(&mut self, frame: &mut Frame, round: Frame) {
        round.waiting.into_iter().for_each(|(pc, current)| self.send(frame, pc, current));
        round.returned.into_iter().for_each(|(state, value)| self.gather(&mut frame.returned, state, value));
    }

    fn record(&mut self, frame: &Frame, path: PathCondition, what: EventKind) {
        if let Some(activation) = frame.activation {
            self.events.push(Event { when: self.formula_of(path), method: frame.method, activation, what });
        }
    }

    /// Lets a state wait at `pc`, joined with the one that is there.
    fn send(&mut self, frame: &mut Frame, pc: Pc, mut current: FrameState) {
        if let Some(earlier) = frame.waiting.remove(&pc) {
            let is_new;
            (current.state, is_new) = self.join(current.state, earlier.state);
            self.spend(current.registers.len() / 8);
            for (register, other) in current.registers.iter_mut().zip(&earlier.registers) {
                *register = self.merge(is_new, register, other);
            }
        }
        frame.waiting.insert(pc, current);
    }

    /// Runs a state from `pc` until it branches, ends, or reaches another that waits.
    fn advance(&mut self, frame: &mut Frame, mut pc: Pc, mut current: FrameState) -> Option<()> {
        let method = self.program.method(frame.method);
        loop {
            self.keep_going(&mut current.state)?;
            let raised = self.raised.len();
            let instr = method.body.code[pc as usize];
            let result = self.step(&mut current, method, instr);
            self.catch(frame, pc, &current.registers, raised);
            let result = result?;
            match instr {
                Instr::Statement { node } => self.record(frame, current.state.path, EventKind::Statement(node)),
                Instr::Jump { target } => return self.jump(frame, pc, target, current),
                Instr::Branch { then, otherwise, condition, .. } | Instr::Test { then, otherwise, condition, .. } => {
                    let holds = result.value.bool();
                    if let Some(holds) = holds.constant() {
                        frame.decided.insert(pc, if holds { otherwise } else { then });
                    }
                    let event = |holds| (condition != NO_CONDITION).then_some(EventKind::Condition(condition, holds));
                    return self.branch(
                        frame,
                        current,
                        &[(holds, then, event(true)), (!holds, otherwise, event(false))],
                    );
                }
                Instr::Switch { table, .. } => {
                    let ways = self.switch_ways(frame.method, table, &result.value);
                    return self.branch(frame, current, &ways);
                }
                Instr::Return { .. } => {
                    self.record(frame, current.state.path, EventKind::Return);
                    self.gather(&mut frame.returned, current.state, result.value);
                    return Some(());
                }
                _ => result
                    .register
                    .into_iter()
                    .for_each(|register| current.registers[register as usize] = result.value.clone()),
            }
            pc += 1;
            if frame.waiting.contains_key(&pc) {
                self.send(frame, pc, current);
                return Some(());
            }
        }
    }

    fn switch_ways(&mut self, method: MethodId, table: u32, value: &Value) -> Vec<(Bool, Pc, Option<EventKind>)> {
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
            .map(|(target, when)| (when, target, switch.span.map(|_| EventKind::Switch { table, target })))
            .collect()
    }

    fn branch(&mut self, frame: &mut Frame, current: FrameState, ways: &[(Bool, Pc, Option<EventKind>)]) -> Option<()> {
        let open: Vec<_> = ways
            .iter()
            .filter_map(|&(when, target, event)| Some((self.extend(current.state.path, when)?, target, event)))
            .collect();
        let states = std::iter::repeat_n(current, open.len());
        for ((path, target, event), mut current) in open.into_iter().zip(states) {
            current.state.path = path;
            event.into_iter().for_each(|event| self.record(frame, path, event));
            self.send(frame, target, current);
        }
        Some(())
    }

    fn jump(&mut self, frame: &mut Frame, pc: Pc, target: Pc, mut current: FrameState) -> Option<()> {
        if frame.round == Some(pc) {
            frame.next_round = Some(current);
            return Some(());
        }
        if target <= pc {
            let counted = frame.decided.range(target..pc).any(|(_, &untaken)| untaken > pc);
            frame.decided.retain(|branch, _| !(target..pc).contains(branch));
            frame.loops.retain(|inner, _| !(target..pc).contains(inner));
            if self.summarises && !counted && self.initializing.is_none() {
                return self.summarise(frame, target..=pc, current);
            }
            let (rounds, path) = frame.loops.entry(pc).or_insert((0, current.state.path));
            *rounds += u32::from(std::mem::replace(path, current.state.path) != current.state.path);
            if *rounds
                > (2 * self.shared.size + (8 >> self.shared.halvings).max(1)).max(if counted {
                    MOST_COUNTED_ROUNDS
                } else {
                    0
                })
            {
                return self.give_up(&mut current.state);
            }
        }
        self.send(frame, target, current);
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
            let mut current = FrameState { state: raised.state, registers: registers.to_vec() };
            let exception = raised.exception.unwrap_or_else(|| {
                let mut object = self.blank(raised.class);
                object.cells[0] = self.unknown_message();
                Value::to(self.allocate(&mut current.state, object))
            });
            current.registers[handler.exception as usize] = exception;
            self.record(frame, current.state.path, EventKind::Caught(index));
            self.send(frame, handler.target, current);
        }
    }

    /// The message of an exception that an instruction threw: null, or a string that is not modelled.
    fn unknown_message(&mut self) -> Value {
        let (number, present) = (self.terms.int(self.shared.number().into()), self.terms.flag());
        let text = self.new_text(vec![Piece::Unknown([Value::Int(number)].into())]);
        self.merge(present, &text, &Value::null())
    }

    /// Runs a class's initialiser once for all states, which is right as long as it keeps to its own class.
    pub(super) fn initialize(&mut self, state: &mut State, class: ClassId) -> Option<()> {
        if !self.shared.initialized.contains_key(&class) {
            self.shared.initialized.insert(class, true);
            if let Some(initializer) = self.program.class(class).initializer {
                let outer = (self.initializing.replace(class), self.building, self.cut, self.raised.len(), self.losses);
                self.building = true;
                let mut own = State::default();
                if outer.0.is_some() {
                    // An initialiser sees what the one that set it off has done so far.
                    self.publish(state);
                }
                let finished =
                    self.execute(&mut own, initializer, &[]).is_some() && own.path == PathCondition::default();
                self.publish(&mut own);
                self.shared.initialized.insert(class, finished);
                self.raised.truncate(outer.3);
                (self.initializing, self.building, self.cut, _, self.losses) = outer;
            }
        }
        let followed = self.shared.initialized[&class];
        self.follow_only(state, followed.into())
    }

    /// Moves a state's objects into the heap that all runs start from.
    pub(super) fn publish(&mut self, state: &mut State) {
        self.shared.heap.extend(std::mem::take(&mut state.heap).iter().map(|(&id, object)| (id, object.clone())));
    }

    /// Makes an object and runs a constructor on it.
    pub(super) fn construct(
        &mut self,
        state: &mut State,
        constructor: MethodId,
        arguments: &[Value],
    ) -> Option<Target> {
        let class = self.program.method(constructor).class;
        self.initialize(state, class)?;
        let blank = self.blank(class);
        let object = self.allocate(state, blank);
        self.call(state, constructor, &[&[Value::to(object.clone())], arguments].concat())?;
        Some(object)
    }
}
