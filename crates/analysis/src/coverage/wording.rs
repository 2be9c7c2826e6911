//! Requirements in words. Nodes are numbered from 1, as the picture numbers them.

use super::{BEGIN, CoveragePlan, Measure, Requirement, Target};
use crate::flow::points::{Event, Point};
use crate::flow::variables::{Definition, Use, tested_span};
use crate::flow::{EdgeKind, excerpt};
use partwise_java::Program;
use partwise_java::ir::Body;
use partwise_message::{Message, Span, msg, shortened};

const LONGEST_CODE: usize = 80;

struct Writer<'a> {
    plan: &'a CoveragePlan,
    body: &'a Body,
    source: &'a str,
    shown: &'a dyn Fn(u32) -> u32,
}

impl CoveragePlan {
    /// `shown` gives a node's place in the picture.
    pub fn requirements(&self, program: &Program, source: &str, shown: &dyn Fn(u32) -> u32) -> Vec<Requirement> {
        let writer = Writer { plan: self, body: &program.method(self.graph.method).body, source, shown };
        let mut all = Vec::with_capacity(self.targets.len());
        for section in &self.sections {
            all.extend(self.targets[section.range()].iter().map(|target| writer.requirement(section.measure, target)));
        }
        all
    }

    /// The statement that a requirement on a decision or a condition is about.
    pub fn node_of_outcome(&self, program: &Program, requirement: usize) -> Option<u32> {
        let Target::Reach(ways) = &self.targets[requirement] else { return None };
        Some(self.node_of(&program.method(self.graph.method).body, ways[0]))
    }

    /// The innermost node that a point is part of.
    fn node_of(&self, body: &Body, point: Point) -> u32 {
        body.nodes.iter().rposition(|node| node.code.contains(&self.points[point].at)).unwrap_or_default() as u32
    }
}

impl Writer<'_> {
    fn code(&self, span: Span) -> String {
        shortened(&excerpt(self.source, span), LONGEST_CODE)
    }

    fn node_code(&self, node: u32) -> String {
        self.code(self.plan.graph.nodes[node as usize].span)
    }

    fn node_of(&self, point: Point) -> u32 {
        self.plan.node_of(self.body, point)
    }

    fn number(&self, node: u32) -> u32 {
        (self.shown)(node) + 1
    }

    /// The text that a point tests, and the value that it finds.
    fn outcome(&self, point: Point) -> (Span, String) {
        let event = self.plan.points[point].event;
        let way = match event {
            Event::Condition(_, value) => EdgeKind::When(value),
            Event::Arm { table, target } => EdgeKind::of_arm(self.body, table, target),
            _ => EdgeKind::Always,
        };
        (tested_span(self.body, event).unwrap_or_default(), way.text(self.source))
    }

    fn requirement(&self, measure: Measure, target: &Target) -> Requirement {
        let about = |what, nodes, span| Requirement { what, nodes, is_path: false, span };
        match target {
            Target::Walk(symbols) => {
                let nodes: Vec<_> = symbols.iter().copied().filter(|&symbol| symbol < BEGIN).collect();
                Requirement { what: self.walk(measure, &nodes), nodes, is_path: true, span: None }
            }
            Target::Reach(ways) => {
                let place = &self.plan.points[ways[0]];
                let (mut span, mut value) = self.outcome(ways[0]);
                if let (Measure::Decision, Event::Condition(condition, _)) = (measure, place.event) {
                    span = self.body.decisions[self.plan.decisions[usize::from(condition)] as usize].span;
                    value = (place.outcome == Some(true)).to_string();
                }
                let what = match place.event {
                    Event::Arm { .. } => msg!("requirement.arm", code = self.code(span), label = value),
                    _ => msg!("requirement.outcome", code = self.code(span), value = value),
                };
                about(what, vec![self.node_of(ways[0])], Some(span))
            }
            Target::Independent(condition) => {
                let point = self.plan.points.condition(*condition, true);
                let span = self.outcome(point).0;
                about(msg!("requirement.independent", code = self.code(span)), vec![self.node_of(point)], Some(span))
            }
            Target::Flow { definition, uses } => {
                let definition = self.plan.variables.definitions[*definition as usize];
                let uses: Vec<_> = uses.iter().map(|&used| self.plan.variables.uses[used as usize]).collect();
                let nodes = definition.node.into_iter().chain(uses.iter().map(|used| used.node)).collect();
                about(self.flow(definition, (measure == Measure::DefUse).then_some(uses[0])), nodes, None)
            }
        }
    }

    fn walk(&self, measure: Measure, nodes: &[u32]) -> Message {
        let graph = &self.plan.graph;
        match (measure, nodes) {
            (Measure::Statement, &[node]) => msg!("requirement.statement", code = self.node_code(node)),
            (Measure::Edge, &[from, to]) => {
                let (code, next) = (self.node_code(from), self.node_code(to));
                match graph.edge(from, to).map_or(&EdgeKind::Always, |edge| &graph.edges[edge].way) {
                    EdgeKind::Always => msg!("requirement.edge", code = code, next = next),
                    EdgeKind::Exception => msg!("requirement.edge-exception", code = code, next = next),
                    way => msg!("requirement.edge-labelled", code = code, label = way.text(self.source)),
                }
            }
            _ => {
                let numbers: Vec<_> = nodes.iter().map(|&node| self.number(node).to_string()).collect();
                msg!("requirement.path", nodes = numbers.join(" → "))
            }
        }
    }

    fn flow(&self, definition: Definition, used: Option<Use>) -> Message {
        let name = &self.body.locals[definition.local as usize].name;
        let from = match definition.node {
            Some(node) => msg!("requirement.defined", name = name, node = self.number(node)),
            None => msg!("requirement.passed", name = name),
        };
        match used {
            None => msg!("requirement.any-use", definition = from),
            Some(Use { node, outcome: None, .. }) => {
                msg!("requirement.use", definition = from, node = self.number(node))
            }
            Some(Use { node, outcome: Some(point), .. }) => {
                let (span, value) = self.outcome(point);
                msg!(
                    "requirement.tested",
                    definition = from,
                    node = self.number(node),
                    code = self.code(span),
                    value = value
                )
            }
        }
    }
}
