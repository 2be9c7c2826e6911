//! A block has one colour and one label everywhere, and pointing at it in one view lights it in the others.

use super::tag::{Tag, tag};
use crate::browser::{closest, find_all};
use crate::i18n::t;
use gloo::events::EventListener;
use leptos::prelude::*;
use partwise_combinatorics::Cell;
use partwise_document::{LabelStyle, Model, NOT_APPLICABLE, block_label};

const HUES: [&str; 6] = ["hue1", "hue2", "hue3", "hue4", "hue5", "hue6"];

/// The CSS class that colours the block at this position in its characteristic. None is red, which is kept for the
/// class `invalid`.
pub fn hue(block: usize) -> &'static str {
    HUES[block % HUES.len()]
}

#[derive(Default)]
struct Chip {
    class: String,
    label: String,
    /// What stands before the text, in a box of its own.
    badge: String,
    text: String,
    /// The label and the whole name, for a chip that shows only one of them or is cut short.
    title: String,
}

impl Chip {
    /// A cell that holds no block gets a question mark.
    fn new(model: &Model, (column, index): Cell, style: LabelStyle, shows_label: bool) -> Self {
        let owner = model.characteristics.get(column);
        let Some(block) = owner.and_then(|owner| owner.blocks.get(usize::from(index))) else {
            let text = match style {
                _ if owner.is_none_or(|owner| owner.not_applicable() != Some(index)) => "?".into(),
                LabelStyle::Names => t!("block.not-applicable"),
                _ => NOT_APPLICABLE.into(),
            };
            return Self { class: "muted absent".into(), text, ..Self::default() };
        };
        let index = usize::from(index);
        let (label, text) = (block_label(column, index), model.label(column, index, style));
        let badge = if shows_label && style == LabelStyle::Names { label.clone() } else { String::new() };
        let title = [&label, ": ", &block.name].concat();
        if block.is_error_case() {
            let mark = if block.invalid { t!("block.invalid") } else { t!("block.negative") };
            let (badge, title) = (format!("{badge} ⊘").trim().into(), format!("{title} · {mark}"));
            return Self { class: "chip invalid".into(), label, badge, text, title };
        }
        Self { class: ["chip ", hue(index)].concat(), label, badge, text, title }
    }
}

/// A block in its colour, after its label.
pub fn block_chip(model: &Model, cell: Cell, style: LabelStyle) -> AnyView {
    let Chip { class, label, badge, text, title } = Chip::new(model, cell, style, true);
    view! {
        <span class=class data-block=label data-mark=badge title=title>
            {text}
        </span>
    }
    .into_any()
}

/// For all the blocks of one test in one cell: more than a few are given by their labels alone.
pub fn style_in_cell(blocks: &[Cell], style: LabelStyle) -> LabelStyle {
    const MOST_NAMED: usize = 4;
    if blocks.len() > MOST_NAMED && style == LabelStyle::Names { LabelStyle::Short } else { style }
}

/// A block in a [`filled_table`](super::filled_table). It has no label, since a heading names its characteristic.
pub fn chip_tag(model: &Model, cell: Cell, style: LabelStyle) -> Tag {
    let Chip { class, label, badge, text, title } = Chip::new(model, cell, style, false);
    tag("span").with("class", class).with("data-block", label).with("data-mark", badge).with("title", title).text(text)
}

/// What a chooser calls a style, and a sentence that explains it where it needs one.
pub fn label_style_words(style: LabelStyle) -> [String; 2] {
    match style {
        LabelStyle::Names => [t!("labels.names"), String::new()],
        LabelStyle::Short => [t!("labels.labels"), t!("labels.labels-are")],
        LabelStyle::Truth => [t!("labels.truth"), t!("labels.truth-is")],
    }
}

/// Gives the class `lit` to everything whose `data-block` names a block that the pointer or the focus is on.
pub fn light_pointed_blocks() {
    for kind in ["pointerover", "focusin"] {
        EventListener::new(&document(), kind, |event| {
            for element in find_all(".lit") {
                let _ = element.class_list().remove_1("lit");
            }
            let labels = closest(event, "[data-block]").and_then(|element| element.get_attribute("data-block"));
            for label in labels.iter().flat_map(|labels| labels.split_whitespace()) {
                for element in find_all(&format!("[data-block=\"{label}\"]")) {
                    let _ = element.class_list().add_1("lit");
                }
            }
        })
        .forget();
    }
}
