//! PICT drops comment lines and joins the others with nothing between them, so even a word may span two lines.

use partwise_message::Span;
use std::cell::Cell;
use std::ops::Range;

pub struct JoinedLines {
    pub text: String,
    /// Where each kept line starts: in `text`, and in the original.
    starts: Vec<(usize, usize)>,
    /// The last answer of `line_after`, which most often is the next one too.
    recent: Cell<usize>,
}

impl JoinedLines {
    pub fn new(original: &str) -> Self {
        let mut joined = Self { text: String::with_capacity(original.len()), starts: Vec::new(), recent: Cell::new(1) };
        let mut offset = 0;
        for line in original.split_inclusive('\n') {
            if !matches!(line.trim_start().as_bytes(), [] | [b'#', ..]) {
                joined.starts.push((joined.text.len(), offset));
                joined.text.push_str(line.trim_end_matches(['\n', '\r']));
            }
            offset += line.len();
        }
        joined
    }

    /// The stretch of the original that a stretch of `text` came from.
    pub fn span(&self, range: Range<usize>) -> Span {
        let original = |offset: usize, on_line_of: usize| {
            let (start, original) = self.starts[self.line_after(on_line_of) - 1];
            original + offset - start
        };
        let last = range.end.saturating_sub(1);
        (original(range.start, range.start.min(last))..original(range.end, last)).into()
    }

    /// The offsets of the lines that start after `offset`.
    pub(super) fn later_lines(&self, offset: usize) -> impl Iterator<Item = usize> {
        self.starts[self.line_after(offset)..].iter().map(|&(start, _)| start)
    }

    fn line_after(&self, offset: usize) -> usize {
        let reached = |line: usize| self.starts.get(line).is_some_and(|&(start, _)| start <= offset);
        if !reached(self.recent.get() - 1) || reached(self.recent.get()) {
            self.recent.set(self.starts.partition_point(|&(start, _)| start <= offset));
        }
        self.recent.get()
    }
}
