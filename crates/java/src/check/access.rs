//! Which members a class inherits, and which the code may use (JLS 6.6, 8.2).
//!
//! The library may use everything. A snippet may use private members too, but only if no accessible one fits.

use super::Compiler;

use crate::syntax::ast::Name;
use crate::{ClassId, Fallible, MemberUse, Origin, Type, Visibility, fail};
use partwise_message::{Span, msg};

/// The most classes and interfaces that one class may descend from.
pub(super) const MAX_ANCESTORS: usize = 100;

/// What decides who may use a field, method or nested class.
#[derive(Clone, Copy)]
pub(super) struct Declared {
    pub owner: ClassId,
    pub visibility: Visibility,
    /// It is used on an object, and not through `super`.
    pub is_on_object: bool,
}

/// The member that a name means in a class.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub owner: ClassId,
    pub is_accessible: bool,
}

impl Compiler<'_> {
    fn is_trusted(&self) -> bool {
        self.origin == Origin::Library || self.body.is_privileged
    }

    /// Whether the code being checked knows of the member at all. What is private in the library does not exist
    /// outside.
    pub(super) fn can_see(&self, owner: ClassId, name: &str, visibility: Visibility) -> bool {
        self.is_trusted()
            || self.program.class(owner).origin != Origin::Library
            || (visibility != Visibility::Private && !name.starts_with('$'))
    }

    /// A snippet that belongs to no class is in every package.
    pub(super) fn shares_package(&self, from: ClassId, class: ClassId) -> bool {
        let (top, class) = (self.program.class(self.program.outermost(from)), self.program.class(class));
        top.package == class.package || top.origin == Origin::Library || class.origin == Origin::Snippet
    }

    /// Whether a member of `site` or of an ancestor is a member of `site`.
    pub(super) fn is_member(&self, site: ClassId, Declared { owner, visibility, .. }: Declared) -> bool {
        let program = &*self.program;
        match visibility {
            _ if site == owner => true,
            Visibility::Private => self.is_trusted() && program.enclosing(self.body.scope.class).all(|id| id != owner),
            Visibility::Package => {
                let line = std::iter::successors(Some(site), |&id| program.class(id).superclass.as_ref()?.class());
                let mut between = line.take(MAX_ANCESTORS).take_while(|&id| id != owner);
                between.all(|id| program.class(id).origin == Origin::Snippet || self.shares_package(id, owner))
            }
            _ => true,
        }
    }

    /// Whether code in `from` may use a member on the class `site`.
    pub(super) fn can_use(&self, from: ClassId, site: ClassId, member: Declared) -> bool {
        self.is_trusted()
            || self.is_member(site, member) && self.can_name(from, site) && self.is_open_to(from, site, member)
    }

    pub(super) fn can_name(&self, from: ClassId, id: ClassId) -> bool {
        let class = self.program.class(id);
        let declared = Declared { owner: class.outer.unwrap_or(id), visibility: class.visibility, is_on_object: false };
        self.is_trusted() || class.is_local || self.is_open_to(from, id, declared)
    }

    fn is_open_to(&self, from: ClassId, site: ClassId, Declared { owner, visibility, is_on_object }: Declared) -> bool {
        let program = &*self.program;
        let is_subclass = |id| self.descends(id, owner) && (!is_on_object || self.descends(site, id));
        match visibility {
            Visibility::Private => program.outermost(owner) == program.outermost(from),
            Visibility::Package => self.shares_package(from, owner),
            Visibility::Protected => self.shares_package(from, owner) || program.enclosing(from).any(is_subclass),
            Visibility::Public => true,
        }
    }

    fn descends(&self, class: ClassId, ancestor: ClassId) -> bool {
        !self.nearest(class, &|id| id == ancestor).is_empty()
    }

    /// The first class that is `wanted` on each way up from `start`. It works before `ancestors` is known.
    fn nearest(&self, start: ClassId, wanted: &dyn Fn(ClassId) -> bool) -> Vec<ClassId> {
        let (mut found, mut seen, mut next) = (Vec::new(), vec![start], 0);
        while let Some(&id) = seen.get(next) {
            next += 1;
            if wanted(id) {
                found.push(id);
                continue;
            }
            let class = self.program.class(id);
            for parent in class.superclass.iter().chain(&class.interfaces).filter_map(Type::class) {
                if !seen.contains(&parent) && seen.len() < MAX_ANCESTORS {
                    seen.push(parent);
                }
            }
        }
        found
    }

    /// Looks for a field or a nested class. A declaration hides those above it even where it cannot be used itself.
    pub(super) fn find_members(
        &self,
        from: ClassId,
        site: ClassId,
        declared: &dyn Fn(ClassId) -> Option<Declared>,
    ) -> Vec<Found> {
        let found = |owner| Some(Found { owner, is_accessible: self.can_use(from, site, declared(owner)?) });
        self.nearest(site, &|id| declared(id).is_some()).into_iter().filter_map(found).collect()
    }

    /// The one of these classes that gives a name its meaning. In a snippet the first does.
    pub(super) fn only(&self, name: &Name, mut classes: impl Iterator<Item = ClassId>) -> Fallible<Option<ClassId>> {
        let first = classes.next();
        match first.zip(classes.find(|&other| Some(other) != first)).filter(|_| self.origin == Origin::Source) {
            Some(both) => {
                let [first, second] = [both.0, both.1].map(|id| self.program.class(id).binary_name.replace('$', "."));
                fail(msg!("java.ambiguous-name", name = &name.text, first = first, second = second), name.span)
            }
            None => Ok(first),
        }
    }

    /// The error for a member that [`can_use`](Self::can_use) refuses. A snippet has none.
    pub(super) fn refuse(&self, name: &Name, site: ClassId, owner: ClassId, visibility: Visibility) -> Fallible<()> {
        let (ty, text) = (self.program.class_name(owner), &name.text);
        let problem = match visibility {
            _ if self.is_in_snippet() => return Ok(()),
            Visibility::Private => msg!("java.private", name = text, ty = ty),
            Visibility::Package => msg!("java.not-public", name = text),
            Visibility::Protected if self.can_name(self.body.scope.class, site) => {
                msg!("java.protected", name = text, ty = ty)
            }
            _ => return self.refuse_class(site, name.span),
        };
        fail(problem, name.span)
    }

    pub(super) fn refuse_class(&self, id: ClassId, span: Span) -> Fallible<()> {
        let class = self.program.class(id);
        let (name, owner) = (Name { text: class.name.clone(), span }, class.outer.unwrap_or(id));
        self.refuse(&name, ClassId::OBJECT, owner, class.visibility.min(Visibility::Protected))
    }

    /// Notes where the source names a nested class, which its export may have to rename.
    pub(super) fn note_class(&mut self, name: &Name, id: ClassId) {
        let class = self.program.class(id);
        if self.origin == Origin::Source && class.outer.is_some() {
            self.note_access(name, id, class.access);
        }
    }

    /// Notes what an exported test will need access to, and where the source names its members.
    pub(super) fn note_access(&mut self, name: &Name, site: ClassId, member: Option<Span>) {
        let access = |declaration| MemberUse { name: name.span, declaration };
        if self.is_in_snippet() {
            self.body.accessed.extend(member.into_iter().chain(self.program.class(site).access).map(access));
        } else if let Some(member) = member.filter(|_| !self.is_trusted()) {
            std::sync::Arc::make_mut(&mut self.program.names).accessed.push(access(member));
        }
    }
}
