//! Model a specification, and write tests with expected results that cover that model and catch hidden faults.

use super::code::{MOST_TESTS, start};
use super::mistakes::count;
use super::{Answer, ExpectedCall, Marking, Part, PreparedExercise, Score, blocks};
use crate::domain::InputDomain;
use crate::grade::{Coverage, Grader, labels, over_limit};
use partwise_analysis::run::{Ending, Run, Status, Test};
use partwise_document::{Characteristic, Criterion, Document, Model};
use partwise_message::{Diagnostic, Field, msg};
use partwise_suites::with_absent;

/// Those that are not blank, with their numbers from 0.
fn written(tests: &[ExpectedCall]) -> impl Iterator<Item = (u32, &ExpectedCall)> {
    (0..).zip(tests).filter(|(_, (call, result))| !call.trim().is_empty() || !result.trim().is_empty())
}

impl PreparedExercise {
    /// Runs the tests on the code of `document`. The error is the answer's, in the [`Field::Call`] of its test.
    pub(super) fn run_expecting(&self, document: &Document, tests: &[ExpectedCall]) -> Result<Run, Diagnostic> {
        let (mut domain, mut expected) = (InputDomain::of(document, 0)?, Vec::<ExpectedCall>::new());
        for (number, (call, result)) in written(tests) {
            let call = domain.call(call.trim());
            let refusal = match expected.iter().find(|(other, _)| *other == call) {
                _ if expected.len() == MOST_TESTS => msg!("exercise.too-many-to-run", limit = MOST_TESTS),
                _ if result.trim().is_empty() => msg!("design.no-result"),
                Some((_, other)) if other != result.trim() => msg!("design.twice"),
                _ => {
                    expected.push((call, result.trim().into()));
                    continue;
                }
            };
            return Err(Diagnostic::error(refusal).in_field(Field::Call(number)));
        }
        let calls = expected.iter().map(|(call, _)| call.clone()).collect();
        let run = domain.run(&Document { calls, expected, faults: Vec::new(), ..document.clone() }, None, None)?;
        let problem = written(tests).zip(&run.report().tests).find_map(|((number, _), test)| {
            let problem = test.problem.clone()?;
            Some(Diagnostic { place: Default::default(), ..problem }.in_field(Field::Call(number)))
        });
        problem.map_or(Ok(run), Err)
    }

    /// The second model, with Partwise's tests for it and what the code gives for them. The document's calls follow.
    pub(super) fn solve_design(&self, characteristics: Vec<Characteristic>) -> Result<Answer, Diagnostic> {
        let document = self.with_characteristics(characteristics.clone());
        let mut grader = Grader::new(&document, &self.exercise.selection())?;
        let rows = grader.rows(MOST_TESTS)?;
        let run = grader.domain.run(&Document { calls: self.calls.clone(), ..document }, Some(&rows), None)?;
        let ended = |test: &Test| match &test.ending {
            Ending::Ended { text, .. } => Some((test.call.replace('\n', " "), text.clone())),
            _ => None,
        };
        Ok(Answer::Design(characteristics, run.report().tests.iter().filter_map(ended).collect()))
    }

    pub(super) fn mark_design(&self, own: &[Characteristic], tests: &[ExpectedCall]) -> Result<Marking, Diagnostic> {
        let mut document = self.with_characteristics(blocks::filled_in(own));
        let partition = blocks::partition(&document, &Model::default());
        if !partition.is_read() {
            return Ok(partition);
        }
        let run = match self.run_expecting(&document, tests) {
            Ok(run) => run,
            Err(problem) => return Ok(Marking::unreadable(problem)),
        };
        let (all, mut marking) = (&run.report().tests, Marking { passed: false, ..partition.clone() });
        let (sound, wrong): (Vec<_>, Vec<_>) = all.iter().partition(|test| test.status == Status::Passed);
        let failed = wrong.iter().find(|test| test.status == Status::Failed);
        marking.reasons.extend(failed.map(|test| msg!("design.wrong-result", call = &test.call)));
        marking.mistakes.extend(failed.map(|_| msg!("mistake.result")));
        if let Some(endless) = wrong.iter().find(|test| test.status != Status::Failed) {
            marking.reasons.insert(0, msg!("junit.over-budget", name = &endless.call));
            marking.is_open = true;
        }

        let mut covered = Part { what: msg!("score.own-requirements"), met: 0, of: 1 };
        if partition.passed {
            let coverage = match self.own_coverage(&mut document, all, &sound) {
                Ok(coverage) => coverage,
                Err(problem) => return Ok(Marking::unreadable(problem)),
            };
            let [lacking, of] = [&coverage.uncovered, &coverage.required].map(|number| count(&number.to_string()));
            covered = Part::lacking(covered.what, lacking, of);
            if let Some(first) = coverage.missing.first() {
                let cells = labels(&document.models[0], &first.cells);
                marking.reasons.push(msg!("design.not-met", criterion = self.criterion(), cells = cells));
                marking.mistakes.push(msg!("mistake.own-model", criterion = self.criterion()));
            }
            let undecided = coverage.undecided.iter().map(|cells| labels(&document.models[0], cells));
            marking.undecided.extend(undecided.take(1).map(|what| msg!("exercise.not-required", what = what)));
        }

        let missed = self.faults_missed(&sound)?;
        let quoted = |name: &String| msg!("grade.quoted", name = name);
        marking
            .reasons
            .extend(missed.first().map(|it| msg!("exercise.faults-left", count = missed.len(), what = quoted(it))));
        marking.mistakes.extend(missed.iter().map(|name| msg!("mistake.fault", what = quoted(name))));
        marking.reasons.extend(over_limit(all.len(), self.exercise.limit as usize));
        let caught = Part::lacking(msg!("score.faults"), missed.len(), self.document.faults.len());
        marking.score = Score::new([covered, caught], Part::sound(all.len(), wrong.len(), self.exercise.limit));
        Ok(Marking { passed: marking.reasons.is_empty(), ..marking })
    }

    /// What the `sound` tests cover of the student's own model. The first of `all` is the base test.
    fn own_coverage(&self, document: &mut Document, all: &[Test], sound: &[&Test]) -> Result<Coverage, Diagnostic> {
        let model = &mut document.models[0];
        let base =
            all.first().and_then(|test| test.blocks.as_ref()).filter(|it| it.len() == model.characteristics.len());
        if let Some(base) = base.filter(|_| self.exercise.criterion == Criterion::Bcc) {
            model.add_base(&Vec::from_iter(base.iter().map(|cell| cell.1)));
        }
        let Grader { plan, selection, .. } = Grader::new(document, &self.exercise.selection())?;
        let rows = sound.iter().filter_map(|test| Some(with_absent(&plan, test.blocks.as_ref()?)));
        Coverage::of(&plan, &selection, &Vec::from_iter(rows))
    }

    /// The names of the faulty versions on which each of these tests still gives what the student expects.
    fn faults_missed(&self, tests: &[&Test]) -> Result<Vec<String>, Diagnostic> {
        let expected = tests.iter().filter_map(|test| Some((test.call.clone(), test.expected.as_ref()?.text.clone())));
        let (expected, bare): (Vec<_>, _) = (expected.collect(), self.with_characteristics(Vec::new()));
        let calls = expected.iter().map(|(call, _)| call.clone()).collect();
        let (mut faulty, mut missed) = (Document { calls, expected, faults: Vec::new(), ..bare }, Vec::new());
        for fault in &self.document.faults {
            faulty.source = self.document.source.replacen(&fault.replace, &fault.with, 1);
            if start(&faulty)?.report().count(Status::Passed) == tests.len() {
                missed.push(fault.name.clone());
            }
        }
        Ok(missed)
    }
}
