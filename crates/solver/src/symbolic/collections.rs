//! The lists, sets and maps among the inputs.
//!
//! A list is an `ArrayList` whose size is unknown. A set is such a list with distinct elements, in disguise; a map is
//! the list of its keys, with its views in extra fields. So they can be of any size, and nothing is hashed.

use super::Executor;
use super::flow::Flow;
use super::heap::{Array, Heap, Object};
use super::value::{Target, Value};
use crate::logic::{Bool, Int};
use partwise_java::{ClassId, MethodId, Type};

/// What a set does exactly as the list of its elements does.
const AS_A_LIST: [&str; 12] = [
    "size",
    "isEmpty",
    "contains",
    "containsAll",
    "iterator",
    "toArray",
    "toString",
    "clear",
    "remove",
    "removeAll",
    "retainAll",
    "$filter",
];

/// The elements of an input: the first ones, and where the others come from.
#[derive(Clone)]
pub struct Column {
    pub cells: Vec<Value>,
    pub origin: u32,
}

impl Executor<'_> {
    fn slot_named(&self, class: ClassId, name: &str) -> Option<usize> {
        let mut classes = self.program.class(class).ancestors.iter();
        classes.find_map(|&class| self.program.class(class).field(name)).map(|field| field.slot as usize)
    }

    pub(super) fn list_slot(&self, name: &str) -> usize {
        self.slot_named(ClassId::ARRAY_LIST, name).unwrap_or_default()
    }

    /// An array of which the first elements are known.
    pub(super) fn input_array(&mut self, flow: &mut Flow, element: &Type, length: Int, column: Column) -> Target {
        let Some(class) = self.program.array_class(&self.program.erasure(element)) else { return Target::Unknown };
        let array = Array { length, fill: None, origin: column.origin, writes: Vec::new() };
        self.allocate(flow, Object { class, cells: column.cells, array: Some(array) })
    }

    /// An `ArrayList`, or an object of another class that keeps its elements in order in an array, which never fills.
    fn laid_out(&mut self, flow: &mut Flow, class: ClassId, size: Int, column: Column) -> Object {
        let mut list = self.blank(class);
        if let Some((slot, inner)) = self.slot_named(class, "list").zip(self.program.library_class("LinkedList")) {
            let inner = self.laid_out(flow, inner, size, column);
            list.cells[slot] = Value::to(self.allocate(flow, inner));
            return list;
        }
        let ring = self.slot_named(class, "ring");
        let capacity = self.terms.int(i128::from(i32::MAX) + i128::from(ring.is_some()));
        let elements = Value::to(self.input_array(flow, &Type::OBJECT, capacity, column));
        list.cells[ring.or(self.slot_named(class, "elements")).unwrap_or_default()] = elements;
        list.cells[self.slot_named(class, "size").unwrap_or_default()] = Value::Int(size);
        list
    }

    pub(super) fn input_list(&mut self, flow: &mut Flow, class: ClassId, size: Int, column: Column) -> Target {
        let list = self.laid_out(flow, class, size, column);
        self.allocate(flow, list)
    }

    fn disguised(&mut self, flow: &mut Flow, size: Int, column: Column, extras: &[Value], disguise: &str) -> Target {
        let mut list = self.laid_out(flow, ClassId::ARRAY_LIST, size, column);
        list.cells.extend_from_slice(extras);
        let list = self.allocate(flow, list);
        if let (Target::Object(id), Some(class)) = (&list, self.program.library_class(disguise)) {
            self.shared.disguises.insert(*id, class);
        }
        list
    }

    pub(super) fn input_set(&mut self, flow: &mut Flow, size: Int, column: Column) -> Target {
        self.disguised(flow, size, column, &[], "LinkedHashSet")
    }

    pub(super) fn input_map(&mut self, flow: &mut Flow, size: Int, keys: Column, values: Column) -> Target {
        let entry_class = self.program.library_class("AbstractMap").and_then(|map| {
            self.program
                .class(map)
                .nested
                .iter()
                .copied()
                .find(|&nested| self.program.class(nested).name == "SimpleEntry")
        });
        let entries: Vec<_> = (keys.cells.iter().zip(&values.cells))
            .map(|(key, value)| match entry_class {
                Some(class) => {
                    self.allocate(flow, Object { class, cells: vec![key.clone(), value.clone()], array: None })
                }
                None => Target::Unknown,
            })
            .collect();
        let pairs = Column { cells: entries.iter().cloned().map(Value::to).collect(), origin: self.shared.number() };
        let entry_set = self.input_set(flow, size, pairs);
        let views = [
            self.input_set(flow, size, keys.clone()),
            self.input_list(flow, ClassId::ARRAY_LIST, size, values),
            entry_set,
        ];
        for view in views.iter().chain(&entries) {
            self.shared.frozen.extend(if let Target::Object(id) = view { Some(*id) } else { None });
        }
        self.disguised(flow, size, keys, &views.map(Value::to), "LinkedHashMap")
    }

    /// The class that Java code sees.
    pub(super) fn apparent_class(&self, heap: &Heap, target: &Target) -> ClassId {
        let disguise = if let Target::Object(id) = target { self.shared.disguises.get(id).copied() } else { None };
        disguise.unwrap_or_else(|| self.class_of(heap, target))
    }

    /// The method of `owner` with this name whose parameters are all references.
    pub(super) fn method_named(&self, owner: ClassId, name: &str, count: usize) -> Option<MethodId> {
        let mut methods =
            self.program.class(owner).ancestors.iter().flat_map(|&class| &self.program.class(class).methods);
        let found = methods.find(|&&id| {
            let method = self.program.method(id);
            method.name == name
                && method.parameters.len() == count
                && method.parameters.iter().all(|one| one.ty.is_reference())
        });
        found.copied()
    }

    /// Calls `ArrayList`'s method, whatever the receiver is disguised as.
    fn as_list(&mut self, flow: &mut Flow, name: &str, arguments: &[Value]) -> Option<Value> {
        match self.method_named(ClassId::ARRAY_LIST, name, arguments.len() - 1) {
            Some(method) => self.call(flow, self.program.dispatch(ClassId::ARRAY_LIST, method), arguments),
            None => self.give_up(flow),
        }
    }

    /// `action` where `condition` holds, and `otherwise` elsewhere.
    pub(super) fn only_if(
        &mut self,
        flow: &mut Flow,
        condition: Bool,
        otherwise: Value,
        action: impl FnOnce(&mut Self, &mut Flow) -> Option<Value>,
    ) -> Option<Value> {
        let mut gathered = self.fork(flow, !condition).map(|flow| (flow, otherwise));
        if let Some(mut own) = self.fork(flow, condition)
            && let Some(value) = action(self, &mut own)
        {
            self.gather(&mut gathered, own, value);
        }
        let value;
        (*flow, value) = gathered?;
        Some(value)
    }

    pub(super) fn call_disguised(&mut self, flow: &mut Flow, method: MethodId, arguments: &[Value]) -> Option<Value> {
        let (name, this) = (self.program.method(method).name.as_str(), &arguments[0]);
        let class = self.apparent_class(&flow.heap, &this.targets()[0].1);
        let owner = self.program.method(method).class;
        // Only the list's own code knows it as a list.
        let is_internal = !self.program.is_subclass(class, owner);
        if !is_internal && self.program.is_subclass(class, ClassId::MAP) {
            return self.call_map(flow, name, arguments);
        }
        match (name, arguments) {
            _ if is_internal || (AS_A_LIST.contains(&name) && self.program.is_subclass(ClassId::ARRAY_LIST, owner)) => {
                self.call(flow, self.program.dispatch(ClassId::ARRAY_LIST, method), arguments)
            }
            _ if AS_A_LIST.contains(&name) => self.as_list(flow, name, arguments),
            ("add", _) => {
                let present = self.as_list(flow, "contains", arguments)?.bool();
                self.only_if(flow, !present, Value::Bool(Bool::FALSE), |this, flow| {
                    this.as_list(flow, "add", arguments)
                })
            }
            ("equals", [_, other]) => {
                let other = self.cast(flow, other, ClassId::SET)?.1;
                let is_set = !other.is_null(self.terms);
                self.only_if(flow, is_set, Value::Bool(Bool::FALSE), |executor, flow| {
                    let size = executor.method_named(ClassId::SET, "size", 0).or_else(|| executor.give_up(flow))?;
                    let own = executor.as_list(flow, "size", &arguments[..1])?.int(executor.terms);
                    let its = executor.call_virtual(flow, size, std::slice::from_ref(&other))?.int(executor.terms);
                    let same_size = executor.terms.equal(own, its);
                    executor.only_if(flow, same_size, Value::Bool(Bool::FALSE), |executor, flow| {
                        executor.as_list(flow, "containsAll", &[this.clone(), other.clone()])
                    })
                })
            }
            _ => self.give_up(flow),
        }
    }

    fn call_map(&mut self, flow: &mut Flow, name: &str, arguments: &[Value]) -> Option<Value> {
        let first_view = self.program.class(ClassId::ARRAY_LIST).slots.len();
        let values = self.field(flow, &arguments[0], first_view + 1)?;
        match name {
            "size" | "isEmpty" => self.as_list(flow, name, arguments),
            "containsKey" => self.as_list(flow, "contains", arguments),
            "containsValue" => self.as_list(flow, "contains", &[values, arguments[1].clone()]),
            "keySet" => self.field(flow, &arguments[0], first_view),
            "values" => Some(values),
            "entrySet" => self.field(flow, &arguments[0], first_view + 2),
            "get" | "getOrDefault" => {
                let index = self.as_list(flow, "indexOf", &arguments[..2])?.int(self.terms);
                let found = self.terms.at_least(index, 0);
                self.only_if(flow, found, arguments.get(2).cloned().unwrap_or_else(Value::null), |this, flow| {
                    let elements = this.field(flow, &values, this.list_slot("elements"))?;
                    this.element(flow, &elements, index, Bool::TRUE)
                })
            }
            _ => self.give_up(flow),
        }
    }
}
