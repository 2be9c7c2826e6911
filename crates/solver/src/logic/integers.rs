//! Helpers on plain `i128` values.

/// The bits that two's complement needs for every value in the range.
pub(super) fn width((least, greatest): (i128, i128)) -> u32 {
    let needed = |value: i128| 129 - (value ^ (value >> 127)).leading_zeros();
    needed(least).max(needed(greatest))
}

pub(super) fn wrapped(value: i128, bits: u32) -> i128 {
    value << (128 - bits) >> (128 - bits)
}

pub(super) fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}
