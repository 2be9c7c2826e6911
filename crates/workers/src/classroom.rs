//! What the page asks about grading, exercises and reports.

use crate::ReplySink;
use partwise_classroom::exercise::{Answer, PreparedExercise};
use partwise_classroom::grade::{Grade, Grader};
use partwise_classroom::report;
use partwise_document::{Document, Selection};
use partwise_formats::pict::Syntax;
use partwise_formats::report::Report;
use partwise_formats::workbook;
use partwise_message::Diagnostic;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Answered by `Result<Grade, _>`.
    Grade(Document, Selection, String),
    /// Answered by `Result<exercise::Question, _>`.
    Pose(Document),
    /// The same for the copy that an assessed sheet gives to students.
    PoseAssessed(Document),
    /// How an answer to that is read. Answered by `Result<Vec<Message>, _>`.
    Read(Document, Answer),
    /// Answered by `Result<exercise::Marking, _>`.
    Mark(Document, Answer),
    /// Answered by `Result<exercise::Answer, _>`, which is an error unless that answer passes.
    Solve(Document),
    /// Answered by `Result<Report, _>`.
    Report(Document, Selection),
    /// Answered by `Result<Vec<u8>, _>`.
    Workbook(Report),
    /// The text of a workbook. Answered by `Result<String, _>`.
    Open(Vec<u8>),
}

/// Remembers the last question that a suite was checked against, and the last exercise, since those are asked
/// about at every keystroke.
#[derive(Default)]
pub struct Session {
    last: Option<(Document, Selection, Grader)>,
    exercise: Option<(Document, PreparedExercise)>,
}

impl Session {
    pub fn serve(&mut self, request: Request, replies: &mut impl ReplySink) {
        match request {
            Request::Grade(document, selection, text) => replies.send(self.grade(document, selection, &text)),
            Request::Pose(document) => replies.send(self.prepared(document).and_then(PreparedExercise::question)),
            Request::PoseAssessed(document) => replies.send(self.prepared(document).and_then(PreparedExercise::posed)),
            Request::Read(document, answer) => replies.send(self.prepared(document).and_then(|it| it.reading(&answer))),
            Request::Mark(document, answer) => replies.send(self.prepared(document).and_then(|it| it.mark(&answer))),
            Request::Solve(document) => replies.send(self.prepared(document).and_then(PreparedExercise::solution)),
            Request::Report(document, selection) => {
                replies.send(Ok::<_, Diagnostic>(report::report(&document, &selection)))
            }
            Request::Workbook(report) => replies.send(report.to_xlsx()),
            Request::Open(bytes) => replies.send(workbook::text(&bytes)),
        }
    }

    fn prepared(&mut self, document: Document) -> Result<&PreparedExercise, Diagnostic> {
        let known = self.exercise.take().filter(|last| last.0 == document);
        let prepared = known.map_or_else(|| PreparedExercise::new(&document), |last| Ok(last.1))?;
        Ok(&self.exercise.insert((document, prepared)).1)
    }

    fn grade(&mut self, document: Document, selection: Selection, text: &str) -> Result<Grade, Diagnostic> {
        let known = self.last.take().filter(|last| (&last.0, &last.1) == (&document, &selection));
        let grader = known.map_or_else(|| Grader::new(&document, &selection), |last| Ok(last.2))?;
        self.last.insert((document, selection, grader)).2.grade(text, Syntax::default().negative)
    }
}
