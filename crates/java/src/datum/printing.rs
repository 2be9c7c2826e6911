//! Data as Java expressions, and as Java would print them.

use super::variables::Variables;
use crate::arithmetic::{double, float};
use crate::{ClassId, ClassKind, Datum, MethodId, MethodKind, Origin, Primitive, Program, Type, ir::Word, text};
use std::cell::RefCell;
use unicode_general_category::{GeneralCategory, get_general_category};

/// A string or character literal. What cannot be seen is written as an escape.
pub fn quoted(units: &[u16], quote: char) -> String {
    let mut literal = quote.to_string();
    for decoded in char::decode_utf16(units.iter().copied()) {
        match decoded {
            Ok(c) if c == quote || c == '\\' => literal.extend(['\\', c]),
            Ok(c @ ('\n' | '\r' | '\t')) => literal.extend(c.escape_default()),
            Ok(c) if is_visible(c, &literal) => literal.push(c),
            Ok(c) => literal.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}"))),
            Err(lone) => literal += &format!("\\u{:04x}", lone.unpaired_surrogate()),
        }
    }
    literal.push(quote);
    literal
}

/// An accent that is a character of its own would pass for part of the letter `before` it. The vowel signs of other
/// scripts are always written that way, and stay.
fn is_visible(c: char, before: &str) -> bool {
    use GeneralCategory::*;
    match (c, get_general_category(c)) {
        (' '..='~', _) => true,
        ('\u{300}'..='\u{36f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'.., _) => false,
        // Letters and signs by their category, but blank.
        ('\u{115f}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}', _) => false,
        (_, NonspacingMark | SpacingMark | EnclosingMark) => before.ends_with(|last: char| !last.is_ascii()),
        (_, Control | Format | PrivateUse | Unassigned | SpaceSeparator | LineSeparator | ParagraphSeparator) => false,
        _ => true,
    }
}

fn literal(program: &Program, primitive: Primitive, word: Word, needs_cast: bool) -> String {
    let text = String::from_utf16_lossy(&text::primitive(primitive, word));
    let (whole, fraction) =
        (word as i64, if primitive == Primitive::Float { float(word).into() } else { double(word) });
    let constant = match (primitive, primitive.range()) {
        (Primitive::Char, _) => return quoted(&[word as u16], '\''),
        (Primitive::Boolean, _) => return text,
        (_, Some((least, _))) if whole == least => "MIN_VALUE",
        (_, Some((_, greatest))) if whole == greatest => "MAX_VALUE",
        (Primitive::Long, _) => return text + "L",
        (Primitive::Byte | Primitive::Short, _) if needs_cast => return format!("({}) {text}", primitive.keyword()),
        (_, Some(_)) => return text,
        _ if fraction.is_nan() => "NaN",
        _ if fraction == f64::INFINITY => "POSITIVE_INFINITY",
        _ if fraction == f64::NEG_INFINITY => "NEGATIVE_INFINITY",
        _ if word == 1 => "MIN_VALUE",
        _ if fraction == if primitive == Primitive::Float { f32::MAX.into() } else { f64::MAX } => "MAX_VALUE",
        (Primitive::Float, _) => return text + "f",
        _ => return text,
    };
    format!("{}.{constant}", program.class_name(primitive.wrapper()))
}

/// Writes data as Java. With `is_exact` the text builds the very same value, and otherwise the most readable one that
/// equals it: `new ArrayList<>(List.of(1))` against `List.of(1)`.
#[derive(Clone, Copy)]
pub(super) struct ValueWriter<'p> {
    pub program: &'p Program,
    pub is_exact: bool,
    pub variables: &'p RefCell<Variables>,
}

impl ValueWriter<'_> {
    fn list<'d>(self, items: impl Iterator<Item = (&'d Datum, &'d Type)>) -> Option<String> {
        Some(items.map(|(item, ty)| self.expression(item, ty)).collect::<Option<Vec<_>>>()?.join(", "))
    }

    /// An argument of a call, which must not be taken for another overload's.
    pub fn argument(self, datum: &Datum, ty: &Type) -> Option<String> {
        let text = self.expression(datum, ty)?;
        let ty = self.program.input_type(ty);
        Some(match datum {
            Datum::Null => format!("({}) null", self.program.type_name(&ty)),
            Datum::Primitive(own, _) if ty.is_reference() => {
                format!("{}.valueOf({text})", self.program.class_name(ty.unboxed().unwrap_or(*own).wrapper()))
            }
            _ => text,
        })
    }

    pub fn expression(self, datum: &Datum, ty: &Type) -> Option<String> {
        let program = self.program;
        Some(match datum {
            Datum::Null => "null".to_owned(),
            Datum::Primitive(own, word) => {
                let wanted = ty.bound().unboxed().unwrap_or(*own);
                literal(program, wanted, crate::arithmetic::convert(own.kind(), wanted, *word), true)
            }
            // What `repeat` returns is not interned, unlike the string that the machine builds.
            Datum::String(units) if is_long_run(units) && !self.is_exact => {
                format!("{}.repeat({})", quoted(&units[..1], '"'), units.len())
            }
            Datum::String(units) => quoted(units, '"'),
            Datum::Array(element @ Type::Primitive(_), items)
                if is_long_run(items) && matches!(items[0], Datum::Primitive(_, 0)) =>
            {
                format!("new {}[{}]", program.type_name(element), items.len())
            }
            Datum::Array(element, items) => {
                format!("new {}[] {}", program.type_name(&program.erasure(element)), self.braces(element, items)?)
            }
            Datum::List(items) | Datum::Set(items) => self.collection(datum, items, ty)?,
            Datum::Map(entries) => self.map(datum, entries, ty)?,
            Datum::Enum(class, ordinal) => {
                format!("{}.{}", program.class_name(*class), program.class(*class).constants[*ordinal as usize])
            }
            Datum::Call(..) => return self.object(datum, &[], ty, None),
            Datum::Changed(made, steps) => return self.object(made, steps, ty, None),
            Datum::Same(number) => return self.variables.borrow().name_of(*number),
            Datum::Object(..) | Datum::Cut => return None,
        })
    }

    /// What stands between the brackets of a call on, or of, an object of type `owner`.
    pub fn arguments(self, id: MethodId, owner: &Type, arguments: &[Datum]) -> Option<String> {
        let (program, method) = (self.program, self.program.method(id));
        let owners = program.class(method.class).ancestors.iter().copied().chain(owner.class());
        let is_ambiguous = method.is_varargs
            || owners.flat_map(|owner| &program.class(owner).methods).map(|&id| program.method(id)).any(|other| {
                other.name == method.name
                    && other.parameters.len() == arguments.len()
                    && other.parameters.iter().zip(&method.parameters).any(|(its, own)| its.ty != own.ty)
            });
        let print = if is_ambiguous { Self::argument } else { Self::expression };
        let printed = arguments.iter().zip(program.parameter_types(id, owner)).map(|(one, ty)| print(self, one, &ty));
        Some(printed.collect::<Option<Vec<_>>>()?.join(", "))
    }

    /// A call of a constructor, static method or snippet that gives a value of type `ty`.
    pub fn call(self, id: MethodId, ty: &Type, arguments: &[Datum]) -> Option<String> {
        let (program, method) = (self.program, self.program.method(id));
        let is_int = |datum: &Datum| matches!(*datum, Datum::Primitive(_, word) if i32::try_from(word as i64).is_ok());
        let arguments = match program.temporal(method.class) {
            // Nobody writes `Duration.ofHours(2L)`.
            Some(_) if arguments.iter().all(is_int) => self.list(arguments.iter().map(|it| (it, &Type::INT)))?,
            _ => self.arguments(id, ty, arguments)?,
        };
        let name = program.class_name(method.class);
        let is_generic = !program.class(method.class).type_parameters.is_empty();
        Some(match method.kind {
            _ if method.origin == Origin::Snippet => method.text.trim().to_owned(),
            _ if program.string_copier() == Some(id) => format!("new {name}({arguments})"),
            MethodKind::Constructor if is_generic => format!("new {name}<>({arguments})"),
            MethodKind::Constructor => format!("new {name}({arguments})"),
            _ => format!("{name}.{}({arguments})", method.name),
        })
    }

    fn braces(self, element: &Type, items: &[Datum]) -> Option<String> {
        let item = |item: &Datum| match (item, element) {
            (Datum::Array(inner, items), Type::Array(declared)) if **declared == *inner => self.braces(inner, items),
            (Datum::Primitive(own, word), Type::Primitive(wanted)) if own == wanted => {
                Some(literal(self.program, *own, *word, false))
            }
            _ => self.expression(item, element),
        };
        Some(format!("{{{}}}", items.iter().map(item).collect::<Option<Vec<_>>>()?.join(", ")))
    }

    /// Whether `List.of`, `Set.of` or `Map.of` may stand for the value.
    fn may_be_immutable(self, interface: ClassId, ty: &Type) -> bool {
        !self.is_exact && (ty.class().is_none() || self.program.is_subtype(&Type::raw(interface), ty))
    }

    fn collection(self, datum: &Datum, items: &[Datum], ty: &Type) -> Option<String> {
        let [element, _] = self.program.content_types(ty);
        let (listed, has_null) = (self.list(items.iter().map(|item| (item, &element)))?, items.contains(&Datum::Null));
        let jdk = |name| self.program.jdk_name(name);
        let list = match items {
            [first @ (Datum::Null | Datum::Primitive(..) | Datum::String(_) | Datum::Enum(..)), ..]
                if is_long_run(items) =>
            {
                format!("{}.nCopies({}, {})", jdk("Collections"), items.len(), self.expression(first, &element)?)
            }
            [Datum::Null | Datum::Array(..)] => format!("{}.singletonList({listed})", jdk("Collections")),
            _ if has_null => format!("{}.asList({listed})", jdk("Arrays")),
            _ => format!("{}.of({listed})", jdk("List")),
        };
        let class = self.program.class_name(self.program.implementation(datum, ty));
        Some(match datum {
            Datum::List(_) if self.may_be_immutable(ClassId::LIST, ty) => list,
            Datum::Set(_)
                if list.starts_with(&jdk("List"))
                    && self.may_be_immutable(ClassId::SET, ty)
                    && are_distinct(items.iter()) =>
            {
                format!("{}.of({listed})", jdk("Set"))
            }
            _ if items.is_empty() => format!("new {class}<>()"),
            _ if class == jdk("Stack") => {
                format!("new {class}<{}>() {{{{ addAll({list}); }}}}", self.program.type_name(&element))
            }
            _ => format!("new {class}<>({list})"),
        })
    }

    fn map(self, datum: &Datum, entries: &[(Datum, Datum)], ty: &Type) -> Option<String> {
        const MOST_IN_MAP_OF: usize = 10;
        let types = self.program.content_types(ty);
        let pairs = entries.iter().map(|(key, value)| self.list([key, value].into_iter().zip(&types)));
        let pairs = pairs.collect::<Option<Vec<_>>>()?;
        let has_null = entries.iter().any(|(key, value)| *key == Datum::Null || *value == Datum::Null);
        let is_plain = !has_null && entries.len() <= MOST_IN_MAP_OF && are_distinct(entries.iter().map(|(key, _)| key));
        let class = self.program.class_name(self.program.implementation(datum, ty));
        Some(match entries.len() {
            _ if is_plain && self.may_be_immutable(ClassId::MAP, ty) => {
                format!("{}.of({})", self.program.jdk_name("Map"), pairs.join(", "))
            }
            0 => format!("new {class}<>()"),
            // `Map.of` has no fixed order.
            count if is_plain && (count == 1 || !self.is_exact) => {
                format!("new {class}<>({}.of({}))", self.program.jdk_name("Map"), pairs.join(", "))
            }
            _ => {
                format!("new {class}<{}>() {{{{ put({}); }}}}", self.program.type_names(&types), pairs.join("); put("))
            }
        })
    }
}

fn is_long_run<T: PartialEq>(items: &[T]) -> bool {
    const SHORTEST: usize = 13;
    items.len() >= SHORTEST && items.iter().all(|item| *item == items[0])
}

fn are_distinct<'d>(mut items: impl Iterator<Item = &'d Datum>) -> bool {
    let mut seen = rustc_hash::FxHashSet::default();
    items.all(|item| seen.insert(item))
}

impl Program {
    /// A class's simple name; for an anonymous one, that of its superclass.
    pub fn nearest_name(&self, class: ClassId) -> &str {
        let mut names = self.class(class).ancestors.iter().map(|&class| self.class(class).name.as_str());
        names.find(|name| !name.is_empty()).unwrap_or_default()
    }
}

impl Datum {
    /// As Java prints the value, without running any code: arrays by their elements, objects by their fields.
    pub fn show(&self, program: &Program) -> String {
        let list = |items: &[Datum]| items.iter().map(|item| item.show(program)).collect::<Vec<_>>().join(", ");
        let fields = |class: ClassId, values: &[Datum]| {
            let named = program.slot_types(class).into_iter().zip(values).filter(|((name, _), _)| !name.is_empty());
            let fields: Vec<_> = named.map(|((name, _), value)| format!("{name}={}", value.show(program))).collect();
            format!("{}[{}]", program.nearest_name(class), fields.join(", "))
        };
        match self {
            Datum::Null => "null".to_owned(),
            Datum::Primitive(primitive, word) => String::from_utf16_lossy(&text::primitive(*primitive, *word)),
            Datum::String(units) => String::from_utf16_lossy(units),
            Datum::Array(_, items) | Datum::List(items) | Datum::Set(items) => format!("[{}]", list(items)),
            Datum::Map(entries) => {
                let entries: Vec<_> =
                    entries.iter().map(|(k, v)| format!("{}={}", k.show(program), v.show(program))).collect();
                format!("{{{}}}", entries.join(", "))
            }
            Datum::Enum(class, ordinal) => program.class(*class).constants[*ordinal as usize].clone(),
            Datum::Call(..) if let Some(text) = program.temporal_of(self).and_then(|it| it.text(program, self)) => text,
            Datum::Call(id, arguments) => match program.method(*id) {
                method if [program.text_constructor(method.class), program.string_copier()].contains(&Some(*id)) => {
                    list(arguments)
                }
                method
                    if program.class(method.class).kind == ClassKind::Record
                        && program.constructors(method.class)[0] == *id =>
                {
                    fields(method.class, arguments)
                }
                method if method.origin == Origin::Snippet => method.text.trim().to_owned(),
                method => format!("{}({})", method.name, list(arguments)),
            },
            Datum::Changed(..) | Datum::Same(_) => self.to_java(program, &Type::OBJECT).unwrap_or_default(),
            Datum::Object(class, slots) => fields(*class, slots),
            Datum::Cut => "…".to_owned(),
        }
    }
}
