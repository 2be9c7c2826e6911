//! The text of a call.

use super::overloads;
use crate::tokens::tokens;
use partwise_java::{ClassId, Datum, MethodId, MethodKind, Program, Type};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Call {
    /// For people: `find(List.of(1, 2), 2)`.
    pub shown: String,
    /// What runs. Its collections can be changed, and may hold or be asked for null.
    pub code: String,
    /// If `code` is nothing but a call of the function, the text before the bracket and the arguments.
    pub parts: Option<(String, Vec<String>)>,
}

/// A call without its layout and its last semicolon, so that two ways to type it are one key.
pub fn key(call: &str) -> String {
    let words: Vec<_> = tokens(call).iter().map(|token| token.text).collect();
    words.join(" ").trim_end_matches([' ', ';']).to_owned()
}

impl Call {
    pub fn typed(text: &str) -> Call {
        Call { shown: text.to_owned(), code: text.to_owned(), parts: None }
    }

    /// The call of `function`. `inputs` may start with a receiver. None if an input cannot be written in Java.
    ///
    /// A `void` method is judged by what it does to its inputs, so its test ends with those that it could change.
    pub fn of(program: &Program, function: MethodId, inputs: &[Datum]) -> Option<Call> {
        let method = program.method(function);
        let mut slots: Vec<_> = method.parameters.iter().map(|p| (p.name.clone(), program.input_type(&p.ty))).collect();
        let has_receiver = inputs.len() > slots.len();
        if has_receiver {
            let free = |name: &String| slots.iter().all(|slot| slot.0 != *name);
            let name = std::iter::successors(Some("object".to_owned()), |name| Some(format!("{name}_"))).find(free)?;
            slots.insert(0, (name, program.input_type(&Type::raw(method.class))));
        }
        let is_overloaded = !overloads::of(program, function).is_empty();
        let written = |exact: bool| -> Option<Vec<String>> {
            let write = |(at, (datum, (_, ty))): (usize, (&Datum, &(_, Type)))| match () {
                () if is_overloaded && (at > 0 || !has_receiver) => {
                    Some(overloads::exactly_typed(program, datum, ty, datum.to_exact_java(program, ty)?))
                }
                () if exact => datum.to_exact_java(program, ty),
                () => datum.to_java(program, ty),
            };
            inputs.iter().zip(&slots).enumerate().map(write).collect()
        };
        let split = |mut texts: Vec<String>| match method.kind {
            MethodKind::Constructor => (format!("new {}", program.class_name(method.class)), texts),
            _ if has_receiver => (format!("{}.{}", texts.remove(0), method.name), texts),
            _ => (method.name.clone(), texts),
        };
        let joined = |(callee, arguments): &(String, Vec<String>)| format!("{callee}({})", arguments.join(", "));
        let mut exact = written(true)?;
        if method.result != Type::Void || method.kind == MethodKind::Constructor {
            let parts = split(exact);
            return Some(Call { shown: joined(&split(written(false)?)), code: joined(&parts), parts: Some(parts) });
        }
        let (mut setup, mut watched) = (String::new(), Vec::new());
        for ((datum, (name, ty)), text) in inputs.iter().zip(&slots).zip(&mut exact) {
            if can_change(program, datum) {
                setup += &format!("{} {name} = {}; ", program.type_name(ty), std::mem::replace(text, name.clone()));
                watched.push(name.as_str());
            }
        }
        let call = joined(&split(exact));
        Some(Call::typed(&match watched[..] {
            [] => call,
            [only] => format!("{setup}{call}; {only}"),
            _ => format!("{setup}{call}; new Object[] {{{}}}", watched.join(", ")),
        }))
    }
}

/// Whether a method could change this input in a way that shows afterwards.
pub(crate) fn can_change(program: &Program, datum: &Datum) -> bool {
    let has_fields = |class: ClassId| !program.class(class).slots.is_empty();
    match datum {
        Datum::Null | Datum::Primitive(..) | Datum::String(_) | Datum::Enum(..) => false,
        Datum::Call(maker, _) if program.method(*maker).kind == MethodKind::Constructor => {
            has_fields(program.method(*maker).class)
        }
        _ => true,
    }
}
