//! What the classroom's panels store, as far as the page must know it: sections of records by name.
//!
//! A draft is a record whose name starts with its document's id.

use super::shelf;
use js_sys::{Array, JSON, Object, Reflect};
use wasm_bindgen::{JsCast, JsValue};

const NAME: &str = "class";
pub const DRAFTS: &str = "drafts";

pub fn read() -> Object {
    shelf::setting(NAME).and_then(|json| JSON::parse(&json).ok()?.dyn_into().ok()).unwrap_or_default()
}

/// Added to `progress` if it is missing.
pub fn section(progress: &Object, name: &str) -> Object {
    let section: Object = Reflect::get(progress, &name.into()).and_then(JsCast::dyn_into).unwrap_or_default();
    let _ = Reflect::set(progress, &name.into(), &section);
    section
}

pub fn entries(object: &Object) -> impl Iterator<Item = (String, JsValue)> + use<> {
    let pairs = Object::entries(object).into_iter().map(JsCast::unchecked_into::<Array>);
    pairs.map(|pair| (pair.get(0).as_string().unwrap_or_default(), pair.get(1)))
}

pub fn has_records(section: &JsValue) -> bool {
    section.dyn_ref().is_some_and(|section| entries(section).next().is_some())
}

pub fn copy_drafts(from: &str, to: &str) {
    change_drafts(from, |drafts, rest, draft| _ = Reflect::set(drafts, &[to, rest].concat().into(), draft));
}

pub fn delete_drafts(id: &str) {
    change_drafts(id, |drafts, rest, _| _ = Reflect::delete_property(drafts, &[id, rest].concat().into()));
}

/// Gives the drafts of one document to another, in a section that is not stored.
pub fn move_drafts(drafts: &Object, from: &str, to: &str) {
    for (rest, draft) in drafts_of(drafts, from) {
        let _ = Reflect::delete_property(drafts, &[from, &rest].concat().into());
        let _ = Reflect::set(drafts, &[to, &rest].concat().into(), &draft);
    }
}

/// Each with what follows the id in its name.
fn drafts_of(drafts: &Object, id: &str) -> Vec<(String, JsValue)> {
    let is_whole = |rest: &&str| !rest.starts_with(|letter: char| letter.is_ascii_digit());
    entries(drafts).filter_map(|(name, draft)| Some((name.strip_prefix(id).filter(is_whole)?.into(), draft))).collect()
}

fn change_drafts(id: &str, change: impl Fn(&Object, &str, &JsValue)) {
    let progress = read();
    let drafts = section(&progress, DRAFTS);
    let own = drafts_of(&drafts, id);
    own.iter().for_each(|(rest, draft)| change(&drafts, rest, draft));
    if let (false, Ok(json)) = (own.is_empty(), JSON::stringify(&progress)) {
        shelf::remember_setting(NAME, &String::from(json));
    }
}
