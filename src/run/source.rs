//! The source, to be edited where its coverage is shown.

use super::highlight::Highlight;
use super::state::{CODE_PANE, state};
use crate::i18n::t;
use crate::reactive::{memo, when};
use crate::state::workbench;
use crate::widgets::button;
use crate::widgets::source_editor::{Coverage, MarkedLine};
use crate::workspace::maximise_button;
use leptos::prelude::*;
use partwise_analysis::run::{Line, LineCoverage, Report};
use partwise_message::{Field, Place, Span};

pub fn source() -> AnyView {
    let (bench, state) = (workbench(), state());
    let text = bench.of_document(|document| document.source.clone());
    let (files, problems) = (state.files, state.source_problems);
    let has_tabs = memo(move || files.all.read().len() > 1);
    view! {
        <section class="card fills run-code" class:outdated=move || !state.is_current.get()>
            <div class="run-head">
                {when(move || has_tabs.get(), move || files.tabs(problems))}
                <h2 hidden=has_tabs>{t!("running.code")}</h2>
                <p class="run-key" aria-hidden="true" hidden=move || !state.has_report.get()>
                    {[LineCoverage::Covered, LineCoverage::Partly, LineCoverage::Missed].map(key)}
                </p> {files.menu()} {maximise_button(CODE_PANE)}
            </div>
            {files.editor(problems, Some(coverage(text)))}
            {files.problems_elsewhere(problems, true.into(), Callback::new(|()| ()))}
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
        let span = node.map_or(report.declarations[report.method], |node| node.span);
        (span.start < span.end).then(|| first_and_last_line(report, span))
    });
    let point = move |number: Option<usize>| {
        let lines = lines.read_untracked();
        let line = lines.iter().flatten().find(|line| Some(line.number) == number && !line.nodes.is_empty());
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

/// Leads to a stretch of the source. Nothing while that is one file, where a line's number is enough.
pub fn file_link(span: Span) -> Option<AnyView> {
    let state = state();
    let reveal = move || state.reveal(Place { field: Field::Source, span: Some(span) });
    Some(button("link small muted", state.files.name_at(span)?, reveal))
}

/// The same for the first of these nodes of the graph.
pub fn node_link(nodes: &[u32]) -> Option<AnyView> {
    let span = state().report.read_untracked().as_ref()?.graph.nodes.get(*nodes.first()? as usize)?.span;
    file_link(span)
}
