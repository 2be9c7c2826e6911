//! Splits a line into tokens.
//!
//! A text that is one token stays whole. Any other is split at the strongest separator in it, and each part is treated
//! likewise. A part that does not fall into known tokens stays whole too, so a mistyped name shifts nothing.

use super::ValueKind;
use super::lookup::Lookup;
use super::split::{Cell, bracketed, comment_start, spanning, split, top_level, without_stray_bracket};
use super::token::{ARROWS, Kind, Token, Tokenizer, after_number};
use super::words::CAPTION;
use crate::slices::offset;

/// From the strongest to the weakest.
const SEPARATORS: [&str; 9] = ["\t", "|", ";", ",", " ", "->", "→", "=>", ":"];
/// The most parts that are put together again as one token.
const MOST_JOINED: usize = 9;
const MOST_NESTED: usize = 12;

pub fn line(line: &Cell, lookup: &Lookup) -> Vec<Token> {
    let text = line.text.trim_matches(' ');
    let text = comment_start(text).map_or(text, |at| text[..at].trim_end());
    let mut line = line.part(text);
    // Elsewhere `<` and `>` are no brackets, since names such as `< 0` have them.
    if text.starts_with('<') && text.trim_end_matches([',', '.']).ends_with('>') && !lookup.is_name(text) {
        line.text = text.replace('<', "(").replace('>', ")").replace("-)", "->");
    }
    Tokenizer { lookup, line: &line }.tokenize(&line.text, None, 0)
}

/// The same for a row whose cells are known.
pub fn cells(cells: &[Cell], lookup: &Lookup) -> Vec<Token> {
    cells.iter().flat_map(|cell| Tokenizer { lookup, line: cell }.part(cell.text.trim(), "\t", 0)).collect()
}

/// The words of a header, with those of one name together.
pub fn headings(line: &Cell, lookup: &Lookup) -> Vec<Cell> {
    let text = comment_start(&line.text).map_or(&*line.text, |at| &line.text[..at]).trim();
    let text = bracketed(text, &top_level(text)).unwrap_or(text);
    let words = split(text, &top_level(text), " ").into_iter().map(|word| word.trim_end_matches([',', ';']));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let headings =
        joining(text, &words, lookup, |text| lookup.is_phrase(text).then(|| line.part(text)), |word| line.part(word));
    if headings.is_empty() { vec![line.clone()] } else { headings }
}

/// An item for each longest run of words that `joined` takes as one, and for each other word.
fn joining<'t, T>(
    text: &'t str,
    mut parts: &[&'t str],
    lookup: &Lookup,
    joined: impl Fn(&'t str) -> Option<T>,
    single: impl Fn(&'t str) -> T,
) -> Vec<T> {
    let mut items = Vec::new();
    while let [first, ..] = parts {
        let most = if parts.get(1).is_some_and(|next| lookup.may_go_on(first, next)) {
            parts.len().min(MOST_JOINED)
        } else {
            1
        };
        let longest =
            (2..=most).rev().find_map(|count| Some((count, joined(spanning(text, first, parts[count - 1]))?)));
        let (count, item) = longest.unwrap_or_else(|| (1, single(first)));
        items.push(item);
        parts = &parts[count..];
    }
    items
}

impl<'a> Tokenizer<'a> {
    /// `within` is the separator that `text` stood between.
    fn tokenize(self, text: &'a str, within: Option<&str>, depth: usize) -> Vec<Token> {
        if let Some(tokens) = self.whole(text, within) {
            return tokens;
        } else if depth > MOST_NESTED {
            return vec![self.token(Kind::Unknown, text)];
        }
        let (top_level, lookup) = (self.lookup.loose_signs(text), self.lookup);
        let extra = |rest: &'a str| {
            if rest.trim().is_empty() { Vec::new() } else { self.tokenize(rest.trim(), within, depth + 1) }
        };
        let splits = |(separator, parts): &(&str, Vec<&str>)| {
            parts.len() > 1 && (*separator != ":" || lookup.is_name(parts[0]) || lookup.label(parts[0]).is_some())
        };
        if let Some(rest) = after_number(text, lookup) {
            [vec![self.token(Kind::Number, &text[..offset(text, rest)])], extra(rest)].concat()
        } else if let Some(inside) = bracketed(text, &top_level) {
            self.group(text, inside.trim(), depth)
        } else if let Some(rest) = without_stray_bracket(text, &top_level).or(text.strip_suffix(['.', ';'])) {
            extra(rest)
        } else if let Some((separator, parts)) =
            SEPARATORS.iter().map(|&mark| (mark, split(text, &top_level, mark))).find(splits)
        {
            self.list(parts, separator, depth)
        } else {
            vec![self.token(Kind::Unknown, text)]
        }
    }

    fn group(self, text: &str, inside: &'a str, depth: usize) -> Vec<Token> {
        let (tokens, end) = (self.tokenize(inside, None, depth + 1), vec![self.token(Kind::Break, text)]);
        let is_words =
            tokens.first().is_some_and(|first| first.kind == Kind::Unknown) && !inside.contains([',', ';', '=']);
        let is_remark = if self.lookup.signature.takes(&ValueKind::Text) {
            CAPTION.has(inside)
        } else {
            is_words || CAPTION.has(inside)
        };
        if is_remark && !self.lookup.is_name(inside) {
            vec![self.token(Kind::Remark, text)]
        } else {
            [end.clone(), tokens, end].concat()
        }
    }

    fn list(self, mut parts: Vec<&'a str>, separator: &str, depth: usize) -> Vec<Token> {
        let part = |text: &'a str| self.part(text, separator, depth);
        if ARROWS.contains(&separator) {
            let sides: Vec<_> =
                parts.iter().map(|side| if side.is_empty() { Vec::new() } else { part(side) }).collect();
            return sides.join(&self.token(Kind::Arrow, parts[0]));
        }
        parts.retain(|part| !part.is_empty() || !" :".contains(separator));
        let mut items = match separator {
            " " => joining(&self.line.text, &parts, self.lookup, |text| self.joined(text), part),
            _ => parts.into_iter().map(part).collect(),
        };
        // Parts that are all lists are tests, or the blocks and the values of one.
        if separator != " " && items.iter().all(|item| item.len() > 1) {
            items.iter_mut().for_each(|item| item.push(Token { kind: Kind::Break, cell: item[0].cell.clone() }));
        }
        items.into_iter().flatten().collect()
    }

    /// The tokens of one part of a list. An unknown word makes the whole part one unknown token, unless it comes
    /// after an arrow, a call or a bracket.
    fn part(self, text: &'a str, separator: &str, depth: usize) -> Vec<Token> {
        let mut tokens = self.tokenize(text, Some(separator), depth + 1);
        let is_decisive =
            |token: &&Token| matches!(token.kind, Kind::Unknown | Kind::Arrow | Kind::Call(_) | Kind::Break);
        if tokens.iter().find(is_decisive).is_some_and(|token| token.kind == Kind::Unknown) {
            let rest = after_number(text, self.lookup);
            tokens.truncate(usize::from(rest.is_some()));
            let rest = rest.unwrap_or(text);
            tokens.push(self.keyed(rest).unwrap_or_else(|| self.token(Kind::Unknown, rest)));
        }
        tokens
    }
}
