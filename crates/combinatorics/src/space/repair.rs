//! Repairs a row by a short search around the broken clauses. In a large group this answers most questions at a small
//! part of the cost of the diagram or the SAT solver, and moves few cells.
//!
//! While a clause is broken, one of its false terms must become true. The search takes the clause with the fewest false
//! terms that can move, and tries the blocks that satisfy them, first those that leave the fewest clauses broken.
//! Broken clauses with no such column in common each need a move of their own, which bounds the distance.

use super::Space;
use super::clauses::{Clauses, Formula, has_bit, ones};
use crate::subsets::sort_by_key;
use crate::{Block, Cell, FREE, Table};

/// The most cells that move towards a nearest row.
const MAX_MOVES: usize = 60;
/// The steps that looking at one term stands for.
pub(super) const CHECK_WORK: u64 = 7;

struct RepairSearch<'a> {
    clauses: &'a Clauses,
    /// Cells that agree with this row stay; others that it sets can move only to its block.
    partial: &'a [Block],
    row: &'a mut [Block],
    /// The broken clauses at each depth of the search, one run after the other; likewise the false terms to try.
    broken: Vec<usize>,
    false_terms: Vec<usize>,
    moved: Vec<usize>,
    /// Moves whose branches have been searched.
    banned: Vec<Cell>,
    /// The clause at the last dead end. It goes first, which leads back to the move that caused it.
    blocked: usize,
    max_moves: usize,
    /// Whether `max_moves` kept the search from looking further.
    cut_short: bool,
    /// Each try, and each of the `links`, may take a level of the stack.
    tries_left: usize,
    /// So many more moves cost no try if they only pass a single broken clause on, as along a chain of rules.
    links: usize,
    checks: u64,
    /// The valid rows so far, and how many are enough. Without a table, one is enough.
    found: Option<(Table, usize)>,
}

impl<'a> RepairSearch<'a> {
    fn new(space: &'a Space, partial: &'a [Block], row: &'a mut [Block], tries: usize) -> Self {
        Self {
            clauses: space.clauses(),
            partial,
            row,
            broken: Vec::new(),
            false_terms: Vec::new(),
            moved: Vec::new(),
            banned: Vec::new(),
            blocked: usize::MAX,
            max_moves: usize::MAX,
            cut_short: false,
            tries_left: tries,
            links: 0,
            checks: 0,
            found: None,
        }
    }

    /// Appends `clause` to the broken ones if it is.
    #[inline]
    fn check(&mut self, clause: usize) {
        if !self.clauses.holds(&self.clauses.all[clause], self.row, &mut self.checks) {
            self.broken.push(clause);
        }
    }

    /// Makes a move, and appends the clauses that are then broken as a new run after the one from `first` on.
    fn make_move(&mut self, first: usize, cell: Cell) {
        let (end, clauses) = (self.broken.len(), self.clauses);
        self.row[cell.0] = cell.1;
        (first..end).for_each(|at| self.check(self.broken[at]));
        clauses.each_broken(cell.0, self.row, &mut self.checks, |clause| {
            if !self.broken[end..].contains(&clause) {
                self.broken.push(clause);
            }
            true
        });
    }

    /// Appends the false terms of a false formula whose columns can move.
    fn push_false_terms(&mut self, formula: &Formula) {
        match formula {
            Formula::Term(term) => {
                let (column, blocks) = self.clauses.term(*term);
                let wanted = self.partial[column];
                self.checks += 1 + self.moved.len() as u64 / 16;
                if (wanted == FREE || has_bit(blocks, wanted.into())) && !self.moved.contains(&column) {
                    self.false_terms.push(*term);
                }
            }
            Formula::Join { decisive: true, parts } => parts.iter().for_each(|part| self.push_false_terms(part)),
            Formula::Join { decisive: false, parts } => {
                let part = parts.iter().find(|part| !self.clauses.holds(part, self.row, &mut self.checks));
                part.inspect(|part| self.push_false_terms(part));
            }
        }
    }

    /// The broken clause to repair next, or `None` if there is no repair within the moves that are left.
    fn choose(&mut self, first: usize) -> Option<usize> {
        let (start, mut best, mut needed) = (self.false_terms.len(), (usize::MAX, 0), self.moved.len());
        let mut claimed = Vec::new();
        for at in (first..self.broken.len()).rev() {
            let clause = self.broken[at];
            self.push_false_terms(&self.clauses.all[clause]);
            let columns = self.false_terms[start..].iter().map(|&term| self.clauses.term(term).0);
            let count = columns.len();
            if self.max_moves < usize::MAX && columns.clone().all(|column| !claimed.contains(&column)) {
                claimed.extend(columns);
                needed += 1;
            }
            self.false_terms.truncate(start);
            if count == 0 || needed > self.max_moves {
                (self.blocked, self.cut_short) = (clause, self.cut_short || count > 0);
                return None;
            }
            let rank = if clause == self.blocked { 0 } else { count };
            best = if rank < best.0 { (rank, clause) } else { best };
        }
        Some(best.1)
    }

    /// Repairs the broken clauses from `first` on. True, with the row left as found, once enough rows are found.
    /// Otherwise the row is as before.
    fn search(&mut self, first: usize) -> bool {
        let (end, clauses) = (self.broken.len(), self.clauses);
        if first == end {
            return self.found.as_mut().is_none_or(|(rows, limit)| {
                rows.push(self.row);
                rows.len() >= *limit
            });
        }
        let Some(clause) = self.choose(first) else { return false };
        let (start, bans) = (self.false_terms.len(), self.banned.len());
        self.push_false_terms(&clauses.all[clause]);
        // The moves that break something, as a column and a block, and how much is broken after each.
        let mut later: Vec<(Cell, usize)> = Vec::new();
        for at in start..self.false_terms.len() {
            let (column, blocks) = clauses.term(self.false_terms[at]);
            let (before, wanted) = (self.row[column], self.partial[column]);
            for cell in ones(blocks).map(|block| (column, block as Block)) {
                if (wanted == FREE || wanted == cell.1) && self.tries_left > 0 {
                    self.make_move(first, cell);
                    let left = self.broken.len() - end;
                    self.broken.truncate(end);
                    self.row[column] = before;
                    if left >= end - first {
                        later.push((cell, left));
                    } else if self.try_move(first, cell) {
                        return true;
                    }
                }
            }
        }
        self.false_terms.truncate(start);
        let mut order: Vec<usize> = (0..later.len()).collect();
        sort_by_key(&mut order, &|at| later[at].1 as i64);
        self.checks += 10 * u64::from(!later.is_empty());
        let enough = order.into_iter().any(|at| self.try_move(first, later[at].0));
        self.banned.truncate(bans);
        enough
    }

    fn try_move(&mut self, first: usize, cell: Cell) -> bool {
        if self.tries_left == 0 || self.banned.contains(&cell) {
            return false;
        }
        let (end, before) = (self.broken.len(), self.row[cell.0]);
        self.checks += 4 + self.banned.len() as u64 / 16;
        self.make_move(first, cell);
        let is_link = self.links > 0 && end - first == 1 && self.broken.len() - end == 1;
        *if is_link { &mut self.links } else { &mut self.tries_left } -= 1;
        self.moved.push(cell.0);
        if self.search(end) {
            return true;
        }
        self.moved.pop();
        self.broken.truncate(end);
        self.row[cell.0] = before;
        self.banned.push(cell);
        false
    }
}

impl Space {
    /// Makes `whole`, valid before its cell in `column` changed, valid again by moving cells that are free in `partial`
    /// or differ from it. `Some(false)` if that is impossible and `None` if the search gave up; then nothing has moved.
    pub(super) fn repair(
        &self,
        column: usize,
        partial: &[Block],
        whole: &mut [Block],
        (tries, links): (usize, usize),
    ) -> Option<bool> {
        let cell = (column, whole[column]);
        let mut search = RepairSearch::new(self, partial, whole, tries);
        search.links = links;
        search.make_move(0, cell);
        let repaired = search.search(0);
        self.spend(100 + CHECK_WORK * search.checks);
        (repaired || search.tries_left > 0).then_some(repaired)
    }

    /// Up to `limit` nearest rows in which the `broken` rules of one group hold, or `None` if the search gave up.
    pub(super) fn repair_nearest(
        &self,
        wanted: &[Block],
        broken: &[usize],
        pinned: Option<usize>,
        limit: usize,
        tries: usize,
    ) -> Option<Table> {
        let (mut partial, mut row) = (vec![FREE; wanted.len()], wanted.to_vec());
        pinned.inspect(|&column| partial[column] = wanted[column]);
        let mut search = RepairSearch::new(self, &partial, &mut row, tries);
        for clause in broken.iter().flat_map(|&rule| self.clauses().of_rule(rule)) {
            search.check(clause);
        }
        search.found = Some((Table::new(wanted.len()), limit));
        let is_done = (0..=MAX_MOVES).any(|moves| {
            (search.max_moves, search.cut_short) = (moves, false);
            let enough = search.search(0);
            let any = search.found.as_ref().is_some_and(|(rows, _)| !rows.is_empty());
            enough || any || (search.tries_left > 0 && !search.cut_short)
        });
        self.spend(CHECK_WORK * search.checks);
        search.found.filter(|_| is_done).map(|(rows, _)| rows)
    }
}
