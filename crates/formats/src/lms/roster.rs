//! The list of a class: Moodle's grading worksheet, or Canvas's export of the gradebook.
//!
//! Canvas's headers are always English. Moodle's are in the lecturer's language, and its import wants them back so,
//! which is why its columns are found by their order and contents where their names are not known.

use super::account::{Account, Holder, System, is_id, student_number};
use super::names::letters;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use unicode_normalization::UnicodeNormalization;

/// Moodle's headers of the grade and of the time when it last changed.
const MOODLE_HEADERS: [(&str, &str); 6] = [
    ("Grade", "Last modified (grade)"),
    ("Bewertung", "Zuletzt geändert (Bewertung)"),
    ("Calificación", "Última modificación (calificación)"),
    ("Nota", "Última modificação (nota)"),
    ("Note", "Dernière modification (note)"),
    ("Оценка", "Последнее изменение (оценка)"),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    /// By their ids.
    pub(super) students: BTreeMap<String, Student>,
    /// The ids in each of Moodle's groups, by its [`folder_name`].
    groups: BTreeMap<String, Vec<String>>,
    pub(super) layout: Layout,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Student {
    name: String,
    /// Numbers, logins and addresses.
    logins: Vec<String>,
    /// When Moodle's grade last changed, by which it tells that a worksheet is out of date.
    pub modified: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Layout {
    Moodle(Worksheet),
    /// The header of each assignment, and its points in hundredths.
    Canvas(Vec<(String, Option<u32>)>),
}

/// What Moodle's import looks for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Worksheet {
    pub id: String,
    pub grade: String,
    pub modified: String,
    /// What stands before each id. The import cuts off as many bytes.
    pub prefix: String,
    /// In hundredths. A scale has none.
    pub maximum: Option<u32>,
    pub has_decimal_comma: bool,
}

impl Default for Worksheet {
    fn default() -> Self {
        let (grade, modified) = (MOODLE_HEADERS[0].0.into(), MOODLE_HEADERS[0].1.into());
        let (id, prefix) = ("Identifier".into(), "Participant ".into());
        Self { id, grade, modified, prefix, maximum: None, has_decimal_comma: false }
    }
}

impl Roster {
    /// A worksheet in a language that is not known counts only `beside_moodle`'s files, since a table of tests may have
    /// the same shape.
    pub(super) fn read(text: &str, beside_moodle: bool) -> Option<Roster> {
        let rows = rows(text)?;
        let (header, rows) = rows.split_first()?;
        canvas(header, rows).or_else(|| moodle(header, rows, beside_moodle))
    }

    pub fn system(&self) -> System {
        if matches!(self.layout, Layout::Moodle(_)) { System::Moodle } else { System::Canvas }
    }

    pub(super) fn has(&self, account: &Account) -> bool {
        account.system == self.system()
            && (self.students.contains_key(&account.id) || self.groups.contains_key(&account.name))
    }

    /// Gives an account its proper name and student number, or a group its members. An anonymous one stays so.
    pub fn complete(&self, account: &mut Account) {
        if account.system != self.system() || account.holder == Holder::Anonymous {
            return;
        }
        if let Some(members) = self.groups.get(&account.name) {
            account.holder = Holder::Group(members.clone());
            return;
        }
        let Some(student) = self.students.get(&account.id) else { return };
        let name = letters(&account.name);
        let as_person = Account { holder: Holder::Person, ..account.clone() };
        let is_same = name == letters(&student.name) || as_person.is_named(&student.name) == Some(true);
        match &self.layout {
            Layout::Moodle(sheet) if name.ends_with(&letters(&sheet.prefix)) => account.holder = Holder::Anonymous,
            // Canvas puts the name of a group before the id of one member.
            Layout::Canvas(_) if !is_same => account.holder = Holder::Group(vec![account.id.clone()]),
            // The id is that of a group which the worksheet lacks, and only by chance this student's too.
            Layout::Moodle(_) if !is_same => account.holder = Holder::Group(Vec::new()),
            _ => {
                // Older Moodles give each member of a group a folder that is called `Group-Name`.
                let group = account.name.strip_suffix(&format!("-{}", folder_name(&student.name)));
                let is_member = group.is_some_and(|group| self.groups.contains_key(group));
                account.holder = if is_member { Holder::Group(vec![account.id.clone()]) } else { Holder::Person };
                account.name = student.name.clone();
                account.number = student.logins.iter().find(|login| student_number(login).is_some()).cloned();
                account.logins = student.logins.clone();
            }
        }
    }
}

/// The rows that are not blank, from the first that is wide enough for a header.
fn rows(text: &str) -> Option<Vec<Vec<String>>> {
    let start = &text.as_bytes()[..text.len().min(200)];
    let delimiter = [b'\t', b';', b','].into_iter().max_by_key(|sign| start.iter().filter(|it| *it == sign).count())?;
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    let mut rows: Vec<Vec<String>> = Vec::new();
    for record in reader.into_records() {
        let row: Vec<String> = record.ok()?.iter().map(|cell| cell.trim().into()).collect();
        let filled = row.iter().filter(|cell| !cell.is_empty()).count();
        rows.extend((filled > if rows.is_empty() { 3 } else { 0 }).then_some(row));
    }
    Some(rows)
}

/// A name as it comes back from the name of one of Moodle's folders.
fn folder_name(name: &str) -> String {
    let kept = name.nfc().filter(|&sign| !"&<>\"`|':\\/".contains(sign));
    kept.collect::<String>().replace('_', " ").trim().into()
}

/// A row may be shorter than its header.
fn cell(row: &[String], column: usize) -> &str {
    row.get(column).map_or("", String::as_str)
}

/// Points such as `100`, `100.000` and `1.000,00`. Neither system groups digits without also writing decimals.
fn hundredths(text: &str) -> Option<u32> {
    let (whole, part) = text.rsplit_once(['.', ',']).unwrap_or((text, ""));
    let points: f64 = format!("{}.{part}", whole.replace(['.', ',', ' ', '\u{a0}'], "")).parse().ok()?;
    (0.01..1e7).contains(&points).then(|| (points * 100.0).round() as u32)
}

fn canvas(header: &[String], rows: &[Vec<String>]) -> Option<Roster> {
    let id = match [cell(header, 0), cell(header, 1), cell(header, 2)] {
        ["Student", "ID", _] => 1,
        ["LastName", "FirstName", "ID"] => 2,
        _ => return None,
    };
    let section = header.iter().position(|name| name == "Section")?;
    let points = rows.iter().find(|row| row[0] == "Points Possible").map_or(&[][..], |row| row);
    let assignments = (section + 1..header.len()).map(|at| (header[at].clone(), hundredths(cell(points, at))));
    let student = |row: &Vec<String>| {
        let logins = (id + 1..section).filter(|&at| header[at].starts_with("SIS")).map(|at| cell(row, at));
        let logins = logins.filter(|login| !login.is_empty()).map(String::from).collect();
        (row[id].clone(), Student { name: row[..id].join(", "), logins, ..Student::default() })
    };
    let students = rows.iter().filter(|row| is_id(cell(row, id))).map(student).collect();
    Some(Roster { students, groups: BTreeMap::new(), layout: Layout::Canvas(assignments.collect()) })
}

/// The columns are the id, the name and identity fields unless marking is anonymous, the status, perhaps the group and
/// the marker, the grade, its maximum, and after some others the time when the grade changed.
fn moodle(header: &[String], rows: &[Vec<String>], is_expected: bool) -> Option<Roster> {
    let first = rows.first()?;
    let prefix = Some(first[0].trim_end_matches(|sign: char| sign.is_ascii_digit())).filter(|it| !it.is_empty())?;
    let column = |name: &str| header.iter().position(|own| own == name);
    let is_maximum =
        |&at: &usize| hundredths(cell(first, at)).is_some() && rows.iter().all(|row| cell(row, at) == cell(first, at));
    let known = MOODLE_HEADERS.iter().find_map(|(grade, modified)| column(grade).zip(column(modified)));
    let (grade, modified) = known.or_else(|| {
        let modified = header.iter().rposition(|name| name.ends_with([')', '）'])).filter(|_| is_expected)?;
        Some(((2..modified).rfind(is_maximum)? - 1, modified))
    })?;

    let (mut students, mut groups) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
    for row in rows {
        let Some(id) = row[0].strip_prefix(prefix).filter(|id| is_id(id)) else { continue };
        let is_login = |text: &&str| !text.contains(' ') && (text.contains('@') || student_number(text).is_some());
        let (logins, others): (Vec<_>, Vec<_>) = (2..grade).map(|at| cell(row, at)).partition(is_login);
        // The group is one of the last two of these. A status or a marker does no harm: no folder is called so.
        for group in others.into_iter().rev().take(2).map(folder_name).filter(|group| !group.is_empty()) {
            groups.entry(group).or_default().push(id.into());
        }
        let (name, modified) = (cell(row, 1).into(), cell(row, modified).trim_matches('-').into());
        students.insert(id.into(), Student { name, logins: logins.into_iter().map(String::from).collect(), modified });
    }
    // A marker who is also a participant is no group.
    students.values().for_each(|student| drop(groups.remove(&folder_name(&student.name))));
    let maximum = cell(first, grade + 1);
    let sheet = Worksheet {
        id: header[0].clone(),
        grade: header[grade].clone(),
        modified: header[modified].clone(),
        prefix: prefix.into(),
        maximum: hundredths(maximum),
        has_decimal_comma: maximum.trim_end_matches(|sign: char| sign.is_ascii_digit()).ends_with(','),
    };
    (!students.is_empty()).then_some(Roster { students, groups, layout: Layout::Moodle(sheet) })
}
