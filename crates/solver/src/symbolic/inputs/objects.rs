//! Inputs that are made by running code: objects of the user's classes, and collections such as `TreeSet`.

use super::{Builder, Form, Input, Position};
use crate::construction::{self, instance_fields, is_assignable, is_owned};
use crate::fields::assigners;
use crate::logic::Bool;
use crate::statics;
use crate::symbolic::state::State;
use crate::symbolic::value::{Target, Value};
use partwise_java::{
    ClassId, ClassKind, Field, Member, MethodId, MethodKind, Origin, Primitive, Shape, Temporal, Type,
};

/// Objects are modelled this many levels deep, if there is room.
const DEEPEST: u32 = 6;
/// An object takes this much of the room for variables, since every run pays for it many times over.
const OBJECT_COST: u32 = 2;
const LEAST_ROOM: u32 = 4;
const MOST_CONSTRUCTORS: usize = 8;
/// The most elements of a collection that is filled one by one, and keeps them in order.
const MOST_FILLED: u32 = 3;

impl<'a> Builder<'a> {
    /// Runs code that makes an input. The value is unknown where it is cut; where it throws there is no such input.
    fn made(&mut self, position: Position, make: impl FnOnce(&mut Self, &mut State) -> Option<Value>) -> (Value, Bool) {
        self.executor.publish(&mut self.state);
        let mut state = State::default();
        let value = make(self, &mut state);
        let made = if value.is_some() { self.executor.formula_of(state.path) } else { Bool::FALSE };
        let cut = std::mem::replace(&mut self.executor.cut, Bool::FALSE);
        self.executor.raised.clear();
        self.executor.publish(&mut state);
        let reasons = [made, cut, self.executor.goes_on()];
        let exists = self.executor.terms.any(reasons);
        let (valid, buildable) = (self.imply(position, exists), self.imply(position, made));
        self.facts.valid.push(valid);
        self.facts.buildable.push(buildable);
        (self.executor.merge(cut, &Value::to(Target::Unknown), &value.unwrap_or(Value::to(Target::Unknown))), made)
    }

    /// The value of an expression that has no parameters.
    pub fn evaluated(&mut self, expression: MethodId, position: Position) -> Value {
        let (value, made) = self.made(position, |this, state| this.executor.execute(state, expression, &[]));
        match self.executor.program.method(expression).result.primitive() {
            Some(primitive) if made != Bool::TRUE => self.primitive(primitive).1,
            _ => value,
        }
    }

    /// A collection of a class that an input is not simply laid out as: it is made empty and filled.
    pub fn filled(&mut self, ty: &Type, form: Form, types: &[Type], position: Position) -> (Input, Value) {
        let program = self.executor.program;
        let candidates = ty
            .class()
            .into_iter()
            .chain(["TreeSet", "TreeMap"].into_iter().filter_map(|name| program.library_class(name)));
        let mut concrete =
            candidates.filter(|&class| ty.class().is_some_and(|declared| program.is_subclass(class, declared)));
        let constructor = concrete.find_map(|class| {
            program
                .constructors(class)
                .into_iter()
                .find(|&id| !program.class(class).is_abstract && program.method(id).parameters.is_empty())
        });
        let (owner, name) = if form == Form::Map { (ClassId::MAP, "put") } else { (ClassId::COLLECTION, "add") };
        let Some((constructor, add)) = constructor.zip(self.executor.method_named(owner, name, types.len())) else {
            return self.missing(position);
        };
        let room = if types.iter().all(|ty| ty.unboxed().is_some()) { MOST_FILLED } else { MOST_FILLED.pow(2) };
        let (input, length, columns) = self.items(form, types, Position { room: position.room.min(room), ..position });
        let (value, _) = self.made(position, |this, state| {
            let executor = &mut this.executor;
            let fits = executor.terms.at_most(length, columns[0].cells.len() as i128);
            executor.follow_only(state, fits)?;
            let collection = executor.construct(state, constructor, &[])?;
            for index in 0..columns[0].cells.len() {
                let exists = executor.terms.at_least(length, index as i128 + 1);
                let item = columns.iter().map(|column| column.cells[index].clone());
                let arguments: Vec<_> = [Value::to(collection.clone())].into_iter().chain(item).collect();
                executor.only_if(state, exists, Value::Unset, |executor, state| {
                    executor.call_virtual(state, add, &arguments)
                })?;
            }
            Some(Value::to(collection))
        });
        (input, value)
    }

    /// Every object of the class has coordinates, and all within their ranges give an object.
    fn temporal(&mut self, temporal: Temporal, position: Position) -> (Input, Value) {
        let ranges = temporal.kind.ranges().into_iter();
        let coordinates: Vec<_> =
            ranges.map(|(low, high)| self.executor.terms.variable(low.into(), high.into())).collect();
        self.facts.numbers.extend(&coordinates);
        let (maker, arguments) = (temporal.maker(self.executor.program), coordinates.iter().map(|&x| Value::Int(x)));
        let arguments: Vec<_> = arguments.collect();
        let make =
            |this: &mut Self, state: &mut State| this.executor.start(state, maker, &arguments, &mut Value::Unset);
        let inputs = coordinates.into_iter().map(|x| Input::Whole(Primitive::Long, x));
        (Input::Temporal(temporal, inputs.collect()), self.made(position, make).0)
    }

    /// An object of the library that is made from one value.
    fn of_library(&mut self, ty: &Type, class: ClassId, position: Position) -> (Input, Value) {
        let program = self.executor.program;
        if construction::big_number(program, class).is_some() && self.executor.shared.is_unbounded {
            let big_number_rank = self.executor.any_big_number(&mut self.state, class);
            return (Input::Missing, big_number_rank.unwrap_or(Value::to(Target::Unknown)));
        }
        let is_modelled = ["Optional", "StringBuilder", "StringBuffer"].contains(&program.class(class).name.as_str());
        let Some(maker) = construction::makers(program, ty).into_iter().next().filter(|_| is_modelled) else {
            return self.missing(position);
        };
        let (input, argument) = self.any(&maker.arguments[0], position);
        let make = |this: &mut Self, state: &mut State| {
            this.executor.start(state, maker.method, &[argument], &mut Value::Unset)
        };
        (Input::Call(maker.method, vec![input]), self.made(position, make).0)
    }

    /// An object of `class` or of a subclass in the source, by any constructor.
    pub fn object(&mut self, ty: &Type, class: ClassId, position: Position) -> (Input, Value) {
        let program = self.executor.program;
        if let Some(temporal) = program.temporal(class) {
            return self.temporal(temporal, position);
        }
        if position.depth >= DEEPEST || position.room < LEAST_ROOM {
            self.facts.within.push(!position.active);
            self.facts.size = self.facts.size.min(position.depth);
            return self.missing(position);
        }
        if program.class(class).origin == Origin::Library {
            return self.of_library(ty, class, position);
        }
        let kinds =
            program.classes().filter(|&(id, kind)| kind.origin == Origin::Source && program.is_subclass(id, class));
        let (mut constructors, mut has_others) = (Vec::new(), false);
        for (id, kind) in kinds {
            if kind.is_abstract {
                has_others |= self.signature.has_stubs && !kind.is_sealed;
                continue;
            }
            // A constructor does not set the fields for an enclosing object or for captured variables.
            let mut own = program.constructors(id);
            own.retain(|_| kind.outer_slot.is_none() && !kind.is_local);
            has_others |= construction::inherits_state(program, id);
            let declared =
                kind.methods.iter().filter(|&&method| program.method(method).kind == MethodKind::Constructor);
            has_others |= own.len() < declared.count() || own.is_empty();
            constructors.extend(own.into_iter().take(if kind.kind == ClassKind::Record { 1 } else { usize::MAX }));
        }
        constructors.sort_by_key(|&constructor| program.method(constructor).parameters.len());
        has_others |= constructors.is_empty() || constructors.len() > MOST_CONSTRUCTORS;
        constructors.truncate(MOST_CONSTRUCTORS);
        let (mut general, makers) = (Vec::new(), construction::makers(program, ty));
        let position = Position { room: position.room / OBJECT_COST, ..position };
        let (input, value) =
            self.one_of(constructors.len() + usize::from(has_others), position, &mut |this, index, position| {
                let Some(&constructor) = constructors.get(index) else { return this.missing(position) };
                let can_be_called = makers.iter().any(|maker| maker.method == constructor);
                this.facts.buildable.extend((!can_be_called).then_some(!position.active));
                let (input, value, is_general) = this.constructed(ty, constructor, position);
                general.extend(is_general.then_some(program.method(constructor).class));
                (input, value)
            });
        for (when, target) in value.targets() {
            let own = self.executor.class_of(&self.state.heap, target);
            if let (&Target::Object(object), false) = (target, general.contains(&own)) {
                let position =
                    self.narrow(Position { room: position.room / constructors.len() as u32, ..position }, *when);
                let own = if own == class { ty.clone() } else { program.input_type(&program.own_type(own)) };
                self.allow_later_changes(object, &own, position);
            }
        }
        (input, value)
    }

    /// Where each of some values within an object is made.
    fn within(&self, position: Position, types: &[Type]) -> Position {
        let sharing =
            types.iter().filter(|ty| matches!(self.executor.program.shape(ty), Shape::Object(_))).count().max(1);
        Position { room: position.room / sharing as u32, depth: position.depth + 1, is_receiver: false, ..position }
    }

    /// The flag says that the constructor can put the object in every state. One that depends on earlier calls is not
    /// run: its object is left for [`Self::allow_later_changes`] to fill.
    fn constructed(&mut self, owner: &Type, constructor: MethodId, position: Position) -> (Input, Value, bool) {
        let program = self.executor.program;
        if construction::starts_from_statics(program, program.method(constructor).class) {
            self.facts.buildable.push(!position.active);
            self.executor.initialize(&mut State::default(), program.method(constructor).class);
            let blank = self.executor.blank(program.method(constructor).class);
            return (Input::Missing, Value::to(self.executor.allocate(&mut self.state, blank)), false);
        }
        let types: Vec<_> =
            program.parameter_types(constructor, owner).iter().map(|ty| program.input_type(ty)).collect();
        let inner = self.within(position, &types);
        let (inputs, mut arguments): (Vec<_>, Vec<_>) = types.iter().map(|ty| self.any(ty, inner)).unzip();
        let (value, made) =
            self.made(position, |this, state| this.executor.construct(state, constructor, &arguments).map(Value::to));
        let object = value.targets().iter().find_map(|(_, target)| match target {
            Target::Object(id) => self.executor.object(&self.state.heap, *id),
            _ => None,
        });
        let is_general = object.is_some_and(|object| {
            self.changeable_fields(object.class, position.is_receiver).into_iter().all(|(.., field)| {
                let source = arguments.iter().position(|argument| *argument == object.cells[field.slot as usize]);
                made == Bool::TRUE && source.map(|at| arguments.swap_remove(at)).is_some()
            })
        });
        (Input::Call(constructor, inputs), value, is_general)
    }

    /// The fields that may be, or may hold something that is, changed after construction.
    fn changeable_fields(&self, class: ClassId, is_receiver: bool) -> Vec<(ClassId, usize, &'a Field)> {
        let program = self.executor.program;
        let is_fixed = |&(owner, _, field): &(ClassId, usize, &Field)| {
            let keeps_value =
                !is_assignable(program, owner, field, is_receiver) && assigners(program, owner, field).next().is_none();
            keeps_value && (program.class(class).kind == ClassKind::Record || !statics::is_mutable(program, &field.ty))
        };
        let is_unmade = construction::starts_from_statics(program, class);
        instance_fields(program, class).filter(|field| is_unmade || !is_fixed(field)).collect()
    }

    /// Any values for some fields of an object, by slot. Only the unbounded encoding models what references then hold.
    fn any_fields(
        &mut self,
        ty: &Type,
        fields: &[(ClassId, usize, &Field)],
        position: Position,
    ) -> Vec<(usize, Value)> {
        let program = self.executor.program;
        let type_of =
            |&(owner, at, _): &(_, _, _)| program.input_type(&program.member_types(Member::Field(owner, at), ty)[0]);
        let types: Vec<_> = fields.iter().map(type_of).collect();
        let inner = self.within(position, &types);
        let any = |(&(owner, _, field), ty): (&(ClassId, usize, &Field), &Type)| {
            let value = match ty.is_reference() && !self.executor.shared.is_unbounded {
                true => Value::pointing(self.executor.terms.flag(), Target::Unknown),
                false => self.any(ty, inner).1,
            };
            if is_owned(program, owner, field, position.is_receiver) {
                self.own(&value);
            }
            (field.slot as usize, value)
        };
        fields.iter().zip(&types).map(any).collect()
    }

    /// Notes that no other input is this array or collection, or a part of its make-up.
    fn own(&mut self, value: &Value) {
        for (_, target) in value.targets() {
            if let &Target::Object(id) = target
                && let Some(object) = self.executor.object(&self.state.heap, id)
                && self.owned.insert(id)
                && object.array.is_none()
            {
                object.cells.iter().for_each(|part| self.own(part));
            }
        }
    }

    /// An object whose fields hold anything at all.
    pub fn in_any_state(&mut self, ty: &Type, is_receiver: bool) -> u32 {
        let class = ty.class().unwrap_or(ClassId::OBJECT);
        self.executor.initialize(&mut State::default(), class);
        let (mut object, fields) =
            (self.executor.blank(class), Vec::from_iter(instance_fields(self.executor.program, class)));
        for (slot, value) in self.any_fields(ty, &fields, Position { is_receiver, ..Position::top(true) }) {
            object.cells[slot] = value;
        }
        self.executor.allocate(&mut self.state, object);
        self.executor.shared.numbers
    }

    /// An object that a caller passes may have been changed since it was made. The solver gives no such input, but a
    /// proof must hold for it.
    fn allow_later_changes(&mut self, id: u32, ty: &Type, position: Position) {
        let Some(class) = ty.class() else { return };
        let is_unmade = construction::starts_from_statics(self.executor.program, class);
        let (changed, object) =
            (if is_unmade { Bool::TRUE } else { self.executor.terms.flag() }, Value::to(Target::Object(id)));
        let (fields, position) = (self.changeable_fields(class, position.is_receiver), self.narrow(position, changed));
        self.facts.buildable.push(!position.active);
        let values = self.any_fields(ty, &fields, position);
        let mut later = self.state.clone();
        for (slot, value) in values {
            let original = self.executor.field(&mut self.state, &object, slot).unwrap_or(Value::Unset);
            let either = self.executor.merge(changed, &value, &original);
            self.executor.set_field(&mut self.state, &object, slot, &either);
            self.executor.set_field(&mut later, &object, slot, &value);
        }
        if let Some(known) = self.signature.invariants.as_ref().filter(|_| self.executor.shared.is_unbounded) {
            let kept =
                self.executor.satisfies(&later, id, &known.of(self.executor.program, class, position.is_receiver));
            let fact = self.imply(position, kept);
            self.facts.valid.push(fact);
        }
    }
}
