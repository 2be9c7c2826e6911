//! Where a slice is in the text that it was cut from.

use partwise_message::Span;

/// Where `slice` starts.
pub fn offset(text: &str, slice: &str) -> usize {
    slice.as_ptr() as usize - text.as_ptr() as usize
}

pub fn span_of(text: &str, slice: &str) -> Span {
    let start = offset(text, slice);
    (start..start + slice.len()).into()
}
