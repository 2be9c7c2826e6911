//! A sheet in the page: the lecturer writes it and gives it out, and the student answers it and hands it in.

mod editor;
mod hand_in;
mod homework;
mod publish;
mod student;

pub use editor::{add_to_sheet, editor, new_sheet};
pub use student::student_view;

use crate::state::Workbench;
use partwise_document::Sheet;

fn change(bench: Workbench, field: &str, change: impl FnOnce(&mut Sheet)) {
    bench.edit(field, |document| document.sheet.as_mut().map(change));
}
