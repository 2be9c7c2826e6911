//! A run of JUnit tests as a report for people.

use super::files::Files;
use super::verdict::Verdict;
use crate::grade::names;
use crate::run::text::{self, figures, finding, list};
use partwise_analysis::run::{Report, Status, Test};
use partwise_combinatorics::Cell;
use partwise_document::{Model, Selection};
use partwise_message::msg;
use partwise_suites::criterion_name;

/// Otherwise there is nothing to measure.
pub fn has_run(report: &Report) -> bool {
    report.count(Status::NotRun) < report.tests.len()
}

pub fn results(report: &Report, files: &Files) -> String {
    let mut lines: Vec<_> = (1..).zip(&report.tests).map(|(number, each)| test(number, each, files)).collect();
    lines.push(if has_run(report) { figures(report) } else { String::new() });
    lines.join("\n")
}

fn blocks(model: &Model, cells: &[Cell]) -> String {
    cells.iter().map(|cell| names(model, cell).1).collect::<Vec<_>>().join(", ")
}

fn test(number: usize, test: &Test, files: &Files) -> String {
    let Verdict { status, message, line, lacks_assertion } = Verdict::of(test, files);
    // The title may start with what the name ends in.
    let own = test.call.rsplit('.').next().unwrap_or_default();
    let repeated = [own.replace('[', " ["), own.split('[').next().unwrap_or_default().into()];
    let rest = repeated
        .iter()
        .find_map(|start| test.brief.strip_prefix(start).filter(|it| !it.starts_with(char::is_alphanumeric)));
    let title = Some(rest.unwrap_or(&test.brief).trim()).filter(|it| !it.is_empty()).map(|title| format!("  {title}"));
    let cells = test.blocks.as_ref().filter(|cells| !cells.is_empty());
    let cells = files.model().zip(cells).map(|(model, cells)| format!("  ({})", blocks(model, cells)));
    let head =
        format!("{number:>4}  {status:<12} {}{}{}", test.call, title.unwrap_or_default(), cells.unwrap_or_default());
    let remark = if lacks_assertion { msg!("cli.lacks-assertion").to_string() } else { message };
    let place = line.map(|(file, line)| format!("{file}:{line}: ")).unwrap_or_default();
    let remark = Some(remark.trim())
        .filter(|remark| !remark.is_empty() || test.status == Status::Failed)
        .map(|remark| format!("{place}{remark}"));
    let lines = [head.as_str()].into_iter().chain(remark.iter().flat_map(|remark| remark.lines()));
    // What a test says must not steer the terminal.
    lines.map(|line| line.replace(char::is_control, " ")).collect::<Vec<_>>().join("\n        ")
}

pub fn advice(report: &Report, files: &Files, selection: &Selection) -> String {
    let Some((found, model)) = report.model.as_ref().zip(files.model()) else { return text::advice(report) };
    let tally = found.tally();
    let name = msg!("cli.model", criterion = criterion_name(selection)).to_string();
    let mut lines = vec![format!("\n{name}: {}", msg!("run.tally", covered = tally.covered, total = tally.total))];
    let missing = found.missing.iter().map(|each| {
        let what = match &each.missing.why {
            Some((_, value)) if each.missing.value.is_some() => {
                format!("{value} ({})", blocks(model, &each.missing.cells))
            }
            _ => blocks(model, &each.missing.cells),
        };
        format!("{what}. {}", finding(&each.finding, false))
    });
    list(&mut lines, missing);
    let undecided = found.undecided.iter();
    list(
        &mut lines,
        undecided.map(|cells| msg!("grade.undecided", count = 1_usize, labels = blocks(model, cells)).to_string()),
    );
    lines.join("\n") + "\n" + &text::advice(report)
}
