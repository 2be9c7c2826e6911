//! Tests whose cells each say which column they belong to: JSON, and `a = 1, b = 2`.

use super::records::{Cell, Cut, Record, gather, lines, split_java};
use crate::limits::check_suite;
use rustc_hash::FxHashMap;
use serde_json::Value;

/// The keys become a header. A cell without one stays at its position.
fn table<'k>(rows: impl Iterator<Item = Vec<(Option<&'k str>, Cell)>>) -> Cut {
    let (mut header, mut records): (Record, Vec<Record>) = Default::default();
    let mut columns = FxHashMap::<&str, usize>::default();
    for row in rows {
        let mut record = Record::new();
        for (position, (key, cell)) in row.into_iter().enumerate() {
            let column = key.map_or(position, |key| {
                *columns.entry(key).or_insert_with(|| {
                    header.push(cell.with(key));
                    header.len() - 1
                })
            });
            record.resize(record.len().max(column + 1), cell.with(""));
            record[column] = cell;
        }
        records.push(record);
        check_suite(records.len(), header.len())?;
    }
    gather(&mut [header].into_iter().chain(records))
}

/// A list of rows, each a list of cells, an object, or PICT's list of keys and values.
pub fn json(text: &str) -> Cut {
    let Ok(Value::Array(rows)) = serde_json::from_str(text.trim_start_matches('\u{feff}')) else {
        return Ok(Vec::new());
    };
    let cell = |value: &Value| {
        let text = match value {
            Value::String(text) => text.clone(),
            Value::Null => String::new(),
            other => other.to_string(),
        };
        Cell { text, span: None }
    };
    table(rows.iter().map(|row| match row {
        Value::Object(row) => row.iter().map(|(key, value)| (Some(key.as_str()), cell(value))).collect(),
        Value::Array(row) => {
            row.iter().map(|item| (item["key"].as_str(), cell(item.get("value").unwrap_or(item)))).collect()
        }
        other => vec![(None, cell(other))],
    }))
}

/// Lines such as `T1: (a = 1, b = 2)`, with `mark` between key and cell. A key that comes again starts another test.
pub fn assignments(text: &str, mark: char) -> Cut {
    let rows = |line| {
        let mut rows = Vec::<Vec<(Option<&str>, Cell)>>::new();
        for piece in split_java(without_number(line), ",;\t").into_iter().flat_map(unbracketed) {
            let Some((key, value)) = piece.split_once(mark) else { return vec![vec![(None, Cell::of(text, line))]] };
            let entry = (Some(key.trim()), Cell::of(text, value.trim()));
            match rows.last_mut().filter(|row| row[0].0 != entry.0) {
                Some(row) => row.push(entry),
                None => rows.push(vec![entry]),
            }
        }
        rows
    };
    if text.contains(mark) { table(lines(text).flat_map(rows)) } else { Ok(Vec::new()) }
}

/// Without a leading `-`, `1.`, `1)` or `Test 1:`.
fn without_number(line: &str) -> &str {
    let is_number = |head: &str| {
        let word = head.trim_end_matches(|last: char| last.is_ascii_digit());
        word.len() < head.len() && ["", "t", "tc", "tr", "test", "#"].contains(&word.trim().to_lowercase().as_str())
    };
    let numbered = line.split_once(['.', ')', ':']).filter(|(head, _)| is_number(head));
    numbered.map_or(line.trim_start_matches(['-', '*', '•']), |(_, rest)| rest)
}

fn unbracketed(piece: &str) -> Vec<&str> {
    let inside = piece.strip_prefix(['(', '{', '[']).and_then(|rest| rest.strip_suffix([')', '}', ']']));
    inside.map_or(vec![piece], |inside| split_java(inside, ",;"))
}
