//! Finds what the name of a type means.

use super::Compiler;
use super::access::Declared;
use crate::syntax::ast::{Name, TypeKind, TypeName, dotted};
use crate::{ClassId, Fallible, NameKind, Origin, Type, VariableId, fail, fail_with_hint};
use partwise_message::{Diagnostic, Span, msg};

#[derive(Clone)]
pub struct Scope {
    pub class: ClassId,
    /// The type parameters of the method.
    pub variables: Vec<VariableId>,
    pub local_classes: Vec<ClassId>,
    /// Before the brace of the class, where its members are not in scope.
    pub is_header: bool,
    /// In a static member, where the type parameters of the class are not.
    pub is_static: bool,
}

impl Scope {
    pub fn of(class: ClassId) -> Scope {
        Scope { class, variables: Vec::new(), local_classes: Vec::new(), is_header: false, is_static: false }
    }
}

impl Default for Scope {
    fn default() -> Self {
        Scope::of(ClassId::OBJECT)
    }
}

impl Compiler<'_> {
    /// The type of a value: anything but `void`.
    pub fn value_type(&mut self, name: &TypeName, scope: &Scope) -> Fallible<Type> {
        match self.resolve(name, scope)? {
            Type::Void => fail(msg!("java.void-variable"), name.span),
            ty => Ok(ty),
        }
    }

    /// The type of a value, in the body being checked.
    #[inline(never)]
    pub(super) fn local_type(&mut self, name: &TypeName) -> Fallible<Type> {
        self.value_type(name, &self.body.scope.clone())
    }

    pub(super) fn resolve(&mut self, name: &TypeName, scope: &Scope) -> Fallible<Type> {
        Ok(match &name.kind {
            TypeKind::Void => Type::Void,
            TypeKind::Primitive(primitive) => Type::Primitive(*primitive),
            TypeKind::Array(element) => {
                let element = self.value_type(element, scope)?;
                self.program.add_array_class(&element);
                element.array()
            }
            TypeKind::Extends(None) => Type::Extends(Box::new(Type::OBJECT)),
            TypeKind::Extends(Some(bound)) => Type::Extends(Box::new(self.type_argument(bound, scope)?)),
            TypeKind::Super(bound) => Type::Super(Box::new(self.type_argument(bound, scope)?)),
            TypeKind::Named(path, arguments) => {
                let (ty, arguments) = (self.dotted_type(path, scope)?, arguments.as_deref().unwrap_or_default());
                let count = ty.class().map_or(0, |class| self.program.class(class).type_parameters.len());
                match ty {
                    Type::Class(class, _) if count == arguments.len() => {
                        let arguments = arguments.iter().map(|argument| self.type_argument(argument, scope));
                        let mut arguments: Vec<_> = arguments.collect::<Fallible<_>>()?;
                        let outer = self.program.class(class).outer;
                        if path.len() == 1 && self.program.enclosing(scope.class).any(|id| Some(id) == outer) {
                            arguments.extend(self.program.all_parameters(class).skip(count).map(Type::Variable));
                        }
                        Type::Class(class, arguments)
                    }
                    _ if arguments.is_empty() => ty,
                    _ => {
                        return fail(
                            msg!("java.type-argument-count", ty = self.name_of(&ty), count = count),
                            name.span,
                        );
                    }
                }
            }
        })
    }

    pub(super) fn type_argument(&mut self, name: &TypeName, scope: &Scope) -> Fallible<Type> {
        let ty = self.value_type(name, scope)?;
        if ty.is_reference() {
            return Ok(ty);
        }
        let hint = msg!("java.write-instead", text = self.name_of(&ty.boxed()));
        fail_with_hint(msg!("java.primitive-argument", ty = self.name_of(&ty)), hint, name.span)
    }

    pub(super) fn dotted_type(&mut self, path: &[Name], scope: &Scope) -> Fallible<Type> {
        let Some((mut ty, at)) = self.first_type(path, scope)? else {
            let is_package = |name: &&Name| name.text.starts_with(char::is_lowercase);
            let at = path[..path.len() - 1].iter().take_while(is_package).count();
            return Err(self.unknown_type(&path[at], scope.class, self.is_foreign(path)));
        };
        for name in &path[at + 1..] {
            ty = Type::raw(self.required_member_type(scope.class, ty.class().unwrap_or(ClassId::OBJECT), name)?);
        }
        Ok(ty)
    }

    /// The first type in a dotted name, and its position there.
    pub(super) fn first_type(&mut self, path: &[Name], scope: &Scope) -> Fallible<Option<(Type, usize)>> {
        if let Some(ty) = self.simple_type(&path[0], scope)? {
            if let Some(class) = ty.class() {
                self.note_class(&path[0], class);
                self.note_name(&path[0], NameKind::Class, class);
            }
            return Ok(Some((ty, 0)));
        }
        let Some((class, at)) = self.packaged_class(path) else { return Ok(None) };
        if !self.can_name(scope.class, class) {
            self.refuse_class(class, path[at].span)?;
        }
        if self.program.class(class).package != dotted(&path[..at]) {
            self.tolerate(Some((Span { end: path[at].span.start, ..path[0].span }, String::new())), None);
        }
        Ok(Some((Type::raw(class), at)))
    }

    #[cold]
    pub(super) fn unknown_type(&self, name: &Name, from: ClassId, is_of_jdk: bool) -> Box<Diagnostic> {
        let classes = self.program.classes().map(|(_, class)| class).filter(|class| !class.name.starts_with('$'));
        let known = classes.map(|class| &*class.name).chain(["int", "boolean", "double", "long", "char"]);
        let problem = Diagnostic::error(msg!("java.unknown-type", name = &name.text)).at(name.span);
        Box::new(match &*name.text {
            typed if is_of_jdk || self.may_be_provided(from, typed) => {
                Diagnostic::error(msg!("java.unsupported-class", name = typed)).at(name.span)
            }
            "bool" => problem.hint(msg!("java.write-instead", text = "boolean")),
            typed => problem.suggest(typed, known),
        })
    }

    pub(super) fn nested_class(&self, outer: ClassId, name: &str) -> Option<ClassId> {
        self.program.class(outer).nested.iter().copied().find(|&nested| self.program.class(nested).name == name)
    }

    /// The class that `site` declares or inherits, and whether code in `from` may use it.
    pub(super) fn member_type(&self, from: ClassId, site: ClassId, name: &Name) -> Fallible<Option<(ClassId, bool)>> {
        let declared = |owner| {
            let visibility = self.program.class(self.nested_class(owner, &name.text)?).visibility;
            Some(Declared { owner, visibility, is_on_object: false })
        };
        let found = self.find_members(from, site, &declared);
        self.only(name, found.iter().filter(|found| found.is_accessible).map(|found| found.owner))?;
        let found = found.into_iter().min_by_key(|found| !found.is_accessible);
        Ok(found.and_then(|found| Some((self.nested_class(found.owner, &name.text)?, found.is_accessible))))
    }

    pub(super) fn required_member_type(&mut self, from: ClassId, site: ClassId, name: &Name) -> Fallible<ClassId> {
        let Some((class, is_accessible)) = self.member_type(from, site, name)? else {
            let lacking = self.lacking_member(&[site], name);
            return Err(lacking.unwrap_or_else(|| self.unknown_type(name, ClassId::OBJECT, false)));
        };
        if !is_accessible {
            self.refuse_class(class, name.span)?;
        }
        self.note_class(name, class);
        Ok(class)
    }

    pub(super) fn is_type(&self, name: &str) -> bool {
        self.program.classes().any(|(_, class)| class.name == name && !class.is_local && !name.starts_with('$'))
    }

    fn simple_type(&mut self, name: &Name, start: &Scope) -> Fallible<Option<Type>> {
        let program = &*self.program;
        let variable = |variables: &[VariableId]| {
            variables.iter().find(|&&id| program.variable(id).name == name.text).map(|&id| Type::Variable(id))
        };
        let (mut scope, mut refused, mut is_static) = (Some(start), None, false);
        for id in program.enclosing(start.class) {
            let local = scope.and_then(|scope| {
                let class = scope.local_classes.iter().rfind(|&&class| program.class(class).name == name.text);
                class.map(|&class| Type::raw(class)).or_else(|| variable(&scope.variables))
            });
            is_static |= scope.is_some_and(|scope| scope.is_static);
            match (local, variable(&program.class(id).type_parameters)) {
                (None, Some(_)) if is_static && self.origin == Origin::Source => {
                    return fail(msg!("java.static-type-parameter", name = &name.text), name.span);
                }
                (Some(found), _) | (_, Some(found)) => return Ok(Some(found)),
                _ => is_static |= program.class(id).outer_slot.is_none(),
            }
            if !(start.is_header && id == start.class) {
                match self.member_type(id, id, name)? {
                    Some((class, true)) => return Ok(Some(Type::raw(class))),
                    found => refused = refused.or(found),
                }
            }
            scope = self.surroundings.get(&id);
        }
        match (self.global_class(start.class, name)?, refused) {
            (None, Some((class, _))) => self.refuse_class(class, name.span).map(|()| Some(Type::raw(class))),
            (found, _) => Ok(found.map(Type::raw)),
        }
    }
}
