//! "Run on the code": the flow graph beside the tests and their coverage. The rest unfolds from those.

mod detail;
mod faults;
mod graph;
mod measures;
mod mutants;
mod source;
mod state;
mod test_list;

use crate::i18n::t;
use crate::reactive::{memo, when};
use crate::state::workbench;
use crate::widgets::problem;
use leptos::prelude::*;
use state::{RunState, state};

pub fn workspace() -> AnyView {
    provide_context(RunState::new());
    let (state, has_code) = (state(), workbench().has_source);
    let has_report = memo(move || has_code.get() && state.report.read().is_some());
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
                    {test_list::test_list()} {when(move || state.picked_test.read().is_some(), detail::detail)}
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
