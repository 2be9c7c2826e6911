//! Failures grouped by cause, each with the smallest sequence known to show it.
//!
//! Shrinking repeats three kinds of change while the same cause remains: drop a call, with what depends on it or with
//! an earlier variable in its place; loop less often; make a literal plainer.

use super::contracts::{Checker, Operands, Probe, Violation};
use super::sequence::{Argument, Call};
use crate::random::values::FEWEST_STEPS;
use partwise_java::{Datum, Primitive, Program};
use std::rc::Rc;

/// A cause is shrunk from its first few sequences, since each may get stuck at another size.
const SHRUNK_PER_CAUSE: u32 = 4;
const REPLAYS_PER_SHRINK: u32 = 2_000;

#[derive(Clone)]
pub struct Case {
    pub calls: Vec<Call>,
    pub violation: Violation,
}

pub struct Group {
    pub smallest: Case,
    pub occurrences: u32,
    /// The number of calls in the sequence that `smallest` was shrunk from.
    pub found_with: u32,
}

impl Group {
    /// Whether calls put an object into a bad state, from which there is no point in going on. A fault that a new
    /// object already has, or that lies between two objects, must not hide the others of its class.
    pub fn corrupts_the_object(&self) -> bool {
        let Case { calls, violation } = &self.smallest;
        calls.len() > 1 && violation.operands[0] == violation.operands[1]
    }
}

impl Case {
    pub fn call_count(&self) -> u32 {
        self.calls.iter().map(|call| call.times).sum()
    }

    /// Without one call. Its variable is replaced by `stand_in`, or else the calls that use it go too.
    fn without(&self, position: usize, stand_in: Option<usize>) -> Option<(Vec<Call>, Operands)> {
        let (mut calls, mut numbers) = (Vec::new(), Vec::<Option<usize>>::new());
        for (index, call) in self.calls.iter().enumerate() {
            if index == position {
                numbers.push(stand_in);
            } else if call.variables().all(|variable| numbers[variable].is_some()) {
                calls.push(call.renumbered(|variable| numbers[variable].unwrap_or_default()));
                numbers.push(Some(calls.len() - 1));
            } else {
                numbers.push(None);
            }
        }
        let [a, b, c] = self.violation.operands.map(|operand| numbers[operand]);
        Some((
            calls,
            if matches!(self.violation.probe, Probe::LastCall | Probe::Static(_)) { [0; 3] } else { [a?, b?, c?] },
        ))
    }
}

/// Files a failure under its cause, and gives the position of its group.
pub fn record(groups: &mut Vec<Group>, checker: &mut Checker, case: Case) -> usize {
    let known = groups.iter().position(|group| group.smallest.violation.cause == case.violation.cause);
    let position = known.unwrap_or(groups.len());
    let found_with = case.call_count();
    if known.is_none() {
        groups.push(Group { smallest: case.clone(), occurrences: 0, found_with });
    }
    let group = &mut groups[position];
    group.occurrences += 1;
    if group.occurrences <= SHRUNK_PER_CAUSE || found_with < group.smallest.call_count() {
        // The case has just run, and a smaller one should not take much longer.
        let (allowed, needed) = (checker.runner.machine.budget.steps, checker.runner.machine.total_steps());
        checker.runner.machine.budget.steps = (2 * needed).clamp(FEWEST_STEPS, allowed);
        let shrunk = Shrinker { checker, case, replays_left: REPLAYS_PER_SHRINK }.shrink();
        checker.runner.machine.budget.steps = allowed;
        if known.is_none() || shrunk.call_count() < group.smallest.call_count() {
            (group.smallest, group.found_with) = (shrunk, found_with);
        }
    }
    position
}

struct Shrinker<'a, 'c> {
    checker: &'a mut Checker<'c>,
    case: Case,
    replays_left: u32,
}

impl Shrinker<'_, '_> {
    fn shrink(mut self) -> Case {
        while self.drop_call() || self.loop_less() || self.simplify_literal() {}
        self.case
    }

    /// Takes the sequence if it fails for the same cause.
    fn attempt(&mut self, calls: Vec<Call>, operands: Operands) -> bool {
        let Some(left) = self.replays_left.checked_sub(1) else { return false };
        self.replays_left = left;
        let Violation { probe, cause, .. } = &self.case.violation;
        let again = self.checker.replay(&calls, probe, operands).filter(|again| again.cause == *cause);
        again.map(|violation| self.case = Case { calls, violation }).is_some()
    }

    fn drop_call(&mut self) -> bool {
        let catalog = self.checker.runner.catalog;
        (0..self.case.calls.len()).rev().any(|position| {
            let ty = catalog.variable_type(&self.case.calls[position]);
            let alike =
                (0..position).filter(|&earlier| ty.is_some() && catalog.variable_type(&self.case.calls[earlier]) == ty);
            let stand_ins: Vec<_> = [None].into_iter().chain(alike.map(Some)).collect();
            stand_ins.into_iter().any(|stand_in| {
                self.case.without(position, stand_in).is_some_and(|(calls, operands)| self.attempt(calls, operands))
            })
        })
    }

    fn loop_less(&mut self) -> bool {
        (0..self.case.calls.len()).any(|position| {
            let times = self.case.calls[position].times;
            [1, times / 2, times - 1].into_iter().filter(|fewer| (1..times).contains(fewer)).any(|fewer| {
                let mut calls = self.case.calls.clone();
                calls[position].times = fewer;
                let counters = calls[position].arguments.iter_mut().filter(|argument| **argument == Argument::Counter);
                counters
                    .filter(|_| fewer == 1)
                    .for_each(|counter| *counter = Argument::Literal(Rc::new(Datum::int(0))));
                self.attempt(calls, self.case.violation.operands)
            })
        })
    }

    /// Changes a value everywhere, since it may matter that two arguments are equal; failing that, in one call.
    fn simplify_literal(&mut self) -> bool {
        let literals = self
            .case
            .calls
            .iter()
            .enumerate()
            .flat_map(|(at, call)| call.literals().map(move |datum| (at, datum.clone())));
        literals.collect::<Vec<_>>().into_iter().any(|(position, datum)| {
            plainer(self.checker.runner.catalog.program, &datum).into_iter().map(Rc::new).any(|plain| {
                [0..self.case.calls.len(), position..position + 1].into_iter().any(|range| {
                    let mut calls = self.case.calls.clone();
                    for argument in calls[range].iter_mut().flat_map(|call| &mut call.arguments) {
                        if matches!(argument, Argument::Literal(own) if *own == datum) {
                            *argument = Argument::Literal(plain.clone());
                        }
                    }
                    self.attempt(calls, self.case.violation.operands)
                })
            })
        })
    }
}

/// Values of the same type that are strictly plainer, the plainest first.
fn plainer(program: &Program, datum: &Datum) -> Vec<Datum> {
    let shortened = |items: &[Datum], rebuild: &dyn Fn(Vec<Datum>) -> Datum| -> Vec<Datum> {
        (0..items.len()).map(|gone| rebuild([&items[..gone], &items[gone + 1..]].concat())).collect()
    };
    let changed = |items: &[Datum], rebuild: &dyn Fn(Vec<Datum>) -> Datum| -> Vec<Datum> {
        let at = |at: usize| {
            plainer(program, &items[at])
                .into_iter()
                .map(move |plain| [&items[..at], &[plain], &items[at + 1..]].concat())
        };
        (0..items.len()).flat_map(at).map(rebuild).collect()
    };
    let both = |items: &[Datum], rebuild: &dyn Fn(Vec<Datum>) -> Datum| {
        [shortened(items, rebuild), changed(items, rebuild)].concat()
    };
    let before_it = |plain: &[Datum]| plain.iter().take_while(|each| *each != datum).cloned().collect();
    match datum {
        &Datum::Primitive(
            primitive @ (Primitive::Byte | Primitive::Short | Primitive::Int | Primitive::Long),
            word,
        ) => {
            let value = word as i64;
            let nearer = [0, 1, -1, 2, value / 2, value - value.signum()].into_iter();
            let rank = |number: i64| (number.unsigned_abs(), number < 0);
            nearer
                .filter(|&number| rank(number) < rank(value))
                .map(|number| Datum::Primitive(primitive, number as u64))
                .collect()
        }
        Datum::Primitive(Primitive::Double, _) => before_it(&[0.0, 1.0, -1.0].map(Datum::double)),
        Datum::Primitive(Primitive::Char, _) => before_it(&[Datum::char(b'a'.into())]),
        Datum::String(units) if units.len() > 1 => {
            [&units[..1], &units[1..], &units[..units.len() - 1]].map(|rest| Datum::String(rest.to_vec())).into()
        }
        Datum::String(units) if units.len() == 1 => before_it(&[Datum::string("a")]),
        Datum::Array(element, items) => both(items, &|items| Datum::Array(element.clone(), items)),
        Datum::List(items) => both(items, &Datum::List),
        Datum::Set(items) => shortened(items, &Datum::Set),
        Datum::Changed(made, steps) => {
            let without = |gone: usize| match [&steps[..gone], &steps[gone + 1..]].concat() {
                rest if rest.is_empty() => (**made).clone(),
                rest => Datum::Changed(made.clone(), rest),
            };
            (0..steps.len()).map(without).collect()
        }
        // The year 0 is no plainer than 2024.
        Datum::Call(..) if program.temporal_of(datum).is_some() => Vec::new(),
        Datum::Call(method, arguments) => changed(arguments, &|arguments| Datum::Call(*method, arguments)),
        _ => Vec::new(),
    }
}
