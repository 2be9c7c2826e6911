//! What stands at the top level of a Java text. It is enough to name a file and to tell tests from code, it takes any
//! text, and it spares the page the compiler.

use crate::slices::offset;
use partwise_message::marked_name;
use std::ops::Range;

const TEST_ANNOTATIONS: [&str; 5] = ["Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate"];
const TEST_LIBRARIES: [&str; 4] = ["junit", "assertj", "hamcrest", "mockito"];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    Package,
    Import,
    /// Also an interface, an enum or a record.
    Class,
    /// A method or a field outside any class.
    #[default]
    Member,
}

#[derive(Clone, Debug, Default)]
pub struct Item<'t> {
    pub kind: Kind,
    /// With the comments before it. The items of a text leave out only what follows the last.
    pub span: Range<usize>,
    /// Of a class.
    pub name: &'t str,
    pub is_public: bool,
    /// Whether it holds a test, or imports from a library for tests.
    pub is_test: bool,
}

impl Item<'_> {
    pub fn is_header(&self) -> bool {
        matches!(self.kind, Kind::Package | Kind::Import)
    }
}

fn is_letter(sign: char) -> bool {
    sign.is_alphanumeric() || sign == '_' || sign == '$'
}

/// The words and signs of a text, without its comments and quoted literals.
pub fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start();
            let first = rest.chars().next()?;
            let Some(length) = skipped_length(rest) else {
                let length = rest.find(|sign| !is_letter(sign)).unwrap_or(rest.len()).max(first.len_utf8());
                let token = &rest[..length];
                rest = &rest[length..];
                return Some(token);
            };
            rest = &rest[length..];
        }
    })
}

/// The lines that start a file stay.
pub fn without_comments(mut rest: &str) -> String {
    let mut text = String::new();
    while let Some(first) = rest.chars().next() {
        let (piece, after) = rest.split_at(skipped_length(rest).unwrap_or(first.len_utf8()));
        text.push_str(match piece.get(..2) {
            Some("//") if marked_name(piece).is_none() => "\n",
            Some("/*") => " ",
            _ => piece,
        });
        rest = after;
    }
    text
}

/// The length of the comment or literal that `text` starts with. One that is not closed ends with its line or the text.
fn skipped_length(text: &str) -> Option<usize> {
    let pairs = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let (open, close) = pairs.into_iter().find(|(open, _)| text.starts_with(open))?;
    let (bytes, mut at) = (text.as_bytes(), open.len());
    while at < bytes.len() {
        if bytes[at..].starts_with(close.as_bytes()) || open.len() == 1 && bytes[at] == b'\n' {
            return Some(at + close.len());
        }
        at += if bytes[at] == b'\\' && !open.starts_with('/') { 2 } else { 1 };
    }
    Some(text.len())
}

pub fn items(text: &str) -> Vec<Item<'_>> {
    let (mut items, mut item, mut is_empty) = (Vec::new(), Item::default(), true);
    let (mut depth, mut before, mut in_annotation) = (0_usize, ["", ""], false);
    for token in tokens(text) {
        let is_word = token.starts_with(is_letter);
        in_annotation = before[1] == "@" || in_annotation && (token == "." || before[1] == ".");
        item.is_test |= in_annotation && TEST_ANNOTATIONS.contains(&token)
            || before[1] == "extends" && token == "TestCase"
            || item.kind == Kind::Import && TEST_LIBRARIES.contains(&token);
        let names_class = ["class", "interface", "enum", "record"].contains(&before[1]) && before[0] != "." && is_word;
        match token {
            "(" | "{" => depth += 1,
            ")" | "}" => depth = depth.saturating_sub(1),
            _ if depth > 0 || item.kind != Kind::Member => {}
            "package" => item.kind = Kind::Package,
            "import" => item.kind = Kind::Import,
            "public" => item.is_public = true,
            _ if names_class => (item.kind, item.name) = (Kind::Class, token),
            _ => {}
        }
        (before, is_empty) = ([before[1], token], depth == 0 && [";", "}"].contains(&token));
        if is_empty {
            let end = offset(text, token) + 1;
            item.span.end = end;
            items.push(std::mem::replace(&mut item, Item { span: end..end, ..Item::default() }));
        }
    }
    items.extend((!is_empty).then_some(Item { span: item.span.start..text.len(), ..item }));
    items
}
