//! Watches a run and notes what it covers, in memory that does not grow with the run's length.

use super::{BEGIN, CoveragePlan, Evaluation, FINISH, RunCoverage};
use crate::flow::points::{Point, RETURN, START};
use partwise_java::ir::{ConditionId, Local, Pc};
use partwise_java::{Datum, Frame, MethodId, Observer};

const NONE: u32 = u32::MAX;
/// The most partial evaluations of decisions that are told apart.
const MOST_PREFIXES: usize = 100_000;
/// Recursive calls that would need more slots than this are not watched.
const MOST_SLOTS: usize = 1 << 22;

/// A statement about to run.
#[derive(Clone, Debug)]
pub struct Visit {
    pub node: u32,
    /// The statement before it in the same call.
    pub after: Option<u32>,
    /// How many calls of the method are under way.
    pub depth: u32,
    pub this: Option<Datum>,
    /// The variables that have a value, by their index.
    pub values: Vec<(u32, Datum)>,
}

/// A set of small numbers that is quick to empty.
#[derive(Default)]
struct Marks {
    has: Vec<bool>,
    members: Vec<u32>,
}

impl Marks {
    fn below(count: usize) -> Marks {
        Marks { has: vec![false; count], members: Vec::new() }
    }

    #[inline]
    fn insert(&mut self, number: u32) -> bool {
        let new = !std::mem::replace(&mut self.has[number as usize], true);
        if new {
            self.members.push(number);
        }
        new
    }

    fn take(&mut self) -> Vec<u32> {
        self.members.iter().for_each(|&number| self.has[number as usize] = false);
        std::mem::take(&mut self.members)
    }
}

/// A call of the method that has not ended.
struct Activation {
    walk: u32,
    node: u32,
    /// The last point, whose writes are still to come; none after an exception.
    point: Option<Point>,
}

/// The outcomes of some first conditions of a decision. The first prefixes are the decisions' empty ones.
struct Prefix {
    shorter: u32,
    last: Point,
    longer: [u32; 2],
}

pub struct Recorder<'a> {
    plan: &'a CoveragePlan,
    activations: Vec<Activation>,
    /// For each activation, the definition that each variable holds and then the prefix that each decision is at.
    slots: Vec<u32>,
    /// The calls in progress that are not watched.
    unwatched: u32,
    prefixes: Vec<Prefix>,
    met: Marks,
    walks: Marks,
    points: Marks,
    evaluations: Marks,
    /// The variables to note at each step, where each node starts, and how many steps to keep.
    stepping: Option<(&'a [Local], Vec<Pc>, usize)>,
    pub steps: Vec<Visit>,
}

impl<'a> Recorder<'a> {
    pub fn new(plan: &'a CoveragePlan) -> Self {
        let empty = |_| Prefix { shorter: NONE, last: START, longer: [NONE; 2] };
        Recorder {
            plan,
            activations: Vec::new(),
            slots: Vec::new(),
            unwatched: 0,
            prefixes: plan.points.entries.iter().map(empty).collect(),
            met: Marks::below(plan.targets.len()),
            walks: Marks::below(plan.walks.count()),
            points: Marks::below(plan.points.count()),
            evaluations: Marks::below(plan.points.entries.len()),
            stepping: None,
            steps: Vec::new(),
        }
    }

    /// A recorder that also keeps the first `most` [`steps`](Self::steps).
    pub fn stepping(plan: &'a CoveragePlan, program: &'a partwise_java::Program, most: usize) -> Self {
        let body = &program.method(plan.graph.method).body;
        let starts = body.nodes.iter().map(|node| node.code.start).collect();
        Recorder { stepping: Some((&body.locals, starts, most)), ..Recorder::new(plan) }
    }

    /// What was covered since the last call of this.
    pub fn finish(&mut self) -> RunCoverage {
        self.activations.clear();
        self.slots.clear();
        self.unwatched = 0;
        let mut visited = 0;
        while let Some(&state) = self.walks.members.get(visited) {
            let (patterns, shorter) = self.plan.walks.matches(state);
            patterns.iter().for_each(|&requirement| _ = self.met.insert(requirement));
            self.walks.insert(shorter);
            visited += 1;
        }
        let mut beginnings = self.walks.take();
        beginnings.sort_unstable();
        for point in self.points.take() {
            self.plan.by_point[point as usize].iter().for_each(|&requirement| _ = self.met.insert(requirement));
        }
        let mut met = self.met.take();
        met.sort_unstable();
        let evaluations = self.evaluations.take().into_iter().map(|prefix| self.evaluation(prefix)).collect();
        RunCoverage { met, evaluations, beginnings }
    }

    fn evaluation(&self, prefix: u32) -> Evaluation {
        let chain =
            std::iter::successors(self.prefixes.get(prefix as usize), |at| self.prefixes.get(at.shorter as usize));
        let mut points: Vec<_> = chain.map(|prefix| prefix.last).filter(|&point| point != START).collect();
        points.reverse();
        points
    }

    /// Where the slots of the innermost activation start.
    #[inline]
    fn base(&self) -> usize {
        self.slots.len() - self.plan.locals - self.plan.points.entries.len()
    }

    #[inline]
    fn walk(&mut self, symbol: u32) {
        if let Some(activation) = self.activations.last_mut() {
            activation.walk = self.plan.walks.next(activation.walk, symbol);
            activation.node = symbol;
            self.walks.insert(activation.walk);
        }
    }

    #[inline]
    fn see(&mut self, uses: &[u32]) {
        let base = self.base();
        for &used in uses {
            let held = self.slots[base + self.plan.variables.uses[used as usize].local as usize];
            for &(_, requirement) in self.plan.by_use[used as usize].iter().filter(|flow| flow.0 == held) {
                self.met.insert(requirement);
            }
        }
    }

    fn arrive(&mut self, point: Point) {
        let Some(activation) = self.activations.last_mut() else { return };
        let before = activation.point.replace(point);
        let (variables, base) = (&self.plan.variables, self.base());
        self.points.insert(point);
        self.see(&variables.effects[point as usize].tested);
        for &definition in before.iter().flat_map(|&before| &variables.effects[before as usize].writes) {
            self.slots[base + variables.definitions[definition as usize].local as usize] = definition;
        }
        self.see(&variables.effects[point as usize].reads);
    }

    fn evaluate(&mut self, condition: ConditionId, value: bool, point: Point) {
        let decision = self.plan.decisions[usize::from(condition)];
        let slot = self.base() + self.plan.locals + decision as usize;
        let first = self.plan.points.entries[decision as usize] == Some(condition);
        let shorter = if first { decision } else { self.slots[slot] };
        let count = self.prefixes.len();
        let Some(prefix) = self.prefixes.get_mut(shorter as usize) else { return };
        let mut longer = prefix.longer[usize::from(value)];
        if longer == NONE && count < MOST_PREFIXES {
            longer = count as u32;
            prefix.longer[usize::from(value)] = longer;
            self.prefixes.push(Prefix { shorter, last: point, longer: [NONE; 2] });
            self.evaluations.has.push(false);
        }
        self.slots[slot] = longer;
        if longer != NONE && self.plan.points[point].outcome.is_some() {
            self.evaluations.insert(longer);
        }
    }

    fn note_step(&mut self, node: u32, after: u32, frame: &Frame) {
        let Some((locals, starts, _)) = self.stepping.as_ref().filter(|(.., most)| self.steps.len() < *most) else {
            return;
        };
        let has_value = |index: u32, local: &Local| {
            self.slots[self.base() + index as usize] != NONE && local.scope.contains(&starts[node as usize])
        };
        let set = (0..).zip(*locals).filter(|(index, local)| has_value(*index, local));
        let values = set.map(|(index, local)| (index, frame.local(local))).collect();
        let (after, depth) = ((after != BEGIN).then_some(after), self.activations.len() as u32);
        self.steps.push(Visit { node, after, depth, this: frame.this(), values });
    }

    #[inline]
    fn watches(&self, method: MethodId) -> bool {
        method == self.plan.graph.method && !self.activations.is_empty() && self.unwatched == 0
    }
}

impl Observer for Recorder<'_> {
    fn enter(&mut self, method: MethodId) {
        if method == self.plan.graph.method && self.slots.len() > MOST_SLOTS {
            self.unwatched += 1;
        } else if method == self.plan.graph.method {
            self.slots.resize(self.slots.len() + self.plan.locals + self.plan.points.entries.len(), NONE);
            self.activations.push(Activation { walk: 0, node: BEGIN, point: Some(START) });
            self.walk(BEGIN);
        }
    }

    fn statement(&mut self, method: MethodId, node: u32, frame: &Frame) {
        if self.watches(method) {
            let after = self.activations[self.activations.len() - 1].node;
            self.walk(node);
            self.arrive(self.plan.points.statement(node));
            self.note_step(node, after, frame);
        }
    }

    fn condition(&mut self, method: MethodId, condition: ConditionId, value: bool) {
        if self.watches(method) {
            let point = self.plan.points.condition(condition, value);
            self.arrive(point);
            self.evaluate(condition, value, point);
        }
    }

    fn switch(&mut self, method: MethodId, table: u32, target: Pc) {
        if let Some(point) = self.plan.points.arm(table, target).filter(|_| self.watches(method)) {
            self.arrive(point);
        }
    }

    fn caught(&mut self, method: MethodId, _handler: u32) {
        if self.watches(method)
            && let Some(activation) = self.activations.last_mut()
        {
            activation.point = None;
        }
    }

    fn returned(&mut self, method: MethodId) {
        if self.watches(method) {
            self.arrive(RETURN);
            let (graph, node) = (&self.plan.graph, self.activations[self.activations.len() - 1].node);
            if let Some(end) = graph.end.filter(|&end| graph.edge(node, end).is_some()) {
                self.walk(end);
            }
        }
    }

    fn leave(&mut self, method: MethodId) {
        if self.watches(method) {
            self.walk(FINISH);
            self.activations.pop();
            self.slots.truncate(self.base());
        } else if method == self.plan.graph.method {
            self.unwatched = self.unwatched.saturating_sub(1);
        }
    }
}
