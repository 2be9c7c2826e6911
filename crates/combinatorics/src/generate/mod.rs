//! Covering suites: each choice (ECC), pairwise (PWC) and t-wise (TWC), with PICT's options.

mod options;
mod part;
mod request;
mod sub_models;

pub use options::{Options, Progress, SubModel, Suite};

use crate::array::Solution;
use crate::{Block, Bound, Cell, Effort, Error, FREE, MAX_CELLS, Space, Table};
use part::Part;

/// The units of progress that one part stands for.
const PART_BUDGET: u64 = 1_000_000;
/// Where parts times columns pass this, a negative part's share of the budget would not pay for a second table.
const MOST_SEARCHED_CELLS: usize = 20_000;

/// A suite that covers every feasible combination of `options.strength` blocks.
///
/// `progress` hears of the work done and of each better suite, and stops the search by returning false.
pub fn generate(space: &Space, options: &Options, progress: &mut dyn FnMut(Progress) -> bool) -> Result<Suite, Error> {
    check(space, options)?;
    space.witness()?;
    let (positive, negatives) = part::split(space, options)?;
    let (assembly, mut solutions) = Assembly::new(space, options, &positive, &negatives)?;
    let count = assembly.parts.len();
    let budget = count as u64 * PART_BUDGET;
    let (mut fewest, mut going) = (usize::MAX, true);
    for (index, part) in assembly.parts.iter().enumerate() {
        let is_searched = options.effort > Effort::Quick
            && going
            && (index == 0 || options.effort == Effort::Best || count * space.sizes().len() <= MOST_SEARCHED_CELLS);
        if solutions.get(index).is_some_and(|first| !is_searched || first.rows.len() <= first.lower_bound) {
            continue;
        }
        let narrowed = part.narrowed()?;
        let divisor = if index == 0 { count.min(2) } else { 2 * count } as u64;
        let solution =
            part.solve(narrowed.as_ref().unwrap_or(space), options.effort, divisor, &mut |share, better| {
                let better = better.and_then(|better| {
                    let others = solutions.iter().enumerate().filter(|(other, _)| *other != index);
                    let rows = better.rows.len() + others.map(|(_, other)| other.rows.len()).sum::<usize>();
                    // Negative parts are many and small: a table for each would cost more than their search.
                    (index == 0 && rows < fewest).then(|| {
                        fewest = rows;
                        assembly.suite([better].into_iter().chain(solutions.iter().skip(1)).collect()).ok()
                    })?
                });
                let done = index as u64 * PART_BUDGET + (share.min(1.0) * PART_BUDGET as f64) as u64;
                going = progress(Progress { done, budget, better: better.as_ref() });
                going
            })?;
        match solutions.get_mut(index) {
            Some(first) if first.rows.len() < solution.rows.len() => {}
            Some(first) => *first = solution,
            None => solutions.push(solution),
        }
    }
    let suite = assembly.suite(solutions.iter().collect())?;
    if going {
        progress(Progress { done: budget, budget, better: (suite.rows.len() < fewest).then_some(&suite) });
    }
    Ok(suite)
}

/// Refuses options that name a column or block that does not exist, or a strength of 0.
fn check(space: &Space, options: &Options) -> Result<(), Error> {
    let sizes = space.sizes();
    let mut cells = options.negatives.iter().chain(options.weights.iter().map(|(cell, _)| cell));
    let grouped = options.sub_models.iter().flat_map(|group| &group.columns);
    let mut columns = grouped.chain(&options.results).chain(options.orders.iter().map(|(column, _)| column));
    let in_range = options.strength > 0
        && options.sub_models.iter().all(|group| group.strength != Some(0))
        && cells.all(|&(column, block)| sizes.get(column).is_some_and(|&size| usize::from(block) < size))
        && columns.all(|&column| column < sizes.len());
    if in_range { options.kept.rows().try_for_each(|row| space.check_row(row)) } else { Err(Error::OutOfRange) }
}

/// The parts of a request, and how their solutions join into one suite.
struct Assembly<'a> {
    space: &'a Space,
    results: &'a [usize],
    parts: Vec<Part<'a>>,
    /// The part, and the row in it, of each valid kept row.
    kept: Vec<(usize, usize)>,
    rejected: Vec<usize>,
}

impl<'a> Assembly<'a> {
    /// The positive part, then one for each negative block that a valid row can hold. With negative blocks each part
    /// gets a first solution, as all need one before a better one for any of them makes a whole suite.
    fn new(
        space: &'a Space,
        options: &'a Options,
        positive: &'a [Vec<Block>],
        negatives: &[Cell],
    ) -> Result<(Self, Vec<Solution>), Error> {
        let mut inputs = options.kept.clone();
        (0..inputs.len()).for_each(|row| options.results.iter().for_each(|&column| inputs.row_mut(row)[column] = FREE));
        let (mut parts, mut places) = (Vec::new(), vec![None; inputs.len()]);
        let (mut solutions, mut cells) = (Vec::<Solution>::new(), 0);
        for negative in [None].into_iter().chain(negatives.iter().copied().map(Some)) {
            let mut part = Part::new(space, options, positive, negative);
            let narrowed = part.narrowed()?;
            let own = narrowed.as_ref().unwrap_or(space);
            match (own.is_empty(), negative) {
                (true, None) => return Err(Error::NoPositiveRow),
                (true, Some(_)) => continue,
                (false, _) => {}
            }
            for (row, place) in inputs.rows().zip(&mut places).filter(|(_, place)| place.is_none()) {
                *place = part.keep(own, row)?.then(|| (parts.len(), part.kept.len() - 1));
            }
            if !negatives.is_empty() {
                let solution = part.solve(own, Effort::Quick, 1, &mut |_, _| true)?;
                cells += solution.rows.cells().len() as u64;
                solutions.push(solution);
            }
            if cells > MAX_CELLS {
                let tuples = solutions.iter().map(|solution| solution.tuples as f64).sum();
                return Err(Error::TooLarge { tuples, rows: (cells / space.sizes().len() as u64) as f64 });
            }
            parts.push(part);
        }
        let rejected = (0..places.len()).filter(|&number| places[number].is_none()).collect();
        let kept = places.into_iter().flatten().collect();
        Ok((Self { space, results: &options.results, parts, kept, rejected }, solutions))
    }

    /// `solutions` has one for each part.
    fn suite(&self, solutions: Vec<&Solution>) -> Result<Suite, Error> {
        let mut rows = Table::new(self.space.sizes().len());
        let add = |rows: &mut Table, part: usize, number: usize| {
            rows.push(solutions[part].rows.row(number));
            let row = rows.row_mut(rows.len() - 1);
            self.parts[part].widen(row);
            self.space.work_out(self.results, row)
        };
        self.kept.iter().try_for_each(|&(part, number)| add(&mut rows, part, number))?;
        for parts in [0..1, 1..self.parts.len()].into_iter().filter(|parts| !parts.is_empty()) {
            let first = rows.len();
            for part in parts {
                (self.parts[part].kept.len()..solutions[part].rows.len())
                    .try_for_each(|row| add(&mut rows, part, row))?;
            }
            rows.sort_from(first);
        }
        Ok(Suite {
            rows,
            kept: self.kept.len(),
            rejected: self.rejected.clone(),
            tuples: solutions.iter().map(|solution| solution.tuples).sum(),
            lower_bound: solutions.iter().map(|solution| solution.lower_bound).sum(),
            bound: if solutions.len() == 1 { solutions[0].bound.clone() } else { Bound::Parts },
        })
    }
}
