//! A student's work on a sheet, as their progress holds it.

use crate::i18n::t;
use crate::storage::progress::{self, ExerciseState};
use leptos::prelude::*;
use partwise_document::{Document, Sheet};

#[derive(Clone, Copy)]
pub(super) struct Homework {
    pub document: StoredValue<Document>,
    pub name: RwSignal<String>,
    /// Is notified when answers have changed from outside their question.
    pub restored: Trigger,
}

impl Homework {
    pub fn sheet(self) -> Sheet {
        self.document.read_value().sheet.clone().unwrap_or_default()
    }

    pub fn record(self, index: usize) -> progress::Record {
        let key = progress::question_key(&self.document.read_value(), index, &self.name.read());
        key.ok().and_then(|key| progress::read().exercises.remove(&key)).unwrap_or_default()
    }

    /// What a question's tab says of it.
    pub fn state(self, index: usize) -> Option<String> {
        progress::track();
        let record = self.record(index);
        match record.state {
            ExerciseState::Solved | ExerciseState::Shown => Some(record.state.name()),
            _ => record.answer.map(|_| t!("week.answered")),
        }
    }
}
