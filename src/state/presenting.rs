//! Presenting on a projector: large type, no menus, counts hidden until revealed, and keys to move on.
//!
//! Left and right go through the criteria, up and down through the rows. A clicker has only two keys, Page Up and
//! Page Down, so these go through both.

use super::criteria::{CRITERIA, tab_of};
use super::derived::{Derived, derived};
use super::workbench::{Workbench, workbench};
use crate::browser::{closest, focus};
use leptos::ev;
use leptos::prelude::*;
use partwise_document::Criterion;

/// Notes for this tab that it is presenting, so that a reload gives no count away.
const KEY: &str = "partwise.presenting";
/// A clicker skips the rows of a longer table.
const MOST_CLICKED_ROWS: usize = 20;

#[derive(Clone, Copy)]
pub struct Presenting {
    bench: Workbench,
    derived: Derived,
    pub is_on: RwSignal<bool>,
    /// The criteria whose counts are still hidden.
    hidden: RwSignal<Vec<Criterion>>,
}

pub fn presenting() -> Presenting {
    expect_context()
}

impl Presenting {
    pub fn start() -> Self {
        let (is_on, hidden) = Default::default();
        let presenting = Self { bench: workbench(), derived: derived(), is_on, hidden };
        let storage = window().session_storage().ok().flatten();
        if storage.as_ref().is_some_and(|storage| storage.get_item(KEY) == Ok(Some("true".into()))) {
            presenting.enter();
        }
        Effect::new(move || {
            _ = document().body().map(|body| body.class_list().toggle_with_force("presenting", is_on.get()));
            _ = storage.as_ref().map(|storage| storage.set_item(KEY, &is_on.get().to_string()));
        });
        window_event_listener(ev::keydown, move |event| {
            let is_typing = !event.key().starts_with("Page")
                && closest(&event, "input, textarea, select, [contenteditable]").is_some();
            let is_taken = event.default_prevented() || is_typing || closest(&event, "dialog").is_some();
            if is_on.get_untracked() && !is_taken && untrack(|| presenting.press(&event.key())) {
                event.prevent_default();
            }
        });
        // A tab that kept the focus would take the arrow keys for its own list.
        window_event_listener(ev::pointerup, move |event| {
            if is_on.get_untracked() && closest(&event, "[role=tab]").is_some() {
                focus("present-next");
            }
        });
        presenting
    }

    pub fn enter(self) {
        self.is_on.set(true);
        self.hidden.set(Criterion::ALL.to_vec());
        focus("present-next");
    }

    pub fn leave(self) {
        self.is_on.set(false);
        self.hidden.set(Vec::new());
        focus("present");
    }

    pub fn hides(self, criterion: Criterion) -> bool {
        self.hidden.read().contains(&criterion)
    }

    pub fn hides_chosen(self) -> bool {
        self.hides(self.bench.selection.read().criterion)
    }

    pub fn reveal(self) {
        let chosen = self.bench.selection.read_untracked().criterion;
        self.hidden.write().retain(|&criterion| criterion != chosen && criterion != Criterion::Oa);
    }

    /// Acts on a key, and says whether it means anything.
    pub fn press(self, key: &str) -> bool {
        let rows = self.derived.listing.get().and_then(Result::ok).map_or(0, |listing| listing.rows().len());
        let picked = self.derived.picked;
        let next_row = picked.get().map_or(0, |row| row + 1);
        match key {
            "Escape" => self.leave(),
            "ArrowRight" | "ArrowDown" | "PageDown" if self.hides_chosen() => self.reveal(),
            "ArrowDown" | "PageDown" if next_row < rows && (key == "ArrowDown" || rows <= MOST_CLICKED_ROWS) => {
                picked.set(Some(next_row))
            }
            "ArrowUp" | "PageUp" if next_row > 0 => picked.set(next_row.checked_sub(2)),
            "ArrowRight" | "PageDown" => self.turn(1),
            "ArrowLeft" | "PageUp" => self.turn(CRITERIA.len() - 1),
            _ => return false,
        }
        true
    }

    fn turn(self, by: usize) {
        let chosen = self.bench.selection.read_untracked().criterion;

        self.derived.choose(CRITERIA[(tab_of(chosen) + by) % CRITERIA.len()]);
    }

    pub fn hides_any(self) -> bool {
        !self.hidden.read().is_empty()
    }

    pub fn toggle_counts(self) {
        self.hidden.update(|hidden| *hidden = if hidden.is_empty() { Criterion::ALL.to_vec() } else { Vec::new() });
    }
}
