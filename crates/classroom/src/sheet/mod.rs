//! A week's homework: a sheet is checked and posed, students make a [`HandIn`] each, those are collected as
//! [`Submission`]s and marked by a [`Marker`], and [`Results`] has the grades of the class.

mod hand_in;
mod marker;
mod results;
mod submission;

pub use hand_in::HandIn;
pub use marker::{AnswerMark, Marker, in_question};
pub use results::{Decisions, Mistake, Results, SetAside, Student, points};
pub use submission::{Submission, submissions};

use crate::exercise::{Answer, PreparedExercise, Question, draw_for};
use partwise_document::{Document, SheetQuestion};
use partwise_formats::sheet::{fingerprint, question_version, without_solution};
use partwise_message::{Diagnostic, msg};

/// A drawn question is tried for so many names before it is published.
const NAMES_TRIED: usize = 12;

/// The same for every way to type one name: letter case, punctuation and the order of the words make no difference.
pub fn name_key(name: &str) -> String {
    let name = name.to_lowercase();
    let mut words: Vec<_> = name.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.sort_unstable();
    if words.is_empty() { name.trim().into() } else { words.join(" ") }
}

/// The exercise that the student of this name gets. `index` is the question's place in its sheet.
pub fn exercise_for(question: &SheetQuestion, index: usize, name: &str) -> Result<Document, Diagnostic> {
    let seed = || fingerprint(&format!("{index} {:x} {}", question_version(question), name_key(name)));
    if question.drawn { draw_for(&question.document, seed()) } else { Ok(question.document.clone()) }
}

/// Solves a question, and makes sure that an assessed sheet can ask it without what it withholds.
pub fn check(question: &SheetQuestion, index: usize, is_assessed: bool) -> Result<(), Diagnostic> {
    for name in 0..if question.drawn { NAMES_TRIED } else { 1 } {
        let prepared = |question| PreparedExercise::new(&exercise_for(question, index, &name.to_string())?);
        let own = prepared(question)?;
        own.solution()?;
        if is_assessed && asked(prepared(&without_solution(question))?.posed()?) != asked(own.posed()?) {
            return Err(Diagnostic::error(msg!("week.needs-withheld")));
        }
    }
    Ok(())
}

/// What an answer refers to.
fn asked(question: Question) -> (Answer, impl PartialEq) {
    let start = match question.start {
        Answer::Blocks(_) | Answer::Design(..) => Answer::Blocks(Vec::new()),
        start => start,
    };
    (start, (question.task, question.inputs, question.bases, question.given, question.choices, question.outcomes))
}
