//! What has been found out about a requirement or a mutant.

use partwise_message::{Message, msg};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Finding {
    /// Tests that do it. MC/DC may need two.
    Calls(Vec<String>),
    /// Proved for all inputs.
    Impossible,
    /// Undecided, though no input up to this size does it.
    Bounded(u32),
    Unknown,
}

impl Finding {
    pub fn message(&self, of_mutant: bool) -> Message {
        match (self, of_mutant) {
            (Finding::Calls(calls), _) => {
                msg!("finding.calls", calls = calls.iter().map(|call| format!("`{call}`")).collect::<Vec<_>>())
            }
            (Finding::Impossible, false) => msg!("finding.infeasible"),
            (Finding::Impossible, true) => msg!("finding.equivalent"),
            (Finding::Bounded(size), false) => msg!("finding.infeasible-bounded", size = *size),
            (Finding::Bounded(size), true) => msg!("finding.equivalent-bounded", size = *size),
            (Finding::Unknown, _) => msg!("finding.unknown"),
        }
    }

    pub fn is_undecided(&self) -> bool {
        matches!(self, Finding::Bounded(_) | Finding::Unknown)
    }

    /// For choosing between two: an input beats a proof, and a proof what is undecided.
    pub fn rank(&self) -> (u8, u32) {
        match self {
            Finding::Unknown => (0, 0),
            Finding::Bounded(size) => (1, *size),
            Finding::Impossible => (2, 0),
            Finding::Calls(_) => (3, 0),
        }
    }
}
