//! A covering table, and the lower bound that is proved for its size.

use serde::{Deserialize, Serialize};

use crate::Table;

/// A table that covers every feasible tuple of a problem and starts with its kept rows.
#[derive(Clone)]
pub(crate) struct Solution {
    pub rows: Table,
    /// The number of feasible tuples.
    pub tuples: u64,
    pub lower_bound: usize,
    pub bound: Bound,
}

impl Solution {
    pub(super) fn raise_bound(&mut self, rows: usize, bound: Bound) {
        if rows > self.lower_bound {
            (self.lower_bound, self.bound) = (rows, bound);
        }
    }
}

/// The proof behind a lower bound.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bound {
    /// These columns have that many feasible combinations, and a row holds only one of them.
    Tuples { columns: Vec<usize> },
    /// The theorem of Kleitman and Spencer for pairs of this many columns that no rule mentions.
    KleitmanSpencer { columns: usize },
    /// A complete search found no smaller suite.
    Search,
    /// That many rows are kept.
    Kept,
    /// The sum of the bounds for the positive rows and for each negative block, or the bound of a sub-model.
    Parts,
}
