//! A double click acts once, and a click finishes the text that is being typed in another field.

use super::typing::{finish_typing, is_typing_in};
use crate::browser::{closest, listen_first};
use std::cell::Cell;
use wasm_bindgen::JsCast;
use web_sys::{Event, MouseEvent};

/// Where the clicks of a double click each have their own meaning. `data-repeats` marks a button such as Undo.
const REPEATING: &str = "[data-repeats], input:not([type=checkbox]), textarea, select, [contenteditable]";

thread_local! {

    /// Whether the first click of a series was on something that acts once, and whether that was a button or a link.
    static FIRST_CLICK: Cell<(bool, bool)> = Cell::default();
}

/// Called once, when the page starts.
pub fn guard_clicks() {
    listen_first(&["mousedown"], |event| {
        if is_repeat(event) && FIRST_CLICK.get().1 {
            event.prevent_default();
        }
    });
    listen_first(&["click"], |event| {
        if !is_repeat(event) {
            let acts_once = closest(event, REPEATING).is_none();
            FIRST_CLICK.set((acts_once, acts_once && closest(event, "button, a").is_some()));
        } else if FIRST_CLICK.get().0 {
            event.prevent_default();
            return event.stop_immediate_propagation();
        }
        if !is_typing_in(event) {
            finish_typing();
        }
    });
}

fn is_repeat(event: &Event) -> bool {
    event.unchecked_ref::<MouseEvent>().detail() > 1
}
