//! Step 5: the tests, in the view that the user picks.

use super::figures::figures;
use super::kept;
use super::revisions::revisions;
use super::steps::steps;
use super::table_and_matrix::table_and_matrix;
use crate::classroom;
use crate::design::conditions::undecided;
use crate::design::conditions::values::boundary_switch;
use crate::i18n::t;
use crate::reactive::when;
use crate::state::{derived, presenting, workbench};
use crate::widgets::{Tabs, choice, label_style_names};
use crate::workspace::{export_menu, maximise_button, show_view};
use leptos::prelude::*;
use partwise_document::LabelStyle;

/// A view's name in links, its title, and its content.
type View = (&'static str, fn() -> String, fn() -> AnyView);

const VIEWS: &[View] = &[
    ("", || t!("view.table"), || with_rows(table_view)),
    ("steps", || t!("view.steps"), || with_rows(steps)),
    ("diagrams", || t!("view.diagrams"), || with_rows(figures)),
    ("check", || t!("view.check"), classroom::check),
];

/// How many of them, from the first, show the table.
const VIEWS_OF_ROWS: usize = 2;
pub fn card() -> AnyView {
    let bench = workbench();
    let current = bench.chosen(|selection| VIEWS.iter().position(|view| view.0 == selection.view).unwrap_or(0));
    let style = bench.chosen(|selection| selection.labels as usize);
    let labels = move || {
        let styles = label_style_names();
        let chosen = move |style: usize| bench.selection.write().labels = LabelStyle::ALL[style];
        (kept::menu(), choice("labels", t!("labels.style"), styles, style.into(), chosen)).into_any()
    };
    let aside = (
        boundary_switch(),
        when(move || current.get() < VIEWS_OF_ROWS, labels),
        export_menu(),
        maximise_button("tests"),
    );
    let body = view! {
        <Tabs
            id="view"
            label=t!("view.list")
            count=VIEWS.len()
            current
            chosen=move |index: usize| show_view(bench, VIEWS[index].0)
            content=move |index: usize| VIEWS[index].1().into_any()
        />
        <div class="stack" role="tabpanel" aria-labelledby=move || format!("view-{}", current.get())>
            {move || {
                let content = VIEWS[current.get()].2;
                untrack(content)
            }}
        </div>
    };
    crate::widgets::card("5", t!("tests.title"), aside.into_any(), body.into_any())
}

/// `content` while there are rows to show, and otherwise the reason why there are none.
fn with_rows(content: fn() -> AnyView) -> AnyView {
    let derived = derived();
    let presenting = presenting();
    let has_rows = move || matches!(*derived.listing.read(), Some(Ok(_))) && !presenting.hides_chosen();
    let reason = move || match (derived.shown.read().is_some(), derived.problems.read().is_empty()) {
        _ if presenting.hides_chosen() => t!("present.guess"),
        (true, _) if derived.listing.read().is_some() => t!("tests.none"),
        (false, false) => t!("tests.awaiting-model"),
        _ => t!("tests.working"),
    };
    (
        when(has_rows, content),
        when(move || !has_rows(), move || view! { <p class="muted guess">{reason}</p> }.into_any()),
    )
        .into_any()
}

fn table_view() -> AnyView {
    let style = workbench().chosen(|selection| selection.labels);
    table_and_matrix(derived().picked, false, (undecided::list(), kept::invalid(), revisions(style)).into_any())
}
