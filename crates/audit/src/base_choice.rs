//! Base choice and multiple base choice. Any nearest revision of an infeasible variation passes.

use crate::search::Search;
use crate::{Block, Cell, Model, TooHard};

/// Once no row is within this many moves, those that the rules force are counted, which spares trying each number.
const FAR: usize = 8;

/// A base test, or a variation of one, that the suite lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    pub base: usize,
    /// `None` for the base test itself.
    pub varied: Option<Cell>,
    /// A row that would meet it: the variation itself if that is valid, or else one of its nearest revisions.
    pub row: Vec<Block>,
}

/// How far a suite meets base choice.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BaseReport {
    /// The number of distinct rows that are called for: those in the suite that meet something, and the missing ones.
    pub required: u64,
    pub missing: Vec<Variation>,
    pub invalid_rows: Vec<usize>,
    /// Valid rows that can all be dropped together with no loss. Later rows are dropped first.
    pub redundant_rows: Vec<usize>,
}

impl BaseReport {
    /// Whether every row is valid and nothing is missing.
    pub fn is_satisfied(&self) -> bool {
        self.missing.is_empty() && self.invalid_rows.is_empty()
    }
}

fn distance(one: &[Block], other: &[Block]) -> usize {
    one.iter().zip(other).filter(|(a, b)| a != b).count()
}

/// A valid row with the `varied` cell that is nearest to `base`, where `search` starts. `known` is some such valid row.
fn nearest(
    search: &mut Search,
    base: &[Block],
    varied: Option<Cell>,
    known: Option<&[Block]>,
) -> Result<Option<Vec<Block>>, TooHard> {
    let cells = varied.as_slice();
    let with = |cells: Vec<Cell>| {
        let mut row = base.to_vec();
        cells.into_iter().for_each(|(column, block)| row[column] = block);
        row
    };
    let known = match known {
        Some(row) => row.to_vec(),
        None if !search.is_feasible(cells)? => return Ok(None),
        None => with(search.repair(cells, usize::MAX)?.unwrap_or_default()),
    };
    let (mut moves, most) = (0, distance(&known, base) - cells.len());
    while moves < most {
        if let Some(found) = search.repair(cells, moves)? {
            return Ok(Some(with(found)));
        }
        moves += 1;
        if let Some(cell) = varied.filter(|_| moves == FAR && moves < most) {
            moves = moves.max(search.forced_moves(cell)?);
        }
    }
    Ok(Some(known))
}

/// Audits BCC (one base test) or MBCC (several). The base tests must be valid rows.
pub fn base_choice(model: &Model, rows: &[Vec<Block>], bases: &[Vec<Block>]) -> Result<BaseReport, TooHard> {
    model.afford(rows.len())?;
    let (valid, invalid_rows): (Vec<usize>, _) = (0..rows.len()).partition(|&row| model.is_valid(&rows[row]));
    let mut report = BaseReport { invalid_rows, ..BaseReport::default() };
    let mut variations = vec![None];
    for (column, &size) in model.sizes.iter().enumerate() {
        let others = (0..size as Block).filter(|&block| bases.iter().all(|base| base[column] != block));
        variations.extend(others.map(|block| Some((column, block))));
    }
    // For each requirement that is met, the rows that meet it.
    let mut met: Vec<Vec<usize>> = Vec::new();
    for (base, base_row) in bases.iter().enumerate() {
        let distance = |row: &[Block]| distance(row, base_row);
        let mut search = Search::new(model, base_row);
        let distances: Vec<usize> = rows.iter().map(|row| distance(row)).collect();
        for &varied in &variations {
            let cells = varied.as_slice();
            let holds = |row: &[Block]| cells.iter().all(|&(column, block)| row[column] == block);
            let mut meeting: Vec<usize> = valid.iter().copied().filter(|&row| holds(&rows[row])).collect();
            let known = meeting.iter().min_by_key(|&&row| distances[row]).map(|&row| &rows[row][..]);
            let Some(nearest) = nearest(&mut search, base_row, varied, known)? else { continue };
            let least = distance(&nearest);
            let meets = |row: &[Block]| holds(row) && distance(row) == least;
            meeting.retain(|&row| distances[row] == least);
            if !meeting.is_empty() {
                met.push(meeting);
            } else if !report.missing.iter().any(|missing| meets(&missing.row)) {
                report.missing.push(Variation { base, varied, row: nearest });
            }
        }
    }
    for &row in valid.iter().rev() {
        if met.iter().all(|meeting| meeting != &[row]) {
            met.iter_mut().for_each(|meeting| meeting.retain(|&other| other != row));
            report.redundant_rows.insert(0, row);
        }
    }
    report.required = (valid.len() - report.redundant_rows.len() + report.missing.len()) as u64;
    Ok(report)
}
