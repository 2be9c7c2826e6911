//! The design workspace: the [`editor`] on the left, the [`results`] on the right, and in both the views of
//! [`conditions`].

mod conditions;
mod editor;
mod problems;
mod results;

use crate::run::SourceSlot;
use leptos::prelude::*;

pub fn workspace() -> AnyView {
    provide_context(SourceSlot::default());
    (editor::editor(), results::results()).into_any()
}
