//! What a run has to say only of JUnit tests.

use crate::goals::GoalFinding;
use partwise_combinatorics::Cell;
use partwise_message::{Place, Span};
use partwise_suites::Missing;
use serde::{Deserialize, Serialize};

/// Which tests are run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum TestSource {
    /// The rows of the suite, and the typed calls.
    #[default]
    Model,
    Junit,
    Both,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct JunitTest {
    pub class: String,
    /// The name of its method, in the text of the tests.
    pub span: Span,
    /// The statement at which it failed or stopped.
    pub failed_at: Option<Place>,
    /// It passed without asserting anything, and so kills no mutant.
    pub lacks_assertion: bool,
}

/// What the tests cover of the chosen criterion.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ModelReport {
    /// The number of feasible requirements, and of those that are not met, in digits.
    pub required: String,
    pub uncovered: String,
    /// The first 10,000.
    pub missing: Vec<MissingReport>,
    /// What is lacking but not required, since no input is known for it.
    pub undecided: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MissingReport {
    pub missing: Missing,
    /// A call that meets it, once that has been looked for.
    pub finding: Option<GoalFinding>,
}
