//! Moving through steps, by hand or by the clock.

use crate::i18n::t;
use gloo::timers::callback::Interval;
use leptos::prelude::*;

const STEP_MS: u32 = 1100;

/// Buttons and a slider that move through `count` steps.
pub fn player(step: Signal<usize>, count: Memo<usize>, go: Callback<usize>) -> AnyView {
    let playing = RwSignal::new(false);
    let is_last = move || step.get() + 1 >= count.get();
    Effect::new(move || {
        let advance = move || if untrack(is_last) { playing.set(false) } else { go.run(step.get_untracked() + 1) };
        StoredValue::new_local(playing.get().then(|| Interval::new(STEP_MS, advance)));
    });
    let toggle = move |_| {
        if is_last() && !playing.get() {
            go.run(0);
        }
        playing.set(!playing.get());
    };
    let seek = move |to: usize| {
        playing.set(false);
        go.run(to.min(count.get_untracked().saturating_sub(1)));
    };
    view! {
        <div class="player options row">
            <button type="button" class="button" on:click=toggle>
                {move || if playing.get() { t!("player.pause") } else { t!("player.play") }}
            </button>
            <button type="button" class="button" data-repeats on:click=move |_| seek(step.get().saturating_sub(1))>
                {t!("player.back")}
            </button>
            <button type="button" class="button" data-repeats on:click=move |_| seek(step.get() + 1)>
                {t!("player.next")}
            </button>
            <input
                type="range"
                aria-label=t!("player.step")
                min="1"
                max=count
                prop:value=move || step.get().min(count.get()) + 1
                on:input:target=move |event| seek(event.target().value_as_number() as usize - 1)
            />
            <span class="muted">{move || t!("player.place", step = step.get() + 1, count = count.get())}</span>
        </div>
    }
    .into_any()
}
