//! The picked test: its call, its result and what is expected of it.

use super::inspector;
use super::junit::{self, junit_of};
use super::shown::Tab;
use super::state::state;
use super::test_parts::{blocks_of, chips, result, sign_and_class};
use crate::browser::focus;
use crate::i18n::{say, t};
use crate::reactive::{memo, when};
use crate::state::workbench;
use crate::widgets::{TextField, Typing, button, icon_button, problem, wrapping_code};
use leptos::prelude::*;
use partwise_analysis::run::{Ending, Status, Test, TestOrigin};
use partwise_document::{Document, LabelStyle};

pub fn detail() -> AnyView {
    let (state, bench) = (state(), workbench());
    let test = state.picked_test;
    let with = move |part: fn(&Test) -> Option<String>| memo(move || test.read().as_ref().and_then(part));
    let all = move || state.report.read_untracked().as_ref().map(|report| report.tests.clone()).unwrap_or_default();
    // The tests change with each keystroke, and the text belongs to the one that was picked before the first.
    let before = StoredValue::new((None::<Test>, Vec::new()));
    let typing = move |change: fn(&Test, &mut Document, &[Test], &str)| {
        move |typing: Typing| {
            if let Typing::Started = typing {
                before.set_value((test.get_untracked(), all()));
            }
            bench.typing(typing, |document, text| {
                let (test, tests) = &*before.read_value();
                test.iter().for_each(|test| change(test, document, tests, text));
            })
        }
    };
    let edit = move |change: &dyn Fn(&mut Document, &Test)| {
        test.get_untracked().iter().for_each(|test| bench.edit("", |document| change(document, test)));
    };
    let call = with(|test| Some(test.call.clone()));
    // A line cannot hold a call whose line ends matter.
    let needs_lines = |call: &String| call.contains('\n') && ["//", "\"\"\""].iter().any(|mark| call.contains(mark));
    let typed =
        memo(
            move || {
                if let TestOrigin::Typed(index) = test.read().as_ref()?.origin { Some(index as usize) } else { None }
            },
        );
    let is_editable = move || typed.read().is_some() && !call.read().as_ref().is_some_and(needs_lines);
    let line = memo(move || {
        let call = typed.get().and_then(|index| bench.work.read().document.calls.get(index).cloned());
        call.unwrap_or_default().replace('\n', " ")
    });
    let own = memo(move || {
        let work = bench.work.read();
        test.read().as_ref().and_then(|test| test.expected_in(&work.document)).unwrap_or_default().to_owned()
    });
    let offered = with(|test| match &test.expected {
        Some(expected) if expected.entry.is_none() => Some(t!("running.from-reference", value = &expected.text)),
        _ => Some(t!("running.expected-hint")),
    });
    let confirmable = with(|test| match &test.ending {
        Ending::Ended { text, .. } if test.status == Status::Unconfirmed && !text.ends_with('…') => {
            Some(text.clone())
        }
        _ => None,
    });
    let has_run =
        move || test.read().as_ref().is_some_and(|test| ![Status::NotRun, Status::Skipped].contains(&test.status));
    let is_junit = move || test.read().as_ref().and_then(junit_of).is_some();

    let remove = move || {
        edit(&|document, test| test.remove(document, &all()));
        state.pick(None);
    };
    let confirm = move || {
        edit(&|document, test| test.expect(document, &confirmable.get_untracked().unwrap_or_default()));
        focus("run-expected");
    };
    let editor = move || {
        view! { <TextField class="code" label=t!("running.call") value=line typed=typing(Test::retype) /> }.into_any()
    };
    let expectation = move || {
        view! {
            <div class="run-expected">
                <label for="run-expected" class="small muted">
                    {t!("running.expected")}
                </label>
                <TextField
                    id="run-expected"
                    class="code"
                    label=t!("running.expected")
                    placeholder=offered
                    value=own
                    typed=typing(|test, document, _, text| test.expect(document, text))
                />
                {when(move || confirmable.read().is_some(), move || button("button", t!("running.confirm"), confirm))}
            </div>
        }
        .into_any()
    };
    let open = inspector::opener();
    let step_through = move || {
        open(Tab::Steps);
        focus("run-step");
    };
    let blocks =
        move || test.read().as_ref().map(|test| chips(&bench.model.read(), &blocks_of(test), LabelStyle::Names));
    let title = move || t!("running.test", test = state.number(state.picked.get().unwrap_or_default()));
    view! {
        <section class="run-detail stack" aria-label=title>
            <div class="row">
                <h3>{title}</h3>
                <span class="push row">
                    {when(has_run, move || button("link small", t!("running.step-through"), step_through))}
                    {when(
                        move || typed.read().is_some(),
                        move || button("link small editing", t!("running.remove"), remove),
                    )} {icon_button("✕", t!("running.close"), move || state.pick(None))}
                </span>
            </div>
            {when(is_editable, editor)}
            <div class="row">
                {move || {
                    call.get().filter(|_| !is_editable()).map(|call| view! { <code>{wrapping_code(&call)}</code> })
                }} {move || test.read().as_ref().map(ending)}
            </div>
            {when(move || has_run() && !is_junit(), expectation)}
            {move || test.read().as_ref().and_then(|test| test.problem.as_ref().map(problem))}
            <p class="run-chips">{blocks}</p>
        </section>
    }
    .into_any()
}

fn ending(test: &Test) -> AnyView {
    if let Some(own) = junit_of(test) {
        return junit::ending(test, own);
    }
    let (sign, class) = sign_and_class(test.status);
    let remark = match &test.ending {
        Ending::Ended { detail, .. } => detail.clone(),
        Ending::DidNotFinish(why) => Some(say(why)),
        Ending::NotRun => return ().into_any(),
    };
    view! {
        <p class="row">
            <span class="muted" aria-hidden="true">
                "→"
            </span>
            <code>{wrapping_code(&result(test))}</code>
            <span class=["small ", class].concat()>
                <b aria-hidden="true">{sign} " "</b>
                {say(&test.status.name())}
            </span>
        </p>
        {remark.map(|remark| view! { <p class="small muted">{remark}</p> })}
    }
    .into_any()
}
