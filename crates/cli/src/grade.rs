//! `partwise grade`

use crate::choice::ChoiceArgs;
use crate::file::File;
use crate::input::{Input, ModelArgs};
use crate::{Outcome, Stop, diagnostics, output, progress};
use partwise_classroom::grade::{Grade, Grader, RowStatus, labels};
use partwise_combinatorics::Cell;
use partwise_document::{ExerciseKind, Model, Selection};
use partwise_message::{Diagnostic, Message, Span, msg};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

/// The report for people lists this many missing requirements. JSON has up to 10,000.
const MOST_PRINTED: usize = 200;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    model: ModelArgs,
    /// A file of tests, or a folder of such files
    suite: PathBuf,
    #[command(flatten)]
    choice: ChoiceArgs,
    /// The most tests that an answer may have, or 0 for any number [default: the exercise's]
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    /// A test that every answer starts with, as "A1 B2", or "" for none; may be repeated [default: the exercise's]
    #[arg(long, value_name = "LABELS")]
    given: Option<Vec<String>>,
    /// Print JSON instead of a report for people
    #[arg(long, ignore_case = true, value_parser = ["json"])]
    format: Option<String>,
}

pub fn run(args: Args) -> Outcome {
    let input = args.model.open()?;
    input.model()?;
    input.conditions()?;
    let mut grader = grader(&args, &input)?;
    let negative = input.negative_mark();
    if args.suite.is_dir() {
        return folder(&args.suite, &mut grader, negative, args.format.is_some());
    }
    let file = File::read_tests(&args.suite)?;
    let grade = grade(&file, &mut grader, negative).map_err(|error| file.fail([error]))?;
    file.report(grade.problems.iter().cloned());
    output::print(&match args.format {
        Some(_) => format!("{}\n", as_json(&grade, grader.model())),
        None if grade.is_marked() => for_people(&grade, grader.model()),
        None => format!("{}\n", grade.verdict),
    })?;
    if grade.is_marked() { Ok(grade.satisfied) } else { Err(Stop::BadInput) }
}

fn grade(file: &File, grader: &mut Grader, negative: char) -> Result<Grade, Diagnostic> {
    let grade = grader.grade(&file.text, negative)?;
    if grade.rows.is_empty() { Err(Diagnostic::error(msg!("cli.empty-suite"))) } else { Ok(grade) }
}

/// The document's exercise is about its first model, and decides what no option does.
fn grader(args: &Args, input: &Input) -> Result<Grader, Stop> {
    let exercise = input.document.exercise.as_ref().filter(|_| input.index == 0);
    let mut selection = args.choice.selection(input.index)?;
    if let Some(exercise) = exercise.filter(|_| args.choice.strength.is_none() && args.choice.convention.is_none()) {
        let Selection { criterion, strength, convention, .. } = exercise.selection();
        selection =
            Selection { criterion: args.choice.criterion.unwrap_or(criterion), strength, convention, ..selection };
    }
    progress::stage(msg!("cli.inferring"));
    let mut grader = Grader::new(&input.document, &selection).map_err(|error| input.fail([error]))?;
    let suite_exercise = exercise.filter(|exercise| exercise.kind == ExerciseKind::Suite);
    grader.limit = args.limit.or(suite_exercise.map(|exercise| exercise.limit)).unwrap_or(0) as usize;
    grader.needs_values = suite_exercise.is_some_and(|exercise| exercise.values);
    let given = args.given.as_ref().or(suite_exercise.map(|exercise| &exercise.given));
    grader.set_given(given.map_or(&[], Vec::as_slice)).map_err(diagnostics::fail)?;
    Ok(grader)
}

/// One line for each answer, those in folders within it too. One that cannot be read is not marked, and does not stop
/// the others.
fn folder(path: &Path, grader: &mut Grader, negative: char, is_json: bool) -> Outcome {
    let mut all_passed = true;
    for (name, file) in crate::folder::files(path)? {
        progress::stage(msg!("cli.checking", name = &name));
        let marked = mark(&file, grader, negative);
        all_passed &= marked.as_ref().is_ok_and(|grade| grade.satisfied);
        output::print(&match (marked, is_json) {
            (Ok(grade), true) => {
                let mut line = as_json(&grade, grader.model());
                line["file"] = name.into();
                format!("{line}\n")
            }
            (Err(why), true) => {
                format!("{}\n", json!({ "file": name, "satisfied": false, "unreadable": true, "reason": why }))
            }
            (Ok(grade), false) => {
                let tally = |status| grade.numbers(status).len();
                let counts = msg!(
                    "grade.tally",
                    tests = grade.tests,
                    missing = &grade.uncovered,
                    infeasible = tally(RowStatus::Infeasible),
                    faulty = tally(RowStatus::Unknown) + tally(RowStatus::Misplaced),
                    redundant = tally(RowStatus::Redundant),
                );
                let word = if grade.satisfied { msg!("grade.pass") } else { msg!("grade.fail") };
                let excess = grade.over_limit.map(|_| format!(", {}", msg!("cli.over-limit", limit = grader.limit)));
                format!("{name}\t{word}\t{counts}{}\n", excess.unwrap_or_default())
            }
            (Err(why), false) => format!("{name}\t{}\t{why}\n", msg!("grade.not-marked")),
        })?;
    }
    Ok(all_passed)
}

/// The grade of one file in a folder, or on one line why it has none. Its problems have been reported.
fn mark(path: &Path, grader: &mut Grader, negative: char) -> Result<Grade, String> {
    let (file, graded) = match File::load(path, true) {
        Ok(file) => {
            let graded = grade(&file, grader, negative);
            (file, graded)
        }
        Err((file, error)) => (file, Err(error)),
    };
    let problems = graded.as_ref().map_or_else(std::slice::from_ref, |grade| &grade.problems);
    file.report(problems.iter().cloned());
    let Some(Diagnostic { message, place, .. }) = problems.iter().find(|problem| problem.is_error()).cloned() else {
        return graded.map_err(|error| error.to_string());
    };
    let at = |span: Span| msg!("grade.at-line", line = span.line_column(&file.text).0, problem = (*message).clone());
    Err(place.span.map_or_else(|| (*message).clone(), at).to_string().replace(char::is_control, " "))
}

pub fn names<'m>(model: &'m Model, &(column, block): &Cell) -> (&'m str, &'m str) {
    let owner = &model.characteristics[column];
    (&owner.name, owner.choice_name(block))
}

pub fn number(digits: &str) -> Value {
    serde_json::from_str(digits).unwrap_or(Value::from(digits))
}

fn as_json(grade: &Grade, model: &Model) -> Value {
    let missing = grade.missing.iter().map(|missing| missing.cells.iter().map(|cell| names(model, cell)).collect());
    let undecided = grade.undecided.iter().map(|cells| cells.iter().map(|cell| names(model, cell)).collect());
    let undecided_rows =
        (1..).zip(&grade.rows).filter(|(_, row)| row.is_undecided).map(|(number, _): (usize, _)| number);
    let notes = (1..).zip(&grade.rows).flat_map(|(number, row): (usize, _)| {
        row.notes.iter().map(move |note| json!({ "row": number, "message": note.to_string() }))
    });
    let values = grade.missing.iter().filter_map(|missing| missing.value.as_ref());
    let values =
        values.map(|(column, value)| json!({ "characteristic": model.characteristics[*column].name, "value": value }));
    let mut report = json!({
        "satisfied": grade.satisfied,
        "unreadable": !grade.is_marked(),
        "required": number(&grade.required),
        "missing": missing.collect::<Vec<Value>>(),
        "missing_count": number(&grade.uncovered),
        "undecided": undecided.collect::<Vec<Value>>(),
        "undecided_rows": undecided_rows.collect::<Vec<_>>(),
        "infeasible_rows": grade.numbers(RowStatus::Infeasible),
        "redundant_rows": grade.numbers(RowStatus::Redundant),
        "unknown_rows": grade.numbers(RowStatus::Unknown),
        "misplaced_rows": grade.numbers(RowStatus::Misplaced),
        "notes": notes.collect::<Vec<_>>(),
        "tests": grade.tests,
        "minimum": { "at_least": number(&grade.minimum.0), "known": number(&grade.minimum.1) },
        "also_meets": grade.meets,
    });
    if grade.missing.iter().any(|missing| missing.value.is_some()) {
        report["missing_values"] = values.collect();
    }
    report
}

fn for_people(grade: &Grade, model: &Model) -> String {
    let mut lines = vec![grade.verdict.to_string()];
    for missing in grade.missing.iter().take(MOST_PRINTED) {
        let cells: Vec<_> =
            missing.cells.iter().map(|cell| names(model, cell)).map(|(a, b)| format!("{a}: {b}")).collect();
        let blocks = format!("  {}  {}", labels(model, &missing.cells), cells.join(", "));
        lines.push(match &missing.why {
            Some((_, value)) if missing.value.is_some() => format!("  {value}"),
            Some((_, why)) => format!("{blocks} ({why})"),
            None => blocks,
        });
    }
    lines.extend((grade.missing.len() > MOST_PRINTED).then(|| "  …".into()));
    for (number, row) in (1_usize..).zip(&grade.rows) {
        let said = |note: &Diagnostic| msg!("grade.row-note", number = number, note = note.to_string()).to_string();
        lines.extend(row.notes.iter().map(said));
    }
    let redundant = grade.numbers(RowStatus::Redundant);
    let count = redundant.len();
    lines.extend((count > 0).then(|| msg!("grade.redundant-rows", count = count, rows = redundant).to_string()));
    lines.extend(grade.skipped.iter().filter(|_| !grade.satisfied).chain(&grade.remarks).map(Message::to_string));
    lines.join("\n") + "\n"
}
