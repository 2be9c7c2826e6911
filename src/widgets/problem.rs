//! Diagnostics, and the box of text that lists its own.

use super::controls::button;
use crate::i18n::{say, t};
use leptos::html;
use leptos::prelude::*;
use partwise_message::{Diagnostic, Span};

/// A diagnostic with its hint.
pub fn problem(diagnostic: &Diagnostic) -> AnyView {
    problem_with(diagnostic, ().into_any())
}

/// The same after a link to its place.
pub fn problem_with(diagnostic: &Diagnostic, place: AnyView) -> AnyView {
    let (class, role) = if diagnostic.is_error() { ("problem error", "alert") } else { ("problem warning", "status") };
    let hint = diagnostic.hint.as_deref().map(say);
    view! {
        <div class=class role=role>
            {place}
            <span>{say(&diagnostic.message)} " " {hint}</span>
        </div>
    }
    .into_any()
}

/// A link that names the line and column at which `span` starts.
pub fn place_link(text: &str, span: Span, pressed: impl Fn() + 'static) -> AnyView {
    let (line, column) = span.line_column(text);
    button("link", t!("place.line-column", line = line, column = column), pressed)
}

/// The ends of `span` as a text box counts them: in UTF-16 units, with a line break as one.
pub fn utf16_range(text: &str, span: Span) -> [u32; 2] {
    [span.start, span.end]
        .map(|byte| text[..text.floor_char_boundary(byte as usize)].replace("\r\n", "\n").encode_utf16().count() as u32)
}

/// A box of code-like text, with its problems below it. Each problem quotes its place and leads to it.
#[component]
pub fn TextArea(
    #[prop(into)] id: String,
    label: String,
    #[prop(into)] text: Signal<String>,
    #[prop(into)] typed: Callback<String>,
    #[prop(optional, into)] problems: Signal<Vec<Diagnostic>>,
    #[prop(optional)] placeholder: Option<String>,
    #[prop(default = "code")] class: &'static str,
) -> impl IntoView {
    const MOST_PROBLEMS: usize = 8;
    let area = NodeRef::<html::Textarea>::new();
    let place = move |span: Span| {
        let text = text.read_untracked();
        let [start, end] = utf16_range(&text, span);
        place_link(&text, span, move || {
            area.get_untracked().map(|area| area.set_selection_range(start, end).and(area.focus()));
        })
    };
    let listed = move |diagnostic: &Diagnostic| problem_with(diagnostic, diagnostic.place.span.map(place).into_any());
    view! {
        <textarea
            id=id
            class=class
            node_ref=area
            aria-label=label
            aria-invalid=move || problems.read().iter().any(Diagnostic::is_error).to_string()
            placeholder=placeholder
            spellcheck="false"
            autocapitalize="off"
            prop:value=text
            on:input:target=move |event| typed.run(event.target().value())
        ></textarea>
        {move || problems.read().iter().take(MOST_PROBLEMS).map(listed).collect_view()}
    }
}
