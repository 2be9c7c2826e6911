//! A run as a worker serves it. Each request says in full what it is about, so a new worker can take over at any time.

use partwise_analysis::conditions;
use partwise_analysis::junit::File;
use partwise_analysis::run::{ExportFormat, Options, Report, Run, Setup, Update, Walk};
use partwise_combinatorics::Table;
use partwise_document::Document;
use partwise_message::Diagnostic;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub document: Document,
    pub model: usize,
    /// The suite, unless the model has no characteristics.
    pub rows: Option<Table>,
    /// Whether the rows get boundary values.
    pub at_boundary: bool,
    pub options: Options,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    Report,
    /// The next slice of the later stages.
    Advance,
    Walk(u32),
    Export(ExportFormat),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request {
    pub job: Job,
    pub task: Task,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    /// Also the answer to `Advance` from a worker that had to start afresh.
    Report(Box<Report>),
    Update(Update),
    Finished,
    Walk(Option<Walk>),
    Files(Vec<File>),
}

#[derive(Default)]
pub struct Session {
    conditions: crate::conditions::Session,
    current: Option<(Job, Run)>,
}

impl Session {
    pub fn serve(&mut self, Request { job, task }: Request) -> Result<Answer, Diagnostic> {
        let (run, is_new) = match self.current.take() {
            Some((known, run)) if known == job => (run, false),
            other => {
                let conditions = self.conditions.conditions(&conditions::ConditionsTask::new(&job.document, job.model));
                let setup = Setup::with_values(&job.document, conditions, job.rows.as_ref(), job.at_boundary)?;
                (Run::start(setup, &job.document, job.model, &job.options, other.map(|old| old.1))?, true)
            }
        };
        let run = &mut self.current.insert((job, run)).1;
        Ok(match task {
            Task::Advance if !is_new => run.advance().map_or(Answer::Finished, Answer::Update),
            Task::Report | Task::Advance => Answer::Report(run.report().clone().into()),
            Task::Walk(test) => Answer::Walk(run.walk(test as usize)),
            Task::Export(format) => Answer::Files(run.export(format)?),
        })
    }
}
