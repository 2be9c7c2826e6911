//! A click acts on what was under the pointer when it was pressed, and a double click acts once.
//!
//! The page guards presses for its panels too, so what they must know of one is an attribute of the root element.

use crate::browser::closest;
use crate::finish_typing;
use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::timers::callback::Timeout;
use leptos::prelude::{document, window};
use std::cell::Cell;
use wasm_bindgen::JsCast;
use web_sys::{Event, MouseEvent};

const PRESSED: &str = "data-pressed";
const RELEASED: &str = "released";
/// Where the clicks of a double click each have their own meaning. `data-repeats` marks a button such as Undo.
const REPEATING: &str = "[data-repeats], input:not([type=checkbox]), textarea, select, [contenteditable]";

thread_local! {
    static RELEASE: Cell<Option<Timeout>> = Cell::default();
    /// Whether the first click of a series was on something that acts once, and whether that was a button or a link.
    static FIRST_CLICK: Cell<(bool, bool)> = Cell::default();
}

/// Does at once, or else after the click that is under way, what might move something on the page.
pub fn after_release(act: impl FnOnce() + 'static) {
    match document().document_element().is_some_and(|root| root.has_attribute(PRESSED)) {
        true => EventListener::once(&document(), RELEASED, |_| act()).forget(),
        false => act(),
    }
}

/// Called once, by the page.
pub fn guard_presses() {
    // A tap sends its mouse events, and moves the focus, only after the finger has lifted.
    listen(&["pointerdown", "mousedown"], |event| {
        // The list of a `select` swallows the release.
        if event.unchecked_ref::<MouseEvent>().button() == 0 && closest(event, "select").is_none() {
            RELEASE.set(None);
            document().document_element().map(|root| root.set_attribute(PRESSED, ""));
        }
    });
    listen(&["pointerup", "mouseup"], |_| RELEASE.set(Some(Timeout::new(0, release))));
    // These show that the press is no click.
    listen(&["pointercancel", "contextmenu", "scroll", "input", "keydown"], |_| release());

    listen(&["mousedown"], |event| {
        if is_repeat(event) && FIRST_CLICK.get().1 {
            event.prevent_default();
        }
    });
    listen(&["click"], |event| {
        if !is_repeat(event) {
            let acts_once = closest(event, REPEATING).is_none();
            FIRST_CLICK.set((acts_once, acts_once && closest(event, "button, a").is_some()));
        } else if FIRST_CLICK.get().0 {
            event.prevent_default();
            return event.stop_immediate_propagation();
        }
        if closest(event, "[data-typing]").is_none() {
            finish_typing();
        }
    });
}

fn is_repeat(event: &Event) -> bool {
    event.unchecked_ref::<MouseEvent>().detail() > 1
}

fn release() {
    if let Some(root) = document().document_element().filter(|root| root.has_attribute(PRESSED)) {
        let _ = root.remove_attribute(PRESSED);
        let _ = Event::new(RELEASED).and_then(|event| document().dispatch_event(&event));
    }
}

/// Hears these events before anything on the page does.
fn listen(kinds: &[&'static str], heard: fn(&Event)) {
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    kinds.iter().for_each(|&kind| EventListener::new_with_options(&window(), kind, options, heard).forget());
}
