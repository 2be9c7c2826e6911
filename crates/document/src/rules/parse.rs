//! Recursive descent over the grammar below. Keywords ignore case and need no spaces. A broken rule ends at its `;`
//! or before the next line that starts with IF, so the rules after it are still read.
//!
//! ```text
//! rule = [ "IF" pred "THEN" ] pred [ "ELSE" pred ] ";"
//! pred = term | "(" pred ")" | "NOT" pred | pred "AND" pred | pred "OR" pred
//! term = name rel ( literal | name ) | name ["NOT"] "LIKE" ( string | name )
//!      | name ["NOT"] "IN" "{" literal { "," literal } "}" | ( "IsNegative" | "IsPositive" ) "(" [ text ] ")"
//! ```

use super::joined::JoinedLines;
use super::syntax::*;
use super::text::starts_with;
use super::{Dialect, number};
use crate::limits::{MAX_PROBLEMS, MAX_RULE_DEPTH};
use partwise_message::{Diagnostic, Message, Span, msg};
use std::borrow::Cow;
use std::cmp::Ordering::{Greater, Less};
use std::ops::Range;

type Parsed<T> = Result<T, Diagnostic>;

pub fn rules(text: &str, dialect: Dialect) -> Vec<ParsedRule<'_>> {
    let mut rules = Vec::new();
    each_rule(text, dialect, &mut |rule| rules.push(rule));
    rules
}

pub fn each_rule<'t>(text: &'t str, dialect: Dialect, visit: &mut dyn FnMut(ParsedRule<'t>)) {
    let joined = JoinedLines::new(text);
    let mut parser =
        Parser { original: text, joined: &joined, dialect, at: 0, end: 0, terms: Vec::new(), multiline_opening: None };
    let mut broken = 0;
    parser.advance(0);
    while !parser.rest().is_empty() {
        let start = parser.at;
        let mut body = parser.rule();
        if let (Err(error), multiline_opening) = (&mut body, parser.multiline_opening.take()) {
            if let Some(opening) = multiline_opening {
                *error = parser.unclosed(opening);
                parser.at = opening;
            }
            broken += 1;
            parser.recover(start, broken > MAX_PROBLEMS);
        }
        let span = parser.since(start);
        let mut terms: Vec<_> = parser.terms.drain(..).collect();
        terms.retain(|term| term.span.end <= span.end);
        visit(ParsedRule { span, terms, body });
    }
}

struct Parser<'a, 't> {
    original: &'t str,
    joined: &'a JoinedLines,
    dialect: Dialect,
    /// The start of the next token.
    at: usize,
    /// The end of the last token.
    end: usize,
    terms: Vec<Term<'t>>,
    /// The first quote or bracket of this rule that closes on a later line: the likely cause if the rule is broken.
    multiline_opening: Option<usize>,
}

impl<'a, 't> Parser<'a, 't> {
    fn rest(&self) -> &'a str {
        &self.joined.text[self.at..]
    }

    fn advance(&mut self, length: usize) {
        self.end = self.at + length;
        let rest = self.joined.text[self.end..].trim_ascii_start();
        let rest = if rest.as_bytes().first().is_some_and(u8::is_ascii_graphic) { rest } else { rest.trim_start() };
        self.at = self.joined.text.len() - rest.len();
    }

    fn since(&self, start: usize) -> Span {
        self.joined.span(start..self.end)
    }

    fn sees(&self, word: &str) -> bool {
        starts_with(&self.joined.text.as_bytes()[self.at..], word)
    }

    fn eat(&mut self, word: &str) -> bool {
        let seen = self.sees(word);
        if seen {
            self.advance(word.len());
        }
        seen
    }

    fn error(&self, message: Message, range: Range<usize>) -> Diagnostic {
        Diagnostic::error(message).at(self.joined.span(range))
    }

    /// An error at the next word, with a hint if that word is a habit from another language.
    #[inline(never)]
    fn expected(&self, message: Message) -> Diagnostic {
        let Some(first) = self.rest().chars().next() else { return self.error(message, self.end..self.end) };
        let line = self.joined.later_lines(self.at).next().map_or(self.rest(), |end| &self.rest()[..end - self.at]);
        let word = line.find(|c: char| !c.is_alphanumeric()).unwrap_or(line.len()).max(first.len_utf8());
        let error = self.error(message, self.at..self.at + word);
        match first {
            '!' | '=' | '&' | '|' => error.hint(msg!("rule.hint-operators")),
            '\'' | '“' | '”' | '‘' | '„' | '«' => error.hint(msg!("rule.hint-quotes")),
            '#' | '/' => error.hint(msg!("rule.hint-comment")),
            _ => error,
        }
    }

    fn expect(&mut self, word: &str, message: fn() -> Message) -> Parsed<()> {
        if self.eat(word) { Ok(()) } else { Err(self.expected(message())) }
    }

    fn unclosed(&self, opening: usize) -> Diagnostic {
        self.error(msg!("rule.unclosed", mark = &self.joined.text[opening..=opening]), opening..opening + 1)
    }

    /// Moves to the end of the broken rule that began at `start`, or to the end of everything.
    fn recover(&mut self, start: usize, give_up: bool) {
        let text = &self.joined.text;
        let semicolon = self.rest().find(';').map_or(text.len(), |offset| self.at + offset + 1);
        let mut lines = self.joined.later_lines(start).take_while(|&line| line < semicolon);
        let next_rule = lines.find(|&line| starts_with(text[line..].trim_start().as_bytes(), "IF"));
        let end = if give_up { text.len() } else { next_rule.unwrap_or(semicolon) };
        self.at = text[..end].trim_end().len();
        self.advance(0);
    }

    fn rule(&mut self) -> Parsed<RuleBody> {
        let body = if self.eat("IF") {
            let condition = self.chain(false, 0)?;
            self.expect("THEN", || msg!("rule.expected-then"))?;
            RuleBody::If(condition, self.chain(false, 0)?, self.eat("ELSE").then(|| self.chain(false, 0)).transpose()?)
        } else {
            RuleBody::Always(self.chain(false, 0)?)
        };
        if self.sees("IF") || self.rest().is_empty() {
            return Err(self.error(msg!("rule.missing-end"), self.end..self.end));
        }
        self.expect(";", || msg!("rule.expected-end")).map(|()| body)
    }

    /// Parts joined by AND (`all`), or chains of those joined by OR.
    fn chain(&mut self, all: bool, depth: usize) -> Parsed<Expr> {
        let (start, mut parts) = (self.at, Vec::new());
        loop {
            let part = if all { self.unary(depth) } else { self.chain(true, depth) }?;
            let more = self.eat(if all { "AND" } else { "OR" });
            if !more && parts.is_empty() {
                return Ok(part);
            }
            parts.push(part);
            if !more {
                return Ok(Expr { span: self.since(start), kind: ExprKind::Chain { all, parts } });
            }
        }
    }

    fn unary(&mut self, depth: usize) -> Parsed<Expr> {
        let start = self.at;
        let kind = if depth > MAX_RULE_DEPTH {
            return Err(self.expected(msg!("rule.too-deep", limit = MAX_RULE_DEPTH)));
        } else if self.eat("NOT") {
            ExprKind::Not(Box::new(self.unary(depth + 1)?))
        } else if self.eat("(") {
            let inner = self.chain(false, depth + 1)?;
            self.expect(")", || msg!("rule.expected-parenthesis"))?;
            inner.kind
        } else {
            self.term()?;
            ExprKind::Term(self.terms.len() - 1)
        };
        Ok(Expr { span: self.since(start), kind })
    }

    #[inline(never)]
    fn term(&mut self) -> Parsed<()> {
        let start = self.at;
        let (characteristic, (negated, test)) = if self.sees("[") {
            (self.enclosed(b']')?, self.test()?)
        } else {
            let positive = self.eat("IsPositive");
            if !positive && !self.eat("IsNegative") {
                return Err(self.expected(msg!("rule.expected-term")));
            }
            if !self.sees("(") {
                return Err(self.expected(msg!("rule.expected-argument")));
            }
            (self.enclosed(b')')?, (positive, Test::Negative))
        };
        self.terms.push(Term { span: self.since(start), characteristic, negated, test });
        Ok(())
    }

    fn test(&mut self) -> Parsed<(bool, Test<'t>)> {
        let not = self.eat("NOT");
        if self.eat("IN") {
            self.expect("{", || msg!("rule.expected-set"))?;
            let mut literals = vec![self.literal()?];
            while self.eat(",") {
                literals.push(self.literal()?);
            }
            self.expect("}", || msg!("rule.expected-set-end"))?;
            return Ok((not, Test::In(literals)));
        }
        let relations = [
            ("LIKE", Relation::Like),
            ("=", Relation::Equal),
            ("<>", Relation::Equal),
            ("<=", Relation::OrEqual(Less)),
            (">=", Relation::OrEqual(Greater)),
            ("<", Relation::Strictly(Less)),
            (">", Relation::Strictly(Greater)),
        ];
        let found = relations.into_iter().take(if not { 1 } else { relations.len() }).find(|(word, _)| self.eat(word));
        let (word, relation) = found.ok_or_else(|| self.expected(msg!("rule.expected-relation")))?;
        let test = match relation {
            _ if self.sees("[") => Test::CompareColumns(relation, self.enclosed(b']')?),
            Relation::Equal => Test::In(vec![self.literal()?]),
            _ => Test::Compare(relation, self.literal()?),
        };
        Ok((not || word == "<>", test))
    }

    fn literal(&mut self) -> Parsed<Literal<'t>> {
        let (start, rest) = (self.at, self.rest());
        let (text, number) = if self.sees("\"") {
            (self.enclosed(b'"')?.text, None)
        } else {
            let starts_longer_word =
                |length: usize| rest[length - 1..].bytes().take(2).all(|byte| byte.is_ascii_lowercase());
            let found =
                number::prefix(rest).filter(|&(number, length)| number.is_finite() || !starts_longer_word(length));
            let (number, length) = found.ok_or_else(|| self.expected(msg!("rule.expected-block")))?;
            self.advance(length);
            (self.piece(start..start + length).1, Some(number))
        };
        Ok(Literal { span: self.since(start), text, number })
    }

    /// A stretch of the joined text and its place, borrowed from the original unless it spans lines.
    fn piece(&self, range: Range<usize>) -> (Span, Cow<'t, str>) {
        let span = self.joined.span(range.clone());
        let whole = span.range().len() == range.len();
        (span, if whole { self.original[span.range()].into() } else { self.joined.text[range].to_owned().into() })
    }

    /// The text between the opening mark at hand and `close`, with its escapes undone.
    fn enclosed(&mut self, close: u8) -> Parsed<Name<'t>> {
        let (opening, all) = (self.at, self.joined.text.as_str());
        let (mut text, mut from) = (String::new(), opening + 1);
        loop {
            let found = all[from..].bytes().position(|byte| byte == close || byte == b'\\');
            let stop = from + found.ok_or_else(|| self.unclosed(opening))?;
            if self.joined.later_lines(opening).next().is_some_and(|line| line <= stop) {
                self.multiline_opening.get_or_insert(opening);
            }
            if all.as_bytes()[stop] == close {
                self.advance(stop + 1 - opening);
                let (span, plain) = self.piece(opening + 1..stop);
                return Ok(Name { span, text: if text.is_empty() { plain } else { (text + &all[from..stop]).into() } });
            }
            text.push_str(&all[from..stop]);
            text.push(match (all.as_bytes().get(stop + 1), self.dialect) {
                (Some(&mark @ (b'\\' | b'"' | b']')), _) => mark.into(),
                (Some(b'n'), Dialect::Document) => '\n',
                (Some(b'r'), Dialect::Document) => '\r',
                _ => return Err(self.error(msg!("rule.bad-escape"), stop..stop + 1)),
            });
            from = stop + 2;
        }
    }
}
