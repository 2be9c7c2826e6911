//! Coverage of one method: what each measure requires, and which requirements a run meets.
//!
//! A `CoveragePlan` lists the requirements. A `Recorder` watches one run and gives its `RunCoverage`, from which any
//! choice of tests can be tallied without running them again. Each activation of a recursive method walks the graph on
//! its own. A `Scope` joins the plans of several methods.

mod edges;
pub(crate) mod independence;
mod matcher;
mod plan;
mod recorder;
mod run_coverage;
mod scope;
mod scope_recorder;
mod wording;

pub(crate) use edges::Edges;
pub(crate) use plan::CoveragePlan;
pub(crate) use plan::{BEGIN, FINISH, Target};
pub(crate) use recorder::Recorder;
pub(crate) use run_coverage::Evaluation;
pub(crate) use run_coverage::RunCoverage;
pub use scope::method_at;
pub(crate) use scope::{Scope, ScopeCoverage};
pub(crate) use scope_recorder::ScopeRecorder;

use partwise_message::{Message, Span, msg};
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Measure {
    Statement,
    Edge,
    Path,
    Decision,
    Condition,
    Mcdc,
    EdgePair,
    PrimePath,
    AllDefs,
    /// All-uses.
    DefUse,
}

impl Measure {
    pub const ALL: [Measure; 10] = {
        use Measure::*;
        [Statement, Edge, Path, Decision, Condition, Mcdc, EdgePair, PrimePath, AllDefs, DefUse]
    };

    /// Its name in JSON.
    pub fn key(self) -> &'static str {
        ["statement", "edge", "path", "decision", "condition", "mcdc", "edge_pair", "prime_path", "all_defs", "def_use"]
            [self as usize]
    }

    pub fn name(self) -> Message {
        match self {
            Self::Statement => msg!("measure.statement"),
            Self::Edge => msg!("measure.edge"),
            Self::Path => msg!("measure.path"),
            Self::Decision => msg!("measure.decision"),
            Self::Condition => msg!("measure.condition"),
            Self::Mcdc => msg!("measure.mcdc"),
            Self::EdgePair => msg!("measure.edge-pair"),
            Self::PrimePath => msg!("measure.prime-path"),
            Self::AllDefs => msg!("measure.all-defs"),
            Self::DefUse => msg!("measure.all-uses"),
        }
    }

    pub fn meaning(self) -> Message {
        match self {
            Self::Statement => msg!("measure.statement.meaning"),
            Self::Edge => msg!("measure.edge.meaning"),
            Self::Path => msg!("measure.path.meaning"),
            Self::Decision => msg!("measure.decision.meaning"),
            Self::Condition => msg!("measure.condition.meaning"),
            Self::Mcdc => msg!("measure.mcdc.meaning"),
            Self::EdgePair => msg!("measure.edge-pair.meaning"),
            Self::PrimePath => msg!("measure.prime-path.meaning"),
            Self::AllDefs => msg!("measure.all-defs.meaning"),
            Self::DefUse => msg!("measure.all-uses.meaning"),
        }
    }
}

/// The requirements of one measure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Section {
    pub measure: Measure,
    /// Indices into the plan's requirements. Statements and edges are in the order of the graph's.
    pub requirements: Range<u32>,
    /// There are more requirements than are listed.
    pub capped: bool,
    /// For paths through loops, which are endlessly many: how many rounds of a loop those listed make at most.
    pub rounds: Option<u32>,
}

impl Section {
    pub fn range(&self) -> Range<usize> {
        self.requirements.start as usize..self.requirements.end as usize
    }

    /// Why the list is not all there is.
    pub fn limits(&self) -> Vec<Message> {
        let rounds = self.rounds.map(|rounds| msg!("measure.unbounded", count = rounds));
        rounds.into_iter().chain(self.capped.then(|| msg!("measure.capped", count = self.range().len()))).collect()
    }
}

/// A requirement for people.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Requirement {
    /// What a test has to do.
    pub what: Message,
    /// The nodes that it is about.
    pub nodes: Vec<u32>,
    /// Whether `nodes` is a path.
    pub is_path: bool,
    /// The condition or decision that it is about.
    pub span: Option<Span>,
}
