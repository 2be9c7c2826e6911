//! Finds the line that names a table's columns, also in a report of many tables and in a table on its side.

use super::{
    forms::{Record, delimited},
    lookup::{Lookup, is_among, letters},
    cut, piece::is_test_number,
    signature::is_literal,
    split::{Cell, unquoted},
};
use partwise_message::{Diagnostic, msg};

/// A header is looked for in this many lines.
const MOST_ABOVE: usize = 500;
/// In the order in which they win a tie.
const SEPARATORS: [char; 5] = ['\t', '|', ';', ',', ' '];

/// Whether it is a characteristic's name, and not just its label.
fn is_own_name(text: &str, lookup: &Lookup) -> bool {
    lookup
        .characteristic(text)
        .is_some_and(|at| letters(text).ends_with(&letters(&lookup.model.characteristics[at].name)))
}

/// How many different characteristics and inputs these cells name, if they are a header and not a test or a sentence.
fn named(cells: &[Cell], lookup: &Lookup) -> Option<usize> {
    let filled = || cells.iter().map(|cell| &*cell.text).filter(|text| !text.trim().is_empty());
    let mut names: Vec<_> = filled().map(|text| (lookup.characteristic(text), lookup.input(text))).collect();
    names.retain(|name| *name != (None, None));
    let count = names.len();
    names.sort_unstable();
    names.dedup();
    let is_quoted = filled().all(|text| unquoted(text).is_some());
    let is_cell =
        |text: &&str| lookup.is_written_name(text) || !is_quoted && is_literal(text.trim()) || text.starts_with('=');
    let blocks = filled().filter(|text| !is_own_name(text, lookup)).filter(is_cell).count();
    let is_whole = count >= lookup.width()
        || lookup.signature.inputs.len() == names.iter().filter(|name| name.1.is_some()).count();
    let is_sentence = 2 * count < filled().count() && count < 2 && !is_whole;
    let is_one_label = count == 1 && names[0].1.is_none() && !filled().any(|text| is_own_name(text, lookup));
    (count > blocks && !is_sentence && !is_one_label).then_some(names.len())
}

/// The cells of a record in a text with this separator.
pub fn cells(record: &Record, separator: Option<char>, lookup: &Lookup) -> Vec<Cell> {
    if separator == Some(' ') { cut::headings(&record.whole, lookup) } else { record.cells.clone() }
}

/// What stands between the names in the header of a plain text. With no header, a tab.
pub fn separator(text: &str, lookup: &Lookup) -> char {
    let names = |separator: char| {
        let records: Vec<_> =
            delimited(text, separator, lookup).filter(|record| !record.whole.is_blank()).take(MOST_ABOVE).collect();
        let turned = characteristic_lines(&records, Some(separator), lookup).map(|lines| lines.len());
        turned.or_else(|| find(&records, Some(separator), lookup).map(|(_, names)| names))
    };
    let (mut best, mut most) = ('\t', None);
    for separator in SEPARATORS.into_iter().filter(|&separator| separator == '\t' || text.contains(separator)) {
        let names = names(separator);
        if names > most {
            (best, most) = (separator, names);
        }
    }
    best
}

/// The header's number among the records, and how many columns it names. A title may name one too.
pub fn find(records: &[Record], separator: Option<char>, lookup: &Lookup) -> Option<(usize, usize)> {
    let mut best: Option<(usize, usize)> = None;
    for (at, record) in records.iter().enumerate().take(MOST_ABOVE) {
        let own = cells(record, separator, lookup);
        let next = records.get(at + 1).map(|next| cells(next, separator, lookup));
        let is_like_next = |names: &usize| match &next {
            _ if *names > 1 => true,
            Some(next) if separator == Some(' ') => next.len() >= own.len() && own.len() <= 3,
            _ if own.len() == 1 && own[0].text.starts_with("# ") => false,
            _ if own.len() == 1 && lookup.width() > 1 && lookup.signature.parameters().len() != 1 => false,
            Some(next) => own.len() == next.len() || own.len() > 1 && next.len() > 1,
            None => true,
        };
        let is_tuple = own.iter().any(|cell| cell.text.contains('(') && !cell.text.contains(')'))
            && record.whole.text.ends_with(')');
        let is_sentence = |names: &usize| is_tuple || separator == Some(' ') && 2 * names + 2 < own.len();
        match named(&own, lookup).filter(is_like_next).filter(|names| !is_sentence(names)) {
            Some(names) if best.is_none_or(|(_, most)| names > most) => best = Some((at, names)),
            None if best.is_some_and(|(_, most)| most >= lookup.width() && at > MOST_ABOVE / 10) => break,
            _ => {}
        }
    }
    best
}

/// The records that each start with the name of another characteristic or input, if all of either have one.
fn characteristic_lines(
    records: &[Record],
    separator: Option<char>,
    lookup: &Lookup,
) -> Option<Vec<(usize, Vec<Cell>)>> {
    let most = lookup.width() + lookup.signature.inputs.len();
    let all = records.iter().take(most + MOST_ABOVE / 10).map(|record| cells(record, separator, lookup)).enumerate();
    let name = |cells: &[Cell]| (lookup.characteristic(&cells[0].text), lookup.input(&cells[0].text));
    let is_heading = |cell: &Cell| {
        is_own_name(&cell.text, lookup) || lookup.input(&cell.text).is_some() && !is_literal(cell.text.trim())
    };
    let is_line = |cells: &[Cell]| {
        cells.len() > 1 && is_heading(&cells[0]) && lookup.block(0, &cells[0].text).is_none() && !is_heading(&cells[1])
    };
    let lines: Vec<_> = all.filter(|(_, cells)| is_line(cells)).collect();
    let has_all = |count: usize, which: fn((Option<usize>, Option<usize>)) -> Option<usize>| {
        count > 1 && (0..count).all(|due| lines.iter().any(|(_, cells)| which(name(cells)) == Some(due)))
    };
    let is_turned = lines.len() <= most
        && (has_all(lookup.width(), |name| name.0) || has_all(lookup.signature.inputs.len(), |name| name.1));
    is_turned.then_some(lines)
}

/// Turns a table that has a line for each characteristic and a column for each test. Its other lines stay above it.
pub fn upright(
    records: &[Record],
    separator: Option<char>,
    lookup: &Lookup,
) -> Result<Option<Vec<Record>>, Diagnostic> {
    let Some(lines) = characteristic_lines(records, separator, lookup) else { return Ok(None) };
    let lists_its_blocks = |(_, cells): &(usize, Vec<Cell>)| {
        lookup.characteristic(&cells[0].text).is_some_and(|column| {
            let blocks = cells[1..].iter().filter(|cell| !cell.is_blank()).map(|cell| lookup.block(column, &cell.text));
            blocks.eq((0..lookup.model.characteristics[column].blocks.len() as u16).map(Some))
        })
    };
    let above = lines[0].0.checked_sub(1).map(|at| cells(&records[at], separator, lookup));
    let heads_tests = above.and_then(|mut cells| cells.pop()).is_some_and(|last| is_test_number(&last.text));
    if !heads_tests && lines.iter().all(lists_its_blocks) {
        return Err(lines[0].1[0].error(msg!("suite.is-model")).hint(msg!("suite.hint-shape")));
    }
    let tests = lines.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
    let test = |at: usize| {
        let cells: Vec<_> =
            lines.iter().map(|(_, cells)| cells.get(at).cloned().unwrap_or_else(|| cells[0].with(""))).collect();
        Record { whole: cells[0].clone(), cells }
    };
    let others = records.iter().enumerate().filter(|(at, _)| lines.iter().all(|line| line.0 != *at));
    let others = others.map(|(_, record)| Record { whole: record.whole.clone(), cells: vec![record.whole.clone()] });
    Ok(Some(others.chain((0..tests).map(test).filter(|record| record.filled().next().is_some())).collect()))
}

/// In Partwise's own report, the table of this model's tests. Its parts are joined if it was split to fit the paper.
pub fn in_report(records: &[Record], lookup: &Lookup) -> Option<Vec<Record>> {
    let starts = |record: &Record, texts: &[&str]| texts.contains(&record.cells[0].text.trim());
    let lists_characteristics =
        |pair: &[Record]| starts(&pair[1], &["Ch1", "C1"]) && pair.iter().all(|record| record.filled().count() > 2);
    let mut rest = &records[records.windows(2).position(lists_characteristics)?..];
    let mut tables: Vec<(&Record, Vec<Record>)> = Vec::new();
    while let Some(start) = rest.iter().position(|record| starts(record, &["#"]) && record.cells.len() > 1) {
        let rows =
            rest[start + 1..].iter().zip(1_usize..).take_while(|(row, number)| starts(row, &[&number.to_string()]));
        let part = &rest[start..=start + rows.count()];
        match tables.last_mut().filter(|_| start == 0) {
            Some((_, table)) => {
                table.iter_mut().zip(part).for_each(|(row, more)| row.cells.extend_from_slice(&more.cells[1..]))
            }
            None => tables.push((&rest[start.saturating_sub(1)], part.to_vec())),
        }
        rest = &rest[start + part.len()..];
    }
    let has_all = |header: &Record| {
        let columns = header.cells[1..].iter().take(lookup.width()).map(|cell| lookup.characteristic(&cell.text));
        columns.eq((0..lookup.width()).map(Some))
    };
    tables.retain(|(_, table)| has_all(&table[0]));
    let is_titled = |title: &Record| is_among(&title.cells[0].text, &letters(&lookup.model.name));
    let best = tables.into_iter().min_by_key(|(title, table)| (!is_titled(title), table[0].cells.len()));
    best.map(|(_, table)| table)
}
