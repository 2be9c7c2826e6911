//! The scores of a class as the CSV that its system imports.

use super::names::letters;
use super::roster::{Layout, Worksheet};
use super::{Graded, Roster, System};
use crate::table::{Format, export};
use rustc_hash::FxHashMap;

/// A score for one id of the system.
struct Grade<'g> {
    id: &'g str,
    name: &'g str,
    score: u32,
}

/// The system that [`gradebook`] writes for: the one that can take the most grades. `None` if it writes a plain table.
pub fn importing_system(graded: &[Graded]) -> Option<System> {
    let accounts = graded.iter().filter_map(|one| one.account.as_ref()).filter(|account| account.takes_grade());
    let count = |system: &System| accounts.clone().filter(|account| account.system == *system).count();
    [System::Canvas, System::Moodle].into_iter().filter(|system| count(system) > 0).max_by_key(count)
}

/// It has a row for each student who has a score and whom the import can reach. Scores are out of `of` hundredths, and
/// are scaled if the roster gives the assignment another maximum.
pub fn gradebook(title: &str, of: u32, graded: &[Graded], roster: Option<&Roster>) -> String {
    let Some(system) = importing_system(graded) else { return marks_table(of, graded) };
    let grades = grades(system, graded);
    match (system, roster.map(|roster| &roster.layout)) {
        (System::Moodle, Some(Layout::Moodle(sheet))) => moodle(sheet, roster, of, &grades),
        (System::Moodle, _) => moodle(&Worksheet::default(), None, of, &grades),
        (System::Canvas, Some(Layout::Canvas(assignments))) => canvas(title, assignments, of, &grades),
        (System::Canvas, _) => canvas(title, &[], of, &grades),
    }
}

/// Everyone's name, marks, score and maximum, for a spreadsheet. What is not marked is empty.
pub fn marks_table(of: u32, graded: &[Graded]) -> String {
    let questions = graded.iter().map(|one| one.marks.len()).max().unwrap_or(0);
    let numbered = (1..=questions).map(|number| format!("Q{number}"));
    let header: Vec<_> =
        ["Name".into()].into_iter().chain(numbered).chain(["Score".into(), "Maximum".into()]).collect();
    let row = |one: &Graded| {
        let marks = (0..questions).map(|at| one.marks.get(at).copied().flatten()).chain([one.score, Some(of)]);
        [one.name.clone()].into_iter().chain(marks.map(|mark| mark.map(points).unwrap_or_default())).collect()
    };
    export(Format::Csv, &header, graded.iter().map(row))
}

/// Of several scores for one id the last counts, as it would in the import.
fn grades(system: System, graded: &[Graded]) -> Vec<Grade<'_>> {
    let (mut grades, mut rows) = (Vec::<Grade>::new(), FxHashMap::default());
    for one in graded {
        let (Some(account), Some(score)) = (&one.account, one.score) else { continue };
        for id in account.recipients().iter().filter(|_| account.system == system) {
            let row = *rows.entry(id).or_insert(grades.len());
            match grades.get_mut(row) {
                Some(grade) => grade.score = score,
                None => grades.push(Grade { id, name: &account.name, score }),
            }
        }
    }
    grades
}

fn points(hundredths: u32) -> String {
    format!("{}.{:02}", hundredths / 100, hundredths % 100)
}

/// To the nearest hundredth.
fn scaled(score: u32, of: u32, maximum: u32) -> u32 {
    let scaled = (u64::from(score) * u64::from(maximum) + u64::from(of / 2)).checked_div(of.into());
    scaled.and_then(|scaled| scaled.try_into().ok()).unwrap_or(score)
}

/// The import needs three of these columns and ignores the others. One for comments would overwrite the lecturer's.
fn moodle(sheet: &Worksheet, roster: Option<&Roster>, of: u32, grades: &[Grade]) -> String {
    let maximum = sheet.maximum.unwrap_or(of);
    let written = |hundredths| points(hundredths).replace('.', if sheet.has_decimal_comma { "," } else { "." });
    let row = |grade: &Grade| {
        let student = roster.and_then(|roster| roster.students.get(grade.id));
        let modified = student.map(|student| student.modified.clone()).unwrap_or_default();
        let (id, score) = (format!("{}{}", sheet.prefix, grade.id), scaled(grade.score, of, maximum));
        vec![id, grade.name.into(), written(score), written(maximum), modified]
    };
    export(
        Format::Csv,
        &[&sheet.id, "Full name", &sheet.grade, "Maximum grade", &sheet.modified],
        grades.iter().map(row),
    )
}

/// Canvas finds an assignment by the id in a header such as `Sheet 1 (4711)`, or else by its title, or else asks.
fn canvas(title: &str, assignments: &[(String, Option<u32>)], of: u32, grades: &[Grade]) -> String {
    let title = Some(title.trim()).filter(|title| !title.is_empty()).unwrap_or("Partwise");
    let is_it = |header: &str| header.rsplit_once(" (").is_some_and(|(own, _)| letters(own) == letters(title));
    let (title, maximum) = match assignments.iter().filter(|(header, _)| is_it(header)).collect::<Vec<_>>()[..] {
        [(header, maximum)] => (header.as_str(), maximum.unwrap_or(of)),
        _ => (title, of),
    };
    let row = |name: &str, id: &str, hundredths| [name, id, "", "", "", &points(hundredths)].map(String::from).to_vec();
    let rows = grades.iter().map(|grade| row(grade.name, grade.id, scaled(grade.score, of, maximum)));
    let header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title];
    export(Format::Csv, &header, [row("Points Possible", "", maximum)].into_iter().chain(rows))
}
