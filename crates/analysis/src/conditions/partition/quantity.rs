//! The ordered quantities of an input, along which blocks have boundaries: a number, or a length.

use super::{Cell, Classifier, Domain};
use partwise_java::{Datum, Primitive, Shape};
use partwise_solver::symbolic::Scale;

/// Boundaries are looked for among lengths up to this.
const LONGEST: i128 = 2_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Quantity {
    pub input: usize,
    /// As a Java expression, such as `s.length()`.
    pub text: String,
    /// `None` for a length.
    primitive: Option<Primitive>,
    /// What a sequence is made longer with.
    padding: Datum,
}

impl Domain {
    pub fn measures(&self) -> Vec<Quantity> {
        let measures = self.inputs.iter().enumerate().filter_map(|(input, parameter)| {
            let filler = |element| match self.program.shape(element) {
                Shape::Primitive(primitive) | Shape::Boxed(primitive) => Datum::Primitive(primitive, 0),
                Shape::String => Datum::string("a"),
                _ => Datum::Null,
            };
            let (suffix, primitive, padding) = match &self.program.shape(&parameter.ty) {
                Shape::Primitive(Primitive::Boolean) | Shape::Boxed(Primitive::Boolean) => return None,
                Shape::Primitive(primitive) | Shape::Boxed(primitive) => ("", Some(*primitive), Datum::Null),
                Shape::String => (".length()", None, Datum::Null),
                Shape::Array(element) => (".length", None, filler(element)),
                Shape::List(element) => (".size()", None, filler(element)),
                _ => return None,
            };
            Some(Quantity { input, text: format!("{}{suffix}", parameter.name), primitive, padding })
        });
        measures.collect()
    }
}

/// Positions are whole numbers in which neighbours differ by one; for `double`, neighbours are adjacent values.
impl Quantity {
    fn scale(&self) -> Option<Scale> {
        self.primitive.filter(|primitive| primitive.range().is_none()).map(|primitive| Scale::of(primitive.kind()))
    }

    pub(super) fn range(&self) -> (i128, i128) {
        match (self.scale(), self.primitive.and_then(Primitive::range)) {
            (Some(scale), _) => (-scale.top(), scale.top()),
            (_, Some((least, greatest))) => (least.into(), greatest.into()),
            _ => (0, LONGEST),
        }
    }

    pub(super) fn position_of(&self, number: f64) -> i128 {
        self.scale().map_or(number as i128, |scale| scale.key(number))
    }

    /// `None` for null and NaN.
    pub(super) fn position(&self, input: &[Datum]) -> Option<i128> {
        let number = |value: f64| (!value.is_nan()).then(|| self.position_of(value));
        match &input[self.input] {
            Datum::Primitive(Primitive::Double, bits) => number(f64::from_bits(*bits)),
            Datum::Primitive(Primitive::Float, bits) => number(f32::from_bits(*bits as u32).into()),
            Datum::Primitive(_, word) => Some((*word as i64).into()),
            Datum::String(units) => Some(units.len() as i128),
            Datum::Array(_, items) | Datum::List(items) => Some(items.len() as i128),
            _ => None,
        }
    }

    /// The number at a position.
    pub fn value(&self, position: i128) -> Datum {
        match (self.primitive, self.scale()) {
            (Some(Primitive::Float), Some(scale)) => Datum::float(scale.value(position) as f32),
            (_, Some(scale)) => Datum::double(scale.value(position)),
            (primitive, None) => Datum::Primitive(primitive.unwrap_or(Primitive::Int), position as u64),
        }
    }

    /// The same input at another position. A sequence is cut, or its last element is repeated.
    pub(super) fn moved(&self, input: &[Datum], position: i128) -> Vec<Datum> {
        let mut moved = input.to_vec();
        match &mut moved[self.input] {
            Datum::String(units) => units.resize(position as usize, units.last().copied().unwrap_or(b'a'.into())),
            Datum::Array(_, items) | Datum::List(items) => {
                items.resize(position as usize, items.last().unwrap_or(&self.padding).clone());
            }
            number => *number = self.value(position),
        }
        moved
    }
}

impl Classifier<'_> {
    /// Where a wanted input stops being one as it moves up along a measure, and then down: the last position inside,
    /// and the first outside.
    pub(super) fn edges(
        &mut self,
        wanted: &[(Cell, bool)],
        measure: &Quantity,
        input: &[Datum],
    ) -> impl Iterator<Item = [i128; 2]> {
        let (least, greatest) = measure.range();
        let mut stays = move |position| self.accepts(wanted, &measure.moved(input, position));
        [greatest, least].into_iter().filter_map(move |end| {
            let start = measure.position(input)?;
            let (direction, mut from) = ((end - start).signum(), start);
            for power in 0..65 {
                let next = (start + direction * (1 << power)).clamp(least.min(start), greatest.max(start));
                if next == from {
                    break;
                } else if !stays(next) {
                    let last = last_before_change(from, next, &mut stays);
                    return Some([last, last + direction]);
                }
                from = next;
            }
            None
        })
    }
}

/// Between a position that `stays` and one that does not: one that stays and whose neighbour does not.
pub(super) fn last_before_change(mut from: i128, mut beyond: i128, mut stays: impl FnMut(i128) -> bool) -> i128 {
    while from.abs_diff(beyond) > 1 {
        let middle = from.midpoint(beyond);
        *(if stays(middle) { &mut from } else { &mut beyond }) = middle;
    }
    from
}
