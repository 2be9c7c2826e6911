//! Reads a suite as people hand it in: recognises its form, splits it once, and accounts for all of the text.
//!
//! Each piece of text is part of a test, a header, a row number or an extra column; or it is a title, a comment or a
//! total, and is listed as skipped; or it is an error at its place. Nothing is guessed, so a piece that can be read in
//! two ways is an error too.

use super::builder::SuiteBuilder;
use super::lookup::Lookup;
use super::split::Cell;
use super::{ReadSuite, Signature, forms, header, junit, with_header, without_header};
use partwise_document::{Model, limits};
use partwise_message::{Diagnostic, msg};

/// Spans are in `text`. `negative` is the mark that may stand before a negative block, usually `~`.
/// A text that is not blank and has no test is an error.
pub fn read_suite(model: &Model, text: &str, negative: char) -> Result<ReadSuite, Diagnostic> {
    read_answer(model, text, negative, &Signature::default())
}

/// Like [`read_suite`], but a test may have concrete inputs, beside its blocks or instead of them.
pub fn read_answer(model: &Model, text: &str, negative: char, signature: &Signature) -> Result<ReadSuite, Diagnostic> {
    limits::check_length(text.len())?;
    let mut lookup = Lookup::new(model, signature, negative);
    lookup.reads_bit_strings = signature.inputs.is_empty() || has_mostly_bits(text, lookup.width());
    let mut builder = SuiteBuilder::new(&lookup);
    let text = forms::without_block_comments(text);
    let mut has_header = false;
    if junit::is_class(&text, signature) {
        junit::read(&text, &mut builder);
    } else {
        let forms::Records { mut records, mut separator } = forms::split_records(&text, &lookup)?;
        let table = match header::in_report(&records, &lookup) {
            None => header::transposed(&records, separator, &lookup)?,
            report => report,
        };
        if let Some(table) = table {
            (records, separator) = (table, None);
        }
        match header::find(&records, separator, &lookup) {
            Some((at, _)) => {
                has_header = true;
                with_header::read(&records, at, separator, &mut builder);
            }
            None => without_header::read(&records, separator.is_none(), &mut builder),
        }
    }
    let mut suite = builder.suite;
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
