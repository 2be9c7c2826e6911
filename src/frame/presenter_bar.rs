//! The bar that takes the header's place while presenting.

use super::navigation::{Entry, workspace_tabs};
use super::qr::qr_code;
use crate::i18n::t;
use crate::reactive::when;
use crate::state::{presenting, workbench};
use crate::widgets::{button, icon_button, modal};
use leptos::prelude::*;

pub fn presenter_bar() -> AnyView {
    let (bench, presenting, shows_code) = (workbench(), presenting(), RwSignal::new(false));
    let title = bench.of_document(|document| document.title.clone());
    let code = move || {
        let (element, close) = modal();
        view! {
            <dialog
                class="qr"
                node_ref=element
                aria-label=t!("present.qr")
                on:close=move |_: web_sys::Event| shows_code.set(false)
            >
                {qr_code()}
                {icon_button("×", t!("notice.dismiss"), close)}
            </dialog>
        }
        .into_any()
    };
    view! {
        <header class="top">
            <div class="top-start">
                <h1 title=title>
                    <span>{title}</span>
                </h1>
            </div>
            {workspace_tabs("workspace", Entry::OF_DOCUMENT)}
            <div class="top-end">
                {button("quiet", t!("present.previous"), move || _ = presenting.press("ArrowLeft"))}
                <button
                    type="button"
                    id="present-next"
                    class="button"
                    title=t!("present.keys")
                    on:click=move |_| _ = presenting.press("ArrowRight")
                >
                    {move || if presenting.hides_chosen() { t!("present.reveal") } else { t!("present.next") }}
                </button>
                <button
                    type="button"
                    class="quiet"
                    aria-pressed=move || presenting.hides_any().to_string()
                    on:click=move |_| presenting.toggle_counts()
                >
                    {t!("present.hide-counts")}
                </button> {button("quiet", t!("present.qr"), move || shows_code.set(true))}
                {button("quiet", t!("present.leave"), move || presenting.leave())}
            </div>
            {when(move || shows_code.get(), code)}
        </header>
    }
    .into_any()
}
