//! The arithmetic of conditions, which never wraps. Each result carries its bounds. Where those fit the Java type,
//! Java's own operator is already exact, and is used.

use super::Compiler;
use crate::ir::{BinaryOp, Comparison, SiteKind, UnaryOp};
use crate::tree::{Expr, HIDDEN, Op};
use crate::{Fallible, Primitive, Type, arithmetic, fail_with_hint};
use partwise_message::{Span, msg};

type Bounds = (i128, i128);

fn limits(ty: &Type) -> Bounds {
    let (least, greatest) = ty.primitive().and_then(Primitive::range).unwrap_or((i64::MIN, i64::MAX));
    (least.into(), greatest.into())
}

fn bounds(value: &Expr) -> Bounds {
    match (value.exact, value.constant(), &value.op) {
        (Some(bounds), ..) => bounds,
        (_, Some(word), _) => ((word as i64).into(), (word as i64).into()),
        (.., Op::Length) => (0, i32::MAX.into()),
        (.., Op::Convert)
            if value.operands[0].exact.is_none() && value.operands[0].ty.primitive() <= value.ty.primitive() =>
        {
            let (own, inner) = (limits(&value.ty), limits(&value.operands[0].ty));
            if own.0 <= inner.0 && inner.1 <= own.1 { inner } else { own }
        }
        _ => limits(&value.ty),
    }
}

fn hull(a: Bounds, b: Bounds) -> Bounds {
    (a.0.min(b.0), a.1.max(b.1))
}

/// `None` if they would not fit 128 bits.
fn result_bounds(op: BinaryOp, a: Bounds, b: Bounds) -> Option<Bounds> {
    Some(match op {
        BinaryOp::Add => (a.0.checked_add(b.0)?, a.1.checked_add(b.1)?),
        BinaryOp::Sub => (a.0.checked_sub(b.1)?, a.1.checked_sub(b.0)?),
        BinaryOp::Mul => {
            let corners = [a.0.checked_mul(b.0)?, a.0.checked_mul(b.1)?, a.1.checked_mul(b.0)?, a.1.checked_mul(b.1)?];
            (*corners.iter().min()?, *corners.iter().max()?)
        }
        BinaryOp::Shl => result_bounds(BinaryOp::Mul, a, (1 << b.0, 1 << b.1))?,
        BinaryOp::Div if b.0 < 0 => hull(a, (a.1.checked_neg()?, a.0.checked_neg()?)),
        BinaryOp::Div | BinaryOp::Rem | BinaryOp::Shr | BinaryOp::Ushr => hull(a, (0, 0)),
        BinaryOp::And | BinaryOp::Or | BinaryOp::Xor => {
            let bits = [a.0, a.1, b.0, b.1].into_iter().fold(0, |bits, bound| bits | (bound ^ (bound >> 127)));
            let greatest = u128::MAX.checked_shr(bits.leading_zeros()).unwrap_or(0) as i128;
            (!greatest, greatest)
        }
    })
}

fn exact(op: Op, operands: Vec<Expr>, ty: Type, bounds: Bounds, span: Span) -> Expr {
    let mut value = Expr::new(op, operands, ty, span);
    value.exact = Some(bounds);
    value
}

impl Compiler<'_> {
    pub(super) fn is_exact_in(&self, primitive: Primitive) -> bool {
        self.body.is_exact && primitive.range().is_some()
    }

    fn unboxed(&self, value: Expr) -> Expr {
        match self.primitive_of(&value).filter(|_| value.exact.is_none()) {
            Some(primitive) => self.to_primitive(value, promoted_alone(primitive)),
            None => value,
        }
    }

    pub(super) fn to_exact(&self, value: Expr) -> Expr {
        if value.exact.is_some() {
            return value;
        }
        let value = self.unboxed(value);
        let (bounds, ty, span) = (bounds(&value), value.ty.clone(), value.span);
        match value.constant() {
            Some(word) => exact(Op::Const(word), Vec::new(), ty, bounds, span),
            None => exact(Op::ToExact, vec![value], ty, bounds, span),
        }
    }

    pub(super) fn exact_binary(
        &self,
        op: BinaryOp,
        a: Expr,
        b: Expr,
        primitive: Primitive,
        span: Span,
    ) -> Fallible<Expr> {
        let (a, mut b, ty) = (self.unboxed(a), self.unboxed(b), Type::Primitive(primitive));
        let is_shift = matches!(op, BinaryOp::Shl | BinaryOp::Shr | BinaryOp::Ushr);
        let mut right = bounds(&b);
        if is_shift {
            let mask = if primitive == Primitive::Int { 31 } else { 63 };
            let distance = if b.exact.is_some() { b.wrap(Op::Convert, Type::INT) } else { b };
            b = self.plain_binary(
                (BinaryOp::And, SiteKind::Binary, HIDDEN),
                distance,
                Expr::int(mask),
                Primitive::Int,
                span,
            );
            right = if b.constant().is_some() { bounds(&b) } else { (0, mask.into()) };
        }
        let Some(mut result) = result_bounds(op, bounds(&a), right) else {
            return fail_with_hint(msg!("java.exact-too-wide"), msg!("java.exact-too-wide-hint"), span);
        };
        if let Some(value) = a.constant().zip(b.constant()).and_then(|_| arithmetic::exact(op, bounds(&a).0, right.0)) {
            result = (value, value);
        }
        let fits = hull(result, limits(&ty)) == limits(&ty) && a.exact.is_none() && b.exact.is_none();
        if fits || op == BinaryOp::Ushr {
            return Ok(self.plain_binary((op, SiteKind::Binary, HIDDEN), a, b, primitive, span));
        }
        let (a, b) = (self.to_exact(a), if is_shift { b } else { self.to_exact(b) });
        // The result is never narrower than an operand, so a reader may compute in its width.
        let result = hull(result, hull(bounds(&a), right));
        Ok(exact(Op::Binary(op, SiteKind::Binary, HIDDEN), vec![a, b], ty, result, span))
    }

    pub(super) fn exact_unary(&self, op: UnaryOp, value: Expr, primitive: Primitive, span: Span) -> Fallible<Expr> {
        let minuend = Expr::int(if op == UnaryOp::Negate { 0 } else { -1 });
        self.exact_binary(BinaryOp::Sub, minuend, value, primitive, span)
    }

    /// `Math.min`, `Math.max`, or with one operand `Math.abs`.
    pub(super) fn exact_pick(
        &self,
        comparison: Comparison,
        operands: Vec<Expr>,
        primitive: Primitive,
        span: Span,
    ) -> Expr {
        let operands: Vec<_> = operands.into_iter().map(|operand| self.to_exact(operand)).collect();
        let first = bounds(&operands[0]);
        let second = operands.get(1).map_or((first.1.saturating_neg(), first.0.saturating_neg()), bounds);
        exact(Op::Pick(comparison), operands, Type::Primitive(primitive), hull(first, second), span)
    }

    pub(super) fn exact_choice(&self, test: Expr, a: Expr, b: Expr, ty: Type, span: Span) -> Expr {
        let (a, b) = (self.to_exact(a), self.to_exact(b));
        let result = hull(bounds(&a), bounds(&b));
        exact(Op::Choice, vec![test, a, b], ty, result, span)
    }
}

fn promoted_alone(primitive: Primitive) -> Primitive {
    super::conversions::promoted(primitive, primitive)
}
