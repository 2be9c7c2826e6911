//! Compares type arguments. Inference here only comes close to javac's, so inferred arguments are checked less
//! strictly than written ones.

use super::Compiler;
use super::pending::Chosen;
use crate::tree::{Expr, Op};
use crate::{Fallible, Origin, Type};

impl Compiler<'_> {
    /// The type arguments of `to`, each after its counterpart in `from`.
    fn any_arguments(&self, from: &Type, to: &Type, test: &dyn Fn(&Type, &Type) -> bool) -> bool {
        let Type::Class(class, wanted) = to else { return false };
        let Some(Type::Class(_, given)) = self.program.as_ancestor(from, *class) else { return false };
        given.iter().zip(wanted).any(|(given, wanted)| test(given, wanted))
    }

    /// Whether the type arguments cannot agree, as in `List<String>` and `List<Integer>`.
    pub(super) fn arguments_clash(&self, from: &Type, to: &Type) -> bool {
        self.any_arguments(from, to, &|given, wanted| match (given.bound(), wanted.bound()) {
            (given @ Type::Class(..), wanted @ Type::Class(..)) => {
                !self.program.is_castable(given, wanted) || self.arguments_clash(given, wanted)
            }
            _ => false,
        })
    }

    /// Whether written type arguments do not fit, as from `List<String>` to `List<Object>`.
    pub(super) fn arguments_differ(&self, from: &Type, to: &Type) -> bool {
        let is_outside = |narrow: &Type, wide: &Type| {
            let are_classes = narrow.class().is_some() && wide.class().is_some();
            are_classes && (!self.program.is_subtype(narrow, wide) || self.arguments_differ(narrow, wide))
        };
        self.any_arguments(from, to, &|given, wanted| match (given, wanted) {
            (Type::Extends(_) | Type::Super(_), Type::Class(..)) => true,
            (_, Type::Extends(bound)) => is_outside(given, bound),
            (_, Type::Super(bound)) => is_outside(bound, given),
            _ => is_outside(given, wanted) || is_outside(wanted, given),
        })
    }

    /// Whether the type of a value follows from the source's declarations, without inference.
    pub(super) fn has_written_type(&self, value: &Expr) -> bool {
        let of_object = || self.has_written_type(&value.operands[0]);
        self.origin == Origin::Source
            && !self.body.is_privileged
            && match value.op {
                Op::Local(local) => !self.body.facts[local].is_inferred && !self.body.locals[local].name.is_empty(),
                Op::This | Op::Static(..) => true,
                Op::Field(slot) => {
                    let mut captures =
                        value.operands[0].ty.class().and_then(|id| self.captures.get(&id)).into_iter().flatten();
                    captures.all(|capture| capture.slot != slot) && of_object()
                }
                Op::New { class, .. } if self.program.class(class).is_lambda => false,
                Op::New { .. } => !self.body.diamonds.iter().any(|it| value.span.range().contains(&it.range().start)),
                Op::Call { method, .. } => {
                    let method = self.program.method(method);
                    method.origin == Origin::Source
                        && method.type_parameters.is_empty()
                        && (!method.has_this() || of_object())
                }
                _ => false,
            }
    }

    /// Whether javac is sure to refuse the value for a written type, although the erasures fit.
    pub(super) fn misfits(&self, value: &Expr, to: &Type) -> bool {
        self.arguments_differ(&value.ty, to) && self.has_written_type(value)
    }

    /// Nothing but `null` can be put in a `List<? extends Number>`.
    pub(super) fn check_wildcards(&self, receiver: &Expr, chosen: &Chosen) -> Fallible<()> {
        for (parameter, argument) in self.program.method(chosen.method).parameters.iter().zip(&chosen.arguments) {
            if let Type::Variable(_) = parameter.ty
                && let wildcard @ Type::Extends(_) = parameter.ty.substitute(&chosen.bindings)
                && argument.ty != Type::Null
                && !matches!(argument.op, Op::Call { method, .. } if !self.program.method(method).type_parameters.is_empty())
                && self.has_written_type(receiver)
            {
                return Err(self.mismatch(argument, &wildcard));
            }
        }
        Ok(())
    }
}
