//! Cover every edge, kill the mutants, and model a specification so that its tests catch hidden faulty versions.

use super::mistakes::MOST_MISTAKES;
use super::{Answer, Marking, Part, PreparedExercise, Question, Score, blocks};
use crate::domain::InputDomain;
use crate::grade::{Grader, over_limit};
use partwise_analysis::coverage::Measure;
use partwise_analysis::goals::GoalFinding;
use partwise_analysis::run::{Ending, MutantReport, MutantStatus, Report, Run};
use partwise_document::{Block, Characteristic, Criterion, Document, ExerciseKind as Kind};
use partwise_message::{Diagnostic, Field, Message, Place, Span, msg};

/// The most tests of an answer that are run.
pub(super) const MOST_TESTS: usize = 500;

/// An edge that no test has taken, or a faulty version that none has caught.
struct Unmet<'r> {
    what: Message,
    /// Once the solver has been asked.
    finding: Option<&'r GoalFinding>,
}

pub(super) fn start(document: &Document) -> Result<Run, Diagnostic> {
    InputDomain::of(document, 0)?.run(document, None, None)
}

impl PreparedExercise {
    fn checked_run(&self) -> Result<Run, Diagnostic> {
        let run = start(&self.document)?;
        let problem = run.report().problems.iter().find(|problem| problem.is_error()).cloned();
        problem.map_or(Ok(run), Err)
    }

    pub(super) fn pose_code(&self, question: &mut Question) -> Result<(), Diagnostic> {
        let mut run = self.checked_run()?;
        question.task.push(if self.exercise.kind == Kind::Edges {
            question.picture.clone_from(&run.report().picture);
            msg!("exercise.task-edges")
        } else if self.document.faults.is_empty() {
            msg!("exercise.task-all-mutants")
        } else {
            while run.report().mutants.is_none() && run.advance().is_some() {}
            question.mutants = self.targets(run.report()).map(|mutant| mutant.diff.clone()).collect();
            msg!("exercise.task-mutant", count = question.mutants.len())
        });
        Ok(())
    }

    pub(super) fn check_faults(&self) -> Result<(), Diagnostic> {
        self.checked_run()?;
        if self.document.faults.is_empty() {
            return Err(Diagnostic::error(msg!("exercise.no-faults")));
        } else if self.exercise.kind == Kind::Design && !self.document.reference.trim().is_empty() {
            return Err(Diagnostic::error(msg!("design.reference")));
        }
        Ok(())
    }

    pub(super) fn pose_modelling(&self, question: &mut Question) -> Result<(), Diagnostic> {
        let (is_design, criterion) = (self.exercise.kind == Kind::Design, self.criterion());
        let is_possible = match self.exercise.criterion {
            Criterion::Dt | Criterion::FullDt => false,
            Criterion::Bva | Criterion::Mbcc => !is_design,
            _ => true,
        };
        if !is_possible {
            return Err(Diagnostic::error(msg!("exercise.needs-combinations", criterion = criterion)));
        }
        let mut characteristics = self.model().characteristics.clone();
        let blank = Characteristic { blocks: vec![Block::default(); 2], ..Characteristic::default() };
        characteristics.extend(characteristics.is_empty().then_some(blank));
        if is_design {
            question.start = Answer::Design(characteristics, vec![Default::default()]);
            question.task.push(msg!("design.task", criterion = criterion));
            question.task.extend((self.exercise.criterion == Criterion::Bcc).then(|| msg!("design.task-base")));
        } else {
            question.start = Answer::Blocks(characteristics);
            question.task.push(msg!("exercise.task-model", criterion = criterion));
        }
        Ok(())
    }

    /// The faulty versions that were written by hand, or if there are none, every mutant.
    fn targets<'r>(&self, report: &'r Report) -> impl Iterator<Item = &'r MutantReport> + use<'r> {
        let by_hand = !self.document.faults.is_empty();
        report.mutants.iter().flatten().filter(move |mutant| mutant.fault.is_some() == by_hand)
    }

    /// What the tests leave undone, less what no test can do: what is required, and what is undecided.
    fn unmet<'r>(&self, report: &'r Report) -> (Vec<Unmet<'r>>, Vec<Unmet<'r>>) {
        let edges = report.requirements_of(Measure::Edge).iter().filter(|edge| edge.tests.is_empty());
        let edges = edges.map(|edge| Unmet { what: edge.requirement.what.clone(), finding: edge.finding.as_ref() });
        let survivors = self.targets(report).filter(|mutant| mutant.status() < MutantStatus::TimedOut);
        let survivors = survivors.map(|MutantReport { fault, diff, finding, .. }| {
            let what = match fault {
                Some((_, name)) if self.exercise.kind == Kind::Model => msg!("grade.quoted", name = name),
                _ => msg!("exercise.change", line = diff.line, old = &diff.old, new = &diff.new),
            };
            Unmet { what, finding: finding.as_ref() }
        });
        let mut unmet: Vec<_> = if self.exercise.kind == Kind::Edges { edges.collect() } else { survivors.collect() };
        // A faulty version is there to be caught. Of the rest, only what is known to be possible can be asked for.
        let is_by_hand = self.exercise.kind != Kind::Edges && !self.document.faults.is_empty();
        unmet.retain(|each| is_by_hand || each.finding != Some(&GoalFinding::Impossible));
        unmet.into_iter().partition(|each| is_by_hand || !each.finding.is_some_and(GoalFinding::is_undecided))
    }

    /// Runs on until the solver has a finding for everything that is unmet.
    fn settle(&self, run: &mut Run) {
        let is_open = |report: &Report| {
            let (required, undecided) = self.unmet(report);
            self.exercise.kind != Kind::Edges && report.mutants.is_none()
                || required.iter().any(|each| each.finding.is_none())
                || !undecided.is_empty()
        };
        while is_open(run.report()) && run.advance().is_some() {}
    }

    fn marking(&self, run: &mut Run) -> Marking {
        self.settle(run);
        let report = run.report();
        let (unmet, undecided) = self.unmet(report);
        let mut reasons = Vec::new();
        if let Some(Unmet { what, finding }) = unmet.first() {
            let (count, what) = (unmet.len(), what.clone());
            reasons.push(match self.exercise.kind {
                Kind::Edges => msg!("exercise.edges-left", count = count, what = what),
                Kind::Mutant => msg!("exercise.mutants-left", count = count, what = what),
                _ => msg!("exercise.faults-left", count = count, what = what),
            });
            if let (Kind::Model, Some(GoalFinding::Calls(calls))) = (self.exercise.kind, finding) {
                reasons.push(msg!("exercise.would-catch", calls = calls.clone()));
            }
        }
        reasons.extend(over_limit(report.tests.len(), self.exercise.limit as usize));
        let ended = |test: &partwise_analysis::run::Test| match &test.ending {
            Ending::Ended { text, .. } => (test.call.clone(), text.clone()),
            _ => (test.call.clone(), "…".into()),
        };
        let (what, total) = match self.exercise.kind {
            Kind::Edges => (msg!("score.edges"), report.tally(Measure::Edge).covered),
            Kind::Mutant => (msg!("score.mutants"), self.caught(report)),
            _ => (msg!("score.faults"), self.caught(report)),
        };
        let part = Part { what, met: total, of: total + unmet.len() };
        let mistake = |Unmet { what, .. }: &Unmet| match self.exercise.kind {
            Kind::Edges => msg!("mistake.edge", what = what.clone()),
            _ => msg!("mistake.fault", what = what.clone()),
        };
        Marking {
            score: Score::new([part], Part::sound(report.tests.len(), 0, self.exercise.limit)),
            mistakes: unmet.iter().take(MOST_MISTAKES).map(mistake).collect(),
            calls: report.tests.iter().map(ended).collect(),
            undecided: undecided.into_iter().map(|each| msg!("exercise.not-required", what = each.what)).collect(),
            covered: (report.covered_nodes(), report.covered_edges()),
            ..Marking::from_reasons(reasons)
        }
    }

    fn caught(&self, report: &Report) -> usize {
        self.targets(report).filter(|mutant| mutant.status() >= MutantStatus::TimedOut).count()
    }

    pub(super) fn mark_calls(&self, text: &str) -> Result<Marking, Diagnostic> {
        self.checked_run()?;
        Ok(self.run_calls(text).map_or_else(Marking::unreadable, |mut run| self.marking(&mut run)))
    }

    /// The error points at a call that cannot be run.
    pub(super) fn run_calls(&self, text: &str) -> Result<Run, Diagnostic> {
        let domain = InputDomain::of(&self.document, 0)?;
        let (mut spans, mut calls, mut offset) = (Vec::new(), Vec::new(), 0);
        for line in text.split_inclusive('\n') {
            if !line.trim().is_empty() && !line.trim().starts_with("//") {
                spans.push(Span::from(offset..offset + line.trim_end().len()));
                calls.push(domain.call(line.trim()));
            }
            offset += line.len();
        }
        if let Some(excess) = over_limit(calls.len(), MOST_TESTS) {
            return Err(Diagnostic::error(excess));
        }
        let run = start(&Document { calls, expected: Vec::new(), ..self.document.clone() })?;
        let broken = run.report().tests.iter().zip(spans).filter(|(test, _)| test.ending == Ending::NotRun);
        let mut broken = broken.filter_map(|(test, span)| {
            Some(Diagnostic { place: Place { field: Field::Text, span: Some(span) }, ..test.problem.clone()? })
        });
        let problem = broken.next();
        problem.map_or(Ok(run), Err)
    }

    /// The document's own calls if they pass, and otherwise one from the solver for each thing that is left.
    pub(super) fn solve_calls(&self) -> Result<Answer, Diagnostic> {
        let text = |calls: &[String]| calls.iter().map(|call| call.replace('\n', " ") + "\n").collect::<String>();
        if self.mark_calls(&text(&self.calls))?.passed {
            return Ok(Answer::Text(text(&self.calls)));
        }
        let (mut document, mut previous) = (self.document.clone(), None);
        loop {
            let mut run = InputDomain::of(&document, 0)?.run(&document, None, previous)?;
            self.settle(&mut run);
            let offered = self.unmet(run.report()).0.into_iter().filter_map(|each| match each.finding {
                Some(GoalFinding::Calls(calls)) => calls.first().cloned(),
                _ => None,
            });
            match offered.rev().find(|call| !document.calls.contains(call)) {
                Some(call) if document.calls.len() < MOST_TESTS => document.calls.push(call),
                _ => return Ok(Answer::Text(text(&document.calls))),
            }
            previous = Some(run);
        }
    }

    pub(super) fn mark_model(&self, characteristics: &[Characteristic]) -> Result<Marking, Diagnostic> {
        let document = self.with_characteristics(blocks::filled_in(characteristics));
        let partition = blocks::partition(&document, &Default::default());
        if !partition.passed {
            return Ok(partition);
        }
        let grader = match Grader::new(&document, &self.exercise.selection()) {
            Ok(grader) => grader,
            Err(problem) => return Ok(Marking::unreadable(problem)),
        };
        let rows = grader.rows(MOST_TESTS + 1)?;
        if rows.len() > MOST_TESTS {
            return Ok(Marking::from_reasons([msg!("exercise.too-many-to-run", limit = MOST_TESTS)]));
        }
        let undecided = [partition.undecided.clone(), grader.plan.undecided_notes()].concat();
        let mut domain = grader.domain;
        domain.boundaries = grader.suite.boundary_tests().to_vec();
        let marking = self.marking(&mut domain.run(&document, Some(&rows), None)?);
        // An undecided row has no test, which might have caught a fault.
        let is_open = partition.is_open || !marking.passed && !undecided.is_empty();
        Ok(Marking { undecided, is_open, ..marking })
    }
}
