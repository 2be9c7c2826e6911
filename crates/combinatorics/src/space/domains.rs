//! The blocks that each column may still hold, narrowed step by step and restored in reverse.

use super::clauses::{Clauses, Formula, full_words, ones};
use crate::{Block, Cell};

pub(super) struct Domains {
    /// Where the words of each column start in `alive`, which has a bit for each block.
    starts: Vec<usize>,
    alive: Vec<u64>,
    /// Each change: the column, the place of the word, and the bits that it lost.
    trail: Vec<(usize, usize, u64)>,
    /// The terms that propagation has looked at.
    pub checks: u64,
}

impl Domains {
    pub fn new(sizes: &[usize]) -> Self {
        let (mut starts, mut alive) = (vec![0], Vec::new());
        for &size in sizes {
            alive.extend(full_words(size));
            starts.push(alive.len());
        }
        Self { starts, alive, trail: Vec::new(), checks: 0 }
    }

    #[inline]
    pub fn words(&self, column: usize) -> &[u64] {
        &self.alive[self.starts[column]..self.starts[column + 1]]
    }

    /// Keeps only the blocks that are in `kept`, which gives each word by its number.
    #[inline]
    pub fn narrow(&mut self, column: usize, kept: impl Fn(usize) -> u64) {
        for (word, at) in (self.starts[column]..self.starts[column + 1]).enumerate() {
            let lost = self.alive[at] & !kept(word);
            if lost != 0 {
                self.alive[at] ^= lost;
                self.trail.push((column, at, lost));
            }
        }
    }

    /// Keeps only this block if `wanted`, and otherwise only the others.
    pub fn decide(&mut self, (column, block): Cell, wanted: bool) {
        let own = |word| u64::from(word == usize::from(block / 64)) << (block % 64);
        self.narrow(column, |word| if wanted { own(word) } else { !own(word) });
    }

    /// A point to [`undo`](Self::undo) to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, mark: usize) {
        self.trail.drain(mark..).for_each(|(_, at, lost)| self.alive[at] |= lost);
    }

    /// Calls `visit` with cells of other columns that no valid row holds together with `cell`, which must be feasible:
    /// those that unit propagation finds.
    pub fn ruled_out(&mut self, clauses: &Clauses, cell: Cell, visit: &mut dyn FnMut(Cell)) {
        let mark = self.mark();
        self.decide(cell, true);
        let mut next = mark;
        while let Some(&(column, at, lost)) = self.trail.get(next) {
            next += 1;
            for bit in ones(&[lost]).filter(|_| column != cell.0) {
                visit((column, (64 * (at - self.starts[column]) + bit) as Block));
            }
            if self.trail.get(next).is_none_or(|later| later.0 != column) {
                // A term that has turned false is false for every block that is left, so any one finds its clause.
                let block = ones(self.words(column)).next().unwrap_or(0) as Block;
                clauses.watches((column, block)).for_each(|clause| self.force(clauses, &clauses.all[clause]));
            }
        }
        self.undo(mark);
    }

    /// Narrows by what a formula cannot do without.
    fn force(&mut self, clauses: &Clauses, formula: &Formula) {
        match formula {
            Formula::Term(term) => {
                let (column, blocks) = clauses.term(*term);
                self.narrow(column, |word| blocks[word]);
            }
            Formula::Join { decisive: false, parts } => parts.iter().for_each(|part| self.force(clauses, part)),
            Formula::Join { decisive: true, parts } => {
                let mut checks = 0;
                let mut may_hold = |term| {
                    let (column, blocks) = clauses.term(term);
                    checks += 1;
                    self.words(column).iter().zip(blocks).any(|(alive, blocks)| alive & blocks != 0)
                };
                let mut possible = parts.iter().filter(|part| part.holds(&mut may_hold));
                let only = possible.next().filter(|_| possible.next().is_none());
                self.checks += checks;
                only.inspect(|part| self.force(clauses, part));
            }
        }
    }
}
