//! The search for a valid row: backtracking around a row that is valid already, or nearly so.

use std::collections::BTreeMap;

use crate::{Block, Cell, Model, TooHard};

/// A refutation that takes more choices than this follows a chain of rules, which is then worth remembering.
const LONG_REFUTATION: usize = 12;

impl Model {
    /// Whether some valid row holds all of these cells.
    pub fn is_feasible(&self, cells: &[Cell]) -> Result<bool, TooHard> {
        Search::new(self, &self.start).is_feasible(cells)
    }
}

/// A column that the search has assigned, the blocks that it has yet to try there, and the rules broken before.
struct Choice {
    column: usize,
    blocks: Vec<Block>,
    broken: Vec<usize>,
}

pub(crate) struct Search<'a> {
    model: &'a Model,
    start: &'a [Block],
    broken_at_start: Vec<usize>,
    /// The row under search is `start`, but for these cells.
    assigned: Vec<Option<Block>>,
    choices_made: usize,
    /// The number of each column's first cell, and for some cells what [`ruled_out`](Self::ruled_out) gave.
    first_cells: Vec<usize>,
    known: BTreeMap<Cell, Vec<bool>>,
}

impl<'a> Search<'a> {
    pub fn new(model: &'a Model, start: &'a [Block]) -> Self {
        let broken = (0..model.rules.len()).filter(|&rule| model.breaks(rule, |column| Some(start[column])));
        let first_cells =
            model.sizes.iter().scan(0, |next, size| Some(std::mem::replace(next, *next + size))).collect();
        let (broken_at_start, assigned) = (broken.collect(), vec![None; start.len()]);
        Self { model, start, broken_at_start, assigned, choices_made: 0, first_cells, known: BTreeMap::new() }
    }

    pub fn is_feasible(&mut self, cells: &[Cell]) -> Result<bool, TooHard> {
        let excludes = |out: &Vec<bool>| cells.iter().any(|&cell| out[self.number(cell)]);
        if cells.iter().filter_map(|cell| self.known.get(cell)).any(excludes) {
            return Ok(false);
        }
        let feasible = self.repair(cells, usize::MAX)?.is_some();
        if !feasible && self.choices_made > LONG_REFUTATION {
            for &cell in cells {
                if !self.known.contains_key(&cell) {
                    self.known.insert(cell, self.ruled_out(cell)?);
                }
            }
        }
        Ok(feasible)
    }

    /// Cells that make `start` a valid row: `cells`, and others of which at most `moves` differ from it.
    ///
    /// While the row breaks a rule, one of that rule's columns that is not assigned yet must be assigned, either its
    /// present block or another. The search takes the column with the fewest blocks left, and tries each of them.
    pub fn repair(&mut self, cells: &[Cell], moves: usize) -> Result<Option<Vec<Cell>>, TooHard> {
        cells.iter().for_each(|&(column, block)| self.assigned[column] = Some(block));
        let mut broken = self.broken_after(&self.broken_at_start, cells.iter().map(|cell| cell.0));
        let mut choices: Vec<Choice> = Vec::new();
        self.choices_made = 0;
        let found = 'search: loop {
            self.model.check_budget()?;
            let moved = || choices.iter().filter(|c| self.assigned[c.column] != Some(self.start[c.column])).count();
            if moves == usize::MAX || moved() + self.fewest_moves(&broken) <= moves {
                if broken.is_empty() {
                    break true;
                }
                choices.extend(self.tightest_column(&broken).map(|(column, blocks)| Choice { column, blocks, broken }));
            }
            broken = loop {
                let Some(choice) = choices.last_mut() else { break 'search false };
                self.assigned[choice.column] = choice.blocks.pop();
                if self.assigned[choice.column].is_some() {
                    break self.broken_after(&choice.broken, [choice.column].into_iter());
                }
                choices.pop();
            };
            self.choices_made += 1;
        };
        let columns = cells.iter().map(|cell| cell.0).chain(choices.iter().map(|choice| choice.column));
        let assigned = columns.filter_map(|column| Some((column, self.assigned[column].take()?))).collect();
        Ok(found.then_some(assigned))
    }

    /// The rules that the row breaks, given those that it broke before these columns were assigned.
    fn broken_after(&self, before: &[usize], columns: impl Iterator<Item = usize>) -> Vec<usize> {
        let moved = columns.filter(|&column| self.assigned[column] != Some(self.start[column]));
        let suspects = before.iter().chain(moved.flat_map(|column| &self.model.rules_of[column])).copied();
        let row = |column: usize| self.assigned[column].or(Some(self.start[column]));
        let mut broken: Vec<usize> = suspects.filter(|&rule| self.model.breaks(rule, row)).collect();
        self.model.spend(20);
        broken.sort_unstable();
        broken.dedup();
        broken
    }

    /// Broken rules that share no open column each need a move of their own.
    fn fewest_moves(&self, broken: &[usize]) -> usize {
        let mut claimed = Vec::new();
        let mut is_apart = |rule: usize| {
            let open = self.model.columns_of[rule].iter().filter(|&&column| self.assigned[column].is_none());
            let apart = open.clone().all(|column| !claimed.contains(&column));
            claimed.extend(open.filter(|_| apart));
            apart
        };
        broken.iter().filter(|&&rule| is_apart(rule)).count()
    }

    /// Of the open columns in `broken` rules, the one with the fewest blocks that break no rule outright, and those
    /// blocks. `None` at a dead end.
    fn tightest_column(&self, broken: &[usize]) -> Option<(usize, Vec<Block>)> {
        let Self { model, start, assigned, .. } = self;
        if broken.iter().any(|&rule| model.breaks(rule, |column| assigned[column])) {
            return None;
        }
        let mut open: Vec<usize> = broken.iter().flat_map(|&rule| &model.columns_of[rule]).copied().collect();
        open.retain(|&column| assigned[column].is_none());
        open.sort_unstable_by_key(|&column| (model.sizes[column], column));
        open.dedup();
        let mut tightest: Option<(usize, Vec<Block>)> = None;
        for column in open {
            // A column of far more blocks is unlikely to win, and slow to go through.
            if tightest.as_ref().is_some_and(|(_, fewest)| fewest.len() <= 1 || model.sizes[column] > 8 * fewest.len())
            {
                break;
            }
            let others = (0..model.sizes[column] as Block).filter(|&block| block != start[column]);
            let mut blocks: Vec<Block> = [start[column]].into_iter().chain(others).collect();
            blocks.retain(|&block| {
                let cell = |other: usize| if other == column { Some(block) } else { assigned[other] };
                model.rules_of[column].iter().all(|&rule| !model.breaks(rule, cell))
            });
            if tightest.as_ref().is_none_or(|(_, fewest)| blocks.len() < fewest.len()) {
                tightest = Some((column, blocks));
            }
        }
        tightest
    }

    /// The number of other columns that must leave their block in `start` because of [`ruled_out`](Self::ruled_out).
    pub fn forced_moves(&self, cell: Cell) -> Result<usize, TooHard> {
        let out = self.ruled_out(cell)?;
        Ok(self.start.iter().copied().enumerate().filter(|&own| own.0 != cell.0 && out[self.number(own)]).count())
    }

    fn number(&self, (column, block): Cell) -> usize {
        self.first_cells[column] + usize::from(block)
    }

    /// For each cell, whether it is ruled out by `cell`. First the other blocks of `cell`'s column are ruled out. Then,
    /// until nothing changes, so is each block that makes a rule false for all the remaining blocks of the other
    /// columns.
    fn ruled_out(&self, cell: Cell) -> Result<Vec<bool>, TooHard> {
        let model = self.model;
        let cells_of = |column: usize| (0..model.sizes[column] as Block).map(move |block| (column, block));
        let mut out = vec![false; model.sizes.iter().sum()];
        model.spend(8 * out.len());
        cells_of(cell.0).for_each(|other| out[self.number(other)] = other != cell);
        let mut waiting = vec![cell.0];
        while let Some(narrowed) = waiting.pop() {
            for &rule in &model.rules_of[narrowed] {
                for tried in
                    model.columns_of[rule].iter().filter(|&&column| column != narrowed).flat_map(|&c| cells_of(c))
                {
                    let term = |column: usize, blocks: &[Block]| {
                        model.spend(model.sizes[column]);
                        let is_left =
                            |&own: &Cell| if column == tried.0 { own == tried } else { !out[self.number(own)] };
                        let mut values =
                            cells_of(column).filter(is_left).map(|own| blocks.binary_search(&own.1).is_ok());
                        values.next().filter(|&first| values.all(|value| value == first))
                    };
                    if !out[self.number(tried)] && model.is_false(rule, term) {
                        out[self.number(tried)] = true;
                        waiting.extend((waiting.last() != Some(&tried.0)).then_some(tried.0));
                    }
                    model.check_budget()?;
                }
            }
        }
        Ok(out)
    }
}
