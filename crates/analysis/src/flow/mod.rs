//! The control flow graph of one method: a node for each statement, and no entry node.
//!
//! There is no exit node either, unless a decision can fall off the end of the method. Then that outcome needs an edge,
//! and the closing brace becomes a last node, which is no statement.

mod exceptions;
mod export;
mod layout;
pub(crate) mod paths;
mod picture;
pub(crate) mod points;
mod routes;
pub(crate) mod variables;

pub(crate) use layout::MOST_NODES_DRAWN;
pub use picture::{Arrow, NodeBox, Picture};

use partwise_java::ir::{Body, NodeKind};
use partwise_java::{MethodId, Program, Type};
use partwise_message::Span;
use points::{Event, Point, Points};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Graph {
    pub method: MethodId,
    /// In the order in which the code first runs them.
    pub nodes: Vec<Node>,
    /// Sorted by their ends.
    pub edges: Vec<Edge>,
    /// The node of the closing brace. In the joint graph of several methods, those after it are the others' braces.
    pub end: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Node {
    /// The statement, or of an `if` or a loop the condition.
    pub span: Span,
    /// It chooses between its edges.
    pub decides: bool,
    /// The method can return or throw here.
    pub last: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub way: EdgeKind,
}

/// When an edge is taken.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EdgeKind {
    Always,
    When(bool),
    /// The labels of a switch; none for the `default` that was not written.
    Cases(Vec<Span>),
    Exception,
}

impl EdgeKind {
    /// The edge's label, in Java's words.
    pub fn text(&self, source: &str) -> String {
        match self {
            EdgeKind::Always => String::new(),
            EdgeKind::When(value) => value.to_string(),
            EdgeKind::Cases(labels) if labels.is_empty() => "default".into(),
            EdgeKind::Cases(labels) => {
                let labels: Vec<_> = labels.iter().map(|&label| excerpt(source, label)).collect();
                labels.iter().map(|label| label.trim_start_matches("case ")).collect::<Vec<_>>().join(", ")
            }
            EdgeKind::Exception => "throws".into(),
        }
    }

    fn merge(&mut self, other: EdgeKind) {
        match (&mut *self, other) {
            (_, EdgeKind::Exception) => {}
            (EdgeKind::Exception, other) => *self = other,
            (EdgeKind::Cases(labels), EdgeKind::Cases(more)) => labels.extend(more),
            (way, other) if *way != other => *self = EdgeKind::Always,
            _ => {}
        }
    }
}

/// A stretch of the source on one line, without a closing semicolon.
pub fn excerpt(source: &str, span: Span) -> String {
    let lines: Vec<_> = source[span.range()].lines().map(str::trim).collect();
    lines.join(" ").trim_end_matches(';').to_owned()
}

impl Graph {
    pub fn of(program: &Program, method: MethodId) -> Graph {
        Graph::from_points(program, method, &Points::of(program, method))
    }

    pub(crate) fn from_points(program: &Program, method: MethodId, points: &Points) -> Graph {
        let body = &program.method(method).body;
        let mut graph = Graph { method, nodes: Vec::new(), edges: Vec::new(), end: None };
        let tests = own_decisions(body);
        let returns: Vec<_> = body.nodes.iter().filter(|node| node.kind == NodeKind::Return).collect();
        // The nodes after which the method ends without a `return`; the flag is set if they can also go on.
        let mut falling = Vec::new();
        for (from, node) in (0..).zip(&body.nodes) {
            let test = tests[from as usize];
            let exits = Exits::of(body, points, from, test);
            let returning = exits.returns.is_some();
            if let Some(way) = exits.returns
                && !returns.iter().any(|outer| outer.code.contains(&node.code.start))
            {
                falling.push((from, way, exits.edges.iter().any(|edge| edge.way != EdgeKind::Exception)));
            }
            let for_each = node.kind == NodeKind::LoopTest && node.accesses.iter().any(|access| access.write);
            let condition = test.filter(|_| node.kind != NodeKind::Assert && !for_each);
            graph.nodes.push(Node {
                span: condition.map_or(node.span, |decision| body.decisions[decision as usize].span),
                decides: matches!(node.kind, NodeKind::If | NodeKind::LoopTest | NodeKind::Switch),
                last: returning || exits.throws,
            });
            graph.edges.extend(exits.edges);
        }
        if program.method(method).result == Type::Void && falling.iter().any(|&(.., goes_on)| goes_on) {
            let (to, brace) = (graph.nodes.len() as u32, program.method(method).span.end);
            graph.end = Some(to);
            graph.nodes.push(Node {
                span: Span { start: brace.saturating_sub(1), end: brace },
                decides: false,
                last: true,
            });
            for (from, way, _) in falling {
                graph.nodes[from as usize].last = body.nodes[from as usize].kind == NodeKind::Assert;
                graph.edges.push(Edge { from, to, way });
            }
        }
        graph.edges.sort_by_key(|edge| (edge.from, edge.to));
        graph
    }

    /// How many nodes are statements. They come first.
    pub fn statements(&self) -> usize {
        self.end.map_or(self.nodes.len(), |end| end as usize)
    }

    pub fn edges_from(&self, node: u32) -> &[Edge] {
        let edges = &self.edges[self.edges.partition_point(|edge| edge.from < node)..];
        &edges[..edges.partition_point(|edge| edge.from == node)]
    }

    /// The index of the edge between two nodes.
    pub fn edge(&self, from: u32, to: u32) -> Option<usize> {
        self.edges.binary_search_by_key(&(from, to), |edge| (edge.from, edge.to)).ok()
    }

    pub fn has_loop(&self) -> bool {
        self.edges.iter().any(Edge::goes_back)
    }

    /// The basic blocks: the longest runs of nodes that are entered only at the top and left only at the bottom.
    pub fn blocks(&self) -> Vec<Vec<u32>> {
        let mut entries = vec![0; self.nodes.len()];
        self.edges.iter().for_each(|edge| entries[edge.to as usize] += 1);
        let mut blocks: Vec<Vec<u32>> = Vec::new();
        for node in 0..self.nodes.len() as u32 {
            let runs_on = |before: u32| {
                let straight =
                    matches!(self.edges_from(before), [Edge { to, way: EdgeKind::Always, .. }] if *to == node);
                straight && entries[node as usize] == 1 && !self.nodes[before as usize].last
            };
            match blocks.last_mut() {
                Some(block) if runs_on(node - 1) => block.push(node),
                _ => blocks.push(vec![node]),
            }
        }
        blocks
    }
}

impl Edge {
    /// Whether it starts another round of a loop.
    pub fn goes_back(&self) -> bool {
        self.to <= self.from
    }
}

/// For each `if`, loop test and `assert`, the decision that picks its edge: the outermost one in it.
fn own_decisions(body: &Body) -> Vec<Option<u32>> {
    let mut own: Vec<Option<u32>> = vec![None; body.nodes.len()];
    for (index, decision) in (0..).zip(&body.decisions) {
        let node = decision.node as usize;
        let encloses = |other: u32| {
            let other = body.decisions[other as usize].span;
            decision.span.start <= other.start && other.end <= decision.span.end
        };
        let tests = matches!(body.nodes[node].kind, NodeKind::If | NodeKind::LoopTest | NodeKind::Assert);
        if tests && own[node].is_none_or(encloses) {
            own[node] = Some(index);
        }
    }
    own
}

/// The ways out of one node.
#[derive(Default)]
struct Exits {
    edges: Vec<Edge>,
    returns: Option<EdgeKind>,
    throws: bool,
}

impl Exits {
    fn of(body: &Body, points: &Points, from: u32, test: Option<u32>) -> Exits {
        let mut exits = Exits::default();
        let mut seen = rustc_hash::FxHashSet::default();
        let mut pending = vec![(points.statement(from), EdgeKind::Always)];
        while let Some((point, way)) = pending.pop() {
            let place = &points[point];
            exits.throws |= place.throws;
            let caught = place.caught.iter().map(|&next| (next, EdgeKind::Exception));
            for (next, way) in place.next.iter().map(|&next| (next, way.clone())).chain(caught) {
                match points[next].event {
                    Event::Statement(to) => match exits.edges.iter_mut().find(|edge| edge.to == to) {
                        Some(edge) => edge.way.merge(way),
                        None => exits.edges.push(Edge { from, to, way }),
                    },
                    Event::Return => match &mut exits.returns {
                        Some(known) => known.merge(way),
                        None => exits.returns = Some(way),
                    },
                    _ if seen.insert(next) => pending.push((next, way_after(body, points, next, test).unwrap_or(way))),
                    _ => {}
                }
            }
        }
        exits
    }
}

/// The label that passing `point` gives to the edge being followed.
fn way_after(body: &Body, points: &Points, point: Point, test: Option<u32>) -> Option<EdgeKind> {
    match points[point].event {
        Event::Condition(condition, _) if Some(body.conditions[usize::from(condition)].decision) == test => {
            points[point].outcome.map(EdgeKind::When)
        }
        Event::Arm { table, target } => Some(EdgeKind::of_arm(body, table, target)),
        _ => None,
    }
}

impl EdgeKind {
    pub(crate) fn of_arm(body: &Body, table: u32, target: u32) -> EdgeKind {
        let arms = body.switches[table as usize].arms.iter();
        EdgeKind::Cases(arms.filter(|arm| arm.1 == target).map(|arm| arm.0).collect())
    }
}
