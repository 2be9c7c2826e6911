//! Merges values where paths join: the result is one value under a condition, and the other elsewhere.

use super::Executor;
use crate::logic::Bool;
use crate::symbolic::value::{Target, Value};

impl Executor<'_> {
    /// `then` where `condition` holds, `otherwise` elsewhere.
    pub fn merge(&mut self, condition: Bool, then: &Value, otherwise: &Value) -> Value {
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
    pub fn pick(&mut self, mut cases: Vec<(Bool, Value)>) -> Value {
        let last = cases.pop().map_or(Value::Unset, |(_, value)| value);
        cases.iter().rev().fold(last, |rest, (when, value)| self.merge(*when, value, &rest))
    }
}
