//! `partwise compare`

use crate::input::ModelArgs;
use crate::{Outcome, output};
use partwise_analysis::random::compare::{self, Comparison, Metric, SEEDS};
use partwise_document::Selection;
use partwise_message::msg;
use serde_json::{Map, Value, json};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    model: ModelArgs,
    /// The same seed gives the same comparison everywhere
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// [default: a report for people]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// What the chart shows
    #[arg(long, ignore_case = true, default_value = "mutants")]
    measure: Shown,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Json,
    Csv,
    /// The chart
    Svg,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Shown {
    Blocks,
    Edges,
    Mutants,
}

pub fn run(args: Args) -> Outcome {
    let input = args.model.open_code()?;
    let selection = Selection { model: input.index, seed: args.seed, ..Selection::default() };
    let mut progress =
        |partial: &Comparison| crate::progress::stage(msg!("compare.progress", done = partial.seeds, count = SEEDS));
    let comparison = compare::compare(&input.document, &selection, &mut progress);
    let comparison = comparison.map_err(|error| input.fail([error]))?;
    input.report(comparison.notes.iter().cloned());
    let text = match args.format {
        Some(Format::Json) => format!("{:#}\n", to_json(&comparison)),
        Some(Format::Csv) => comparison.to_csv(),
        Some(Format::Svg) => {
            comparison.to_svg(Metric::ALL[args.measure as usize], compare::FILE_SIZE, &ToString::to_string)
        }
        None => {
            comparison.metrics().into_iter().map(|measure| table(&comparison, measure)).collect::<Vec<_>>().join("\n")
        }
    };
    output::print(&text).map(|()| true)
}

fn by_measure(value: impl Fn(usize) -> Value) -> Map<String, Value> {
    Metric::ALL.into_iter().map(|measure| (measure.key().to_owned(), value(measure as usize))).collect()
}

fn to_json(comparison: &Comparison) -> Value {
    let suites = comparison.suites.iter().map(|suite| {
        let random = comparison.random.iter().zip(&suite.matches).map(|(random, found)| {
            let spreads = by_measure(|at| json!({ "spread": found.spreads[at], "wins": found.wins[at] }));
            (random.way.key().to_owned(), Value::from(spreads))
        });
        let score = by_measure(|at| suite.score[at].into());
        json!({ "strategy": suite.kind.key(), "tests": suite.tests, "score": score, "random": Map::from_iter(random) })
    });
    let curves = comparison.random.iter().map(|random| {
        let curve = (1..)
            .zip(&random.curve)
            .map(|(tests, spreads)| json!({ "tests": tests, "score": by_measure(|at| json!(spreads[at])) }));
        json!({ "strategy": random.way.key(), "curve": Value::from_iter(curve) })
    });
    json!({
        "function": comparison.function,
        "seeds": comparison.seeds,
        "total": by_measure(|at| comparison.totals[at].into()),
        "reachable": by_measure(|at| comparison.reachable[at].into()),
        "suites": Value::from_iter(suites),
        "random": Value::from_iter(curves),
    })
}

fn table(comparison: &Comparison, measure: Metric) -> String {
    let at = measure as usize;
    let heads = [msg!("compare.strategy"), msg!("compare.tests"), msg!("compare.its-score")];
    let heads = heads.into_iter().chain(comparison.random.iter().map(|random| random.way.name()));
    let mut rows: Vec<Vec<String>> = vec![heads.map(|head| head.to_string()).collect()];
    for suite in &comparison.suites {
        let spreads = suite.matches.iter().map(|found| found.spreads[at]);
        let spreads = spreads.map(|spread| format!("{} ({}–{})", spread.median, spread.least, spread.greatest));
        rows.push(
            [suite.kind.name().to_string(), suite.tests.to_string(), suite.score[at].to_string()]
                .into_iter()
                .chain(spreads)
                .collect(),
        );
    }
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(column, cell)| format!("  {cell:0$}", width(column)));
        cells.collect::<String>().trim_end().to_owned()
    };
    let title = msg!(
        "compare.cli.title",
        measure = measure.name(),
        reachable = comparison.reachable[at],
        seeds = comparison.seeds
    );
    let findings = comparison.findings(measure).into_iter().map(|finding| finding.to_string());
    [title.to_string()].into_iter().chain(rows.iter().map(line)).chain(findings).map(|line| line + "\n").collect()
}
