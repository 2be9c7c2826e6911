//! Reads a suite as people hand it in. Every way to cut the text is tried, and the one that finds most blocks wins.

use super::{
    keyed::{assignments, json},
    lookup::Lookup,
    reading::Reading,
    records::{Cut, Record, by_line, delimited, filled, latex, markdown, split_java, words, words_with_commas},
    tidy::{spelt_out, upright},
    tuples::tuples,
    values::{Signature, is_torn, is_value, java_cut, take_values},
};
use crate::{Model, limits};
use partwise_cover::FREE;
use partwise_message::{Diagnostic, Span, msg};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

/// Of a longer text, only this much is cut in every way.
const SAMPLE_BYTES: usize = 100_000;

type Cutter = fn(&str, &Model) -> Cut;

/// These three lists are in the order in which cuts win a tie.
const TABLE_CUTS: [Cutter; 7] = [
    |text, _| json(text),
    |text, _| delimited(text, b'\t', false),
    |text, _| delimited(text, b'\t', true),
    |text, _| delimited(text, b',', true),
    |text, _| delimited(text, b';', true),
    |text, _| markdown(text),
    |text, _| latex(text),
];
/// Only for concrete inputs.
const JAVA_CUTS: [Cutter; 2] = [|text, _| java_cut(text, "\t,;|"), |text, _| java_cut(text, "\t,;| ")];
const LOOSE_CUTS: [Cutter; 10] = [
    |text, _| tuples(text, &['(', '['], &[')', ']']),
    |text, _| tuples(text, &['('], &[')']),
    |text, _| tuples(text, &['{'], &['}']),
    |text, _| tuples(text, &['<', '⟨'], &['>', '⟩']),
    |text, _| by_line(text, &|line| line.split("  ").filter(|piece| !piece.trim().is_empty()).collect(), &[]),
    |text, model| {
        let blocks = model.characteristics.iter().flat_map(|each| each.block_names());
        words(text, model.characteristic_names().chain(blocks))
    },
    |text, _| words_with_commas(text),
    |text, _| by_line(text, &|line| split_java(line, ",;"), &[]),
    |text, _| assignments(text, '='),
    |text, _| assignments(text, ':'),
];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReadSuite {
    pub rows: Vec<ReadRow>,
    /// The headings of the columns that hold no characteristic, such as row numbers and expected results.
    pub other_columns: Vec<String>,
    /// Columns and lines that were not used.
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReadRow {
    pub span: Option<Span>,
    /// A block for each characteristic; [`FREE`] where the cell is empty, missing or unknown.
    pub blocks: Vec<u16>,
    pub unknown: Vec<UnknownCell>,
    /// Its cells in [`ReadSuite::other_columns`].
    pub others: Vec<String>,
    /// Its concrete inputs as they are written, if it has them. Only [`read_answer`] looks for these.
    pub values: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnknownCell {
    pub characteristic: usize,
    pub text: String,
    /// Names the cell and suggests a block.
    pub problem: Diagnostic,
}

impl ReadRow {
    /// The row for [`Model::kept`]. An unknown cell keeps its text, so that the row is shown as invalid.
    pub fn names(&self, model: &Model) -> Vec<String> {
        let mut names = model.row_names(&self.blocks);
        self.unknown.iter().for_each(|cell| names[cell.characteristic].clone_from(&cell.text));
        names
    }
}

/// Spans are in `text`. `negative` is the mark that may stand before a negative block, usually `~`.
pub fn read_suite(model: &Model, text: &str, negative: char) -> Result<ReadSuite, Diagnostic> {
    outcome(best_reading(text, &Lookup::new(model, negative), None)?, text)
}

/// Like [`read_suite`], but a test may have concrete inputs, beside its blocks or instead of them.
pub fn read_answer(model: &Model, text: &str, negative: char, signature: Signature) -> Result<ReadSuite, Diagnostic> {
    let mut lookup = Lookup::new(model, negative);
    lookup.reads_bits &= signature.inputs.len() != lookup.width();
    let blocks = best_reading(text, &lookup, None)?;
    let valued = if signature.inputs.is_empty() { None } else { best_reading(text, &lookup, Some(signature))? };
    let is_better = |valued: &Reading| blocks.as_ref().is_none_or(|blocks| beats(valued, blocks, lookup.width()));
    outcome(valued.filter(is_better).or(blocks), text)
}

/// Whether a reading with values is more likely than one with blocks alone.
fn beats(valued: &Reading, blocks: &Reading, width: usize) -> bool {
    let rows = &valued.suite.rows;
    let known: usize = rows.iter().map(|row| row.blocks.iter().filter(|&&block| block != FREE).count()).sum();
    let plain = rows.iter().filter(|row| row.values.iter().all(|value| is_value(value)));
    let plain: usize = plain.map(|row| row.values.len()).sum();
    let is_table = 2 * blocks.found > blocks.suite.rows.len() * width;
    if is_table && valued.named + valued.headed < blocks.named {
        return false;
    }
    // Any piece of a wrong cut passes for unquoted text. So that does not count where a table loses by it.
    let loses = is_table && (known < blocks.found || valued.named < blocks.named);
    let found = if loses { known + plain } else { valued.found };
    let wins_tie = plain > 0 && blocks.suite.rows.iter().any(|row| !row.unknown.is_empty());
    found > blocks.found || found == blocks.found && wins_tie
}

fn best_reading(text: &str, lookup: &Lookup, signature: Option<Signature>) -> Result<Option<Reading>, Diagnostic> {
    limits::check_length(text.len())?;
    let mut cuts: Vec<_> = [&TABLE_CUTS[..], if signature.is_some() { &JAVA_CUTS } else { &[] }, &LOOSE_CUTS].concat();
    if text.len() > SAMPLE_BYTES {
        let start = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
        let start = start.rsplit_once(['\n', '\r']).map_or(start, |(lines, _)| lines);
        let winner = contest(start, &cuts, lookup, signature)?.map(|(cut, _)| cut);
        // The start of a JSON text is not JSON.
        cuts = [TABLE_CUTS[0]].into_iter().chain(winner).collect();
    }
    Ok(contest(text, &cuts, lookup, signature)?.map(|(_, reading)| reading))
}

/// The cut that reads the text best, if any finds something.
fn contest(
    text: &str,
    cuts: &[Cutter],
    lookup: &Lookup,
    signature: Option<Signature>,
) -> Result<Option<(Cutter, Reading)>, Diagnostic> {
    let read = |records: Vec<Record>| {
        let records = upright(records, lookup);
        let table: Vec<_> = records.iter().skip_while(|record| filled(record) == 1).map(Vec::len).collect();
        let is_rectangle = table.windows(2).all(|pair| pair[0] == pair[1]);
        let torn = signature.map_or(0, |_| records.iter().filter(|record| is_torn(record)).count());
        let (split, has_header) = match signature {
            Some(signature) => take_values(records, signature, lookup),
            None => (records.into_iter().map(|record| (record, Vec::new())).collect(), false),
        };
        let mut reading = Reading::new(split.into_iter().flat_map(|each| spelt_out(each, lookup)).collect(), lookup)?;
        reading.headed = signature.filter(|_| has_header).map_or(0, |signature| signature.inputs.len());
        let rows = &reading.suite.rows;
        let is_flawless = match signature {
            Some(_) => is_rectangle && rows.len() + 1 == table.len() && rows.iter().all(|row| !row.values.is_empty()),
            None => reading.suite.warnings.is_empty() && rows.iter().all(|row| !row.blocks.contains(&FREE)),
        };
        let doubts = torn + rows.iter().flat_map(|row| &row.values).filter(|value| !is_value(value)).count();
        // Blocks and values that make one test are better than the same making two.
        let tests = signature.map(|_| rows.len());
        let merit = (reading.found + reading.named + reading.headed, Reverse(doubts), Reverse(tests));
        Ok((is_flawless && torn == 0 && rows.len() > 1, merit, reading))
    };
    let (mut best, mut best_merit): (Option<(Cutter, Reading)>, _) = (None, None);
    for &cut in cuts {
        let (is_flawless, merit, reading) = match cut(text, lookup.model).and_then(read) {
            Ok(outcome) => outcome,
            // A wrong cut can make far more rows or cells than the right one has.
            Err(_) if best.as_ref().is_some_and(|(_, best)| best.found + best.named > best.suite.rows.len()) => {
                continue;
            }
            Err(too_large) => return Err(too_large),
        };
        if merit.0 > 0 && Some(merit) > best_merit {
            (best, best_merit) = (Some((cut, reading)), Some(merit));
            if is_flawless {
                break;
            }
        }
    }
    Ok(best)
}

fn outcome(best: Option<Reading>, text: &str) -> Result<ReadSuite, Diagnostic> {
    match best {
        Some(reading) if reading.ambiguous => Err(Diagnostic::error(msg!("suite.ambiguous"))),
        Some(reading) => Ok(reading.suite),
        None if text.trim_start_matches('\u{feff}').trim().is_empty() => Ok(ReadSuite::default()),
        None => Err(Diagnostic::error(msg!("suite.unreadable")).hint(msg!("suite.hint-shape"))),
    }
}
