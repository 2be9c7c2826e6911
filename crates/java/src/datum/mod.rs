//! Values as plain trees that belong to no heap: what goes into a run and what comes out.

mod objects;
mod printing;
mod script;
mod temporal;
mod variables;

pub(crate) use printing::quoted;
pub use script::Script;
pub use temporal::{Temporal, TemporalKind, day_number, month_number};

use crate::{ClassId, MethodId, MethodKind, Origin, Primitive, Program, Type, ir::Word};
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
    /// A new object after these steps.
    Changed(Box<Datum>, Vec<Step>),
    /// A second reference to an object in the same inputs. The objects that [are made](Datum::made_class) are numbered
    /// from 0, in the order in which their constructors or factories return.
    Same(u32),
    /// Any other object that came out of a run, slot by slot. It can go back in, but has no Java expression.
    Object(ClassId, Vec<Datum>),
    /// Where a result was cut off because it is cyclic or huge. It cannot go back in.
    Cut,
}

/// Something that a test does to an object.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Step {
    pub member: Member,
    pub arguments: Vec<Datum>,
    /// Whether the test goes on if the call throws, as after a wrong PIN.
    pub may_throw: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Member {
    /// A class, and a position among its fields. It is assigned the one argument.
    Field(ClassId, usize),
    Method(MethodId),
    /// The collection in such a field is given an element, or the map or array there a key and a value.
    InField(ClassId, usize),
    /// The same for the one that a method without parameters returns.
    InResult(MethodId),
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

    /// The class of the source that this very datum makes an object of, by a constructor or a static method.
    pub fn made_class(&self, program: &Program) -> Option<ClassId> {
        let Datum::Call(maker, _) = self else { return None };
        let maker = program.method(*maker);
        let class = if maker.kind == MethodKind::Constructor { maker.class } else { maker.result.class()? };
        (maker.origin != Origin::Snippet && program.class(class).origin == Origin::Source).then_some(class)
    }

    /// The data directly within it, in the order in which they are built.
    pub fn parts(&self) -> Vec<&Datum> {
        match self {
            Datum::Array(_, items) | Datum::List(items) | Datum::Set(items) => items.iter().collect(),
            Datum::Call(_, items) | Datum::Object(_, items) => items.iter().collect(),
            Datum::Map(entries) => entries.iter().flat_map(|(key, value)| [key, value]).collect(),
            Datum::Changed(made, steps) => {
                [&**made].into_iter().chain(steps.iter().flat_map(|s| &s.arguments)).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn parts_mut(&mut self) -> Vec<&mut Datum> {
        match self {
            Datum::Array(_, items) | Datum::List(items) | Datum::Set(items) => items.iter_mut().collect(),
            Datum::Call(_, items) | Datum::Object(_, items) => items.iter_mut().collect(),
            Datum::Map(entries) => entries.iter_mut().flat_map(|(key, value)| [key, value]).collect(),
            Datum::Changed(made, steps) => {
                [&mut **made].into_iter().chain(steps.iter_mut().flat_map(|step| &mut step.arguments)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether it, or anything within it, passes the test.
    pub fn any(&self, test: &impl Fn(&Datum) -> bool) -> bool {
        test(self) || self.parts().into_iter().any(|part| part.any(test))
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
