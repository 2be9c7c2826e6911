//! A test is typed as if it stood inside the class under test. In a class of its own, it has to say whose names it
//! means.

use super::opening::renamings;
use crate::tokens::{Token, replaced, tokens};
use partwise_java::{ClassId, MethodKind, Origin, Program, Type};
use partwise_message::Span;
use std::collections::BTreeMap;
use std::ops::Range;

/// `code` with the members and nested classes of `context` named through it. The instance members that it names without
/// an object share a new one.
pub fn qualified(program: &Program, context: ClassId, code: &str) -> String {
    let tokens = tokens(code);
    let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let before = |index: usize| text(index.wrapping_sub(1));
    let declared = |index: usize| {
        let follows_type = before(index).ends_with(['>', ']']) || index > 0 && tokens[index - 1].is_word();
        follows_type && matches!(text(index + 1), "=" | ";" | ":") && before(index) != "return"
    };
    let variables: Vec<_> = (0..tokens.len()).filter(|&index| declared(index)).map(text).collect();
    // Each edit is a place, and its text or else the class whose object stands there.
    let mut edits: Vec<(Span, Result<String, ClassId>, &str)> = Vec::new();
    for (index, token) in tokens.iter().enumerate().filter(|(index, token)| token.is_word() && before(*index) != ".") {
        let start = Span { start: token.span.start, end: token.span.start };
        if text(index + 1) == "(" && before(index) != "new" {
            let through = |class| Some((class, is_static(program, class, token.text)?));
            if let Some((class, is_static)) = scopes(program, context).find_map(through) {
                edits.push((start, if is_static { Ok(program.class_name(class)) } else { Err(class) }, "."));
            }
        } else if token.text == "this" {
            edits.push((token.span, Err(context), ""));
        } else if !variables.contains(&token.text) && (before(index), before(index.wrapping_sub(1))) != ("new", ".") {
            let nested = |class: ClassId| program.class(class).nested.iter().copied();
            let mut classes = scopes(program, context).flat_map(nested);
            let class = classes.find(|&class| program.class(class).name == token.text);
            let field = |class: ClassId| {
                let mut own =
                    program.class(class).ancestors.iter().filter(|&&each| program.class(each).origin == Origin::Source);
                own.find_map(|&each| program.class(each).field(token.text)).map(|field| (class, field.is_static))
            };
            if let Some(class) = class.or_else(|| program.find_class(token.text)) {
                let calls = text(index + 1) == "." && text(index + 3) == "(";
                let needs_object = calls && is_static(program, class, text(index + 2)) == Some(false);
                edits.push((token.span, if needs_object { Err(class) } else { Ok(program.class_name(class)) }, ""));
            } else if let Some((owner, is_static)) = scopes(program, context).find_map(field) {
                edits.push((start, if is_static { Ok(program.class_name(owner)) } else { Err(owner) }, "."));
            }
        }
    }
    // Within the body of a class such names are its own.
    let bodies = bodies(&tokens);
    edits.retain(|(span, edit, _)| edit.is_ok() || !bodies.iter().any(|body| body.contains(&span.start)));
    let (mut declarations, mut objects) = (String::new(), BTreeMap::new());
    for class in edits.iter().filter_map(|edit| edit.1.clone().err()) {
        let (ty, uses) =
            (program.input_type(&Type::raw(class)), edits.iter().filter(|edit| edit.1 == Err(class)).count());
        objects.entry(class).or_insert_with(|| {
            let made = format!("new {}()", program.type_name(&ty));
            let made = replaced(&made, renamings(program, context, &made));
            if uses == 1 && !code.contains([';', '{']) {
                return made;
            }
            let mut names = std::iter::successors(Some(program.variable_name(&ty)), |name| Some(format!("{name}_")));
            let name = names
                .find(|name| {
                    tokens.iter().all(|token| token.text != name) && !declarations.contains(&format!(" {name} "))
                })
                .unwrap_or_default();
            declarations += &format!("{} {name} = {made}; ", program.type_name(&ty));
            name
        });
    }
    let texts =
        edits.into_iter().map(|(span, edit, dot)| (span, edit.unwrap_or_else(|class| objects[&class].clone()) + dot));
    declarations + &replaced(code, texts.chain(renamings(program, context, code)).collect())
}

/// Where the bodies of the classes stand that some code makes with `new`.
fn bodies(tokens: &[Token]) -> Vec<Range<u32>> {
    let body = |(at, new): (usize, &Token)| {
        let mut outer = tokens[at..].iter().filter(|token| token.depth == new.depth);
        let is_name = |token: &&Token| token.is_word() || matches!(token.text, "." | "<" | ">" | ">>" | ",");
        let [Some(open), Some(_), Some(start), Some(end)] =
            [outer.find(|token| !is_name(token)), outer.next(), outer.next(), outer.next()]
        else {
            return None;
        };
        (open.text == "(" && start.text == "{").then_some(start.span.start..end.span.end)
    };
    tokens.iter().enumerate().filter(|(_, token)| token.text == "new").filter_map(body).collect()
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
