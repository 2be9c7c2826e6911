//! The limits that random values stay within.

use partwise_java::{Datum, Primitive, day_number};

/// The longest list, string or chain of objects that can be asked for.
pub const MAX_LENGTH: u32 = 200;

/// Both ends are included. The bounds of an input hold for everything inside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub whole: (i64, i64),
    pub real: (f64, f64),
    pub letters: (u16, u16),
    /// Of strings, arrays and collections; of a recursive class, the number of nodes.
    pub length: (u32, u32),
    /// Of dates, as [`day_number`] counts them.
    pub days: (i64, i64),
}

impl Default for Bounds {
    fn default() -> Self {
        Bounds {
            whole: (-100, 100),
            real: (-100.0, 100.0),
            letters: (b' '.into(), b'~'.into()),
            length: (0, 8),
            days: Bounds::USUAL_DAYS,
        }
    }
}

impl Bounds {
    pub const USUAL_DAYS: (i64, i64) = (day_number(1990, 1, 1), day_number(2039, 12, 31));

    /// The whole numbers or letters in range that the type can hold; the nearest one if there are none.
    pub(super) fn of(&self, primitive: Primitive) -> (i64, i64) {
        let (least, greatest) = primitive.range().unwrap_or((0, 1));
        let (low, high) = match primitive {
            Primitive::Boolean => (0, 1),
            Primitive::Char => (self.letters.0.into(), self.letters.1.into()),
            _ => self.whole,
        };
        (low.clamp(least, greatest), high.clamp(least, greatest))
    }
}

/// A `float` or a `double`.
pub fn real(primitive: Primitive, value: f64) -> Datum {
    match primitive {
        Primitive::Float => Datum::float((value as f32).clamp(f32::MIN, f32::MAX)),
        _ => Datum::double(value),
    }
}
