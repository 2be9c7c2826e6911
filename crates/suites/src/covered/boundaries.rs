//! What a suite covers of the boundary values.

use super::{Coverage, Missing};
use crate::{BoundaryTest, Plan, Suite};
use partwise_combinatorics::FREE;
use partwise_document::{Kind, Model};
use partwise_message::{Message, msg};

/// As `Age = 17`, `a length of 21 in Name` or `s.length() = 3`.
pub fn named_value(model: &Model, test: &BoundaryTest) -> Message {
    let owner = &model.characteristics[test.column];
    match owner.kind {
        _ if !test.measure.is_empty() => msg!("grade.value", name = &test.measure, value = &test.value),
        Some(Kind::Text) => msg!("grade.length", name = &owner.name, value = &test.value),
        _ => msg!("grade.value", name = &owner.name, value = &test.value),
    }
}

/// Each test of the boundary suite, with its row.
pub fn boundary_rows(suite: &Suite) -> impl Iterator<Item = (&[u16], &BoundaryTest)> {
    let rows = suite.rows().into_iter().flat_map(|table| table.rows()).enumerate();
    rows.filter_map(|(index, row)| Some((row, suite.boundary(index)?)))
}

impl Coverage {
    /// `met` has, for each row, the numbers of the boundary tests that it stands for.
    pub(super) fn of_boundaries(plan: &Plan, suite: &Suite, met: &[Vec<usize>]) -> Self {
        let mut coverage = Self { redundant: (0..met.len()).collect(), ..Self::default() };
        for (number, (row, test)) in boundary_rows(suite).enumerate() {
            let cell = Some((test.column, row[test.column])).filter(|cell| cell.1 != FREE);
            let (why, value) = (Some((cell, named_value(plan.model(), test))), Some((test.column, test.key())));
            let meeting = (0..met.len()).filter(|&row| met[row].contains(&number)).collect();
            coverage.require(plan, Missing { cells: Vec::from_iter(cell), why, value }, meeting);
        }
        coverage
    }
}
