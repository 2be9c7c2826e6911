//! Weights: a cell that no tuple depends on takes a block at random, in proportion to the blocks' weights.

use fastrand::Rng;

use super::Problem;
use super::coverage::Coverage;
use crate::{Block, Cell, FREE, Table};

/// Redraws the needless cells of the columns that have `weights` in the covering table `rows`.
pub(crate) fn apply_weights(problem: &Problem, rows: &mut Table, weights: &[(Cell, u32)], seed: u64) {
    if weights.is_empty() || !Coverage::fits(problem, rows.len()) {
        return;
    }
    let (mut coverage, mut rng) = (Coverage::new(problem, rows), Rng::with_seed(seed));
    for (position, &column) in problem.columns.iter().enumerate() {
        let mut shares = vec![1; problem.sizes[position]];
        let own = weights.iter().filter(|(cell, _)| cell.0 == column);
        if own.map(|&((_, block), weight)| shares[usize::from(block)] = u64::from(weight.max(1))).count() == 0 {
            continue;
        }
        (1..shares.len()).for_each(|block| shares[block] += shares[block - 1]);
        for row in 0..rows.len() {
            if coverage.loss(row, position) == 0 && (row >= problem.kept.len() || problem.kept.row(row)[column] == FREE)
            {
                let lot = rng.u64(..shares[shares.len() - 1]);
                let mut trial = coverage.table.row(row).to_vec();
                trial[column] = shares.partition_point(|&share| share <= lot) as Block;
                if problem.space.still_valid(column, &trial) {
                    coverage.set(row, position, trial[column]);
                }
            }
        }
    }
    *rows = coverage.table;
}
