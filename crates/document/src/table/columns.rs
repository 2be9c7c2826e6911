//! Which characteristic each column of a pasted table holds: by its header or, with none, by position or content.

use super::{
    lookup::Lookup,
    records::{Record, filled},
};
use rustc_hash::FxHashMap;
use std::mem;

/// How many records are looked at to decide.
const SAMPLE: usize = 50;
/// Columns are matched by content only up to this many, as each is tried against every characteristic.
const WIDEST_GUESSED: usize = 100;

pub struct Columns {
    /// The number of the record that is the header.
    pub header: Option<usize>,
    /// The characteristic in each column.
    pub holds: Vec<Option<usize>>,
    /// Whether columns are missing and nothing shows which.
    pub ambiguous: bool,
    /// Whether the header was overruled, because its names do not fit what the columns hold.
    pub mislabelled: bool,
}

pub fn find(records: &[Record], lookup: &Lookup) -> Columns {
    let sample = &records[..records.len().min(SAMPLE)];
    let headless = without_header(sample, lookup);
    let widest = sample.iter().map(filled).max().unwrap_or(0);
    let mut best: Option<(usize, Columns)> = None;
    for (index, record) in sample.iter().enumerate() {
        let holds = named(record, lookup);
        let names = holds.iter().flatten().count();
        let cells = record.iter().zip(&headless.holds);
        let blocks = cells.filter(|(cell, holds)| holds.is_some_and(|c| lookup.block(c, &cell.text).is_some())).count();
        let is_title = filled(record) == 1 && widest > 1;
        let is_header = names > blocks || names == blocks && !is_test(record, &headless.holds, lookup);
        if is_header && !is_title && names > best.as_ref().map_or(0, |(most, _)| *most) {
            best = Some((names, Columns { header: Some(index), holds, ambiguous: false, mislabelled: false }));
        } else if blocks == lookup.width() {
            break;
        }
    }
    let Some((_, headed)) = best else { return headless };
    let body = &sample[headed.header.map_or(0, |header| header + 1)..];
    let found = |holds: &[Option<usize>]| {
        let cells = body.iter().flat_map(|record| record.iter().zip(holds));
        cells.filter(|(cell, holds)| holds.is_some_and(|column| lookup.block(column, &cell.text).is_some())).count()
    };
    let by_content = without_header(body, lookup).holds;
    let is_whole = |holds: &[Option<usize>]| holds.iter().flatten().count() == lookup.width();
    match is_whole(&headed.holds)
        && is_whole(&by_content)
        && found(&by_content) >= found(&headed.holds) + body.len().max(2)
    {
        true => Columns { holds: by_content, mislabelled: true, ..headed },
        false => headed,
    }
}

/// Whether a cell is the very name of its column's block, though it may pass for a label such as `A` too.
fn is_test(record: &Record, holds: &[Option<usize>], lookup: &Lookup) -> bool {
    let owners = record.iter().zip(holds).filter_map(|(cell, holds)| Some((cell.text.trim(), (*holds)?)));
    let mut owners = owners.map(|(text, column)| (text, &lookup.model.characteristics[column]));
    owners.any(|(text, owner)| owner.name != text && owner.block_names().any(|name| name == text))
}

/// A characteristic's own name goes before another spelling, and the first column before a later one.
fn named(header: &Record, lookup: &Lookup) -> Vec<Option<usize>> {
    let (mut holds, mut taken) = (vec![None; header.len()], vec![false; lookup.width()]);
    for exact in [true, false] {
        for (cell, holds) in header.iter().zip(&mut holds).filter(|(_, holds)| holds.is_none()) {
            let is_exact = |&column: &usize| lookup.model.characteristics[column].name == cell.text;
            let found = lookup.characteristic(&cell.text).filter(|column| is_exact(column) == exact);
            *holds = found.filter(|&column| !mem::replace(&mut taken[column], true));
        }
    }
    holds
}

/// Whether each record starts with its number.
pub fn counts_up(records: &[Record]) -> bool {
    let number = |record: &Record| record[0].text.trim().trim_end_matches(['.', ')', ':']).parse().ok();
    records.iter().map(number).eq((1..=records.len()).map(Some))
}

fn without_header(sample: &[Record], lookup: &Lookup) -> Columns {
    let (width, length) = (lookup.width(), sample.iter().map(Vec::len).max().unwrap_or(0));
    let cells = |position: usize| sample.iter().filter_map(move |record| record.get(position));
    let hits = |position, column| cells(position).filter(|cell| lookup.block(column, &cell.text).is_some()).count();
    let score = |holds: &Vec<Option<usize>>| -> usize {
        holds.iter().enumerate().filter_map(|(position, column)| Some(hits(position, (*column)?))).sum()
    };
    let shifted = |by: usize| (0..length).map(|at| at.checked_sub(by).filter(|&column| column < width)).collect();
    let counts_up = counts_up(sample);
    let mut shifts: Vec<_> = (0..=length.saturating_sub(width).min(3)).collect();
    shifts.sort_by_key(|&shift| (shift == usize::from(counts_up), !shift));
    let by_position: Vec<_> = shifts.into_iter().map(shifted).max_by_key(score).unwrap_or_default();

    // `None` unless each column that holds blocks fits one characteristic best, and a different one.
    let by_content = || {
        let mut holds = Vec::new();
        for position in 0..length {
            let mut tally = FxHashMap::<&str, usize>::default();
            cells(position).for_each(|cell| *tally.entry(&cell.text).or_default() += 1);
            let hits =
                |column| tally.iter().filter_map(|(text, count)| lookup.block(column, text).map(|_| count)).sum();
            let hits: Vec<usize> = (0..width).map(hits).collect();
            let most = hits.iter().max().filter(|&&most| 2 * most > cells(position).count());
            let mut best = (0..width).filter(|&column| Some(&hits[column]) == most);
            let column = best.next();
            if best.next().is_some() || column.is_some() && holds.contains(&column) {
                return None;
            }
            holds.push(column);
        }
        Some(holds)
    };
    let by_content = (width.max(length) <= WIDEST_GUESSED).then(by_content).flatten();
    let ambiguous = length < width && by_content.is_none();
    let holds = by_content.filter(|holds| score(holds) > score(&by_position)).unwrap_or(by_position);
    Columns { header: None, holds, ambiguous, mislabelled: false }
}
