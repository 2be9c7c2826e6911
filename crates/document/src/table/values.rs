//! Finds concrete inputs in a table: under the inputs' names, in calls such as `f(1, 2)`, or by position.
//!
//! The cells that hold them are taken out, so that what remains can be read as blocks like any other table.

use super::{
    lookup::{Lookup, plain_dash},
    records::{Cell, Cut, Record, filled, gather, lines, split_java},
};
use std::mem;

/// How many records are looked at to find the header.
const SAMPLE: usize = 50;

/// The function whose tests are being read.
#[derive(Clone, Copy)]
pub struct Signature<'a> {
    /// The method's own name; empty if the document has only inputs.
    pub function: &'a str,
    /// The first is `this` if the object that it is called on is an input.
    pub inputs: &'a [String],
}

impl Signature<'_> {
    pub fn has_receiver(&self) -> bool {
        self.inputs.first().is_some_and(|first| first == "this")
    }
}

/// A record, and the inputs that were taken from it: one for each of the signature's, or none.
pub type Valued = (Record, Vec<String>);

/// A cut that keeps Java's brackets and quotes whole.
pub fn java_cut(text: &str, separators: &str) -> Cut {
    let lines = lines(text).filter(|line| !line.chars().all(|character| "|-:+= ".contains(character)));
    gather(&mut lines.map(|line| split_java(line, separators).into_iter().map(|piece| Cell::of(text, piece)).collect()))
}

/// Also says whether a header named the inputs.
pub fn take_values(records: Vec<Record>, signature: Signature, lookup: &Lookup) -> (Vec<Valued>, bool) {
    let header = records
        .iter()
        .take(SAMPLE)
        .enumerate()
        .find_map(|(at, record)| Some((at, value_columns(record, &records[at + 1..], signature, lookup)?)));
    if let Some((header, columns)) = header {
        return (under_header(records, header, &columns), true);
    }
    let is_whole_call = |cell: &Cell| arguments(cell, signature).is_some_and(|all| all.len() == signature.inputs.len());
    if records.iter().flatten().any(is_whole_call) {
        return (records.into_iter().flat_map(|record| in_calls(record, signature, lookup)).collect(), false);
    }
    (by_position(records, signature.inputs.len(), lookup), false)
}

/// Where each input is, if this record is a header that has them all.
fn value_columns(header: &Record, body: &[Record], signature: Signature, lookup: &Lookup) -> Option<Vec<usize>> {
    let mut taken = vec![false; lookup.width()];
    let cells = |at: usize| body.iter().take(SAMPLE).filter_map(move |record| record.get(at));
    let holds_blocks = |at: usize| {
        let named = lookup.characteristic(&header[at].text);
        let Some(column) = named.filter(|&column| !mem::replace(&mut taken[column], true)) else { return false };
        2 * cells(at).filter(|cell| lookup.block(column, &cell.text).is_some()).count() > cells(at).count()
    };
    let holds_blocks: Vec<_> = (0..header.len()).map(holds_blocks).collect();
    let find = |input: &String| {
        let heading = |at: &usize| header[*at].text.trim().trim_matches(['`', '*', '"']);
        let speaks_of_it = |at: &usize| {
            let column =
                lookup.characteristic(heading(at)).filter(|_| !header[*at].text.trim().starts_with(['"', '\'']));
            column.is_some_and(|column| sole_input(lookup, column, signature) == Some(input))
        };
        let candidates = || (0..header.len()).rev().filter(|&at| !holds_blocks[at]);
        (candidates().find(|at| heading(at) == input))
            .or_else(|| candidates().find(|at| heading(at).eq_ignore_ascii_case(input)))
            .or_else(|| candidates().find(speaks_of_it))
    };
    // A column of `true` and `false` holds blocks and values alike.
    let find_among_blocks = |input: &String| {
        let is_all_values = |at: usize| cells(at).all(|cell| is_value(&cell.text) || cell.text.trim().is_empty());
        (0..header.len()).find(|&at| header[at].text.trim().eq_ignore_ascii_case(input) && is_all_values(at))
    };
    signature.inputs.iter().find_map(find)?;
    signature.inputs.iter().map(|input| find(input).or_else(|| find_among_blocks(input))).collect()
}

/// The one input that a characteristic's conditions mention, if there is just one.
fn sole_input<'a>(lookup: &Lookup, column: usize, signature: Signature<'a>) -> Option<&'a String> {
    let owner = &lookup.model.characteristics[column];
    let conditions = || owner.blocks.iter().map(|block| &block.when).chain([&owner.when]);
    let words = || conditions().flat_map(|when| when.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
    let mut mentioned = signature.inputs.iter().filter(|input| words().any(|word| word == *input));
    mentioned.next().filter(|_| mentioned.next().is_none())
}

fn under_header(records: Vec<Record>, header: usize, columns: &[usize]) -> Vec<Valued> {
    let heading: Vec<_> = records[header].iter().map(|cell| cell.text.clone()).collect();
    let split = |record: Record| {
        let is_heading = record.iter().map(|cell| &cell.text).eq(&heading);
        let cell = |&at: &usize| record.get(at).map_or("", |cell| cell.text.trim()).to_owned();
        let values: Vec<String> = columns.iter().map(cell).collect();
        let is_prose = filled(&record) == 1 && heading.len() > 1 && !values.iter().any(|value| is_value(value));
        if is_prose {
            return (record, Vec::new());
        }
        let is_whole = values.iter().all(|value| is_balanced(value)) || !is_torn(&record);
        let is_given = !is_heading && is_whole && values.iter().any(|value| !matches!(&**value, "" | "-"));
        (without(record, &|at| columns.contains(&at)), if is_given { values } else { Vec::new() })
    };
    records.into_iter().skip(header).map(split).collect()
}

/// Several calls on one line are several tests. One with too few or too many arguments is a faulty test.
fn in_calls(record: Record, signature: Signature, lookup: &Lookup) -> Vec<Valued> {
    let count = signature.inputs.len();
    let call = |at: usize| {
        let (cell, mut values) = (&record[at], arguments(&record[at], signature)?);
        if values.len() != count && cell.text.trim().starts_with('(') {
            let is_result = at > 0 && ["->", "→", "=>", "="].contains(&record[at - 1].text.trim());
            let claims: Record = values.iter().map(|value| cell.with(value)).collect();
            (values.len() > 1 && !is_result && !lookup.is_row(&claims)).then_some(())?;
        }
        if values.len() > count {
            let last = values.split_off(count - 1).join(", ");
            values.push(last);
        }
        values.resize(count, String::new());
        Some((at, values))
    };
    let mut calls: Vec<_> = (0..record.len()).filter_map(call).collect();
    match calls.len() {
        0 => vec![(record, Vec::new())],
        1 => {
            let (call, values) = calls.remove(0);
            let unbracket = |cell: Cell| match cell.text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
                Some(inside) => split_java(inside, ",").into_iter().map(|text| cell.with(text)).collect(),
                None => vec![cell],
            };
            vec![(without(record, &|at| at == call).into_iter().flat_map(unbracket).collect(), values)]
        }
        _ => calls.into_iter().map(|(at, values)| (without(vec![record[at].clone()], &|_| true), values)).collect(),
    }
}

/// What stands in the brackets of `(1, 2)`, or of `f(1, 2)` wherever that is in the cell.
fn arguments(cell: &Cell, signature: Signature) -> Option<Vec<String>> {
    let text = cell.text.trim().trim_matches('`').trim_end_matches([';', '.']);
    let is_call = |&(at, _): &(usize, &str)| {
        let before = text[..at].trim_end().strip_suffix(signature.function).filter(|_| !signature.function.is_empty());
        before.is_some_and(|before| !before.ends_with(|last: char| last.is_alphanumeric() || last == '_'))
    };
    let mut calls = text.match_indices('(').filter(is_call).map(|(at, _)| at);
    // Earlier calls of it bring the object into its state.
    let call = if signature.has_receiver() { calls.next_back() } else { calls.next() };
    let rest = &text[call.or(text.starts_with('(').then_some(0))?..];
    let inside = *split_java(rest, ")").first()?;
    let values = split_java(inside.strip_prefix('(').filter(|_| inside.len() < rest.len())?, ",");
    // Text needs no quotes, so a word may be among them.
    let plain = values.iter().filter(|value| is_value(value)).count();
    let has_number = values.iter().any(|value| value.starts_with(|first: char| first.is_ascii_digit()));
    let is_tuple =
        rest[inside.len()..].trim() == ")" && (plain == values.len() || has_number && 2 * plain > values.len());
    let before = call
        .filter(|_| signature.has_receiver())
        .map(|at| &text[..text[..at].trim_end().len() - signature.function.len()]);
    (call.is_some() || is_tuple)
        .then(|| before.map(receiver).into_iter().chain(values.into_iter().map(String::from)).collect())
}

/// The object of a call, from what stands before the method's name. A mere name tells nothing of it, so it is new.
fn receiver(before: &str) -> String {
    match (before.trim_end().strip_suffix('.'), before.trim_end().ends_with([';', '}'])) {
        (Some(object), _) if object.contains("new ") || object.ends_with(')') => object.into(),
        (_, true) => format!("{before}this"),
        _ => "this".into(),
    }
}

/// After a row number and the blocks, if it has them, a record's next cells are the inputs.
fn by_position(records: Vec<Record>, count: usize, lookup: &Lookup) -> Vec<Valued> {
    // The cells of one JSON list or one pair of brackets share a place. Where there is one input, they are one value.
    let is_apart = |pair: &[Cell]| pair[0].span != pair[1].span;
    if count == 1 && records.first().is_some_and(|record| record[0].span.is_none()) {
        return Vec::new();
    }
    if let ([record], 1) = (&records[..], count)
        && record.windows(2).all(is_apart)
        && record.iter().all(|cell| is_value(&cell.text))
    {
        return record.iter().map(|cell| (without(vec![cell.clone()], &|_| true), vec![cell.text.clone()])).collect();
    }
    let firsts = records.iter().filter(|record| record.len() > count && is_value(&record[0].text));
    let numbers: Vec<_> =
        firsts.map(|record| record[0].text.trim().trim_end_matches(['.', ')', ':']).parse()).collect();
    let is_numbered = !numbers.is_empty() && numbers.into_iter().zip(1_usize..).all(|(found, due)| found == Ok(due));
    let split = |record: Record| {
        let skipped = usize::from(is_numbered);
        let fits = |&start: &usize| {
            record.get(start..start + count).is_some_and(|cells| cells.iter().all(|cell| is_value(&cell.text)))
        };
        let has_claims = lookup.in_place(&record[skipped..]) > 0;
        let after_claims = has_claims.then_some(skipped + lookup.width()).filter(fits);
        match after_claims.or_else(|| (skipped..record.len()).find(fits)) {
            Some(start) => {
                let values = record[start..start + count].iter().map(|cell| cell.text.trim().into()).collect();
                (without(record, &|at| at < skipped || at >= start), values)
            }
            None => (record, Vec::new()),
        }
    };
    records.into_iter().map(split).collect()
}

/// Where no cell is left, a blank one keeps the record's place.
fn without(record: Record, is_taken: &dyn Fn(usize) -> bool) -> Record {
    let blank = record[0].with("");
    let rest: Record = record.into_iter().enumerate().filter(|(at, _)| !is_taken(*at)).map(|(_, cell)| cell).collect();
    if rest.is_empty() { vec![blank] } else { rest }
}

/// Whether it looks like a Java value rather than like a word or a label.
pub fn is_value(text: &str) -> bool {
    let text = text.trim().trim_start_matches(|sign| matches!(plain_dash(sign), '-' | '+'));
    let is_constant = text.len() > 2 && text.chars().all(|letter| letter.is_ascii_uppercase() || letter == '_');
    let is_member = text.starts_with(char::is_uppercase)
        && text
            .split_once('.')
            .is_some_and(|(class, rest)| !class.contains(' ') && rest.starts_with(char::is_alphabetic));
    // With a separator or a row's number in it, the line was cut in the wrong way.
    let is_number = text.starts_with(|first: char| first.is_ascii_digit())
        && !text.contains([';', '\t', '|'])
        && text.split(',').all(|piece| piece.starts_with(|first: char| first.is_ascii_digit()))
        && !text.contains(". ")
        && !text.contains(": ")
        && !text.ends_with(':');
    let is_literal = is_number
        || text.starts_with(['"', '\'', '“', '[', '{'])
        || ["null", "true", "false", "NaN", "Infinity"].contains(&text);
    (is_literal || is_constant || is_member || text.starts_with("new ")) && is_balanced(text)
}

/// Whether it was cut inside brackets. One that no other cell closes is part of a text, such as `:(`.
pub fn is_torn(record: &Record) -> bool {
    let texts = || record.iter().map(|cell| cell.text.as_str());
    !texts().all(is_balanced) && is_balanced(&texts().collect::<String>())
}

/// False for a piece of a list that was cut at the list's own commas.
fn is_balanced(text: &str) -> bool {
    text.contains(['"', '\'']) || text.matches(['(', '[', '{']).count() == text.matches([')', ']', '}']).count()
}
