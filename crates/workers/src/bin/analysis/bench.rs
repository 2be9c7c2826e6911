//! The functions that the benchmarks in `bench/` call on this worker. The page uses none of them.

use partwise_analysis::conditions::{Conditions, ConditionsTask, ConditionsUpdate, QUICK, RowValues, THOROUGH};
use partwise_analysis::random::compare::compare;
use partwise_analysis::random::{self, SequenceStrategy};
use partwise_analysis::run::{ALL_METHODS, Options, Run, Setup, Status};
use partwise_analysis::unit::TestSource;
use partwise_combinatorics::Table;
use partwise_document::{Model, Selection};
use partwise_formats::{examples, toml};
use partwise_message::Diagnostic;
use partwise_suites::{ConstrainedModel, Plan, Suite};
use partwise_workers::run::{Action, Job, Reply, Request, Session};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

/// Runs a document's calls, also on the mutants if asked, and gives the number of those.
#[wasm_bindgen]
pub fn run_tests(document: &str, mutants: bool) -> Result<usize, String> {
    let mut run = started(document).map_err(|error| error.to_string())?;
    while mutants && run.report().mutants.is_none() {
        run.advance();
    }
    Ok(run.report().score().total)
}

fn started(document: &str) -> Result<Run, Diagnostic> {
    let document = toml::read(document)?;
    let setup = Setup::new(&document, &mut Conditions::new(&ConditionsTask::new(&document, 0)), None)?;
    Run::start(setup, &document, 0, &Options::default(), None)
}

/// What the worker does when the page shows a document's JUnit tests after an edit, for pairwise coverage of its first
/// model, with all methods. Gives the numbers of the tests that pass, and of the mutants if those are asked for.
#[wasm_bindgen]
pub fn run_junit(document: &str, mutants: bool) -> Result<Vec<u32>, String> {
    thread_local!(static SESSION: RefCell<Session> = RefCell::default());
    let document = toml::read(document).map_err(|error| error.to_string())?;
    let constrained = |model: &Model| ConstrainedModel { model: model.clone(), ..ConstrainedModel::default() };
    let criterion = document.models.first().map(|model| (constrained(model), Selection::default()));
    let options = Options { method: ALL_METHODS.into(), ..Options::default() };
    let (model, rows, boundaries, at_boundary) = Default::default();
    let job = Job { document, model, rows, boundaries, at_boundary, options, tests: TestSource::Junit, criterion };
    let ask = |action| {
        let request = Request { job: job.clone(), action };
        SESSION.with_borrow_mut(|session| session.serve(request)).map_err(|error| error.to_string())
    };
    let Reply::Report(mut report) = ask(Action::Report)? else { return Err("no report".into()) };
    while mutants
        && report.mutants.is_none()
        && let Reply::Update(update) = ask(Action::Advance)?
    {
        report.apply(update);
    }
    Ok([report.count(Status::Passed), report.score().total].map(|count| count as u32).into())
}

/// Runs a document to the end. Gives the numbers of findings that are unknown, bounded, proved and
/// calls, for the requirements and then for the mutants; and the number of faulty versions that got a call.
#[wasm_bindgen]
pub fn advise(document: &str) -> Result<Vec<u32>, String> {
    let mut run = started(document).map_err(|error| error.to_string())?;
    while run.advance().is_some() {}
    let (report, mut counts) = (run.report(), vec![0; 9]);
    let requirements = report.requirements.iter().map(|each| (0, &each.finding));
    let mutants = report.mutants.iter().flatten().map(|each| (if each.fault.is_some() { 8 } else { 4 }, &each.finding));
    for (first, finding) in requirements.chain(mutants) {
        match finding.as_ref().map(|finding| usize::from(finding.rank().0)) {
            Some(rank) if first < 8 => counts[first + rank] += 1,
            Some(3) => counts[first] += 1,
            _ => {}
        }
    }
    Ok(counts)
}

/// The values for the first block of a document, found as the page finds them. Gives nothing if
/// the block is undecided, and fails if it is dropped.
#[wasm_bindgen]
pub fn first_values(document: &str) -> Result<Option<String>, String> {
    let document = toml::read(document).map_err(|error| error.to_string())?;
    let mut conditions = Conditions::new(&ConditionsTask::new(&document, 0));
    let mut tries = [QUICK, THOROUGH].into_iter().map(|budget| conditions.values(&[0], false, budget));
    match tries.find(|values| !matches!(values, RowValues::Undecided(_))) {
        Some(RowValues::Found { java, .. }) => Ok(Some(java.join(", "))),
        Some(_) => Err("dropped".into()),
        None => Ok(None),
    }
}

/// Draws inputs for an example in each way, and gives the number of calls made.
#[wasm_bindgen]
pub fn random_calls(example: &str, count: u32) -> Result<u32, String> {
    let report = examples::open(example)
        .and_then(|document| random::inputs(&document, &Selection::default(), count, &mut |_| {}));
    report.map(|report| report.drawn * report.tallies.len() as u32).map_err(|error| error.to_string())
}

/// Runs feedback-directed sequences on an example, and gives their number.
#[wasm_bindgen]
pub fn random_sequences(example: &str, count: u32) -> Result<u32, String> {
    let run = |document| {
        random::test_classes(&document, SequenceStrategy::Feedback, count, 0, &mut |_| {}, |outcome| {
            outcome.report.counts.sequences
        })
    };
    examples::open(example).and_then(run).map_err(|error| error.to_string())
}

/// Compares the strategies on an example, and gives the number of seeds.
#[wasm_bindgen]
pub fn compare_strategies(example: &str) -> Result<u32, String> {
    let comparison =
        examples::open(example).and_then(|document| compare(&document, &Selection::default(), &mut |_| {}));
    comparison.map(|comparison| comparison.seeds).map_err(|error| error.to_string())
}

/// All that the page asks after an edit of one model, with values for its pairwise tests. Gives
/// the number of those, or nothing if the document has no such model.
#[wasm_bindgen]
pub fn examine(document: &str, model: usize) -> Result<Option<usize>, String> {
    let document = toml::read(document).map_err(|error| error.to_string())?;
    let task = ConditionsTask::new(&document, model);
    let mut conditions = Conditions::new(&task);
    let mut inferred = Vec::new();
    conditions.examine(&mut |answer| {
        if let ConditionsUpdate::Compiled { inference, .. } = answer {
            inferred = inference.infeasible;
        }
    });
    let plan = Plan::new(task.model, &inferred).ok().filter(|_| conditions.has_values());
    let suite = plan.and_then(|plan| plan.suite(&Selection::default(), &mut |_| true).ok());
    let rows = suite.iter().filter_map(Suite::rows).flat_map(Table::rows);
    let count = rows
        .map(|row| conditions.values(row, false, QUICK))
        .filter(|values| matches!(values, RowValues::Found { .. }))
        .count();
    Ok((model < document.models.len()).then_some(count))
}
