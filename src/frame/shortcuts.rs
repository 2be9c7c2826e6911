//! The keys for undo, redo and saving a file.

use crate::browser::closest;
use crate::state::{Screen, workbench};
use crate::storage::exports;
use crate::widgets::is_typing_in;
use leptos::ev;
use leptos::prelude::*;

pub fn listen() {
    let (bench, exports) = (workbench(), exports());
    window_event_listener(ev::keydown, move |event| {
        let is_shortcut = (event.ctrl_key() || event.meta_key()) && !event.alt_key() && !event.default_prevented();
        if !is_shortcut || *bench.screen.read_untracked() != Screen::Workbench || closest(&event, "dialog").is_some() {
            return;
        }
        // Text that is not in the document yet is served by the browser's own undo.
        let is_document = closest(&event, "[data-own-undo]").is_none() && !is_typing_in(&event);
        match (&*event.key().to_lowercase(), event.shift_key()) {
            ("z", false) if is_document => bench.step_back(),
            ("z", true) | ("y", false) if is_document => bench.step_forward(),
            ("s", false) => exports.download_document(),
            _ => return,
        }
        event.prevent_default();
    });
}
