//! Statements. A for-each becomes a plain loop, and a resource a `try` with a `finally`.

use super::{Compiler, Enclosure, EnclosureKind, LocalFacts, flow};
use crate::ir::{BinaryOp, Comparison, NodeKind, SiteKind};
use crate::syntax::ast::{self, Name, StmtKind as Written, Variable};
use crate::tree::{Catch, Expr, HIDDEN, LocalId, Loop, Op, Stmt, StmtKind, Target};
use crate::{ClassId, Fallible, MethodKind, Primitive, Type, fail};
use partwise_message::{Span, msg};

const INITIALIZED: LocalFacts = LocalFacts {
    is_final: false,
    is_initialized: true,
    is_reassigned: false,
    is_inferred: false,
    is_captured: false,
    constant: None,
};

fn declaration(local: LocalId) -> Expr {
    Expr::leaf(Op::Declare(local), Type::Void, HIDDEN)
}

impl Compiler<'_> {
    pub(super) fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> Fallible<T>) -> Fallible<T> {
        let (locals, classes) = (self.body.visible.len(), self.body.scope.local_classes.len());
        let checked = check(self);
        self.body.visible.truncate(locals);
        self.body.scope.local_classes.truncate(classes);
        checked
    }

    pub(super) fn enclose(&mut self, kind: EnclosureKind) -> Target {
        self.body.targets += 1;
        self.body.enclosures.push(Enclosure { target: self.body.targets, kind });
        self.body.targets
    }

    pub(super) fn statements(&mut self, written: &[ast::Stmt]) -> Fallible<Vec<Stmt>> {
        let mut statements = Vec::new();
        for statement in written {
            statements.push(self.statement(statement)?);
        }
        Ok(statements)
    }

    pub(super) fn block(&mut self, written: &[ast::Stmt]) -> Fallible<Stmt> {
        self.scoped(|this| this.statements(written)).map(Stmt::block)
    }

    pub(super) fn statement(&mut self, written: &ast::Stmt) -> Fallible<Stmt> {
        let span = written.span;
        match &*written.kind {
            Written::Block(statements) => self.block(statements),
            Written::If(test, then, otherwise) => self.if_statement(test, then, otherwise.as_ref(), span),
            Written::Loop { .. } => self.plain_loop(written),
            Written::ForEach(variable, items, body) => self.scoped(|this| this.for_each(variable, items, body, span)),
            Written::Labelled(label, body) => self.labelled(label, body),
            Written::Synchronized(lock, body) => self.synchronized(lock, body, span),
            Written::Switch(switch) => self.switch_statement(switch, span),
            Written::Try { resources, body, catches, finally } => {
                self.try_statement(resources, body, catches, finally.as_ref())
            }
            _ => self.simple_statement(written).map(|kind| Stmt::new(kind, span)),
        }
    }

    #[inline(never)]
    fn if_statement(
        &mut self,
        test: &ast::Expr,
        then: &ast::Stmt,
        otherwise: Option<&ast::Stmt>,
        span: Span,
    ) -> Fallible<Stmt> {
        let (visible, test) = (self.body.visible.len(), self.condition(test)?);
        self.reveal(&test, true);
        let (mut binds, then) = (self.body.visible.len() > visible, self.statement(then)?);
        self.body.visible.truncate(visible);
        self.reveal(&test, false);
        binds |= self.body.visible.len() > visible;
        let otherwise = if let Some(otherwise) = otherwise { Some(self.statement(otherwise)?) } else { None };
        self.body.visible.truncate(visible);
        if binds {
            self.reveal_after(&test, &then, otherwise.as_ref());
        }
        Ok(Stmt::new(StmtKind::If(test, then, otherwise), span))
    }

    /// If only one branch leads on, what follows knows how the test came out.
    #[inline(never)]
    fn reveal_after(&mut self, test: &Expr, then: &Stmt, otherwise: Option<&Stmt>) {
        let completes = |branch| flow::completes(&self.body.yields, branch);
        let goes_on = completes(then);
        if goes_on != otherwise.is_none_or(completes) {
            self.reveal(test, goes_on);
        }
    }

    /// With one thread, a lock only has to be there.
    #[inline(never)]
    fn synchronized(&mut self, lock: &ast::Expr, body: &ast::Stmt, span: Span) -> Fallible<Stmt> {
        let lock = self.value(lock)?;
        if !lock.ty.is_reference() {
            return Err(self.mismatch(&lock, &Type::OBJECT));
        }
        let head = Stmt::new(StmtKind::Run(NodeKind::Expression, vec![self.non_null(lock)]), span);
        Ok(Stmt::block(vec![head, self.statement(body)?]))
    }

    #[inline(never)]
    fn labelled(&mut self, label: &Name, body: &ast::Stmt) -> Fallible<Stmt> {
        let target = self.enclose(EnclosureKind::Label(label.text.clone()));
        let body = self.statement(body)?;
        self.body.enclosures.pop();
        Ok(Stmt::new(StmtKind::Labelled(target, body), HIDDEN))
    }

    #[inline(never)]
    fn simple_statement(&mut self, written: &ast::Stmt) -> Fallible<StmtKind> {
        let span = written.span;
        Ok(match &*written.kind {
            Written::Locals(locals) => StmtKind::Run(NodeKind::Declaration, self.locals(locals)?),
            Written::Expression(value) | Written::Result(value) => {
                StmtKind::Run(NodeKind::Expression, vec![self.effect(value)?])
            }
            Written::Class(class) => self.declare_local(class, None).map(|_| StmtKind::Block(Vec::new()))?,
            Written::ConstructorCall { .. } => return fail(msg!("java.late-constructor-call"), span),
            Written::Break(label) => StmtKind::Break(self.jump_target(label.as_ref(), false, span)?),
            Written::Continue(label) => StmtKind::Continue(self.jump_target(label.as_ref(), true, span)?),
            Written::Yield(value) => self.yield_statement(value, span)?,
            Written::Return(value) => StmtKind::Return(self.returned(value.as_ref(), span)?),
            Written::Throw(value) => {
                let exception = self.expression_for(value, &Type::raw(ClassId::THROWABLE))?;
                // A caught exception that is thrown again can only be what its `try` throws.
                if !matches!(exception.op, Op::Local(_)) {
                    self.note_thrown(&exception.ty, span)?;
                }
                StmtKind::Throw(exception)
            }
            Written::Assert(test, detail) => {
                let (test, detail) = (self.condition(test)?, detail.as_ref().map(|it| self.value(it)).transpose()?);
                StmtKind::Assert(test, self.construct(ClassId::ASSERTION_ERROR, Vec::from_iter(detail), span)?)
            }
            _ => StmtKind::Block(Vec::new()),
        })
    }

    /// An expression whose value is not used.
    pub(super) fn effect(&mut self, written: &ast::Expr) -> Fallible<Expr> {
        self.expression(written).map(|value| self.discarded(value))
    }

    pub(super) fn discarded(&mut self, value: Expr) -> Expr {
        if value.ty.is_reference() { self.coerce(value, &Type::OBJECT) } else { value }
    }

    fn locals(&mut self, locals: &[(Variable, Option<ast::Expr>)]) -> Fallible<Vec<Expr>> {
        let mut effects = Vec::new();
        for (variable, written) in locals {
            let (is_final, is_inferred) = (variable.is_final, variable.ty.is_named("var"));
            let facts = LocalFacts { is_final, is_inferred, is_initialized: written.is_some(), ..INITIALIZED };
            let (local, value) = if is_inferred {
                let value = written.as_ref().map(|value| self.value(value)).transpose()?;
                let Some(value) = value.filter(|value| value.ty != Type::Null) else {
                    return fail(msg!("java.var-needs-value"), variable.name.span);
                };
                let ty = value.ty.clone();
                (self.declare(&variable.name, ty.clone(), facts)?, Some(self.coerce(value, &ty)))
            } else {
                let ty = self.local_type(&variable.ty)?;
                let local = self.declare(&variable.name, ty.clone(), facts)?;
                (local, written.as_ref().map(|value| self.expression_for(value, &ty)).transpose()?)
            };
            effects.push(declaration(local));
            if let Some(value) = value {
                let target = self.local(local, variable.name.span);
                self.body.facts[local].constant = match value.op {
                    Op::String(index) if variable.is_final && target.ty == Type::STRING => Some(index.into()),
                    _ => value.constant().filter(|_| variable.is_final),
                };
                effects.push(target.assign(value));
            }
        }
        Ok(effects)
    }

    fn jump_target(&self, label: Option<&Name>, continues: bool, span: Span) -> Fallible<Target> {
        let mut inside = None;
        for enclosure in self.body.enclosures.iter().rev() {
            match (&enclosure.kind, label) {
                (EnclosureKind::SwitchExpression(..), _) => return fail(msg!("java.leaves-switch-expression"), span),
                (EnclosureKind::Label(name), Some(label)) if *name == label.text => {
                    let target = if continues {
                        inside.filter(|&target| target == enclosure.target + 1)
                    } else {
                        Some(enclosure.target)
                    };
                    return target.map_or_else(|| fail(msg!("java.continue-outside"), span), Ok);
                }
                (EnclosureKind::Loop, Some(_)) => inside = Some(enclosure.target),
                (EnclosureKind::Loop, None) => return Ok(enclosure.target),
                (EnclosureKind::Switch, None) if !continues => return Ok(enclosure.target),
                _ => {}
            }
        }
        match label {
            Some(label) => fail(msg!("java.unknown-label", name = &label.text), label.span),
            None if continues => fail(msg!("java.continue-outside"), span),
            None => fail(msg!("java.break-outside"), span),
        }
    }

    fn returned(&mut self, value: Option<&ast::Expr>, span: Span) -> Fallible<Option<Expr>> {
        if self.body.enclosures.iter().any(|enclosure| matches!(enclosure.kind, EnclosureKind::SwitchExpression(..))) {
            return fail(msg!("java.leaves-switch-expression"), span);
        }
        let is_initializer = |kind| matches!(kind, MethodKind::InstanceInitializer | MethodKind::StaticInitializer);
        let method = self.body.method.filter(|_| !self.method_kind().is_some_and(is_initializer));
        let of_lambda = self.body.lambda.as_ref().map(|lambda| lambda.result.clone());
        let Some(result) = of_lambda.or_else(|| Some(self.program.method(method?).result.clone())) else {
            return fail(msg!("java.return-outside"), span);
        };
        match (value, result) {
            _ if self.body.is_compact => fail(msg!("java.compact-constructor"), span),
            (None, Type::Void) => Ok(None),
            (None, ty) => fail(msg!("java.return-needs-value", ty = self.name_of(&self.solved(&ty))), span),
            (Some(value), Type::Void) => fail(msg!("java.return-in-void"), value.span),
            (Some(value), ty) if self.body.lambda.is_some() => self.lambda_returns(value, &ty).map(Some),
            // The first `return` of a snippet settles its type.
            (Some(value), Type::Unknown) if let Some(method) = method => {
                let value = self.value(value)?;
                self.method_mut(method).result = value.ty.clone();
                Ok(Some(value))
            }
            (Some(value), ty) => self.expression_for(value, &ty).map(Some),
        }
    }

    #[inline(never)]
    fn plain_loop(&mut self, written: &ast::Stmt) -> Fallible<Stmt> {
        let Written::Loop { init, test, test_span, test_first, updates, body } = &*written.kind else { unreachable!() };
        let with_kind = |mut statements: Vec<Stmt>, node| {
            for statement in &mut statements {
                if let StmtKind::Run(kind, _) = &mut *statement.kind {
                    *kind = node;
                }
            }
            statements
        };
        let (visible, target) = (self.body.visible.len(), self.enclose(EnclosureKind::Loop));
        let mut statements = with_kind(self.statements(init)?, NodeKind::LoopInit);
        let test = test.as_ref().map(|test| self.condition(test)).transpose()?;
        test.iter().filter(|_| *test_first).for_each(|test| self.reveal(test, true));
        let updates = with_kind(self.statements(updates)?, NodeKind::LoopUpdate);
        let body = self.statement(body)?;
        self.body.enclosures.pop();
        self.body.visible.truncate(visible);
        test.iter().for_each(|test| self.reveal(test, false));
        let whole = Loop { target, test, test_first: *test_first, next: Vec::new(), body, updates };
        statements.push(Stmt::new(StmtKind::Loop(whole), *test_span));
        Ok(Stmt::block(statements))
    }

    #[inline(never)]
    fn for_each(&mut self, variable: &Variable, items: &ast::Expr, body: &ast::Stmt, span: Span) -> Fallible<Stmt> {
        let target = self.enclose(EnclosureKind::Loop);
        let (init, mut whole) = self.for_each_head(variable, items, target, span)?;
        whole.body = self.statement(body)?;
        self.body.enclosures.pop();
        Ok(Stmt::block(vec![init, Stmt::new(StmtKind::Loop(*whole), span)]))
    }

    #[inline(never)]
    fn for_each_head(
        &mut self,
        variable: &Variable,
        written: &ast::Expr,
        target: Target,
        span: Span,
    ) -> Fallible<(Stmt, Box<Loop>)> {
        let items = self.value(written)?;
        let mut updates = Vec::new();
        let (init, mut test, mut element) = if let Type::Array(element) = items.ty.clone() {
            let (array, index) = (self.hidden_local(items.ty.clone()), self.hidden_local(Type::INT));
            let (array, index) = (|| self.local(array, HIDDEN), || self.local(index, HIDDEN));
            let step = self.plain_binary(
                (BinaryOp::Add, SiteKind::Binary, HIDDEN),
                index(),
                Expr::int(1),
                Primitive::Int,
                HIDDEN,
            );
            updates.push(Stmt::hidden(vec![index().assign(step)]));
            let operands = vec![index(), array().wrap(Op::Length, Type::INT)];
            (
                vec![array().assign(items), index().assign(Expr::int(0))],
                Expr::new(Op::Compare(Comparison::Lt, HIDDEN), operands, Type::BOOLEAN, HIDDEN),
                Expr::new(Op::Index, vec![array(), index()], *element, HIDDEN),
            )
        } else if let Some(Type::Class(_, arguments)) = self.program.as_ancestor(&items.ty, ClassId::ITERABLE) {
            let iterator = self.hidden_local(Type::raw(ClassId::ITERATOR));
            let call = |object: Expr, class, name, ty| {
                object.wrap(Op::Call { method: self.library_method(class, name), is_virtual: true }, ty)
            };
            let iterator = || self.local(iterator, HIDDEN);
            let init = iterator().assign(call(items, ClassId::ITERABLE, "iterator", Type::OBJECT));
            let test = call(iterator(), ClassId::ITERATOR, "hasNext", Type::BOOLEAN);
            let next = call(iterator(), ClassId::ITERATOR, "next", Type::OBJECT);
            (vec![init], test, self.as_member_type(next, arguments.first().cloned().unwrap_or(Type::OBJECT)))
        } else {
            let problem = msg!("java.not-iterable", ty = self.name_of(&items.ty));
            let is_map = self.program.is_subtype(&items.ty, &Type::raw(ClassId::MAP));
            if is_map || items.ty == Type::STRING {
                let method = if is_map { ".entrySet()" } else { ".toCharArray()" };
                return crate::fail_with_hint(problem, msg!("java.append-hint", text = method), written.span);
            }
            return fail(problem, written.span);
        };
        (test.span, element.span) = (variable.ty.span.to(written.span), written.span);
        let (is_final, is_inferred) = (variable.is_final, variable.ty.is_named("var"));
        let ty = if is_inferred { element.ty.clone() } else { self.local_type(&variable.ty)? };
        let element = self.assignable(element, &ty)?;
        let local = self.declare(&variable.name, ty, LocalFacts { is_final, is_inferred, ..INITIALIZED })?;
        let next = vec![declaration(local), self.local(local, variable.name.span).assign(element)];
        let whole = Loop {
            target,
            test: Some(test),
            test_first: true,
            next,
            body: Stmt::new(StmtKind::Block(Vec::new()), span),
            updates,
        };
        Ok((Stmt::new(StmtKind::Run(NodeKind::LoopInit, init), written.span), Box::new(whole)))
    }

    #[inline(never)]
    fn try_statement(
        &mut self,
        resources: &[ast::Stmt],
        body: &ast::Stmt,
        written: &[ast::Catch],
        finally: Option<&ast::Stmt>,
    ) -> Fallible<Stmt> {
        let handled = self.body.handled.len();
        let caught = self.caught_types(written)?;
        self.body.handled.extend(caught.concat());
        let body = self.scoped(|this| this.with_resources(resources, body))?;
        self.body.handled.truncate(handled);
        let mut catches = Vec::new();
        for (catch, types) in written.iter().zip(caught) {
            catches.push(self.scoped(|this| {
                let ty = types.iter().fold(Type::Null, |merged, ty| this.program.common_type(&merged, ty));
                let local = this.declare(&catch.name, ty, INITIALIZED)?;
                let classes = types.iter().filter_map(Type::class).collect();
                Ok(Catch { span: catch.span, classes, local, body: this.statement(&catch.body)? })
            })?);
        }
        let finally = finally.map(|finally| self.statement(finally)).transpose()?;
        Ok(Stmt::new(StmtKind::Try(body, catches, finally), HIDDEN))
    }

    #[inline(never)]
    fn caught_types(&mut self, catches: &[ast::Catch]) -> Fallible<Vec<Vec<Type>>> {
        let mut caught: Vec<Vec<Type>> = Vec::new();
        for catch in catches {
            let mut types = Vec::new();
            for name in &catch.types {
                let ty = self.local_type(name)?;
                if ty.class().is_none() || !self.program.is_subtype(&ty, &Type::raw(ClassId::THROWABLE)) {
                    return fail(msg!("java.not-an-exception", ty = self.name_of(&ty)), name.span);
                }
                if caught.iter().flatten().any(|earlier| self.program.is_subtype(&ty, earlier)) {
                    return fail(msg!("java.already-caught", ty = self.name_of(&ty)), name.span);
                }
                types.push(ty);
            }
            caught.push(types);
        }
        Ok(caught)
    }

    fn with_resources(&mut self, resources: &[ast::Stmt], body: &ast::Stmt) -> Fallible<Stmt> {
        let mut opened = Vec::new();
        for resource in resources {
            opened.push((
                self.statement(resource)?,
                self.body.visible.last().copied().unwrap_or_default(),
                resource.span,
            ));
        }
        let body = self.statement(body)?;
        opened.into_iter().try_rfold(body, |body, (open, resource, span)| {
            Ok(Stmt::block(vec![open, self.closing(resource, body, span)?]))
        })
    }

    #[inline(never)]
    fn closing(&mut self, resource: LocalId, body: Stmt, span: Span) -> Fallible<Stmt> {
        let close = self.library_method(ClassId::SUPPORT, "close");
        let closeable = self.program.method(close).parameters[0].ty.clone();
        let resource = self.assignable(self.local(resource, span), &closeable)?;
        let [failure, caught] = [(); 2].map(|()| self.hidden_local(Type::raw(ClassId::THROWABLE)));
        let failure = || self.local(failure, HIDDEN);
        let rethrow = Stmt::new(StmtKind::Throw(failure().assign(self.local(caught, HIDDEN))), HIDDEN);
        let catch = Catch { span: HIDDEN, classes: vec![ClassId::THROWABLE], local: caught, body: rethrow };
        let close =
            Expr::new(Op::Call { method: close, is_virtual: false }, vec![resource, failure()], Type::Void, HIDDEN);
        Ok(Stmt::block(vec![
            Stmt::hidden(vec![failure().assign(Expr::leaf(Op::Const(0), Type::Null, HIDDEN))]),
            Stmt::new(StmtKind::Try(body, vec![catch], Some(Stmt::hidden(vec![close]))), HIDDEN),
        ]))
    }
}
