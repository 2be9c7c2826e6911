//! Rules as they are written. Every span is in the text that was parsed.

use partwise_message::{Diagnostic, Span};
use std::borrow::Cow;
use std::cmp::Ordering;

/// One rule, up to and with its `;`.
pub struct Written<'t> {
    pub span: Span,
    /// In order. A broken rule has those that came before the error.
    pub terms: Vec<Term<'t>>,
    pub shape: Result<Shape, Diagnostic>,
}

pub enum Shape {
    Always(Expr),
    If(Expr, Expr, Option<Expr>),
}

pub struct Expr {
    /// With the parentheses around it.
    pub span: Span,
    pub kind: ExprKind,
}

pub enum ExprKind {
    /// An index into [`Written::terms`].
    Term(usize),
    Not(Box<Expr>),
    /// Two or more parts joined by AND (`all`) or by OR.
    Chain {
        all: bool,
        parts: Vec<Expr>,
    },
}

pub struct Term<'t> {
    pub span: Span,
    /// Empty in `IsNegative()`.
    pub subject: Name<'t>,
    /// Written with `<>`, `NOT IN`, `NOT LIKE` or `IsPositive`: it holds when `test` does not.
    pub negated: bool,
    pub test: Test<'t>,
}

pub enum Test<'t> {
    /// `=` or `IN`.
    Among(Vec<Literal<'t>>),
    Compare(Relation, Literal<'t>),
    Against(Relation, Name<'t>),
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
        let subject = (!self.is_about_any()).then_some(&self.subject);
        subject.into_iter().chain(if let Test::Against(_, other) = &self.test { Some(other) } else { None })
    }

    /// Whether it is `IsNegative()` or `IsPositive()` with no name.
    pub fn is_about_any(&self) -> bool {
        matches!(self.test, Test::Negative) && self.subject.text.trim().is_empty()
    }
}
