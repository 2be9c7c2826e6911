//! Plain data into the heap and out of it.

use super::{Machine, Observer, Stop};
use crate::arithmetic::{self, double, float};
use crate::{ClassId, ClassKind, Datum, Member, Origin, Primitive, Step, Type, ir::Kind, ir::Word};
use partwise_message::{Diagnostic, msg};
use rustc_hash::FxHashSet;

/// A result is cut off at this depth, or after this many values.
const MAX_DEPTH: u32 = 200;
const MAX_VALUES: usize = 200_000;
/// How often an object is read again because it is shared. Shared parts could otherwise take exponential time.
const MAX_REPEATS: usize = 2000;

fn unusable() -> Stop {
    Stop::Unsupported(Diagnostic::error(msg!("java.unusable-value")))
}

fn primitive(primitive: Primitive, word: Word) -> Datum {
    match primitive {
        Primitive::Float => Datum::float(float(word)),
        Primitive::Double => Datum::double(double(word)),
        _ => Datum::Primitive(primitive, word),
    }
}

#[derive(Default)]
struct Reading<'a> {
    /// Objects that are read as [`Datum::Same`], by their position here.
    known: Vec<Word>,
    /// The objects of these classes become known as they are met.
    is_closed: Option<&'a dyn Fn(ClassId) -> bool>,
    /// The objects being read, to notice a cycle.
    path: Vec<Word>,
    values_left: usize,
    seen: FxHashSet<Word>,
    repeats: usize,
}

impl Machine<'_> {
    /// Builds a value for a variable of type `ty`.
    pub fn load(&mut self, datum: &Datum, ty: &Type) -> Result<Word, Stop> {
        self.load_at(datum, ty, 0, &mut ())
    }

    pub(super) fn load_at(
        &mut self,
        datum: &Datum,
        ty: &Type,
        depth: u32,
        observer: &mut impl Observer,
    ) -> Result<Word, Stop> {
        let word = match (datum, ty.bound()) {
            (Datum::Primitive(own, word), Type::Primitive(wanted)) if own == wanted => return Ok(*word),
            (Datum::Primitive(own, word), ty) => {
                let wanted = ty.unboxed().unwrap_or(*own);
                let word = arithmetic::convert(own.kind(), wanted, *word);
                if ty.is_reference() { self.boxed(wanted, word) } else { word }
            }
            (Datum::Null, _) => 0,
            (Datum::String(units), _) => self.load_string(units),
            (_, ty) if depth <= MAX_DEPTH => self.load_compound(datum, ty, depth + 1, observer)?,
            _ => return Err(unusable()),
        };
        self.heap.pin(word);
        Ok(word)
    }

    /// A test writes its strings as literals, and equal literals are one object.
    fn load_string(&mut self, units: &[u16]) -> Word {
        if let Some(&index) = self.program.names.strings.get(units) {
            return self.literal(index);
        }
        self.heap.interned.get(units).copied().unwrap_or_else(|| {
            let string = self.heap.string(units);
            self.heap.interned.insert(units.to_vec(), string);
            string
        })
    }

    fn load_array<'d>(
        &mut self,
        element: &Type,
        items: impl Iterator<Item = (&'d Datum, &'d Type)>,
        depth: u32,
        observer: &mut impl Observer,
    ) -> Result<Word, Stop> {
        let words: Vec<_> =
            items.map(|(item, ty)| self.load_at(item, ty, depth, observer)).collect::<Result<_, _>>()?;
        let class = self.program.array_class(element).or_else(|| self.program.array_class(&Type::OBJECT));
        let array = self.heap.filled(class.ok_or_else(unusable)?, words);
        self.heap.pin(array);
        Ok(array)
    }

    fn load_compound(
        &mut self,
        datum: &Datum,
        ty: &Type,
        depth: u32,
        observer: &mut impl Observer,
    ) -> Result<Word, Stop> {
        let program = self.program;
        match datum {
            Datum::Array(element, items) => {
                self.load_array(element, items.iter().map(|item| (item, element)), depth, observer)
            }
            Datum::List(items) | Datum::Set(items) => {
                let [element, _] = program.content_types(ty);
                let items =
                    self.load_array(&Type::OBJECT, items.iter().map(|item| (item, &element)), depth, observer)?;
                self.load_collection(program.implementation(datum, ty), items)
            }
            Datum::Map(entries) => {
                let types = program.content_types(ty);
                let items = entries.iter().flat_map(|(key, value)| [key, value].into_iter().zip(&types));
                let items = self.load_array(&Type::OBJECT, items, depth, observer)?;
                self.load_collection(program.implementation(datum, ty), items)
            }
            Datum::Enum(class, ordinal) => {
                if let Some(initializer) = program
                    .class(*class)
                    .initializer
                    .filter(|_| self.classes[class.0 as usize] != super::ClassState::Started)
                {
                    self.start_class(*class)?;
                    self.call(initializer, &[], &mut ())?;
                }
                Ok(self.statics[program.class(*class).fields[*ordinal as usize].slot as usize])
            }
            Datum::Call(method, arguments) => {
                let arguments = self.load_arguments(*method, arguments, depth, observer)?;
                let word = self.call(*method, &arguments, observer)?;
                self.made.extend(datum.made_class(program).map(|_| word));
                match program.method(*method).result {
                    Type::Primitive(own) => self.load_at(&Datum::Primitive(own, word), ty, depth, observer),
                    _ => Ok(word),
                }
            }
            Datum::Changed(made, steps) => {
                let object = self.load_at(made, ty, depth, observer)?;
                steps.iter().try_for_each(|step| self.take_step(object, step, depth, observer))?;
                Ok(object)
            }
            Datum::Same(number) => {
                let fits = |&object: &Word| ty.class().is_none_or(|class| self.is_instance(object, class));
                self.made.get(*number as usize).copied().filter(fits).ok_or_else(unusable)
            }
            Datum::Object(class, slots) => {
                let types = program.slot_types(*class);
                let words = slots.iter().zip(&types).map(|(slot, (_, ty))| self.load_at(slot, ty, depth, observer));
                let words: Vec<_> = words.collect::<Result<_, _>>()?;
                Ok(self.heap.filled(*class, words))
            }
            _ => Err(unusable()),
        }
    }

    fn take_step(&mut self, object: Word, step: &Step, depth: u32, observer: &mut impl Observer) -> Result<(), Stop> {
        match (step.member, &step.arguments[..]) {
            (Member::Field(class, at), [value]) => {
                let field = &self.program.class(class).fields[at];
                let word = self.load_at(value, &field.ty, depth, observer)?;
                *self.heap.cell(object, field.slot).ok_or_else(unusable)? = word;
                Ok(())
            }
            (Member::Field(..), _) => Err(unusable()),
            (Member::InField(class, at), arguments) => {
                let slot = self.program.class(class).fields[at].slot;
                let container = *self.heap.cell(object, slot).ok_or_else(unusable)?;
                self.fill(container, arguments, depth, observer)
            }
            (Member::InResult(method), arguments) => {
                let container = self.call_virtual(method, &[object], observer)?;
                self.fill(container, arguments, depth, observer)
            }
            (Member::Method(method), arguments) => {
                let mut words = vec![object];
                for (argument, parameter) in arguments.iter().zip(&self.program.method(method).parameters) {
                    words.push(self.load_at(argument, &parameter.ty, depth, observer)?);
                }
                match self.call_virtual(method, &words, observer) {
                    Err(Stop::Thrown(what)) if step.may_throw && self.is_instance(what, ClassId::EXCEPTION) => Ok(()),
                    result => result.map(|_| ()),
                }
            }
        }
    }

    /// Adds an element to a collection, or a key and a value to a map or an array.
    fn fill(&mut self, container: Word, entry: &[Datum], depth: u32, observer: &mut impl Observer) -> Result<(), Stop> {
        let class = self.program.class(self.class_of(container).ok_or_else(unusable)?);
        if let (ClassKind::Array(element), &[Datum::Primitive(_, index), ref value]) = (&class.kind, entry) {
            let word = self.load_at(value, element, depth, observer)?;
            *self.heap.cell(container, index as u32).ok_or_else(unusable)? = word;
            return Ok(());
        }
        let (class, name) = if entry.len() == 1 { (ClassId::COLLECTION, "add") } else { (ClassId::MAP, "put") };
        let (method, mut words) = (self.program.method_named(class, name).ok_or_else(unusable)?, vec![container]);
        for part in entry {
            words.push(self.load_at(part, &Type::OBJECT, depth, observer)?);
        }
        self.call_virtual(method, &words, observer).map(|_| ())
    }

    fn load_collection(&mut self, class: ClassId, items: Word) -> Result<Word, Stop> {
        if class != ClassId::ARRAY_LIST {
            let constructor = self.program.default_constructor(class).ok_or_else(unusable)?;
            let collection = self.call(constructor, &[], &mut ())?;
            return self.support("fill", &[collection, items]).map(|_| collection);
        }
        let list = self.new_object(class);
        for (name, value) in [("elements", items), ("size", self.heap.range(items).len() as Word)] {
            let slot = self.program.class(class).field(name).and_then(|field| self.heap.cell(list, field.slot));
            *slot.ok_or_else(unusable)? = value;
        }
        Ok(list)
    }

    /// The value that a variable of type `ty` holds.
    pub fn read(&mut self, word: Word, ty: &Type) -> Datum {
        self.read_around(word, ty, &[])
    }

    /// The same without looking into the `known` objects.
    pub(super) fn read_around(&mut self, word: Word, ty: &Type, known: &[Word]) -> Datum {
        self.read_within(word, ty, &mut Reading { known: known.into(), values_left: MAX_VALUES, ..Reading::default() })
    }

    /// The same without looking into objects of some classes. Those are added to `met`, in which [`Datum::Same`] counts.
    pub fn read_up_to(
        &mut self,
        word: Word,
        ty: &Type,
        is_closed: &dyn Fn(ClassId) -> bool,
        met: &mut Vec<Word>,
    ) -> Datum {
        let (known, is_closed) = (std::mem::take(met), Some(is_closed));
        let mut reading = Reading { known, is_closed, values_left: MAX_VALUES, ..Reading::default() };
        let datum = self.read_within(word, ty, &mut reading);
        *met = reading.known;
        datum
    }

    /// A value that holds no others.
    pub(super) fn read_atom(&self, word: Word, ty: &Type) -> Option<Datum> {
        if let Type::Primitive(own) = ty {
            return Some(primitive(*own, word));
        }
        let Some(id) = self.class_of(word).filter(|_| *ty != Type::Void) else { return Some(Datum::Null) };
        let ancestors = &self.program.class(id).ancestors;
        match id.unboxed() {
            Some(own) => Some(primitive(own, self.heap.words(word)[0])),
            None if id == ClassId::STRING => Some(Datum::String(self.heap.units(word))),
            None => {
                let class = ancestors.iter().take(2).find(|&&id| self.program.class(id).kind == ClassKind::Enum)?;
                Some(Datum::Enum(*class, self.heap.words(word)[1] as u32))
            }
        }
    }

    fn read_within(&mut self, word: Word, ty: &Type, reading: &mut Reading) -> Datum {
        let Some(left) = reading.values_left.checked_sub(1) else { return Datum::Cut };
        reading.values_left = left;
        if let Some(atom) = self.read_atom(word, ty) {
            if let Datum::String(units) = &atom {
                reading.values_left = left.saturating_sub(units.len() / 16);
            }
            return atom;
        }
        if let Some(number) = reading.known.iter().position(|&known| known == word) {
            return Datum::Same(number as u32);
        }
        if reading.is_closed.is_some_and(|is_closed| is_closed(self.heap.class(word))) {
            reading.known.push(word);
            return Datum::Same(reading.known.len() as u32 - 1);
        }
        if reading.path.contains(&word) || reading.path.len() >= MAX_DEPTH as usize {
            return Datum::Cut;
        }
        if !reading.seen.insert(word) {
            reading.repeats += 1;
            if reading.repeats > MAX_REPEATS {
                return Datum::Cut;
            }
        }
        reading.path.push(word);
        let datum = self.read_compound(word, reading).unwrap_or(Datum::Cut);
        reading.path.pop();
        datum
    }

    fn read_elements(&mut self, array: Word, element: &Type, reading: &mut Reading) -> Vec<Datum> {
        let length = self.heap.range(array).len().min(reading.values_left + 1);
        (0..length).map(|index| self.read_within(self.heap.words(array)[index], element, reading)).collect()
    }

    fn read_compound(&mut self, object: Word, reading: &mut Reading) -> Option<Datum> {
        let (program, id) = (self.program, self.heap.class(object));
        let class = program.class(id);
        if let ClassKind::Array(element) = &class.kind {
            return Some(Datum::Array(element.clone(), self.read_elements(object, element, reading)));
        }
        let base = *class.ancestors.iter().find(|&&id| program.class(id).origin == Origin::Library)?;
        let is_a = |ancestor| program.is_subclass(base, ancestor) && !program.class(base).is_abstract;
        if is_a(ClassId::COLLECTION) || is_a(ClassId::MAP) {
            let contents = self.support("contents", &[object]).ok()?;
            let items = self.read_elements(contents, &Type::OBJECT, reading);
            return Some(match () {
                () if is_a(ClassId::MAP) => {
                    let mut items = items.into_iter();
                    Datum::Map(
                        std::iter::from_fn(|| Some((items.next()?, items.next().unwrap_or(Datum::Cut)))).collect(),
                    )
                }
                () if is_a(ClassId::SET) => Datum::Set(items),
                () => Datum::List(items),
            });
        }
        if let Some(constructor) = program.text_constructor(id) {
            let text = self.support("text", &[object]).ok()?;
            return Some(Datum::Call(constructor, vec![Datum::String(self.heap.units(text))]));
        }
        let types = program.slot_types(id).into_iter().zip(&class.slots).enumerate();
        let slots = types.map(|(slot, ((_, ty), kind))| {
            let ty = if *kind == Kind::Reference { &Type::OBJECT } else { &ty };
            self.read_within(self.heap.words(object)[slot], ty, reading)
        });
        let slots: Vec<_> = slots.collect();
        if let Some(temporal) = program.temporal(id) {
            return temporal.of_slots(program, &slots);
        }
        Some(match program.constructors(id).first().filter(|_| class.kind == ClassKind::Record && !class.is_local) {
            Some(&constructor) => Datum::Call(constructor, slots),
            None => Datum::Object(id, slots),
        })
    }
}
