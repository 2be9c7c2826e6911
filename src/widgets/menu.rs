//! A button that unfolds a panel. Escape, a choice, or a click or focus elsewhere folds it.

use super::typing::finish_typing;
use crate::browser::{arrow_target, closest, find_all};
use gloo::events::{EventListener, EventListenerOptions};
use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement, KeyboardEvent, Node};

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
            event.prevent_default();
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
        let follow = move || {
            if let (Some(Some(panel)), Some(Some(opener))) = (panel.try_get_untracked(), opener.try_get_untracked()) {
                place(&panel, &opener);
            }
        };
        panel.on_load(move |_| follow());
        let capture = EventListenerOptions::run_in_capture_phase();
        StoredValue::new_local(
            ["scroll", "resize"]
                .map(|kind| EventListener::new_with_options(&window(), kind, capture, move |_| follow())),
        );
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

/// Puts the panel below its button, or above it if there is more room, and if it can inside the button's pane. The
/// panel's position is fixed, so that a part that scrolls does not cut it off.
fn place(panel: &HtmlElement, opener: &HtmlElement) {
    const MARGIN: f64 = 4.0;
    let Ok(Some(frame)) = opener.closest(".pane, body") else { return };
    let (frame, button) = (frame.get_bounding_client_rect(), opener.get_bounding_client_rect());
    let set = |name, pixels: f64| _ = panel.style().set_property(name, &format!("{pixels}px"));
    let (above, below) = (button.top() - frame.top() - 2.0 * MARGIN, frame.bottom() - button.bottom() - 2.0 * MARGIN);
    let goes_up = f64::from(panel.scroll_height()) > below && above > below;
    set("max-height", if goes_up { above } else { below });
    // An ancestor may move the origin of fixed positions, so that is measured.
    ["left", "top"].into_iter().for_each(|side| set(side, 0.0));
    let own = panel.get_bounding_client_rect();
    set("left", button.left().min(frame.right() - own.width() - MARGIN).max(MARGIN) - own.left());
    set("top", if goes_up { button.top() - MARGIN - own.height() } else { button.bottom() + MARGIN } - own.top());
}

/// A choice in a [`Menu`].
pub fn menu_item(text: String, chosen: impl Fn() + 'static) -> AnyView {
    super::controls::button("item", text, chosen)
}
