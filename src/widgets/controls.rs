//! Small controls. Those used in many places box their callbacks: a generic function is compiled once for each
//! closure that it is called with, and every copy delays the first table.

use crate::browser::{arrow_target, focus};
use crate::reactive::memo;
use leptos::html;
use leptos::prelude::*;
use std::rc::Rc;
use web_sys::KeyboardEvent;

pub fn button(class: &'static str, text: String, pressed: impl Fn() + 'static) -> AnyView {
    fn boxed(class: &'static str, text: String, pressed: Box<dyn Fn()>) -> AnyView {
        view! {
            <button type="button" class=class on:click=move |_| pressed()>
                {text}
            </button>
        }
        .into_any()
    }
    boxed(class, text, Box::new(pressed))
}

/// A button that shows only a sign, and says `label` on hover and aloud.
pub fn icon_button(sign: &'static str, label: String, pressed: impl Fn() + 'static) -> AnyView {
    fn boxed(sign: &'static str, label: String, pressed: Box<dyn Fn()>) -> AnyView {
        view! {
            <button type="button" class="icon" title=label.clone() aria-label=label on:click=move |_| pressed()>
                {sign}
            </button>
        }
        .into_any()
    }
    boxed(sign, label, Box::new(pressed))
}

/// A button that folds and unfolds something.
pub fn fold_button(unfolded: RwSignal<bool>, text: impl Fn() -> String + Send + Sync + 'static) -> AnyView {
    let (text, toggle) = (Signal::derive(text), move |_| unfolded.set(!unfolded.get()));
    view! {
        <button type="button" class="quiet" aria-expanded=move || unfolded.get().to_string() on:click=toggle>
            {text}
        </button>
    }
    .into_any()
}

/// A labelled line of text.
pub fn field(label: String, class: &'static str, text: Signal<String>, typed: impl Fn(String) + 'static) -> AnyView {
    fn boxed(label: String, class: &'static str, text: Signal<String>, typed: Box<dyn Fn(String)>) -> AnyView {
        view! {
            <label class="field">
                <span>{label}</span>
                <input
                    class=class
                    spellcheck="false"
                    autocapitalize="off"
                    prop:value=text
                    on:input:target=move |event| typed(event.target().value())
                />
            </label>
        }
        .into_any()
    }
    boxed(label, class, text, Box::new(typed))
}

/// A word that opens the glossary at the entry `key`.
pub fn term(key: &'static str, text: String) -> AnyView {
    view! {
        <button type="button" class="term" data-term=key>
            {text}
        </button>
    }
    .into_any()
}

/// A titled box. `step` is its number among the lectures' five steps, or empty.
pub fn card(step: &'static str, title: impl IntoView + 'static, aside: AnyView, body: AnyView) -> AnyView {
    let title = title.into_any();
    view! {
        <section class="card">
            <div class="card-head">
                <h2 data-step=step>{title}</h2>
                <div class="card-aside">{aside}</div>
            </div>
            {body}
        </section>
    }
    .into_any()
}

/// The reference for a `<dialog>`, which opens as soon as it is on the page, and a function that closes it.
pub fn modal() -> (NodeRef<html::Dialog>, impl Fn() + Copy) {
    let element = NodeRef::<html::Dialog>::new();
    Effect::new(move || _ = element.get().map(|dialog| dialog.show_modal()));
    (element, move || element.get_untracked().iter().for_each(|dialog| dialog.close()))
}

/// A drop-down list that reports the index chosen.
pub fn select(
    label: String,
    options: Vec<String>,
    current: Signal<usize>,
    chosen: impl Fn(usize) + 'static,
) -> AnyView {
    fn boxed(label: String, options: Vec<String>, current: Signal<usize>, chosen: Box<dyn Fn(usize)>) -> AnyView {
        let current = memo(move || current.get());
        let option =
            move |(index, text)| view! { <option prop:selected=move || current.get() == index>{text}</option> };
        view! {
            <select aria-label=label on:change:target=move |event| chosen(event.target().selected_index() as usize)>
                {options.into_iter().enumerate().map(option).collect_view()}
            </select>
        }
        .into_any()
    }
    boxed(label, options, current, Box::new(chosen))
}

/// A row of buttons of which one is pressed. Button `n` gets the id `{id}-{n}`.
pub fn choice(
    id: &'static str,
    label: String,
    options: Vec<String>,
    current: Signal<usize>,
    chosen: impl Fn(usize) + 'static,
) -> AnyView {
    fn boxed(
        id: &'static str,
        label: String,
        options: Vec<String>,
        current: Signal<usize>,
        chosen: Rc<dyn Fn(usize)>,
    ) -> AnyView {
        let current = memo(move || current.get());
        let option = move |(index, text)| {
            let chosen = chosen.clone();
            let pressed = move || (current.get() == index).to_string();
            view! {
                <button type="button" id=format!("{id}-{index}") aria-pressed=pressed on:click=move |_| chosen(index)>
                    {text}
                </button>
            }
        };
        view! {
            <div class="choice" role="group" aria-label=label>
                {options.into_iter().enumerate().map(option).collect_view()}
            </div>
        }
        .into_any()
    }
    boxed(id, label, options, current, Rc::new(chosen))
}

/// A tab list. Tab `n` gets the id `{id}-{n}`; arrow keys move between the tabs.
#[component]
pub fn Tabs(
    id: &'static str,
    label: String,
    #[prop(into)] count: Signal<usize>,
    #[prop(into)] current: Signal<usize>,
    #[prop(into)] chosen: Callback<usize>,
    #[prop(into)] content: Callback<usize, AnyView>,

    #[prop(default = "tabs")] class: &'static str,
) -> impl IntoView {
    let on_key = move |event: KeyboardEvent| {
        if let Some(next) = arrow_target(&event.key(), current.get_untracked(), count.get_untracked()) {
            event.prevent_default();
            chosen.run(next);
            focus(format!("{id}-{next}"));
        }
    };
    let tab = move |index: usize| {
        let selected = move || current.get() == index;
        view! {
            <button
                type="button"
                role="tab"
                id=format!("{id}-{index}")
                aria-selected=move || selected().to_string()
                tabindex=move || if selected() { "0" } else { "-1" }
                on:click=move |_| chosen.run(index)
            >
                {move || content.run(index)}
            </button>
        }
    };
    let count = memo(move || count.get());
    view! {
        <div class=class role="tablist" aria-label=label on:keydown=on_key>
            {move || (0..count.get()).map(tab).collect_view()}
        </div>
    }
}

/// How much of something is done, from 0 to 1. The figures stand beside it, so it is hidden from screen readers.
#[component]
pub fn Bar(#[prop(into)] share: Signal<f64>) -> impl IntoView {
    view! {
        <div class="bar" aria-hidden="true">
            <div style:width=move || format!("{}%", (share.get() * 100.0) as u32)></div>
        </div>
    }
}
