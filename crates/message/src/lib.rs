//! What Partwise says to people. Code builds a [`Message`] (a code and its arguments) or a [`Diagnostic`] (a message
//! with a place and a hint); only a [`Catalogue`] turns either into words.

mod catalogue;
mod diagnostic;
mod language;
mod message;

pub use catalogue::Catalogue;
pub use diagnostic::{Diagnostic, Field, Place, Severity, Span};
pub use language::Language;
pub use message::{Arg, Message};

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

/// `text` as a message quotes it: cut short if it is very long, so that many messages about it stay small.
pub fn brief(text: &str) -> String {
    const LONGEST_QUOTED: usize = 200;
    match text.char_indices().nth(LONGEST_QUOTED) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
