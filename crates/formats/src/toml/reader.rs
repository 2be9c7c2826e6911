//! Walks a parsed TOML tree: typed values with errors at their spans, unknown keys, and the comments on each key.

use partwise_document::Comments;
use partwise_message::{Diagnostic, Message, msg};
use std::cell::RefCell;
use std::mem;
use std::ops::Range;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

pub type Node<'t> = &'t Spanned<DeValue<'t>>;
pub type Read<T> = Result<T, Diagnostic>;

pub fn parse(text: &str) -> Read<Spanned<DeValue<'_>>> {
    let table = DeTable::parse(text).map_err(|error| {
        let span = error.span().unwrap_or_default();
        let line = text.split('\n').nth(text[..text.floor_char_boundary(span.start)].matches('\n').count());
        let problem = Diagnostic::error(msg!("toml.syntax", problem = error.message())).at(span);
        match line.is_some_and(|line| line.contains(['“', '”', '‘', '’', '\u{a0}']) || line.starts_with("```"))
        {
            true => problem.hint(msg!("toml.hint-pasted")),
            false => problem,
        }
    })?;
    Ok(Spanned::new(0..0, DeValue::Table(table.into_inner())))
}

pub struct File<'t> {
    text: &'t str,
    /// The comments in order, each with the offset of the item that it belongs to. One that was taken is empty.
    comments: RefCell<Vec<(usize, &'t str)>>,
}

impl<'t> File<'t> {
    /// A comment belongs to what its line starts with or, if it has the line to itself, to whatever follows it.
    pub fn new(text: &'t str) -> Self {
        let (mut comments, mut waiting, mut line_start) = (Vec::new(), Vec::new(), None);
        for token in Source::new(text).lex() {
            let range = token.span().start()..token.span().end();
            match (token.kind(), line_start) {
                (TokenKind::Whitespace, _) => {}
                (TokenKind::Newline, _) => line_start = None,
                (TokenKind::Comment, Some(start)) => comments.push((start, text[range].trim_end())),
                (TokenKind::Comment, None) => waiting.push(text[range].trim_end()),
                _ => {
                    comments.extend(waiting.drain(..).map(|comment| (range.start, comment)));
                    line_start.get_or_insert(range.start);
                }
            }
        }
        Self { text, comments: RefCell::new(comments) }
    }

    /// Takes the comments on a stretch of the file. Inner items take theirs before the outer ones.
    pub fn take_comments(&self, range: Range<usize>) -> String {
        let mut comments = self.comments.borrow_mut();
        let first = comments.partition_point(|&(offset, _)| offset < range.start);
        let inside = comments[first..].iter_mut().take_while(|(offset, _)| *offset < range.end);
        inside.map(|(_, line)| mem::take(line)).filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect()
    }

    /// A string; or a number, boolean or date as it is written.
    pub fn text(&self, node: Node) -> Read<String> {
        match node.get_ref() {
            DeValue::String(text) if self.text[node.span()].contains('\r') => Ok(text.replace("\r\n", "\n")),
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Array(_) | DeValue::Table(_) => Err(expected(node, msg!("toml.expected-text"))),
            _ => Ok(self.text[node.span()].into()),
        }
    }

    pub fn texts(&self, node: Node) -> Read<Vec<String>> {
        items(node)?.iter().map(|item| self.text(item)).collect()
    }

    /// A table of texts under keys of the user's choosing, in the file's order.
    pub fn pairs(&'t self, node: Node<'t>) -> Read<Vec<(String, String)>> {
        let mut entries: Vec<_> = self.table(node)?.entries.iter().collect();
        entries.sort_unstable_by_key(|(key, _)| key.span().start);
        entries.into_iter().map(|(key, value)| Ok((key.get_ref().to_string(), self.text(value)?))).collect()
    }

    pub fn table(&'t self, node: Node<'t>) -> Read<Table<'t>> {
        let entries = node.get_ref().as_table().ok_or_else(|| expected(node, msg!("toml.expected-table")))?;
        Ok(Table { file: self, span: node.span(), entries, asked: Vec::new() })
    }
}

fn expected(node: Node, message: Message) -> Diagnostic {
    Diagnostic::error(message).at(node.span())
}

fn items<'t>(node: Node<'t>) -> Read<&'t [Spanned<DeValue<'t>>]> {
    match node.get_ref() {
        DeValue::Array(items) => Ok(items),
        DeValue::Table(_) => Err(expected(node, msg!("toml.expected-list")).hint(msg!("toml.double-brackets"))),
        _ => Err(expected(node, msg!("toml.expected-list"))),
    }
}

/// A table being read. It remembers the keys asked for, which makes any other key unknown.
pub struct Table<'t> {
    file: &'t File<'t>,
    span: Range<usize>,
    entries: &'t DeTable<'t>,
    asked: Vec<&'static str>,
}

impl<'t> Table<'t> {
    pub fn get(&mut self, key: &'static str) -> Option<Node<'t>> {
        self.asked.push(key);
        self.entries.get(key)
    }

    pub fn text(&mut self, key: &'static str) -> Read<String> {
        self.get(key).map_or(Ok(String::new()), |node| self.file.text(node))
    }

    pub fn texts(&mut self, key: &'static str) -> Read<Vec<String>> {
        self.list(key, File::text)
    }

    /// Which of `words` the key holds, in any letter case.
    pub fn word(&mut self, key: &'static str, words: &[&str]) -> Read<Option<usize>> {
        let Some(node) = self.get(key) else { return Ok(None) };
        let text = self.file.text(node)?;
        let found = words.iter().position(|word| word.eq_ignore_ascii_case(&text));
        let unknown = || expected(node, msg!("exercise.unknown-word", word = &text, words = words.to_vec()));
        found.map(Some).ok_or_else(|| unknown().suggest(&text, words.iter().copied()))
    }

    pub fn flag(&mut self, key: &'static str, default: bool) -> Read<bool> {
        let Some(node) = self.get(key) else { return Ok(default) };
        node.get_ref().as_bool().ok_or_else(|| expected(node, msg!("toml.expected-flag")))
    }

    pub fn number(&mut self, key: &'static str, default: u32) -> Read<u32> {
        let Some(node) = self.get(key) else { return Ok(default) };
        let number = node.get_ref().as_integer().and_then(|n| u32::from_str_radix(n.as_str(), n.radix()).ok());
        number.ok_or_else(|| expected(node, msg!("toml.expected-number")))
    }

    pub fn list<T>(&mut self, key: &'static str, read: fn(&'t File<'t>, Node<'t>) -> Read<T>) -> Read<Vec<T>> {
        let Some(node) = self.get(key) else { return Ok(Vec::new()) };
        items(node)?.iter().map(|item| read(self.file, item)).collect()
    }

    pub fn pairs(&mut self, key: &'static str) -> Read<Vec<(String, String)>> {
        self.get(key).map_or(Ok(Vec::new()), |node| self.file.pairs(node))
    }

    /// Refuses the keys that nobody asked for.
    pub fn check_keys(&self) -> Read<()> {
        let unknown = self.entries.keys().filter(|key| !self.asked.contains(&key.get_ref().as_ref()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else { return Ok(()) };
        Err(Diagnostic::error(msg!("toml.unknown-key", key = key.get_ref().as_ref()))
            .at(key.span())
            .hint(msg!("toml.known-keys", keys = self.asked.clone()))
            .suggest(key.get_ref(), self.asked.iter().copied()))
    }

    /// Checks the keys, and takes the comments on them and on the table itself.
    pub fn finish(self) -> Read<Comments> {
        self.check_keys()?;
        let keys = self.entries.iter().map(|(key, value)| (key.get_ref().as_ref(), key.span().start..value.span().end));
        let taken = keys.chain([("", self.span)]).map(|(key, range)| (key, self.file.take_comments(range)));
        Ok(taken.filter(|(_, lines)| !lines.is_empty()).map(|(key, lines)| (key.into(), lines)).collect())
    }
}
