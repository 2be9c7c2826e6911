//! What the visitor has done so far, and their unfinished answers. Both stay in this browser.

use leptos::prelude::window;
use partwise_classroom::exercise::Answer;
use partwise_kit::bridge::encode;
use partwise_kit::t;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::BTreeMap;

const KEY: &str = "partwise.class";

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// By the name in an exercise's link, or else by its [`fingerprint`].
    pub exercises: BTreeMap<String, Record>,
    /// What was typed into "Check my answer" and "Make an exercise", by names that start with the document's id.
    pub drafts: BTreeMap<String, String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub title: String,
    pub attempts: u32,
    pub hints: usize,
    pub state: State,
    pub answer: Option<Answer>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum State {
    #[default]
    New,
    Tried,
    /// The solution was looked at before an answer passed.
    Shown,
    Solved,
}

impl State {
    pub fn name(self) -> String {
        match self {
            State::New => t!("course.state-new"),
            State::Tried => t!("course.state-tried"),
            State::Shown => t!("course.state-shown"),
            State::Solved => t!("course.state-solved"),
        }
    }
}

thread_local! {
    /// What storage refused.
    static UNSAVED: RefCell<Option<Progress>> = RefCell::default();
}

pub fn read() -> Progress {
    let stored = || serde_json::from_str(&window().local_storage().ok()??.get_item(KEY).ok()??).ok();
    UNSAVED.with_borrow(Clone::clone).or_else(stored).unwrap_or_default()
}

/// Reads afresh first, so that tabs do not undo each other's progress.
pub fn update(change: impl FnOnce(&mut Progress)) {
    let mut progress = read();
    change(&mut progress);
    let store = || window().local_storage().ok()??.set_item(KEY, &serde_json::to_string(&progress).ok()?).ok();
    UNSAVED.set(store().is_none().then_some(progress));
    partwise_kit::note_unsaved_drafts(is_unsaved());
}

/// Progress of format 1 has a draft under its `first_key`, a [`fingerprint`] of the document's names. It moves.
pub fn draft(key: &str, first_key: &str) -> Option<String> {
    let mut drafts = read().drafts;
    drafts.remove(key).or_else(|| {
        let draft = drafts.remove(first_key)?;
        update(|all| _ = (all.drafts.remove(first_key), all.drafts.insert(key.into(), draft.clone())));
        Some(draft)
    })
}

pub fn is_unsaved() -> bool {
    UNSAVED.with_borrow(Option::is_some)
}

pub fn fingerprint(value: &impl Serialize) -> String {
    format!("#{:x}", std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, encode(value)))
}
