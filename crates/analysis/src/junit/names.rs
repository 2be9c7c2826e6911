//! A test is typed as if it stood inside the class under test. In a class of its own, it has to say whose names it
//! means. The checker has noted which those are.

use super::access::renamings;
use super::edits::{at, replaced};
use partwise_java::{ClassId, MethodId, NameKind, Program, ResolvedName, Type, tokens};
use std::collections::BTreeMap;

/// The text of a snippet, with the source's members and nested classes named through their classes: `max(1, TEN)`
/// becomes `Util.max(1, Util.TEN)`. The instance members that it names without an object share a new one.
pub fn qualified(program: &Program, snippet: MethodId) -> String {
    qualified_start(program, snippet, program.method(snippet).text.len())
}

/// The same for the first `length` bytes of the text.
pub fn qualified_start(program: &Program, snippet: MethodId, length: usize) -> String {
    let snippet = program.method(snippet);
    let (code, context) = (&snippet.text[..length], snippet.class);
    let resolved = &snippet.names[..snippet.names.partition_point(|name| name.span.range().start < length)];
    let needs_object = |name: &&ResolvedName| matches!(name.kind, NameKind::InstanceMember | NameKind::Object);
    let mut taken: Vec<_> = tokens(code).iter().map(|token| token.text.to_owned()).collect();
    // An object is made where it is used only if that is sure to happen once.
    let may_repeat = taken.iter().any(|token| token == ";" || token == "{");
    let (mut declarations, mut objects) = (String::new(), BTreeMap::<ClassId, String>::new());
    for &ResolvedName { class, .. } in resolved.iter().filter(needs_object) {
        objects.entry(class).or_insert_with(|| {
            let ty = program.input_type(&Type::raw(class));
            let made = format!("new {}()", program.type_name(&ty));
            let made = replaced(&made, renamings(program, context, &made));
            if !may_repeat && resolved.iter().filter(needs_object).filter(|name| name.class == class).count() == 1 {
                return made;
            }
            let mut names = std::iter::successors(Some(program.variable_name(&ty)), |name| Some(format!("{name}_")));
            let name = names.find(|name| !taken.contains(name)).unwrap_or_default();
            declarations += &format!("{} {name} = {made}; ", program.type_name(&ty));
            taken.push(name.clone());
            name
        });
    }
    let edits = resolved.iter().map(|&ResolvedName { span, kind, class }| match kind {
        NameKind::Class => (span, program.class_name(class)),
        NameKind::StaticMember => (at(span.start), program.class_name(class) + "."),
        NameKind::InstanceMember => (at(span.start), format!("{}.", objects[&class])),
        NameKind::Object => (span, objects[&class].clone()),
    });
    declarations + &replaced(code, edits.chain(renamings(program, context, code)).collect())
}
