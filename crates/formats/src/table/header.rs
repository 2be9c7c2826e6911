//! Finds the line that names a table's columns, also in a report of many tables and in a transposed table.

use super::lookup::Lookup;
use super::normalize::letters;
use super::record::{Record, delimited};
use super::signature::is_literal;
use super::split::{Cell, split_outside, unquoted};
use super::token::is_test_number;
use super::tokenize;
use super::words::{INPUT, NO_INPUT};
use partwise_document::characteristic_label;
use partwise_message::{Diagnostic, msg};
use rustc_hash::FxHashSet;

/// A header is looked for in this many lines, and beyond them while they have fewer bytes than the second number.
const SEARCHED: (usize, usize) = (12, 6_000);
/// What the first characteristic is called in a report.
const FIRST_IDS: [&str; 2] = ["Ch1", "C1"];
/// In the order in which they win a tie.
const SEPARATORS: [char; 5] = ['\t', '|', ';', ',', ' '];

/// Whether it is a characteristic's name, and not just its label.
fn is_own_name(text: &str, lookup: &Lookup) -> bool {
    let is_label = |at: usize| {
        letters(text) == characteristic_label(at) && letters(text) != letters(&lookup.model.characteristics[at].name)
    };
    lookup.characteristic(text).is_some_and(|at| !is_label(at))
}

/// Whether the table starts as Partwise writes one, with the names of all characteristics.
fn is_export(records: &[Record], lookup: &Lookup) -> bool {
    let cells = records.iter().take(1).flat_map(|first| &first.cells).filter(|cell| is_own_name(&cell.text, lookup));
    let named: FxHashSet<_> = cells.filter_map(|cell| lookup.characteristic(&cell.text)).collect();
    named.len() == lookup.width().max(2)
}

/// How many different characteristics and inputs these cells name, if they are a header and not a test or a sentence.
fn named(cells: &[Cell], lookup: &Lookup) -> Option<usize> {
    let filled = || cells.iter().map(|cell| &*cell.text).filter(|text| !text.trim().is_empty());
    // With one input, a column of inputs or of results shows as well as its name that this is a header.
    let is_words = |cell: &Cell| {
        !cell.text.contains(['=', ':']) && !cell.text.contains(char::is_numeric) && !lookup.is_written_name(&cell.text)
    };
    let may_be_general = lookup.signature.parameters().len() == 1 && cells.len() > 1 && cells.iter().all(is_words);
    let is_general =
        |text: &str| may_be_general && (INPUT.has(text) || NO_INPUT.start_word_of(text) && text.len() < 20);
    let name = |text: &str| (lookup.characteristic(text), lookup.input(text).or(is_general(text).then_some(0)));
    let mut names: Vec<_> = filled().map(name).collect();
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
    let Record { whole, cells } = record;
    match separator {
        Some(' ') => tokenize::headings(whole, lookup),
        // A line of an input's values, which may be lists.
        Some(',') if whole.text.contains('[') && lookup.input(&cells[0].text).is_some() => {
            split_outside(&whole.text, ',').into_iter().map(|piece| whole.part(piece)).collect()
        }
        _ => cells.clone(),
    }
}

/// What stands between the names in the header of a plain text. With no header, a tab.
pub fn separator(text: &str, lookup: &Lookup) -> char {
    let names = |separator: char| {
        let records = delimited(text, separator, lookup).filter(|record| !record.whole.is_blank());
        let records: Vec<_> = first(records, |record| &record.whole).collect();
        let transposed = characteristic_lines(&records, Some(separator), lookup).map(|lines| lines.len());
        transposed.or_else(|| find(&records, Some(separator), lookup).map(|(_, names)| names))
    };
    let is_report = FIRST_IDS.iter().any(|id| text.contains(&format!("\n{id}\t")));
    let (mut best, mut most) = ('\t', None);
    for separator in
        SEPARATORS.into_iter().filter(|&separator| separator == '\t' || text.contains(separator) && !is_report)
    {
        let names = names(separator);
        if names > most {
            (best, most) = (separator, names);
        }
    }
    best
}

/// The first records, among which a header is looked for.
fn first<T>(records: impl Iterator<Item = T>, whole: impl Fn(&T) -> &Cell) -> impl Iterator<Item = T> {
    let mut bytes = 0;
    records.enumerate().map_while(move |(at, record)| {
        bytes += whole(&record).text.len();
        (at < SEARCHED.0 || bytes < SEARCHED.1).then_some(record)
    })
}

/// The header's number among the records, and how many columns it names. A title may name one too.
pub fn find(records: &[Record], separator: Option<char>, lookup: &Lookup) -> Option<(usize, usize)> {
    if is_export(records, lookup) {
        return Some((0, usize::MAX));
    }
    let mut best: Option<(usize, usize)> = None;
    for (at, record) in first(records.iter(), |record| &record.whole).enumerate() {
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
        let names = named(&own, lookup).filter(is_like_next).filter(|names| !is_sentence(names));
        if let Some(names) = names.filter(|&names| best.is_none_or(|(_, most)| names > most)) {
            best = Some((at, names));
        } else if best.is_some_and(|(header, most)| most >= lookup.width() && at > header + 2) {
            break;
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
    let all = records.iter().map(|record| cells(record, separator, lookup)).enumerate();
    let name = |cells: &[Cell]| (lookup.characteristic(&cells[0].text), lookup.input(&cells[0].text));
    let is_heading = |cell: &Cell| {
        is_own_name(&cell.text, lookup) || lookup.input(&cell.text).is_some() && !is_literal(cell.text.trim())
    };
    let is_exact = |cell: &Cell| lookup.model.characteristic_names().any(|name| name == cell.text);
    let is_line = |cells: &[Cell]| {
        cells.len() > 1
            && is_heading(&cells[0])
            && cells[1].text != "="
            && (!is_heading(&cells[1]) || lookup.is_name(&cells[1].text))
            && (lookup.block(0, &cells[0].text).is_none() || is_exact(&cells[0]))
    };
    let mut others = 0;
    let all = all.take_while(|(_, cells)| {
        others += usize::from(!is_line(cells));
        others < SEARCHED.0
    });
    let lines: Vec<_> = all.filter(|(_, cells)| is_line(cells)).collect();
    let (owners, inputs): (Vec<_>, Vec<_>) = lines.iter().map(|(_, cells)| name(cells)).unzip();
    // A single such line is a header, unless tests follow on it.
    let is_cell = |cell: &Cell| {
        is_literal(cell.text.trim()) && lookup.input(&cell.text).is_none() || lookup.block(0, &cell.text).is_some()
    };
    let least = if lines.iter().all(|(_, cells)| cells.len() > 2 && cells[1..3].iter().all(is_cell)) { 1 } else { 2 };
    let has_all =
        |named: &[Option<usize>], count: usize| count >= least && (0..count).all(|due| named.contains(&Some(due)));
    let is_whole = has_all(&owners, lookup.width()) || has_all(&inputs, lookup.signature.inputs.len());
    let is_transposed = is_whole && lines.len() <= most && !is_export(records, lookup);
    is_transposed.then_some(lines)
}

/// Transposes a table that has a line for each characteristic and a column for each test. Its other lines stay above it.
pub fn transposed(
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
    let heads_tests = above.is_some_and(|cells| cells.iter().skip(1).any(|cell| is_test_number(&cell.text)));
    if !heads_tests && lines.iter().all(lists_its_blocks) {
        return Err(lines[0].1[0].error(msg!("suite.is-model")).hint(msg!("suite.hint-shape")));
    }
    let tests = lines.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
    let test = |at: usize| {
        let cells: Vec<_> =
            lines.iter().map(|(_, cells)| cells.get(at).cloned().unwrap_or_else(|| cells[0].with(""))).collect();
        Record { whole: cells.iter().find(|cell| !cell.is_blank()).unwrap_or(&cells[0]).clone(), cells }
    };
    let others = records.iter().enumerate().filter(|(at, _)| lines.iter().all(|line| line.0 != *at));
    let others = others.map(|(_, record)| Record { whole: record.whole.clone(), cells: vec![record.whole.clone()] });
    Ok(Some(others.chain((0..tests).map(test).filter(|record| record.filled().next().is_some())).collect()))
}

/// In Partwise's own report, the table of this model's tests. Its parts are joined if it was split to fit the paper.
pub fn in_report(records: &[Record], lookup: &Lookup) -> Option<Vec<Record>> {
    let starts = |record: &Record, texts: &[&str]| texts.contains(&record.cells[0].text.trim());
    let lists_characteristics =
        |pair: &[Record]| starts(&pair[1], &FIRST_IDS) && pair.iter().all(|record| record.filled().count() > 2);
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
    let is_titled = |title: &Record| letters(&title.cells[0].text) == letters(&lookup.model.name);
    let best = tables.into_iter().min_by_key(|(title, table)| (!is_titled(title), table[0].cells.len()));
    best.map(|(_, table)| table)
}
