//! One file with every saved document and all progress. Restoring it only ever adds.

use super::shelf::{self, Saved};
use super::{Keeping, progress};
use crate::results::restore_progress;
use js_sys::{Date, JSON, Object, Reflect};
use leptos::prelude::*;
use leptos::task::spawn_local;
use partwise_formats::BACKUP_KEY;
use partwise_kit::{browser, msg, t};
use partwise_message::Diagnostic;
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Backup {
    /// Named as [`BACKUP_KEY`], and first.
    partwise_backup: u32,
    /// Each with its id.
    documents: Vec<(String, Saved)>,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    progress: Object,
}

impl Keeping {
    pub fn back_up(self) {
        self.save_all();
        let backup = Backup { partwise_backup: FORMAT, documents: shelf::list(), progress: progress::read() };
        let json = serde_wasm_bindgen::to_value(&backup).ok().and_then(|value| JSON::stringify(&value).ok());
        let day = Date::new_0().to_iso_string().slice(0, 10);
        browser::download(&format!("partwise-{day}.json"), String::from(json.expect("it is plain data")).as_bytes());
    }

    /// A document that is here already is skipped, and one whose id has other text here becomes a copy.
    pub fn restore(self, text: &str) {
        self.save_all();
        let Backup { documents, progress, .. } = match read(text) {
            Ok(backup) => backup,
            Err(problem) => return self.bench.complain(&problem),
        };
        let (here, drafts) = (shelf::list(), progress::section(&progress, progress::DRAFTS));
        let (mut added, mut copies, total) = (0, 0, documents.len());
        for (id, saved) in documents {
            let is_same =
                |(_, own): &&(String, Saved)| (&own.text, &own.unfinished) == (&saved.text, &saved.unfinished);
            let twin = here.iter().filter(is_same).min_by_key(|(own, _)| *own != id).map(|(own, _)| own.clone());
            let new_id = twin.unwrap_or_else(|| {
                let is_taken = shelf::read(&id).is_some();
                let is_usable = !is_taken && shelf::is_id(&id) && id != *self.id.read_untracked();
                let new_id = if is_usable { id.clone() } else { shelf::new_id() };
                shelf::write(&new_id, saved);
                (added, copies) = (added + 1, copies + usize::from(is_taken));
                new_id
            });
            progress::move_drafts(&drafts, &id, &new_id);
        }
        self.failing.set(shelf::holds_unsaved());
        self.look_again();

        let mut details = vec![t!("backup.added", count = added, total = total)];
        details.extend((copies > 0).then(|| t!("backup.copies", count = copies)));
        spawn_local(async move {
            let has_progress = progress::entries(&progress).any(|(_, section)| progress::has_records(&section));
            if has_progress {
                let is_restored =
                    restore_progress(&JSON::stringify(&progress).map(String::from).unwrap_or_default()).await;
                details.push(if is_restored { t!("backup.progress") } else { t!("backup.no-progress") });
            }
            self.bench.tell(t!("backup.read"), details);
        });
    }
}

fn read(text: &str) -> Result<Backup, Diagnostic> {
    let damaged = || Diagnostic::error(msg!("backup.damaged"));
    let value = JSON::parse(text.trim_start_matches('\u{feff}')).map_err(|_| damaged())?;
    if Reflect::get(&value, &BACKUP_KEY.into()).is_ok_and(|format| format.as_f64() > Some(FORMAT.into())) {
        return Err(Diagnostic::error(msg!("backup.newer")).hint(msg!("document.update")));
    }
    serde_wasm_bindgen::from_value(value).map_err(|_| damaged())
}
