//! What a cell's text names: exactly if it can, otherwise allowing for what people and spreadsheets do to text.

use super::{
    escape::{PLAIN, unescape},
    ungrouped,
};
use crate::{
    Model, block_label, characteristic_label,
    rules::{fold, number, number_key},
};
use rustc_hash::FxHashMap;

/// Several texts for each item. The first text added wins a clash.
#[derive(Default)]
struct Spellings {
    exact: FxHashMap<String, usize>,
    loose: FxHashMap<String, usize>,
}

/// Ignores letter case, letter width, spaces and control characters, and takes a number by its value. `1,000` and
/// `1.000` have a second value, and the first is the English one.
fn loose(text: &str) -> (String, Option<String>) {
    let narrow = |character: char| match character {
        '！'..='～' => char::from((u32::from(character) - 0xFEE0) as u8),
        other => other,
    };
    let text: String = text.chars().filter(|c| !c.is_whitespace() && !c.is_control()).map(narrow).map(fold).collect();
    let value = |text: &str| number(text).map(|value| format!("\n{}", number_key(value)));
    match (value(&text.replace(',', ".")), ungrouped(&text).as_deref().and_then(value)) {
        (Some(decimal), Some(grouped)) if text.contains(',') => (grouped, Some(decimal)),
        (Some(decimal), grouped) => (decimal, grouped),
        (None, grouped) => (grouped.unwrap_or(text), None),
    }
}

impl Spellings {
    fn add(&mut self, text: &str, item: usize) {
        self.exact.entry(text.into()).or_insert(item);
        self.loose.entry(loose(text).0).or_insert(item);
    }

    /// A number whose two values are two items is neither.
    fn find_loosely(&self, text: &str) -> Option<&usize> {
        let (first, second) = loose(text);
        match (self.loose.get(&first), second.and_then(|second| self.loose.get(&second))) {
            (Some(first), Some(second)) if first != second => None,
            (first, second) => first.or(second),
        }
    }

    fn find(&self, text: &str) -> Option<usize> {
        self.exact.get(text).copied().or_else(|| {
            let trimmed = text.trim();
            let inside = |mark| trimmed.strip_prefix(mark)?.strip_suffix(mark);
            let unescaped = unescape(trimmed, PLAIN);
            let marked = ["\"", "'", "**", "`", "*"].into_iter().filter_map(inside);
            let bare = [trimmed]
                .into_iter()
                .chain((unescaped != trimmed).then_some(&*unescaped))
                .chain(trimmed.strip_prefix('\''))
                .chain(marked)
                .chain(trimmed.strip_suffix('.'));
            let exact = bare.clone().find_map(|text| self.exact.get(text));
            exact.or_else(|| bare.clone().find_map(|text| self.find_loosely(text))).copied()
        })
    }
}

pub struct Lookup<'m> {
    pub model: &'m Model,
    characteristics: Spellings,
    blocks: Vec<Spellings>,
    /// The characteristic of each label such as `B2`.
    labels: Spellings,
}

impl<'m> Lookup<'m> {
    /// `negative` is the mark that may stand before a negative block.
    pub fn new(model: &'m Model, negative: char) -> Self {
        let (characteristics, blocks, labels) = Default::default();
        let mut lookup = Self { model, characteristics, blocks, labels };
        model.characteristic_names().zip(0..).for_each(|(name, column)| lookup.characteristics.add(name, column));
        for (column, each) in model.characteristics.iter().enumerate() {
            let label = characteristic_label(column);
            for text in [format!("{label} {}", each.name), format!("{label}: {}", each.name), label] {
                lookup.characteristics.add(&text, column);
            }
            let mut spellings = Spellings::default();
            let mut blocks: Vec<_> = each.blocks.iter().enumerate().collect();
            blocks.sort_by_key(|(_, block)| block.negative);
            blocks.iter().for_each(|(index, block)| spellings.add(&block.name, *index));
            blocks.iter().for_each(|(index, block)| block.aliases.iter().for_each(|name| spellings.add(name, *index)));
            for &(index, block) in blocks.iter().rev() {
                for name in block.aliases.iter().chain([&block.name]) {
                    spellings.add(&format!("{negative}{name}"), index);
                }
                let label = block_label(column, index);
                lookup.labels.add(&label, column);
                for text in [format!("{label} {}", block.name), format!("C{}b{}", column + 1, index + 1), label] {
                    spellings.add(&text, index);
                }
            }
            if let Some(yes) = each.true_block() {
                for (text, block) in [("T", yes), ("true", yes), ("F", 1 - yes), ("false", 1 - yes)] {
                    spellings.add(text, block);
                    spellings.add(&format!("C{}-{text}", column + 1), block);
                    spellings.add(&format!("C{}={text}", column + 1), block);
                }
            }
            lookup.blocks.push(spellings);
        }
        lookup
    }

    pub fn width(&self) -> usize {
        self.blocks.len()
    }

    pub fn characteristic(&self, text: &str) -> Option<usize> {
        self.characteristics.find(text)
    }

    pub fn block(&self, column: usize, text: &str) -> Option<u16> {
        self.blocks.get(column)?.find(text).map(|block| block as u16)
    }

    pub fn labelled_column(&self, text: &str) -> Option<usize> {
        self.labels.find(text)
    }

    /// The cells that `TFTT` or `A1B2C1` stands for.
    pub fn expand(&self, text: &str) -> Option<Vec<String>> {
        let text = text.trim().trim_matches(['*', '`', '{', '}']);
        let most = self.width() + 1;
        let pieces: Vec<String> = if text.chars().all(|letter| "TFtf".contains(letter)) {
            text.chars().take(most).map(String::from).collect()
        } else {
            let joined = |a: &u8, b: &u8| !(a.is_ascii_digit() && b.is_ascii_alphabetic());
            text.as_bytes().chunk_by(joined).take(most).map(|label| String::from_utf8_lossy(label).into()).collect()
        };
        let fits = || pieces.iter().enumerate().all(|(column, piece)| self.block(column, piece).is_some());
        (pieces.len() == self.width() && pieces.len() > 1 && fits()).then_some(pieces)
    }
}
