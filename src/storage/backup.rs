//! One file with every saved document and all progress. Restoring it only ever adds.

use super::DocumentStore;
use super::progress::{self, Progress};
use super::saved::{self, SavedDocument};
use crate::browser;
use crate::i18n::t;
use js_sys::Date;
use leptos::prelude::*;
use partwise_formats::import::BACKUP_KEY;
use partwise_message::{Diagnostic, msg};
use serde::{Deserialize, Serialize};
use serde_json::Value;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Backup {
    /// Named as [`BACKUP_KEY`], and first.
    partwise_backup: u32,
    /// Each with its id.
    documents: Vec<(String, SavedDocument)>,
    /// A [`Progress`]. It is read apart, so that the documents are restored even if it is damaged.
    progress: Value,
}

impl DocumentStore {
    pub fn back_up(self) {
        self.save_all();
        let progress = serde_json::to_value(progress::read()).expect("it is plain data");
        let backup = Backup { partwise_backup: FORMAT, documents: saved::list(), progress };
        let day = Date::new_0().to_iso_string().slice(0, 10);
        browser::download(&format!("partwise-{day}.json"), &serde_json::to_vec(&backup).expect("it is plain data"));
    }

    /// A document that is here already is skipped, and one whose id has other text here becomes a copy.
    pub fn restore(self, text: &str) {
        self.save_all();
        let Backup { documents, progress, .. } = match read(text) {
            Ok(backup) => backup,
            Err(problem) => return self.bench.show_error(&problem),
        };
        let (here, mut progress) = (saved::list(), serde_json::from_value::<Progress>(progress).ok());
        let (mut added, mut copies, total) = (0, 0, documents.len());
        for (id, saved) in documents {
            let is_same =
                |(_, own): &&(String, SavedDocument)| (&own.text, &own.unfinished) == (&saved.text, &saved.unfinished);
            let existing = here.iter().filter(is_same).min_by_key(|(own, _)| *own != id).map(|(own, _)| own.clone());
            let new_id = existing.unwrap_or_else(|| {
                let is_taken = saved::read(&id).is_some();
                let is_usable = !is_taken && saved::is_id(&id) && id != *self.id.read_untracked();
                let new_id = if is_usable { id.clone() } else { saved::new_id() };
                saved::write(&new_id, saved);
                (added, copies) = (added + 1, copies + usize::from(is_taken));
                new_id
            });
            progress.iter_mut().for_each(|progress| progress.move_drafts(&id, &new_id));
        }
        self.failing.set(saved::holds_unsaved());
        self.check_storage();

        let mut details = vec![t!("backup.added", count = added, total = total)];
        details.extend((copies > 0).then(|| t!("backup.copies", count = copies)));
        if progress.as_ref().is_none_or(|progress| !progress.is_empty()) {
            let is_restored = progress.is_some_and(|progress| {
                progress::update(|here| here.merge(progress));
                !progress::is_unsaved()
            });
            details.push(if is_restored { t!("backup.progress") } else { t!("backup.no-progress") });
        }
        self.bench.tell(t!("backup.read"), details);
    }
}

fn read(text: &str) -> Result<Backup, Diagnostic> {
    let damaged = || Diagnostic::error(msg!("backup.damaged"));
    let value: Value = serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|_| damaged())?;
    if value[BACKUP_KEY].as_f64() > Some(FORMAT.into()) {
        return Err(Diagnostic::error(msg!("backup.newer")).hint(msg!("document.update")));
    }
    serde_json::from_value(value).map_err(|_| damaged())
}
