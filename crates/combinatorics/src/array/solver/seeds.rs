//! Starting points that are better than the greedy table.
//!
//! A *seed* is a table for the first positions, which have the most blocks. The greedy generator frees the cells that
//! name no block or break a rule (which fuses a larger alphabet down), adds the other columns and whatever is missing.
//! So one array for equal columns without rules serves mixed and constrained models too.

use fastrand::Rng;

use super::{Solver, solve};
use crate::algebra::{Construction, HashFamily, SymmetricSearch, doubled, next_prime_power};
use crate::array::{Problem, Solution, greedy};
use crate::subsets::tuple_count;
use crate::{Error, Space, Table};

/// The rows times the blocks of a column from which the greedy table is slow.
const SLOW_GREEDY: f64 = 5e7;
/// The *core* is the first positions, which have the most blocks. It has at most one in so many of the tuples.
const CORE_RATIO: f64 = 20.0;
/// A core is worth solving if the budget is less than so many times the work of the greedy table.
const CORE_SLOWNESS: u64 = 1_000;
/// The shares of the work left that go to the core, to the constructions and to doubling.
const CORE_PERCENT: u64 = 40;
const CONSTRUCTION_PERCENT: u64 = 20;
const DOUBLING_PERCENT: u64 = 20;
/// With less work than this, and so much more for each tuple, too few groups of symmetries could be tried.
const SYMMETRY_WORK: u64 = 2_000_000;
const SYMMETRY_WORK_PER_TUPLE: u64 = 300;

/// The constructions with fewer than `limit` rows, for the largest column and for the last of the largest tuple.
fn constructions(problem: &Problem, limit: usize) -> Vec<Construction> {
    let (strength, mut all) = (problem.strength(), Vec::new());
    if let Some(columns) = problem.uniform_columns() {
        for symbols in [problem.sizes[strength - 1], problem.sizes[0]] {
            let more = Construction::all(strength, symbols, columns, limit.saturating_sub(problem.kept.len()));
            all.extend(more.into_iter().filter(|new| !all.contains(new)).collect::<Vec<_>>());
        }
    }
    all
}

/// Whether a construction alone covers the problem, but for its rules.
fn is_whole(problem: &Problem, construction: &Construction) -> bool {
    Some(construction.columns) == problem.uniform_columns() && construction.symbols >= problem.sizes[0]
}

/// The greedy table, or a whole construction where that is smaller.
pub(super) fn first_solution(problem: &Problem) -> Result<Solution, Error> {
    let smallest = |limit| {
        constructions(problem, limit).into_iter().filter(|each| is_whole(problem, each)).min_by_key(|each| each.rows)
    };
    let product: usize = problem.sizes.iter().take(problem.strength()).product();
    // A construction may be unbeatable, or nearly so where trying every block in every row would be slow.
    let slow = product as f64 * problem.sizes.get(problem.strength()).map_or(0.0, |&size| size as f64) > SLOW_GREEDY;
    let good_enough =
        if slow { product + product / 8 } else { product * usize::from(problem.space.rules().is_empty()) };
    if let Some(construction) = smallest(good_enough + 1) {
        return greedy(problem, &construction.build());
    }
    let plain = greedy(problem, &Table::default())?;
    let seeded = smallest(plain.rows.len()).map(|construction| greedy(problem, &construction.build())).transpose()?;
    Ok(seeded.filter(|seeded| seeded.rows.len() < plain.rows.len()).unwrap_or(plain))
}

impl Solver<'_, '_> {
    /// Where a few large columns decide the size and many small ones make every step slow, solves the large ones alone.
    pub fn start_from_core(&mut self, end: u64) -> Result<(), Error> {
        let (problem, strength) = (self.problem, self.problem.strength());
        let is_core = |&at: &usize| {
            problem.sizes[at] < problem.sizes[at - 1]
                && problem.sizes[at] < problem.sizes[strength - 1]
                && tuple_count(&problem.sizes[..at], strength) * CORE_RATIO < problem.tuples
        };
        let slow = self.meter.left(end) < CORE_SLOWNESS * problem.greedy_work(self.best.rows.len());
        let core = problem.uniform_columns().and_then(|columns| (strength + 1..columns).rfind(is_core));
        let Some(core) = core.filter(|_| slow && self.goes_on(end) && problem.kept.is_empty()) else { return Ok(()) };
        let mut strengths = vec![0; problem.space.sizes().len()];
        problem.columns[..core].iter().for_each(|&column| strengths[column] = strength);
        let part = Problem::new(problem.space, &strengths, problem.kept)?;
        let rows = solve(&part, self.meter.left(end) * CORE_PERCENT / 100, self.rng.u64(..), self.meter, false)?.rows;
        let mut seed = Table::new(core);
        rows.rows().for_each(|row| seed.push_from(problem.columns.iter().map(|&column| row[column].into())));
        // With work for only a few tables, the rest goes to this one.
        let scarce = self.meter.left(end) < 20 * problem.greedy_work(seed.len());
        self.start_from(&seed, if scarce { end } else { self.meter.after(50, end) })
    }

    /// Tries the constructions, then the searches for equal columns where such columns have most of the tuples.
    pub fn start_from_algebra(&mut self, end: u64) -> Result<(), Error> {
        let (problem, strength) = (self.problem, self.problem.strength());
        let Some(columns) = problem.uniform_columns().filter(|_| self.goes_on(end)) else { return Ok(()) };
        let symbols = problem.sizes[strength - 1];
        let large = problem.sizes[..columns].iter().filter(|&&size| 4 * size > 3 * symbols).count();
        // Spare symbols leave cells free, so a somewhat larger array may still shrink below the best.
        let mut seeds = constructions(problem, self.best.rows.len() * 9 / 8);
        seeds.retain(|seed| 3 * seed.columns >= 2 * large);
        let until = self.meter.after(CONSTRUCTION_PERCENT, end);
        if self.meter.left(until) < seeds.len() as u64 * problem.greedy_work(self.best.rows.len()) {
            // Not all will get their turn, so the smallest that has every large column goes first.
            let smallest = (0..seeds.len()).filter(|&at| seeds[at].columns >= large).min_by_key(|&at| seeds[at].rows);
            smallest.inspect(|&at| seeds[at..].rotate_left(1));
        }
        while let Some(seed) = seeds.pop().filter(|_| self.goes_on(until)) {
            self.start_from(&seed.build(), self.meter.after(100 / (seeds.len() as u64 + 1), until))?;
        }
        let share = tuple_count(&problem.sizes[..large], strength) / problem.tuples;
        if large > strength + 1 && share > 0.4 && problem.kept.is_empty() {
            self.start_from_doubling(large, symbols, self.meter.after(DOUBLING_PERCENT, end))?;
            self.start_from_hash_family(large, next_prime_power(symbols), self.meter.after(25, end))?;
            let pure = share == 1.0 && problem.space.rules().is_empty();
            self.start_from_symmetry(large, symbols, self.meter.after(if pure { 80 } else { 20 }, end))?;
        }
        Ok(())
    }

    /// A small array for equal columns without rules.
    fn solve_plain(&mut self, strength: usize, columns: usize, symbols: usize, work: u64) -> Result<Table, Error> {
        let (space, none) = (Space::new(vec![symbols; columns], Vec::new())?, Table::default());
        let problem = Problem::new(&space, &vec![strength; columns], &none)?;
        Ok(solve(&problem, work, self.rng.u64(..), self.meter, false)?.rows)
    }

    fn start_from_doubling(&mut self, columns: usize, symbols: usize, end: u64) -> Result<(), Error> {
        let half = columns.div_ceil(2);
        if self.problem.strength() != 3 || half <= symbols.max(5) || !self.goes_on(end) {
            return Ok(());
        }
        let triples = self.solve_plain(3, half, symbols, self.meter.left(end) / 2)?;
        let pairs = self.solve_plain(2, half, symbols, self.meter.left(end) / 8)?;
        let seed = doubled(&triples, &pairs, symbols, columns);
        if seed.len() <= self.best.rows.len() { self.start_from(&seed, end) } else { Ok(()) }
    }

    fn start_from_hash_family(&mut self, columns: usize, order: usize, end: u64) -> Result<(), Error> {
        let strength = self.problem.strength();
        if strength < 3 || order < 3 || columns <= order + 1 {
            return Ok(());
        }
        let mut seed = None;
        for copies in (2..=HashFamily::most_copies(order, strength, self.best.rows.len() * 9 / 8)).rev() {
            let mut work = (self.meter.left(end) / 2).min(1_000_000_000);
            let table = HashFamily::search(order, strength, copies, columns, &mut work, &mut self.rng);
            self.meter.spend(work, None);
            if table.width() < columns {
                if 5 * table.width() >= 4 * columns && self.goes_on(end) {
                    self.start_from(&table, self.meter.after(50, end))?;
                }
                break;
            }
            seed = Some(table);
        }
        seed.map_or(Ok(()), |seed| self.start_from(&seed, self.meter.after(50, end)))
    }

    fn start_from_symmetry(&mut self, columns: usize, symbols: usize, end: u64) -> Result<(), Error> {
        let strength = self.problem.strength();
        let (count, limit) = (SymmetricSearch::small_arrays(strength, columns, symbols), self.best.rows.len());
        if count == 0
            || (strength, symbols) == (2, 2)
            || self.meter.left(end) < SYMMETRY_WORK + SYMMETRY_WORK_PER_TUPLE * self.problem.tuples as u64
            || !self.goes_on(end)
        {
            return Ok(());
        }
        let mut small = vec![Table::new(columns)];
        for symbols in 1..count {
            small.push(self.solve_plain(strength, columns, symbols, self.meter.left(end) / 16)?);
        }
        let rng = Rng::with_seed(self.rng.u64(..));
        let mut search = SymmetricSearch { strength, columns, symbols, small: &small, limit, rng };
        let (mut smallest, mut result) = (None, Ok(()));
        search.run(self.meter.left(end) * 9 / 10, &mut |work, found| {
            self.meter.spend(work, None);
            if let Some(found) = found {
                result = self.start_from(&found, 0);
                smallest = Some(found);
            }
            result.is_ok() && self.goes_on(end)
        });
        result?;
        smallest.map_or(Ok(()), |seed| self.start_from(&seed, end))
    }
}
