//! Poses a document's exercise, marks answers to it, and works out its solution.
//!
//! No answer is compared with a stored one: each is checked against the definition, so any right answer passes.

mod answer;
mod blocks;
mod boundaries;
mod code;
mod combinations;
mod count;
mod design;
mod draw;
mod junit;
mod marking;
mod mistakes;
mod ranges;
mod reading;
mod table;

pub use answer::{Answer, ExpectedCall, TableRule};
pub use draw::{Drawn, can_draw, draw, draw_for};
pub use marking::{Marking, Part, Score};

use crate::grade::Grader;
use partwise_analysis::flow::Picture;
use partwise_analysis::mutation::Diff;
use partwise_combinatorics::Cell;
use partwise_document::{Document, Exercise, ExerciseKind as Kind, Model};
use partwise_formats::table::Signature;
use partwise_message::{Diagnostic, Message, msg};
use partwise_suites::{DecisionTable, criterion_name};
use serde::{Deserialize, Serialize};
use std::cell::{RefCell, RefMut};

/// What the student is told, beyond the prompt and the model. Nothing in it but `table` gives the answer away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub task: Vec<Message>,
    /// The answer before any work. Its form is the one that is marked.
    pub start: Answer,
    /// The function's heading in Java.
    pub declaration: String,
    pub signature: Signature,
    /// The names of the function's inputs, and then of the plain ones.
    pub inputs: Vec<String>,
    pub bases: Vec<Vec<Cell>>,
    /// The tests that a suite starts with.
    pub given: Vec<Vec<Cell>>,
    /// The combinations that can be marked.
    pub choices: Vec<Vec<Cell>>,
    /// The decision table that a suite or a count is about, to be shown with the solution.
    pub table: Option<DecisionTable>,
    /// What the rules of a decision table can lead to.
    pub outcomes: Vec<String>,
    pub picture: Option<Picture>,
    /// The changes that are to be detected.
    pub mutants: Vec<Diff>,
}

/// An exercise with its document, ready to pose, mark and solve. An error from any method is the exercise's
/// fault, never the answer's.
pub struct PreparedExercise {
    /// Has a model, and none of the tests that were typed into it.
    document: Document,
    exercise: Exercise,
    /// Those tests, which may be the solution.
    calls: Vec<String>,
    /// Made on the first need, and kept for the next answer.
    grader: RefCell<Option<Grader>>,
    subject: RefCell<Option<junit::Subject>>,
}

impl PreparedExercise {
    pub fn new(document: &Document) -> Result<Self, Diagnostic> {
        let mut document = document.clone();
        let exercise = document.exercise.take().ok_or_else(|| Diagnostic::error(msg!("exercise.none")))?;
        document.models.extend(document.models.is_empty().then(Model::default));
        document.models[0].infer |= exercise.kind == Kind::Infeasible;
        let (calls, (grader, subject)) = (std::mem::take(&mut document.calls), Default::default());
        Ok(Self { calls, document, exercise, grader, subject })
    }

    /// Refuses an exercise that plainly has no answer.
    pub fn question(&self) -> Result<Question, Diagnostic> {
        match self.exercise.kind {
            Kind::Count | Kind::Requirements => _ = self.solve_count()?,
            Kind::Overlap | Kind::Gap => _ = self.solve_witness()?,
            Kind::Repair => self.check_repair()?,
            Kind::Model | Kind::Design => self.check_faults()?,
            _ => {}
        }
        self.posed()
    }

    /// Needs nothing that an assessed sheet withholds.
    pub fn posed(&self) -> Result<Question, Diagnostic> {
        let domain = super::domain::InputDomain::of(&self.document, 0)?;
        let plain = ranges::inputs(self.model()).map(|(column, _)| self.model().characteristics[column].name.clone());
        let inputs = domain.input_names().chain(plain).collect();
        let (declaration, signature) = (domain.declaration(), domain.signature);
        let (task, bases, given, choices, table, outcomes, picture, mutants) = Default::default();
        let start = Answer::Text(String::new());
        let mut question = Question {
            task,
            start,
            declaration,
            signature,
            inputs,
            bases,
            given,
            choices,
            table,
            outcomes,
            picture,
            mutants,
        };
        match self.exercise.kind {
            Kind::Count | Kind::Requirements => self.pose_count(&mut question)?,
            Kind::Overlap | Kind::Gap | Kind::Repair => self.pose_blocks(&mut question),
            Kind::Infeasible | Kind::Suite | Kind::Revise => self.pose_combinations(&mut question)?,
            Kind::Edges | Kind::Mutant => self.pose_code(&mut question)?,
            Kind::Model | Kind::Design => self.pose_modelling(&mut question)?,
            Kind::Boundaries => self.pose_boundaries(&mut question)?,
            Kind::Table => self.pose_table(&mut question)?,
            Kind::Junit => self.pose_junit(&mut question)?,
        }
        question.task.extend(match (self.exercise.limit, self.exercise.kind) {
            (0, _) => None,
            (count, Kind::Table) => Some(msg!("rules-table.task-limit", count = count)),
            (count, kind) => kind.counts_tests().then(|| msg!("exercise.task-limit", count = count)),
        });
        Ok(question)
    }

    pub fn mark(&self, answer: &Answer) -> Result<Marking, Diagnostic> {
        let marking = match (self.exercise.kind, answer) {
            (Kind::Count | Kind::Requirements, Answer::Text(text)) => self.mark_count(text),
            (Kind::Overlap | Kind::Gap, Answer::Inputs(values)) => self.mark_witness(values),
            (Kind::Repair, Answer::Blocks(characteristics)) => self.mark_repair(characteristics),
            (Kind::Infeasible, Answer::Marks(marked)) => self.mark_infeasible(marked),
            (Kind::Suite, Answer::Text(text)) => self.mark_suite(text),
            (Kind::Revise, Answer::Row(row)) => self.mark_revision(row),
            (Kind::Edges | Kind::Mutant, Answer::Text(text)) => self.mark_calls(text),
            (Kind::Model, Answer::Blocks(characteristics)) => self.mark_model(characteristics),
            (Kind::Boundaries, Answer::Inputs(values)) => self.mark_boundaries(values),
            (Kind::Table, Answer::Table(rules)) => self.mark_table(rules),
            (Kind::Design, Answer::Design(characteristics, tests)) => self.mark_design(characteristics, tests),
            (Kind::Junit, Answer::Text(text)) => self.mark_junit(text),
            _ => Ok(Marking::wrong_form()),
        }?;
        Ok(match (self.exercise.kind, marking.reasons.first().cloned()) {
            (Kind::Gap, _) => marking.or_mistake(msg!("mistake.no-gap")),
            (Kind::Overlap, _) => marking.or_mistake(msg!("mistake.no-overlap")),
            (_, Some(reason)) => marking.or_mistake(reason),
            (_, None) => marking,
        })
    }

    /// The first combination that is undecided, if the exercise is about the model's combinations.
    pub fn undecided(&self) -> Result<Option<Message>, Diagnostic> {
        let is_about_them = match self.exercise.kind {
            Kind::Count | Kind::Requirements | Kind::Infeasible | Kind::Suite | Kind::Revise | Kind::Table => true,
            Kind::Junit => !self.model().characteristics.is_empty(),
            _ => false,
        };
        Ok(if is_about_them { self.grader()?.plan.undecided_notes().into_iter().next() } else { None })
    }

    /// An answer that has been marked and has passed. There is none while a combination is undecided.
    pub fn solution(&self) -> Result<Answer, Diagnostic> {
        if let Some(first) = self.undecided()? {
            return Err(Diagnostic::error(first).hint(msg!("exercise.settle-first")));
        }
        self.question()?;
        let second = || {
            let model = self.document.models.get(1).ok_or_else(|| Diagnostic::error(msg!("exercise.no-second")));
            model.map(|model| model.characteristics.clone())
        };
        let answer = match self.exercise.kind {
            Kind::Count | Kind::Requirements => self.solve_count()?,
            Kind::Overlap | Kind::Gap => self.solve_witness()?,
            Kind::Repair | Kind::Model => Answer::Blocks(second()?),
            Kind::Design => self.solve_design(second()?)?,
            Kind::Boundaries => self.solve_boundaries()?,
            Kind::Table => self.solve_table()?,
            Kind::Junit => self.solve_junit()?,
            Kind::Infeasible | Kind::Suite | Kind::Revise => self.solve_combinations()?,
            Kind::Edges | Kind::Mutant => self.solve_calls()?,
        };
        let Marking { passed, reasons, problems, .. } = self.mark(&answer)?;
        let why = reasons.into_iter().chain(problems.into_iter().map(|problem| *problem.message)).next();
        match passed {
            true => Ok(answer),
            false => Err(Diagnostic { hint: why.map(Box::new), ..Diagnostic::error(msg!("exercise.unsolved")) }),
        }
    }

    fn model(&self) -> &Model {
        &self.document.models[0]
    }

    fn criterion(&self) -> String {
        criterion_name(&self.exercise.selection())
    }

    /// A grader for the exercise's criterion, with its given tests and its limit.
    fn grader(&self) -> Result<RefMut<'_, Grader>, Diagnostic> {
        cached(&self.grader, || {
            let mut grader = Grader::new(&self.document, &self.exercise.selection())?;
            if matches!(self.exercise.kind, Kind::Suite | Kind::Revise) {
                grader.set_given(&self.exercise.given)?;
            }
            (grader.limit, grader.needs_values) = (self.exercise.limit as usize, self.exercise.values);
            Ok(grader)
        })
    }
}

fn cached<T>(
    place: &RefCell<Option<T>>,
    make: impl FnOnce() -> Result<T, Diagnostic>,
) -> Result<RefMut<'_, T>, Diagnostic> {
    let known = place.take().map_or_else(make, Ok)?;
    Ok(RefMut::map(place.borrow_mut(), |place| place.insert(known)))
}
