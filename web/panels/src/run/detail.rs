//! The picked test: what is expected of it, and its way through the method step by step.

use super::state::state;
use super::tests::{chips, look, model, result};
use crate::page::page;
use leptos::prelude::*;
use partwise_document::{Document, LabelStyle};
use partwise_engine::run::{Ending, Origin, Status, Test, excerpt};
use partwise_kit::{browser::focus, button, icon_button, problem, say, t, when};

/// Sets what a test should give. An empty text takes that away.
fn expect(document: &mut Document, test: &Test, text: &str) {
    let entry = test.expected.as_ref().and_then(|expected| expected.entry);
    if let Some(entry) = entry.map(|entry| entry as usize).filter(|&entry| entry < document.expected.len()) {
        document.expected.remove(entry);
    }
    document.expected.retain(|entry| entry.0 != test.call);
    document.expected.extend((!text.trim().is_empty()).then(|| (test.call.clone(), text.trim().to_owned())));
}

pub fn detail() -> AnyView {
    let (state, page, model) = (state(), page(), model());
    let test = state.picked_test;
    let with = move |part: fn(&Test) -> Option<String>| Memo::new(move |_| test.read().as_ref().and_then(part));
    let edit = move |change: &dyn Fn(&mut Document, &Test)| {
        test.get_untracked().iter().for_each(|test| page.edit("", |document| change(document, test)));
    };
    let typed =
        Memo::new(
            move |_| if let Origin::Typed(index) = test.read().as_ref()?.origin { Some(index as usize) } else { None },
        );
    let call = with(|test| Some(test.call.clone()));
    let own = with(|test| {
        test.expected.as_ref().filter(|expected| expected.entry.is_some()).map(|expected| expected.text.clone())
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
    let has_run = move || test.read().as_ref().is_some_and(|test| test.status != Status::NotRun);

    let retype = move |text: String| {
        edit(&|document, test| {
            let own = own.get_untracked().unwrap_or_default();
            expect(document, test, "");
            expect(document, &Test { call: text.clone(), expected: None, ..test.clone() }, &own);
            typed
                .get_untracked()
                .and_then(|index| document.calls.get_mut(index))
                .into_iter()
                .for_each(|call| call.clone_from(&text));
        });
    };
    let remove = move || {
        edit(&|document, test| {
            expect(document, test, "");
            document.calls.retain(|call| *call != test.call);
        });
        state.pick(None);
    };
    let confirm = move || {
        edit(&|document, test| expect(document, test, &confirmable.get_untracked().unwrap_or_default()));
        focus("run-expected");
    };
    let editor = move || {
        view! {
            <textarea
                class="code"
                aria-label=t!("running.call")
                spellcheck="false"
                autocapitalize="off"
                prop:value=move || call.get()
                on:change:target=move |event| retype(event.target().value())
            ></textarea>
        }
        .into_any()
    };
    let expectation = move || {
        view! {
            <div class="run-expected">
                <label for="run-expected" class="small muted">
                    {t!("running.expected")}
                </label>
                <input
                    id="run-expected"
                    class="code"
                    spellcheck="false"
                    autocapitalize="off"
                    placeholder=offered
                    prop:value=move || own.get().unwrap_or_default()
                    on:change:target=move |event| edit(
                        &|document, test| expect(document, test, &event.target().value()),
                    )
                />
                {when(move || confirmable.read().is_some(), move || button("button", t!("running.confirm"), confirm))}
            </div>
        }
        .into_any()
    };
    let title = move || t!("running.test", test = state.picked.get().unwrap_or_default() + 1);
    view! {
        <section class="run-detail stack" aria-label=title>
            <div class="row">
                <h3>{title}</h3>
                {move || test.read().as_ref().map(|test| chips(&model.read(), &test.origin, LabelStyle::Names))}
                <span class="push row">
                    {when(
                        move || typed.read().is_some(),
                        move || button("link small muted", t!("running.remove"), remove),
                    )} {icon_button("✕", t!("running.close"), move || state.pick(None))}
                </span>
            </div>
            {when(move || typed.read().is_some(), editor)}
            {move || typed.read().is_none().then(|| view! { <code>{call}</code> })}
            {move || test.read().as_ref().map(ending)}
            {when(has_run, expectation)}
            {move || test.read().as_ref().and_then(|test| test.problem.as_ref().map(problem))}
            {when(has_run, stepper)}
        </section>
    }
    .into_any()
}

fn ending(test: &Test) -> AnyView {
    let (sign, class) = look(test.status);
    let remark = match &test.ending {
        Ending::Ended { detail, .. } => detail.clone(),
        Ending::DidNotFinish(why) => Some(say(why)),
        Ending::NotRun => return ().into_any(),
    };
    view! {
        <p class="row">
            <code>{result(test)}</code>
            <span class=["small ", class].concat()>
                <b aria-hidden="true">{sign} " "</b>
                {say(&test.status.name())}
            </span>
        </p>
        {remark.map(|remark| view! { <p class="small muted">{remark}</p> })}
    }
    .into_any()
}

fn stepper() -> AnyView {
    let state = state();
    let is_stepping = move || state.step.read().is_some();
    let start = move || {
        state.step.set(Some(0));
        focus("run-step");
    };
    let opener = move || view! { <div>{button("button small", t!("running.step-through"), start)}</div> }.into_any();
    (when(move || !is_stepping(), opener), when(is_stepping, steps)).into_any()
}

fn steps() -> AnyView {
    let state = state();
    let count = Memo::new(move |_| state.walk.read().as_ref().map_or(0, |walk| walk.steps.len()));
    let at = Memo::new(move |_| state.step.get().unwrap_or_default().min(count.get().saturating_sub(1)));
    let go = move |step: usize| state.step.set(Some(step.min(count.get_untracked().saturating_sub(1))));
    let shown = move || {
        let (walk, report) = (state.walk.read(), state.report.read());
        let (walk, report) = (walk.as_ref()?, report.as_ref()?);
        let Some(step) = walk.steps.get(at.get()) else { return Some(t!("running.never-enters").into_any()) };
        let code = excerpt(&report.source, report.graph.nodes.get(step.node as usize)?.span);
        let sentence = t!("running.step", step = at.get() + 1, count = count.get(), code = code);
        let depth = (step.depth > 1).then(|| t!("running.depth", count = step.depth));
        let cut = (walk.cut && at.get() + 1 == count.get()).then(|| t!("running.walk-cut"));
        let before = at.get().checked_sub(1).map(|before| &walk.steps[before].variables);
        let variable = |pair: &(String, String)| {
            let changed = before.is_some_and(|before| !before.contains(pair));
            view! {
                <li class:changed=changed>
                    <code>{format!("{} = {}", pair.0, pair.1)}</code>
                </li>
            }
        };
        let view = view! {
            <p>{super::with_code(&sentence)} " " {depth} " " {cut}</p>
            <ul class="row run-variables">{step.variables.iter().map(variable).collect_view()}</ul>
        };
        Some(view.into_any())
    };
    view! {
        <div class="row player">
            {icon_button("‹", t!("running.step-back"), move || go(at.get_untracked().saturating_sub(1)))}
            <input
                id="run-step"
                type="range"
                aria-label=t!("running.step-label")
                min="0"
                max=move || count.get().saturating_sub(1)
                prop:value=at
                on:input:target=move |event| go(event.target().value_as_number() as usize)
            /> {icon_button("›", t!("running.step-on"), move || go(at.get_untracked() + 1))}
        </div>
        <div class="stack small" role="status">
            {shown}
        </div>
    }
    .into_any()
}
