//! Finds the JUnit tests of a program and runs them as JUnit 4.13 and 5.9 would. The assertions are Java, in
//! `library/junit`; what JUnit does by reflection is done here.
//!
//! ```
//! use partwise_java::junit::{Status, Suite};
//! use partwise_java::{Machine, Program};
//!
//! let program = Program::compile("class SumTest { @Test void adds() { assertEquals(3, 1 + 1); } }");
//! let verdict = &Suite::of(&program).run(&mut Machine::new(&program), &mut ())[0].verdict;
//! assert_eq!((verdict.status, verdict.text().as_str()), (Status::Failed, "expected: <3> but was: <2>"));
//! ```

mod annotations;
mod arguments;
mod calls;
mod csv;
mod discovery;
mod names;
mod plan;
mod results;
mod runner;
mod sources;
mod test_code;

pub use results::{Status, TestId, TestObserver, TestResult, Verdict};

use crate::{ClassId, Machine, Program};
use partwise_message::Diagnostic;
use runner::{Choice, Runner};
use rustc_hash::{FxHashMap, FxHashSet};

/// The tests of a program. It also serves the program's mutants, whose ids are the same.
#[derive(Clone, Debug, Default)]
pub struct Suite {
    classes: Vec<plan::TestClass>,
    test_code: FxHashSet<ClassId>,
    warnings: Vec<Diagnostic>,
}

impl Suite {
    pub fn of(program: &Program) -> Suite {
        let (classes, warnings) = discovery::discover(program);
        Suite { classes, test_code: test_code::find(program), warnings }
    }

    /// Whether the program has no test at all.
    pub fn is_empty(&self) -> bool {
        self.classes.is_empty()
    }

    /// Whether a class holds tests or serves them. The other classes of the source are the code under test.
    pub fn is_test_code(&self, class: ClassId) -> bool {
        self.test_code.contains(&class)
    }

    /// The methods that look like tests, and that JUnit passes over in silence.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Resets the machine, and runs all tests in JUnit's order. They share static fields, as in one JVM. The machine's
    /// budget of steps holds for each test with its set-up, and for each call outside a test.
    pub fn run(&self, machine: &mut Machine, observer: &mut impl TestObserver) -> Vec<TestResult> {
        self.run_while(machine, observer, &|_, _| true)
    }

    /// The same, but no test starts once `goes_on` is false of the steps and the number of results so far.
    pub fn run_while(
        &self,
        machine: &mut Machine,
        observer: &mut impl TestObserver,
        goes_on: &dyn Fn(u64, usize) -> bool,
    ) -> Vec<TestResult> {
        let mut runner = Runner::new(machine, observer, None);
        runner.goes_on = goes_on;
        runner.run(&self.classes)
    }

    /// Whether one object serves several tests, so that a test may leave something in it for the next.
    pub fn shares_instance(&self) -> bool {
        self.classes.iter().any(plan::TestClass::shares_instance)
    }

    /// Runs tests again, on a machine that is [patched](Machine::patch) or has a patched program. `chosen` are their
    /// positions in `results`, in order, and the answer has those that now neither pass nor are skipped.
    ///
    /// With `shares_state` the tests before them run too. `steps` turns the steps that a test took, and the failures so
    /// far, into its budget now; none ends the run.
    pub fn failures(
        &self,
        machine: &mut Machine,
        results: &[TestResult],
        (chosen, shares_state): (&[usize], bool),
        steps: &dyn Fn(u64, &[TestResult]) -> Option<u64>,
    ) -> Vec<(usize, Verdict)> {
        let earlier = 0..chosen.last().copied().filter(|_| shares_state).unwrap_or(0);
        let earlier = earlier.filter(|&index| results[index].verdict.status != Status::DidNotFinish);
        let all = earlier.map(|index| (index, false)).chain(chosen.iter().map(|&index| (index, true)));
        let choice =
            |(index, counts): (usize, _)| (results[index].id, Choice { index, steps: results[index].steps, counts });
        let (choices, observer): (FxHashMap<_, _>, _) = (all.map(choice).collect(), &mut ());
        let mut runner = Runner::new(machine, observer, Some(&choices));
        runner.allowance = steps;
        runner.run(&self.classes).into_iter().map(|failure| (choices[&failure.id].index, failure.verdict)).collect()
    }
}
