//! Takes an answer from a text file or a workbook.

use super::worker::ask;
use crate::i18n::t;
use crate::storage::files;
use crate::widgets::{button, problem};
use js_sys::Uint8Array;
use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;
use partwise_document::limits;
use partwise_formats::sheet::HAND_IN_MARK;
use partwise_formats::workbook;
use partwise_message::{Diagnostic, msg};
use partwise_workers::classroom::Request;
use wasm_bindgen_futures::JsFuture;

/// A file's text goes in place of the answer, which stays below it as a comment. `before` shares the button's row.
pub fn file_chooser(answer: Signal<String>, typed: Callback<String>, before: AnyView) -> AnyView {
    let (failure, hand_ins) = (RwSignal::new(None), files().hand_ins);
    let opened = move |text: Result<String, Diagnostic>| {
        let (Some(old), Some(_)) = (answer.try_get_untracked(), failure.try_get_untracked()) else { return };
        failure.set(text.as_ref().err().cloned());
        match text {
            Ok(text) if text.contains(HAND_IN_MARK) => hand_ins.open(text),
            text => text.into_iter().for_each(|text| typed.run(in_place_of(&text, &old))),
        }
    };
    let chosen = move |input: web_sys::HtmlInputElement| {
        let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
        input.set_value("");
        spawn_local(async move {
            let unreadable = || Diagnostic::error(msg!("workbook.unreadable")).hint(msg!("workbook.hint"));
            if let Err(too_long) = limits::check_length(file.size() as usize) {
                return opened(Err(too_long));
            }
            match JsFuture::from(file.array_buffer()).await.map(|buffer| Uint8Array::new(&buffer).to_vec()) {
                Ok(bytes) if workbook::is_packed(&bytes) => ask("open", Request::Open(bytes), opened),
                bytes => opened(bytes.ok().and_then(|bytes| String::from_utf8(bytes).ok()).ok_or_else(unreadable)),
            }
        });
    };
    let chooser = NodeRef::<html::Input>::new();
    view! {
        <div class="row">
            {before}
            {button(
                "quiet",
                t!("check.open"),
                move || chooser.get_untracked().iter().for_each(|chooser| chooser.click()),
            )}
            <input
                type="file"
                id="answer-file"
                hidden
                node_ref=chooser
                on:change:target=move |event| chosen(event.target())
            />
        </div>
        {move || failure.read().as_ref().map(problem)}
    }
    .into_any()
}

fn in_place_of(text: &str, old: &str) -> String {
    let comments = old
        .lines()
        .filter(|line| !line.trim().is_empty())
        .map(|line| format!("\n// {}", line.trim_start_matches("// ")));
    [text.trim_start_matches('\u{feff}').replace("\r\n", "\n")].into_iter().chain(comments).collect()
}
