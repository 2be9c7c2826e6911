//! Step 5: the tests, in the view that the user picks.

use super::figures::figures;
use super::kept;
use super::matrix::matrix;
use super::revisions::revisions;
use super::steps::steps;
use super::table::table;
use crate::derived::derived;
use crate::meaning::values::boundary_switch;
use crate::meaning::{meanings, undecided};
use crate::presenting::presenting;
use crate::workbench::workbench;
use leptos::prelude::*;
use partwise_document::{LabelStyle, Model};
use partwise_kit::{Tabs, choice, grouped, memo, t, when};
use std::sync::Arc;

/// A view's name in links, its title, and its content.
type View = (&'static str, fn() -> String, fn() -> AnyView);

const VIEWS: &[View] = &[
    ("", || t!("view.table"), || with_rows(table_view)),
    ("steps", || t!("view.steps"), || with_rows(steps)),
    ("diagrams", || t!("view.diagrams"), || with_rows(figures)),
    ("run", || t!("view.run"), || super::panel("run")),
    ("random", || t!("view.random"), || super::panel("random")),
    ("compare", || t!("view.compare"), || super::panel("compare")),
    ("check", || t!("view.check"), || super::panel("check")),
];

/// How many of them, from the first, show the table.
const VIEWS_OF_ROWS: usize = 2;
/// A table with more characteristics than this takes the whole width, and the matrix goes below it.
const MOST_BESIDE: usize = 5;
/// A longer name is cut in the table.
const LONGEST_SHOWN: usize = 26;

pub fn card() -> AnyView {
    let bench = workbench();
    let current = bench.chosen(|selection| VIEWS.iter().position(|view| view.0 == selection.view).unwrap_or(0));
    let style = bench.chosen(|selection| selection.labels as usize);
    let labels = move || {
        let styles = vec![t!("labels.names"), "A1".into(), "TFTT".into()];
        let chosen = move |style: usize| bench.selection.write().labels = LabelStyle::ALL[style];
        (kept::menu(), choice("labels", t!("labels.style"), styles, style.into(), chosen)).into_any()
    };
    let aside = (boundary_switch(), when(move || current.get() < VIEWS_OF_ROWS, labels));
    let body = view! {
        <Tabs
            id="view"
            label=t!("view.list")
            count=VIEWS.len()
            current
            chosen=move |index: usize| bench.selection.write().view = VIEWS[index].0.into()
            content=move |index: usize| VIEWS[index].1().into_any()
        />
        <div class="stack" role="tabpanel" aria-labelledby=move || format!("view-{}", current.get())>
            {move || {
                let content = VIEWS[current.get()].2;
                untrack(content)
            }}
        </div>
    };
    partwise_kit::card("5", t!("tests.title"), aside.into_any(), body.into_any())
}

/// `content` while there are rows to show, and otherwise the reason why there are none.
fn with_rows(content: fn() -> AnyView) -> AnyView {
    let derived = derived();
    let presenting = presenting();
    let has_rows = move || matches!(*derived.listing.read(), Some(Ok(_))) && !presenting.hides_chosen();
    let reason = move || match (derived.board.read().is_some(), derived.problems.read().is_empty()) {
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

/// Says so if a view has only the first rows of ACoC.
pub fn cut_note() -> Option<AnyView> {
    let listing = derived().listing.get()?.ok().filter(|listing| !listing.is_whole())?;
    Some(view! { <p class="problem warning">{t!("tests.cut", tests = grouped(listing.rows().len()))}</p> }.into_any())
}

fn table_view() -> AnyView {
    let style = workbench().chosen(|selection| selection.labels);
    table_and_matrix(derived().picked, false, (undecided::list(), kept::invalid(), revisions(style)).into_any())
}

/// `below` goes under the table.
pub fn table_and_matrix(picked: RwSignal<Option<usize>>, hides_later: bool, below: AnyView) -> AnyView {
    let (derived, style) = (derived(), workbench().chosen(|selection| selection.labels));
    let rows = memo(move || Some(Arc::new(derived.listing.get()?.ok()?.rows().clone())));
    let title = Signal::derive(move || {
        picked.get().map_or_else(|| t!("matrix.title"), |row| t!("matrix.title-after", test = row + 1))
    });
    let covered = Signal::derive(move || {
        let is_all = matches!(derived.listing.get()?.ok()?.suite, partwise_suites::Suite::All);
        if is_all && picked.get().is_none() {
            return Some((derived.board.get()?.board.pairs, 0));
        }
        let curve = derived.covered.get()?;
        let row = picked.get().or(curve.len().checked_sub(1))?;
        Some((*curve.get(row)?, curve[row] - row.checked_sub(1).map_or(0, |before| curve[before])))
    });
    let lit = Signal::derive(move || Some((rows.get()?, picked.get())));
    let is_broad = move || rows.read().as_ref().is_some_and(|rows| rows.width() > MOST_BESIDE);
    let (bench, meanings) = (workbench(), meanings());
    let needed = memo(move || {
        let reading = meanings.reading.read();
        let inputs = reading.outline.inputs.as_deref().unwrap_or_default();
        format!("{}rem", table_rems(&bench.model.read(), style.get(), inputs))
    });
    view! {
        <div class="beside" class:broad=is_broad style=("--needed", needed)>
            <div class="stack">{table(style, picked, hides_later)} {below}</div>
            {matrix(title, lit, covered)}
        </div>
    }
    .into_any()
}

/// About how wide the table is. Its own width would be known only once it is laid out beside the matrix, or above it.
fn table_rems(model: &Model, style: LabelStyle, inputs: &[(String, String)]) -> usize {
    let letters = |name: &str| name.chars().count().min(LONGEST_SHOWN);
    let columns = model.characteristics.iter().take(MOST_BESIDE).map(|each| {
        let blocks = each.block_names().filter(|_| style == LabelStyle::Names).map(letters).max().unwrap_or(0);
        (blocks + 6).max(letters(&each.name) + 2)
    });
    let is_primitive = |ty: &str| ty.chars().all(|letter| letter.is_ascii_lowercase());
    let call: usize = inputs.iter().map(|(ty, _)| if is_primitive(ty) || ty == "String" { 5 } else { 16 }).sum();
    let call = call + if inputs.first().is_some_and(|input| input.1 == "this") { 48 } else { 0 };
    (4 + columns.sum::<usize>() + call) / 2
}
