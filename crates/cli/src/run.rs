//! `partwise run`

pub mod json;
pub mod text;

use crate::choice::ChoiceArgs;
use crate::file::File;
use crate::input::{Input, ModelArgs};
use crate::{Outcome, Stop, diagnostics, generate, output, progress};
use partwise_analysis::goals::GoalFinding;
use partwise_analysis::junit;
use partwise_analysis::junit::Style;
use partwise_analysis::run::{self, MutantStatus, Options, Run, Setup, Status};
use partwise_combinatorics::Table;
use partwise_message::{Field, msg};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    choice: ChoiceArgs,
    /// Run this call, or these statements, in place of the document's tests. May be repeated
    #[arg(long, value_name = "CALL", allow_hyphen_values = true, conflicts_with_all = ["criterion", "strength", "convention"])]
    call: Vec<String>,
    /// Give the rows values at the edges of their blocks
    #[arg(long)]
    boundary_values: bool,
    /// Measure and mutate this method [default: the function under test]
    #[arg(long, value_name = "NAME")]
    method: Option<String>,
    /// [default: a report for people]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Draw basic blocks, not single statements
    #[arg(long)]
    blocks: bool,
    /// Write an export's files into this folder; for JUnit that includes the source
    #[arg(long, value_name = "FOLDER", requires = "format")]
    into: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Json,
    /// JUnit 5
    #[value(alias = "junit5")]
    Junit,
    /// JUnit 5, as parameterized tests
    JunitParameterized,
    Junit4,
    /// The flow graph
    Svg,
    /// The flow graph, for Graphviz
    Dot,
}

pub fn run(args: Args) -> Outcome {
    let mut input = args.model.open()?;
    if !args.call.is_empty() {
        input.document.calls.clone_from(&args.call);
    }
    let setup = setup(&args, &input)?;
    let options =
        Options { method: args.method.clone().unwrap_or_default(), blocks: args.blocks, ..Options::default() };
    let mut run =
        Run::start(setup, &input.document, input.index, &options, None).map_err(|error| match error.place.field {
            Field::Text => diagnostics::fail(error),
            _ => input.fail([error]),
        })?;
    report_problems(&args, &input, run.report())?;

    let format = match args.format {
        None => {
            output::print(&text::results(run.report()))?;
            return output::print(&text::advice(finish(&mut run))).map(|()| all_pass(&run));
        }
        Some(Format::Json) => {
            let file = junit::File { name: "run.json".into(), text: json::write(finish(&mut run), &input) };
            return output::files(&[file], args.into.as_deref()).map(|()| all_pass(&run));
        }
        Some(Format::Junit) => run::ExportFormat::Junit(Style::Five),
        Some(Format::JunitParameterized) => run::ExportFormat::Junit(Style::Parameterized),
        Some(Format::Junit4) => run::ExportFormat::Junit(Style::Four),
        Some(Format::Svg) => run::ExportFormat::Svg,
        Some(Format::Dot) => run::ExportFormat::Dot,
    };
    output::files(&run.export(format).map_err(diagnostics::fail)?, args.into.as_deref()).map(|()| all_pass(&run))
}

pub fn finish(run: &mut Run) -> &run::Report {
    progress::stage(msg!("cli.mutating"));
    while run.advance().is_some() {
        let report = run.report();
        if let Some(mutants) = &report.mutants {
            let unmet = report.requirements.iter().filter(|each| each.tests.is_empty()).map(|each| &each.finding);
            let alive = mutants.iter().filter(|each| each.status() == MutantStatus::Survived).map(|each| &each.finding);
            let open = unmet.chain(alive).filter(|finding| finding.as_ref().is_none_or(GoalFinding::is_undecided));
            progress::stage(msg!("cli.advising", count = open.count()));
        }
    }
    run.report()
}

fn setup(args: &Args, input: &Input) -> Result<Setup, Stop> {
    let model = input.document.models.get(input.index).filter(|_| !input.document.source.trim().is_empty());
    let columns = model.map_or(0, |model| model.characteristics.len());
    let (mut conditions, mut rows) = (input.conditions()?, Table::new(columns));
    let mut boundaries = Vec::new();
    let wants_rows = args.call.is_empty() && columns > 0;
    if wants_rows {
        let selection = args.choice.selection(input.index)?;
        let mut plan = input.plan(&mut conditions, Some(&selection))?;
        let suite = generate::suite(input, &mut plan, &selection, None)?;
        let listed = plan.each_test(&suite, &mut |row| {
            rows.push(row);
            rows.len() <= run::MOST_TESTS
        });
        listed.map_err(|error| input.fail([error]))?;
        boundaries = suite.boundary_tests().to_vec();
    }
    Setup::with_values(&input.document, &mut conditions, wants_rows.then_some(&rows), &boundaries, args.boundary_values)
        .map_err(|error| input.fail([error]))
}

fn all_pass(run: &Run) -> bool {
    run.report().count(Status::Failed) == 0
}

/// Any error among them is bad input.
fn report_problems(args: &Args, input: &Input, found: &run::Report) -> Result<(), Stop> {
    let mut problems: Vec<_> = found.problems.iter().chain(found.tests.iter().flat_map(|test| &test.problem)).collect();
    problems.dedup();
    for &problem in &problems {
        match problem.place.field {
            Field::Call(index) if !args.call.is_empty() => {
                File::new("--call", args.call[index as usize].clone()).report([problem.clone()]);
            }
            _ => input.report([problem.clone()]),
        }
    }
    if problems.iter().any(|problem| problem.is_error()) { Err(Stop::BadInput) } else { Ok(()) }
}
