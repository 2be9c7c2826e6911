//! A card that fills its pane and scrolls below its title.

use leptos::prelude::*;

pub fn pane_card(title: String, aside: AnyView, body: AnyView) -> AnyView {
    let label = title.clone();
    view! {
        <section class="card fills">
            <div class="card-head">
                <h2 data-step="">{title}</h2>
                <div class="card-aside">{aside}</div>
            </div>
            <div class="scrolls stack pane-card" tabindex="0" role="group" aria-label=label>
                {body}
            </div>
        </section>
    }
    .into_any()
}
