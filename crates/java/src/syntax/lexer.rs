//! Splits text into tokens. It never fails: what is not Java becomes an invalid token, for the parser to report.

use super::KEYWORDS;
use partwise_message::Span;
use rustc_hash::FxHashSet;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Name,
    Keyword,
    /// `>` always stands alone, since it may close type arguments; the parser joins `>=` and `>>`.
    Symbol,
    Number,
    /// A string, a text block or a character, with its quotes.
    Quoted,
    Invalid,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub span: Span,
    /// For `(` and `{`, the index of the token that closes it, or else of the end.
    pub(super) closer: usize,
}

impl Token<'_> {
    /// The text of a name, with its escapes resolved.
    pub(super) fn name(&self) -> String {
        let (mut name, mut rest) = (String::new(), self.text);
        while let Some((at, letter)) = rest.find('\\').and_then(|at| Some((at, escaped_letter(&rest[at..])?))) {
            name.extend(rest[..at].chars().chain([letter]));
            rest = &rest[at + "\\u0000".len()..];
        }
        name + rest
    }

    /// A name or a keyword.
    pub fn is_word(&self) -> bool {
        matches!(self.kind, TokenKind::Name | TokenKind::Keyword)
    }
}

const LONG_SYMBOLS: [&str; 20] = [
    "<<=", "...", "->", "::", "++", "--", "&&", "||", "==", "!=", "<=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=",
    "<<",
];

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut open = [Vec::new(), Vec::new()];
    let mut start = 0;
    while start < text.len() {
        let (kind, length) = scan(&text[start..]);
        if let Some(kind) = kind {
            let text = &text[start..start + length];
            let index = tokens.len();
            match text {
                "(" | "{" => open[usize::from(text == "{")].push(index),
                ")" | "}" => {
                    if let Some(opener) = open[usize::from(text == "}")].pop() {
                        tokens[opener].closer = index;
                    }
                }
                _ => {}
            }
            tokens.push(Token { kind, text, span: (start..start + length).into(), closer: index });
        }
        start += length;
    }
    let end = tokens.len();
    for opener in open.concat() {
        tokens[opener].closer = end;
    }
    tokens.push(Token { kind: TokenKind::End, text: "", span: (start..start).into(), closer: end });
    tokens
}

/// The kind and length of what `rest` starts with; no kind for a blank or a comment.
fn scan(rest: &str) -> (Option<TokenKind>, usize) {
    static RESERVED: LazyLock<FxHashSet<&str>> = LazyLock::new(|| KEYWORDS.split(' ').collect());
    let until = |stop: fn(char) -> bool| rest.find(stop).unwrap_or(rest.len());
    let first = rest.chars().next().unwrap_or_default();
    let second = rest.as_bytes().get(1).copied().unwrap_or_default();
    let (kind, length) = match first {
        _ if is_blank(first) => return (None, until(|c| !is_blank(c))),
        '/' if second == b'/' => return (None, until(|c| c == '\n' || c == '\r')),
        '/' if second == b'*' => match rest[2..].find("*/") {
            Some(length) => return (None, length + 4),
            None => (TokenKind::Invalid, rest.len()),
        },
        '0'..='9' => (TokenKind::Number, number_length(rest)),
        '.' if second.is_ascii_digit() => (TokenKind::Number, number_length(rest)),
        '"' if rest.starts_with("\"\"\"") => quoted(rest, "\"\"\""),
        '"' => quoted(rest, "\""),
        '\'' => quoted(rest, "'"),
        _ if is_name_part(first) || escaped_letter(rest).is_some() => {
            let mut length = until(|c| !is_name_part(c));
            while escaped_letter(&rest[length..]).is_some() {
                length += 1 + rest[length + 1..].find(|c| !is_name_part(c)).unwrap_or(rest.len() - length - 1);
            }
            (if RESERVED.contains(&rest[..length]) { TokenKind::Keyword } else { TokenKind::Name }, length)
        }
        '(' | ')' | '{' | '}' | '[' | ']' | ';' | ',' | '@' | '?' | '~' | '>' => (TokenKind::Symbol, 1),
        '.' | ':' | '=' | '<' | '!' | '+' | '-' | '*' | '/' | '%' | '&' | '|' | '^' => {
            (TokenKind::Symbol, LONG_SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)).map_or(1, |s| s.len()))
        }
        _ => (TokenKind::Invalid, first.len_utf8()),
    };
    (Some(kind), length)
}

/// Code copied from slides and web pages carries no-break spaces, zero-width spaces and byte order marks.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}'
}

/// The stretches between `tokens` that hold blanks which javac does not know.
pub fn odd_blanks(text: &str, tokens: &[Token]) -> Vec<Span> {
    let (mut found, mut start) = (Vec::new(), 0);
    for token in tokens {
        while start < token.span.start as usize {
            let blank = &text[start..][..scan(&text[start..]).1];
            if !blank.starts_with('/') && blank.contains(|c: char| !c.is_ascii_whitespace()) {
                found.push((start..start + blank.len()).into());
            }
            start += blank.len();
        }
        start = token.span.end as usize;
    }
    found
}

/// The last Javadoc comment in `gap`, a stretch between two tokens.
pub fn doc_comment(text: &str, gap: Span) -> Option<Span> {
    let (mut found, mut start) = (None, gap.start as usize);
    while start < gap.end as usize {
        let end = start + scan(&text[start..]).1;
        if text[start..].starts_with("/**") {
            found = Some((start..end).into());
        }
        start = end;
    }
    found
}

pub fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// The letter beyond ASCII that a text starts with as `\u00e4`.
fn escaped_letter(text: &str) -> Option<char> {
    let digits = text.strip_prefix("\\u")?.get(..4).filter(|digits| digits.chars().all(|c| c.is_ascii_hexdigit()))?;
    char::from_u32(u32::from_str_radix(digits, 16).ok()?).filter(|&c| !c.is_ascii() && is_name_part(c))
}

fn number_length(rest: &str) -> usize {
    let bytes = rest.as_bytes();
    let exponent = if rest.starts_with("0x") || rest.starts_with("0X") { b'p' } else { b'e' };
    let continues = |index: usize| match bytes[index] {
        b'+' | b'-' => bytes[index - 1].to_ascii_lowercase() == exponent,
        byte => byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'.',
    };
    (1..bytes.len()).find(|&index| !continues(index)).unwrap_or(bytes.len())
}

fn quoted(rest: &str, quote: &str) -> (TokenKind, usize) {
    let bytes = rest.as_bytes();
    let mut index = quote.len();
    while index < bytes.len() {
        match bytes[index] {
            b'\n' | b'\r' if quote.len() == 1 => return (TokenKind::Invalid, index),
            b'\\' => index += 1,
            _ if bytes[index..].starts_with(quote.as_bytes()) => return (TokenKind::Quoted, index + quote.len()),
            _ => {}
        }
        index += 1;
    }
    (TokenKind::Invalid, bytes.len())
}

/// How Java spells what people bring from mathematics, word processors and other languages.
pub fn plain_spelling(typed: &str) -> Option<&'static str> {
    Some(match typed {
        "“" | "”" | "„" => "\"",
        "‘" | "’" => "'",
        "≤" => "<=",
        "≥" => ">=",
        "≠" => "!=",
        "−" | "–" | "—" => "-",
        "×" => "*",
        "÷" => "/",
        "and" | "AND" | "∧" => "&&",
        "or" | "OR" | "∨" => "||",
        "¬" => "!",
        "mod" => "%",
        _ => return None,
    })
}
