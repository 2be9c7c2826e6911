//! Grading, exercises and hand-ins.

mod categories;
mod enumerated;
mod exercises;
mod grading;
mod reports;
mod sheets;
mod undecided;
mod values;
mod writing;

use partwise_document::{Criterion, Selection};

fn by(criterion: Criterion, model: usize) -> Selection {
    Selection { criterion, model, ..Selection::default() }
}
