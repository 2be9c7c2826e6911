//! What surrounds the workspaces: the header, notices and dialogs, the language and the theme.

mod copy_dialog;
mod glossary;
mod header;
pub mod language;
mod notice;
mod presenter_bar;
mod qr;
mod screens;
pub mod shortcuts;
mod theme;

use crate::reactive::when;
use crate::state::presenting;
use crate::storage::files;
use leptos::prelude::*;

/// Everything that is on the page, in the current language.
pub fn page() -> AnyView {
    let is_presenting = presenting().is_on;
    view! {
        {when(move || is_presenting.get(), presenter_bar::presenter_bar)}
        {when(move || !is_presenting.get(), header::header)}
        {notice::storage_warning()}
        {screens::current()}
        {notice::notice()}
        {glossary::glossary()}
        {copy_dialog::copy_dialog()}
        {files().view()}
    }
    .into_any()
}
