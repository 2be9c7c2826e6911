//! The store of terms, and the Boolean connectives.
//!
//! Equal terms are one node, and a node's operands are older than the node. So ascending order is an evaluation
//! order, and nothing here or above needs recursion.

use super::integers::wrapped;
use crate::groups::Groups;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Not;
use std::rc::Rc;

/// A statement that is true or false of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bool(u32);

/// A whole number that depends on the input. Arithmetic on it is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Int(pub(super) u32);

impl Bool {
    pub const TRUE: Bool = Bool(0);
    pub const FALSE: Bool = Bool(1);

    pub(super) fn of(node: u32) -> Bool {
        Bool(node << 1)
    }

    pub(super) fn node(self) -> u32 {
        self.0 >> 1
    }

    pub(super) fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    /// This statement if `holds`, otherwise its negation.
    pub fn is(self, holds: bool) -> Bool {
        if holds { self } else { !self }
    }

    pub fn constant(self) -> Option<bool> {
        (self.node() == 0).then_some(self == Bool::TRUE)
    }
}

impl Not for Bool {
    type Output = Bool;

    fn not(self) -> Bool {
        Bool(self.0 ^ 1)
    }
}

impl From<bool> for Bool {
    fn from(holds: bool) -> Bool {
        Bool::TRUE.is(holds)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bitwise {
    And,
    Or,
    Xor,
}

impl Bitwise {
    pub(super) fn apply(self, a: i128, b: i128) -> i128 {
        match self {
            Bitwise::And => a & b,
            Bitwise::Or => a | b,
            Bitwise::Xor => a ^ b,
        }
    }
}

/// Terms other than sums, in ascending order, each with a coefficient other than zero.
pub(super) type Parts = Rc<[(Int, i128)]>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Node {
    True,
    Flag,
    And(Bool, Bool),
    /// In both comparisons the term has no constant part, no common factor, and a positive first coefficient.
    AtMost(Int, i128),
    Equals(Int, i128),
    Variable,
    /// A constant is a sum without parts.
    Sum(Parts, i128),
    Choice(Bool, Int, Int),
    Product(Int, Int),
    /// Rounds down. The divisor is at least 1, as it is in `Modulo`.
    Quotient(Int, Int),
    Modulo(Int, Int),
    /// The low bits, read as two's complement.
    Wrap(Int, u32),
    Bitwise(Bitwise, Int, Int),
}

impl Node {
    pub(super) fn operands(&self, mut visit: impl FnMut(u32)) {
        match *self {
            Node::True | Node::Flag | Node::Variable => {}
            Node::And(a, b) => [a.node(), b.node()].into_iter().for_each(visit),
            Node::AtMost(x, _) | Node::Equals(x, _) | Node::Wrap(x, _) => visit(x.0),
            Node::Sum(ref parts, _) => parts.iter().for_each(|(x, _)| visit(x.0)),
            Node::Choice(condition, x, y) => [condition.node(), x.0, y.0].into_iter().for_each(visit),
            Node::Product(x, y) | Node::Quotient(x, y) | Node::Modulo(x, y) | Node::Bitwise(_, x, y) => {
                [x.0, y.0].into_iter().for_each(visit);
            }
        }
    }

    /// Its value, 1 or 0 for a statement. `next` gives the values of the operands in turn.
    pub(super) fn evaluate(&self, mut next: impl FnMut() -> i128) -> i128 {
        let truth = |statement: Bool, value: i128| value ^ i128::from(statement.is_negated());
        match *self {
            Node::True => 1,
            Node::Flag | Node::Variable => 0,
            Node::And(a, b) => truth(a, next()) & truth(b, next()),
            Node::AtMost(_, limit) => (next() <= limit).into(),
            Node::Equals(_, value) => (next() == value).into(),
            Node::Sum(ref parts, constant) => parts.iter().fold(constant, |sum, (_, factor)| sum + factor * next()),
            Node::Choice(condition, ..) => {
                let (holds, then, otherwise) = (truth(condition, next()), next(), next());
                if holds == 1 { then } else { otherwise }
            }
            Node::Product(..) => next() * next(),
            Node::Quotient(..) => next().div_euclid(next()),
            Node::Modulo(..) => next().rem_euclid(next()),
            Node::Wrap(_, bits) => wrapped(next(), bits),
            Node::Bitwise(operator, ..) => operator.apply(next(), next()),
        }
    }

    pub(super) fn is_unknown(&self) -> bool {
        matches!(self, Node::Flag | Node::Variable)
    }

    pub(super) fn is_boolean(&self) -> bool {
        matches!(self, Node::True | Node::Flag | Node::And(..) | Node::AtMost(..) | Node::Equals(..))
    }
}

struct Entry {
    node: Node,
    range: (i128, i128),
    /// A number computed from a variable with many values.
    wide: bool,
}

/// A variable with more values than this is worth reasoning about as a number before it is split into bits.
const NARROW_VALUES: i128 = 256;

pub struct Terms {
    entries: Vec<Entry>,
    known: FxHashMap<Node, u32>,
    /// What comparisons that were moved into a choice came to.
    pub(super) rewritten: FxHashMap<Node, Bool>,
    pub(super) has_products: bool,
    size: usize,
}

impl Default for Terms {
    fn default() -> Self {
        let truth = Entry { node: Node::True, range: (1, 1), wide: false };
        let (known, rewritten) = Default::default();
        Self { entries: vec![truth], known, rewritten, has_products: false, size: 1 }
    }
}

impl Terms {
    /// Nodes and their operands, as a measure of memory.
    pub fn size(&self) -> usize {
        self.size + self.rewritten.len()
    }

    /// The number of terms so far, for [`Terms::predates`].
    pub fn mark(&self) -> usize {
        self.entries.len()
    }

    /// Whether `x` is a constant, or was there at the mark. It then depends on no variable made since.
    pub fn predates(&self, x: Int, mark: usize) -> bool {
        (x.0 as usize) < mark || self.constant(x).is_some()
    }

    pub(super) fn node(&self, index: u32) -> &Node {
        &self.entries[index as usize].node
    }

    /// The least and the greatest value that `x` can have, or a wider range.
    pub fn range(&self, x: Int) -> (i128, i128) {
        self.entries[x.0 as usize].range
    }

    pub fn is_wide(&self, x: Int) -> bool {
        self.entries[x.0 as usize].wide
    }

    fn push(&mut self, node: Node, range: (i128, i128)) -> u32 {
        let mut wide = node == Node::Variable && range.1 - range.0 >= NARROW_VALUES;
        self.size += 1;
        node.operands(|operand| {
            wide |= self.entries[operand as usize].wide;
            self.size += 1;
        });
        self.entries.push(Entry { wide: wide && !node.is_boolean(), node, range });
        self.entries.len() as u32 - 1
    }

    pub(super) fn intern(&mut self, node: Node, range: (i128, i128)) -> u32 {
        if let Some(&index) = self.known.get(&node) {
            return index;
        }
        let index = self.push(node.clone(), range);
        self.known.insert(node, index);
        index
    }

    /// A new statement that nothing constrains.
    pub fn flag(&mut self) -> Bool {
        Bool::of(self.push(Node::Flag, (0, 1)))
    }

    /// A new number from `least` to `greatest`.
    pub fn variable(&mut self, least: i128, greatest: i128) -> Int {
        if least == greatest { self.int(least) } else { Int(self.push(Node::Variable, (least, greatest))) }
    }

    fn conjuncts(&self, a: Bool) -> Option<(Bool, Bool)> {
        match *self.node(a.node()) {
            Node::And(x, y) if !a.is_negated() => Some((x, y)),
            _ => None,
        }
    }

    /// For `g ∧ c` and `g ∧ ¬c`: `g` and `c`.
    pub fn fork(&self, a: Bool, b: Bool) -> Option<(Bool, Bool)> {
        let ((p, q), (r, s)) = (self.conjuncts(a)?, self.conjuncts(b)?);
        [(p, q), (q, p)].into_iter().find(|&(shared, split)| (shared, !split) == (r, s) || (shared, !split) == (s, r))
    }

    /// Whether `a` implies `b` by their form alone, without the solver.
    pub fn plainly_implies(&self, a: Bool, b: Bool) -> bool {
        let directly = |a: Bool| a == b || self.comparison_implies(a, b);
        directly(a) || self.conjuncts(a).is_some_and(|(x, y)| directly(x) || directly(y))
    }

    pub fn and(&mut self, a: Bool, b: Bool) -> Bool {
        let (a, b) = (a.min(b), a.max(b));
        if let Some(holds) = a.constant() {
            return if holds { b } else { a };
        }
        for (x, y) in [(a, b), (b, a)] {
            if self.plainly_implies(x, y) {
                return x;
            }
            if self.plainly_implies(x, !y) {
                return Bool::FALSE;
            }
        }
        if let Some((shared, _)) = self.fork(!a, !b) {
            return !shared;
        }
        Bool::of(self.intern(Node::And(a, b), (0, 1)))
    }

    pub fn or(&mut self, a: Bool, b: Bool) -> Bool {
        !self.and(!a, !b)
    }

    pub fn all(&mut self, statements: impl IntoIterator<Item = Bool>) -> Bool {
        statements.into_iter().fold(Bool::TRUE, |all, next| self.and(all, next))
    }

    pub fn any(&mut self, statements: impl IntoIterator<Item = Bool>) -> Bool {
        statements.into_iter().fold(Bool::FALSE, |any, next| self.or(any, next))
    }

    /// `then` where `condition` holds, `otherwise` elsewhere.
    pub fn select(&mut self, condition: Bool, then: Bool, otherwise: Bool) -> Bool {
        if then == otherwise {
            return then;
        }
        match (then.constant(), otherwise.constant()) {
            (Some(true), _) => self.or(condition, otherwise),
            (_, Some(true)) => self.or(!condition, then),
            _ => {
                let (yes, no) = (self.and(condition, then), self.and(!condition, otherwise));
                self.or(yes, no)
            }
        }
    }

    pub fn xor(&mut self, a: Bool, b: Bool) -> Bool {
        self.select(a.min(b), !a.max(b), a.max(b))
    }

    /// The statements that together say what `statement` says, none of them a conjunction.
    pub fn split(&self, statement: Bool) -> Vec<Bool> {
        let (mut parts, mut pending, mut seen) = (Vec::new(), vec![statement], FxHashSet::default());
        while let Some(next) = pending.pop() {
            match self.conjuncts(next) {
                _ if next == Bool::TRUE || !seen.insert(next) => {}
                Some((a, b)) => pending.extend([b, a]),
                None => parts.push(next),
            }
        }
        parts
    }

    /// The positions of the statements, in groups that share no variable.
    pub fn independent(&self, statements: &[Bool]) -> Vec<Vec<usize>> {
        let mut seen = FxHashSet::default();
        let reached = statements.iter().map(|statement| {
            let (mut reached, mut pending) = (Vec::new(), vec![statement.node()]);
            while let Some(next) = pending.pop() {
                if self.constant(Int(next)).is_none() {
                    reached.push(next);
                    if seen.insert(next) {
                        self.node(next).operands(|operand| pending.push(operand));
                    }
                }
            }
            reached
        });
        Groups::by_shared_keys(reached).distribute(0..statements.len())
    }

    /// The nodes under `roots` in ascending order. Nodes that `enter` refuses are left out, with what is under them.
    pub(super) fn under(&self, mut pending: Vec<u32>, enter: impl Fn(u32) -> bool) -> Vec<u32> {
        let (mut nodes, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(next) = pending.pop() {
            if enter(next) && seen.insert(next) {
                nodes.push(next);
                self.node(next).operands(|operand| pending.push(operand));
            }
        }
        nodes.sort_unstable();
        nodes
    }
}
