//! From values of the inputs' variables to data.

use super::{Form, Input};
use crate::logic::{Int, Model, Terms};
use crate::search::LONGEST_VARIED;
use partwise_java::{Datum, Primitive, Program};

impl Input {
    /// The data that `model` describes. Variables to which it gives no value get a natural one. `None` if they have
    /// more than about `room` parts.
    pub fn data(program: &Program, inputs: &[Input], terms: &Terms, model: &Model, room: usize) -> Option<Vec<Datum>> {
        let mut reader = Reader { program, terms, model, room };
        inputs.iter().map(|input| reader.read(input, 0)).collect()
    }
}

struct Reader<'a> {
    program: &'a Program,
    terms: &'a Terms,
    model: &'a Model,
    room: usize,
}

impl Reader<'_> {
    /// `rank` is the natural value: 0 for an input, 1, 2, 3… for the elements of a short collection.
    fn read(&mut self, input: &Input, rank: usize) -> Option<Datum> {
        self.room = self.room.checked_sub(1)?;
        let (terms, model) = (self.terms, self.model);
        Some(match input {
            Input::Flag(flag) => Datum::boolean(model.holds(terms, *flag)),
            Input::Whole(primitive, x) => {
                let natural =
                    if *primitive == Primitive::Char { usize::from(b'a') + rank.saturating_sub(1) } else { rank };
                Datum::Primitive(*primitive, model.given(*x).unwrap_or(natural as i128) as u64)
            }
            Input::Real(primitive, x) => {
                let value = model.given(x.key).map_or(rank as f64, |key| x.scale.value(key));
                let value = if value == 0.0 && model.holds(terms, x.minus_zero) { -0.0 } else { value };
                let value = if model.holds(terms, x.nan) { f64::NAN } else { value };
                if *primitive == Primitive::Float { Datum::float(value as f32) } else { Datum::double(value) }
            }
            Input::Enum(class, ordinal) => Datum::Enum(*class, model.value(terms, *ordinal) as u32),
            Input::Nullable(null, _) if model.holds(terms, *null) => Datum::Null,
            Input::Nullable(_, inner) => self.read(inner, rank)?,
            Input::Sequence(form, length, items) => self.sequence(form, *length, items, rank)?,
            Input::Entry(pair) => Datum::List(vec![self.read(&pair[0], rank)?, self.read(&pair[1], rank)?]),
            Input::OneOf(selector, options) => self.read(&options[model.value(terms, *selector) as usize], rank)?,
            Input::Call(method, arguments) => {
                Datum::Call(*method, arguments.iter().map(|argument| self.read(argument, rank)).collect::<Option<_>>()?)
            }
            Input::Temporal(temporal, parts) => {
                let coordinate = |(at, part): (usize, &Input)| {
                    let given = if let Input::Whole(_, x) = part { model.given(*x) } else { None };
                    given.unwrap_or(if at + 1 == parts.len() { rank as i128 } else { 0 }) as i64
                };
                temporal.at(self.program, &Vec::from_iter(parts.iter().enumerate().map(coordinate)))
            }
            Input::Copied(is_copy, copier, text) if model.holds(terms, *is_copy) => {
                Datum::Call(*copier, vec![self.read(text, rank)?])
            }
            Input::Copied(.., text) => self.read(text, rank)?,
            Input::Fixed(value) => value.clone(),
            Input::Missing => return None,
        })
    }

    fn sequence(&mut self, form: &Form, length: Int, items: &[Input], rank: usize) -> Option<Datum> {
        if *form == Form::String && rank > 0 && self.model.given(length).is_none() {
            return Some(Datum::string(&if rank <= 26 {
                char::from(b'a' + rank as u8 - 1).to_string()
            } else {
                format!("s{rank}")
            }));
        }
        let count: usize =
            usize::try_from(self.model.value(self.terms, length)).ok().filter(|&count| count <= self.room)?;
        let varied = count <= LONGEST_VARIED || matches!(form, Form::Set | Form::Map);
        self.room -= count / 2;
        let (chosen, natural) = (self.model, Model::default());
        let mut data: Vec<Datum> = Vec::with_capacity(count);
        for index in 0..count {
            let mut reader = Reader { model: if index < items.len() { chosen } else { &natural }, ..*self };
            let next = match data.last().filter(|_| !varied && index >= items.len() && *form != Form::String) {
                Some(last @ (Datum::Primitive(..) | Datum::Enum(..))) => last.clone(),
                _ => reader.read(items.get(index).or(items.last())?, if varied { index + 1 } else { 0 })?,
            };
            data.push(next);
            self.room = reader.room;
        }
        let unit = |datum: &Datum| if let Datum::Primitive(_, unit) = datum { *unit as u16 } else { 0 };
        let entry = |datum: Datum| {
            if let Datum::List(pair) = datum { <[_; 2]>::try_from(pair).ok().map(Into::into) } else { None }
        };
        Some(match form {
            Form::String => Datum::String(data.iter().map(unit).collect()),
            Form::Array(element) => Datum::Array(element.clone(), data),
            Form::List => Datum::List(data),
            Form::Set => Datum::Set(data),
            Form::Map => Datum::Map(data.into_iter().map(entry).collect::<Option<_>>()?),
        })
    }
}
