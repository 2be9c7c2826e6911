//! The right pane: coverage, the tests and what to test next, or why there are none.

use super::problems::is_in_java;
use super::state::state;
use super::{meters, next, test_list};
use crate::i18n::t;
use crate::reactive::{memo, when};
use crate::state::workbench;
use crate::widgets::{button, problem};
use crate::workspace::{listed, problems_at};
use leptos::prelude::*;
use partwise_analysis::unit::TestSource;
use partwise_message::{Diagnostic, Field};

pub fn results() -> AnyView {
    let state = state();
    let cards = move || {
        view! {
            <div
                class="run"
                class:stale=move || !state.is_current.get()
                aria-busy=move || state.is_busy.get().to_string()
            >
                {meters::meters()}
                {test_list::test_list()}
                {next::next()}
            </div>
        }
        .into_any()
    };
    (obstacles(), when(move || state.has_report.get(), cards)).into_any()
}

/// What keeps the tests from running, and what a run has left out.
fn obstacles() -> AnyView {
    let (state, has_code) = (state(), workbench().has_source);
    let elsewhere = problems_at(|field| field != Field::Source);
    let problems = memo(move || match &*state.failure.read() {
        _ if !has_code.get() || state.lacks_function.get() => Vec::new(),
        _ if state.job.read().is_none() => elsewhere.get().into_iter().filter(Diagnostic::is_error).collect(),
        failure => failure.iter().filter(|failure| failure.place.field != Field::Source).cloned().collect(),
    });
    // JUnit tests are run in spite of errors.
    let waits = move || state.is_busy.get() && state.tests_from.get() != TestSource::Model;
    let note = memo(move || match state.has_report.get() {
        _ if !has_code.get() && state.has_junit.get() => Some(t!("own.awaiting-code")),
        _ if !has_code.get() => Some(t!("running.awaiting-code")),
        _ if state.is_current.get() => None,
        _ if state.withheld.read().is_some() => Some(t!("running.code-error")),
        _ if state.source_problems.read().iter().any(Diagnostic::is_error) && !waits() => {
            Some(t!("running.code-error"))
        }
        _ if state.lacks_function.get() => Some(t!("running.choose-method")),
        false if state.job.read().is_none() => Some(t!("running.awaiting-rows")),
        false if state.failure.read().is_none() => Some(t!("running.working")),
        _ => None,
    });
    let remarks = state.of(|report| Vec::from_iter(report.problems.iter().filter(|it| !is_in_java(it)).cloned()));
    let run_rest = move || {
        button("link", t!("own.run-rest"), move || {
            state.withheld.get_untracked().into_iter().for_each(|it| state.show(it))
        })
    };
    let is_empty = move || !state.has_report.get();
    view! {
        <div class="run-obstacles stack" class:card=is_empty class:fills=is_empty>
            {move || {
                note.get()
                    .map(|note| {
                        view! {
                            <p class="muted" role="status">
                                {note}
                                " "
                                {when(move || state.withheld.read().is_some(), run_rest)}
                            </p>
                        }
                    })
            }}
            {listed(problems)}
            {move || remarks.read().iter().map(problem).collect_view()}
        </div>
    }
    .into_any()
}
