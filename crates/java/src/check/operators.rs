//! Operators, assignments included.

use super::Compiler;
use super::conversions::promoted;
use super::variables::Use;
use crate::ir::{BinaryOp, Comparison, SiteKind, UnaryOp};
use crate::syntax::ast::{self, ExprKind, Infix, Name, Prefix};
use crate::tree::{Expr, HIDDEN, Op};
use crate::{ClassId, Fallible, Primitive, Type, arithmetic, fail, fail_with_hint, text};
use partwise_message::{Diagnostic, Span, msg};

/// The most characters in a string that is joined while compiling.
const MAX_FOLDED_LENGTH: usize = 65_535;

fn boolean(value: bool, span: Span) -> Expr {
    Expr::leaf(Op::Const(value.into()), Type::BOOLEAN, span)
}

impl Compiler<'_> {
    #[inline(never)]
    pub(super) fn prefix(&mut self, op: Prefix, operator: &Name, written: &ast::Expr, span: Span) -> Fallible<Expr> {
        let value = self.value(written)?;
        let is_literal = matches!(*written.kind, ExprKind::Literal(_));
        self.apply_prefix(op, operator, value, is_literal, span)
    }

    #[inline(never)]
    fn apply_prefix(
        &mut self,
        op: Prefix,
        operator: &Name,
        value: Expr,
        is_literal: bool,
        span: Span,
    ) -> Fallible<Expr> {
        let primitive = self.primitive_of(&value).filter(|&primitive| match op {
            Prefix::Not => primitive == Primitive::Boolean,
            Prefix::Complement => primitive.range().is_some(),
            Prefix::Plus | Prefix::Minus => primitive != Primitive::Boolean,
        });
        let Some(primitive) = primitive else {
            return fail(
                msg!("java.bad-operand", operator = &operator.text, ty = self.name_of(&value.ty)),
                operator.span,
            );
        };
        let primitive = if op == Prefix::Not { primitive } else { promoted(primitive, primitive) };
        let unary = if op == Prefix::Minus { UnaryOp::Negate } else { UnaryOp::Not };
        match op {
            Prefix::Plus if value.exact.is_some() => return Ok(value),
            Prefix::Plus => return Ok(self.to_primitive(value, primitive)),
            // The literal in `-2147483648` has wrapped, and must wrap back.
            _ if self.is_exact_in(primitive) && !is_literal => return self.exact_unary(unary, value, primitive, span),
            _ => {}
        }
        let (value, ty) = (self.to_primitive(value, primitive), Type::Primitive(primitive));
        Ok(match value.constant() {
            Some(word) => Expr::leaf(Op::Const(arithmetic::unary(unary, primitive.kind(), word)), ty, span),
            None if op == Prefix::Not => Expr::new(Op::Not(operator.span), vec![value], ty, span),
            None => Expr::new(Op::Unary(unary, operator.span), vec![value], ty, span),
        })
    }

    #[inline(never)]
    pub(super) fn infix(&mut self, op: Infix, operator: &Name, a: Expr, b: Expr, span: Span) -> Fallible<Expr> {
        match op {
            Infix::Arithmetic(op) => self.arithmetic(op, SiteKind::Binary, operator, a, b, span),
            Infix::Compare(comparison) => self.comparison(comparison, operator, a, b, span),
            Infix::Logical { and } => {
                if [&a, &b].iter().any(|operand| self.primitive_of(operand) != Some(Primitive::Boolean)) {
                    return Err(self.bad_operands(operator, &a, &b));
                }
                let (a, b) = (self.coerce(a, &Type::BOOLEAN), self.coerce(b, &Type::BOOLEAN));
                Ok(match a.constant().zip(b.constant()) {
                    Some((a, b)) => boolean(if and { a & b } else { a | b } != 0, span),
                    None => Expr::new(Op::Logical { and, operator: operator.span }, vec![a, b], Type::BOOLEAN, span),
                })
            }
        }
    }

    #[cold]
    fn bad_operands(&self, operator: &Name, a: &Expr, b: &Expr) -> Box<Diagnostic> {
        let (left, right) = (self.name_of(&a.ty), self.name_of(&b.ty));
        let problem =
            Diagnostic::error(msg!("java.bad-operands", operator = &operator.text, left = left, right = right));
        let (problem, orders) = (problem.at(operator.span), operator.text.starts_with(['<', '>']));
        let has = |ty: Type| a.ty == ty || b.ty == ty;
        Box::new(match a.op {
            _ if operator.text.starts_with('^') && self.number_of(a).or(self.number_of(b)).is_some() => {
                problem.hint(msg!("java.power-hint"))
            }
            Op::Compare(..) if self.number_of(b).is_some() && !operator.text.starts_with(['&', '|']) => {
                problem.hint(msg!("java.chained-comparison-hint"))
            }
            _ if has(Type::STRING) && has(Type::Primitive(Primitive::Char)) => {
                problem.hint(msg!("java.char-length-hint"))
            }
            _ if orders && has(Type::STRING) => problem.hint(msg!("java.compare-to-hint")),
            _ => problem,
        })
    }

    fn arithmetic(
        &mut self,
        op: BinaryOp,
        site: SiteKind,
        operator: &Name,
        a: Expr,
        b: Expr,
        span: Span,
    ) -> Fallible<Expr> {
        use BinaryOp::*;
        if op == Add && [&a, &b].iter().any(|operand| self.program.erasure(&operand.ty) == Type::STRING) {
            return Ok(self.concat(a, b, span));
        }
        let whole = |a: Primitive, b: Primitive| a.range().is_some() && b.range().is_some();
        let primitive = match (op, self.primitive_of(&a).zip(self.primitive_of(&b))) {
            (And | Or | Xor, Some((Primitive::Boolean, Primitive::Boolean))) => Primitive::Boolean,
            (And | Or | Xor, Some((a, b))) if whole(a, b) => promoted(a, b),
            (Shl | Shr | Ushr, Some((a, b))) if whole(a, b) => promoted(a, a),
            (Add | Sub | Mul | Div | Rem, Some((a, b))) if a.min(b) != Primitive::Boolean => promoted(a, b),
            _ => return Err(self.bad_operands(operator, &a, &b)),
        };
        if self.is_exact_in(primitive) {
            return self.exact_binary(op, a, b, primitive, span);
        }
        Ok(self.plain_binary((op, site, operator.span), a, b, primitive, span))
    }

    pub(super) fn plain_binary(
        &self,
        operator: (BinaryOp, SiteKind, Span),
        a: Expr,
        b: Expr,
        primitive: Primitive,
        span: Span,
    ) -> Expr {
        let (op, site, at) = operator;
        let is_shift = matches!(op, BinaryOp::Shl | BinaryOp::Shr | BinaryOp::Ushr);
        let (a, b) =
            (self.to_primitive(a, primitive), self.to_primitive(b, if is_shift { Primitive::Int } else { primitive }));
        match a.constant().zip(b.constant()).and_then(|(a, b)| arithmetic::binary(op, primitive.kind(), a, b)) {
            Some(word) => Expr::leaf(Op::Const(word), Type::Primitive(primitive), span),
            None => Expr::new(Op::Binary(op, site, at), vec![a, b], Type::Primitive(primitive), span),
        }
    }

    fn constant_text(&self, value: &Expr) -> Option<Vec<u16>> {
        match value.op {
            Op::String(index) => Some(self.program.string(index).to_vec()),
            _ => Some(text::primitive(value.ty.primitive()?, value.constant()?)),
        }
    }

    fn concat(&mut self, a: Expr, b: Expr, span: Span) -> Expr {
        if let Some((a, b)) = self.constant_text(&a).zip(self.constant_text(&b))
            && a.len() + b.len() <= MAX_FOLDED_LENGTH
        {
            return self.string(&[a, b].concat(), span);
        }
        let (mut methods, mut parts) = (Vec::new(), Vec::new());
        for mut operand in [a, b] {
            if let Op::Concat(inner) = &mut operand.op {
                methods.append(inner);
                parts.append(&mut operand.operands);
                continue;
            }
            let (method, ty) = match operand.ty.primitive() {
                _ if matches!(operand.op, Op::String(_)) => ("", Type::STRING),
                None if operand.ty == Type::STRING => ("orNull", Type::STRING),
                None => ("text", Type::OBJECT),
                Some(Primitive::Boolean) => ("ofBoolean", Type::BOOLEAN),
                Some(Primitive::Char) => ("ofChar", operand.ty.clone()),
                Some(Primitive::Float) => ("ofFloat", operand.ty.clone()),
                Some(Primitive::Double) => ("ofDouble", operand.ty.clone()),
                Some(_) => ("ofLong", Type::Primitive(Primitive::Long)),
            };
            methods.push((!method.is_empty()).then(|| self.library_method(ClassId::SUPPORT, method)));
            let mut part = self.coerce(operand, &ty);
            if part.constant().is_some() {
                part.span = HIDDEN;
            }
            parts.push(part);
        }
        Expr::new(Op::Concat(methods), parts, Type::STRING, span)
    }

    fn comparison(&mut self, comparison: Comparison, operator: &Name, a: Expr, b: Expr, span: Span) -> Fallible<Expr> {
        let is_equality = matches!(comparison, Comparison::Eq | Comparison::Ne);
        let by_identity = is_equality && a.ty.is_reference() && b.ty.is_reference();
        let (a, b) = match self.primitive_of(&a).zip(self.primitive_of(&b)) {
            _ if by_identity && self.program.is_castable(&a.ty, &b.ty) => {
                if let (Op::String(a), Op::String(b)) = (&a.op, &b.op) {
                    return Ok(boolean(comparison.holds(a, b), span));
                }
                (self.coerce(a, &Type::OBJECT), self.coerce(b, &Type::OBJECT))
            }
            _ if by_identity => return Err(self.bad_operands(operator, &a, &b)),
            Some((Primitive::Boolean, Primitive::Boolean)) if is_equality => {
                (self.coerce(a, &Type::BOOLEAN), self.coerce(b, &Type::BOOLEAN))
            }
            Some((left, right)) if left.min(right) != Primitive::Boolean => match promoted(left, right) {
                common if common.range().is_some() && (a.exact.is_some() || b.exact.is_some()) => {
                    (self.to_exact(a), self.to_exact(b))
                }
                common => (self.to_primitive(a, common), self.to_primitive(b, common)),
            },
            // `object == 1` boxes the number.
            None if is_equality
                && self.program.is_castable(&a.ty.boxed(), &b.ty.boxed())
                && a.ty != Type::Null
                && b.ty != Type::Null =>
            {
                (self.coerce(a, &Type::OBJECT), self.coerce(b, &Type::OBJECT))
            }
            _ => return Err(self.bad_operands(operator, &a, &b)),
        };
        Ok(match a.constant().zip(b.constant()) {
            Some((left, right)) => boolean(arithmetic::compare(comparison, a.ty.kind(), left, right), span),
            None => Expr::new(Op::Compare(comparison, operator.span), vec![a, b], Type::BOOLEAN, span),
        })
    }

    #[inline(never)]
    pub(super) fn choice(&mut self, test: Expr, a: Expr, b: Expr, span: Span) -> Expr {
        let ty = self.merged_type(&[&a, &b]);
        if (a.exact.is_some() || b.exact.is_some())
            && ty.primitive().is_some_and(|primitive| primitive.range().is_some())
        {
            return self.exact_choice(test, a, b, ty, span);
        }
        let (a, b) = (self.coerce(a, &ty), self.coerce(b, &ty));
        let is_constant = |value: &Expr| value.constant().is_some() || matches!(value.op, Op::String(_));
        match test.constant().filter(|_| is_constant(&a) && is_constant(&b)) {
            Some(word) => {
                let mut chosen = if word != 0 { a } else { b };
                chosen.span = span;
                chosen
            }
            None => Expr::new(Op::Choice, vec![test, a, b], ty, span),
        }
    }

    /// The variable that is assigned to, and its value before.
    fn target(&mut self, written: &ast::Expr) -> Fallible<(Expr, Expr)> {
        let mut target = match &*written.kind {
            ExprKind::Parenthesized(inner) => return self.target(inner),
            ExprKind::Name(name) => self.variable(name, Use::Write)?.ok_or_else(|| self.unknown_variable(name))?,
            ExprKind::Field(before, name) => {
                self.qualifier(before).and_then(|before| self.member(before, name, Use::Write))?
            }
            ExprKind::Index(..) => self.value(written)?,
            _ => return fail_with_hint(msg!("java.not-a-variable"), msg!("java.assignment-hint"), written.span),
        };
        let mut current = Expr::leaf(Op::Current, target.ty.clone(), target.span);
        if let Op::Cast { class, .. } = target.op {
            let ty = target.ty.clone();
            target = target.operands.remove(0);
            target.ty = ty.clone();
            current = current.wrap(Op::Cast { class, implied: false }, ty);
        }
        Ok((target, current))
    }

    #[inline(never)]
    pub(super) fn assignment(
        &mut self,
        op: Option<BinaryOp>,
        operator: &Name,
        target: &ast::Expr,
        value: &ast::Expr,
    ) -> Fallible<Expr> {
        if self.body.is_exact && self.body.enclosures.is_empty() && self.body.lambda.is_none() {
            return fail_with_hint(msg!("java.condition-assigns"), msg!("java.assignment-hint"), operator.span);
        }
        let (span, (target, current)) = (target.span.to(value.span), self.target(target)?);
        let Some(op) = op else {
            let is_written = self.has_written_type(&target);
            let mut assignment = self.converted(value, &target.ty, is_written).map(|value| target.assign(value))?;
            assignment.span = span;
            return Ok(assignment);
        };
        let value = self.value(value)?;
        let value = self.arithmetic(op, SiteKind::CompoundAssignment, operator, current, value, span)?;
        self.update(target, value, false)
    }

    #[inline(never)]
    pub(super) fn increment(
        &mut self,
        operator: &Name,
        postfix: bool,
        target: &ast::Expr,
        span: Span,
    ) -> Fallible<Expr> {
        let (target, current) = self.target(target)?;
        if self.number_of(&current).is_none() {
            return fail(
                msg!("java.bad-operand", operator = &operator.text, ty = self.name_of(&current.ty)),
                operator.span,
            );
        }
        let op = if operator.text == "++" { BinaryOp::Add } else { BinaryOp::Sub };
        let one = Expr::leaf(Op::Const(1), Type::INT, HIDDEN);
        let value = self.arithmetic(op, SiteKind::Increment, operator, current, one, span)?;
        self.update(target, value, postfix)
    }

    #[inline(never)]
    fn update(&mut self, target: Expr, mut value: Expr, postfix: bool) -> Fallible<Expr> {
        let (ty, span) = (target.ty.clone(), value.span);
        let narrows = !ty.is_reference() || matches!(value.op, Op::Binary(_, SiteKind::Increment, _));
        if let Some(primitive) = ty.unboxed().filter(|_| narrows && !value.ty.is_reference()) {
            value = self.to_primitive(value, primitive);
        }
        let value = self.assignable(value, &ty)?;
        Ok(Expr::new(Op::Assign { compound: true, postfix }, vec![target, value], ty, span))
    }
}
