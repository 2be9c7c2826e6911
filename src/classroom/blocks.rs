//! A small editor of blocks and conditions. Unlike Design's, it says nothing about them until it is asked.

use super::posed::PosedExercise;
use crate::browser::focus;
use crate::i18n::t;
use crate::reactive::memo;
use crate::widgets::{button, hue, icon_button, problem};
use leptos::prelude::*;
use partwise_classroom::exercise::Answer;
use partwise_document::{Block, Characteristic, ExerciseKind as Kind, block_label, characteristic_label};
use partwise_message::{Diagnostic, Field};
use std::sync::Arc;

#[derive(Clone, Copy)]
struct Editor {
    answer: RwSignal<Answer>,
    problems: Signal<Vec<Diagnostic>>,
}

pub fn editor(posed: Arc<PosedExercise>, answer: RwSignal<Answer>, problems: Signal<Vec<Diagnostic>>) -> AnyView {
    let editor = Editor { answer, problems };
    // A repair keeps the model's own characteristics and blocks.
    let is_free = posed.exercise.kind != Kind::Repair;
    let fixed: Vec<_> = posed.model.characteristics.iter().map(|each| each.blocks.len()).filter(|_| !is_free).collect();
    let shape = memo(move || {
        editor.read(|all| all.iter().map(|each| (each.blocks.len(), !each.when.is_empty())).collect::<Vec<_>>())
    });
    let characteristics = move || {
        let each = shape.get().into_iter().enumerate();
        each.map(|(column, shape)| untrack(|| editor.characteristic(column, shape, fixed.get(column).copied())))
            .collect_view()
    };
    let add = move || {
        editor
            .change(|all| all.push(Characteristic { blocks: vec![Block::default(); 2], ..Characteristic::default() }));
        focus(format!("characteristic-{}", editor.read(Vec::len) - 1));
    };
    let said = move |each: &Diagnostic| match each.place.field {
        Field::When(column, block) | Field::Range(column, block) | Field::Block(column, block) => view! {
            <div class="entry">
                <b>{block_label(column as usize, block as usize)}</b>
                {problem(each)}
            </div>
        }
        .into_any(),
        _ => problem(each),
    };
    view! {
        {characteristics}
        {is_free.then(|| view! { <div class="row">{button("button", t!("sheet.add-characteristic"), add)}</div> })}
        {move || problems.read().iter().map(said).collect_view()}
    }
    .into_any()
}

impl Editor {
    fn read<T: Default>(self, part: impl FnOnce(&Vec<Characteristic>) -> T) -> T {
        if let Answer::Blocks(all) | Answer::Design(all, _) = &*self.answer.read() { part(all) } else { T::default() }
    }

    fn change(self, change: impl FnOnce(&mut Vec<Characteristic>)) {
        if let Answer::Blocks(all) | Answer::Design(all, _) = &mut *self.answer.write() {
            change(all);
        }
    }

    /// `place` is a field of a name, a condition or a range.
    fn input(self, id: String, place: Field, label: String) -> AnyView {
        fn text(all: &mut [Characteristic], place: Field) -> Option<&mut String> {
            Some(match place {
                Field::Block(column, block) => &mut all.get_mut(column as usize)?.blocks.get_mut(block as usize)?.name,
                Field::When(column, block) => &mut all.get_mut(column as usize)?.blocks.get_mut(block as usize)?.when,
                Field::Range(column, block) => &mut all.get_mut(column as usize)?.blocks.get_mut(block as usize)?.range,
                Field::Characteristic(column) => &mut all.get_mut(column as usize)?.name,
                _ => return None,
            })
        }
        let value = move || self.read(|all| text(&mut all.clone(), place).cloned().unwrap_or_default());
        let typed = move |typed: String| self.change(|all| _ = text(all, place).map(|text| *text = typed));
        let is_invalid = move || self.problems.read().iter().any(|each| each.place.field == place).to_string();
        let (class, placeholder) = match place {
            Field::When(..) => ("code", t!("sheet.condition-placeholder")),
            Field::Range(..) => ("code", t!("block.range-prompt")),
            _ => ("name", t!("sheet.name-placeholder")),
        };
        view! {
            <input
                id=id
                class=class
                aria-label=label
                placeholder=placeholder
                aria-invalid=is_invalid
                spellcheck="false"
                autocapitalize="off"
                autocomplete="off"
                prop:value=value
                on:input:target=move |event| typed(event.target().value())
            />
        }
        .into_any()
    }

    /// `fixed` is the number of its blocks that cannot be removed, if it cannot be removed itself.
    fn characteristic(self, column: usize, (blocks, is_condition): (usize, bool), fixed: Option<usize>) -> AnyView {
        let label = characteristic_label(column);
        let block = move |index: usize| {
            let (label, at) = (block_label(column, index), (column as u32, index as u32));
            let remove = move || {
                self.change(|all| _ = all[column].blocks.remove(index));
                focus(format!("characteristic-{column}"));
            };
            let (place, name) = match self.read(|all| all[column].is_plain()) {
                true => (Field::Range(at.0, at.1), t!("block.range", label = &label)),
                false => (Field::When(at.0, at.1), t!("sheet.condition", label = &label)),
            };
            let condition = self.input(format!("when-{label}"), place, name);
            let remover =
                (index >= fixed.unwrap_or(0)).then(|| icon_button("×", t!("sheet.remove", label = &label), remove));
            view! {
                <div class=["class-edit ", hue(index)].concat()>
                    <b>{label.clone()}</b>
                    {self.input(format!("name-{label}"), Field::Block(at.0, at.1), t!("sheet.block", label = &label))}
                    {condition}
                    {remover}
                </div>
            }
        };
        let add = move || {
            self.change(|all| all[column].blocks.push(Block::default()));
            focus(format!("name-{}", block_label(column, blocks)));
        };
        let adder = button("quiet", t!("sheet.add-block"), add);
        let body = match is_condition {
            true => view! { <code>{self.read(|all| all[column].when.clone())}</code> }.into_any(),
            false => view! {
                {(0..blocks).map(block).collect_view()}
                <div class="row">{adder}</div>
            }
            .into_any(),
        };
        let remove = move || self.change(|all| _ = all.remove(column));
        let name = self.input(
            format!("characteristic-{column}"),
            Field::Characteristic(column as u32),
            t!("sheet.characteristic", label = &label),
        );
        view! {
            <div class="class-characteristic">
                <div class="class-edit-head">
                    <b>{label.clone()}</b>
                    {name}
                    {fixed.is_none().then(|| icon_button("×", t!("sheet.remove", label = &label), remove))}
                </div>
                {body}
            </div>
        }
        .into_any()
    }
}
