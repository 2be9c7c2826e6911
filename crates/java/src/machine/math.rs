//! The functions of `Math` and `StrictMath`. Both crates are pure Rust, so every platform gets the same digits.

use crate::ir::MathFunction::{self, *};

/// Where HotSpot has code of its own, that nearly always rounds correctly, as `pxfm` does.
pub fn ordinary(function: MathFunction, x: f64, y: f64) -> f64 {
    match function {
        Pow if x.is_finite() && y.is_finite() => pxfm::f_pow(x, y),
        Exp => pxfm::f_exp(x),
        Log => pxfm::f_log(x),
        Log10 => pxfm::f_log10(x),
        Sin => pxfm::f_sin(x),
        Cos => pxfm::f_cos(x),
        Tan => pxfm::f_tan(x),
        _ => strict(function, x, y),
    }
}

/// Java specifies the results of fdlibm, from which most of `libm` descends.
pub fn strict(function: MathFunction, x: f64, y: f64) -> f64 {
    match function {
        Sqrt => x.sqrt(),
        Cbrt => libm::cbrt(x),
        Floor => x.floor(),
        Ceil => x.ceil(),
        Rint => x.round_ties_even(),
        Pow if y.is_nan() || (y.is_infinite() && x.abs() == 1.0) => f64::NAN,
        Pow => libm::pow(x, y),
        Exp => libm::exp(x),
        Log => libm::log(x),
        Log10 => libm::log10(x),
        Sin => libm::sin(x),
        Cos => libm::cos(x),
        Tan => libm::tan(x),
        Asin => libm::asin(x),
        Acos => libm::acos(x),
        Atan => libm::atan(x),
        Atan2 => libm::atan2(x, y),
        Hypot => libm::hypot(x, y),
    }
}
