//! Java's operators on words, for the interpreter and for constant expressions alike.

use crate::Primitive;
use crate::ir::{BinaryOp, Comparison, Kind, UnaryOp, Word};

pub fn float(word: Word) -> f32 {
    f32::from_bits(word as u32)
}

pub fn double(word: Word) -> f64 {
    f64::from_bits(word)
}

macro_rules! whole {
    ($op:expr, $a:expr, $b:expr, $signed:ty, $unsigned:ty) => {{
        let (a, b) = ($a as $signed, $b as $signed);
        match $op {
            BinaryOp::Add => a.wrapping_add(b),
            BinaryOp::Sub => a.wrapping_sub(b),
            BinaryOp::Mul => a.wrapping_mul(b),
            BinaryOp::Div | BinaryOp::Rem if b == 0 => return None,
            BinaryOp::Div => a.wrapping_div(b),
            BinaryOp::Rem => a.wrapping_rem(b),
            BinaryOp::And => a & b,
            BinaryOp::Or => a | b,
            BinaryOp::Xor => a ^ b,
            BinaryOp::Shl => a.wrapping_shl(b as u32),
            BinaryOp::Shr => a.wrapping_shr(b as u32),
            BinaryOp::Ushr => (a as $unsigned).wrapping_shr(b as u32) as $signed,
        }
    }};
}

macro_rules! fractional {
    ($op:expr, $a:expr, $b:expr) => {
        match $op {
            BinaryOp::Add => $a + $b,
            BinaryOp::Sub => $a - $b,
            BinaryOp::Mul => $a * $b,
            BinaryOp::Div => $a / $b,
            _ => $a % $b,
        }
    };
}

/// `None` for a whole number divided by zero.
#[inline(always)]
pub fn binary(op: BinaryOp, kind: Kind, a: Word, b: Word) -> Option<Word> {
    Some(match kind {
        Kind::Int => whole!(op, a, b, i32, u32) as Word,
        Kind::Float => fractional!(op, float(a), float(b)).to_bits().into(),
        Kind::Double => fractional!(op, double(a), double(b)).to_bits(),
        _ => whole!(op, a, b, i64, u64) as Word,
    })
}

pub fn exact(op: BinaryOp, a: i128, b: i128) -> Option<i128> {
    Some(whole!(op, a, b, i128, u128))
}

#[inline]
pub fn unary(op: UnaryOp, kind: Kind, value: Word) -> Word {
    match (op, kind) {
        (_, Kind::Boolean) => value ^ 1,
        (UnaryOp::Not, _) => !value,
        (_, Kind::Int) => (value as i32).wrapping_neg() as Word,
        (_, Kind::Float) => value ^ (1 << 31),
        (_, Kind::Double) => value ^ (1 << 63),
        _ => value.wrapping_neg(),
    }
}

impl Comparison {
    #[inline(always)]
    pub fn holds<T: PartialOrd>(self, a: T, b: T) -> bool {
        match self {
            Comparison::Eq => a == b,
            Comparison::Ne => a != b,
            Comparison::Lt => a < b,
            Comparison::Le => a <= b,
            Comparison::Gt => a > b,
            Comparison::Ge => a >= b,
        }
    }
}

#[inline(always)]
pub fn compare(comparison: Comparison, kind: Kind, a: Word, b: Word) -> bool {
    match kind {
        Kind::Float => comparison.holds(float(a), float(b)),
        Kind::Double => comparison.holds(double(a), double(b)),
        _ => comparison.holds(a as i64, b as i64),
    }
}

/// A cast.
#[inline]
pub fn convert(from: Kind, to: Primitive, value: Word) -> Word {
    let fraction = match from {
        Kind::Float => f64::from(float(value)),
        Kind::Double => double(value),
        _ => {
            return match to {
                Primitive::Byte => value as i8 as Word,
                Primitive::Short => value as i16 as Word,
                Primitive::Char => value as u16 as Word,
                Primitive::Int => value as i32 as Word,
                Primitive::Float => (value as i64 as f32).to_bits().into(),
                Primitive::Double => (value as i64 as f64).to_bits(),
                Primitive::Boolean | Primitive::Long => value,
            };
        }
    };
    match to {
        Primitive::Double => fraction.to_bits(),
        Primitive::Float => (fraction as f32).to_bits().into(),
        Primitive::Long => fraction as i64 as Word,
        _ => convert(Kind::Int, to, fraction as i32 as Word),
    }
}

pub fn convert_exact(to: Primitive, value: i128) -> Word {
    match to {
        Primitive::Float => (value as f32).to_bits().into(),
        Primitive::Double => (value as f64).to_bits(),
        _ => convert(Kind::Long, to, value as Word),
    }
}
