//! Lambdas. Each becomes a class with one method. Its body is checked where it stands, so names mean what they mean
//! there; the variables that it uses, and `this`, are copied into the object, and from there into locals of the method.

use super::functions::FunctionType;
use super::{BodyState, Compiler, LocalFacts};
use crate::ir::NodeKind;
use crate::syntax::ast::{self, LambdaBody, Name};
use crate::tree::{Expr, HIDDEN, LocalId, Op, Stmt, StmtKind};
use crate::{Class, ClassId, ClassKind, Fallible, Method, MethodId, MethodKind, Origin, Parameter, Type, fail};
use partwise_message::{Span, msg};
use std::{cell::Cell, sync::Arc};

/// What is known while the body of a lambda is checked.
pub(super) struct LambdaState {
    /// It may mention inference variables.
    pub result: Type,
    /// The type of the first value that it returns.
    first_returned: Option<Type>,
    /// The local that stands for the `this` of the code around it.
    pub this: LocalId,
    pub uses_this: Cell<bool>,
}

/// What a lambda or method reference brings to its class.
pub(super) struct Closure<'a> {
    pub origin: Origin,
    pub span: Span,
    /// Each with its type, and whether that is inferred.
    pub parameters: Vec<(Name, Type, bool)>,
    pub mentions: &'a [String],
    /// What stands before the `::`, if that is a value.
    pub receiver: Option<Expr>,
}

/// Checks a body. It gets the local that holds the closure's receiver.
type CheckBody<'a> = &'a dyn Fn(&mut Compiler, Option<Expr>) -> Fallible<Stmt>;

impl Compiler<'_> {
    pub(super) fn lambda(&mut self, lambda: &ast::Lambda, ty: &FunctionType, span: Span) -> Fallible<Expr> {
        let mut parameters = Vec::new();
        for ((name, written), wanted) in lambda.parameters.iter().zip(&ty.parameters) {
            let own = written.as_ref().map_or_else(|| Ok(wanted.clone()), |written| self.local_type(written))?;
            if own.primitive() != wanted.primitive() || own.is_reference() && !self.program.is_castable(wanted, &own) {
                let problem = msg!("java.mismatch", found = self.name_of(&own), wanted = self.name_of(wanted));
                return fail(problem, name.span);
            }
            parameters.push((name.clone(), own, written.is_none()));
        }
        let closure = Closure { origin: self.origin, span, parameters, mentions: &lambda.mentions, receiver: None };
        self.closure(closure, ty, &|this, _| match &lambda.body {
            LambdaBody::Block(block) => this.statement(block),
            LambdaBody::Value(value) if ty.result != Type::Void => {
                Ok(Stmt::new(StmtKind::Return(Some(this.lambda_returns(value, &ty.result)?)), value.span))
            }
            LambdaBody::Value(value) if value.can_be_statement() => {
                Ok(Stmt::new(StmtKind::Run(NodeKind::Expression, vec![this.effect(value)?]), value.span))
            }
            LambdaBody::Value(value) => fail(msg!("java.return-in-void"), value.span),
        })
    }

    pub(super) fn lambda_returns(&mut self, written: &ast::Expr, wanted: &Type) -> Fallible<Expr> {
        let value = self.value_for(written, wanted)?;
        self.as_result(value, wanted)
    }

    /// Converts what a lambda returns. Where the type is still open, the value decides it.
    pub(super) fn as_result(&mut self, value: Expr, wanted: &Type) -> Fallible<Expr> {
        if let Some(lambda) = &mut self.body.lambda {
            lambda.first_returned.get_or_insert_with(|| value.ty.clone());
        }
        if value.ty == Type::Void {
            return fail(msg!("java.void-value"), value.span);
        } else if !wanted.is_open() {
            return self.assignable(value, wanted);
        } else if !value.ty.is_reference() {
            self.inference.subtype(self.program, &value.ty, wanted);
        }
        let erased =
            if wanted.is_inference_variable() { Type::OBJECT } else { self.program.erasure(&self.solved(wanted)) };
        self.assignable(value, &erased)
    }

    /// The type that a lambda returns, as far as that follows without a target; `Null` for any value.
    pub(super) fn lambda_result(&mut self, lambda: &ast::Lambda, span: Span) -> Type {
        if matches!(&lambda.body, LambdaBody::Block(block) if !block.returns_value()) {
            return Type::Void;
        }
        // Each lambda is tried once, however deep it lies in others that are tried.
        if let Some(known) = self.lambda_results.get(&span) {
            return known.clone();
        }
        let found = self.on_trial(|this| {
            let types = lambda.parameters.iter().map(|(_, ty)| this.local_type(ty.as_ref()?).ok());
            let types: Vec<_> = types.collect::<Option<_>>()?;
            let result = this.inference.fresh(Type::OBJECT);
            let inner = this.lambda_state(this.body.method, result.clone(), vec![Type::OBJECT]);
            let outer = std::mem::replace(&mut this.body, inner);
            let names = lambda.parameters.iter().map(|(name, _)| name.clone());
            let parameters: Vec<_> = names.zip(types).map(|(name, ty)| (name, ty, false)).collect();
            if this.enter_lambda(&outer, &parameters, &lambda.mentions).is_ok() {
                match &lambda.body {
                    LambdaBody::Block(block) => _ = this.statement(block),
                    LambdaBody::Value(value) => _ = this.lambda_returns(value, &result),
                }
            }
            std::mem::replace(&mut this.body, outer).lambda?.first_returned
        });
        self.lambda_results.entry(span).or_insert(found.unwrap_or(Type::Null)).clone()
    }

    /// Takes back all that `check` adds to the program.
    fn on_trial<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let (program, numbers) = (self.program.clone(), self.local_classes.clone());
        let lengths = (self.queue.len(), self.finals.len(), self.resolved.len());
        let found = check(self);
        (*self.program, self.local_classes) = (program, numbers);
        self.queue.truncate(lengths.0);
        self.finals.truncate(lengths.1);
        self.resolved.truncate(lengths.2);
        let (classes, methods) = (self.program.classes.len() as u32, self.program.methods.len() as u32);
        self.surroundings.retain(|id, _| id.0 < classes);
        self.captures.retain(|id, _| id.0 < classes);
        self.narrowing.retain(|id| id.0 < methods);
        found
    }

    fn lambda_state(&self, method: Option<MethodId>, result: Type, handled: Vec<Type>) -> BodyState {
        BodyState {
            scope: self.body.scope.clone(),
            method,
            receiver: self.body.receiver.clone(),
            lambda: Some(LambdaState { result, first_returned: None, this: 0, uses_this: Cell::new(false) }),
            handled,
            has_this: self.body.has_this,
            is_privileged: self.body.is_privileged,
            is_exact: self.body.is_exact,
            before_super: self.body.before_super,
            ..BodyState::default()
        }
    }

    /// Declares the parameters, and a copy of each variable of `outer` that may be used: pairs of original and copy.
    fn enter_lambda(
        &mut self,
        outer: &BodyState,
        parameters: &[(Name, Type, bool)],
        mentions: &[String],
    ) -> Fallible<Vec<(LocalId, LocalId)>> {
        let originals = self.mentioned_locals(outer, mentions);
        for (name, ty, is_inferred) in parameters {
            if originals.iter().any(|&local| outer.locals[local].name == name.text) {
                return fail(msg!("java.duplicate-variable", name = &name.text), name.span);
            }
            let facts = LocalFacts { is_initialized: true, is_inferred: *is_inferred, ..LocalFacts::default() };
            self.declare(name, ty.clone(), facts)?;
        }
        let this = self.hidden_local(Type::OBJECT);
        self.body.lambda.iter_mut().for_each(|lambda| lambda.this = this);
        let copy = |original: LocalId| {
            let (local, copy) = (&outer.locals[original], self.body.locals.len());
            self.body.locals.push(local.clone());
            self.body.facts.push(LocalFacts { is_captured: true, ..outer.facts[original] });
            self.body.visible.insert(0, copy);
            (original, copy)
        };
        Ok(originals.into_iter().map(copy).collect())
    }

    /// Makes the class, and an object of it.
    #[inline(never)]
    pub(super) fn closure(&mut self, closure: Closure, ty: &FunctionType, check: CheckBody) -> Fallible<Expr> {
        let (class, method) = self.declare_closure(&closure, ty);
        let handled = ty.throws.iter().map(|thrown| if thrown.is_open() { Type::OBJECT } else { thrown.clone() });
        let inner = self.lambda_state(Some(method), ty.result.clone(), handled.collect());
        let outer = std::mem::replace(&mut self.body, inner);
        let checked = self.enter_lambda(&outer, &closure.parameters, closure.mentions).and_then(|copies| {
            let receiver = closure.receiver.as_ref().map(|receiver| self.hidden_local(receiver.ty.clone()));
            Ok((check(self, receiver.map(|local| self.local(local, closure.span)))?, copies, receiver))
        });
        let mut inner = std::mem::replace(&mut self.body, outer);
        let (body, copies, receiver) = checked?;

        let mut stored: Vec<_> = closure.receiver.zip(receiver).into_iter().collect();
        if let Some(lambda) = inner.lambda.as_ref().filter(|lambda| lambda.uses_this.get()) {
            stored.push((self.this(HIDDEN), lambda.this));
        }
        for (original, copy) in copies {
            // One that is only handed on to a local class need not have a value yet.
            let read = inner.captured_reads.iter().find(|(declared, _)| *declared == inner.locals[copy].span);
            let op = read.map_or((Op::Captured(original), HIDDEN), |(_, name)| (Op::Local(original), name.span));
            stored.push((Expr::leaf(op.0, inner.locals[copy].ty.clone(), op.1), copy));
        }
        self.body.captured_reads.extend(inner.captured_reads.iter().cloned());
        self.body.accessed.append(&mut inner.accessed);
        self.class_mut(class).slots = stored.iter().map(|(value, _)| value.ty.kind()).collect();
        self.method_mut(method).result = self.solved(&ty.result);

        let outer = std::mem::replace(&mut self.body, inner);
        let prologue = self.prologue(class, ty, stored.iter().map(|(_, copy)| *copy));
        let lowered = self.finish(method, Ok(Stmt::block(vec![prologue, body])));
        self.body = outer;
        self.method_mut(method).body = lowered?;
        let op = Op::New { class, presets: (0..stored.len() as u16).collect(), constructor: None, initializer: None };
        Ok(Expr::new(op, stored.into_iter().map(|(value, _)| value).collect(), Type::raw(ty.interface), closure.span))
    }

    /// Checks the arguments, which the interface may take as mere objects, and loads the copies.
    fn prologue(&mut self, class: ClassId, ty: &FunctionType, copies: impl Iterator<Item = LocalId>) -> Stmt {
        let mut effects = Vec::new();
        for (local, declared) in self.program.methods[ty.method.0 as usize].clone().parameters.iter().enumerate() {
            let argument = self.local(local, HIDDEN);
            if !self.program.is_subtype(&self.program.erasure(&declared.ty), &argument.ty) {
                let own = argument.ty.clone();
                effects.push(self.checked_cast(argument, own, false));
            }
        }
        for (slot, copy) in (0..).zip(copies) {
            let (target, object) = (self.local(copy, HIDDEN), Expr::leaf(Op::This, Type::raw(class), HIDDEN));
            let value = object.wrap(Op::Field(slot), target.ty.clone());
            effects.extend([Expr::leaf(Op::Declare(copy), Type::Void, HIDDEN), target.assign(value)]);
        }
        Stmt::hidden(effects)
    }

    fn declare_closure(&mut self, closure: &Closure, ty: &FunctionType) -> (ClassId, MethodId) {
        let program = &*self.program;
        let (id, method_id) = (ClassId(program.classes.len() as u32), MethodId(program.methods.len() as u32));
        let (outer, interface) = (program.class(self.body.scope.class), program.class(ty.interface));
        let declared = interface.ancestors.iter().flat_map(|&ancestor| &program.class(ancestor).methods);
        let runs = declared.map(|&id| (id, program.inherited(ty.interface, id))).filter(|(id, runs)| id != runs);
        let overrides = runs.chain(program.abstract_methods(ty.interface).map(|id| (id, method_id))).collect();
        let inherited = interface.ancestors.iter().copied().filter(|&ancestor| ancestor != ClassId::OBJECT);
        let class = Class {
            binary_name: format!("{}$$Lambda", outer.binary_name),
            package: outer.package.clone(),
            span: closure.span,
            is_local: true,
            is_lambda: true,
            outer: Some(self.body.scope.class),
            superclass: Some(Type::OBJECT),
            interfaces: vec![Type::raw(ty.interface)],
            ancestors: [id, ClassId::OBJECT].into_iter().chain(inherited).collect(),
            overrides,
            ..Class::new(String::new(), ClassKind::Class, self.origin)
        };
        let parameter = |(name, ty, _): &(Name, Type, bool)| Parameter { name: name.text.clone(), ty: ty.clone() };
        let method = Method {
            parameters: closure.parameters.iter().map(parameter).collect(),
            ..Method::new(&program.method(ty.method).name, id, MethodKind::Instance, closure.origin, closure.span)
        };
        self.program.classes.push(Arc::new(class));
        (id, self.add_method(method, None))
    }
}
