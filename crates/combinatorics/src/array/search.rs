//! Shrinks a covering table by local search.
//!
//! Whenever all tuples are covered, the row that holds the fewest alone is dropped. Then each step takes a random
//! open tuple and writes it into the row where that gains most and loses least. A cell just changed is left alone for a
//! few steps. Every row stays valid: where a change would break a rule, other cells of its group move along.

use fastrand::Rng;

use super::Problem;
use super::coverage::Coverage;
use crate::{Block, Error, FREE, Table};

/// How the search gets out of local minima. None is best for all problems.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// Always takes the best change. Fastest while the table is loose.
    Plain,
    /// Takes a change for the worse only by chance. Suits equal columns.
    Annealed,
    /// Makes the open tuples heavier in every step. Suits rules and mixed sizes, where some tuples are hard to place.
    Weighted,
}

/// A changed cell is left alone for a random number of steps, up to this many.
const MAX_TENURE: u64 = 5;
/// Once in so many steps, the target is written into a row that may lack several of its cells.
const REWRITE_INTERVAL: u32 = 1_000;
/// The number of random rows that compete for such a rewrite.
const REWRITE_SAMPLE: usize = 8;
/// Once in so many steps, a change that a short search cannot make valid is put to the SAT solver.
const SOLVER_INTERVAL: u64 = 64;
/// In the annealed style, the chance in percent of accepting each unit of loss.
const ACCEPTANCE: u32 = 40;

pub(super) struct Search<'a> {
    problem: &'a Problem<'a>,
    coverage: Coverage<'a>,
    rng: Rng,
    step: u64,
    /// The step in which each cell last changed, by row and position.
    changed: Vec<u64>,
    /// The open tuple that this step covers.
    target: Vec<u32>,
    /// The weights and ids of the open tuples that share a cell with it.
    related: Vec<u32>,
    /// An all-free row, a row to try changes in, and the best such row of this step.
    partial: Vec<Block>,
    trial: Vec<Block>,
    chosen: Vec<Block>,
}

impl<'a> Search<'a> {
    /// `table` must cover every feasible tuple and start with the kept rows.
    pub fn new(problem: &'a Problem<'a>, table: &Table, seed: u64) -> Self {
        Self {
            problem,
            coverage: Coverage::new(problem, table),
            rng: Rng::with_seed(seed),
            step: 1000,
            changed: vec![0; table.len() * problem.columns.len()],
            target: Vec::new(),
            related: Vec::new(),
            partial: vec![FREE; table.width()],
            trial: vec![0; table.width()],
            chosen: vec![0; table.width()],
        }
    }

    /// Searches for about `work` steps, down to `floor` rows. Gives the steps taken and the smallest new covering
    /// table.
    pub fn run(&mut self, style: Style, work: u64, floor: usize) -> Result<(u64, Option<Table>), Error> {
        let mut found = None;
        self.coverage.work += 100;
        loop {
            if self.coverage.open_count() == 0 {
                let cheapest = self.cheapest_row().filter(|_| self.coverage.live.len() > floor);
                let changed = self.coverage.live.len() < self.coverage.table.len();
                if changed && (cheapest.is_none_or(|(_, loss)| loss > 0) || self.coverage.work >= work) {
                    found = Some(self.coverage.rows());
                    self.coverage.work += self.coverage.table.cells().len() as u64 / 4;
                }
                let Some((place, _)) = cheapest else { break };
                self.coverage.drop_row(place);
                if self.coverage.work >= work && changed {
                    break;
                }
            } else if self.coverage.work < work {
                let before = self.problem.space.work();
                self.take_step(style)?;
                self.coverage.work += self.problem.space.work() - before;
            } else {
                break;
            }
        }
        Ok((std::mem::take(&mut self.coverage.work), found))
    }

    /// The place of the row that can be dropped with the least loss, and that loss.
    fn cheapest_row(&mut self) -> Option<(usize, i64)> {
        let (coverage, positions) = (&mut self.coverage, self.problem.columns.len());
        coverage.work += (coverage.live.len() * positions) as u64 / 2;
        let loss = |place: usize| (0..positions).map(|at| i64::from(coverage.loss(coverage.live[place], at))).sum();
        let places = (self.problem.kept.len()..coverage.live.len()).rev();
        places.map(|place| (place, loss(place))).min_by_key(|&(_, loss)| loss)
    }

    fn take_step(&mut self, style: Style) -> Result<(), Error> {
        self.step += 1;
        let open = self.coverage.open_count();
        self.coverage.work += 60 + 4 * open as u64;
        let place = self.rng.u32(..open as u32) as usize;
        self.target.clear();
        self.target.extend_from_slice(self.coverage.open_ids(place));
        let mut best = if self.rng.u32(..REWRITE_INTERVAL) == 0 { None } else { self.best_single_change()? };
        let loss = best.map_or(0, |(_, score)| -(score >> 32));
        if style == Style::Annealed && !(0..loss).all(|_| self.rng.u32(..100) < ACCEPTANCE) {
            return Ok(());
        }
        if best.is_none() {
            best = self.best_rewrite()?;
        }
        if let Some((row, _)) = best {
            for (position, &column) in self.problem.columns.iter().enumerate() {
                if self.coverage.table.row(row)[column] != self.chosen[column] {
                    self.coverage.set(row, position, self.chosen[column]);
                    self.changed[row * self.problem.columns.len() + position] = self.step;
                }
            }
            self.coverage.table.row_mut(row).copy_from_slice(&self.chosen);
        }
        if style == Style::Weighted {
            (0..self.coverage.open_count()).for_each(|place| self.coverage.raise_weight(place));
        }
        Ok(())
    }

    /// Among the rows that lack just one cell of the target, the best, and its score. `chosen` gets the new row.
    fn best_single_change(&mut self) -> Result<Option<(usize, i64)>, Error> {
        let mut best: Option<(usize, i64)> = None;
        let (positions, strength) = (self.problem.columns.len(), self.coverage.strength);
        let tenure = self.rng.u64(..=MAX_TENURE);
        for lacking in 0..strength {
            let id = self.target[lacking];
            let (position, _) = self.coverage.cell_of(id);
            if position == positions {
                continue;
            }
            self.related.clear();
            for (weight, ids) in self.coverage.open_tuples().filter(|(_, ids)| ids.contains(&id)) {
                self.related.push(weight as u32);
                self.related.extend(ids.iter().filter(|&&other| other != id));
            }
            for word in 0..self.coverage.words {
                let others = self.target.iter().filter(|&&other| other != id);
                let all = self.coverage.live_rows(word);
                let mut rows = others.fold(all, |rows, &other| rows & self.coverage.holders(other, word));
                while rows != 0 {
                    let row = word * 64 + rows.trailing_zeros() as usize;
                    rows &= rows - 1;
                    self.coverage.work += 4 + self.related.len() as u64;
                    let age = self.step - self.changed[row * positions + position];
                    if age <= tenure {
                        continue;
                    }
                    let gains = self.related.chunks_exact(strength).map(|tuple| {
                        tuple[0]
                            * u32::from(tuple[1..].iter().fold(true, |all, &id| all & self.coverage.holds(row, id)))
                    });
                    let score = i64::from(gains.sum::<u32>()) - i64::from(self.coverage.loss(row, position));
                    // Among equals, the cell that has gone unchanged longest.
                    self.consider(row, (score << 32) + age.min(u32::MAX.into()) as i64, &mut best)?;
                }
            }
        }
        Ok(best)
    }

    /// The best row to write the whole target into, from a few random ones.
    fn best_rewrite(&mut self) -> Result<Option<(usize, i64)>, Error> {
        let mut best = None;
        for _ in 0..REWRITE_SAMPLE {
            let row = self.coverage.live[self.rng.u32(..self.coverage.live.len() as u32) as usize];
            let lacking = self.target.iter().filter(|&&id| !self.coverage.holds(row, id));
            let cells = lacking.map(|&id| self.coverage.cell_of(id).0);
            let recent = cells.clone().any(|at| self.changed[row * self.problem.columns.len() + at] + 1 == self.step);
            let loss: i64 = cells.map(|position| i64::from(self.coverage.loss(row, position))).sum();
            self.coverage.work += 10;
            if !recent {
                self.consider(row, -loss << 32, &mut best)?;
            }
        }
        Ok(best)
    }

    /// Makes `row`, with the target written in, the `best` if it beats it after paying for what the rules move.
    #[inline]
    fn consider(&mut self, row: usize, score: i64, best: &mut Option<(usize, i64)>) -> Result<(), Error> {
        if best.is_none_or(|(_, best)| score > best)
            && let Some(loss) = self.try_target(row)?
            && best.is_none_or(|(_, best)| score - (loss << 32) > best)
        {
            *best = Some((row, score - (loss << 32)));
            std::mem::swap(&mut self.trial, &mut self.chosen);
        }
        Ok(())
    }

    /// Sets `trial` to a valid row like `row` that holds the target, and gives the loss of the other cells that moved.
    fn try_target(&mut self, row: usize) -> Result<Option<i64>, Error> {
        let (problem, coverage) = (self.problem, &mut self.coverage);
        let cells = self.target.iter().map(|&id| coverage.cell_of(id));
        let cells = cells.filter_map(|(position, block)| Some((*problem.columns.get(position)?, block)));
        self.trial.copy_from_slice(coverage.table.row(row));
        let kept = (row < problem.kept.len()).then(|| problem.kept.row(row));
        if kept.is_some_and(|kept| cells.clone().any(|(column, block)| ![FREE, block].contains(&kept[column]))) {
            return Ok(None);
        }
        cells.clone().for_each(|(column, block)| self.trial[column] = block);
        if cells.clone().all(|(column, _)| problem.space.still_valid(column, &self.trial)) {
            coverage.work += 10;
            return Ok(Some(0));
        }
        self.trial.copy_from_slice(coverage.table.row(row));
        kept.inspect(|kept| self.partial.copy_from_slice(kept));
        cells.clone().for_each(|(column, block)| self.partial[column] = block);
        let mut feasible = true;
        for (column, _) in cells {
            feasible = feasible
                && problem.space.admit_with(
                    column,
                    &self.partial,
                    &mut self.trial,
                    self.step.is_multiple_of(SOLVER_INTERVAL),
                )?;
        }
        let mut loss = 0;
        for (position, &column) in problem.columns.iter().enumerate() {
            if self.trial[column] != coverage.table.row(row)[column] && self.partial[column] == FREE {
                loss += i64::from(coverage.loss(row, position));
                feasible &= self.changed[row * problem.columns.len() + position] + 1 < self.step;
            }
        }
        self.partial.fill(FREE);
        coverage.work += 50 + 2 * problem.columns.len() as u64;
        Ok(feasible.then_some(loss))
    }
}
