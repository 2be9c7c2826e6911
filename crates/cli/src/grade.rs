//! `partwise grade`

use crate::{Outcome, Stop, choice::ChoiceArgs, file::File, input::ModelArgs, output, progress, report};
use partwise_document::{Model, cell_labels};
use partwise_engine::{
    Cell,
    class::grade::{Grade, Grader, Standing},
};
use partwise_message::{Diagnostic, Message, msg};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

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
    /// Print JSON instead of a report for people
    #[arg(long, ignore_case = true, value_parser = ["json"])]
    format: Option<String>,
}

pub fn run(args: Args) -> Outcome {
    let input = args.model.open()?;
    input.model()?;
    input.meaning()?;
    let selection = args.choice.selection(input.index)?;
    progress::stage(msg!("cli.inferring"));
    let mut grader = Grader::new(&input.document, &selection).map_err(|error| input.fail([error]))?;
    let negative = input.syntax.unwrap_or_default().negative;
    if args.suite.is_dir() {
        return folder(&args.suite, &mut grader, negative, args.format.is_some());
    }
    let file = File::read(&args.suite)?;
    let grade = grader.grade(&file.text, negative).map_err(|error| file.fail([error]))?;
    file.report(grade.warnings.iter().cloned());
    file.report(grade.rows.is_empty().then(|| Diagnostic::warning(msg!("cli.empty-suite"))));
    output::print(&match args.format {
        Some(_) => format!("{}\n", as_json(&grade, grader.model())),
        None => for_people(&grade, grader.model()),
    })?;
    Ok(grade.satisfied)
}

/// One line for each answer, those in folders within it too. One that cannot be read has not passed, and does not stop the others.
fn folder(path: &Path, grader: &mut Grader, negative: char, is_json: bool) -> Outcome {
    let fail = |message| report::fail(Diagnostic::error(message));
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown);
    let listed: walkdir::Result<_> = entries.map(|entry| entry.map(DirEntry::into_path)).collect();
    let shown = path.display().to_string();
    let mut paths: Vec<PathBuf> =
        listed.map_err(|error| fail(msg!("cli.unreadable", path = &shown, reason = error.to_string())))?;
    let name = |file: &Path| file.strip_prefix(path).unwrap_or(file).display().to_string();
    paths.retain(|path| path.is_file());
    if paths.is_empty() {
        return Err(fail(msg!("grade.empty-folder", path = shown)));
    }
    let mut all_passed = true;
    for path in paths {
        progress::stage(msg!("cli.checking", name = name(&path)));
        let graded = |file: File| -> Result<Grade, Stop> {
            let grade = grader.grade(&file.text, negative).map_err(|error| file.fail([error]))?;
            file.report(grade.warnings.iter().cloned());
            Ok(grade)
        };
        let grade = File::read(&path).and_then(graded).ok();
        all_passed &= grade.as_ref().is_some_and(|grade| grade.satisfied);
        output::print(&match (grade, is_json) {
            (Some(grade), true) => {
                let mut line = as_json(&grade, grader.model());
                line["file"] = name(&path).into();
                format!("{line}\n")
            }
            (None, true) => format!("{}\n", json!({ "file": name(&path), "satisfied": false, "unreadable": true })),
            (Some(grade), false) => {
                let tally = |standing| grade.numbers(standing).len();
                let counts = msg!(
                    "grade.tally",
                    tests = grade.rows.len(),
                    missing = &grade.uncovered,
                    infeasible = tally(Standing::Infeasible),
                    faulty = tally(Standing::Unknown) + tally(Standing::Misplaced),
                    redundant = tally(Standing::Redundant),
                );
                let word = if grade.satisfied { msg!("grade.pass") } else { msg!("grade.fail") };
                format!("{}\t{word}\t{counts}\n", name(&path))
            }
            (None, false) => format!("{}\t{}\t{}\n", name(&path), msg!("grade.fail"), msg!("grade.unreadable")),
        })?;
    }
    Ok(all_passed)
}

fn names<'m>(model: &'m Model, &(column, block): &Cell) -> (&'m str, &'m str) {
    let owner = &model.characteristics[column];
    (&owner.name, &owner.blocks[usize::from(block)].name)
}

fn as_json(grade: &Grade, model: &Model) -> Value {
    let number = |digits: &str| serde_json::from_str(digits).unwrap_or(Value::from(digits));
    let missing = grade.missing.iter().map(|missing| missing.cells.iter().map(|cell| names(model, cell)).collect());
    let undecided = grade.undecided.iter().map(|cells| cells.iter().map(|cell| names(model, cell)).collect());
    let undecided_rows =
        (1..).zip(&grade.rows).filter(|(_, row)| row.is_undecided).map(|(number, _): (usize, _)| number);
    let notes = (1..).zip(&grade.rows).flat_map(|(number, row): (usize, _)| {
        row.notes.iter().map(move |note| json!({ "row": number, "message": note.to_string() }))
    });
    json!({
        "satisfied": grade.satisfied,
        "required": number(&grade.required),
        "missing": missing.collect::<Vec<Value>>(),
        "missing_count": number(&grade.uncovered),
        "undecided": undecided.collect::<Vec<Value>>(),
        "undecided_rows": undecided_rows.collect::<Vec<_>>(),
        "infeasible_rows": grade.numbers(Standing::Infeasible),
        "redundant_rows": grade.numbers(Standing::Redundant),
        "unknown_rows": grade.numbers(Standing::Unknown),
        "misplaced_rows": grade.numbers(Standing::Misplaced),
        "notes": notes.collect::<Vec<_>>(),
        "tests": grade.rows.len(),
        "minimum": { "at_least": number(&grade.minimum.0), "known": number(&grade.minimum.1) },
        "also_meets": grade.meets,
    })
}

fn for_people(grade: &Grade, model: &Model) -> String {
    let mut lines = vec![grade.verdict.to_string()];
    for missing in grade.missing.iter().take(MOST_PRINTED) {
        let cells: Vec<_> =
            missing.cells.iter().map(|cell| names(model, cell)).map(|(a, b)| format!("{a}: {b}")).collect();
        let why = missing.why.as_ref().map(|(_, why)| format!(" ({why})")).unwrap_or_default();
        lines.push(format!("  {}  {}{why}", cell_labels(&missing.cells), cells.join(", ")));
    }
    lines.extend((grade.missing.len() > MOST_PRINTED).then(|| "  …".into()));
    for (number, row) in (1_usize..).zip(&grade.rows) {
        let said = |note: &Diagnostic| msg!("grade.row-note", number = number, note = note.to_string()).to_string();
        lines.extend(row.notes.iter().map(said));
    }
    let redundant = grade.numbers(Standing::Redundant);
    let count = redundant.len();
    lines.extend((count > 0).then(|| msg!("grade.redundant-rows", count = count, rows = redundant).to_string()));
    lines.extend(grade.remarks.iter().map(Message::to_string));
    lines.join("\n") + "\n"
}
