//! Step 3: the document's models, and the characteristics of the selected one.

use super::characteristic::characteristic;
use super::inputs::{labelled_condition, line, notes};
use super::part::{self, step_heading};
use super::start::{add_buttons, first_characteristic};
use crate::i18n::t;
use crate::reactive::when;
use crate::state::{Workbench, derived, workbench};
use crate::widgets::{Menu, Pager, Tabs, field, icon_button, menu_item, term};
use crate::workspace::{listed, problems_at};
use leptos::prelude::*;
use partwise_document::Model;
use partwise_message::Field;

const CHARACTERISTICS_PER_PAGE: usize = 20;

pub fn part() -> AnyView {
    let bench = workbench();
    let pager = Pager::new(CHARACTERISTICS_PER_PAGE, bench.of_model(|model| model.characteristics.len()));
    let number = bench.chosen(|selection| selection.model);
    Effect::watch(move || (number.get(), bench.opened.get()), move |_, _, _| pager.reveal(0), false);

    let text = bench.of_model(|model| model.notes.clone());
    let edit_notes = move |text| bench.edit_model("model-notes", |model| model.notes = text);
    let is_empty = move || pager.range.read().is_empty();
    let problems = problems_at(|field| field == Field::Model);
    let body = view! {
        {tabs(number)}
        {when(move || !text.read().is_empty(), move || notes(t!("model.notes"), text, edit_notes))}
        {when(move || bench.has_inputs.get(), assumption)}
        {pager.controls()}
        {pager.items(move |index| characteristic(index, pager))}
        {when(is_empty, move || first_characteristic(pager))}
        {when(move || !is_empty(), move || (listed(problems), add_buttons(pager)).into_any())}
    };
    let heading = step_heading(3, term("characteristic", t!("model.title")));
    part::part("editor-part", heading, when(move || !is_empty(), || term("bcc", t!("model.star-key"))), body.into_any())
}

fn assumption() -> AnyView {
    let bench = workbench();
    let (text, typed) = (bench.of_model(|model| model.assume.clone()), move |text| {
        bench.edit_model("assume", |model| model.assume = text)
    });
    let field =
        labelled_condition(t!("condition.assume"), t!("condition.assume-prompt"), text.into(), Field::Assume, typed);
    (field, listed(problems_at(|field| field == Field::Assume))).into_any()
}

fn tabs(number: Memo<usize>) -> AnyView {
    let (bench, derived) = (workbench(), derived());
    let names =
        bench.of_document(|document| document.models.iter().map(|model| model.name.clone()).collect::<Vec<_>>());
    let name = move |index: usize| {
        let name = names.read().get(index).filter(|name| !name.trim().is_empty()).cloned();
        name.unwrap_or_else(|| t!("model.numbered", number = index + 1)).into_any()
    };
    view! {
        <div class="models">
            <Tabs
                id="model"
                label=t!("model.list")
                count=Signal::derive(move || names.read().len())
                current=number
                chosen=move |index| derived.switch(|selection| selection.model = index)
                content=name
            />
            <div class="tools editing">
                {icon_button("+", t!("model.add"), move || add_model(bench, Model::default()))}
                <Menu class="icon" text="⋯" label=t!("model.menu")>
                    {menu(number.get(), names.read().len())}
                </Menu>
            </div>
        </div>
    }
    .into_any()
}

fn add_model(bench: Workbench, model: Model) {
    let index = bench.edit("", |document| {
        let mut names = (document.models.len() + 1..).map(|number| t!("model.numbered", number = number));
        let name = names.find(|name| document.models.iter().all(|other| other.name != *name)).unwrap_or_default();
        document.models.push(Model { name, ..model });
        document.models.len() - 1
    });
    bench.choose_model(index);
}

fn menu(index: usize, count: usize) -> AnyView {
    let bench = workbench();
    let text_field =
        move |key: &'static str, label, class, read: fn(&Model) -> String, write: fn(&mut Model, String)| {
            field(label, class, bench.of_model(read).into(), move |text| {
                bench.edit_model(key, |model| write(model, text))
            })
        };
    let name = line(t!("model.name"), "", bench.of_model(|model| model.name.clone()).into(), move |document, name| {
        document.models[index].name = name
    });
    let move_to = move |text, to: usize| {
        menu_item(text, move || {
            bench.edit("", |document| document.models.swap(index, to));
            bench.selection.update(|selection| {
                let numbers = selection.shrunk.iter_mut().map(|each| &mut each.model).chain([&mut selection.model]);
                numbers.filter(|number| [index, to].contains(number)).for_each(|number| *number = index + to - *number);
            });
        })
    };
    let delete = move || {
        let name = bench.edit("", |document| document.models.remove(index).name);
        bench.selection.write().shrunk.retain(|each| each.model < index);
        bench.tell_deleted(&name, Vec::new(), Vec::new());
    };
    view! {
        {name}
        {text_field(
            "model-notes",
            t!("model.notes"),
            "",
            |model| model.notes.clone(),
            |model, text| model.notes = text,
        )}
        {bench
            .has_inputs
            .get_untracked()
            .then(|| [
                text_field(
                    "model-function",
                    t!("condition.model-function"),
                    "code",
                    |model| model.function.clone(),
                    |model, text| model.function = text,
                ),
                text_field(
                    "model-inputs",
                    t!("condition.model-inputs"),
                    "code",
                    |model| model.inputs.clone(),
                    |model, text| model.inputs = text,
                ),
            ])}
        <hr />
        {menu_item(t!("model.duplicate"), move || add_model(bench, Model::clone(&bench.model.get_untracked())))}
        {(index > 0).then(|| move_to(t!("move.left"), index - 1))}
        {(index + 1 < count).then(|| move_to(t!("move.right"), index + 1))}
        {menu_item(t!("model.delete"), delete)}
    }
    .into_any()
}
