//! Writes expressions. Whatever Partwise composes from parts goes through here, and gets the brackets that it needs.

use super::Parser;
use super::lexer::is_name_part;
use super::operators::{Infix, Precedence, Prefix};
use crate::Primitive;
use crate::ir::{BinaryOp, Comparison};
use partwise_message::{Diagnostic, Span};
use std::fmt;

/// The text of an expression, with the precedence of its outermost operator.
///
/// ```
/// use partwise_java::Expression;
///
/// let [either, empty] = ["a < 0 || b < 0", "s.isEmpty() // rare"].map(|text| Expression::parse(text).unwrap());
/// assert_eq!(either.and(&empty.not()).text(), "(a < 0 || b < 0) && !s.isEmpty()");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expression {
    text: String,
    precedence: Precedence,
}

impl Expression {
    /// The text stays as it was typed, but for a comment or a semicolon at its end. Names are not looked up.
    pub fn parse(text: &str) -> Result<Expression, Diagnostic> {
        let parsed = Parser::new(text).lone_expression().map_err(|problem| *problem)?;
        Ok(Expression::new(text[..parsed.span.end as usize].trim(), parsed.precedence()))
    }

    /// A name, a literal without a sign, or a chain of calls and fields, which never needs brackets.
    pub fn primary(text: impl Into<String>) -> Expression {
        Expression::new(text, Precedence::PRIMARY)
    }

    pub(super) fn new(text: impl Into<String>, precedence: Precedence) -> Expression {
        Expression { text: text.into(), precedence }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn bracketed(&self) -> Expression {
        Expression::primary(format!("({self})"))
    }

    /// In brackets if it binds less tightly than `needed`.
    pub(super) fn operand(&self, needed: Precedence) -> Expression {
        if self.precedence < needed { self.bracketed() } else { self.clone() }
    }

    pub fn infix(&self, op: Infix, right: &Expression) -> Expression {
        let own = op.precedence();
        Expression::new(format!("{} {} {}", self.operand(own), op.symbol(), right.operand(own.tighter())), own)
    }

    pub fn compare(&self, comparison: Comparison, right: &Expression) -> Expression {
        self.infix(Infix::Compare(comparison), right)
    }

    /// Two conjunctions become one. `a | b` gets brackets that Java does not need, since a reader does.
    pub fn and(&self, other: &Expression) -> Expression {
        let (own, unclear) = (Infix::AND.precedence(), Infix::Arithmetic(BinaryOp::Or).precedence());
        let [left, right] =
            [self, other].map(|it| if it.precedence == unclear { it.bracketed() } else { it.operand(own) });
        Expression::new(format!("{left} && {right}"), own)
    }

    pub fn prefix(&self, op: Prefix) -> Expression {
        // `-(-a)` must not become `--a`.
        let (symbol, needed) = match op {
            Prefix::Plus => ('+', Precedence::PRIMARY),
            Prefix::Minus => ('-', Precedence::PRIMARY),
            Prefix::Complement => ('~', Precedence::PRIMARY),
            Prefix::Not => ('!', Precedence::PREFIX),
        };
        Expression::new(format!("{symbol}{}", self.operand(needed)), Precedence::PREFIX)
    }

    pub fn not(&self) -> Expression {
        self.prefix(Prefix::Not)
    }

    pub fn cast(&self, to: Primitive) -> Expression {
        Expression::new(format!("({}) {}", to.keyword(), self.operand(Precedence::PREFIX)), Precedence::PREFIX)
    }

    pub fn field(&self, name: &str) -> Expression {
        Expression::primary(format!("{}.{name}", self.operand(Precedence::PRIMARY)))
    }

    pub fn index(&self, index: &Expression) -> Expression {
        Expression::primary(format!("{}[{index}]", self.operand(Precedence::PRIMARY)))
    }

    /// A call of a method on `receiver`, which may be a class's name or nothing.
    pub fn call(receiver: Option<&Expression>, name: &str, arguments: &[Expression]) -> Expression {
        let callee = receiver.map_or_else(|| name.to_owned(), |receiver| receiver.field(name).text);
        Expression::primary(format!("{callee}({})", Vec::from_iter(arguments.iter().map(Expression::text)).join(", ")))
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl From<Expression> for String {
    fn from(expression: Expression) -> String {
        expression.text
    }
}

/// `new` as it can take the place of `span` in `text`: with a blank wherever it would run into its neighbour, as the
/// `-1` in `a--1` or the `0` in `return0` would.
pub fn spaced(text: &str, span: Span, new: &str) -> String {
    let gap = |pair| match pair {
        (Some('+'), Some('+')) | (Some('-'), Some('-')) => " ",
        (Some(a), Some(b)) if is_name_part(a) && is_name_part(b) => " ",
        _ => "",
    };
    let (before, after) = (text[..span.start as usize].chars().next_back(), text[span.end as usize..].chars().next());
    match new {
        "" => gap((before, after)).to_owned(),
        _ => [gap((before, new.chars().next())), new, gap((new.chars().next_back(), after))].concat(),
    }
}
