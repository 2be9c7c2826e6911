//! What some feasible rows cover of one criterion. `partwise-audit` works it out.

mod boundaries;
mod decisions;
mod missing;
mod rows;
mod specials;

pub use boundaries::{boundary_rows, named_value};
pub use missing::Missing;
pub use rows::{absent, with_absent};
pub use specials::{feasible_specials, invalid_in};

use crate::{Plan, Suite, cells_of, holds_any};
use missing::too_hard;
use partwise_audit::{self as audit, ONCE};
use partwise_combinatorics::{BigUint, Cell};
use partwise_document::{Criterion, Model, Selection, cell_labels};
use partwise_message::{Diagnostic, Field, msg};
use specials::combining;
use std::collections::BTreeSet;

/// The most missing requirements that are listed.
const MOST_LISTED: usize = 10_000;

/// Kept rows, sub-models and a characteristic's own strength shape a generated suite, but no criterion.
pub fn for_criteria(model: &Model) -> Model {
    let mut model = Model { kept: Vec::new(), sub_models: Vec::new(), ..model.clone() };
    model.characteristics.iter_mut().for_each(|each| each.order = 0);
    model
}

#[derive(Default)]
pub struct Coverage {
    pub required: BigUint,
    pub uncovered: BigUint,
    pub missing: Vec<Missing>,
    /// What would be missing too, if it were known to have an input.
    pub undecided: Vec<Vec<Cell>>,
    /// Indices into the rows.
    pub redundant: Vec<usize>,
    /// A test for each special block that is listed as missing. Those are the last in that list.
    pub special_tests: Vec<Vec<Cell>>,
    /// The rows that meet each of the requirements that were added one by one.
    pub(super) met: Vec<Vec<usize>>,
    /// The blocks that are in some required combination, if the model has `n/a`.
    pub(super) combined: BTreeSet<Cell>,
}

impl Coverage {
    /// For any criterion. `boundaries` has, for each row, the numbers of the boundary tests that it stands for.
    pub fn of_suite(
        plan: &Plan,
        (selection, suite): (&Selection, &Suite),
        rows: &[Vec<u16>],
        boundaries: &[Vec<usize>],
    ) -> Result<Self, Diagnostic> {
        let coverage = match suite {
            Suite::Boundaries { .. } => Self::of_boundaries(plan, suite, boundaries),
            Suite::Decisions { table, .. } => {
                Self::of_decisions(plan, table, selection.criterion == Criterion::Dt, rows)?
            }
            _ => return Self::of(plan, selection, rows),
        };
        Ok(coverage.keeping_needed_rows())
    }

    /// For a criterion that combines blocks. The rows have block 0 for each expected result, and may have free cells.
    pub fn of(plan: &Plan, selection: &Selection, rows: &[Vec<u16>]) -> Result<Self, Diagnostic> {
        let combining: Vec<_> = rows.iter().map(|row| combining(plan, row)).collect();
        let mut coverage = match plan.strength(selection) {
            Some(_) => Self::of_decided(plan, selection, &combining)?,
            None => Self::of_bases(plan, &plan.bases(selection.criterion)?, &combining)?,
        };
        coverage.require_specials(plan, rows)?;
        Ok(coverage.keeping_needed_rows())
    }

    fn require_specials(&mut self, plan: &Plan, rows: &[Vec<u16>]) -> Result<(), Diagnostic> {
        for special in feasible_specials(plan)? {
            let meets = |row: &[u16]| special.is_in(row) && invalid_in(plan, row).all(|other| other == special);
            let why = if special.is_invalid { msg!("grade.is-invalid") } else { msg!("grade.is-once") };
            let missing = Missing { cells: vec![special.cell], why: Some((Some(special.cell), why)), value: None };
            let listed = self.missing.len();
            self.require(plan, missing, (0..rows.len()).filter(|&row| meets(&rows[row])).collect());
            if self.missing.len() > listed {
                let test = plan.special_tests()?.iter().find(|test| meets(&test.row));
                self.special_tests.push(test.map_or(vec![special.cell], |test| plan.combined_cells(&test.row)));
            }
        }
        Ok(())
    }

    /// Adds a requirement, which these rows meet.
    pub(super) fn require(&mut self, plan: &Plan, missing: Missing, meeting: Vec<usize>) {
        let is_undecided = missing.value.is_none() && plan.is_undecided(&plan.partial_row(&missing.cells));
        self.required += u8::from(!is_undecided);
        if !meeting.is_empty() {
            self.met.push(meeting);
        } else if is_undecided {
            self.undecided.push(missing.cells);
        } else {
            self.uncovered += 1_u8;
            self.missing.extend((self.missing.len() < MOST_LISTED).then_some(missing));
        }
    }

    fn keeping_needed_rows(mut self) -> Self {
        self.redundant.sort_unstable();
        self.redundant = audit::redundant(&self.redundant, std::mem::take(&mut self.met));
        self
    }

    fn of_decided(plan: &Plan, selection: &Selection, rows: &[Vec<u16>]) -> Result<Self, Diagnostic> {
        let mut whole = Self::of_combinations(plan, selection, rows)?;
        if !plan.undecided().is_empty() {
            let is_undecided = |missing: &mut Missing| plan.is_undecided(&plan.partial_row(&missing.cells));
            let undecided: Vec<_> = whole.missing.extract_if(.., is_undecided).map(|missing| missing.cells).collect();
            let of_decided = |rows: &[Vec<u16>]| {
                plan.decided().map_or(Ok(Self::default()), |plan| Self::of_combinations(plan, selection, rows))
            };
            let decided =
                of_decided(&Vec::from_iter(rows.iter().filter(|row| !holds_any(plan.undecided(), row)).cloned()))?;
            // `missing` may be cut short, so both numbers are upper bounds. For ACoC the second is exact.
            whole.uncovered = (&whole.uncovered - undecided.len()).min(decided.uncovered);
            whole.undecided.extend(undecided);
            whole.required = decided.required;
        }
        Ok(whole)
    }

    fn of_combinations(plan: &Plan, selection: &Selection, rows: &[Vec<u16>]) -> Result<Self, Diagnostic> {
        let strength = plan.strength(selection).unwrap_or_default();
        let mut coverage = match selection.criterion {
            Criterion::Acoc => return Self::of_all(plan, rows),
            // An orthogonal array treats all blocks alike.
            Criterion::Oa => Self::of_tuples(plan, strength, &[], rows)?,
            _ => Self::of_tuples(plan, strength, &plan.negatives(), rows)?,
        };
        if !plan.categories().open.is_empty() {
            coverage.require_lone_blocks(plan, rows)?;
        }
        Ok(coverage)
    }

    /// A feasible block is required even if it is in no combination, as where all others are `n/a` beside it.
    fn require_lone_blocks(&mut self, plan: &Plan, rows: &[Vec<u16>]) -> Result<(), Diagnostic> {
        let (model, inputs) = (plan.tests_for_audit(&[])?, plan.combined());
        for cell in plan.model().cells().filter(|cell| inputs.contains(&cell.0)) {
            if !self.combined.contains(&cell) && model.is_feasible(&[cell]).map_err(too_hard)? {
                let meeting = (0..rows.len()).filter(|&row| rows[row][cell.0] == cell.1).collect();
                self.require(plan, Missing::of(vec![cell]), meeting);
            }
        }
        Ok(())
    }

    pub fn is_complete(&self) -> bool {
        self.uncovered == BigUint::ZERO
    }

    /// All combinations may be far too many to go through, so they are counted.
    fn of_all(plan: &Plan, rows: &[Vec<u16>]) -> Result<Self, Diagnostic> {
        let mut held = BTreeSet::new();
        let is_whole = |row: &[u16]| row.iter().all(|&block| block < ONCE);
        let redundant = (0..rows.len()).filter(|&row| !is_whole(&rows[row]) || !held.insert(&rows[row])).collect();
        let (required, mut missing) = (plan.count_ordinary()?, Vec::new());
        plan.each_row(&BigUint::ZERO, &mut |row| {
            if plan.categories().is_ordinary(row) && !held.contains(&plan.without_results(row)) {
                missing.push(Missing::of(plan.combined_cells(row)));
            }
            missing.len() < MOST_LISTED
        })?;
        Ok(Self { uncovered: &required - held.len(), required, missing, redundant, ..Self::default() })
    }

    /// A negative block hides what the others in its row would show. So the rows with each negative block are audited
    /// apart, for the combinations that hold it, and the rows with none for all the rest.
    fn of_tuples(plan: &Plan, strength: usize, negative: &[Cell], rows: &[Vec<u16>]) -> Result<Self, Diagnostic> {
        let negative_in = |row: &Vec<u16>| negative.iter().copied().find(|&(column, block)| row[column] == block);
        let (parts, mut whole): (Vec<_>, _) = (rows.iter().map(negative_in).collect(), Self::default());
        for part in [None].into_iter().chain(negative.iter().copied().map(Some)) {
            let numbers: Vec<_> = (0..rows.len()).filter(|&row| parts[row] == part).collect();
            let own: Vec<_> = numbers.iter().map(|&row| rows[row].clone()).collect();
            let report = match part {
                None => {
                    let model = plan.tests_for_audit(&negative.iter().map(|&cell| vec![cell]).collect::<Vec<_>>())?;
                    audit::coverage_of_partial_rows(&model, &own, plan.column_sets(strength))
                }
                Some((column, block)) => {
                    let others = (0..plan.space().sizes()[column] as u16).filter(|&other| other != block);
                    let model = plan.tests_for_audit(&others.map(|other| vec![(column, other)]).collect::<Vec<_>>())?;
                    audit::coverage_of_partial_rows(&model, &own, plan.column_sets_with(column, strength))
                }
            };
            let report = report.map_err(too_hard)?;
            whole.required += report.required;
            whole.uncovered += report.required - report.covered;
            whole.missing.extend(report.missing.into_iter().map(Missing::of));
            whole.combined.extend(report.combined);
            whole.missing.truncate(MOST_LISTED);
            whole.redundant.extend(report.redundant_rows.iter().chain(&report.invalid_rows).map(|&row| numbers[row]));
        }
        Ok(whole)
    }

    pub fn of_bases(plan: &Plan, bases: &[Vec<u16>], rows: &[Vec<u16>]) -> Result<Self, Diagnostic> {
        let model = plan.tests_for_audit(&[])?;
        let settled: Vec<_> = bases.iter().map(|base| plan.settled(base)).collect();
        if let Some(base) = settled.iter().position(|base| !model.is_valid(base)) {
            let reason = plan.rules_against(&cells_of(&settled[base]))?.unwrap_or_default();
            let message = msg!("plan.infeasible-base", number = base + 1, reason = reason);
            return Err(Diagnostic::error(message).in_field(Field::Base(base as u32)));
        }
        let mut report = audit::base_choice(&model, rows, bases).map_err(too_hard)?;
        let is_undecided = |row: &[u16]| holds_any(plan.undecided(), row);
        let mut needless = [&report.redundant_rows[..], &report.invalid_rows].concat();
        // Should an undecided row have no input, its revision is required. So an answer needs one of the two.
        if let Some(decided) =
            plan.decided().filter(|_| !plan.undecided().is_empty() && !settled.iter().any(|base| is_undecided(base)))
        {
            let revised = audit::base_choice(&decided.tests_for_audit(&[])?, rows, bases).map_err(too_hard)?;
            for each in report.missing.iter_mut().filter(|each| is_undecided(&each.row)) {
                let revision =
                    revised.missing.iter().find(|other| (other.base, other.varied) == (each.base, each.varied));
                revision.inspect(|other| each.clone_from(other));
            }
            let lacks_undecided = report.missing.iter().any(|each| is_undecided(&each.row));
            needless.retain(|row| {
                !lacks_undecided || revised.redundant_rows.contains(row) || revised.invalid_rows.contains(row)
            });
        }
        let undecided =
            report.missing.extract_if(.., |each| is_undecided(&each.row)).map(|each| plan.combined_cells(&each.row));
        let undecided: Vec<_> = undecided.collect();
        let optional = (0..rows.len()).filter(|row| !needless.contains(row) && is_undecided(&rows[*row])).count()
            + undecided.len();
        let missing = report.missing.iter().map(|audit::Variation { varied, row, is_revised, .. }| {
            let why = match varied.map(|cell| cell_labels(&[cell])) {
                None => msg!("grade.is-base"),
                Some(label) if !is_revised => msg!("grade.is-variation", label = label),
                Some(label) => msg!("grade.is-revision", label = label),
            };
            Missing { cells: plan.combined_cells(row), why: Some((*varied, why)), value: None }
        });
        Ok(Self {
            required: (report.required - optional as u64).into(),
            uncovered: report.missing.len().into(),
            missing: missing.collect(),
            redundant: needless,
            undecided,
            ..Self::default()
        })
    }
}
