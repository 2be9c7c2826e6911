//! What the page asks about running tests on the code. The session keeps the last run, to go on with it.

use partwise_analysis::conditions::{Conditions, ConditionsTask};
use partwise_analysis::junit::File;
use partwise_analysis::run::{ExportFormat, Options, Report, Run, Setup, Update, Walk};
use partwise_analysis::unit::{Requirements, TestSource};
use partwise_combinatorics::Table;
use partwise_document::{Document, Selection};
use partwise_message::Diagnostic;
use partwise_suites::{BoundaryTest, ConstrainedModel, first_error, for_criteria};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub document: Document,
    pub model: usize,
    /// The suite, unless the model has no characteristics.
    pub rows: Option<Table>,
    /// What each row is there for, if it is the boundary suite.
    pub boundaries: Vec<BoundaryTest>,
    /// Whether the rows get values at the edges of their blocks.
    pub at_boundary: bool,
    pub options: Options,
    pub tests: TestSource,
    /// What JUnit tests are held to, unless the model has no characteristics. The selection names no view.
    pub criterion: Option<(ConstrainedModel, Selection)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    /// Answered by [`Reply::Report`].
    Report,
    /// Does the next piece of the work on mutants and advice. Answered by [`Reply::Update`] or [`Reply::Finished`].
    Advance,
    /// The steps of the test of this number. Answered by [`Reply::Walk`].
    Walk(u32),
    /// Answered by [`Reply::Files`].
    Export(ExportFormat),
    /// Writes calls that were offered into the JUnit classes. Answered by [`Reply::Junit`].
    Add(Vec<String>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request {
    pub job: Job,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    /// Also the answer to `Advance` from a worker that had to start afresh.
    Report(Box<Report>),
    Update(Update),
    Finished,
    Walk(Option<Walk>),
    Files(Vec<File>),
    /// The new text of the JUnit classes.
    Junit(String),
}

#[derive(Default)]
pub struct Session {
    conditions: crate::conditions::Session,
    current: Option<(Job, Run)>,
    /// The last setup, and its job less what it does not depend on.
    setup: Option<(Job, Setup)>,
}

impl Session {
    /// An edit of the JUnit classes solves no condition again.
    fn setup(&mut self, job: &Job) -> Result<Setup, Diagnostic> {
        let document = Document { junit: String::new(), ..job.document.clone() };
        let key = Job { document, options: Options::default(), ..job.clone() };
        let known = self.setup.take().filter(|(known, _)| *known == key);
        let setup = known.map_or_else(|| self.new_setup(job), |(_, setup)| Ok(setup))?;
        Ok(self.setup.insert((key, setup)).1.clone())
    }

    fn new_setup(&mut self, job: &Job) -> Result<Setup, Diagnostic> {
        let task = ConditionsTask::new(&job.document, job.model);
        let of_model = (job.tests != TestSource::Junit).then(|| {
            let conditions = self.conditions.conditions(&task);
            Setup::with_values(&job.document, conditions, job.rows.as_ref(), &job.boundaries, job.at_boundary)
        });
        let mut source = || self.conditions.source(&task.source);
        let setup = match of_model {
            Some(setup) if job.tests == TestSource::Model => return setup,
            Some(Ok(setup)) => setup.with_junit(),
            Some(Err(problem)) => Setup::of_junit(source()).noting(problem),
            None => Setup::of_junit(source()),
        };
        let Some((constrained, selection)) = &job.criterion else { return Ok(setup) };
        let conditions = Conditions::with_source(&task, Some(source()));
        let constrained = ConstrainedModel { model: for_criteria(&constrained.model), ..constrained.clone() };
        let plan = Requirements::check(&conditions).and_then(|()| constrained.plan().map_err(first_error));
        Ok(match plan.and_then(|plan| Requirements::new(conditions, plan, selection)) {
            Ok(requirements) => setup.held_to(Rc::new(requirements)),
            Err(problem) => setup.noting(problem),
        })
    }

    pub fn serve(&mut self, Request { job, action }: Request) -> Result<Reply, Diagnostic> {
        let (run, is_new) = match self.current.take() {
            Some((known, run)) if known == job => (run, false),
            other => {
                let setup = self.setup(&job)?;
                (Run::start(setup, &job.document, job.model, &job.options, other.map(|old| old.1))?, true)
            }
        };
        let run = &mut self.current.insert((job, run)).1;
        Ok(match action {
            Action::Advance if !is_new => run.advance().map_or(Reply::Finished, Reply::Update),
            Action::Report | Action::Advance => Reply::Report(run.report().clone().into()),
            Action::Walk(test) => Reply::Walk(run.walk(test as usize)),
            Action::Export(format) => Reply::Files(run.export(format)?),
            Action::Add(calls) => Reply::Junit(run.add_to_junit(&calls)?),
        })
    }
}
