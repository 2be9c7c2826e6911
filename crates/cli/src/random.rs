//! `partwise random`

use crate::input::ModelArgs;
use crate::{Outcome, Stop, diagnostics, output};
use partwise_analysis::junit::Style;
use partwise_analysis::random::sequences::{Failure, MAX_REGRESSION_TESTS, MAX_TESTS, SequenceTest, SequenceVerdict};
use partwise_analysis::random::{self, SequencesReport};
use partwise_message::{Diagnostic, msg};
use serde_json::{Value, json};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A Java file, or a .toml document with a source
    file: PathBuf,
    #[arg(long, ignore_case = true, default_value = "feedback")]
    strategy: Strategy,
    /// How many tests to run [default: 5000 with feedback, otherwise 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_TESTS)))]
    tests: Option<u32>,
    /// The same seed gives the same tests everywhere
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// [default: a report for people]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// With a JUnit format, write the tests and the source into this folder
    #[arg(long, value_name = "FOLDER")]
    into: Option<PathBuf>,
    /// Test this class. May be repeated [default: all that a caller would use]
    #[arg(long, value_name = "NAME")]
    class: Vec<String>,
    /// Call this method, besides the constructors. May be repeated [default: all]
    #[arg(long, value_name = "NAME")]
    method: Vec<String>,
    /// A boolean method that must be true of every object, or pair of objects. May be repeated
    #[arg(long, value_name = "NAME")]
    contract: Vec<String>,
    /// A boolean method that says whether an object is worth extending. May be repeated
    #[arg(long, value_name = "NAME")]
    filter: Vec<String>,
    /// Switch off a built-in filter. May be repeated
    #[arg(long, value_name = "FILTER", ignore_case = true, value_delimiter = ',')]
    no_filter: Vec<Filter>,
    /// The values of a parameter without feedback, as in a=1..10. May be repeated
    #[arg(long, value_name = "NAME=RANGE", value_parser = named)]
    range: Vec<(String, String)>,
    /// The lengths of a parameter without feedback, as in xs=0..20. May be repeated
    #[arg(long, value_name = "NAME=RANGE", value_parser = named)]
    length: Vec<(String, String)>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Strategy {
    /// Single calls on values that are uniform over their ranges
    Uniform,
    /// Single calls on values built from atoms, round by round
    Typed,
    /// Call sequences, each extending earlier ones
    Feedback,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Filter {
    Equals,
    Null,
    Exception,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Json,
    /// JUnit 5
    #[value(alias = "junit5")]
    Junit,
    Junit4,
}

fn named(text: &str) -> Result<(String, String), String> {
    let (name, range) = text.split_once('=').ok_or_else(|| msg!("random.cli.named-range").to_string())?;
    Ok((name.trim().to_owned(), range.to_owned()))
}

pub fn run(args: Args) -> Outcome {
    let mut input = ModelArgs { file: args.file, model: None }.open_code()?;
    let settings = &mut input.document.random;
    for (own, given) in [(&mut settings.classes, args.class), (&mut settings.methods, args.method)] {
        if !given.is_empty() {
            *own = given;
        }
    }
    settings.contracts.extend(args.contract);
    settings.filters.extend(args.filter);
    let named: Vec<_> = args.range.iter().chain(&args.length).map(|(name, _)| name.clone()).collect();
    settings.ranges.splice(..0, args.range);
    settings.lengths.splice(..0, args.length);
    settings.equals_filter_off |= args.no_filter.contains(&Filter::Equals);
    settings.null_filter_off |= args.no_filter.contains(&Filter::Null);
    settings.exception_filter_off |= args.no_filter.contains(&Filter::Exception);
    random::check_ranges(&input.document, &named).map_err(|error| input.fail([error]))?;
    let (strategy, usual_count) = match args.strategy {
        Strategy::Uniform => (random::SequenceStrategy::Uniform, 1_000),
        Strategy::Typed => (random::SequenceStrategy::Typed, 1_000),
        Strategy::Feedback => (random::SequenceStrategy::Feedback, 5_000),
    };
    let (count, source) = (args.tests.unwrap_or(usual_count), &input.document.source);
    let finish = |mut outcome: random::FinishedSession| -> Result<bool, Stop> {
        input.report(outcome.warnings());
        let text = match args.format {
            Some(Format::Json) => {
                let tests: Vec<_> = outcome.tests().map(test_json).collect();
                let failures: Vec<_> =
                    outcome.report.failures.iter().map(|failure| failure_json(failure, source)).collect();
                format!("{:#}\n", json!({ "tests": tests, "failures": failures, "counts": outcome.report.counts }))
            }
            Some(format) => {
                let style = if matches!(format, Format::Junit4) { Style::Four } else { Style::Five };
                let export = outcome.junit(MAX_REGRESSION_TESTS, style);
                output::files(&[vec![export.test], export.sources].concat(), args.into.as_deref())?;
                String::new()
            }
            None => for_people(&outcome.report, strategy, source),
        };
        let (counts, first) = (outcome.report.counts, outcome.report.first_unfinished.join(" "));
        if args.format.is_some() && counts.unfinished > 0 {
            let warning =
                Diagnostic::warning(msg!("random.unfinished", count = counts.unfinished, all = counts.sequences));
            diagnostics::show(&warning.hint(msg!("random.cli.first", code = first)), None, "", None);
        }
        output::print(&text).map(|()| outcome.report.passes())
    };
    let mut progress = |partial: &SequencesReport| {
        crate::progress::stage(msg!("random.progress", done = partial.counts.sequences, count = count));
    };
    let finished = random::test_classes(&input.document, strategy, count, args.seed, &mut progress, finish);
    finished.map_err(|error| input.fail([error]))?
}

/// Statements that need no test framework, of which the last throws.
fn statements(failure: &Failure) -> Vec<String> {
    let check = failure.condition.iter().map(|condition| format!("if (!({condition})) throw new AssertionError();"));
    failure.code.iter().cloned().chain(check).collect()
}

fn test_json(test: SequenceTest) -> Value {
    let verdict = match test.verdict {
        SequenceVerdict::Failed(_) => "failed",
        SequenceVerdict::Threw(_) | SequenceVerdict::Wasted => "threw",
        SequenceVerdict::Unfinished => "unfinished",
        _ => "passed",
    };
    json!({ "code": test.code.join("\n"), "result": test.result, "verdict": verdict })
}

fn failure_json(failure: &Failure, source: &str) -> Value {
    json!({
        "contract": failure.key,
        "code": statements(failure).join("\n"),
        "message": failure.message.to_string(),
        "line": failure.span.map(|span| span.line_column(source).0),
        "occurrences": failure.occurrences,
    })
}

fn for_people(report: &SequencesReport, strategy: random::SequenceStrategy, source: &str) -> String {
    let mut lines = vec![report.summary().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")];
    let first = report.first_unfinished.join(" ");
    lines.extend((!first.is_empty()).then(|| msg!("random.cli.first", code = first).to_string()));
    if strategy == random::SequenceStrategy::Feedback {
        let counts = report.counts;
        let pruned = msg!(
            "random.cli.pruned",
            equal = counts.pruned_equal,
            null = counts.pruned_null,
            threw = counts.pruned_exception,
            own = counts.pruned_by_user,
        );
        lines.push(pruned.to_string());
    }
    for failure in &report.failures {
        lines.extend([String::new(), failure.message.to_string()]);
        lines.extend(failure.statements.iter().map(|statement| format!("    {statement}")));
        lines.push(failure.origin(source).iter().map(ToString::to_string).collect::<Vec<_>>().join(" "));
    }
    lines.join("\n") + "\n"
}
