//! Help with writing blocks: suggestions from the types, splitting at a boundary, and preferred values.

use crate::i18n::t;
use crate::reactive::when;
use crate::state::{conditions, workbench};
use crate::widgets::{button, field, select};
use leptos::prelude::*;
use partwise_combinatorics::Cell;
use partwise_workers::conditions::Request;

pub fn suggest_button(class: &'static str) -> AnyView {
    let (bench, conditions) = (workbench(), conditions());
    when(
        move || bench.has_inputs.get(),
        move || button(class, t!("start.suggest"), move || conditions.propose(Request::Suggest)),
    )
}

/// For a block's menu, which `fold` closes.
pub fn split_form(cell: Cell, fold: impl Fn() + 'static) -> Option<AnyView> {
    let conditions = conditions();
    let (measures, task) =
        (conditions.compiled.read_untracked().outline.measures.clone(), conditions.task.get_untracked());
    let owner = task.model.characteristics.get(cell.0)?;
    let own = owner.blocks.get(usize::from(cell.1)).map(|block| &block.when);
    let mut texts = own.into_iter().chain([&owner.when]).chain(owner.blocks.iter().map(|block| &block.when)).peekable();
    if measures.is_empty() || (owner.when.is_empty() && texts.peek()?.is_empty()) {
        return None;
    }
    let names = |text: &str, measure: &str| {
        text.split(|letter: char| !letter.is_alphanumeric()).any(|word| measure.split('.').next() == Some(word))
    };
    let likely = texts.find_map(|text| measures.iter().position(|measure| names(text, measure)));
    let (chosen, value) = (RwSignal::new(likely.unwrap_or(0)), RwSignal::new(String::new()));
    let list = select(t!("start.split-along"), measures.clone(), chosen.into(), move |index| chosen.set(index));
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let (measure, value) = (measures[chosen.get_untracked()].clone(), value.get_untracked());
        conditions.propose(|task| Request::Split { task, cell, measure, value });
        fold();
    };
    let form = view! {
        <hr />
        <h3>{t!("start.split")}</h3>
        <form class="row" data-own-undo on:submit=submit>
            {list}
            <input
                class="code boundary"
                required
                aria-label=t!("start.split-at")
                placeholder="1"
                on:input:target=move |event| value.set(event.target().value())
            />
            <button class="button">{t!("start.split-button")}</button>
        </form>
    };
    Some(form.into_any())
}

/// For a block's menu: a field for each input.
pub fn value_fields((column, index): (usize, usize)) -> Option<AnyView> {
    let bench = workbench();
    let inputs = conditions().compiled.read_untracked().outline.inputs.clone()?;
    let own = bench
        .of_model(move |model| model.characteristics.get(column)?.blocks.get(index).map(|block| block.values.clone()));
    // A value for an input that is gone gets a field too, so that it can be removed.
    let mut names: Vec<_> = inputs.into_iter().map(|(_, name)| name).collect();
    names.extend(
        own.get_untracked()?.into_iter().map(|(name, _)| name).filter(|name| !names.contains(name)).collect::<Vec<_>>(),
    );
    let each = |name: String| {
        let key = name.clone();
        let text =
            Signal::derive(move || own.get().into_iter().flatten().find(|value| value.0 == key).unwrap_or_default().1);
        field(name.clone(), "code", text, move |text| {
            bench.edit_model(&format!("values {column} {index} {name}"), |model| {
                let values = &mut model.characteristics[column].blocks[index].values;
                match values.iter_mut().find(|value| value.0 == name) {
                    Some(value) => value.1 = text,
                    None => values.push((name.clone(), text)),
                }
                values.retain(|value| !value.1.is_empty());
            });
        })
    };
    Some(
        view! {
            <hr />
            <h3>{t!("start.values")}</h3>
            {names.into_iter().map(each).collect_view()}
        }
        .into_any(),
    )
}
