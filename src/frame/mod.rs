//! What surrounds the workspaces: the header, notices and dialogs, the language and the theme.

mod copy_dialog;
mod file_menu;
mod header;
mod help;
pub mod language;
mod navigation;
mod notice;
mod presenter_bar;
mod qr;
mod screens;
mod shortcuts;
mod starting;
mod theme;

use crate::reactive::when;
use crate::state::presenting;
use crate::storage::files;
use leptos::prelude::*;

/// Sets up what must outlast a change of language, which builds [`page`] again.
pub fn start() {
    provide_context(navigation::LastExercise::default());
    provide_context(starting::Starting::start());
    provide_context(crate::classroom::Class::start());
    help::start();
    shortcuts::listen();
}

/// Everything that is on the page, in the current language.
pub fn page() -> AnyView {
    let is_presenting = presenting().is_on;
    view! {
        {when(move || is_presenting.get(), presenter_bar::presenter_bar)}
        {when(move || !is_presenting.get(), header::header)}
        {notice::storage_warning()}
        {screens::current()}
        {navigation::foot()}
        {starting::dialog()}
        {notice::notice()}
        {help::dialog()}
        {copy_dialog::copy_dialog()}
        {files().view()}
    }
    .into_any()
}
