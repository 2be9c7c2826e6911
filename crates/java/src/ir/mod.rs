//! The lowered form: a typed register code that the interpreter, the flow graph, the mutants and the solver all read.
//!
//! - Code is in source order. Each loop ends in exactly one backward [`Instr::Jump`] to its head; every other jump,
//!   `continue` and exception handlers included, goes forward. Control never runs off the end.
//! - A register has one [`Kind`] for the whole method. `this` and the parameters are registers 0, 1, 2…; each local
//!   variable has a register of its own; temporaries are reused, and are written before they are read.
//! - The library (`library/*.java`) is itself Java, lowered like the user's code but without markers or tables. So a
//!   reader needs only objects, arrays, strings, boxes and the few [`Native`]s. An `ArrayList` is an object with the
//!   fields `elements` (an `Object[]`), `size` and `modCount`. An enum constant has its name in slot 0 and its ordinal
//!   in slot 1. A `Throwable` has its message in slot 0. A box has its value in slot 0.
//! - A `finally` block exists once. Each way into it sets a register, on which a [`Instr::Switch`] after it goes on.

mod native;
mod tables;

pub use native::{MathFunction, Native};
pub use tables::*;

use crate::{ClassId, MethodId, Primitive, Type};
use serde::{Deserialize, Serialize};

/// The bits of a value. Whole numbers are sign-extended (a `char` is never negative), booleans are 0 and 1, `float` and
/// `double` are their IEEE bits, `null` is 0. So 0 is every type's default.
pub type Word = u64;

/// An index into [`Body::registers`].
pub type Reg = u16;

/// An index into [`Body::code`].
pub type Pc = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Kind {
    Boolean,
    /// Also `byte`, `short` and `char`.
    Int,
    Long,
    Float,
    Double,
    Reference,
    /// A whole number in a condition's own arithmetic, sure to fit so many bits (at most 128) in two's complement.
    Exact(u8),
}

impl Primitive {
    pub fn kind(self) -> Kind {
        match self {
            Self::Boolean => Kind::Boolean,
            Self::Byte | Self::Short | Self::Char | Self::Int => Kind::Int,
            Self::Long => Kind::Long,
            Self::Float => Kind::Float,
            Self::Double => Kind::Double,
        }
    }
}

impl Type {
    /// The kind of register that holds a value of this type.
    pub fn kind(&self) -> Kind {
        self.primitive().map_or(Kind::Reference, Primitive::kind)
    }
}

/// `Int` and `Long` wrap; their `Div` and `Rem` throw `ArithmeticException` on 0, as `Exact`'s do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    /// `And`, `Or` and `Xor` also work on `Boolean`.
    And,
    Or,
    Xor,
    /// The distance is always an `Int` register. `Int` uses its low 5 bits and `Long` its low 6; for `Exact` it is
    /// already in range.
    Shl,
    Shr,
    /// Never `Exact`.
    Ushr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum UnaryOp {
    Negate,
    /// `~`, or `!` on a `Boolean`.
    Not,
}

/// With a NaN only `Ne` holds. `Boolean` and `Reference` have only `Eq` and `Ne`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Comparison {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

/// A stretch of [`Body::arguments`]; see [`Body::args`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Args {
    pub start: u32,
    pub count: u16,
}

/// An index into [`Body::conditions`], or [`NO_CONDITION`].
pub type ConditionId = u16;

/// Marks a branch that the user did not write.
pub const NO_CONDITION: ConditionId = ConditionId::MAX;

/// An instruction that takes an object, array or box throws `NullPointerException` if it is null. `dst` may be the same
/// register as an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[rustfmt::skip]
pub enum Instr {
    /// The statement [`Body::nodes`]`[node]` starts. Does nothing.
    Statement { node: u32 },
    /// Never into an `Exact` register.
    Const { dst: Reg, value: Word },
    /// The interned string [`Program::string`](crate::Program::string)`(index)`.
    String { dst: Reg, index: u32 },
    /// Between `Exact` registers the destination may be wider.
    Move { dst: Reg, src: Reg },
    /// `kind` is that of `dst` and the operands; `Exact` operands may have any width.
    Unary { op: UnaryOp, kind: Kind, dst: Reg, src: Reg },
    Binary { op: BinaryOp, kind: Kind, dst: Reg, a: Reg, b: Reg },
    /// A Java cast between numbers. From `Exact`, it keeps the low bits or rounds.
    Convert { from: Kind, to: Primitive, dst: Reg, src: Reg },
    /// From an `Int` or `Long` register to an `Exact` one, which is narrower if the value is known to be small.
    ToExact { dst: Reg, src: Reg },
    /// From `Exact` to `int` or `long`. Throws `ArithmeticException` if the value does not fit.
    FromExact { to: Primitive, dst: Reg, src: Reg },

    Jump { target: Pc },
    /// One atomic condition that is a comparison. `Exact` operands may have any width.
    Branch { comparison: Comparison, kind: Kind, a: Reg, b: Reg, then: Pc, otherwise: Pc, condition: ConditionId },
    /// One atomic condition that is a `Boolean` register.
    Test { value: Reg, then: Pc, otherwise: Pc, condition: ConditionId },
    /// Goes by [`Body::switches`]`[table]` on an `Int`: for an enum its ordinal, for a string the number of its case.
    Switch { value: Reg, table: u32 },
    Return { value: Option<Reg> },
    /// Goes to the first of [`Body::handlers`] that fits, or else to the caller's, as all exceptions do.
    Throw { exception: Reg },
    /// The whole body of a method that is abstract or has [`problems`](crate::Method::problems). Where it ends any
    /// other body, control never gets there.
    Unsupported,

    /// Calls exactly this method. A receiver is the first argument, and is checked for null.
    Call { method: MethodId, args: Args, dst: Option<Reg> },
    /// Calls [`Program::dispatch`](crate::Program::dispatch) of the first argument's class and `method`.
    CallVirtual { method: MethodId, args: Args, dst: Option<Reg> },
    Native { native: Native, args: Args, dst: Option<Reg> },

    /// Calls the class's [`initializer`](crate::Class::initializer) unless that has been started before.
    Initialize { class: ClassId },
    /// Statics start as 0; their kinds are [`Program::statics`](crate::Program::statics).
    GetStatic { dst: Reg, slot: u32 },
    SetStatic { slot: u32, src: Reg },
    /// An object whose [`slots`](crate::Class::slots) are all 0. A `Call` of a constructor follows.
    New { dst: Reg, class: ClassId },
    GetField { dst: Reg, object: Reg, slot: u16 },
    SetField { object: Reg, slot: u16, src: Reg },
    /// `class` is the array's own class. Throws `NegativeArraySizeException`.
    NewArray { dst: Reg, class: ClassId, length: Reg },
    ArrayLength { dst: Reg, array: Reg },
    /// Throws `ArrayIndexOutOfBoundsException`.
    ArrayGet { dst: Reg, array: Reg, index: Reg },
    /// Also throws `ArrayStoreException`, for an object that is not of the array's element class.
    ArraySet { array: Reg, index: Reg, src: Reg },
    /// A new box, except that equal booleans, whole numbers in -128..=127 and chars up to 127 share one.
    Box { primitive: Primitive, dst: Reg, src: Reg },
    /// `src` is null or a box of this primitive.
    Unbox { primitive: Primitive, dst: Reg, src: Reg },
    /// False for null.
    InstanceOf { dst: Reg, src: Reg, class: ClassId },
    /// Throws `ClassCastException` unless `src` is null or an instance.
    CheckCast { src: Reg, class: ClassId },
}

impl Instr {
    /// The places that a `Jump`, `Branch` or `Test` names.
    pub fn targets_mut(&mut self) -> impl Iterator<Item = &mut Pc> {
        let targets = match self {
            Instr::Jump { target } => [Some(target), None],
            Instr::Branch { then, otherwise, .. } | Instr::Test { then, otherwise, .. } => {
                [Some(then), Some(otherwise)]
            }
            _ => [None, None],
        };
        targets.into_iter().flatten()
    }
}

/// A method's code, and the tables that tie it to the text. Only methods of the user's source have `nodes`,
/// `decisions`, `conditions`, `locals` and `sites`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Body {
    pub code: Vec<Instr>,
    pub registers: Vec<Kind>,
    pub arguments: Vec<Reg>,
    pub switches: Vec<SwitchTable>,
    /// Inner ones first.
    pub handlers: Vec<Handler>,
    /// In the order of their markers in `code`. The first is where the method starts.
    pub nodes: Vec<Node>,
    pub decisions: Vec<Decision>,
    pub conditions: Vec<Condition>,
    /// The parameters first; `this` is not among them.
    pub locals: Vec<Local>,
    pub sites: Vec<Site>,
}

impl Body {
    pub fn args(&self, args: Args) -> &[Reg] {
        &self.arguments[args.start as usize..][..args.count.into()]
    }

    /// Where control can go from `pc` without an exception. Each place is listed once.
    pub fn successors(&self, pc: Pc) -> Vec<Pc> {
        match self.code[pc as usize] {
            Instr::Jump { target } => vec![target],
            Instr::Branch { then, otherwise, .. } | Instr::Test { then, otherwise, .. } => {
                if then == otherwise {
                    vec![then]
                } else {
                    vec![then, otherwise]
                }
            }
            Instr::Switch { table, .. } => self.switches[table as usize].targets(),
            Instr::Return { .. } | Instr::Throw { .. } | Instr::Unsupported => Vec::new(),
            _ => vec![pc + 1],
        }
    }
}
