//! Boolean expressions as branches: one branching instruction for each atomic condition, as javac has.

use super::{Label, Lowering};
use crate::ir::{Condition, ConditionId, Decision, Formula, Instr, Kind, NO_CONDITION, SiteKind};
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
            _ => Formula::Condition(self.atom(test, decision, when_true, when_false)),
        }
    }

    #[inline(never)]
    fn atom(&mut self, test: &Expr, decision: Option<u32>, then: Label, otherwise: Label) -> ConditionId {
        let busy = self.busy.len();
        let operands =
            if matches!(test.op, Op::Compare(..)) { self.operands(&test.operands) } else { vec![self.value(test)] };
        let pc = self.pc();
        let condition = decision.map_or(NO_CONDITION, |decision| {
            self.body.conditions.push(Condition { span: test.span, decision, pc });
            (self.body.conditions.len() - 1) as ConditionId
        });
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
