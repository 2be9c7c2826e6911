//! Feedback-directed call sequences: the failures first, then what the filters pruned.

use super::query::{Query, RandomWorker, request};
use super::toolbar::{amount, code_button, toolbar};
use super::{choices, note, section, steps};
use crate::browser::download;
use crate::i18n::{grouped, say, t};
use crate::state::workbench;
use crate::widgets::{Menu, menu_item, problem};
use crate::workspace::{Pane, maximise_button, pane_card, switched_panes};
use leptos::prelude::*;
use partwise_analysis::junit::{Export, Style};
use partwise_analysis::random::SequencesReport;
use partwise_analysis::random::sequences::{Counts, Failure};
use partwise_document::Random;
use partwise_workers::random::Action;

const AMOUNTS: &[u32] = &[200, 2_000, 20_000, 200_000];
const USUAL_AMOUNT: u32 = 2_000;
const LONGEST_QUOTED: usize = 160;

pub fn sequences() -> AnyView {
    let worker = RandomWorker::new();
    let offer = Query::offer(worker);
    let (size, amount) = amount("sequences", AMOUNTS, USUAL_AMOUNT);
    let query: Query<SequencesReport> = Query::new(worker, "sequences", move || Some(Action::Sequences(size.get())));
    let progress = query.progress(move |report| (!report.is_done).then_some((report.counts.sequences, size.get())));
    let result = view! {
        {query.refusal()}
        {choices::lost(offer)}
        {query.shown(move || (outcome(query), filters(query)).into_any())}
    };
    let pane = |name, title: String, width, aside: AnyView, body| {
        let content = pane_card(title.clone(), (aside, maximise_button(name)).into_any(), body);
        Pane { name, title, width, content }
    };
    let list = vec![
        pane("classes", t!("random.classes"), 26.0, code_button(), choices::choices(offer)),
        pane("failures", t!("random.column.result"), 38.0, export(worker, size), result.into_any()),
        pane("follow", t!("random.steps"), 36.0, ().into_any(), query.shown(move || steps::steps(query))),
    ];
    (toolbar((amount, progress).into_any()), switched_panes("sequences-pane", 1, list)).into_any()
}

fn export(worker: RandomWorker, size: Memo<u32>) -> AnyView {
    let bench = workbench();
    let item = move |text: String, style: Style, wants_source: bool| {
        menu_item(text, move || {
            let request = untrack(|| request(bench, Action::Export(size.get(), style)));
            worker.ask("export", request, move |export| match export {
                Ok(Export { test, sources }) => {
                    let files = if wants_source { sources } else { vec![test] };
                    files.iter().for_each(|file| download(&file.name, file.text.as_bytes()));
                }
                Err(refusal) => bench.show_error(&refusal),
            });
        })
    };
    view! {
        <Menu class="quiet unfolds editing" text=t!("random.export")>
            {item("JUnit 5".into(), Style::Five, false)}
            {item("JUnit 4".into(), Style::Four, false)}
            {item(t!("random.export.source"), Style::Five, true)}
        </Menu>
    }
    .into_any()
}

fn outcome(query: Query<SequencesReport>) -> AnyView {
    let summary = query.part(|report| {
        (
            report.summary().iter().map(say).collect::<Vec<_>>().join(" "),
            report.passes() && report.is_done,
            report.failures.is_empty(),
        )
    });
    let skipped = query.part(|report| Vec::from_iter(report.skipped.iter().cloned().chain(report.fixed.warnings())));
    let unfinished = query.part(|report| report.first_unfinished.clone());
    let failures = move || {
        let (request, report) = query.answer.get()?;
        Some(report.failures.iter().map(|each| failure(each, &request.document.source)).collect_view())
    };
    view! {
        <p
            class="summary"
            class:clean=move || summary.read().1
            class:open=move || !summary.read().1 && summary.read().2
        >
            {move || summary.get().0}
        </p>
        <ul class="stack" aria-label=t!("random.failures")>
            {failures}
        </ul>
        {move || {
            (!unfinished.read().is_empty())
                .then(|| (note(t!("random.first-unfinished")), steps::code(unfinished.get())))
        }}
        {move || skipped.read().iter().map(problem).collect_view()}
    }
    .into_any()
}

fn failure(failure: &Failure, source: &str) -> AnyView {
    let line = failure.span.and_then(|span| source.lines().nth(span.line_column(source).0 - 1));
    let line = line
        .map(|line| line.trim().trim_end_matches(['{', ' ']).to_owned())
        .filter(|line| line.len() <= LONGEST_QUOTED);
    let origin: Vec<_> = failure.origin(source).iter().map(say).collect();
    view! {
        <li class="failure stack">
            <b class="bad">{say(&failure.message)}</b>
            {steps::code(failure.statements.clone())}
            <p class="muted small">
                {line
                    .map(|line| {
                        view! {
                            <code class="culprit">{line}</code>
                            " "
                        }
                    })} {origin.join(" ")}
            </p>
        </li>
    }
    .into_any()
}

fn filters(query: Query<SequencesReport>) -> AnyView {
    let (bench, counts) = (workbench(), query.part(|report| report.counts));
    let filter = move |name: String, about: String, is_off: fn(&mut Random) -> &mut bool, pruned: fn(Counts) -> u32| {
        let is_on = move || !*is_off(&mut bench.work.read().document.random.clone());
        let switch = move |on: bool| bench.edit("", |document| *is_off(&mut document.random) = !on);
        view! {
            <label class="filter">
                <input
                    type="checkbox"
                    prop:checked=is_on
                    on:change:target=move |event| switch(event.target().checked())
                />
                <b>{name}</b>
                <span class="pruned">
                    <b>{move || grouped(pruned(counts.get()))}</b>
                    " "
                    {t!("random.filter.pruned")}
                </span>
                <span class="muted small">{about}</span>
            </label>
        }
    };
    let sentences = move || {
        let Counts { pooled, wasted, pruned_by_user, .. } = counts.get();
        let own = (pruned_by_user > 0).then(|| t!("random.filter.own", count = pruned_by_user));
        let wasted = (wasted > 0).then(|| t!("random.filter.wasted", count = wasted));
        note(
            [Some(t!("random.filter.pooled", count = pooled)), own, wasted]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(" "),
        )
    };
    let body = view! {
        <div class="stack">
            {filter(
                t!("random.filter.equals"),
                t!("random.filter.equals.about"),
                |all| &mut all.equals_filter_off,
                |counts| counts.pruned_equal,
            )}
            {filter(
                t!("random.filter.null"),
                t!("random.filter.null.about"),
                |all| &mut all.null_filter_off,
                |counts| counts.pruned_null,
            )}
            {filter(
                t!("random.filter.exception"),
                t!("random.filter.exception.about"),
                |all| &mut all.exception_filter_off,
                |counts| counts.pruned_exception,
            )}
        </div>
        {sentences}
    };
    section(t!("random.filters"), body.into_any())
}
