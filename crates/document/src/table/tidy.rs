//! Brings records into the usual shape: one test in each, and one block in each cell.

use super::{
    lookup::Lookup,
    records::{Cell, Record, filled},
    values::Valued,
};

/// The most revisions that are looked for on one line.
const MOST_ARROWS: usize = 1_000;
/// The most lines above a table that lies on its side.
const MOST_TITLES: usize = 10;

/// Spells out rows that are written as one word each. Of a revision such as `FT -> FF`, the revised row stays.
pub fn spelt_out((mut record, values): Valued, lookup: &Lookup) -> Vec<Valued> {
    let spelt = |cell: &Cell| -> Option<Record> {
        let word = cell.text.rsplit(['>', '→']).next().filter(|_| lookup.block(0, &cell.text).is_none())?;
        Some(lookup.expand(word)?.into_iter().map(|text| cell.with(text)).collect())
    };
    if let Some(truths) = lookup.truths(record.iter().map(|cell| cell.text.trim())) {
        record = record.iter().zip(truths).map(|(cell, truth)| cell.with(truth)).collect();
    }
    let arrows: Vec<_> = (0..record.len()).filter(|&at| matches!(record[at].text.trim(), "->" | "→" | "=>")).collect();
    for arrow in arrows.into_iter().rev().take(MOST_ARROWS) {
        if lookup.is_row(&record[arrow + 1..]) {
            record.drain(..=arrow);
            break;
        } else if arrow > 0 && record.get(arrow + 1).and_then(spelt).is_some() {
            record.drain(arrow - 1..=arrow);
        }
    }
    if let Some(rows) = record.iter().map(spelt).collect::<Option<Vec<_>>>() {
        return rows.into_iter().map(|row| (row, values.clone())).collect();
    }
    let word = record.iter().take(2).enumerate().find_map(|(at, cell)| Some((at, spelt(cell)?)));
    if let Some((at, cells)) = word.filter(|_| record.len() <= lookup.width()) {
        record.splice(at..=at, cells);
    }
    vec![(record, values)]
}

/// Parts a record that holds several tests, one after the other, after its first `skipped` cells.
pub fn one_by_one((mut record, values): Valued, skipped: usize, lookup: &Lookup) -> Vec<Valued> {
    let cells = record.get(skipped..).filter(|cells| cells.len() > lookup.width() && values.is_empty());
    let is_test = |cells: &&[Cell]| 2 * lookup.in_place(cells) > lookup.width();
    let tests = cells.map_or(0, |cells| cells.chunks(lookup.width().max(1)).take_while(is_test).count());
    let mut parts = Vec::new();
    for test in (1..tests).rev() {
        let own = record.split_off(skipped + test * lookup.width());
        parts.push((record[..skipped].iter().cloned().chain(own).collect(), Vec::new()));
    }
    parts.push((record, values));
    parts.reverse();
    parts
}

/// Turns a table that has a line for each characteristic and a column for each test.
pub fn upright(records: Vec<Record>, lookup: &Lookup) -> Vec<Record> {
    let holds_its_blocks = |record: &&Record| {
        lookup.characteristic(&record[0].text).is_some_and(|column| {
            let blocks = record[1..].iter().filter(|cell| lookup.block(column, &cell.text).is_some()).count();
            2 * blocks >= filled(record) && lookup.block(0, &record[0].text).is_none()
        })
    };
    let first_lines = records.iter().take(lookup.width() + MOST_TITLES);
    let lines: Vec<_> = first_lines.filter(holds_its_blocks).collect();
    if lines.len() != lookup.width() || lines.len() < 2 {
        return records;
    }
    let tests = lines.iter().map(|line| line.len()).max().unwrap_or(0);
    let test = |at: usize| lines.iter().map(|line| line.get(at).cloned().unwrap_or_else(|| line[0].with(""))).collect();
    (0..tests).map(test).filter(|record| filled(record) > 0).collect()
}
