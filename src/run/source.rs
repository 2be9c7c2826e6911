//! The measured method's text, each line marked with its coverage.

use super::state::{Highlight, state};
use crate::i18n::t;
use crate::reactive::memo;
use crate::state::workbench;
use crate::widgets::problem;
use leptos::prelude::*;
use partwise_analysis::coverage::Measure;
use partwise_analysis::goals::GoalFinding;
use partwise_analysis::run::Report;
use partwise_message::{Diagnostic, Field};

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    None,
    Covered,
    /// Not every statement on it has run, or not every outcome has come about.
    Partly,
    Missed,
}

#[derive(Clone, PartialEq)]
struct Line {
    number: usize,
    text: String,
    nodes: Vec<u32>,
}

fn lines(report: &Report) -> Vec<Line> {
    let (source, span) = (&report.source, report.declaration.range());
    let start = source[..span.start].rfind('\n').map_or(0, |newline| newline + 1);
    let start = if source[start..span.start].trim().is_empty() { start } else { span.start };
    let (text, first) = (&source[start..span.end], report.declaration.line_column(source).0);
    let indent = &text[..text.len() - text.trim_start().len()];
    let (mut lines, mut starts) = (Vec::new(), vec![start]);
    for (number, line) in (first..).zip(text.split_inclusive('\n')) {
        starts.push(starts[starts.len() - 1] + line.len());
        lines.push(Line {
            number,
            text: line.strip_prefix(indent).unwrap_or(line).trim_end().to_owned(),
            nodes: Vec::new(),
        });
    }
    let line_of =
        |offset: u32| starts.partition_point(|&start| start <= offset as usize).clamp(1, starts.len() - 1) - 1;
    for (index, node) in (0..).zip(&report.graph.nodes[..report.graph.statements()]) {
        let (first, last) = (line_of(node.span.start), line_of(node.span.end - 1));
        // A statement that holds others, such as a switch expression, keeps only the lines before them.
        let inner = report
            .graph
            .nodes
            .get(index as usize + 1)
            .filter(|next| node.span.range().contains(&(next.span.start as usize)));
        let last = inner.map_or(last, |next| line_of(next.span.start).saturating_sub(1).max(first));
        lines[first..=last].iter_mut().for_each(|line| line.nodes.push(index));
    }
    lines
}

/// By node.
fn marks(report: &Report) -> Vec<Mark> {
    let mut marks: Vec<_> =
        report.covered_nodes().iter().map(|&ran| if ran { Mark::Covered } else { Mark::Missed }).collect();
    let outcomes = report.requirements_of(Measure::Condition).iter();
    for unmet in outcomes.filter(|each| each.tests.is_empty() && each.finding != Some(GoalFinding::Impossible)) {
        let mark = &mut marks[unmet.requirement.nodes[0] as usize];
        *mark = if *mark == Mark::Covered { Mark::Partly } else { *mark };
    }
    marks
}

pub fn source() -> AnyView {
    let state = state();
    let (lines, marks) = (state.of(lines), state.of(marks));
    let line = move |Line { number, text, nodes }: Line| {
        let nodes = StoredValue::new(nodes);
        let mark = memo(move || {
            let own: Vec<_> =
                nodes.read_value().iter().filter_map(|&node| marks.read().get(node as usize).copied()).collect();
            own.into_iter().reduce(|a, b| if a == b { a } else { Mark::Partly }).unwrap_or(Mark::None)
        });
        let is_lit = move || {
            state
                .lit
                .read()
                .as_ref()
                .is_some_and(|highlight| nodes.read_value().iter().any(|node| highlight.nodes.contains(node)))
        };
        let class = move || {
            [["", "covered", "partly", "missed"][mark.get() as usize], if is_lit() { " on" } else { "" }].concat()
        };
        let sign = move || {
            let (sign, label) = match mark.get() {
                Mark::None => return None,
                Mark::Covered => ("✓", t!("running.line-covered")),
                Mark::Partly => ("◐", t!("running.line-partly")),
                Mark::Missed => ("✕", t!("running.line-missed")),
            };
            Some(view! {
                <span role="img" title=label.clone() aria-label=label>
                    {sign}
                </span>
            })
        };
        let point = move |_| {
            state.pointed.set(
                Some(Highlight { nodes: nodes.get_value(), edges: Vec::new() })
                    .filter(|highlight| !highlight.nodes.is_empty()),
            )
        };
        view! {
            <li class=class data-line=number on:pointerenter=point on:pointerleave=move |_| state.pointed.set(None)>
                <b>{sign}</b>
                <code>{text}</code>
            </li>
        }
    };
    let listing = move || {
        view! {
            <ol
                class="run-source"
                class:stale=move || !state.is_current.get()
                tabindex="0"
                aria-label=t!("running.source")
            >
                {move || lines.get().into_iter().map(line).collect_view()}
            </ol>
        }
    };
    listing().into_any()
}

/// Why nothing can run, with the line if the cause is in the source.
pub fn failure(diagnostic: &Diagnostic) -> AnyView {
    let source = &workbench().work.read_untracked().document.source;
    let span = diagnostic.place.span.filter(|_| diagnostic.place.field == Field::Source);
    let quoted = span.map(|span| span.line_column(source).0).map(|line| {
        let text = source.lines().nth(line - 1).unwrap_or_default().trim().to_owned();
        view! {
            <p class="small anywhere">
                <span class="muted">{t!("run.line", line = line)}</span>
                " "
                <code>{text}</code>
            </p>
        }
    });
    (problem(diagnostic), quoted).into_any()
}
