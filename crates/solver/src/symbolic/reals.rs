//! `float` and `double`. A number is held as a whole-number *key* that has the same order, so comparisons, NaN, the
//! infinities and the two zeros are exact. Of arithmetic only the sign, zero, infinity and NaN of the result are
//! modelled; the rest is a guess.

use super::Executor;
use super::shared::Guess;
use super::value::Value;
use crate::logic::{Bool, Int, Terms};
use partwise_java::Primitive;
use partwise_java::ir::{BinaryOp, Comparison, Kind, MathFunction, Word};

/// What a key stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scale {
    /// Itself: the number came from a whole number, without rounding.
    Whole,
    /// The bits of the magnitude, with the number's sign.
    Float,
    Double,
}

impl Scale {
    pub fn of(kind: Kind) -> Scale {
        if kind == Kind::Float { Scale::Float } else { Scale::Double }
    }

    /// The greatest key: that of infinity, unless the scale is `Whole`.
    pub fn top(self) -> i128 {
        match self {
            Scale::Whole => 1 << 53,
            Scale::Float => f32::INFINITY.to_bits().into(),
            Scale::Double => f64::INFINITY.to_bits().into(),
        }
    }

    pub fn value(self, key: i128) -> f64 {
        let magnitude = match self {
            Scale::Whole => key.abs() as f64,
            Scale::Float => f32::from_bits(key.unsigned_abs() as u32).into(),
            Scale::Double => f64::from_bits(key.unsigned_abs() as u64),
        };
        if key < 0 { -magnitude } else { magnitude }
    }

    /// The key of the nearest number that the scale has.
    pub fn key(self, value: f64) -> i128 {
        let magnitude = match self {
            Scale::Whole => (value.abs() as i128).min(self.top()),
            Scale::Float => (value.abs() as f32).to_bits().into(),
            Scale::Double => value.abs().to_bits().into(),
        };
        if value < 0.0 { -magnitude } else { magnitude }
    }

    /// The greatest key whose number is at most `value`.
    fn key_at_most(self, value: f64) -> i128 {
        let key = self.key(value);
        key - i128::from(self.value(key) > value)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Real {
    /// Where this holds, the other fields mean nothing.
    pub nan: Bool,
    pub key: Int,
    /// The sign of a zero.
    pub minus_zero: Bool,
    pub scale: Scale,
}

/// What is sure of a number that is not NaN.
#[derive(Clone, Copy)]
struct Traits {
    minus: Bool,
    zero: Bool,
    not_zero: Bool,
    infinite: Bool,
    finite: Bool,
}

impl Real {
    fn new(terms: &mut Terms, scale: Scale, value: f64) -> Real {
        let key = terms.int(if value.is_nan() { 0 } else { scale.key(value) });
        Real { nan: value.is_nan().into(), key, minus_zero: (value == 0.0 && value.is_sign_negative()).into(), scale }
    }

    fn whole(x: Int) -> Real {
        Real { nan: Bool::FALSE, key: x, minus_zero: Bool::FALSE, scale: Scale::Whole }
    }

    pub fn of_word(terms: &mut Terms, kind: Kind, word: Word) -> Real {
        let value = if kind == Kind::Float { f32::from_bits(word as u32).into() } else { f64::from_bits(word) };
        Real::new(terms, Scale::of(kind), value)
    }

    pub fn word(kind: Kind, value: f64) -> Word {
        if kind == Kind::Float { (value as f32).to_bits().into() } else { value.to_bits() }
    }

    pub fn constant(&self, terms: &Terms) -> Option<f64> {
        if self.nan.constant()? {
            return Some(f64::NAN);
        }
        let key = terms.constant(self.key)?;
        Some(if key == 0 && self.minus_zero.constant()? { -0.0 } else { self.scale.value(key) })
    }

    pub fn negated(self, terms: &mut Terms) -> Real {
        Real { key: terms.scale(self.key, -1), minus_zero: !self.minus_zero, ..self }
    }

    pub fn abs(self, terms: &mut Terms) -> Real {
        Real { key: terms.abs(self.key), minus_zero: Bool::FALSE, ..self }
    }

    fn traits(self, terms: &mut Terms) -> Traits {
        let (zero, negative) = (terms.has_value(self.key, 0), terms.at_most(self.key, -1));
        let top = self.scale.top() - i128::from(self.scale != Scale::Whole);
        let finite = terms.within(self.key, -top, top);
        Traits {
            minus: terms.select(zero, self.minus_zero, negative),
            zero,
            not_zero: !zero,
            infinite: !finite,
            finite,
        }
    }

    /// Whether the magnitude is at most 1, and whether it is at least 1.
    fn against_one(self, terms: &mut Terms) -> (Bool, Bool) {
        let one = self.scale.key(1.0);
        (terms.within(self.key, -one, one), !terms.within(self.key, 1 - one, one - 1))
    }

    /// The same number on another scale, if that needs no guess.
    fn rescaled(self, terms: &mut Terms, scale: Scale) -> Option<Real> {
        if self.scale == scale {
            return Some(self);
        }
        let value = self.scale.value(terms.constant(self.key)?);
        let key = scale.key(value);
        (scale.value(key) == value).then(|| Real { key: terms.int(key), scale, ..self })
    }
}

/// Whole numbers up to this size lose nothing in a register of this kind.
fn exact_up_to(kind: Kind) -> u128 {
    if kind == Kind::Float { 1 << 24 } else { 1 << 53 }
}

impl Executor<'_> {
    /// A number of which only `traits` are known. The same operation on the same operands gives the same number.
    fn guess_real(&mut self, guess: Guess, operands: &[Value], scale: Scale, nan: Bool, traits: Traits) -> Real {
        let top = scale.top();
        let mut size = self.guess(guess, operands, 0, top);
        let [zero, least, greatest, infinity] = [0, 1, top - 1, top].map(|key| self.terms.int(key));
        let (raised, lowered) = (self.terms.has_value(size, 0), self.terms.has_value(size, top));
        let (raised, lowered) = (self.terms.and(raised, traits.not_zero), self.terms.and(lowered, traits.finite));
        for (when, key) in [(raised, least), (lowered, greatest), (traits.zero, zero), (traits.infinite, infinity)] {
            size = self.terms.choose(when, key, size);
        }
        let result = Real { nan, key: self.terms.negate_if(traits.minus, size), minus_zero: traits.minus, scale };
        let operands: Vec<_> = operands.iter().map(|operand| operand.real(self.terms)).collect();
        self.note_operation(guess, &operands, result);
        result
    }

    /// The nearest number on the `Float` or the `Double` scale.
    pub(super) fn round_to(&mut self, x: Real, scale: Scale) -> Real {
        if let Some(value) = x.constant(self.terms) {
            return Real::new(self.terms, scale, if scale == Scale::Float { (value as f32).into() } else { value });
        }
        x.rescaled(self.terms, scale).unwrap_or_else(|| {
            let mut traits = x.traits(self.terms);
            if x.scale == Scale::Double {
                (traits.not_zero, traits.finite) = (x.against_one(self.terms).1, x.against_one(self.terms).0);
            }
            self.guess_real(Guess::Rounding(scale), &[Value::Real(x)], scale, x.nan, traits)
        })
    }

    fn on_one_scale(&mut self, x: Real, y: Real) -> (Real, Real) {
        match (y.rescaled(self.terms, x.scale), x.rescaled(self.terms, y.scale)) {
            (Some(y), _) => (x, y),
            (_, Some(x)) => (x, y),
            _ => (self.round_to(x, Scale::Double), self.round_to(y, Scale::Double)),
        }
    }

    pub(super) fn merge_reals(&mut self, condition: Bool, then: Real, otherwise: Real) -> Real {
        let (x, y) = self.on_one_scale(then, otherwise);
        Real {
            nan: self.terms.select(condition, x.nan, y.nan),
            key: self.terms.choose(condition, x.key, y.key),
            minus_zero: self.terms.select(condition, x.minus_zero, y.minus_zero),
            scale: x.scale,
        }
    }

    /// `x <= y`, if neither is NaN.
    fn at_most(&mut self, x: Real, y: Real) -> Bool {
        match (self.terms.constant(x.key), self.terms.constant(y.key)) {
            (_, Some(limit)) => self.terms.at_most(x.key, x.scale.key_at_most(y.scale.value(limit))),
            (Some(limit), _) => self.terms.at_least(y.key, -y.scale.key_at_most(-x.scale.value(limit))),
            _ => {
                let (x, y) = self.on_one_scale(x, y);
                self.terms.less_or_equal(x.key, y.key)
            }
        }
    }

    pub(super) fn compare_reals(&mut self, comparison: Comparison, x: Real, y: Real) -> Bool {
        self.note_comparison((x.key, x.scale), (y.key, y.scale));
        let (up, down) = (self.at_most(x, y), self.at_most(y, x));
        let ordered = match comparison {
            Comparison::Eq | Comparison::Ne => self.terms.and(up, down),
            Comparison::Lt => !down,
            Comparison::Le => up,
            Comparison::Gt => !up,
            Comparison::Ge => down,
        };
        self.terms.all([!x.nan, !y.nan, ordered]).is(comparison != Comparison::Ne)
    }

    /// Equal as `Double.equals` has it: NaN equals NaN, and the zeros differ.
    pub(super) fn same_real(&mut self, x: Real, y: Real) -> Bool {
        let signs = [x, y].map(|x| x.traits(self.terms).minus);
        let facts = [self.compare_reals(Comparison::Eq, x, y), !self.terms.xor(signs[0], signs[1])];
        let (numbers, nans) = (self.terms.all(facts), self.terms.and(x.nan, y.nan));
        self.terms.or(numbers, nans)
    }

    /// A number in the order of `Double.compare`: -0.0 before 0.0, and NaN last.
    pub(super) fn total_order(&mut self, x: Real, primitive: Primitive) -> Int {
        let x = self.round_to(x, Scale::of(primitive.kind()));
        let (is_minus, last) = (x.traits(self.terms).minus, self.terms.int(x.scale.top() + 1));
        let lowered = self.terms.offset(x.key, -1);
        let number = self.terms.choose(is_minus, lowered, x.key);
        self.terms.choose(x.nan, last, number)
    }

    pub(super) fn real_of_int(&mut self, x: Int, kind: Kind) -> Real {
        let whole = Real::whole(x);
        if self.terms.magnitude(x) <= exact_up_to(kind) {
            return whole;
        }
        let traits = Traits { finite: Bool::TRUE, infinite: Bool::FALSE, ..whole.traits(self.terms) };
        self.guess_real(Guess::Rounding(Scale::of(kind)), &[Value::Real(whole)], Scale::of(kind), Bool::FALSE, traits)
    }

    /// A cast to a whole number from `least` to `greatest`.
    pub(super) fn truncate(&mut self, x: Real, least: i128, greatest: i128) -> Int {
        let [zero, low, high] = [0, least, greatest].map(|value| self.terms.int(value));
        let whole = if x.scale == Scale::Whole {
            x.key
        } else {
            let size = self.guess(Guess::Truncation, &[Value::Real(x)], 1, 1 << 63);
            let (negative, large) = (self.terms.at_most(x.key, -1), x.against_one(self.terms).1);
            let signed = self.terms.negate_if(negative, size);
            self.terms.choose(large, signed, zero)
        };
        let raised = self.terms.max(whole, low);
        let clamped = self.terms.min(raised, high);
        let result = self.terms.choose(x.nan, zero, clamped);
        // The lemmas do not allow for the clamp.
        let is_clamped = !self.terms.within(whole, least, greatest);
        let nan = self.terms.or(x.nan, is_clamped);
        self.note_operation(Guess::Truncation, &[x], Real { nan, ..Real::whole(result) });
        result
    }

    pub(super) fn real_arithmetic(&mut self, operator: BinaryOp, kind: Kind, x: Real, y: Real) -> Real {
        if operator == BinaryOp::Sub {
            let y = y.negated(self.terms);
            return self.real_arithmetic(BinaryOp::Add, kind, x, y);
        }
        let (a, b) = (x.traits(self.terms), y.traits(self.terms));
        let ((a_small, a_large), (b_small, b_large)) = (x.against_one(self.terms), y.against_one(self.terms));
        let opposite = y.negated(self.terms);
        let order = (operator == BinaryOp::Add).then(|| (self.at_most(x, opposite), self.at_most(opposite, x)));
        let terms = &mut *self.terms;
        let (signs_differ, either_infinite) = (terms.xor(a.minus, b.minus), terms.or(a.infinite, b.infinite));
        let mut either_pair = |pairs: [[Bool; 2]; 2]| {
            let pairs = pairs.map(|pair| terms.all(pair));
            terms.any(pairs)
        };
        let (invalid, minus, [zero, not_zero, infinite, finite]) = match (operator, order) {
            (_, Some((up, down))) => {
                let minus = either_pair([[!down, Bool::TRUE], [a.minus, b.minus]]);
                let cancel = terms.and(up, down);
                let invalid = terms.and(cancel, either_infinite);
                (invalid, minus, [[cancel; 2], [!cancel; 2], [either_infinite; 2], [a_small, b_small]])
            }
            (BinaryOp::Mul, _) => {
                let invalid = either_pair([[a.zero, b.infinite], [a.infinite, b.zero]]);
                (
                    invalid,
                    signs_differ,
                    [[a.zero, b.zero], [a_large, b_large], [either_infinite; 2], [a_small, b_small]],
                )
            }
            (BinaryOp::Div, _) => {
                let invalid = either_pair([[a.zero, b.zero], [a.infinite, b.infinite]]);
                (invalid, signs_differ, [[a.zero, b.infinite], [a_large, b_small], [a.infinite, b.zero], [b_large; 2]])
            }
            _ => (
                terms.or(a.infinite, b.zero),
                a.minus,
                [[a.zero; 2], [Bool::FALSE; 2], [Bool::FALSE; 2], [Bool::TRUE; 2]],
            ),
        };
        let [zero, not_zero, infinite, finite] = [zero, not_zero, infinite, finite].map(|reasons| terms.any(reasons));
        let nan = terms.any([x.nan, y.nan, invalid]);
        if let Some(key) = self.whole_result(operator, kind, x, y) {
            return Real { nan, key, minus_zero: minus, scale: Scale::Whole };
        }
        let mut operands = [x, y];
        if matches!(operator, BinaryOp::Add | BinaryOp::Mul) {
            operands.sort_by_key(|operand| operand.key);
        }
        let traits = Traits { minus, zero, not_zero, infinite, finite };
        self.guess_real(Guess::Arithmetic(operator, kind), &operands.map(Value::Real), Scale::of(kind), nan, traits)
    }

    /// The sum or product of whole numbers, where it is not rounded.
    fn whole_result(&mut self, operator: BinaryOp, kind: Kind, x: Real, y: Real) -> Option<Int> {
        let (x, y) = (x.rescaled(self.terms, Scale::Whole)?.key, y.rescaled(self.terms, Scale::Whole)?.key);
        let result = match operator {
            BinaryOp::Add => self.terms.add(x, y),
            BinaryOp::Mul => self.terms.multiply(x, y),
            _ => return None,
        };
        (self.terms.magnitude(result) <= exact_up_to(kind)).then_some(result)
    }

    pub(super) fn math(&mut self, function: MathFunction, operands: &[Value]) -> Real {
        let x = operands[0].real(self.terms);
        let own = x.traits(self.terms);
        let (nan, traits) = match function {
            MathFunction::Floor | MathFunction::Ceil | MathFunction::Rint if x.scale == Scale::Whole => return x,
            MathFunction::Floor | MathFunction::Ceil | MathFunction::Rint => {
                (x.nan, Traits { not_zero: x.against_one(self.terms).1, ..own })
            }
            MathFunction::Cbrt => (x.nan, own),
            MathFunction::Sqrt => {
                let negative = self.terms.at_most(x.key, -1);
                (self.terms.or(x.nan, negative), own)
            }
            _ => {
                let sort = self.guess(Guess::MathSort(function), operands, 0, 2);
                let (minus, never) = (self.terms.has_value(sort, 1), Bool::FALSE);
                (
                    self.terms.has_value(sort, 2),
                    Traits { minus, zero: never, not_zero: never, infinite: never, finite: never },
                )
            }
        };
        self.guess_real(Guess::Math(function), operands, Scale::Double, nan, traits)
    }

    /// The IEEE bits as a signed number. Every NaN has the usual bits.
    pub(super) fn bits_of(&mut self, x: Real, scale: Scale) -> Int {
        let x = self.round_to(x, scale);
        let (sign, nan) = if scale == Scale::Float { (1 << 31, 0x7fc << 20) } else { (1 << 63, 0x7ff8 << 48) };
        let (minus, nan) = (x.traits(self.terms).minus, self.terms.int(nan));
        let below = self.terms.sum(&[(x.key, -1)], -sign);
        let bits = self.terms.choose(minus, below, x.key);
        let bits = self.terms.confine(bits, -sign, sign - 1);
        self.terms.choose(x.nan, nan, bits)
    }
}
