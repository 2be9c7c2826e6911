//! Thin wrappers over the browser's own facilities.

mod clipboard;
mod pointer;
mod sizes;

pub use clipboard::copy;
pub use pointer::{after_release, listen_first, track_presses};
pub use sizes::{on_resize, rem};

use js_sys::{Array, Uint8Array};
use leptos::prelude::{document, request_animation_frame, window};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, Element, Event, HtmlAnchorElement, HtmlElement, HtmlInputElement, Url};

/// Where a program or a language that is loaded later lies, without the extension.
pub fn program_path(name: &str) -> String {
    let meta = document().query_selector(&format!("meta[name=program-{name}]")).ok().flatten();
    meta.and_then(|meta| meta.get_attribute("content")).expect("the build names every program")
}

#[wasm_bindgen]
extern "C" {
    /// JavaScript's `import()`, which `web/start/start.js` wraps in a function.
    #[wasm_bindgen(js_name = importModule, catch)]
    pub async fn import_module(path: &str) -> Result<JsValue, JsValue>;
}

pub async fn fetch_text(path: &str) -> Option<String> {
    let response: web_sys::Response = JsFuture::from(window().fetch_with_str(path)).await.ok()?.unchecked_into();
    JsFuture::from(response.text().ok().filter(|_| response.ok())?).await.ok()?.as_string()
}

/// The page's own address, with this after the `#` and no query.
pub fn address_with(fragment: &str) -> String {
    let address = window().location().href().unwrap_or_default();
    let page = address.split(['?', '#']).next().unwrap_or_default();
    if fragment.is_empty() { page.to_owned() } else { format!("{page}#{fragment}") }
}

/// Offers `bytes` as a file to save.
pub fn download(name: &str, bytes: &[u8]) {
    let options = BlobPropertyBag::new();
    // With a text type, some browsers would add `.txt` to the name.
    options.set_type("application/octet-stream");
    let offer = || -> Result<(), JsValue> {
        let blob = Blob::new_with_u8_array_sequence_and_options(&Array::of1(&Uint8Array::from(bytes)), &options)?;
        let address = Url::create_object_url_with_blob(&blob)?;
        let anchor: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
        anchor.set_href(&address);
        anchor.set_download(name);
        anchor.click();
        Url::revoke_object_url(&address)
    };
    offer().expect("a blob can be made from bytes");
}

pub fn confirm(question: &str) -> bool {
    window().confirm_with_message(question) == Ok(true)
}

/// Whether the window shows one pane at a time. `style/workspace.css` has the same width.
pub fn is_narrow() -> bool {
    window().match_media("(max-width: 52rem)").ok().flatten().is_some_and(|query| query.matches())
}

pub fn find_all(selector: &str) -> Vec<HtmlElement> {
    let found = document().query_selector_all(selector).expect("selectors are well formed");
    (0..found.length()).filter_map(|index| found.get(index)).map(JsCast::unchecked_into).collect()
}

/// Moves the focus to the element with this id once the current change is drawn, and selects its text. Someone
/// who has gone to another field by then keeps the focus there.
pub fn focus(id: impl Into<String>) {
    let (id, before) = (id.into(), document().active_element());
    request_animation_frame(move || {
        let now = document().active_element();
        let has_moved_on = now != before && now.is_some_and(|field| field.matches("input, textarea") == Ok(true));
        if let Some(element) = document().get_element_by_id(&id).filter(|_| !has_moved_on) {
            let _ = element.unchecked_ref::<HtmlElement>().focus();
            // A `textarea` of one row holds a line that wraps, and has the same method.
            if element.matches("input, textarea[rows='1']") == Ok(true) {
                element.unchecked_ref::<HtmlInputElement>().select();
            }
        }
    });
}

/// The nearest element that matches `selector`, from the event's target upwards.
pub fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

/// Where an arrow, Home or End key leads from `current` among `count` items in a ring.
pub fn arrow_target(key: &str, current: usize, count: usize) -> Option<usize> {
    let last = count.checked_sub(1)?;
    match key {
        "ArrowRight" | "ArrowDown" => Some(if current >= last { 0 } else { current + 1 }),
        "ArrowLeft" | "ArrowUp" => Some(current.checked_sub(1).unwrap_or(last)),
        "Home" => Some(0),
        "End" => Some(last),
        _ => None,
    }
}
