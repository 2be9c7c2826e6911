//! The dialog with the manual, the glossary and the keys. Any element with a `data-term` attribute opens it at that
//! entry of the glossary.

mod glossary;
mod keys;
mod manual;
mod terms;

use crate::browser::{closest, focus};
use crate::i18n::t;
use crate::reactive::when;
use crate::widgets::{Tabs, icon_button, menu_item, modal};
use leptos::ev;
use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Manual,
    Glossary,
    Keys,
}

impl Tab {
    const ALL: [Self; 3] = [Self::Manual, Self::Glossary, Self::Keys];

    fn name(self) -> String {
        match self {
            Self::Manual => t!("manual"),
            Self::Glossary => t!("glossary"),
            Self::Keys => t!("keys"),
        }
    }
}

/// The tab on show, while the dialog is open.
#[derive(Clone, Copy)]
struct Shown(RwSignal<Option<Tab>>);

pub fn start() {
    let shown = RwSignal::new(None);
    provide_context(Shown(shown));
    provide_context(manual::Manual::default());
    window_event_listener(ev::click, move |event| {
        if let Some(term) = closest(&event, "[data-term]").and_then(|term| term.get_attribute("data-term")) {
            shown.set(Some(Tab::Glossary));
            focus(glossary::id_of(&term));
        }
    });
}

pub fn menu_items() -> AnyView {
    let Shown(shown) = expect_context();
    let open = move |tab| {
        shown.set(Some(tab));
        focus(if tab == Tab::Glossary { glossary::SEARCH } else { TEXT });
    };
    Vec::from(Tab::ALL.map(|tab| menu_item(tab.name(), move || open(tab)))).into_any()
}

/// The id of the part of each tab that scrolls.
const TEXT: &str = "help-text";

pub fn dialog() -> AnyView {
    let Shown(shown) = expect_context();
    let content = move || {
        let (element, close) = modal();
        let current = move || shown.get().map_or(0, |tab| tab as usize);
        let panel = move |tab| match tab {
            Tab::Manual => manual::manual(close),
            Tab::Glossary => glossary::glossary(),
            Tab::Keys => keys::keys(),
        };
        view! {
            <dialog
                class="help"
                node_ref=element
                aria-label=t!("help.menu")
                on:close=move |_: web_sys::Event| shown.set(None)
            >
                <Tabs
                    id="help-tab"
                    label=t!("help.menu")
                    count=Tab::ALL.len()
                    current=Signal::derive(current)
                    chosen=move |index: usize| shown.set(Some(Tab::ALL[index]))
                    content=|index: usize| Tab::ALL[index].name().into_any()
                />
                {icon_button("×", t!("notice.dismiss"), close)}
                <div role="tabpanel" aria-labelledby=move || format!("help-tab-{}", current())>
                    {move || shown.get().map(|tab| untrack(|| panel(tab)))}
                </div>
            </dialog>
        }
        .into_any()
    };
    when(move || shown.read().is_some(), content)
}
