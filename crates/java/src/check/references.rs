//! Method references. Each is checked as the lambda that makes the same call.

use super::Compiler;
use super::functions::FunctionType;
use super::lambdas::Closure;
use super::pending::{Argument, Reference};
use super::variables::Qualifier;
use crate::ir::NodeKind;
use crate::syntax::ast::{self, ExprKind, Name, ReferenceOwner, TypeKind, TypeName};
use crate::tree::{Expr, HIDDEN, Op, Stmt, StmtKind};
use crate::{Fallible, Method, Origin, Type, fail, fail_with_hint};
use partwise_message::{Span, msg};

impl Compiler<'_> {
    pub(super) fn reference<'a>(&mut self, written: &'a ast::Reference) -> Fallible<Reference<'a>> {
        let ast::Reference { name, type_arguments, .. } = written;
        let (owner, receiver, is_super) = match &written.owner {
            ReferenceOwner::Type(ty) if name.text == "new" && !matches!(ty.kind, TypeKind::Array(_)) => {
                (self.created_type(None, ty, false)?, None, false)
            }
            ReferenceOwner::Type(ty) => (self.local_type(ty)?, None, false),
            ReferenceOwner::Expression(before) => match (self.qualifier(before), &*before.kind) {
                (Ok(Qualifier::Class(class, _)), _) => (Type::raw(class), None, false),
                (Ok(Qualifier::Value(value)), _) => (value.ty.clone(), Some(value), false),
                (Ok(Qualifier::Super(value)), _) => (value.ty.clone(), Some(value), true),
                // A type parameter.
                (Err(problem), ExprKind::Name(name)) => {
                    let ty = TypeName { kind: TypeKind::Named(vec![name.clone()], None), span: name.span };
                    (self.local_type(&ty).map_err(|_| problem)?, None, false)
                }
                (Err(problem), _) => return Err(problem),
            },
        };
        let candidates = match (&*name.text, &owner) {
            ("new" | "clone", Type::Array(_)) => Vec::new(),
            ("new", _) => self.constructors(&owner, false, false),
            _ => match self.methods_of(&owner, &name.text, is_super) {
                none if none.is_empty() => return Err(self.unknown_member(&owner, name, true)),
                candidates => candidates,
            },
        };
        if receiver.is_some()
            && !candidates.is_empty()
            && candidates.iter().all(|it| !self.program.method(it.method).has_this())
        {
            let text = format!("{}::{}", self.name_of(&self.program.erasure(&owner)), name.text);
            return fail_with_hint(
                msg!("java.static-reference", name = &name.text),
                msg!("java.write-instead", text = text),
                name.span,
            );
        }
        Ok(Reference { name, type_arguments, owner, receiver, is_super, candidates })
    }

    /// The candidates that can be called with so many arguments.
    fn taking(&self, reference: &Reference, count: usize) -> Vec<&Method> {
        let methods = reference.candidates.iter().map(|candidate| self.program.method(candidate.method));
        let takes = |method: &&Method| {
            let declared = method.parameters.len() + usize::from(reference.is_unbound(method));
            count == declared || method.is_varargs && count + 1 >= declared
        };
        methods.filter(takes).collect()
    }

    pub(super) fn takes(&self, reference: &Reference, count: usize) -> bool {
        reference.candidates.is_empty() || !self.taking(reference, count).is_empty()
    }

    /// What is known of the parameter types before the arguments are.
    pub(super) fn parameters_of(&self, reference: &Reference, count: usize) -> Vec<Type> {
        let methods = self.taking(reference, count);
        let mut types = Vec::new();
        if !methods.is_empty() && methods.iter().all(|method| reference.is_unbound(method)) {
            types.push(reference.owner.clone());
        }
        if let [only] = methods[..]
            && !only.is_varargs
        {
            let bindings = self.program.bindings(&reference.owner, only.class);
            let known = |ty: &Type| if only.type_parameters.is_empty() { ty.clone() } else { self.program.erasure(ty) };
            types.extend(only.parameters.iter().map(|parameter| known(&parameter.ty.substitute(&bindings))));
        }
        types
    }

    /// What it returns, if all its candidates agree.
    pub(super) fn reference_result(&self, reference: &Reference) -> Option<Type> {
        if reference.is_constructor() {
            return Some(reference.owner.clone());
        }
        let mut results = reference.candidates.iter().map(|it| self.program.result_type(it.method, &reference.owner));
        let first = results.next()?;
        results.all(|other| other == first).then_some(first)
    }

    pub(super) fn reference_object(
        &mut self,
        mut reference: Reference,
        ty: &FunctionType,
        span: Span,
    ) -> Fallible<Expr> {
        // A receiver is evaluated, and must be there, when the reference is made.
        let receiver = reference.receiver.take().map(|value| self.non_null(value));
        let name = |index| Name { text: format!("${index}"), span: HIDDEN };
        let parameters = ty.parameters.iter().enumerate().map(|(index, ty)| (name(index), ty.clone(), true)).collect();
        let origin = if self.origin == Origin::Source { Origin::Generated } else { self.origin };
        // A local class that it makes needs its variables.
        let made = reference.owner.class().filter(|_| reference.is_constructor());
        let mentions = &Vec::from_iter(made.map(|class| self.program.class(class).name.clone()));
        self.closure(Closure { origin, span, parameters, mentions, receiver }, ty, &|this, receiver| {
            this.body.is_exact = false;
            let call = this.referenced_call(&reference, receiver, ty.parameters.len(), span)?;
            let kind = if ty.result == Type::Void {
                let call = this.standalone(call)?;
                StmtKind::Run(NodeKind::Expression, vec![this.discarded(call)])
            } else {
                let value = this.passed(call, &ty.result)?;
                StmtKind::Return(Some(this.as_result(value, &ty.result)?))
            };
            Ok(Stmt::new(kind, HIDDEN))
        })
    }

    fn referenced_call<'a>(
        &mut self,
        reference: &Reference<'a>,
        receiver: Option<Expr>,
        count: usize,
        span: Span,
    ) -> Fallible<Argument<'a>> {
        let Reference { name, owner, type_arguments, .. } = reference;
        let mut arguments: Vec<_> = (0..count).map(|local| Argument::Value(self.local(local, span))).collect();
        let qualifier = match receiver {
            Some(value) if reference.is_super => Qualifier::Super(value),
            Some(value) => Qualifier::Value(value),
            None if reference.is_constructor() && matches!(owner, Type::Array(_)) && count == 1 => {
                let length = self.assignable(self.local(0, span), &Type::INT)?;
                let op = Op::NewArray(vec![self.runtime_class(owner)]);
                return Ok(Argument::Value(Expr::new(op, vec![length], owner.clone(), span)));
            }
            None if reference.is_constructor() => {
                let infers = matches!(owner, Type::Class(_, arguments) if arguments.is_empty());
                return self.create(owner.clone(), None, (infers, span), arguments, None, span);
            }
            None => match self.unbound_receiver(reference, &arguments, span)? {
                Some(first) => {
                    arguments.remove(0);
                    Qualifier::Value(first)
                }
                None => Qualifier::Class(self.sites(owner)[0], span),
            },
        };
        self.call(Some(qualifier), name, type_arguments, arguments, span)
    }

    /// The first argument, if `Type::method` is called on that and is not static (JLS 15.13.1).
    fn unbound_receiver(&self, reference: &Reference, arguments: &[Argument], span: Span) -> Fallible<Option<Expr>> {
        let Reference { name, owner, candidates, .. } = reference;
        let Some(first) = arguments.first().and_then(Argument::ty) else { return Ok(None) };
        if !self.program.is_subtype(first, owner) {
            return Ok(None);
        }
        let best = |has_this, arguments| {
            let kind = candidates.iter().filter(move |it| self.program.method(it.method).has_this() == has_this);
            self.applicable_method(kind, arguments)
        };
        let has_instance_methods = candidates.iter().any(|it| self.program.method(it.method).has_this());
        match (best(false, arguments), best(true, &arguments[1..])) {
            (Some(a), Some(b)) => {
                let rivals = [a, b].map(|method| self.program.signature(method)).to_vec();
                fail(msg!("java.ambiguous-call", rivals = rivals), name.span)
            }
            (None, _) if has_instance_methods || candidates.is_empty() => {
                let mut receiver = self.local(0, span);
                let as_owner = owner.class().and_then(|class| self.program.as_ancestor(first, class));
                receiver.ty = as_owner.unwrap_or_else(|| owner.clone());
                Ok(Some(receiver))
            }
            _ => Ok(None),
        }
    }
}
