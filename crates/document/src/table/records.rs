//! The ways in which text may be cut into rows of cells. None knows the model; `read` picks the one that fits it best.

use super::escape::{Escapes, LATEX, MARKDOWN, unescape};
use crate::{
    limits::{MAX_SUITE_CELLS, check_suite},
    split_names,
};
use csv_core::{ReadFieldResult, ReaderBuilder};
use partwise_message::{Diagnostic, Span};
use rustc_hash::FxHashMap;
use serde_json::Value;
use std::{iter, mem};

#[derive(Clone)]
pub struct Cell {
    pub text: String,
    /// JSON cells have none.
    pub span: Option<Span>,
}

pub type Record = Vec<Cell>;
/// The records of a text that are not blank. It fails as soon as they are too many.
pub type Cut = Result<Vec<Record>, Diagnostic>;
pub type Cutter = fn(&str) -> Cut;

/// In the order in which they win a tie.
pub const CUTS: [Cutter; 11] = [
    json,
    |text| delimited(text, b'\t', false),
    |text| delimited(text, b'\t', true),
    |text| delimited(text, b',', true),
    |text| delimited(text, b';', true),
    markdown,
    latex,
    tuples,
    |text| by_line(text, &|line| line.split("  ").map(str::trim).filter(|piece| !piece.is_empty()).collect(), &[]),
    |text| by_line(text, &|line| line.split_whitespace().map(|word| word.trim_end_matches(',')).collect(), &[]),
    words_with_commas,
];

pub fn filled(record: &Record) -> usize {
    record.iter().filter(|cell| !cell.text.trim().is_empty()).count()
}

pub fn gather(all: &mut dyn Iterator<Item = Record>) -> Cut {
    let (mut records, mut widest) = (Vec::new(), 0);
    for record in all.filter(|record| filled(record) > 0) {
        widest = record.len().max(widest);
        records.push(record);
        check_suite(records.len(), widest)?;
    }
    Ok(records)
}

pub fn span_of(text: &str, piece: &str) -> Option<Span> {
    let start = piece.as_ptr() as usize - text.as_ptr() as usize;
    Some((start..start + piece.len()).into())
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim)
}

fn by_line(text: &str, split: &dyn Fn(&str) -> Vec<&str>, escapes: Escapes) -> Cut {
    let cell = |piece: &str| Cell { text: unescape(piece.trim(), escapes), span: span_of(text, piece.trim()) };
    gather(&mut lines(text).map(|line| split(line).into_iter().map(cell).collect()))
}

fn delimited(text: &str, delimiter: u8, quoting: bool) -> Cut {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).quoting(quoting).build();
    let (mut record, mut field) = (Vec::new(), vec![0; text.len() + 1]);
    let mut at = text.len() - text.trim_start_matches('\u{feff}').len();
    let (mut start, mut length) = (at, 0);
    gather(&mut iter::from_fn(|| {
        loop {
            let (result, read, written) = reader.read_field(&text.as_bytes()[at..], &mut field[length..]);
            (at, length) = (at + read, length + written);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { record_end } => {
                    let written = text[start..at].trim_end_matches(char::from(delimiter)).trim();
                    let cell = String::from_utf8_lossy(&field[..length]).into();
                    record.push(Cell { text: cell, span: span_of(text, written) });
                    (start, length) = (at, 0);
                    if record_end || record.len() > MAX_SUITE_CELLS {
                        return Some(mem::take(&mut record));
                    }
                }
                ReadFieldResult::End | ReadFieldResult::OutputFull => return None,
            }
        }
    }))
}

/// Splits at each `mark` that no backslash escapes.
fn split_unescaped(line: &str, mark: char) -> Vec<&str> {
    let mut escaped = false;
    let is_mark = |character| {
        let found = character == mark && !escaped;
        escaped = character == '\\' && !escaped;
        found
    };
    line.split(is_mark).collect()
}

fn markdown(text: &str) -> Cut {
    fn split(line: &str) -> Vec<&str> {
        let is_rule = line.contains("--") && line.chars().all(|character| "|-:+= ".contains(character));
        let mut pieces =
            if is_rule { Vec::new() } else { split_unescaped(line.strip_prefix('|').unwrap_or(line), '|') };
        pieces.pop_if(|last| last.is_empty());
        pieces
    }
    if text.contains('|') { by_line(text, &split, MARKDOWN) } else { Ok(Vec::new()) }
}

fn latex(text: &str) -> Cut {
    fn split(line: &str) -> Vec<&str> {
        let row = line.trim_start_matches("\\hline").trim_end_matches("\\hline").trim_end().strip_suffix("\\\\");
        row.map(|row| split_unescaped(row, '&')).unwrap_or_default()
    }
    by_line(text, &split, LATEX)
}

/// Each word is a row, as in `A,1,x A,2,y`.
fn words_with_commas(text: &str) -> Cut {
    let cell = |piece: &str| Cell { text: piece.into(), span: span_of(text, piece) };
    let words = lines(text).flat_map(|line| split_java(line, " \t")).map(|word| word.trim_end_matches([',', ';']));
    gather(&mut words.filter(|word| word.contains(',')).map(|word| word.split(',').map(cell).collect()))
}

/// Splits at those `separators` that are outside brackets and Java's quotes. Pieces are trimmed, and none is empty.
pub fn split_java<'t>(line: &'t str, separators: &str) -> Vec<&'t str> {
    let (mut depth, mut quote, mut escaped, mut previous) = (0_usize, None, false, ' ');
    let splits = |character: char| {
        match (quote, character) {
            (Some(mark), _) => quote = (escaped || character != mark).then_some(mark),
            (None, '"' | '\'') if !previous.is_alphanumeric() => quote = Some(character),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth = depth.saturating_sub(1),
            _ => {}
        }
        (escaped, previous) = (character == '\\' && !escaped, character);
        quote.is_none() && depth == 0 && separators.contains(character)
    };
    line.split(splits).map(str::trim).filter(|piece| !piece.is_empty()).collect()
}

/// Each outermost pair of brackets is a row, as in `T1: (a, b), T2: (c, d)`.
fn tuples(text: &str) -> Cut {
    let mut insides = Vec::new();
    for line in lines(text) {
        let (mut depth, mut start) = (0_usize, 0);
        for (offset, mark) in line.match_indices(['(', '[', ')', ']']) {
            let opens = matches!(mark, "(" | "[");
            if opens && depth == 0 {
                start = offset + 1;
            } else if !opens && depth == 1 {
                insides.push(&line[start..offset]);
            }
            depth = if opens { depth + 1 } else { depth.saturating_sub(1) };
        }
    }
    let record = |inside| split_names(inside).into_iter().map(|name| Cell { text: name, span: span_of(text, inside) });
    gather(&mut insides.into_iter().map(|inside| record(inside).collect()))
}

/// A list of rows, each a list of cells, an object, or PICT's list of keys and values.
pub fn json(text: &str) -> Cut {
    let Ok(Value::Array(rows)) = serde_json::from_str(text.trim_start_matches('\u{feff}')) else {
        return Ok(Vec::new());
    };
    let cell = |text: &str| Cell { text: text.into(), span: None };
    let value = |value: &Value| match value {
        Value::String(text) => cell(text),
        Value::Null => cell(""),
        other => cell(&other.to_string()),
    };
    let (mut header, mut records): (Record, Vec<Record>) = Default::default();
    let mut columns = FxHashMap::<&str, usize>::default();
    for row in &rows {
        let entries: Vec<(Option<&str>, &Value)> = match row {
            Value::Object(row) => row.iter().map(|(key, value)| (Some(key.as_str()), value)).collect(),
            Value::Array(row) => {
                row.iter().map(|item| (item["key"].as_str(), item.get("value").unwrap_or(item))).collect()
            }
            other => vec![(None, other)],
        };
        let mut record = Record::new();
        for (position, (key, item)) in entries.into_iter().enumerate() {
            let column = key.map_or(position, |key| {
                *columns.entry(key).or_insert_with(|| {
                    header.push(cell(key));
                    header.len() - 1
                })
            });
            record.resize(record.len().max(column + 1), cell(""));
            record[column] = value(item);
        }
        records.push(record);
        check_suite(records.len(), header.len())?;
    }
    gather(&mut [header].into_iter().chain(records))
}
