//! What a view has on show, such as a chosen measure. It is kept in the selection, so it outlasts the view and a reload,
//! and travels in the link as `&view.NAME=VALUE`. Names and values are therefore released, like any part of a link.

use super::workbench::Workbench;
use crate::reactive::{memo, set_if_new};
use leptos::prelude::*;

/// The number of the Java file that the editor shows.
pub const SHOWN_FILE: &str = "file";
/// Where the tests that are run come from.
pub const TEST_SOURCE: &str = "run-tests";

impl Workbench {
    /// A signal that is kept in step with the option `name`. An absent option is the empty text, so `write` gives that
    /// for the usual value. `read` must take any text, because a link may hold any.
    pub fn view_option<T: Clone + PartialEq + Send + Sync + 'static>(
        self,
        name: &'static str,
        read: impl Fn(&str) -> T + Send + Sync + 'static,
        write: impl Fn(&T) -> String + 'static,
    ) -> RwSignal<T> {
        let kept = memo(move || read(self.selection.read().option(name)));
        let value = RwSignal::new(kept.get_untracked());
        Effect::watch(move || kept.get(), move |kept, _, _| set_if_new(value, kept.clone()), false);
        let keep = move |value: &T, _: Option<&T>, _| {
            if *value != kept.get_untracked() {
                self.selection.write().set_option(name, &write(value));
            }
        };
        Effect::watch(move || value.get(), keep, false);
        value
    }

    pub fn view_text(self, name: &'static str) -> RwSignal<String> {
        self.view_option(name, str::to_owned, String::clone)
    }

    /// Usually off.
    pub fn view_flag(self, name: &'static str) -> RwSignal<bool> {
        self.view_option(name, |text| text == "on", |&is_on| if is_on { "on" } else { "" }.into())
    }

    /// An index into `words`, usually 0.
    pub fn view_choice(self, name: &'static str, words: &'static [&'static str]) -> RwSignal<usize> {
        let read = move |text: &str| words.iter().position(|&word| word == text).unwrap_or(0);
        self.view_option(name, read, move |&index| if index == 0 { "" } else { words[index] }.into())
    }
}
