//! "Run on the code": the flow graph beside the tests and their coverage. The rest unfolds from those.

mod detail;
mod faults;
mod graph;
mod measures;
mod mutants;
mod source;
mod state;
mod tests;

use crate::page::page;
use leptos::prelude::*;
use partwise_kit::{problem, t, when};
use state::{State, state};

pub fn panel() -> AnyView {
    provide_context(State::new());
    let (state, has_code) = (state(), page().of(|scene| !scene.document.source.trim().is_empty()));
    let has_report = Memo::new(move |_| has_code.get() && state.report.read().is_some());
    let waiting = move || match (has_code.get(), state.job.read().is_some()) {
        (false, _) => Some(t!("running.no-code")),
        _ if has_report.get() || state.failure.read().is_some() => None,
        (true, false) => Some(t!("running.awaiting-rows")),
        (true, true) => Some(t!("running.working")),
    };
    view! {
        {move || waiting().map(|text| view! { <p class="muted">{text}</p> })}
        {move || state.failure.read().as_ref().filter(|_| has_code.get()).map(source::failure)}
        {when(move || has_report.get(), results)}
    }
    .into_any()
}

fn results() -> AnyView {
    let state = state();
    let problems = state.of(|report| report.problems.clone());
    view! {
        <div
            class="run stack"
            class:stale=move || !state.is_current.get()
            aria-busy=move || state.is_busy.get().to_string()
        >
            {move || problems.read().iter().map(problem).collect_view()}
            <div class="run-columns">
                <div class="stack">
                    {tests::tests()} {when(move || state.picked_test.read().is_some(), detail::detail)}
                </div>
                {graph::graph()}
                {source::source()}
                <div class="stack">{measures::measures()}</div>
            </div>
            {when(move || state.shows_mutants.get(), mutants::mutants)}
        </div>
    }
    .into_any()
}

/// A sentence in which what stands between backticks is code.
pub fn with_code(sentence: &str) -> AnyView {
    let piece = |(index, text): (usize, &str)| match index % 2 {
        0 => text.to_owned().into_any(),
        _ => view! { <code>{text.to_owned()}</code> }.into_any(),
    };
    sentence.split('`').enumerate().map(piece).collect_view().into_any()
}
