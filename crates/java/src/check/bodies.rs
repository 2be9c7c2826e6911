//! Checks and lowers whole methods, constructors, initialisers and snippets.

use super::{BodyState, Code, Compiler, LocalFacts, Scope, flow};
use crate::ir::{Body, Instr, NodeKind};
use crate::syntax::ast::{self, ClassDecl, Member, MethodDecl, Name};
use crate::tree::{Expr, Function, HIDDEN, Op, Stmt, StmtKind};
use crate::{ClassId, Fallible, Method, MethodId, MethodKind, Origin, Parameter, Type, fail, lower};
use partwise_message::{Span, msg};
use std::sync::Arc;

pub enum Snippet {
    Condition(ast::Expr),
    /// Statements, and the type that the result is wanted in.
    Statements(Vec<ast::Stmt>, Option<Type>),
}

impl Compiler<'_> {
    pub(super) fn compile_queue(&mut self) {
        while let Some((id, code)) = self.queue.pop_front() {
            let method = self.program.method(id);
            let inherited_problem = self.program.class(method.class).problems.first();
            let body = match (&code, inherited_problem) {
                _ if !method.problems.is_empty() || method.is_abstract => Ok(Body::stub(method)),
                _ if method.native.is_some() => Ok(lower::native(method)),
                (_, Some(problem)) if method.kind == MethodKind::Constructor => Err(Box::new(problem.clone())),
                (Code::Method(declared), _) => self.compile_body(id, |this| this.method_body(id, declared)),
                (Code::Initializers(class), _) => self.compile_body(id, |this| this.initializers(id, class)),
            };
            match body {
                Ok(body) => self.method_mut(id).body = body,
                Err(mut problem) => {
                    let method = self.program.method(id);
                    if method.origin == Origin::Generated && problem.place.field == partwise_message::Field::Text {
                        problem.place.span = Some(method.name_span);
                    }
                    let cause =
                        self.unsupported_cause(method.class, &problem).filter(|_| self.origin == Origin::Source);
                    let problem = cause.unwrap_or_else(|| self.placed(*problem));
                    let method = self.method_mut(id);
                    method.problems.push(problem);
                    method.body = Body::stub(method);
                }
            }
        }
    }

    fn compile_body(&mut self, id: MethodId, check: impl FnOnce(&mut Self) -> Fallible<Stmt>) -> Fallible<Body> {
        self.begin(id);
        let body = check(self);
        self.finish(id, body)
    }

    fn begin(&mut self, id: MethodId) {
        let method = self.program.method(id);
        let is_snippet = method.origin == Origin::Snippet;
        self.inference = Default::default();
        let parent = self.program.class(method.class).superclass.as_ref().and_then(Type::class);
        let calls_source = method.kind == MethodKind::Constructor
            && parent.is_some_and(|parent| self.program.class(parent).origin == Origin::Source);
        self.body = BodyState {
            scope: Scope {
                variables: method.type_parameters.clone(),
                is_static: !method.has_this(),
                ..Scope::of(method.class)
            },
            method: Some(id),
            has_this: method.has_this(),
            is_privileged: method.origin == Origin::Library || method.origin == Origin::Generated && !calls_source,
            handled: if is_snippet { vec![Type::OBJECT] } else { method.throws.clone() },
            ..BodyState::default()
        };
    }

    pub(super) fn finish(&mut self, id: MethodId, body: Fallible<Stmt>) -> Fallible<Body> {
        let state = std::mem::take(&mut self.body);
        for class in &state.declared_classes {
            for capture in self.captures.get_mut(class).into_iter().flatten() {
                let mut locals = state.locals.iter().zip(&state.facts);
                capture.is_reassigned =
                    locals.any(|(local, facts)| local.span == capture.declared_at && facts.is_reassigned);
            }
        }
        let changes =
            |declared| state.locals.iter().zip(&state.facts).any(|it| it.0.span == declared && it.1.is_reassigned);
        if let Some((_, name)) = state.captured_reads.iter().find(|(declared, _)| changes(*declared)) {
            return fail(msg!("java.captured-changes", name = &name.text), name.span);
        }
        let method = self.method_mut(id);
        (method.field_uses, method.accessed) = (state.field_uses, state.accessed);
        let function = Function { locals: state.locals, body: body?, yields: state.yields };
        flow::check(&function, self.program.method(id))?;
        lower::function(self.program, self.program.method(id), &function)
    }

    fn declare_parameter(&mut self, name: &Name, ty: Type, is_final: bool) -> Fallible<Expr> {
        let local = self.declare(name, ty, LocalFacts { is_final, is_initialized: true, ..LocalFacts::default() })?;
        Ok(self.local(local, HIDDEN))
    }

    fn method_body(&mut self, id: MethodId, declared: &MethodDecl) -> Fallible<Stmt> {
        let method = self.program.methods[id.0 as usize].clone();
        let mut statements = Vec::new();
        for (variable, parameter) in declared.parameters.iter().zip(&method.parameters) {
            let argument = self.declare_parameter(&variable.name, parameter.ty.clone(), variable.is_final)?;
            if self.narrowing.contains(&id) && parameter.ty.is_reference() {
                statements.push(Stmt::hidden(vec![self.checked_cast(argument, parameter.ty.clone(), false)]));
            }
        }
        let Some(body) = &declared.body else {
            return fail(msg!("java.missing-body", name = &method.name), method.name_span);
        };
        let body = body.as_ref().map_err(Clone::clone)?;
        let ast::StmtKind::Block(written) = &*body.kind else { unreachable!("a body is a block") };
        let mut written = &written[..];
        self.body.is_compact = declared.is_compact;
        if method.kind == MethodKind::Constructor && method.class != ClassId::OBJECT {
            let (is_super, arguments, span) = match written.first().map(|first| (&*first.kind, first.span)) {
                Some((ast::StmtKind::ConstructorCall { is_super, arguments }, span)) => {
                    written = &written[1..];
                    (*is_super, &arguments[..], span)
                }
                _ => (true, &[][..], HIDDEN),
            };
            let at = if span == HIDDEN { method.name_span } else { span };
            let call = self.constructor_call(is_super, arguments, at)?;
            statements.push(Stmt::new(StmtKind::Run(NodeKind::ConstructorCall, call.into_iter().collect()), span));
            if let Some(initializer) = self.instance_initializer(method.class).filter(|_| is_super) {
                let call = Op::Call { method: initializer, is_virtual: false };
                statements.push(Stmt::hidden(vec![self.this(HIDDEN).wrap(call, Type::Void)]));
            }
        }
        statements.push(self.block(written)?);
        if declared.is_compact {
            for (index, field) in
                self.program.class(method.class).fields.iter().enumerate().take(method.parameters.len())
            {
                let target = self.this(HIDDEN).wrap(Op::Field(field.slot as u16), field.ty.clone());
                statements.push(Stmt::hidden(vec![target.assign(self.local(index, HIDDEN))]));
            }
        }
        Ok(Stmt::block(statements))
    }

    fn initializers(&mut self, id: MethodId, declared: &ClassDecl) -> Fallible<Stmt> {
        let method = self.program.method(id);
        let (class, is_static) = (method.class, !method.has_this());
        let mut statements = Vec::new();
        if !is_static {
            self.body.handled.push(Type::OBJECT);
        }
        for (ordinal, constant) in declared.constants.iter().enumerate().filter(|_| is_static) {
            let value = self.enum_constant(class, ordinal, constant)?;
            statements.push(Stmt::hidden(vec![self.own_field(&constant.name)?.assign(value)]));
        }
        for member in &declared.members {
            match member {
                Member::Initializer { is_static: wanted, body } if *wanted == is_static => {
                    statements.push(self.statement(body.as_ref().map_err(Clone::clone)?)?);
                }
                Member::Field(_, variable, Some(Ok(value))) => {
                    let field = self.program.class(class).field(&variable.name.text);
                    if field.is_some_and(|field| field.is_static == is_static && field.problem.is_none()) {
                        statements.extend(self.field_initializer(&variable.name, value)?);
                    }
                }
                _ => {}
            }
        }
        Ok(Stmt::block(statements))
    }

    /// A field whose value is not supported is left out, as one whose type is.
    fn field_initializer(&mut self, name: &Name, value: &ast::Expr) -> Fallible<Option<Stmt>> {
        let (class, uses) = (self.body.scope.class, self.body.field_uses.len());
        let target = self.own_field(name)?;
        match self.scoped(|this| this.expression_for(value, &target.ty)) {
            Ok(checked) => {
                let kind = StmtKind::Run(NodeKind::Declaration, vec![target.assign(checked)]);
                Ok(Some(Stmt::new(kind, name.span.to(value.span))))
            }
            Err(problem) if self.origin == Origin::Source && !crate::is_mistake(&problem) => {
                self.body.field_uses.truncate(uses);
                self.body.enclosures.clear();
                let problem = Some(self.placed(*problem));
                let field = self.class_mut(class).fields.iter_mut().find(|field| field.name == name.text);
                field.into_iter().for_each(|field| field.problem.clone_from(&problem));
                self.left_out.push((class, name.text.clone()));
                Ok(None)
            }
            Err(problem) => Err(problem),
        }
    }

    /// Gives the methods that were compiled before a field was left out its problem, if they use it.
    pub(super) fn stop_users_of_left_out_fields(&mut self) {
        for (owner, name) in std::mem::take(&mut self.left_out) {
            let Some(field) = self.program.class(owner).field(&name).cloned() else { continue };
            let names_it = |instr: &Instr| matches!(*instr, Instr::GetStatic { slot, .. } | Instr::SetStatic { slot, .. } if slot == field.slot);
            let uses_it = |method: &Method| match field.is_static {
                true => method.body.code.iter().any(names_it),
                false => method.field_uses.iter().any(|used| (used.owner, used.slot) == (owner, field.slot)),
            };
            let users: Vec<_> = self.program.methods().filter(|it| uses_it(it.1)).map(|it| it.0).collect();
            for user in users {
                let method = self.method_mut(user);
                method.problems.extend(field.problem.clone());
                method.body = Body::stub(method);
            }
        }
    }

    /// Adds a static method that belongs to no class's members, but sees the names of `class`.
    pub fn snippet(
        mut self,
        text: &str,
        snippet: &Snippet,
        parameters: &[Parameter],
        class: ClassId,
    ) -> Fallible<MethodId> {
        let id = MethodId(self.program.methods.len() as u32);
        let mut method = Method::new("", class, MethodKind::Static, Origin::Snippet, (0..text.len()).into());
        (method.text, method.parameters) = (text.to_owned(), parameters.to_vec());
        self.program.methods.push(Arc::new(method));
        self.method_mut(id).body = self.compile_body(id, |this| this.snippet_body(id, snippet, parameters))?;
        self.compile_queue();
        self.method_mut(id).names = self.resolved_names(text);
        let added = self.program.methods[id.0 as usize..].iter();
        added.flat_map(|method| &method.problems).next().map_or(Ok(id), |problem| Err(Box::new(problem.clone())))
    }

    fn snippet_body(&mut self, id: MethodId, snippet: &Snippet, parameters: &[Parameter]) -> Fallible<Stmt> {
        for (index, parameter) in (0..).zip(parameters) {
            if parameter.ty != Type::Unknown {
                self.runtime_class(&parameter.ty);
            }
            // Only an empty span is sure to differ from that of every variable in the text.
            let name = Name { text: parameter.name.clone(), span: Span { start: index, end: index } };
            self.declare_parameter(&name, parameter.ty.clone(), false)?;
        }
        self.body.receiver = parameters.first().filter(|first| first.is_receiver()).map(|first| first.ty.clone());
        self.body.has_this = self.body.receiver.is_some();
        let mut statements = Vec::new();
        let result = match snippet {
            Snippet::Condition(condition) => {
                self.body.is_exact = true;
                let condition = self.condition(condition)?;
                self.method_mut(id).reads = condition.parameters_by_conjunct(parameters.len());
                Some(condition)
            }
            Snippet::Statements(written, target) => {
                let mut result = None;
                self.method_mut(id).result = target.clone().unwrap_or(Type::Unknown);
                for statement in written {
                    match (&*statement.kind, target) {
                        (ast::StmtKind::Result(value), Some(ty)) => result = Some(self.expression_for(value, ty)?),
                        (ast::StmtKind::Result(value), None) => result = Some(self.expression(value)?),
                        _ => statements.push(self.statement(statement)?),
                    }
                }
                result
            }
        };
        for (class, local) in std::mem::take(&mut self.body.implicit).into_iter().rev() {
            let object = self.construct(class, Vec::new(), HIDDEN)?;
            statements.insert(0, Stmt::hidden(vec![self.local(local, HIDDEN).assign(object)]));
        }
        let method = self.method_mut(id);
        if matches!(method.result, Type::Void | Type::Unknown) {
            method.result = result.as_ref().map_or(Type::Void, |result| result.ty.clone());
        }
        statements.extend(result.map(|result| match result.ty {
            Type::Void => Stmt::hidden(vec![result]),
            _ => Stmt::new(StmtKind::Return(Some(result)), HIDDEN),
        }));
        Ok(Stmt::block(statements))
    }
}
