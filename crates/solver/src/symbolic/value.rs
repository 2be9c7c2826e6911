//! What a register, field or element holds during a symbolic run.

use super::real::Real;
use crate::logic::{Bool, Int, Terms};
use partwise_java::Primitive;
use partwise_java::ir::{Kind, Word};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// Not written yet, so never read.
    Unset,
    Bool(Bool),
    Int(Int),
    Real(Real),
    /// What it may point to, and when. At most one of the conditions holds; if none does, it is null.
    Reference(Rc<[(Bool, Target)]>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Object(u32),
    /// `identity` numbers the boxing that made it.
    Boxed {
        primitive: Primitive,
        value: Value,
        identity: Int,
    },
    Text(Rc<Text>),
    /// Something that is not null and not modelled. A run that looks at it is cut.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Text {
    pub identity: Identity,
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Identity {
    /// One object with all other interned strings of the same contents. A literal has its number.
    Interned(Option<u32>),
    /// Of an input: interned, unless the flag says that it is a copy.
    Input(Bool),
    Own(u32),
    /// It may or may not be the string that it was made from.
    Unsure,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    Units(Units),
    Decimal(Int),
    /// Contents that are not modelled. Two with the same operands are equal.
    Unknown(Rc<[Value]>),
    /// The start of a sequence of the unbounded encoding.
    Free {
        id: u32,
        length: Int,
    },
}

/// A length and the first characters. Characters past the length mean nothing; those past `known` are not modelled.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Units {
    pub length: Int,
    pub known: Rc<[Value]>,
}

impl Value {
    pub fn null() -> Value {
        Value::Reference([].into())
    }

    pub fn pointing(present: Bool, target: Target) -> Value {
        Value::Reference([(present, target)].into())
    }

    pub fn to(target: Target) -> Value {
        Value::pointing(Bool::TRUE, target)
    }

    /// A string that may or may not be the object that it was made from.
    pub fn contents(pieces: &[Piece]) -> Value {
        Value::to(Target::Text(Rc::new(Text { identity: Identity::Unsure, pieces: pieces.to_vec() })))
    }

    pub fn of_word(terms: &mut Terms, kind: Kind, word: Word) -> Value {
        match kind {
            Kind::Boolean => Value::Bool((word != 0).into()),
            Kind::Float | Kind::Double => Value::Real(Real::of_word(terms, kind, word)),
            Kind::Reference => Value::null(),
            Kind::Int | Kind::Long | Kind::Exact(_) => Value::Int(terms.int((word as i64).into())),
        }
    }

    /// The bits of a primitive that is the same for every input.
    pub fn word(&self, terms: &Terms, kind: Kind) -> Option<Word> {
        match self {
            Value::Bool(holds) => holds.constant().map(Word::from),
            Value::Int(x) => terms.constant(*x).map(|value| value as Word),
            Value::Real(x) => x.constant(terms).map(|value| Real::word(kind, value)),
            Value::Unset | Value::Reference(_) => None,
        }
    }

    pub fn bool(&self) -> Bool {
        if let Value::Bool(holds) = self { *holds } else { Bool::FALSE }
    }

    pub fn int(&self, terms: &mut Terms) -> Int {
        match self {
            Value::Int(x) => *x,
            other => terms.indicator(other.bool()),
        }
    }

    pub fn real(&self, terms: &mut Terms) -> Real {
        if let Value::Real(x) = self { *x } else { Real::of_word(terms, Kind::Double, 0) }
    }

    pub fn targets(&self) -> &[(Bool, Target)] {
        if let Value::Reference(targets) = self { targets } else { &[] }
    }

    pub fn is_null(&self, terms: &mut Terms) -> Bool {
        !terms.any(self.targets().iter().map(|(when, _)| *when))
    }
}
