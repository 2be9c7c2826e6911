//! What a criterion asks of the tests. It outlives every edit of them, so nothing here is solved twice.

use super::report::{MissingReport, ModelReport};
use crate::conditions::{Conditions, Domain, QUICK, RowValues, THOROUGH};
use crate::testcase::Caller;
use partwise_combinatorics::{Cell, FREE, Table};
use partwise_document::{Effort, Selection};
use partwise_java::{MethodId, Program};
use partwise_message::{Diagnostic, Field, msg};
use partwise_suites::{
    BoundaryTest, Coverage, Missing, Plan, Suite, absent, boundary_rows, cells_of, holds_any, invalid_in,
};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// The most rows that are tried for one missing requirement.
const MOST_ROWS: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SortedCall {
    /// Free where it is in no block, or where that is not known.
    pub row: Vec<u16>,
    /// The numbers of the boundary tests that it stands for.
    pub boundaries: Vec<usize>,
}

pub struct Requirements {
    /// The source with the model's conditions, and with one for each boundary value.
    pub(crate) program: Program,
    pub(crate) function: MethodId,
    pub(crate) domain: Rc<Domain>,
    pub(super) boundaries: Vec<Option<MethodId>>,
    plan: Plan,
    selection: Selection,
    /// Partwise's own answer, which has a row for whatever is missing.
    suite: Suite,
    conditions: RefCell<Conditions>,
    values: RefCell<BTreeMap<Vec<u16>, RowValues>>,
}

fn has_cells(row: &[u16], missing: &Missing) -> bool {
    missing.cells.iter().all(|&(column, block)| row[column] == block)
}

impl Requirements {
    /// Whether calls can be sorted into the blocks of this model.
    pub fn check(conditions: &Conditions) -> Result<(), Diagnostic> {
        match conditions.problems.iter().find(|problem| problem.is_error()) {
            Some(error) => Err(error.clone()),
            None if conditions.function.is_some() && conditions.has_values() => Ok(()),
            None => Err(Diagnostic::warning(msg!("unit.no-model")).in_field(Field::Model)),
        }
    }

    /// `plan` is that of the model as [`for_criteria`](partwise_suites::for_criteria) leaves it.
    pub fn new(mut conditions: Conditions, plan: Plan, selection: &Selection) -> Result<Requirements, Diagnostic> {
        Requirements::check(&conditions)?;
        let checked = conditions.function.zip(conditions.finder());
        let (function, domain) =
            checked.map(|(function, finder)| (function, finder.domain().clone())).expect("checked");
        let selection = Selection { effort: Effort::Normal, ..selection.clone() };
        let (suite, mut program) = (plan.suite(&selection, &mut |_| true)?, Program::clone(&domain.program));
        let boundaries = boundary_rows(&suite).map(|(_, test)| conditions.boundary_condition(&mut program, test));
        let (boundaries, values) = (boundaries.collect(), RefCell::default());
        let conditions = conditions.into();
        Ok(Requirements { program, function, domain, boundaries, plan, selection, suite, conditions, values })
    }

    /// About the characteristics that no call can be sorted into.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = Diagnostic> {
        let has_label = move |&column: &usize| self.domain.cells(column).any(|cell| self.domain.is_label(cell));
        self.plan.combined().into_iter().filter(has_label).map(|column| {
            let message = msg!("unit.labels", name = &self.plan.model().characteristics[column].name);
            Diagnostic::warning(message).in_field(Field::Characteristic(column as u32))
        })
    }

    /// The row of an input that is in these blocks, and has the boundary values for which `has_value` is true.
    pub(super) fn sorted(&self, blocks: &[Option<u16>], mut has_value: impl FnMut(usize) -> bool) -> SortedCall {
        let mut row = vec![FREE; blocks.len()];
        for (column, block) in blocks.iter().enumerate() {
            row[column] = absent(&self.plan, &row, column).or(*block).unwrap_or(FREE);
        }
        let meets = |&(number, (own, test)): &(usize, (&[u16], &BoundaryTest))| {
            let mut columns = invalid_in(&self.plan, &row).map(|special| special.cell.0).chain([test.column]);
            columns.all(|column| own[column] == row[column]) && has_value(number)
        };
        let boundaries = boundary_rows(&self.suite).enumerate().filter(meets).map(|(number, _)| number).collect();
        SortedCall { row, boundaries }
    }

    /// The blocks that some of these calls are in.
    pub(crate) fn blocks(&self, calls: &[SortedCall]) -> Vec<Cell> {
        let cells = calls.iter().flat_map(|call| cells_of(&call.row)).filter(|&cell| self.plan.is_block(cell));
        Vec::from_iter(cells.collect::<BTreeSet<_>>())
    }

    /// The names of a call's blocks.
    pub(crate) fn title(&self, call: &SortedCall) -> String {
        let name = |(column, block): Cell| self.plan.model().characteristics[column].choice_name(block);
        self.blocks(std::slice::from_ref(call)).into_iter().map(name).collect::<Vec<_>>().join(", ")
    }

    /// A call that a rule forbids covers nothing.
    pub(crate) fn judge<'c>(&self, calls: impl Iterator<Item = &'c SortedCall>) -> Result<ModelReport, Diagnostic> {
        let (mut rows, mut boundaries) = (Vec::new(), Vec::new());
        for call in calls.collect::<BTreeSet<_>>() {
            if self.plan.rules_against(&cells_of(&call.row))?.is_none() {
                rows.push(self.plan.without_results(&call.row));
                boundaries.push(call.boundaries.clone());
            }
        }
        let coverage = Coverage::of_suite(&self.plan, (&self.selection, &self.suite), &rows, &boundaries)?;
        Ok(ModelReport {
            required: coverage.required.to_string(),
            uncovered: coverage.uncovered.to_string(),
            missing: coverage.missing.into_iter().map(|missing| MissingReport { missing, finding: None }).collect(),
            undecided: coverage.undecided,
        })
    }

    /// Calls that are likely to meet a requirement, the most readable first.
    pub(crate) fn calls_for(&self, missing: &Missing) -> Vec<String> {
        let mut program = self.program.clone();
        let is_wanted = |(row, test): &(&[u16], &BoundaryTest)| {
            missing.value == Some((test.column, test.key())) && has_cells(row, missing)
        };
        let boundary = boundary_rows(&self.suite).find(is_wanted);
        let values = match boundary {
            Some((row, test)) => {
                let own = self.conditions.borrow().boundary_values(&mut program, test);
                vec![own.unwrap_or_else(|| self.values(row))]
            }
            None => self.rows_for(missing).iter().map(|row| self.values(row)).collect(),
        };
        let caller = Caller::new(&program, self.function);
        let written = values.into_iter().flat_map(|values| match values {
            RowValues::Found { data, call, .. } => {
                let own = caller.write(&data).into_iter().map(|call| call.code);
                call.into_iter().chain(own).collect()
            }
            _ => Vec::new(),
        });
        written.collect()
    }

    /// The suite's rows with these blocks and with as few invalid ones as can be, and then the blocks alone.
    fn rows_for(&self, missing: &Missing) -> Vec<Vec<u16>> {
        let rows = self.suite.rows().into_iter().flat_map(Table::rows).filter(|row| has_cells(row, missing));
        let mut rows: Vec<_> = rows.filter(|row| !holds_any(self.plan.undecided(), row)).map(<[u16]>::to_vec).collect();
        rows.sort_by_key(|row| invalid_in(&self.plan, row).count());
        rows.truncate(MOST_ROWS - 1);
        rows.push(self.plan.partial_row(&missing.cells));
        rows.dedup();
        rows
    }

    fn values(&self, row: &[u16]) -> RowValues {
        let (mut conditions, at_boundary) = (self.conditions.borrow_mut(), self.selection.boundary);
        let solve = || match conditions.values(row, at_boundary, QUICK) {
            RowValues::Undecided(_) => conditions.values(row, at_boundary, THOROUGH),
            values => values,
        };
        self.values.borrow_mut().entry(row.to_vec()).or_insert_with(solve).clone()
    }
}
