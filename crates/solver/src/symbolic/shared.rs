//! What all runs on the same inputs have in common.

use super::heap::Object;
use super::knowledge::Knowledge;
use super::uninterpreted::Uninterpreted;
use super::value::Value;
use crate::logic::{Bool, Int};
use partwise_java::{ClassId, MethodId};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

#[derive(Default)]
pub struct Shared {
    /// How many elements of a collection are modelled, and about how many rounds of a loop are followed.
    pub size: u32,
    /// Whether this is the unbounded encoding; see `executor::unbounded`.
    pub is_unbounded: bool,
    /// How often the work that a run may take is halved.
    pub halvings: u32,
    pub knowledge: Knowledge,
    /// The inputs and what class initialisers made.
    pub heap: BTreeMap<u32, Rc<Object>>,
    /// For each class whose initialiser has been started, whether it could be followed.
    pub initialized: FxHashMap<ClassId, bool>,
    /// The methods that ran to fill `heap`.
    pub builders: BTreeSet<MethodId>,
    pub changed_statics: FxHashSet<u32>,
    /// The sets and maps among the inputs; see `collections`.
    pub apparent_classes: FxHashMap<u32, ClassId>,
    /// The parts of a map of the inputs, which a run cannot change without being cut.
    pub frozen: FxHashSet<u32>,
    /// Holds of inputs that a proof must allow for, though the solver gives none such; see `unusual`.
    pub is_unusual: Option<Bool>,
    /// The declared classes of the collections and arrays among the inputs.
    pub declared: FxHashMap<u32, ClassId>,
    /// The objects of the inputs that a caller might pass one and the same for.
    pub shareable: FxHashSet<u32>,
    /// The static fields that earlier calls may have changed.
    pub used_statics: FxHashSet<u32>,
    /// Objects with numbers up to this one are inputs.
    pub last_input: u32,
    pub applications: FxHashMap<(Uninterpreted, Vec<Value>), Int>,
    pub numbers: u32,
}

impl Shared {
    pub fn unbounded() -> Shared {
        Shared { size: 3, is_unbounded: true, ..Shared::default() }
    }

    /// A number that no other object, box or string has.
    pub fn number(&mut self) -> u32 {
        self.numbers += 1;
        self.numbers
    }
}
