//! `BigInteger` and `BigDecimal` values. One number comes with differing scales, so that 1.0 and 1.00 meet.

use super::Bounds;
use fastrand::Rng;
use partwise_java::{Datum, MethodId};

/// The usual most digits after the point, and the most for a range that holds no such number.
const USUAL_SCALE: u32 = 2;
const FINEST_SCALE: u32 = 9;

#[derive(Clone, Copy)]
pub struct Big {
    /// It takes the number as text.
    pub constructor: MethodId,
    pub is_decimal: bool,
}

impl Big {
    pub fn draw(self, bounds: &Bounds, random: &mut Rng) -> Datum {
        let in_units = |places: u32| {
            let unit = f64::from(10u32.pow(places));
            let (low, high) = ((bounds.real.0 * unit).ceil() as i64, (bounds.real.1 * unit).floor() as i64);
            (low <= high).then_some((places, (low, high)))
        };
        let fitting = self.is_decimal.then(|| (random.u32(..=USUAL_SCALE)..=FINEST_SCALE).find_map(in_units));
        let (places, (low, high)) = fitting.flatten().unwrap_or((0, bounds.whole));
        self.padded(random.i64(low..=high), places, random)
    }

    /// The number `units / 10^places`, for a decimal perhaps with zeros after it.
    pub fn padded(self, units: i64, places: u32, random: &mut Rng) -> Datum {
        let zeros = if self.is_decimal { random.u32(..=USUAL_SCALE.saturating_sub(places)) } else { 0 };
        let digits = format!("{:01$}", units.unsigned_abs(), places as usize + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places as usize);
        let (sign, point) = (if units < 0 { "-" } else { "" }, if places + zeros > 0 { "." } else { "" });
        let text = format!("{sign}{whole}{point}{fraction}{}", "0".repeat(zeros as usize));
        Datum::Call(self.constructor, vec![Datum::string(&text)])
    }
}
