//! Steps 1 and 2: the function under test and its inputs.

use super::inputs::{line, notes};
use super::part::step_heading;
use crate::design::conditions::input_space;
use crate::i18n::t;
use crate::reactive::{memo, when};
use crate::state::{conditions, workbench};
use crate::widgets::{fold_button, select};
use crate::workspace::{JavaFiles, listed, problems_at, signature};
use leptos::prelude::*;
use partwise_message::{Diagnostic, Field};

pub fn part() -> AnyView {
    let (bench, conditions) = (workbench(), conditions());
    let (unfolded, shows_space) = (bench.view_flag("source"), bench.view_flag("input-space"));
    let has_code = memo(move || conditions.task.read().has_code());
    let toggle_text = move || match (unfolded.get(), has_code.get()) {
        (true, _) => t!("function.hide"),
        (false, true) => t!("function.show"),
        (false, false) => t!("function.add"),
    };
    let inputs_heading = || step_heading(2, t!("function.inputs-title").into_any());
    let summary = move || match has_code.get() {
        true => view! { <p>{signature}</p> }.into_any(),
        false => (inputs_heading(), view! { <p class="muted small">{t!("function.none")}</p> }).into_any(),
    };
    let inputs = move || {
        let size = input_space::size();
        let toggle = move || fold_button(shows_space, || t!("space.title"));
        view! {
            <div class="function-line">
                {inputs_heading()} <div class="card-aside">{when(move || size.read().is_some(), toggle)}</div>
                <p>{input_names}</p>
            </div>
            {when(move || shows_space.get() && size.read().is_some(), move || input_space::view(size))}
        }
        .into_any()
    };
    let written = bench.of_document(|document| document.notes.clone());
    let edit_notes = move |text| bench.edit("notes", |document| document.notes = text);
    let (files, problems) = (JavaFiles::new(), problems_at(|field| field == Field::Source));
    view! {
        <section class="editor-part function" class:editing=move || !has_code.get()>
            <div class="function-line">
                {step_heading(1, t!("function.title").into_any())}
                <div class="card-aside">
                    {when(move || unfolded.get(), move || files.menu())} {fold_button(unfolded, toggle_text)}
                </div> {summary}
            </div>
            {when(move || unfolded.get(), move || code(files, problems))}
            {listed(problems_at(|field| matches!(field, Field::Function | Field::Inputs)))}
            {files.problems_elsewhere(problems, unfolded.into(), Callback::new(move |()| unfolded.set(true)))}
            {when(move || !unfolded.get() && conditions.compiled.read().outline.inputs.is_none(), method_picker)}
            {when(move || has_code.get(), inputs)}
            {when(
                move || unfolded.get() || !written.read().is_empty(),
                move || notes(t!("function.notes"), written, edit_notes),
            )}
        </section>
    }
    .into_any()
}

fn input_names() -> Option<AnyView> {
    let compiled = conditions().compiled.read();
    let names: Vec<_> = compiled.outline.inputs.as_ref()?.iter().map(|(_, name)| &**name).collect();
    Some(match names.is_empty() {
        true => view! { <span class="muted small">{t!("function.no-inputs")}</span> }.into_any(),
        false => view! { <code>{names.join(", ")}</code> }.into_any(),
    })
}

fn code(files: JavaFiles, problems: Memo<Vec<Diagnostic>>) -> AnyView {
    let bench = workbench();
    let function = bench.of_document(|document| document.function.clone());
    let inputs = bench.of_document(|document| document.inputs.clone());
    view! {
        {when(move || { files.all.read().len() > 1 }, move || files.tabs(problems))}
        {files.editor(problems, None)}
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
