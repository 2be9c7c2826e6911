//! The finest graph of a method: one point for each thing that an observer of a run can see.
//!
//! Between two points the code has no choice that the user wrote. The flow graph, the decisions' outcomes and the flow
//! of data are all read off these points, so they agree with each other and with what a run reports.

use super::exceptions;
use partwise_java::ir::{Body, ConditionId, Formula, Instr, NO_CONDITION, Pc};
use partwise_java::{MethodId, Program};
use rustc_hash::FxHashSet;

/// An index into [`Points`].
pub type Point = u32;

pub const START: Point = 0;
pub const RETURN: Point = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Start,
    Return,
    Statement(u32),
    Condition(ConditionId, bool),
    Arm { table: u32, target: Pc },
}

#[derive(Clone, Debug)]
pub struct Place {
    pub event: Event,
    /// The instruction that reports it.
    pub at: Pc,
    /// The instructions that can run from here up to the next points, those that report them included.
    pub stretch: Vec<Pc>,
    pub next: Vec<Point>,
    /// The next points if something is thrown and caught.
    pub caught: Vec<Point>,
    /// A `throw` or `assert` can end the method here.
    pub throws: bool,
    /// The value that its decision has once a condition has come out this way, if that settles it.
    pub outcome: Option<bool>,
    /// Otherwise, the condition that is evaluated next.
    pub then: Option<ConditionId>,
    /// For a compound condition, the formula that earlier conditions give its value by.
    pub compound: Option<Formula>,
}

pub struct Points {
    places: Vec<Place>,
    first_condition: Point,
    first_arm: Point,
    /// For each decision, the condition that is evaluated first.
    pub entries: Vec<Option<ConditionId>>,
}

impl std::ops::Index<Point> for Points {
    type Output = Place;

    fn index(&self, point: Point) -> &Place {
        &self.places[point as usize]
    }
}

/// Where the evaluation of a decision goes on.
#[derive(Clone, Copy)]
enum Next {
    Settled(bool),
    Condition(ConditionId),
}

impl Points {
    pub fn of(program: &Program, method: MethodId) -> Points {
        let body = &program.method(method).body;
        // Each event, the instruction that reports it, and the one that runs next.
        let mut events = vec![(Event::Start, 0, (!body.code.is_empty()).then_some(0)), (Event::Return, 0, None)];
        for (index, node) in (0..).zip(&body.nodes) {
            events.push((Event::Statement(index), node.code.start, Some(node.code.start + 1)));
        }
        let first_condition = events.len() as Point;
        for (index, condition) in (0..=ConditionId::MAX).zip(&body.conditions) {
            let mut branch = body.code[condition.pc as usize];
            let mut targets = branch.targets_mut();
            for value in [true, false] {
                events.push((Event::Condition(index, value), condition.pc, targets.next().copied()));
            }
        }
        let first_arm = events.len() as Point;
        let mut switches: Vec<_> = (0..).zip(&body.code).filter_map(|(pc, _)| Some((written(body, pc)?, pc))).collect();
        switches.sort_unstable();
        for (table, pc) in switches {
            let targets = body.switches[table as usize].targets();
            events.extend(targets.into_iter().map(|target| (Event::Arm { table, target }, pc, Some(target))));
        }

        let blank = |&(event, at, _): &(Event, Pc, Option<Pc>)| Place {
            event,
            at,
            stretch: Vec::new(),
            next: Vec::new(),
            caught: Vec::new(),
            throws: false,
            outcome: None,
            then: None,
            compound: None,
        };
        let places = events.iter().map(blank).collect();
        let mut points = Points { places, first_condition, first_arm, entries: Vec::new() };
        for (point, &(.., start)) in events.iter().enumerate() {
            if let Some(start) = start {
                points.walk(program, method, point, start);
            }
        }
        for decision in &body.decisions {
            let entry = points.link(&decision.formula, Next::Settled(true), Next::Settled(false));
            points.entries.push(if let Next::Condition(first) = entry { Some(first) } else { None });
        }
        points
    }

    pub fn count(&self) -> usize {
        self.places.len()
    }

    pub fn all(&self) -> impl Iterator<Item = (Point, &Place)> {
        (0..).zip(&self.places)
    }

    #[inline]
    pub fn statement(&self, node: u32) -> Point {
        RETURN + 1 + node
    }

    #[inline]
    pub fn condition(&self, condition: ConditionId, value: bool) -> Point {
        self.first_condition + 2 * Point::from(condition) + Point::from(!value)
    }

    /// None for the hidden `default` of a switch that lists every constant.
    pub fn arm(&self, table: u32, target: Pc) -> Option<Point> {
        let key = |place: &Place| if let Event::Arm { table, target } = place.event { (table, target) } else { (0, 0) };
        let found = self.places[self.first_arm as usize..].binary_search_by_key(&(table, target), key);
        Some(self.first_arm + found.ok()? as Point)
    }

    /// For each point, whether one of `targets` can come after it.
    pub fn leading_to(&self, targets: &[Point]) -> Vec<bool> {
        let mut before = vec![Vec::new(); self.count()];
        for (point, place) in self.all() {
            place.next.iter().chain(&place.caught).for_each(|&next| before[next as usize].push(point));
        }
        let (mut leads, mut pending) = (vec![false; self.count()], targets.to_vec());
        while let Some(point) = pending.pop() {
            pending.extend(
                before[point as usize].iter().filter(|&&from| !std::mem::replace(&mut leads[from as usize], true)),
            );
        }
        leads
    }

    /// The points that the instruction at `pc` can report.
    fn reported(&self, body: &Body, pc: Pc) -> Vec<Point> {
        match body.code[pc as usize] {
            Instr::Statement { node } => vec![self.statement(node)],
            Instr::Branch { condition, .. } | Instr::Test { condition, .. } if condition != NO_CONDITION => {
                vec![self.condition(condition, true), self.condition(condition, false)]
            }
            Instr::Switch { table, .. } if written(body, pc).is_some() => {
                body.successors(pc).into_iter().filter_map(|target| self.arm(table, target)).collect()
            }
            Instr::Return { .. } => vec![RETURN],
            _ => Vec::new(),
        }
    }

    /// Follows the code from `start` to the next points.
    fn walk(&mut self, program: &Program, method: MethodId, point: usize, start: Pc) {
        let body = &program.method(method).body;
        let mut seen = FxHashSet::default();
        let mut pending = vec![(start, false)];
        while let Some((pc, thrown)) = pending.pop() {
            if !seen.insert((pc, thrown)) {
                continue;
            }
            let reported = self.reported(body, pc);
            let place = &mut self.places[point];
            if !thrown {
                place.stretch.push(pc);
            }
            if reported.is_empty() {
                let (handlers, escapes) = exceptions::destinations(program, method, pc);
                place.throws |= escapes && !thrown && matches!(body.code[pc as usize], Instr::Throw { .. });
                pending.extend(handlers.into_iter().map(|handler| (handler, true)));
                pending.extend(body.successors(pc).into_iter().map(|next| (next, thrown)));
            }
            if thrown { &mut place.caught } else { &mut place.next }.extend(reported);
        }
        self.places[point].stretch.sort_unstable();
    }

    /// Notes where each condition of `formula` leads, and gives where the formula's evaluation starts.
    fn link(&mut self, mut formula: &Formula, mut yes: Next, mut no: Next) -> Next {
        // Long chains lean to the left, so the left operand is the loop and only the right one recurses.
        loop {
            (formula, yes, no) = match formula {
                Formula::Constant(value) => return if *value { yes } else { no },
                Formula::Condition(condition) => {
                    for (value, next) in [(true, yes), (false, no)] {
                        let point = self.condition(*condition, value) as usize;
                        match next {
                            Next::Settled(outcome) => self.places[point].outcome = Some(outcome),
                            Next::Condition(then) => self.places[point].then = Some(then),
                        }
                    }
                    return Next::Condition(*condition);
                }
                Formula::Not(operand) => (&**operand, no, yes),
                Formula::And(left, right) => (&**left, self.link(right, yes, no), no),
                Formula::Or(left, right) => (&**left, yes, self.link(right, yes, no)),
                Formula::Choice(parts) => (&parts[0], self.link(&parts[1], yes, no), self.link(&parts[2], yes, no)),
                Formula::Eager(_, operands, whole) => {
                    for point in [true, false].map(|value| self.condition(*whole, value)) {
                        self.places[point as usize].compound = Some(formula.clone());
                    }
                    let last = self.link(&Formula::Condition(*whole), yes, no);
                    let second = self.link(&operands[1], last, last);
                    (&operands[0], second, second)
                }
            };
        }
    }
}

/// The table of the instruction at `pc`, if that is a switch that the user wrote.
fn written(body: &Body, pc: Pc) -> Option<u32> {
    match body.code[pc as usize] {
        Instr::Switch { table, .. } => body.switches[table as usize].span.map(|_| table),
        _ => None,
    }
}
