//! The source, to be edited where its coverage is shown.

use super::highlight::Highlight;
use super::state::state;
use crate::i18n::t;
use crate::reactive::memo;
use crate::state::workbench;
use crate::widgets::source_editor::{Coverage, MarkedLine, covered_editor};
use crate::workspace::maximise_button;
use leptos::prelude::*;
use partwise_analysis::run::{Line, LineCoverage, Report};
use partwise_message::Span;

pub fn source() -> AnyView {
    let (bench, state) = (workbench(), state());
    let text = bench.of_document(|document| document.source.clone());
    let typed = move |text| bench.edit("source", |document| document.source = text);
    view! {
        <section class="card fills run-code" class:outdated=move || !state.is_current.get()>
            <div class="run-head">
                <h2>{t!("running.code")}</h2>
                <p class="run-key" aria-hidden="true" hidden=move || !state.has_report.get()>
                    {[LineCoverage::Covered, LineCoverage::Partly, LineCoverage::Missed].map(key)}
                </p>
                {maximise_button("code")}
            </div>
            {covered_editor(text, state.source_problems, typed, coverage(text))}
        </section>
    }
    .into_any()
}

/// Its class, its sign and its name.
fn mark(coverage: LineCoverage) -> (&'static str, &'static str, String) {
    match coverage {
        LineCoverage::Covered => ("covered", "✓", t!("running.line-covered")),
        LineCoverage::Partly => ("partly", "◐", t!("running.line-partly")),
        LineCoverage::Missed => ("missed", "✕", t!("running.line-missed")),
    }
}

fn key(coverage: LineCoverage) -> AnyView {
    let (class, sign, name) = mark(coverage);
    view! {
        <span class=class>
            <b>{sign}</b>
            " "
            {name}
        </span>
    }
    .into_any()
}

fn first_and_last_line(report: &Report, span: Span) -> [usize; 2] {
    [span.start, span.end].map(|at| report.source[..at as usize].matches('\n').count() + 1)
}

fn coverage(text: Memo<String>) -> Coverage {
    let state = state();
    // The report's lines are those of the editor only while the two have the same text.
    let lines = memo(move || {
        let report = state.report.read();
        report.as_ref().map_or(Some(Vec::new()), |report| (report.source == *text.read()).then(|| report.lines()))
    });
    let marked = |line: &Line| {
        let (class, sign, name) = mark(line.coverage);
        MarkedLine { number: line.number, class, sign, name }
    };
    let lit = memo(move || {
        let (lit, lines) = (state.lit.read(), lines.read());
        let is_lit =
            |line: &&Line| lit.as_ref().is_some_and(|lit| line.nodes.iter().any(|node| lit.nodes.contains(node)));
        lines.iter().flatten().filter(is_lit).map(|line| line.number).collect()
    });
    let method = state.of(|report| report.methods.get(report.method).cloned());
    let in_view = memo(move || {
        let (_, step) = (method.read(), state.at_step.get());
        let report = state.report.read_untracked();
        let report = report.as_ref().filter(|report| report.source == *text.read_untracked())?;
        let node = step.and_then(|step| report.graph.nodes.get(step.node as usize));
        Some(first_and_last_line(report, node.map_or(report.declaration, |node| node.span)))
    });
    let point = move |number: Option<usize>| {
        let lines = lines.read_untracked();
        let line = lines.iter().flatten().find(|line| Some(line.number) == number);
        state.pointed.set(line.map(|line| Highlight { nodes: line.nodes.clone(), edges: Vec::new() }));
    };
    Coverage {
        marked: memo(move || Some(lines.read().as_ref()?.iter().map(marked).collect())),
        lit,
        in_view,
        pointed: Callback::new(point),
        invitation: t!("running.no-code"),
    }
}
