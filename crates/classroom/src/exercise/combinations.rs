//! Mark the infeasible combinations, write or complete a suite, and revise a base-choice variation.

use super::mistakes::{self, MOST_MISTAKES, count, named};
use super::{Answer, Marking, Part, PreparedExercise, Question, Score};
use crate::grade::{Grade, Grader, RowStatus, labels};
use partwise_combinatorics::{Cell, Revision};
use partwise_document::{ExerciseKind as Kind, cell_labels};
use partwise_message::{Diagnostic, Message, msg};
use partwise_suites::{Plan, Suite, cells_of};
use std::cell::RefMut;

/// The most combinations that a student is asked to go through.
const MOST_CHOICES: usize = 128;

pub fn why_infeasible(plan: &Plan, cells: &[Cell]) -> Result<Message, Diagnostic> {
    Ok(msg!(
        "exercise.is-infeasible",
        cells = labels(plan.model(), cells),
        reason = plan.rules_against(cells)?.unwrap_or_default()
    ))
}

impl PreparedExercise {
    /// The grader, whose base tests and decision table are also put into the question.
    pub(super) fn grader_noting_bases(&self, question: &mut Question) -> Result<RefMut<'_, Grader>, Diagnostic> {
        let grader = self.grader()?;
        let bases = grader.plan.bases(grader.selection.criterion)?;
        question.bases = bases.iter().map(|base| grader.plan.combined_cells(base)).collect();
        if let Suite::Decisions { table, .. } = &grader.suite {
            question.table = Some(table.clone());
        }
        Ok(grader)
    }

    pub(super) fn pose_combinations(&self, question: &mut Question) -> Result<(), Diagnostic> {
        let (grader, criterion) = (self.grader_noting_bases(question)?, self.criterion());
        let task = match self.exercise.kind {
            Kind::Infeasible if !self.exercise.criterion.combines_blocks() => {
                return Err(Diagnostic::error(msg!("exercise.needs-combinations", criterion = criterion)));
            }
            Kind::Infeasible => {
                (question.choices, question.start) = (choices(&grader)?, Answer::Marks(Vec::new()));
                msg!("exercise.task-infeasible")
            }
            Kind::Revise => {
                let (varied, revision) = self.variation(&grader)?;
                question.start = Answer::Row(revision.wanted.clone());
                let row = labels(self.model(), &grader.plan.combined_cells(&revision.wanted));
                msg!("exercise.task-revise", label = cell_labels(&[varied]), row = row)
            }
            _ if grader.given.is_empty() => msg!("exercise.task-suite", criterion = criterion),
            _ => {
                question.given.clone_from(&grader.given);
                msg!("exercise.task-complete", criterion = criterion)
            }
        };
        question.task.push(task);
        question.task.extend(
            (self.exercise.values && self.exercise.kind == Kind::Suite).then(|| msg!("exercise.task-values-too")),
        );
        Ok(())
    }

    pub(super) fn solve_combinations(&self) -> Result<Answer, Diagnostic> {
        let mut grader = self.grader()?;
        Ok(match self.exercise.kind {
            Kind::Infeasible => Answer::Marks(infeasible_choices(&grader)?),
            Kind::Revise => Answer::Row(self.variation(&grader)?.1.alternatives.row(0).to_vec()),
            _ if matches!(grader.suite, Suite::Boundaries { .. }) => Answer::Text(grader.boundary_answer()),
            _ => {
                let rows: Vec<_> = match grader.suite.rows().filter(|_| grader.given.is_empty()) {
                    Some(table) => table.rows().map(|row| grader.plan.combined_cells(row)).collect(),
                    None => grader.grade("", '~')?.additions,
                };
                let mut line =
                    |row: &Vec<Cell>| match self.exercise.values.then(|| grader.domain.input_for(row)).flatten() {
                        Some(values) => format!("{} ({})\n", labels(self.model(), row), values.join(", ")),
                        None => labels(self.model(), row) + "\n",
                    };
                Answer::Text(rows.iter().map(&mut line).collect())
            }
        })
    }

    pub(super) fn mark_suite(&self, text: &str) -> Result<Marking, Diagnostic> {
        let mut grader = self.grader()?;
        let grade = match grader.read(text, '~') {
            Ok(read) if read.rows.is_empty() && read.problems.is_empty() && !text.trim().is_empty() => {
                return Ok(Marking::unreadable(Diagnostic::error(msg!("cli.empty-suite"))));
            }
            Ok(read) => grader.grade_rows(read)?,
            Err(problem) => return Ok(Marking::unreadable(problem)),
        };
        if !grade.is_marked() {
            return Ok(Marking { problems: grade.problems, ..Marking::default() });
        }
        let verdict = (!grade.satisfied).then(|| grade.verdict.clone());
        let missing = grade.missing.first().map(|first| match (&first.why, labels(self.model(), &first.cells)) {
            (Some((_, value)), _) if first.value.is_some() => msg!("exercise.lacks-value", value = value.clone()),
            (Some((Some(cell), _)), cells)
                if self.exercise.criterion.combines_blocks()
                    && first.cells == [*cell]
                    && grader.plan.categories().specials.iter().any(|it| it.cell == *cell) =>
            {
                msg!("exercise.lacks-special", cells = cells)
            }
            (_, cells) => msg!("exercise.lacks", cells = cells),
        });
        let faulty = (1_usize..).zip(&grade.rows).find(|(_, row)| row.status > RowStatus::Redundant);
        let faulty = faulty.and_then(|(number, row)| {
            Some(msg!(
                "grade.row-note",
                number = number,
                note = (*row.notes.iter().find(|note| note.is_error())?.message).clone()
            ))
        });
        let excess = grade.over_limit.clone().filter(|excess| *excess != grade.verdict);
        let marking = Marking::from_reasons([verdict, faulty, missing, excess].into_iter().flatten());
        let (score, mistakes) = (self.suite_score(&mut grader, &grade)?, self.suite_mistakes(&grader, &grade));
        Ok(Marking { problems: grade.problems.clone(), grade: Some(grade), score, mistakes, ..marking })
    }

    /// What the given tests cover earns nothing.
    fn suite_score(&self, grader: &mut Grader, grade: &Grade) -> Result<Score, Diagnostic> {
        let open = if grader.given.is_empty() { grade.required.clone() } else { grader.grade("", '~')?.uncovered };
        let met = Part::lacking(msg!("score.requirements"), count(&grade.uncovered), count(&open));
        let is_unbalanced = grade.verdict.code == "grade.not-orthogonal";
        let balance = Part { what: msg!("score.balance"), met: 0, of: is_unbalanced.into() };
        let faulty = grade.rows.iter().filter(|row| row.status > RowStatus::Redundant).count();
        Ok(Score::new([met, balance], Part::sound(grade.tests, faulty, self.exercise.limit)))
    }

    fn suite_mistakes(&self, grader: &Grader, grade: &Grade) -> Vec<Message> {
        let feasible = grade.rows.iter().filter(|row| row.status != RowStatus::Infeasible);
        let is_tested = |cell: Cell| {
            feasible.clone().any(|row| row.blocks[cell.0] == cell.1) || grader.given.iter().any(|it| it.contains(&cell))
        };
        let has = |status| grade.rows.iter().any(|row| row.status == status);
        let strays = |row: &crate::grade::GradedRow| {
            let moved = |base: &Vec<u16>| base.iter().zip(&row.blocks).filter(|(own, block)| own != block).count();
            let bases = grader.plan.bases(grader.selection.criterion).unwrap_or_default();
            row.status == RowStatus::Redundant && bases.iter().map(moved).min() > Some(1)
        };
        let others = [
            (has(RowStatus::Infeasible), msg!("mistake.infeasible")),
            (has(RowStatus::Misplaced), msg!("mistake.misplaced")),
            (has(RowStatus::Unknown), msg!("mistake.unknown")),
            (!grade.missing.is_empty() && grade.rows.iter().any(strays), msg!("mistake.strays")),
            (grade.over_limit.is_some(), msg!("mistake.over-limit")),
        ];
        let lacking = mistakes::lacks(self.model(), &grade.missing, is_tested);
        lacking.into_iter().chain(others.into_iter().filter(|each| each.0).map(|each| each.1)).collect()
    }

    pub(super) fn mark_infeasible(&self, marked: &[Vec<Cell>]) -> Result<Marking, Diagnostic> {
        let mut grader = self.grader()?;
        let (choices, infeasible) = (choices(&grader)?, infeasible_choices(&grader)?);
        let mut reasons = Vec::new();
        let has_input = |cells: &Vec<Cell>| {
            !infeasible.contains(cells) && !grader.plan.is_undecided(&grader.plan.partial_row(cells))
        };
        let feasible: Vec<_> = choices.iter().filter(|cells| marked.contains(cells) && has_input(cells)).collect();
        if let Some(&cells) = feasible.first() {
            let plan = grader.plan.decided().unwrap_or(&grader.plan);
            let row = plan.space().completion(&plan.partial_row(cells)).map_err(|error| plan.diagnostic(error))?;
            let (row, labels) = (plan.combined_cells(&row.unwrap_or_default()), labels(self.model(), cells));
            reasons.push(match grader.domain.input_for(&row) {
                Some(values) => msg!("exercise.has-input", cells = labels, input = grader.domain.shown(&values)),
                None if row == *cells => msg!("exercise.breaks-no-rule", cells = labels),
                None => msg!("exercise.has-row", cells = labels, row = crate::grade::labels(self.model(), &row)),
            });
        }
        let unmarked: Vec<_> = infeasible.iter().filter(|cells| !marked.contains(cells)).collect();
        if let Some(first) = unmarked.first() {
            reasons.extend([msg!("exercise.unmarked", count = unmarked.len()), why_infeasible(&grader.plan, first)?]);
        }
        let sound = Part::sound(infeasible.len() - unmarked.len() + feasible.len(), feasible.len(), 0);
        let found = Part::lacking(msg!("score.infeasible"), unmarked.len(), infeasible.len());
        let score = Score::new([found], sound.map(|part| Part { what: msg!("score.marks"), ..part }));
        let wrong = feasible.iter().map(|cells| msg!("mistake.marked", blocks = named(self.model(), cells)));
        let missed = unmarked.iter().map(|cells| msg!("mistake.unmarked", blocks = named(self.model(), cells)));
        let mistakes = wrong.take(MOST_MISTAKES).chain(missed.take(MOST_MISTAKES)).collect();
        Ok(Marking { undecided: grader.plan.undecided_notes(), score, mistakes, ..Marking::from_reasons(reasons) })
    }

    /// The variation to the given block, or else the first that needs a revision and has one.
    fn variation<'g>(&self, grader: &'g Grader) -> Result<(Cell, &'g Revision), Diagnostic> {
        let asked = grader.given.concat();
        let requirements = if let Suite::BaseChoice(suite) = &grader.suite { &suite.requirements[..] } else { &[] };
        let mut revised = requirements.iter().filter_map(|each| Some((each.varied?, each.revision.as_ref()?)));
        revised
            .find(|(varied, revision)| !revision.alternatives.is_empty() && (asked.is_empty() || asked == [*varied]))
            .ok_or_else(|| Diagnostic::error(msg!("exercise.nothing-to-revise")))
    }

    pub(super) fn mark_revision(&self, row: &[u16]) -> Result<Marking, Diagnostic> {
        let grader = self.grader()?;
        let (plan, (varied, revision)) = (&grader.plan, self.variation(&grader)?);
        let sizes = plan.space().sizes();
        if row.len() != sizes.len() || row.iter().zip(sizes).any(|(&block, &size)| usize::from(block) >= size) {
            return Ok(Marking::wrong_form());
        }
        let (cells, wanted) = (plan.combined_cells(row), cells_of(&revision.wanted));
        let moved = cells.iter().filter(|cell| !wanted.contains(cell)).count();
        let (written, base) = (labels(self.model(), &cells), &plan.bases(grader.selection.criterion)?[0]);
        let tests = plan.tests_for_audit(&[])?;
        let could_stay = |&(column, absent): &Cell| {
            let put_back = [&row[..column], &[base[column]], &row[column + 1..]].concat();
            revision.wanted[column] == absent && put_back != row && tests.is_valid(&plan.without_results(&put_back))
        };
        let strayed = plan.categories().open.iter().map(|(absent, _)| *absent).find(could_stay);
        Ok(Marking::from_reasons(if !cells.contains(&varied) {
            Some(msg!("exercise.varied-moved", label = cell_labels(&[varied]), row = written))
        } else if plan.rules_against(&cells)?.is_some() {
            Some(why_infeasible(plan, &cells)?)
        } else if let Some(special) = plan.categories().specials_in(row).next() {
            Some(msg!("exercise.special-in-revision", label = cell_labels(&[special.cell])))
        } else if let Some((column, _)) = strayed {
            Some(msg!("exercise.base-applies", label = cell_labels(&[(column, base[column])])))
        } else {
            // A nearer row only counts against it if it is known to have an input.
            let (least, is_known) =
                (revision.moved.len(), revision.alternatives.rows().any(|row| !plan.is_undecided(row)));
            (moved > least && is_known)
                .then(|| msg!("exercise.not-nearest", row = written, moved = moved, count = least))
        }))
    }
}

/// The criterion's combinations; for base choice, the variations as they are before any revision.
fn choices(grader: &Grader) -> Result<Vec<Vec<Cell>>, Diagnostic> {
    let plan = &grader.plan;
    let listed = match &grader.suite {
        Suite::BaseChoice(suite) => {
            let fresh = suite.requirements.iter().filter(|each| !each.merged || each.revision.is_some());
            let rows = fresh.filter_map(|each| match &each.revision {
                Some(revision) => Some(&revision.wanted[..]),
                None => each.row.map(|row| suite.rows.row(row)),
            });
            Some(rows.map(|row| plan.combined_cells(row)).collect::<Vec<_>>())
        }
        _ => plan.combinations(&grader.selection, MOST_CHOICES)?.map(|all| {
            let mut listed = [all.feasible, all.infeasible].concat();
            listed.sort_by_cached_key(|cells| (cells.iter().map(|cell| cell.0).collect::<Vec<_>>(), cells.clone()));
            listed
        }),
    };
    let too_many = || Diagnostic::error(msg!("exercise.too-many-choices", limit = MOST_CHOICES));
    listed.filter(|listed| listed.len() <= MOST_CHOICES).ok_or_else(too_many)
}

fn infeasible_choices(grader: &Grader) -> Result<Vec<Vec<Cell>>, Diagnostic> {
    let mut infeasible = Vec::new();
    for cells in choices(grader)? {
        infeasible.extend(grader.plan.rules_against(&cells)?.map(|_| cells));
    }
    Ok(infeasible)
}
