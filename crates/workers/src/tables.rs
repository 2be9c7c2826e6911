//! What the page asks its table worker, and what it hears back.
//!
//! Each request carries all that it needs, so any worker can answer it. A [`Session`] only remembers the last plan.

mod deleting;
mod files;
mod formula;
mod keeping;
mod listing;
mod pairs;
mod replay;
mod survey;

pub use deleting::Deleted;
pub(crate) use files::export;
pub use files::{Exported, ReadModel};
pub use formula::{Formula, superscript};
pub use keeping::Offer;
pub use listing::{Listing, Step};
pub use pairs::{Exclusion, covered_after_each, first_rows_holding};
pub use replay::{Frame, pair_label};
pub use survey::{Board, Survey, survey_if_tiny};

use crate::{BigUint, Cell, Listener, Plan, Table, plan::first_error};
use partwise_document::{Document, LabelStyle, Model, Selection, pict, table};
use partwise_message::Diagnostic;
use serde::{Deserialize, Serialize};

/// A model, with the combinations that no input satisfies, and those for which none was found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    pub model: Model,
    pub inferred: Vec<Vec<Cell>>,
    pub undecided: Vec<Vec<Cell>>,
}

impl Subject {
    /// The plan may have no valid row.
    pub(crate) fn plan(&self) -> Result<Plan, Vec<Diagnostic>> {
        Ok(Plan::allowing_contradiction(self.model.clone(), &self.inferred)?.with_undecided(&self.undecided))
    }
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Everything that can be had at once. Answered by a [`Survey`].
    Survey(Subject, Selection),
    /// One criterion at the selection's effort. Answered by [`Step`]s.
    Search(Subject, Selection),
    /// Rows of ACoC, from the row whose number has these little-endian bytes. Answered by `Result<Table, _>`.
    Page { subject: Subject, first: Vec<u8>, count: usize },
    /// How many pairs the rows hold after each of them. Answered by `Option<Vec<u64>>`.
    Curve { sizes: Vec<usize>, rows: Table },
    /// Answered by `Result<Exclusion, _>`.
    Explain(Subject, [Cell; 2]),
    /// Answered by `Result<Vec<Frame>, _>`.
    Replay(Subject),
    /// These rows, or else all combinations. Answered by `Result<String, _>`.
    Export { subject: Subject, rows: Option<Table>, format: table::Format, labels: LabelStyle },
    /// Rows of names to keep. Answered by `Result<Offer, _>`.
    Offer(Subject, Vec<Vec<String>>),
    /// Answered by a [`ReadModel`].
    ReadPict { text: String, separator: Option<char> },
    /// The document's model of that number. Answered by `Result<Exported, _>`.
    WritePict(Box<Document>, usize),
    /// Answered by `Result<table::ReadSuite, _>`.
    ReadSuite(Model, String),
}

#[derive(Default)]
pub struct Session {
    last: Option<(Subject, Plan)>,
}

impl Session {
    pub fn serve(&mut self, request: Request, listener: &mut impl Listener) {
        match request {
            Request::Survey(subject, selection) => listener.hear(survey::survey(self.plan(subject), &selection)),
            Request::Search(subject, selection) => {
                let report = &mut |step| listener.hear(step);
                let last = self.with_plan(subject, |plan| listing::search(plan, &selection, report));
                listener.hear(Step::Finished(last));
            }
            Request::Page { subject, first, count } => {
                listener.hear(self.with_plan(subject, |plan| plan.page(&BigUint::from_bytes_le(&first), count)));
            }
            Request::Curve { sizes, rows } => listener.hear(pairs::covered_after_each(&sizes, &rows)),
            Request::Explain(subject, pair) => {
                listener.hear(self.with_plan(subject, |plan| pairs::explain(plan, pair)))
            }
            Request::Replay(subject) => listener.hear(self.with_plan(subject, replay::replay)),
            Request::Export { subject, rows, format, labels } => {
                listener.hear(
                    self.with_plan(subject, |plan| export(plan, rows, format, labels, (&[], &mut |_| Vec::new()))),
                );
            }
            Request::Offer(subject, rows) => listener.hear(subject.offer(rows)),
            Request::ReadPict { text, separator } => listener.hear(files::read_pict(&text, separator)),
            Request::WritePict(document, model) => {
                let written = pict::write(&document, model).map_err(first_error);
                listener.hear(written.map(|export| Exported { text: export.text, notes: export.notes }));
            }
            Request::ReadSuite(model, text) => {
                listener.hear(table::read_suite(&model, &text, pict::Syntax::default().negative));
            }
        }
    }

    fn plan(&mut self, subject: Subject) -> Result<&Plan, Vec<Diagnostic>> {
        let plan =
            self.last.take().filter(|last| last.0 == subject).map_or_else(|| subject.plan(), |last| Ok(last.1))?;
        Ok(&self.last.insert((subject, plan)).1)
    }

    fn with_plan<T>(
        &mut self,
        subject: Subject,
        work: impl FnOnce(&Plan) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        work(self.plan(subject).map_err(first_error)?)
    }
}
