//! The tests with their results, a line to type another, and the exports.

use super::state::{Highlight, state};
use crate::i18n::{say, t};
use crate::reactive::{memo, when};
use crate::state::{derived, workbench};
use crate::widgets::{Menu, Pager, TextField, Typing, block_chip, button, finish_typing, menu_item};
use leptos::prelude::*;
use partwise_analysis::junit::Style;
use partwise_analysis::run::{Ending, ExportFormat, Status, Test, TestOrigin};
use partwise_document::{LabelStyle, Model};
use std::sync::Arc;

const PAGE: usize = 100;
/// A row shows its blocks only if it has no more than this. The picked test shows them all.
const MOST_CHIPS: usize = 4;

/// The sign and the class of a status.
pub fn sign_and_class(status: Status) -> (&'static str, &'static str) {
    match status {
        Status::Passed => ("✓", "good"),
        Status::Failed => ("✕", "bad"),
        Status::Unconfirmed => ("?", "muted"),
        Status::NotRun => ("!", "bad"),
    }
}

pub fn result(test: &Test) -> String {
    match &test.ending {
        Ending::Ended { text, .. } => text.clone(),
        Ending::DidNotFinish(_) => t!("run.did-not-finish"),
        Ending::NotRun => t!("run.not-run"),
    }
}

pub fn chips(model: &Model, origin: &TestOrigin, style: LabelStyle) -> AnyView {
    let TestOrigin::Row(blocks) = origin else { return ().into_any() };
    blocks.iter().copied().enumerate().map(|cell| block_chip(model, cell, style)).collect_view().into_any()
}

pub fn test_list() -> AnyView {
    let (state, derived) = (state(), derived());
    let counts = state.of(|report| report.counts());
    let count = |(status, text): &(Status, _)| {
        let (sign, class) = sign_and_class(*status);
        view! {
            <span class=class>
                <b aria-hidden="true">{sign} " "</b>
                {say(text)}
            </span>
        }
    };
    let total = state.of(|report| report.tests.len());
    let is_partial = memo(move || derived.current_listing().is_some_and(|listing| !listing.is_whole()));
    view! {
        <div class="row small">
            <div class="row" role="status">
                {move || counts.read().iter().map(count).collect_view()}
            </div>
            {move || (total.get() == 0).then(|| view! { <span class="muted">{t!("running.no-tests")}</span> })}
            <div class="push">{exports()}</div>
        </div>
        {when(move || total.get() > 0, move || table(total))}
        {move || is_partial.get().then(|| view! { <p class="small muted">{t!("running.first-rows")}</p> })}
        {adder()}
    }
    .into_any()
}

fn table(total: Memo<usize>) -> AnyView {
    let (state, pager, model) = (state(), Pager::new(PAGE, total), workbench().model);
    let all_counted = state.of(|report| report.tests.iter().all(|test| test.counted));
    let calls = state.of(|report| report.tests.iter().map(|test| test.call.clone()).collect::<Vec<_>>());
    let count_all =
        move |counted: bool| state.options.write().uncounted = if counted { Vec::new() } else { calls.get_untracked() };
    let has_chips = memo(move || (1..=MOST_CHIPS).contains(&model.read().characteristics.len()));
    Effect::new(move || state.picked.get().into_iter().for_each(|test| pager.reveal(test)));
    view! {
        <div class="run-tests">
            <table class="tests" aria-label=t!("running.results")>
                <thead>
                    <tr>
                        <td>
                            <input
                                type="checkbox"
                                aria-label=t!("running.count-all")
                                title=t!("running.count-all")
                                prop:checked=all_counted
                                on:change:target=move |event| count_all(event.target().checked())
                            />
                        </td>
                        <th scope="col">"#"</th>
                        <th scope="col" hidden=move || !has_chips.get() class="row-blocks">
                            {t!("running.blocks")}
                        </th>
                        <th scope="col">{t!("running.call")}</th>
                        <th scope="col">{t!("running.result")}</th>
                    </tr>
                </thead>
                <tbody>{pager.items(move |index| row(index, model, has_chips))}</tbody>
            </table>
        </div>
        {pager.controls()}
    }
    .into_any()
}

fn row(index: usize, model: Memo<Arc<Model>>, has_chips: Memo<bool>) -> AnyView {
    let state = state();
    let test = state.of(move |report| report.tests.get(index).cloned());
    let text = move |part: fn(&Test) -> String| move || test.read().as_ref().map(part);
    let holds = move |check: &dyn Fn(&Test) -> bool| test.read().as_ref().is_some_and(check);
    let is_picked = move || state.picked.get() == Some(index);
    let passes = move || {
        let has = |all: &[u32], some: &[u32]| some.iter().all(|each| all.contains(each));
        let covers = |highlight: &Highlight| {
            holds(&|test| {
                !highlight.nodes.is_empty() && has(&test.nodes, &highlight.nodes) && has(&test.edges, &highlight.edges)
            })
        };
        state.pointed.read().as_ref().is_some_and(covers)
    };
    let blocks = move || {
        let style = if model.read().characteristics.len() == 1 { LabelStyle::Names } else { LabelStyle::Short };
        test.read().as_ref().filter(|_| has_chips.get()).map(|test| chips(&model.read(), &test.origin, style))
    };
    let outcome = |test: &Test| {
        let (sign, class) = sign_and_class(test.status);
        let missed = test.expected.as_ref().filter(|_| test.status == Status::Failed);
        let remark = missed.map(|wanted| t!("run.expected-instead", expected = &wanted.text));
        let remark = remark.or_else(|| {
            test.problem.as_ref().filter(|_| test.status != Status::NotRun).map(|_| t!("running.has-problem"))
        });
        view! {
            <b class=class role="img" aria-label=say(&test.status.name()) title=say(&test.status.name())>
                {sign}
            </b>
            <code>{result(test)}</code>
            {remark.map(|remark| view! { <small class="bad">{remark}</small> })}
        }
    };
    let tick = move |counted| test.read_untracked().iter().for_each(|test| state.count(&test.call, counted));
    view! {
        <tr
            aria-current=move || is_picked().to_string()
            class:passes=passes
            class:failed=move || holds(&|test| test.status == Status::Failed)
            on:click=move |_| state.pick((!untrack(is_picked)).then_some(index))
            on:pointerenter=move |_| state.pointed.set(test.read_untracked().as_ref().map(Highlight::of))
            on:pointerleave=move |_| state.pointed.set(None)
        >
            <td on:click=|event| event.stop_propagation()>
                <input
                    type="checkbox"
                    aria-label=t!("running.count", test = index + 1)
                    prop:checked=move || holds(&|test| test.counted)
                    on:change:target=move |event| tick(event.target().checked())
                />
            </td>
            <th scope="row">{index + 1}</th>
            <td class="row-blocks" hidden=move || !has_chips.get()>
                {blocks}
            </td>
            <td class="call" class:steps=move || holds(&|test| !test.brief.is_empty())>
                <button type="button" class="code" aria-expanded=move || is_picked().to_string()>
                    {text(listed_call)}
                </button>
            </td>
            <td class="outcome">{move || test.read().as_ref().map(outcome)}</td>
        </tr>
    }
    .into_any()
}

fn listed_call(test: &Test) -> String {
    let text = [&test.brief, &test.call].into_iter().find(|text| !text.trim().is_empty());
    text.cloned().unwrap_or_else(|| t!("running.no-call"))
}

fn adder() -> AnyView {
    let state = state();
    let example =
        state.of(|report| t!("running.add-hint", function = report.function.split('(').next().unwrap_or_default()));
    let typed = move |typing| {
        if let Typing::Finished(text) = typing
            && !text.trim().is_empty()
        {
            let call = text.trim().to_owned();
            let place = |tests: &[Test]| tests.iter().position(|test| test.call == call).unwrap_or(tests.len());
            state.pick(state.report.read_untracked().as_ref().map(|report| place(&report.tests)));
            state.add(&[call]);
        }
        false
    };
    view! {
        <div class="run-adder">
            <TextField class="code" label=t!("running.add-label") placeholder=example value=String::new() typed />
            {button("button", t!("running.add"), finish_typing)}
        </div>
    }
    .into_any()
}

fn exports() -> AnyView {
    let state = state();
    let item = move |text, format| menu_item(text, move || state.export(format));
    view! {
        <Menu text=t!("running.export")>
            <h3>{t!("running.export-tests")}</h3>
            {item("JUnit 5".into(), ExportFormat::Junit(Style::Five))}
            {item(t!("running.export-parameterized"), ExportFormat::Junit(Style::Parameterized))}
            {item("JUnit 4".into(), ExportFormat::Junit(Style::Four))}
            <h3>{t!("running.graph")}</h3>
            {item("SVG".into(), ExportFormat::Svg)}
            {item("DOT".into(), ExportFormat::Dot)}
        </Menu>
    }
    .into_any()
}
