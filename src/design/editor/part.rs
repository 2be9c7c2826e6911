//! The parts of the form, and their numbers among the lectures' five steps.

use crate::i18n::t;
use leptos::prelude::*;

pub fn step_heading(step: usize, title: AnyView) -> AnyView {
    view! {
        <h3 class="step">
            <span title=t!("editor.step", number = step)>{step}</span>
            " "
            {title}
        </h3>
    }
    .into_any()
}

/// `aside` stands at the end of the heading's line.
pub fn part(class: &'static str, heading: AnyView, aside: AnyView, body: AnyView) -> AnyView {
    view! {
        <section class=class>
            <div class="editor-part-head">{heading} <div class="card-aside editing">{aside}</div></div>
            {body}
        </section>
    }
    .into_any()
}
