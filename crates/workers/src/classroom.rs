//! The classroom: [`grade`] judges a hand-made suite, [`exercise`] poses and marks exercises, and [`handin`] writes
//! reports. A [`Request`] is what the page asks of them.

mod domain;
pub mod exercise;
pub mod grade;
pub mod handin;
mod tuples;
pub mod workbook;

pub use tuples::criterion_name;

use crate::Listener;
use exercise::{Answer, Posed};
use grade::{Grade, Grader};
use partwise_document::{Document, Selection, pict::Syntax};
use partwise_message::Diagnostic;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Answered by `Result<Grade, _>`.
    Grade(Document, Selection, String),
    /// Answered by `Result<exercise::Sheet, _>`.
    Pose(Document),
    /// Answered by `Result<exercise::Marking, _>`.
    Mark(Document, Answer),
    /// Answered by `Result<exercise::Answer, _>`, which is an error unless that answer passes.
    Solve(Document),
    /// Answered by `Result<handin::Report, _>`.
    Report(Document, Selection),
    /// Answered by `Result<Vec<u8>, _>`.
    Workbook(handin::Report),
    /// The text of a workbook. Answered by `Result<String, _>`.
    Open(Vec<u8>),
}

/// Remembers the last question that a suite was checked against, since that is asked at every key.
#[derive(Default)]
pub struct Session {
    last: Option<(Document, Selection, Grader)>,
}

impl Session {
    pub fn serve(&mut self, request: Request, listener: &mut impl Listener) {
        match request {
            Request::Grade(document, selection, text) => listener.hear(self.grade(document, selection, &text)),
            Request::Pose(document) => listener.hear(Posed::new(&document).and_then(|posed| posed.sheet())),
            Request::Mark(document, answer) => {
                listener.hear(Posed::new(&document).and_then(|posed| posed.mark(&answer)))
            }
            Request::Solve(document) => listener.hear(Posed::new(&document).and_then(|posed| posed.solution())),
            Request::Report(document, selection) => {
                listener.hear(Ok::<_, Diagnostic>(handin::report(&document, &selection)))
            }
            Request::Workbook(report) => listener.hear(report.to_xlsx()),
            Request::Open(bytes) => listener.hear(workbook::text(&bytes)),
        }
    }

    fn grade(&mut self, document: Document, selection: Selection, text: &str) -> Result<Grade, Diagnostic> {
        let known = self.last.take().filter(|last| (&last.0, &last.1) == (&document, &selection));
        let grader = known.map_or_else(|| Grader::new(&document, &selection), |last| Ok(last.2))?;
        self.last.insert((document, selection, grader)).2.grade(text, Syntax::default().negative)
    }
}
