//! Light, dark, or as the system has it. `web/start/start.js` applies the stored choice before the page is painted.

use crate::i18n::t;
use crate::storage::settings;
use crate::widgets::choice;
use leptos::prelude::*;

const THEMES: [&str; 3] = ["system", "light", "dark"];

pub fn chooser() -> AnyView {
    let current = document().document_element().and_then(|root| root.get_attribute("data-theme"));
    let theme = RwSignal::new(THEMES.iter().position(|&name| Some(name) == current.as_deref()).unwrap_or(0));
    let chosen = move |index: usize| {
        theme.set(index);
        let _ = document().document_element().map(|root| root.set_attribute("data-theme", THEMES[index]));
        settings::write("theme", THEMES[index]);
    };
    let names = vec![t!("theme.system"), t!("theme.light"), t!("theme.dark")];
    view! {
        <h2>{t!("theme")}</h2>
        <div class="row">{choice("theme", t!("theme"), names, theme.into(), chosen)}</div>
    }
    .into_any()
}
