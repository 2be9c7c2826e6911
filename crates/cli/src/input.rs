//! The document and model that a command works on, with their problems shown in the file that they came from.

use crate::file::File;
use crate::{Stop, progress};
use partwise_analysis::conditions::{self, Conditions, ConditionsTask, Inference};
use partwise_combinatorics::BigUint;
use partwise_document::{Document, Model, Selection};
use partwise_formats::pict::{self, Syntax};
use partwise_formats::toml;
use partwise_formats::toml::locate;
use partwise_message::{Diagnostic, Field, msg};
use partwise_suites::{Plan, Suite, holds_any, name_cells};
use std::path::PathBuf;

/// The arguments that name a model.
#[derive(clap::Args)]
pub struct ModelArgs {
    /// A .toml document; any other name is read as a PICT model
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
    /// Present for a PICT file.
    pub syntax: Option<Syntax>,
}

impl ModelArgs {
    fn is_document(&self) -> bool {
        self.file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    }

    /// The same as [`open`](Self::open), except that any other name than a document's is read as Java.
    pub fn open_code(&self) -> Result<Input, Stop> {
        if self.is_document() {
            return self.open();
        }
        let file = File::read(&self.file)?;
        let document = Document { source: file.text.clone(), ..Document::default() };
        Ok(Input { file, document, index: 0, syntax: None })
    }

    pub fn open(&self) -> Result<Input, Stop> {
        let file = File::read(&self.file)?;
        let mut input = if self.is_document() {
            let document = toml::read(&file.text).map_err(|error| file.fail([error]))?;
            Input { file, document, index: 0, syntax: None }
        } else {
            let syntax = Syntax::of(&file.text);
            Input::from_pict(file, syntax)?
        };
        if let Some(wanted) = &self.model {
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
    pub fn from_pict(file: File, syntax: Syntax) -> Result<Self, Stop> {
        let import = pict::read(&file.text, syntax).map_err(|mut errors| {
            if file.text.contains("[[models]]") {
                errors[0].hint = Some(msg!("cli.hint-document").into());
            }
            file.fail(errors)
        })?;
        file.report(import.warnings);
        Ok(Self { file, document: import.document, index: 0, syntax: Some(syntax) })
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
        self.checked(conditions::plan(self.model()?.clone(), &self.inferred(conditions, selection)))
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
        for problem in problems {
            let span = || match self.syntax {
                _ if self.file.text == self.document.source => {
                    problem.place.span.filter(|_| problem.place.field == Field::Source)
                }
                Some(syntax) => pict::locate(&self.file.text, syntax, &self.document.models[0], problem.place),
                None => locate(&self.file.text, self.index, problem.place),
            };
            self.file.report_at(&problem, span);
        }
    }

    pub fn fail(&self, problems: impl IntoIterator<Item = Diagnostic>) -> Stop {
        self.report(problems);
        Stop::BadInput
    }
}
