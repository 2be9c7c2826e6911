//! Equality up to a tolerance. The exported helper `junit/helpers/assertNear.java` decides the same on a JVM.

use partwise_java::{Datum, Primitive};

/// How far a `double` and a `float` may be off, as a share of the expected value. The last digits depend on the order
/// of operations, and for `Math.exp` and its kin on the machine.
const DOUBLE_TOLERANCE: f64 = 1e-12;
const FLOAT_TOLERANCE: f64 = 1e-6;

/// A `float` or `double`, and how far it may be off unless the user says.
pub(crate) fn fraction(datum: &Datum) -> Option<(f64, f64)> {
    let (value, share) = match *datum {
        Datum::Primitive(Primitive::Double, bits) => (f64::from_bits(bits), DOUBLE_TOLERANCE),
        Datum::Primitive(Primitive::Float, bits) => (f32::from_bits(bits as u32).into(), FLOAT_TOLERANCE),
        _ => return None,
    };
    Some((value, if value.is_finite() { value.abs() * share } else { 0.0 }))
}

pub(super) fn is_number(primitive: Primitive) -> bool {
    !matches!(primitive, Primitive::Boolean | Primitive::Char)
}

/// Whether the usual tolerance applies anywhere in a value.
pub(crate) fn has_fraction(datum: &Datum) -> bool {
    match datum {
        Datum::Array(_, items) | Datum::List(items) | Datum::Call(_, items) => items.iter().any(has_fraction),
        Datum::Map(entries) => entries.iter().any(|(_, value)| has_fraction(value)),
        _ => fraction(datum).is_some(),
    }
}

/// The tolerance holds inside arrays, lists, records and the values of maps. Whole numbers have one only `within`.
pub(super) fn is_near(expected: &Datum, actual: &Datum, within: Option<f64>) -> bool {
    let all = |a: &[Datum], b: &[Datum]| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_near(a, b, within));
    match (expected, actual) {
        (Datum::Array(_, a), Datum::Array(_, b)) | (Datum::List(a), Datum::List(b)) => all(a, b),
        (Datum::Call(f, a), Datum::Call(g, b)) => f == g && all(a, b),
        (Datum::Map(a), Datum::Map(b)) => {
            let alike = |a: &(Datum, Datum), b: &(Datum, Datum)| a.0.same(&b.0) && is_near(&a.1, &b.1, within);
            a == b || a.len() == b.len() && a.iter().all(|a| b.iter().any(|b| alike(a, b)))
        }
        (&Datum::Primitive(own, a), &Datum::Primitive(other, b)) if own == other && a != b && is_number(own) => {
            match fraction(expected).zip(fraction(actual)) {
                Some(((a, usual), (b, _))) => (a - b).abs() <= within.unwrap_or(usual),
                None => within.is_some_and(|within| (a as i64).abs_diff(b as i64) as f64 <= within),
            }
        }
        _ => expected.same(actual),
    }
}
