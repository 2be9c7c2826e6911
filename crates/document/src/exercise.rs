//! The `[exercise]` table, which poses a question about a document's first model or about its code.
//!
//! It names blocks only by their labels, such as `A1`, so renaming or translating them changes nothing in it.

use crate::{Comments, Convention, Criterion, Selection, choice};
use serde::{Deserialize, Serialize};

choice! {
    /// What the student is asked to do.
    ExerciseKind {
        Count = "count", Requirements = "requirements", Overlap = "overlap", Gap = "gap", Repair = "repair",
        Infeasible = "infeasible", Suite = "suite", Revise = "revise", Edges = "edges", Mutant = "mutant",
        Model = "model", Boundaries = "boundaries", Table = "table", Design = "design", Junit = "junit"
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exercise {
    pub kind: ExerciseKind,
    /// The story. The task itself follows from the other fields.
    pub prompt: String,
    pub hints: Vec<String>,
    /// Shown once it is solved.
    pub explanation: String,
    pub criterion: Criterion,
    /// The t of [`Criterion::Twc`].
    pub strength: u32,
    /// That of [`Criterion::Bva`]. A saved draft of format 1 may lack it.
    #[serde(default = "usual_convention")]
    pub convention: Convention,
    /// The most tests that an answer may have; 0 allows any number.
    pub limit: u32,
    /// Labels: the tests that a suite starts with, or the one block whose variation is to be revised.
    pub given: Vec<String>,
    /// Whether each test of a suite must give values, and not only blocks.
    #[serde(default)]
    pub values: bool,
    pub comments: Comments,
}

fn usual_convention() -> Convention {
    Selection::default().convention
}

impl Exercise {
    pub fn new(kind: ExerciseKind) -> Self {
        let Selection { criterion, strength, convention, .. } = Selection::default();
        let (prompt, hints, explanation, limit, given, values, comments) = Default::default();
        Self { kind, prompt, hints, explanation, criterion, strength, convention, limit, given, values, comments }
    }

    pub fn selection(&self) -> Selection {
        let criterion = match self.kind {
            ExerciseKind::Revise => Criterion::Bcc,
            ExerciseKind::Boundaries => Criterion::Bva,
            ExerciseKind::Table => Criterion::Dt,
            _ => self.criterion,
        };
        Selection { criterion, strength: self.strength.max(1), convention: self.convention, ..Selection::default() }
    }
}

impl ExerciseKind {
    /// Whether its answer is, or leads to, a number of tests that [`Exercise::limit`] can bound.
    pub fn counts_tests(self) -> bool {
        matches!(self, Self::Suite | Self::Edges | Self::Mutant | Self::Model | Self::Table | Self::Design)
    }

    /// Whether [`Exercise::criterion`] matters to it.
    pub fn has_criterion(self) -> bool {
        matches!(self, Self::Count | Self::Requirements | Self::Infeasible | Self::Suite | Self::Junit)
            || self.hides_code()
    }

    /// Whether students work from the specification alone.
    pub fn hides_code(self) -> bool {
        matches!(self, Self::Model | Self::Design)
    }
}
