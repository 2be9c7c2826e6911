//! A value as the text of its fields. The exported helper `junit/helpers/fieldsOf.java` gives the same text on a JVM.

use partwise_java::{ClassId, ClassKind, Datum, Field, Origin, Program};

/// Sets and maps are sorted, since their order may depend on addresses. Of the library's other objects a JVM shows only
/// what an `Optional` or a map's entry holds, and of a lambda nothing. A text has quotes where it could be taken for
/// `null` or for two values.
pub fn by_fields(program: &Program, datum: &Datum) -> String {
    let text = |datum: &Datum| by_fields(program, datum);
    let sorted = |mut texts: Vec<String>| {
        texts.sort_by(|a, b| a.encode_utf16().cmp(b.encode_utf16()));
        texts.join(", ")
    };
    match datum {
        Datum::Array(_, items) | Datum::List(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(text)).join(", "))
        }
        Datum::Set(items) => format!("[{}]", sorted(items.iter().map(text).collect())),
        Datum::Map(entries) => {
            format!("{{{}}}", sorted(entries.iter().map(|(a, b)| format!("{}={}", text(a), text(b))).collect()))
        }
        Datum::Call(maker, slots) if program.class(program.method(*maker).class).kind == ClassKind::Record => {
            object(program, program.method(*maker).class, slots)
        }
        Datum::Object(class, slots)
            if program.class(*class).origin != Origin::Library && !program.class(*class).is_lambda =>
        {
            object(program, *class, slots)
        }
        Datum::Object(class, slots) => match held(program, *class, slots) {
            [value] => format!("Optional[{}]", text(value)),
            [key, value] => format!("{}={}", text(key), text(value)),
            _ => text(&Datum::Cut),
        },
        Datum::String(_) => match datum.show(program) {
            text if text == "null" || text.contains(", ") => format!("\"{text}\""),
            text => text,
        },
        _ => datum.show(program),
    }
}

/// The value in an `Optional`, or the key and value of a map's entry. Nothing for any other object.
pub(super) fn held<'d>(program: &Program, class: ClassId, slots: &'d [Datum]) -> &'d [Datum] {
    if let ("OptionalInt" | "OptionalLong" | "OptionalDouble", [Datum::Object(inner, slots)]) =
        (&*program.class(class).name, slots)
    {
        return held(program, *inner, slots);
    }
    held_count(program, class).and_then(|count| slots.get(..count)).unwrap_or_default()
}

pub(super) fn is_holder(program: &Program, class: ClassId) -> bool {
    held_count(program, class).is_some()
}

fn held_count(program: &Program, class: ClassId) -> Option<usize> {
    let library = program.class(class).ancestors.iter().map(|&each| program.class(each));
    library.take_while(|each| each.origin == Origin::Library).find_map(|each| match each.name.as_str() {
        "Optional" | "OptionalInt" | "OptionalLong" | "OptionalDouble" => Some(1),
        "SimpleEntry" => Some(2),
        _ => None,
    })
}

/// The instance fields that the user wrote, those of superclasses first.
pub(super) fn own_fields(program: &Program, class: ClassId) -> impl Iterator<Item = &Field> {
    let own = program.class(class).ancestors.iter().rev().map(|&each| program.class(each));
    let fields = own.filter(|each| each.origin != Origin::Library).flat_map(|each| &each.fields);
    fields.filter(|field| !field.is_static && !field.name.is_empty() && !field.name.contains('$'))
}

fn object(program: &Program, class: ClassId, slots: &[Datum]) -> String {
    let shown = own_fields(program, class)
        .filter_map(|field| Some(format!("{}={}", field.name, by_fields(program, slots.get(field.slot as usize)?))));
    format!("{}[{}]", program.nearest_name(class), shown.collect::<Vec<_>>().join(", "))
}
