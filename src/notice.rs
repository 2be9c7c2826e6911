//! What the page reports outside any card: the notice at its foot, and the warning that work is not being saved.

use crate::{
    keeping::{exports::exports, keeping},
    workbench::{Notice, workbench},
};
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use partwise_kit::{button, icon_button, t, when};

/// A notice that is an error, or has details to read, stays until it is dismissed.
const BRIEF_MS: u32 = 6000;

pub fn notice() -> AnyView {
    let bench = workbench();
    let dismiss = move || bench.notice.set(None);
    let show = move |notice: Notice| {
        if !notice.is_error && notice.details.is_empty() {
            StoredValue::new_local(Timeout::new(BRIEF_MS, dismiss));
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

pub fn storage_warning() -> AnyView {
    let (failing, exports) = (keeping().failing, exports());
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
