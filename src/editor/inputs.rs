//! The form's text fields. What the document refuses stays in the field, with the reason beside it.

use crate::{derived::derived, meaning::meanings, workbench::workbench};
use leptos::{html, prelude::*};
use partwise_document::{block_label, split_names};
use partwise_kit::{memo, problem, problem_with, set_if_new};
use partwise_message::{Diagnostic, Field};
use web_sys::{ClipboardEvent, HtmlInputElement, KeyboardEvent};

/// Where a field puts the reason why its text was refused.
#[derive(Clone, Copy, Default)]
pub struct Refusal(RwSignal<Option<Diagnostic>>);

impl Refusal {
    fn note(self, result: Result<(), Diagnostic>) -> bool {
        let accepted = result.is_ok();
        self.0.try_set(result.err());
        accepted
    }

    pub fn view(self) -> AnyView {
        (move || self.0.read().as_ref().map(problem)).into_any()
    }
}

pub type Attempt = Callback<String, Result<(), Diagnostic>>;

/// A name that changes with every keystroke. A refused name gives way to the last good one when the field is left.
#[component]
pub fn NameInput(
    #[prop(into)] id: String,
    label: String,
    #[prop(into)] name: Signal<String>,
    #[prop(into)] rename: Attempt,
    refusal: Refusal,
    #[prop(default = "inline name")] class: &'static str,
    #[prop(optional, into)] locked: Signal<bool>,
) -> impl IntoView {
    let refused_anywhere = workbench().refused;
    let (input, refused) = (NodeRef::<html::Input>::new(), RwSignal::new(false));
    let settle = move |result| {
        let accepted = refusal.note(result);
        refused.try_maybe_update(|refused| (std::mem::replace(refused, !accepted) == accepted, ()));
        set_if_new(refused_anywhere, !accepted);
    };
    // Names are trimmed, so writing one back as it is typed would eat the space before the next word.
    let shown = move || {
        let (name, typed) = (name.get(), input.get_untracked().map(|input| input.value()));
        typed.filter(|typed| typed.trim() == name).unwrap_or(name)
    };
    let restore = move || {
        if let (Some(input), Some(name)) = (input.try_get_untracked().flatten(), name.try_get_untracked()) {
            input.set_value(&name);
        }
        settle(Ok(()));
    };
    view! {
        <input
            id=id
            class=class
            node_ref=input
            aria-label=label
            aria-invalid=move || refused.get().to_string()
            autocomplete="off"
            spellcheck="false"
            readonly=locked
            size=move || name.read().chars().count().max(2)
            prop:value=shown
            on:input:target=move |event| settle(rename.run(event.target().value()))
            on:blur=move |_| restore()
            on:keydown=move |event| {
                if matches!(&*event.key(), "Escape" | "Enter") {
                    restore()
                }
            }
        />
    }
}

/// A field that adds what it holds on Enter, on leaving it, at a comma, or when a list is pasted.
#[component]
pub fn AddInput(
    id: String,
    label: String,
    #[prop(into)] placeholder: Signal<String>,
    /// The placeholder while it has the focus.
    prompt: String,
    class: &'static str,
    #[prop(into)] add: Attempt,
    refusal: Refusal,
) -> impl IntoView {
    let focused = RwSignal::new(false);
    let submit = move |input: HtmlInputElement, text: String| {
        input.set_value("");
        if !refusal.note(if text.trim().is_empty() { Ok(()) } else { add.try_run(text.clone()).unwrap_or(Ok(())) }) {
            input.set_value(&text);
        }
    };
    let on_key = move |event: KeyboardEvent| {
        let input: HtmlInputElement = event_target(&event);
        let text = input.value();
        // A comma inside a bracket or quote that is still open belongs to the name.
        let ends_name = || split_names(&format!("{text}, x)\"'")).len() > split_names(&text).len();
        if !event.is_composing() && (event.key() == "Enter" || (event.key() == "," && ends_name())) {
            event.prevent_default();
            submit(input, text);
        } else if event.key() == "Escape" {
            submit(input, String::new());
        }
    };
    let on_paste = move |event: ClipboardEvent| {
        let pasted = event.clipboard_data().and_then(|data| data.get_data("text/plain").ok()).unwrap_or_default();
        let input: HtmlInputElement = event_target(&event);
        if input.value().trim().is_empty() && split_names(&pasted).len() > 1 {
            event.prevent_default();
            submit(input, pasted);
        }
    };
    view! {
        <input
            id=id
            class=class
            aria-label=label
            placeholder=move || if focused.get() { prompt.clone() } else { placeholder.get() }
            autocomplete="off"
            autocapitalize="off"
            enterkeyhint="done"
            on:keydown=on_key
            on:paste=on_paste
            on:focus=move |_| focused.set(true)
            on:blur:target=move |event| {
                focused.try_set(false);
                submit(event.target(), event.target().value());
            }
        />
    }
}

pub fn notes(label: String, text: Memo<String>, typed: impl Fn(String) + 'static) -> AnyView {
    view! {
        <textarea
            class="inline notes"
            rows="2"
            aria-label=label.clone()
            placeholder=label
            prop:value=text
            on:input:target=move |event| typed(event.target().value())
        ></textarea>
    }
    .into_any()
}

/// A Java condition. It reads as text and wraps, but has no line breaks.
pub fn condition(
    label: String,
    prompt: String,
    text: Signal<String>,
    field: Field,
    typed: impl Fn(String) + 'static,
) -> AnyView {
    fn boxed(label: String, prompt: String, text: Signal<String>, field: Field, typed: Box<dyn Fn(String)>) -> AnyView {
        let problems = problems_at(move |at| at == field);
        view! {
            <textarea
                class="inline code when"
                rows="1"
                aria-label=label
                aria-invalid=move || problems.read().iter().any(Diagnostic::is_error).to_string()
                placeholder=prompt
                spellcheck="false"
                autocapitalize="off"
                prop:value=text
                on:keydown=|event| {
                    if event.key() == "Enter" {
                        event.prevent_default()
                    }
                }
                on:input:target=move |event| typed(event.target().value())
            ></textarea>
        }
        .into_any()
    }
    boxed(label, prompt, text, field, Box::new(typed))
}

/// The same after its label.
pub fn labelled_condition(
    label: String,
    prompt: String,
    text: Signal<String>,
    field: Field,
    typed: impl Fn(String) + 'static,
) -> AnyView {
    view! {
        <label class="condition">
            <span>{label.clone()}</span>
            {condition(label, prompt, text, field, typed)}
        </label>
    }
    .into_any()
}

/// The engine's problems at some fields of the document.
pub fn problems_at(is_here: impl Fn(Field) -> bool + Send + Sync + 'static) -> Memo<Vec<Diagnostic>> {
    let (of_model, meanings) = (derived().problems, meanings());
    memo(move || {
        of_model
            .get()
            .into_iter()
            .chain(meanings.problems.get())
            .filter(|problem| is_here(problem.place.field))
            .collect()
    })
}

pub fn listed(problems: Memo<Vec<Diagnostic>>) -> AnyView {
    const MOST: usize = 5;
    let placed = |found: &Diagnostic| {
        let block = match found.place.field {
            Field::When(column, block) | Field::Values(column, block) => {
                Some(block_label(column as usize, block as usize))
            }
            _ => None,
        };
        problem_with(found, block.map(|label| view! { <b>{label}</b> }).into_any())
    };
    (move || problems.read().iter().take(MOST).map(placed).collect_view()).into_any()
}
