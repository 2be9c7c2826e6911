//! Comparing text as PICT does.

use std::cmp::Ordering;
use unicode_normalization::UnicodeNormalization;

/// The spaces that come with text from web pages and word processors.
pub const NO_BREAK: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];

/// Upper-cases one character at a time, as PICT does: `é` is `É`, but `ß` is not `SS`.
pub fn fold(character: char) -> char {
    if character.is_ascii() {
        return character.to_ascii_uppercase();
    }
    let mut upper = character.to_uppercase();
    if upper.len() == 1 { upper.next().unwrap_or(character) } else { character }
}

/// The characters of `text` in Unicode's composed form (`e` and an accent become `é`), with no-break spaces as spaces.
pub fn normalized(text: &str) -> impl Iterator<Item = char> {
    text.nfc().map(|sign| if NO_BREAK.contains(&sign) { ' ' } else { sign })
}

pub fn compare(left: &str, right: &str, case_sensitive: bool) -> Ordering {
    let cased = |sign: char| if case_sensitive { sign } else { fold(sign) };
    match left.is_ascii() && right.is_ascii() {
        true => left.bytes().map(char::from).map(cased).cmp(right.bytes().map(char::from).map(cased)),
        false => normalized(left).map(cased).cmp(normalized(right).map(cased)),
    }
}

/// Ignores the case of ASCII letters.
#[inline]
pub fn starts_with(text: &[u8], word: &str) -> bool {
    text.len() >= word.len()
        && text.iter().zip(word.as_bytes()).all(|(found, wanted)| found.eq_ignore_ascii_case(wanted))
}
