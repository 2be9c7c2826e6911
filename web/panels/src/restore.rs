//! Adds the progress of a backup to that in this browser.

use crate::class::progress::{self, Progress};
use wasm_bindgen::prelude::wasm_bindgen;

/// An answer or a draft that is here stays, and an exercise keeps the further of its two states. Says whether the
/// progress could be read and stored.
#[wasm_bindgen]
pub fn restore(json: &str) -> bool {
    let Ok(Progress { exercises, drafts }) = serde_json::from_str(json) else { return false };
    progress::update(|here| {
        for (name, record) in exercises {
            let own = here.exercises.entry(name).or_insert_with(|| record.clone());
            own.attempts = own.attempts.max(record.attempts);
            own.hints = own.hints.max(record.hints);
            own.state = own.state.max(record.state);
            own.answer = own.answer.take().or(record.answer);
        }
        drafts.into_iter().for_each(|(name, draft)| _ = here.drafts.entry(name).or_insert(draft));
    });
    !progress::is_unsaved()
}
