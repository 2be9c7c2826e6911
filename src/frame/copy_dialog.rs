//! Shows text that the browser refused to copy, selected, so that it can be copied by hand.

use crate::i18n::t;
use crate::state::workbench;
use crate::widgets::{button, modal};
use leptos::prelude::*;

pub fn copy_dialog() -> AnyView {
    let uncopied = workbench().uncopied;
    let dialog = move |text: String| {
        let (element, close) = modal();

        view! {
            <dialog
                node_ref=element
                aria-label=t!("export.copy-refused")
                on:close=move |_: web_sys::Event| uncopied.set(None)
            >
                <div class="stack">
                    <h2>{t!("export.copy-refused")}</h2>
                    <p class="muted">{t!("export.copy-by-hand")}</p>
                    <textarea
                        id="uncopied"
                        class="code"
                        readonly
                        aria-label=t!("export.text-to-copy")
                        on:focus:target=|event| event.target().select()
                    >
                        {text}
                    </textarea>
                    <div class="row">{button("button", t!("notice.dismiss"), close)}</div>
                </div>
            </dialog>
        }
    };
    (move || uncopied.get().map(dialog)).into_any()
}
