//! What can go wrong, as figures. The caller words them.

use serde::{Deserialize, Serialize};

use crate::Block;

/// The most blocks in one column.
pub const MAX_BLOCKS: usize = 65_000;
/// The most combinations that one suite is asked to cover.
pub const MAX_TUPLES: u64 = 200_000_000;
/// The most cells (rows times columns) in a table that is built in memory.
pub const MAX_CELLS: u64 = 16_000_000;

/// Why a request has no answer. Sizes are floating-point because they can pass any integer type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Error {
    /// A column has no block, or more than [`MAX_BLOCKS`].
    ColumnSize { column: usize, blocks: usize },
    /// A rule, row or option names a column or block that does not exist, or a strength is 0.
    OutOfRange,
    /// No row satisfies these rules together, and leaving out any one of them lifts the conflict.
    Contradiction { rules: Vec<usize> },
    /// Every valid row holds a negative block.
    NoPositiveRow,
    /// The request has more than [`MAX_TUPLES`] combinations, or its `rows` (a lower estimate) pass [`MAX_CELLS`].
    TooLarge { tuples: f64, rows: f64 },
    /// The rules are too hard to decide, or to count, within the work budget.
    TooHard,
    /// Base test number `base` breaks `rules`; `nearest` is a valid row that differs from it in the fewest columns.
    InfeasibleBase { base: usize, rules: Vec<usize>, nearest: Vec<Block> },
}
