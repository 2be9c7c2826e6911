//! Write a JUnit class that covers the model and the branches, and catches hidden faults.

use super::mistakes::{self, MOST_MISTAKES, count};
use super::{Answer, Marking, Part, PreparedExercise, Question, Score};
use partwise_analysis::conditions::{Conditions, ConditionsTask};
use partwise_analysis::coverage::{Measure, method_at};
use partwise_analysis::goals::GoalFinding;
use partwise_analysis::run::{ALL_METHODS, Ending, MutantStatus, Options, Report, Run, Setup, Status, Test};
use partwise_analysis::unit::Requirements;
use partwise_document::Document;
use partwise_formats::project::Project;
use partwise_formats::sheet::source_without_reference;
use partwise_java::Program;
use partwise_message::{Diagnostic, Field, Message, msg};
use partwise_suites::{first_error, for_criteria};
use std::cell::RefMut;

/// The most tests that are added to the author's for a solution.
const MOST_ADDED: usize = 200;

const IMPORTS: &str = "import static org.junit.jupiter.api.Assertions.*;\n\nimport org.junit.jupiter.api.Test;\n";

/// All that is the same for every answer.
pub struct Subject {
    /// With the code as students see it.
    document: Document,
    setup: Setup,
    /// The name of the class whose branches are asked for, and for each branch of the code whether it is in that.
    class: String,
    is_own: Vec<bool>,
    previous: Option<Run>,
    /// A solution, and the branches that it takes. Those are required, since a run has shown that they can be taken.
    solved: Option<(String, Vec<bool>)>,
}

impl Subject {
    fn run(&mut self, junit: &str) -> Result<&mut Run, Diagnostic> {
        self.document.junit = junit.into();
        let options = Options { method: ALL_METHODS.into(), ..Options::default() };
        let run = Run::start(self.setup.clone(), &self.document, 0, &options, self.previous.take())?;
        Ok(self.previous.insert(run))
    }

    fn run_on_faults(&mut self, junit: &str) -> Result<&mut Run, Diagnostic> {
        let run = self.run(junit)?;
        while run.report().mutants.is_none() && run.advance().is_some() {}
        Ok(run)
    }

    /// The author's class, with a test for each thing that it leaves undone and that an input is found for.
    fn solved(&mut self, written: &str) -> Result<&(String, Vec<bool>), Diagnostic> {
        let (mut text, mut tried, is_own) = (written.to_owned(), Vec::new(), self.is_own.clone());
        while self.solved.is_none() {
            let run = self.run_on_faults(&text)?;
            let call = loop {
                let findings = open_findings(run.report(), &is_own);
                let calls = findings
                    .iter()
                    .filter_map(|it| if let Some(GoalFinding::Calls(all)) = it { all.first() } else { None });
                let call = calls.into_iter().find(|call| !tried.contains(*call)).cloned();
                let is_settled = findings.iter().all(|it| it.as_ref().is_some_and(|it| !it.is_undecided()));
                if call.is_some() || is_settled || run.advance().is_none() {
                    break call.filter(|_| tried.len() < MOST_ADDED);
                }
            };
            match call {
                Some(call) => {
                    text = run.add_to_junit(std::slice::from_ref(&call)).unwrap_or(text);
                    tried.push(call);
                }
                None => self.solved = Some((text.clone(), branches_taken(run.report(), &is_own))),
            }
        }
        Ok(self.solved.as_ref().expect("the loop has set it"))
    }
}

fn branches_taken(report: &Report, is_own: &[bool]) -> Vec<bool> {
    let branches = report.requirements_of(Measure::Condition).iter().zip(is_own);
    branches.map(|(branch, &is_own)| is_own && !branch.tests.is_empty()).collect()
}

/// What is known about each thing that the tests leave undone.
fn open_findings<'r>(report: &'r Report, is_own: &[bool]) -> Vec<&'r Option<GoalFinding>> {
    let required = report.model.iter().flat_map(|model| &model.missing).map(|each| &each.finding);
    let branches = report.requirements_of(Measure::Condition).iter().zip(is_own);
    let branches = branches.filter(|(each, is_own)| **is_own && each.tests.is_empty()).map(|(each, _)| each);
    let faults = report.mutants.iter().flatten().filter(|each| each.status() < MutantStatus::TimedOut);
    required.chain(branches.map(|each| &each.finding)).chain(faults.map(|each| &each.finding)).collect()
}

/// What keeps a class from being run as a whole.
fn obstacle(report: &Report) -> Option<Diagnostic> {
    let error = report.problems.iter().find(|problem| problem.is_error() && problem.place.field == Field::Junit);
    let none = || report.tests.is_empty().then(|| Diagnostic::error(msg!("junit.no-test")));
    error.cloned().or_else(none)
}

/// Why a test has no verdict.
fn without_verdict(test: &Test) -> Message {
    match (&test.ending, &test.problem) {
        (Ending::NotRun, Some(it)) => msg!("junit.not-run", name = &test.call, problem = (*it.message).clone()),
        _ => msg!("junit.over-budget", name = &test.call),
    }
}

impl PreparedExercise {
    fn subject(&self) -> Result<RefMut<'_, Subject>, Diagnostic> {
        super::cached(&self.subject, || {
            let source = source_without_reference(&self.document);
            let document = Document { source, reference: String::new(), expected: Vec::new(), ..self.document.clone() };
            if document.source.trim().is_empty() {
                return Err(Diagnostic::error(msg!("run.no-source")));
            }
            let (program, selection) = (Program::compile(&document.source), self.exercise.selection());
            let (mut setup, task) = (Setup::of_junit(program.clone()).for_marking(), ConditionsTask::new(&document, 0));
            if !self.model().characteristics.is_empty() {
                let mut conditions = Conditions::with_source(&task, Some(program.clone()));
                Requirements::check(&conditions)?;
                let inference = conditions.inferred(Some(&selection));
                let plan =
                    conditions.plan(for_criteria(self.model()), &inference, Some(&selection)).map_err(first_error)?;
                setup = setup.held_to(Requirements::new(conditions, plan, &selection)?.into());
            }
            let class_of = |method| program.outermost(program.method(method).class);
            let own = program.find_function(&task.model.function).ok().or(method_at(&program, 0)).map(class_of);
            let class = own.map(|own| program.class(own).name.clone()).unwrap_or_default();
            let mut subject = Subject { document, setup, class, is_own: Vec::new(), previous: None, solved: None };
            let report = subject.run("")?.report();
            if let Some(problem) = report.problems.iter().find(|problem| problem.is_error()) {
                return Err(problem.clone());
            }
            let places =
                report.requirements_of(Measure::Condition).iter().map(|it| it.requirement.span.unwrap_or_default());
            subject.is_own = places.map(|span| method_at(&program, span.range().start).map(class_of) == own).collect();
            Ok(subject)
        })
    }

    pub(super) fn pose_junit(&self, question: &mut Question) -> Result<(), Diagnostic> {
        let class = &self.subject()?.class;
        question.start = Answer::Text(format!("{IMPORTS}\nclass {class}Test {{\n    \n}}\n"));
        question.task.push(msg!("junit.task", class = class));
        if !self.model().characteristics.is_empty() {
            question.task.push(msg!("junit.task-model", criterion = self.criterion()));
            self.grader_noting_bases(question)?;
        }
        Ok(())
    }

    pub(super) fn solve_junit(&self) -> Result<Answer, Diagnostic> {
        Ok(Answer::Text(self.subject()?.solved(&self.document.junit)?.0.clone()))
    }

    /// How many tests were found, and which of them cannot be run here.
    pub(super) fn read_junit(&self, text: &str) -> Result<Vec<Message>, Diagnostic> {
        let mut subject = self.subject()?;
        let report = subject.run(&tests_in(text))?.report();
        let stuck = report.tests.iter().filter(|test| test.status == Status::NotRun).take(MOST_MISTAKES);
        let found = msg!("reading.tests", count = report.tests.len());
        obstacle(report).map_or_else(|| Ok([found].into_iter().chain(stuck.map(without_verdict)).collect()), Err)
    }

    pub(super) fn mark_junit(&self, text: &str) -> Result<Marking, Diagnostic> {
        let mut subject = self.subject()?;
        let required = subject.solved(&self.document.junit)?.1.clone();
        let report = subject.run_on_faults(&tests_in(text))?.report();
        if let Some(problem) = obstacle(report) {
            return Ok(Marking::unreadable(problem));
        }
        let (mut reasons, mut mistakes, mut parts) = (Vec::new(), Vec::new(), Vec::new());
        let having = |status| report.tests.iter().filter(move |test| test.status == status);
        reasons.extend(having(Status::NotRun).next().map(without_verdict));
        if let Some(Test { call, ending: Ending::Ended { text, .. }, .. }) = having(Status::Failed).next() {
            reasons.push(msg!("junit.fails", name = call, text = text));
            mistakes.push(msg!("mistake.fails"));
        }

        if let Some(model) = &report.model {
            let is_tested = |cell| report.blocks.iter().any(|block| block.cell == cell && !block.tests.is_empty());
            let lacking = mistakes::lacks(self.model(), model.missing.iter().map(|each| &each.missing), is_tested);
            parts.push(Part::lacking(msg!("score.requirements"), count(&model.uncovered), count(&model.required)));
            reasons.extend(lacking.first().cloned());
            mistakes.extend(lacking);
        }
        let branches = report.requirements_of(Measure::Condition).iter().zip(&required).filter(|(_, is)| **is);
        let untaken = branches.clone().filter(|(branch, _)| branch.tests.is_empty()).map(|(branch, _)| {
            let line = branch.requirement.span.unwrap_or_default().line_column(&report.source).0;
            msg!("mistake.branch", line = line, what = branch.requirement.what.clone())
        });
        parts.push(Part::lacking(msg!("score.branches"), untaken.clone().count(), branches.count()));
        reasons.extend(untaken.clone().next());
        mistakes.extend(untaken.take(MOST_MISTAKES));

        let faults = report.mutants.as_deref().unwrap_or_default();
        let missed = faults.iter().filter(|fault| fault.status() < MutantStatus::TimedOut).flat_map(|it| &it.fault);
        let missed: Vec<_> = missed.map(|(_, name)| msg!("grade.quoted", name = name)).collect();
        parts.push(Part::lacking(msg!("score.faults"), missed.len(), faults.len()));
        reasons.extend(missed.first().map(|it| msg!("exercise.faults-left", count = missed.len(), what = it.clone())));
        // Their names say more to a class than the branches that lead to them.
        mistakes.splice(..0, missed.into_iter().map(|what| msg!("mistake.fault", what = what)));

        let (passed, failed) = (report.count(Status::Passed), report.count(Status::Failed));
        reasons.extend((passed == 0 && reasons.is_empty()).then(|| msg!("junit.no-test")));
        let is_open = report.count(Status::NotRun) > 0 || faults.iter().any(|it| it.status() == MutantStatus::NotRun);
        let score = Score::new(parts, Part::sound(passed + failed, failed, 0));
        Ok(Marking { score, mistakes, is_open, ..Marking::from_reasons(reasons) })
    }
}

/// Students often hand in the code along with their tests, which are to run on the lecturer's.
fn tests_in(text: &str) -> String {
    let Project { source, junit } = Project::pasted(text);
    if source.is_empty() || junit.is_empty() { text.into() } else { junit }
}
