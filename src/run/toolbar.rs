//! Where the tests come from, which method is measured, and the exports.

use super::shown::SOURCES;
use super::state::{CODE_PANE, state};
use super::test_parts::{is_of_all_methods, method_name};
use crate::browser::download;
use crate::i18n::t;
use crate::reactive::{memo, when};
use crate::state::{Workbench, conditions, workbench};
use crate::widgets::{Menu, button, choice, menu_item, select};
use crate::workspace::criterion_menu;
use leptos::prelude::*;
use partwise_analysis::junit::Style;
use partwise_analysis::run::ExportFormat;
use partwise_analysis::unit::TestSource;
use partwise_formats::project::JavaFile;

pub fn toolbar() -> AnyView {
    let (bench, state, conditions) = (workbench(), state(), conditions());
    let has_rows = bench.of_model(|model| !model.characteristics.is_empty());
    let has_choice = memo(move || state.has_junit.get() && state.has_own_tests.get());
    let only_source = move || {
        let name = move || if state.has_junit.get() { t!("own.junit") } else { t!("running.typed-calls") };
        view! { <span>{name}</span> }.into_any()
    };
    let criterion_label = || view! { <span class="muted run-criterion">{t!("own.criterion")}</span> }.into_any();
    let has_values = move || conditions.compiled.read().has_values && state.tests_from.get() != TestSource::Junit;
    let start = move || {
        button("quiet editing", t!("own.start"), move || {
            state.bring_out(CODE_PANE);
            state.shown.tests.set(TestSource::Junit);
            state.files.add_test_class();
        })
    };
    view! {
        <div class="toolbar run-toolbar">
            <span class="muted">{t!("running.tests-from")}</span>
            {when(move || has_choice.get(), move || source_choice(has_rows))}
            {model_picker()}
            {when(move || has_choice.get() && has_rows.get(), criterion_label)}
            {when(move || has_rows.get(), || criterion_menu("button unfolds"))}
            {when(move || !has_rows.get() && !has_choice.get(), only_source)}
            {when(has_values, boundary_switch)}
            {when(move || bench.has_source.get() && !state.has_junit.get(), start)}
            <div class="row push">
                {when(move || bench.has_source.get(), method_picker)} {when(move || state.has_report.get(), exports)}
            </div>
        </div>
    }
    .into_any()
}

fn source_choice(has_rows: Memo<bool>) -> AnyView {
    let tests = state().shown.tests;
    let current = Signal::derive(move || SOURCES.iter().position(|&source| source == tests.get()).unwrap_or_default());
    let buttons = move || {
        let names =
            vec![if has_rows.get() { t!("own.model") } else { t!("own.calls") }, t!("own.junit"), t!("own.both")];
        choice("run-tests-from", t!("running.tests-from"), names, current, move |at| tests.set(SOURCES[at]))
    };
    buttons.into_any()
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
            let names: Vec<_> = methods.read().iter().map(|name| method_name(name)).collect();
            select(t!("running.method"), Some(names).filter(|all| !all.is_empty())?, method.into(), move |at| {
                state.measure(&methods.read_untracked()[at])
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
    let of_model = move || {
        view! {
            <h2>{t!("running.export-tests")}</h2>
            {item("JUnit 5".into(), ExportFormat::Junit(Style::Five))}
            {item(t!("running.export-parameterized"), ExportFormat::Junit(Style::Parameterized))}
            {item("JUnit 4".into(), ExportFormat::Junit(Style::Four))}
        }
        .into_any()
    };
    // The user's own tests are saved as they are written.
    let of_files = move || {
        let files = state.files.all.get().into_iter().filter(|file| file.is_test && !file.name.is_empty());
        let item = |file: JavaFile| menu_item(file.name.clone(), move || download(&file.name, file.text.as_bytes()));
        view! {
            <h2>{t!("own.junit")}</h2>
            {files.map(item).collect_view()}
        }
        .into_any()
    };
    let of_graph = move || {
        view! {
            <h2>{t!("running.graph")}</h2>
            {item("SVG".into(), ExportFormat::Svg)}
            {item("DOT".into(), ExportFormat::Dot)}
        }
        .into_any()
    };
    let is_of_all = state.of(is_of_all_methods);
    view! {
        <Menu class="button unfolds editing" text=t!("running.export")>
            {when(move || state.has_junit.get(), of_files)}
            {when(move || state.tests_from.get() == TestSource::Model, of_model)}
            {when(move || !is_of_all.get(), of_graph)}
        </Menu>
    }
    .into_any()
}
