//! The Partwise page: views and browser glue.
//!
//! The document in [`workbench`] is the only state. [`derived`] holds what the engine makes of it, [`editor`] and
//! [`results`] are the two columns, and [`keeping`] saves, opens and shares it.

mod derived;
mod editor;
mod exercises;
mod glossary;
mod header;
mod keeping;
mod language;
mod meaning;
mod notice;
mod presenting;
mod results;
mod theme;
mod workbench;

use derived::Derived;
use gloo::timers::callback::Timeout;
use keeping::Keeping;
use keeping::exports::exports;
use keeping::files::Files;
use language::Spoken;
use leptos::ev;
use leptos::prelude::*;
use partwise_kit::browser::closest;
use partwise_kit::{guard_presses, light_pointed_blocks, when};
use partwise_message::Language;
use presenting::Presenting;
use workbench::Workbench;

/// Storing everything for offline use waits until the first screen has what it needs.
const OFFLINE_AFTER_MS: u32 = 2000;

fn main() {
    wasm_bindgen_futures::spawn_local(async {
        let language = language::load_preferred().await;
        mount_to_body(move || app(language));
        Timeout::new(OFFLINE_AFTER_MS, store_for_offline_use).forget();
    });
}

fn app(language: Language) -> impl IntoView {
    let (bench, spoken) = (Workbench::new(), RwSignal::new(language));
    provide_context(bench);
    provide_context(Spoken(spoken));
    provide_context(Keeping::start(bench));
    provide_context(meaning::Meanings::start(bench));
    provide_context(Derived::start(bench));
    provide_context(Presenting::start());
    let files = Files::start();
    provide_context(files);
    theme::apply();
    light_pointed_blocks();
    guard_presses();
    listen_for_shortcuts(bench);
    view! { <For each=move || [spoken.get()] key=|language| language.tag children=move |_| page(files) /> }
}

fn page(files: Files) -> AnyView {
    let presenting = presenting::presenting();
    view! {
        {when(move || presenting.is_on.get(), move || presenting.bar())}
        {when(move || !presenting.is_on.get(), header::header)}
        {notice::storage_warning()}
        {exercises::room_or(|| (editor::editor(), results::results()).into_any())}
        {notice::notice()}
        {glossary::glossary()}
        {files.view()}
    }
    .into_any()
}

/// Only a release has a service worker, and only a secure origin can.
fn store_for_offline_use() {
    let is_release = document().query_selector("meta[name=version]").is_ok_and(|meta| meta.is_some());
    if is_release && window().is_secure_context() {
        let registered =
            wasm_bindgen_futures::JsFuture::from(window().navigator().service_worker().register("offline.js"));
        wasm_bindgen_futures::spawn_local(async { _ = registered.await });
    }
}

fn listen_for_shortcuts(bench: Workbench) {
    let exports = exports();
    window_event_listener(ev::keydown, move |event| {
        let is_shortcut = (event.ctrl_key() || event.meta_key()) && !event.alt_key() && !event.default_prevented();
        if !is_shortcut || bench.room.read_untracked().is_some() || closest(&event, "dialog").is_some() {
            return;
        }
        // Text that is not in the document yet is served by the browser's own undo.
        let is_document = closest(&event, "[data-own-undo], [data-typing]").is_none();
        match (&*event.key().to_lowercase(), event.shift_key()) {
            ("z", false) if is_document => bench.step_back(),
            ("z", true) | ("y", false) if is_document => bench.step_forward(),
            ("s", false) => exports.download_document(),
            _ => return,
        }
        event.prevent_default();
    });
}
