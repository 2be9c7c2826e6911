//! Gives the tests access to what they use, without changing what the source means.
//!
//! Usually that means widening a modifier. But a member with wider access may be inherited, overridden or chosen in
//! place of another of the same name. Where that could happen, a method or constructor stays as it is and gets a
//! *bridge* that calls it (`size$Stack()` for `size()`), and a field or nested class is renamed in the same way.

use super::edits::{Edit, at, replaced, replaced_within};
use partwise_java::{
    Class, ClassId, ClassKind, MemberUse, Method, MethodKind, Origin, Program, Token, Visibility, tokens,
};
use partwise_message::Span;

/// The source, as tests in `package` see it.
#[derive(Clone, Copy)]
struct TestView<'p> {
    program: &'p Program,
    package: &'p str,
}

/// A field, method or constructor that the tests cannot use as it is.
struct Member<'p> {
    id: ClassId,
    class: &'p Class,
    name: &'p str,
    span: Span,
    visibility: Visibility,
    access: Span,
    method: Option<&'p Method>,
}

/// Text that follows `span`, and cannot collide with an edit of what comes next.
fn appended(source: &str, span: Span, text: &str) -> Edit {
    let last = Span { start: span.end - 1, ..span };
    (last, format!("{}\n    {text}", &source[last.range()]))
}

impl<'p> TestView<'p> {
    fn classes(self) -> impl Iterator<Item = (ClassId, &'p Class)> {
        self.program.classes().filter(|(_, class)| class.origin == Origin::Source)
    }

    fn needed(self, class: &Class) -> Visibility {
        if class.package == self.package { Visibility::Package } else { Visibility::Public }
    }

    fn members(self) -> Vec<Member<'p>> {
        let mut members = Vec::new();
        for (id, class) in self.classes().filter(|(_, class)| !class.is_local) {
            let fields = class.fields.iter().map(|it| (&it.name, it.span, it.visibility, it.access, None));
            let methods = class.methods.iter().map(|&method| self.program.method(method));
            let methods = methods.filter(|it| it.kind != MethodKind::Constructor || class.kind != ClassKind::Enum);
            let methods = methods.map(|it| (&it.name, it.name_span, it.visibility, it.access, Some(it)));
            for (name, span, visibility, access, method) in fields.chain(methods) {
                let access = access.filter(|_| visibility < self.needed(class));
                members.extend(access.map(|access| Member { id, class, name, span, visibility, access, method }));
            }
        }
        members
    }

    fn subclasses(self, id: ClassId) -> impl Iterator<Item = &'p Class> {
        self.classes().filter(move |&(other, _)| other != id && self.program.is_subclass(other, id)).map(|it| it.1)
    }

    fn has_members_imported(self, class: &Class) -> bool {
        let mut imports = self.program.files().iter().flat_map(|file| file.imports());
        imports.any(|import| import.rsplit('.').nth(1) == Some(&class.name))
    }

    /// Whether widening its access is impossible, or could change what some name means.
    fn cannot_be_widened(self, member: &Member) -> bool {
        let (program, &Member { id, class, name, .. }) = (self.program, member);
        let spreads = self.subclasses(id).next().is_some() || self.has_members_imported(class);
        let mut methods = program.methods().map(|it| it.1).filter(|it| it.origin != Origin::Snippet);
        let Some(method) = member.method else {
            let is_namesake = |(other, class): (ClassId, &Class)| {
                class.origin != Origin::Snippet && other != id && (class.name == name || class.field(name).is_some())
            };
            let has_local = |it: &Method| {
                it.origin == Origin::Source && it.class != id && it.body.locals.iter().any(|it| it.name == name)
            };
            return member.is_component() || spreads && (program.classes().any(is_namesake) || methods.any(has_local));
        };
        let has_neighbours = self.classes().filter(|(_, class)| class.outer.is_none()).count() > 1;
        methods.filter(|other| other.name == name && !std::ptr::eq(*other, method)).any(|other| {
            let takes_as_many =
                other.parameters.len() == method.parameters.len() || other.is_varargs || method.is_varargs;
            let is_overload = has_neighbours && takes_as_many && program.is_subclass(id, other.class);
            match method.kind {
                MethodKind::Constructor => {
                    is_overload && other.kind == method.kind && method.visibility < class.visibility
                }
                _ => is_overload || spreads,
            }
        })
    }

    /// What a test writes after the name of a member that cannot be widened. For a record's field, the accessor that
    /// Java generates will do.
    fn suffix(self, member: &Member) -> String {
        let mut methods = member.class.methods.iter().map(|&id| self.program.method(id));
        match member.is_component() {
            true if methods.any(|it| it.name == member.name && it.origin == Origin::Generated) => "()".to_owned(),
            true => format!("${}()", member.class.name),
            false => format!("${}", member.class.name),
        }
    }

    /// How many unused `byte` parameters a constructor's bridge starts with: enough that no other call can mean it.
    fn padding(self, member: &Member) -> usize {
        let methods = member.class.methods.iter().map(|&id| self.program.method(id));
        methods.filter(|it| it.kind == MethodKind::Constructor).map(|it| it.parameters.len() + 1).max().unwrap_or(1)
    }

    /// A method or constructor that calls `method`. `copied` gives a stretch of the source.
    fn bridge(self, member: &Member, method: &Method, copied: &dyn Fn(Span) -> String) -> Option<String> {
        let head = method.head?;
        let modifier = match method.has_this() {
            true if member.class.kind == ClassKind::Interface => "default ",
            true => "",
            false => "static ",
        };
        let text = [self.needed(member.class).modifier(), modifier, &copied(head.before_name)].concat();
        let parameters = copied(head.parameters?);
        let (name, arguments) = (member.name, Vec::from_iter(method.parameters.iter().map(|it| &*it.name)).join(", "));
        if method.kind == MethodKind::Constructor {
            let unused = Vec::from_iter((0..self.padding(member)).map(|index| format!("byte ${index}"))).join(", ");
            let comma = if arguments.is_empty() { "" } else { ", " };
            return Some(format!("{text}{}({unused}{comma}{parameters} {{ this({arguments}); }}", copied(member.span)));
        }
        let result = if method.result == partwise_java::Type::Void { "" } else { "return " };
        Some(format!("{text}{name}{}({parameters} {{ {result}{name}({arguments}); }}", self.suffix(member)))
    }

    /// For a nested class that would hide a namesake: its suffix, and the places in the source that name it.
    fn renaming(self, id: ClassId, class: &Class, all: &[Token]) -> Option<(String, Vec<Span>)> {
        let outer_id = class.outer.filter(|_| class.visibility < self.needed(class))?;
        let (program, outer, access) = (self.program, self.program.class(outer_id), class.access?);
        let mentions = || all.iter().filter(|token| token.text == class.name).map(|token| token.span);
        let declared =
            program.methods().map(|it| it.1).filter(|it| it.class == id && it.kind == MethodKind::Constructor);
        let mut own: Vec<_> =
            program.accessed().iter().filter(|it| it.declaration == access).map(|it| it.name).collect();
        own.extend(declared.map(|it| it.name_span).chain(mentions().find(|span| span.start >= class.span.start)));
        let (own, others): (Vec<_>, Vec<_>) = mentions().partition(|span| own.contains(span));
        let inherits =
            |subclass: &&Class| subclass.nested.iter().all(|&nested| program.class(nested).name != class.name);
        let is_hidden = |span: &Span| {
            self.has_members_imported(outer)
                || self
                    .subclasses(outer_id)
                    .filter(inherits)
                    .any(|subclass| subclass.span.range().contains(&span.range().start))
        };
        others.iter().any(is_hidden).then(|| (format!("${}", outer.name), own))
    }
}

impl Member<'_> {
    fn is_component(&self) -> bool {
        self.class.kind == ClassKind::Record
            && self.class.field(self.name).is_some_and(|it| !it.is_static)
            && self.method.is_none()
    }

    fn constructor(&self) -> Option<&Method> {
        self.method.filter(|method| method.kind == MethodKind::Constructor)
    }
}

/// The edits that make a test use the bridges and the renamed fields.
pub fn renamings(program: &Program, context: ClassId, code: &str) -> Vec<Edit> {
    let view = TestView { program, package: &program.class(context).package };
    let mut bridged = view.members();
    bridged.retain(|member| code.contains(member.name) && view.cannot_be_widened(member));
    if bridged.is_empty() {
        return Vec::new();
    }
    let mut trial = program.clone();
    let Ok(snippet) = trial.add_expression(code, &[], None, Some(context)) else { return Vec::new() };
    let edit = |used: &MemberUse| {
        let (member, name) = (bridged.iter().find(|it| it.access == used.declaration)?, code.get(used.name.range())?);
        let Some(constructor) = member.constructor() else {
            return (name == member.name).then(|| (at(used.name.end), view.suffix(member)));
        };
        let rest = tokens(code).into_iter().skip_while(|it| it.span.start < used.name.start || it.text != "(");
        let [open, first] = <[Token; 2]>::try_from(rest.take(2).collect::<Vec<_>>()).ok()?;
        let comma = if first.text == ")" { "" } else { ", " };
        let unused = vec!["(byte) 0"; view.padding(member)].join(", ");
        constructor.problems.is_empty().then(|| (open.span, format!("({unused}{comma}")))
    };
    let uses = trial.methods().skip(snippet.0 as usize).flat_map(|(_, method)| &method.accessed);
    let mut edits: Vec<_> = uses.filter_map(edit).collect();
    edits.sort_unstable();
    edits.dedup();
    edits
}

/// `tests`, which are in `package`, with the names that nested classes have in the export.
pub fn with_class_names(program: &Program, source: &str, package: &str, tests: &str) -> String {
    let (view, in_source, all) = (TestView { program, package }, tokens(source), tokens(tests));
    let mut edits = Vec::new();
    for (id, class) in view.classes() {
        let Some((suffix, _)) = view.renaming(id, class, &in_source) else { continue };
        let names = |three: &&[Token]| {
            three[2].text == class.name && [[&suffix[1..], "."], [".", "new"]].contains(&[three[0].text, three[1].text])
        };
        edits.extend(all.windows(3).filter(names).map(|three| (at(three[2].span.end), suffix.clone())));
    }
    replaced(tests, edits)
}

/// The edits to the source. `used` are the sorted words of the tests, which are in `package`.
pub fn opened(program: &Program, source: &str, package: &str, used: &[&str]) -> Vec<Edit> {
    let (view, all) = (TestView { program, package }, tokens(source));
    let mut accessed: Vec<_> = program.methods().flat_map(|(_, it)| &it.accessed).map(|it| it.declaration).collect();
    accessed.sort_unstable();
    let is_accessed = |access: &Span| accessed.binary_search(access).is_ok();
    let is_named = |name: &str| used.binary_search(&name).is_ok();
    let (mut edits, mut class_names, mut opened_classes) = (Vec::new(), Vec::new(), Vec::new());
    for (id, class) in view.classes().filter(|(_, class)| class.visibility < view.needed(class)) {
        let (suffix, places) = view.renaming(id, class, &all).unwrap_or_default();
        if let Some(access) = class.access.filter(|it| is_named(&(class.name.clone() + &suffix)) || is_accessed(it)) {
            edits.push((access, view.needed(class).modifier().to_owned()));
            class_names.extend(places.into_iter().map(|place| (at(place.end), suffix.clone())));
            opened_classes.push(id);
        }
    }
    let copied = |span: Span| {
        replaced_within(
            source,
            span,
            class_names.iter().filter(|edit| (span.start + 1..=span.end).contains(&edit.0.end)),
        )
    };
    let members = view.members();
    let accessed_names: Vec<_> = members.iter().filter(|it| is_accessed(&it.access)).map(|it| it.name).collect();
    for member in &members {
        let Member { id, class, name, access, .. } = *member;
        let widened = (access, view.needed(class).modifier().to_owned());
        // A value that a test expects, and a random test, were never compiled here. They use nothing private.
        let may_be_used = member.visibility > Visibility::Private && !accessed_names.contains(&name);
        let suffixed = format!("{name}${}", class.name);
        let is_wanted = is_accessed(&access) || is_named(&suffixed) || may_be_used && is_named(name);
        if is_wanted && !accessed.is_empty() && view.cannot_be_widened(member) {
            let suffix = view.suffix(member);
            let is_used = is_named(if member.constructor().is_some() { "byte" } else { &suffixed });
            match member.method {
                _ if !is_used => {}
                Some(method) if !method.problems.is_empty() => {}
                Some(method) => {
                    let bridge = view.bridge(member, method, &copied);
                    edits.extend(bridge.map(|bridge| appended(source, method.span, &bridge)));
                }
                None if member.is_component() => {
                    let ty = class.field(name).map(|field| program.type_name(&field.ty)).unwrap_or_default();
                    let last = Span { start: class.span.end - 1, ..class.span };
                    let bridge = format!("    public {ty} {name}{suffix} {{ return {name}; }}\n");
                    match edits.iter_mut().find(|edit| edit.0 == last) {
                        Some(edit) => edit.1.insert_str(0, &bridge),
                        None => edits.push((last, bridge + "}")),
                    }
                }
                None => {
                    let uses = program.accessed().iter().filter(|it| it.declaration == access).map(|it| it.name);
                    let places = uses.chain([member.span]).filter(|span| source.get(span.range()) == Some(name));
                    edits.extend(places.map(|span| (at(span.end), suffix.clone())).chain([widened]));
                }
            }
        } else if is_wanted && is_named(name)
            || member.constructor().is_some()
                && opened_classes.contains(&id)
                && (is_wanted || class.kind == ClassKind::Record)
        {
            edits.push(widened);
        }
    }
    [edits, class_names].concat()
}
