//! Numbers as C reads them, which is what makes a PICT parameter numeric.

use super::text::starts_with;

/// The number that `text` starts with, and its length.
pub fn prefix(text: &str) -> Option<(f64, usize)> {
    let bytes = text.as_bytes();
    let run = |from: usize, radix| from + bytes[from..].iter().take_while(|&&b| char::from(b).is_digit(radix)).count();
    let at = |offset: usize, word: &str| starts_with(&bytes[offset..], word);
    let signed = |offset: usize| offset + usize::from(at(offset, "+") || at(offset, "-"));
    let start = signed(0);
    if at(start, "0x") && run(start + 2, 16) > start + 2 {
        let end = run(start + 2, 16);
        let digits = text[start + 2..end].chars().filter_map(|digit| digit.to_digit(16));
        let value = digits.fold(0.0, |value, digit| value * 16.0 + f64::from(digit));
        return Some((if at(0, "-") { -value } else { value }, end));
    }
    if let Some(word) = ["infinity", "inf", "nan"].into_iter().find(|word| at(start, word)) {
        return Some((text[..start + word.len()].parse().ok()?, start + word.len()));
    }
    let mut end = run(start, 10);
    if at(end, ".") {
        end = run(end + 1, 10);
    }
    if at(end, "e") && run(signed(end + 1), 10) > signed(end + 1) {
        end = run(signed(end + 1), 10);
    }
    Some((text[..end].parse().ok().filter(|value: &f64| value.is_finite())?, end))
}

/// The number that all of `text` is.
pub fn whole(text: &str) -> Option<f64> {
    prefix(text).filter(|&(_, length)| length == text.len()).map(|(value, _)| value)
}

/// A hash key that is the same for numbers that a rule takes as equal: `0` and `-0`, and any two `nan`.
pub fn key(value: f64) -> u64 {
    if value.is_nan() { f64::NAN.to_bits() } else { (value + 0.0).to_bits() }
}

#[test]
fn reads_what_c_reads() {
    for (text, value) in [("007", 7.0), ("+5", 5.0), (".5", 0.5), ("5.", 5.0), ("1e3", 1e3), ("-0x10", -16.0)] {
        assert_eq!(whole(text), Some(value), "{text}");
    }
    assert_eq!(whole("INF"), Some(f64::INFINITY));
    for text in ["", "N/A", "1_000", "1e999", "1e", ".", "-", "0x", "info", "é"] {
        assert_eq!(whole(text), None, "{text}");
    }
    assert_eq!(prefix("1ELSE"), Some((1.0, 1)));
}
