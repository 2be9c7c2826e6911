//! The fields of a plain input: a characteristic's kind and step, and a block's range and example.

use super::inputs::{Refusal, model_line, range_input};
use crate::i18n::{notation, t};
use crate::reactive::{memo, when};
use crate::state::workbench;
use crate::widgets::select;
use leptos::prelude::*;
use partwise_document::plain::Scale;
use partwise_document::{Characteristic, Kind, block_label};

fn kind_name(kind: Option<Kind>) -> String {
    match kind {
        None => t!("kind.labels"),
        Some(Kind::Integer) => t!("kind.integer"),
        Some(Kind::Decimal) => t!("kind.decimal"),
        Some(Kind::Date) => t!("kind.date"),
        Some(Kind::Text) => t!("kind.text"),
    }
}

/// As "decimal, steps of 0.01".
pub fn description(owner: &Characteristic) -> Option<String> {
    let has_step = owner.kind == Some(Kind::Decimal) || owner.kind.is_none() && !owner.step.is_empty();
    let step = Scale::new(Kind::Decimal, &owner.step).ok().filter(|_| has_step);
    step.map(|scale| t!("kind.steps", step = scale.step())).or_else(|| owner.is_plain().then(|| kind_name(owner.kind)))
}

/// For a characteristic's menu.
pub fn kind_fields(column: usize) -> AnyView {
    let bench = workbench();
    let owner = bench.of_model(move |model| model.characteristics.get(column).cloned().unwrap_or_default());
    let is_java = owner.with_untracked(Characteristic::has_java);
    let kinds: Vec<_> = [None].into_iter().chain(Kind::ALL.iter().copied().map(Some)).collect();
    let current = Signal::derive(move || owner.read().kind.map_or(0, |kind| kind as usize + 1));
    let list = select(t!("kind.title"), kinds.iter().copied().map(kind_name).collect(), current, move |index| {
        bench.edit_model("", |model| model.set_kind(column, kinds[index], notation()));
    });
    let step = move || {
        let label = if is_java { t!("kind.step-java") } else { t!("kind.step") };
        model_line(label, "0.01", memo(move || owner.read().step.clone()), move |model, text| {
            model.characteristics[column].step = text.trim().replace(',', ".");
        })
    };
    let list = view! {
        <label class="field">
            <span>{t!("kind.title")}</span>
            {list}
        </label>
    };
    let has_step = move || is_java || owner.read().kind == Some(Kind::Decimal) || !owner.read().step.is_empty();
    ((!is_java).then_some(list), when(has_step, step)).into_any()
}

/// Under a block's name, unless that is its range.
pub fn range_field((column, index): (usize, usize), owner: Memo<Characteristic>, refusal: Refusal) -> AnyView {
    let is_shown = move || owner.with(|it| it.is_plain() && index < it.blocks.len() && !it.is_named_by_range(index));
    // It stays while it is typed in, even if the range comes to be what the name says.
    let has_focus = RwSignal::new(false);
    let field = move || {
        let text = memo(move || owner.read().blocks.get(index).map(|block| block.range.clone()).unwrap_or_default());
        let label = t!("block.range", label = block_label(column, index));
        let field =
            range_input(label, text, refusal, move |model, text| model.set_range(column, index, text, notation()));
        view! {
            <div
                class="range"
                class:editing=move || text.read().is_empty()
                on:focusin=move |_| has_focus.set(true)
                on:focusout=move |_| _ = has_focus.try_set(false)
            >
                {field}
            </div>
        }
        .into_any()
    };
    when(move || is_shown() || has_focus.get(), field)
}

/// For a block's menu.
pub fn example_field((column, index): (usize, usize)) -> AnyView {
    let text = workbench().of_model(move |model| {
        let block = model.characteristics.get(column).and_then(|owner| owner.blocks.get(index));
        block.map(|block| block.example.clone()).unwrap_or_default()
    });
    model_line(t!("block.example"), "", text, move |model, text| model.set_example(column, index, text, notation()))
}
