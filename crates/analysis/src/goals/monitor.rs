//! A requirement as a formula over the inputs.
//!
//! A symbolic run is a list of events, each with the condition under which it happens. A requirement is a small
//! automaton, the same one that the [`Recorder`](crate::coverage::Recorder) runs. Feeding it every event, with a
//! formula for each of its states, gives the condition under which it accepts.

use crate::coverage::{BEGIN, CoveragePlan, FINISH, Target};
use crate::flow::points::{Event, Point, RETURN, START};
use partwise_java::{MethodId, Program};
use partwise_solver::logic::Bool;
use partwise_solver::symbolic::{Encoding, EventKind, Run};
use partwise_solver::{self as solver};
use std::rc::Rc;

pub struct Monitor<'a> {
    plan: &'a CoveragePlan,
    encoding: &'a mut Encoding,
    run: Rc<Run>,
    /// The points of the outermost call, or of all that another method makes, and none where an exception is caught.
    trace: Vec<(Bool, Option<Point>)>,
    has_handlers: bool,
}

impl<'a> Monitor<'a> {
    pub fn new(program: &Program, plan: &'a CoveragePlan, called: MethodId, encoding: &'a mut Encoding) -> Self {
        let run = encoding.run(called);
        let own = || run.events.iter().filter(|event| event.method == plan.graph.method);
        let outermost = own().next().map(|event| event.activation).filter(|_| called == plan.graph.method);
        let trace = own().filter(|event| outermost.is_none_or(|first| event.activation == first)).map(|event| {
            let point = match event.what {
                EventKind::Enter => Some(START),
                EventKind::Return => Some(RETURN),
                EventKind::Statement(node) => Some(plan.points.statement(node)),
                EventKind::Condition(condition, value) => Some(plan.points.condition(condition, value)),
                EventKind::Switch { table, target } => plan.points.arm(table, target),
                EventKind::Caught(_) => None,
            };
            (event.when, point)
        });
        let (trace, has_handlers) = (trace.collect(), !program.method(plan.graph.method).body.handlers.is_empty());
        Monitor { plan, encoding, run, trace, has_handlers }
    }

    pub fn goal(self, goal: &Target) -> solver::Goal {
        match goal {
            Target::Walk(symbols) => self.walk(symbols),
            Target::Reach(ways) => self.reach(ways),
            Target::Flow { definition, uses } => self.flow(*definition, uses),
            Target::Independent(_) => unreachable!("MC/DC is asked one evaluation at a time"),
        }
    }

    pub fn evaluation(mut self, decision: u32, outcomes: &[Point]) -> solver::Goal {
        let plan = self.plan;
        let is_own = |event| matches!(event, Event::Condition(id, _) if plan.decisions[usize::from(id)] == decision);
        let (met, _) = self.sequence(outcomes, &|point| is_own(plan.points[point].event).then_some(point));
        self.finish(met, Bool::FALSE, &outcomes[outcomes.len() - 1..])
    }

    fn reach(self, ways: &[Point]) -> solver::Goal {
        let passing = self.trace.iter().filter(|(_, point)| point.is_some_and(|point| ways.contains(&point)));
        let met = self.encoding.terms.any(passing.map(|&(when, _)| when));
        self.finish(met, Bool::FALSE, ways)
    }

    pub fn walk(mut self, symbols: &[u32]) -> solver::Goal {
        let (plan, whole) = (self.plan, symbols.strip_suffix(&[FINISH]));
        let pattern = whole.unwrap_or(symbols);
        let last = pattern[pattern.len() - 1];
        let end = plan.graph.end.filter(|&end| last == end || plan.graph.edge(last, end).is_some());
        let symbol = |point| match plan.points[point].event {
            Event::Start => Some(BEGIN),
            Event::Statement(node) => Some(node),
            Event::Return => end,
            _ => None,
        };
        let (met, states) = self.sequence(pattern, &symbol);
        let under_way = self.encoding.terms.any(states.iter().copied());
        if whole.is_some() {
            let met = self.encoding.terms.and(states[pattern.len() - 1], !self.run.cut);
            return self.finish(met, under_way, &[]);
        }
        let start = (pattern[0] != BEGIN).then(|| plan.points.statement(pattern[0]));
        self.finish(met, under_way, start.as_slice())
    }

    /// When the symbols of the trace hold `pattern` somewhere; and for each of its beginnings, when they end with it.
    fn sequence(&mut self, pattern: &[u32], symbol: &dyn Fn(Point) -> Option<u32>) -> (Bool, Vec<Bool>) {
        let terms = &mut self.encoding.terms;
        let (mut met, mut states) = (Bool::FALSE, vec![Bool::FALSE; pattern.len()]);
        for (when, symbol) in self.trace.iter().filter_map(|&(when, point)| Some((when, symbol(point?)?))) {
            for at in (0..pattern.len()).rev() {
                let before = at.checked_sub(1).map_or(Bool::TRUE, |before| states[before]);
                let now = if pattern[at] == symbol { before } else { Bool::FALSE };
                if at + 1 == pattern.len() {
                    let here = terms.and(when, now);
                    met = terms.or(met, here);
                }
                states[at] = terms.select(when, now, states[at]);
            }
        }
        (met, states)
    }

    fn flow(self, definition: u32, uses: &[u32]) -> solver::Goal {
        let (variables, terms) = (&self.plan.variables, &mut self.encoding.terms);
        let local = variables.definitions[definition as usize].local;
        let wanted = |listed: &[u32]| Bool::from(listed.iter().any(|used| uses.contains(used)));
        // The variable holds the definition; the last point is about to give it that one; or another one.
        let [mut met, mut holds, mut gets, mut loses] = [Bool::FALSE; 4];
        for &(when, point) in &self.trace {
            let mut write = None;
            if let Some(point) = point {
                let effects = &variables.effects[point as usize];
                let kept = terms.and(holds, !loses);
                let after = terms.or(kept, gets);
                let seen = [
                    terms.all([when, wanted(&effects.tested), holds]),
                    terms.all([when, wanted(&effects.reads), after]),
                ];
                met = terms.any([met, seen[0], seen[1]]);
                holds = terms.select(when, after, holds);
                write = effects.writes.iter().rfind(|&&id| variables.definitions[id as usize].local == local);
            }
            gets = terms.select(when, (write == Some(&definition)).into(), gets);
            loses = terms.select(when, write.is_some_and(|&id| id != definition).into(), loses);
        }
        let has_use = |point: &Point| {
            let effects = &variables.effects[*point as usize];
            effects.tested.iter().chain(&effects.reads).any(|used| uses.contains(used))
        };
        let places: Vec<_> = (0..self.plan.points.count() as Point).filter(has_use).collect();
        self.finish(met, Bool::FALSE, &places)
    }

    /// A run that was cut could still meet the goal if it is `under_way`, or was last at a point that leads to
    /// `needed`.
    fn finish(self, met: Bool, under_way: Bool, needed: &[Point]) -> solver::Goal {
        let terms = &mut self.encoding.terms;
        let mut could = Bool::TRUE;
        // The graph leaves out exceptions that nobody expects, so with a handler it does not bound where a run goes.
        if self.run.cut != Bool::FALSE && (!self.has_handlers || needed.is_empty()) {
            let leads = self.plan.points.leading_to(needed);
            for &(when, point) in &self.trace {
                could = point.map_or(could, |point| terms.select(when, leads[point as usize].into(), could));
            }
            could = terms.or(could, under_way);
        }
        let open = terms.and(self.run.cut, could);
        solver::Goal::new(self.encoding, met, open)
    }
}
