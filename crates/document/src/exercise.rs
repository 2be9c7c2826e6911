//! The `[exercise]` table, which poses a question about a document's first model or about its code.
//!
//! It names blocks only by their labels, such as `A1`, so renaming or translating them changes nothing in it.

use crate::{Comments, Criterion, Model, Selection, block_label, choice, read_block_label};
use partwise_combinatorics::Cell;
use partwise_message::{Diagnostic, msg};
use serde::{Deserialize, Serialize};

choice! {
    /// What the student is asked to do.
    ExerciseKind {
        Count = "count", Requirements = "requirements", Overlap = "overlap", Gap = "gap", Repair = "repair",
        Infeasible = "infeasible", Suite = "suite", Revise = "revise", Edges = "edges", Mutant = "mutant",
        Model = "model"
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
    /// The most tests that an answer may have; 0 allows any number.
    pub limit: u32,
    /// Labels: the tests that a suite starts with, or the one block whose variation is to be revised.
    pub given: Vec<String>,
    pub comments: Comments,
}

impl Exercise {
    pub fn new(kind: ExerciseKind) -> Self {
        let Selection { criterion, strength, .. } = Selection::default();
        let (prompt, hints, explanation, given, comments) = Default::default();
        Self { kind, prompt, hints, explanation, criterion, strength, limit: 0, given, comments }
    }

    pub fn selection(&self) -> Selection {
        let criterion = if self.kind == ExerciseKind::Revise { Criterion::Bcc } else { self.criterion };
        Selection { criterion, strength: self.strength.max(1), ..Selection::default() }
    }
}

/// As `A1 B3`.
pub fn cell_labels(cells: &[Cell]) -> String {
    cells.iter().map(|&(column, block)| block_label(column, block.into())).collect::<Vec<_>>().join(" ")
}

impl Model {
    /// Every block, in order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let columns = self.characteristics.iter().enumerate();
        columns.flat_map(|(column, each)| (0..each.blocks.len() as u16).map(move |block| (column, block)))
    }

    /// The reverse of [`cell_labels`].
    pub fn labelled_cells(&self, labels: &str) -> Result<Vec<Cell>, Diagnostic> {
        let cell = |label: &str| {
            let exists = |&(column, block): &Cell| {
                self.characteristics.get(column).is_some_and(|each| usize::from(block) < each.blocks.len())
            };
            let found = read_block_label(label).filter(exists);
            found.ok_or_else(|| Diagnostic::error(msg!("exercise.unknown-label", label = label)))
        };
        labels.split([' ', ',']).filter(|label| !label.is_empty()).map(cell).collect()
    }
}

impl ExerciseKind {
    /// Whether its answer is, or leads to, a number of tests that [`Exercise::limit`] can bound.
    pub fn counts_tests(self) -> bool {
        matches!(self, Self::Suite | Self::Edges | Self::Mutant | Self::Model)
    }

    /// Whether [`Exercise::criterion`] matters to it.
    pub fn has_criterion(self) -> bool {
        matches!(self, Self::Count | Self::Requirements | Self::Infeasible | Self::Suite | Self::Model)
    }
}
