//! The bar that takes the header's place while presenting.

use super::qr::qr_code;
use crate::i18n::t;
use crate::reactive::when;
use crate::state::{presenting, workbench};
use crate::widgets::button;
use leptos::prelude::*;

pub fn presenter_bar() -> AnyView {
    let (bench, presenting, shows_code) = (workbench(), presenting(), RwSignal::new(false));
    view! {
        <header class="top">
            <h1>{bench.of_document(|document| document.title.clone())}</h1>
            <span class="keys small muted">{t!("present.keys")}</span>
            <nav>
                {button("quiet", t!("present.previous"), move || _ = presenting.press("ArrowLeft"))}
                <button
                    type="button"
                    id="present-next"
                    class="button"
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
                </button>
                <button
                    type="button"
                    class="quiet"
                    aria-pressed=move || shows_code.get().to_string()
                    on:click=move |_| shows_code.set(!shows_code.get())
                >
                    {t!("present.qr")}
                </button> {button("quiet", t!("present.leave"), move || presenting.leave())}
            </nav>
            {when(move || shows_code.get(), || view! { <div class="qr card">{qr_code()}</div> }.into_any())}
        </header>
    }
    .into_any()
}
