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
    let count = memo(move || short_count(&visible_count(derived, presenting, chosen.get().0)));
    let text = memo(move || t!("count-bar.tests", criterion = criterion_title(chosen.get().0, chosen.get().1)));
    let whole = memo(move || {
        let all = visible_count(derived, presenting, Criterion::Acoc);
        let is_told = matches!(all, Count::Exactly(_)) && chosen.get().0 != Criterion::Acoc;
        is_told.then(|| t!("count-bar.of", all = short_count(&all)))
    });
    view! {
        <div class="count-bar">
            <b aria-live="polite">{count}</b>
            <Menu class="unfolds" text>
                {criterion_items()}
            </Menu>
            <span class="small muted">{whole}</span>
        </div>
    }
    .into_any()
}
