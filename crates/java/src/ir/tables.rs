//! What a method's code means in terms of its text. Spans are into the source.

use super::{BinaryOp, ConditionId, Pc, Reg};
use crate::{ClassId, Primitive, Type};
use partwise_message::Span;
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SwitchTable {
    /// Sorted by value.
    pub cases: Vec<(i32, Pc)>,
    pub default: Pc,
    /// The value switched on; `None` for a switch that the user did not write.
    pub span: Option<Span>,
    /// The labels of each arm that the user wrote (`case 1, 2` or `default`), and where the arm starts.
    pub arms: Vec<(Span, Pc)>,
    /// A switch expression that lists every constant of an enum: `default` only throws, and is no branch to cover.
    pub exhaustive: bool,
}

impl SwitchTable {
    pub fn target(&self, value: i32) -> Pc {
        self.cases.binary_search_by_key(&value, |case| case.0).map_or(self.default, |index| self.cases[index].1)
    }

    /// The distinct places to go, in order. These are the switch's branches.
    pub fn targets(&self) -> Vec<Pc> {
        let mut targets: Vec<_> = self.cases.iter().map(|case| case.1).collect();
        targets.extend((!self.exhaustive).then_some(self.default));
        targets.sort_unstable();
        targets.dedup();
        targets
    }
}

/// An exception of `class` that is thrown within `range` is put in `exception`, and control goes to `target`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Handler {
    pub range: Range<Pc>,
    pub class: ClassId,
    pub exception: Reg,
    pub target: Pc,
}

/// A node of the flow graph. Its edges lead to the markers that [`successors`](super::Body::successors) and the
/// handlers reach next. Blocks, `try`, `else` and labels are no nodes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Node {
    pub kind: NodeKind,
    /// A simple statement with its semicolon; of any other only the head, as `if (a < b)`; in a `for`, the one part.
    pub span: Span,
    /// The node's own code, starting with its marker. An `if` or a loop test ends after its condition.
    pub code: Range<Pc>,
    /// Reads and writes of local variables, in the order of the code.
    pub accesses: Vec<Access>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NodeKind {
    /// With or without initialisers.
    Declaration,
    /// An assignment, increment, call or `new`. Replacing its marker by a jump to its end deletes it.
    Expression,
    /// `this(…)` or `super(…)`.
    ConstructorCall,
    If,
    Switch,
    /// The first part of a `for`, or the array or collection of a for-each.
    LoopInit,
    /// Every loop has one, even without a condition. A for-each's also sets the variable.
    LoopTest,
    LoopUpdate,
    Break,
    Continue,
    /// Also the value after `->` in a switch expression.
    Yield,
    Return,
    Throw,
    Assert,
    /// The head of a `catch` clause, which sets its variable.
    Catch,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Access {
    /// An index into [`Body::locals`](super::Body::locals).
    pub local: u32,
    pub write: bool,
    pub span: Span,
    /// The access has happened when control gets here. `&&`, `||` and `?:` can skip it.
    pub pc: Pc,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Local {
    pub name: String,
    pub ty: Type,
    pub register: Reg,
    /// The name in its declaration.
    pub span: Span,
    /// Where the name is in scope. It has no value before its first write.
    pub scope: Range<Pc>,
}

/// A whole boolean expression that is lowered to branches: the test of an `if`, a loop,
/// `?:` or `assert`, and any comparison or Boolean operator whose value is used. A constant is no decision.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Decision {
    pub span: Span,
    /// The node that it is part of.
    pub node: u32,
    pub formula: Formula,
    /// Its code; the branches of decisions nested in its operands lie here too.
    pub code: Range<Pc>,
    pub when_true: Pc,
    pub when_false: Pc,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Formula {
    Condition(ConditionId),
    Constant(bool),
    Not(Box<Formula>),
    And(Box<Formula>, Box<Formula>),
    Or(Box<Formula>, Box<Formula>),
    /// `a ? b : c` with boolean arms.
    Choice(Box<[Formula; 3]>),
    /// `&`, `|` or `^`. Both operands are evaluated, and then the compound condition tests what they come to.
    Eager(BinaryOp, Box<[Formula; 2]>, ConditionId),
}

impl Formula {
    /// `value` is asked only for the conditions that are evaluated.
    pub fn holds(&self, value: &dyn Fn(ConditionId) -> bool) -> bool {
        match self {
            Formula::Condition(condition) => value(*condition),
            Formula::Constant(constant) => *constant,
            Formula::Not(operand) => !operand.holds(value),
            Formula::And(a, b) => a.holds(value) && b.holds(value),
            Formula::Or(a, b) => a.holds(value) || b.holds(value),
            Formula::Choice(parts) => parts[if parts[0].holds(value) { 1 } else { 2 }].holds(value),
            Formula::Eager(op, operands, _) => match (op, operands[0].holds(value), operands[1].holds(value)) {
                (BinaryOp::And, a, b) => a & b,
                (BinaryOp::Or, a, b) => a | b,
                (_, a, b) => a ^ b,
            },
        }
    }
}

/// A condition: the one `Branch` or `Test` at `pc`, whose `then` is taken when the text at `span` is true.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Condition {
    pub span: Span,
    pub decision: u32,
    /// It only tests the result of a [`Formula::Eager`], and is no condition to cover.
    pub is_compound: bool,
    pub pc: Pc,
}

/// A place where a small change of the text is a change of a few instructions; see
/// [`Program::patched`](crate::Program::patched). Statements to delete are the [`Node`]s.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Site {
    pub kind: SiteKind,
    /// The operator, the constant or the returned expression.
    pub span: Span,
    /// The whole expression that it belongs to.
    pub expression: Span,
    pub pc: Pc,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum SiteKind {
    /// `a + b`: a `Binary`. Joining strings is no site.
    Binary,
    /// `a += b`: a `Binary`.
    CompoundAssignment,
    /// `++` or `--`: a `Binary` that adds or subtracts 1.
    Increment,
    /// `-a` or `~a`: a `Unary`, which a `Move` removes.
    Unary,
    /// A `Branch`.
    Comparison,
    /// `&&` or `||`. The left operand is `pc..right`; it leaves to `right`, or else to `when_false` (`&&`) or
    /// `when_true` (`||`). The other operator is a change of those targets.
    Logical { and: bool, right: Pc, when_true: Pc, when_false: Pc },
    /// `!`. The operand is `pc..end`. Swapping the two targets in it removes the operator.
    Not { end: Pc, when_true: Pc, when_false: Pc },
    /// A literal or constant expression of this type: a `Const`.
    Constant(Primitive),
    /// A `Move` of the value about to be returned, already of the method's result type, into a spare register.
    Return,
}
