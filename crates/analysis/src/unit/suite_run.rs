//! Runs the test classes: once on the code, with coverage and blocks, and then on each mutant.

use super::classes::TestClasses;
use super::dependence::withdraw_failures;
use super::requirements::Requirements;
use super::watch::{Trace, Watch};
use crate::coverage::{Scope, ScopeRecorder};
use crate::mutation::{MutantOutcome, MutantTrial, allowance};
use partwise_java::junit::{Status, TestResult};
use partwise_java::{Machine, Origin, RunBudget};
use partwise_solver::statics::has_static_state;
use std::cell::{Cell, OnceCell};
use std::collections::{BTreeMap, BTreeSet};

/// What starting a test costs, in steps.
pub const START: u64 = 1_000;
/// A long test gets five times its steps on a mutant, and these.
const SPARE_STEPS: u64 = 3_000_000;

/// What all tests may take together.
#[derive(Clone, Copy)]
pub struct SuiteBudget {
    /// The steps that are shared, in a second run, by the tests that do not finish in the usual number.
    pub patience: u64,
    /// No test starts after so many steps, or so many tests.
    pub steps: u64,
    pub tests: usize,
}

impl Default for SuiteBudget {
    fn default() -> Self {
        Self { patience: 0, steps: u64::MAX, tests: usize::MAX }
    }
}

pub struct SuiteRun {
    pub classes: TestClasses,
    pub results: Vec<TestResult>,
    pub traces: Vec<Trace>,
    /// The steps that each test was allowed.
    pub budget: u64,
    /// Whether tests were left out, because the budget of them all was used up.
    pub is_cut: bool,
    /// What was covered outside any test.
    shared: BTreeSet<u32>,
    /// Whether a test can leave something for the next, and the parts of the scope that static initialisers can call.
    lasting: OnceCell<(bool, BTreeSet<usize>)>,
}

impl SuiteRun {
    pub fn new(
        classes: TestClasses,
        scope: &Scope,
        requirements: Option<&Requirements>,
        most: SuiteBudget,
    ) -> SuiteRun {
        let is_cut = Cell::new(false);
        let goes_on = |steps, tests| {
            is_cut.set(steps >= most.steps || tests >= most.tests);
            !is_cut.get()
        };
        let run = |steps| {
            let (mut machine, recorder) = (Machine::new(&classes.program), ScopeRecorder::new(scope));
            let mut watch = Watch::new(recorder, requirements, None);
            machine.budget.steps = steps;
            let results = classes.suite.run_while(&mut machine, &mut watch, &goes_on);
            watch.finish();
            (results, watch.traces, watch.shared, steps)
        };
        let first = run(RunBudget::default().steps);
        let unfinished = first.0.iter().filter(|result| result.verdict.status == Status::DidNotFinish).count();
        let longer = most.patience.checked_div(unfinished as u64).filter(|&steps| steps > 2 * first.3);
        let (mut results, traces, shared, budget) = longer.map_or(first, run);
        withdraw_failures(&classes, &mut results);
        SuiteRun { classes, results, traces, budget, is_cut: is_cut.get(), shared, lasting: OnceCell::new() }
    }

    /// Runs the tests again, and has the recorder watch one of them.
    pub fn watch<'a>(&self, test: usize, recorder: ScopeRecorder<'a>) -> ScopeRecorder<'a> {
        let (mut machine, mut watch) = (Machine::new(&self.classes.program), Watch::new(recorder, None, Some(test)));
        machine.budget.steps = self.budget;
        self.classes.suite.run(&mut machine, &mut watch);
        watch.recorder
    }

    /// The tests that could kill a change to this statement, or to anything if none is given: those that pass, assert
    /// something, and run the statement or may build on what it has left.
    pub fn able_to_kill(&self, scope: &Scope, node: Option<u32>) -> Vec<usize> {
        let (has_state, in_initializers) = self.lasting.get_or_init(|| {
            let program = &self.classes.program;
            let source = program.classes().filter(|(_, class)| class.origin == Origin::Source);
            let called = source.flat_map(|(_, class)| class.initializer).flat_map(|id| program.reachable(id));
            let called: BTreeSet<_> = called.collect();
            let parts = (0..scope.parts.len()).filter(|&part| called.contains(&scope.method(scope.parts[part].host)));
            (has_static_state(program) || self.classes.suite.shares_instance(), parts.collect())
        });
        let reaches = |test: usize| node.is_none_or(|node| self.traces[test].coverage.reaches(node));
        let lasts =
            |node: u32| self.shared.contains(&node) || in_initializers.contains(&scope.origins[node as usize].0);
        let lasts = *has_state || node.is_some_and(lasts);
        let after_first = (0..self.results.len()).skip_while(|&test| !reaches(test));
        after_first.filter(|&test| (lasts || reaches(test)) && self.results[test].can_kill()).collect()
    }

    /// Those of the `chosen` tests that no longer pass on a machine that runs a mutant: all, or only the first.
    /// `classes` are those of the machine's program.
    pub fn kills(
        &self,
        (classes, machine): (&TestClasses, &mut Machine),
        (chosen, wants_all): (&[usize], bool),
        trial: &mut MutantTrial,
    ) -> Vec<(usize, MutantOutcome)> {
        if chosen.is_empty() {
            return Vec::new();
        }
        let outcome = |status| match status {
            Status::Failed => Some(MutantOutcome::Killed),
            Status::DidNotFinish => Some(MutantOutcome::TimedOut),
            Status::Passed | Status::Skipped | Status::Unsupported => None,
        };
        let steps = |before: u64, failures: &[TestResult]| {
            let mut outcomes = failures.iter().filter_map(|failure| outcome(failure.verdict.status)).peekable();
            (wants_all || outcomes.peek().is_none()).then_some(())?;
            let has_timed_out = outcomes.any(|outcome| outcome == MutantOutcome::TimedOut);
            Some(allowance(before, has_timed_out).min(5 * before + SPARE_STEPS))
        };
        let has_state = self.lasting.get().is_none_or(|lasting| lasting.0);
        let mut run = |chosen: &[usize]| -> Vec<_> {
            machine.budget.steps = self.budget;
            let failures = classes.suite.failures(machine, &self.results, (chosen, has_state), &steps);
            trial.steps += machine.total_steps() + START * chosen.len() as u64;
            failures.into_iter().filter_map(|(test, verdict)| Some((test, outcome(verdict.status)?))).collect()
        };
        if wants_all || has_state {
            return run(chosen);
        }
        // The short tests first.
        let mut by_length = BTreeMap::<_, Vec<_>>::new();
        chosen
            .iter()
            .for_each(|&test| by_length.entry(self.results[test].steps.checked_ilog(4)).or_default().push(test));
        by_length.values().map(|tests| run(tests)).find(|kills| !kills.is_empty()).unwrap_or_default()
    }
}
