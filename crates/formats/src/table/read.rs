//! Reads a suite as people hand it in: recognises its form, cuts it once, and accounts for every piece of the text.
//!
//! A piece is part of a test, a header, a row number or a further column; or it is a title, a comment or a total, and
//! is listed as skipped; or it is an error at its place. Nothing is guessed, so an error is also what a piece with two
//! readings gets.

use super::forms::{self, Record};
use super::lookup::{Lookup, is_free};
use super::split::{Cell, quoted_length};
use super::words::{DISOWNING, RESULT, TOTAL};
use super::{Signature, ValueKind, headed, header, junit, lines};
use partwise_combinatorics::FREE;
use partwise_document::Model;
use partwise_document::limits::{self, MAX_PROBLEMS};
use partwise_document::rules::{Dialect, Names};
use partwise_message::{Diagnostic, Message, Span, brief, msg};
use serde::{Deserialize, Serialize};

const MOST_SKIPPED: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReadSuite {
    pub rows: Vec<ReadRow>,
    /// The first titles, comments and totals.
    pub skipped: Vec<String>,
    /// Text that is left over or has two readings, as errors; and warnings about columns.
    pub problems: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReadRow {
    pub span: Option<Span>,
    /// A block for each characteristic; [`FREE`] where the cell is empty, missing or unknown.
    pub blocks: Vec<u16>,
    /// Where each of them is written.
    pub places: Vec<Option<Span>>,
    pub unknown: Vec<UnknownCell>,
    /// Its concrete inputs as they are written, if it has them. Only [`read_answer`] looks for these.
    pub values: Vec<String>,
    /// Whether those may have been meant as something else. If they are faulty, the row has not been understood.
    pub is_unsure: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnknownCell {
    pub characteristic: usize,
    pub text: String,
    /// Names the cell and suggests a block.
    pub problem: Diagnostic,
}

impl ReadSuite {
    pub fn skipped_note(&self) -> Option<Message> {
        let texts: Vec<_> = self.skipped.iter().map(|text| msg!("grade.quoted", name = text)).collect();
        (!texts.is_empty()).then(|| msg!("grade.skipped", texts = texts))
    }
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
/// A text that is not blank and has no test is an error.
pub fn read_suite(model: &Model, text: &str, negative: char) -> Result<ReadSuite, Diagnostic> {
    read_answer(model, text, negative, &Signature::default())
}

/// Like [`read_suite`], but a test may have concrete inputs, beside its blocks or instead of them.
pub fn read_answer(model: &Model, text: &str, negative: char, signature: &Signature) -> Result<ReadSuite, Diagnostic> {
    limits::check_length(text.len())?;
    let mut lookup = Lookup::new(model, signature, negative);
    lookup.spells_bits = signature.inputs.is_empty() || has_mostly_bits(text, lookup.width());
    let mut reading =
        Reading { lookup: &lookup, names: Names::new(model, Dialect::Document), suite: ReadSuite::default() };
    let text = forms::without_block_comments(text);
    let mut has_header = false;
    if junit::is_class(&text, signature) {
        junit::read(&text, &mut reading);
    } else {
        let forms::Table { mut records, mut separator } = forms::cut(&text, &lookup)?;
        let table = match header::in_report(&records, &lookup) {
            None => header::upright(&records, separator, &lookup)?,
            report => report,
        };
        if let Some(table) = table {
            (records, separator) = (table, None);
        }
        match header::find(&records, separator, &lookup) {
            Some((at, _)) => {
                has_header = true;
                headed::read(&records, at, separator, &mut reading);
            }
            None => lines::read(&records, separator.is_none(), &mut reading),
        }
    }
    let mut suite = reading.suite;
    limits::check_suite(suite.rows.len(), lookup.width())?;
    suite.problems.sort_by_key(|problem| problem.place.span.map(|span| span.start));
    match suite.problems.iter().find(|problem| problem.is_error()) {
        _ if !suite.rows.is_empty() => Ok(suite),
        Some(first) => Err(first.clone()),
        None if has_header || text.trim().is_empty() => Ok(suite),
        None => {
            let first = Cell::of(&text, text.trim().lines().next().unwrap_or_default());
            Err(first.error(msg!("suite.unreadable")).hint(if signature.inputs.is_empty() {
                msg!("suite.hint-shape")
            } else {
                msg!("suite.hint-header")
            }))
        }
    }
}

/// Whether most numbers of several digits could be rows of ones and zeros.
fn has_mostly_bits(text: &str, width: usize) -> bool {
    let numbers = text.split(|sign: char| !sign.is_ascii_digit()).filter(|digits| digits.len() >= width.clamp(2, 3));
    let is_row = |digits: &str| digits.len() == width && digits.bytes().all(|digit| digit < b'2');
    numbers.map(|digits| if is_row(digits) { 1 } else { -1 }).sum::<i64>() > 0
}

/// A test as it is written.
#[derive(Clone, Default)]
pub struct Test {
    pub span: Option<Span>,
    /// Each with its characteristic, once that is known.
    pub claims: Vec<(Option<usize>, Cell)>,
    /// One for each input, or none.
    pub values: Vec<String>,
    pub is_unsure: bool,
}

/// A suite while it is being read.
pub struct Reading<'a> {
    pub lookup: &'a Lookup<'a>,
    names: Names<'a>,
    suite: ReadSuite,
}

impl Reading<'_> {
    pub fn add(&mut self, Test { span, claims, values, is_unsure }: Test) {
        let (blocks, places) = (vec![FREE; self.lookup.width()], vec![None; self.lookup.width()]);
        let mut row = ReadRow { span, blocks, places, unknown: Vec::new(), values, is_unsure };
        for (column, cell) in claims.iter().filter_map(|(column, cell)| Some(((*column)?, cell))) {
            row.places[column] = cell.span;
            match self.lookup.block(column, &cell.text) {
                Some(block) => row.blocks[column] = block,
                None if is_free(&cell.text) => {}
                None => {
                    let mut problem = self.names.no_such_block(column, cell.text.trim());
                    problem.place.span = cell.span;
                    row.unknown.push(UnknownCell { characteristic: column, text: cell.text.trim().into(), problem });
                }
            }
        }
        self.suite.rows.push(row);
    }

    pub fn skip(&mut self, cell: &Cell) {
        let words = || cell.text.split_whitespace().collect::<Vec<_>>().join(" ");
        self.suite.skipped.extend((self.suite.skipped.len() < MOST_SKIPPED).then(|| brief(&words())));
    }

    pub fn report(&mut self, problem: Diagnostic) {
        self.suite.problems.extend((self.suite.problems.len() < MAX_PROBLEMS).then_some(problem));
    }
}

pub fn left_over(cell: &Cell) -> Diagnostic {
    cell.error(msg!("suite.left-over", text = brief(cell.text.trim()))).hint(msg!("suite.hint-comment"))
}

/// For what may be part of a test, and may be a title, a remark or an expected result.
pub fn test_or_not(cell: &Cell) -> Diagnostic {
    cell.error(msg!("suite.test-or-not", text = brief(cell.text.trim()))).hint(msg!("suite.hint-header"))
}

impl Record {
    fn first_word(&self) -> &str {
        let text = self.filled().next().map_or("", |cell| cell.text.trim());
        text.split([',', ';', '|', ' ']).next().unwrap_or_default()
    }

    /// Whether it starts with `//`, with a `#` that is neither a test's number nor part of a name, or with `Expected:`.
    /// A Markdown heading is one only above the tests, since it may say what follows is something else.
    pub fn is_comment(&self, lookup: &Lookup, is_above: bool) -> bool {
        let (word, first) = (self.first_word(), &self.cells[0].text);
        if word.starts_with("##") && (!is_above || DISOWNING.is_in(&self.whole.text)) {
            return false;
        }
        let is_marked =
            word.starts_with("//") || word.strip_prefix('#').is_some_and(|rest| !rest.starts_with(char::is_numeric));
        let is_key = |key: &str| lookup.characteristic(key).is_some() || lookup.input(key).is_some();
        let is_result = self
            .whole
            .text
            .split_once(':')
            .is_some_and(|(key, rest)| RESULT.has(key) && !is_key(key) && !rest.trim().is_empty());
        (is_marked || is_result) && !lookup.is_exact_name(word) && !lookup.is_exact_name(first)
    }

    /// An error if a remark on this line takes its test back.
    pub fn disowned(&self, lookup: &Lookup) -> Option<Diagnostic> {
        let is_remark = |text: &&str| {
            !lookup.is_name(text) && quoted_length(text).is_none() && !lookup.signature.takes(&ValueKind::Text)
                || self.whole.text.contains(&format!("({text})"))
        };
        let mut parts = self
            .whole
            .text
            .split(['\t', ',', ';', '|', '(', ')'])
            .map(str::trim)
            .filter(|text| text.len() > 6 && !lookup.is_exact_name(text));
        let remark = parts.find(|text| DISOWNING.is_in(text) && is_remark(text))?;
        Some(self.whole.error(msg!("suite.disowned", text = brief(remark))).hint(msg!("suite.hint-comment")))
    }

    /// A spreadsheet's row of sums, some of which may happen to be blocks.
    pub fn is_total(&self, lookup: &Lookup) -> bool {
        let is_word = |text: &str| {
            TOTAL.has(text) && !lookup.is_name(text) && lookup.characteristic(text.trim_end_matches(':')).is_none()
        };
        let is_keyed =
            lookup.input(self.first_word().trim_end_matches(':')).is_some() || self.first_word().contains('(');
        let is_text = self.first_word().starts_with('"') && lookup.signature.takes(&ValueKind::Text);
        !is_keyed
            && !is_text
            && (is_word(self.first_word()) || self.filled().next().is_some_and(|cell| is_word(&cell.text)))
    }
}
