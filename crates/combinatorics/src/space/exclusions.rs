//! What the rules exclude, directly or through each other, and which rules are the reason.

use std::cell::RefCell;

use super::Space;
use super::domains::Domains;
use super::repair::CHECK_WORK;
use super::sat::Sat;
use crate::{Block, Cell, Error, FREE};

/// The most cells that are remembered as ruled out by another.
const MAX_EXCLUSIONS: usize = 4_000_000;

/// What [`Space::ruled_out`] gave for the cells that a long search once had to refuse, as along a chain of rules.
#[derive(Default)]
pub(super) struct Exclusions {
    /// By column and block; empty where nothing is known.
    cells: Vec<Vec<Vec<(u32, Block)>>>,
    total: usize,
}

impl Space {
    /// A minimal set of rules that contradict each other, or `None` if some row is valid.
    pub fn conflict(&self) -> Result<Option<Vec<usize>>, Error> {
        self.excluding_rules(&vec![FREE; self.sizes.len()])
    }

    /// A minimal set of rules that together leave no row agreeing with `partial`, or `None` if it is feasible.
    pub fn excluding_rules(&self, partial: &[Block]) -> Result<Option<Vec<usize>>, Error> {
        if self.is_feasible(partial)? {
            return Ok(None);
        }
        // One rule that names only these cells is the plainest reason.
        let direct = self.rules.iter().position(|rule| {
            let mut decided = true;
            rule.for_each_term(&mut |column, _| decided &= partial[column] != FREE);
            decided && !rule.holds(partial)
        });
        if let Some(rule) = direct {
            return Ok(Some(vec![rule]));
        }
        let explainer = self.explainer.get_or_init(|| {
            let columns: Vec<usize> = (0..self.sizes.len()).filter(|&c| self.group_of[c].is_some()).collect();
            let mut solver = Sat::new(&self.sizes, &columns);
            let guards = self.rules.iter().map(|rule| solver.guarded(rule, true)).collect();
            RefCell::new((solver, guards))
        });
        let (solver, guards) = &mut *explainer.borrow_mut();
        let (before, core) = (solver.work(), solver.minimal_core(guards, partial));
        self.spend(solver.work() - before);
        core
    }

    /// The blocks that no valid row holds, in order.
    pub fn dead_blocks(&self) -> Result<&[Cell], Error> {
        self.dead.get_or_init(|| self.find_dead_blocks()).as_deref().map_err(Clone::clone)
    }

    fn find_dead_blocks(&self) -> Result<Vec<Cell>, Error> {
        let mut partial = vec![FREE; self.sizes.len()];
        let Some(mut whole) = self.witness.clone() else {
            return Ok((0..self.sizes.len()).flat_map(|column| self.cells_of(column)).collect());
        };
        let (mut dead, start) = (Vec::new(), self.work());
        for column in (0..self.sizes.len()).filter(|&column| self.group_of[column].is_some()) {
            for (_, block) in self.cells_of(column) {
                self.check_work(start)?;
                partial[column] = block;
                if !self.admit(column, &partial, &mut whole)? {
                    dead.push((column, block));
                }
            }
            partial[column] = FREE;
        }
        Ok(dead)
    }

    /// Whether feasibility is costly enough around `column` for [`ruled_out`](Self::ruled_out) to save work.
    pub(crate) fn is_in_large_group(&self, column: usize) -> bool {
        self.group_of[column].is_some_and(|group| self.groups[group].is_large())
    }

    /// Calls `visit` with live blocks that no valid row holds together with the live `cell`, which a rule mentions.
    /// It finds those that follow by propagation: usually most, but not all.
    pub(crate) fn ruled_out(&self, cell: Cell, visit: &mut dyn FnMut(Cell)) -> Result<(), Error> {
        let dead = self.dead_blocks()?;
        let live = self.live.get_or_init(|| {
            let mut live = Domains::new(&self.sizes);
            dead.iter().for_each(|&cell| live.decide(cell, false));
            RefCell::new(live)
        });
        let mut live = live.borrow_mut();
        live.ruled_out(self.clauses(), cell, visit);
        self.spend(CHECK_WORK * std::mem::take(&mut live.checks));
        Ok(())
    }

    /// Whether the block of `partial` in `column` is remembered to rule out another of its cells.
    pub(super) fn is_known_to_exclude(&self, column: usize, partial: &[Block]) -> bool {
        let exclusions = self.exclusions.borrow();
        let known = exclusions.cells.get(column).and_then(|blocks| blocks.get(usize::from(partial[column])));
        let Some(known) = known else { return false };
        let clash = known.iter().position(|&(other, block)| partial[other as usize] == block);
        self.spend(clash.unwrap_or(known.len()) as u64);
        clash.is_some()
    }

    /// Does nothing until the dead blocks are known.
    pub(super) fn remember_exclusions(&self, cell: Cell) -> Result<(), Error> {
        let Exclusions { cells, total } = &mut *self.exclusions.borrow_mut();
        let is_live = matches!(self.dead.get(), Some(Ok(dead)) if dead.binary_search(&cell).is_err());
        if !is_live || *total > MAX_EXCLUSIONS {
            return Ok(());
        }
        cells.resize(self.sizes.len(), Vec::new());
        cells[cell.0].resize(self.sizes[cell.0], Vec::new());
        let known = &mut cells[cell.0][usize::from(cell.1)];
        if known.is_empty() {
            self.ruled_out(cell, &mut |(column, block)| known.push((column as u32, block)))?;
            known.shrink_to_fit();
            *total += known.len();
        }
        Ok(())
    }

    fn cells_of(&self, column: usize) -> impl Iterator<Item = Cell> + use<> {
        (0..self.sizes[column] as Block).map(move |block| (column, block))
    }
}
