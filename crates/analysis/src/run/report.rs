//! What a run has to say, in the form in which the page shows it. Tests are numbered from 0.

use super::{Advice, LineCoverage};
use crate::coverage::{Measure, Requirement, Section};
use crate::flow::{Graph, Picture};
use crate::goals::GoalFinding;
use crate::mutation::{Diff, Operator};
use crate::unit::{JunitTest, ModelReport};
use partwise_combinatorics::Cell;
use partwise_java::FixedReads;
use partwise_message::{Diagnostic, Message, Span, msg};
use serde::{Deserialize, Serialize};

/// In place of a method's name: all methods of the source.
pub const ALL_METHODS: &str = "*";

/// Results and coverage, and then whatever [`Update`]s have been applied.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The source that all spans are into.
    pub source: String,
    /// The methods that can be measured, and which of them is. With JUnit tests the first is [`ALL_METHODS`].
    pub methods: Vec<String>,
    pub method: usize,
    /// Where each of them is written.
    pub declarations: Vec<Span>,
    /// The function under test, as `methods` names it. JUnit tests need none.
    pub function: String,
    pub tests: Vec<Test>,
    /// Empty unless the model's blocks say something about inputs.
    pub blocks: Vec<BlockReport>,
    /// What JUnit tests cover of the chosen criterion.
    pub model: Option<ModelReport>,
    /// That of the method and its lambdas, or those of all methods, side by side.
    pub graph: Graph,
    /// With JUnit tests, the statements outside the graph.
    pub other_statements: Vec<(Span, LineCoverage)>,
    /// None for all methods, and if the graph is too large to draw.
    pub picture: Option<Picture>,
    /// In the order of [`Measure`].
    pub sections: Vec<Section>,
    pub requirements: Vec<RequirementReport>,
    /// None until they have been run.
    pub mutants: Option<Vec<MutantReport>>,
    /// None until the first findings are in.
    pub advice: Option<Advice>,
    /// What is wrong with the reference method or a faulty version, and what has been left out.
    pub problems: Vec<Diagnostic>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Test {
    pub origin: TestOrigin,
    /// For a JUnit test, a name that no other has.
    pub call: String,
    /// The same in short, where it builds objects; the title of a JUnit test. Otherwise empty.
    pub brief: String,
    /// Whether it counts towards coverage and kills.
    pub counted: bool,
    pub ending: Ending,
    pub expected: Option<Expectation>,
    pub status: Status,
    /// Whether it read the clock or unseeded randomness.
    pub fixed: FixedReads,
    /// Why the call or its expected result cannot be used.
    pub problem: Option<Diagnostic>,
    /// The blocks that its inputs are in. None if those cannot be read off its run.
    pub blocks: Option<Vec<Cell>>,
    /// The nodes and the edges that it passes.
    pub nodes: Vec<u32>,
    pub edges: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TestOrigin {
    /// A row of the suite, by its blocks.
    Row(Vec<u16>),
    /// An index into the document's calls.
    Typed(u32),
    Junit(JunitTest),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    /// A value, `returns` or `throws Name`, as it would be typed for an expected result. For a JUnit test, why it
    /// failed or was skipped.
    Ended {
        text: String,
        detail: Option<String>,
    },
    DidNotFinish(Message),
    NotRun,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Expectation {
    pub text: String,
    /// The index of the document's entry, and its call; none if the reference method gave it.
    pub entry: Option<u32>,
    pub call: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Passed,
    Failed,
    /// Nobody has said what it should give.
    Unconfirmed,
    NotRun,
    /// A JUnit test that is disabled, or whose assumption fails.
    Skipped,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BlockReport {
    pub cell: Cell,
    /// The counted tests that are in it.
    pub tests: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RequirementReport {
    pub requirement: Requirement,
    /// The counted tests that meet it; for MC/DC the pair, the one with the condition true first.
    pub tests: Vec<u32>,
    /// For one that is not met, once the solver has been asked.
    pub finding: Option<GoalFinding>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MutantReport {
    pub operator: Operator,
    /// The index and the name of a faulty version.
    pub fault: Option<(u32, String)>,
    pub span: Span,
    pub node: Option<u32>,
    pub diff: Diff,
    pub killed_by: Vec<u32>,
    pub timed_out_by: Vec<u32>,
    /// False if the work allowed for mutants ran out first.
    pub tried: bool,
    /// For a survivor, once the solver has been asked.
    pub finding: Option<GoalFinding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MutantStatus {
    Survived,
    NotRun,
    Equivalent,
    TimedOut,
    Killed,
}

/// A later stage's results.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Update {
    /// A slice of work that has nothing to show yet.
    Working,
    Mutants(Vec<MutantReport>),
    Findings(Vec<(Question, GoalFinding)>),
    Advice(Advice),
}

/// An index into the requirements, into the mutants, or into what is missing of the criterion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Question {
    Requirement(u32),
    Mutant(u32),
    Required(u32),
}

/// One test's way through the method.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Walk {
    pub steps: Vec<WalkStep>,
    /// It goes on beyond these steps.
    pub cut: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WalkStep {
    pub node: u32,
    /// The edge that led here.
    pub edge: Option<u32>,
    /// How many calls of the method are under way.
    pub depth: u32,
    /// Names and values, before the statement runs.
    pub variables: Vec<(String, String)>,
}

impl Report {
    pub fn apply(&mut self, update: Update) {
        match update {
            Update::Working => {}
            Update::Mutants(mutants) => self.mutants = Some(mutants),
            Update::Advice(advice) => self.advice = Some(advice),
            Update::Findings(findings) => {
                for (question, finding) in findings {
                    match (question, &mut self.mutants) {
                        (Question::Requirement(index), _) => self.requirements[index as usize].finding = Some(finding),
                        (Question::Mutant(index), Some(mutants)) => mutants[index as usize].finding = Some(finding),
                        (Question::Mutant(_), None) => {}
                        (Question::Required(index), _) => {
                            let missing = self.model.as_mut().map(|model| &mut model.missing[index as usize]);
                            missing.into_iter().for_each(|missing| missing.finding = Some(finding.clone()));
                        }
                    }
                }
            }
        }
    }

    pub fn requirements_of(&self, measure: Measure) -> &[RequirementReport] {
        &self.requirements[self.sections[measure as usize].range()]
    }

    /// Whether a counted test passes each edge.
    pub fn covered_edges(&self) -> Vec<bool> {
        self.requirements_of(Measure::Edge).iter().map(|edge| !edge.tests.is_empty()).collect()
    }

    /// Whether a counted test passes each node.
    pub fn covered_nodes(&self) -> Vec<bool> {
        let mut covered = vec![false; self.graph.nodes.len()];
        let counted = self.tests.iter().filter(|test| test.counted);
        counted.flat_map(|test| &test.nodes).for_each(|&node| covered[node as usize] = true);
        covered
    }
}

impl Test {
    pub fn is_in(&self, block: Cell) -> bool {
        self.blocks.as_ref().is_some_and(|blocks| blocks.contains(&block))
    }
}

impl MutantReport {
    pub fn status(&self) -> MutantStatus {
        match self {
            _ if !self.killed_by.is_empty() => MutantStatus::Killed,
            _ if !self.timed_out_by.is_empty() => MutantStatus::TimedOut,
            MutantReport { tried: false, .. } => MutantStatus::NotRun,
            MutantReport { finding: Some(GoalFinding::Impossible), .. } => MutantStatus::Equivalent,
            _ => MutantStatus::Survived,
        }
    }
}

impl MutantStatus {
    /// Its name in JSON.
    pub fn key(self) -> &'static str {
        ["survived", "not_run", "equivalent", "timed_out", "killed"][self as usize]
    }

    pub fn name(self) -> Message {
        match self {
            Self::Survived => msg!("mutant.survived"),
            Self::NotRun => msg!("run.not-run"),
            Self::Equivalent => msg!("mutant.equivalent"),
            Self::TimedOut => msg!("mutant.timed-out"),
            Self::Killed => msg!("mutant.killed"),
        }
    }
}

impl Status {
    /// Its name in JSON.
    pub fn key(self) -> &'static str {
        ["passed", "failed", "unconfirmed", "not_run", "skipped"][self as usize]
    }

    pub fn name(self) -> Message {
        match self {
            Self::Passed => msg!("run.passed"),
            Self::Failed => msg!("run.failed"),
            Self::Unconfirmed => msg!("run.unconfirmed"),
            Self::Skipped => msg!("unit.skipped"),
            Self::NotRun => msg!("run.not-run"),
        }
    }
}
