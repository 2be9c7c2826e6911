//! The bar at the top: the title, the workspaces, the menus and Share.

use super::navigation::{Entry, workspace_tabs};
use super::notice::saving_status;
use super::starting::starting;
use super::{file_menu, help, language};
use crate::browser::address_with;
use crate::i18n::t;
use crate::reactive::when;
use crate::state::{Screen, Workbench, presenting, workbench};
use crate::storage::{is_embedded, store, title_or_untitled};
use crate::widgets::{Menu, TextField, button, menu_item};
use leptos::prelude::*;

pub fn header() -> AnyView {
    let (bench, store, presenting, starting) = (workbench(), store(), presenting(), starting());
    let shows_document = move || *bench.screen.read() == Screen::Workbench;
    let is_own_sheet = bench.of_document(|document| document.sheet.as_ref().is_some_and(|sheet| !sheet.for_students));
    let shows_sheet = move || is_own_sheet.get() && matches!(*bench.screen.read(), Screen::Exercise | Screen::Marking);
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
    let document_title = move || {
        view! {
            <span class="title" title=title>
                <TextField
                    id="title"
                    class="inline"
                    label=t!("title.label")
                    placeholder=t!("title.untitled")
                    locked=Signal::derive(move || bench.work.read().unreadable.is_some())
                    value=title
                    typed=move |typing| bench.typing(typing, |document, title| document.title = title.into())
                />
            </span>
            {saving_status()}
        }
        .into_any()
    };
    let help_items = || (help::menu_items(), view! { <hr /> }, language::items());
    view! {
        <header
            class="top"
            class:no-document=move || !shows_document()
            class:sheet=move || shows_sheet() && *bench.screen.read() == Screen::Exercise
        >
            <div class="top-start">
                <h1>
                    <img src="icon.svg" width="22" height="22" alt="" />
                    <span>"Partwise"</span>
                </h1>
                {when(move || shows_document() || shows_sheet(), document_title)}
            </div>
            {workspace_tabs("workspace", Entry::WIDE)}
            <div class="top-end">
                <div class="history" data-repeats>
                    {step("↶", t!("undo"), Signal::derive(move || bench.can_step_back()), |bench| bench.step_back())}
                    {step(
                        "↷",
                        t!("redo"),
                        Signal::derive(move || bench.can_step_forward()),
                        |bench| bench.step_forward(),
                    )}
                </div>
                <div class="menus">
                    {button("quiet", t!("new"), move || starting.ask())}
                    <Menu text=t!("file.menu")>{file_menu::items()}</Menu> <Menu id="help" text=t!("help.menu")>
                        {help_items()}
                    </Menu>
                </div>
                <button type="button" id="present" class="button present" on:click=move |_| presenting.enter()>
                    {t!("present")}
                </button>
                {button("primary share", t!("share"), move || store.share())}
                <Menu class="icon all-menus" text="☰" label=t!("menu")>
                    {menu_item(t!("new"), move || starting.ask())}
                    {help::menu_items()}
                    <hr />
                    {file_menu::items()}
                    <hr />
                    {language::items()}
                </Menu>
            </div>
        </header>
    }
    .into_any()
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
            <div class="top-start">
                <h1 title=title>
                    <span>{title}</span>
                </h1>
            </div>
            {when(move || *screen.read() == Screen::Workbench, || workspace_tabs("workspace", Entry::OF_DOCUMENT))}
            <div class="top-end">
                <a target="_blank" href=address>
                    {t!("embed.open")}
                </a>
            </div>
        </header>
    }
    .into_any()
}
