//! Exponents, as in `3⁷`.

/// The exponent in raised digits.
pub fn superscript(exponent: usize) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    exponent.to_string().bytes().map(|digit| RAISED[usize::from(digit - b'0')]).collect()
}
