//! What the visitor has done so far, and their unfinished answers. Both stay in this browser.

use super::settings;
use crate::i18n::t;
use leptos::prelude::*;
use partwise_classroom::exercise::Answer;
use partwise_classroom::sheet::{Decisions, exercise_for};
use partwise_document::{Document, Selection, SheetQuestion};
use partwise_formats::{link, sheet, toml};
use partwise_message::Diagnostic;
use partwise_workers::encode;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The name of the setting that holds all progress, as JSON.
const SETTING: &str = "class";

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// By the name in an exercise's link, or else by a key that starts with `#`.
    pub exercises: BTreeMap<String, Record>,
    /// What was typed into "Check my answer" and "Make an exercise", by names that start with the document's id.
    pub drafts: BTreeMap<String, String>,
    /// The exercises and sheets that were opened from a link or a file: by their key, or by a sheet's version.
    pub linked: BTreeMap<String, Linked>,
    /// What hand-ins and reports are signed with.
    pub name: String,
    /// A lecturer's.
    pub decisions: Decisions,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Linked {
    pub title: String,
    /// What follows the `#`.
    pub link: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub title: String,
    pub attempts: u32,
    pub hints: usize,
    pub state: ExerciseState,
    pub answer: Option<Answer>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ExerciseState {
    #[default]
    New,
    Tried,
    /// The solution was looked at before an answer passed.
    Shown,
    Solved,
}

impl ExerciseState {
    pub fn name(self) -> String {
        match self {
            ExerciseState::New => t!("course.state-new"),
            ExerciseState::Tried => t!("course.state-tried"),
            ExerciseState::Shown => t!("course.state-shown"),
            ExerciseState::Solved => t!("course.state-solved"),
        }
    }
}

impl Progress {
    pub fn is_empty(&self) -> bool {
        self.exercises.is_empty()
            && self.drafts.is_empty()
            && self.linked.is_empty()
            && self.decisions == Decisions::default()
    }

    /// Removes the drafts of a document, and gives each with what follows the id in its name.
    fn take_drafts(&mut self, id: &str) -> Vec<(String, String)> {
        // The id `a-1` is not that of a draft named `a-12:answer 0`.
        let is_own = |name: &String| {
            name.strip_prefix(id).is_some_and(|rest| !rest.starts_with(|letter: char| letter.is_ascii_digit()))
        };
        self.drafts
            .extract_if(.., |name, _| is_own(name))
            .map(|(name, draft)| (name[id.len()..].into(), draft))
            .collect()
    }

    fn add_drafts(&mut self, id: &str, drafts: Vec<(String, String)>) {
        self.drafts.extend(drafts.into_iter().map(|(rest, draft)| ([id, &rest].concat(), draft)));
    }

    /// Gives the drafts of one document to another.
    pub fn move_drafts(&mut self, from: &str, to: &str) {
        let drafts = self.take_drafts(from);
        self.add_drafts(to, drafts);
    }

    /// Adds the progress of a backup. An answer or a draft that is here stays, and an exercise keeps the further of its
    /// two states.
    pub fn merge(&mut self, Progress { exercises, drafts, linked, name, decisions }: Progress) {
        for (name, record) in exercises {
            let own = self.exercises.entry(name).or_insert_with(|| record.clone());
            own.attempts = own.attempts.max(record.attempts);
            own.hints = own.hints.max(record.hints);
            own.state = own.state.max(record.state);
            own.answer = own.answer.take().or(record.answer);
        }
        drafts.into_iter().for_each(|(name, draft)| _ = self.drafts.entry(name).or_insert(draft));
        linked.into_iter().for_each(|(key, link)| _ = self.linked.entry(key).or_insert(link));
        decisions.marks.into_iter().for_each(|(key, mark)| _ = self.decisions.marks.entry(key).or_insert(mark));
        self.decisions.accepted.extend(decisions.accepted);
        if self.name.is_empty() {
            self.name = name;
        }
    }
}

thread_local! {
    /// What storage refused. It stays within reach for as long as this tab is open.
    static UNSAVED: ArcRwSignal<Option<Progress>> = ArcRwSignal::new(None);
}

pub fn read() -> Progress {
    let stored = || serde_json::from_str(&settings::read(SETTING)?).ok();
    UNSAVED.with(|unsaved| unsaved.get_untracked()).or_else(stored).unwrap_or_default()
}

/// Reads afresh first, so that tabs do not undo each other's progress.
pub fn update(change: impl FnOnce(&mut Progress)) {
    let mut progress = read();
    change(&mut progress);
    let is_stored = serde_json::to_string(&progress).is_ok_and(|json| settings::write(SETTING, &json));
    UNSAVED.with(|unsaved| unsaved.set((!is_stored).then_some(progress)));
}

/// Makes the current view follow every [`update`].
pub fn track() {
    UNSAVED.with(|unsaved| unsaved.track());
}

/// The name of the record of an exercise that is not built in.
pub fn key_of(document: &Document) -> String {
    format!("#link-{:x}", sheet::fingerprint(&toml::write(document)))
}

/// The name of a question's record. A corrected link keeps the answers to what it has left alone.
pub fn question_key(document: &Document, index: usize, name: &str) -> Result<String, Diagnostic> {
    let set = document.sheet.as_ref().expect("only a sheet has questions");
    let own = exercise_for(&set.questions[index], index, name)?;
    let named = format!("{}\n{}\n{}", set.assessed, document.title, own.title);
    Ok(format!("#sheet-{:x}-{:x}", sheet::fingerprint(&named), sheet::question_version(&SheetQuestion::new(own))))
}

/// Progress of format 1 has a linked exercise under a [`fingerprint`] that changes with the release. One that is found
/// there by its title is renamed.
pub fn record(key: &str, title: &str) -> Record {
    let mut exercises = read().exercises;
    let is_former =
        |name: &String, record: &Record| name.starts_with('#') && !name.contains('-') && record.title == title;
    exercises.remove(key).unwrap_or_else(|| {
        let former = exercises.into_iter().find(|(name, record)| key.starts_with("#link-") && is_former(name, record));
        let Some((name, record)) = former else { return Record::default() };
        update(|all| _ = (all.exercises.remove(&name), all.exercises.insert(key.into(), record.clone())));
        record
    })
}

pub fn note(key: &str, title: &str, change: impl FnOnce(&mut Record)) {
    update(|all| {
        let record = all.exercises.entry(key.into()).or_default();
        record.title = title.into();
        change(record);
    });
}

/// Puts an exercise or a sheet into the visitor's own list.
pub fn remember(key: String, document: &Document) {
    let linked =
        link::write(document, &Selection::default()).map(|link| Linked { title: document.title.clone(), link });
    if let Some(linked) = linked.ok().filter(|linked| read().linked.get(&key) != Some(linked)) {
        update(|all| _ = all.linked.insert(key, linked));
    }
}

pub(super) fn copy_drafts(from: &str, to: &str) {
    let drafts = read().take_drafts(from);
    if !drafts.is_empty() {
        update(|all| all.add_drafts(to, drafts));
    }
}

pub(super) fn delete_drafts(id: &str) {
    if !read().take_drafts(id).is_empty() {
        update(|all| _ = all.take_drafts(id));
    }
}

/// The draft named `key`. Progress of format 1 has it under `first_key`, a [`fingerprint`] of the document's names;
/// one that is found there is renamed.
pub fn draft(key: &str, first_key: &str) -> Option<String> {
    let mut drafts = read().drafts;
    drafts.remove(key).or_else(|| {
        let draft = drafts.remove(first_key)?;
        update(|all| _ = (all.drafts.remove(first_key), all.drafts.insert(key.into(), draft.clone())));
        Some(draft)
    })
}

/// Whether storage has refused the last change. Tracked.
pub fn is_unsaved() -> bool {
    UNSAVED.with(|unsaved| unsaved.read().is_some())
}

/// A name for a value. Stored progress is found by it, so it must stay the same in every release.
pub fn fingerprint(value: &impl Serialize) -> String {
    format!("#{:x}", std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, encode(value)))
}
