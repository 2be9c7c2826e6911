//! Changes an operator in the text, adding the brackets that keep its operands what they were.

use crate::tokens::{Token, tokens};
use partwise_message::Span;

/// Tighter than every binary operator.
const ATOM: u8 = 12;

fn precedence(operator: &str) -> Option<u8> {
    Some(match operator {
        "?" | "=" => 1,
        "||" => 2,
        "&&" => 3,
        "|" => 4,
        "^" => 5,
        "&" => 6,
        "==" | "!=" => 7,
        "<" | "<=" | ">" | ">=" | "instanceof" => 8,
        "<<" | ">>" | ">>>" => 9,
        "+" | "-" => 10,
        "*" | "/" | "%" => 11,
        _ => return None,
    })
}

pub struct Text<'a> {
    pub source: &'a str,
    tokens: Vec<Token<'a>>,
}

impl<'a> Text<'a> {
    pub fn new(source: &'a str) -> Self {
        Text { source, tokens: tokens(source) }
    }

    pub fn within(&self, span: Span) -> &[Token<'a>] {
        let from = |offset| self.tokens.partition_point(|token| token.span.start < offset);
        &self.tokens[from(span.start)..from(span.end)]
    }

    pub fn before(&self, span: Span) -> &str {
        self.within(Span { start: 0, end: span.start }).last().map_or("", |token| token.text)
    }

    fn after(&self, span: Span) -> &str {
        self.within(Span { start: span.end, end: u32::MAX }).first().map_or("", |token| token.text)
    }

    /// The precedence of the outermost operator of an expression.
    fn loosest(&self, span: Span) -> u8 {
        let tokens = self.within(span);
        let outer = tokens.windows(2).filter(|pair| pair[1].depth == tokens[0].depth && pair[0].ends_operand());
        outer.filter_map(|pair| precedence(pair[1].text)).min().unwrap_or(ATOM)
    }

    /// An expression, in brackets if its outermost operator binds less tightly than `needed`.
    fn operand(&self, span: Span, needed: u8) -> String {
        let text = self.source[span.range()].trim();
        if self.loosest(span) < needed { format!("({text})") } else { text.to_owned() }
    }

    pub fn negated(&self, span: Span) -> String {
        format!("!{}", self.operand(span, ATOM))
    }

    /// `new`, with a blank wherever it would fuse with a sign beside `span`.
    pub fn spaced(&self, span: Span, new: &str) -> String {
        let gap = |a: Option<char>, b: Option<char>| if a == b && matches!(a, Some('+' | '-')) { " " } else { "" };
        let before = self.source[..span.start as usize].chars().next_back();
        let after = self.source[span.end as usize..].chars().next();
        match new {
            "" => gap(before, after).to_owned(),
            _ => [gap(before, new.chars().next()), new, gap(new.chars().next_back(), after)].concat(),
        }
    }

    /// The replacement that turns the binary `operator` of `expression` into `new`.
    pub fn with_operator(&self, expression: Span, operator: Span, new: &str) -> (Span, String) {
        let level = |operator| precedence(operator).unwrap_or_default();
        let (old_level, new_level) = (level(&self.source[operator.range()]), level(new));
        let left = Span { start: expression.start, end: operator.start };
        let right = Span { start: operator.end, end: expression.end };
        let whole = || format!("{} {new} {}", self.operand(left, new_level), self.operand(right, new_level + 1));
        let torn = level(self.before(expression)) >= new_level || level(self.after(expression)) > new_level;
        if new_level < old_level && torn {
            (expression, format!("({})", whole()))
        } else if self.loosest(left) < new_level || self.loosest(right) <= new_level {
            (expression, whole())
        } else {
            (operator, self.spaced(operator, new))
        }
    }
}
