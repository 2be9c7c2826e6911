//! The typed tree: names are resolved, overloads chosen, constants folded, and every conversion is spelt out.
//! What the user did not write has the empty span [`HIDDEN`].

use crate::ir::{BinaryOp, Comparison, Kind, NodeKind, SiteKind, UnaryOp, Word};
use crate::{ClassId, MethodId, Type};
use partwise_message::Span;
use std::ops::{Deref, DerefMut};

pub const HIDDEN: Span = Span { start: 0, end: 0 };

pub type LocalId = usize;

/// Names a statement that `break`, `continue` or `yield` can leave.
pub type Target = u32;

pub struct Function {
    /// The parameters first.
    pub locals: Vec<Local>,
    pub body: Stmt,
    /// The values of `yield` statements, whose type is known only once their whole switch has been read.
    pub yields: Vec<Expr>,
}

#[derive(Clone)]
pub struct Local {
    /// Empty for a variable of the compiler's own.
    pub name: String,
    pub ty: Type,
    pub span: Span,
    pub is_final: bool,
}

pub struct Expr(Box<Term>);

pub struct Term {
    pub op: Op,
    pub operands: Vec<Expr>,
    pub ty: Type,
    pub span: Span,
    /// The bounds of a whole number that is computed exactly, and may not fit its type.
    pub exact: Option<(i128, i128)>,
    /// Evaluating it may change a local variable.
    pub writes: bool,
}

/// Operands are evaluated from left to right. A `Span` is the operator's.
pub enum Op {
    Const(Word),
    String(u32),
    This,
    Local(LocalId),
    /// A local that is copied into an object of a local class, whether or not it has a value yet.
    Captured(LocalId),
    /// Brings a local into scope.
    Declare(LocalId),
    Static(ClassId, u32),
    Field(u16),
    Index,
    Length,
    /// Target and value. If `compound`, the value uses [`Op::Current`]; if `postfix`, that is also the result.
    Assign {
        compound: bool,
        postfix: bool,
    },
    Current,
    Call {
        method: MethodId,
        is_virtual: bool,
    },
    /// The first operands are stored in `presets` before `constructor` gets the others; `initializer` runs last.
    New {
        class: ClassId,
        presets: Vec<u16>,
        constructor: Option<MethodId>,
        initializer: Option<MethodId>,
    },
    /// The class of each dimension that has a length.
    NewArray(Vec<ClassId>),
    ArrayOf(ClassId),
    Unary(UnaryOp, Span),
    Binary(BinaryOp, SiteKind, Span),
    Compare(Comparison, Span),
    Logical {
        and: bool,
        operator: Span,
    },
    Not(Span),
    Choice,
    /// Joins the operands, each turned into a string by its method if it has one.
    Concat(Vec<Option<MethodId>>),
    Convert,
    ToExact,
    FromExact,
    /// The exact operand that stands in this relation to the other. A lone operand is compared with its negation.
    Pick(Comparison),
    Box,
    Unbox,
    /// An `implied` cast narrows the result of a generic member, and is left out where the wider type will do.
    Cast {
        class: ClassId,
        implied: bool,
    },
    InstanceOf(ClassId, Option<LocalId>),
    /// The position of the operand among these strings, or -1.
    StringCase(Vec<u32>),
    Switch(Box<Switch>),
    /// The value of the last operand.
    Sequence,
}

impl Expr {
    #[inline(never)]
    pub fn new(op: Op, operands: Vec<Expr>, ty: Type, span: Span) -> Expr {
        let writes = matches!(op, Op::Assign { .. } | Op::Switch(_)) || operands.iter().any(|operand| operand.writes);
        Expr(Box::new(Term { op, operands, ty, span, exact: None, writes }))
    }

    pub fn leaf(op: Op, ty: Type, span: Span) -> Expr {
        Expr::new(op, Vec::new(), ty, span)
    }

    pub fn int(value: i32) -> Expr {
        Expr::leaf(Op::Const(value as Word), Type::INT, HIDDEN)
    }

    #[inline(never)]
    pub fn wrap(self, op: Op, ty: Type) -> Expr {
        let span = self.span;
        Expr::new(op, vec![self], ty, span)
    }

    pub fn assign(self, value: Expr) -> Expr {
        let (ty, span) = (self.ty.clone(), self.span);
        Expr::new(Op::Assign { compound: false, postfix: false }, vec![self, value], ty, span)
    }

    /// For each operand of its outermost `&&`s, which of the first `count` locals it reads. `this` is the first.
    pub fn parameters_by_conjunct(&self, count: usize) -> Vec<Vec<u32>> {
        let (mut conjuncts, mut pending) = (Vec::new(), vec![self]);
        while let Some(next) = pending.pop() {
            if let Op::Logical { and: true, .. } = next.op {
                pending.extend(next.operands.iter().rev());
                continue;
            }
            let (mut read, mut inside) = (vec![false; count], vec![next]);
            while let Some(part) = inside.pop() {
                match part.op {
                    Op::This => read[0] = true,
                    Op::Local(local) | Op::Captured(local) if local < count => read[local] = true,
                    Op::Switch(_) => read.fill(true),
                    _ => {}
                }
                inside.extend(&part.operands);
            }
            conjuncts.push((0..).zip(read).filter_map(|(position, is_read)| is_read.then_some(position)).collect());
        }
        conjuncts
    }

    /// The value of a constant of a primitive type.
    pub fn constant(&self) -> Option<Word> {
        if let (Op::Const(word), Type::Primitive(_)) = (&self.op, &self.ty) { Some(*word) } else { None }
    }

    pub fn kind(&self) -> Kind {
        let bits = |bound: i128| 129 - (bound ^ (bound >> 127)).leading_zeros() as u8;
        self.exact.map_or_else(|| self.ty.kind(), |(least, greatest)| Kind::Exact(bits(least).max(bits(greatest))))
    }
}

impl Deref for Expr {
    type Target = Term;

    fn deref(&self) -> &Term {
        &self.0
    }
}

impl DerefMut for Expr {
    fn deref_mut(&mut self) -> &mut Term {
        &mut self.0
    }
}

pub struct Stmt {
    pub kind: Box<StmtKind>,
    /// That of its node in the flow graph; a hidden statement has no node.
    pub span: Span,
}

impl Stmt {
    #[inline(never)]
    pub fn new(kind: StmtKind, span: Span) -> Stmt {
        Stmt { kind: Box::new(kind), span }
    }

    pub fn block(statements: Vec<Stmt>) -> Stmt {
        Stmt::new(StmtKind::Block(statements), HIDDEN)
    }

    pub fn hidden(effects: Vec<Expr>) -> Stmt {
        Stmt::new(StmtKind::Run(NodeKind::Expression, effects), HIDDEN)
    }
}

pub enum StmtKind {
    Block(Vec<Stmt>),
    Run(NodeKind, Vec<Expr>),
    If(Expr, Stmt, Option<Stmt>),
    Loop(Loop),
    Labelled(Target, Stmt),
    Break(Target),
    Continue(Target),
    /// With an index into [`Function::yields`].
    Yield(Target, usize),
    Return(Option<Expr>),
    Throw(Expr),
    /// The test, and the error to throw.
    Assert(Expr, Expr),
    Switch(Switch),
    Try(Stmt, Vec<Catch>, Option<Stmt>),
}

pub struct Loop {
    pub target: Target,
    pub test: Option<Expr>,
    pub test_first: bool,
    /// What a for-each does once its test has passed.
    pub next: Vec<Expr>,
    pub body: Stmt,
    pub updates: Vec<Stmt>,
}

pub struct Catch {
    pub span: Span,
    pub classes: Vec<ClassId>,
    pub local: LocalId,
    pub body: Stmt,
}

pub struct Switch {
    pub target: Target,
    /// An `int`.
    pub selector: Expr,
    pub arms: Vec<Arm>,
}

pub struct Arm {
    pub span: Span,
    /// None for `default`.
    pub keys: Vec<i32>,
    pub is_arrow: bool,
    pub body: Vec<Stmt>,
}
