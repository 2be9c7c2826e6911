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
        Sinh | Cosh | Tanh => hyperbolic(function, x),
        Expm1 => libm::expm1(x),
        Log1p => libm::log1p(x),
        Remainder => libm::remainder(x, y),
    }
}

/// By the formulas that fdlibm documents. Those of `libm` round differently.
fn hyperbolic(function: MathFunction, x: f64) -> f64 {
    let size = x.abs();
    let (less_one, power) = (libm::expm1(size), libm::exp(size));
    let value = match function {
        Tanh if size < 1.0 => -libm::expm1(-2.0 * size) / (libm::expm1(-2.0 * size) + 2.0),
        Tanh => 1.0 - 2.0 / (libm::expm1(2.0 * size) + 2.0),
        _ if power.is_infinite() => 0.5 * libm::exp(size / 2.0) * libm::exp(size / 2.0),
        _ if size >= 22.0 => 0.5 * power,
        Cosh if size < std::f64::consts::LN_2 / 2.0 => 1.0 + less_one * less_one / (2.0 * (1.0 + less_one)),
        Cosh => 0.5 * power + 0.5 / power,
        _ if size < 1.0 => 0.5 * (2.0 * less_one - less_one * less_one / (less_one + 1.0)),
        _ => 0.5 * (less_one + less_one / (less_one + 1.0)),
    };
    if function == Cosh { value } else { value.copysign(x) }
}
