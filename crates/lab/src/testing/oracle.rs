//! Expected results: typed by the user, or taken from a reference method.

use super::nearness::{is_near, is_number};
use super::{Seen, is_comparable, observe};
use crate::tokens::tokens;
use partwise_java::ir::{Args, Instr, Word};
use partwise_java::{ClassId, Datum, Machine, MethodId, Primitive, Program, Shape, Type};
use partwise_message::{Diagnostic, msg};

#[derive(Clone, Debug, PartialEq)]
pub struct Expected {
    pub seen: Seen,
    /// The distance allowed, if the user gave one.
    pub within: Option<f64>,
}

impl From<Seen> for Expected {
    fn from(seen: Seen) -> Self {
        Expected { seen, within: None }
    }
}

impl Expected {
    /// Reads what the user expects of a test whose type is `ty`: a Java expression, the value as it is shown,
    /// `throws Name`, `returns`, or numbers with `± distance`. Spans are into `text`.
    pub fn read(
        program: &mut Program,
        text: &str,
        ty: &Type,
        context: ClassId,
        actual: &Seen,
    ) -> Result<Expected, Diagnostic> {
        let text = text.trim();
        let is_text = matches!(actual, Seen::Value(Datum::String(_)) | Seen::Printed(_));
        let blankless = |text: &str| text.replace(' ', "");
        let shown = actual.show(program);
        if actual.ended()
            && (text == shown || !is_text && text.starts_with(['[', '{']) && blankless(text) == blankless(&shown))
        {
            return Ok(actual.clone().into());
        }
        if let Some(name) = text.strip_prefix("throws ") {
            return thrown(program, name.trim()).map(|class| Seen::Thrown { class, message: None }.into());
        }
        if *ty == Type::Void {
            return match value(program, text, &Type::STRING, context) {
                _ if text == "returns" => Ok(Seen::Nothing.into()),
                Ok(Seen::Value(Datum::String(units))) => Ok(Seen::Printed(String::from_utf16_lossy(&units)).into()),
                _ => Err(Diagnostic::error(msg!("expected.no-value")).hint(msg!("expected.no-value-hint"))),
            };
        }
        if is_numeric(program, ty)
            && let Some((middle, distance)) = ["±", "+/-", "+-"].iter().find_map(|sign| text.split_once(sign))
        {
            let within = distance.trim().parse().ok().filter(|&distance: &f64| distance.is_finite() && distance >= 0.0);
            let within = within.ok_or_else(|| Diagnostic::error(msg!("expected.distance", text = distance.trim())))?;
            return Ok(Expected { seen: value(program, middle.trim(), ty, context)?, within: Some(within) });
        }
        value(program, text, ty, context).map(Expected::from)
    }

    pub fn accepts(&self, program: &Program, actual: &Seen) -> bool {
        match (&self.seen, actual) {
            (Seen::Thrown { class: wanted, .. }, Seen::Thrown { class, .. }) => program.is_subclass(*class, *wanted),
            (Seen::Nothing, Seen::Printed(_)) => true,
            (Seen::Text(text) | Seen::Fields(text), Seen::Text(other) | Seen::Fields(other)) => text == other,
            (Seen::Text(text), Seen::Value(datum)) => *text == datum.show(program),
            (Seen::Value(expected), Seen::Value(datum)) => is_near(expected, datum, self.within),
            (expected, _) => expected.same(actual),
        }
    }
}

fn thrown(program: &Program, name: &str) -> Result<ClassId, Diagnostic> {
    let simple = name.rsplit('.').next().unwrap_or(name);
    let throwable = |class: &ClassId| program.is_subclass(*class, ClassId::THROWABLE);
    program.find_class(name).or_else(|| program.library_class(simple)).filter(throwable).ok_or_else(|| {
        let known = program.classes().filter(|(id, _)| throwable(id)).map(|(_, class)| class.name.as_str());
        Diagnostic::error(msg!("expected.unknown-exception", name = name)).suggest(simple, known)
    })
}

/// The value of `text` as a `ty`.
fn value(program: &mut Program, text: &str, ty: &Type, context: ClassId) -> Result<Seen, Diagnostic> {
    let constants = ty.class().map_or(&[][..], |class| &program.class(class).constants);
    if let (Some(class), Some(ordinal)) = (ty.class(), constants.iter().position(|name| name == text)) {
        return Ok(Seen::Value(Datum::Enum(class, ordinal as u32)));
    }
    let constants = constants.to_vec();
    if let Some(numbers) = numbers(program, text, ty) {
        return Ok(Seen::Value(numbers));
    }
    match program.add_expression(text, &[], Some(ty), Some(context)) {
        Ok(snippet) => match observe(program, &mut Machine::new(program), snippet, &mut ()).0 {
            seen @ (Seen::Value(_) | Seen::Text(_) | Seen::Fields(_)) => Ok(seen),
            _ => Err(Diagnostic::error(msg!("expected.fails"))),
        },
        Err(_) if *ty == Type::STRING && !text.starts_with('"') => Ok(Seen::Value(Datum::string(text))),
        Err(error) if !constants.is_empty() => Err(error.suggest(text, constants.iter().map(String::as_str))),
        Err(error) if ty.unboxed().is_some() || *ty == Type::STRING || looks_like_code(text) => Err(error),
        Err(_) => Ok(Seen::Text(text.to_owned())),
    }
}

/// The type of the elements of an array or list.
fn element(program: &Program, ty: &Type) -> Option<Type> {
    match program.shape(ty) {
        Shape::Array(element) => Some(element),
        Shape::List(element) if program.is_subclass(ty.class()?, ClassId::LIST) => Some(element),
        _ => None,
    }
}

/// Whether a type is a number, or holds numbers in arrays and lists.
fn is_numeric(program: &Program, ty: &Type) -> bool {
    ty.unboxed().is_some_and(is_number) || element(program, ty).is_some_and(|inner| is_numeric(program, &inner))
}

/// A number without a suffix, or an array or list of such as it is shown: `[[0.5, 1], []]`.
fn numbers(program: &Program, text: &str, ty: &Type) -> Option<Datum> {
    let text = text.trim();
    let Some(inner) = element(program, ty) else {
        // A decimal comma will do, unless it may be that of a thousand.
        let with_point = text.split_once(',').filter(|(_, decimals)| decimals.len() != 3);
        let fraction = with_point.map_or(text.into(), |(whole, decimals)| format!("{whole}.{decimals}"));
        return match ty.unboxed().filter(|&primitive| is_number(primitive))? {
            Primitive::Float => fraction.parse().ok().map(Datum::float),
            Primitive::Double => fraction.parse().ok().map(Datum::double),
            whole => {
                let (least, greatest) = whole.range()?;
                let is_plain = |number: &i64| (least..=greatest).contains(number) && number.to_string() == text;
                text.parse().ok().filter(is_plain).map(|number| Datum::Primitive(whole, number as Word))
            }
        };
    };
    let mut depth = 0;
    let separates = |letter| {
        depth += i32::from(letter == '[') - i32::from(letter == ']');
        letter == ',' && depth == 0
    };
    let listed = text.strip_prefix('[')?.strip_suffix(']')?.trim();
    let items = listed.split_terminator(separates).map(|item| numbers(program, item, &inner)).collect::<Option<_>>()?;
    let datum = if let Type::Array(_) = ty { Datum::Array(inner, items) } else { Datum::List(items) };
    (is_numeric(program, ty) && is_comparable(program, &datum, ty, true)).then_some(datum)
}

/// Whether `text` is more likely a mistyped expression than a value as Java prints it.
fn looks_like_code(text: &str) -> bool {
    matches!(tokens(text).iter().map(|token| token.text).collect::<Vec<_>>()[..], ["new", ..] | [_, ".", _, "(", ..])
}

/// The program in which the `tests` call `reference` wherever they called `function`, and the tests that do.
///
/// The two take the same parameters, and the reference is static or else both are methods of one class.
pub fn redirected(
    program: &Program,
    tests: &[MethodId],
    function: MethodId,
    reference: Option<MethodId>,
) -> (Program, Vec<MethodId>) {
    let (mut program, mut changed) = (program.clone(), Vec::new());
    let Some(reference) = reference else { return (program, changed) };
    let skipped = u16::from(program.method(function).has_this() && !program.method(reference).has_this());
    for &test in tests {
        let mut edits = Vec::new();
        for (pc, instr) in (0..).zip(&program.method(test).body.code) {
            if let Instr::Call { method, args, dst } | Instr::CallVirtual { method, args, dst } = *instr
                && method == function
            {
                let args = Args { start: args.start + u32::from(skipped), count: args.count - skipped };
                edits.push((pc, Instr::Call { method: reference, args, dst }));
            }
        }
        if !edits.is_empty() {
            program = program.patched(test, &edits);
            changed.push(test);
        }
    }
    (program, changed)
}
