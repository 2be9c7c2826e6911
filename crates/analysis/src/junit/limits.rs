//! Keeps Java text within what javac takes: in any encoding, and with at most 64 kB in a method or a string literal.
//!
//! [`in_parts`] splits the strings, arrays, lists and sets that are too large, in inputs and expected results alike.
//! Maps and objects cannot be split, so [`literal`] has a large expected result compared as a text.

use super::edits::{Edit, replaced_within};
use partwise_java::{Datum, ListKind, ListSyntax, Program, SyntaxIndex, Token, Type, tokens};
use partwise_message::Span;

/// The most tokens in one list of elements. A token is at most five bytes of code.
const MOST_TOKENS: usize = 1_500;
/// In characters, each of which takes up to three bytes.
const LONGEST_STRING: usize = 20_000;
/// The most values within an expected result that is written out.
const MOST_PARTS: usize = 500;

/// `text` with escapes for all that is not ASCII. javac reads them in comments too, where it refuses `C:\users`.
pub fn ascii(text: &str) -> String {
    let (mut result, mut backslashes) = (String::new(), 0);
    for (index, c) in text.char_indices() {
        let digits = || text[index..].trim_start_matches('u').bytes().take(4).filter(u8::is_ascii_hexdigit).count();
        if c == 'u' && backslashes % 2 == 1 && digits() < 4 {
            result.push('\\');
        }
        match c {
            _ if c.is_ascii() => result.push(c),
            _ => result.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}"))),
        }
        backslashes = if c == '\\' { backslashes + 1 } else { 0 };
    }
    result
}

/// None if the value is too large to be written out.
pub fn literal(program: &Program, datum: &Datum, ty: &Type) -> Option<String> {
    fn size(datum: &Datum) -> usize {
        let own = if let Datum::String(units) = datum { units.len() * MOST_PARTS / LONGEST_STRING } else { 0 };
        1 + own + datum.parts().into_iter().map(size).sum::<usize>()
    }
    datum.to_exact_java(program, ty).filter(|_| size(datum) <= MOST_PARTS)
}

/// `code` with each long string, array, list and set made in parts.
pub fn in_parts(program: &Program, code: &str) -> String {
    if code.len() <= MOST_TOKENS {
        return code.to_owned();
    }
    let (syntax, tokens) = (SyntaxIndex::of_snippet(code), tokens(code));
    let mut splitter = Splitter { program, code, tokens, edits: Vec::new() };
    syntax.strings.iter().for_each(|(span, units)| splitter.string(*span, units));
    // An inner list is split before the one around it copies its text.
    let mut lists = Vec::from_iter(&syntax.lists);
    lists.sort_by_key(|list| list.span.range().len());
    lists.into_iter().for_each(|list| splitter.list(list));
    splitter.take((0..code.len()).into())
}

struct Splitter<'a> {
    program: &'a Program,
    code: &'a str,
    tokens: Vec<Token<'a>>,
    edits: Vec<Edit>,
}

impl Splitter<'_> {
    /// The text at `span`, with the edits within it made and removed.
    fn take(&mut self, span: Span) -> String {
        let inside = Vec::from_iter(self.edits.extract_if(.., |edit| span.range().contains(&edit.0.range().start)));
        replaced_within(self.code, span, inside.iter())
    }

    fn token_count(&self, span: Span) -> usize {
        let before = |offset| self.tokens.partition_point(|token| token.span.start < offset);
        before(span.end) - before(span.start)
    }

    fn string(&mut self, span: Span, units: &[u16]) {
        if units.len() > LONGEST_STRING {
            let part = |units: &[u16]| Datum::String(units.to_vec()).to_java(self.program, &Type::STRING);
            let parts = Vec::from_iter(units.chunks(LONGEST_STRING).filter_map(part)).join(", ");
            self.edits.push((span, format!("{}.join(\"\", {parts})", self.program.jdk_name("String"))));
        }
    }

    fn list(&mut self, ListSyntax { span, kind, elements }: &ListSyntax) {
        if elements.iter().map(|&element| self.token_count(element) + 1).sum::<usize>() <= MOST_TOKENS {
            return;
        }
        let objects = self.program.jdk_name("Object") + "[]";
        let edit = match kind {
            ListKind::Array(ty) => (*span, self.array(ty, elements)),
            ListKind::Call { receiver, name } => match (*receiver, &self.code[name.range()]) {
                ("List" | "Set", "of") => {
                    (Span { start: name.start, ..*span }, format!("copyOf(listed({}))", self.array(&objects, elements)))
                }
                ("Arrays", "asList") => (*span, format!("listed({})", self.array(&objects, elements))),
                _ => return,
            },
        };
        self.edits.push(edit);
    }

    /// Each part is made by a class of its own, and so has its own 64 kB and its own constants.
    fn array(&mut self, ty: &str, elements: &[Span]) -> String {
        let (mut parts, mut size) = (Vec::<Vec<String>>::new(), usize::MAX / 2);
        for &element in elements {
            size += self.token_count(element) + 1;
            if size > MOST_TOKENS {
                parts.push(Vec::new());
                size = self.token_count(element);
            }
            parts.last_mut().into_iter().for_each(|part| part.push(self.take(element)));
        }
        let object = self.program.jdk_name("Object");
        let made = |part: &Vec<String>| {
            format!("\n    new {object}() {{ {ty} part() {{ return new {ty} {{{}}}; }} }}.part()", part.join(", "))
        };
        format!("joined(new {ty}[] {{{}}})", parts.iter().map(made).collect::<Vec<_>>().join(","))
    }
}
