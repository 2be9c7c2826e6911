//! What the unbounded encoding collects during its runs, from which its lemmas are made.

use super::real::Real;
use super::uninterpreted::Uninterpreted;
use super::value::{Piece, Value};
use crate::logic::{Bool, Conjecture, Int};
use partwise_java::Type;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Knowledge {
    pub lemmas: Vec<Bool>,
    pub sequences: FxHashMap<u32, Sequence>,
    /// What a method made of some operands, so that it makes the same again.
    pub derived: FxHashMap<(Uninterpreted, Vec<Value>), Piece>,
    pub scans: Vec<Scan>,
    pub ranks: Vec<(Vec<Piece>, Int)>,
    /// The places in their order of the inputs that are `BigInteger`s or `BigDecimal`s.
    pub big_number_ranks: FxHashMap<u32, Int>,
    pub operations: Vec<Operation>,
    /// The whole numbers that have been compared; and the keys that have been compared with a constant.
    pub compared: Vec<(Int, Int)>,
    pub limits: Vec<(Int, f64)>,
    pub loops: Vec<Summary>,
}

pub enum Sequence {
    /// The type of its elements, and those that have been read.
    Free(Type, Vec<(Int, Value)>),
    /// A string from some index on.
    Slice(Vec<Piece>, Int),
}

/// A predicate on an index of a sequence.
#[derive(Clone, PartialEq)]
pub enum Test {
    /// The element there equals this.
    Is(Value),
    /// It is in none of these ranges of characters.
    Outside(Vec<(u16, u16)>),
    /// It differs from the first.
    Unlike,
    /// It does not follow the one before it in rising order, or with `false` in falling order.
    Disorder(bool),
    /// This string starts there.
    Starts(Vec<Piece>),
    /// It differs from the character of this string that is so many places on.
    Differs(Vec<Piece>, Int),
    /// It differs from this string's character there, and certainly not only in case.
    DiffersBeyondCase(Vec<Piece>),
}

#[derive(Clone, Copy)]
pub struct Occurrences {
    pub exist: Bool,
    pub count: Int,
    /// -1 if there are none.
    pub first: Int,
    pub last: Int,
}

/// A test on the indices of a sequence, and where it passes.
#[derive(Clone)]
pub struct Scan {
    pub items: Vec<Piece>,
    pub test: Test,
    /// How many indices there are.
    pub places: Int,
    pub found: Occurrences,
}

/// An operation whose result is approximated.
#[derive(Clone, PartialEq)]
pub struct Operation {
    pub symbol: Uninterpreted,
    pub operands: Vec<Real>,
    pub result: Real,
}

/// What is known of one loop.
pub struct Summary {
    /// Holds where the round is not the last.
    pub goes_on: Bool,
    /// Those about one value at a time, and those that compare two.
    pub conjectures: [Vec<Conjecture>; 2],
}
