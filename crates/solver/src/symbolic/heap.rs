//! Objects and arrays during a symbolic run.

use super::value::Value;
use crate::logic::{Bool, Int};
use partwise_java::ClassId;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The objects that a state has made or changed. The others are in the shared heap.
pub type Heap = Rc<BTreeMap<u32, Rc<Object>>>;

/// Static field `n` is the only cell of the object with this number plus `n`.
pub const STATICS: u32 = 1 << 31;

/// The longest array that the JVM makes.
pub const LONGEST: i128 = i32::MAX as i128 - 2;

#[derive(Clone, Debug)]
pub struct Object {
    pub class: ClassId,
    /// The fields, or an array's first elements.
    pub cells: Vec<Value>,
    pub array: Option<Array>,
}

#[derive(Clone, Debug)]
pub struct Array {
    pub length: Int,
    /// The elements after the cells; `None` if they are not modelled.
    pub fill: Option<Value>,
    /// Which input, or which sequence of the unbounded encoding, those elements come from; 0 if there are none.
    pub origin: u32,
    /// Writes that came after those in the cells, oldest first: when, where, what.
    pub writes: Vec<(Bool, Int, Value)>,
}

/// The elements of an input: the first ones, and where the others come from.
#[derive(Clone)]
pub struct Column {
    pub cells: Vec<Value>,
    pub origin: u32,
}
