//! The few library operations that are not written in Java.

use serde::{Deserialize, Serialize};

/// Arguments are in the order shown, the receiver first. A null where a string, array or object is needed throws
/// `NullPointerException`. Strings are sequences of UTF-16 units that never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Native {
    /// `int (String)`
    StringLength,
    /// `char (String, int)`. Throws `StringIndexOutOfBoundsException`.
    StringCharAt,
    /// `boolean (String, Object)`. False if the second is null or no string.
    StringEquals,
    /// `String (String, String)`. Always a new string.
    StringConcat,
    /// `String (String, int begin, int end)`. The library has checked the bounds.
    Substring,
    /// `String (char[], int offset, int count)`. The library has checked the bounds.
    StringOfChars,
    /// `String (char)`
    StringOfChar,
    /// `String (long)`, in decimal.
    StringOfLong,
    /// `String (float)`
    StringOfFloat,
    /// `String (double)`
    StringOfDouble,
    /// `String (String)`
    Intern,
    /// `String (String, boolean upper)`
    ChangeCase,
    /// `double (String, boolean single)`. Throws `NumberFormatException`.
    ParseDouble,
    /// `String (double, int places, boolean scientific)`: the magnitude as `%f` or `%e` writes it.
    FormatDouble,
    /// `int[] (String pattern, String text, boolean whole, int from)`: the number of groups, then where each matched.
    RegexFind,
    /// `int (String pattern, String name)`: the number of a named group, or -1.
    RegexGroup,
    /// `String (String, String, char operator, String modulus)`: arithmetic on whole numbers of any size, in decimal.
    BigArithmetic,
    /// `int (int codePoint, int question)`: the Unicode tables behind `Character`. ASCII never gets here.
    Unicode,
    /// `void (Object from, int, Object to, int, int count)`, as `System.arraycopy`.
    ArrayCopy,
    /// `T[] (T[], int length)`: a new array of the same class, cut or padded. Also for arrays of primitives.
    ArrayResize,
    /// `Object (Object)`: a shallow copy of an object or array.
    CloneObject,
    /// `int (Object)`. Arbitrary, but the same on every run.
    IdentityHash,
    /// `void ()`: notes that the code reads something that Java leaves open. It changes nothing in the run.
    Unspecified,
    /// `void (boolean isClock)`: the same for the clock or an unseeded random number, on which no proof may rest.
    Fixed,
    /// `Class (Object)`. One object for each class.
    GetClass,
    /// `Class (int classId)`
    ClassLiteral,
    /// `boolean (int classId, int classId)`
    IsSubclass,
    /// `Object (int question, int classId, Object, int index)`: reflection, which only tests can reach.
    Reflect,
    /// `Object (int methodId, Object, Object, Object, Object)`: calls that method, and gives its result as it is.
    Invoke,
    /// `long (double)`. All NaNs give the same bits.
    DoubleToBits,
    /// `double (long)`
    BitsToDouble,
    /// `int (float)`. All NaNs give the same bits.
    FloatToBits,
    /// `float (int)`
    BitsToFloat,
    /// `double (double)` or `double (double, double)`
    Math(MathFunction),
    /// The same for `StrictMath`, whose last digit may be another.
    StrictMath(MathFunction),
    /// `void (String)`: writes to `System.out`, which nothing in the program can read back.
    Print,
    /// `void (String what)`: stops the run, because the library cannot do this as Java would.
    Unsupported,
}

impl Native {
    pub const MOST_ARGUMENTS: usize = 5;

    /// What the library's `native` method of this name does in the class `owner`.
    #[rustfmt::skip]
    pub(crate) fn named(owner: &str, name: &str) -> Option<Native> {
        use {MathFunction::*, Native::*};
        const NAMES: &[(&str, Native)] = &[
            ("length", StringLength), ("charAt", StringCharAt), ("equals", StringEquals), ("slice", Substring),
            ("ofChars", StringOfChars), ("ofChar", StringOfChar), ("ofLong", StringOfLong), ("ofFloat", StringOfFloat),
            ("ofDouble", StringOfDouble), ("intern", Intern), ("changeCase", ChangeCase), ("parse", ParseDouble),
            ("formatDouble", FormatDouble), ("findAll", RegexFind), ("unicode", Unicode), ("arraycopy", ArrayCopy),
            ("resize", ArrayResize), ("duplicate", CloneObject), ("identityHashCode", IdentityHash),
            ("getClass", GetClass), ("classLiteral", ClassLiteral), ("isSubclass", IsSubclass), ("doubleToLongBits", DoubleToBits),
            ("longBitsToDouble", BitsToDouble), ("floatToIntBits", FloatToBits), ("intBitsToFloat", BitsToFloat),
            ("write", Print), ("unsupported", Unsupported), ("sqrt", Math(Sqrt)), ("cbrt", Math(Cbrt)),
            ("floor", Math(Floor)), ("ceil", Math(Ceil)), ("rint", Math(Rint)), ("pow", Math(Pow)), ("exp", Math(Exp)),
            ("log", Math(Log)), ("log10", Math(Log10)), ("sin", Math(Sin)), ("cos", Math(Cos)), ("tan", Math(Tan)),
            ("asin", Math(Asin)), ("acos", Math(Acos)), ("atan", Math(Atan)), ("atan2", Math(Atan2)),
            ("sinh", Math(Sinh)), ("cosh", Math(Cosh)), ("tanh", Math(Tanh)), ("expm1", Math(Expm1)),
            ("log1p", Math(Log1p)), ("IEEEremainder", Math(Remainder)), ("groupNumber", RegexGroup), ("reflect", Reflect),
            ("invokeById", Invoke),
            ("hypot", Math(Hypot)), ("calculate", BigArithmetic), ("unspecified", Unspecified), ("fixed", Fixed),
        ];
        NAMES.iter().find(|(known, _)| *known == name).map(|&(_, native)| match native {
            Math(function) if owner == "StrictMath" => StrictMath(function),
            _ => native,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum MathFunction {
    Sqrt,
    Cbrt,
    Floor,
    Ceil,
    Rint,
    Pow,
    Exp,
    Log,
    Log10,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Atan2,
    Hypot,
    Sinh,
    Cosh,
    Tanh,
    Expm1,
    Log1p,
    Remainder,
}
