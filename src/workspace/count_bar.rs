//! The chosen count, for a screen that has no room for the criteria beside the model.

use super::counts::{criterion_items, criterion_title, short_count, visible_count};
use crate::i18n::t;
use crate::reactive::memo;
use crate::state::{Count, derived, presenting, workbench};
use crate::widgets::Menu;
use leptos::prelude::*;
use partwise_document::Criterion;

pub fn count_bar() -> AnyView {
    let (bench, derived, presenting) = (workbench(), derived(), presenting());
    let chosen = bench.chosen(|selection| (selection.criterion, selection.strength));
    let count = memo(move || visible_count(derived, presenting, chosen.get().0));
    let text = memo(move || {
        // The number stands before the button, and here only decides the plural.
        let number = if let Count::Exactly(number) = count.get() { u32::try_from(number).unwrap_or(0) } else { 0 };
        t!("count-bar.tests", count = number, criterion = criterion_title(chosen.get().0, chosen.get().1))
    });
    let whole = memo(move || {
        let all = visible_count(derived, presenting, Criterion::Acoc);
        let is_told = matches!(all, Count::Exactly(_)) && chosen.get().0 != Criterion::Acoc;
        is_told.then(|| t!("count-bar.of", all = short_count(&all)))
    });
    view! {
        <div class="count-bar">
            <b aria-live="polite">{move || short_count(&count.read())}</b>
            <Menu class="unfolds" text>
                {criterion_items()}
            </Menu>
            <span class="small muted">{whole}</span>
        </div>
    }
    .into_any()
}
