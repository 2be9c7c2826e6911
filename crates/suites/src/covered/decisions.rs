//! What a suite covers of a decision table: each column needs a test that falls in it.
//!
//! A table can be collapsed in several ways. So a suite also passes if the cases can be split, by one condition after
//! another, into parts that each have one of its tests and the same outcomes throughout.

use super::missing::too_hard;
use super::specials::invalid_in;
use super::{Coverage, Missing};
use crate::{DecisionColumn, DecisionTable, Plan, cells_of};
use partwise_audit as audit;
use partwise_combinatorics::{Cell, FREE, Rule};
use partwise_message::{Diagnostic, msg};
use std::collections::BTreeMap;

/// The most parts that are tried in the search for another collapsing.
const MOST_PARTS: usize = 5_000;

/// A column's free cell stands for any block that is not invalid.
fn falls_in(plan: &Plan, row: &[u16], column: &[u16]) -> bool {
    column.iter().zip(row).all(|(&due, &block)| due == FREE || due == block)
        && invalid_in(plan, row).all(|special| column[special.cell.0] != FREE)
}

fn invalid_block(plan: &Plan, column: &DecisionColumn) -> Option<Cell> {
    invalid_in(plan, &column.cells).find(|special| special.condition.is_none()).map(|special| special.cell)
}

/// The search among the valid cases, or among those with one invalid block.
struct Collapsing<'a> {
    plan: &'a Plan,
    conditions: &'a [usize],
    cases: audit::Model,
    columns: Vec<&'a DecisionColumn>,
    rows: &'a [Vec<u16>],
    known: BTreeMap<Vec<u16>, Option<Vec<Vec<u16>>>>,
}

impl Collapsing<'_> {
    /// Columns for the cases of `part` that each have a row, if there are such.
    fn split(&mut self, part: &[u16]) -> Result<Option<Vec<Vec<u16>>>, Diagnostic> {
        if self.known.contains_key(part) || self.known.len() > MOST_PARTS {
            return Ok(self.known.get(part).cloned().flatten());
        }
        let mut outcomes = Vec::new();
        for column in
            self.columns.iter().filter(|it| it.cells.iter().zip(part).all(|(a, b)| a == b || *a.max(b) == FREE))
        {
            let both: Vec<_> = column.cells.iter().zip(part).map(|(&one, &other)| one.min(other)).collect();
            if !outcomes.contains(&&column.outcomes) && self.cases.is_feasible(&cells_of(&both)).map_err(too_hard)? {
                outcomes.push(&column.outcomes);
            }
        }
        let held = self.rows.iter().filter(|row| falls_in(self.plan, row, part));
        let mut found = match (outcomes.len(), held.count()) {
            (0, _) => Some(Vec::new()),
            (1, 1..) => Some(vec![part.to_vec()]),
            (needed, count) if count < needed => return Ok(None),
            _ => None,
        };
        for &condition in self.conditions.iter().filter(|&&condition| part[condition] == FREE) {
            if found.is_none() {
                found = self.split_by(part, condition)?;
            }
        }
        self.known.insert(part.to_vec(), found.clone());
        Ok(found)
    }

    fn split_by(&mut self, part: &[u16], condition: usize) -> Result<Option<Vec<Vec<u16>>>, Diagnostic> {
        let mut columns = Vec::new();
        for block in 0..self.plan.space().sizes()[condition] as u16 {
            let Some(own) = self.split(&[&part[..condition], &[block], &part[condition + 1..]].concat())? else {
                return Ok(None);
            };
            columns.extend(own);
        }
        Ok(Some(columns))
    }
}

impl Coverage {
    pub(super) fn of_decisions(
        plan: &Plan,
        table: &DecisionTable,
        is_collapsed: bool,
        rows: &[Vec<u16>],
    ) -> Result<Self, Diagnostic> {
        let of_columns = |columns: Vec<Vec<u16>>| {
            let mut coverage = Self { redundant: (0..rows.len()).collect(), ..Self::default() };
            for (column, number) in columns.iter().zip(1_usize..) {
                let why = Some((None, msg!("grade.is-column", number = number)));
                let meeting = (0..rows.len()).filter(|&row| falls_in(plan, &rows[row], column)).collect();
                coverage.require(plan, Missing { cells: cells_of(column), why, value: None }, meeting);
            }
            coverage
        };
        let own = of_columns(table.columns.iter().map(|column| column.cells.clone()).collect());
        if own.is_complete() || !is_collapsed {
            return Ok(own);
        }
        let mut others = Vec::new();
        for columns in table.columns.chunk_by(|a, b| invalid_block(plan, a) == invalid_block(plan, b)) {
            let root = invalid_block(plan, &columns[0]);
            let invalid = plan.categories().specials.iter().filter(|it| it.is_invalid && it.condition.is_none());
            let rules = invalid.filter(|it| Some(it.cell) != root).map(|special| Rule::forbid(&[special.cell]));
            let (cases, columns) = (plan.all_tests_for_audit(rules)?, columns.iter().collect());
            let mut search =
                Collapsing { plan, conditions: &table.conditions, cases, columns, rows, known: BTreeMap::new() };
            let Some(found) = search.split(&plan.partial_row(root.as_slice()))? else { return Ok(own) };
            others.extend(found);
        }
        Ok(of_columns(others))
    }
}
