//! An entry of the browser's history: a link in the address, and out of sight the id of a saved document and the
//! screen that it is shown on.

use leptos::prelude::window;
use partwise_kit::browser::address_with;
use wasm_bindgen::JsValue;

/// What follows the `#`, or nothing.
pub fn fragment() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').to_owned()
}

/// The id and the screen, with a space between them if there is a screen.
fn state() -> Option<String> {
    window().history().ok()?.state().ok()?.as_string()
}

/// The id noted in this entry: empty if it shows no saved document, `None` if the page has not been here before.
pub fn id() -> Option<String> {
    state()?.split(' ').next().map(String::from)
}

/// Empty for the screen that the document opens on.
pub fn screen() -> String {
    state().and_then(|state| Some(state.split_once(' ')?.1.into())).unwrap_or_default()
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

fn as_state(id: &str, screen: &str) -> JsValue {
    [id, screen].join(" ").trim_end().into()
}

pub fn push(fragment: &str, id: &str, screen: &str) {
    let _ = window()
        .history()
        .and_then(|all| all.push_state_with_url(&as_state(id, screen), "", Some(&with_fragment(fragment))));
}

/// The screen stays.
pub fn replace(fragment: &str, id: &str) {
    let _ = window()
        .history()
        .and_then(|all| all.replace_state_with_url(&as_state(id, &screen()), "", Some(&with_fragment(fragment))));
}
