//! What has been found out about a requirement or a mutant.

use partwise_message::{Message, msg};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GoalFinding {
    /// Tests that do it. MC/DC may need two.
    Calls(Vec<String>),
    /// Proved for all inputs.
    Impossible,
    /// Undecided, though no input up to this size does it.
    Bounded(u32),
    Unknown,
}

impl GoalFinding {
    pub fn message(&self, of_mutant: bool) -> Message {
        match (self, of_mutant) {
            (GoalFinding::Calls(calls), _) => {
                msg!("finding.calls", calls = calls.iter().map(|call| format!("`{call}`")).collect::<Vec<_>>())
            }
            (GoalFinding::Impossible, false) => msg!("finding.infeasible"),
            (GoalFinding::Impossible, true) => msg!("finding.equivalent"),
            (GoalFinding::Bounded(size), false) => msg!("finding.infeasible-bounded", size = *size),
            (GoalFinding::Bounded(size), true) => msg!("finding.equivalent-bounded", size = *size),
            (GoalFinding::Unknown, _) => msg!("finding.unknown"),
        }
    }

    pub fn is_undecided(&self) -> bool {
        matches!(self, GoalFinding::Bounded(_) | GoalFinding::Unknown)
    }

    /// For choosing between two: an input beats a proof, and a proof what is undecided.
    pub fn rank(&self) -> (u8, u32) {
        match self {
            GoalFinding::Unknown => (0, 0),
            GoalFinding::Bounded(size) => (1, *size),
            GoalFinding::Impossible => (2, 0),
            GoalFinding::Calls(_) => (3, 0),
        }
    }
}
