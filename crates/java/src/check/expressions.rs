//! Expressions: hands each kind to its part of the checker.

use super::pending::Argument;
use super::variables::Use;
use super::{Compiler, LocalFacts};
use crate::syntax::ast::{self, ExprKind, Infix, Literal, Name, TypeName};
use crate::tree::{Expr, Op};
use crate::{ClassId, Fallible, Type, fail, fail_with_hint};
use partwise_message::{Span, msg};

impl Compiler<'_> {
    /// An expression that is not `void`.
    pub(super) fn value(&mut self, written: &ast::Expr) -> Fallible<Expr> {
        with_value(self.expression(written)?)
    }

    pub(super) fn condition(&mut self, written: &ast::Expr) -> Fallible<Expr> {
        self.expression_for(written, &Type::BOOLEAN)
    }

    /// Brings into scope the pattern variables that have a value once `test` has come out this way.
    pub(super) fn reveal(&mut self, test: &Expr, outcome: bool) {
        let mut pending = vec![(test, outcome)];
        while let Some((part, outcome)) = pending.pop() {
            match part.op {
                Op::InstanceOf(_, binding) if outcome => self.body.visible.extend(binding),
                Op::Not(_) => pending.push((&part.operands[0], !outcome)),
                Op::Logical { and, .. } if and == outcome => {
                    pending.extend(part.operands.iter().map(|it| (it, outcome)))
                }
                _ => {}
            }
        }
    }

    /// An operand that is evaluated only if `test` has come out this way.
    fn value_given(
        &mut self,
        (test, outcome): (&Expr, bool),
        written: &ast::Expr,
        ty: Option<&Type>,
    ) -> Fallible<Expr> {
        let visible = self.body.visible.len();
        self.reveal(test, outcome);
        let value = if let Some(ty) = ty { self.value_for(written, ty) } else { self.expression(written) };
        self.body.visible.truncate(visible);
        with_value(value?)
    }

    /// An expression that is assigned to a variable of type `ty`.
    pub(super) fn expression_for(&mut self, written: &ast::Expr, ty: &Type) -> Fallible<Expr> {
        self.converted(written, ty, true)
    }

    /// `is_written` unless `ty` was inferred.
    pub(super) fn converted(&mut self, written: &ast::Expr, ty: &Type, is_written: bool) -> Fallible<Expr> {
        let value = with_value(self.value_for(written, ty)?)?;
        if is_written && self.misfits(&value, ty) { Err(self.mismatch(&value, ty)) } else { self.assignable(value, ty) }
    }

    /// An expression with a target, which may mention inference variables. It is not yet converted to that, and the
    /// variables are told nothing of a primitive value.
    pub(super) fn value_for(&mut self, written: &ast::Expr, ty: &Type) -> Fallible<Expr> {
        match &*written.kind {
            ExprKind::Parenthesized(inner) => self.value_for(inner, ty),
            ExprKind::ArrayOf(None, elements) => self.array_of(ty, elements, written.span),
            ExprKind::Choice(test, a, b) => self.conditional([test, a, b], Some(ty), written.span),
            ExprKind::Switch(switch) if !ty.is_open() || written.is_function() => {
                self.switch_expression(switch, Some(&self.solved(ty)), written.span)
            }
            _ => match self.argument(written)? {
                Argument::Value(value) if !value.ty.is_reference() => Ok(value),
                argument => self.passed(argument, ty),
            },
        }
    }

    #[inline(never)]
    fn conditional(&mut self, [test, a, b]: [&ast::Expr; 3], ty: Option<&Type>, span: Span) -> Fallible<Expr> {
        let test = self.condition(test)?;
        let (a, b) = (self.value_given((&test, true), a, ty)?, self.value_given((&test, false), b, ty)?);
        let is_boxed = self.merged_type(&[&a, &b]).is_reference();
        for (arm, wanted) in
            [&a, &b].into_iter().filter(|arm| is_boxed && !arm.ty.is_reference()).zip(ty.iter().cycle())
        {
            self.inference.subtype(self.program, &arm.ty, wanted);
        }
        Ok(self.choice(test, a, b, span))
    }

    pub(super) fn expression(&mut self, written: &ast::Expr) -> Fallible<Expr> {
        let span = written.span;
        match &*written.kind {
            ExprKind::Parenthesized(inner) => self.expression(inner),
            ExprKind::Field(before, name) => {
                let qualifier = self.qualifier(before)?;
                let mut member = self.member(qualifier, name, Use::Read)?;
                member.span = span;
                Ok(member)
            }
            ExprKind::Index(array, index) => {
                let (array, index) = (self.value(array)?, self.expression_for(index, &Type::INT)?);
                self.element(array, index, span)
            }
            ExprKind::Call { .. } | ExprKind::New { .. } | ExprKind::Lambda(_) | ExprKind::Reference(_) => {
                self.argument(written).and_then(|argument| self.standalone(argument))
            }
            ExprKind::NewArray(ty, lengths) => self.new_array(ty, lengths, span),
            ExprKind::Prefix(op, operator, operand) => self.prefix(*op, operator, operand, span),
            ExprKind::Increment { operator, postfix, target } => self.increment(operator, *postfix, target, span),
            ExprKind::Infix(op, operator, a, b) => {
                let a = self.value(a)?;
                let b = if let Infix::Logical { and } = op {
                    self.value_given((&a, *and), b, None)
                } else {
                    self.value(b)
                }?;
                self.infix(*op, operator, a, b, span)
            }
            ExprKind::Assign(op, operator, target, value) => self.assignment(*op, operator, target, value),
            ExprKind::Choice(test, a, b) => self.conditional([test, a, b], None, span),
            ExprKind::Cast(ty, value) => {
                let ty = self.local_type(ty)?;
                let value = if value.is_function() { self.value_for(value, &ty) } else { self.value(value) }?;
                self.cast(value, ty, span)
            }
            ExprKind::InstanceOf(value, ty, binding) => {
                let value = self.value(value)?;
                self.instance_test(value, ty, binding.as_ref(), span)
            }
            ExprKind::Switch(switch) => self.switch_expression(switch, None, span),
            ExprKind::ArrayOf(Some(ty), elements) => {
                self.local_type(ty).and_then(|ty| self.array_of(&ty, elements, span))
            }
            _ => self.leaf(written),
        }
    }

    #[inline(never)]
    fn leaf(&mut self, written: &ast::Expr) -> Fallible<Expr> {
        let span = written.span;
        match &*written.kind {
            ExprKind::Literal(Literal::Null) => Ok(Expr::leaf(Op::Const(0), Type::Null, span)),
            ExprKind::Literal(Literal::Primitive(ty, word)) => {
                Ok(Expr::leaf(Op::Const(*word), Type::Primitive(*ty), span))
            }
            ExprKind::Literal(Literal::String(units)) => Ok(self.string(units, span)),
            ExprKind::Name(name) => self.variable(name, Use::Read)?.ok_or_else(|| self.unknown_variable(name)),
            ExprKind::This(qualifier) => {
                let class =
                    if let Some(name) = qualifier { self.named_class(name)? } else { Some(self.body.scope.class) };
                let this = self.instance(&|id| Some(id) == class, span);
                let (owner, name) = (class.unwrap_or(self.body.scope.class), Name { text: "this".to_owned(), span });
                let this = this.map_or_else(|| self.implicit_object(owner, &name), Ok);
                self.note_object(&name, span);
                this
            }
            ExprKind::ClassLiteral(name) => {
                let ty = self.local_type(name)?;
                if !ty.is_reference() {
                    return fail(msg!("java.unsupported-reflection"), span);
                }
                let class = Expr::int(self.runtime_class(&ty).0 as i32);
                let call =
                    Op::Call { method: self.library_method(ClassId::SUPPORT, "classLiteral"), is_virtual: false };
                Ok(Expr::new(call, vec![class], Type::Class(ClassId::CLASS, vec![ty]), span))
            }
            ExprKind::ArrayOf(..) => fail_with_hint(msg!("java.bare-array"), msg!("java.bracket-list-hint"), span),
            _ => fail(msg!("java.lone-super"), span),
        }
    }

    #[inline(never)]
    fn element(&mut self, array: Expr, index: Expr, span: Span) -> Fallible<Expr> {
        let Type::Array(element) = array.ty.clone() else {
            let problem = msg!("java.not-an-array", ty = self.name_of(&array.ty));
            let method = if array.ty == Type::STRING { ".charAt(…)" } else { ".get(…)" };
            if array.ty == Type::STRING || self.program.is_subtype(&array.ty, &Type::raw(ClassId::LIST)) {
                return fail_with_hint(problem, msg!("java.write-instead", text = method), span);
            }
            return fail(problem, array.span);
        };
        Ok(Expr::new(Op::Index, vec![array, index], *element, span))
    }

    #[inline(never)]
    fn instance_test(&mut self, value: Expr, name: &TypeName, binding: Option<&Name>, span: Span) -> Fallible<Expr> {
        let ty = self.local_type(name)?;
        let is_testable = matches!(ty, Type::Class(..) | Type::Array(_)) && value.ty.is_reference();
        if !is_testable || !self.program.is_castable(&value.ty, &ty) {
            return fail(
                msg!("java.never-instance", found = self.name_of(&value.ty), wanted = self.name_of(&ty)),
                span,
            );
        }
        let (class, value) = (self.runtime_class(&ty), self.coerce(value, &Type::OBJECT));
        let facts = LocalFacts { is_initialized: true, ..LocalFacts::default() };
        let binding = binding.map(|name| self.scoped(|this| this.declare(name, ty, facts))).transpose()?;
        Ok(Expr::new(Op::InstanceOf(class, binding), vec![value], Type::BOOLEAN, span))
    }
}

fn with_value(value: Expr) -> Fallible<Expr> {
    if value.ty == Type::Void { no_value(value.span) } else { Ok(value) }
}

#[cold]
fn no_value(span: Span) -> Fallible<Expr> {
    fail(msg!("java.void-value"), span)
}
