//! A block has one colour and one label everywhere, and pointing at it in one view lights it in the others.

use super::tag::{Tag, tag};
use crate::browser::{closest, find_all};
use crate::i18n::t;
use gloo::events::EventListener;
use leptos::prelude::*;
use partwise_combinatorics::Cell;
use partwise_document::{LabelStyle, Model, block_label};

const HUES: [&str; 8] = ["hue1", "hue2", "hue3", "hue4", "hue5", "hue6", "hue7", "hue8"];

/// The CSS class that colours the block at this position in its characteristic.
pub fn hue(block: usize) -> &'static str {
    HUES[block % HUES.len()]
}

/// The class, label, mark and text of a block's chip. A cell that holds no block gets a question mark.
fn chip(model: &Model, (column, block): Cell, style: LabelStyle) -> [String; 4] {
    let block = usize::from(block);
    if model.characteristics.get(column).is_none_or(|owner| block >= owner.blocks.len()) {
        return ["muted", "", "", "?"].map(String::from);
    }
    let label = block_label(column, block);
    let mark = if style == LabelStyle::Names { label.clone() } else { String::new() };
    [["chip ", hue(block)].concat(), label, mark, model.label(column, block, style)]
}

/// A block in its colour.
pub fn block_chip(model: &Model, cell: Cell, style: LabelStyle) -> AnyView {
    let [class, label, mark, text] = chip(model, cell, style);
    view! {
        <span class=class data-block=label data-mark=mark>
            {text}
        </span>
    }
    .into_any()
}

/// The same for a [`filled_table`](super::filled_table).
pub fn chip_tag(model: &Model, cell: Cell, style: LabelStyle) -> Tag {
    let [class, label, mark, text] = chip(model, cell, style);
    tag("span").with("class", class).with("data-block", label).with("data-mark", mark).text(text)
}

/// What a chooser calls each of [`LabelStyle::ALL`].
pub fn label_style_names() -> Vec<String> {
    vec![t!("labels.names"), "A1".into(), "TFTT".into()]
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
