//! Rows of cells, and the ways to cut text into them at separators. `read` picks the way that fits the model best.

use super::escape::{Escapes, LATEX, MARKDOWN, unescape};
use crate::limits::{MAX_SUITE_CELLS, check_suite};
use csv_core::{ReadFieldResult, ReaderBuilder};
use partwise_message::{Diagnostic, Span};
use rustc_hash::FxHashSet;
use std::{iter, mem};

/// The most words of a name that are put together again in a table that has only spaces between its cells.
const MOST_WORDS: usize = 8;

#[derive(Clone)]
pub struct Cell {
    pub text: String,
    /// JSON cells have none.
    pub span: Option<Span>,
}

impl Cell {
    /// `piece` is a slice of `text`.
    pub fn of(text: &str, piece: &str) -> Self {
        let start = piece.as_ptr() as usize - text.as_ptr() as usize;
        Self { text: piece.into(), span: Some((start..start + piece.len()).into()) }
    }

    /// Another text at the same place.
    pub fn with(&self, text: impl Into<String>) -> Self {
        Self { text: text.into(), span: self.span }
    }
}

pub type Record = Vec<Cell>;
/// The records of a text that are not blank. It fails as soon as they are too many.
pub type Cut = Result<Vec<Record>, Diagnostic>;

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

pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim)
}

pub fn by_line(text: &str, split: &dyn Fn(&str) -> Vec<&str>, escapes: Escapes) -> Cut {
    let cell = |piece: &str| Cell { text: unescape(piece.trim(), escapes), ..Cell::of(text, piece.trim()) };
    gather(&mut lines(text).map(|line| split(line).into_iter().map(cell).collect()))
}

pub fn delimited(text: &str, delimiter: u8, quoting: bool) -> Cut {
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
                    record.push(Cell { text: cell, ..Cell::of(text, written) });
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

pub fn markdown(text: &str) -> Cut {
    fn split(line: &str) -> Vec<&str> {
        let is_rule = ["--", ":-", "-:", "|-|"].iter().any(|mark| line.contains(mark))
            && line.chars().all(|character| "|-:+= ".contains(character));
        let mut pieces =
            if is_rule { Vec::new() } else { split_unescaped(line.strip_prefix('|').unwrap_or(line), '|') };
        pieces.pop_if(|last| last.is_empty());
        pieces
    }
    if text.contains('|') { by_line(text, &split, MARKDOWN) } else { Ok(Vec::new()) }
}

pub fn latex(text: &str) -> Cut {
    fn split(line: &str) -> Vec<&str> {
        let row = line.trim_start_matches("\\hline").trim_end_matches("\\hline").trim_end().strip_suffix("\\\\");
        row.map(|row| split_unescaped(row, '&')).unwrap_or_default()
    }
    by_line(text, &split, LATEX)
}

/// Each word is a cell, but for the words that together spell one of `names`.
pub fn words<'n>(text: &str, names: impl Iterator<Item = &'n str>) -> Cut {
    let key = |words: &[&str]| words.join(" ").to_lowercase();
    let names = names.map(|name| name.split_whitespace().collect::<Vec<_>>()).filter(|words| words.len() > 1);
    let names: FxHashSet<_> = names.map(|words| key(&words)).collect();
    let longest = names.iter().map(|name| name.split(' ').count()).max().unwrap_or(1).min(MOST_WORDS);
    let record = |line: &str| {
        let words: Vec<_> = line.split_whitespace().map(|word| word.trim_end_matches([',', ';'])).collect();
        let (mut rest, mut record) = (&words[..], Record::new());
        while !rest.is_empty() && record.len() <= MAX_SUITE_CELLS {
            let count = (2..=longest.min(rest.len())).rfind(|&count| names.contains(&key(&rest[..count]))).unwrap_or(1);
            let (first, last) = (Cell::of(text, rest[0]).span, Cell::of(text, rest[count - 1]).span);
            record.push(Cell { text: rest[..count].join(" "), span: first.zip(last).map(|(a, b)| a.to(b)) });
            rest = &rest[count..];
        }
        record
    };
    gather(&mut lines(text).map(record))
}

/// Each word is a row, as in `A,1,x A,2,y`.
pub fn words_with_commas(text: &str) -> Cut {
    let cell = |piece| Cell::of(text, piece);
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
