//! Reads what the user expects of a test: a value as [`typed`] takes it, an object as it prints, `throws Name`,
//! `returns`, or numbers with `± distance`.

use crate::conditions::typed;
use crate::testcase::{Expected, Seen, is_comparable, observe, rounding};
use partwise_formats::table::split_outside;
use partwise_java::{ClassId, Datum, Machine, Primitive, Program, Shape, Type};
use partwise_message::{Diagnostic, msg};

/// The test's type is `ty`, and it has seen `actual`. Spans are into `text`.
pub fn read(
    program: &mut Program,
    text: &str,
    ty: &Type,
    context: ClassId,
    actual: &Seen,
) -> Result<Expected, Diagnostic> {
    let text = text.trim();
    if actual.ended() && text == actual.show(program) {
        return Ok(actual.clone().into());
    }
    if let Some(name) = text.strip_prefix("throws ") {
        let bare = name.trim().split([':', '(', ' ']).next().filter(|&bare| bare != name.trim());
        if let Some(bare) = bare.filter(|bare| thrown(program, bare).is_ok()) {
            return Err(Diagnostic::error(msg!("expected.message", name = bare)));
        }
        return thrown(program, name.trim()).map(|class| Seen::Thrown { class, message: None }.into());
    }
    if *ty == Type::Void {
        return match value(program, text, &Type::STRING, context, &Seen::Nothing, None) {
            _ if text == "returns" => Ok(Seen::Nothing.into()),
            Ok(Expected::Like { seen: Seen::Value(Datum::String(units)), .. }) => {
                Ok(Seen::Printed(String::from_utf16_lossy(&units)).into())
            }
            _ => Err(Diagnostic::error(msg!("expected.no-value")).hint(msg!("expected.no-value-hint"))),
        };
    }
    if is_numeric(program, ty)
        && let Some((middle, distance)) = ["±", "+/-", "+-"].iter().find_map(|sign| text.split_once(sign))
    {
        let within = typed::number(distance).filter(|&distance| distance.is_finite() && distance >= 0.0);
        let within = within.ok_or_else(|| Diagnostic::error(msg!("expected.distance", text = distance.trim())))?;
        return value(program, middle.trim(), ty, context, actual, Some(within));
    }
    // Objects have no short form but what they print, and `1/2` for a fraction is no division.
    if let (Seen::Opaque(opaque), remark) = (actual, actual.remark())
        && opaque.datum.any(&|part| matches!(part, Datum::Object(..)))
        && let Some(own) = [remark, Some(&opaque.text(program))]
            .into_iter()
            .flatten()
            .find(|own| is_same_text(own, text, &opaque.datum))
    {
        return Ok(Expected::Text(own.into()));
    }
    value(program, text, ty, context, actual, None).or_else(|error| match actual {
        _ if ty.unboxed().is_some() || matches!(program.shape(ty), Shape::Enum(_)) || *ty == Type::STRING => Err(error),
        _ if ty.class().is_some_and(|class| program.temporal(class).is_some()) => Err(error),
        _ if typed::is_code(text) || error.message.code.starts_with("typed.") => Err(error),
        Seen::Value(datum) if datum.show(program) == text => Ok(actual.clone().into()),
        _ => Ok(Expected::Text(text.into())),
    })
}

/// Whether `text` is `own`, which shows `datum`, but for the spaces in a collection and the order in a set or map.
fn is_same_text(own: &str, text: &str, datum: &Datum) -> bool {
    let blankless = |text: &str| if text.starts_with(['[', '{']) { text.replace(' ', "") } else { text.into() };
    let sorted = |text: &str| {
        let listed = text.strip_prefix(['[', '{'])?.strip_suffix([']', '}'])?;
        let mut items = Vec::from_iter(split_outside(listed, ',').into_iter().map(|item| item.replace(' ', "")));
        items.sort();
        Some(items)
    };
    let count = match datum {
        Datum::Set(items) => Some(items.len()),
        Datum::Map(entries) => Some(entries.len()),
        _ => None,
    };
    blankless(own) == blankless(text)
        || sorted(own).is_some_and(|own| Some(own.len()) == count && Some(own) == sorted(text))
}

fn thrown(program: &Program, name: &str) -> Result<ClassId, Diagnostic> {
    let simple = name.rsplit('.').next().unwrap_or(name);
    let throwable = |class: &ClassId| program.is_subclass(*class, ClassId::THROWABLE);
    program.find_class(name).or_else(|| program.library_class(simple)).filter(throwable).ok_or_else(|| {
        let known = program.classes().filter(|(id, _)| throwable(id)).map(|(_, class)| class.name.as_str());
        Diagnostic::error(msg!("expected.unknown-exception", name = name)).suggest(simple, known)
    })
}

fn value(
    program: &mut Program,
    text: &str,
    ty: &Type,
    context: ClassId,
    actual: &Seen,
    within: Option<f64>,
) -> Result<Expected, Diagnostic> {
    let snippet = typed::result(program, text, ty, actual.datum().unwrap_or(&Datum::Null), context)?;
    let mut machine = Machine::new(program);
    let seen = observe(program, &mut machine, snippet, &mut ()).0;
    let datum = seen.datum().ok_or_else(|| Diagnostic::error(msg!("expected.fails")))?;
    // `0.3 ± 0.1` takes in 0.4, although the two doubles are a little further apart.
    let is_near = |within| seen.is_near(actual, Some(within), &mut Machine::new(program));
    let within = within.map(|within| {
        let wider = within + rounding(datum, within);
        if within > 0.0 && !is_near(within) && is_near(wider) { wider } else { within }
    });
    // `LocalDate.now()` must be exported as it is written, and not as the date that it is here.
    let is_constant = is_comparable(program, datum, ty, true) && !machine.fixed_reads().any();
    Ok(match is_constant && !matches!(actual, Seen::Opaque(_)) || *datum == Datum::Null {
        true => Expected::Like { seen: Seen::Value(datum.clone()), within },
        false => Expected::Java { snippet, seen, within },
    })
}

/// Whether a type is a number, or holds numbers in arrays and lists.
fn is_numeric(program: &Program, ty: &Type) -> bool {
    match program.shape(ty) {
        Shape::Array(element) | Shape::List(element) => is_numeric(program, &element),
        _ => ty.unboxed().is_some_and(|primitive| !matches!(primitive, Primitive::Boolean | Primitive::Char)),
    }
}
