//! Several methods that are measured together: one with its lambdas, or all of a source.
//!
//! Their graphs stand side by side in one, and each measure lists their requirements one method after another.

use super::{CoveragePlan, Measure, Requirement, RunCoverage, Section};
use crate::flow::{Edge, Graph};
use partwise_java::{Method, MethodId, MethodKind, Origin, Program};
use partwise_message::{Span, msg};
use std::ops::Range;

/// One method of a scope.
pub struct Part {
    pub plan: CoveragePlan,
    /// The part that it is a lambda of, or else itself.
    pub host: usize,
    /// The scope's number for each of its requirements. Empty if it is only watched.
    pub(super) numbers: Vec<u32>,
}

pub struct Scope {
    /// The measured ones, and then those that are only watched.
    pub parts: Vec<Part>,
    measured: usize,
    pub graph: Graph,
    /// In the order of [`Measure`].
    pub sections: Vec<Section>,
    /// For each requirement, its part and its number there.
    pub origins: Vec<(usize, u32)>,
}

/// What one run covered.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScopeCoverage {
    /// The requirements that it meets on its own, in order.
    pub met: Vec<u32>,
    /// For each part that it entered, in order.
    pub(super) parts: Vec<(usize, RunCoverage)>,
}

impl ScopeCoverage {
    pub fn of_part(&self, part: usize) -> Option<&RunCoverage> {
        Some(&self.parts[self.parts.binary_search_by_key(&part, |each| each.0).ok()?].1)
    }

    /// Adds what another run covered.
    pub fn include(&mut self, other: ScopeCoverage) {
        fn unite<T: Ord>(own: &mut Vec<T>, more: Vec<T>) {
            own.extend(more);
            own.sort_unstable();
            own.dedup();
        }
        unite(&mut self.met, other.met);
        for (part, more) in other.parts {
            match self.parts.binary_search_by_key(&part, |each| each.0) {
                Ok(at) => {
                    unite(&mut self.parts[at].1.met, more.met);
                    unite(&mut self.parts[at].1.evaluations, more.evaluations);
                }
                Err(at) => self.parts.insert(at, (part, more)),
            }
        }
    }

    /// Whether the statement of this number has run. Statements are the first requirements.
    pub fn reaches(&self, node: u32) -> bool {
        self.met.binary_search(&node).is_ok()
    }
}

impl Scope {
    /// The methods of the source that have statements, in the order of the text. Lambdas and initialisers are among them.
    pub fn written(program: &Program) -> Vec<MethodId> {
        let has_statements = |method: &Method| method.origin == Origin::Source && !method.body.nodes.is_empty();
        let mut all: Vec<_> = program.methods().filter(|each| has_statements(each.1)).map(|each| each.0).collect();
        all.sort_by_key(|&id| program.method(id).body.nodes[0].span.start);
        all
    }

    /// Measures `chosen`, or else every method. With `watches_all` the others are recorded too.
    pub fn new(program: &Program, chosen: Option<MethodId>, watches_all: bool) -> Scope {
        let (mut lambdas, mut hosts): (Vec<_>, Vec<_>) =
            Scope::written(program).into_iter().partition(|&id| program.class(program.method(id).class).is_lambda);
        hosts.retain(|&id| Some(id) != chosen && (watches_all || chosen.is_none()));
        let (mut parts, mut measured) = (Vec::new(), None);
        for id in chosen.into_iter().chain(hosts) {
            let holds = |lambda: &mut MethodId| {
                let inner = program.method(*lambda).body.nodes[0].span;
                program.method(id).body.nodes.iter().any(|node| node.span.range().contains(&(inner.start as usize)))
            };
            let (host, group) = (parts.len(), [id].into_iter().chain(lambdas.extract_if(.., holds)));
            parts.extend(group.map(|id| Part { plan: CoveragePlan::of(program, id), host, numbers: Vec::new() }));
            measured = measured.or(chosen.map(|_| parts.len()));
        }
        let method = parts.first().map_or(MethodId(0), |part| part.plan.graph.method);
        let graph = Graph { method, nodes: Vec::new(), edges: Vec::new(), end: None };
        let measured = measured.unwrap_or(parts.len());
        let mut scope = Scope { parts, measured, graph, sections: Vec::new(), origins: Vec::new() };
        scope.number_requirements();
        scope.join_graphs();
        scope
    }

    fn number_requirements(&mut self) {
        for measure in Measure::ALL {
            let start = self.origins.len() as u32;
            let mut whole = Section { measure, requirements: start..start, capped: false, rounds: None };
            for (index, part) in self.parts[..self.measured].iter_mut().enumerate() {
                let own = part.plan.section(measure);
                for requirement in own.requirements.clone() {
                    part.numbers.push(self.origins.len() as u32);
                    self.origins.push((index, requirement));
                }
                whole.capped |= own.capped;
                whole.rounds = whole.rounds.max(own.rounds);
            }
            whole.requirements.end = self.origins.len() as u32;
            self.sections.push(whole);
        }
    }

    fn join_graphs(&mut self) {
        let (mut nodes, mut ends, mut edges) = (Vec::new(), Vec::new(), Vec::new());
        for (index, Part { plan: CoveragePlan { graph, .. }, .. }) in self.measured().iter().enumerate() {
            let (statements, end) = graph.nodes.split_at(graph.statements());
            nodes.extend_from_slice(statements);
            ends.extend_from_slice(end);
            let moved = |edge: &Edge| Edge {
                from: self.node(index, edge.from),
                to: self.node(index, edge.to),
                way: edge.way.clone(),
            };
            edges.extend(graph.edges.iter().map(moved));
        }
        self.graph.end = (!ends.is_empty()).then_some(nodes.len() as u32);
        (self.graph.nodes, self.graph.edges) = ([nodes, ends].concat(), edges);
    }

    pub fn measured(&self) -> &[Part] {
        &self.parts[..self.measured]
    }

    pub fn method(&self, part: usize) -> MethodId {
        self.parts[part].plan.graph.method
    }

    pub fn section(&self, measure: Measure) -> &Section {
        &self.sections[measure as usize]
    }

    /// The number in the joint graph of a node of a measured part.
    pub fn node(&self, part: usize, node: u32) -> u32 {
        match self.parts[part].plan.graph.end == Some(node) {
            true => self.node_among(0..self.measured, part, node),
            false => self.parts[part].numbers[node as usize],
        }
    }

    /// The same in the graph of just these parts.
    fn node_among(&self, parts: Range<usize>, part: usize, node: u32) -> u32 {
        let graphs = |parts: Range<usize>| self.parts[parts].iter().map(|part| &part.plan.graph);
        let statements = |parts| graphs(parts).map(|graph| graph.statements() as u32).sum::<u32>();
        match self.parts[part].plan.graph.end == Some(node) {
            true => statements(parts.clone()) + graphs(parts.start..part).flat_map(|graph| graph.end).count() as u32,
            false => statements(parts.start..part) + node,
        }
    }

    /// The words number the nodes as the picture of their method does. If there are several methods they name it.
    pub fn requirements(&self, program: &Program, source: &str) -> Vec<Requirement> {
        let has_several = self.measured().last().is_some_and(|last| last.host > 0);
        let mut all = vec![None; self.origins.len()];
        for (index, part) in self.measured().iter().enumerate() {
            let group = part.host..self.parts.partition_point(|other| other.host <= part.host);
            let host = program.method(self.method(part.host));
            let is_initializer = matches!(host.kind, MethodKind::InstanceInitializer | MethodKind::StaticInitializer);
            let name = if is_initializer { &program.class(host.class).name } else { &host.name };
            let worded = part.plan.requirements(program, source, &|node| self.node_among(group.clone(), index, node));
            for (&number, mut requirement) in part.numbers.iter().zip(worded) {
                requirement.nodes.iter_mut().for_each(|node| *node = self.node(index, *node));
                if has_several {
                    requirement.what = msg!("requirement.in-method", method = name, what = requirement.what);
                }
                all[number as usize] = Some(requirement);
            }
        }
        all.into_iter().flatten().collect()
    }

    fn tally_part(&self, part: usize, tests: &[(u32, &ScopeCoverage)]) -> Vec<Vec<u32>> {
        let own = tests.iter().filter_map(|&(test, coverage)| Some((test, coverage.of_part(part)?)));
        self.parts[part].plan.tally(&own.collect::<Vec<_>>())
    }

    /// As [`CoveragePlan::tally`].
    pub fn tally(&self, tests: &[(u32, &ScopeCoverage)]) -> Vec<Vec<u32>> {
        let mut all = vec![Vec::new(); self.origins.len()];
        for (index, part) in self.measured().iter().enumerate() {
            part.numbers.iter().zip(self.tally_part(index, tests)).for_each(|(&at, met)| all[at as usize] = met);
        }
        all
    }

    /// Each statement that is only watched, whether it has run, and whether each outcome in it has come about.
    pub fn watched(&self, program: &Program, tests: &[(u32, &ScopeCoverage)]) -> Vec<(Span, bool, bool)> {
        let mut all = Vec::new();
        for (index, Part { plan, .. }) in self.parts.iter().enumerate().skip(self.measured) {
            let (met, first) = (self.tally_part(index, tests), all.len());
            let statements = plan.graph.nodes[..plan.graph.statements()].iter().zip(&met);
            all.extend(statements.map(|(node, tests)| (node.span, !tests.is_empty(), true)));
            for unmet in plan.section(Measure::Condition).range().filter(|&outcome| met[outcome].is_empty()) {
                plan.node_of_outcome(program, unmet).into_iter().for_each(|node| all[first + node as usize].2 = false);
            }
        }
        all
    }

    /// The nodes and the edges that a run passes.
    pub fn passed(&self, coverage: &ScopeCoverage) -> (Vec<u32>, Vec<u32>) {
        let among = |measure| {
            let range = self.section(measure).requirements.clone();
            coverage.met.iter().filter(|id| range.contains(id)).map(|id| id - range.start).collect::<Vec<_>>()
        };
        let (mut nodes, edges) = (among(Measure::Statement), among(Measure::Edge));
        let arrivals = edges.iter().map(|&edge| self.graph.edges[edge as usize].to);
        nodes.extend(arrivals.filter(|&node| node as usize >= self.graph.statements()));
        nodes.dedup();
        (nodes, edges)
    }
}

/// The last method with code that starts by this place in the source, or else the first. It may be unable to run.
pub fn method_at(program: &Program, place: usize) -> Option<MethodId> {
    let has_code = |method: &Method| !method.body.nodes.is_empty() || !method.problems.is_empty();
    let all = program.methods().filter(|(_, method)| method.origin == Origin::Source && has_code(method));
    let mut all: Vec<_> = all.map(|(id, method)| (method.span.range().start, id)).collect();
    all.sort_by_key(|each| each.0);
    all.iter().rfind(|each| each.0 <= place).or(all.first()).map(|each| each.1)
}
