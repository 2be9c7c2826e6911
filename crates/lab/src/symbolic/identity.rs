//! `==` on references.

use super::{
    Executor,
    flow::Flow,
    value::{Target, Value},
};
use crate::logic::Bool;
use partwise_java::{ClassId, Origin, Primitive};

impl Executor<'_> {
    /// Whether two references are the same object, as `==` asks.
    pub(super) fn identical(&mut self, flow: &mut Flow, a: &Value, b: &Value) -> Option<Bool> {
        let nulls = [a.is_null(self.terms), b.is_null(self.terms)];
        let mut same = self.terms.all(nulls);
        if a.targets().is_empty() || b.targets().is_empty() {
            return Some(same);
        }
        let (first, second) = (self.known_targets(flow, a)?, self.known_targets(flow, b)?);
        self.spend(first.len() * second.len() / 8);
        for (when, x) in &first {
            for (and_when, y) in &second {
                let both = self.terms.and(*when, *and_when);
                let equal = match (x, y) {
                    (
                        Target::Boxed { primitive, value, identity },
                        Target::Boxed { primitive: other, value: v, identity: its },
                    ) if primitive == other => {
                        let (one_boxing, cached) =
                            (self.terms.equal(*identity, *its), self.share_a_box(*primitive, value, v));
                        self.terms.or(one_boxing, cached)
                    }
                    (Target::Text(x), Target::Text(y)) => self.identical_texts(flow, x, y, both)?,
                    _ => (x == y).into(),
                };
                if self.could_be_aliases(flow, x, y) {
                    let doubtful = self.terms.all([self.guard(flow.path), both]);
                    self.alias_matters = self.terms.or(self.alias_matters, doubtful);
                }
                let here = self.terms.and(both, equal);
                same = self.terms.or(same, here);
            }
        }
        Some(same)
    }

    /// Whether the user's own `==` might see one object where a caller passes the same one twice.
    fn could_be_aliases(&self, flow: &Flow, x: &Target, y: &Target) -> bool {
        let in_source = self.calls.last().is_some_and(|call| self.program.method(call.0).origin == Origin::Source);
        let class = self.class_of(&flow.heap, x);
        let is_value = class == ClassId::STRING || class.unboxed().is_some();
        in_source
            && x != y
            && class == self.class_of(&flow.heap, y)
            && (is_value || self.shared.aliased.contains(&class))
    }

    fn share_a_box(&mut self, primitive: Primitive, a: &Value, b: &Value) -> Bool {
        if matches!(primitive, Primitive::Float | Primitive::Double) {
            return Bool::FALSE;
        }
        let (x, y) = (a.int(self.terms), b.int(self.terms));
        let facts = [self.terms.equal(x, y), self.terms.within(x, -128, 127)];
        self.terms.all(facts)
    }
}
