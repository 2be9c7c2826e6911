//! A line of text that is previewed as it is typed, and takes effect when it is finished.
//!
//! Enter, leaving the field, a click elsewhere and any other change to the document finish it. Escape takes it back.
//! At most one field is being typed in at a time.

use crate::browser::{after_release, find_all};
use leptos::prelude::*;
use leptos::{ev, html};
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, EventTarget, HtmlElement, InputEvent, KeyboardEvent};

#[wasm_bindgen]
extern "C" {
    /// An `input` or a `textarea`.
    #[wasm_bindgen(extends = Element, extends = EventTarget)]
    #[derive(PartialEq)]
    type Control;
    #[wasm_bindgen(method, getter)]
    fn value(this: &Control) -> String;
    #[wasm_bindgen(method, setter)]
    fn set_value(this: &Control, text: &str);
}

type FieldRef = NodeRef<html::Custom<&'static str>>;

fn control(field: FieldRef) -> Option<Control> {
    field.try_get_untracked()?.map(JsCast::unchecked_into)
}

/// What happens in a [`TextField`]. The workbench turns a series of these into one edit of the document.
pub enum Typing {
    Started,
    /// The whole text so far. It stands in place of the last one, not on top of it.
    Changed(String),
    Finished(String),
    Cancelled,
}

/// A field whose text is not finished yet.
#[derive(Clone, Copy)]
struct Unfinished {
    field: FieldRef,
    /// Whether the document holds the text as a preview, so that it is saved.
    is_previewed: bool,
    finish: Callback<()>,
}

thread_local! {
    static UNFINISHED: ArcRwSignal<Option<Unfinished>> = ArcRwSignal::new(None);
}

/// The field that is being typed in, unless it has been taken off the page.
fn unfinished() -> Option<(Control, Unfinished)> {
    let unfinished = UNFINISHED.with(|unfinished| unfinished.get_untracked())?;
    Some((control(unfinished.field)?, unfinished))
}

fn set_unfinished(now: Option<Unfinished>) {
    UNFINISHED.with(|unfinished| unfinished.set(now));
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
    /// Whether a long text goes on in further lines. It still holds no line breaks.
    #[prop(optional)]
    wraps: bool,
) -> impl IntoView {
    let field = FieldRef::new();
    let being_typed = move || control(field).filter(|own| unfinished().is_some_and(|(input, _)| input == *own));
    let before = StoredValue::new(String::new());
    let end = move |ending: fn(String) -> Typing| {
        let Some(input) = being_typed() else { return };
        set_unfinished(None);
        typed.try_run(ending(input.value()));
        value.try_get_untracked().inspect(|value| input.set_value(value));
    };
    let finish = Callback::new(move |()| end(Typing::Finished));
    let on_input = move |event: Event| {
        let input: Control = event_target(&event);
        if input.value().contains('\n') {
            input.set_value(&input.value().replace('\n', " "));
        }
        if being_typed().is_none() {
            finish_typing();
            before.set_value(value.get_untracked());
            typed.run(Typing::Started);
        }
        let is_previewed = typed.run(Typing::Changed(input.value()));
        set_unfinished(Some(Unfinished { field, is_previewed, finish }));
        // Once the browser has undone all the typing, further steps back are the document's.
        let is_undo = event.dyn_ref::<InputEvent>().is_some_and(|event| event.input_type() == "historyUndo");
        if is_undo && input.value() == *before.read_value() {
            end(|_| Typing::Cancelled);
        }
    };
    let on_key = move |event: KeyboardEvent| match &*event.key() {
        _ if event.is_composing() => {}
        "Enter" => {
            if wraps {
                event.prevent_default();
            }
            end(Typing::Finished);
        }
        "Escape" if being_typed().is_some() => {
            event.stop_propagation();
            end(|_| Typing::Cancelled);
        }
        _ => {}
    };
    // A look at another window blurs the field too, but leaves it the active element.
    let leave = move || {
        if being_typed().is_some_and(|input| document().active_element() != Some(input.into())) {
            end(Typing::Finished);
        }
    };
    let shown = move || {
        let value = value.get();
        being_typed().map_or(value, |input| input.value())
    };
    html::custom(if wraps { "textarea" } else { "input" })
        .node_ref(field)
        .id(id)
        .class(class)
        .aria_label(label)
        .aria_invalid(move || invalid.get().then_some("true"))
        .attr("placeholder", move || placeholder.get())
        .attr("rows", wraps.then_some("1"))
        .attr("readonly", locked)
        .attr("autocomplete", "off")
        .autocapitalize("off")
        .spellcheck("false")
        .enterkeyhint("done")
        .prop("value", shown)
        .on(ev::input, on_input)
        .on(ev::keydown, on_key)
        .on(ev::blur, move |_| after_release(leave))
}

/// Finishes the text that is being typed, if any is. The focus stays where it is.
pub fn finish_typing() {
    unfinished().inspect(|(_, unfinished)| unfinished.finish.run(()));
}

/// Whether the event comes from the field that is being typed in.
pub fn is_typing_in(event: &Event) -> bool {
    unfinished().is_some_and(|(input, _)| event.target() == Some(input.into()))
}

/// Whether text has been typed that is stored nowhere: in a [`TextField`], or in a form that has not been sent.
/// Only the former is tracked.
pub fn has_unsaved_text() -> bool {
    UNFINISHED.with(|unfinished| unfinished.track());
    let is_filled =
        |field: &HtmlElement| js_sys::Reflect::get(field, &"value".into()).is_ok_and(|text| text.is_truthy());
    unfinished().is_some_and(|(_, unfinished)| !unfinished.is_previewed)
        || find_all("form[data-own-undo] :is(input, textarea)").iter().any(is_filled)
}
