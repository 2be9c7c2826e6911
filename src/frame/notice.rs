//! What the page reports outside any card: the notice at its foot, and whether the work is saved.

use crate::browser::after_release;
use crate::i18n::t;
use crate::reactive::{memo, when};
use crate::state::{Notice, workbench};
use crate::storage::{Stored, exports, progress, store};
use crate::widgets::{button, has_unsaved_text, icon_button};
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use leptos::prelude::*;

/// A notice that is an error, or has details to read, stays until it is dismissed.
const BRIEF_MS: u32 = 6000;

pub fn notice() -> AnyView {
    let bench = workbench();
    let dismiss = move || bench.notice.set(None);
    let show = move |notice: Notice| {
        let own = Some(notice.clone());
        let expire = move || {
            if *bench.notice.read_untracked() == own {
                dismiss();
            }
        };
        if !notice.is_error && notice.details.is_empty() {
            StoredValue::new_local(Timeout::new(BRIEF_MS, move || after_release(expire)));
        }
        view! {
            <div class="notice" class:error=notice.is_error role=notice.is_error.then_some("alert")>
                <div>
                    {notice.text} " "
                    <ul>{notice.details.into_iter().map(|detail| view! { <li>{detail}</li> }).collect_view()}</ul>
                </div>
                {notice.offers_undo.then(|| button("link", t!("notice.undo"), move || bench.step_back()))}
                {icon_button("×", t!("notice.dismiss"), dismiss)}
            </div>
        }
    };
    view! { <div role="status">{move || bench.notice.get().map(show)}</div> }.into_any()
}

/// Says "Saved" only while storage holds all that is on show.
pub fn saving_status() -> AnyView {
    let (store, edits, forms_changed) = (store(), workbench().edits, Trigger::new());
    let has_unsaved = memo(move || {
        forms_changed.track();
        has_unsaved_text() || progress::is_unsaved()
    });
    // A form is taken off the page a moment after the click, the key or the edit that sends it.
    let look_later = move || request_animation_frame(move || forms_changed.notify());
    Effect::watch(move || edits.track(), move |_, _, _| look_later(), true);
    StoredValue::new_local((
        EventListener::new(&window(), "input", move |_| forms_changed.notify()),
        ["click", "keyup"].map(|kind| EventListener::new(&window(), kind, move |_| look_later())),
    ));
    let is_bad = move || store.failing.get() || store.stored.get() == Stored::Deleted;
    let text = move || match store.stored.get() {
        _ if store.failing.get() => t!("saving.failed"),
        Stored::Deleted => t!("saving.failed"),
        Stored::Changed => t!("saving.changed"),
        Stored::Due => t!("saving.due"),
        Stored::Saved if !has_unsaved.get() => t!("saving.saved"),
        Stored::Saved | Stored::Never => String::new(),
    };
    view! {
        <span class="saving muted" class:bad=is_bad>
            {text}
        </span>
    }
    .into_any()
}

pub fn storage_warning() -> AnyView {
    let (failing, exports) = (store().failing, exports());
    let warning = move || {
        view! {
            <div class="banner problem error" role="alert">
                {t!("saving.refused")}
                {button("link", t!("export.document"), move || exports.download_document())}
            </div>
        }
        .into_any()
    };
    when(move || failing.get(), warning)
}
