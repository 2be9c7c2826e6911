//! Rules as they are written. Every span is in the text that was parsed.

use partwise_message::{Diagnostic, Span};
use std::borrow::Cow;
use std::cmp::Ordering;

/// One rule, up to and with its `;`.
pub struct ParsedRule<'t> {
    pub span: Span,
    /// In order. A broken rule has those that came before the error.
    pub terms: Vec<Term<'t>>,
    pub body: Result<RuleBody, Diagnostic>,
}

/// A condition that always holds, or `IF … THEN …` with an optional `ELSE`.
pub enum RuleBody {
    Always(Expr),
    If(Expr, Expr, Option<Expr>),
}

pub struct Expr {
    /// With the parentheses around it.
    pub span: Span,
    pub kind: ExprKind,
}

pub enum ExprKind {
    /// An index into [`ParsedRule::terms`].
    Term(usize),
    Not(Box<Expr>),
    /// Two or more parts joined by AND (`all`) or by OR.
    Chain {
        all: bool,
        parts: Vec<Expr>,
    },
}

/// One comparison, such as `[Size] IN {1, 2}`.
pub struct Term<'t> {
    pub span: Span,
    /// Empty in `IsNegative()`.
    pub characteristic: Name<'t>,
    /// Written with `<>`, `NOT IN`, `NOT LIKE` or `IsPositive`: it holds when `test` does not.
    pub negated: bool,
    pub test: Test<'t>,
}

pub enum Test<'t> {
    /// `=` or `IN`.
    In(Vec<Literal<'t>>),
    /// `[A] < 3`, or `LIKE`.
    Compare(Relation, Literal<'t>),
    /// `[A] < [B]`.
    CompareColumns(Relation, Name<'t>),
    Negative,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Equal,
    /// `<` or `>`.
    Strictly(Ordering),
    /// `<=` or `>=`.
    OrEqual(Ordering),
    Like,
}

/// A characteristic's name. The span leaves out the brackets.
pub struct Name<'t> {
    pub span: Span,
    pub text: Cow<'t, str>,
}

pub struct Literal<'t> {
    pub span: Span,
    pub text: Cow<'t, str>,
    /// Present if it is written without quotes.
    pub number: Option<f64>,
}

impl<'t> Term<'t> {
    pub fn names(&self) -> impl Iterator<Item = &Name<'t>> {
        let characteristic = (!self.has_no_name()).then_some(&self.characteristic);
        characteristic.into_iter().chain(if let Test::CompareColumns(_, other) = &self.test {
            Some(other)
        } else {
            None
        })
    }

    /// Whether it is `IsNegative()` or `IsPositive()` with no name.
    pub fn has_no_name(&self) -> bool {
        matches!(self.test, Test::Negative) && self.characteristic.text.trim().is_empty()
    }
}
