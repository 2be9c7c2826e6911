//! One block: its label, which opens its menu, its name, its star and its condition.

use super::inputs::{self, Refusal, name_input};
use super::plain;
use crate::browser::{find_all, focus};
use crate::design::conditions::suggestions;
use crate::design::draft::drafting;
use crate::i18n::{notation, t};
use crate::reactive::{memo, when};
use crate::state::{derived, workbench};
use crate::widgets::{Menu, Pager, hue, menu_item};
use leptos::prelude::*;
use partwise_document::{Block, Characteristic, Model, block_label};
use partwise_message::{Field, brief};

/// A characteristic's index, and a block's within it.
type Place = (usize, usize);

pub fn block((column, index): Place, owner: Memo<Characteristic>, list: Pager, refusal: Refusal) -> AnyView {
    let (bench, derived) = (workbench(), derived());
    let label = block_label(column, index);
    let this = memo(move || owner.read().blocks.get(index).cloned().unwrap_or_default());
    let is_fixed = memo(move || !owner.read().when.is_empty());
    let is_dead = memo(move || derived.dead.read().binary_search(&(column, index as u16)).is_ok());
    let base_number = memo(move || {
        derived.bases.read().iter().position(|base| base.get(column).is_some_and(|&block| usize::from(block) == index))
    });
    let is_base = move || base_number.get() == Some(0);

    let name = name_input(
        (format!("block-{column}-{index}"), t!("block.name", label = &label)),
        memo(move || this.read().name.clone()),
        is_fixed.into(),
        refusal,
        move |model, name| model.rename_typed_block(column, index, name, notation()),
    );
    let make_base = move |_| derived.edit_bases(|model| model.set_base_choice(0, column, index));
    let when_label = t!("block.when", label = &label);
    let text = Signal::derive(move || this.read().when.clone());
    let condition = move || {
        inputs::condition(
            when_label.clone(),
            t!("block.when-prompt"),
            text,
            Field::When(column as u32, index as u32),
            move |text| {
                bench.edit_model(&format!("when {column} {index}"), |model| {
                    model.characteristics[column].blocks[index].when = text
                });
            },
        )
    };
    let is_invalid = move || this.read().is_error_case();
    let is_plain = memo(move || owner.read().is_plain());
    let takes_condition = move || bench.has_inputs.get() && !is_plain.get() || !this.read().when.is_empty();
    view! {
        <div class=["block ", hue(index)].concat() class:invalid=is_invalid class:dead=is_dead data-block=label.clone()>
            <Menu id=menu_id((column, index)) class="label" text=label.clone() label=t!("block.menu", label = &label)>
                {menu((column, index), list)}
            </Menu>
            {name}
            <button
                type="button"
                class="star"
                title=t!("block.make-base", label = &label)
                aria-label=t!("block.make-base", label = &label)
                aria-pressed=move || is_base().to_string()
                disabled=move || this.read().is_special()
                on:click=make_base
            >
                {move || if is_base() { "★" } else { "☆" }}
            </button>
            {when(move || !is_fixed.get() && takes_condition(), condition)}
            {plain::range_field((column, index), owner, refusal)}
            {move || {
                Some(tags(&this.read()))
                    .filter(|tags| !tags.is_empty())
                    .map(|tags| view! { <span class="tags">{tags}</span> })
            }}
        </div>
    }
    .into_any()
}

fn menu_id((column, index): Place) -> String {
    format!("block-menu-{column}-{index}")
}

/// What else the document says of a block, such as its aliases and its weight.
fn tags(block: &Block) -> String {
    let aliases = (!block.aliases.is_empty()).then(|| t!("block.aliases", names = block.aliases.clone()));
    let mark = match block {
        Block { invalid: true, .. } => Some(format!("⊘ {}", t!("block.invalid"))),
        Block { once: true, .. } => Some(t!("block.once")),
        _ => block.negative.then(|| format!("⊘ {}", t!("block.negative"))),
    };
    let example = (!block.example.is_empty()).then(|| t!("block.such-as", example = brief(&block.example)));
    let weight = (block.weight != 1).then(|| t!("block.weight", weight = block.weight));
    let values = block.values.iter().map(|(input, value)| format!("{input} = {value}"));
    [mark, example, aliases, weight].into_iter().flatten().chain(values).collect::<Vec<_>>().join(" · ")
}

/// The items for each way of testing a block but its present one.
fn marks((column, index): Place, block: &Block) -> AnyView {
    let bench = workbench();
    let all = [
        ([false, false, false], t!("block.make-ordinary"), t!("block.ordinary-is")),
        ([true, false, false], t!("block.make-invalid"), t!("block.invalid-is")),
        ([false, true, false], t!("block.make-once"), t!("block.once-is")),
        ([false, false, true], t!("block.make-negative"), t!("block.negative-is")),
    ];
    let item = move |([invalid, once, negative], title, meaning): ([bool; 3], String, String)| {
        let mark = move |model: &mut Model| {
            model.mark_block(column, index, invalid, once);
            model.characteristics[column].blocks[index].negative = negative;
        };
        view! {
            <button type="button" class="item" on:click=move |_| bench.edit_model("", mark)>
                {title}
                " "
                <small>{meaning}</small>
            </button>
        }
    };
    let others = all.into_iter().filter(|each| each.0 != [block.invalid, block.once, block.negative]);
    others.map(item).collect_view().into_any()
}

fn menu((column, index): Place, list: Pager) -> AnyView {
    let (bench, derived, drafting) = (workbench(), derived(), drafting());
    let model = bench.model.get();
    let owner = &model.characteristics[column];
    let move_to = move |text, to: usize| {
        menu_item(text, move || {
            bench.edit_model("", |model| model.move_block(column, index, to));
            list.reveal(to);
            focus(menu_id((column, to)));
        })
    };
    let restrict = move || drafting.edit(Field::BlockApplies(column as u32, index as u32));
    let name = owner.blocks[index].name.clone();
    let delete = move || {
        derived.delete(&name, |constrained, bases| constrained.delete_block(bases, (column, index as u16)));
        focus(index.checked_sub(1).map_or(format!("characteristic-menu-{column}"), |before| menu_id((column, before))));
    };
    let fold = move || {
        for opener in find_all(&format!("#{}", menu_id((column, index)))) {
            _ = opener.focus();
            opener.click();
        }
    };
    let is_free = owner.when.is_empty();
    view! {
        {is_free.then(|| marks((column, index), &owner.blocks[index]))}
        {(is_free && column > 0).then(|| menu_item(t!("block.condition"), restrict))}
        {(is_free && owner.blocks[index].when.is_empty()).then(|| plain::example_field((column, index)))}
        {is_free.then(|| view! { <hr /> })}
        {(is_free && index > 0).then(|| move_to(t!("move.left"), index - 1))}
        {(is_free && index + 1 < owner.blocks.len()).then(|| move_to(t!("move.right"), index + 1))}
        {menu_item(t!("block.delete"), delete)}
        {suggestions::split_form((column, index as u16), fold)}
        {suggestions::value_fields((column, index))}
    }
    .into_any()
}
