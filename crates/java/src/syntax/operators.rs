//! Java's operators and how tightly they bind. The parser and the printer both go by this table.

use crate::ir::{BinaryOp, Comparison};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    Plus,
    Minus,
    Complement,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Infix {
    Arithmetic(BinaryOp),
    Compare(Comparison),
    Logical { and: bool },
}

/// The greater binds more tightly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Precedence(u8);

impl Precedence {
    pub const ASSIGNMENT: Precedence = Precedence(0);
    /// `a ? b : c`
    pub const CONDITIONAL: Precedence = Precedence(1);
    /// `instanceof` has this too.
    pub const RELATIONAL: Precedence = Precedence(8);
    /// Also a cast and a `switch`.
    pub const PREFIX: Precedence = Precedence(12);
    /// A name, a literal, a call, or anything in brackets.
    pub const PRIMARY: Precedence = Precedence(13);

    /// What a right operand needs, since `a - b - c` is `(a - b) - c`.
    pub fn tighter(self) -> Precedence {
        Precedence(self.0 + 1)
    }
}

const INFIX: [(&str, Infix, Precedence); 19] = {
    use {BinaryOp::*, Comparison::*, Infix::*};
    [
        ("||", Infix::OR, Precedence(2)),
        ("&&", Infix::AND, Precedence(3)),
        ("|", Arithmetic(Or), Precedence(4)),
        ("^", Arithmetic(Xor), Precedence(5)),
        ("&", Arithmetic(And), Precedence(6)),
        ("==", Compare(Eq), Precedence(7)),
        ("!=", Compare(Ne), Precedence(7)),
        ("<", Compare(Lt), Precedence::RELATIONAL),
        ("<=", Compare(Le), Precedence::RELATIONAL),
        (">", Compare(Gt), Precedence::RELATIONAL),
        (">=", Compare(Ge), Precedence::RELATIONAL),
        ("<<", Arithmetic(Shl), Precedence(9)),
        (">>", Arithmetic(Shr), Precedence(9)),
        (">>>", Arithmetic(Ushr), Precedence(9)),
        ("+", Arithmetic(Add), Precedence(10)),
        ("-", Arithmetic(Sub), Precedence(10)),
        ("*", Arithmetic(Mul), Precedence(11)),
        ("/", Arithmetic(Div), Precedence(11)),
        ("%", Arithmetic(Rem), Precedence(11)),
    ]
};

impl Infix {
    pub const AND: Infix = Infix::Logical { and: true };
    pub const OR: Infix = Infix::Logical { and: false };

    pub(super) fn written(symbol: &str) -> Option<(Infix, Precedence)> {
        INFIX.iter().find(|row| row.0 == symbol).map(|row| (row.1, row.2))
    }

    fn row(self) -> &'static (&'static str, Infix, Precedence) {
        INFIX.iter().find(|row| row.1 == self).expect("the table has every operator")
    }

    pub fn symbol(self) -> &'static str {
        self.row().0
    }

    pub(super) fn precedence(self) -> Precedence {
        self.row().2
    }
}

impl Comparison {
    /// The one that holds exactly when this one does not, NaN aside.
    pub fn opposite(self) -> Comparison {
        use Comparison::*;
        [Ne, Eq, Ge, Gt, Le, Lt][self as usize]
    }
}
