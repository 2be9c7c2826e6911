//! The table of tests with the pair matrix beside it, or below it if both do not fit.

use super::matrix::matrix;
use super::table::table;
use crate::i18n::{grouped, t};
use crate::reactive::memo;
use crate::state::{conditions, derived, workbench};
use leptos::prelude::*;
use partwise_document::{LabelStyle, Model};
use std::sync::Arc;

/// A table with more characteristics than this takes the whole width, and the matrix goes below it.
const MOST_BESIDE: usize = 5;
/// A longer name is cut in the table.
const LONGEST_SHOWN: usize = 26;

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
            return Some((derived.shown.get()?.overview.pairs, 0));
        }
        let curve = derived.covered.get()?;
        let row = picked.get().or(curve.len().checked_sub(1))?;
        Some((*curve.get(row)?, curve[row] - row.checked_sub(1).map_or(0, |before| curve[before])))
    });
    let lit = Signal::derive(move || Some((rows.get()?, picked.get())));
    let is_broad = move || rows.read().as_ref().is_some_and(|rows| rows.width() > MOST_BESIDE);
    let (bench, conditions) = (workbench(), conditions());
    let needed = memo(move || {
        let compiled = conditions.compiled.read();
        let inputs = compiled.outline.inputs.as_deref().unwrap_or_default();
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

/// Says so if a view has only the first rows of ACoC.
pub fn cut_note() -> Option<AnyView> {
    let listing = derived().listing.get()?.ok().filter(|listing| !listing.is_whole())?;
    Some(view! { <p class="problem warning">{t!("tests.cut", tests = grouped(listing.rows().len()))}</p> }.into_any())
}
