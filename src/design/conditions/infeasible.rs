//! The combinations that no input satisfies, apart from the user's own rules.

use crate::i18n::t;
use crate::reactive::{memo, when};
use crate::state::{conditions, workbench};
use crate::widgets::{Pager, block_chip};
use leptos::prelude::*;
use partwise_combinatorics::Cell;
use partwise_document::{LabelStyle, Model};

const PER_PAGE: usize = 8;

pub fn inferred() -> AnyView {
    let (bench, conditions) = (workbench(), conditions());
    let finds_none = move || {
        let inference = conditions.inference.read();
        bench.model.read().infer
            && inference.is_complete
            && inference.infeasible.is_empty()
            && inference.undecided.is_empty()
    };
    let has_values = move || conditions.compiled.read().has_values;
    let none = || view! { <p class="muted small">{t!("clashes.none")}</p> }.into_any();
    (when(move || has_values() && finds_none(), none), when(move || has_values() && !finds_none(), section)).into_any()
}

fn section() -> AnyView {
    let (bench, conditions) = (workbench(), conditions());
    let count = memo(move || conditions.inference.read().infeasible.len());
    let (pager, infers) = (Pager::new(PER_PAGE, count), bench.of_model(|model| model.infer));
    let summary = move || match (infers.get(), conditions.inference.read().is_complete, count.get()) {
        (false, ..) => t!("clashes.off"),
        _ if conditions.is_inferring.get() => t!("clashes.working"),
        (_, false, _) => t!("meaning.unfinished"),
        (_, true, 0) => t!("clashes.none-proved"),
        (_, true, count) => t!("clashes.found", count = count),
    };
    let toggle = move |_| bench.edit_model("", |model| model.infer ^= true);
    view! {
        <div class="stack inferred" role="group" aria-label=t!("clashes.title")>
            <div class="row">
                <h3>{t!("clashes.title")}</h3>
                <label class="row small muted push">
                    <input type="checkbox" prop:checked=infers on:change=toggle />
                    {t!("clashes.drop")}
                </label>
            </div>
            <p class="muted small">{summary}</p>
            {pager.controls()}
            <ul class="entries" hidden=move || count.get() == 0>
                {pager.items(entry)}
            </ul>
        </div>
    }
    .into_any()
}

fn entry(index: usize) -> AnyView {
    let (bench, conditions) = (workbench(), conditions());
    let content = move || Some(blocks(&bench.model.read(), conditions.inference.read().infeasible.get(index)?));
    view! {
        <li class="entry">
            <div class="row">{content} <span class="muted small push">{t!("meaning.scope-all")}</span></div>
        </li>
    }
    .into_any()
}

/// Each block after the name of its characteristic.
pub fn blocks(model: &Model, cells: &[Cell]) -> AnyView {
    let block = |&cell: &Cell| {
        let name = model.characteristics.get(cell.0).map(|owner| owner.name.clone());
        view! {
            <span class="small">{name}</span>
            " "
            {block_chip(model, cell, LabelStyle::Names)}
            " "
        }
    };
    cells.iter().map(block).collect_view().into_any()
}
