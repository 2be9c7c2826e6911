//! The views "Random" (random inputs, call sequences) and "Compare".

mod choices;
mod compare;
mod hits;
mod inputs;
mod pictures;
mod query;
mod sequences;
mod steps;

use crate::i18n::{grouped, t};
use crate::reactive::{memo, when};
use crate::state::workbench;
use crate::widgets::{TextField, Typing, button, choice, select};
use leptos::prelude::*;
use partwise_analysis::random::Offer;
use partwise_workers::random::Action;
use query::{Query, RandomWorker};

pub fn workspace() -> AnyView {
    let compares = workbench().chosen(|selection| selection.view == "compare");
    (move || untrack(if compares.get() { compare::compare } else { random })).into_any()
}

fn random() -> AnyView {
    let (bench, worker) = (workbench(), RandomWorker::new());
    let has_source = bench.has_source;
    let has_inputs = memo(move || {
        let (document, model) = (&bench.work.read().document, bench.model.read());
        [&model.function, &model.inputs, &document.function, &document.inputs]
            .iter()
            .any(|text| !text.trim().is_empty())
    });
    // A source with a single method need not name it, so a model says as much about what is to be tested.
    let has_model = bench.of_document(|document| document.models.iter().any(|model| !model.characteristics.is_empty()));
    let wanted = RwSignal::new(None);
    let shows_inputs =
        memo(move || !has_source.get() || wanted.get().map_or(has_inputs.get() || has_model.get(), |mode| mode == 0));
    let content = move || {
        let offer: Query<Offer> = Query::new(worker, "offer", || Some(Action::Offer));
        let modes = move || {
            let names = vec![t!("random.mode.inputs"), t!("random.mode.sequences")];
            let current = Signal::derive(move || usize::from(!shows_inputs.get()));
            choice("random-mode", t!("random.mode"), names, current, move |mode| wanted.set(Some(mode)))
        };
        view! {
            <div class="row options">{when(move || has_source.get(), modes)} {seed()}</div>
            {when(move || shows_inputs.get(), move || inputs::inputs(worker, offer))}
            {when(move || !shows_inputs.get(), move || sequences::sequences(worker, offer))}
        }
        .into_any()
    };
    let has_code = move || has_source.get() || has_inputs.get();
    (when(has_code, content), when(move || !has_code(), || note(t!("random.needs-code")))).into_any()
}

fn note(text: String) -> AnyView {
    view! { <p class="muted small">{text}</p> }.into_any()
}

fn section(title: String, aside: AnyView, body: AnyView) -> AnyView {
    view! {
        <section class="stack part">
            <div class="row options">
                <h3>{title}</h3>
                {aside}
            </div>
            {body}
        </section>
    }
    .into_any()
}

/// The seed is part of the selection, and so of the link.
fn seed() -> AnyView {
    let bench = workbench();
    let seed = bench.chosen(|selection| selection.seed);
    let set = move |seed: u64| bench.selection.write().seed = seed;
    let refused = RwSignal::new(None);
    let typed = move |typing| {
        match typing {
            Typing::Started | Typing::Cancelled => refused.set(None),
            Typing::Changed(text) => {
                refused.set((!text.trim().is_empty() && text.trim().parse::<u64>().is_err()).then_some(text))
            }
            Typing::Finished(text) => text.trim().parse().into_iter().for_each(set),
        }
        false
    };
    let next = move || {
        refused.set(None);
        set(seed.get_untracked().wrapping_add(1));
    };
    let (value, invalid) =
        (Signal::derive(move || seed.get().to_string()), Signal::derive(move || refused.read().is_some()));
    let complaint = |text: String| {
        view! {
            <p class="small bad seed-problem" role="alert">
                {t!("random.bad-seed", text = text)}
            </p>
        }
    };
    view! {
        <div class="row push">
            <label class="row muted">
                {t!("random.seed")} <TextField class="seed" label=t!("random.seed") value invalid typed />
            </label>
            {button("button", t!("random.next-seed"), next)}
        </div>
        {move || refused.get().map(complaint)}
    }
    .into_any()
}

/// A list of the numbers of tests that can be asked for.
fn amount(label: String, amounts: &'static [u32], chosen: RwSignal<usize>) -> AnyView {
    select(label, amounts.iter().map(grouped).collect(), chosen.into(), move |index| chosen.set(index))
}
