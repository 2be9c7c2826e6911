//! Hand-ins on their way in: to the lecturer's marking while that is on show, and otherwise back to their sheet.

use super::chosen::{Chosen, NamedBytes};
use super::{DocumentStore, progress};
use crate::i18n::t;
use crate::state::{Screen, Workbench};
use leptos::prelude::*;
use leptos::task::spawn_local;
use partwise_classroom::sheet::HandIn;
use partwise_formats::lms::{Allowance, is_clutter};
use partwise_formats::sheet::version;
use partwise_message::{Diagnostic, msg};

#[derive(Clone, Copy)]
pub struct HandIns {
    bench: Workbench,
    store: DocumentStore,
    /// How many places there have been where hand-ins are marked, and the present one.
    marker: StoredValue<(u64, Option<Callback<Vec<NamedBytes>>>)>,
    /// One that was opened, until its sheet takes it.
    pub opened: RwSignal<Option<HandIn>>,
}

impl HandIns {
    pub(super) fn new(bench: Workbench, store: DocumentStore) -> Self {
        Self { bench, store, marker: StoredValue::default(), opened: RwSignal::default() }
    }

    /// Until the current view is gone.
    pub fn send_to(self, marker: Callback<Vec<NamedBytes>>) {
        let number = self.marker.get_value().0 + 1;
        self.marker.set_value((number, Some(marker)));
        // The next view may be built before this one is cleaned up.
        on_cleanup(move || self.marker.update_value(|now| _ = (now.0 == number).then(|| now.1.take())));
    }

    /// Gives them back unless hand-ins are awaited. A document or a backup is opened even then.
    pub(super) fn take(self, chosen: Chosen) -> Option<Chosen> {
        let is_own = |name: String| [".toml", ".json"].iter().any(|ending| name.to_lowercase().ends_with(ending));
        if self.marker.get_value().1.is_none() || chosen.single().is_some_and(|file| is_own(file.name())) {
            return Some(chosen);
        }
        spawn_local(async move {
            let mut allowance = Allowance::default();
            let take = |path: &str, bytes| match is_clutter(path.trim_end_matches('/')) {
                true => Ok(false),
                false => allowance.take(bytes).map(|()| true),
            };
            match (chosen.read_those(take).await, self.marker.get_value().1) {
                (Err(problem), _) => self.bench.show_error(&problem),
                (Ok(files), marker) => marker.into_iter().for_each(|marker| marker.run(files.clone())),
            }
        });
        None
    }

    pub fn open(self, text: String) {
        if let (_, Some(marker)) = self.marker.get_value() {
            return marker.run(vec![(t!("marks.pasted"), text.into_bytes())]);
        }
        let reopened = HandIn::all_in(&text).next().map(|read| read.and_then(|hand_in| self.reopen(hand_in)));
        reopened.into_iter().filter_map(Result::err).for_each(|problem| self.bench.show_error(&problem));
    }

    fn reopen(self, hand_in: HandIn) -> Result<(), Diagnostic> {
        let open = self.bench.work.read_untracked().document.sheet.as_ref().map(version);
        let is_shown = matches!(self.bench.screen.get_untracked(), Screen::Exercise | Screen::Preview);
        if !is_shown || open.as_ref() != Some(&hand_in.version) {
            let unknown = || Diagnostic::error(msg!("week.unknown-sheet", title = &hand_in.title));
            self.store.open_link(&progress::read().linked.remove(&hand_in.version).ok_or_else(unknown)?.link);
        }
        self.opened.set(Some(hand_in));
        Ok(())
    }
}
