//! Whether two values, each in its own heap, may differ in their contents. Where that cannot be told, they may.

use super::Executor;
use crate::logic::{Bool, Int};
use crate::symbolic::heap::{Heap, Object};
use crate::symbolic::state::State;
use crate::symbolic::value::{Target, Value};
use partwise_java::{ClassId, ClassKind, Origin};
use rustc_hash::FxHashMap;

const DEEPEST: usize = 40;

/// Compares what two runs left behind.
pub struct Comparer<'a, 'b> {
    pub executor: &'b mut Executor<'a>,
    heaps: [Heap; 2],
    /// Pairs of objects that have been compared. One that is being compared counts as alike, which ends cycles.
    known: FxHashMap<(u32, u32), Bool>,
    depth: usize,
}

impl<'a, 'b> Comparer<'a, 'b> {
    pub fn new(executor: &'b mut Executor<'a>, heaps: [Heap; 2]) -> Self {
        Self { executor, heaps, known: FxHashMap::default(), depth: 0 }
    }

    pub fn differ(&mut self, a: &Value, b: &Value) -> Bool {
        let terms = &mut *self.executor.terms;
        match (a, b) {
            (Value::Unset, _) | (_, Value::Unset) => Bool::FALSE,
            (Value::Bool(x), Value::Bool(y)) => terms.xor(*x, *y),
            (Value::Int(x), Value::Int(y)) => !terms.equal(*x, *y),
            (Value::Real(x), Value::Real(y)) => {
                if x == y {
                    Bool::FALSE
                } else {
                    !self.executor.same_real(*x, *y)
                }
            }
            _ => {
                let nulls = [a.is_null(terms), b.is_null(terms)];
                let mut differ = terms.xor(nulls[0], nulls[1]);
                // The same alternatives exclude each other, so only each with itself needs comparing.
                let pairs = a.targets().iter().flat_map(|x| b.targets().iter().map(move |y| (x, y)));
                for ((when, x), (and_when, y)) in pairs.filter(|(x, y)| a != b || x == y) {
                    let both = self.executor.terms.and(*when, *and_when);
                    let unlike = if both == Bool::FALSE { both } else { self.targets_differ(x, y) };
                    let here = self.executor.terms.and(both, unlike);
                    differ = self.executor.terms.or(differ, here);
                }
                differ
            }
        }
    }

    fn targets_differ(&mut self, a: &Target, b: &Target) -> Bool {
        if self.executor.keep_going(&mut State::default()).is_none() {
            return self.unsure(Bool::TRUE);
        }
        match (a, b) {
            (Target::Boxed { primitive, value, .. }, Target::Boxed { primitive: other, value: its, .. })
                if primitive == other =>
            {
                self.differ(value, its)
            }
            (Target::Text(x), Target::Text(y)) => {
                let earlier = std::mem::replace(&mut self.executor.cut, Bool::FALSE);
                let same = self.executor.same_contents(&mut State::default(), x, y, Bool::TRUE).unwrap_or(Bool::FALSE);
                let unsure = std::mem::replace(&mut self.executor.cut, earlier);
                self.unsure(unsure);
                self.executor.terms.or(!same, unsure)
            }
            (&Target::Object(x), &Target::Object(y)) => {
                if let Some(&known) = self.known.get(&(x, y)) {
                    return known;
                }
                let objects = self.executor.object(&self.heaps[0], x).zip(self.executor.object(&self.heaps[1], y));
                let Some((first, second)) = objects.filter(|_| self.depth < DEEPEST) else {
                    return self.unsure(Bool::TRUE);
                };
                self.known.insert((x, y), Bool::FALSE);
                self.depth += 1;
                let differ = if first.cells.is_empty() && first.class == ClassId::CLASS {
                    (x != y).into()
                } else {
                    self.objects_differ(&first, &second)
                };
                self.depth -= 1;
                self.known.insert((x, y), differ);
                differ
            }
            (Target::Unknown, _) | (_, Target::Unknown) => self.unsure(Bool::TRUE),
            _ => Bool::TRUE,
        }
    }

    fn unsure(&mut self, when: Bool) -> Bool {
        self.executor.inexact = self.executor.terms.or(self.executor.inexact, when);
        when
    }

    fn objects_differ(&mut self, a: &Object, b: &Object) -> Bool {
        if a.class != b.class {
            return Bool::TRUE;
        }
        let mut differences = Vec::new();
        if let (Some(first), Some(second)) = (&a.array, &b.array) {
            differences.push(!self.executor.terms.equal(first.length, second.length));
            differences.push(self.elements_differ(a, b, first.length));
        } else {
            let ignored = (a.class == ClassId::ARRAY_LIST).then(|| self.executor.list_slot("modCount"));
            let fields = a.cells.iter().zip(&b.cells).enumerate().filter(|&(slot, _)| Some(slot) != ignored);
            differences.extend(fields.map(|(_, (x, y))| self.differ(x, y)));
        }
        self.executor.terms.any(differences)
    }

    fn elements_differ(&mut self, a: &Object, b: &Object, length: Int) -> Bool {
        let spelled = (0..a.cells.len().max(b.cells.len())).map(|index| self.executor.terms.int(index as i128));
        let mut indices: Vec<_> = spelled.collect();
        let arrays = || [a, b].into_iter().filter_map(|object| object.array.as_ref());
        indices.extend(arrays().flat_map(|array| &array.writes).map(|write| write.1));
        let mut differ = Bool::FALSE;
        // Elements that neither run spelled out are alike if both arrays are new, or both are the same input.
        if a.array.as_ref().map(|array| array.origin) != b.array.as_ref().map(|array| array.origin) {
            let longer = self.executor.terms.at_least(length, a.cells.len().min(b.cells.len()) as i128 + 1);
            differ = self.unsure(longer);
        }
        for index in indices {
            if self.executor.is_exhausted() {
                return self.unsure(Bool::TRUE);
            }
            let ((x, x_known), (y, y_known)) = (self.executor.peek(a, index), self.executor.peek(b, index));
            let unlike = self.differ(&x, &y);
            let terms = &mut *self.executor.terms;
            let (one_unknown, both_known) = (terms.xor(x_known, y_known), terms.and(x_known, y_known));
            let facts =
                [terms.at_least(index, 0), terms.less(index, length), terms.select(both_known, unlike, one_unknown)];
            let here = terms.all(facts);
            differ = terms.or(differ, here);
        }
        differ
    }
}

impl Executor<'_> {
    /// Whether two elements of a set differ, and whether that cannot be told.
    pub fn keys_differ(&mut self, state: &State, a: &Value, b: &Value) -> (Bool, Bool) {
        let is_plain = |target: &Target| {
            let class = self.program.class(self.class_of(&state.heap, target));
            class.origin == Origin::Library || class.kind != ClassKind::Class
        };
        if !a.targets().iter().all(|(_, target)| is_plain(target)) {
            // Objects with the same fields may well be different keys.
            return (Bool::TRUE, Bool::FALSE);
        }
        self.contents_differ(&state.heap, a, b)
    }

    /// Whether two values may differ, and whether that cannot be told.
    pub(super) fn contents_differ(&mut self, heap: &Heap, a: &Value, b: &Value) -> (Bool, Bool) {
        let earlier = std::mem::replace(&mut self.inexact, Bool::FALSE);
        let differ = Comparer::new(self, [heap.clone(), heap.clone()]).differ(a, b);
        (differ, std::mem::replace(&mut self.inexact, earlier))
    }
}
