//! The requirements of every measure for one method.

use super::matcher::Matcher;
use super::{Measure, RunCoverage, Section, independence};
use crate::flow::Graph;
use crate::flow::paths::{self, Paths};
use crate::flow::points::{Event, Point, Points};
use crate::flow::variables::Variables;
use partwise_java::ir::{Body, ConditionId};
use partwise_java::{MethodId, Program};
use std::cmp::Reverse;

/// In a walk, the method being called.
pub const BEGIN: u32 = u32::MAX - 1;
/// In a walk, the method returning or throwing.
pub const FINISH: u32 = u32::MAX;

/// The rounds of a loop that path coverage asks for, unless that makes too many paths.
const ROUNDS: u32 = 2;
const MOST_FLOWS: usize = 5_000;

/// What a run has to do to meet a requirement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// Pass these nodes one after the other.
    Walk(Vec<u32>),
    /// Pass one of these points.
    Reach(Vec<Point>),
    /// Carry the value of a definition to one of these uses.
    Flow { definition: u32, uses: Vec<u32> },
    /// With another evaluation of the same decision, show that this condition alone can change the outcome.
    Independent(ConditionId),
}

pub struct CoveragePlan {
    pub graph: Graph,
    /// In the order of [`Measure`].
    pub sections: Vec<Section>,
    pub(crate) targets: Vec<Target>,
    pub(crate) points: Points,
    pub(crate) variables: Variables,
    pub(crate) walks: Matcher,
    /// For each point, the requirements that passing it meets.
    pub(super) by_point: Vec<Vec<u32>>,
    /// For each use, the requirements that it meets if the value comes from the definition beside them.
    pub(super) by_use: Vec<Vec<(u32, u32)>>,
    /// For each condition, its decision.
    pub(crate) decisions: Vec<u32>,
    pub(super) locals: usize,
}

#[derive(Default)]
struct Listing {
    targets: Vec<Target>,
    sections: Vec<Section>,
}

impl Listing {
    fn add(&mut self, measure: Measure, targets: Vec<Target>, capped: bool) {
        let start = self.targets.len() as u32;
        self.targets.extend(targets);
        self.sections.push(Section { measure, requirements: start..self.targets.len() as u32, capped, rounds: None });
    }

    fn add_paths(&mut self, measure: Measure, found: Paths) {
        self.add(measure, found.paths.into_iter().map(Target::Walk).collect(), found.capped);
    }

    fn add_complete_paths(&mut self, graph: &Graph) {
        let mut rounds = ROUNDS;
        let mut found = paths::complete(graph, rounds);
        if found.capped && graph.has_loop() {
            rounds = 1;
            found = paths::complete(graph, rounds);
        }
        found.paths.iter_mut().for_each(|path| *path = [&[BEGIN], &path[..], &[FINISH]].concat());
        self.add_paths(Measure::Path, found);
        self.sections[Measure::Path as usize].rounds = graph.has_loop().then_some(rounds);
    }

    /// Each arm of a switch is an outcome both of a decision and of a condition.
    fn add_outcomes(&mut self, body: &Body, points: &Points) {
        let mut settling = vec![[Vec::new(), Vec::new()]; body.decisions.len()];
        let (mut conditions, mut arms) = (Vec::new(), Vec::new());
        for (point, place) in points.all() {
            match (place.event, place.outcome) {
                (Event::Condition(condition, _), outcome) => {
                    let decision = body.conditions[usize::from(condition)].decision as usize;
                    outcome.into_iter().for_each(|value| settling[decision][usize::from(!value)].push(point));
                    conditions.extend(place.compound.is_none().then(|| vec![point]));
                }
                (Event::Arm { .. }, _) => arms.push(vec![point]),
                _ => {}
            }
        }
        let decisions = settling.into_iter().flatten().filter(|points| !points.is_empty()).collect();
        for (measure, mut outcomes) in [(Measure::Decision, decisions), (Measure::Condition, conditions)] {
            outcomes.extend(arms.iter().cloned());
            outcomes.sort_by_key(|ways| ways.iter().map(|&way| points[way].at).max());
            self.add(measure, outcomes.into_iter().map(Target::Reach).collect(), false);
        }
    }

    fn add_flows(&mut self, points: &Points, variables: &Variables) {
        let (mut all_defs, mut all_uses) = (Vec::new(), Vec::new());
        let mut definitions: Vec<_> = (0..variables.definitions.len() as u32).rev().collect();
        definitions.sort_by_key(|&definition| Reverse(variables.definitions[definition as usize].node));
        while all_uses.len() < MOST_FLOWS
            && let Some(definition) = definitions.pop()
        {
            let mut uses = variables.reached_by(points, definition);
            uses.sort_by_key(|&used| variables.uses[used as usize].node);
            all_uses.extend(uses.iter().map(|&used| Target::Flow { definition, uses: vec![used] }));
            all_defs.extend((!uses.is_empty()).then_some(Target::Flow { definition, uses }));
        }
        self.add(Measure::AllDefs, all_defs, !definitions.is_empty());
        self.add(Measure::DefUse, all_uses, !definitions.is_empty());
    }
}

impl CoveragePlan {
    pub fn of(program: &Program, method: MethodId) -> CoveragePlan {
        let body = &program.method(method).body;
        let points = Points::of(program, method);
        let graph = Graph::from_points(program, method, &points);
        let variables = Variables::of(program.method(method), &points);

        let mut listing = Listing::default();
        let statements = (0..graph.statements() as u32).map(|node| Target::Walk(vec![node]));
        listing.add(Measure::Statement, statements.collect(), false);
        let edges = graph.edges.iter().map(|edge| Target::Walk(vec![edge.from, edge.to]));
        listing.add(Measure::Edge, edges.collect(), false);
        listing.add_complete_paths(&graph);
        listing.add_outcomes(body, &points);
        let atomic = (0..=ConditionId::MAX).zip(&body.conditions).filter(|(_, condition)| !condition.is_compound);
        listing.add(Measure::Mcdc, atomic.map(|(id, _)| Target::Independent(id)).collect(), false);
        listing.add_paths(Measure::EdgePair, paths::edge_pairs(&graph));
        listing.add_paths(Measure::PrimePath, paths::prime(&graph));
        listing.add_flows(&points, &variables);

        let Listing { targets, sections } = listing;
        let mut walks = Matcher::default();
        let mut by_point = vec![Vec::new(); points.count()];
        let mut by_use = vec![Vec::new(); variables.uses.len()];
        for (id, target) in (0..).zip(&targets) {
            match target {
                Target::Walk(nodes) => walks.insert(nodes, id),
                Target::Reach(ways) => ways.iter().for_each(|&way| by_point[way as usize].push(id)),
                Target::Flow { definition, uses } => {
                    uses.iter().for_each(|&used| by_use[used as usize].push((*definition, id)));
                }
                Target::Independent(_) => {}
            }
        }
        walks.link();
        let decisions = body.conditions.iter().map(|condition| condition.decision).collect();
        CoveragePlan {
            graph,
            sections,
            targets,
            points,
            variables,
            walks,
            by_point,
            by_use,
            decisions,
            locals: body.locals.len(),
        }
    }

    pub fn section(&self, measure: Measure) -> &Section {
        &self.sections[measure as usize]
    }

    /// For each requirement, the numbers of the tests that meet it. For MC/DC that is one pair, with the test in which
    /// the condition is true first; a test with a loop can be its own partner.
    pub fn tally(&self, tests: &[(u32, &RunCoverage)]) -> Vec<Vec<u32>> {
        let mut met = vec![Vec::new(); self.targets.len()];
        for &(test, coverage) in tests {
            coverage.met.iter().for_each(|&requirement| met[requirement as usize].push(test));
        }
        let pairs = independence::shown(&self.points, &self.decisions, tests);
        for requirement in self.section(Measure::Mcdc).range() {
            if let Target::Independent(condition) = self.targets[requirement] {
                met[requirement].extend(pairs[usize::from(condition)].into_iter().flatten());
            }
        }
        met
    }
}
