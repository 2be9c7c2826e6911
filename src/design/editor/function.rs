//! Steps 1 and 2: the function under test and its inputs.

use super::inputs::line;
use crate::i18n::t;
use crate::reactive::{memo, when};
use crate::state::{conditions, workbench};
use crate::widgets::{fold_button, select, source_editor};
use crate::workspace::{listed, problems_at};
use leptos::prelude::*;
use partwise_message::Field;

pub fn card(mode: AnyView) -> AnyView {
    let (bench, conditions) = (workbench(), conditions());
    let unfolded = RwSignal::new(false);
    let toggle_text = move || match (unfolded.get(), conditions.task.read().has_code()) {
        (true, _) => t!("function.hide"),
        (false, true) => t!("function.show"),
        (false, false) => t!("function.add"),
    };
    let notes = bench.of_document(|document| document.notes.clone());
    let summary = move || match conditions.task.read().has_code() {
        true => Some(signature()),
        false => notes.read().is_empty().then(|| view! { <p class="muted">{t!("function.none")}</p> }.into_any()),
    };
    let edit_notes = move |text| bench.edit("notes", |document| document.notes = text);
    let problems = problems_at(|field| matches!(field, Field::Function | Field::Inputs));
    let text = bench.of_document(|document| document.source.clone());
    let body = view! {
        {summary}
        {when(
            move || unfolded.get() || !notes.read().is_empty(),
            move || super::inputs::notes(t!("function.notes"), notes, edit_notes),
        )}
        {when(move || unfolded.get(), code)}
        {listed(problems)}
        {source_editor::folded(text, problems_at(|field| field == Field::Source), unfolded)}
        {when(move || !unfolded.get() && conditions.compiled.read().outline.inputs.is_none(), method_picker)}
    };
    crate::widgets::card(
        "1–2",
        t!("function.title"),
        (fold_button(unfolded, toggle_text), mode).into_any(),
        body.into_any(),
    )
}

/// As the compiler read it, and until then as it was typed.
fn signature() -> AnyView {
    let conditions = conditions();
    let (outline, model) = (&conditions.compiled.read().outline, &conditions.task.read().model);
    let typed =
        if outline.inputs.is_none() { [&*model.function, &model.inputs].concat() } else { outline.head.clone() };
    let input = |(index, (ty, name)): (usize, &(String, String))| {
        view! {
            {format!("{}{ty} ", if index > 0 { ", " } else { "" })}
            <b>{name.clone()}</b>
        }
    };
    let inputs = outline.inputs.iter().flatten().enumerate().map(input).collect_view();
    let [open, close] = if outline.head.is_empty() { ["", ""] } else { ["(", ")"] };
    view! {
        <p class="anywhere">
            <code>{typed + open}{inputs}{close}</code>
        </p>
    }
    .into_any()
}

fn code() -> AnyView {
    let bench = workbench();
    let text = bench.of_document(|document| document.source.clone());
    let function = bench.of_document(|document| document.function.clone());
    let inputs = bench.of_document(|document| document.inputs.clone());
    view! {
        {source_editor::editor(
            text,
            problems_at(|field| field == Field::Source),
            move |text| bench.edit("source", |document| document.source = text),
        )}
        {line(t!("function.function"), "code", function.into(), |document, text| document.function = text)}
        {method_picker()}
        {line(t!("function.inputs"), "code", inputs.into(), |document, text| document.inputs = text)}
    }
    .into_any()
}

/// Nothing unless the source has several methods.
fn method_picker() -> AnyView {
    let (bench, conditions) = (workbench(), conditions());
    let function = bench.of_document(|document| document.function.clone());
    let methods = memo(move || conditions.compiled.read().outline.methods.clone());
    let picker = move || {
        let names = Some(methods.get()).filter(|names| names.len() > 1)?;
        let current = Signal::derive(move || {
            methods.read().iter().position(|name| *name == *function.read()).map_or(0, |at| at + 1)
        });
        let options = [vec![t!("condition.pick-method")], names.clone()].concat();
        Some(select(t!("condition.methods"), options, current, move |at| {
            let name = at.checked_sub(1).map_or(String::new(), |at| names[at].clone());
            bench.edit("", |document| document.function = name);
        }))
    };
    picker.into_any()
}
