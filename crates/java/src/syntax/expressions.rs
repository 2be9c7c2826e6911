//! Expressions, by precedence climbing.

use super::ast::*;
use super::lexer::TokenKind;
use super::operators::Precedence;
use super::{MAX_NESTING, Parser, literals, primitive, too_deep};

use crate::{ClassKind, Fallible, Primitive, fail, fail_with_hint};
use partwise_message::{Span, msg};

impl<'a> Parser<'a> {
    /// The whole text as one expression.
    pub fn lone_expression(&mut self) -> Fallible<Expr> {
        let expression = self.expression()?;
        self.eat(";");
        self.expect_end()?;
        Ok(expression)
    }

    #[inline(never)]
    pub(super) fn node(&mut self, start: Span, kind: ExprKind) -> Fallible<Expr> {
        let expression = Expr { kind: Box::new(kind), span: self.since(start) };
        if let Some(index) = &mut self.index {
            index.note_expression(&expression);
        }
        Ok(expression)
    }

    pub(super) fn expression(&mut self) -> Fallible<Expr> {
        if self.at_lambda() {
            return self.lambda();
        }
        let left = self.nested(|parser| parser.binary(Precedence::CONDITIONAL))?;
        if self.peek().kind == TokenKind::Symbol { self.choice_or_assignment(left) } else { Ok(left) }
    }

    #[inline(never)]
    fn choice_or_assignment(&mut self, left: Expr) -> Fallible<Expr> {
        if self.eat("?") {
            let then = self.nested(Self::expression)?;
            self.expect(":")?;
            let otherwise = self.nested(Self::expression)?;
            return self.node(left.span, ExprKind::Choice(left, then, otherwise));
        }
        let (text, _) = self.peek_operator();
        let op = match text.strip_suffix('=').map(Infix::written) {
            _ if text == "=" => None,
            Some(Some((Infix::Arithmetic(op), _))) => Some(op),
            _ => return Ok(left),
        };
        let operator = self.operator();
        let value = self.nested(Self::expression)?;
        self.node(left.span, ExprKind::Assign(op, operator, left, value))
    }

    /// The operator here, and how many tokens it takes.
    fn peek_operator(&self) -> (&'a str, usize) {
        let token = self.peek();
        let rest = &self.text[token.span.start as usize..];
        let joined = [">>>=", ">>>", ">>=", ">>", ">="].into_iter().find(|joined| rest.starts_with(joined));
        joined.map_or((token.text, 1), |joined| (joined, joined.len()))
    }

    fn operator(&mut self) -> Name {
        let (start, (text, count)) = (self.peek().span, self.peek_operator());
        self.position += count;
        Name { text: text.to_owned(), span: self.since(start) }
    }

    fn binary(&mut self, weakest: Precedence) -> Fallible<Expr> {
        let left = self.unary()?;
        self.chain(left, weakest)
    }

    /// Each link of a chain makes the tree one higher, over the highest of its operands.
    fn link(&mut self, height: u32, span: Span) -> Fallible<()> {
        self.height = self.height.max(height) + 1;
        self.tallest = self.tallest.max(self.height);
        if self.depth + self.height > MAX_NESTING { Err(too_deep(span)) } else { Ok(()) }
    }

    #[inline(never)]
    fn chain(&mut self, mut left: Expr, weakest: Precedence) -> Fallible<Expr> {
        loop {
            let height = self.height;
            left = match Infix::written(self.peek_operator().0) {
                Some((op, strength)) if strength > weakest => {
                    let operator = self.operator();
                    self.depth += 1;
                    let right = self.binary(strength);
                    self.depth -= 1;
                    self.link(height, operator.span)?;
                    self.node(left.span, ExprKind::Infix(op, operator, left, right?))?
                }
                _ if self.at("instanceof") && Precedence::RELATIONAL > weakest => {
                    self.link(height, left.span)?;
                    self.instance_test(left)?
                }
                _ => return Ok(left),
            };
        }
    }

    #[inline(never)]
    fn instance_test(&mut self, value: Expr) -> Fallible<Expr> {
        self.advance();
        self.eat("final");
        let ty = self.type_name()?;
        if self.at("(") {
            return fail(msg!("java.unsupported-here", what = "instanceof …(…)"), ty.span);
        }
        let binding = if self.peek().kind == TokenKind::Name { Some(self.name()?) } else { None };
        self.node(value.span, ExprKind::InstanceOf(value, ty, binding))
    }

    /// Leaves in `height` that of the tree it returns.
    fn unary(&mut self) -> Fallible<Expr> {
        let outer = std::mem::take(&mut self.tallest);
        self.height = 0;
        let expression = match self.peek().text {
            "+" | "-" | "~" | "!" | "++" | "--" => self.prefixed(),
            "(" if self.is_cast() => self.cast(),
            _ => self.primary().and_then(|primary| self.suffixes(primary)),
        };
        self.height = self.tallest;
        self.tallest = self.tallest.max(outer);
        expression
    }

    #[inline(never)]
    fn prefixed(&mut self) -> Fallible<Expr> {
        let operator = self.operator();
        let operand = self.nested(Self::unary)?;
        let start = operator.span;
        let prefix = match &*operator.text {
            "+" => Prefix::Plus,
            "-" => Prefix::Minus,
            "~" => Prefix::Complement,
            "!" => Prefix::Not,
            _ => return self.node(start, ExprKind::Increment { operator, postfix: false, target: operand }),
        };
        self.node(start, ExprKind::Prefix(prefix, operator, operand))
    }

    fn is_cast(&self) -> bool {
        let closer = self.peek().closer;
        let next = self.token(closer + 1);
        let operand_follows = match next.kind {
            TokenKind::Symbol => ["(", "!", "~"].contains(&next.text),
            TokenKind::End => false,
            // `(Long) mod;` names a variable, and `(a) mod 2` means an operator.
            _ if super::lexer::plain_spelling(next.text).is_some() => {
                self.ahead(1).text.starts_with(char::is_uppercase) && self.token(closer + 2).kind == TokenKind::Symbol
            }
            _ => next.text != "instanceof",
        };
        let mut end = self.after_type(self.position + 1);
        while let Some(and) = end.filter(|&end| self.token(end).text == "&") {
            end = self.after_type(and + 1);
        }
        end == Some(closer) && (operand_follows || primitive(self.ahead(1).text).is_some())
    }

    #[inline(never)]
    fn cast(&mut self) -> Fallible<Expr> {
        let start = self.advance().span;
        let ty = self.type_name()?;
        // The further types of an intersection only mark an object, as `Serializable` does.
        while self.eat("&") {
            self.type_name()?;
        }
        self.expect(")")?;
        let value = if self.at_lambda() { self.lambda() } else { self.nested(Self::unary) }?;
        self.node(start, ExprKind::Cast(ty, value))
    }

    fn primary(&mut self) -> Fallible<Expr> {
        let token = self.peek();
        if token.text != "(" {
            return self.atom();
        }
        self.advance();
        let inner = self.expression()?;
        self.expect(")")?;
        self.node(token.span, ExprKind::Parenthesized(inner))
    }

    #[inline(never)]
    fn atom(&mut self) -> Fallible<Expr> {
        let token = self.peek();
        let after_type = self.after_type(self.position);
        if after_type.is_some_and(|after| self.token(after).text == "." && self.token(after + 1).text == "class") {
            return self.class_literal();
        }
        // A plain name before `::` may be a variable's.
        let is_owner = |after: usize| {
            let is_plain = self.token(after - 1).kind == TokenKind::Name && self.token(after + 1).text != "new";
            self.token(after).text == "::" && !is_plain
        };
        if after_type.is_some_and(is_owner) {
            return self.type_name().and_then(|ty| self.reference(ReferenceOwner::Type(ty), token.span));
        }
        match (token.kind, token.text) {
            (TokenKind::Name, _) => self.named(None, token.span),
            (_, "new") => self.creation(None, token.span),
            (_, "void") if self.ahead(1).text == "." => fail(msg!("java.unsupported-reflection"), token.span),
            (_, "switch") => {
                let switch = self.switch(true)?.0;
                self.node(token.span, ExprKind::Switch(switch))
            }
            _ => self.single_token(),
        }
    }

    #[inline(never)]
    fn class_literal(&mut self) -> Fallible<Expr> {
        let ty = self.type_name()?;
        self.position += 2;
        self.node(ty.span, ExprKind::ClassLiteral(ty))
    }

    #[inline(never)]
    fn single_token(&mut self) -> Fallible<Expr> {
        let token = self.peek();
        let negated = self.position > 0 && self.token(self.position - 1).text == "-";
        let kind = match (token.kind, token.text) {
            (TokenKind::Number, text) => ExprKind::Literal(literals::number(text, negated, token.span)?),
            (TokenKind::Quoted, text) => ExprKind::Literal(literals::quoted(text, token.span)?),
            (_, "true") => ExprKind::Literal(Literal::Primitive(Primitive::Boolean, 1)),
            (_, "false") => ExprKind::Literal(Literal::Primitive(Primitive::Boolean, 0)),
            (_, "null") => ExprKind::Literal(Literal::Null),
            (_, "this") => ExprKind::This(None),
            (_, "super") => ExprKind::Super(None),
            (_, "[") => return fail_with_hint(msg!("java.bracket-list"), msg!("java.bracket-list-hint"), token.span),
            _ => return Err(self.unexpected(msg!("java.wanted-value"))),
        };
        self.advance();
        self.node(token.span, kind)
    }

    /// A variable, field or call.
    #[inline(never)]
    fn named(&mut self, target: Option<Expr>, start: Span) -> Fallible<Expr> {
        let type_arguments = self.type_arguments()?.unwrap_or_default();
        let name = self.name()?;
        let kind = match target {
            _ if self.at("(") => ExprKind::Call { target, type_arguments, name, arguments: self.arguments()? },
            Some(target) => ExprKind::Field(target, name),
            None => ExprKind::Name(name),
        };
        self.node(start, kind)
    }

    /// A case label, in which no lambda starts.
    pub(super) fn label(&mut self) -> Fallible<Expr> {
        let start = self.peek();
        let after_type = self.after_type(self.position).map(|after| self.token(after));
        let is_pattern = after_type.is_some_and(|next| next.kind == TokenKind::Name || next.text == "(");
        if is_pattern || matches!(start.text, "null" | "final") {
            return fail(msg!("java.unsupported-pattern"), start.span.to(after_type.unwrap_or(start).span));
        }
        self.nested(|parser| parser.binary(Precedence::CONDITIONAL))
    }

    #[inline(never)]
    fn suffixes(&mut self, mut value: Expr) -> Fallible<Expr> {
        loop {
            let (start, token) = (value.span, self.peek());
            value = match token.text {
                "." => self.selection(value)?,
                "[" => {
                    self.advance();
                    let index = self.expression()?;
                    self.expect("]")?;
                    self.node(start, ExprKind::Index(value, index))?
                }
                "++" | "--" => {
                    let operator = self.operator();
                    self.node(start, ExprKind::Increment { operator, postfix: true, target: value })?
                }
                "::" => self.reference(ReferenceOwner::Expression(value), start)?,
                _ => return Ok(value),
            };
            self.link(self.tallest, token.span)?;
        }
    }

    #[inline(never)]
    fn selection(&mut self, value: Expr) -> Fallible<Expr> {
        let start = value.span;
        self.advance();
        if self.eat("this") {
            self.node(start, ExprKind::This(Some(value)))
        } else if self.eat("super") {
            if self.at("(") {
                return fail(msg!("java.unsupported-here", what = "super(…)"), self.since(start));
            }
            self.node(start, ExprKind::Super(Some(value)))
        } else if self.at("new") {
            self.creation(Some(value), start)
        } else {
            self.named(Some(value), start)
        }
    }

    pub(super) fn arguments(&mut self) -> Fallible<Vec<Expr>> {
        self.expect("(")?;
        let arguments = if self.at(")") { Vec::new() } else { self.separated(",", Self::expression)? };
        self.expect(")")?;
        Ok(arguments)
    }

    #[inline(never)]
    fn creation(&mut self, outer: Option<Expr>, start: Span) -> Fallible<Expr> {
        self.advance();
        let ty = self.element_type()?;
        if self.at("[") {
            return self.array_creation(ty, start);
        }
        let arguments = self.arguments()?;
        let body = self.anonymous_body(ty.span)?;
        self.node(start, ExprKind::New { outer, ty, arguments, body })
    }

    pub(super) fn anonymous_body(&mut self, span: Span) -> Fallible<Option<std::rc::Rc<ClassDecl>>> {
        if !self.at("{") {
            return Ok(None);
        }
        let name = Name { text: String::new(), span };
        self.class_body(ClassDecl::new(ClassKind::Class, name), true).map(Some)
    }

    #[inline(never)]
    fn array_creation(&mut self, ty: TypeName, start: Span) -> Fallible<Expr> {
        let mut lengths = Vec::new();
        while self.ahead(1).text != "]" && self.eat("[") {
            lengths.push(self.expression()?);
            self.expect("]")?;
        }
        let ty = self.array_type(ty, lengths.len() as u32).and_then(|ty| self.dimensions(ty))?;
        match (lengths.is_empty(), self.at("{")) {
            (false, false) => self.node(start, ExprKind::NewArray(ty, lengths)),
            (true, true) => {
                let elements = self.elements()?;
                self.node(start, ExprKind::ArrayOf(Some(ty), elements))
            }
            _ => fail(msg!("java.array-creation"), self.since(start)),
        }
    }

    /// What may follow `=` in a declaration.
    pub(super) fn initializer(&mut self) -> Fallible<Expr> {
        let start = self.peek().span;
        if !self.at("{") {
            return self.expression();
        }
        let elements = self.nested(Self::elements)?;
        self.node(start, ExprKind::ArrayOf(None, elements))
    }

    fn elements(&mut self) -> Fallible<Vec<Expr>> {
        self.expect("{")?;
        let mut elements = Vec::new();
        while !self.at("}") {
            elements.push(self.initializer()?);
            if !self.eat(",") {
                break;
            }
        }
        self.expect("}")?;
        Ok(elements)
    }
}
