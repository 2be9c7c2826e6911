//! What stands where in a text, for code that rewrites it.
//!
//! The parser fills the index in as it reads, so a text with a syntax error still has entries for all that was read.

use super::Parser;
use super::ast::{Expr, ExprKind, Literal, Modifiers, TypeKind, TypeName, Variable};
use super::operators::{Infix, Precedence, Prefix};
use super::printer::{Expression, spaced};
use crate::Visibility;
use partwise_message::Span;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct SyntaxIndex<'a> {
    text: &'a str,
    expressions: BTreeMap<Span, Node>,
    /// By the span of a binary operator: the whole expression, and its left and right operand.
    operations: BTreeMap<Span, [Span; 3]>,
    /// The statements that are all of a branch, a loop's body or the like.
    bodies: BTreeSet<Span>,
    /// Inner ones first.
    pub members: Vec<MemberSyntax>,
    pub locals: Vec<LocalSyntax>,
    pub lists: Vec<ListSyntax<'a>>,
    /// Each string literal with its value.
    pub strings: Vec<(Span, Vec<u16>)>,
}

struct Node {
    form: Form,
    precedence: Precedence,
    /// What an expression in its place must have to do without brackets.
    needed: Precedence,
    is_negated: bool,
    /// The name after it, if a dot follows.
    member: Option<Span>,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Name,
    /// With what stands before the dot.
    Field(Span),
    InstanceOf,
    Other,
}

/// A class, a method, some fields, an enum's constants or an initialiser block; or what was meant to be one.
#[derive(Clone, Copy, Debug)]
pub struct MemberSyntax {
    pub span: Span,
    /// Where its syntax error is reported. If it is cut short, that is at the token after it.
    pub fault: Option<Span>,
    /// A field, method or block that stands in no class.
    pub is_bare: bool,
    /// Where its modifiers are, each with the blank after it.
    pub access: Option<(Visibility, Span)>,
    pub static_word: Option<Span>,
}

/// The declaration of a local variable.
#[derive(Clone, Copy, Debug)]
pub struct LocalSyntax {
    /// Where the statement starts.
    pub start: u32,
    pub name: Span,
    pub is_final: bool,
    pub value: Option<Span>,
}

/// The elements of an array, or the arguments of a call.
#[derive(Clone, Debug)]
pub struct ListSyntax<'a> {
    pub span: Span,
    pub kind: ListKind<'a>,
    pub elements: Vec<Span>,
}

#[derive(Clone, Debug)]
pub enum ListKind<'a> {
    /// With its type, as `int[]`, also where only the braces are written.
    Array(String),
    /// A call of the method at `name`. `receiver` is the last name before the dot: `List` in `java.util.List.of(1)`.
    Call { receiver: &'a str, name: Span },
}

impl<'a> SyntaxIndex<'a> {
    /// Of files, classes and members.
    pub fn of_source(text: &'a str) -> Self {
        SyntaxIndex::of(text, |parser| _ = parser.unit())
    }

    /// Of statements, of which the last may be any expression.
    pub fn of_snippet(text: &'a str) -> Self {
        SyntaxIndex::of(text, |parser| _ = parser.snippet(false))
    }

    fn of(text: &'a str, parse: fn(&mut Parser)) -> Self {
        let mut parser = Parser::new(text);
        parser.index = Some(SyntaxIndex { text, ..SyntaxIndex::default() });
        parse(&mut parser);
        parser.index.unwrap_or_default()
    }

    /// The expression that has exactly this span.
    pub fn expression(&self, span: Span) -> Option<Expression> {
        Some(Expression::new(&self.text[span.range()], self.expressions.get(&span)?.precedence))
    }

    /// Whether the expression has a `!` directly before it.
    pub fn is_negated(&self, span: Span) -> bool {
        self.expressions.get(&span).is_some_and(|node| node.is_negated)
    }

    pub fn is_instance_test(&self, span: Span) -> bool {
        self.expressions.get(&span).is_some_and(|node| node.form == Form::InstanceOf)
    }

    /// For a simple or dotted name, what stands before its last dot: `a.B` for `a.B.c`, and an empty text for `c`.
    pub fn qualifier(&self, span: Span) -> Option<&'a str> {
        match self.expressions.get(&span)?.form {
            Form::Name => Some(""),
            Form::Field(before) => self.qualifier(before).map(|_| &self.text[before.range()]),
            _ => None,
        }
    }

    /// Where a simple name stands as an expression, each time with the member after it if a dot follows.
    pub fn uses(&self, name: &str) -> impl Iterator<Item = (Span, Option<Span>)> {
        let named = self
            .expressions
            .iter()
            .filter(move |(span, node)| node.form == Form::Name && self.text[span.range()] == *name);
        named.map(|(&span, node)| (span, node.member))
    }

    /// Whether some statement has to stand in this one's place, as after `if (a)`.
    pub fn is_body(&self, statement: Span) -> bool {
        self.bodies.contains(&statement)
    }

    /// The smallest replacement that turns the binary operator at `operator` into `new`, and leaves every operator its
    /// operands. For the `*` in `a - b * c` and `+`, that is `(b + c)` in place of `b * c`.
    pub fn with_operator(&self, operator: Span, new: Infix) -> Option<(Span, String)> {
        let (&[whole, left, right], own) = (self.operations.get(&operator)?, new.precedence());
        let [outer, a, b] = [whole, left, right].map(|span| &self.expressions[&span]);
        if outer.needed <= own && a.precedence >= own && b.precedence > own {
            return Some((operator, spaced(self.text, operator, new.symbol())));
        }
        Some((whole, self.expression(left)?.infix(new, &self.expression(right)?).operand(outer.needed).into()))
    }

    pub(super) fn note_expression(&mut self, expression: &Expr) {
        let (span, mut form) = (expression.span, Form::Other);
        match &*expression.kind {
            ExprKind::Name(_) => form = Form::Name,
            ExprKind::Literal(Literal::String(units)) => self.strings.push((span, units.clone())),
            ExprKind::Field(before, name) => {
                form = Form::Field(before.span);
                self.change(before, |node| node.member = Some(name.span));
            }
            ExprKind::Call { target: Some(before), name, arguments, .. } => {
                self.change(before, |node| node.member = Some(name.span));
                if let ExprKind::Name(last) | ExprKind::Field(_, last) = &*before.kind {
                    self.note_list(
                        span,
                        ListKind::Call { receiver: &self.text[last.span.range()], name: name.span },
                        arguments,
                    );
                }
            }
            ExprKind::ArrayOf(Some(ty), _) => self.note_array(ty, expression),
            ExprKind::Prefix(Prefix::Not, _, operand) => self.change(operand, |node| node.is_negated = true),
            ExprKind::Infix(op, operator, left, right) => {
                self.operations.insert(operator.span, [span, left.span, right.span]);
                self.change(left, |node| node.needed = op.precedence());
                self.change(right, |node| node.needed = op.precedence().tighter());
            }
            ExprKind::InstanceOf(value, ..) => {
                form = Form::InstanceOf;
                self.change(value, |node| node.needed = Precedence::RELATIONAL);
            }
            _ => {}
        }
        let (precedence, needed) = (expression.precedence(), Precedence::ASSIGNMENT);
        self.expressions.insert(span, Node { form, precedence, needed, is_negated: false, member: None });
    }

    fn change(&mut self, expression: &Expr, change: impl FnOnce(&mut Node)) {
        self.expressions.get_mut(&expression.span).map(change);
    }

    fn note_list(&mut self, span: Span, kind: ListKind<'a>, elements: &[Expr]) {
        self.lists.push(ListSyntax { span, kind, elements: elements.iter().map(|element| element.span).collect() });
    }

    fn note_array(&mut self, ty: &TypeName, array: &Expr) {
        let (TypeKind::Array(inner), ExprKind::ArrayOf(_, elements)) = (&ty.kind, &*array.kind) else { return };
        self.note_list(array.span, ListKind::Array(self.type_text(ty)), elements);
        elements.iter().for_each(|element| self.note_initializer(inner, element));
    }

    /// Braces without `new` get their type from the variable or array that they initialise.
    pub(super) fn note_initializer(&mut self, ty: &TypeName, value: &Expr) {
        if let ExprKind::ArrayOf(None, _) = &*value.kind {
            self.note_array(ty, value);
        }
    }

    /// The brackets of `int a[]` are not beside the `int`.
    fn type_text(&self, ty: &TypeName) -> String {
        match &ty.kind {
            TypeKind::Array(element) => self.type_text(element) + "[]",
            _ => self.text[ty.span.range()].to_owned(),
        }
    }

    pub(super) fn note_local(&mut self, start: u32, variable: &Variable, value: Option<&Expr>) {
        value.inspect(|value| self.note_initializer(&variable.ty, value));
        let (name, is_final) = (variable.name.span, variable.is_final);
        self.locals.push(LocalSyntax { start, name, is_final, value: value.map(|value| value.span) });
    }

    pub(super) fn note_body(&mut self, statement: Span) {
        self.bodies.insert(statement);
    }

    pub(super) fn note_member(&mut self, span: Span, fault: Option<Span>, is_bare: bool, modifiers: Modifiers) {
        let access = modifiers.visibility.zip(modifiers.access);
        self.members.push(MemberSyntax { span, fault, is_bare, access, static_word: modifiers.static_word });
    }
}
