//! Values as plain trees that belong to no heap: what goes into a run and what comes out.

mod printing;

pub(crate) use printing::quoted;

use crate::{ClassId, MethodId, Primitive, Type, ir::Word};
use serde::{Deserialize, Serialize};

/// A datum is read together with a declared type, which decides whether a number is boxed and which class a collection
/// has (`ArrayList`, `LinkedHashSet` and `LinkedHashMap` where they fit). Equality is structural: NaN equals NaN, 0.0
/// differs from -0.0, and order counts; [`Datum::same`] ignores the order in sets and maps.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Datum {
    /// Also the result of a `void` method.
    Null,
    /// A primitive or its box.
    Primitive(Primitive, Word),
    String(Vec<u16>),
    /// The element type, and the elements.
    Array(Type, Vec<Datum>),
    /// A list, queue, deque or stack, in the order of iteration.
    List(Vec<Datum>),
    Set(Vec<Datum>),
    Map(Vec<(Datum, Datum)>),
    /// An enum and an ordinal.
    Enum(ClassId, u32),
    /// What a constructor, static method or snippet gives for these arguments. Records come out of a run like this.
    Call(MethodId, Vec<Datum>),
    /// What a constructor gives, once these members have been given these values.
    Changed(Box<Datum>, Vec<(Member, Datum)>),
    /// Any other object that came out of a run, slot by slot. It can go back in, but has no Java expression.
    Object(ClassId, Vec<Datum>),
    /// Where a result was cut off because it is cyclic or huge. It cannot go back in.
    Cut,
}

/// A way to put a value into an object from outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Member {
    /// A class, and a position among its fields.
    Field(ClassId, usize),
    Setter(MethodId),
}

impl Datum {
    pub fn boolean(value: bool) -> Datum {
        Datum::Primitive(Primitive::Boolean, value.into())
    }

    pub fn char(value: u16) -> Datum {
        Datum::Primitive(Primitive::Char, value.into())
    }

    pub fn int(value: i32) -> Datum {
        Datum::Primitive(Primitive::Int, value as Word)
    }

    pub fn long(value: i64) -> Datum {
        Datum::Primitive(Primitive::Long, value as Word)
    }

    pub fn float(value: f32) -> Datum {
        Datum::Primitive(Primitive::Float, if value.is_nan() { 0x7fc0_0000 } else { value.to_bits().into() })
    }

    pub fn double(value: f64) -> Datum {
        Datum::Primitive(Primitive::Double, if value.is_nan() { 0x7ff8 << 48 } else { value.to_bits() })
    }

    pub fn string(text: &str) -> Datum {
        Datum::String(text.encode_utf16().collect())
    }

    /// Equality that ignores the order in sets and maps.
    pub fn same(&self, other: &Datum) -> bool {
        let all_same = |a: &[Datum], b: &[Datum]| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.same(b));
        match (self, other) {
            (Datum::Array(_, a), Datum::Array(_, b)) | (Datum::List(a), Datum::List(b)) => all_same(a, b),
            (Datum::Call(f, a), Datum::Call(g, b)) => f == g && all_same(a, b),
            (Datum::Object(c, a), Datum::Object(d, b)) => c == d && all_same(a, b),
            (Datum::Set(a), Datum::Set(b)) => {
                a == b || a.len() == b.len() && a.iter().all(|a| b.iter().any(|b| a.same(b)))
            }
            (Datum::Map(a), Datum::Map(b)) => {
                a == b || a.len() == b.len() && a.iter().all(|a| b.iter().any(|b| a.0.same(&b.0) && a.1.same(&b.1)))
            }
            _ => self == other,
        }
    }
}
