//! An entry of the browser's history: a link in the address, and out of sight the id of its document, the screen that
//! this is shown on, and what of it is selected.

use leptos::prelude::window;
use partwise_kit::browser::address_with;

/// What follows the `#`, or nothing.
pub fn fragment() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').to_owned()
}

/// The id, the screen and the selection are noted with spaces between them.
fn noted(part: usize) -> Option<String> {
    window().history().ok()?.state().ok()?.as_string()?.split(' ').nth(part).map(String::from)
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

/// Whether the page is the compact view for a frame in a course page.
pub fn is_embedded() -> bool {
    window().location().search().is_ok_and(|query| query == "?embed")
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
    let state = [id, screen].join(" ").into();
    let _ = window().history().and_then(|all| all.push_state_with_url(&state, "", Some(&with_fragment(fragment))));
}

/// The screen stays.
pub fn replace(fragment: &str, id: &str, selection: &str) {
    let state = [id, &screen(), selection].join(" ").into();
    let _ = window().history().and_then(|all| all.replace_state_with_url(&state, "", Some(&with_fragment(fragment))));
}
