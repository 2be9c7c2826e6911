//! Chooses the language, and downloads its catalogue.

use crate::browser;
use crate::i18n::{set_language, t};
use crate::state::workbench;
use crate::storage::{settings, store};
use leptos::prelude::*;
use leptos::task::spawn_local;
use partwise_message::{Diagnostic, Language, msg};

/// The page's language. Changing it builds every view again.
#[derive(Clone, Copy)]
pub struct CurrentLanguage(pub RwSignal<Language>);

/// Loads the language that `web/start/start.js` has chosen for the page, or else English.
pub async fn load_preferred() -> Language {
    let chosen = document().document_element().and_then(|root| root.get_attribute("lang"));
    let language = chosen.and_then(|tag| Language::of(&tag)).unwrap_or(Language::ENGLISH);
    if load(language).await.is_some() {
        return language;
    }
    load(Language::ENGLISH).await;
    Language::ENGLISH
}

async fn load(language: Language) -> Option<()> {
    let text = match language {
        Language::ENGLISH => String::new(),
        _ => browser::fetch_text(&format!("{}.txt", browser::program_path(language.tag))).await?,
    };
    set_language(language, text);
    document().document_element()?.set_attribute("lang", language.tag).ok()
}

/// The items of a menu: the languages, and the theme.
pub fn items() -> AnyView {
    let (bench, store, CurrentLanguage(current)) = (workbench(), store(), expect_context());
    let choose = move |language: Language| {
        spawn_local(async move {
            if load(language).await.is_none() {
                return bench.show_error(&Diagnostic::error(msg!("language.failed")));
            }
            settings::write("language", language.tag);
            current.set(language);
            store.retranslate();
            browser::focus("help");
        });
    };
    let item = move |language: Language| {
        view! {
            <button
                type="button"
                class="item"
                lang=language.tag
                aria-current=(language == current.get_untracked()).then_some("true")
                on:click=move |_| choose(language)
            >
                {language.name}
            </button>
        }
    };
    view! {
        <h2>{t!("language")}</h2>
        {Language::ALL.into_iter().map(item).collect_view()}
        <p class="small muted">{t!("language.machine-made")}</p>
        <hr />
        {super::theme::chooser()}
    }
    .into_any()
}
