//! The visitor's saved documents: one entry of local storage each, so that tabs never write over one another's.

use super::settings::storage;
use leptos::task::spawn_local;
use partwise_document::Document;
use partwise_formats::toml;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Once;
use wasm_bindgen::prelude::*;

/// The number is the format of the entries.
const PREFIX: &str = "partwise.1.";

#[derive(Clone, Serialize, Deserialize)]
pub struct SavedDocument {
    pub title: String,
    /// Milliseconds since 1970, like `changed`.
    #[serde(default)]
    pub created: f64,
    pub changed: f64,
    /// The document as TOML.
    pub text: String,
    /// Text typed since then that cannot be read yet, or empty.
    pub unfinished: String,
    /// As in a link.
    pub selection: String,
}

impl SavedDocument {
    /// What tells one version from another.
    pub fn texts(&self) -> (String, String) {
        (self.text.clone(), self.unfinished.clone())
    }
}

thread_local! {
    /// What storage refused. It stays within reach for as long as this tab is open.
    static REFUSED: RefCell<BTreeMap<String, SavedDocument>> = RefCell::default();
}

pub fn new_id() -> String {
    getrandom::u64().expect("every browser has a random source").to_string()
}

/// Whether it has the form of those that are given out here.
pub fn is_id(id: &str) -> bool {
    !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

/// The first id with this beginning that no document has.
pub fn unused_id(start: &str) -> String {
    (1..).map(|number| format!("{start}-{number}")).find(|id| read(id).is_none()).expect("storage is finite")
}

pub fn read(id: &str) -> Option<SavedDocument> {
    REFUSED.with_borrow(|refused| refused.get(id).cloned()).or_else(|| {
        let json = storage()?.get_item(&[PREFIX, id].concat()).ok()??;
        serde_json::from_str(&json).ok()
    })
}

pub fn write(id: &str, saved: SavedDocument) {
    let store = || storage()?.set_item(&[PREFIX, id].concat(), &serde_json::to_string(&saved).ok()?).ok();
    ask_to_persist();
    let stored = store().is_some();
    REFUSED.with_borrow_mut(|refused| if stored { refused.remove(id) } else { refused.insert(id.into(), saved) });
}

/// Tries again, for when room has been made.
pub fn write_refused() {
    REFUSED.take().into_iter().for_each(|(id, saved)| write(&id, saved));
}

pub fn remove(id: &str) {
    REFUSED.with_borrow_mut(|refused| refused.remove(id));
    storage().map(|storage| storage.remove_item(&[PREFIX, id].concat()));
}

/// Whether closing the tab would lose a document.
pub fn holds_unsaved() -> bool {
    REFUSED.with_borrow(|refused| !refused.is_empty())
}

/// Each document with its id, the latest first.
pub fn list() -> Vec<(String, SavedDocument)> {
    let mut ids: Vec<String> = REFUSED.with_borrow(|refused| refused.keys().cloned().collect());
    if let Some(storage) = storage() {
        for key in (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?) {
            ids.extend(key.strip_prefix(PREFIX).map(str::to_owned).filter(|id| !ids.contains(id)));
        }
    }
    let mut listed: Vec<_> = ids.into_iter().filter_map(|id| read(&id).map(|saved| (id, saved))).collect();
    listed.sort_by(|(_, a), (_, b)| b.changed.total_cmp(&a.changed));
    listed
}

/// The same, as documents.
pub fn documents() -> Vec<(String, Document)> {
    list().into_iter().filter_map(|(id, saved)| Some((id, toml::read(&saved.text).ok()?))).collect()
}

/// The sheets that the visitor has written.
pub fn own_sheets() -> Vec<(String, Document)> {
    let is_own = |(_, document): &(String, Document)| document.sheet.as_ref().is_some_and(|sheet| !sheet.for_students);
    documents().into_iter().filter(is_own).collect()
}

/// Asks the browser, once, not to clear this site's storage by itself. Some browsers ask the visitor in turn, so this
/// waits until there is work to keep.
pub fn ask_to_persist() {
    #[wasm_bindgen]
    extern "C" {
        /// Fails on plain-http hosts.
        #[wasm_bindgen(js_namespace = ["navigator", "storage"], catch)]
        async fn persist() -> Result<JsValue, JsValue>;
    }
    static ASKED: Once = Once::new();
    ASKED.call_once(|| spawn_local(async { _ = persist().await }));
}
