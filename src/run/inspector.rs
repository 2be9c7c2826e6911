//! The middle pane: the flow graph, and above or beside it one test's steps, the requirements or the mutants.

use super::shown::Tab;
use super::state::state;
use super::{graph, hidden, mutants, requirements, stepper};
use crate::browser::focus;
use crate::i18n::t;
use crate::reactive::when;
use crate::widgets::Tabs;
use crate::workspace::maximise_button;
use leptos::prelude::*;

pub const PANE: &str = "graph";

/// Gives a function that turns to a tab from another pane, also where this one is out of sight.
pub fn opener() -> impl Fn(Tab) + Copy + Send + Sync {
    let state = state();
    move |tab| {
        state.turn_to(tab);
        state.bring_out(PANE);
        focus(format!("run-tab-{}", tab as usize));
    }
}

pub fn inspector() -> AnyView {
    let state = state();
    let tab = state.shown.tab;
    let title = |index: usize| match Tab::ALL[index] {
        Tab::Graph => t!("running.graph"),
        Tab::Steps => t!("running.step-through"),
        Tab::Coverage => t!("running.coverage"),
        Tab::Mutants => t!("measure.mutants"),
    };
    let panel = move |own: Tab, content: fn() -> AnyView| {
        when(move || tab.get() == own, move || hidden::unless_hidden(content))
    };
    let body = move || {
        view! {
            <div
                class="run-inspector"
                class:stale=move || !state.is_current.get()
                class:lists=move || tab.get() == Tab::Mutants
                role="tabpanel"
                aria-labelledby=move || format!("run-tab-{}", tab.get() as usize)
            >
                {panel(Tab::Steps, stepper::stepper)}
                {panel(Tab::Coverage, requirements::requirements)}
                {panel(Tab::Mutants, mutants::mutants)}
                {graph::graph()}
            </div>
        }
        .into_any()
    };
    let empty = || view! { <p class="muted">{t!("running.no-graph")}</p> }.into_any();
    view! {
        <section class="card fills run-middle">
            <div class="run-head">
                <Tabs
                    id="run-tab"
                    label=t!("running.views")
                    count=Tab::ALL.len()
                    current=Signal::derive(move || tab.get() as usize)
                    chosen=move |index: usize| state.turn_to(Tab::ALL[index])
                    content=move |index: usize| title(index).into_any()
                />
                {maximise_button(PANE)}
            </div>
            {when(move || state.has_report.get(), body)}
            {when(move || !state.has_report.get(), empty)}
        </section>
    }
    .into_any()
}
