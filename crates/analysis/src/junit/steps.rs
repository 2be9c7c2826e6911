//! From a test and its expected result to assertions.

use super::access::renamings;
use super::limits::literal;
use super::names::{qualified, qualified_start};
use super::{Row, TestStep};
use crate::testcase::{Call, Expected, Seen, by_fields, fraction, has_equals, has_fraction, is_comparable, rebuilt};

use partwise_java::{Datum, Machine, MethodId, Primitive, Program, Statement, Type, statements};
use partwise_solver::statics::has_static_state;

pub(super) fn string_literal(program: &Program, text: &str) -> String {
    Datum::string(text).to_java(program, &Type::STRING).unwrap_or_default()
}

/// Whether `assertArrayEquals` takes the type in both JUnit 4 and 5.
fn is_plain_array(ty: &Type) -> bool {
    matches!(ty, Type::Array(element) if !matches!(element.primitive(), Some(Primitive::Float | Primitive::Double)))
}

fn is_fraction(ty: &Type) -> bool {
    matches!(ty.unboxed(), Some(Primitive::Float | Primitive::Double))
}

/// The assertion that `actual`, of type `ty`, is `datum`, for which `expected` stands.
fn comparing(
    program: &Program,
    datum: &Datum,
    expected: String,
    actual: &str,
    ty: &Type,
    delta: Option<String>,
) -> TestStep {
    let boxed = |text: &str| format!("new {}[] {{{text}}}", program.jdk_name("Object"));
    match delta {
        Some(delta) if is_fraction(ty) => TestStep::Near { expected, actual: actual.into(), delta },
        _ if delta.is_some() || has_fraction(datum) => TestStep::Alike { expected, actual: actual.into(), delta },
        _ if is_plain_array(ty) => TestStep::ArrayEquals { expected, actual: actual.into() },
        _ if matches!(datum, Datum::Array(..)) => {
            TestStep::ArrayEquals { expected: boxed(&expected), actual: boxed(actual) }
        }
        _ => TestStep::Equals { expected, actual: actual.into() },
    }
}

/// The distance that the user allows, or else the usual one of a lone `float` or `double`.
fn delta(datum: &Datum, within: Option<f64>, ty: &Type) -> Option<String> {
    let suffix = if ty.unboxed() == Some(Primitive::Float) { "f" } else { "" };
    let usual = fraction(datum).filter(|_| is_fraction(ty)).map(|(_, distance)| distance);
    within.or(usual).map(|distance| match within {
        None if distance != 0.0 => format!("{distance:.3e}{suffix}"),
        _ => format!("{distance:?}{suffix}"),
    })
}

impl TestStep {
    /// Whether it does without the helpers of an exported class.
    pub fn is_plain(&self) -> bool {
        match self {
            TestStep::Alike { .. } | TestStep::Prints { .. } => false,
            TestStep::Equals { actual, .. } => !actual.starts_with("fieldsOf("),
            _ => true,
        }
    }

    /// The assertion that `actual`, of type `ty`, is `datum`. None if JUnit cannot compare such values.
    pub fn equals(program: &Program, datum: &Datum, ty: &Type, actual: &str) -> Option<TestStep> {
        is_comparable(program, datum, ty, true).then_some(())?;
        TestStep::value(program, datum, None, ty, actual)
    }

    fn value(program: &Program, datum: &Datum, within: Option<f64>, ty: &Type, actual: &str) -> Option<TestStep> {
        Some(match datum {
            Datum::Null => TestStep::Null(actual.into()),
            Datum::Primitive(_, 0) if *ty == Type::BOOLEAN => TestStep::False(actual.into()),
            _ if *ty == Type::BOOLEAN => TestStep::True(actual.into()),
            _ => comparing(program, datum, literal(program, datum, ty)?, actual, ty, delta(datum, within, ty)),
        })
    }

    /// The assertion that `actual` prints as `text`, or has these fields. What was `seen` of it tells which is meant.
    fn text(program: &Program, text: &str, seen: &Seen, ty: &Type, actual: &str) -> TestStep {
        let is_printed = matches!(seen, Seen::Opaque(opaque)
            if opaque.printed.as_ref().is_some_and(|printed| printed == text || by_fields(program, &opaque.datum) != text));
        let reader = match ty {
            _ if !is_printed => "fieldsOf".to_owned(),
            Type::Array(element) if element.is_reference() => program.jdk_name("Arrays") + ".deepToString",
            Type::Array(_) => program.jdk_name("Arrays") + ".toString",
            _ => program.jdk_name("Objects") + ".toString",
        };
        TestStep::Equals { expected: string_literal(program, text), actual: format!("{reader}({actual})") }
    }

    /// The assertion that `actual` is like `datum`, for which the expression `expected` stands.
    fn alike(program: &Program, datum: &Datum, expected: &str, within: Option<f64>, actual: &str) -> TestStep {
        match within {
            None if has_equals(program, datum) => TestStep::Equals { expected: expected.into(), actual: actual.into() },
            _ => TestStep::Alike {
                expected: expected.into(),
                actual: actual.into(),
                delta: within.map(|it| format!("{it:?}")),
            },
        }
    }

    /// The assertion that `actual`, which has `seen` one thing, sees the `wanted` value.
    fn like(
        program: &Program,
        (wanted, within): (&Seen, Option<f64>),
        seen: &Seen,
        ty: &Type,
        actual: &str,
    ) -> Option<TestStep> {
        let datum = wanted.datum()?;
        let written = match (wanted, seen) {
            (Seen::Value(_), Seen::Opaque(_)) | (Seen::Opaque(_), _) => rebuilt(program, datum)
                .and_then(|made| literal(program, &made, &Type::OBJECT))
                .map(|made| TestStep::alike(program, datum, &made, within, actual)),
            _ => TestStep::value(program, datum, within, ty, actual),
        };
        written.or_else(|| {
            // Equal values can differ as texts, so a test that passes asserts its own.
            let stand_in = if wanted.is_near(seen, within, &mut Machine::new(program)) { seen } else { wanted };
            let text = match stand_in {
                Seen::Opaque(opaque) => opaque.text(program),
                _ => by_fields(program, stand_in.datum()?),
            };
            Some(TestStep::text(program, &text, seen, ty, actual))
        })
    }

    /// Runs `call`, which has been compiled to `snippet`, and asserts what is `expected` of it.
    pub fn checking(
        program: &Program,
        call: &Call,
        snippet: MethodId,
        expected: &Expected,
        seen: &Seen,
    ) -> Vec<TestStep> {
        let ty = &program.method(snippet).result;
        let (mut statements, last) = split(&qualified(program, snippet), *ty != Type::Void);
        let assertion = last.as_ref().and_then(|last| last.value.as_ref()).and_then(|last| match expected {
            Expected::Like { seen: wanted, within } => {
                Some(vec![TestStep::like(program, (wanted, *within), seen, ty, last)?])
            }
            Expected::Text(text) => Some(vec![TestStep::text(program, text, seen, ty, last)]),
            Expected::Java { snippet, seen: wanted, within } => {
                let (building, value) = split(&qualified(program, *snippet), true);
                let alike = |actual| Some(TestStep::alike(program, wanted.datum()?, &value?.value?, *within, actual));
                if building.is_empty() && !has_static_state(program) {
                    return Some(vec![alike(last)?]);
                }
                // The test runs first, and its variables are its own.
                statements.insert(0, program.jdk_name("Object") + " actual$;\n{");
                let opening = [format!("actual$ = {last};\n}}")].into_iter().chain(building).map(TestStep::Statement);
                Some(opening.chain(alike("actual$")).collect())
            }
        });
        if assertion.is_none() {
            statements.extend(last.map(|last| as_statement(program, last)));
        }
        // It is the call that must throw or print, and not what builds its inputs.
        let rest = statements.split_off(split(&call.setup, false).0.len());
        let (setup, code) = (statements.into_iter().map(TestStep::Statement), rest.join("\n"));
        setup
            .chain(match expected {
                Expected::Like { seen: Seen::Thrown { class, .. }, .. } => {
                    vec![TestStep::Throws { class: program.class_name(*class), code }]
                }
                Expected::Like { seen: Seen::Printed(text), .. } => {
                    vec![TestStep::Prints { expected: string_literal(program, text), code }]
                }
                _ => rest.into_iter().map(TestStep::Statement).chain(assertion.into_iter().flatten()).collect(),
            })
            .collect()
    }
}

impl Row {
    /// None unless the test is a plain call of `function` that returns a comparable value or throws.
    pub fn of(
        program: &Program,
        function: MethodId,
        call: &Call,
        snippet: MethodId,
        expected: &Expected,
    ) -> Option<Row> {
        let ((callee, arguments), Expected::Like { seen, within }) = (call.parts.as_ref()?, expected) else {
            return None;
        };
        let (method, ty) = (program.method(function), &program.method(snippet).result);
        let names: Vec<_> = method.parameters.iter().map(|parameter| parameter.name.as_str()).collect();
        let is_renamed = !renamings(program, method.class, &call.code).is_empty();
        if is_renamed || names.iter().any(|name| matches!(*name, "testName" | "expected" | "tolerance")) {
            return None;
        }
        let declared = |ty: &Type, name: &str| format!("{} {name}", program.type_name(&program.input_type(ty)));
        let mut parameters: Vec<_> = method.parameters.iter().map(|each| declared(&each.ty, &each.name)).collect();
        let mut values = arguments.clone();
        let actual = format!("{}({})", qualified_start(program, snippet, callee.len()), names.join(", "));
        let (step, ending) = match seen {
            Seen::Thrown { class, .. } => {
                parameters.push(format!(
                    "{}<? extends {}> expected",
                    program.jdk_name("Class"),
                    program.jdk_name("Throwable")
                ));
                values.push(format!("{}.class", program.class_name(*class)));
                (TestStep::Statement(format!("assertThrows(expected, () -> {actual});")), "Throws")
            }
            Seen::Value(datum) => {
                parameters.push(declared(ty, "expected"));
                values.push(literal(program, datum, ty)?);
                let delta = delta(datum, *within, ty).map(|delta| {
                    parameters.push(format!("{} tolerance", if delta.ends_with('f') { "float" } else { "double" }));
                    values.push(delta);
                    "tolerance".to_owned()
                });
                (comparing(program, datum, "expected".into(), &actual, ty, delta), "Returns")
            }
            _ => return None,
        };
        Some(Row { method: format!("{}{ending}", method.name), parameters, values, steps: vec![step] })
    }
}

/// The statements of a test, each with its semicolon. If it `has_value`, the one that gives that comes apart.
fn split(code: &str, has_value: bool) -> (Vec<String>, Option<Statement>) {
    // Only an array's bare braces compile without being statements.
    let whole = || vec![Statement { text: format!("{code};"), value: Some(code.into()), value_can_stand_alone: false }];
    let mut all = statements(code).unwrap_or_else(whole);
    let last = all.pop_if(|_| has_value);
    (all.into_iter().map(|statement| statement.text).collect(), last)
}

/// A statement that works out the value and drops it. Java lets only some expressions stand alone.
fn as_statement(program: &Program, last: Statement) -> String {
    match last.value {
        Some(value) if last.value_can_stand_alone => format!("{value};"),
        Some(value) => format!("{} unused = {value};", program.jdk_name("Object")),
        None => last.text,
    }
}
