//! Objects, arrays and static fields.

use super::Executor;
use super::flow::Flow;
use super::value::{Target, Value};
use crate::logic::{Bool, Int};
use partwise_java::ir::Kind;
use partwise_java::{ClassId, ClassKind, Primitive, Type};
use std::collections::BTreeMap;
use std::rc::Rc;

/// The objects that a bundle has made or changed. The others are in the world's own heap.
pub type Heap = Rc<BTreeMap<u32, Rc<Object>>>;

/// Static field `n` is the only cell of the object with this number plus `n`.
pub const STATICS: u32 = 1 << 31;

/// An array is spelled out up to this index; writes beyond it are logged.
const MOST_CELLS: usize = 4096;

#[derive(Clone, Debug)]
pub struct Object {
    pub class: ClassId,
    /// The fields, or an array's first elements.
    pub cells: Vec<Value>,
    pub array: Option<Array>,
}

#[derive(Clone, Debug)]
pub struct Array {
    pub length: Int,
    /// The elements after the cells; `None` if they are not modelled.
    pub fill: Option<Value>,
    /// Which input, or which sequence of the unbounded world, those elements come from; 0 if there are none.
    pub origin: u32,
    /// Writes that came after those in the cells, oldest first: when, where, what.
    pub writes: Vec<(Bool, Int, Value)>,
}

impl Executor<'_> {
    pub(super) fn object(&self, heap: &Heap, id: u32) -> Option<Rc<Object>> {
        heap.get(&id).or_else(|| self.shared.heap.get(&id)).cloned()
    }

    pub(super) fn change(&mut self, flow: &mut Flow, id: u32, edit: impl FnOnce(&mut Self, &mut Object)) -> Option<()> {
        self.cut_unusual(flow, self.shared.shareable.contains(&id).into())?;
        if Rc::strong_count(&flow.heap) > 1 {
            self.spend(flow.heap.len() / 8);
        }
        let heap = Rc::make_mut(&mut flow.heap);
        if let Some(mut object) = heap.remove(&id).or_else(|| self.shared.heap.get(&id).cloned()) {
            if Rc::strong_count(&object) > 1 {
                self.spend(object.cells.len() / 8);
            }
            edit(self, Rc::make_mut(&mut object));
            heap.insert(id, object);
        }
        Some(())
    }

    pub(super) fn allocate(&mut self, flow: &mut Flow, object: Object) -> Target {
        let id = self.shared.number();
        self.spend(object.cells.len() / 8 + flow.heap.len() / 16);
        Rc::make_mut(&mut flow.heap).insert(id, Rc::new(object));
        Target::Object(id)
    }

    pub(super) fn blank(&mut self, class: ClassId) -> Object {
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

    pub(super) fn boxed(&mut self, primitive: Primitive, value: Value) -> Target {
        let identity = self.terms.int(self.shared.number().into());
        Target::Boxed { primitive, value, identity }
    }

    pub(super) fn merge_heaps(&mut self, condition: Bool, then: &Heap, otherwise: &Heap) -> Heap {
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
            return self.scrambled(then);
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
    pub(super) fn known_targets(&mut self, flow: &mut Flow, reference: &Value) -> Option<Vec<(Bool, Target)>> {
        let mut targets = Vec::with_capacity(reference.targets().len());
        self.spend(reference.targets().len() / 2);
        for (when, target) in reference.targets() {
            match (self.settle(flow.path, *when), target) {
                (Bool::FALSE, _) => {}
                (when, Target::Unknown) => self.follow_only(flow, !when)?,
                (when, _) => targets.push((when, target.clone())),
            }
        }
        Some(targets)
    }

    /// The same after a null check, so there is at least one.
    pub(super) fn dereference(&mut self, flow: &mut Flow, reference: &Value) -> Option<Vec<(Bool, Target)>> {
        let mut targets = self.known_targets(flow, reference)?;
        let present = self.terms.any(targets.iter().map(|(when, _)| *when));
        self.require(flow, present, ClassId::NULL_POINTER)?;
        if let [(only, _)] = &mut targets[..] {
            *only = Bool::TRUE;
        }
        Some(targets)
    }

    /// The objects that a reference points to, after a null check.
    pub(super) fn objects(&mut self, flow: &mut Flow, reference: &Value) -> Option<Vec<(Bool, u32, Rc<Object>)>> {
        let targets = self.dereference(flow, reference)?;
        let objects = targets.into_iter().filter_map(|(when, target)| match target {
            Target::Object(id) => Some((when, id, self.object(&flow.heap, id)?)),
            _ => None,
        });
        let objects: Vec<_> = objects.collect();
        if objects.is_empty() { self.give_up(flow) } else { Some(objects) }
    }

    pub(super) fn class_of(&self, heap: &Heap, target: &Target) -> ClassId {
        match target {
            Target::Object(id) => self.object(heap, *id).map_or(ClassId::OBJECT, |object| object.class),
            Target::Boxed { primitive, .. } => primitive.wrapper(),
            Target::Text(_) => ClassId::STRING,
            Target::Unknown => ClassId::OBJECT,
        }
    }

    /// When the reference is null or an instance of `class`, and what it then points to.
    pub(super) fn cast(&mut self, flow: &mut Flow, reference: &Value, class: ClassId) -> Option<(Bool, Value)> {
        if class == ClassId::OBJECT {
            return Some((Bool::TRUE, reference.clone()));
        }
        let targets = self.known_targets(flow, reference)?;
        let (fitting, others): (Vec<_>, Vec<_>) = targets
            .into_iter()
            .partition(|(_, target)| self.program.is_subclass(self.apparent_class(&flow.heap, target), class));
        let misfit = self.terms.any(others.iter().map(|(when, _)| *when));
        Some((!misfit, if others.is_empty() { reference.clone() } else { Value::Reference(fitting.into()) }))
    }

    pub(super) fn field(&mut self, flow: &mut Flow, reference: &Value, slot: usize) -> Option<Value> {
        let cases = self.dereference(flow, reference)?.into_iter().filter_map(|(when, target)| match target {
            Target::Object(id) => Some((when, self.object(&flow.heap, id)?.cells.get(slot)?.clone())),
            Target::Boxed { value, .. } => Some((when, value)),
            Target::Text(_) | Target::Unknown => None,
        });
        let cases: Vec<_> = cases.collect();
        if cases.is_empty() { self.give_up(flow) } else { Some(self.pick(cases)) }
    }

    pub(super) fn set_field(&mut self, flow: &mut Flow, reference: &Value, slot: usize, value: &Value) -> Option<()> {
        let ids: Vec<_> = self.objects(flow, reference)?.into_iter().map(|(when, id, _)| (when, id)).collect();
        for (when, id) in ids {
            if self.shared.frozen.contains(&id) {
                self.follow_only(flow, !when)?;
            }
            self.change(flow, id, |this, object| {
                if let Some(cell) = object.cells.get_mut(slot) {
                    *cell = this.merge(when, value, cell);
                }
            })?;
        }
        Some(())
    }

    /// The object that holds a static field.
    pub(super) fn static_holder(&mut self, slot: u32) -> Value {
        let kind = self.program.statics().get(slot as usize).copied().unwrap_or(Kind::Reference);
        let cells = vec![Value::of_word(self.terms, kind, 0)];
        let holder = Rc::new(Object { class: ClassId::OBJECT, cells, array: None });
        self.shared.heap.entry(STATICS + slot).or_insert(holder);
        Value::to(Target::Object(STATICS + slot))
    }

    pub(super) fn array_length(&mut self, flow: &mut Flow, array: &Value) -> Option<Int> {
        let objects = self.objects(flow, array)?;
        let lengths =
            objects.iter().filter_map(|(when, _, object)| Some((*when, Value::Int(object.array.as_ref()?.length))));
        Some(self.pick(lengths.collect()).int(self.terms))
    }

    pub(super) fn require_index(&mut self, flow: &mut Flow, index: Int, length: Int, class: ClassId) -> Option<()> {
        for fact in [self.terms.at_least(index, 0), self.terms.less(index, length)] {
            self.require(flow, fact, class)?;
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
    pub(super) fn element(&mut self, flow: &mut Flow, array: &Value, index: Int, need: Bool) -> Option<Value> {
        let mut cases = Vec::new();
        for (when, _, object) in self.objects(flow, array)? {
            let (value, known) = self.peek(&object, index);
            let fine = self.terms.any([!when, !need, known]);
            self.follow_only(flow, fine)?;
            cases.push((when, value));
        }
        Some(self.pick(cases))
    }

    /// Writes at an index within the bounds, where `condition` holds.
    pub(super) fn set_element(
        &mut self,
        flow: &mut Flow,
        array: &Value,
        index: Int,
        value: &Value,
        condition: Bool,
    ) -> Option<()> {
        let ids: Vec<_> = self.objects(flow, array)?.into_iter().map(|(when, id, _)| (when, id)).collect();
        let fixed = self.terms.constant(index).and_then(|at| usize::try_from(at).ok()).filter(|&at| at < MOST_CELLS);
        for (when, id) in ids {
            let when = self.terms.and(when, condition);
            self.change(flow, id, |this, Object { cells, array, .. }| {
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
    pub(super) fn require_storable(&mut self, flow: &mut Flow, array: &Value, value: &Value) -> Option<()> {
        if value.targets().is_empty() {
            return Some(());
        }
        self.mind_store(flow, array)?;
        for (when, _, object) in self.objects(flow, array)? {
            let element = self.element_type(object.class);
            let class = match &element {
                Type::Array(inner) => self.program.array_class(inner),
                other => other.class(),
            };
            let Some(class) = class else { return self.give_up(flow) };
            let fits = self.cast(flow, value, class)?.0;
            let fine = self.terms.or(!when, fits);
            self.require(flow, fine, ClassId::ARRAY_STORE)?;
        }
        Some(())
    }

    /// How many steps a copy of `count` items is spelled out for. Runs that copy more are cut.
    pub(super) fn extent(&mut self, flow: &mut Flow, count: Int) -> Option<i128> {
        let greatest = self.terms.range(count).1;
        let limit = if self.terms.is_wide(count) { 2 * i128::from(self.shared.size) + 4 } else { MOST_CELLS as i128 };
        let fits = self.terms.at_most(count, limit);
        self.follow_only(flow, fits)?;
        Some(greatest.min(limit))
    }

    /// `count` elements from `start` on. Those past `count` have no meaning.
    pub(super) fn elements(&mut self, flow: &mut Flow, array: &Value, start: Int, count: Int) -> Option<Vec<Value>> {
        let mut values = Vec::new();
        for step in 0..self.extent(flow, count)? {
            let (index, needed) = (self.terms.offset(start, step), self.terms.at_least(count, step + 1));
            if self.settle(flow.path, needed) == Bool::FALSE {
                break;
            }
            values.push(self.element(flow, array, index, needed)?);
            self.keep_going(flow)?;
        }
        Some(values)
    }
}
