//! The tests with their results, the picked one in full, and a line to type another.

use super::highlight::Highlight;
use super::junit::{self, junit_of};
use super::state::state;
use super::test_parts::{blocks_of, chips, listed_call, result, sign_and_class};
use super::zoom::bring_into_view;
use super::{detail, faults, hidden};
use crate::browser::find_all;
use crate::i18n::{say, t};
use crate::reactive::{memo, when};
use crate::state::{derived, workbench};
use crate::widgets::{Pager, TextField, Typing, button, finish_typing, style_in_cell, wrapping_code};
use leptos::prelude::*;
use partwise_analysis::run::{Status, Test};
use partwise_analysis::unit::TestSource;
use partwise_document::{LabelStyle, Model};
use std::sync::Arc;

const PAGE: usize = 100;

pub fn test_list() -> AnyView {
    view! {
        <section class="card run-tests" aria-labelledby="run-tests">
            <div class="row">
                <h2 id="run-tests">{t!("pane.tests")}</h2>
                {counts()}
            </div>
            {hidden::unless_hidden(tests)}
        </section>
    }
    .into_any()
}

fn counts() -> AnyView {
    let state = state();
    let counts = state.of(move |report| if state.hides_tests.get() { Vec::new() } else { report.counts() });
    // A class may have hundreds of tests, so a count leads to the next of those that it counts.
    let pick_next = move |status: Status| {
        let (mut order, picked) = (state.order.get_untracked(), state.picked.get_untracked());
        let after = order.iter().position(|&index| Some(index) == picked).map_or(0, |place| place + 1);
        order.rotate_left(after);
        let has_status =
            |&index: &usize| state.report.read_untracked().iter().any(|it| it.tests[index].status == status);
        state.pick(order.into_iter().find(has_status));
    };
    let count = move |&(status, ref text): &(Status, _)| {
        let (sign, class) = sign_and_class(status);
        let is_of_junit = state.tests_from.get() != TestSource::Model;
        let text = match status {
            Status::Failed | Status::NotRun if is_of_junit => button("link", say(text), move || pick_next(status)),
            _ => say(text).into_any(),
        };
        view! {
            <span class=class>
                <b aria-hidden="true">{sign} " "</b>
                {text}
            </span>
        }
    };
    view! {
        <div class="row small" role="status">
            {move || counts.read().iter().map(count).collect_view()}
        </div>
    }
    .into_any()
}

fn tests() -> AnyView {
    let (state, derived) = (state(), derived());
    let total = state.of(|report| report.tests.len());
    let is_partial = memo(move || {
        state.tests_from.get() != TestSource::Junit
            && derived.current_listing().is_some_and(|listing| !listing.is_whole())
    });
    let is_of_model = move || state.tests_from.get() == TestSource::Model;
    let none = move || if is_of_model() { t!("running.no-tests") } else { t!("own.no-tests") };
    view! {
        {move || (total.get() == 0).then(|| view! { <p class="muted scrolls">{none}</p> })}
        {when(move || total.get() > 0, move || table(total))}
        {move || is_partial.get().then(|| view! { <p class="small muted">{t!("running.first-rows")}</p> })}
        {when(move || state.picked_test.read().is_some(), detail::detail)}
        {when(is_of_model, adder)}
    }
    .into_any()
}

fn table(total: Memo<usize>) -> AnyView {
    let (state, pager, model) = (state(), Pager::new(PAGE, total), workbench().model);
    let all_counted = state.of(|report| report.tests.iter().all(|test| test.counted));
    let calls = state.of(|report| report.tests.iter().map(|test| test.call.clone()).collect::<Vec<_>>());
    let count_all =
        move |counted: bool| state.shown.uncounted.set(if counted { Vec::new() } else { calls.get_untracked() });
    let show = move |test: usize| {
        pager.reveal(untrack(|| state.number(test)) - 1);
        request_animation_frame(move || {
            let row = find_all(&format!(".run-rows [data-test='{test}']"));
            find_all(".run-rows").iter().zip(&row).for_each(|(frame, row)| bring_into_view(frame, row));
        });
    };
    let picked = memo(move || state.picked.get().filter(|_| state.picked_test.read().is_some()));
    Effect::new(move || picked.get().into_iter().for_each(show));
    let is_one_more = |now: usize, before: Option<&usize>| before.is_some_and(|before| before + 1 == now);
    Effect::watch(
        move || total.get(),
        move |&now, before, _| {
            (is_one_more(now, before) && state.tests_from.get_untracked() == TestSource::Model).then(|| show(now - 1))
        },
        false,
    );
    let listed = move |place: usize| {
        let index = memo(move || state.order.read().get(place).copied());
        (move || index.get().map(|index| untrack(|| row(index, place + 1, model)))).into_any()
    };
    view! {
        <div class="scrolls run-rows">
            <table aria-label=t!("running.results")>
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
                        <th scope="col">
                            {move || {
                                if state.tests_from.get() == TestSource::Model {
                                    t!("running.call")
                                } else {
                                    t!("own.test")
                                }
                            }}
                        </th>
                        <th scope="col">{t!("running.result")}</th>
                    </tr>
                </thead>
                <tbody>{pager.items(listed)}</tbody>
            </table>
            {when(move || state.tests_from.get() != TestSource::Junit, faults::reference)}
        </div>
        {pager.controls()}
    }
    .into_any()
}

fn row(index: usize, number: usize, model: Memo<Arc<Model>>) -> AnyView {
    let state = state();
    let test = state.of(move |report| report.tests.get(index).cloned());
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
        let blocks = blocks_of(test.read().as_ref()?);
        Some(chips(&model.read(), &blocks, style_in_cell(&blocks, LabelStyle::Names)))
    };
    let remark = move || test.read().as_ref().and_then(|test| junit::remark(test, junit_of(test)?));
    let class = move || {
        let has_several = state.files.all.read().iter().filter(|file| file.is_test).count() > 1;
        let name = junit_of(test.read().as_ref()?).filter(|_| has_several)?.class.clone();
        Some(view! { <span class="run-class">{name} " "</span> })
    };
    let outcome = |test: &Test| {
        if let Some(own) = junit_of(test) {
            return junit::outcome(test, own);
        }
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
            <code title=result(test)>{wrapping_code(&result(test))}</code>
            {remark
                .map(|remark| {
                    view! {
                        <small class="bad" title=remark.clone()>
                            {wrapping_code(&remark)}
                        </small>
                    }
                })}
        }
        .into_any()
    };
    let tick = move |counted| test.read_untracked().iter().for_each(|test| state.count(&test.call, counted));
    view! {
        <tr
            aria-current=move || is_picked().to_string()
            data-test=index
            class:passes=passes
            class:failed=move || holds(&|test| test.status == Status::Failed)
            on:click=move |_| state.pick((!untrack(is_picked)).then_some(index))
            on:pointerenter=move |_| state.pointed.set(test.read_untracked().as_ref().map(Highlight::of))
            on:pointerleave=move |_| state.pointed.set(None)
        >
            <td on:click=|event| event.stop_propagation()>
                <input
                    type="checkbox"
                    aria-label=t!("running.count", test = number)
                    prop:checked=move || holds(&|test| test.counted)
                    on:change:target=move |event| tick(event.target().checked())
                />
            </td>
            <th scope="row">{number}</th>
            <td class="call">
                <div>
                    <button type="button" class="code" aria-expanded=move || is_picked().to_string()>
                        {class}
                        {move || test.read().as_ref().map(|test| wrapping_code(&listed_call(test)))}
                    </button>
                    <span class="run-chips">{blocks}</span>
                </div>
                {remark}
            </td>
            <td class="outcome">{move || test.read().as_ref().map(outcome)}</td>
        </tr>
    }
    .into_any()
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
        <div class="run-adder editing" title=example>
            <TextField class="code" label=t!("running.add-label") placeholder=example value=String::new() typed />
            {button("button", t!("running.add"), finish_typing)}
        </div>
    }
    .into_any()
}
