//! What pdfLaTeX needs to set any text: a font for each character, and room for each word.

use super::Entry;
use super::page_width::{LONGEST_WORD, MARGINS, PAGE, least_width};
use crate::table::{Format, escaped, stand_in};
use std::collections::BTreeSet;

/// The letters and quotes that the Latin encoding T1 has and the Cyrillic encoding T2A lacks.
const ONLY_IN_T1: [&str; 11] =
    ["DH", "dh", "DJ", "dj", "NG", "ng", "TH", "th", "guilsinglleft", "guilsinglright", "quotesinglbase"];

/// Whether it is likely to be set as its number, as `温` is as `[U+6E29]`, and so to be far wider than a letter.
fn is_numbered(letter: char) -> bool {
    !matches!(letter, '\0'..='ſ' | 'α'..='ω' | '\u{400}'..='\u{4ff}' | '\u{2000}'..='\u{22ff}')
}

/// `text` with its markup escaped. A word may break after a numbered character, and a word that is too long for a
/// column after every five characters.
pub fn breakable(text: &str) -> String {
    let word = |word: &str| {
        let letters: Vec<_> = word.chars().collect();
        let length = if word.trim_end().chars().count() > LONGEST_WORD { 5 } else { letters.len() };
        let pieces = letters.chunks(length).flat_map(|chunk| chunk.split_inclusive(|&letter| is_numbered(letter)));
        pieces.map(|piece| escaped(Format::Latex, &String::from_iter(piece))).collect::<Vec<_>>().join("\\allowbreak{}")
    };
    text.split_inclusive(' ').map(word).collect()
}

/// Each column's share of the page. It has room for its longest word, and as far as the page allows for its longest
/// line, whose length is in `lines`.
pub fn shares(rows: &[Vec<Entry>], lines: &[usize]) -> Vec<f64> {
    let least = |column: usize| {
        let has_numbered = rows.iter().flat_map(|row| &row[column]).any(|text| text.words().contains(is_numbered));
        least_width(rows, column) + if has_numbered { "[U+6E29]".len() } else { 0 }
    };
    let least: Vec<_> = (0..lines.len()).map(least).collect();
    let more: Vec<_> = lines.iter().zip(&least).map(|(line, least)| (line + MARGINS).saturating_sub(*least)).collect();
    let (needed, wanted) = (least.iter().sum::<usize>(), more.iter().sum::<usize>());
    let granted = (PAGE.saturating_sub(needed) as f64 / wanted.max(1) as f64).min(1.0);
    let share = |(&least, more): (&usize, usize)| (least as f64 + granted * more as f64) / needed.max(PAGE) as f64;
    least.iter().zip(more).map(share).collect()
}

/// The lines of the preamble that choose the font encodings for `text`.
pub fn encodings(text: &str) -> String {
    if !text.chars().any(|letter| ('\u{400}'..='\u{4ff}').contains(&letter)) {
        return "\\usepackage[T1]{fontenc}".into();
    }
    let borrowed = ONLY_IN_T1.map(|name| format!("\n\\DeclareTextSymbolDefault{{\\{name}}}{{T1}}"));
    format!("\\usepackage[T1,T2A]{{fontenc}}{}", borrowed.concat())
}

/// The lines of the preamble that declare a stand-in for each character of `text` that pdfLaTeX turns out to lack.
pub fn stand_ins(text: &str) -> String {
    let declare = |letter: char| {
        let (code, set) = (u32::from(letter), stand_in(letter)?);
        Some(format!(
            "\\ifcsname u8:\\detokenize{{{letter}}}\\endcsname\\else\\DeclareUnicodeCharacter{{{code:04X}}}{{{set}}}\\fi\n"
        ))
    };
    text.chars().collect::<BTreeSet<_>>().into_iter().filter_map(declare).collect()
}
