//! A line of text that is previewed as it is typed, and takes effect when it is finished.
//!
//! Enter, leaving the field, a click elsewhere and any other change to the document finish it. Escape takes it back.
//! Until then the field has the attribute `data-typing`, by which the page finds it, in a panel too.

use crate::after_release;
use crate::browser::find_all;
use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement, HtmlInputElement, InputEvent, KeyboardEvent};

/// Sent to the window when [`has_unsaved_text`] may have changed.
pub const TYPED: &str = "typed";

/// What happens in a [`TextField`]. The page's and the panels' `typing` turn these into one edit of the document.
pub enum Typing {
    Started,
    /// The whole text so far. It stands in place of the last one, not on top of it.
    Changed(String),
    Finished(String),
    Cancelled,
}

#[component]
pub fn TextField(
    /// What it shows while nothing is being typed.
    #[prop(into)]
    value: Signal<String>,
    /// Says whether the document now holds the text.
    #[prop(into)]
    typed: Callback<Typing, bool>,
    label: String,
    #[prop(optional, into)] id: Option<String>,
    #[prop(optional, into)] class: Signal<&'static str>,
    #[prop(optional, into)] placeholder: MaybeProp<String>,
    #[prop(optional, into)] locked: Signal<bool>,
    #[prop(optional, into)] invalid: Signal<bool>,
    /// Its width in letters.
    #[prop(optional, into)]
    size: MaybeProp<usize>,
) -> impl IntoView {
    let field = NodeRef::<html::Input>::new();
    let being_typed = move || field.try_get_untracked().flatten().filter(|input| input.has_attribute("data-typing"));
    let before = StoredValue::new(String::new());
    let end = move |ending: fn(String) -> Typing| {
        let Some(input) = being_typed() else { return };
        let _ = input.remove_attribute("data-typing");
        typed.try_run(ending(input.value()));
        value.try_get_untracked().inspect(|value| input.set_value(value));
        announce();
    };
    let on_input = move |event: Event| {
        let input: HtmlInputElement = event_target(&event);
        if being_typed().is_none() {
            finish_typing();
            before.set_value(value.get_untracked());
            typed.run(Typing::Started);
        }
        let is_held = typed.run(Typing::Changed(input.value()));
        let _ = input.set_attribute("data-typing", if is_held { "held" } else { "unsaved" });
        // Once the browser has undone all the typing, further steps back are the document's.
        let is_undo = event.dyn_ref::<InputEvent>().is_some_and(|event| event.input_type() == "historyUndo");
        if is_undo && input.value() == *before.read_value() { end(|_| Typing::Cancelled) } else { announce() }
    };
    let on_key = move |event: KeyboardEvent| match &*event.key() {
        _ if event.is_composing() || being_typed().is_none() => {}
        "Enter" => end(Typing::Finished),
        "Escape" => {
            event.stop_propagation();
            end(|_| Typing::Cancelled);
        }
        _ => {}
    };
    // A look at another window blurs the field too, but leaves it the active element.
    let leave = move || {
        if being_typed().is_some_and(|input| document().active_element().as_ref() != Some(&input)) {
            end(Typing::Finished);
        }
    };
    let shown = move || {
        let value = value.get();
        being_typed().map_or(value, |input| input.value())
    };
    view! {
        <input
            id=id
            class=class
            node_ref=field
            aria-label=label
            aria-invalid=move || invalid.get().then_some("true")
            placeholder=move || placeholder.get()
            size=move || size.get()
            readonly=locked
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
            enterkeyhint="done"
            prop:value=shown
            on:input=on_input
            on:keydown=on_key
            on:blur=move |_| after_release(leave)
            on:finish=move |_: Event| end(Typing::Finished)
        />
    }
}

/// Finishes the text that is being typed, if any is. The focus stays where it is.
pub fn finish_typing() {
    if let Ok(Some(field)) = document().query_selector("input[data-typing]") {
        let _ = Event::new("finish").and_then(|event| field.dispatch_event(&event));
    }
}

/// Whether text has been typed that is stored nowhere: in a field, in a form that has not been sent, or in a draft.
pub fn has_unsaved_text() -> bool {
    let is_filled =
        |field: &HtmlElement| js_sys::Reflect::get(field, &"value".into()).is_ok_and(|text| text.is_truthy());
    !find_all("html[data-unsaved], input[data-typing=unsaved]").is_empty()
        || find_all("form[data-own-undo] :is(input, textarea)").iter().any(is_filled)
}

/// Tells the page whether storage has refused a panel's drafts.
pub fn note_unsaved_drafts(are_unsaved: bool) {
    document().document_element().map(|root| root.toggle_attribute_with_force("data-unsaved", are_unsaved));
    announce();
}

fn announce() {
    let _ = Event::new(TYPED).and_then(|event| window().dispatch_event(&event));
}
