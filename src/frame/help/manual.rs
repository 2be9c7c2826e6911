//! The manual. `tools/manual.mjs` makes it one file of HTML, in which each page, and its part of the contents, has a
//! `data-page`, and each link within the manual has the id of a heading as its `data-to`.

use super::TEXT;
use crate::browser::{closest, fetch_text, find_all, focus, program_path};
use crate::frame::language::CurrentLanguage;
use crate::i18n::t;
use crate::widgets::{button, fold_button};
use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;
use partwise_message::Language;
use web_sys::{Element, MouseEvent};

/// Where the contents end and the pages begin.
const END_OF_CONTENTS: &str = "<!-- pages -->";

#[derive(Clone, Default)]
struct Place {
    /// Empty for the first page.
    page: String,
    scrolled: i32,
}

/// It outlasts the dialog, so that a reader who tries a step on the page comes back to the same line.
#[derive(Clone, Copy, Default)]
pub struct Manual {
    html: RwSignal<Option<String>>,
    place: StoredValue<Place>,
    /// The places that links were followed from.
    trail: RwSignal<Vec<Place>>,
}

impl Manual {
    fn show(self, place: Place) {
        let pages = find_all(".manual article");
        let first = pages.first().and_then(page_of).unwrap_or_default();
        let page = if place.page.is_empty() { &first } else { &place.page };
        for part in find_all(".manual [data-page]") {
            part.set_hidden(page_of(&part).as_ref() != Some(page));
        }
        document().get_element_by_id(TEXT).inspect(|text| text.set_scroll_top(place.scrolled));
        self.place.set_value(place);
    }

    fn follow(self, id: &str) -> Option<()> {
        let heading = document().get_element_by_id(id)?;
        let page = page_of(&heading.closest("article").ok()??)?;
        // The last scroll event may be still to come.
        let scrolled = document().get_element_by_id(TEXT)?.scroll_top();
        self.trail.write().push(Place { scrolled, ..self.place.get_value() });
        self.show(Place { page, scrolled: 0 });
        heading.scroll_into_view();
        focus(id);
        Some(())
    }

    fn go_back(self) {
        let left = self.trail.write().pop();
        self.show(left.unwrap_or_default());
        focus(TEXT);
    }
}

fn page_of(part: &impl AsRef<Element>) -> Option<String> {
    part.as_ref().get_attribute("data-page")
}

/// `close` is called when a link opens an example.
pub fn manual(close: impl Fn() + Copy + Send + 'static) -> AnyView {
    let (manual, has_failed) = (expect_context::<Manual>(), RwSignal::new(false));
    let load = move || {
        has_failed.set(false);
        spawn_local(async move {
            match fetch_text(&format!("{}.txt", program_path("manual"))).await {
                Some(html) if html.contains(END_OF_CONTENTS) => manual.html.set(Some(html)),
                _ => _ = has_failed.try_set(true),
            }
        });
    };
    if manual.html.read().is_none() {
        load();
    }
    let waiting = move || match has_failed.get() {
        true => view! {
            <p class="problem error" role="alert">
                {t!("manual.failed")}
                {button("link", t!("manual.retry"), load)}
            </p>
        }
        .into_any(),
        false => view! {
            <p class="muted" role="status">
                {t!("manual.loading")}
            </p>
        }
        .into_any(),
    };
    (move || match manual.html.read().as_ref().and_then(|html| html.split_once(END_OF_CONTENTS)) {
        Some((contents, pages)) => reader(manual, contents.into(), pages.into(), close),
        None => waiting.into_any(),
    })
    .into_any()
}

fn reader(manual: Manual, contents: String, pages: String, close: impl Fn() + 'static) -> AnyView {
    let (text, shows_contents) = (NodeRef::<html::Div>::new(), RwSignal::new(false));
    let CurrentLanguage(language) = expect_context();
    text.on_load(move |_| {
        request_animation_frame(move || manual.show(manual.place.get_value()));
        if document().active_element().is_none_or(|active| active.matches("body") == Ok(true)) {
            focus(TEXT);
        }
    });
    let on_click = move |event: MouseEvent| {
        if let Some(id) = closest(&event, "[data-to]").and_then(|link| link.get_attribute("data-to")) {
            event.prevent_default();
            shows_contents.set(false);
            manual.follow(&id);
        } else if closest(&event, "a[href^='#']").is_some() {
            close();
        }
    };
    view! {
        <div class="manual" class:shows-contents=shows_contents on:click=on_click>
            <div class="manual-bar">
                {fold_button(shows_contents, || t!("manual.contents"))}
                <button
                    type="button"
                    class="quiet"
                    disabled=move || manual.trail.read().is_empty()
                    on:click=move |_| manual.go_back()
                >
                    {t!("manual.back")}
                </button>
                {(language.get_untracked() != Language::ENGLISH)
                    .then(|| view! { <p class="small muted">{t!("manual.english")}</p> })}
            </div>
            <nav aria-label=t!("manual.contents")>
                <div lang="en" inner_html=contents></div>
            </nav>
            <div
                id=TEXT
                node_ref=text
                tabindex="0"
                role="group"
                aria-label=t!("manual")
                on:scroll:target=move |event| manual.place.write_value().scrolled = event.target().scroll_top()
            >
                <div lang="en" inner_html=pages></div>
            </div>
        </div>
    }
    .into_any()
}
