//! About how wide the table's columns are, in rem. Their true widths are known only once they are laid out, which is
//! too late to decide what to draw. Nothing is cut to these: a column that needs more takes it.

use super::plain_values::shown_values;
use crate::design::conditions::values::ValueColumns;
use crate::state::Conditions;
use leptos::prelude::*;
use partwise_document::{Block, Characteristic, LabelStyle};

/// As `--row` in the style sheet.
pub const ROW: f64 = 1.9;
/// The column of the tests' numbers.
pub const NUMBER: f64 = 2.3;
pub const EXPECTED: f64 = 11.0;
const RESULT: f64 = 6.8;
const LETTER: f64 = 0.48;
/// Of a value, which is in smaller and wider letters.
const VALUE_LETTER: f64 = 0.5;
const PADDING: f64 = 0.7;
/// What a chip adds to its text.
const CHIP: f64 = 1.0;
/// The sign of an invalid block.
const SIGN: f64 = 1.4;
/// A narrower cell stays on one line.
const NEVER_WRAPPED: f64 = 6.0;
/// Keeps wide letters from taking a third line.
const WRAPPING_SLACK: f64 = 0.25;
/// A label, as in `AB12`.
const LABEL_LETTERS: usize = 3;

/// A cell of plain text.
pub fn text(text: &str) -> f64 {
    text.chars().count() as f64 * LETTER + PADDING
}

/// A cell of text on two lines, if it is long enough to gain by that.
fn wrapped(whole: &str) -> f64 {
    let halves = whole.match_indices(' ').map(|(at, _)| text(&whole[..at]).max(text(&whole[at + 1..])));
    halves.fold(text(whole), f64::min).max(text(whole).min(NEVER_WRAPPED)) + WRAPPING_SLACK
}

/// The cell of the block with the longest name. With `wraps`, a long name takes two lines, and a value
/// stands below it.
pub fn blocks(characteristic: &Characteristic, style: LabelStyle, wraps: bool) -> f64 {
    let values = shown_values(characteristic, false);
    let cell = |(index, block): (usize, &Block)| {
        let name = &block.name;
        let chip = CHIP
            + if block.is_error_case() { SIGN } else { 0.0 }
            + match style {
                LabelStyle::Names if wraps => wrapped(name),
                LabelStyle::Names => text(name),
                _ => LABEL_LETTERS as f64 * LETTER + PADDING,
            };
        let value = values.get(index).map_or(0, |value| value.chars().count()) as f64 * VALUE_LETTER;
        if wraps { chip.max(value + PADDING) } else { chip + value }
    };
    characteristic.blocks.iter().enumerate().map(cell).fold(0.0, f64::max)
}

/// A characteristic's column, with its heading wrapped.
pub fn column(characteristic: &Characteristic, style: LabelStyle, wraps: bool) -> f64 {
    let words = characteristic.name.split(' ').map(text);
    words.fold(blocks(characteristic, style, wraps).max(heading(&characteristic.name).1), f64::max)
}

/// The class that keeps a heading from wrapping into a tower, and the width that the style sheet then gives it.
pub fn heading(name: &str) -> (Option<&'static str>, f64) {
    match name.chars().count() {
        0..=9 => (Some("short"), text(name)),
        10..=24 => (None, 0.0),
        25..=60 => (Some("long"), 7.0),
        _ => (Some("longer"), 16.0),
    }
}

/// The columns of calls and of results, each 0 if the table lacks it.
pub fn values(conditions: Conditions, columns: ValueColumns) -> [f64; 2] {
    let letters = |(ty, name): &(String, String)| match &**ty {
        _ if name == "this" => 28,
        "boolean" | "String" => 7,
        _ if ty.chars().all(|letter| letter.is_ascii_lowercase()) => 4,
        _ => 14,
    };
    let call = conditions.compiled.read().outline.inputs.iter().flatten().map(letters).sum::<usize>();
    let call = call as f64 * LETTER + PADDING;
    [if columns.count > 0 { call } else { 0.0 }, if columns.count > 1 { RESULT } else { 0.0 }]
}
