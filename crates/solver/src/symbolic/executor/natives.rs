//! The library operations that are not written in Java.

use super::Executor;
use crate::logic::{Bool, Int};
use crate::symbolic::heap::{Array, Object};
use crate::symbolic::real::Scale;
use crate::symbolic::state::State;
use crate::symbolic::uninterpreted::Uninterpreted;
use crate::symbolic::value::{Identity, Piece, Target, Text, Units, Value};
use partwise_java::ir::Native;
use partwise_java::{ClassId, Datum, Machine, Outcome, Type};
use std::rc::Rc;

/// What `Character` asks of [`Native::Unicode`].
const LETTER: i128 = 0;
const UPPER: i128 = 1;
const LOWER: i128 = 2;
const DIGIT_VALUE: i128 = 3;
const SPACE: i128 = 4;

impl Executor<'_> {
    #[inline(never)]
    pub(super) fn native(&mut self, state: &mut State, native: Native, arguments: &[Value]) -> Option<Value> {
        let number = |this: &mut Self, at: usize| arguments[at].int(this.terms);
        Some(match native {
            Native::StringLength => Value::Int(self.text_length(state, &arguments[0])?),
            Native::StringCharAt => {
                let index = number(self, 1);
                self.char_at(state, &arguments[0], index)?
            }
            Native::StringEquals => Value::Bool(self.text_equals(state, &arguments[0], &arguments[1])?),
            Native::StringConcat => self.concatenate(state, &arguments[0], &arguments[1])?,
            Native::Substring => {
                let (begin, end) = (number(self, 1), number(self, 2));
                self.substring(state, &arguments[0], begin, end)?
            }
            Native::StringOfChars => {
                let (start, count) = (number(self, 1), number(self, 2));
                if self.is_open_ended(count) {
                    let piece = self.free_piece(Some(count));
                    return Some(self.new_text(vec![piece]));
                }
                let known: Rc<[_]> = self.elements(state, &arguments[0], start, count)?.into();
                let length = self.terms.confine(count, 0, known.len() as i128);
                self.new_text(vec![Piece::Units(Units { length, known })])
            }
            Native::StringOfChar => {
                let length = self.terms.int(1);
                self.new_text(vec![Piece::Units(Units { length, known: arguments.into() })])
            }
            Native::StringOfLong => {
                let value = number(self, 0);
                let piece = if self.terms.constant(value).is_some() {
                    Piece::Units(self.decimal(value))
                } else {
                    Piece::Decimal(value)
                };
                self.new_text(vec![piece])
            }
            Native::Intern => {
                let pieces = vec![Piece::Units(self.units(state, &arguments[0])?)];
                Value::to(Target::Text(Rc::new(Text { identity: Identity::Interned(None), pieces })))
            }
            Native::ArrayCopy => {
                let (from, to, count) = (number(self, 1), number(self, 3), number(self, 4));
                self.copy_array(state, (&arguments[0], from), (&arguments[2], to), count).map(|()| Value::Unset)?
            }
            Native::ArrayResize => {
                self.dereference(state, &arguments[0])?;
                let length = self.array_size(state, &arguments[1])?;
                self.copy_each(state, &arguments[0], |this, array| this.resized(array, length))?
            }
            Native::CloneObject => self.copy_each(state, &arguments[0], |_, object| object.clone())?,
            Native::GetClass => {
                let targets = self.dereference(state, &arguments[0])?;
                let classes = targets
                    .iter()
                    .map(|(when, target)| (*when, self.class_object(self.apparent_class(&state.heap, target))));
                let classes = classes.collect();
                self.pick(classes)
            }
            Native::ClassLiteral => {
                let class = number(self, 0);
                let Some(class) = self.terms.constant(class) else { return self.give_up(state) };
                self.class_object(ClassId(class as u32))
            }
            Native::DoubleToBits | Native::FloatToBits => {
                let x = arguments[0].real(self.terms);
                Value::Int(self.bits_of(x, if native == Native::FloatToBits { Scale::Float } else { Scale::Double }))
            }
            Native::Print => {
                self.printed.push((self.formula_of(state.path), arguments[0].clone()));
                Value::Unset
            }
            Native::Unspecified => Value::Unset,
            Native::IdentityHash | Native::Fixed | Native::Reflect | Native::Invoke | Native::Unsupported => {
                return self.give_up(state);
            }
            _ => self
                .computed_concretely(state, native, arguments)
                .or_else(|| self.approximate(state, native, arguments))?,
        })
    }

    /// Whether so many elements are to be left unknown instead of spelled out.
    fn is_open_ended(&self, count: Int) -> bool {
        self.shared.is_unbounded && self.terms.is_wide(count)
    }

    /// What the interpreter gives, if every argument is a constant and the result is made of numbers or is a string.
    fn computed_concretely(&mut self, state: &mut State, native: Native, arguments: &[Value]) -> Option<Value> {
        let (id, method) = self.program.methods().find(|(_, method)| method.native == Some(native))?;
        let receiver = method.has_this().then_some(Type::STRING);
        let types = receiver.iter().chain(method.parameters.iter().map(|parameter| &parameter.ty));
        let data: Vec<_> =
            types.zip(arguments).map(|(ty, value)| self.constant(state, ty, value)).collect::<Option<_>>()?;
        self.spend(100);
        match Machine::new(self.program).run(id, &data) {
            Outcome::Value(Datum::Primitive(primitive, word)) => {
                Some(Value::of_word(self.terms, primitive.kind(), word))
            }
            Outcome::Value(Datum::String(units)) if native != Native::ChangeCase => {
                let piece = self.spelled(&units);
                Some(self.new_text(vec![piece]))
            }
            Outcome::Value(Datum::Array(element @ Type::INT, items)) => {
                let (class, length) = (self.program.array_class(&element)?, self.terms.int(items.len() as i128));
                let mut array = self.blank_array(class, length);
                let words = items
                    .iter()
                    .filter_map(|item| if let Datum::Primitive(_, word) = item { Some(*word) } else { None });
                array.cells = words.map(|word| Value::of_word(self.terms, element.kind(), word)).collect();
                Some(Value::to(self.allocate(state, array)))
            }
            Outcome::Value(Datum::Null) => Some(Value::null()),
            _ => None,
        }
    }

    pub(super) fn constant(&self, state: &State, ty: &Type, value: &Value) -> Option<Datum> {
        if let Some(primitive) = ty.primitive() {
            return Some(Datum::Primitive(primitive, value.word(self.terms, primitive.kind())?));
        }
        let [(when, Target::Text(text))] = value.targets() else { return None };
        let units = self.constant_units(&text.pieces)?;
        (self.settle(state.path, *when) == Bool::TRUE).then_some(Datum::String(units))
    }

    fn approximate(&mut self, state: &mut State, native: Native, arguments: &[Value]) -> Option<Value> {
        Some(match native {
            Native::Math(function) => Value::Real(self.math(function, arguments)),
            Native::Unicode => {
                self.inexact = self.terms.or(self.inexact, self.formula_of(state.path));
                Value::Int(self.unicode(arguments))
            }
            Native::StringOfFloat | Native::StringOfDouble | Native::FormatDouble => {
                let manner = Value::Bool((native == Native::StringOfFloat).into());
                self.new_text(vec![Piece::Unknown([arguments, &[manner]].concat().into())])
            }
            Native::ChangeCase => self.change_case(state, &arguments[0], arguments[1].bool())?,
            _ => return self.give_up(state),
        })
    }

    /// Of a character beyond ASCII it is known only which answers go together: a digit is no letter.
    fn unicode(&mut self, arguments: &[Value]) -> Int {
        // The sorts, in order: upper case but no letter, upper-case letter, other letter, lower-case letter, lower
        // case but no letter, space, anything else, and the ten digits.
        let (sort, question) =
            (self.uninterpreted(Uninterpreted::Unicode, &arguments[..1], 0, 16), arguments[1].int(self.terms));
        let (first, last) = match self.terms.constant(question) {
            Some(LETTER) => (1, 3),
            Some(UPPER) => (0, 1),
            Some(LOWER) => (3, 4),
            Some(SPACE) => (5, 5),
            Some(DIGIT_VALUE) => {
                let (digit, none) = (self.terms.offset(sort, -7), self.terms.int(-1));
                return self.terms.max(digit, none);
            }
            _ => return self.uninterpreted(Uninterpreted::Unicode, arguments, 0, char::MAX as i128),
        };
        let is_of_sort = self.terms.within(sort, first, last);
        self.terms.indicator(is_of_sort)
    }

    /// Follows ASCII only: other letters may even change the length.
    fn change_case(&mut self, state: &mut State, text: &Value, upper: Bool) -> Option<Value> {
        let units = self.units(state, text)?;
        let Units { length, known } = self.completed(state, units, Bool::TRUE)?;
        let mut changed = Vec::with_capacity(known.len());
        for (at, unit) in (0..).zip(known.iter()) {
            let unit = unit.int(self.terms);
            let reasons = [self.terms.at_most(length, at), self.terms.at_most(unit, 127)];
            let ascii = self.terms.any(reasons);
            self.follow_only(state, ascii)?;
            let [raised, lowered] = [(b'a', -32), (b'A', 32)].map(|(first, shift)| {
                let (letter, other) =
                    (self.terms.within(unit, first.into(), i128::from(first) + 25), self.terms.offset(unit, shift));
                self.terms.choose(letter, other, unit)
            });
            changed.push(Value::Int(self.terms.choose(upper, raised, lowered)));
        }
        Some(Value::contents(&[Piece::Units(Units { length, known: changed.into() })]))
    }

    /// An object without fields, so that a run which does more than compare it is cut.
    fn class_object(&mut self, class: ClassId) -> Value {
        let id = u32::MAX - class.0;
        self.shared
            .heap
            .entry(id)
            .or_insert_with(|| Rc::new(Object { class: ClassId::CLASS, cells: Vec::new(), array: None }));
        Value::to(Target::Object(id))
    }

    fn copy_each(
        &mut self,
        state: &mut State,
        original: &Value,
        copy: impl Fn(&mut Self, &Object) -> Object,
    ) -> Option<Value> {
        let mut copies = Vec::new();
        for (when, _, object) in self.objects(state, original)? {
            let object = copy(self, &object);
            copies.push((when, self.allocate(state, object)));
        }
        Some(Value::Reference(copies.into()))
    }

    fn resized(&mut self, original: &Object, length: Int) -> Object {
        let mut copy = self.blank_array(original.class, length);
        if original.array.as_ref().is_some_and(|old| self.is_sequence(old.origin) && old.length != length) {
            return self.havoc_array(&copy);
        }
        let (Some(old), Some(Array { fill, origin, writes, .. })) = (&original.array, &mut copy.array) else {
            return copy;
        };
        let zero = fill.clone().unwrap_or(Value::Unset);
        for (at, cell) in (0..).zip(&original.cells) {
            let inside = self.terms.at_least(old.length, at + 1);
            copy.cells.push(self.merge(inside, cell, &zero));
        }
        if old.fill.is_none() && self.terms.range(old.length).1 > original.cells.len() as i128 {
            (*fill, *origin) = (None, old.origin);
        }
        for (when, at, value) in &old.writes {
            let inside = self.terms.less(*at, old.length);
            writes.push((self.terms.and(*when, inside), *at, value.clone()));
        }
        copy
    }

    fn copy_array(&mut self, state: &mut State, from: (&Value, Int), to: (&Value, Int), count: Int) -> Option<()> {
        let mut kinds = Vec::new();
        for array in [from.0, to.0] {
            let objects = self.objects(state, array)?;
            kinds.extend(
                objects
                    .iter()
                    .map(|(.., object)| object.array.as_ref().map(|_| self.element_type(object.class).primitive())),
            );
        }
        let alike = kinds.iter().all(|kind| kind.is_some() && *kind == kinds[0]);
        self.follow_only(state, alike.into())?;
        for (array, start) in [from, to] {
            let (length, end) = (self.array_length(state, array)?, self.terms.add(start, count));
            let facts =
                [self.terms.at_least(start, 0), self.terms.at_least(count, 0), self.terms.less_or_equal(end, length)];
            let inside = self.terms.all(facts);
            self.require(state, inside, ClassId::ARRAY_INDEX)?;
        }
        if self.is_open_ended(count) {
            let [sources, targets] = [self.objects(state, from.0)?, self.objects(state, to.0)?];
            let is_storable =
                sources.iter().all(|source| targets.iter().all(|target| source.2.class == target.2.class));
            self.follow_only(state, is_storable.into())?;
            return targets
                .iter()
                .try_for_each(|target| self.change(state, target.1, |this, array| *array = this.havoc_array(array)));
        }
        for (step, value) in (0..).zip(self.elements(state, from.0, from.1, count)?) {
            let (index, needed) = (self.terms.offset(to.1, step), self.terms.at_least(count, step + 1));
            if !value.targets().is_empty() {
                let stored = self.merge(needed, &value, &Value::null());
                self.require_storable(state, to.0, &stored)?;
            }
            self.set_element(state, to.0, index, &value, needed)?;
        }
        Some(())
    }
}
