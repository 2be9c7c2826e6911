//! Lambdas and method references.

use super::Parser;
use super::ast::*;
use super::lexer::TokenKind;
use crate::{Fallible, fail};
use partwise_message::{Span, msg};

/// A lambda takes this share of the limit on nesting, being that much harder on the stack.
const LAMBDA_DEPTH: u32 = 10;

impl Parser<'_> {
    pub(super) fn at_lambda(&self) -> bool {
        let token = self.peek();
        (token.kind == TokenKind::Name || token.text == "(") && self.token(token.closer + 1).text == "->"
    }

    #[inline(never)]
    pub(super) fn lambda(&mut self) -> Fallible<Expr> {
        let (first, start) = (self.position, self.peek().span);
        let is_bracketed = self.eat("(");
        let parameters = if self.at(")") { Vec::new() } else { self.separated(",", Self::lambda_parameter)? };
        if is_bracketed {
            self.expect(")")?;
        }
        let head = self.since(start);
        if parameters.iter().any(|(_, ty)| ty.is_some() != parameters[0].1.is_some()) {
            return fail(msg!("java.parameter-form"), head);
        }
        self.expect("->")?;
        self.depth += LAMBDA_DEPTH;
        let body = match self.at("{") {
            true => self.nested(Self::block).map(LambdaBody::Block),
            false => self.nested(Self::expression).map(LambdaBody::Value),
        };
        self.depth -= LAMBDA_DEPTH;
        let lambda = Lambda { head, parameters, body: body?, mentions: self.mentions(first) };
        self.node(start, ExprKind::Lambda(Box::new(lambda)))
    }

    fn lambda_parameter(&mut self) -> Fallible<(Name, Option<TypeName>)> {
        if matches!(self.ahead(1).text, "," | ")" | "->") {
            return Ok((self.name()?, None));
        }
        let Variable { name, ty, .. } = self.variable()?;
        Ok((name, Some(ty).filter(|ty| !ty.is_named("var"))))
    }

    /// The names that have been read since the token `first`, and may be those of variables or local classes.
    pub(super) fn mentions(&self, first: usize) -> Vec<String> {
        let is_simple = |&index: &usize| {
            let is_member = index > first && matches!(self.token(index - 1).text, "." | "::");
            self.token(index).kind == TokenKind::Name && !is_member
        };
        (first..self.position).filter(is_simple).map(|index| self.token(index).name()).collect()
    }

    /// From the `::` on.
    #[inline(never)]
    pub(super) fn reference(&mut self, owner: ReferenceOwner, start: Span) -> Fallible<Expr> {
        self.advance();
        let type_arguments = self.type_arguments()?.unwrap_or_default();
        let name = match owner {
            ReferenceOwner::Type(_) if self.at("new") => Name { text: "new".to_owned(), span: self.advance().span },
            _ => self.name()?,
        };
        self.node(start, ExprKind::Reference(Box::new(Reference { owner, type_arguments, name })))
    }
}
