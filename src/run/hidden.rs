//! What would give away the number of tests while a presenter hides it.

use super::state::state;
use crate::i18n::t;
use crate::reactive::when;
use crate::state::presenting;
use crate::widgets::button;
use leptos::prelude::*;

/// `content`, or the question to the room in its place.
pub fn unless_hidden(content: fn() -> AnyView) -> AnyView {
    let (state, presenting) = (state(), presenting());
    let question = move || {
        view! {
            <div class="run-guess">
                <p class="muted">{t!("present.guess")}</p>
                {button("button", t!("present.reveal"), move || presenting.reveal())}
            </div>
        }
        .into_any()
    };
    (when(move || state.hides_tests.get(), question), when(move || !state.hides_tests.get(), content)).into_any()
}
