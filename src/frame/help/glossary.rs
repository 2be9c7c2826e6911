//! The glossary and its search.

use super::TEXT;
use super::terms::{Entry, entries};
use crate::i18n::{say, t};
use js_sys::JsString;
use leptos::prelude::*;
use partwise_message::{Catalogue, Message};

/// The id of the search field.
pub const SEARCH: &str = "glossary-search";

pub fn id_of(key: &str) -> String {
    format!("term-{key}")
}

/// Only the letters and digits, in lower case and without accents, so that "pairwise" finds "Pair-wise".
fn folded(text: &str) -> String {
    let plain = String::from(JsString::from(text).normalize("NFD").to_lower_case());
    plain.chars().filter(|letter| letter.is_alphanumeric()).collect()
}

/// Entries that are called `query` come first, then those that other courses call so, then those that mention it. The
/// English words count in every language, because textbooks and tools use them.
fn found(query: &str) -> Vec<Entry> {
    let query = folded(query);
    let has = |message: &Message| {
        [say(message), Catalogue::english().say(message)].iter().any(|text| folded(text).contains(&query))
    };
    let mut ranks = [vec![], vec![], vec![]];
    for entry in entries() {
        let parts = [Some(&entry.name), entry.synonyms.as_ref(), Some(&entry.meaning)];
        if let Some(rank) = parts.iter().position(|part| part.is_some_and(has)) {
            ranks[rank].push(entry);
        }
    }
    ranks.into_iter().flatten().collect()
}

pub fn glossary() -> AnyView {
    let query = RwSignal::new(String::new());
    let entry = |entry: Entry| {
        let synonyms = entry.synonyms.map(|words| t!("glossary.also", words = say(&words)));
        view! {
            <p id=id_of(entry.key) tabindex="-1">
                <b>{say(&entry.name)}</b>
                " "
                {say(&entry.meaning)}
                " "
                <small>{synonyms}</small>
            </p>
        }
    };
    let list = move || match found(&query.read()) {
        none if none.is_empty() => view! { <p role="status">{t!("glossary.none")}</p> }.into_any(),
        some => some.into_iter().map(entry).collect_view().into_any(),
    };
    view! {
        <input
            id=SEARCH
            type="search"
            autocomplete="off"
            aria-label=t!("glossary.search")
            placeholder=t!("glossary.search")
            on:input:target=move |event| query.set(event.target().value())
        />
        <div id=TEXT class="glossary" tabindex="0" role="group" aria-label=t!("glossary")>
            {list}
        </div>
    }
    .into_any()
}
