//! A symbolic `float` or `double`. It is held as a whole-number *key* that has the same order as the number, so
//! comparisons, NaN, the infinities and the two zeros are exact.

use crate::logic::{Bool, Int, Terms};
use partwise_java::ir::{Kind, Word};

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
    pub(super) fn key_at_most(self, value: f64) -> i128 {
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
pub struct Properties {
    pub minus: Bool,
    pub zero: Bool,
    pub not_zero: Bool,
    pub infinite: Bool,
    pub finite: Bool,
}

impl Real {
    pub fn new(terms: &mut Terms, scale: Scale, value: f64) -> Real {
        let key = terms.int(if value.is_nan() { 0 } else { scale.key(value) });
        Real { nan: value.is_nan().into(), key, minus_zero: (value == 0.0 && value.is_sign_negative()).into(), scale }
    }

    pub fn whole(x: Int) -> Real {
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

    pub fn properties(self, terms: &mut Terms) -> Properties {
        let (zero, negative) = (terms.has_value(self.key, 0), terms.at_most(self.key, -1));
        let top = self.scale.top() - i128::from(self.scale != Scale::Whole);
        let finite = terms.within(self.key, -top, top);
        Properties {
            minus: terms.select(zero, self.minus_zero, negative),
            zero,
            not_zero: !zero,
            infinite: !finite,
            finite,
        }
    }

    /// Whether the magnitude is at most 1, and whether it is at least 1.
    pub fn against_one(self, terms: &mut Terms) -> (Bool, Bool) {
        let one = self.scale.key(1.0);
        (terms.within(self.key, -one, one), !terms.within(self.key, 1 - one, one - 1))
    }

    /// The same number on another scale, if that is exact.
    pub fn rescaled(self, terms: &mut Terms, scale: Scale) -> Option<Real> {
        if self.scale == scale {
            return Some(self);
        }
        let value = self.scale.value(terms.constant(self.key)?);
        let key = scale.key(value);
        (scale.value(key) == value).then(|| Real { key: terms.int(key), scale, ..self })
    }
}
