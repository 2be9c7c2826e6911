//! The suites that random testing is compared with, and what the solver shows to be out of every suite's reach.

use super::scoring::Reach;
use super::{Comparison, ScoredSuite, SuiteKind, SuiteScorer};
use crate::conditions::{self, Budget, Conditions, RowValues};
use crate::coverage::{CoveragePlan, Measure};
use crate::goals::{GoalFinding, GoalSolver};
use crate::mutation::Mutant;
use partwise_document::{Criterion, Effort, Model, Selection};
use partwise_java::{Datum, Program};
use partwise_message::{Diagnostic, msg};
use std::collections::BTreeMap;

const CRITERIA: [Criterion; 6] =
    [Criterion::Ecc, Criterion::Bcc, Criterion::Mbcc, Criterion::Pwc, Criterion::Twc, Criterion::Acoc];
const MOST_TESTS: usize = 256;
/// In the solver's steps: for the values of one row, for the search of the method, and for all questions about edges,
/// or about mutants.
const ROW_WORK: Budget = Budget(2_000_000);
const SEARCH: u64 = 200_000;
const MOST_SOLVER_WORK: u64 = 8_000_000;

pub(super) fn of_criteria(
    conditions: &mut Conditions,
    model: &Model,
    selection: &Selection,
    scorer: &mut SuiteScorer,
    comparison: &mut Comparison,
) -> Result<(), Diagnostic> {
    if !conditions.has_values() {
        comparison
            .notes
            .extend((!model.characteristics.is_empty()).then(|| Diagnostic::warning(msg!("compare.only-labels"))));
        return Ok(());
    }
    let mut values: BTreeMap<Vec<u16>, Option<Vec<Datum>>> = BTreeMap::new();
    let mut inference: Option<conditions::Inference> = None;
    for criterion in CRITERIA {
        // The longest search for a small suite has no end in sight.
        let effort = if selection.effort == Effort::Best { Effort::Normal } else { selection.effort };
        let (kind, mut rows) = (SuiteKind::Criterion(criterion), Vec::new());
        let selection = Selection { criterion, effort, ..selection.clone() };
        let known =
            inference.take().filter(|known| known.is_complete).unwrap_or_else(|| conditions.inferred(Some(&selection)));
        let plan =
            conditions::plan(model.clone(), inference.insert(known)).map_err(|mut errors| errors.swap_remove(0))?;
        let listed = plan.suite(&selection, &mut |_| true).and_then(|suite| {
            plan.each_test(&suite, &mut |row| {
                rows.push(row.to_vec());
                rows.len() <= MOST_TESTS
            })
        });
        let note = match listed {
            Err(error) => Some(Diagnostic::warning(msg!("compare.left-out", name = kind.name())).hint(*error.message)),
            Ok(()) if rows.len() > MOST_TESTS => {
                Some(Diagnostic::warning(msg!("compare.too-large", name = kind.name(), most = MOST_TESTS)))
            }
            Ok(()) => {
                let mut input = |row: &Vec<u16>| match conditions.values(row, selection.boundary, ROW_WORK) {
                    RowValues::Found { data, .. } => Some(data),
                    _ => None,
                };
                let inputs: Vec<_> = rows
                    .iter()
                    .filter_map(|row| values.entry(row.clone()).or_insert_with(|| input(row)).clone())
                    .collect();
                comparison.suites.push(scorer.suite(kind, &inputs));
                let lacking = rows.len() - inputs.len();
                (lacking > 0).then(|| {
                    Diagnostic::warning(msg!("compare.rows-without-input", name = kind.name(), count = lacking))
                })
            }
        };
        comparison.notes.extend(note);
    }
    let unhit =
        scorer.counter.reach[0].iter_mut().zip(&scorer.classifier.blocks).filter(|(reach, _)| **reach == Reach::Open);
    for (reach, &block) in unhit {
        if conditions.finder().is_some_and(|finder| finder.is_empty(block)) {
            *reach = Reach::RuledOut;
        }
    }
    Ok(())
}

fn note(reach: &mut Reach, finding: &GoalFinding) {
    if let (Reach::Open, GoalFinding::Impossible) = (*reach, finding) {
        *reach = Reach::RuledOut;
    }
}

pub(super) fn of_solver(goal_solver: &mut GoalSolver, plan: &CoveragePlan, scorer: &mut SuiteScorer) -> ScoredSuite {
    // The first question also pays for the symbolic run that all of them share.
    let (mut inputs, mut limit) = (Vec::new(), None);
    scorer.counter.clear();
    goal_solver.explore(SEARCH);
    for (edge, requirement) in plan.section(Measure::Edge).requirements.clone().enumerate() {
        if !scorer.counter.covered()[edge] && limit.is_none_or(|limit| goal_solver.work < limit) {
            let finding = goal_solver.requirement(requirement, &[]);
            limit.get_or_insert(goal_solver.work + MOST_SOLVER_WORK);
            note(&mut scorer.counter.reach[1][edge], &finding);
            if let GoalFinding::Calls(_) = finding {
                scorer.add(&goal_solver.last_input);
                inputs.push(goal_solver.last_input.clone());
            }
        }
    }
    scorer.suite(SuiteKind::Solver, &inputs)
}

/// Asks about the mutants that no test of any strategy has killed.
pub(super) fn find_equivalent(
    goal_solver: &mut GoalSolver,
    program: &Program,
    mutants: &[Mutant],
    reach: &mut [Reach],
) {
    let limit = goal_solver.work + MOST_SOLVER_WORK;
    for (reach, mutant) in reach.iter_mut().zip(mutants) {
        if *reach == Reach::Open && goal_solver.work < limit {
            note(reach, &goal_solver.difference(&mutant.apply(program), Some(mutant.node), &mut |_, _, _| true));
        }
    }
}
