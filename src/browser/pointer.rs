//! Holds back changes to the page while a pointer is down, so that a click lands on what was pressed.

use super::closest;
use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::timers::callback::Timeout;
use leptos::prelude::window;
use std::cell::{Cell, RefCell};
use wasm_bindgen::JsCast;
use web_sys::{Event, MouseEvent};

type Action = Box<dyn FnOnce()>;

thread_local! {
    static IS_PRESSED: Cell<bool> = Cell::default();
    static WAITING: RefCell<Vec<Action>> = RefCell::default();
    /// Ends the press once its click has been handled.
    static RELEASE: Cell<Option<Timeout>> = Cell::default();
}

/// Does at once, or else after the click that is under way, what might move something on the page.
pub fn after_release(act: impl FnOnce() + 'static) {
    match IS_PRESSED.get() {
        true => WAITING.with_borrow_mut(|waiting| waiting.push(Box::new(act))),
        false => act(),
    }
}

/// Called once, when the page starts.
pub fn track_presses() {
    // A tap sends its mouse events, and moves the focus, only after the finger has lifted.
    listen_first(&["pointerdown", "mousedown"], |event| {
        // The list of a `select` swallows the release.
        if event.unchecked_ref::<MouseEvent>().button() == 0 && closest(event, "select").is_none() {
            RELEASE.set(None);
            IS_PRESSED.set(true);
        }
    });
    listen_first(&["pointerup", "mouseup"], |_| RELEASE.set(Some(Timeout::new(0, release))));
    // These show that the press is no click.
    listen_first(&["pointercancel", "contextmenu", "scroll", "input", "keydown"], |_| release());
}

fn release() {
    IS_PRESSED.set(false);
    WAITING.take().into_iter().for_each(|act| act());
}

/// Handles these events before anything on the page does.
pub fn listen_first(kinds: &[&'static str], handle: fn(&Event)) {
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    kinds.iter().for_each(|&kind| EventListener::new_with_options(&window(), kind, options, handle).forget());
}
