//! Reads, writes and merges objects, arrays and static fields.

use super::Executor;
use crate::logic::{Bool, Int};
use crate::symbolic::heap::{Array, Heap, Object, STATICS};
use crate::symbolic::state::State;
use crate::symbolic::value::{Target, Value};
use partwise_java::ir::Kind;
use partwise_java::{ClassId, ClassKind, Primitive, Type};
use std::rc::Rc;

/// An array is spelled out up to this index; writes beyond it are logged.
const MOST_CELLS: usize = 4096;

impl Executor<'_> {
    pub fn object(&self, heap: &Heap, id: u32) -> Option<Rc<Object>> {
        heap.get(&id).or_else(|| self.shared.heap.get(&id)).cloned()
    }

    pub(super) fn change(
        &mut self,
        state: &mut State,
        id: u32,
        edit: impl FnOnce(&mut Self, &mut Object),
    ) -> Option<()> {
        self.cut_unusual(state, self.shared.shareable.contains(&id).into())?;
        if Rc::strong_count(&state.heap) > 1 {
            self.spend(state.heap.len() / 8);
        }
        let heap = Rc::make_mut(&mut state.heap);
        if let Some(mut object) = heap.remove(&id).or_else(|| self.shared.heap.get(&id).cloned()) {
            if Rc::strong_count(&object) > 1 {
                self.spend(object.cells.len() / 8);
            }
            edit(self, Rc::make_mut(&mut object));
            heap.insert(id, object);
        }
        Some(())
    }

    pub fn allocate(&mut self, state: &mut State, object: Object) -> Target {
        let id = self.shared.number();
        self.spend(object.cells.len() / 8 + state.heap.len() / 16);
        Rc::make_mut(&mut state.heap).insert(id, Rc::new(object));
        Target::Object(id)
    }

    pub fn blank(&mut self, class: ClassId) -> Object {
        let cells = self.program.class(class).slots.iter().map(|&kind| Value::of_word(self.terms, kind, 0)).collect();
        Object { class, cells, array: None }
    }

    pub(super) fn element_type(&self, array_class: ClassId) -> Type {
        if let ClassKind::Array(element) = &self.program.class(array_class).kind {
            element.clone()
        } else {
            Type::OBJECT
        }
    }

    pub(super) fn blank_array(&mut self, class: ClassId, length: Int) -> Object {
        let kind = self.element_type(class).kind();
        let fill = Some(Value::of_word(self.terms, kind, 0));
        Object { class, cells: Vec::new(), array: Some(Array { length, fill, origin: 0, writes: Vec::new() }) }
    }

    pub fn boxed(&mut self, primitive: Primitive, value: Value) -> Target {
        let identity = self.terms.int(self.shared.number().into());
        Target::Boxed { primitive, value, identity }
    }

    pub fn merge_heaps(&mut self, condition: Bool, then: &Heap, otherwise: &Heap) -> Heap {
        if Rc::ptr_eq(then, otherwise) {
            return then.clone();
        }
        self.spend((then.len() + otherwise.len()) / 4);
        let ids = then.keys().chain(otherwise.keys().filter(|id| !then.contains_key(id)));
        let merged = ids.filter_map(|&id| match (self.object(then, id), self.object(otherwise, id)) {
            (Some(a), Some(b)) if !Rc::ptr_eq(&a, &b) => Some((id, Rc::new(self.merge_objects(condition, &a, &b)))),
            (a, b) => Some((id, a.or(b)?)),
        });
        Rc::new(merged.collect())
    }

    fn merge_objects(&mut self, condition: Bool, then: &Object, otherwise: &Object) -> Object {
        if then.array.as_ref().map(|array| array.origin) != otherwise.array.as_ref().map(|array| array.origin) {
            return self.havoc_array(then);
        }
        let fill = then.array.as_ref().and_then(|array| array.fill.clone()).unwrap_or(Value::Unset);
        let count = then.cells.len().max(otherwise.cells.len());
        self.spend(count / 4);
        let cells = (0..count)
            .map(|at| {
                self.merge(condition, then.cells.get(at).unwrap_or(&fill), otherwise.cells.get(at).unwrap_or(&fill))
            })
            .collect();
        let array = then.array.as_ref().zip(otherwise.array.as_ref()).map(|(a, b)| {
            let common = a.writes.iter().zip(&b.writes).take_while(|(a, b)| a == b).count();
            let mut writes = a.writes[..common].to_vec();
            for (side, later) in [(condition, &a.writes[common..]), (!condition, &b.writes[common..])] {
                writes.extend(later.iter().map(|(when, at, value)| (self.terms.and(side, *when), *at, value.clone())));
            }
            Array { fill: a.fill.clone(), writes, ..*a }
        });
        Object { class: then.class, cells, array }
    }

    /// What a reference may point to on this path. Runs in which that is not modelled are cut.
    pub(super) fn known_targets(&mut self, state: &mut State, reference: &Value) -> Option<Vec<(Bool, Target)>> {
        let mut targets = Vec::with_capacity(reference.targets().len());
        self.spend(reference.targets().len() / 2);
        for (when, target) in reference.targets() {
            match (self.settle(state.path, *when), target) {
                (Bool::FALSE, _) => {}
                (when, Target::Unknown) => self.follow_only(state, !when)?,
                (when, _) => targets.push((when, target.clone())),
            }
        }
        Some(targets)
    }

    /// The same after a null check, so there is at least one.
    pub(super) fn dereference(&mut self, state: &mut State, reference: &Value) -> Option<Vec<(Bool, Target)>> {
        let mut targets = self.known_targets(state, reference)?;
        let present = self.terms.any(targets.iter().map(|(when, _)| *when));
        self.require(state, present, ClassId::NULL_POINTER)?;
        if let [(only, _)] = &mut targets[..] {
            *only = Bool::TRUE;
        }
        Some(targets)
    }

    /// The objects that a reference points to, after a null check.
    pub(super) fn objects(&mut self, state: &mut State, reference: &Value) -> Option<Vec<(Bool, u32, Rc<Object>)>> {
        let targets = self.dereference(state, reference)?;
        let objects = targets.into_iter().filter_map(|(when, target)| match target {
            Target::Object(id) => Some((when, id, self.object(&state.heap, id)?)),
            _ => None,
        });
        let objects: Vec<_> = objects.collect();
        if objects.is_empty() { self.give_up(state) } else { Some(objects) }
    }

    pub fn class_of(&self, heap: &Heap, target: &Target) -> ClassId {
        match target {
            Target::Object(id) => self.object(heap, *id).map_or(ClassId::OBJECT, |object| object.class),
            Target::Boxed { primitive, .. } => primitive.wrapper(),
            Target::Text(_) => ClassId::STRING,
            Target::Unknown => ClassId::OBJECT,
        }
    }

    /// When the reference is null or an instance of `class`, and what it then points to.
    pub(super) fn cast(&mut self, state: &mut State, reference: &Value, class: ClassId) -> Option<(Bool, Value)> {
        if class == ClassId::OBJECT {
            return Some((Bool::TRUE, reference.clone()));
        }
        let targets = self.known_targets(state, reference)?;
        let (fitting, others): (Vec<_>, Vec<_>) = targets
            .into_iter()
            .partition(|(_, target)| self.program.is_subclass(self.apparent_class(&state.heap, target), class));
        let misfit = self.terms.any(others.iter().map(|(when, _)| *when));
        Some((!misfit, if others.is_empty() { reference.clone() } else { Value::Reference(fitting.into()) }))
    }

    pub fn field(&mut self, state: &mut State, reference: &Value, slot: usize) -> Option<Value> {
        let cases = self.dereference(state, reference)?.into_iter().filter_map(|(when, target)| match target {
            Target::Object(id) => Some((when, self.object(&state.heap, id)?.cells.get(slot)?.clone())),
            Target::Boxed { value, .. } => Some((when, value)),
            Target::Text(_) | Target::Unknown => None,
        });
        let cases: Vec<_> = cases.collect();
        if cases.is_empty() { self.give_up(state) } else { Some(self.pick(cases)) }
    }

    pub fn set_field(&mut self, state: &mut State, reference: &Value, slot: usize, value: &Value) -> Option<()> {
        let ids: Vec<_> = self.objects(state, reference)?.into_iter().map(|(when, id, _)| (when, id)).collect();
        for (when, id) in ids {
            if self.shared.frozen.contains(&id) {
                self.follow_only(state, !when)?;
            }
            self.change(state, id, |this, object| {
                if let Some(cell) = object.cells.get_mut(slot) {
                    *cell = this.merge(when, value, cell);
                }
            })?;
        }
        Some(())
    }

    /// The object that holds a static field.
    pub fn static_holder(&mut self, slot: u32) -> Value {
        let kind = self.program.statics().get(slot as usize).copied().unwrap_or(Kind::Reference);
        let cells = vec![Value::of_word(self.terms, kind, 0)];
        let holder = Rc::new(Object { class: ClassId::OBJECT, cells, array: None });
        self.shared.heap.entry(STATICS + slot).or_insert(holder);
        Value::to(Target::Object(STATICS + slot))
    }

    pub(super) fn array_length(&mut self, state: &mut State, array: &Value) -> Option<Int> {
        let objects = self.objects(state, array)?;
        let lengths =
            objects.iter().filter_map(|(when, _, object)| Some((*when, Value::Int(object.array.as_ref()?.length))));
        Some(self.pick(lengths.collect()).int(self.terms))
    }

    pub(super) fn require_index(&mut self, state: &mut State, index: Int, length: Int, class: ClassId) -> Option<()> {
        for fact in [self.terms.at_least(index, 0), self.terms.less(index, length)] {
            self.require(state, fact, class)?;
        }
        Some(())
    }

    /// The value at `index` among `cells`, or `beyond` after them.
    pub(super) fn cell_at(&mut self, cells: &[Value], beyond: Value, index: Int) -> Value {
        let (least, greatest) = self.terms.range(index);
        let reachable = least.max(0)..(greatest + 1).min(cells.len() as i128);
        let mut found = if greatest < cells.len() as i128 { Value::Unset } else { beyond };
        self.spend((reachable.end - reachable.start).max(0) as usize / 2);
        for at in reachable.rev() {
            if cells[at as usize] != found {
                let here = self.terms.has_value(index, at);
                found = self.merge(here, &cells[at as usize], &found);
            }
        }
        found
    }

    /// An element at an index within the bounds, and when it is modelled.
    pub(super) fn peek(&mut self, object: &Object, index: Int) -> (Value, Bool) {
        let Some(array) = &object.array else { return (Value::Unset, Bool::FALSE) };
        let beyond =
            array.fill.clone().or_else(|| self.is_sequence(array.origin).then(|| self.item(array.origin, index)));
        let complete = beyond.is_some() || self.terms.range(array.length).1 <= object.cells.len() as i128;
        let mut known = if complete { Bool::TRUE } else { self.terms.at_most(index, object.cells.len() as i128 - 1) };
        let mut value = self.cell_at(&object.cells, beyond.unwrap_or(Value::Unset), index);
        self.spend(array.writes.len());
        for (when, at, written) in &array.writes {
            let same = self.terms.equal(*at, index);
            let hit = self.terms.and(*when, same);
            (value, known) = (self.merge(hit, written, &value), self.terms.or(known, hit));
        }
        (value, known)
    }

    /// The element of each of `arrays` at an index within the bounds. Runs that `need` one that is not modelled are
    /// cut.
    pub(super) fn element(&mut self, state: &mut State, array: &Value, index: Int, need: Bool) -> Option<Value> {
        let mut cases = Vec::new();
        for (when, _, object) in self.objects(state, array)? {
            let (value, known) = self.peek(&object, index);
            let fine = self.terms.any([!when, !need, known]);
            self.follow_only(state, fine)?;
            cases.push((when, value));
        }
        Some(self.pick(cases))
    }

    /// Writes at an index within the bounds, where `condition` holds.
    pub(super) fn set_element(
        &mut self,
        state: &mut State,
        array: &Value,
        index: Int,
        value: &Value,
        condition: Bool,
    ) -> Option<()> {
        let ids: Vec<_> = self.objects(state, array)?.into_iter().map(|(when, id, _)| (when, id)).collect();
        let fixed = self.terms.constant(index).and_then(|at| usize::try_from(at).ok()).filter(|&at| at < MOST_CELLS);
        for (when, id) in ids {
            let when = self.terms.and(when, condition);
            self.change(state, id, |this, Object { cells, array, .. }| {
                let Some(array) = array else { return };
                let direct = fixed.filter(|_| array.writes.is_empty());
                if let (Some(at), Some(fill)) = (direct, &array.fill) {
                    cells.resize(cells.len().max(at + 1), fill.clone());
                }
                match direct.and_then(|at| cells.get_mut(at)) {
                    Some(cell) => *cell = this.merge(when, value, cell),
                    None => array.writes.push((when, index, value.clone())),
                }
            })?;
        }
        Some(())
    }

    /// Throws `ArrayStoreException` unless the array can hold the value.
    pub(super) fn require_storable(&mut self, state: &mut State, array: &Value, value: &Value) -> Option<()> {
        if value.targets().is_empty() {
            return Some(());
        }
        self.cut_unusual_store(state, array)?;
        for (when, _, object) in self.objects(state, array)? {
            let element = self.element_type(object.class);
            let class = match &element {
                Type::Array(inner) => self.program.array_class(inner),
                other => other.class(),
            };
            let Some(class) = class else { return self.give_up(state) };
            let fits = self.cast(state, value, class)?.0;
            let fine = self.terms.or(!when, fits);
            self.require(state, fine, ClassId::ARRAY_STORE)?;
        }
        Some(())
    }

    /// How many steps a copy of `count` items is spelled out for. Runs that copy more are cut.
    pub(super) fn extent(&mut self, state: &mut State, count: Int) -> Option<i128> {
        let greatest = self.terms.range(count).1;
        let limit = if self.terms.is_wide(count) { 2 * i128::from(self.shared.size) + 4 } else { MOST_CELLS as i128 };
        let fits = self.terms.at_most(count, limit);
        self.follow_only(state, fits)?;
        Some(greatest.min(limit))
    }

    /// `count` elements from `start` on. Those past `count` have no meaning.
    pub(super) fn elements(&mut self, state: &mut State, array: &Value, start: Int, count: Int) -> Option<Vec<Value>> {
        let mut values = Vec::new();
        for step in 0..self.extent(state, count)? {
            let (index, needed) = (self.terms.offset(start, step), self.terms.at_least(count, step + 1));
            if self.settle(state.path, needed) == Bool::FALSE {
                break;
            }
            values.push(self.element(state, array, index, needed)?);
            self.keep_going(state)?;
        }
        Some(values)
    }
}
