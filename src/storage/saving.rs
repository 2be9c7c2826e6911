//! Writes the open document to local storage, and knows whether it is still there.

use super::saved::{self, SavedDocument};
use super::{DocumentStore, address, progress};
use crate::i18n::t;
use crate::reactive::set_if_new;
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use partwise_formats::toml;

/// A longer document takes too long to write at each keystroke, and is saved a moment later.
const SAVED_AT_ONCE_BYTES: usize = 20_000;
const SAVE_AFTER_MS: u32 = 250;

/// What storage holds of the document on show.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Stored {
    /// Nothing: it is a link, an example or blank, and not edited yet.
    #[default]
    Never,
    /// All but the last edits.
    Due,
    Saved,
    /// Another tab's version.
    Changed,
    /// Nothing, since another tab deleted it.
    Deleted,
}

impl DocumentStore {
    /// Follows a document that has just been opened with these texts.
    pub(super) fn track(self, id: String, texts: (String, String)) {
        self.stored.set(if saved::read(&id).is_some() { Stored::Saved } else { Stored::Never });
        self.id.set(id);
        self.synced.set_value(texts);
        self.seen_edits.set_value(0);
    }

    pub(super) fn save_edit(self) {
        let is_long = self.synced.with_value(|(text, unfinished)| text.len() + unfinished.len() > SAVED_AT_ONCE_BYTES);
        if is_long && matches!(self.stored.get_untracked(), Stored::Saved | Stored::Due) {
            set_if_new(self.stored, Stored::Due);
            self.save_soon();
        } else {
            self.save();
        }
    }

    pub(super) fn save_soon(self) {
        if self.pending.read_value().is_none() {
            self.pending.set_value(Some(Timeout::new(SAVE_AFTER_MS, move || self.save_if_due())));
        }
    }

    pub(super) fn save_if_due(self) {
        if self.pending.write_value().take().is_some() {
            self.save();
        }
    }

    /// Never writes over what another tab wrote: this tab's edits then become a copy.
    pub(super) fn save(self) {
        let (work, now) = (self.bench.work.get_untracked(), js_sys::Date::now());
        let mut saved = SavedDocument {
            title: work.document.title.clone(),
            created: now,
            changed: now,
            text: toml::write(&work.document),
            unfinished: work.unreadable.as_ref().map(|_| work.text()).unwrap_or_default(),
            selection: partwise_formats::link::write_query(&self.bench.selection.read_untracked()),
        };
        let (id, texts, was) = (self.id.get_untracked(), saved.texts(), self.stored.get_untracked());
        let is_edited = texts != *self.synced.read_value();
        match saved::read(&id) {
            Some(old) if old.texts() == texts => (saved.created, saved.changed) = (old.created, old.changed),
            Some(old) if old.texts() == *self.synced.read_value() => saved.created = old.created,
            _ if !is_edited && was != Stored::Never => return self.compare(),
            Some(_) => {
                self.id.set(saved::new_id());
                progress::copy_drafts(&id, &self.id.read_untracked());
                if address::id() == Some(id) {
                    self.record_address(&address::fragment());
                }
                if was != Stored::Never {
                    self.bench.tell(t!("saving.forked"), Vec::new());
                }
            }
            None => {}
        }
        self.synced.set_value(texts);
        saved::write(&self.id.read_untracked(), saved);
        set_if_new(self.stored, Stored::Saved);
        set_if_new(self.failing, saved::holds_unsaved());
    }

    /// For when another tab may have changed the saved documents, or this one may be about to be closed.
    pub(super) fn check_storage(self) {
        self.save_if_due();
        if self.stored.get_untracked() != Stored::Never {
            self.compare();
        }
    }

    fn compare(self) {
        let now = match saved::read(&self.id.read_untracked()) {
            Some(saved) if saved.texts() == *self.synced.read_value() => Stored::Saved,
            Some(_) => Stored::Changed,
            None => Stored::Deleted,
        };
        if now == Stored::Deleted && self.stored.get_untracked() != now {
            // With its link in the address, the document outlasts a reload.
            if address::fragment().is_empty() {
                self.record_address(&untrack(|| self.link()).unwrap_or_default());
            }
            self.bench.tell(t!("saving.deleted"), vec![t!("saving.deleted.hint")]);
        }
        set_if_new(self.stored, now);
    }

    /// Deletes a saved document. If it is the open one, it stays on the page and its next edit saves it again.
    pub fn delete(self, id: &str) {
        self.save_all();
        saved::remove(id);
        progress::delete_drafts(id);
        if *self.id.read_untracked() == id {
            self.stored.set(Stored::Never);
        }
        saved::write_refused();
        self.failing.set(saved::holds_unsaved());
    }
}
