//! What to test next, in the form and the words in which the page shows it.

use super::{Line, Report};
use crate::coverage::Measure;
use crate::flow::{EdgeKind, excerpt};
use crate::goals::GoalFinding;
use partwise_combinatorics::Cell;
use partwise_message::{Message, msg, shortened};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// More lines, statements or edges than these are counted and not named.
const MOST_LINES: usize = 5;
const MOST_QUOTED: usize = 2;
const LONGEST_CODE: usize = 60;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    pub suggestions: Vec<Suggestion>,
    /// About the gaps that the suggestions leave, or that there are none.
    pub remarks: Vec<Message>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suggestion {
    pub call: String,
    /// What it closes that the suggestions before it do not.
    pub gaps: Vec<Gap>,
    /// Those gaps in sentences, except for those in the model.
    pub reasons: Vec<Message>,
}

/// Something that no counted test does. The numbers are indices into the graph's nodes and edges, the mutants,
/// and what is missing of the criterion. JUnit tests are held to that, and not to the blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Gap {
    Block(Cell),
    Required(u32),
    Statement(u32),
    Edge(u32),
    Mutant(u32),
}

fn code(report: &Report, node: u32) -> String {
    shortened(&excerpt(&report.source, report.graph.nodes[node as usize].span), LONGEST_CODE)
}

pub(super) fn reasons(report: &Report, gaps: &[Gap]) -> Vec<Message> {
    let (mut nodes, mut edges, mut mutants) = (Vec::new(), Vec::new(), 0_usize);
    for &gap in gaps {
        match gap {
            Gap::Block(_) | Gap::Required(_) => {}
            Gap::Statement(node) => nodes.push(node),
            Gap::Edge(edge) => edges.push(edge as usize),
            Gap::Mutant(_) => mutants += 1,
        }
    }
    // That a statement never runs says as much of the edges into it and out of it.
    edges.retain(|&edge| {
        !nodes.contains(&report.graph.edges[edge].from) && !nodes.contains(&report.graph.edges[edge].to)
    });
    let kills = (mutants > 0).then(|| msg!("next.kills", count = mutants));
    of_statements(report, &nodes).into_iter().chain(of_edges(report, &edges)).chain(kills).collect()
}

/// By their lines, unless something else on one of those does run.
fn of_statements(report: &Report, nodes: &[u32]) -> Vec<Message> {
    let lines: Vec<_> =
        report.lines().into_iter().filter(|line| line.nodes.iter().any(|node| nodes.contains(node))).collect();
    let ran = report.covered_nodes();
    let are_idle = lines.iter().flat_map(|line| &line.nodes).all(|&node| !ran[node as usize]);
    let in_file = |line: &Line| {
        let span = report.graph.nodes[line.nodes[0] as usize].span;
        line.number + span.file_and_line(&report.source).1 - span.line_column(&report.source).0
    };
    let numbers: Vec<_> = lines.iter().map(in_file).collect();
    match numbers.len() {
        0 => Vec::new(),
        count @ ..=MOST_LINES if are_idle => vec![msg!("next.lines", count = count, lines = numbers)],
        _ if nodes.len() <= MOST_QUOTED => {
            let line = |node: u32| report.graph.nodes[node as usize].span.file_and_line(&report.source).1;
            nodes.iter().map(|&node| msg!("next.statement", code = code(report, node), line = line(node))).collect()
        }
        _ => vec![msg!("next.statements", count = nodes.len(), line = numbers[0])],
    }
}

fn of_edges(report: &Report, edges: &[usize]) -> Vec<Message> {
    if edges.len() > MOST_QUOTED {
        return vec![msg!("next.edges", count = edges.len())];
    }
    let worded = |&index: &usize| {
        let edge = &report.graph.edges[index];
        let line = report.graph.nodes[edge.from as usize].span.file_and_line(&report.source).1;
        match edge.way {
            EdgeKind::When(value) => {
                msg!("next.outcome", code = code(report, edge.from), line = line, value = value.to_string())
            }
            _ => msg!("next.edge", requirement = report.requirements_of(Measure::Edge)[index].requirement.what.clone()),
        }
    };
    edges.iter().map(worded).collect()
}

/// `has_more` says that calls are known for further gaps, and `left` are the gaps for which none is.
pub(super) fn remarks(report: &Report, has_suggestions: bool, has_more: bool, left: &[Gap]) -> Vec<Message> {
    let proved = report.gaps().into_iter().filter(|(_, finding)| *finding == Some(&GoalFinding::Impossible));
    let proved: BTreeSet<_> = proved.map(|(gap, _)| gap).collect();
    let count = |is_proved: bool, is_kind: fn(&Gap) -> bool| {
        Some(left.iter().filter(|gap| is_kind(gap) && proved.contains(gap) == is_proved).count())
            .filter(|&count| count > 0)
    };
    let [blocks, edges, mutants]: [fn(&Gap) -> bool; 3] =
        [|gap| matches!(gap, Gap::Block(_)), |gap| matches!(gap, Gap::Edge(_)), |gap| matches!(gap, Gap::Mutant(_))];
    let verdict = match has_suggestions {
        true => has_more.then(|| msg!("next.more")),
        false if left.iter().all(|gap| proved.contains(gap)) => Some(msg!("next.nothing")),
        false => Some(msg!("next.none-found")),
    };
    let remarks = [
        verdict,
        count(true, edges).map(|count| msg!("next.infeasible", count = count)),
        count(true, mutants).map(|count| msg!("next.equivalent", count = count)),
        count(false, blocks).map(|count| msg!("next.open-blocks", count = count)),
        count(false, |gap| matches!(gap, Gap::Required(_))).map(|count| msg!("unit.open-required", count = count)),
        count(false, edges).map(|count| msg!("next.open-edges", count = count)),
        count(false, mutants).map(|count| msg!("next.open-mutants", count = count)),
    ];
    remarks.into_iter().flatten().collect()
}
