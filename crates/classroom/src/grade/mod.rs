//! Judges a hand-made suite by a criterion's definition, so that any correct suite passes.
//!
//! What is undecided is not required, and counts for an answer that has it. An infeasible row covers nothing.
//! A row with an empty or unknown cell covers what its other cells spell out.

mod advice;
mod boundaries;
mod minimum;
mod rows;

pub(super) use minimum::fewest_columns;
pub use partwise_suites::Missing;
pub(super) use partwise_suites::{Coverage, named_value};
pub(super) use rows::named_block;

use crate::domain::InputDomain;
use partwise_combinatorics::{BigUint, Cell, Table};
use partwise_document::{Criterion, Document, Effort, Model, Selection};
use partwise_formats::table::{ReadRow, ReadSuite, Signature, read_answer};
use partwise_message::{Diagnostic, Message, msg};
use partwise_suites::{Plan, Suite, criterion_name, first_error, for_criteria, with_absent};
use serde::{Deserialize, Serialize};

/// Another criterion is looked at only if it has at most this many combinations.
const MOST_FOR_OTHERS: f64 = 200_000.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grade {
    /// All of it was read, nothing is missing, no row is faulty, and it is within the limit. Redundant rows do no harm.
    pub satisfied: bool,
    pub verdict: Message,
    /// The number of feasible requirements, and of those that are not met, in digits.
    pub required: String,
    pub uncovered: String,
    /// The first 10,000.
    pub missing: Vec<Missing>,
    /// What it lacks that is not required, since no input is known for it.
    pub undecided: Vec<Vec<Cell>>,
    /// The answer's own.
    pub rows: Vec<GradedRow>,
    /// Those, and the given tests that they do not repeat.
    pub tests: usize,
    /// Says so if they are more than the limit allows.
    pub over_limit: Option<Message>,
    /// No suite has fewer tests than the first number, in digits. One with the second number is known.
    pub minimum: (String, String),
    /// The other criteria that it meets, by name.
    pub meets: Vec<String>,
    /// How far it is from the minimum, and whatever else there is to say.
    pub remarks: Vec<Message>,
    /// Where the missing requirements are, without naming them.
    pub hint: Option<Message>,
    /// Tests that would complete it.
    pub additions: Vec<Vec<Cell>>,
    /// An error is text that is left over or has two readings.
    pub problems: Vec<Diagnostic>,
    /// Says which lines were taken for no tests.
    pub skipped: Option<Message>,
    /// The function whose inputs its values are.
    pub signature: Signature,
}

/// As `A1 B3`. No label stands for `n/a`, so it is left out.
pub fn labels(model: &Model, cells: &[Cell]) -> String {
    let is_block = |&&(column, block): &&Cell| usize::from(block) < model.characteristics[column].blocks.len();
    partwise_document::cell_labels(&Vec::from_iter(cells.iter().filter(is_block).copied()))
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GradedRow {
    /// The blocks that it counts for, with [`FREE`](partwise_combinatorics::FREE) where it has none.
    pub blocks: Vec<u16>,
    pub values: Vec<String>,
    pub status: RowStatus,
    /// Whether no input is known for its blocks, and it gives none.
    pub is_undecided: bool,
    /// Their spans are in the suite's text.
    pub notes: Vec<Diagnostic>,
}

/// From the best to the worst. A row has the worst that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum RowStatus {
    Needed,
    /// All the redundant rows can go together.
    Redundant,
    /// Its values are not in a block that it names.
    Misplaced,
    /// A cell is neither a block nor a value.
    Unknown,
    Infeasible,
}

impl Grade {
    /// Otherwise it has neither passed nor failed, and what is said about it holds for the part that was read.
    pub fn is_marked(&self) -> bool {
        !self.problems.iter().any(Diagnostic::is_error)
    }

    /// The numbers of the rows that have this status, from 1.
    pub fn numbers(&self, status: RowStatus) -> Vec<usize> {
        (1..).zip(&self.rows).filter(|(_, row)| row.status == status).map(|(number, _)| number).collect()
    }
}

/// Says so if there are more tests than `limit`. A limit of 0 allows any number.
pub(crate) fn over_limit(tests: usize, limit: usize) -> Option<Message> {
    (limit > 0 && tests > limit).then(|| msg!("exercise.over-limit", count = tests, limit = limit))
}

/// Judges any number of answers to one question.
pub struct Grader {
    pub(super) domain: InputDomain,
    pub(super) plan: Plan,
    pub(super) selection: Selection,
    /// Partwise's own answer.
    pub(super) suite: Suite,
    /// The tests that every answer starts with, whether or not it repeats them.
    pub(super) given: Vec<Vec<Cell>>,
    /// The most tests, given ones included; 0 allows any number.
    pub limit: usize,
    /// Whether a test that only names blocks is faulty.
    pub needs_values: bool,
}

impl Grader {
    pub fn new(document: &Document, selection: &Selection) -> Result<Self, Diagnostic> {
        let mut domain = InputDomain::of(document, selection.model)?;
        let plan = domain.plan(for_criteria(&document.models[selection.model]), selection)?;
        let selection = Selection { effort: Effort::Normal, ..selection.clone() };
        let suite = plan.suite(&selection, &mut |_| true)?;
        Ok(Self { domain, plan, selection, suite, given: Vec::new(), limit: 0, needs_values: false })
    }

    pub fn model(&self) -> &Model {
        self.plan.model()
    }

    /// Partwise's own answer. Of all combinations, only the first `most`.
    pub(super) fn rows(&self, most: usize) -> Result<Table, Diagnostic> {
        self.suite.rows().cloned().map_or_else(|| self.plan.page(&BigUint::ZERO, most), Ok)
    }

    /// Sets the tests that every answer starts with, each written as `A1 B2`. A blank text is no test.
    pub fn set_given(&mut self, tests: &[String]) -> Result<(), Diagnostic> {
        let tests = tests.iter().filter(|labels| !labels.trim().is_empty());
        self.given = tests.map(|labels| self.model().labelled_cells(labels)).collect::<Result<_, _>>()?;
        Ok(())
    }

    /// `negative` is the mark that may stand before a negative block.
    pub fn grade(&mut self, text: &str, negative: char) -> Result<Grade, Diagnostic> {
        self.grade_rows(self.read(text, negative)?)
    }

    pub(super) fn read(&self, text: &str, negative: char) -> Result<ReadSuite, Diagnostic> {
        read_answer(self.plan.model(), text, negative, &self.domain.signature)
    }

    pub(super) fn grade_rows(&mut self, mut read: ReadSuite) -> Result<Grade, Diagnostic> {
        let judged = read.rows.iter().map(|row| rows::judge(&self.plan, &mut self.domain, row));
        let mut rows: Vec<GradedRow> = judged.collect::<Result<_, _>>()?;
        read.problems.extend(rows::possible_misreading(&read.rows, &rows, &self.domain));
        if self.needs_values {
            rows.iter_mut().zip(&read.rows).for_each(|(row, read)| row.require_values(read));
        }
        let numbers: Vec<_> = (0..rows.len()).filter(|&row| rows[row].status != RowStatus::Infeasible).collect();
        let own: Vec<_> = numbers.iter().map(|&row| self.plan.without_results(&rows[row].blocks)).collect();
        let given = self.given.iter().map(|cells| self.plan.without_results(&with_absent(&self.plan, cells)));
        let given: Vec<_> = given.filter(|row| !own.contains(row)).collect();
        let (tests, feasible) = (given.len() + rows.len(), [&given[..], &own].concat());
        let no_values = ReadRow::default();
        let written = given.iter().map(|_| &no_values).chain(numbers.iter().map(|&row| &read.rows[row]));
        let has_boundaries = matches!(self.suite, Suite::Boundaries { .. });
        let boundaries = feasible.iter().zip(written).filter(|_| has_boundaries);
        let boundaries: Vec<_> = boundaries.map(|(blocks, read)| self.boundaries_met(blocks, read)).collect();
        let coverage = Coverage::of_suite(&self.plan, (&self.selection, &self.suite), &feasible, &boundaries)?;
        for row in coverage.redundant.iter().filter_map(|row| row.checked_sub(given.len())) {
            rows[numbers[row]].status = rows[numbers[row]].status.max(RowStatus::Redundant);
        }

        let faulty = rows.iter().filter(|row| row.status > RowStatus::Redundant).count();
        let imbalance = self.imbalance(&feasible).filter(|_| coverage.is_complete());
        let is_met = coverage.is_complete() && faulty == 0 && imbalance.is_none();
        let excess = over_limit(tests, self.limit);
        let is_marked = !read.problems.iter().any(Diagnostic::is_error);
        let (satisfied, verdict) = match &excess {
            _ if !is_marked => (false, msg!("grade.not-read")),
            Some(excess) if is_met => (false, excess.clone()),
            _ => (is_met, self.verdict(&coverage, faulty, is_met)),
        };
        let (least, known) = self.minimum(&coverage, is_met.then(|| tests - coverage.redundant.len()))?;
        let meets = if faulty == 0 && is_marked { self.others(&feasible) } else { Vec::new() };
        let mut remarks: Vec<_> =
            imbalance.into_iter().chain(excess.clone().filter(|excess| *excess != verdict)).collect();
        remarks.extend(self.if_corrected(&read, &rows, given, &coverage)?);
        remarks.extend(self.other_base(&feasible, &coverage));
        remarks.extend(advice::undecided(&coverage.undecided));
        let has_size = self.plan.undecided().is_empty() && self.selection.criterion.combines_blocks();
        remarks.extend(has_size.then(|| advice::size(tests, &least, &known)));
        remarks.extend(advice::others(&meets, is_met));
        Ok(Grade {
            satisfied,
            verdict,
            tests,
            over_limit: excess,
            required: coverage.required.to_string(),
            uncovered: coverage.uncovered.to_string(),
            minimum: (least.to_string(), known.to_string()),
            hint: self.hint(&coverage),
            additions: self.additions(&feasible, &coverage)?,
            missing: coverage.missing,
            undecided: coverage.undecided,
            rows,
            meets,
            remarks,
            skipped: read.skipped_note(),
            problems: read.problems,
            signature: self.domain.signature.clone(),
        })
    }

    fn others(&self, rows: &[Vec<u16>]) -> Vec<String> {
        let plan = &self.plan;
        let is_distinct = |other: &Selection| match other.criterion {
            Criterion::Twc => other.strength as usize > 2 && (other.strength as usize) < plan.combined().len(),
            Criterion::Mbcc => plan.has_several_bases(),
            criterion => criterion != Criterion::Oa && criterion.combines_blocks(),
        };
        let is_met = |other: &Selection| {
            // ACoC and base choice can be slow to audit, so first look for one row that each of them needs.
            let has_bases = |criterion| {
                plan.bases(criterion).is_ok_and(|bases| bases.iter().all(|base| rows.contains(&plan.settled(base))))
            };
            let is_affordable = match other.criterion {
                Criterion::Acoc => {
                    plan.page(&BigUint::ZERO, 1)
                        .is_ok_and(|first| first.rows().all(|row| rows.contains(&plan.without_results(row))))
                        && plan.count_ordinary().is_ok_and(|count| count <= rows.len().into())
                }
                criterion => {
                    plan.tuple_count(plan.strength(other).unwrap_or(1)) <= MOST_FOR_OTHERS && has_bases(criterion)
                }
            };
            is_affordable && Coverage::of(plan, other, rows).is_ok_and(|coverage| coverage.is_complete())
        };
        let others = Criterion::ALL.iter().filter(|&&criterion| criterion != self.selection.criterion);
        let others = others.map(|&criterion| Selection { criterion, ..self.selection.clone() });
        others.filter(|other| is_distinct(other) && is_met(other)).map(|other| criterion_name(&other)).collect()
    }

    fn additions(&self, rows: &[Vec<u16>], coverage: &Coverage) -> Result<Vec<Vec<Cell>>, Diagnostic> {
        let has_tuples = matches!(self.suite, Suite::Covering { .. } | Suite::Orthogonal { .. });
        if !has_tuples || coverage.missing.iter().all(|missing| missing.why.is_some()) {
            let others = &coverage.missing[..coverage.missing.len() - coverage.special_tests.len()];
            return Ok(others
                .iter()
                .map(|missing| missing.cells.clone())
                .chain(coverage.special_tests.clone())
                .collect());
        }
        // A kept row's free cells would be filled in, and so cover more than the answer does.
        let whole: Vec<_> = rows.iter().filter(|row| !row.contains(&partwise_combinatorics::FREE)).collect();
        let mut plan = Plan::new(self.model().clone(), self.plan.decided().unwrap_or(&self.plan).inferred())
            .map_err(first_error)?;
        whole.iter().for_each(|&row| plan.keep(row.clone()));
        let criterion =
            if self.selection.criterion == Criterion::Oa { Criterion::Pwc } else { self.selection.criterion };
        let suite = plan.suite(&Selection { criterion, ..self.selection.clone() }, &mut |_| true)?;
        let all = suite.rows().into_iter().flat_map(|table| table.rows());
        Ok(all.filter(|row| !whole.contains(&&plan.without_results(row))).map(|row| plan.combined_cells(row)).collect())
    }
}
