//! Values as people write them in a table. Any Java expression will do, and so will the usual short forms: `[1, 2]`
//! for a list or an array, text without its quotes, a constant without its class, a decimal comma, digits in groups.

use partwise_document::table::{plain_dash, split_java, ungrouped};
use partwise_java::{ClassId, Datum, Machine, MethodId, Outcome, Parameter, Primitive, Program, Shape, Type};
use partwise_message::{Diagnostic, msg};

pub fn read(
    program: &mut Program,
    input: &Parameter,
    text: &str,
    context: Option<ClassId>,
) -> Result<Datum, Diagnostic> {
    let (name, code) = (&input.name, java(program, text, &input.ty));
    if code.is_empty() {
        return Err(Diagnostic::error(msg!("typed.missing", name = name)));
    }
    let unreadable = |problem| Diagnostic::error(msg!("typed.unreadable", text = text, name = name, problem = problem));
    let bracketed = code.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    if bracketed.is_some_and(|number| number.starts_with(char::is_numeric) && number.parse::<f64>().is_ok()) {
        return Err(unreadable(msg!("typed.brackets")));
    }
    if let Some(grouped) = ungrouped(&code).filter(|_| is_ambiguous(&code)) {
        let decimal = code.trim_end_matches('0').trim_end_matches(',').replace(',', ".");
        return Err(unreadable(msg!("typed.ambiguous", grouped = grouped, decimal = decimal)));
    }
    let expression =
        program.add_expression(&code, &[], Some(&input.ty), context).map_err(|error| unreadable(*error.message))?;
    value(program, expression, &input.ty).map_err(|_| unreadable(msg!("typed.no-value")))
}

/// What an expression gives, as an input; or how it ends instead.
pub(super) fn value(program: &Program, expression: MethodId, ty: &Type) -> Result<Datum, Outcome> {
    let mut machine = Machine::new(program);
    match machine.run(expression, &[]) {
        // As data it is built again like any other input: `List.of(1)` becomes a list that may be asked for null.
        Outcome::Value(value) if value.to_java(program, ty).is_some() => Ok(value),
        Outcome::Value(_) => {
            // An object that stands in two places has a number, which depends on the other inputs.
            let built = machine.built(expression).filter(|built| !built.any(&|part| matches!(part, Datum::Same(_))));
            Ok(built.unwrap_or(Datum::Call(expression, Vec::new())))
        }
        other => Err(other),
    }
}

/// The Java expression that `text` stands for as a value of this type.
pub fn java(program: &Program, text: &str, ty: &Type) -> String {
    let text = &*unquoted(text.trim().trim_matches('`'), program.shape(ty) == Shape::String);
    let inside = |open: &[char], close: &[char]| text.strip_prefix(open)?.strip_suffix(close);
    let items = |element: &Type| {
        let items =
            split_java(inside(&['[', '{'], &[']', '}'])?, ",;").into_iter().map(|item| java(program, item, element));
        Some(items.collect::<Vec<_>>().join(", "))
    };
    let is_code = text.starts_with("new ") || text.contains('.') && text.ends_with(')');
    let number = || {
        let number: String = text.chars().map(plain_sign).collect();
        ungrouped(&number).filter(|_| !is_ambiguous(&number) && number.parse::<f64>().is_err()).unwrap_or(number)
    };
    let written = match program.shape(ty) {
        _ if text.eq_ignore_ascii_case("null") => Some("null".into()),
        Shape::String if !text.starts_with('"') && !is_code => {
            Some(serde_json::Value::from(inside(&['“', '\''], &['”', '\'']).unwrap_or(text)).to_string())
        }
        Shape::Array(element) => items(&element).map(|items| format!("new {} {{{items}}}", program.type_name(ty))),
        Shape::List(element) => items(&element).map(|items| collection(program, "ArrayList", &element, &items)),
        Shape::Set(element) => items(&element).map(|items| collection(program, "LinkedHashSet", &element, &items)),
        Shape::Enum(class) => {
            let constant = program.class(class).constants.iter().find(|constant| constant.eq_ignore_ascii_case(text));
            constant.map(|constant| format!("{}.{constant}", program.class_name(class)))
        }
        Shape::Primitive(primitive) | Shape::Boxed(primitive) => Some(match primitive {
            Primitive::Boolean if text.eq_ignore_ascii_case("t") || text.eq_ignore_ascii_case("true") => "true".into(),
            Primitive::Boolean if text.eq_ignore_ascii_case("f") || text.eq_ignore_ascii_case("false") => {
                "false".into()
            }
            Primitive::Char if text.chars().count() == 1 => {
                format!("'{}'", text.replace('\\', "\\\\").replace('\'', "\\'"))
            }
            Primitive::Float | Primitive::Double if is_ambiguous(&number()) => number(),
            Primitive::Long => whole(&number()).map_or_else(number, |whole| format!("{whole}L")),
            Primitive::Float | Primitive::Double => real(&number(), primitive == Primitive::Float),
            // A spreadsheet may write a whole number with decimals, and Java would read a leading zero as octal.
            _ => whole(&number()).map_or_else(number, |whole| whole.to_string()),
        }),
        _ => None,
    };
    written.unwrap_or_else(|| text.into())
}

/// Takes off a spreadsheet's quotes. One pair around a text is Java's own.
fn unquoted(text: &str, is_text: bool) -> String {
    let inside = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    match inside.filter(|inside| !is_text || inside.len() >= 4 && inside.starts_with("\"\"")) {
        Some(inside) if !inside.replace("\"\"", "").contains('"') => inside.replace("\"\"", "\""),
        _ => text.into(),
    }
}

fn plain_sign(sign: char) -> char {
    match sign {
        '！'..='～' => char::from((u32::from(sign) - 0xFEE0) as u8),
        other => plain_dash(other),
    }
}

/// `1,250` is 1250 in some countries and 1.25 in others. `1.250` means what it does in Java.
fn is_ambiguous(number: &str) -> bool {
    number.contains(',') && number.replace(',', ".").parse::<f64>().is_ok() && ungrouped(number).is_some()
}

fn whole(text: &str) -> Option<i64> {
    if let Some(value) = text.parse::<f64>().ok().filter(|_| text.contains(['e', 'E'])) {
        return (value.fract() == 0.0).then_some(value as i64);
    }
    if is_ambiguous(text) && !text.ends_with("000") {
        return ungrouped(text)?.parse().ok();
    }
    let (digits, decimals) = text.split_once(['.', ',']).unwrap_or((text, ""));
    digits.parse().ok().filter(|_| ["", "0", "00"].contains(&decimals))
}

/// Such a collection can be changed and may hold null, unlike those of `List.of`.
fn collection(program: &Program, class: &str, element: &Type, items: &str) -> String {
    let element = program.type_name(element);
    match items {
        "" => format!("new {class}<{element}>()"),
        "null" => format!("new {class}<{element}>(Arrays.asList(({element}) null))"),
        _ => format!("new {class}<{element}>(Arrays.asList({items}))"),
    }
}

fn real(text: &str, is_float: bool) -> String {
    let (class, suffix) = if is_float { ("Float", "f") } else { ("Double", "d") };
    match text.replace(',', ".").parse::<f64>() {
        Ok(value) if value.is_nan() => format!("{class}.NaN"),
        Ok(f64::INFINITY) => format!("{class}.POSITIVE_INFINITY"),
        Ok(f64::NEG_INFINITY) => format!("{class}.NEGATIVE_INFINITY"),
        Ok(_) => text.replace(',', ".") + suffix,
        Err(_) => text.into(),
    }
}
