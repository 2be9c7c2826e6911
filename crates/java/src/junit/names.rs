//! The names that JUnit shows.

use super::annotations::Marks;
use crate::{MethodId, Origin, Program, Type, Visibility};

/// JUnit cuts a longer argument in a display name.
const LONGEST_ARGUMENT: usize = 512;

pub fn hash_code(text: &str) -> i32 {
    text.encode_utf16().fold(0, |hash: i32, unit| hash.wrapping_mul(31).wrapping_add(unit.into()))
}

/// What `@DisplayName` says.
pub fn given(marks: &Marks) -> Option<String> {
    let name = marks.get("jupiter.api.DisplayName")?.text("value")?;
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}

/// As `adds(int, String[])`.
pub fn of_method(program: &Program, id: MethodId) -> String {
    fn simple(program: &Program, ty: &Type) -> String {
        match program.erasure(ty) {
            Type::Class(class, _) => program.class(class).name.clone(),
            Type::Array(element) => simple(program, &element) + "[]",
            ty => program.type_name(&ty),
        }
    }
    let method = program.method(id);
    let types: Vec<_> = method.parameters.iter().map(|parameter| simple(program, &parameter.ty)).collect();
    format!("{}({})", method.name, types.join(", "))
}

/// As `Type.getTypeName()`.
pub fn of_type(program: &Program, ty: &Type) -> String {
    match ty {
        Type::Class(class, arguments) if arguments.is_empty() => program.class(*class).binary_name.clone(),
        Type::Class(class, arguments) => {
            format!("{}<{}>", program.class(*class).binary_name, list(program, arguments, ", "))
        }
        Type::Array(element) => of_type(program, element) + "[]",
        ty => program.type_name(ty),
    }
}

fn list<'a>(program: &Program, types: impl IntoIterator<Item = &'a Type>, separator: &str) -> String {
    types.into_iter().map(|ty| of_type(program, ty)).collect::<Vec<_>>().join(separator)
}

/// As `Method.toGenericString()`.
pub fn declaration(program: &Program, id: MethodId) -> String {
    let method = program.method(id);
    let visibility = if method.origin == Origin::Source { method.visibility } else { Visibility::Public };
    let parameters = list(program, method.parameters.iter().map(|parameter| &parameter.ty), ",");
    let throws = if method.throws.is_empty() {
        String::new()
    } else {
        format!(" throws {}", list(program, &method.throws, ","))
    };
    let (result, owner) = (of_type(program, &method.result), &program.class(method.class).binary_name);
    let modifiers = [visibility.modifier(), if method.has_this() { "" } else { "static " }].concat();
    format!("{modifiers}{result} {owner}.{}({parameters}){throws}", method.name)
}

/// Fills in `{0}`, `{1}` and so on as `MessageFormat` does, where quotes protect text and `''` is one quote.
pub fn formatted(pattern: &str, arguments: &[String]) -> String {
    let (mut text, mut rest, mut is_quoted) = (String::new(), pattern, false);
    while let Some(first) = rest.chars().next() {
        rest = &rest[first.len_utf8()..];
        if first == '\'' && rest.starts_with('\'') {
            rest = &rest[1..];
            text.push(first);
        } else if first == '\'' {
            is_quoted = !is_quoted;
        } else if let Some((index, after)) = rest.split_once('}').filter(|_| first == '{' && !is_quoted)
            && let Some(argument) = index.parse().ok().and_then(|index: usize| arguments.get(index))
        {
            text += argument;
            rest = after;
        } else {
            text.push(first);
        }
    }
    text
}

/// The name of a case of a parameterized test of JUnit 5, which is counted from 1.
pub fn of_case(pattern: &str, method: &str, number: u32, arguments: &[String]) -> String {
    let cut = |text: &String| match text.chars().count() > LONGEST_ARGUMENT {
        true => text.chars().take(LONGEST_ARGUMENT - 1).chain(['…']).collect(),
        false => text.clone(),
    };
    let all = (0..arguments.len()).map(|index| format!("{{{index}}}")).collect::<Vec<_>>().join(", ");
    let pattern = pattern.trim().replace("{default_display_name}", "[{index}] {arguments}");
    let pattern = pattern.replace("{index}", &number.to_string()).replace("{displayName}", &method.replace('\'', "''"));
    let pattern = pattern.replace("{argumentsWithNames}", &all).replace("{arguments}", &all);
    formatted(&pattern, &arguments.iter().map(cut).collect::<Vec<_>>())
}
