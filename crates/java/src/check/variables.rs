//! Finds what a name means in an expression: a local, a field, a captured variable or a class.

use super::{Capture, Compiler, LocalFacts};
use crate::ir::Word;
use crate::syntax::ast::{self, ExprKind, Name};
use crate::tree::{Expr, HIDDEN, Local, LocalId, Op};
use crate::{ClassId, Fallible, Field, FieldUse, MethodKind, Origin, Type, fail, fail_with_hint};
use partwise_message::{Diagnostic, Span, msg};

/// What stands before a dot.
pub(super) enum Qualifier {
    Value(Expr),
    Class(ClassId),
    /// `this`, with the type of a parent.
    Super(Expr),
}

/// Whether a variable is about to be read or assigned.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    Read,
    Write,
}

fn constant(value: Word, ty: &Type, span: Span) -> Expr {
    Expr::leaf(if ty.is_reference() { Op::String(value as u32) } else { Op::Const(value) }, ty.clone(), span)
}

impl Compiler<'_> {
    fn find_local(&self, name: &str) -> Option<LocalId> {
        self.body.visible.iter().copied().rfind(|&local| self.body.locals[local].name == name)
    }

    pub(super) fn declare(&mut self, name: &Name, ty: Type, facts: LocalFacts) -> Fallible<LocalId> {
        if self.find_local(&name.text).is_some_and(|local| !self.body.facts[local].is_binding) {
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
        Expr::leaf(Op::This, self.type_within(self.body.scope.class), span)
    }

    /// The type that the objects of an enclosing class have here.
    pub(super) fn type_within(&self, class: ClassId) -> Type {
        let receiver = self.body.receiver.clone().filter(|ty| ty.class() == Some(class));
        receiver.unwrap_or_else(|| self.program.own_type(class))
    }

    /// A snippet may name an instance member as if it were static. All such names mean one object, made at its start.
    pub(super) fn implicit_object(&mut self, owner: ClassId, name: &Name) -> Fallible<Expr> {
        let program = &*self.program;
        let is_snippet = self.is_in_snippet() && self.method_kind() == Some(MethodKind::Static);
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

    /// The classes whose static members may be named without a qualifier, beyond the enclosing ones.
    pub(super) fn opened_classes(&self) -> Vec<ClassId> {
        let mut classes = self.program.names.opened.clone();
        if self.is_in_snippet() {
            let source = self.program.classes().filter(|(_, class)| class.origin == Origin::Source && !class.is_local);
            classes.extend(source.map(|(id, _)| id));
        }
        classes
    }

    /// The classes whose members a value of this type has.
    pub(super) fn member_owners(&self, ty: &Type) -> Vec<ClassId> {
        match ty {
            Type::Class(class, _) => self.program.class(*class).ancestors.clone(),
            Type::Variable(id) => {
                self.program.variable(*id).bounds.iter().flat_map(|b| self.member_owners(b)).collect()
            }
            _ => vec![ClassId::OBJECT],
        }
    }

    fn find_field(&self, owners: &[ClassId], name: &str) -> Option<(ClassId, Field)> {
        owners.iter().find_map(|&owner| {
            let field = self.program.class(owner).field(name)?;
            self.can_see(owner, name, field.visibility).then(|| (owner, field.clone()))
        })
    }

    /// A field of the class being initialised, as the target of its initialiser.
    pub(super) fn own_field(&mut self, name: &Name) -> Fallible<Expr> {
        self.variable(name, Use::Write)?.ok_or_else(|| self.unknown_variable(name))
    }

    #[inline(never)]
    pub(super) fn variable(&mut self, name: &Name, usage: Use) -> Fallible<Option<Expr>> {
        if let Some(local) = self.find_local(&name.text) {
            let facts = &mut self.body.facts[local];
            if usage == Use::Write && facts.is_initialized {
                facts.is_reassigned = true;
                if facts.is_final {
                    return fail(msg!("java.assigns-final", name = &name.text), name.span);
                }
            }
            let folded = facts.constant.map(|value| constant(value, &self.body.locals[local].ty, name.span));
            return Ok(Some(folded.unwrap_or_else(|| self.local(local, name.span))));
        }
        for class in self.program.enclosing(self.body.scope.class).collect::<Vec<_>>() {
            if let Some((owner, field)) = self.find_field(&self.program.class(class).ancestors, &name.text)
                && (owner == class || field.visibility != crate::Visibility::Private || !self.is_enclosed_by(owner))
            {
                let object = if field.is_static { None } else { self.instance(&|id| id == class, name.span) };
                return self.field(object, owner, &field, name, usage).map(Some);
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
        let mut fields = self.opened_classes().into_iter().filter_map(|class| self.find_field(&[class], &name.text));
        let found = fields.find(|(_, field)| field.is_static);
        found.map(|(owner, field)| self.field(None, owner, &field, name, usage)).transpose()
    }

    /// A private member is not inherited, so in a nested subclass its name means that of the enclosing object.
    pub(super) fn is_enclosed_by(&self, class: ClassId) -> bool {
        self.program.enclosing(self.body.scope.class).any(|outer| outer == class)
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
        if !self.can_access(owner, field.visibility) {
            return fail(msg!("java.private", name = &name.text, ty = self.program.class_name(owner)), name.span);
        }
        let may_initialize = owner == self.body.scope.class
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
        let (object, ty) = match qualifier {
            Qualifier::Class(class) => (None, Type::raw(class)),
            Qualifier::Value(value) | Qualifier::Super(value) => {
                let ty = value.ty.clone();
                (Some(value), ty)
            }
        };
        let owners = self.member_owners(&ty);
        match (self.find_field(&owners, &name.text), object) {
            (_, Some(array)) if matches!(ty, Type::Array(_)) && name.text == "length" && usage == Use::Read => {
                let span = array.span.to(name.span);
                Ok(Expr::new(Op::Length, vec![array], Type::INT, span))
            }
            (Some((owner, field)), object) => self.field(object, owner, &field, name, usage),
            (None, _) => Err(self.unknown_member(&ty, name, false)),
        }
    }

    pub(super) fn qualifier(&mut self, written: &ast::Expr) -> Fallible<Qualifier> {
        if let Some(class) = self.named_class(written)? {
            return Ok(Qualifier::Class(class));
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

    #[inline(never)]
    fn parent(&mut self, interface: Option<&ast::Expr>, span: Span) -> Fallible<Expr> {
        let own = self.body.scope.class;
        let parent = match interface {
            Some(name) => {
                self.named_class(name)?.and_then(|id| self.program.as_ancestor(&self.program.own_type(own), id))
            }
            None => self.program.class(own).superclass.clone(),
        };
        match parent.filter(|_| self.body.has_this) {
            Some(parent) => Ok(Expr::leaf(Op::This, parent, span)),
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
        if self.variable(first, Use::Read)?.is_some() {
            return Ok(None);
        }
        path.push(first.clone());
        path.reverse();
        match self.dotted_type(&path, &self.body.scope) {
            Ok(ty) => Ok(ty.class()),
            Err(problem)
                if first.text == "java"
                    && path[..path.len() - 1].iter().all(|n| n.text.starts_with(char::is_lowercase)) =>
            {
                Err(problem)
            }
            Err(_) => Ok(None),
        }
    }

    /// A fault in the class's own text is the likelier reason for a name to be missing.
    pub(super) fn earlier_problem(&self, classes: impl IntoIterator<Item = ClassId>) -> Option<Box<Diagnostic>> {
        classes.into_iter().find_map(|class| self.program.class(class).problems.first()).cloned().map(Box::new)
    }

    #[cold]
    pub(super) fn unknown_variable(&self, name: &Name) -> Box<Diagnostic> {
        if self.is_missing_class(&name.text) {
            return self.unknown_type(name, true);
        }
        let classes = self.program.enclosing(self.body.scope.class).flat_map(|id| &self.program.class(id).ancestors);
        let classes = classes.map(|&id| self.program.class(id)).filter(|class| class.origin != Origin::Library);
        let fields = classes.flat_map(|class| &class.fields).map(|field| &*field.name);
        let locals = self.body.visible.iter().map(|&local| &*self.body.locals[local].name);
        let types = self
            .program
            .classes()
            .map(|(_, class)| &*class.name)
            .filter(|other| other.len() > 3 && name.text.len() > 3);
        let problem = Diagnostic::error(msg!("java.unknown-variable", name = &name.text)).at(name.span);
        let problem = if self.simple_type(&name.text, &self.body.scope).is_some() {
            Diagnostic::error(msg!("java.type-as-value", name = &name.text)).at(name.span)
        } else if self.body.locals.iter().any(|local| local.name == name.text) {
            problem.hint(msg!("java.out-of-scope-hint"))
        } else {
            problem.suggest(&name.text, locals.chain(fields).chain(["true", "false", "null"]).chain(types))
        };
        let earlier = self.earlier_problem(self.program.enclosing(self.body.scope.class));
        earlier.filter(|_| !self.is_in_snippet()).unwrap_or(Box::new(problem))
    }

    #[cold]
    pub(super) fn unknown_member(&self, ty: &Type, name: &Name, is_call: bool) -> Box<Diagnostic> {
        let owners = self.member_owners(ty);
        let (mut fields, mut methods) = (Vec::new(), Vec::new());
        for (&owner, class) in owners.iter().map(|owner| (owner, self.program.class(*owner))) {
            let visible = |&(name, visibility): &(&String, _)| self.can_see(owner, name, visibility);
            fields
                .extend(class.fields.iter().map(|f| (&f.name, f.visibility)).filter(visible).map(|(name, _)| &**name));
            let declared = class.methods.iter().map(|&id| self.program.method(id));
            methods.extend(declared.map(|m| (&m.name, m.visibility)).filter(visible).map(|(name, _)| &**name));
        }
        if matches!(ty, Type::Array(_)) {
            fields.push("length");
        }
        let (type_name, typed) = (self.name_of(&self.program.erasure(ty)), &*name.text);
        let is_of_library = ty.class().is_some_and(|class| self.program.class(class).origin == Origin::Library);
        let meant = if ["length", "size"].contains(&typed) { &["length", "size"][..] } else { &[typed] };
        let as_field = meant.iter().find(|name| fields.contains(name)).map(|name| name.to_string());
        let spelling = as_field.or(meant.iter().find(|name| methods.contains(name)).map(|name| format!("{name}()")));
        let problem = Diagnostic::error(match is_call {
            true if ["stream", "chars", "codePoints", "lines"].contains(&typed) && is_of_library => {
                let problem = Diagnostic::error(msg!("java.unsupported-stream")).hint(msg!("java.lambda-hint"));
                return Box::new(problem.at(name.span));
            }
            _ if is_of_library && spelling.is_none() => msg!("java.unsupported-member", ty = type_name, name = typed),
            true => msg!("java.unknown-method-of", ty = type_name, name = typed),
            false => msg!("java.unknown-field-of", ty = type_name, name = typed),
        });
        let problem = match spelling {
            Some(spelling) => problem.hint(msg!("java.write-instead", text = spelling)),
            None => problem.suggest(typed, if is_call { methods } else { fields }),
        };
        self.earlier_problem(owners).unwrap_or(Box::new(problem.at(name.span)))
    }
}
