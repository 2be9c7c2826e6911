//! A requirement that a suite does not meet.

use partwise_audit::TooHard;
use partwise_combinatorics::Cell;
use partwise_message::{Diagnostic, Field, Message, msg};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Missing {
    pub cells: Vec<Cell>,
    /// Unless it is a mere combination: the block that it is about, and what the test is for.
    pub why: Option<(Option<Cell>, Message)>,
    /// For a boundary value: its characteristic, and its [key](partwise_suites::BoundaryTest::key).
    pub value: Option<(usize, String)>,
}

impl Missing {
    pub(super) fn of(cells: Vec<Cell>) -> Self {
        Self { cells, why: None, value: None }
    }
}

pub(super) fn too_hard(_: TooHard) -> Diagnostic {
    Diagnostic::error(msg!("grade.too-large")).hint(msg!("plan.hint-lower")).in_field(Field::Model)
}
