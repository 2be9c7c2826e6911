//! When two values count as equal. The exported helper `junit/helpers/assertAlike.java` decides the same on a JVM.
//!
//! An object is compared by its class's own `equals`, or else by its own `toString`, or else by its fields. Arrays,
//! collections, records and optionals are compared part by part, and numbers up to a tolerance.

use super::fields::{held, is_holder, own_fields};
use partwise_java::ir::Word;
use partwise_java::{ClassId, ClassKind, Datum, Machine, Origin, Primitive, Program, Stop, Type};

/// How far a `double` and a `float` may be off, as a share of the expected value. The last digits depend on the order
/// of operations, and for `Math.exp` and its kin on the machine.
const DOUBLE_TOLERANCE: f64 = 1e-12;
const FLOAT_TOLERANCE: f64 = 1e-6;

/// A `float` or `double`, and how far it may be off unless the user says.
pub fn fraction(datum: &Datum) -> Option<(f64, f64)> {
    let (value, share) = match *datum {
        Datum::Primitive(Primitive::Double, bits) => (f64::from_bits(bits), DOUBLE_TOLERANCE),
        Datum::Primitive(Primitive::Float, bits) => (f32::from_bits(bits as u32).into(), FLOAT_TOLERANCE),
        _ => return None,
    };
    Some((value, if value.is_finite() { value.abs() * share } else { 0.0 }))
}

/// How much the distance to a number in this value may seem to exceed `within`, only because decimals are not exact.
pub fn rounding(datum: &Datum, within: f64) -> f64 {
    let step = if let Datum::Primitive(Primitive::Float, _) = datum { f32::EPSILON.into() } else { f64::EPSILON };
    let own =
        fraction(datum).filter(|(value, _)| value.is_finite()).map_or(0.0, |(value, _)| (value.abs() + within) * step);
    datum.parts().into_iter().map(|part| rounding(part, within)).fold(own, f64::max)
}

/// Whether the usual tolerance applies anywhere in a value.
pub fn has_fraction(datum: &Datum) -> bool {
    datum.any(&|part| fraction(part).is_some())
}

/// Whether the machine reads the objects of a class as what they hold, and not slot by slot.
fn is_container(program: &Program, class: ClassId) -> bool {
    let mut ancestors = program.class(class).ancestors.iter().copied();
    let is_collection = ancestors.find(|&id| program.class(id).origin == Origin::Library).is_some_and(|base| {
        !program.class(base).is_abstract
            && [ClassId::COLLECTION, ClassId::MAP].iter().any(|&kind| program.is_subclass(base, kind))
    });
    is_collection
        || is_holder(program, class)
        || program.text_constructor(class).is_some()
        || program.temporal(class).is_some()
}

/// Where the version of one of `Object`'s methods comes from that a class has instead.
fn overrider(program: &Program, class: ClassId, name: &str) -> Option<Origin> {
    let own = program.class(class).overrides.get(&program.object_method(name)?)?;
    Some(program.method(*own).origin).filter(|_| program.method(*own).class != ClassId::OBJECT)
}

fn is_judged_by_equals(program: &Program, class: ClassId) -> bool {
    match overrider(program, class, "equals") {
        None | Some(Origin::Generated) => false,
        Some(Origin::Library) => !is_container(program, class),
        Some(_) => true,
    }
}

/// Whether the objects of a class are compared by one of their own methods.
fn is_closed(program: &Program, class: ClassId) -> bool {
    is_judged_by_equals(program, class)
        || overrider(program, class, "toString").is_some()
            && program.class(class).kind != ClassKind::Record
            && !is_container(program, class)
}

/// Whether a value that came out of a run is an object that its class's own `equals` judges.
pub fn has_equals(program: &Program, datum: &Datum) -> bool {
    match datum {
        Datum::Object(class, _) => is_judged_by_equals(program, *class),
        Datum::Call(maker, _) => is_judged_by_equals(program, program.method(*maker).class),
        _ => false,
    }
}

/// Whether JUnit finds two such values equal exactly when their contents are. It looks into an array only on `top`.
pub fn is_comparable(program: &Program, datum: &Datum, ty: &Type, top: bool) -> bool {
    let argument = |index: usize| match ty {
        Type::Class(_, arguments) => arguments.get(index).unwrap_or(&Type::Unknown),
        _ => &Type::Unknown,
    };
    let all = |items: &[Datum], ty, top| items.iter().all(|item| is_comparable(program, item, ty, top));
    match datum {
        Datum::Null | Datum::Primitive(..) | Datum::String(_) | Datum::Enum(..) => true,
        Datum::Array(element, items) => top && all(items, element, true),
        // A deque also reads as a list, and is equal only to itself.
        Datum::List(items) => {
            ty.class().is_some_and(|class| program.is_subclass(class, ClassId::LIST)) && all(items, argument(0), false)
        }
        Datum::Set(items) => all(items, argument(0), false),
        Datum::Map(entries) => entries.iter().all(|(key, value)| {
            is_comparable(program, key, argument(0), false) && is_comparable(program, value, argument(1), false)
        }),
        Datum::Call(..) if program.temporal_of(datum).is_some() => true,
        Datum::Call(maker, components) => {
            let maker = program.method(*maker);
            let mut components = components.iter().zip(&maker.parameters);
            program.class(maker.class).kind == ClassKind::Record
                && !has_equals(program, datum)
                && components.all(|(component, declared)| is_comparable(program, component, &declared.ty, false))
        }
        Datum::Changed(..) | Datum::Same(_) | Datum::Object(..) | Datum::Cut => false,
    }
}

/// A value as far as a comparison sees it. Objects with their own `equals` are whole.
pub(super) fn visible(machine: &mut Machine, word: Word, ty: &Type) -> Datum {
    outline(machine, word, ty, &mut Vec::new(), true)
}

/// Unless it `keeps` them whole, objects with their own `equals` are [`Datum::Same`], which counts in `met`.
fn outline(machine: &mut Machine, word: Word, ty: &Type, met: &mut Vec<Word>, keeps: bool) -> Datum {
    fn finish(machine: &mut Machine, datum: &mut Datum, met: &[Word], keeps: bool) {
        let program = machine.program();
        match datum {
            Datum::Same(number) => {
                let object = met[*number as usize];
                let has_equals = machine.class_of(object).is_some_and(|class| is_judged_by_equals(program, class));
                if !has_equals && let Ok(text) = machine.display(object, &Type::OBJECT) {
                    *datum = Datum::Object(ClassId::OBJECT, vec![Datum::string(&text)]);
                } else if keeps || !has_equals {
                    *datum = machine.read(object, &Type::OBJECT);
                }
                return;
            }
            Datum::Object(class, slots) if is_holder(program, *class) => *slots = held(program, *class, slots).into(),
            Datum::Object(class, slots) => {
                *slots =
                    own_fields(program, *class).filter_map(|field| slots.get(field.slot as usize)).cloned().collect();
            }
            _ => {}
        }
        datum.parts_mut().into_iter().for_each(|part| finish(machine, part, met, keeps));
        // The library's entries are of many classes.
        if let Datum::Object(class, slots) = datum
            && slots.len() == 2
            && is_holder(program, *class)
        {
            *class = ClassId::MAP;
        }
    }
    let program = machine.program();
    let mut datum = machine.read_up_to(word, ty, &|class| is_closed(program, class), met);
    finish(machine, &mut datum, met, keeps);
    datum
}

pub(super) fn equals(machine: &mut Machine, a: Word, b: Word) -> Result<bool, Stop> {
    match machine.program().object_method("equals") {
        Some(equals) if a != 0 => machine.call_virtual(equals, &[a, b], &mut ()).map(|answer| answer != 0),
        _ => Ok(a == b),
    }
}

/// Compares two references on the machine's heap. An error is that of an `equals` which did not return.
pub(super) fn are_alike(
    machine: &mut Machine,
    expected: Word,
    actual: Word,
    within: Option<f64>,
) -> Result<bool, Stop> {
    // A set whose elements lack `hashCode` may hold one twice, and is then equal to another in one direction only.
    if equals(machine, expected, actual)? && equals(machine, actual, expected) == Ok(true) {
        return Ok(true);
    }
    let (mut met, mut stop) = (Vec::new(), None);
    let [expected, actual] = [expected, actual].map(|word| outline(machine, word, &Type::OBJECT, &mut met, false));
    let is_alike = is_near(&expected, &actual, within, &mut |a, b| match (a, b) {
        (&Datum::Same(a), &Datum::Same(b)) => {
            Some(equals(machine, met[a as usize], met[b as usize]).map_err(|halt| stop = Some(halt)) == Ok(true))
        }
        _ => None,
    });
    stop.map_or(Ok(is_alike), Err)
}

/// Compares two [`visible`] values of different runs. Objects are built again, so that their `equals` can be asked.
pub(super) fn were_alike(machine: &mut Machine, expected: &Datum, actual: &Datum, within: Option<f64>) -> bool {
    is_near(expected, actual, within, &mut |a, b| {
        let program = machine.program();
        let mut ask = || {
            let (a, b) = (machine.load(a, &Type::OBJECT)?, machine.load(b, &Type::OBJECT)?);
            equals(machine, a, b)
        };
        has_equals(program, a).then(|| a.same(b) || ask() == Ok(true))
    })
}

/// Decides for the pairs that it knows about.
type Judge<'a> = &'a mut dyn FnMut(&Datum, &Datum) -> Option<bool>;

/// Whole numbers have a tolerance only `within`.
fn is_near(expected: &Datum, actual: &Datum, within: Option<f64>, judge: Judge) -> bool {
    if let Some(verdict) = judge(expected, actual) {
        return verdict;
    }
    let mut near = |a: &Datum, b: &Datum| is_near(a, b, within, judge);
    let mut all = |a: &[Datum], b: &[Datum]| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| near(a, b));
    match (expected, actual) {
        (Datum::Array(_, a), Datum::Array(_, b)) | (Datum::List(a), Datum::List(b)) => all(a, b),
        (Datum::Call(f, a), Datum::Call(g, b)) => f == g && all(a, b),
        (Datum::Object(c, a), Datum::Object(d, b)) => c == d && all(a, b),
        (Datum::Set(a), Datum::Set(b)) => pair_off(a, b, near),
        (Datum::Map(a), Datum::Map(b)) => pair_off(a, b, |a, b| near(&a.0, &b.0) && near(&a.1, &b.1)),
        (&Datum::Primitive(own, a), &Datum::Primitive(other, b)) if own == other && a != b => {
            match fraction(expected).zip(fraction(actual)) {
                Some(((a, usual), (b, _))) => (a - b).abs() <= within.unwrap_or(usual),
                None => within.is_some_and(|within| within > 0.0 && (a as i64).abs_diff(b as i64) as f64 <= within),
            }
        }
        _ => expected == actual,
    }
}

/// Whether each of `a` has a partner of its own in `b`, and none is left.
fn pair_off<T>(a: &[T], b: &[T], mut fits: impl FnMut(&T, &T) -> bool) -> bool {
    let mut free = std::collections::VecDeque::from_iter(b);
    a.len() == b.len()
        && a.iter().all(|a| free.iter().position(|b| fits(a, b)).and_then(|at| free.remove(at)).is_some())
}
