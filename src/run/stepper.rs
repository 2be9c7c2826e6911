//! The picked test's way through the method, step by step.

use super::state::state;
use super::test_parts::listed_call;
use crate::i18n::t;
use crate::reactive::{memo, when};
use crate::widgets::{icon_button, with_code, wrapping_code};
use leptos::prelude::*;
use partwise_analysis::flow::excerpt;
use partwise_analysis::run::Status;

pub fn stepper() -> AnyView {
    let state = state();
    let has_run = memo(move || state.picked_test.read().as_ref().is_some_and(|test| test.status != Status::NotRun));
    let hint = || view! { <p class="muted">{t!("running.pick-test")}</p> }.into_any();
    view! {
        <div class="run-panel run-steps">{when(move || has_run.get(), steps)} {when(move || !has_run.get(), hint)}</div>
    }
    .into_any()
}

fn steps() -> AnyView {
    let state = state();
    let count = memo(move || state.walk.read().as_ref().map_or(0, |walk| walk.steps.len()));
    let at = memo(move || state.shown.step.get().min(count.get().saturating_sub(1)));
    let go = move |step: usize| state.shown.step.set(step.min(count.get_untracked().saturating_sub(1)));
    let call = move || state.picked_test.read().as_ref().map(|test| wrapping_code(&listed_call(test)));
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
                    <code>{wrapping_code(&format!("{} = {}", pair.0, pair.1))}</code>
                </li>
            }
        };
        let view = view! {
            <p>{with_code(&sentence)} " " {depth} " " {cut}</p>
            <ul class="row run-variables">{step.variables.iter().map(variable).collect_view()}</ul>
        };
        Some(view.into_any())
    };
    view! {
        <p>
            <b>{move || t!("running.test", test = state.number(state.picked.get().unwrap_or_default()))}</b>
            " "
            <code>{call}</code>
        </p>
        <div class="row" data-repeats>
            {icon_button("‹", t!("running.step-back"), move || go(at.get_untracked().saturating_sub(1)))}
            <input
                id="run-step"
                type="range"
                aria-label=t!("running.step-label")
                min="0"
                max=move || count.get().saturating_sub(1)
                prop:value=at
                on:input:target=move |event| go(event.target().value_as_number() as usize)
            />
            {icon_button("›", t!("running.step-on"), move || go(at.get_untracked() + 1))}
        </div>
        <div class="stack small scrolls" role="status" tabindex="0">
            {shown}
        </div>
    }
    .into_any()
}
