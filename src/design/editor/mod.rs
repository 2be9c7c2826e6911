//! The left column: the document, as a form or as text.

mod block;
mod characteristic;
mod function;
mod inputs;
mod models;
mod rule_form;
mod rules;

use crate::browser::focus;
use crate::design::conditions::input_space;
use crate::i18n::t;
use crate::reactive::{memo, when};
use crate::state::{Work, workbench};
use crate::widgets::{TextArea, button, card, choice};
use crate::workspace::problems_at;
use leptos::prelude::*;
use partwise_formats::toml::locate;
use partwise_message::{Diagnostic, Place};

pub fn editor() -> AnyView {
    let bench = workbench();
    let is_unreadable = memo(move || bench.work.read().unreadable.is_some());
    let as_text = RwSignal::new(false);
    Effect::new(move || {
        if is_unreadable.get() {
            as_text.set(true);
        }
    });
    let toggle = move || {
        let chosen = move |index| {
            as_text.set(index == 1);
            focus(format!("editor-mode-{index}"));
        };
        choice(
            "editor-mode",
            t!("editor.mode"),
            vec![t!("editor.form"), t!("editor.text")],
            Signal::derive(move || as_text.get().into()),
            chosen,
        )
    };
    let form = move || match is_unreadable.get() {
        true => card("", t!("editor.document"), toggle(), unreadable_text()),
        false => untrack(|| {
            let function = view! { <div class="function-card">{function::card(toggle())}</div> };
            let asides = view! { <div class="column asides">{input_space::card()}</div> };
            (function, models::card(), rules::card(), asides).into_any()
        }),
    };
    let shown = move || match as_text.get() {
        true => untrack(|| card("", t!("editor.document"), toggle(), document_text())),
        false => form.into_any(),
    };
    view! { <div class="column editor">{shown}</div> }.into_any()
}

fn document_text() -> AnyView {
    let bench = workbench();
    let text = memo(move || bench.work.read().text());
    let found = problems_at(|_| true);
    let problems = Signal::derive(move || match &bench.work.read().unreadable {
        Some(error) => vec![error.clone()],
        None => {
            let model = bench.selection.read().model;
            let in_text = |problem: &Diagnostic| {
                let place = Place { span: locate(&text.read(), model, problem.place), ..Place::default() };
                Diagnostic { place, ..problem.clone() }
            };
            found.read().iter().map(in_text).collect()
        }
    });
    let typed = move |text: String| {
        let work = bench.work.read_untracked().with_text(&text);
        bench.replace("text", work);
    };
    view! {
        <TextArea id="document-text" class="code document-text" label=t!("editor.document-text") text typed problems />
        {when(move || bench.work.read().unreadable.is_some(), || view! { <div>{discard_button()}</div> }.into_any())}
    }
    .into_any()
}

fn unreadable_text() -> AnyView {
    view! {
        <div class="problem error">{t!("editor.unreadable")}</div>
        <div>{discard_button()}</div>
    }
    .into_any()
}

fn discard_button() -> AnyView {
    let bench = workbench();
    button("button", t!("editor.discard"), move || {
        let document = bench.work.read_untracked().document.clone();
        bench.replace("", Work { document, ..Work::default() });
    })
}
