//! The error message for a name that cannot be resolved.

use super::Compiler;
use super::pending::Argument;
use crate::syntax::ast::Name;
use crate::{ClassId, Origin, Type, is_mistake};
use partwise_message::{Arg, Diagnostic, msg};

impl Compiler<'_> {
    /// A fault in the class's own text is the likelier reason for a name to be missing.
    pub(super) fn earlier_problem(&self, classes: impl IntoIterator<Item = ClassId>) -> Option<Box<Diagnostic>> {
        classes.into_iter().find_map(|class| self.program.class(class).problems.first()).cloned().map(Box::new)
    }

    /// The error for a member that one of these classes has in the JDK, but not in the library.
    #[cold]
    pub(super) fn lacking_member(&self, sites: &[ClassId], name: &Name) -> Option<Box<Diagnostic>> {
        if sites.iter().any(|&site| self.program.is_framework(site) || self.is_reflection(site)) {
            return Some(Box::new(Diagnostic::error(msg!("java.unsupported-name", name = &name.text)).at(name.span)));
        }
        let lacks = |site: &&ClassId| self.program.lacks(**site, &name.text);
        let ty = self.program.class_name(*sites.iter().find(lacks)?);
        Some(Box::new(Diagnostic::error(msg!("java.unsupported-member", ty = ty, name = &name.text)).at(name.span)))
    }

    /// The same for a name that stands alone.
    pub(super) fn lacking_name(&self, name: &Name) -> Option<Box<Diagnostic>> {
        self.lacking_member(&Vec::from_iter(self.program.enclosing(self.body.scope.class)), name)
    }

    /// The same for a method or constructor of `site`, if the library has none that takes these arguments.
    #[cold]
    pub(super) fn lacking_overload(
        &self,
        site: ClassId,
        name: &Name,
        arguments: &[Argument],
    ) -> Option<Box<Diagnostic>> {
        let member = if name.text == self.program.class(site).name { "new" } else { &name.text };
        // Only JUnit's own assertions have all their overloads.
        let is_partial = self.program.is_framework(site) && !self.program.class(site).package.contains("junit");
        (is_partial || self.is_reflection(site) || self.program.lacks_overload(site, member, arguments.len())).then(
            || {
                let what = format!("{}({})", name.text, self.argument_types(arguments));
                Box::new(Diagnostic::error(msg!("java.unsupported-here", what = what)).at(name.span))
            },
        )
    }

    /// Code seems wrong in many ways if it stands in, or uses, a class whose supertypes are not supported. This is
    /// the likelier cause of a problem in `class`.
    #[cold]
    pub(super) fn unsupported_cause(&self, class: ClassId, problem: &Diagnostic) -> Option<Diagnostic> {
        let texts =
            problem.message.args.iter().filter_map(|it| if let Arg::Text(it) = &it.1 { Some(it) } else { None });
        let words: Vec<_> = texts.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_')).collect();
        let named = self.program.classes().filter(|(_, it)| !it.is_local && words.contains(&&*it.name)).map(|it| it.0);
        let mut related = self.program.enclosing(class).chain(named.filter(|_| is_mistake(problem)));
        related.find_map(|id| self.unsupported_ancestry(id)).cloned()
    }

    /// Why it is not fully known what a class inherits.
    pub(super) fn unsupported_ancestry(&self, class: ClassId) -> Option<&Diagnostic> {
        let ancestors = self.program.class(class).ancestors.iter();
        ancestors.flat_map(|&id| &self.program.class(id).problems).find(|it| !is_mistake(it))
    }

    #[cold]
    pub(super) fn unknown_variable(&self, name: &Name) -> Box<Diagnostic> {
        if let Some(lacking) = self.lacking_name(name) {
            return lacking;
        } else if self.may_be_provided(self.body.scope.class, &name.text) {
            return self.unknown_type(name, self.body.scope.class, true);
        } else if !self.is_in_snippet() && self.may_be_imported(&name.text, true) {
            return Box::new(Diagnostic::error(msg!("java.unsupported-name", name = &name.text)).at(name.span));
        }
        let classes = self.program.enclosing(self.body.scope.class).flat_map(|id| &self.program.class(id).ancestors);
        let classes = classes.map(|&id| self.program.class(id)).filter(|class| class.origin != Origin::Library);
        let fields = classes.flat_map(|class| &class.fields).map(|field| &*field.name);
        let locals = self.body.visible.iter().map(|&local| &*self.body.locals[local].name);
        let types = self
            .program
            .classes()
            .map(|(_, class)| &*class.name)
            .filter(|other| other.len() > 3 && name.text.len() > 3 && !other.starts_with('$'));
        let problem = Diagnostic::error(msg!("java.unknown-variable", name = &name.text)).at(name.span);
        let problem = if self.is_type(&name.text) {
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
        if let Some(lacking) = self.lacking_member(&self.sites(ty), name) {
            return lacking;
        }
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
        let meant = if ["length", "size"].contains(&typed) { &["length", "size"][..] } else { &[typed] };
        let as_field = meant.iter().find(|name| fields.contains(name)).map(|name| name.to_string());
        let spelling = as_field.or(meant.iter().find(|name| methods.contains(name)).map(|name| format!("{name}()")));
        let problem = Diagnostic::error(match is_call {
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
