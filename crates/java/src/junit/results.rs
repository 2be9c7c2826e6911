//! What a run of the tests gives.

use crate::{ClassId, FixedReads, MethodId, Observer};
use partwise_message::{Diagnostic, Span};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Status {
    Passed,
    /// An assertion failed, or an exception escaped.
    Failed,
    /// It is disabled, or an assumption does not hold.
    Skipped,
    /// It needs code that is broken or not supported.
    Unsupported,
    DidNotFinish,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub status: Status,
    /// The class of what was thrown, as `org.opentest4j.AssertionFailedError`.
    pub exception: Option<String>,
    /// The message of what was thrown, or the reason that a disabled test gives.
    pub message: Option<String>,
    /// Why it is unsupported.
    pub problem: Option<Diagnostic>,
    /// The statement of the test method, or of its set-up, at which it stopped.
    pub place: Option<Span>,
    /// An assertion or assumption threw it.
    pub is_assertion: bool,
}

impl Verdict {
    pub(super) fn of(status: Status) -> Verdict {
        Verdict { status, exception: None, message: None, problem: None, place: None, is_assertion: false }
    }

    pub fn unsupported(problem: Diagnostic) -> Verdict {
        Verdict { place: problem.place.span, problem: Some(problem), ..Verdict::of(Status::Unsupported) }
    }

    pub(super) fn thrown(status: Status, exception: &str, message: Option<String>, is_assertion: bool) -> Verdict {
        Verdict { exception: Some(exception.to_owned()), message, is_assertion, ..Verdict::of(status) }
    }

    /// JUnit's own complaint about how a test is written.
    pub(super) fn refused(exception: &str, message: String) -> Verdict {
        Verdict::thrown(Status::Failed, exception, Some(message), false)
    }

    /// What to show: the message of an assertion or assumption, and any other exception as Java prints it.
    pub fn text(&self) -> String {
        match (&self.exception, &self.message) {
            (Some(exception), Some(message)) if !self.is_assertion => format!("{exception}: {message}"),
            (exception, message) => message.as_ref().or(exception.as_ref()).cloned().unwrap_or_default(),
        }
    }
}

/// Names a test in every run of one program and its mutants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TestId {
    /// Counts the methods of all test classes.
    pub(super) test: u32,
    /// Of a parameterized or repeated test, which case it is, from 0.
    pub case: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TestResult {
    pub id: TestId,
    /// The class that runs it, which may have inherited the method.
    pub class: ClassId,
    /// The test method. A failure of `@AfterAll` is a result of its own, with that method.
    pub method: MethodId,
    /// JUnit's display name: `adds()`, or `[2] 1, 5` for a case.
    pub name: String,
    /// The display names above it: its classes from the outermost, and for a case of JUnit 5 its method.
    pub containers: Vec<String>,
    /// The method's declaration, with its annotations.
    pub span: Span,
    pub verdict: Verdict,
    /// How many assertions ran. An expected exception counts, and so does a `fail` or `assert` that lay in wait.
    pub assertions: u32,
    /// With its set-up.
    pub steps: u64,
    pub fixed: FixedReads,
}

/// What runs outside `test_starts` and `test_ends` serves several tests: `@BeforeAll`, and the sources of arguments.
#[allow(unused_variables)]
pub trait TestObserver: Observer {
    /// Before the test's object is made. `index` is the position that its result will have.
    fn test_starts(&mut self, index: usize) {}

    /// Each result gets both calls, even if nothing ran for it.
    fn test_ends(&mut self, index: usize, result: &TestResult) {}
}

impl TestObserver for () {}

impl TestResult {
    /// Whether it has passed and asserts something, so that a change to the code could make it fail.
    pub fn can_kill(&self) -> bool {
        self.verdict.status == Status::Passed && self.assertions > 0
    }
}
