//! What the classroom's panels store, as far as the page must know it: sections of records by name.
//!
//! A draft is a record whose name starts with its document's id.

use super::shelf;
use js_sys::{Array, JSON, Object, Reflect};
use wasm_bindgen::{JsCast, JsValue};

const NAME: &str = "class";
const DRAFTS: &str = "drafts";

pub fn read() -> Object {
    shelf::setting(NAME).and_then(|json| JSON::parse(&json).ok()?.dyn_into().ok()).unwrap_or_default()
}

/// Says whether storage took it.
pub fn write(progress: &Object) -> bool {
    JSON::stringify(progress).is_ok_and(|json| shelf::remember_setting(NAME, &String::from(json)))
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

pub fn copy_drafts(from: &str, to: &str) {
    change_drafts(from, |drafts, rest, draft| _ = Reflect::set(drafts, &[to, rest].concat().into(), draft));
}

pub fn delete_drafts(id: &str) {
    change_drafts(id, |drafts, rest, _| _ = Reflect::delete_property(drafts, &[id, rest].concat().into()));
}

/// What follows the id in the name of one of this document's drafts.
pub fn after_id<'a>(name: &'a str, id: &str) -> Option<&'a str> {
    name.strip_prefix(id).filter(|rest| !rest.starts_with(|letter: char| letter.is_ascii_digit()))
}

fn change_drafts(id: &str, change: impl Fn(&Object, &str, &JsValue)) {
    let progress = read();
    let drafts = section(&progress, DRAFTS);
    let changed =
        entries(&drafts).filter_map(|(name, draft)| after_id(&name, id).map(|rest| change(&drafts, rest, &draft)));
    if changed.count() > 0 {
        write(&progress);
    }
}
