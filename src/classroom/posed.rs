//! An exercise together with what the worker has worked out for showing it.

use crate::i18n::say;
use partwise_classroom::exercise::Question;
use partwise_document::{Document, Exercise};
use std::sync::Arc;

pub struct PosedExercise {
    pub document: Document,
    pub exercise: Exercise,
    pub model: Arc<partwise_document::Model>,
    pub sheet: Question,
}

impl PosedExercise {
    pub fn new(document: &Document, sheet: Question) -> Arc<Self> {
        let exercise = document.exercise.clone().expect("a sheet comes from an exercise");
        let model = Arc::new(document.models.first().cloned().unwrap_or_default());
        Arc::new(Self { document: document.clone(), exercise, model, sheet })
    }

    pub fn task(&self) -> String {
        self.sheet.task.iter().map(say).collect::<Vec<_>>().join(" ")
    }
}
