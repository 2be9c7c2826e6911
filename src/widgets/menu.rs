//! A button that unfolds a panel. Escape, a choice, or a click or focus elsewhere folds it.

use super::typing::finish_typing;
use crate::browser::{arrow_target, closest, find_all};
use gloo::events::EventListener;
use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, KeyboardEvent, Node};

#[component]
pub fn Menu(
    /// What the button shows.
    #[prop(into)]
    text: Signal<String>,
    /// The button's accessible name, where the text is only a sign.
    #[prop(optional, into)]
    label: MaybeProp<String>,
    #[prop(optional, into)] id: Option<String>,
    #[prop(default = "quiet unfolds")] class: &'static str,
    children: ChildrenFn,
) -> impl IntoView {
    let open = RwSignal::new(false);
    let (whole, opener) = (NodeRef::<html::Div>::new(), NodeRef::<html::Button>::new());
    let fold = move || {
        opener.try_get_untracked().flatten().map(|opener| opener.focus());
        open.try_set(false);
    };
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Escape" && open.get_untracked() {
            fold();
        } else if closest(&event, "input, select, textarea").is_none() {
            let items = find_all(".menu-panel .item:enabled");
            let current = items.iter().position(|item| item.matches(":focus") == Ok(true));
            let start = if event.key() == "ArrowUp" { 0 } else { items.len() };
            if let Some(next) = arrow_target(&event.key(), current.unwrap_or(start), items.len()) {
                event.prevent_default();
                let _ = items[next].focus();
            }
        }
    };
    let panel = move || {
        let fold_if_outside = move |event: &Event| {
            let target = event.target().and_then(|target| target.dyn_into::<Node>().ok());
            if whole.try_get_untracked().flatten().is_some_and(|whole| !whole.contains(target.as_ref())) {
                finish_typing();
                open.set(false);
            }
        };
        StoredValue::new_local(
            ["pointerdown", "focusin"].map(|kind| EventListener::new(&document(), kind, fold_if_outside)),
        );
        let panel = NodeRef::<html::Div>::new();
        panel.on_load(keep_on_screen);
        let on_click = move |event: web_sys::MouseEvent| closest(&event, ".item").into_iter().for_each(|_| fold());
        view! {
            <div class="menu-panel" node_ref=panel on:click=on_click>
                {untrack(|| children())}
            </div>
        }
    };
    view! {
        <div class="menu" node_ref=whole on:keydown=on_key>
            <button
                type="button"
                id=id
                class=class
                node_ref=opener
                aria-label=move || label.get()
                aria-expanded=move || open.get().to_string()
                on:click=move |_| open.update(|open| *open = !*open)
            >
                {text}
            </button>
            {move || open.get().then(&panel)}
        </div>
    }
}

fn keep_on_screen(panel: web_sys::HtmlDivElement) {
    const MARGIN: f64 = 8.0;
    let screen = document().document_element().map_or(0, |root| root.client_width());
    let overhang = panel.get_bounding_client_rect().right() + MARGIN - f64::from(screen);
    if overhang > 0.0 {
        let _ = web_sys::HtmlElement::style(&panel).set_property("left", &format!("-{}px", overhang as i32));
    }
}

/// A choice in a [`Menu`].
pub fn menu_item(text: String, chosen: impl Fn() + 'static) -> AnyView {
    super::controls::button("item", text, chosen)
}
