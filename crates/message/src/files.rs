//! The files within one Java text. A line `// File: Name.java` starts each, and people count lines from there.

use crate::Span;
use std::ops::Range;

/// What a line that starts a file has before the name.
pub const FILE_MARK: &str = "// File:";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FilePart<'t> {
    /// Empty if its line gives none, or if it has no such line.
    pub name: &'t str,
    /// Its text, without that line and without the line break before the next.
    pub body: Range<usize>,
}

/// The name in a line that starts a file. It may be empty.
pub fn marked_name(line: &str) -> Option<&str> {
    let name = line.strip_prefix(FILE_MARK)?.trim();
    (name.is_empty() || name.ends_with(".java") && !name.contains(char::is_whitespace)).then_some(name)
}

/// There is at least one. What stands before the first line that starts a file is one too, even if it is blank, unless
/// there is nothing at all.
pub fn file_parts(text: &str) -> Vec<FilePart<'_>> {
    let (mut parts, mut at) = (vec![FilePart { name: "", body: 0..text.len() }], 0);
    for line in text.split_inclusive('\n') {
        if let Some(name) = marked_name(line) {
            if let Some(FilePart { name, body }) = parts.pop().filter(|_| at > 0) {
                let before = &text[body.start..at];
                let own = before.strip_suffix("\r\n").or(before.strip_suffix('\n')).unwrap_or(before);
                parts.push(FilePart { name, body: body.start..body.start + own.len() });
            }
            parts.push(FilePart { name, body: at + line.len()..text.len() });
        }
        at += line.len();
    }
    parts
}

impl Span {
    /// The index among `parts` of the file in which it starts, and the same stretch within that file's text.
    pub fn in_file(self, parts: &[FilePart]) -> (usize, Span) {
        let index = parts.partition_point(|part| part.body.start <= self.start as usize).saturating_sub(1);
        let body = &parts[index].body;
        let [start, end] = [self.start, self.end].map(|at| (at as usize).clamp(body.start, body.end) - body.start);
        (index, (start..end).into())
    }

    /// The name of the file of a Java text in which it starts, and the line there, from 1.
    pub fn file_and_line(self, text: &str) -> (&str, usize) {
        let parts = file_parts(text);
        let (index, span) = self.in_file(&parts);
        (parts[index].name, span.line_column(&text[parts[index].body.clone()]).0)
    }
}

#[test]
fn lines_count_from_the_start_of_their_file() {
    let text = "a\r\n// File: B.java\r\nb\n// File: the old one\nc\n\n// File: \n// File: D.java\nd";
    let files: Vec<_> = file_parts(text).into_iter().map(|part| (part.name, &text[part.body])).collect();
    assert_eq!(files, [("", "a"), ("B.java", "b\n// File: the old one\nc\n"), ("", ""), ("D.java", "d")]);
    let place = |at: usize| Span::from(at..at).file_and_line(text);
    assert_eq!([0, text.find('c').unwrap(), text.len()].map(place), [("", 1), ("B.java", 3), ("D.java", 1)]);
    assert_eq!(file_parts("// File: A.java"), [FilePart { name: "A.java", body: 15..15 }]);
}
