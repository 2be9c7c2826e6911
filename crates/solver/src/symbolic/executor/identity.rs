//! `==` on references.

use super::Executor;
use crate::logic::Bool;
use crate::symbolic::heap::Heap;
use crate::symbolic::state::State;
use crate::symbolic::uninterpreted::Uninterpreted;
use crate::symbolic::value::{Identity, Target, Value};
use partwise_java::{Origin, Primitive};

impl Executor<'_> {
    /// Whether two references are the same object, as `==` asks.
    pub(super) fn identical(&mut self, state: &mut State, a: &Value, b: &Value) -> Option<Bool> {
        let nulls = [a.is_null(self.terms), b.is_null(self.terms)];
        let mut same = self.terms.all(nulls);
        if a.targets().is_empty() || b.targets().is_empty() {
            return Some(same);
        }
        let (first, second) = (self.known_targets(state, a)?, self.known_targets(state, b)?);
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
                    (Target::Text(x), Target::Text(y)) => self.identical_texts(state, x, y, both)?,
                    _ => (x == y).into(),
                };
                let is_shared = self.are_one_input(x, y);
                let equal = self.terms.or(equal, is_shared);
                let here = self.terms.and(both, equal);
                same = self.terms.or(same, here);
            }
        }
        Some(same)
    }

    /// When two inputs are one object that a caller has passed twice. They then start out alike.
    fn are_one_input(&mut self, x: &Target, y: &Target) -> Bool {
        let heap = Heap::default();
        let class = self.class_of(&heap, x);
        // Of its own classes, the library only asks `==` as a short cut to `equals`.
        let can_tell = !self.is_in_library() || self.program.class(class).origin != Origin::Library;
        let mut is_input = |target: &Target| match target {
            Target::Object(id) => self.shared.shareable.contains(id).into(),
            Target::Text(text) => matches!(text.identity, Identity::Input(_)).into(),
            Target::Boxed { .. } if self.shared.is_unbounded => Bool::TRUE,
            Target::Boxed { identity, .. } => self.terms.at_most(*identity, self.shared.last_input.into()),
            Target::Unknown => Bool::FALSE,
        };
        let facts = [is_input(x), is_input(y), self.is_unusual()];
        if x == y || !can_tell || class != self.class_of(&heap, y) || facts.contains(&Bool::FALSE) {
            return Bool::FALSE;
        }
        let mut pair = [x, y].map(|target| Value::to(target.clone()));
        if !self.shared.applications.contains_key(&(Uninterpreted::Aliasing, pair.to_vec())) {
            pair.reverse();
        }
        let (answer, (differ, unsure)) =
            (self.uninterpreted(Uninterpreted::Aliasing, &pair, 0, 1), self.contents_differ(&heap, &pair[0], &pair[1]));
        let more = [self.terms.at_least(answer, 1), self.terms.or(!differ, unsure)];
        self.terms.all(facts.into_iter().chain(more))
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
