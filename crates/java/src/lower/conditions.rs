//! Boolean expressions as branches: one branching instruction for each atomic condition.

use super::{Label, Lowering};
use crate::ir::{Condition, ConditionId, Decision, Formula, Instr, Kind, NO_CONDITION, Reg, SiteKind};
use crate::tree::{Expr, Op};

impl Lowering<'_> {
    #[inline(never)]
    pub(super) fn decision(&mut self, test: &Expr, when_true: Label, when_false: Label) {
        let Some(node) = self.node.filter(|_| test.constant().is_none()) else {
            self.branch(test, None, when_true, when_false);
            return;
        };
        let (index, start, formula) = (self.body.decisions.len(), self.pc(), Formula::Constant(true));
        let decision =
            Decision { span: test.span, node: node as u32, formula, code: start..start, when_true, when_false };
        self.body.decisions.push(decision);
        self.body.decisions[index].formula = self.branch(test, Some(index as u32), when_true, when_false);
        self.body.decisions[index].code.end = self.pc();
    }

    fn branch(&mut self, test: &Expr, decision: Option<u32>, when_true: Label, when_false: Label) -> Formula {
        let start = self.pc();
        match (&test.op, &test.operands[..]) {
            (&Op::Const(word), _) => {
                self.emit(Instr::Jump { target: if word != 0 { when_true } else { when_false } });
                Formula::Constant(word != 0)
            }
            (&Op::Not(operator), [operand]) => {
                let operand = self.branch(operand, decision, when_false, when_true);
                self.site(SiteKind::Not { end: self.pc(), when_true, when_false }, operator, test.span, start);
                Formula::Not(Box::new(operand))
            }
            (&Op::Logical { and, operator }, [a, b]) => {
                let second = self.label();
                let (then, otherwise) = if and { (second, when_false) } else { (when_true, second) };
                let a = Box::new(self.branch(a, decision, then, otherwise));
                self.place(second);
                self.site(
                    SiteKind::Logical { and, right: self.pc(), when_true, when_false },
                    operator,
                    test.span,
                    start,
                );
                let b = Box::new(self.branch(b, decision, when_true, when_false));
                if and { Formula::And(a, b) } else { Formula::Or(a, b) }
            }
            (Op::Choice, [test, a, b]) => {
                let (first, second) = (self.label(), self.label());
                let test = self.branch(test, decision, first, second);
                self.place(first);
                let a = self.branch(a, decision, when_true, when_false);
                self.place(second);
                Formula::Choice(Box::new([test, a, self.branch(b, decision, when_true, when_false)]))
            }
            (Op::Binary(..), _) if self.is_eager(test) => self.eager(test, decision, when_true, when_false),
            _ => Formula::Condition(self.atom(test, decision, when_true, when_false)),
        }
    }

    /// `&`, `|` or `^` on booleans, where coverage is measured. Javac has no branches for them.
    pub(super) fn is_eager(&self, value: &Expr) -> bool {
        self.node.is_some() && value.kind() == Kind::Boolean && matches!(value.op, Op::Binary(_, SiteKind::Binary, _))
    }

    #[inline(never)]
    fn eager(&mut self, test: &Expr, decision: Option<u32>, then: Label, otherwise: Label) -> Formula {
        let (Op::Binary(op, _, operator), [a, b]) = (&test.op, &test.operands[..]) else { unreachable!() };
        let busy = self.busy.len();
        let ((first, a), (second, b)) = (self.branch_into(a, decision), self.branch_into(b, decision));
        let value = self.temporary(Kind::Boolean);
        self.site(SiteKind::Binary, *operator, test.span, self.pc());
        self.emit(Instr::Binary { op: *op, kind: Kind::Boolean, dst: value, a, b });
        let condition = self.condition(test, decision);
        self.emit(Instr::Test { value, then, otherwise, condition });
        self.release(busy);
        Formula::Eager(*op, Box::new([first, second]), condition)
    }

    /// Leaves the operand's value in a register.
    fn branch_into(&mut self, operand: &Expr, decision: Option<u32>) -> (Formula, Reg) {
        if let Some(word) = operand.constant() {
            return (Formula::Constant(word != 0), self.value(operand));
        }
        let (when_true, when_false, end) = (self.label(), self.label(), self.label());
        let (formula, dst) = (self.branch(operand, decision, when_true, when_false), self.temporary(Kind::Boolean));
        self.place(when_true);
        self.emit(Instr::Const { dst, value: 1 });
        self.jump(end);
        self.place(when_false);
        self.emit(Instr::Const { dst, value: 0 });
        self.place(end);
        (formula, dst)
    }

    /// Lists the instruction that comes next.
    fn condition(&mut self, test: &Expr, decision: Option<u32>) -> ConditionId {
        let (pc, is_compound) = (self.pc(), self.is_eager(test));
        decision.map_or(NO_CONDITION, |decision| {
            self.body.conditions.push(Condition { span: test.span, decision, is_compound, pc });
            (self.body.conditions.len() - 1) as ConditionId
        })
    }

    #[inline(never)]
    fn atom(&mut self, test: &Expr, decision: Option<u32>, then: Label, otherwise: Label) -> ConditionId {
        let busy = self.busy.len();
        let operands =
            if matches!(test.op, Op::Compare(..)) { self.operands(&test.operands) } else { vec![self.value(test)] };
        let (pc, condition) = (self.pc(), self.condition(test, decision));
        if let Op::Compare(comparison, operator) = test.op {
            let (kind, a, b) = (test.operands[0].kind(), operands[0], operands[1]);
            let kind = match (kind, test.operands[1].kind()) {
                (Kind::Exact(a), Kind::Exact(b)) => Kind::Exact(a.max(b)),
                _ => kind,
            };
            self.site(SiteKind::Comparison, operator, test.span, pc);
            self.emit(Instr::Branch { comparison, kind, a, b, then, otherwise, condition });
        } else {
            self.emit(Instr::Test { value: operands[0], then, otherwise, condition });
        }
        self.release(busy);
        condition
    }
}
