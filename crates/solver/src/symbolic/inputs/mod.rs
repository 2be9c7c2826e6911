//! Symbolic inputs for Java types.
//!
//! Lengths are not bounded: only the first elements of a collection are modelled, and a run that reads further is cut.

mod invariants;
mod objects;
mod reader;

pub use invariants::Invariants;

use super::executor::Executor;
use super::heap::{Column, LONGEST};
use super::real::Real;
use super::state::State;
use super::value::{Piece, Target, Units, Value};
use crate::logic::{Bool, Int};
use crate::statics;
use partwise_java::{ClassId, Datum, MethodId, Origin, Primitive, Shape, Temporal, Type};
use rustc_hash::{FxHashMap, FxHashSet};

/// Roughly the most variables in one input; and in one of the unbounded encoding, which is made anew for each question.
const ROOM: u32 = 4096;
const UNBOUNDED_ROOM: u32 = 128;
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
    /// A date or the like, by its coordinates, which are `Whole`.
    Temporal(Temporal, Vec<Input>),
    /// A string that is no literal where the flag holds, but what the method makes of one.
    Copied(Bool, MethodId, Box<Input>),
    Fixed(Datum),
    /// Not modelled, so it cannot be part of a witness.
    Missing,
}

/// The inputs to be made symbolic.
#[derive(Clone, Default)]
pub struct Signature {
    pub types: Vec<Type>,
    /// Whether the first is never null.
    pub has_receiver: bool,
    /// Whether a caller may implement interfaces and abstract classes anew.
    pub has_stubs: bool,
    /// Whether the call may come after any others, and not only after those that build its inputs.
    pub has_history: bool,
    /// Whether objects of the source may have been made before, also where no input is one.
    pub has_objects: bool,
    /// The invariants of the objects' classes, unless the call may come in the middle of another.
    pub invariants: Option<Invariants>,
    /// How often the work that a run may take is halved.
    pub halvings: u32,
    /// Inputs that have a value already: an expression that gives it, and the value.
    pub fixed: Vec<Option<(MethodId, Datum)>>,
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
    /// Whether it is the object that a method is called on.
    pub is_receiver: bool,
}

impl Position {
    pub fn top(is_unbounded: bool) -> Position {
        Position {
            active: Bool::TRUE,
            room: if is_unbounded { UNBOUNDED_ROOM } else { ROOM },
            depth: 0,
            layers: 0,
            is_receiver: false,
        }
    }
}

pub struct Builder<'a> {
    pub executor: Executor<'a>,
    pub state: State,
    pub facts: Facts,
    pub signature: &'a Signature,
    /// The arrays and collections that an object keeps to itself.
    pub owned: FxHashSet<u32>,
}

impl<'a> Builder<'a> {
    pub fn new(mut executor: Executor<'a>, signature: &'a Signature) -> Self {
        let is_unusual = *executor.shared.is_unusual.insert(executor.terms.flag());
        (executor.building, executor.summarises) = (true, executor.shared.is_unbounded);
        let facts = Facts { size: executor.shared.size, buildable: vec![!is_unusual], ..Facts::default() };
        Builder { executor, state: State::default(), facts, signature, owned: FxHashSet::default() }
    }

    /// The objects of `distinct` are not passed for one another.
    pub fn finish(self, distinct: &[u32]) -> (Executor<'a>, Facts) {
        let Builder { mut executor, mut state, mut facts, signature, owned } = self;
        executor.publish(&mut state);
        let (program, shared) = (executor.program, &mut *executor.shared);
        shared.last_input = shared.numbers;
        let mut by_class = FxHashMap::<_, Vec<_>>::default();
        for (&id, object) in shared.heap.range(..=shared.last_input).filter(|(id, _)| !owned.contains(id)) {
            by_class.entry(object.class).or_default().push(id);
        }
        by_class.retain(|&class, _| !program.is_subclass(class, ClassId::ENUM));
        let has_objects =
            signature.has_objects || by_class.keys().any(|&class| program.class(class).origin == Origin::Source);
        by_class.retain(|_, ids| ids.len() > 1 && !ids.iter().all(|id| distinct.contains(id)));
        shared.shareable.extend(by_class.into_values().flatten());
        for (owner, class) in program
            .classes()
            .filter(|(_, class)| class.origin == Origin::Source && (has_objects || signature.has_history))
        {
            let variables = class.fields.iter().filter(|field| field.is_static && field.constant.is_none());
            let used = variables
                .filter(|field| signature.has_history && !field.is_final || statics::can_change(program, owner, field));
            shared.used_statics.extend(used.map(|field| field.slot));
        }
        for statements in [&mut facts.valid, &mut facts.buildable, &mut facts.within] {
            statements.retain(|&statement| statement != Bool::TRUE);
        }
        executor.building = false;
        (executor, facts)
    }

    pub fn imply(&mut self, position: Position, fact: Bool) -> Bool {
        self.executor.terms.or(!position.active, fact)
    }

    pub fn narrow(&mut self, position: Position, fact: Bool) -> Position {
        Position { active: self.executor.terms.and(position.active, fact), ..position }
    }

    pub fn primitive(&mut self, primitive: Primitive) -> (Input, Value) {
        let value = self.executor.any_primitive(primitive);
        let input = match value {
            Value::Int(x) => Input::Whole(primitive, x),
            Value::Real(x) => Input::Real(primitive, x),
            _ => Input::Flag(value.bool()),
        };
        self.facts.numbers.extend(if let Value::Int(x) = value {
            (primitive != Primitive::Char).then_some(x)
        } else {
            None
        });
        (input, value)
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
        if let Some(class) = ty.class().filter(|_| self.executor.is_open_type(ty)) {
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
        let objects = value
            .targets()
            .iter()
            .filter_map(|(_, target)| if let Target::Object(id) = target { Some(*id) } else { None });
        self.executor.shared.declared.extend(objects.filter_map(|id| Some((id, declared?))));
        (input, value)
    }

    fn shaped(&mut self, ty: &Type, shape: Shape, position: Position) -> (Input, Value) {
        match shape {
            Shape::Primitive(primitive) | Shape::Boxed(primitive) => {
                let (input, value) = self.primitive(primitive);
                (input, Value::to(self.executor.boxed(primitive, value)))
            }
            Shape::String => self.sequence(ty, Form::String, &[Type::Primitive(Primitive::Char)], position),
            Shape::Array(element) => self.sequence(ty, Form::Array(element.clone()), &[element], position),
            Shape::List(element) if ty.class() != self.executor.program.library_class("PriorityQueue") => {
                self.sequence(ty, Form::List, &[element], position)
            }
            Shape::Set(element) if self.can_hold(ty, "LinkedHashSet") => {
                self.sequence(ty, Form::Set, &[element], position)
            }
            Shape::Map(key, value) if self.can_hold(ty, "LinkedHashMap") => {
                self.sequence(ty, Form::Map, &[key, value], position)
            }
            Shape::List(element) => self.filled(ty, Form::List, &[element], position),
            Shape::Set(element) => self.filled(ty, Form::Set, &[element], position),
            Shape::Map(key, value) => self.filled(ty, Form::Map, &[key, value], position),
            Shape::Enum(class) if let Some((ordinal, value)) = self.executor.any_constant(&mut self.state, class) => {
                (Input::Enum(class, ordinal), value)
            }
            Shape::Object(class) => self.object(ty, class, position),
            Shape::Enum(_) | Shape::Other => self.missing(position),
        }
    }

    fn can_hold(&self, ty: &Type, name: &str) -> bool {
        let program = self.executor.program;
        program
            .library_class(name)
            .zip(ty.class())
            .is_some_and(|(class, declared)| program.is_subclass(class, declared))
    }

    /// The length and the items of a collection; for each of `types`, a column of values.
    pub fn items(&mut self, form: Form, types: &[Type], position: Position) -> (Input, Int, Vec<Column>) {
        let is_flat = types.iter().all(|ty| ty.unboxed().is_some());
        // In the unbounded encoding the one item is not an element. It only serves to fill the hint for the search.
        let size = if self.executor.shared.is_unbounded { 1 } else { self.executor.shared.size };
        let capacity = size.min(if is_flat { position.room } else { position.room.isqrt() }).max(1);
        let length = self.executor.terms.variable(0, LONGEST);
        let fits = self.executor.terms.at_most(length, capacity.into());
        self.facts.lengths.push(length);
        self.facts.within.push(fits);
        self.facts.size = self.facts.size.min(capacity);
        let (mut items, mut columns, mut present) = (Vec::new(), vec![Vec::new(); types.len()], Vec::new());
        for index in 0..capacity {
            let exists = self.executor.terms.at_least(length, (index + 1).into());
            let (room, layers) = (position.room / capacity, position.layers + 1);
            let position = Position { room, layers, is_receiver: false, ..self.narrow(position, exists) };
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
        let executor = &mut self.executor;
        let column = |(cells, ty)| match executor.shared.is_unbounded {
            true => Column { cells: Vec::new(), origin: executor.free_sequence(ty) },
            false => Column { cells, origin: executor.shared.number() },
        };
        (Input::Sequence(form, length, items), length, columns.into_iter().zip(types).map(column).collect())
    }

    fn keep_distinct(&mut self, keys: &[Value], positions: &[Position]) {
        for (later, (key, &position)) in keys.iter().zip(positions).enumerate().skip(1) {
            if later < PAIRWISE_DISTINCT {
                for earlier in &keys[..later] {
                    let (differ, unsure) = self.executor.keys_differ(&self.state, earlier, key);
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

    fn sequence(&mut self, ty: &Type, form: Form, types: &[Type], position: Position) -> (Input, Value) {
        let (input, length, mut columns) = self.items(form.clone(), types, position);
        let (first, executor, state) = (columns.remove(0), &mut self.executor, &mut self.state);
        let target = match form {
            Form::String => {
                let spelled = Piece::Units(Units { length, known: first.cells.into() });
                let piece =
                    if executor.shared.is_unbounded { Piece::Free { id: first.origin, length } } else { spelled };
                let ((is_copy, text), copier) = (executor.input_text(piece), executor.program.string_copier());
                return (Input::Copied(is_copy, copier.expect("String is in the library"), Box::new(input)), text);
            }
            Form::Array(element) => executor.input_array(state, &element, length, first),
            Form::List => {
                executor.input_list(state, executor.program.implementation(&Datum::List(Vec::new()), ty), length, first)
            }
            Form::Set => executor.input_set(state, length, first),
            Form::Map => executor.input_map(state, length, first, columns.remove(0)),
        };
        (input, Value::to(target))
    }
}
