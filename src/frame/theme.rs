//! Light, dark, or as the system has it.

use crate::keeping::shelf;
use leptos::prelude::*;
use partwise_kit::{choice, t};

const THEMES: [&str; 3] = ["system", "light", "dark"];

fn set_theme(name: &str) {
    let _ = document().document_element().map(|root| root.set_attribute("data-theme", name));
}

pub fn apply() {
    shelf::setting("theme").inspect(|name| set_theme(name));
}

pub fn chooser() -> AnyView {
    let current = document().document_element().and_then(|root| root.get_attribute("data-theme"));
    let theme = RwSignal::new(THEMES.iter().position(|&name| Some(name) == current.as_deref()).unwrap_or(0));
    let chosen = move |index: usize| {
        theme.set(index);
        set_theme(THEMES[index]);
        shelf::remember_setting("theme", THEMES[index]);
    };
    let names = vec![t!("theme.system"), t!("theme.light"), t!("theme.dark")];
    view! {
        <h2>{t!("theme")}</h2>
        <div class="row">{choice("theme", t!("theme"), names, theme.into(), chosen)}</div>
    }
    .into_any()
}
