//! The values that feedback-directed sequences write out: mostly small ones, so that calls meet each other's values,
//! then the constants in the source and what calls have returned. Extremes are left out, since they only show that
//! Java's arithmetic wraps.

use super::sequence::Call;
use crate::random::values::{Bounds, Inputs, ValueStrategy, real};
use crate::testcase::fraction;
use fastrand::Rng;
use partwise_java::ir::{Instr, SiteKind, Word};
use partwise_java::{Datum, Origin, Primitive, Program, Shape, Type, day_number};
use partwise_solver::sampling::{one_in, pick};
use std::rc::Rc;

const NUMBERS: [i64; 14] = [0, 0, 1, 1, 1, 2, 2, 2, 3, 3, -1, 5, 10, 100];
const FRACTIONS: [f64; 6] = [0.5, 0.5, 0.5, -0.0, -0.0, f64::NAN];
const TEXTS: [&str; 9] = ["", "a", "a", "b", "A", "ab", "ba", "1", "a b"];
const LETTERS: &[u8] = b"aabAz0 (";
const LARGEST_WRITTEN: u64 = 1_000_000;
const LARGEST_RETURNED: u64 = 1_000;
const LONGEST_TEXT: usize = 16;
const MOST_RETURNED: usize = 200;
const LONGEST_LOOP: i64 = 300;
/// Around the end of a year and a leap day.
const NEAR_DAYS: (i64, i64) = (day_number(2023, 12, 25), day_number(2024, 3, 5));
const INSIDE_COLLECTIONS: Bounds =
    Bounds { whole: (-2, 5), real: (-2.0, 5.0), letters: (97, 100), length: (0, 4), days: NEAR_DAYS };

pub struct Literals<'p> {
    program: &'p Program,
    /// Each with its neighbours.
    written: Vec<Rc<Datum>>,
    returned: Vec<Rc<Datum>>,
    /// Makes the values of all other types, if they have any.
    built: Vec<(Type, Option<Inputs<'p>>)>,
}

fn is_small(datum: &Datum, largest: u64) -> bool {
    match datum {
        _ if let Some((value, _)) = fraction(datum) => value.abs() <= largest as f64,
        &Datum::Primitive(Primitive::Int | Primitive::Long | Primitive::Char, word) => {
            (word as i64).unsigned_abs() <= largest
        }
        Datum::String(units) => units.len() <= LONGEST_TEXT,
        _ => false,
    }
}

fn number(primitive: Primitive, value: i64) -> Datum {
    match primitive {
        Primitive::Float | Primitive::Double => real(primitive, value as f64),
        _ => Datum::Primitive(primitive, value as Word),
    }
}

impl<'p> Literals<'p> {
    pub fn new(program: &'p Program) -> Self {
        let mut found = Vec::new();
        for (_, method) in program.methods().filter(|(_, method)| method.origin == Origin::Source) {
            let body = &method.body;
            for site in &body.sites {
                if let (&SiteKind::Constant(primitive), Instr::Const { value, .. }) =
                    (&site.kind, body.code[site.pc as usize])
                {
                    let offsets: &[i64] =
                        if matches!(primitive, Primitive::Int | Primitive::Long) { &[0, -1, 1] } else { &[0] };
                    found.extend(
                        offsets.iter().map(|&offset| Datum::Primitive(primitive, value.wrapping_add_signed(offset))),
                    );
                    // A fraction may be a tolerance. With 0, these are then near their neighbours only.
                    if let Some((value, _)) = fraction(&Datum::Primitive(primitive, value)) {
                        found.extend([0.5, 2.0].map(|factor| real(primitive, value * factor)));
                    }
                }
            }
            found.extend(body.switches.iter().flat_map(|table| &table.cases).map(|&(value, _)| Datum::int(value)));
            found.extend(body.code.iter().filter_map(|instr| match instr {
                Instr::String { index, .. } => Some(Datum::String(program.string(*index).to_vec())),
                _ => None,
            }));
        }
        let mut seen = rustc_hash::FxHashSet::default();
        let written = found
            .into_iter()
            .filter(|datum| is_small(datum, LARGEST_WRITTEN) && seen.insert(datum.clone()))
            .map(Rc::new)
            .collect();
        Self { program, written, returned: Vec::new(), built: Vec::new() }
    }

    pub fn wants_results(&self) -> bool {
        self.returned.len() < MOST_RETURNED
    }

    pub fn remember(&mut self, result: Datum) {
        if is_small(&result, LARGEST_RETURNED) && self.returned.iter().all(|known| **known != result) {
            self.returned.push(Rc::new(result));
        }
    }

    /// A value for a call that follows `calls`.
    pub fn draw(&mut self, ty: &Type, calls: &[Call], random: &mut Rng) -> Option<Rc<Datum>> {
        let primitive = match self.program.shape(ty) {
            Shape::Primitive(primitive) | Shape::Boxed(primitive) => Some(primitive),
            Shape::String => None,
            _ => return self.build(ty, random),
        };
        let known = match random.u32(..20) {
            0..5 => pick(random, calls).and_then(|call| pick(random, &call.literals().collect::<Vec<_>>()).copied()),
            5..9 => {
                (0..4).filter_map(|_| pick(random, &self.written)).find(|datum| converted(datum, primitive).is_some())
            }
            9 => pick(random, &self.returned),
            _ => None,
        };
        let datum = known.and_then(|datum| converted(datum, primitive)).or_else(|| match primitive {
            None if one_in(random, 8) => {
                let letters = (0..random.u32(1..8)).filter_map(|_| pick(random, LETTERS));
                Some(Datum::String(letters.map(|&letter| letter.into()).collect()))
            }
            None => pick(random, &TEXTS).map(|text| Datum::string(text)),
            Some(Primitive::Boolean) => Some(Datum::boolean(random.bool())),
            Some(Primitive::Char) => pick(random, LETTERS).map(|&letter| Datum::char(letter.into())),
            Some(primitive @ (Primitive::Float | Primitive::Double)) if one_in(random, 4) => {
                pick(random, &FRACTIONS).map(|&value| real(primitive, value))
            }
            Some(primitive) if one_in(random, 8) => Some(number(primitive, random.i64(-20..=120))),
            Some(primitive) => pick(random, &NUMBERS).map(|&value| number(primitive, value)),
        });
        datum.map(Rc::new)
    }

    /// How often to repeat a call: enough to fill a small container, or to pass a limit that the source names.
    pub fn repeats(&self, random: &mut Rng) -> u32 {
        match pick(random, &self.written).map(|datum| &**datum) {
            Some(&Datum::Primitive(Primitive::Int, limit)) if (4..=LONGEST_LOOP).contains(&(limit as i64)) => {
                limit as u32
            }
            _ if one_in(random, 4) => random.u32(2..=40),
            _ => random.u32(2..=5),
        }
    }

    fn build(&mut self, ty: &Type, random: &mut Rng) -> Option<Rc<Datum>> {
        let position = self.built.iter().position(|(known, _)| known == ty).unwrap_or_else(|| {
            let inputs =
                Inputs::new(self.program, &[(ty.clone(), INSIDE_COLLECTIONS)], ValueStrategy::Uniform, random.u64(..));
            self.built.push((ty.clone(), inputs.ok()));
            self.built.len() - 1
        });
        self.built[position].1.as_mut()?.draw()?.pop().map(Rc::new)
    }
}

/// The same value as a `wanted`, or as a string if that is `None`.
fn converted(datum: &Datum, wanted: Option<Primitive>) -> Option<Datum> {
    match (datum, wanted) {
        (Datum::String(_), None) => Some(datum.clone()),
        (&Datum::Primitive(own, _), Some(wanted)) if own == wanted => Some(datum.clone()),
        (&Datum::Primitive(Primitive::Int, word), Some(wanted)) if wanted > Primitive::Int => {
            Some(number(wanted, word as i64))
        }
        (_, Some(wanted @ (Primitive::Float | Primitive::Double))) => {
            fraction(datum).filter(|(value, _)| value.is_finite()).map(|(value, _)| real(wanted, value))
        }
        _ => None,
    }
}
