//! New objects and arrays.
//!
//! An enclosing instance, captured variables and an enum constant's name are no hidden parameters: they are stored in
//! the new object before its constructor runs.

use super::Compiler;
use super::access::Declared;
use super::pending::{Argument, Candidate, Chosen, Invocation};
use crate::syntax::ast::{self, ClassDecl, EnumConstant, Name, TypeKind, TypeName};
use crate::tree::{Expr, HIDDEN, Op};
use crate::{ClassId, ClassKind, Fallible, Type, VariableId, Visibility, fail};
use partwise_message::{Span, msg};
use std::rc::Rc;

impl Compiler<'_> {
    /// With `infers`, the type arguments of `ty` are left open. A protected constructor is open to any subclass that
    /// `extends` it.
    pub(super) fn constructors(&self, ty: &Type, infers: bool, extends: bool) -> Vec<Candidate> {
        let class = ty.class().unwrap_or(ClassId::OBJECT);
        if class == ClassId::STRING {
            let factories =
                self.program.class(class).methods.iter().filter(|&&id| self.program.method(id).name == "$new");
            let candidate = |&method| Candidate { method, bindings: Vec::new(), site: class, is_accessible: true };
            return factories.map(candidate).collect();
        }
        let bindings = if infers { Vec::new() } else { self.program.bindings(ty, class) };
        let mut candidates: Vec<_> = self.program.all_constructors(class).collect();
        candidates.retain(|&id| self.can_see(class, "", self.program.method(id).visibility));
        let candidate = |method| {
            let visibility = match self.program.method(method).visibility {
                Visibility::Protected if extends => Visibility::Public,
                Visibility::Protected => Visibility::Package,
                other => other,
            };
            let declared = Declared { owner: class, visibility, is_on_object: false };
            let is_accessible = self.can_use(self.body.scope.class, class, declared);
            Candidate { method, bindings: bindings.clone(), site: class, is_accessible }
        };
        candidates.into_iter().map(candidate).collect()
    }

    /// Chooses one of the `constructors`, and infers the `open` type parameters too.
    fn constructor<'a>(
        &mut self,
        ty: &Type,
        open: &[VariableId],
        extends: bool,
        arguments: Vec<Argument<'a>>,
        span: Span,
    ) -> Fallible<Invocation<'a>> {
        let (class, candidates) =
            (ty.class().unwrap_or(ClassId::OBJECT), self.constructors(ty, !open.is_empty(), extends));
        let name = Name { text: self.program.class(class).name.clone(), span };
        if candidates.is_empty() {
            let lacking = self.lacking_overload(class, &name, &arguments);
            return lacking.map_or(fail(msg!("java.cannot-create", ty = self.program.class_name(class)), span), Err);
        }
        self.choose(&candidates, &name, arguments, open)
            .map_err(|problem| self.earlier_problem([class]).unwrap_or(problem))
    }

    /// `this(…)` or `super(…)`; nothing where that does nothing.
    pub(super) fn constructor_call(
        &mut self,
        is_super: bool,
        arguments: &[ast::Expr],
        span: Span,
    ) -> Fallible<Option<Expr>> {
        let own = self.body.scope.class;
        let parent = self.program.class(own).superclass.clone().filter(|_| is_super);
        let ty = parent.unwrap_or_else(|| self.program.own_type(own));
        if arguments.is_empty() && matches!(ty.class(), Some(ClassId::OBJECT | ClassId::ENUM | ClassId::RECORD)) {
            return Ok(None);
        }
        self.body.before_super = true;
        if let Some(parent) = ty.class().map(|id| self.program.class(id)).filter(|_| is_super)
            && let Some(outer) = parent.outer.filter(|_| parent.outer_slot.is_some() && !parent.is_local)
            && self.instance(&|id| self.program.is_subclass(id, outer), span).is_none()
        {
            return self.needs_outer(&parent.name, outer, span);
        }
        let arguments = self.arguments(arguments)?;
        let invocation = self.constructor(&ty, &[], true, arguments, span)?;
        let Chosen { method, mut arguments, .. } = self.settle(invocation)?;
        self.body.before_super = false;
        arguments.insert(0, self.this(HIDDEN));
        Ok(Some(Expr::new(Op::Call { method, is_virtual: false }, arguments, Type::Void, span)))
    }

    /// `new Class(arguments)`, for the compiler's own use.
    pub(super) fn construct(&mut self, class: ClassId, arguments: Vec<Expr>, span: Span) -> Fallible<Expr> {
        let arguments = arguments.into_iter().map(Argument::Value).collect();
        self.create(Type::raw(class), None, (false, span), arguments, None, span).and_then(|it| self.standalone(it))
    }

    #[inline(never)]
    pub(super) fn creation<'a>(
        &mut self,
        outer: Option<&ast::Expr>,
        name: &TypeName,
        arguments: &'a [ast::Expr],
        body: Option<&'a Rc<ClassDecl>>,
        span: Span,
    ) -> Fallible<Argument<'a>> {
        let outer = outer.map(|outer| self.value(outer)).transpose()?;
        let ty = self.created_type(outer.as_ref(), name, body.is_some())?;
        let arguments = self.arguments(arguments)?;
        let infers = matches!(&name.kind, TypeKind::Named(_, Some(arguments)) if arguments.is_empty());
        self.create(ty, outer, (infers, name.span), arguments, body, span)
    }

    #[inline(never)]
    pub(super) fn created_type(&mut self, outer: Option<&Expr>, name: &TypeName, has_body: bool) -> Fallible<Type> {
        let ty = match (&name.kind, outer.and_then(|outer| outer.ty.class())) {
            (TypeKind::Named(path, _), Some(outer)) => {
                // javac reads this as if the object's class were written in full.
                let around = self.program.enclosing(outer).take_while(|&id| !self.program.class(id).is_local);
                for hidden in around.filter(|&id| !self.can_name(self.body.scope.class, id)) {
                    self.refuse_class(hidden, name.span)?;
                }
                Type::raw(self.required_member_type(self.body.scope.class, outer, &path[0])?)
            }
            _ => self.local_type(name)?,
        };
        let Some(class) = ty
            .class()
            .map(|class| self.program.class(class))
            .filter(|class| class.kind != ClassKind::Enum && (outer.is_none() || class.outer_slot.is_some()))
        else {
            return fail(msg!("java.cannot-create", ty = self.name_of(&ty)), name.span);
        };
        if class.is_abstract && !has_body {
            return fail(msg!("java.creates-abstract", ty = &class.name), name.span);
        }
        if class.is_final && has_body {
            return fail(msg!("java.cannot-extend", ty = &class.name), name.span);
        }
        Ok(ty)
    }

    /// `written` says whether the type has a `<>`, and where it is.
    #[inline(never)]
    pub(super) fn create<'a>(
        &mut self,
        ty: Type,
        outer: Option<Expr>,
        written: (bool, Span),
        arguments: Vec<Argument<'a>>,
        body: Option<&'a Rc<ClassDecl>>,
        span: Span,
    ) -> Fallible<Argument<'a>> {
        let class = ty.class().unwrap_or(ClassId::OBJECT);
        let open = if written.0 { self.program.class(class).type_parameters.clone() } else { Vec::new() };
        let parent = if self.is_interface(&ty) { &Type::OBJECT } else { &ty };
        let invocation = self.constructor(parent, &open, body.is_some(), arguments, written.1)?;
        self.body.diamonds.extend(written.0.then_some(span));
        let declared = if open.is_empty() { Type::raw(class) } else { self.program.own_type(class) };
        self.invoked(invocation, &declared.clone(), move |this, chosen| {
            let ty =
                if open.is_empty() { ty } else { declared.substitute(&chosen.bindings).within_limit(this.program) };
            if class == ClassId::STRING {
                return Ok(Expr::new(
                    Op::Call { method: chosen.method, is_virtual: false },
                    chosen.arguments,
                    ty,
                    span,
                ));
            }
            let ty = if let Some(body) = body { Type::raw(this.declare_local(body, Some(ty))?) } else { ty };
            this.instantiate(ty, outer, Vec::new(), chosen, span)
        })
    }

    pub(super) fn enum_constant(&mut self, class: ClassId, ordinal: usize, constant: &EnumConstant) -> Fallible<Expr> {
        let (name, arguments) = (&constant.name, self.arguments(&constant.arguments)?);
        let invocation = self.constructor(&Type::raw(class), &[], false, arguments, name.span)?;
        let chosen = self.settle(invocation)?;
        let class =
            constant.body.as_ref().map_or(Ok(class), |body| self.declare_local(body, Some(Type::raw(class))))?;
        let presets = vec![(0, self.string(&crate::text::units(&name.text), HIDDEN)), (1, Expr::int(ordinal as i32))];
        self.instantiate(Type::raw(class), None, presets, chosen, name.span)
    }

    fn instantiate(
        &mut self,
        ty: Type,
        mut outer: Option<Expr>,
        mut presets: Vec<(u16, Expr)>,
        chosen: Chosen,
        span: Span,
    ) -> Fallible<Expr> {
        let id = ty.class().unwrap_or(ClassId::OBJECT);
        let is_anonymous = self.program.class(id).name.is_empty();
        // The enclosing instance of the nearest inner class is kept, since those of its superclasses follow from it.
        let mut nearest = None;
        for ancestor in self.program.class(id).ancestors.clone() {
            let class = self.program.classes[ancestor.0 as usize].clone();
            if let Some((slot, wanted)) = class.outer_slot.zip(class.outer) {
                let fits = |id| if class.is_local { id == wanted } else { self.program.is_subclass(id, wanted) };
                let instance = match (outer.take_if(|_| !class.is_local), nearest) {
                    (Some(given), _) => Some(self.non_null(given)),
                    (_, Some((local, start))) => self.outwards(self.local(local, HIDDEN), start, &fits),
                    _ if class.is_local && wanted == self.body.scope.class && self.body.has_this => {
                        Some(self.this(HIDDEN))
                    }
                    _ => self.instance(&fits, HIDDEN),
                };
                match instance {
                    Some(instance) if nearest.is_none() => {
                        let local = self.hidden_local(Type::OBJECT);
                        nearest = Some((local, wanted));
                        presets.push((slot, self.local(local, HIDDEN).assign(instance)));
                    }
                    Some(instance) => presets.push((slot, instance)),
                    None if let Some(problem) = self.program.method(chosen.method).problems.first() => {
                        return Err(Box::new(problem.clone()));
                    }
                    None => return self.needs_outer(&class.name, wanted, span),
                }
            }
            for capture in self.captures.get(&ancestor).into_iter().flatten() {
                let Some(value) = self.value_to_capture(capture) else {
                    return fail(msg!("java.unsupported-capture", name = &capture.name), span);
                };
                presets.push((capture.slot, value));
            }
        }
        let (presets, mut operands): (_, Vec<_>) = presets.into_iter().unzip();
        operands.extend(chosen.arguments);
        let constructor = Some(chosen.method).filter(|&method| self.program.method(method).class != ClassId::OBJECT);
        let initializer = self.instance_initializer(id).filter(|_| is_anonymous);
        Ok(Expr::new(Op::New { class: id, presets, constructor, initializer }, operands, ty, span))
    }

    fn needs_outer<T>(&self, inner: &str, outer: ClassId, span: Span) -> Fallible<T> {
        let problem = msg!("java.needs-outer", inner = inner, outer = &self.program.class(outer).name);
        crate::fail_with_hint(problem, msg!("java.needs-outer-hint", inner = inner), span)
    }

    #[inline(never)]
    pub(super) fn array_of(&mut self, ty: &Type, written: &[ast::Expr], span: Span) -> Fallible<Expr> {
        let Type::Array(element) = ty else { return fail(msg!("java.braces-for-array", ty = self.name_of(ty)), span) };
        let mut elements = Vec::new();
        for value in written {
            elements.push(self.expression_for(value, element)?);
        }
        Ok(Expr::new(Op::ArrayOf(self.runtime_class(ty)), elements, ty.clone(), span))
    }

    #[inline(never)]
    pub(super) fn new_array(&mut self, name: &TypeName, written: &[ast::Expr], span: Span) -> Fallible<Expr> {
        let ty = self.local_type(name)?;
        let (mut classes, mut lengths, mut level) = (Vec::new(), Vec::new(), &ty);
        for length in written {
            lengths.push(self.expression_for(length, &Type::INT)?);
            classes.push(self.runtime_class(level));
            if let Type::Array(element) = level {
                level = element;
            }
        }
        if matches!(level, Type::Variable(_)) && !self.body.is_privileged {
            return crate::fail_with_hint(
                msg!("java.generic-array"),
                msg!("java.generic-array-hint", ty = self.name_of(&ty)),
                span,
            );
        }
        Ok(Expr::new(Op::NewArray(classes), lengths, ty, span))
    }
}
