//! Expressions: hands each kind to its part of the checker.

use super::variables::Use;
use super::{Compiler, LocalFacts};
use crate::syntax::ast::{self, ExprKind, Infix, Literal, Name, TypeName};
use crate::tree::{Expr, Op};
use crate::{ClassId, Fallible, Type, fail, fail_with_hint};
use partwise_message::{Span, msg};

impl Compiler<'_> {
    /// An expression that is not `void`.
    pub(super) fn value(&mut self, written: &ast::Expr) -> Fallible<Expr> {
        let value = self.expression(written)?;
        if value.ty == Type::Void { no_value(value.span) } else { Ok(value) }
    }

    pub(super) fn values(&mut self, written: &[ast::Expr]) -> Fallible<Vec<Expr>> {
        let mut values = Vec::new();
        for value in written {
            values.push(self.value(value)?);
        }
        Ok(values)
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

    fn value_given(&mut self, test: &Expr, outcome: bool, written: &ast::Expr) -> Fallible<Expr> {
        let visible = self.body.visible.len();
        self.reveal(test, outcome);
        let value = self.value(written);
        self.body.visible.truncate(visible);
        value
    }

    /// An expression that is assigned to a variable of type `ty`.
    pub(super) fn expression_for(&mut self, written: &ast::Expr, ty: &Type) -> Fallible<Expr> {
        self.converted(written, ty, true)
    }

    /// `is_written` unless `ty` was inferred.
    pub(super) fn converted(&mut self, written: &ast::Expr, ty: &Type, is_written: bool) -> Fallible<Expr> {
        let value = match &*written.kind {
            ExprKind::ArrayOf(None, elements) => self.array_of(ty, elements, written.span),
            ExprKind::Switch(switch) => self.switch_expression(switch, Some(ty), written.span),
            ExprKind::New { body: Some(_), .. } => {
                self.body.wanted = Some((written.span, ty.clone()));
                self.value(written)
            }
            _ => self.value(written),
        }?;
        if is_written && self.misfits(&value, ty) { Err(self.mismatch(&value, ty)) } else { self.assignable(value, ty) }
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
            ExprKind::Call { target, type_arguments, name, arguments } => {
                let qualifier = if let Some(target) = target { Some(self.qualifier(target)?) } else { None };
                let arguments = self.values(arguments)?;
                self.call(qualifier, name, type_arguments, arguments, span)
            }
            ExprKind::New { outer, ty, arguments, body } => {
                self.creation(outer.as_ref(), ty, arguments, body.as_ref(), span)
            }
            ExprKind::NewArray(ty, lengths) => self.new_array(ty, lengths, span),
            ExprKind::Prefix(op, operator, operand) => self.prefix(*op, operator, operand, span),
            ExprKind::Increment { operator, postfix, target } => self.increment(operator, *postfix, target, span),
            ExprKind::Infix(op, operator, a, b) => {
                let a = self.value(a)?;
                let b = if let Infix::Logical { and } = op { self.value_given(&a, *and, b) } else { self.value(b) }?;
                self.infix(*op, operator, a, b, span)
            }
            ExprKind::Assign(op, operator, target, value) => self.assignment(*op, operator, target, value),
            ExprKind::Choice(test, a, b) => {
                let test = self.condition(test)?;
                let (a, b) = (self.value_given(&test, true, a)?, self.value_given(&test, false, b)?);
                Ok(self.choice(test, a, b, span))
            }
            ExprKind::Cast(ty, value) => {
                let (ty, value) = (self.local_type(ty)?, self.value(value)?);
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

#[cold]
fn no_value(span: Span) -> Fallible<Expr> {
    fail(msg!("java.void-value"), span)
}
