//! The combinations that no input satisfies, apart from the user's own rules.

use super::meanings;
use crate::workbench::workbench;
use leptos::prelude::*;
use partwise_document::LabelStyle;
use partwise_engine::meaning::limit;
use partwise_kit::{Pager, block_chip, memo, say, t, when};

const PER_PAGE: usize = 8;

pub fn inferred() -> AnyView {
    let (bench, meanings) = (workbench(), meanings());
    let finds_none = move || {
        let inference = meanings.inference.read();
        bench.model.read().infer && inference.is_complete && inference.clashes.is_empty()
    };
    let has_values = move || meanings.reading.read().has_values;
    let none = || view! { <p class="muted small">{t!("clashes.none")}</p> }.into_any();
    (when(move || has_values() && finds_none(), none), when(move || has_values() && !finds_none(), section)).into_any()
}

fn section() -> AnyView {
    let (bench, meanings) = (workbench(), meanings());
    let count = memo(move || meanings.inference.read().clashes.len());
    let (pager, infers) = (Pager::new(PER_PAGE, count), bench.of_model(|model| model.infer));
    let summary = move || match (infers.get(), meanings.inference.read().is_complete, count.get()) {
        (false, ..) => t!("clashes.off"),
        _ if meanings.is_inferring.get() => t!("clashes.working"),
        (_, false, _) => t!("meaning.unfinished"),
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
    let (bench, meanings) = (workbench(), meanings());
    let content = move || {
        let (clash, model) = (meanings.inference.read().clashes.get(index)?.clone(), bench.model.get());
        let block = |&cell: &(usize, u16)| {
            let name = model.characteristics.get(cell.0).map(|owner| owner.name.clone());
            view! {
                <span class="small">{name}</span>
                " "
                {block_chip(&model, cell, LabelStyle::Names)}
                " "
            }
        };
        Some(view! {
            {clash.cells.iter().map(block).collect_view()}
            <span class="muted small push">{say(&limit(clash.scope))}</span>
        })
    };
    view! {
        <li class="entry">
            <div class="row">{content}</div>
        </li>
    }
    .into_any()
}
