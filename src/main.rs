//! The Partwise page.
//!
//! Each module uses only those in the lines below its own:
//!
//! - `frame`: the header, notices and dialogs around the workspaces
//! - `design`: the editor and the results, one of whose tabs is the classroom's "Check my answer"
//! - `run`, `random`, `classroom`: the other workspaces
//! - `workspace`: panes, and the parts that several workspaces show
//! - `storage`: saved documents and progress, links, files and exports
//! - `state`: the open document, and what the workers make of it
//! - `widgets`: controls
//! - `browser`, `i18n`, `reactive`: the browser's facilities, wording, and helpers for signals
//!
//! The solver, the interpreter and the reader and writer of workbooks are called only in the workers. A call from here
//! would link them into this program, which the first table has to wait for.

mod browser;
mod classroom;
mod design;
mod frame;
mod i18n;
mod random;
mod reactive;
mod run;
mod state;
mod storage;
mod widgets;
mod workspace;

use frame::language::{self, CurrentLanguage};
use leptos::prelude::*;
use partwise_message::Language;
use state::{Conditions, Derived, Presenting, Workbench};
use storage::{DocumentStore, Files};

fn main() {
    wasm_bindgen_futures::spawn_local(async {
        let language = language::load_preferred().await;
        mount_to_body(move || app(language));
        // The static frame of index.html goes before the browser paints again, so the two are never seen together.
        document().get_element_by_id("starting").inspect(|frame| frame.remove());
    });
}

fn app(language: Language) -> impl IntoView {
    let (bench, language) = (Workbench::new(), RwSignal::new(language));
    provide_context(bench);
    provide_context(CurrentLanguage(language));
    provide_context(DocumentStore::start(bench));
    provide_context(Conditions::start(bench));
    provide_context(Derived::start(bench));
    provide_context(Presenting::start());
    provide_context(Files::start());
    browser::track_presses();
    widgets::guard_clicks();
    widgets::light_pointed_blocks();
    frame::start();
    view! { <For each=move || [language.get()] key=|language| language.tag children=|_| frame::page() /> }
}
