//! What stands above the panes: what is tested, how much of it, and the seed.

use crate::i18n::{grouped, t};
use crate::reactive::{memo, when};
use crate::state::{conditions, workbench};
use crate::widgets::{TextField, Typing, button, select};
use crate::workspace::{show_view, signature};
use leptos::prelude::*;

/// `own` are the controls of the tab that is on show.
pub fn toolbar(own: AnyView) -> AnyView {
    view! { <div class="toolbar">{own} {seed()}</div> }.into_any()
}

/// Nothing unless the document has several models.
pub fn model_picker() -> AnyView {
    let bench = workbench();
    let names =
        bench.of_document(|document| document.models.iter().map(|model| model.name.clone()).collect::<Vec<_>>());
    let current = bench.chosen(|selection| selection.model);
    let picker = move || {
        let list =
            move || select(t!("random.model"), names.get(), current.into(), move |index| bench.choose_model(index));
        view! { <label class="row tool model">{t!("random.model")} {list}</label> }.into_any()
    };
    when(move || names.read().len() > 1, picker)
}

/// Chooses how many to make, among `amounts`. `option` names the choice in links.
pub fn amount(option: &'static str, amounts: &'static [u32], usual: u32) -> (Memo<u32>, AnyView) {
    let chosen = workbench().view_option(
        option,
        move |text| text.parse().ok().filter(|amount| amounts.contains(amount)).unwrap_or(usual),
        move |&amount| if amount == usual { String::new() } else { amount.to_string() },
    );
    let index = Signal::derive(move || amounts.iter().position(|&amount| amount == chosen.get()).unwrap_or(0));
    let (label, names) = (t!("random.amount"), amounts.iter().map(grouped).collect());
    let list = select(label.clone(), names, index, move |index| chosen.set(amounts[index]));
    (memo(move || chosen.get()), view! { <label class="row tool">{label} {list}</label> }.into_any())
}

/// The function whose inputs are drawn, and the way to its code.
pub fn function() -> AnyView {
    let (bench, task) = (workbench(), conditions().task);
    view! {
        <div class="row tested">
            <p>{move || task.read().has_code().then(signature)}</p>
            {when(move || bench.has_source.get(), code_button)}
        </div>
    }
    .into_any()
}

pub fn code_button() -> AnyView {
    let bench = workbench();
    button("link small", t!("random.show-code"), move || show_view(bench, "run"))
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
            <label class="row tool">
                {t!("random.seed")} <TextField class="seed" label=t!("random.seed") value invalid typed />
            </label>
            {button("button", t!("random.next-seed"), next)}
        </div>
        {move || refused.get().map(complaint)}
    }
    .into_any()
}
