//! Symbolic inputs for Java types.
//!
//! Lengths are not bounded: only the first elements of a collection are modelled, and a run that reads further is cut.

use super::{
    Executor,
    flow::Flow,
    reals::{Real, Scale},
    texts::{Identity, Piece, Text, Units},
    value::{Target, Value},
};
use crate::logic::{Bool, Int};
use partwise_java::{ClassId, Datum, Member, MethodId, Primitive, Shape, Type};
use std::rc::Rc;

/// The longest array that the JVM makes.
const LONGEST: i128 = i32::MAX as i128 - 2;
/// A set's first elements are said to differ pair by pair.
const PAIRWISE_DISTINCT: usize = 12;

/// What lies within more collections than this is not modelled.
const MOST_LAYERS: u32 = 6;

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    String,
    Array(Type),
    List,
    Set,
    /// The items are `Entry`s.
    Map,
}

/// The variables that describe one input.
#[derive(Clone, Debug)]
pub enum Input {
    Flag(Bool),
    Whole(Primitive, Int),
    Real(Primitive, Real),
    Enum(ClassId, Int),
    /// Null where the flag holds.
    Nullable(Bool, Box<Input>),
    Sequence(Form, Int, Vec<Input>),
    Entry(Box<[Input; 2]>),
    /// The option that the variable numbers.
    OneOf(Int, Vec<Input>),
    Call(MethodId, Vec<Input>),
    /// A string that is no literal where the flag holds, but what the method makes of one.
    Copied(Bool, MethodId, Box<Input>),
    /// An object, each of whose members is given a value where the flag holds.
    Changed(Box<Input>, Vec<(Bool, Member, Input)>),
    Fixed(Datum),
    /// Not modelled, so it cannot be part of a witness.
    Missing,
}

/// What is known of the inputs beyond the ranges of their variables.
#[derive(Default)]
pub struct Facts {
    /// True of every input.
    pub valid: Vec<Bool>,
    /// True of the inputs that can be turned into data.
    pub buildable: Vec<Bool>,
    /// True of the inputs that are modelled in full.
    pub within: Vec<Bool>,
    /// The least number of elements or levels at which some input is no longer modelled.
    pub size: u32,
    pub numbers: Vec<Int>,
    pub lengths: Vec<Int>,
}

/// Where in the inputs a value is made.
#[derive(Clone, Copy)]
pub struct Position {
    /// Whether the value exists at all: it may be an element past the end, or a field of null.
    pub active: Bool,
    /// How many variables it may have, roughly.
    pub room: u32,
    /// The objects around it.
    pub depth: u32,
    /// The collections around it.
    pub layers: u32,
}

pub struct Builder<'a> {
    pub executor: Executor<'a>,
    pub flow: Flow,
    pub facts: Facts,
    /// Whether an interface or abstract class may have subclasses besides those of the source.
    pub has_stubs: bool,
}

impl Builder<'_> {
    pub fn imply(&mut self, position: Position, fact: Bool) -> Bool {
        self.executor.terms.or(!position.active, fact)
    }

    pub fn narrow(&mut self, position: Position, fact: Bool) -> Position {
        Position { active: self.executor.terms.and(position.active, fact), ..position }
    }

    pub fn primitive(&mut self, primitive: Primitive) -> (Input, Value) {
        let terms = &mut *self.executor.terms;
        match (primitive, primitive.range()) {
            (_, Some((least, greatest))) => {
                let x = terms.variable(least.into(), greatest.into());
                self.facts.numbers.extend((primitive != Primitive::Char).then_some(x));
                (Input::Whole(primitive, x), Value::Int(x))
            }
            (Primitive::Boolean, _) => {
                let flag = terms.flag();
                (Input::Flag(flag), Value::Bool(flag))
            }
            _ => {
                let scale = Scale::of(primitive.kind());
                let x = Real {
                    nan: terms.flag(),
                    key: terms.variable(-scale.top(), scale.top()),
                    minus_zero: terms.flag(),
                    scale,
                };
                (Input::Real(primitive, x), Value::Real(x))
            }
        }
    }

    pub fn any(&mut self, ty: &Type, position: Position) -> (Input, Value) {
        if let Some(primitive) = ty.primitive() {
            return self.primitive(primitive);
        }
        let null = self.executor.terms.flag();
        let position = self.narrow(position, !null);
        let (input, value) = self.present(ty, position);
        (Input::Nullable(null, Box::new(input)), self.executor.merge(null, &Value::null(), &value))
    }

    pub fn missing(&mut self, position: Position) -> (Input, Value) {
        self.executor.shared.has_objects = true;
        self.facts.buildable.push(!position.active);
        (Input::Missing, Value::to(Target::Unknown))
    }

    /// One of several kinds of value.
    pub fn one_of(
        &mut self,
        count: usize,
        position: Position,
        make: &mut dyn FnMut(&mut Self, usize, Position) -> (Input, Value),
    ) -> (Input, Value) {
        let selector = self.executor.terms.variable(0, count as i128 - 1);
        let (mut options, mut values) = (Vec::new(), Vec::new());
        for index in 0..count {
            let chosen = self.executor.terms.has_value(selector, index as i128);
            let position = Position { room: position.room / count as u32, ..self.narrow(position, chosen) };
            let (input, value) = make(self, index, position);
            options.push(input);
            values.push((chosen, value));
        }
        (Input::OneOf(selector, options), self.executor.pick(values))
    }

    /// A value of a reference type that is not null.
    pub fn present(&mut self, ty: &Type, position: Position) -> (Input, Value) {
        let program = self.executor.program;
        let open = [ClassId::OBJECT, ClassId::COMPARABLE, ClassId::NUMBER];
        if let Some(class) = ty.class().filter(|class| open.contains(class)) {
            let mut usual = vec![ClassId::INTEGER, ClassId::STRING, ClassId::DOUBLE];
            usual.retain(|&usual| program.is_subclass(usual, class));
            return self.one_of(usual.len() + 1, position, &mut |this, index, position| match usual.get(index) {
                Some(&class) => this.present(&Type::raw(class), position),
                None => this.missing(position),
            });
        }
        if position.layers > MOST_LAYERS {
            return self.missing(position);
        }
        let shape = program.shape(ty);
        let declared = match &shape {
            Shape::List(_) | Shape::Set(_) | Shape::Map(..) => ty.class(),
            Shape::Array(element) if element.class().is_some_and(|class| !program.class(class).is_final) => {
                program.array_class(&program.erasure(element))
            }
            _ => None,
        };
        let (input, value) = self.shaped(ty, shape, position);
        declared.into_iter().for_each(|declared| self.allow_other_classes(&value, declared));
        (input, value)
    }

    /// See `other_classes`.
    fn allow_other_classes(&mut self, value: &Value, declared: ClassId) {
        let shared = &mut *self.executor.shared;
        for (_, target) in value.targets() {
            shared.declared.extend(if let Target::Object(id) = target { Some((*id, declared)) } else { None });
        }
        if shared.of_other_classes.is_none() {
            self.facts.buildable.push(!*shared.of_other_classes.insert(self.executor.terms.flag()));
        }
    }

    fn shaped(&mut self, ty: &Type, shape: Shape, position: Position) -> (Input, Value) {
        match shape {
            Shape::Primitive(primitive) | Shape::Boxed(primitive) => {
                let (input, value) = self.primitive(primitive);
                (input, Value::to(self.executor.boxed(primitive, value)))
            }
            Shape::String => self.sequence(Form::String, &[Type::Primitive(Primitive::Char)], position),
            Shape::Array(element) => self.sequence(Form::Array(element.clone()), &[element], position),
            Shape::List(element) if self.can_hold(ty, "ArrayList") => self.sequence(Form::List, &[element], position),
            Shape::Set(element) if self.can_hold(ty, "LinkedHashSet") => self.sequence(Form::Set, &[element], position),
            Shape::Map(key, value) if self.can_hold(ty, "LinkedHashMap") => {
                self.sequence(Form::Map, &[key, value], position)
            }
            Shape::List(element) => self.filled(ty, Form::List, &[element], position),
            Shape::Set(element) => self.filled(ty, Form::Set, &[element], position),
            Shape::Map(key, value) => self.filled(ty, Form::Map, &[key, value], position),
            Shape::Enum(class) => self.constant(class, position),
            Shape::Object(class) => self.object(ty, class, position),
            Shape::Other => self.missing(position),
        }
    }

    fn can_hold(&self, ty: &Type, name: &str) -> bool {
        let program = self.executor.program;
        program
            .library_class(name)
            .zip(ty.class())
            .is_some_and(|(class, declared)| program.is_subclass(class, declared))
    }

    fn constant(&mut self, class: ClassId, position: Position) -> (Input, Value) {
        let declaration = self.executor.program.class(class);
        if declaration.constants.is_empty() || self.executor.initialize(&mut Flow::default(), class).is_none() {
            return self.missing(position);
        }
        let ordinal = self.executor.terms.variable(0, declaration.constants.len() as i128 - 1);
        let mut targets = Vec::new();
        for (index, field) in (0..).zip(&declaration.fields[..declaration.constants.len()]) {
            let (holder, chosen) =
                (self.executor.static_holder(field.slot), self.executor.terms.has_value(ordinal, index));
            let constant = self.executor.field(&mut self.flow, &holder, 0).unwrap_or(Value::Unset);
            targets.extend(constant.targets().iter().map(|(_, target)| (chosen, target.clone())));
        }
        (Input::Enum(class, ordinal), Value::Reference(targets.into()))
    }

    /// The length and the items of a collection; for each of `types`, a column of values.
    pub fn items(&mut self, form: Form, types: &[Type], position: Position) -> (Input, Int, Vec<Vec<Value>>) {
        let is_flat = types.iter().all(|ty| ty.unboxed().is_some());
        let capacity =
            self.executor.shared.size.min(if is_flat { position.room } else { position.room.isqrt() }).max(1);
        let length = self.executor.terms.variable(0, LONGEST);
        let fits = self.executor.terms.at_most(length, capacity.into());
        self.executor.shared.lengths.insert(length);
        self.facts.lengths.push(length);
        self.facts.within.push(fits);
        self.facts.size = self.facts.size.min(capacity);
        let (mut items, mut columns, mut present) = (Vec::new(), vec![Vec::new(); types.len()], Vec::new());
        for index in 0..capacity {
            let exists = self.executor.terms.at_least(length, (index + 1).into());
            let (room, layers) = (position.room / capacity, position.layers + 1);
            let position = Position { room, layers, ..self.narrow(position, exists) };
            let (parts, values): (Vec<_>, Vec<_>) = types.iter().map(|ty| self.any(ty, position)).unzip();
            columns.iter_mut().zip(values).for_each(|(column, value)| column.push(value));
            items.extend(
                <[_; 2]>::try_from(parts).map_or_else(|single| single, |pair| vec![Input::Entry(Box::new(pair))]),
            );
            present.push(position);
        }
        if matches!(form, Form::Set | Form::Map) {
            self.keep_distinct(&columns[0], &present);
        }
        (Input::Sequence(form, length, items), length, columns)
    }

    fn keep_distinct(&mut self, keys: &[Value], positions: &[Position]) {
        for (later, (key, &position)) in keys.iter().zip(positions).enumerate().skip(1) {
            if later < PAIRWISE_DISTINCT {
                for earlier in &keys[..later] {
                    let (differ, unsure) = self.executor.keys_differ(&self.flow, earlier, key);
                    let possibly = self.executor.terms.or(differ, unsure);
                    let (valid, buildable) = (self.imply(position, possibly), self.imply(position, !unsure));
                    self.facts.valid.push(valid);
                    self.facts.buildable.push(buildable);
                }
            }
        }
        // The witness for a larger set of whole numbers is in ascending order, which needs few comparisons.
        let Some(&large) = positions.get(PAIRWISE_DISTINCT) else { return };
        for (pair, &position) in keys.windows(2).zip(&positions[1..]) {
            if let (
                [(a, Target::Boxed { value: Value::Int(x), .. })],
                [(b, Target::Boxed { value: Value::Int(y), .. })],
            ) = (pair[0].targets(), pair[1].targets())
            {
                let ascending = self.executor.terms.less(*x, *y);
                let (ordered, position) =
                    (self.executor.terms.all([*a, *b, ascending]), self.narrow(position, large.active));
                let fact = self.imply(position, ordered);
                self.facts.buildable.push(fact);
            }
        }
    }

    fn sequence(&mut self, form: Form, types: &[Type], position: Position) -> (Input, Value) {
        let (mut input, length, mut columns) = self.items(form.clone(), types, position);
        let (first, executor, flow) = (columns.remove(0), &mut self.executor, &mut self.flow);
        let target = match form {
            Form::String => {
                let pieces = vec![Piece::Units(Units { length, known: first.into() })];
                let (is_copy, copier) = (executor.terms.flag(), executor.program.string_copier());
                input = Input::Copied(is_copy, copier.expect("String is in the library"), Box::new(input));
                Target::Text(Rc::new(Text { identity: Identity::Input(is_copy), pieces }))
            }
            Form::Array(element) => executor.input_array(flow, &element, length, first),
            Form::List => executor.input_list(flow, length, first),
            Form::Set => executor.input_set(flow, length, first),
            Form::Map => executor.input_map(flow, length, first, columns.remove(0)),
        };
        (input, Value::to(target))
    }
}
