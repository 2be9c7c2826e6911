//! Expected results: typed by the user, or taken from a reference method.

use super::{Seen, observe};
use crate::tokens::tokens;
use partwise_java::ir::{Args, Instr};
use partwise_java::{ClassId, Datum, Machine, MethodId, Primitive, Program, Type};
use partwise_message::{Diagnostic, msg};

/// How far a `double` and a `float` may be off, as a share of the expected value. The last digits depend on the order
/// of operations, and for `Math.exp` and its kin on the machine.
const DOUBLE_TOLERANCE: f64 = 1e-12;
const FLOAT_TOLERANCE: f64 = 1e-6;

#[derive(Clone, Debug, PartialEq)]
pub struct Expected {
    pub seen: Seen,
    /// The distance allowed, if the user gave one.
    pub within: Option<f64>,
}

/// A `float` or `double`, and its default tolerance.
fn fraction(seen: &Seen) -> Option<(f64, f64)> {
    match *seen {
        Seen::Value(Datum::Primitive(Primitive::Double, bits)) => Some((f64::from_bits(bits), DOUBLE_TOLERANCE)),
        Seen::Value(Datum::Primitive(Primitive::Float, bits)) => {
            Some((f32::from_bits(bits as u32).into(), FLOAT_TOLERANCE))
        }
        _ => None,
    }
}

impl From<Seen> for Expected {
    fn from(seen: Seen) -> Self {
        Expected { seen, within: None }
    }
}

impl Expected {
    /// Reads what the user expects of a test whose type is `ty`: a Java expression, the value as it is shown,
    /// `throws Name`, `returns`, or a number with `± distance`. Spans are into `text`.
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
        if matches!(ty.unboxed(), Some(Primitive::Float | Primitive::Double))
            && let Some((middle, distance)) = ["±", "+/-", "+-"].iter().find_map(|sign| text.split_once(sign))
        {
            let within = distance.trim().parse().ok().filter(|&distance: &f64| distance.is_finite() && distance >= 0.0);
            let within = within.ok_or_else(|| Diagnostic::error(msg!("expected.distance", text = distance.trim())))?;
            return Ok(Expected { seen: value(program, middle.trim(), ty, context)?, within: Some(within) });
        }
        value(program, text, ty, context).map(Expected::from)
    }

    /// How far a `float` or `double` may be off.
    pub fn tolerance(&self) -> Option<f64> {
        let (value, share) = fraction(&self.seen)?;
        Some(self.within.unwrap_or(if value.is_finite() { value.abs() * share } else { 0.0 }))
    }

    pub fn accepts(&self, program: &Program, actual: &Seen) -> bool {
        match (&self.seen, actual) {
            (Seen::Thrown { class: wanted, .. }, Seen::Thrown { class, .. }) => program.is_subclass(*class, *wanted),
            (Seen::Nothing, Seen::Printed(_)) => true,
            (Seen::Text(text) | Seen::Fields(text), Seen::Text(other) | Seen::Fields(other)) => text == other,
            (Seen::Text(text), Seen::Value(datum)) => *text == datum.show(program),
            (expected, _) => {
                let distance = fraction(expected).zip(fraction(actual)).map(|(a, b)| (a.0 - b.0).abs());
                expected.same(actual) || distance.is_some() && distance <= self.tolerance()
            }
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
    // A number needs no suffix.
    let number = match ty.unboxed() {
        Some(Primitive::Long) => text.parse().ok().map(Datum::long),
        Some(Primitive::Float) => text.parse().ok().map(Datum::float),
        Some(Primitive::Double) => text.parse().ok().map(Datum::double),
        _ => None,
    };
    if let Some(number) = number {
        return Ok(Seen::Value(number));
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
