//! Every way to a solution asks first, and is recorded.

use crate::browser::confirm;
use crate::i18n::t;
use crate::storage::progress::{self, ExerciseState};
use partwise_document::Document;

/// Whether the solutions of these exercises, each a key and a title, may be shown. Nothing is asked about those that
/// are solved, or whose solution has been seen.
pub fn may_reveal(mut exercises: Vec<(String, String)>) -> bool {
    exercises.retain(|(key, title)| progress::record(key, title).state < ExerciseState::Shown);
    let is_agreed = exercises.is_empty() || confirm(&t!("sheet.reveal-confirm"));
    for (key, title) in exercises.into_iter().filter(|_| is_agreed) {
        progress::note(&key, &title, |record| record.state = ExerciseState::Shown);
    }
    is_agreed
}

/// The same before the whole of a document is shown. An assessed sheet's copy has nothing to give away.
pub fn may_open(document: &Document) -> bool {
    let own = document.exercise.iter().map(|_| (progress::key_of(document), document.title.clone()));
    let (practice, name) = (document.sheet.iter().filter(|it| it.for_students && !it.assessed), progress::read().name);
    let questions = practice.flat_map(|sheet| sheet.questions.iter().enumerate());
    let questions = questions.filter_map(|(index, each)| {
        Some((progress::question_key(document, index, &name).ok()?, each.document.title.clone()))
    });
    may_reveal(own.chain(questions).collect())
}
