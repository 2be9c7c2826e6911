//! The ordered quantities of an input, along which blocks have boundaries: a number, a length or a date.

use super::scan::last_before_change;
use super::timeline::Timeline;
use super::{Cell, Classifier, Domain};
use partwise_document::{Kind, plain};
use partwise_java::{Datum, MethodId, Primitive, Program, Shape, Type};
use partwise_solver::construction::big_number;
use partwise_solver::search::Literals;
use partwise_solver::symbolic::Scale;

/// Boundaries are looked for among lengths up to this.
const LONGEST: i128 = 2_000;
/// The decimal places of a `BigDecimal` without a step are those of its constants, within these limits.
const PLACES: (usize, usize) = (2, 12);

#[derive(Clone, Debug, PartialEq)]
pub struct Quantity {
    pub input: usize,
    /// As a Java expression, such as `s.length()`.
    pub text: String,
    sort: Sort,
    /// With one, a position counts its multiples.
    step: Option<plain::Scale>,
}

#[derive(Clone, Debug, PartialEq)]
enum Sort {
    Primitive(Primitive),
    /// A `BigDecimal` or `BigInteger`, with the constructor that takes its digits.
    Big(MethodId),
    /// With what a sequence is made longer with.
    Length(Datum),
    Temporal(Timeline),
}

fn size_of_step(step: &plain::Scale) -> f64 {
    step.step().parse().unwrap_or(1.0)
}

impl Domain {
    /// Those that Java's operators can compare.
    pub fn measures(&self) -> Vec<Quantity> {
        self.measures_for(&[])
            .into_iter()
            .filter(|measure| !matches!(measure.sort, Sort::Big(_) | Sort::Temporal(_)))
            .collect()
    }

    /// A decimal moves by the finest step of those of these characteristics that read it.
    pub(super) fn measures_for(&self, columns: &[usize]) -> Vec<Quantity> {
        let measures = self.inputs.iter().enumerate().filter_map(|(input, parameter)| {
            let filler = |element| match self.program.shape(element) {
                Shape::Primitive(primitive) | Shape::Boxed(primitive) => Datum::Primitive(primitive, 0),
                Shape::String => Datum::string("a"),
                _ => Datum::Null,
            };
            let reading = || columns.iter().copied().filter(|&column| self.read_by(column).contains(&(input as u32)));
            let steps = || reading().filter_map(|column| self.steps.get(&column).copied());
            let finest = || steps().min_by(|a, b| size_of_step(a).total_cmp(&size_of_step(b)));
            let (suffix, sort, step) = match &self.program.shape(&parameter.ty) {
                Shape::Primitive(Primitive::Boolean) | Shape::Boxed(Primitive::Boolean) => return None,
                Shape::Primitive(primitive) | Shape::Boxed(primitive) => {
                    ("", Sort::Primitive(*primitive), primitive.range().is_none().then(finest).flatten())
                }
                Shape::Object(class) => {
                    let (constructor, is_decimal) = big_number(&self.program, *class)?;
                    let step = match is_decimal {
                        true => finest().or_else(|| self.step_of_constants(reading())),
                        false => plain::Scale::new(Kind::Integer, "").ok(),
                    };
                    ("", Sort::Big(constructor), Some(step?))
                }
                Shape::String => (".length()", Sort::Length(Datum::Null), None),
                Shape::Array(element) => (".length", Sort::Length(filler(element)), None),
                Shape::List(element) => (".size()", Sort::Length(filler(element)), None),
                _ => return None,
            };
            Some(Quantity { input, text: format!("{}{suffix}", parameter.name), sort, step })
        });
        let temporals = self.inputs.iter().enumerate().flat_map(|(input, parameter)| {
            let lines = parameter.ty.class().and_then(|class| self.program.temporal(class)).into_iter();
            lines.flat_map(Timeline::all).map(move |(suffix, line)| Quantity {
                input,
                text: format!("{}{suffix}", parameter.name),
                sort: Sort::Temporal(line),
                step: None,
            })
        });
        let mut all: Vec<_> = measures.chain(temporals).collect();
        all.sort_by_key(|measure| measure.input);
        all
    }

    fn step_of_constants(&self, columns: impl Iterator<Item = usize>) -> Option<plain::Scale> {
        let Literals { numbers, texts, .. } = Literals::of(&self.program, columns.flat_map(|it| self.conditions(it)));
        let texts = texts.iter().map(|text| String::from_utf16_lossy(text)).filter(|it| it.parse::<f64>().is_ok());
        let places = |text: String| text.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        let most = numbers.iter().map(f64::to_string).chain(texts).map(places).max().unwrap_or(0);
        plain::Scale::new(Kind::Decimal, &format!("0.{:0>1$}", 1, most.clamp(PLACES.0, PLACES.1))).ok()
    }
}

/// Positions are whole numbers in which neighbours differ by one. For a `double` without a step, neighbours are adjacent
/// values.
impl Quantity {
    fn scale(&self) -> Option<Scale> {
        let Sort::Primitive(primitive) = self.sort else { return None };
        primitive.range().is_none().then(|| Scale::of(primitive.kind()))
    }

    /// Whether it is the input itself, and not what a method says of it.
    pub(super) fn is_whole_input(&self) -> bool {
        !self.text.contains('.')
    }

    pub(super) fn timeline(&self) -> Option<&Timeline> {
        if let Sort::Temporal(line) = &self.sort { Some(line) } else { None }
    }

    pub(super) fn range(&self) -> (i128, i128) {
        let whole = if let Sort::Primitive(primitive) = self.sort { primitive.range() } else { None };
        match (self.step.map(|step| step.limits()).or(whole), self.scale()) {
            (Some((least, greatest)), _) => (least.into(), greatest.into()),
            (_, Some(scale)) => (-scale.top(), scale.top()),
            _ => self.timeline().map_or((0, LONGEST), Timeline::range),
        }
    }

    pub(super) fn position_of(&self, number: f64) -> i128 {
        match (&self.step, self.scale()) {
            (Some(step), _) => ((number / size_of_step(step)).round() as i128).clamp(self.range().0, self.range().1),
            (_, Some(scale)) => scale.key(number),
            _ => number as i128,
        }
    }

    /// `None` for null and NaN.
    pub(super) fn position(&self, program: &Program, input: &[Datum]) -> Option<i128> {
        let number = |value: f64| (!value.is_nan()).then(|| self.position_of(value));
        match &input[self.input] {
            value if let Some(line) = self.timeline() => line.position(program, value),
            Datum::Primitive(Primitive::Double, bits) => number(f64::from_bits(*bits)),
            Datum::Primitive(Primitive::Float, bits) => number(f32::from_bits(*bits as u32).into()),
            Datum::Primitive(_, word) => Some((*word as i64).into()),
            Datum::String(units) => Some(units.len() as i128),
            Datum::Array(_, items) | Datum::List(items) => Some(items.len() as i128),
            Datum::Call(made, digits) if self.sort == Sort::Big(*made) => {
                let [Datum::String(digits)] = &digits[..] else { return None };
                number(String::from_utf16_lossy(digits).parse().ok()?)
            }
            _ => None,
        }
    }

    /// A number can be put in place of anything, but only a sequence can be made longer.
    pub(super) fn can_move(&self, program: &Program, input: &[Datum]) -> bool {
        !matches!(self.sort, Sort::Length(_)) || self.position(program, input).is_some()
    }

    /// The multiple of the step at a position, with all its decimal places.
    pub fn decimal(&self, position: i128) -> Option<String> {
        self.step.map(|step| step.write(position as i64))
    }

    /// The date or the like that a boundary at `input` is listed by. A `Period` is listed by the number that moves.
    pub fn temporal_text(&self, program: &Program, input: &[Datum]) -> Option<String> {
        self.timeline().filter(|_| self.is_whole_input()).map(|_| input[self.input].show(program))
    }

    /// The number at a position, and the type that it is written with.
    pub fn number(&self, position: i128) -> (Datum, Type) {
        let primitive = if let Sort::Primitive(primitive) = self.sort { primitive } else { Primitive::Int };
        let value = match (self.decimal(position), self.scale()) {
            (Some(digits), _) => self.of_digits(&digits),
            (_, Some(scale)) if primitive == Primitive::Float => Datum::float(scale.value(position) as f32),
            (_, Some(scale)) => Datum::double(scale.value(position)),
            _ => Datum::Primitive(primitive, position as u64),
        };
        (value, Type::Primitive(primitive))
    }

    fn of_digits(&self, digits: &str) -> Datum {
        match self.sort {
            Sort::Big(constructor) => Datum::Call(constructor, vec![Datum::string(digits)]),
            Sort::Primitive(Primitive::Float) => Datum::float(digits.parse().unwrap_or_default()),
            _ => Datum::double(digits.parse().unwrap_or_default()),
        }
    }

    /// For a number that is no multiple of the step: the position below it, and the input with that very number.
    pub(super) fn between_steps(&self, input: &[Datum], number: f64) -> Option<(i128, Vec<Datum>)> {
        let (nearest, mut exact) = (self.position_of(number), input.to_vec());
        let multiple: f64 = self.decimal(nearest)?.parse().ok()?;
        exact[self.input] = self.of_digits(&number.to_string());
        (multiple != number).then_some((nearest - i128::from(multiple > number), exact))
    }

    /// The same input at another position. A sequence is cut, or its last element is repeated.
    pub fn moved(&self, program: &Program, input: &[Datum], position: i128) -> Vec<Datum> {
        let mut moved = input.to_vec();
        match (&mut moved[self.input], &self.sort) {
            (Datum::String(units), _) => units.resize(position as usize, units.last().copied().unwrap_or(b'a'.into())),
            (Datum::Array(_, items) | Datum::List(items), Sort::Length(padding)) => {
                items.resize(position as usize, items.last().unwrap_or(padding).clone());
            }
            (value, Sort::Temporal(line)) => *value = line.moved(program, value, position),
            (number, _) => *number = self.number(position).0,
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
        let program = self.machine.program();
        let mut stays = move |position| self.accepts(wanted, &measure.moved(program, input, position));
        [greatest, least].into_iter().filter_map(move |end| {
            // The multiple of a step that is nearest to the input may be outside.
            let near = measure.position(program, input).into_iter().flat_map(|at| [at, at + 1, at - 1]);
            let start = near.take(if measure.step.is_some() { 3 } else { 1 }).find(|&at| stays(at))?;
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
