//! A test is typed as if it stood inside the class under test. In a class of its own, it has to say whose names it
//! means.

use crate::tokens::{replaced, tokens};
use partwise_java::{ClassId, MethodKind, Origin, Program};
use partwise_message::Span;

/// `code` with the methods, static fields and nested classes of `context` named through it. An instance method that is
/// called without an object gets a new one.
pub fn qualified(program: &Program, context: ClassId, code: &str) -> String {
    let tokens = tokens(code);
    let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let before = |index: usize| text(index.wrapping_sub(1));
    let declared = |index: usize| {
        let follows_type = before(index).ends_with(['>', ']']) || index > 0 && tokens[index - 1].is_word();
        follows_type && matches!(text(index + 1), "=" | ";" | ":") && before(index) != "return"
    };
    let variables: Vec<_> = (0..tokens.len()).filter(|&index| declared(index)).map(text).collect();
    let mut edits = Vec::new();
    for (index, token) in tokens.iter().enumerate().filter(|(index, token)| token.is_word() && before(*index) != ".") {
        let start = Span { start: token.span.start, end: token.span.start };
        if text(index + 1) == "(" && before(index) != "new" {
            let through = |class| Some((class, is_static(program, class, token.text)?));
            if let Some((class, is_static)) = scopes(program, context).find_map(through) {
                let name = program.class_name(class);
                edits.push((start, if is_static { format!("{name}.") } else { format!("new {name}().") }));
            }
        } else if !variables.contains(&token.text) {
            let nested = |class: ClassId| program.class(class).nested.iter().copied();
            let mut classes = scopes(program, context).flat_map(nested);
            let class = classes.find(|&class| program.class(class).name == token.text);
            let has_field =
                |&class: &ClassId| program.class(class).field(token.text).is_some_and(|field| field.is_static);
            if let Some(class) = class.or_else(|| program.find_class(token.text)) {
                let calls = text(index + 1) == "." && text(index + 3) == "(";
                let name = program.class_name(class);
                let needs_object = calls && is_static(program, class, text(index + 2)) == Some(false);
                edits.push((token.span, if needs_object { format!("new {name}()") } else { name }));
            } else if let Some(owner) = scopes(program, context).find(has_field) {
                edits.push((start, format!("{}.", program.class_name(owner))));
            }
        }
    }
    replaced(code, edits)
}

/// Where a name is looked for: in a class, in those around it, and then in all others of the source.
fn scopes(program: &Program, class: ClassId) -> impl Iterator<Item = ClassId> {
    let others = program.classes().filter(|(_, other)| other.origin == Origin::Source && !other.is_local);
    std::iter::successors(Some(class), |&class| program.class(class).outer).chain(others.map(|(id, _)| id))
}

/// Whether all the methods of this name are static; none if the class has no such method.
fn is_static(program: &Program, class: ClassId, name: &str) -> Option<bool> {
    let methods = program.class(class).ancestors.iter().flat_map(|&ancestor| &program.class(ancestor).methods);
    let named = methods.map(|&method| program.method(method)).filter(|method| method.name == name);
    named.map(|method| method.kind == MethodKind::Static).reduce(|a, b| a && b)
}
