//! Operations that are over-approximated as uninterpreted functions: nothing is assumed of the result, except that the
//! same operands give the same result.

use super::real::Scale;
use partwise_java::MethodId;
use partwise_java::ir::{BinaryOp, Kind, MathFunction};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Uninterpreted {
    Arithmetic(BinaryOp, Kind),
    Rounding(Scale),
    Truncation,
    Math(MathFunction),
    MathSort(MathFunction),
    /// The result of a method, where it is not followed; and whether it throws, or gives NaN or -0.0.
    Result(MethodId),
    ResultSort(MethodId),
    Unicode,
    /// Whether two inputs are one object.
    Aliasing,
    Slice,
    Contents,
}
