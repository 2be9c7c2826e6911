//! New objects and arrays.
//!
//! An enclosing instance, captured variables and an enum constant's name are no hidden parameters: they are stored in
//! the new object before its constructor runs.

use super::Compiler;
use super::access::Declared;
use super::overloads::{Candidate, Chosen};
use crate::syntax::ast::{self, ClassDecl, EnumConstant, Name, TypeKind, TypeName};
use crate::tree::{Expr, HIDDEN, Op};
use crate::{ClassId, ClassKind, Fallible, Type, Visibility, fail};
use partwise_message::{Span, msg};
use std::rc::Rc;

impl Compiler<'_> {
    /// Chooses a constructor of `ty`. With `infers`, its type arguments come from the arguments. A protected one is
    /// open to any subclass that `extends` it.
    fn constructor(
        &mut self,
        ty: &Type,
        infers: bool,
        extends: bool,
        arguments: Vec<Expr>,
        span: Span,
    ) -> Fallible<Chosen> {
        let class = ty.class().unwrap_or(ClassId::OBJECT);
        let open = if infers { self.program.class(class).type_parameters.clone() } else { Vec::new() };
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
        let candidates: Vec<_> = candidates.into_iter().map(candidate).collect();
        if candidates.is_empty() {
            return fail(msg!("java.cannot-create", ty = self.program.class_name(class)), span);
        }
        let name = Name { text: self.program.class(class).name.clone(), span };
        self.choose(&candidates, &name, arguments, &open)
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
        let arguments = self.values(arguments)?;
        self.body.before_super = false;
        let Chosen { method, mut arguments, .. } = self.constructor(&ty, false, true, arguments, span)?;
        arguments.insert(0, self.this(HIDDEN));
        Ok(Some(Expr::new(Op::Call { method, is_virtual: false }, arguments, Type::Void, span)))
    }

    /// `new Class(arguments)`, for the compiler's own use.
    pub(super) fn construct(&mut self, class: ClassId, arguments: Vec<Expr>, span: Span) -> Fallible<Expr> {
        let chosen = self.constructor(&Type::raw(class), false, false, arguments, span)?;
        self.instantiate(Type::raw(class), None, Vec::new(), chosen, span)
    }

    #[inline(never)]
    pub(super) fn creation(
        &mut self,
        outer: Option<&ast::Expr>,
        name: &TypeName,
        arguments: &[ast::Expr],
        body: Option<&Rc<ClassDecl>>,
        span: Span,
    ) -> Fallible<Expr> {
        let outer = outer.map(|outer| self.value(outer)).transpose()?;
        let ty = self.created_type(outer.as_ref(), name, body.is_some())?;
        let arguments = self.values(arguments)?;
        self.create(ty, outer, name, arguments, body, span)
    }

    #[inline(never)]
    fn created_type(&mut self, outer: Option<&Expr>, name: &TypeName, has_body: bool) -> Fallible<Type> {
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

    #[inline(never)]
    fn create(
        &mut self,
        mut ty: Type,
        outer: Option<Expr>,
        name: &TypeName,
        arguments: Vec<Expr>,
        body: Option<&Rc<ClassDecl>>,
        span: Span,
    ) -> Fallible<Expr> {
        let class = ty.class().unwrap_or(ClassId::OBJECT);
        if class == ClassId::STRING {
            let candidates =
                self.program.class(class).methods.iter().filter(|&&id| self.program.method(id).name == "$new");
            let candidate = |&method| Candidate { method, bindings: Vec::new(), site: class, is_accessible: true };
            let candidates: Vec<_> = candidates.map(candidate).collect();
            let chosen =
                self.choose(&candidates, &Name { text: "String".to_owned(), span: name.span }, arguments, &[])?;
            return Ok(Expr::new(Op::Call { method: chosen.method, is_virtual: false }, chosen.arguments, ty, span));
        }
        let infers = matches!(&name.kind, TypeKind::Named(_, Some(arguments)) if arguments.is_empty());
        let parent = if self.is_interface(&ty) { &Type::OBJECT } else { &ty };
        let chosen = self.constructor(parent, infers, body.is_some(), arguments, name.span)?;
        if infers {
            self.body.diamonds.push(span);
            let wanted = self
                .body
                .wanted
                .take()
                .filter(|wanted| wanted.0 == span)
                .and_then(|(_, wanted)| self.diamond(class, &wanted));
            ty = match wanted.filter(|_| body.is_some()) {
                Some(wanted) => wanted,
                None if self.is_interface(&ty) => {
                    body.and_then(|body| self.implied_by_methods(class, body)).unwrap_or(ty)
                }
                None => self.program.own_type(class).substitute(&chosen.bindings).within_limit(self.program),
            };
        }
        if let Some(body) = body {
            ty = Type::raw(self.declare_local(body, Some(ty))?);
        }
        self.instantiate(ty, outer, Vec::new(), chosen, span)
    }

    /// The class with the type arguments that make it a `wanted`.
    fn diamond(&self, class: ClassId, wanted: &Type) -> Option<Type> {
        let own = self.program.own_type(class);
        let (Type::Class(_, formals), Type::Class(_, actuals)) =
            (self.program.as_ancestor(&own, wanted.class()?)?, wanted)
        else {
            return None;
        };
        let pairs = formals.iter().zip(actuals);
        let bindings =
            pairs.filter_map(
                |pair| if let (Type::Variable(id), ty) = pair { Some((*id, ty.bound().clone())) } else { None },
            );
        (!actuals.is_empty()).then(|| own.substitute(&bindings.collect()))
    }

    /// The type arguments of `new Comparator<>() {…}` as an argument: those for which its methods override the
    /// interface's.
    fn implied_by_methods(&mut self, class: ClassId, body: &ClassDecl) -> Option<Type> {
        let mut bindings = Vec::new();
        for member in &body.members {
            let ast::Member::Method(written) = member else { continue };
            let Some(method) = self.program.method_named(class, &written.name.text) else { continue };
            let method = self.program.methods[method.0 as usize].clone();
            let declared = method.parameters.iter().map(|parameter| &parameter.ty).chain([&method.result]);
            for (declared, name) in declared.zip(written.parameters.iter().map(|p| &p.ty).chain(&written.result)) {
                if let (Type::Variable(variable), Ok(ty)) = (declared, self.local_type(name)) {
                    bindings.push((*variable, ty));
                }
            }
        }
        (!bindings.is_empty()).then(|| self.program.own_type(class).substitute(&bindings))
    }

    pub(super) fn enum_constant(&mut self, class: ClassId, ordinal: usize, constant: &EnumConstant) -> Fallible<Expr> {
        let (name, arguments) = (&constant.name, self.values(&constant.arguments)?);
        let chosen = self.constructor(&Type::raw(class), false, false, arguments, name.span)?;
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
                    (Some(given), _) => {
                        let check =
                            Op::Call { method: self.library_method(ClassId::SUPPORT, "nonNull"), is_virtual: false };
                        Some(given.wrap(check, Type::OBJECT))
                    }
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
