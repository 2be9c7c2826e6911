//! Panes side by side that fill the window. The dividers between them can be moved, and one pane can take the whole
//! width. A narrow screen shows one pane at a time.
//!
//! Widths depend on the screen, so they are a setting of the device. The maximised pane travels in the link.

use crate::i18n::t;
use crate::reactive::memo;
use crate::state::workbench;
use crate::storage::settings;
use crate::widgets::choice;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent, PointerEvent};

/// The option that names the maximised pane.
const MAXIMISED: &str = "maximised";
/// In percent of the window's width.
const LEAST_WIDTH: f64 = 22.0;
const KEY_STEP: f64 = 2.0;

pub struct Pane {
    /// Its name in links, which no other pane has. Its element has the id `pane-{name}`.
    pub name: &'static str,
    pub title: String,
    /// Its usual width, in percent.
    pub width: f64,
    pub content: AnyView,
}

/// `id` names the widths among the settings. A narrow screen shows the pane with the index `current`.
pub fn panes(id: &'static str, current: Signal<usize>, panes: Vec<Pane>) -> AnyView {
    let names: Vec<_> = panes.iter().map(|pane| pane.name).collect();
    let selection = workbench().selection;
    let maximised = memo(move || names.iter().position(|&name| name == selection.read().option(MAXIMISED)));
    let (current, widths) = (memo(move || current.get()), Widths::new(id, &panes));
    let pane = move |(index, Pane { name, title, content, .. }): (usize, Pane)| {
        view! {
            <section
                class="pane"
                id=format!("pane-{name}")
                aria-label=title
                class:current=move || current.get() == index
                class:maximised=move || maximised.get() == Some(index)
                style:flex-grow=move || widths.now.read()[index].to_string()
            >
                {content}
            </section>
        }
    };
    let titles: Vec<_> = panes.iter().map(|pane| pane.title.clone()).collect();
    let with_divider = |(index, each): (usize, Pane)| {
        (index.checked_sub(1).map(|before| divider(widths, before, &titles[before])), pane((index, each)))
    };
    view! {
        <div class="panes" class:one=move || maximised.read().is_some()>
            {panes.into_iter().enumerate().map(with_divider).collect_view()}
        </div>
    }
    .into_any()
}

/// [`panes`], below the buttons with which a narrow screen switches between them. `id` also names that choice in links,
/// and `usual` is the index of the pane that is shown first.
pub fn switched_panes(id: &'static str, usual: usize, list: Vec<Pane>) -> AnyView {
    let names = StoredValue::new(list.iter().map(|pane| pane.name).collect::<Vec<_>>());
    let current = workbench().view_option(
        id,
        move |text| names.read_value().iter().position(|&name| name == text).unwrap_or(usual),
        move |&index| if index == usual { "" } else { names.read_value()[index] }.into(),
    );
    let titles = list.iter().map(|pane| pane.title.clone()).collect();
    view! {
        <div class="pane-switch">
            {choice(id, t!("pane.list"), titles, current.into(), move |index| current.set(index))}
        </div>
        {panes(id, current.into(), list)}
    }
    .into_any()
}

/// Gives the pane `name` the whole width, and takes that back.
pub fn maximise_button(name: &'static str) -> AnyView {
    let selection = workbench().selection;
    let is_on = memo(move || selection.read().option(MAXIMISED) == name);
    let label = move || if is_on.get() { t!("pane.restore") } else { t!("pane.maximise") };
    let toggle = move |_| {
        let maximised = if is_on.get() { "" } else { name };
        selection.write().set_option(MAXIMISED, maximised)
    };
    let arrows = move || {
        if is_on.get() {
            "M14 2 9.5 6.5m0-4v4h4M2 14l4.5-4.5m-4 0h4v4"
        } else {
            "M9.5 6.5 14 2m-4 0h4v4M6.5 9.5 2 14m0-4v4h4"
        }
    };
    view! {
        <button type="button" class="icon maximise" title=label aria-label=label on:click=toggle>
            <svg viewBox="0 0 16 16" aria-hidden="true">
                <path d=arrows />
            </svg>
        </button>
    }
    .into_any()
}

/// The widths of the panes of one workspace, in percent.
#[derive(Clone, Copy)]
struct Widths {
    id: &'static str,
    usual: StoredValue<Vec<f64>>,
    now: RwSignal<Vec<f64>>,
}

impl Widths {
    fn new(id: &'static str, panes: &[Pane]) -> Self {
        let usual: Vec<_> = panes.iter().map(|pane| pane.width).collect();
        let kept = settings::read(id).and_then(|text| serde_json::from_str::<Vec<f64>>(&text).ok());
        let kept = kept.filter(|kept| kept.len() == usual.len() && kept.iter().all(|&width| width >= LEAST_WIDTH));
        Self { id, now: RwSignal::new(kept.unwrap_or_else(|| usual.clone())), usual: StoredValue::new(usual) }
    }

    /// Where the divider after the pane `index` stands.
    fn edge(self, index: usize) -> f64 {
        self.now.read()[..=index].iter().sum()
    }

    fn move_edge(self, index: usize, to: f64) {
        let by = to - untrack(|| self.edge(index));
        self.now.update(|now| {
            let both = now[index] + now[index + 1];
            now[index] = (now[index] + by).min(both - LEAST_WIDTH).max(LEAST_WIDTH);
            now[index + 1] = (both - now[index]).max(LEAST_WIDTH);
        });
    }

    fn keep(self) {
        settings::write(self.id, &format!("{:?}", *self.now.read_untracked()));
    }

    fn reset(self) {
        self.now.set(self.usual.get_value());
        self.keep();
    }
}

/// Follows a drag and the arrow keys. A double click or Enter brings back the usual widths.
fn divider(widths: Widths, index: usize, title: &str) -> AnyView {
    let own = |event: &PointerEvent| event.target().map(JsCast::unchecked_into::<Element>);
    let press = move |event: PointerEvent| _ = own(&event).map(|own| own.set_pointer_capture(event.pointer_id()));
    let drag = move |event: PointerEvent| {
        let held = own(&event).filter(|own| own.has_pointer_capture(event.pointer_id()));
        if let Some(all) = held.and_then(|own| own.parent_element()).map(|all| all.get_bounding_client_rect()) {
            widths.move_edge(index, (f64::from(event.client_x()) - all.left()) / all.width() * 100.0);
        }
    };
    let on_key = move |event: KeyboardEvent| {
        match &*event.key() {
            "ArrowLeft" => widths.move_edge(index, widths.edge(index) - KEY_STEP),
            "ArrowRight" => widths.move_edge(index, widths.edge(index) + KEY_STEP),
            "Enter" => widths.reset(),
            _ => return,
        }
        widths.keep();
        event.prevent_default();
    };
    view! {
        <div
            class="divider"
            role="separator"
            tabindex="0"
            data-repeats
            aria-orientation="vertical"
            aria-label=t!("pane.width", title = title)
            aria-valuenow=move || widths.edge(index).round().to_string()
            on:pointerdown=press
            on:pointermove=drag
            on:lostpointercapture=move |_| widths.keep()
            on:dblclick=move |_| widths.reset()
            on:keydown=on_key
        ></div>
    }
    .into_any()
}
