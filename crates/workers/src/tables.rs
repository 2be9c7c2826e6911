//! What the page asks its table worker. A [`Session`] only remembers the last plan.

use crate::ReplySink;
use partwise_combinatorics::{BigUint, Cell, Table};
use partwise_document::{Document, Model, Selection};
use partwise_formats::import::{Hints, import};
use partwise_formats::{pict, project, table, tsl};
use partwise_message::Diagnostic;
use partwise_suites::{
    ConstrainedModel, Export, Plan, SearchUpdate, Suite, covered_after_each, explain, first_error, replay, search,
    survey,
};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Everything that can be had at once. Answered by a `Survey`.
    Survey(ConstrainedModel, Selection),
    /// One criterion at the selection's effort. Answered by [`SearchUpdate`]s.
    Search(ConstrainedModel, Selection),
    /// Rows of ACoC, from the row whose number has these little-endian bytes. Answered by `Result<Table, _>`.
    Page { constrained: ConstrainedModel, first: Vec<u8>, count: usize },
    /// How many pairs the rows hold after each of them. Answered by `Option<Vec<u64>>`.
    Curve { sizes: Vec<usize>, rows: Table },
    /// Answered by `Result<Exclusion, _>`.
    Explain(ConstrainedModel, [Cell; 2]),
    /// Answered by `Result<Vec<ReplayStep>, _>`.
    Replay(ConstrainedModel),
    /// Answered by `Result<Vec<u8>, _>`.
    Export(ConstrainedModel, Suite, Export),
    /// Rows of names to keep. Answered by `Result<CheckedRows, _>`.
    CheckRowsToKeep(ConstrainedModel, Vec<Vec<String>>),
    /// Answered by an `Import`.
    Import(String, Hints),
    /// Java files and zips, each with its path. Answered by `Result<project::Project, _>`.
    ReadProject(Vec<(String, Vec<u8>)>),
    /// The document's model of that number. Answered by `Result<ModelFile, _>`.
    WritePict(Box<Document>, usize),
    /// The same as a TSL specification.
    WriteTsl(Box<Document>, usize),
    /// Answered by `Result<table::ReadSuite, _>`.
    ReadSuite(Model, String),
}

#[derive(Default)]
pub struct Session {
    last: Option<(ConstrainedModel, Plan)>,
}

impl Session {
    pub fn serve(&mut self, request: Request, replies: &mut impl ReplySink) {
        match request {
            Request::Survey(constrained, selection) => replies.send(survey(self.plan(constrained), &selection)),
            Request::Search(constrained, selection) => {
                let report = &mut |step| replies.send(step);
                let last = self.with_plan(constrained, |plan| search(plan, &selection, report));
                replies.send(SearchUpdate::Finished(last));
            }
            Request::Page { constrained, first, count } => {
                replies.send(self.with_plan(constrained, |plan| plan.page(&BigUint::from_bytes_le(&first), count)));
            }
            Request::Curve { sizes, rows } => replies.send(covered_after_each(&sizes, &rows)),
            Request::Explain(constrained, pair) => {
                replies.send(self.with_plan(constrained, |plan| explain(plan, pair)))
            }
            Request::Replay(constrained) => replies.send(self.with_plan(constrained, replay)),
            Request::Export(constrained, suite, export) => {
                replies.send(self.with_plan(constrained, |plan| export.bytes(plan, &suite, None)));
            }
            Request::CheckRowsToKeep(constrained, rows) => replies.send(constrained.check_rows_to_keep(rows)),
            Request::Import(text, hints) => replies.send(import(&text, &hints)),
            Request::ReadProject(files) => replies.send(project::read(files)),
            Request::WritePict(document, model) => replies.send(pict::write(&document, model).map_err(first_error)),
            Request::WriteTsl(document, model) => replies.send(tsl::write(&document, model).map_err(first_error)),
            Request::ReadSuite(model, text) => {
                replies.send(table::read_suite(&model, &text, pict::Syntax::default().negative));
            }
        }
    }

    fn plan(&mut self, constrained: ConstrainedModel) -> Result<&Plan, Vec<Diagnostic>> {
        let plan = self
            .last
            .take()
            .filter(|last| last.0 == constrained)
            .map_or_else(|| constrained.plan(), |last| Ok(last.1))?;
        Ok(&self.last.insert((constrained, plan)).1)
    }

    fn with_plan<T>(
        &mut self,
        constrained: ConstrainedModel,
        work: impl FnOnce(&Plan) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        work(self.plan(constrained).map_err(first_error)?)
    }
}
