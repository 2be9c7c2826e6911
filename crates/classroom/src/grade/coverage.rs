//! What some feasible rows cover of one criterion. `partwise-audit` works it out.

use super::Missing;
use partwise_audit::{self as audit, TooHard};
use partwise_combinatorics::{BigUint, Cell, FREE};
use partwise_document::{Criterion, Selection, cell_labels};
use partwise_message::{Diagnostic, Field, msg};
use partwise_suites::{Plan, cells_of, holds_any};
use std::collections::BTreeSet;

/// The most missing requirements that are listed.
const MOST_LISTED: usize = 10_000;

#[derive(Default)]
pub struct Coverage {
    pub required: BigUint,
    pub uncovered: BigUint,
    pub missing: Vec<Missing>,
    /// What would be missing too, if it were known to have an input.
    pub undecided: Vec<Vec<Cell>>,
    /// Indices into the rows.
    pub redundant: Vec<usize>,
}

impl Coverage {
    /// The rows have block 0 for each expected result, and may have free cells.
    pub fn of(plan: &Plan, selection: &Selection, rows: &[Vec<u16>]) -> Result<Self, Diagnostic> {
        if plan.strength(selection).is_none() {
            return Self::of_bases(plan, &plan.bases(selection.criterion)?, rows);
        }
        let mut whole = Self::of_combinations(plan, selection, rows)?;
        if !plan.undecided().is_empty() {
            let is_undecided = |missing: &mut Missing| plan.is_undecided(&plan.partial_row(&missing.cells));
            whole.undecided = whole.missing.extract_if(.., is_undecided).map(|missing| missing.cells).collect();
            let of_decided = |rows: &[Vec<u16>]| {
                plan.decided().map_or(Ok(Self::default()), |plan| Self::of_combinations(plan, selection, rows))
            };
            let decided =
                of_decided(&Vec::from_iter(rows.iter().filter(|row| !holds_any(plan.undecided(), row)).cloned()))?;
            // `missing` may be cut short, so both numbers are upper bounds. For ACoC the second is exact.
            whole.uncovered = (&whole.uncovered - whole.undecided.len()).min(decided.uncovered);
            whole.required = decided.required;
        }
        Ok(whole)
    }

    fn of_combinations(plan: &Plan, selection: &Selection, rows: &[Vec<u16>]) -> Result<Self, Diagnostic> {
        let strength = plan.strength(selection).unwrap_or_default();
        match selection.criterion {
            Criterion::Acoc => Self::of_all(plan, rows),
            // An orthogonal array treats all blocks alike.
            Criterion::Oa => Self::of_tuples(plan, strength, &[], rows),
            _ => Self::of_tuples(plan, strength, &plan.negatives(), rows),
        }
    }

    pub fn is_complete(&self) -> bool {
        self.uncovered == BigUint::ZERO
    }

    /// All combinations may be far too many to go through, so they are counted.
    fn of_all(plan: &Plan, rows: &[Vec<u16>]) -> Result<Self, Diagnostic> {
        let mut held = BTreeSet::new();
        let redundant = (0..rows.len()).filter(|&row| rows[row].contains(&FREE) || !held.insert(&rows[row])).collect();
        let (required, mut missing) = (plan.count()?, Vec::new());
        plan.each_row(&BigUint::ZERO, &mut |row| {
            if !held.contains(&plan.without_results(row)) {
                missing.push(Missing { cells: plan.combined_cells(row), why: None });
            }
            missing.len() < MOST_LISTED
        })?;
        Ok(Self { uncovered: &required - held.len(), required, missing, redundant, undecided: Vec::new() })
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
            whole.missing.extend(report.missing.into_iter().map(|cells| Missing { cells, why: None }));
            whole.missing.truncate(MOST_LISTED);
            whole.redundant.extend(report.redundant_rows.iter().chain(&report.invalid_rows).map(|&row| numbers[row]));
        }
        Ok(whole)
    }

    pub fn of_bases(plan: &Plan, bases: &[Vec<u16>], rows: &[Vec<u16>]) -> Result<Self, Diagnostic> {
        let model = plan.tests_for_audit(&[])?;
        if let Some(base) = bases.iter().position(|base| !model.is_valid(base)) {
            let reason = plan.rules_against(&cells_of(&bases[base]))?.unwrap_or_default();
            let message = msg!("plan.infeasible-base", number = base + 1, reason = reason);
            return Err(Diagnostic::error(message).in_field(Field::Base(base as u32)));
        }
        let mut report = audit::base_choice(&model, rows, bases).map_err(too_hard)?;
        let is_undecided = |row: &[u16]| holds_any(plan.undecided(), row);
        let mut needless = [&report.redundant_rows[..], &report.invalid_rows].concat();
        // Should an undecided row have no input, its revision is required. So an answer needs one of the two.
        if let Some(decided) =
            plan.decided().filter(|_| !plan.undecided().is_empty() && !bases.iter().any(|base| is_undecided(base)))
        {
            let revised = audit::base_choice(&decided.tests_for_audit(&[])?, rows, bases).map_err(too_hard)?;
            for each in report.missing.iter_mut().filter(|each| is_undecided(&each.row)) {
                let revision =
                    revised.missing.iter().find(|other| (other.base, other.varied) == (each.base, each.varied));
                revision.inspect(|other| each.row.clone_from(&other.row));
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
        let missing = report.missing.iter().map(|audit::Variation { base, varied, row }| {
            let moved = row.iter().zip(&bases[*base]).filter(|(one, other)| one != other).count();
            let why = match varied.map(|cell| cell_labels(&[cell])) {
                None => msg!("grade.is-base"),
                Some(label) if moved == 1 => msg!("grade.is-variation", label = label),
                Some(label) => msg!("grade.is-revision", label = label),
            };
            Missing { cells: plan.combined_cells(row), why: Some((*varied, why)) }
        });
        Ok(Self {
            required: (report.required - optional as u64).into(),
            uncovered: report.missing.len().into(),
            missing: missing.collect(),
            redundant: needless,
            undecided,
        })
    }
}

fn too_hard(_: TooHard) -> Diagnostic {
    Diagnostic::error(msg!("grade.too-large")).hint(msg!("plan.hint-lower")).in_field(Field::Model)
}
