//! Replacing stretches of a text.

use partwise_message::Span;

/// A stretch, and what takes its place.
pub type Edit = (Span, String);

/// The empty stretch at an offset, where an edit inserts.
pub fn at(offset: u32) -> Span {
    Span { start: offset, end: offset }
}

/// The stretch `span` of `text`, with `edits` made. They lie within it.
pub fn replaced_within<'e>(text: &str, span: Span, edits: impl Iterator<Item = &'e Edit>) -> String {
    let shifted = |(old, new): &Edit| (Span { start: old.start - span.start, end: old.end - span.start }, new.clone());
    replaced(&text[span.range()], edits.map(shifted).collect())
}

/// `text` with some stretches replaced. They must not overlap.
pub fn replaced(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| edit.0);
    let mut result = String::new();
    let mut copied = 0;
    for (span, new) in &edits {
        result.extend([&text[copied..span.start as usize], new]);
        copied = span.end as usize;
    }
    result + &text[copied..]
}
