//! Pieces of text that know their place, and splitting that leaves quotes and brackets whole.

use crate::slices::{offset, span_of};
use partwise_message::{Diagnostic, Message, Span};

const OPENING: [char; 4] = ['(', '[', '{', '⟨'];
const CLOSING: [char; 4] = [')', ']', '}', '⟩'];
const QUOTES: [(char, char); 6] = [('‘', '’'), ('"', '"'), ('\'', '\''), ('“', '”'), ('„', '“'), ('«', '»')];

#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub text: String,
    /// JSON cells have none.
    pub span: Option<Span>,
}

impl Cell {
    /// `piece` is a slice of `text`, which is the whole file.
    pub fn of(text: &str, piece: &str) -> Self {
        Self { text: piece.into(), span: Some(span_of(text, piece)) }
    }

    /// A slice of its text. It has a place of its own if that text is as the file has it.
    pub fn part(&self, piece: &str) -> Self {
        let narrowed = |span: Span| match span.range() {
            range if range.len() == self.text.len() => {
                let start = range.start + offset(&self.text, piece);
                (start..start + piece.len()).into()
            }
            _ => span,
        };
        Self { text: piece.into(), span: self.span.map(narrowed) }
    }

    /// Another text at the same place.
    pub fn with(&self, text: impl Into<String>) -> Self {
        Self { text: text.into(), span: self.span }
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub fn error(&self, message: Message) -> Diagnostic {
        let mut error = Diagnostic::error(message);
        error.place.span = self.span;
        error
    }
}

/// From the start of one slice of `text` to the end of another.
pub fn spanning<'t>(text: &'t str, first: &str, last: &str) -> &'t str {
    &text[offset(text, first)..offset(text, last) + last.len()]
}

/// The length of the quoted text that `text` starts with, by Java's rules.
pub fn quoted_length(text: &str) -> Option<usize> {
    let (open, close) = QUOTES.into_iter().find(|(open, _)| text.starts_with(*open))?;
    let mut escaped = false;
    let (at, _) = text.char_indices().skip(1).take_while(|(_, sign)| *sign != '\n').find(|&(_, sign)| {
        let closes = sign == close && !escaped;
        escaped = sign == '\\' && !escaped;
        closes
    })?;
    let end = at + close.len_utf8();
    // An apostrophe also starts a cell that a spreadsheet must not take for a formula.
    let ends_word = text[end..].chars().next().is_none_or(|next| next.is_whitespace() || ",;:|.)]}>".contains(next));
    (open != '\'' || ends_word).then_some(end)
}

/// The characters that are neither in quotes nor between two brackets. A bracket or quote with no partner is like any
/// other character.
pub fn top_level(text: &str) -> Vec<(usize, char)> {
    let (mut kept, mut open, mut unclosed) = (Vec::new(), Vec::new(), Vec::new());
    let (mut resume, mut previous) = (0, ' ');
    for (at, sign) in text.char_indices() {
        let may_open = at >= resume && !previous.is_alphanumeric() && !unclosed.contains(&sign);
        previous = sign;
        if may_open && QUOTES.iter().any(|(open, _)| *open == sign) {
            match quoted_length(&text[at..]) {
                Some(length) => resume = at + length,
                None => unclosed.extend((sign != '\'').then_some(sign)),
            }
        }
        if at < resume {
            continue;
        } else if OPENING.contains(&sign) {
            open.push(kept.len());
        } else if let Some(partner) = open.pop_if(|_| CLOSING.contains(&sign)) {
            kept.truncate(partner + 1);
        }
        kept.push((at, sign));
    }
    kept
}

/// Where the round bracket that `text` starts with is closed.
pub fn closing(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (0, 0);
    loop {
        let sign = text[at..].chars().next()?;
        depth += i32::from(sign == '(') - i32::from(sign == ')');
        if depth == 0 {
            return Some(at);
        }
        at += quoted_length(&text[at..]).unwrap_or(sign.len_utf8());
    }
}

/// Where a comment starts after other text on a line.
pub fn comment_start(text: &str) -> Option<usize> {
    let starts = |&(at, sign): &(usize, char)| {
        sign.is_whitespace() && ["//", "/*", "# "].iter().any(|mark| text[at + sign.len_utf8()..].starts_with(mark))
    };
    text.contains(['/', '#']).then(|| top_level(text))?.into_iter().find(starts).map(|(at, _)| at)
}

/// Whether it has no separator [`top_level`].
pub fn is_one_word(text: &str) -> bool {
    let is_separator = |sign: char| sign.is_whitespace() || ",;|".contains(sign);
    !text.contains(is_separator) || top_level(text).into_iter().all(|(_, sign)| !is_separator(sign))
}

/// The trimmed pieces between those `separator`s that are [`top_level`].
pub fn split<'t>(text: &'t str, top_level: &[(usize, char)], separator: &str) -> Vec<&'t str> {
    let is_separator = |at: usize, sign: char| match separator {
        " " => sign.is_whitespace(),
        _ => text[at..].starts_with(separator),
    };
    let (mut pieces, mut from) = (Vec::new(), 0);
    for &(at, sign) in top_level {
        if at >= from && is_separator(at, sign) {
            pieces.push(text[from..at].trim());
            from = at + separator.len().max(sign.len_utf8());
        }
    }
    pieces.push(text[from..].trim());
    pieces
}

/// The same for one sign.
pub fn split_outside(text: &str, separator: char) -> Vec<&str> {
    split(text, &top_level(text), separator.encode_utf8(&mut [0; 4]))
}

/// Splits at each of the `separators` that is [`top_level`]. Pieces are trimmed, and none is empty.
pub fn split_java<'t>(text: &'t str, separators: &str) -> Vec<&'t str> {
    let ends = top_level(text).into_iter().filter(|(_, sign)| separators.contains(*sign)).chain([(text.len(), '\0')]);
    let mut from = 0;
    let pieces = ends.map(|(at, sign)| text[std::mem::replace(&mut from, at + sign.len_utf8())..at].trim());
    pieces.filter(|piece| !piece.is_empty()).collect()
}

/// What stands between the brackets that `text` starts and ends with, if they are partners.
pub fn bracketed<'t>(text: &'t str, top_level: &[(usize, char)]) -> Option<&'t str> {
    let [(0, first), (end, last)] = *top_level else { return None };
    let is_pair = OPENING.contains(&first) && CLOSING.contains(&last) && end + last.len_utf8() == text.len();
    is_pair.then(|| &text[first.len_utf8()..end])
}

/// Without a first or last bracket that has no partner, as where a set runs over several lines.
pub fn without_stray_bracket<'t>(text: &'t str, top_level: &[(usize, char)]) -> Option<&'t str> {
    let is = |index: Option<usize>, signs: [char; 4]| {
        index.and_then(|index| top_level.get(index)).is_some_and(|(_, sign)| signs.contains(sign))
    };
    let opened = text.strip_prefix(OPENING).filter(|_| !is(Some(1), CLOSING));
    opened.or_else(|| text.strip_suffix(CLOSING).filter(|_| !is(top_level.len().checked_sub(2), OPENING)))
}

/// A cell without the quotes that a spreadsheet puts around it.
pub fn unquoted(text: &str) -> Option<String> {
    let inside = text.trim().strip_prefix('"')?.strip_suffix('"')?;
    (!inside.replace("\"\"", "").contains('"')).then(|| inside.replace("\"\"", "\""))
}
