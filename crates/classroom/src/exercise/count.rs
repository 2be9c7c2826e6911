//! Predict a count: of the tests that a criterion needs, or of its feasible requirements.

use super::{Answer, Marking, PreparedExercise, Question};
use crate::grade::{Coverage, Grader, fewest_columns, labels};
use partwise_combinatorics::{BaseChoice, BigUint, Bound};
use partwise_document::{Criterion, ExerciseKind as Kind, Model, Selection, cell_labels, characteristic_label};
use partwise_message::{Diagnostic, Message, msg};
use partwise_suites::{Plan, Suite, criterion_name};

/// An infeasible combination is looked for among at most this many.
const MOST_SEARCHED: usize = 5_000;

impl PreparedExercise {
    pub(super) fn pose_count(&self, question: &mut Question) -> Result<(), Diagnostic> {
        let grader = self.grader_noting_bases(question)?;
        let criterion = self.criterion();
        question.task.push(match (self.counts_tests(), grader.plan.strength(&grader.selection), &grader.suite) {
            (true, _, Suite::Covering { .. }) => msg!("exercise.task-fewest", criterion = criterion),
            (true, _, Suite::Boundaries { .. }) => msg!("exercise.task-values", criterion = criterion),
            (true, ..) => msg!("exercise.task-count", criterion = criterion),
            (false, Some(1), _) => msg!("exercise.task-blocks"),
            (false, Some(2), _) => msg!("exercise.task-pairs"),
            (false, strength, _) => msg!("exercise.task-tuples", strength = strength.unwrap_or_default()),
        });
        if grader.selection.criterion.combines_blocks() && !grader.plan.special_tests()?.is_empty() {
            question.task.push(if self.counts_tests() {
                msg!("exercise.own-tests")
            } else {
                msg!("exercise.own-requirements")
            });
        }
        Ok(())
    }

    /// The requirements of the other criteria are their tests.
    fn counts_tests(&self) -> bool {
        let has_tuples =
            matches!(self.exercise.criterion, Criterion::Ecc | Criterion::Pwc | Criterion::Twc | Criterion::Oa);
        self.exercise.kind == Kind::Count || !has_tuples
    }

    fn right_count(&self, grader: &Grader) -> Result<BigUint, Diagnostic> {
        match self.counts_tests() {
            true => tests(&grader.plan, &grader.selection, &grader.suite),
            false => Ok(Coverage::of(&grader.plan, &grader.selection, &[])?.required),
        }
    }

    pub(super) fn solve_count(&self) -> Result<Answer, Diagnostic> {
        Ok(Answer::Text(self.right_count(&*self.grader()?)?.to_string()))
    }

    pub(super) fn mark_count(&self, text: &str) -> Result<Marking, Diagnostic> {
        let given = match whole_number(text) {
            Ok(given) => given,
            Err(problem) => return Ok(Marking::unreadable(problem)),
        };
        let grader = self.grader()?;
        let right = self.right_count(&grader)?;
        // Any of the undecided combinations may have an input.
        let ends = match (self.counts_tests(), grader.plan.undecided()) {
            (_, []) => [right.clone(), right.clone()],
            (true, _) => [&right - grader.plan.undecided_tests(&grader.suite), right.clone()],
            (false, _) => [right.clone(), &right + Coverage::of(&grader.plan, &grader.selection, &[])?.undecided.len()],
        };
        if ends[0] <= given && given <= ends[1] {
            return Ok(Marking { undecided: grader.plan.undecided_notes(), ..Marking::from_reasons([]) });
        }
        let verdict = if given < right { msg!("exercise.too-few") } else { msg!("exercise.too-many") };
        let evidence = self.evidence(&grader, &given, given < right)?;
        let mix_up = self.likely_mix_up(&grader, &given);
        let mistake = match &mix_up {
            Some(why) => msg!("mistake.count", why = why.clone()),
            None if given < right => msg!("mistake.too-few"),
            None => msg!("mistake.too-many"),
        };
        Ok(Marking::from_reasons([verdict].into_iter().chain(mix_up).chain(evidence)).or_mistake(mistake))
    }

    /// If the wrong answer is the right one to another question, such as the count without the rules, says which.
    fn likely_mix_up(&self, grader: &Grader, given: &BigUint) -> Option<Message> {
        let Grader { plan, selection, suite, .. } = grader;
        let is_count = |plan: &Plan, selection: &Selection| {
            let suite = plan.suite(selection, &mut |_| true).ok();
            suite.and_then(|suite| tests(plan, selection, &suite).ok()).as_ref() == Some(given)
        };
        let is_required = |plan: &Plan| {
            selection.criterion.combines_blocks()
                && Coverage::of(plan, selection, &[]).is_ok_and(|all| all.required == *given)
        };
        let free = Plan::new(Model { constraints: String::new(), ..plan.model().clone() }, &[]).ok()?;
        if if self.counts_tests() { is_count(&free, selection) } else { is_required(&free) } {
            return Some(msg!("exercise.counted-infeasible"));
        } else if matches!(suite, Suite::BaseChoice(suite) if BigUint::from(suite.requirements.len()) == *given) {
            return Some(msg!("exercise.counted-formula"));
        } else if is_required(plan) {
            return Some(msg!("exercise.counted-requirements"));
        }
        let mut others = [selection.criterion, Criterion::Acoc, Criterion::Ecc, Criterion::Pwc, Criterion::Bcc]
            .into_iter()
            .map(|criterion| Selection { criterion, ..selection.clone() });
        let other = others.find(|other| is_count(plan, other))?;
        Some(msg!("exercise.counted-other", criterion = criterion_name(&other)))
    }

    /// A fact about the suite that contradicts the wrong answer.
    fn evidence(&self, grader: &Grader, given: &BigUint, is_low: bool) -> Result<Option<Message>, Diagnostic> {
        let Grader { plan, selection, suite, .. } = grader;
        let labels = |row: &[u16]| labels(plan.model(), &plan.combined_cells(row));
        let specials = plan.special_tests()?.len();
        Ok(Some(match suite {
            Suite::Boundaries { tests, .. } => {
                msg!("exercise.evidence-boundary", value = crate::grade::named_value(plan.model(), &tests[0]))
            }
            Suite::Decisions { .. } => msg!("exercise.evidence-columns"),
            _ if specials > 0 => msg!("exercise.evidence-specials", count = specials),
            Suite::Covering { suite, .. } if self.counts_tests() => match (&suite.bound, is_low) {
                (Bound::Tuples { columns }, true) => {
                    let labels: Vec<_> = columns.iter().copied().map(characteristic_label).collect();
                    msg!("exercise.evidence-bound", count = labels.len(), labels = labels, given = given.to_string())
                }
                (_, true) => msg!("exercise.evidence-unreachable"),
                (_, false) => msg!("exercise.evidence-shared", row = labels(suite.rows.row(0))),
            },
            Suite::BaseChoice(suite) => {
                let odd = suite.requirements.iter().find(|each| match is_low {
                    true => each.revision.is_some() && each.row.is_some() && !each.merged,
                    false => each.merged || each.row.is_none(),
                });
                match odd.and_then(|odd| Some((cell_labels(&[odd.varied?]), odd.row))) {
                    Some((label, Some(_))) if is_low => msg!("exercise.evidence-revised", label = label),
                    Some((label, Some(row))) => {
                        msg!("exercise.evidence-merged", label = label, row = labels(suite.rows.row(row)))
                    }
                    Some((label, None)) => msg!("exercise.evidence-lost", label = label),
                    None => msg!("exercise.evidence-bases", row = labels(suite.rows.row(0))),
                }
            }
            Suite::Orthogonal { .. } if self.counts_tests() => msg!("exercise.evidence-balance"),
            _ => {
                let Some(all) = plan.combinations(selection, MOST_SEARCHED)? else { return Ok(None) };
                match all.infeasible.first().filter(|_| !is_low) {
                    Some(cells) => super::combinations::why_infeasible(plan, cells)?,
                    None => {
                        let ends = [all.feasible.first(), all.feasible.last()]
                            .map(|end| end.map(|end| crate::grade::labels(plan.model(), end)));
                        let [first, last] = ends.map(Option::unwrap_or_default);
                        msg!("exercise.evidence-range", first = first, last = last)
                    }
                }
            }
        }))
    }
}

/// The number of tests, if there is one right number.
fn tests(plan: &Plan, selection: &Selection, suite: &Suite) -> Result<BigUint, Diagnostic> {
    let is_settled = match suite {
        Suite::All => return plan.count(),
        Suite::Covering { suite, .. } => suite.is_minimal(),
        Suite::BaseChoice(suite) => !depends_on_revisions(suite),
        Suite::Orthogonal { notes, .. } => notes.is_empty(),
        Suite::Decisions { table, .. } if selection.criterion == Criterion::Dt => {
            fewest_columns(table) == table.columns.len()
        }
        Suite::Boundaries { .. } | Suite::Decisions { .. } => true,
    };
    let unsettled = || Diagnostic::error(msg!("exercise.count-open")).hint(msg!("exercise.count-open-hint"));
    suite.rows().filter(|_| is_settled).map(|rows| rows.len().into()).ok_or_else(unsettled)
}

/// Whether one of several nearest revisions may coincide with another test, which would change the count.
fn depends_on_revisions(suite: &BaseChoice) -> bool {
    let options = |each: &partwise_combinatorics::Requirement| -> Vec<Vec<u16>> {
        match &each.revision {
            Some(revision) => revision.alternatives.rows().map(<[u16]>::to_vec).collect(),
            None => each.row.iter().map(|&row| suite.rows.row(row).to_vec()).collect(),
        }
    };
    let all: Vec<_> = suite.requirements.iter().map(options).collect();
    let is_shared = |row: &Vec<u16>| all.iter().filter(|rows| rows.contains(row)).count() > 1;
    all.iter().any(|rows| rows.len() > 1 && rows.iter().any(is_shared))
}

/// Digits, which may be in groups of three.
pub(super) fn whole_number(text: &str) -> Result<BigUint, Diagnostic> {
    const MOST_DIGITS: usize = 50_000;
    let groups: Vec<_> = text.trim().trim_end_matches('.').split([',', '.', ' ', '\u{a0}', '\u{202f}', '\'']).collect();
    let is_grouped = groups[1..].iter().all(|group| group.len() == 3) && text.len() <= MOST_DIGITS;
    let number = is_grouped.then(|| groups.concat().parse().ok()).flatten();
    number.ok_or_else(|| Diagnostic::error(msg!("exercise.not-a-number")))
}
