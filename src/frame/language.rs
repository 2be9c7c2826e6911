//! Chooses the language, and downloads its catalogue.

use crate::keeping::{keeping, shelf};
use crate::workbench::workbench;
use leptos::prelude::*;
use leptos::task::spawn_local;
use partwise_kit::{Menu, browser, msg, speak, t};
use partwise_message::{Diagnostic, Language};

/// The language that the page speaks. Changing it builds every view again.
#[derive(Clone, Copy)]
pub struct Spoken(pub RwSignal<Language>);

/// The language that the visitor chose before, or else the browser's favourite among ours.
pub async fn load_preferred() -> Language {
    let browsers = window().navigator().languages();
    let mut tags = shelf::setting("language").into_iter().chain(browsers.iter().filter_map(|tag| tag.as_string()));
    let language = tags.find_map(|tag| Language::of(&tag)).unwrap_or(Language::ENGLISH);
    if load(language).await.is_some() { language } else { Language::ENGLISH }
}

async fn load(language: Language) -> Option<()> {
    let text = match language {
        Language::ENGLISH => String::new(),
        _ => browser::fetch_text(&format!("{}.txt", browser::program_path(language.tag))).await?,
    };
    speak(language, text);
    document().document_element()?.set_attribute("lang", language.tag).ok()
}

pub fn menu() -> AnyView {
    let (bench, keeping, Spoken(spoken)) = (workbench(), keeping(), expect_context());
    let choose = move |language: Language| {
        spawn_local(async move {
            if load(language).await.is_none() {
                return bench.complain(&Diagnostic::error(msg!("language.failed")));
            }
            shelf::remember_setting("language", language.tag);
            spoken.set(language);
            keeping.retranslate();
            browser::focus("language");
        });
    };
    let item = move |language: Language| {
        view! {
            <button type="button" class="item" lang=language.tag on:click=move |_| choose(language)>
                {language.name}
            </button>
        }
    };
    view! {
        <Menu id="language" text=spoken.get_untracked().name>
            {Language::ALL.into_iter().map(item).collect_view()}
            <p class="small muted">{t!("language.machine-made")}</p>
            <hr />
            {crate::theme::chooser()}
        </Menu>
    }
    .into_any()
}
