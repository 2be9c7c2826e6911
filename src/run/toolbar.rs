//! Where the tests come from, which method is measured, and the exports.

use super::state::state;
use crate::i18n::t;
use crate::reactive::{memo, when};
use crate::state::{Workbench, conditions, workbench};
use crate::widgets::{Menu, menu_item, select};
use crate::workspace::criterion_menu;
use leptos::prelude::*;
use partwise_analysis::junit::Style;
use partwise_analysis::run::ExportFormat;

pub fn toolbar() -> AnyView {
    let (bench, state, conditions) = (workbench(), state(), conditions());
    let has_rows = bench.of_model(|model| !model.characteristics.is_empty());
    let typed_only = || view! { <span>{t!("running.typed-calls")}</span> }.into_any();
    view! {
        <div class="toolbar run-toolbar">
            <span class="muted">{t!("running.tests-from")}</span>
            {model_picker()}
            {when(move || has_rows.get(), || criterion_menu("button unfolds"))}
            {when(move || !has_rows.get(), typed_only)}
            {when(move || conditions.compiled.read().has_values, boundary_switch)}
            <div class="row push">
                {when(move || bench.has_source.get(), method_picker)} {when(move || state.has_report.get(), exports)}
            </div>
        </div>
    }
    .into_any()
}

fn boundary_switch() -> AnyView {
    let bench = workbench();
    let is_on = bench.chosen(|selection| selection.boundary);
    view! {
        <label>
            <input type="checkbox" prop:checked=is_on on:change=move |_| bench.selection.write().boundary ^= true />
            {t!("values.boundary")}
        </label>
    }
    .into_any()
}

/// Nothing unless there are several models.
fn model_picker() -> AnyView {
    let bench = workbench();
    let names =
        bench.of_document(|document| document.models.iter().map(|model| model.name.clone()).collect::<Vec<_>>());
    let current = bench.chosen(|selection| selection.model);
    let picker = move || {
        let names = Some(names.get()).filter(|names| names.len() > 1)?;
        Some(select(t!("pane.model"), names, current.into(), move |model| bench.choose_model(model)))
    };
    picker.into_any()
}

/// Chooses the method to measure, or the function under test while the document names none that runs.
fn method_picker() -> AnyView {
    let (bench, state, conditions) = (workbench(), state(), conditions());
    let (methods, method) = (state.of(|report| report.methods.clone()), state.of(|report| report.method));
    let function = state.of(|report| report.function.clone());
    let functions = memo(move || {
        let outline = &conditions.compiled.read().outline;
        if state.lacks_function.get() { outline.methods.clone() } else { Vec::new() }
    });
    let picker = move || {
        let picker = if let names @ [_, ..] = &functions.get()[..] {
            let options = [&[t!("condition.pick-method")], names].concat();
            select(t!("condition.methods"), options, Signal::stored(0), move |at| {
                let name = at.checked_sub(1).and_then(|at| functions.read_untracked().get(at).cloned());
                name.into_iter().for_each(|name| choose_function(bench, name));
            })
        } else {
            select(t!("running.method"), Some(methods.get()).filter(|all| !all.is_empty())?, method.into(), move |at| {
                let name = methods.read_untracked()[at].clone();
                state.shown.method.set(if name == function.get_untracked() { String::new() } else { name });
            })
        };
        Some(view! {
            <span class="muted">{t!("running.method-short")}</span>
            {picker}
        })
    };
    picker.into_any()
}

/// A model that has a function or inputs of its own does not heed the document's.
fn choose_function(bench: Workbench, name: String) {
    let model = bench.model.get_untracked();
    if model.function.trim().is_empty() && model.inputs.trim().is_empty() {
        bench.edit("", |document| document.function = name);
    } else {
        bench.edit_model("", |model| model.function = name);
    }
}

fn exports() -> AnyView {
    let state = state();
    let item = move |text, format| menu_item(text, move || state.export(format));
    view! {
        <Menu class="button unfolds editing" text=t!("running.export")>
            <h2>{t!("running.export-tests")}</h2>
            {item("JUnit 5".into(), ExportFormat::Junit(Style::Five))}
            {item(t!("running.export-parameterized"), ExportFormat::Junit(Style::Parameterized))}
            {item("JUnit 4".into(), ExportFormat::Junit(Style::Four))}
            <h2>{t!("running.graph")}</h2>
            {item("SVG".into(), ExportFormat::Svg)}
            {item("DOT".into(), ExportFormat::Dot)}
        </Menu>
    }
    .into_any()
}
