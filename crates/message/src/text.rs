//! Shortens the user's text for display, and finds the name that was meant.

/// The first `kept` characters of `text`, and an ellipsis if it has more.
pub fn cut_after(text: &str, kept: usize) -> String {
    match text.char_indices().nth(kept) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// `text` in at most `width` characters, the ellipsis included.
pub fn shortened(text: &str, width: usize) -> String {
    cut_after(text, if text.chars().nth(width).is_some() { width.saturating_sub(1) } else { width })
}

/// `text` as a message quotes it: cut short if it is very long, so that many messages about it stay small.
pub fn brief(text: &str) -> String {
    const LONGEST_QUOTED: usize = 200;
    cut_after(text, LONGEST_QUOTED)
}

/// The candidate that `typed` is most likely a misspelling of, if any is close. Letter case is ignored.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 200;
    let typed = typed.trim().to_lowercase();
    let length = typed.chars().count();
    if length > LONGEST_COMPARED {
        return None;
    }
    let allowed = length.div_ceil(3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= allowed)
        .map(|candidate| (strsim::osa_distance(&typed, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed && distance < length)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

#[test]
fn text_is_cut_between_characters() {
    assert_eq!(["ёж", "ёжи", "ёжик"].map(|text| cut_after(text, 3)), ["ёж", "ёжи", "ёжи…"]);
    assert_eq!(["ёж", "ёжи", "ёжик"].map(|text| shortened(text, 3)), ["ёж", "ёжи", "ёж…"]);
}
