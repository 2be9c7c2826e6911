//! Shares a work budget among the ways of making a covering table smaller, and stops at a proven lower bound.

mod seeds;

use fastrand::Rng;

use super::coverage::Coverage;
use super::exact::{Exact, Verdict};
use super::search::{Search, Style};
use super::{Meter, Problem, Solution, greedy};
use crate::algebra::kleitman_spencer_rows;
use crate::{Bound, Error, Table};

/// The most steps between two reports of progress.
const SLICE: u64 = 50_000_000;
/// The shares of the work left that go to the first local search and to the exact search.
const FIRST_SEARCH_PERCENT: u64 = 15;
const PROOF_PERCENT: u64 = 35;
/// Patience is the work after which a style that finds nothing gives way. It starts as this part of the work at hand,
/// and at most as `FIRST_PATIENCE`.
const PATIENCE_DIVISOR: u64 = 5;
const FIRST_PATIENCE: u64 = 20_000_000;
/// The multiples of the patience that the styles get.
const PLAIN_SHARE: u64 = 1;
const ANNEALED_SHARE: u64 = 1;
const WEIGHTED_SHARE: u64 = 3;
/// The most steps in one style without success. It keeps the weights far from overflowing.
const MAX_PATIENCE: u64 = 1_000_000_000;

struct Solver<'a, 'm> {
    problem: &'a Problem<'a>,
    meter: &'a mut Meter<'m>,
    rng: Rng,
    best: Solution,
    /// Whether the meter's listener hears of better tables.
    reports: bool,
}

/// The smallest table that `budget` more steps find. The meter's listener hears of better tables if `reports` is set.
pub(crate) fn solve(
    problem: &Problem,
    budget: u64,
    seed: u64,
    meter: &mut Meter,
    reports: bool,
) -> Result<Solution, Error> {
    let end = meter.done() + budget;
    let mut best = seeds::first_solution(problem)?;
    best.raise_bound(problem.kept.len(), Bound::Kept);
    let is_plain = |&at: &usize| {
        problem.sizes[at] > 1
            && problem.strengths[at] > at.min(1)
            && problem.space.group_of(problem.columns[at]).is_none()
    };
    let plain = (0..problem.columns.len()).filter(is_plain).count();
    if problem.strength() >= 2 && plain > 3 {
        best.raise_bound(kleitman_spencer_rows(plain), Bound::KleitmanSpencer { columns: plain });
    }
    let mut solver = Solver { problem, meter, rng: Rng::with_seed(seed), best, reports };
    if budget > 0 {
        solver.meter.spend(problem.greedy_work(solver.best.rows.len()), reports.then_some(&solver.best));
        solver.start_from_core(end)?;
        solver.improve_best(solver.meter.after(FIRST_SEARCH_PERCENT, end))?;
        solver.start_from_algebra(end)?;
        solver.prove(solver.meter.after(PROOF_PERCENT, end))?;
        solver.improve_best(end)?;
    }
    Ok(solver.best)
}

impl Solver<'_, '_> {
    /// Whether there is both work left until `end` and room for a smaller table.
    fn goes_on(&self, end: u64) -> bool {
        self.meter.left(end) > 0 && self.best.rows.len() > self.best.lower_bound
    }

    /// Counts `work` as done, and takes the covering table `rows` as the best if it is.
    fn offer(&mut self, work: u64, rows: Option<&Table>) {
        let better = rows.filter(|rows| rows.len() < self.best.rows.len());
        better.inspect(|rows| self.best.rows.clone_from(rows));
        self.meter.spend(work, (self.reports && better.is_some()).then_some(&self.best));
    }

    /// Completes `seed`, whose columns are the first positions, to a covering table, and shrinks that until `end`.
    fn start_from(&mut self, seed: &Table, end: u64) -> Result<(), Error> {
        let rows = greedy(self.problem, seed)?.rows;
        self.offer(self.problem.greedy_work(rows.len()), Some(&rows));
        self.local_search(rows, end)
    }

    fn improve_best(&mut self, end: u64) -> Result<(), Error> {
        self.local_search(self.best.rows.clone(), end)
    }

    /// Local search from `rows`. A style goes on while it succeeds; after the last, all start afresh with more
    /// patience.
    fn local_search(&mut self, mut rows: Table, end: u64) -> Result<(), Error> {
        let setup = self.problem.greedy_work(rows.len());
        let mut patience = (self.meter.left(end) / PATIENCE_DIVISOR).min(FIRST_PATIENCE).max(setup);
        while self.goes_on(end.saturating_sub(2 * setup)) && Coverage::fits(self.problem, rows.len()) {
            let mut search = Search::new(self.problem, &rows, self.rng.u64(..));
            for (style, share) in
                [(Style::Plain, PLAIN_SHARE), (Style::Annealed, ANNEALED_SHARE), (Style::Weighted, WEIGHTED_SHARE)]
            {
                let mut deadline = self.meter.done() + patience * share;
                while self.goes_on(deadline.min(end)) {
                    let slice = self.meter.left(deadline.min(end)).min(SLICE).min(patience / 2 + 1);
                    let (work, found) = search.run(style, slice, self.best.lower_bound)?;
                    self.offer(work, found.as_ref());
                    if let Some(found) = found {
                        (rows, deadline) = (found, self.meter.done() + patience * share);
                    }
                }
            }
            patience = (patience * 3 / 2).min(MAX_PATIENCE);
        }
        Ok(())
    }

    /// On a small problem, raises the lower bound row by row until that many rows suffice.
    fn prove(&mut self, end: u64) -> Result<(), Error> {
        let exact = if self.goes_on(end) { Exact::new(self.problem)? } else { None };
        let Some(mut exact) = exact else { return Ok(()) };
        while self.goes_on(end) {
            let verdict = exact.decide(self.best.lower_bound, self.meter.left(end).min(10 * SLICE));
            let work = std::mem::take(&mut exact.work);
            match verdict {
                Verdict::Enough(rows) => self.offer(work, Some(&rows)),
                Verdict::TooFew => {
                    self.best.raise_bound(self.best.lower_bound + 1, Bound::Search);
                    self.offer(work, None);
                }
                Verdict::Unknown => {
                    self.offer(work, None);
                    break;
                }
            }
        }
        Ok(())
    }
}
