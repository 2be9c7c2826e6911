//! Makes a written call reach its own method, and not another of the same name.

use partwise_java::{Datum, MethodId, Program, Type};

/// The other methods that a call of this one might be taken for.
pub fn of(program: &Program, id: MethodId) -> Vec<MethodId> {
    let method = program.method(id);
    let others = program.methods().filter(|(_, other)| {
        other.name == method.name
            && (other.is_varargs || other.parameters.len() == method.parameters.len())
            && (program.is_subclass(other.class, method.class) || program.is_subclass(method.class, other.class))
            && other.parameters.iter().map(|each| &each.ty).ne(method.parameters.iter().map(|each| &each.ty))
    });
    others.map(|(other, _)| other).collect()
}

/// `text`, which is the exact expression for `datum`, with the very type `ty` and not a subtype of it.
pub fn exactly_typed(program: &Program, datum: &Datum, ty: &Type, text: String) -> String {
    let is_of_type = match datum {
        Datum::Primitive(..) => ty.unboxed().is_some(),
        Datum::String(_) => *ty == Type::STRING,
        Datum::Enum(class, _) => ty.class() == Some(*class),
        Datum::Call(maker, _) => ty.class() == Some(program.method(*maker).class),
        Datum::List(_) | Datum::Set(_) | Datum::Map(_) => ty.class() == Some(program.implementation(datum, ty)),
        Datum::Changed(made, _) => made.made_class(program) == ty.class(),
        Datum::Same(_) => false,
        _ => true,
    };
    match ty {
        _ if is_of_type => text,
        // A cast would leave the expression's own type arguments to be guessed.
        Type::Class(_, arguments) if !arguments.is_empty() => {
            format!("Objects.<{}>requireNonNull({text})", program.type_name(ty))
        }
        _ => format!("({}) {text}", program.type_name(ty)),
    }
}
