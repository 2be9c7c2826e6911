//! What a register, field or element holds during a symbolic run, and how two such values become one.

use super::reals::Real;
use super::texts::{Identity, Piece, Text};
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

impl super::Executor<'_> {
    /// `then` where `condition` holds, `otherwise` elsewhere.
    pub(super) fn merge(&mut self, condition: Bool, then: &Value, otherwise: &Value) -> Value {
        match (then, otherwise) {
            _ if then == otherwise => then.clone(),
            (Value::Unset, only) | (only, Value::Unset) => only.clone(),
            _ if condition == Bool::TRUE => then.clone(),
            _ if condition == Bool::FALSE => otherwise.clone(),
            (Value::Bool(a), Value::Bool(b)) => Value::Bool(self.terms.select(condition, *a, *b)),
            (Value::Int(x), Value::Int(y)) => Value::Int(self.terms.choose(condition, *x, *y)),
            (Value::Real(x), Value::Real(y)) => Value::Real(self.merge_reals(condition, *x, *y)),
            _ => self.merge_targets(condition, then.targets(), otherwise.targets()),
        }
    }

    fn merge_targets(&mut self, condition: Bool, then: &[(Bool, Target)], otherwise: &[(Bool, Target)]) -> Value {
        self.spend(then.len() * otherwise.len() / 16);
        let mut unmatched: Vec<_> = otherwise.iter().collect();
        let mut merged = Vec::with_capacity(then.len() + otherwise.len());
        for (when, target) in then {
            let partner = unmatched.iter().position(|(_, other)| match (target, other) {
                (Target::Boxed { primitive: a, .. }, Target::Boxed { primitive: b, .. }) => a == b,
                _ => target == other,
            });
            let (other_when, other) =
                partner.map(|at| unmatched.remove(at)).map_or((Bool::FALSE, target), |(a, b)| (*a, b));
            let target = match (target, other) {
                (Target::Boxed { primitive, value, identity }, Target::Boxed { value: other, identity: its, .. }) => {
                    let (value, identity) =
                        (self.merge(condition, value, other), self.terms.choose(condition, *identity, *its));
                    Target::Boxed { primitive: *primitive, value, identity }
                }
                _ => target.clone(),
            };
            merged.push((self.terms.select(condition, *when, other_when), target));
        }
        merged.extend(unmatched.into_iter().map(|(when, target)| (self.terms.and(!condition, *when), target.clone())));
        merged.retain(|(when, _)| *when != Bool::FALSE);
        Value::Reference(merged.into())
    }

    /// The value of the first case that holds; the last needs no condition.
    pub(super) fn pick(&mut self, mut cases: Vec<(Bool, Value)>) -> Value {
        let last = cases.pop().map_or(Value::Unset, |(_, value)| value);
        cases.iter().rev().fold(last, |rest, (when, value)| self.merge(*when, value, &rest))
    }
}
