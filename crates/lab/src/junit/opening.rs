//! Gives the tests access to what they use, without changing what the source means.

use partwise_java::{Access, Class, ClassId, ClassKind, Method, MethodKind, Origin, Program, Visibility};
use partwise_message::Span;

/// A field, method or constructor of the source.
struct Member<'p> {
    class: &'p Class,
    name: &'p str,
    span: Span,
    visibility: Visibility,
    access: Span,
    /// Without its `private` it could be inherited, overridden or chosen in place of a namesake, so it gets a name of
    /// its own.
    is_renamed: bool,
}

impl Member<'_> {
    fn suffix(&self) -> String {
        if self.is_renamed { format!("${}", self.class.name) } else { String::new() }
    }

    /// Where its suffix goes, among these uses in `text`.
    fn renamings(&self, uses: impl Iterator<Item = Access>, text: &str) -> Vec<(Span, String)> {
        let own = uses.filter(|it| {
            self.is_renamed && it.declaration == self.access && text.get(it.name.range()) == Some(self.name)
        });
        own.map(|it| (Span { start: it.name.end, ..it.name }, self.suffix())).collect()
    }
}

fn own_classes(program: &Program) -> impl Iterator<Item = (ClassId, &Class)> {
    program.classes().filter(|(_, class)| class.origin == Origin::Source)
}

fn members(program: &Program) -> Vec<Member<'_>> {
    let methods = || own_classes(program).flat_map(|(_, class)| &class.methods).map(|&id| program.method(id));
    let has_neighbours = own_classes(program).filter(|(_, class)| class.outer.is_none()).count() > 1;
    let mut members = Vec::new();
    for (id, class) in own_classes(program).filter(|(_, class)| !class.is_local) {
        let has_heirs = own_classes(program).any(|(other, _)| other != id && program.is_subclass(other, id));
        for field in &class.fields {
            let has_namesake = || {
                own_classes(program).any(|(other, class)| other != id && class.field(&field.name).is_some())
                    || methods().any(|it| it.class != id && it.body.locals.iter().any(|local| local.name == field.name))
            };
            let (name, span, visibility) = (&*field.name, field.span, field.visibility);
            let is_renamed = visibility == Visibility::Private && has_heirs && has_namesake();
            members.extend(field.access.map(|access| Member { class, name, span, visibility, access, is_renamed }));
        }
        for method in class.methods.iter().map(|&id| program.method(id)) {
            let is_rival = |other: &Method| {
                let takes_as_many =
                    other.parameters.len() == method.parameters.len() || other.is_varargs || method.is_varargs;
                let is_overload = program.is_subclass(id, other.class) && takes_as_many && has_neighbours;
                other.name == method.name && other.name_span != method.name_span && (is_overload || has_heirs)
            };
            let (name, span, visibility) = (&*method.name, method.name_span, method.visibility);
            let is_constructor = method.kind == MethodKind::Constructor;
            let is_renamed = visibility == Visibility::Private && !is_constructor && methods().any(is_rival);
            let access = method.access.filter(|_| !(is_constructor && class.kind == ClassKind::Enum));
            members.extend(access.map(|access| Member { class, name, span, visibility, access, is_renamed }));
        }
    }
    members
}

/// The edits that give the members in a test the names that they have in the export.
pub fn renamings(program: &Program, context: ClassId, code: &str) -> Vec<(Span, String)> {
    let mut renamed = members(program);
    renamed.retain(|member| member.is_renamed && code.contains(member.name));
    if renamed.is_empty() {
        return Vec::new();
    }
    let mut trial = program.clone();
    let Ok(snippet) = trial.add_expression(code, &[], None, Some(context)) else { return Vec::new() };
    let uses = || trial.methods().skip(snippet.0 as usize).flat_map(|(_, method)| &method.accessed).copied();
    let mut edits: Vec<_> = renamed.iter().flat_map(|member| member.renamings(uses(), code)).collect();
    edits.sort_unstable();
    edits.dedup();
    edits
}

/// The edits to the source. `used` are the sorted words of the tests, which are in `package`.
pub fn opened(program: &Program, source: &str, package: &str, used: &[&str]) -> Vec<(Span, String)> {
    let mut accessed: Vec<_> = program.methods().flat_map(|(_, it)| &it.accessed).map(|it| it.declaration).collect();
    accessed.sort_unstable();
    let is_accessed = |access: &Span| accessed.binary_search(access).is_ok();
    let is_named = |name: &str| used.binary_search(&name).is_ok();
    let needed = |class: &Class| if class.package == package { Visibility::Package } else { Visibility::Public };
    let is_opened = |class: &Class| {
        class.visibility < needed(class) && class.access.is_some_and(|it| is_named(&class.name) || is_accessed(&it))
    };
    let classes = own_classes(program).map(|(_, class)| class).filter(|class| is_opened(class));
    let mut edits: Vec<_> = classes.filter_map(|it| Some((it.access?, needed(it).modifier().to_owned()))).collect();
    let members = members(program);
    for member in members.iter().filter(|member| member.visibility < needed(member.class)) {
        let Member { class, name, access, .. } = *member;
        // Tests that were never compiled here use only what is not private.
        let may_be_used = member.visibility > Visibility::Private
            && !members.iter().any(|other| other.name == name && is_accessed(&other.access));
        let is_canonical = class.kind == ClassKind::Record && name == class.name && is_opened(class);
        if is_canonical || is_named(&(name.to_owned() + &member.suffix())) && (may_be_used || is_accessed(&access)) {
            edits.push((access, needed(class).modifier().to_owned()));
            let declaration = Access { name: member.span, declaration: access };
            edits.extend(member.renamings(program.accessed().iter().copied().chain([declaration]), source));
        }
    }
    edits
}
