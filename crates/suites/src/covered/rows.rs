//! A test that is known by some of its blocks, as a row.

use crate::Plan;
use partwise_combinatorics::{Cell, FREE};

/// The number of `n/a`, if the row's earlier cells say that this characteristic does not apply.
pub fn absent(plan: &Plan, row: &[u16], column: usize) -> Option<u16> {
    let ((_, absent), open) = plan.categories().open.iter().find(|(absent, _)| absent.0 == column)?;
    (open.value_in(row) == Some(false)).then_some(*absent)
}

/// The row with these cells, and with `n/a` in each other one where it is due.
pub fn with_absent(plan: &Plan, cells: &[Cell]) -> Vec<u16> {
    let mut row = plan.partial_row(cells);
    for column in 0..row.len() {
        row[column] = absent(plan, &row, column).filter(|_| row[column] == FREE).unwrap_or(row[column]);
    }
    row
}
