//! The File menu: files, backups, and the documents that are saved on this device.

use crate::browser::confirm;
use crate::classroom::may_open;
use crate::i18n::t;
use crate::state::{Screen, workbench};
use crate::storage::{exports, files, saved, store, title_or_untitled};
use crate::widgets::{icon_button, menu_item};
use leptos::prelude::*;
use wasm_bindgen::JsValue;

pub fn items() -> AnyView {
    let (store, files, exports) = (store(), files(), exports());
    store.save_all();
    let saved = RwSignal::new(titled(saved::list()));
    let entry = move |(id, entry): (String, saved::SavedDocument)| {
        let (title, is_open) = (entry.title, *store.id.read_untracked() == id);
        let changed =
            String::from(js_sys::Date::new(&entry.changed.into()).to_locale_string("default", &JsValue::UNDEFINED));
        let (question, own_id) = (t!("open.confirm-delete", title = &title), id.clone());
        let delete = move || {
            if confirm(&question) {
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
    let bench = workbench();
    let download = move || {
        if bench.screen.get_untracked() == Screen::Workbench || may_open(&untrack(|| bench.document())) {
            exports.download_document();
        }
    };
    view! {
        {menu_item(t!("open.file"), move || files.choose())}
        {menu_item(t!("project.open-folder"), move || files.choose_folder())}
        {menu_item(t!("open.paste"), move || files.ask_for_model())}
        {menu_item(t!("export.document"), download)}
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
