//! Widening, narrowing, boxing and casts.

use super::Compiler;
use crate::ir::Kind;
use crate::tree::{Expr, Op};
use crate::{ClassId, Fallible, Primitive, Type, arithmetic, fail};
use partwise_message::{Diagnostic, Span, msg};

/// The type in which arithmetic on two numbers is done.
pub(super) fn promoted(a: Primitive, b: Primitive) -> Primitive {
    a.max(b).max(Primitive::Int)
}

/// Whether the value is an `int` constant that also fits the narrower type.
fn fits(value: &Expr, narrow: Primitive) -> bool {
    let is_small = |primitive: Primitive| primitive.kind() == Kind::Int;
    let within = |(word, (least, greatest))| (least..=greatest).contains(&(word as i64));
    is_small(narrow)
        && value.ty.primitive().is_some_and(is_small)
        && value.constant().zip(narrow.range()).is_some_and(within)
}

impl Compiler<'_> {
    /// The primitive that the value is or can be unboxed to.
    pub(super) fn primitive_of(&self, value: &Expr) -> Option<Primitive> {
        value.ty.primitive().or_else(|| self.program.erasure(&value.ty).unboxed())
    }

    pub(super) fn number_of(&self, value: &Expr) -> Option<Primitive> {
        self.primitive_of(value).filter(|&primitive| primitive != Primitive::Boolean)
    }

    /// Converts as an assignment does.
    #[inline(never)]
    pub(super) fn assignable(&mut self, mut value: Expr, to: &Type) -> Fallible<Expr> {
        if let Some(narrow) = to.unboxed().filter(|&narrow| fits(&value, narrow)) {
            value = self.to_primitive(value, narrow);
        }
        if self.program.is_assignable(&value.ty, to) && !self.arguments_clash(&value.ty, to) {
            return Ok(self.coerce(value, to));
        }
        if matches!(value.op, Op::Choice)
            && value.ty.is_reference()
            && to.is_reference()
            && value.ty.unboxed().is_none()
        {
            let arms: Vec<_> = value.operands.drain(1..).collect();
            for arm in arms {
                value.operands.push(self.assignable(arm, to)?);
            }
            value.ty = to.clone();
            return Ok(value);
        }
        Err(self.mismatch(&value, to))
    }

    #[cold]
    pub(super) fn mismatch(&self, value: &Expr, to: &Type) -> Box<Diagnostic> {
        let (found, wanted) = (self.name_of(&value.ty), self.name_of(to));
        let problem = Diagnostic::error(msg!("java.mismatch", found = &found, wanted = &wanted)).at(value.span);
        Box::new(match (self.number_of(value), to) {
            _ if matches!(value.op, Op::Assign { compound: false, .. }) && *to == Type::BOOLEAN => {
                problem.hint(msg!("java.assignment-hint"))
            }
            (Some(_), &Type::Primitive(Primitive::Boolean)) => problem.hint(msg!("java.number-as-boolean-hint")),
            (Some(_), Type::Primitive(_)) => problem.hint(msg!("java.cast-hint", ty = wanted)),
            (Some(_), &Type::Class(ClassId::STRING, _)) => problem.hint(msg!("java.to-string-hint")),
            (None, Type::Primitive(Primitive::Char)) if value.ty == Type::STRING => {
                problem.hint(msg!("java.char-length-hint"))
            }
            _ => problem,
        })
    }

    /// Converts a value that is known to be convertible.
    pub(super) fn coerce(&mut self, mut value: Expr, to: &Type) -> Expr {
        match (value.ty.primitive(), to) {
            (_, Type::Primitive(primitive)) => self.to_primitive(value, *primitive),
            (Some(primitive), _) => self.to_primitive(value, primitive).wrap(Op::Box, Type::raw(primitive.wrapper())),
            _ if matches!(value.op, Op::Cast { implied: true, .. })
                && self.program.is_subtype(&self.program.erasure(&value.operands[0].ty), to) =>
            {
                value.operands.remove(0)
            }
            _ => value,
        }
    }

    /// Unboxes, then converts as a cast does; but an exact number must fit.
    pub(super) fn to_primitive(&self, mut value: Expr, to: Primitive) -> Expr {
        let ty = Type::Primitive(to);
        if value.exact.is_some() {
            return value
                .wrap(if matches!(to, Primitive::Int | Primitive::Long) { Op::FromExact } else { Op::Convert }, ty);
        }
        if value.ty.is_reference() {
            let inside = self.primitive_of(&value).unwrap_or(to);
            value = value.wrap(Op::Unbox, Type::Primitive(inside));
        }
        match value.constant() {
            _ if value.ty == ty => value,
            Some(word) => Expr::leaf(Op::Const(arithmetic::convert(value.kind(), to, word)), ty, value.span),
            None => value.wrap(Op::Convert, ty),
        }
    }

    pub(super) fn runtime_class(&mut self, ty: &Type) -> ClassId {
        match self.program.erasure(ty) {
            Type::Class(class, _) => class,
            Type::Array(element) => self.program.add_array_class(&element),
            _ => ClassId::OBJECT,
        }
    }

    pub(super) fn checked_cast(&mut self, value: Expr, to: Type, implied: bool) -> Expr {
        value.wrap(Op::Cast { class: self.runtime_class(&to), implied }, to)
    }

    /// Gives a field or a call's result the type that it has once type arguments are put in.
    pub(super) fn as_member_type(&mut self, mut value: Expr, ty: Type) -> Expr {
        let (ty, declared) = (ty.readable().within_limit(self.program), self.program.erasure(&value.ty));
        if !ty.is_reference() || self.program.erasure(&ty) == declared {
            value.ty = ty;
        } else if self.program.is_subtype(&ty, &declared) {
            return self.checked_cast(value, ty, true);
        } else {
            value.ty = declared;
        }
        value
    }

    #[inline(never)]
    pub(super) fn cast(&mut self, value: Expr, to: Type, span: Span) -> Fallible<Expr> {
        let program = &*self.program;
        let mut cast = match (value.ty.primitive(), to.primitive()) {
            (Some(_), Some(_)) if value.exact.is_some() && to != Type::BOOLEAN => value.wrap(Op::Convert, to),
            (Some(from), Some(to)) if (from == Primitive::Boolean) == (to == Primitive::Boolean) => {
                self.to_primitive(value, to)
            }
            (Some(_), None) if program.is_assignable(&value.ty, &to) => self.coerce(value, &to).wrap(Op::Sequence, to),
            (None, Some(primitive)) if program.is_assignable(&value.ty, &to) => self.to_primitive(value, primitive),
            (None, Some(primitive)) if program.is_subtype(&to.boxed(), &value.ty) => {
                let boxed = self.checked_cast(value, to.boxed(), false);
                self.to_primitive(boxed, primitive)
            }
            (None, None) if to == Type::STRING && matches!(value.op, Op::String(_)) => value,
            (None, None) if program.is_subtype(&value.ty, &to) => self.coerce(value, &to).wrap(Op::Sequence, to),
            (None, None) if program.is_castable(&value.ty, &to) => self.checked_cast(value, to, false),
            _ => {
                return fail(
                    msg!("java.cannot-cast", found = self.name_of(&value.ty), wanted = self.name_of(&to)),
                    span,
                );
            }
        };
        if cast.constant().is_some() {
            cast.span = span;
        }
        Ok(cast)
    }

    /// The type of `?:` or of a switch expression with these results.
    pub(super) fn merged_type(&self, results: &[&Expr]) -> Type {
        if results.iter().all(|result| result.ty == results[0].ty) {
            return results[0].ty.clone();
        }
        let primitives: Option<Vec<_>> = results.iter().map(|result| self.primitive_of(result)).collect();
        if let Some(primitives) =
            primitives.filter(|all| all.iter().all(|&p| (p == Primitive::Boolean) == (all[0] == Primitive::Boolean)))
        {
            let holds_all = |&narrow: &Primitive| {
                let holds = |(result, &own): (&&Expr, &Primitive)| {
                    own.widens_to(narrow) || (own == Primitive::Int && fits(result, narrow))
                };
                results.iter().zip(&primitives).all(holds)
            };
            return Type::Primitive(primitives.iter().copied().filter(holds_all).min().unwrap_or(Primitive::Int));
        }
        results.iter().fold(Type::Null, |merged, result| self.program.common_type(&merged, &result.ty.boxed()))
    }
}
