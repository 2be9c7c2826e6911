//! The third stage: each unmet requirement and each surviving mutant is looked into, the plainest first. What that
//! leaves undecided then shares the rest of the work.

use super::mutants::Variant;
use super::{MutantStatus, Question, Report, Run};
use crate::coverage::Measure;
use crate::goals::{Attempt, GoalFinding, GoalSolver};
use partwise_java::{Machine, MethodId, Program};
use std::collections::BTreeMap;
use std::rc::Rc;

/// Work is in the solver's steps, of which twenty million take about a second. These are for one slice, for the first
/// round, and for both rounds together.
const SLICE: u64 = 150_000;
const FIRST_ROUND: u64 = 11_000_000;
const MOST_WORK: u64 = 27_000_000;
/// After that, for trying the inputs found so far on the remaining questions.
const LAST_WORK: u64 = 5_000_000;
/// The search before the first round, which is repeated while it finds more than a few new inputs; and before the
/// second.
const FIRST_SEARCH: u64 = 200_000;
const FEW_NEW: usize = 4;
const SECOND_SEARCH: u64 = 5_000_000;
/// The most and the least that a question gets in the second round.
const MOST_AGAIN: u64 = 800_000;
const LEAST_AGAIN: u64 = 40_000;
/// What a question costs even if the answer is plain.
const ASKING: u64 = 300;
/// The inputs of so many tests are tried first.
const MOST_SUGGESTED: usize = 40;

/// What has been learnt about one subject of one source.
#[derive(Default)]
pub struct FindingsStage {
    /// The source with no test added.
    program: Option<Rc<Program>>,
    /// By the method that is called, and the one that is asked about.
    goal_solvers: BTreeMap<(MethodId, MethodId), GoalSolver>,
    /// For a method that a test cannot call, one that calls it.
    pub callers: BTreeMap<MethodId, Option<MethodId>>,
    /// The answers that more work would not change. Mutants are numbered without the faulty versions.
    requirements: BTreeMap<u32, GoalFinding>,
    mutants: BTreeMap<usize, GoalFinding>,
    work: u64,
    /// The work of the second search so far.
    searched: u64,
    /// The questions that the first round has left undecided, the next one last. `None` until that round is over.
    again: Option<Vec<Question>>,
}

impl FindingsStage {
    /// Takes over from the previous run, and fills in what that knew of the requirements.
    pub fn after(previous: Option<Run>, report: &mut Report) -> FindingsStage {
        let findings = previous.map(|run| FindingsStage { work: 0, again: None, ..run.findings }).unwrap_or_default();
        for (&index, finding) in &findings.requirements {
            let requirement = &mut report.requirements[index as usize];
            requirement.finding = requirement.tests.is_empty().then(|| finding.clone());
        }
        findings
    }

    /// Whether the first round is over.
    pub fn has_asked_all(&self) -> bool {
        self.again.is_some()
    }
}

/// The questions whose answers so far are `wanted`. The long lists come after the mutants.
fn questions(report: &Report, wanted: impl Fn(&Option<GoalFinding>) -> bool) -> Vec<Question> {
    let late = report.sections[Measure::EdgePair as usize].requirements.start;
    let paths = &report.sections[Measure::Path as usize].requirements;
    let is_early = |index: &u32| *index < late && !(paths.start + 32..paths.end).contains(index);
    let requirements =
        (0..).zip(&report.requirements).filter(|(_, each)| each.tests.is_empty() && wanted(&each.finding));
    let (early, later): (Vec<u32>, _) = requirements.map(|(index, _)| index).partition(is_early);
    let mutants = (0..).zip(report.mutants.iter().flatten());
    let survivors = mutants.filter(|(_, each)| each.status() == MutantStatus::Survived && wanted(&each.finding));
    let survivors = survivors.map(|(index, _)| Question::Mutant(index));
    early
        .into_iter()
        .map(Question::Requirement)
        .chain(survivors)
        .chain(later.into_iter().map(Question::Requirement))
        .collect()
}

/// Whether two programs number their classes, fields and methods alike.
fn are_aligned(a: &Program, b: &Program) -> bool {
    let shapes = |program: &Program| -> Vec<_> {
        let shape =
            |class: &partwise_java::Class| (class.binary_name.clone(), class.slots.clone(), class.constants.clone());
        program.classes().map(|(_, class)| shape(class)).collect()
    };
    let alike = |(a, b): (&partwise_java::Method, &partwise_java::Method)| {
        (&a.name, a.kind, &a.parameters, &a.result) == (&b.name, b.kind, &b.parameters, &b.result)
    };
    a.statics() == b.statics()
        && shapes(a) == shapes(b)
        && a.methods().count() == b.methods().count()
        && a.methods().zip(b.methods()).all(|(a, b)| alike((a.1, b.1)))
}

impl Run {
    /// The next few answers, or none if no question is left.
    pub(super) fn next_findings(&mut self) -> Option<Vec<(Question, GoalFinding)>> {
        let (pause, mut answers) = (self.findings.work + SLICE, Vec::new());
        if self.findings.again.is_none() {
            for question in questions(&self.report, Option::is_none) {
                if self.findings.work > pause {
                    break;
                }
                let attempt = if self.findings.work < FIRST_ROUND { Attempt::First } else { Attempt::Corpus };
                answers.push((question, self.answer(question, attempt)));
            }
            if !answers.is_empty() {
                return Some(answers);
            }
            let undecided = questions(&self.report, |finding| finding.as_ref().is_some_and(GoalFinding::is_undecided));
            let is_open = |question: &Question| self.settled(*question).is_none();
            self.findings.again = Some(undecided.into_iter().filter(is_open).rev().collect());
        }
        self.findings.again.as_ref()?.last()?;
        if self.findings.searched < SECOND_SEARCH
            && let Some(method) = self.subject.method
        {
            self.goal_solver((method, method)).explore(SLICE);
            (self.findings.searched, self.findings.work) = (self.findings.searched + SLICE, pause);
        }
        while self.findings.work < pause
            && let Some(again) = self.findings.again.as_mut()
            && let Some(question) = again.pop()
        {
            let left = MOST_WORK.saturating_sub(self.findings.work);
            let share = (left / (again.len() as u64 + 1)).clamp(LEAST_AGAIN, MOST_AGAIN);
            answers.push((
                question,
                self.answer(question, if left > 0 { Attempt::Again(share) } else { Attempt::Corpus }),
            ));
        }
        Some(answers)
    }

    fn goal_solver(&mut self, methods: (MethodId, MethodId)) -> &mut GoalSolver {
        let Run { findings: FindingsStage { program, goal_solvers, .. }, setup, report, done, .. } = self;
        let program = program.get_or_insert_with(|| Program::compile(&report.source).into());
        goal_solvers.entry(methods).or_insert_with(|| {
            let (mut goal_solver, mut machine) =
                (GoalSolver::new(program.clone(), methods), Machine::new(&setup.program));
            machine.budget.steps = FIRST_SEARCH;
            let inputs =
                done.iter().flatten().take(MOST_SUGGESTED).flat_map(|done| machine.inputs_of(done.snippet, methods.0));
            inputs.flatten().for_each(|inputs| goal_solver.suggest(&inputs));
            while goal_solver.explore(FIRST_SEARCH) > FEW_NEW && goal_solver.work < SECOND_SEARCH / 2 {}
            goal_solver
        })
    }

    /// A mutant's number without counting the faulty versions; none for one of those.
    fn number(&self, index: u32) -> Option<usize> {
        (index as usize).checked_sub(self.variants.partition_point(|each| each.1.fault.is_some()))
    }

    /// In the solver's steps, each of which takes about as long as five of a test.
    fn spent(&self) -> u64 {
        let rehearsing = self.junit.as_ref().map_or(0, |junit| junit.work.get() / 5);
        rehearsing + self.findings.goal_solvers.values().map(|goal_solver| goal_solver.work).sum::<u64>()
    }

    fn settled(&self, question: Question) -> Option<&GoalFinding> {
        match question {
            Question::Requirement(index) => self.findings.requirements.get(&index),
            Question::Mutant(index) => self.findings.mutants.get(&self.number(index)?),
            Question::Required(_) => None,
        }
    }

    fn answer(&mut self, question: Question, attempt: Attempt) -> GoalFinding {
        if let Some(known) = self.settled(question) {
            return known.clone();
        }
        let (before, is_over) = (self.spent(), self.findings.work > MOST_WORK + LAST_WORK);
        let (earlier, new) = match question {
            Question::Requirement(index) => (
                self.report.requirements[index as usize].finding.clone(),
                (!is_over).then(|| self.about_requirement(index, attempt)),
            ),
            Question::Mutant(index) => {
                let earlier = self.report.mutants.as_ref().and_then(|mutants| mutants[index as usize].finding.clone());
                (earlier, (!is_over).then(|| self.about_variant(index as usize, attempt)))
            }
            Question::Required(_) => (None, None),
        };
        self.findings.work += self.spent() - before + if is_over { 0 } else { ASKING };
        let finding = earlier.into_iter().chain(new).max_by_key(GoalFinding::rank).unwrap_or(GoalFinding::Unknown);
        let is_final = !finding.is_undecided() || matches!(attempt, Attempt::Again(_));
        match question {
            // Which half of a pair is missing depends on the tests.
            Question::Requirement(index)
                if finding != GoalFinding::Impossible
                    && self.subject.scope.section(Measure::Mcdc).requirements.contains(&index) => {}
            Question::Required(_) => {}
            Question::Requirement(index) => {
                self.findings.requirements.extend(is_final.then(|| (index, finding.clone())))
            }
            Question::Mutant(index) => {
                let number = self.number(index).filter(|_| is_final);
                self.findings.mutants.extend(number.map(|number| (number, finding.clone())));
            }
        }
        finding
    }

    /// `ask` is given the methods' solver, and the source with no test added.
    fn asking(
        &mut self,
        methods: (MethodId, MethodId),
        attempt: Attempt,
        ask: impl FnOnce(&Run, &mut GoalSolver, &Program) -> GoalFinding,
    ) -> GoalFinding {
        self.goal_solver(methods).attempt = attempt;
        let taken = self.findings.goal_solvers.remove(&methods).zip(self.findings.program.clone());
        let Some((mut goal_solver, program)) = taken else { return GoalFinding::Unknown };
        let finding = ask(self, &mut goal_solver, &program);
        self.findings.goal_solvers.insert(methods, goal_solver);
        finding
    }

    fn about_requirement(&mut self, index: u32, attempt: Attempt) -> GoalFinding {
        let (scope, question) = (&self.subject.clone().scope, Question::Requirement(index));
        let (part, own) = scope.origins[index as usize];
        let method = scope.method(part);
        let through = |this: &mut Run, called| {
            let finding = this.asking((called, method), attempt, |run, goal_solver, _| {
                let coverages = run.coverages().into_iter().filter_map(|(_, coverage)| coverage.of_part(part));
                goal_solver.requirement(own, &coverages.collect::<Vec<_>>())
            });
            this.offered(finding, called, question)
        };
        if let Some(finding) = self.is_function(method).then(|| through(self, method)).flatten() {
            return finding;
        }
        // Other callers may do what this one cannot.
        let offered = self.caller_of(part).and_then(|caller| through(self, caller));
        offered.filter(|finding| matches!(finding, GoalFinding::Calls(_))).unwrap_or(GoalFinding::Unknown)
    }

    fn about_variant(&mut self, index: usize, attempt: Attempt) -> GoalFinding {
        let (question, scope) = (Question::Mutant(index as u32), &self.subject.clone().scope);
        let part = self.variants[index].1.node.map(|node| scope.origins[node as usize].0);
        if let Some(method) = part.map(|part| scope.method(part)).filter(|&method| self.is_function(method)) {
            let finding = self.asking((method, method), attempt, |run, goal_solver, program| {
                let variant @ Variant::Mutant(mutant) = &run.variants[index].0 else { return GoalFinding::Unknown };
                goal_solver.difference(&mutant.apply(program), Some(mutant.node), &mut variant.killer())
            });
            if let Some(finding) = self.offered(finding, method, question) {
                return finding;
            }
        }
        // The change may lie outside the method, so that no call of it kills the variant proves nothing.
        let Some(caller) = part.map_or(self.setup.function, |part| self.caller_of(part)) else {
            return GoalFinding::Unknown;
        };
        let finding = self.asking((caller, caller), attempt, |run, goal_solver, program| {
            let variant = &run.variants[index].0;
            match variant {
                Variant::Mutant(mutant) => goal_solver.difference(&mutant.apply(program), None, &mut variant.killer()),
                Variant::Fault { program: faulty, .. } if are_aligned(program, faulty) => {
                    goal_solver.difference(faulty, None, &mut variant.killer())
                }
                Variant::Fault { .. } => goal_solver.among_found(&mut variant.killer()),
            }
        });
        let offered = self.offered(finding, caller, question);
        offered.filter(|finding| matches!(finding, GoalFinding::Calls(_))).unwrap_or(GoalFinding::Unknown)
    }
}
