//! The lists, sets and maps among the inputs.
//!
//! A list is an `ArrayList` whose size is unknown. A set is such a list with distinct elements, which Java code sees as
//! a `LinkedHashSet`; a map is the list of its keys, with its views in extra fields. So they can be of any size, and
//! nothing is hashed.

use super::Executor;
use crate::logic::{Bool, Int};
use crate::symbolic::heap::{Array, Column, Heap, Object};
use crate::symbolic::state::State;
use crate::symbolic::value::{Target, Value};
use partwise_java::{ClassId, MethodId, Type};

/// What a set does exactly as the list of its elements does.
const AS_A_LIST: [&str; 15] = [
    "size",
    "isEmpty",
    "contains",
    "containsAll",
    "iterator",
    "forEach",
    "spliterator",
    "stream",
    "toArray",
    "toString",
    "clear",
    "remove",
    "removeAll",
    "retainAll",
    "$filter",
];

impl Executor<'_> {
    fn slot_named(&self, class: ClassId, name: &str) -> Option<usize> {
        let mut classes = self.program.class(class).ancestors.iter();
        classes.find_map(|&class| self.program.class(class).field(name)).map(|field| field.slot as usize)
    }

    pub(super) fn list_slot(&self, name: &str) -> usize {
        self.slot_named(ClassId::ARRAY_LIST, name).unwrap_or_default()
    }

    /// An array of which the first elements are known.
    pub fn input_array(&mut self, state: &mut State, element: &Type, length: Int, column: Column) -> Target {
        let Some(class) = self.program.array_class(&self.program.erasure(element)) else { return Target::Unknown };
        let array = Array { length, fill: None, origin: column.origin, writes: Vec::new() };
        self.allocate(state, Object { class, cells: column.cells, array: Some(array) })
    }

    /// An `ArrayList`, or an object of another class that keeps its elements in order in an array, which never fills.
    fn laid_out(&mut self, state: &mut State, class: ClassId, size: Int, column: Column) -> Object {
        let mut list = self.blank(class);
        if let Some((slot, inner)) = self.slot_named(class, "list").zip(self.program.library_class("LinkedList")) {
            let inner = self.laid_out(state, inner, size, column);
            list.cells[slot] = Value::to(self.allocate(state, inner));
            return list;
        }
        let ring = self.slot_named(class, "ring");
        let capacity = self.terms.int(i128::from(i32::MAX) + i128::from(ring.is_some()));
        let elements = Value::to(self.input_array(state, &Type::OBJECT, capacity, column));
        list.cells[ring.or(self.slot_named(class, "elements")).unwrap_or_default()] = elements;
        list.cells[self.slot_named(class, "size").unwrap_or_default()] = Value::Int(size);
        list
    }

    pub fn input_list(&mut self, state: &mut State, class: ClassId, size: Int, column: Column) -> Target {
        let list = self.laid_out(state, class, size, column);
        self.allocate(state, list)
    }

    fn list_posing_as(
        &mut self,
        state: &mut State,
        size: Int,
        column: Column,
        extras: &[Value],
        apparent: &str,
    ) -> Target {
        let mut list = self.laid_out(state, ClassId::ARRAY_LIST, size, column);
        list.cells.extend_from_slice(extras);
        let list = self.allocate(state, list);
        if let (Target::Object(id), Some(class)) = (&list, self.program.library_class(apparent)) {
            self.shared.apparent_classes.insert(*id, class);
        }
        list
    }

    pub fn input_set(&mut self, state: &mut State, size: Int, column: Column) -> Target {
        self.list_posing_as(state, size, column, &[], "LinkedHashSet")
    }

    pub fn input_map(&mut self, state: &mut State, size: Int, keys: Column, values: Column) -> Target {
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
                    self.allocate(state, Object { class, cells: vec![key.clone(), value.clone()], array: None })
                }
                None => Target::Unknown,
            })
            .collect();
        let pairs = Column { cells: entries.iter().cloned().map(Value::to).collect(), origin: self.shared.number() };
        let entry_set = self.input_set(state, size, pairs);
        let views = [
            self.input_set(state, size, keys.clone()),
            self.input_list(state, ClassId::ARRAY_LIST, size, values),
            entry_set,
        ];
        for view in views.iter().chain(&entries) {
            self.shared.frozen.extend(if let Target::Object(id) = view { Some(*id) } else { None });
        }
        self.list_posing_as(state, size, keys, &views.map(Value::to), "LinkedHashMap")
    }

    /// The class that Java code sees.
    pub fn apparent_class(&self, heap: &Heap, target: &Target) -> ClassId {
        let apparent =
            if let Target::Object(id) = target { self.shared.apparent_classes.get(id).copied() } else { None };
        apparent.unwrap_or_else(|| self.class_of(heap, target))
    }

    /// The method of `owner` with this name whose parameters are all references.
    pub fn method_named(&self, owner: ClassId, name: &str, count: usize) -> Option<MethodId> {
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

    /// Calls `ArrayList`'s method, whatever class Java code sees in the receiver.
    fn as_list(&mut self, state: &mut State, name: &str, arguments: &[Value]) -> Option<Value> {
        match self.method_named(ClassId::ARRAY_LIST, name, arguments.len() - 1) {
            Some(method) => self.call(state, self.program.dispatch(ClassId::ARRAY_LIST, method), arguments),
            None => self.give_up(state),
        }
    }

    /// `action` where `condition` holds, and `otherwise` elsewhere.
    pub fn only_if(
        &mut self,
        state: &mut State,
        condition: Bool,
        otherwise: Value,
        action: impl FnOnce(&mut Self, &mut State) -> Option<Value>,
    ) -> Option<Value> {
        let mut gathered = self.fork(state, !condition).map(|state| (state, otherwise));
        if let Some(mut own) = self.fork(state, condition)
            && let Some(value) = action(self, &mut own)
        {
            self.gather(&mut gathered, own, value);
        }
        let value;
        (*state, value) = gathered?;
        Some(value)
    }

    pub(super) fn call_on_set_or_map(
        &mut self,
        state: &mut State,
        method: MethodId,
        arguments: &[Value],
    ) -> Option<Value> {
        let (name, this) = (self.program.method(method).name.as_str(), &arguments[0]);
        let class = self.apparent_class(&state.heap, &this.targets()[0].1);
        let owner = self.program.method(method).class;
        // Only the list's own code knows it as a list.
        let is_internal = !self.program.is_subclass(class, owner);
        if !is_internal && self.program.is_subclass(class, ClassId::MAP) {
            return self.call_map(state, name, arguments);
        }
        match (name, arguments) {
            _ if is_internal || (AS_A_LIST.contains(&name) && self.program.is_subclass(ClassId::ARRAY_LIST, owner)) => {
                self.call(state, self.program.dispatch(ClassId::ARRAY_LIST, method), arguments)
            }
            _ if AS_A_LIST.contains(&name) => self.as_list(state, name, arguments),
            ("add", _) => {
                let present = self.as_list(state, "contains", arguments)?.bool();
                self.only_if(state, !present, Value::Bool(Bool::FALSE), |this, state| {
                    this.as_list(state, "add", arguments)
                })
            }
            ("equals", [_, other]) => {
                let other = self.cast(state, other, ClassId::SET)?.1;
                let is_set = !other.is_null(self.terms);
                self.only_if(state, is_set, Value::Bool(Bool::FALSE), |executor, state| {
                    let size = executor.method_named(ClassId::SET, "size", 0).or_else(|| executor.give_up(state))?;
                    let own = executor.as_list(state, "size", &arguments[..1])?.int(executor.terms);
                    let its = executor.call_virtual(state, size, std::slice::from_ref(&other))?.int(executor.terms);
                    let same_size = executor.terms.equal(own, its);
                    executor.only_if(state, same_size, Value::Bool(Bool::FALSE), |executor, state| {
                        executor.as_list(state, "containsAll", &[this.clone(), other.clone()])
                    })
                })
            }
            _ => self.give_up(state),
        }
    }

    fn call_map(&mut self, state: &mut State, name: &str, arguments: &[Value]) -> Option<Value> {
        let first_view = self.program.class(ClassId::ARRAY_LIST).slots.len();
        let values = self.field(state, &arguments[0], first_view + 1)?;
        match name {
            "size" | "isEmpty" | "$changes" => self.as_list(state, name, arguments),
            "forEach" => {
                let method = self.method_named(ClassId::MAP, name, 1).or_else(|| self.give_up(state))?;
                self.call(state, method, arguments)
            }
            "containsKey" => self.as_list(state, "contains", arguments),
            "containsValue" => self.as_list(state, "contains", &[values, arguments[1].clone()]),
            "keySet" => self.field(state, &arguments[0], first_view),
            "values" => Some(values),
            "entrySet" => self.field(state, &arguments[0], first_view + 2),
            "get" | "getOrDefault" => {
                let index = self.as_list(state, "indexOf", &arguments[..2])?.int(self.terms);
                let found = self.terms.at_least(index, 0);
                self.only_if(state, found, arguments.get(2).cloned().unwrap_or_else(Value::null), |this, state| {
                    let elements = this.field(state, &values, this.list_slot("elements"))?;
                    this.element(state, &elements, index, Bool::TRUE)
                })
            }
            _ => self.give_up(state),
        }
    }
}
