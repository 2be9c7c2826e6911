//! Numbers as Java 17 writes and reads them.
//!
//! Its `Double.toString` is not quite the shortest form (`2e23` prints as `1.9999999999999998E23`). The digits come
//! from Steele and White's method, stopping once they lie within half a unit in the last place.

use crate::arithmetic::{double, float};
use crate::{Primitive, ir::Word};
use num_bigint::BigInt;

pub fn units(text: &str) -> Vec<u16> {
    text.encode_utf16().collect()
}

/// As `String.valueOf`.
pub fn primitive(primitive: Primitive, word: Word) -> Vec<u16> {
    units(&match primitive {
        Primitive::Boolean => (word != 0).to_string(),
        Primitive::Char => return vec![word as u16],
        Primitive::Float => fraction(float(word).into(), true),
        Primitive::Double => fraction(double(word), false),
        _ => (word as i64).to_string(),
    })
}

/// `0.d1d2… × 10^point`.
struct Decimal {
    digits: Vec<u8>,
    point: i32,
}

impl Decimal {
    fn round_up(&mut self) {
        while self.digits.pop_if(|digit| *digit == 9).is_some() {}
        match self.digits.last_mut() {
            Some(digit) => *digit += 1,
            None => *self = Decimal { digits: vec![1], point: self.point + 1 },
        }
    }

    /// The digits at these positions, with zeros on both sides.
    fn stretch(&self, positions: std::ops::Range<i32>) -> String {
        let digit = |position| usize::try_from(position).ok().and_then(|index| self.digits.get(index)).unwrap_or(&0);
        positions.map(|position| char::from(b'0' + digit(position))).collect()
    }

    fn plain(&self, places: i32) -> String {
        let whole = self.stretch((self.point - 1).min(0)..self.point);
        if places == 0 { whole } else { format!("{whole}.{}", self.stretch(self.point..self.point + places)) }
    }
}

fn fraction(value: f64, is_float: bool) -> String {
    let sign = if value.is_sign_negative() { "-" } else { "" };
    if !value.is_finite() {
        return if value.is_nan() { "NaN".to_owned() } else { format!("{sign}Infinity") };
    }
    let decimal = decimal(value.abs(), is_float, false);
    let length = decimal.digits.len() as i32;
    if (-2..8).contains(&decimal.point) {
        return format!("{sign}{}", decimal.plain((length - decimal.point).max(1)));
    }
    format!("{sign}{}.{}E{}", decimal.stretch(0..1), decimal.stretch(1..length.max(2)), decimal.point - 1)
}

/// A finite magnitude as `%f` or `%e` writes it: the digits of its decimal form, rounded half up.
pub fn formatted(value: f64, places: i32, scientific: bool) -> String {
    let mut decimal = decimal(value.abs(), false, true);
    let kept = places + if scientific { 1 } else { decimal.point };
    if let Some(kept) = usize::try_from(kept).ok().filter(|&kept| kept < decimal.digits.len())
        && decimal.digits.split_off(kept)[0] >= 5
    {
        decimal.round_up();
    }
    if !scientific {
        return decimal.plain(places);
    }
    let exponent = std::mem::replace(&mut decimal.point, 1) - 1;
    format!("{}e{exponent:+03}", decimal.plain(places))
}

fn decimal(value: f64, is_float: bool, at_least_two_digits: bool) -> Decimal {
    if value == 0.0 {
        return Decimal { digits: vec![0], point: 1 };
    }
    // value = odd × 2^scale; its leading bit is worth 2^exponent, and its type keeps `precision` bits from there.
    let (biased, stored) = ((value.to_bits() >> 52) as i32, value.to_bits() & ((1 << 52) - 1));
    let mantissa = if biased == 0 { stored } else { stored | 1 << 52 };
    let (odd, scale) = (mantissa >> mantissa.trailing_zeros(), biased.max(1) - 1075 + mantissa.trailing_zeros() as i32);
    let width = odd.ilog2() as i32 + 1;
    let exponent = scale + width - 1;
    let precision = if is_float { (exponent + 150).min(24) } else { (exponent + 1075).min(53) };
    if scale >= 0 && exponent <= 62 {
        let dropped = (1u64 << (exponent - precision - 1).max(0)).ilog10();
        let rounded = ((odd << scale) + 10u64.pow(dropped) / 2) / 10u64.pow(dropped);
        let text = rounded.to_string();
        let digits = text.trim_end_matches('0').bytes().map(|digit| digit - b'0').collect();
        return Decimal { digits, point: text.len() as i32 + dropped as i32 };
    }
    let leading = odd as f64 / (1u64 << (width - 1)) as f64;
    let estimate = (leading - 1.5) * 0.289529654 + 0.176091259 + f64::from(exponent) * std::f64::consts::LOG10_2;
    let mut power = estimate.floor() as i32;
    // rest / unit = value / 10^power, and margin / unit is the half unit in the last place, all in whole numbers.
    let (fives_above, fives_below) = ((-power).max(0), power.max(0));
    let twos = [scale + fives_above, fives_below, exponent - precision + fives_above - i32::from(width == 1)];
    let [rest_twos, unit_twos, margin_twos] = twos.map(|count| count - twos[0].min(twos[1]).min(twos[2]));
    let five_to = |count: i32| BigInt::from(5).pow(count as u32);
    let mut rest = (five_to(fives_above) * odd) << rest_twos;
    let unit = five_to(fives_below) << unit_twos;
    let mut margin = five_to(fives_above) << margin_twos;
    // Java works in `int` or `long` where it expects that to be enough, and its digits show where it overflows.
    let bits_of_five_to = |count: i32| if count == 0 || count >= 27 { count * 3 } else { five_to(count).bits() as i32 };
    let needed =
        (width + rest_twos + bits_of_five_to(fives_above)).max(unit_twos + 1 + bits_of_five_to(fives_below + 1));
    let wrap = |number: BigInt| match i128::try_from(&number) {
        Ok(small) if needed < 32 => BigInt::from(small as i32),
        Ok(small) if needed < 64 => BigInt::from(small as i64),
        _ => number,
    };
    let (ten_units, mut digits) = (&unit * 10, Vec::new());
    for round in 0.. {
        let digit = u8::try_from(&rest / &unit).unwrap_or_default();
        (rest, margin) = (rest % &unit * 10, wrap(margin * 10));
        let reach = wrap(&rest + &margin);
        let overflowed = round > 0 && margin <= BigInt::ZERO;
        let (low, high) =
            (overflowed || rest < margin, overflowed || reach > ten_units || (needed >= 64 && reach == ten_units));
        if round == 0 && digit == 0 && !high {
            power -= 1;
        } else {
            digits.push(digit);
        }
        if (low || high) && (round > 0 || (!at_least_two_digits && (-3..8).contains(&power))) {
            let mut decimal = Decimal { digits, point: power + 1 };
            let side = wrap(&rest * 2 - &ten_units);
            if high && (!low || side > BigInt::ZERO || (side == BigInt::ZERO && digit % 2 == 1)) {
                let (length, point) = (decimal.digits.len(), decimal.point);
                decimal.round_up();
                if decimal.point == point {
                    decimal.digits.resize(length, 0);
                }
            }
            return decimal;
        }
    }
    unreachable!("the margin outgrows the rest")
}

/// As `Double.parseDouble` or, widened, `Float.parseFloat`, for text that is trimmed and not hexadecimal.
pub fn parse_fraction(text: &str, is_float: bool) -> Option<f64> {
    let magnitude = text.strip_prefix(['+', '-']).unwrap_or(text);
    let is_word = magnitude == "NaN" || magnitude == "Infinity";
    let number = text.strip_suffix(['f', 'F', 'd', 'D']).unwrap_or(text);
    if !is_word && !magnitude.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        return None;
    }
    if is_float { number.parse::<f32>().ok().map(f64::from) } else { number.parse().ok() }
}
