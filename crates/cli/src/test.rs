//! `partwise test`

mod files;
mod json;
mod text;
mod verdict;

use crate::choice::ChoiceArgs;
use crate::run::finish;
use crate::{Outcome, Stop, diagnostics, output};
use files::Files;
use partwise_analysis::conditions::{Conditions, ConditionsTask};
use partwise_analysis::run::{ALL_METHODS, Options, Run, Setup, Status};
use partwise_analysis::unit::Requirements;
use partwise_document::Selection;
use partwise_java::Program;
use partwise_message::{Diagnostic, Field, msg};
use partwise_suites::for_criteria;
use std::path::PathBuf;

/// The steps that are shared out among the tests that do not finish in the usual number: some seconds.
const PATIENCE: u64 = 600_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// Java files, and folders or zips of them. A .toml document gives the model, and any code or tests that they lack
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The document's model to use [default: the first]
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    #[command(flatten)]
    choice: ChoiceArgs,
    /// Measure and mutate only this method [default: all that are not tests]
    #[arg(long, value_name = "NAME")]
    method: Option<String>,
    /// [default: a report for people]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Json,
}

pub fn run(args: Args) -> Outcome {
    let mut files = Files::read(&args.files, args.model.clone())?;
    let selection = args.choice.selection(files.input.as_ref().map_or(0, |input| input.index))?;
    let mut setup = setup(&args, &mut files, &selection)?;
    setup.budget.patience = PATIENCE;
    let options = Options { method: args.method.unwrap_or(ALL_METHODS.into()), ..Options::default() };
    let started = Run::start(setup, &files.document, selection.model, &options, None);
    let mut run = started.map_err(|error| match error.place.field {
        Field::Text => diagnostics::fail(error),
        _ => files.fail([error]),
    })?;

    let report = run.report();
    files.report(report.problems.iter().cloned());
    let is_sound = !report.problems.iter().any(Diagnostic::is_error);
    if report.tests.is_empty() {
        let error = Diagnostic::error(msg!("cli.no-junit")).hint(msg!("cli.hint-junit"));
        return Err(if is_sound { diagnostics::fail(error) } else { Stop::BadInput });
    }
    let all_pass = report.count(Status::Failed) + report.count(Status::NotRun) == 0;
    match args.format {
        None if !text::has_run(report) => output::print(&text::results(report, &files))?,
        None => {
            output::print(&text::results(report, &files))?;
            output::print(&text::advice(finish(&mut run), &files, &selection))?;
        }
        Some(Format::Json) => output::print(&json::write(finish(&mut run), &files, &selection))?,
    }
    if is_sound { Ok(all_pass) } else { Err(Stop::BadInput) }
}

fn setup(args: &Args, files: &mut Files, selection: &Selection) -> Result<Setup, Stop> {
    let source = Program::compile(&files.document.source);
    let setup = Setup::of_junit(source.clone());
    let ChoiceArgs { criterion, strength, convention, .. } = args.choice;
    let is_asked = criterion.is_some() || strength.is_some() || convention.is_some() || args.model.is_some();
    let Some(input) = &mut files.input else {
        let option = if args.model.is_some() { "--model" } else { "--criterion" };
        let error = || diagnostics::fail(Diagnostic::error(msg!("cli.needs-document", option = option)));
        return if is_asked { Err(error()) } else { Ok(setup) };
    };
    if !is_asked && input.document.models.get(input.index).is_none_or(|model| model.characteristics.is_empty()) {
        return Ok(setup);
    }
    input.document.models[input.index] = for_criteria(input.model()?);
    let (files, task) = (&*files, ConditionsTask::new(&files.document, selection.model));
    let mut conditions = Conditions::with_source(&task, Some(source));
    match (Requirements::check(&conditions), &files.input) {
        (Ok(()), Some(input)) => {
            let plan = input.plan(&mut conditions, Some(selection))?;
            let requirements = Requirements::new(conditions, plan, selection).map_err(|error| files.fail([error]))?;
            Ok(setup.held_to(requirements.into()))
        }
        (Err(problem), _) if problem.is_error() => Err(files.fail(conditions.problems)),
        (problem, _) => Ok(problem.err().into_iter().fold(setup, Setup::noting)),
    }
}
