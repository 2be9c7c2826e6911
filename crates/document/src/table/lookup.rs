//! What a cell's text names: exactly if it can, otherwise allowing for what people and spreadsheets do to text.

use super::{
    escape::{PLAIN, unescape},
    records::Cell,
    ungrouped,
};
use crate::{
    Model, block_label, characteristic_label,
    rules::{fold, number, number_key},
};
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

/// True and false, as people and their spreadsheets write them in the languages of the page.
const TRUTHS: [&str; 2] = ["true T V W И verdadero verdadeiro wahr истина", "false F Л falso falsch ложь"];
/// What may stand around a name.
#[rustfmt::skip]
const MARKS: [(&str, &str); 12] = [
    ("\"", "\""), ("'", "'"), ("“", "”"), ("„", "“"), ("‘", "’"), ("«", "»"), ("**", "**"), ("`", "`"), ("*", "*"),
    ("\\textbf{", "}"), ("\\texttt{", "}"), ("\\emph{", "}"),
];

/// Several texts for each item. The first text added wins a clash.
#[derive(Default)]
struct Spellings {
    exact: FxHashMap<String, usize>,
    loose: FxHashMap<String, usize>,
}

/// Ignores letter case, how Unicode spells a letter, spaces and control characters, and takes a number by its value.
/// `1,000` and `1.000` have a second value, and the first is the English one.
fn loose(text: &str) -> (String, Option<String>) {
    let text: String =
        text.nfkc().filter(|c| !c.is_whitespace() && !c.is_control()).map(plain_dash).map(fold).collect();
    let value = |text: &str| number(text).map(|value| format!("\n{}", number_key(value)));
    match (value(&text.replace(',', ".")), ungrouped(&text).as_deref().and_then(value)) {
        (Some(decimal), Some(grouped)) if text.contains(',') => (grouped, Some(decimal)),
        (Some(decimal), grouped) => (decimal, grouped),
        (None, grouped) => (grouped.unwrap_or(text), None),
    }
}

/// Word processors turn a minus into a dash.
pub fn plain_dash(character: char) -> char {
    if matches!(character, '−' | '–') { '-' } else { character }
}

/// A heading without its punctuation, as `Logged_in?` is written for `Logged in`.
fn letters(heading: &str) -> String {
    heading.nfkc().filter(|letter| letter.is_alphanumeric()).map(fold).collect()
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
            let inside = |(open, close)| trimmed.strip_prefix(open)?.strip_suffix(close);
            let unescaped = unescape(trimmed, PLAIN);
            let marked = MARKS.into_iter().filter_map(inside);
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
    /// Whether a row of ones and zeros stands for true and false.
    pub reads_bits: bool,
    characteristics: Spellings,
    /// By their [`letters`]; `None` where several have the same.
    headings: FxHashMap<String, Option<usize>>,
    blocks: Vec<Spellings>,
    /// The characteristic of each label such as `B2`.
    labels: Spellings,
}

impl<'m> Lookup<'m> {
    /// `negative` is the mark that may stand before a negative block.
    pub fn new(model: &'m Model, negative: char) -> Self {
        let (characteristics, headings, blocks, labels) = Default::default();
        let reads_bits = model.characteristics.iter().all(|each| each.true_block().is_some());
        let mut lookup = Self { model, reads_bits, characteristics, headings, blocks, labels };
        model.characteristic_names().zip(0..).for_each(|(name, column)| lookup.characteristics.add(name, column));
        for (column, each) in model.characteristics.iter().enumerate() {
            lookup.headings.entry(letters(&each.name)).and_modify(|only| *only = None).or_insert(Some(column));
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
                for (texts, block) in TRUTHS.into_iter().zip([yes, 1 - yes]) {
                    texts.split(' ').for_each(|text| spellings.add(text, block));
                    for text in texts.split(' ').take(2) {
                        spellings.add(&format!("C{}-{text}", column + 1), block);
                        spellings.add(&format!("C{}={text}", column + 1), block);
                    }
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
        let is_one_heading = || text.contains(char::is_alphabetic) && !text.contains([',', ';', '|', '\t']);
        let by_letters = || *self.headings.get(&letters(text)).filter(|_| is_one_heading())?;
        self.characteristics.find(text).or_else(by_letters)
    }

    pub fn block(&self, column: usize, text: &str) -> Option<u16> {
        self.blocks.get(column)?.find(text).map(|block| block as u16)
    }

    pub fn labelled_column(&self, text: &str) -> Option<usize> {
        self.labels.find(text)
    }

    /// How many cells name a block of the characteristic at their position.
    pub fn in_place(&self, cells: &[Cell]) -> usize {
        cells.iter().zip(0..self.width()).filter(|(cell, column)| self.block(*column, &cell.text).is_some()).count()
    }

    pub fn is_row(&self, cells: &[Cell]) -> bool {
        cells.len() == self.width() && self.in_place(cells) == self.width()
    }

    /// `T` and `F` for a whole row of ones and zeros.
    pub fn truths<'c>(&self, cells: impl ExactSizeIterator<Item = &'c str>) -> Option<Vec<String>> {
        let truth = |bit| Some(["F", "T"][["0", "1"].iter().position(|&known| known == bit)?].into());
        (self.reads_bits && cells.len() == self.width()).then(|| cells.map(truth).collect())?
    }

    /// The cells that `TFTT`, `1011` or `A1B2C1` stands for. In capitals, one of three or more may be mistyped.
    pub fn expand(&self, text: &str) -> Option<Vec<String>> {
        let text = text.trim().trim_matches(['*', '`', '{', '}']);
        let most = self.width() + 1;
        let is_labels = text.starts_with(char::is_alphabetic) && text.ends_with(|last: char| last.is_ascii_digit());
        let mut pieces: Vec<String> = if is_labels {
            let joined = |a: &u8, b: &u8| !(a.is_ascii_digit() && b.is_ascii_alphabetic());
            let labels = text.split(['-', '_', '/', '+']).flat_map(|part| part.as_bytes().chunk_by(joined));
            labels.take(most).map(|label| String::from_utf8_lossy(label).into()).collect()
        } else {
            text.chars().take(most).map(String::from).collect()
        };
        if pieces.len() != self.width() || pieces.len() < 2 {
            return None;
        }
        pieces = self.truths(pieces.iter().map(String::as_str)).unwrap_or(pieces);
        let fits = |(column, piece): &(usize, &String)| {
            self.block(*column, piece).is_some()
                && (is_labels || self.model.characteristics[*column].true_block().is_some())
        };
        let is_word = |piece: &String| piece.chars().all(|letter| letter.is_uppercase() || letter.is_ascii_digit());
        let forgiven = usize::from(pieces.len() > 2 && pieces.iter().all(is_word));
        (pieces.iter().enumerate().filter(fits).count() + forgiven >= pieces.len()).then_some(pieces)
    }
}
