//! The document and model that a command works on, with their problems shown in the file that they came from.

use crate::file::File;
use crate::{Stop, progress};
use partwise_analysis::conditions::{Conditions, ConditionsTask, Inference};
use partwise_combinatorics::BigUint;
use partwise_document::{Document, Model, Selection};
use partwise_formats::import::{self, Content, Expected, Hints, Import, Kind};
use partwise_message::{Diagnostic, Place, Span, msg};
use partwise_suites::{Plan, Suite, holds_any, name_cells};
use std::path::{Path, PathBuf};

/// The arguments that name a model.
#[derive(clap::Args)]
pub struct ModelArgs {
    /// A .toml document; any other file is recognised by its content, such as a PICT model
    pub file: PathBuf,
    /// The model to use [default: the first]
    #[arg(long, value_name = "NAME")]
    pub model: Option<String>,
}

/// A document, the file that it came from, and the model being worked on.
pub struct Input {
    pub file: File,
    pub document: Document,
    /// The model's number. The document may have no model at all.
    pub index: usize,
    /// The name of the file's format, and what it was imported with.
    format: String,
    hints: Hints,
    is_java: bool,
}

impl ModelArgs {
    /// The same as [`open`](Self::open), except that any other name than a document's is read as Java.
    pub fn open_code(&self) -> Result<Input, Stop> {
        self.open_as(Expected::Java)
    }

    pub fn open(&self) -> Result<Input, Stop> {
        self.open_as(Expected::Model)
    }

    fn open_as(&self, expected: Expected) -> Result<Input, Stop> {
        let mut input = Input::import(File::read(&self.file)?, expected)?;
        // A Java file has no models to choose from.
        if let Some(wanted) = self.model.as_ref().filter(|_| !input.is_java) {
            let names = || input.document.models.iter().map(|model| model.name.as_str());
            let found = names().position(|name| name == wanted);
            input.index =
                found.or_else(|| names().position(|name| name.eq_ignore_ascii_case(wanted))).ok_or_else(|| {
                    let known: Vec<_> = names().map(|name| format!("“{name}”")).collect();
                    let error = Diagnostic::error(msg!("cli.unknown-model", name = wanted));
                    input.file.fail([error.hint(msg!("cli.hint-models", names = known)).suggest(wanted, names())])
                })?;
        }
        Ok(input)
    }
}

impl Input {
    /// Warnings about the file have been reported.
    pub fn import(file: File, expected: Expected) -> Result<Self, Stop> {
        let extension = Path::new(&file.name).extension().unwrap_or_default().to_string_lossy().into();
        let hints = Hints { extension, expected, separator: None };
        let Import { kind, format, content } = import::import(&file.text, &hints);
        let refuse = |error: Diagnostic| file.fail([error.hint(msg!("cli.hint-formats"))]);
        let document = match content {
            Ok(Content::Document { document, warnings }) => {
                file.report(warnings);
                *document
            }
            Ok(Content::Link(link)) => link.target.open().map_err(|error| file.fail([error]))?,
            Ok(Content::Backup) => return Err(refuse(Diagnostic::error(msg!("cli.backup")))),
            Ok(Content::Suite) => return Err(refuse(Diagnostic::error(msg!("open.table")))),
            Err(mut errors) if matches!(kind, Kind::Table | Kind::Unsupported) => return Err(refuse(errors.remove(0))),
            Err(errors) => return Err(file.fail(errors)),
        };
        Ok(Self { file, document, index: 0, format, hints, is_java: kind == Kind::Java })
    }

    /// The mark that may stand before a negative block in a suite for this model.
    pub fn negative_mark(&self) -> char {
        import::negative_mark(&self.format, &self.file.text, &self.hints)
    }

    pub fn model(&self) -> Result<&Model, Stop> {
        self.document.models.get(self.index).ok_or_else(|| self.file.fail([Diagnostic::error(msg!("cli.no-models"))]))
    }

    /// The model's conditions, compiled. Warnings have been reported.
    pub fn conditions(&self) -> Result<Conditions, Stop> {
        let conditions = Conditions::new(&ConditionsTask::new(&self.document, self.index));
        if conditions.problems.iter().any(Diagnostic::is_error) {
            return Err(self.fail(conditions.problems.into_iter().chain(conditions.source_problems)));
        }
        self.report(
            conditions.problems.iter().chain(conditions.source_problems.iter().filter(|it| !it.is_error())).cloned(),
        );
        Ok(conditions)
    }

    /// The combinations that no input satisfies. With a selection, its rows are made sure of.
    fn inferred(&self, conditions: &mut Conditions, selection: Option<&Selection>) -> Inference {
        progress::stage(msg!("cli.inferring"));
        let inference = conditions.inferred(selection);
        self.file.report((!inference.is_complete).then(|| Diagnostic::warning(msg!("meaning.unfinished"))));
        inference
    }

    /// The model, ready to combine. Its warnings have been reported.
    pub fn plan(&self, conditions: &mut Conditions, selection: Option<&Selection>) -> Result<Plan, Stop> {
        let (model, inference) = (self.model()?.clone(), self.inferred(conditions, selection));
        self.checked(conditions.plan(model, &inference, selection))
    }

    /// The same, even if the rules leave no row.
    pub fn plan_allowing_contradiction(&self) -> Result<Plan, Stop> {
        let inference = self.inferred(&mut self.conditions()?, None);
        let plan = Plan::allowing_contradiction(self.model()?.clone(), &inference.infeasible);
        self.checked(plan.map(|plan| plan.with_undecided(&inference.undecided_sets())))
    }

    /// Says how many of a suite's tests are undecided, and why.
    pub fn report_undecided(&self, plan: &Plan, suite: &Suite) {
        let (model, count) = (plan.model(), plan.undecided_tests(suite));
        let each = plan.undecided().iter().map(|cells| {
            let hint = msg!("cli.settle", rule = model.rule_against(cells));
            Diagnostic::warning(msg!("meaning.undecided", blocks = name_cells(model, cells))).hint(hint)
        });
        let numbers =
            suite.rows().map(|rows| (1_usize..).zip(rows.rows()).filter(|(_, row)| holds_any(plan.undecided(), row)));
        let total = match numbers.map(|rows| Vec::from_iter(rows.map(|row| row.0))) {
            Some(numbers) => msg!("cli.undecided-tests", count = numbers.len(), numbers = numbers),
            None => msg!("cli.undecided-count", number = count.to_string()),
        };
        self.file.report(each.chain((count > BigUint::ZERO).then(|| Diagnostic::warning(total))));
    }

    fn checked(&self, plan: Result<Plan, Vec<Diagnostic>>) -> Result<Plan, Stop> {
        plan.inspect(|plan| self.report(plan.warnings())).map_err(|errors| self.fail(errors))
    }

    /// Their places are fields of the model.
    pub fn report(&self, problems: impl IntoIterator<Item = Diagnostic>) {
        problems.into_iter().for_each(|problem| self.file.report_at(&problem, || self.locate(problem.place)));
    }

    /// Where a place of the document is in its file.
    pub fn locate(&self, place: Place) -> Option<Span> {
        import::locate(&self.format, &self.file.text, &self.hints, &self.document, self.index, place)
    }

    pub fn fail(&self, problems: impl IntoIterator<Item = Diagnostic>) -> Stop {
        self.report(problems);
        Stop::BadInput
    }
}
