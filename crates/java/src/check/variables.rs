//! Finds what a name means in an expression: a local, a field, a captured variable or a class.

use super::access::{Declared, Found};
use super::{Capture, Compiler, LocalFacts};
use crate::ir::Word;
use crate::syntax::ast::{self, ExprKind, Name};
use crate::tree::{Expr, HIDDEN, Local, LocalId, Op};
use crate::{ClassId, ClassKind, Fallible, Field, FieldUse, MethodKind, NameKind, Origin, Type, fail, fail_with_hint};
use partwise_message::{Diagnostic, Span, msg};

/// What stands before a dot.
pub(super) enum Qualifier {
    Value(Expr),
    /// With where it is named.
    Class(ClassId, Span),
    /// `this`, with the type of a parent.
    Super(Expr),
}

impl Qualifier {
    pub fn class_span(&self) -> Option<Span> {
        if let Qualifier::Class(_, span) = self { Some(*span) } else { None }
    }
}

/// Whether a variable is about to be read or assigned.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    Read,
    Write,
}

/// A field, and the class that it was looked for in.
struct FieldAt {
    site: ClassId,
    found: Found,
    field: Field,
}

fn constant(value: Word, ty: &Type, span: Span) -> Expr {
    Expr::leaf(if ty.is_reference() { Op::String(value as u32) } else { Op::Const(value) }, ty.clone(), span)
}

impl Compiler<'_> {
    fn find_local(&self, name: &str) -> Option<LocalId> {
        self.body.visible.iter().copied().rfind(|&local| self.body.locals[local].name == name)
    }

    pub(super) fn declare(&mut self, name: &Name, ty: Type, facts: LocalFacts) -> Fallible<LocalId> {
        if self.find_local(&name.text).is_some() {
            let hint = msg!("java.duplicate-variable-hint");
            return fail_with_hint(msg!("java.duplicate-variable", name = &name.text), hint, name.span);
        }
        let id = self.hidden_local(ty);
        self.body.locals[id].name = name.text.clone();
        self.body.locals[id].span = name.span;
        self.body.locals[id].is_final = facts.is_final;
        self.body.facts[id] = facts;
        self.body.visible.push(id);
        Ok(id)
    }

    pub(super) fn hidden_local(&mut self, ty: Type) -> LocalId {
        self.body.locals.push(Local { name: String::new(), ty, span: HIDDEN, is_final: false });
        self.body.facts.push(LocalFacts::default());
        self.body.locals.len() - 1
    }

    pub(super) fn local(&self, local: LocalId, span: Span) -> Expr {
        Expr::leaf(Op::Local(local), self.body.locals[local].ty.clone(), span)
    }

    pub(super) fn this(&self, span: Span) -> Expr {
        let lambda = self.body.lambda.as_ref().inspect(|lambda| lambda.uses_this.set(true));
        let op = lambda.map_or(Op::This, |lambda| Op::Local(lambda.this));
        Expr::leaf(op, self.type_within(self.body.scope.class), span)
    }

    /// The type that the objects of an enclosing class have here.
    pub(super) fn type_within(&self, class: ClassId) -> Type {
        let receiver = self.body.receiver.clone().filter(|ty| ty.class() == Some(class));
        receiver.unwrap_or_else(|| self.program.own_type(class))
    }

    /// A snippet may name an instance member as if it were static. All such names mean one object, made at its start.
    pub(super) fn implicit_object(&mut self, owner: ClassId, name: &Name) -> Fallible<Expr> {
        let program = &*self.program;
        let is_snippet =
            self.is_in_snippet() && self.method_kind() == Some(MethodKind::Static) && self.body.lambda.is_none();
        let made = self.body.implicit.iter().find(|(class, _)| program.is_subclass(*class, owner)).map(|made| made.1);
        let can_be_made = |&class: &ClassId| {
            program.is_subclass(class, owner)
                && program.class(class).origin == Origin::Source
                && program.default_constructor(class).is_some()
        };
        let local = match (made, [self.body.scope.class, owner].into_iter().find(can_be_made)) {
            (Some(local), _) => local,
            (None, Some(class)) if is_snippet => {
                let local = self.hidden_local(self.program.input_type(&Type::raw(class)));
                self.body.implicit.push((class, local));
                local
            }
            _ => return self.needs_object(name),
        };
        if let Some(class) = self.body.locals[local].ty.class() {
            self.note_name(name, NameKind::InstanceMember, class);
        }
        Ok(self.local(local, name.span))
    }

    /// `this`, or the nearest enclosing instance, whose class is `wanted`.
    pub(super) fn instance(&self, wanted: &dyn Fn(ClassId) -> bool, span: Span) -> Option<Expr> {
        let own = self.body.scope.class;
        let this = self.body.has_this.then(|| self.this(span))?;
        self.outwards(this, own, &|class| wanted(class) && !(self.body.before_super && class == own))
    }

    /// The first of an instance of `start` and its enclosing instances whose class is `wanted`.
    pub(super) fn outwards(
        &self,
        mut instance: Expr,
        start: ClassId,
        wanted: &dyn Fn(ClassId) -> bool,
    ) -> Option<Expr> {
        for class in self.program.enclosing(start) {
            if wanted(class) {
                return Some(instance);
            }
            let class = self.program.class(class);
            instance = instance.wrap(Op::Field(class.outer_slot?), self.program.own_type(class.outer?));
        }
        None
    }

    pub(super) fn needs_object<T>(&self, name: &Name) -> Fallible<T> {
        fail_with_hint(msg!("java.needs-object", name = &name.text), msg!("java.needs-object-hint"), name.span)
    }

    /// The classes that a value of this type is known to be of.
    pub(super) fn sites(&self, ty: &Type) -> Vec<ClassId> {
        match ty {
            Type::Class(class, _) => vec![*class],
            Type::Variable(id) => self.program.variable(*id).bounds.iter().flat_map(|b| self.sites(b)).collect(),
            _ => vec![ClassId::OBJECT],
        }
    }

    /// The classes whose members a value of this type has.
    pub(super) fn member_owners(&self, ty: &Type) -> Vec<ClassId> {
        self.sites(ty).into_iter().flat_map(|site| &self.program.class(site).ancestors).copied().collect()
    }

    fn fields_at(&self, site: ClassId, name: &Name, is_super: bool) -> Vec<FieldAt> {
        let declared = |owner| {
            let &Field { visibility, is_static, .. } = self.program.class(owner).field(&name.text)?;
            let is_on_object = !is_static && !is_super;
            self.can_see(owner, &name.text, visibility).then_some(Declared { owner, visibility, is_on_object })
        };
        let at = |found: Found| {
            Some(FieldAt { site, found, field: self.program.class(found.owner).field(&name.text)?.clone() })
        };
        self.find_members(self.body.scope.class, site, &declared).into_iter().filter_map(at).collect()
    }

    fn find_field(&self, site: ClassId, name: &Name, is_super: bool) -> Fallible<Option<FieldAt>> {
        self.best_field(name, self.fields_at(site, name, is_super))
    }

    fn best_field(&self, name: &Name, fields: Vec<FieldAt>) -> Fallible<Option<FieldAt>> {
        self.only(name, fields.iter().filter(|at| at.found.is_accessible).map(|at| at.found.owner))?;
        Ok(fields.into_iter().min_by_key(|at| !at.found.is_accessible))
    }

    /// A field of the class being initialised, as the target of its initialiser.
    pub(super) fn own_field(&mut self, name: &Name) -> Fallible<Expr> {
        self.variable(name, Use::Write)?.ok_or_else(|| self.unknown_variable(name))
    }

    #[inline(never)]
    pub(super) fn variable(&mut self, name: &Name, usage: Use) -> Fallible<Option<Expr>> {
        if let Some(local) = self.find_local(&name.text) {
            let facts = &mut self.body.facts[local];
            if facts.is_captured && usage == Use::Write {
                return fail(msg!("java.captured-changes", name = &name.text), name.span);
            } else if facts.is_captured {
                self.body.captured_reads.push((self.body.locals[local].span, name.clone()));
            } else if usage == Use::Write && facts.is_initialized {
                facts.is_reassigned = true;
                if facts.is_final {
                    return fail(msg!("java.assigns-final", name = &name.text), name.span);
                }
            }
            let folded = facts.constant.map(|value| constant(value, &self.body.locals[local].ty, name.span));
            return Ok(Some(folded.unwrap_or_else(|| self.local(local, name.span))));
        }
        // What a class does not inherit hides nothing, and is only the last resort.
        let mut refused = None;
        for class in self.program.enclosing(self.body.scope.class).collect::<Vec<_>>() {
            if let Some(at) = self.find_field(class, name, false)? {
                let Field { visibility, .. } = at.field;
                if self.is_member(class, Declared { owner: at.found.owner, visibility, is_on_object: false }) {
                    return self.enclosing_field(at, name, usage).map(Some);
                }
                refused.get_or_insert(at);
            }
            let mut captures = self.captures.get(&class).into_iter().flatten();
            if let Some(capture) = captures.find(|capture| capture.name == name.text) {
                if capture.is_reassigned || usage == Use::Write {
                    return fail(msg!("java.captured-changes", name = &name.text), name.span);
                }
                return self
                    .captured(class, capture, name.span)
                    .map_or_else(|| self.needs_object(name), |v| Ok(Some(v)));
            }
        }
        if (refused.is_none() || !self.is_in_snippet())
            && let Some(at) = self.opened_field(name)?
        {
            self.note_opened(at.site, name);
            self.note_name(name, NameKind::StaticMember, at.site);
            return self.checked_field(None, at, name, usage).map(Some);
        }
        refused.map(|at| self.enclosing_field(at, name, usage)).transpose()
    }

    fn enclosing_field(&mut self, at: FieldAt, name: &Name, usage: Use) -> Fallible<Expr> {
        let initializer =
            if at.field.is_static { MethodKind::StaticInitializer } else { MethodKind::InstanceInitializer };
        let is_early = self.method_kind() == Some(initializer) && name.span.start < at.field.span.start;
        if is_early && usage == Use::Read && at.found.owner == self.body.scope.class && self.origin == Origin::Source {
            let problem = Diagnostic::error(msg!("java.forward-reference", name = &name.text)).at(name.span);
            let owner = if at.field.is_static { self.program.class(at.site).name.clone() } else { "this".to_owned() };
            self.tolerate(Some((Span { end: name.span.start, ..name.span }, owner + ".")), Some(problem));
        }
        if at.field.is_static {
            self.note_name(name, NameKind::StaticMember, at.site);
        }
        let object = if at.field.is_static { None } else { self.instance(&|id| id == at.site, name.span) };
        self.checked_field(object, at, name, usage)
    }

    /// A static field that is in scope although its class is not around the code.
    fn opened_field(&self, name: &Name) -> Fallible<Option<FieldAt>> {
        for group in self.opened_classes(&name.text) {
            let mut fields = Vec::new();
            for class in group {
                let is_open = self.is_in_snippet() || self.program.class(class).is_bare();
                let fits = |FieldAt { found, field, .. }: &FieldAt| {
                    let is_imported = self.can_import(self.body.scope.class, found.owner, field.visibility);
                    field.is_static && (found.is_accessible && is_imported || is_open)
                };
                fields.extend(self.fields_at(class, name, false).into_iter().filter(fits));
            }
            if let Some(best) = self.best_field(name, fields)? {
                return Ok(Some(best));
            }
        }
        Ok(None)
    }

    fn captured(&self, class: ClassId, capture: &Capture, span: Span) -> Option<Expr> {
        if let Some(value) = capture.constant {
            return Some(constant(value, &capture.ty, span));
        }
        let own = (class == self.body.scope.class && self.body.has_this).then(|| self.this(span));
        let object = own.or_else(|| self.instance(&|id| id == class, span))?;
        Some(object.wrap(Op::Field(capture.slot), capture.ty.clone()))
    }

    /// The value that a new object of a local class gets for one of its captures.
    pub(super) fn value_to_capture(&self, wanted: &Capture) -> Option<Expr> {
        let is_it = |local: &Local| local.span == wanted.declared_at && local.name == wanted.name;
        if let Some(local) = self.body.locals.iter().position(is_it) {
            return Some(Expr::leaf(Op::Captured(local), wanted.ty.clone(), HIDDEN));
        }
        self.program.enclosing(self.body.scope.class).find_map(|class| {
            let capture =
                self.captures.get(&class)?.iter().find(|capture| capture.declared_at == wanted.declared_at)?;
            self.captured(class, capture, HIDDEN)
        })
    }

    fn checked_field(&mut self, object: Option<Expr>, at: FieldAt, name: &Name, usage: Use) -> Fallible<Expr> {
        if !at.found.is_accessible {
            self.refuse(name, at.site, at.found.owner, at.field.visibility)?;
        }
        self.note_access(name, at.site, at.field.access);
        self.field(object, at.found.owner, &at.field, name, usage)
    }

    fn field(
        &mut self,
        object: Option<Expr>,
        owner: ClassId,
        field: &Field,
        name: &Name,
        usage: Use,
    ) -> Fallible<Expr> {
        if let Some(problem) = &field.problem {
            return Err(Box::new(problem.clone()));
        }
        if usage == Use::Write && self.body.is_compact && owner == self.body.scope.class && !field.is_static {
            return fail(msg!("java.compact-constructor"), name.span);
        }
        let makes_constant = self.program.class(owner).kind == ClassKind::Enum
            && self.program.is_subclass(self.body.scope.class, owner)
            && matches!(self.method_kind(), Some(MethodKind::Constructor | MethodKind::InstanceInitializer));
        if makes_constant && field.is_static && field.constant.is_none() && self.origin == Origin::Source {
            return fail(msg!("java.enum-static", name = &name.text), name.span);
        }
        let may_initialize = owner == self.body.scope.class
            && object.as_ref().is_none_or(|object| matches!(object.op, Op::This) || self.body.is_privileged)
            && match self.method_kind() {
                Some(MethodKind::StaticInitializer) => field.is_static,
                Some(MethodKind::InstanceInitializer) => !field.is_static,
                Some(MethodKind::Constructor) => !field.is_static && field.constant.is_none(),
                _ => false,
            };
        if usage == Use::Write && field.is_final && !may_initialize {
            return fail(msg!("java.assigns-final", name = &name.text), name.span);
        }
        let span = object.as_ref().map_or(name.span, |object| object.span.to(name.span));
        let folded = field.constant.filter(|_| usage == Use::Read).map(|value| constant(value, &field.ty, span));
        let object =
            if object.is_none() && !field.is_static { Some(self.implicit_object(owner, name)?) } else { object };
        let Some(object) = object else {
            return Ok(folded.unwrap_or_else(|| Expr::leaf(Op::Static(owner, field.slot), field.ty.clone(), span)));
        };
        if field.is_static {
            let value = self.field(None, owner, field, name, usage)?;
            let ty = value.ty.clone();
            return Ok(if usage == Use::Write {
                value
            } else {
                Expr::new(Op::Sequence, vec![object, value], ty, span)
            });
        }
        if let Some(folded) = folded.filter(|_| matches!(object.op, Op::This)) {
            return Ok(folded);
        }
        let (is_write, is_own) = (usage == Use::Write, matches!(object.op, Op::This));
        let used = FieldUse { owner, slot: field.slot, is_write, is_own };
        if self.origin != Origin::Library && !self.body.field_uses.contains(&used) {
            self.body.field_uses.push(used);
        }
        let ty = field.ty.substitute(&self.program.bindings(&object.ty, owner));
        let access = Expr::new(Op::Field(field.slot as u16), vec![object], field.ty.clone(), span);
        Ok(self.as_member_type(access, ty))
    }

    /// `qualifier.name` as a variable.
    #[inline(never)]
    pub(super) fn member(&mut self, qualifier: Qualifier, name: &Name, usage: Use) -> Fallible<Expr> {
        let is_super = matches!(qualifier, Qualifier::Super(_));
        let class_span = qualifier.class_span();
        let (object, ty) = match qualifier {
            Qualifier::Class(class, _) => (None, Type::raw(class)),
            Qualifier::Value(value) | Qualifier::Super(value) => {
                let ty = value.ty.clone();
                (Some(value), ty)
            }
        };
        let found = self.sites(&ty).into_iter().find_map(|site| self.find_field(site, name, is_super).transpose());
        match (found.transpose()?, object) {
            (_, Some(array)) if matches!(ty, Type::Array(_)) && name.text == "length" && usage == Use::Read => {
                let span = array.span.to(name.span);
                Ok(Expr::new(Op::Length, vec![array], Type::INT, span))
            }
            (Some(at), object) => {
                let field = self.checked_field(object, at, name, usage);
                class_span.inspect(|&span| self.note_object(name, span));
                field
            }
            (None, _) => Err(self.unknown_member(&ty, name, false)),
        }
    }

    pub(super) fn qualifier(&mut self, written: &ast::Expr) -> Fallible<Qualifier> {
        if let Some(class) = self.named_class(written)? {
            return Ok(Qualifier::Class(class, written.span));
        }
        if let ExprKind::Super(interface) = &*written.kind {
            return self.parent(interface.as_ref(), written.span).map(Qualifier::Super);
        }
        self.value(written).and_then(|value| self.receiver(value)).map(Qualifier::Value)
    }

    #[inline(never)]
    fn receiver(&self, value: Expr) -> Fallible<Expr> {
        match value.ty {
            Type::Primitive(_) | Type::Null => fail(msg!("java.no-members", ty = self.name_of(&value.ty)), value.span),
            _ => Ok(value),
        }
    }

    /// `super`, or `Name.super` with a class around the code or an interface of its own class.
    #[inline(never)]
    fn parent(&mut self, before: Option<&ast::Expr>, span: Span) -> Fallible<Expr> {
        let own = self.body.scope.class;
        let named = if let Some(name) = before { self.named_class(name)? } else { Some(own) };
        let interface = self.program.class(own).interfaces.iter().find(|ty| ty.class() == named).cloned();
        let class = if interface.is_some() { Some(own) } else { named };
        let parent = interface.or_else(|| self.program.class(class?).superclass.clone());
        match parent.zip(self.instance(&|id| Some(id) == class, span)) {
            Some((parent, mut instance)) => {
                instance.ty = parent;
                Ok(instance)
            }
            None => self.needs_object(&Name { text: "super".to_owned(), span }),
        }
    }

    /// The class that a dotted name stands for, unless it stands for a variable.
    #[inline(never)]
    pub(super) fn named_class(&mut self, mut written: &ast::Expr) -> Fallible<Option<ClassId>> {
        let mut path = Vec::new();
        while let ExprKind::Field(before, name) = &*written.kind {
            path.push(name.clone());
            written = before;
        }
        let ExprKind::Name(first) = &*written.kind else { return Ok(None) };
        let noted = self.program.leniencies().len();
        let class = match self.variable(first, Use::Read)? {
            Some(_) => None,
            None => self.class_at(&std::iter::once(first.clone()).chain(path.into_iter().rev()).collect::<Vec<_>>())?,
        };
        // Otherwise the name is read again.
        if class.is_none() && self.program.leniencies().len() > noted {
            let leniencies = &mut std::sync::Arc::make_mut(&mut self.program.names).leniencies;
            let added = leniencies.split_off(noted);
            leniencies.extend(added.into_iter().filter(|leniency| leniency.edit.is_none()));
        }
        Ok(class)
    }

    /// A field obscures a nested class of its name.
    fn class_at(&mut self, path: &[Name]) -> Fallible<Option<ClassId>> {
        let (from, last) = (self.body.scope.class, &path[path.len() - 1]);
        let (mut class, at) = match self.first_type(path, &self.body.scope.clone())? {
            Some((Type::Class(class, _), at)) => (class, at),
            None if self.is_foreign(path)
                && path[..path.len() - 1].iter().all(|n| n.text.starts_with(char::is_lowercase)) =>
            {
                return Err(self.unknown_type(last, from, true));
            }
            _ => return Ok(None),
        };
        for name in &path[at + 1..] {
            let is_field = self.find_field(class, name, false)?.is_some_and(|at| at.found.is_accessible);
            if is_field || self.member_type(from, class, name)?.is_none() {
                return Ok(None);
            }
            class = self.required_member_type(from, class, name)?;
        }
        Ok(Some(class))
    }
}
