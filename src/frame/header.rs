//! The bar at the top: the title, the menus and Share.

use super::notice::saving_status;
use super::{language, screens};
use crate::browser::{address_with, focus};
use crate::i18n::{phrase, t};
use crate::state::{Screen, Work, Workbench, presenting, workbench};
use crate::storage::{files, is_embedded, saved, store, title_or_untitled};
use crate::widgets::{Menu, TextField, button, icon_button, menu_item};
use leptos::prelude::*;
use partwise_document::{Document, Selection};
use partwise_formats::examples;
use wasm_bindgen::JsValue;

pub fn header() -> AnyView {
    let (bench, store, presenting) = (workbench(), store(), presenting());
    let title = bench.of_document(|document| document.title.clone());
    Effect::new(move || document().set_title(&t!("page.title", title = title_or_untitled(&title.read()))));
    if is_embedded() {
        return embedded_header(title);
    }
    let step = move |sign, label: String, is_possible: Signal<bool>, take: fn(Workbench)| {
        view! {
            <button
                type="button"
                class="icon"
                title=label.clone()
                aria-label=label
                disabled=move || !is_possible.get()
                on:click=move |_| take(bench)
            >
                {sign}
            </button>
        }
    };
    let (to_course, exit) = screens::buttons();
    view! {
        <header class="top">
            <h1>
                <img src="icon.svg" width="22" height="22" alt="" />
                <span>"Partwise"</span>
            </h1>
            <TextField
                id="title"
                class="inline title"
                label=t!("title.label")
                placeholder=t!("title.untitled")
                locked=Signal::derive(move || bench.work.read().unreadable.is_some())
                value=title
                typed=move |typing| bench.typing(typing, |document, title| document.title = title.into())
            />
            {saving_status()}
            {screens::tabs()}
            <div class="history" data-repeats>
                {step("↶", t!("undo"), Signal::derive(move || bench.can_step_back()), |bench| bench.step_back())}
                {step(
                    "↷",
                    t!("redo"),
                    Signal::derive(move || bench.can_step_forward()),
                    |bench| bench.step_forward(),
                )}
            </div>
            <nav>
                <Menu text=t!("examples.menu")>{examples_menu()}</Menu>
                {to_course}
                <Menu text=t!("open.menu")>{open_menu()}</Menu>
                {language::menu()}
            </nav>
            <button type="button" id="present" class="button present" on:click=move |_| presenting.enter()>
                {t!("present")}
            </button>
            {button("primary", t!("share"), move || store.share())}
            {exit}
        </header>
    }
    .into_any()
}

fn examples_menu() -> AnyView {
    let store = store();
    let item = move |name: &'static str, view: &'static str| {
        let title = examples::open(name).map(|document| document.title).unwrap_or_default();
        menu_item(phrase(&title).unwrap_or(title), move || store.open_example(name, view))
    };
    let group = move |(topic, names): (&str, &'static str)| {
        let (heading, view) = match topic {
            "partitions" => (t!("examples.partitions"), ""),
            "pairwise" => (t!("examples.pairwise"), ""),
            "code" => (t!("examples.code"), "run"),
            _ => (t!("examples.random"), "random"),
        };
        view! {
            <h2>{heading}</h2>
            {names.split_whitespace().map(|name| item(name, view)).collect_view()}
        }
    };
    let groups = include_str!("../../examples/index.txt").lines().filter_map(|line| line.split_once(": "));
    groups.map(group).collect_view().into_any()
}

fn open_menu() -> AnyView {
    let (store, files) = (store(), files());
    store.save_all();
    let saved = RwSignal::new(titled(saved::list()));
    let entry = move |(id, entry): (String, saved::SavedDocument)| {
        let (title, is_open) = (entry.title, *store.id.read_untracked() == id);
        let changed =
            String::from(js_sys::Date::new(&entry.changed.into()).to_locale_string("default", &JsValue::UNDEFINED));
        let (question, own_id) = (t!("open.confirm-delete", title = &title), id.clone());
        let delete = move || {
            if window().confirm_with_message(&question) == Ok(true) {
                store.delete(&own_id);
                saved.set(titled(saved::list()));
            }
        };
        view! {
            <div class="saved-document">
                <button
                    type="button"
                    class="item"
                    aria-current=is_open.then_some("true")
                    on:click=move |_| store.open_saved(&id)
                >
                    {title.clone()}
                    <small>{changed}</small>
                </button>
                {icon_button("×", t!("open.delete", title = title), delete)}
            </div>
        }
    };
    let open_blank = move || {
        store.open_new(Work::new(Document::default()), Selection::default());
        focus("title");
    };
    view! {
        {menu_item(t!("open.new"), open_blank)}
        {menu_item(t!("open.file"), move || files.choose())}
        {menu_item(t!("open.paste"), move || files.ask_for_model())}
        <hr />
        {menu_item(t!("backup.make"), move || store.back_up())}
        {menu_item(t!("backup.restore"), move || files.choose())}
        {move || {
            (!saved.read().is_empty())
                .then(|| {
                    view! {
                        <hr />
                        <h2>{t!("open.saved")}</h2>
                    }
                })
        }}
        {move || saved.get().into_iter().map(entry).collect_view()}
    }
    .into_any()
}

/// Numbers the documents that share a title, in the order in which they were made.
fn titled(mut list: Vec<(String, saved::SavedDocument)>) -> Vec<(String, saved::SavedDocument)> {
    let keys: Vec<_> =
        list.iter().map(|(id, each)| (title_or_untitled(&each.title), (each.created, id.clone()))).collect();
    for ((_, saved), (title, age)) in list.iter_mut().zip(&keys) {
        let older = keys.iter().filter(|other| other.0 == *title && other.1 < *age).count();
        saved.title = if older == 0 { title.clone() } else { format!("{title} ({})", older + 1) };
    }
    list
}

/// In a frame nothing is saved, so the way out is a link that carries every edit.
fn embedded_header(title: Memo<String>) -> AnyView {
    let (screen, store) = (workbench().screen, store());
    let _ = document().body().map(|body| body.class_list().add_1("embedded"));
    let address = move || match screen.get() {
        Screen::Course(fragment) => address_with(&fragment),
        _ => address_with(&store.link().unwrap_or_default()),
    };
    view! {
        <header class="top">
            <h1>{title}</h1>
            <a class="push" target="_blank" href=address>
                {t!("embed.open")}
            </a>
        </header>
    }
    .into_any()
}
