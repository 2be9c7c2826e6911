//! `switch`, as a statement and as an expression. Whatever is switched on becomes an `int`.

use super::{Compiler, EnclosureKind};
use crate::ir::Kind;
use crate::syntax::ast::{self, ExprKind};
use crate::tree::{Arm, Expr, HIDDEN, Op, Stmt, StmtKind, Switch};
use crate::{ClassId, ClassKind, Fallible, Primitive, Type, fail, fail_with_hint};
use partwise_message::{Span, msg};
use rustc_hash::FxHashSet;

enum Selector {
    Number(Primitive),
    Enum(ClassId),
    /// With the labels so far.
    String(Vec<u32>),
}

impl Compiler<'_> {
    #[inline(never)]
    pub(super) fn switch_statement(&mut self, written: &ast::Switch, span: Span) -> Fallible<Stmt> {
        let (switch, _) = self.switch(written, EnclosureKind::Switch)?;
        Ok(Stmt::new(StmtKind::Switch(*switch), span))
    }

    #[inline(never)]
    pub(super) fn switch_expression(
        &mut self,
        written: &ast::Switch,
        wanted: Option<&Type>,
        span: Span,
    ) -> Fallible<Expr> {
        let (switch, enclosure) = self.switch(written, EnclosureKind::SwitchExpression(wanted.cloned(), Vec::new()))?;
        let EnclosureKind::SwitchExpression(wanted, yields) = enclosure else {
            unreachable!("it is the one just made")
        };
        if yields.is_empty() {
            return fail(msg!("java.switch-without-value"), written.selector.span);
        }
        let ty = wanted
            .unwrap_or_else(|| self.merged_type(&yields.iter().map(|&i| &self.body.yields[i]).collect::<Vec<_>>()));
        for index in yields {
            let value = std::mem::replace(&mut self.body.yields[index], Expr::int(0));
            self.body.yields[index] = self.coerce(value, &ty);
        }
        Ok(Expr::leaf(Op::Switch(switch), ty, span))
    }

    pub(super) fn yield_statement(&mut self, written: &ast::Expr, span: Span) -> Fallible<StmtKind> {
        let innermost =
            self.body.enclosures.iter().enumerate().rev().find_map(|(index, enclosure)| match &enclosure.kind {
                EnclosureKind::SwitchExpression(wanted, _) => Some((index, wanted.clone())),
                _ => None,
            });
        let Some((index, wanted)) = innermost else { return fail(msg!("java.yield-outside"), span) };
        let value = if let Some(ty) = wanted { self.expression_for(written, &ty) } else { self.value(written) }?;
        let (enclosure, number) = (&mut self.body.enclosures[index], self.body.yields.len());
        self.body.yields.push(value);
        if let EnclosureKind::SwitchExpression(_, yields) = &mut enclosure.kind {
            yields.push(number);
        }
        Ok(StmtKind::Yield(enclosure.target, number))
    }

    fn switch(&mut self, written: &ast::Switch, kind: EnclosureKind) -> Fallible<(Box<Switch>, EnclosureKind)> {
        let selector = self.value(&written.selector)?;
        let mut switch = self.switch_head(written, selector, kind != EnclosureKind::Switch)?;
        switch.target = self.enclose(kind);
        self.scoped(|this| {
            for (arm, written) in switch.arms.iter_mut().zip(&written.arms) {
                arm.body = this.statements(&written.body)?;
            }
            Ok(())
        })?;
        Ok((switch, self.body.enclosures.pop().map_or(EnclosureKind::Switch, |enclosure| enclosure.kind)))
    }

    /// Everything but the statements.
    #[inline(never)]
    fn switch_head(&mut self, written: &ast::Switch, selector: Expr, is_expression: bool) -> Fallible<Box<Switch>> {
        let (ty, span) = (self.program.erasure(&selector.ty), written.selector.span);
        let mut selector_kind = match (ty.unboxed(), ty.class()) {
            (Some(primitive), _) if primitive.kind() == Kind::Int => Selector::Number(primitive),
            (_, Some(ClassId::STRING)) => Selector::String(Vec::new()),
            (_, Some(class)) if self.program.class(class).kind == ClassKind::Enum => Selector::Enum(class),
            _ => {
                return fail_with_hint(
                    msg!("java.cannot-switch", ty = self.name_of(&ty)),
                    msg!("java.cannot-switch-hint"),
                    span,
                );
            }
        };
        let (mut seen, mut arms) = (FxHashSet::default(), Vec::new());
        for arm in &written.arms {
            let mut keys = Vec::new();
            for label in &arm.labels {
                keys.push(self.key(label, &mut selector_kind)?);
                if !seen.insert(keys.last().copied()) {
                    return fail(msg!("java.duplicate-case"), label.span);
                }
            }
            if keys.is_empty() && !seen.insert(None) {
                return fail(msg!("java.duplicate-case"), arm.span);
            }
            arms.push(Arm { span: arm.span, keys, is_arrow: arm.is_arrow, body: Vec::new() });
        }
        let lists_all =
            matches!(selector_kind, Selector::Enum(class) if self.program.class(class).constants.len() == seen.len());
        if is_expression && !seen.contains(&None) && !lists_all {
            return fail_with_hint(msg!("java.switch-incomplete"), msg!("java.switch-incomplete-hint"), span);
        }
        let mut selector = match selector_kind {
            Selector::Number(_) => self.coerce(selector, &Type::INT),
            Selector::Enum(_) => selector.wrap(Op::Field(1), Type::INT),
            Selector::String(labels) => selector.wrap(Op::StringCase(labels), Type::INT),
        };
        if selector.span == HIDDEN {
            selector.span = span;
        }
        Ok(Box::new(Switch { target: 0, selector, arms }))
    }

    fn key(&mut self, label: &ast::Expr, selector_kind: &mut Selector) -> Fallible<i32> {
        let key = match (selector_kind, &*label.kind) {
            (Selector::Enum(class), ExprKind::Name(name) | ExprKind::Field(_, name)) => {
                // Java 21 allows the enum's name here.
                if name.span != label.span {
                    self.tolerate(Some((label.span, name.text.clone())), None);
                }
                let ordinal = self.program.class(*class).constants.iter().position(|constant| *constant == name.text);
                Some(ordinal.ok_or_else(|| self.unknown_member(&Type::raw(*class), name, false))? as i32)
            }
            (Selector::Enum(_), _) => None,
            (Selector::Number(primitive), _) => {
                self.expression_for(label, &Type::Primitive(*primitive))?.constant().map(|word| word as i32)
            }
            (Selector::String(labels), _) => match self.expression_for(label, &Type::STRING)?.op {
                Op::String(index) => {
                    labels.push(index);
                    labels.iter().position(|&known| known == index).map(|position| position as i32)
                }
                _ => None,
            },
        };
        key.map_or_else(|| fail(msg!("java.case-not-constant"), label.span), Ok)
    }
}
