//! Running tests on the code, checked against the lecture's figures, brute force and the JVM.

mod additions;
mod coverage;
mod dates;
mod expected;
mod exports;
mod findings;
#[path = "../jvm/mod.rs"]
mod jvm;
mod mutants;
mod results;
mod sources;
mod streams;
mod suggestions;
mod syntax;
mod unit;

use partwise_analysis::conditions::{Conditions, ConditionsTask};
use partwise_analysis::run::{Options, Run, Setup};
use partwise_combinatorics::Table;
use partwise_document::{Criterion, Document, Selection};
use partwise_formats::examples;
use partwise_message::Diagnostic;

const ZOO: &str = include_str!("Zoo.java");
const ZOO_METHODS: [&str; 9] =
    ["precedence", "logic", "text", "loops", "switches", "colour", "exceptions", "recursion", "prints"];

fn document(source: &str, function: &str, calls: &[impl ToString]) -> Document {
    let calls = calls.iter().map(ToString::to_string).collect();
    Document { source: source.into(), function: function.into(), calls, ..Document::default() }
}

fn setup(document: &Document, selection: &Selection) -> Result<Setup, Diagnostic> {
    let task = ConditionsTask::new(document, selection.model);
    let mut conditions = Conditions::new(&task);
    let rows = (!task.model.characteristics.is_empty() && !task.source.is_empty()).then(|| {
        let inference = conditions.inferred(Some(selection));
        let (plan, mut rows) = (
            partwise_analysis::conditions::plan(task.model.clone(), &inference).unwrap(),
            Table::new(task.model.characteristics.len()),
        );
        let keep = &mut |row: &[u16]| {
            rows.push(row);
            true
        };
        plan.each_test(&plan.suite(selection, &mut |_| true).unwrap(), keep).unwrap();
        rows
    });
    Setup::new(document, &mut conditions, rows.as_ref())
}

fn start_with(document: &Document, selection: &Selection, options: &Options) -> Run {
    let started =
        setup(document, selection).and_then(|setup| Run::start(setup, document, selection.model, options, None));
    started.unwrap_or_else(|error| panic!("{error}\n{}", document.source))
}

fn start(document: &Document) -> Run {
    start_with(document, &Selection::default(), &Options::default())
}

fn example(name: &str, criterion: Criterion) -> Run {
    start_with(&examples::open(name).unwrap(), &Selection { criterion, ..Selection::default() }, &Options::default())
}

/// The calls of a method of two ints on every pair from a small range.
fn grid(method: &str) -> Vec<String> {
    (-3..=4).flat_map(|a| (-3..=4).map(move |b| format!("{method}({a}, {b})"))).collect()
}
