//! The current entry of the browser's history. Its address may hold a link. Its state, which the visitor does not see,
//! holds the id of a document, the screen that this is shown on, and what of it is selected.

use crate::browser::address_with;
use leptos::prelude::window;
use std::cell::RefCell;
use wasm_bindgen::JsValue;
use web_sys::History;

thread_local! {
    /// The fragment and the state that the browser last refused to record. They stand for the current entry.
    static REFUSED: RefCell<Option<(String, String)>> = RefCell::default();
}

/// What follows the `#`, or nothing.
pub fn fragment() -> String {
    let shown = || window().location().hash().unwrap_or_default().trim_start_matches('#').to_owned();
    REFUSED.with_borrow(Clone::clone).map_or_else(shown, |(fragment, _)| fragment)
}

/// Whether the address bar shows [`fragment`].
pub fn is_recorded() -> bool {
    REFUSED.with_borrow(Option::is_none)
}

/// For when the browser has gone to another entry.
pub fn forget_refused() {
    REFUSED.set(None);
}

/// The id, the screen and the selection are noted with spaces between them.
fn noted(part: usize) -> Option<String> {
    let recorded = || window().history().ok()?.state().ok()?.as_string();
    REFUSED.with_borrow(Clone::clone).map(|(_, state)| state).or_else(recorded)?.split(' ').nth(part).map(String::from)
}

/// Empty if the entry shows no document yet, and `None` if the page has not been here before.
pub fn id() -> Option<String> {
    noted(0)
}

/// Empty for the screen that the document opens on.
pub fn screen() -> String {
    noted(1).unwrap_or_default()
}

/// As in a link. Each tab has its own, while a saved document has that of the tab that used it last.
pub fn selection() -> Option<String> {
    noted(2)
}

/// Whether the page is the compact view for a frame in a course page: its query has a parameter `embed`.
pub fn is_embedded() -> bool {
    let query = window().location().search().unwrap_or_default();
    query.split(['?', '&']).any(|parameter| parameter.split('=').next() == Some("embed"))
}

fn with_fragment(fragment: &str) -> String {
    let address = address_with(fragment);
    if is_embedded() { embedded(&address) } else { address }
}

pub fn embedded(address: &str) -> String {
    let (page, fragment) = address.split_at(address.find('#').unwrap_or(address.len()));
    format!("{page}?embed{fragment}")
}

pub fn push(fragment: &str, id: &str, screen: &str) {
    record(fragment, [id, screen].join(" "), History::push_state_with_url);
}

/// The screen stays.
pub fn replace(fragment: &str, id: &str, selection: &str) {
    record(fragment, [id, &screen(), selection].join(" "), History::replace_state_with_url);
}

fn record(
    fragment: &str,
    state: String,
    write: impl Fn(&History, &JsValue, &str, Option<&str>) -> Result<(), JsValue>,
) {
    let written =
        window().history().and_then(|all| write(&all, &state.as_str().into(), "", Some(&with_fragment(fragment))));
    REFUSED.set(written.is_err().then(|| (fragment.into(), state)));
}
