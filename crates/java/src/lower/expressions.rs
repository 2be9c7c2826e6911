//! Expressions. The destination is written last, so it may be a variable that the expression reads.

use super::Lowering;
use crate::ir::{BinaryOp, Comparison, Instr, Kind, NO_CONDITION, Native, Reg, SiteKind, UnaryOp, Word};
use crate::tree::{Expr, LocalId, Op};
use crate::{ClassId, MethodId, Primitive, Type};

impl Lowering<'_> {
    /// A register that holds the value: a variable's own, or a temporary that stays busy.
    pub(super) fn value(&mut self, value: &Expr) -> Reg {
        match value.op {
            Op::This => 0,
            Op::Local(local) => {
                self.access(local, false, value.span);
                self.register_of(local)
            }
            Op::Captured(local) => self.register_of(local),
            Op::Current => self.current.last().copied().unwrap_or_default(),
            _ => {
                let dst = self.temporary(value.kind());
                self.compute(value, dst);
                dst
            }
        }
    }

    /// Like `value`, but never a variable's register.
    pub(super) fn copy(&mut self, value: &Expr) -> Reg {
        let dst = self.temporary(value.kind());
        self.compute(value, dst);
        dst
    }

    pub(super) fn operands(&mut self, operands: &[Expr]) -> Vec<Reg> {
        self.operands_before(operands, false)
    }

    /// A variable is copied if an operand after it, or with `written_later` code after them all, may change it.
    fn operands_before(&mut self, operands: &[Expr], written_later: bool) -> Vec<Reg> {
        let last_write = if written_later {
            operands.len()
        } else {
            operands.iter().rposition(|operand| operand.writes).unwrap_or(0)
        };
        let mut registers = Vec::new();
        for (index, operand) in operands.iter().enumerate() {
            registers.push(if index < last_write { self.copy(operand) } else { self.value(operand) });
        }
        registers
    }

    pub(super) fn constant(&mut self, kind: Kind, value: Word) -> Reg {
        let dst = self.temporary(kind);
        self.emit(Instr::Const { dst, value });
        dst
    }

    pub(super) fn effect(&mut self, effect: &Expr) {
        let busy = self.busy.len();
        match effect.op {
            Op::Declare(local) => self.open_scope(local),
            Op::Assign { .. } => self.assign(effect, None),
            Op::Call { method, is_virtual } => {
                let arguments = self.operands(&effect.operands);
                self.call(method, is_virtual, &arguments, None);
            }
            Op::Sequence => effect.operands.iter().for_each(|operand| self.effect(operand)),
            _ => _ = self.value(effect),
        }
        self.release(busy);
    }

    pub(super) fn compute(&mut self, value: &Expr, dst: Reg) {
        let busy = self.busy.len();
        match (&value.op, &value.operands[..]) {
            (Op::This | Op::Local(_) | Op::Captured(_) | Op::Current, _) => self.move_value(value, dst),
            _ if self.body.registers[usize::from(dst)] != value.kind() && value.exact.is_some() => {
                self.move_value(value, dst)
            }
            (Op::Assign { .. }, _) => self.assign(value, Some(dst)),
            _ if matches!(value.op, Op::Compare(..) | Op::Logical { .. } | Op::Not(_)) || self.is_eager(value) => {
                self.either(value, |this, truth| this.emit(Instr::Const { dst, value: truth.into() }));
            }
            (Op::Choice, [test, a, b]) => self.either(test, |this, truth| this.compute(if truth { a } else { b }, dst)),
            (Op::Sequence, [effects @ .., last]) => {
                effects.iter().for_each(|effect| self.effect(effect));
                self.compute(last, dst);
            }
            (Op::Switch(switch), _) => {
                let src = self.temporary(value.kind());
                self.switch(switch, Some(src), None);
                self.emit(Instr::Move { dst, src });
            }
            (Op::Concat(methods), parts) => self.concat(methods, parts, dst),
            (Op::New { .. }, _) => self.new_object(value, dst),
            (&Op::ArrayOf(class), elements) => self.array_of(class, elements, dst),
            (_, operands) => {
                let operands = self.operands(operands);
                self.operation(value, &operands, dst);
            }
        }
        self.release(busy);
    }

    fn move_value(&mut self, value: &Expr, dst: Reg) {
        let src = self.value(value);
        self.emit(Instr::Move { dst, src });
    }

    #[inline(never)]
    fn either(&mut self, test: &Expr, mut arm: impl FnMut(&mut Self, bool)) {
        let (when_true, when_false, end) = (self.label(), self.label(), self.label());
        self.decision(test, when_true, when_false);
        self.place(when_true);
        arm(self, true);
        self.jump(end);
        self.place(when_false);
        arm(self, false);
        self.place(end);
    }

    /// An operation whose operands are all in registers.
    #[inline(never)]
    fn operation(&mut self, value: &Expr, operands: &[Reg], dst: Reg) {
        let (src, second) =
            (operands.first().copied().unwrap_or_default(), operands.get(1).copied().unwrap_or_default());
        let (kind, primitive) = (value.kind(), value.ty.unboxed().unwrap_or(Primitive::Int));
        let instr = match value.op {
            Op::Const(word) if value.exact.is_some() => {
                Instr::ToExact { dst, src: self.constant(value.ty.kind(), word) }
            }
            Op::Const(word) => {
                if kind != Kind::Reference {
                    self.site(SiteKind::Constant(primitive), value.span, value.span, self.pc());
                }
                Instr::Const { dst, value: word }
            }
            Op::String(index) => Instr::String { dst, index },
            Op::Static(..) | Op::Field(_) | Op::Index => return self.load(value, operands, dst),
            Op::Length => Instr::ArrayLength { dst, array: src },
            Op::Call { method, is_virtual } => return self.call(method, is_virtual, operands, Some(dst)),
            Op::NewArray(ref classes) => return self.new_arrays(classes, operands, dst),
            Op::Unary(op, operator) => {
                self.site(SiteKind::Unary, operator, value.span, self.pc());
                Instr::Unary { op, kind, dst, src }
            }
            Op::Binary(op, ref site, operator) => {
                self.site(site.clone(), operator, value.span, self.pc());
                Instr::Binary { op, kind, dst, a: src, b: second }
            }
            Op::Convert => Instr::Convert { from: value.operands[0].kind(), to: primitive, dst, src },
            Op::ToExact => Instr::ToExact { dst, src },
            Op::FromExact => Instr::FromExact { to: primitive, dst, src },
            Op::Pick(comparison) => return self.pick(comparison, kind, operands, dst),
            Op::Box => Instr::Box { primitive, dst, src },
            Op::Unbox => Instr::Unbox { primitive, dst, src },
            Op::Cast { class, .. } => {
                self.emit(Instr::CheckCast { src, class });
                Instr::Move { dst, src }
            }
            Op::InstanceOf(class, binding) => {
                if let Some(local) = binding {
                    self.bind(local, src);
                }
                Instr::InstanceOf { dst, src, class }
            }
            Op::StringCase(ref labels) => return self.string_case(labels, src, dst),
            _ => unreachable!("the other operations lay out their own operands"),
        };
        self.emit(instr);
    }

    fn bind(&mut self, local: LocalId, src: Reg) {
        self.open_scope(local);
        self.emit(Instr::Move { dst: self.register_of(local), src });
        self.access(local, true, self.function.locals[local].span);
    }

    fn load(&mut self, place: &Expr, operands: &[Reg], dst: Reg) {
        let instr = match place.op {
            Op::Static(class, slot) => {
                self.initialize(class);
                Instr::GetStatic { dst, slot }
            }
            Op::Field(slot) => Instr::GetField { dst, object: operands[0], slot },
            _ => Instr::ArrayGet { dst, array: operands[0], index: operands[1] },
        };
        self.emit(instr);
    }

    #[inline(never)]
    fn assign(&mut self, assignment: &Expr, dst: Option<Reg>) {
        let (Op::Assign { compound, postfix }, [target, value]) = (&assignment.op, &assignment.operands[..]) else {
            return;
        };
        let operands = self.operands_before(&target.operands, value.writes);
        let old = compound.then(|| match target.op {
            Op::Local(_) if value.writes || (*postfix && dst.is_some()) => self.copy(target),
            Op::Local(_) => self.value(target),
            _ => {
                let old = self.temporary(target.kind());
                self.load(target, &operands, old);
                old
            }
        });
        self.current.extend(old);
        let src = if let Op::Local(local) = target.op {
            self.compute(value, self.register_of(local));
            self.access(local, true, target.span);
            self.register_of(local)
        } else {
            self.value(value)
        };
        self.current.truncate(self.current.len() - usize::from(*compound));
        match target.op {
            Op::Static(class, slot) => {
                self.initialize(class);
                self.emit(Instr::SetStatic { slot, src });
            }
            Op::Field(slot) => self.emit(Instr::SetField { object: operands[0], slot, src }),
            Op::Index => self.emit(Instr::ArraySet { array: operands[0], index: operands[1], src }),
            _ => {}
        }
        if let Some(dst) = dst {
            self.emit(Instr::Move { dst, src: old.filter(|_| *postfix).unwrap_or(src) });
        }
    }

    #[inline(never)]
    fn call(&mut self, method: MethodId, is_virtual: bool, arguments: &[Reg], dst: Option<Reg>) {
        let (callee, args) = (self.program.method(method), self.args(arguments));
        let dst = dst.filter(|_| callee.result != Type::Void);
        if !callee.has_this() {
            self.initialize(callee.class);
        }
        self.emit(match callee.native {
            _ if is_virtual => Instr::CallVirtual { method, args, dst },
            Some(native) => Instr::Native { native, args, dst },
            None => Instr::Call { method, args, dst },
        });
    }

    #[inline(never)]
    fn new_object(&mut self, value: &Expr, dst: Reg) {
        let Op::New { class, presets, constructor, initializer } = &value.op else { return };
        self.initialize(*class);
        let object = self.temporary(Kind::Reference);
        let operands = self.operands(&value.operands);
        self.emit(Instr::New { dst: object, class: *class });
        for (&slot, &src) in presets.iter().zip(&operands) {
            self.emit(Instr::SetField { object, slot, src });
        }
        if let Some(constructor) = constructor {
            self.call(*constructor, false, &[&[object], &operands[presets.len()..]].concat(), None);
        }
        if let Some(initializer) = initializer {
            self.call(*initializer, false, &[object], None);
        }
        self.emit(Instr::Move { dst, src: object });
    }

    #[inline(never)]
    fn array_of(&mut self, class: ClassId, elements: &[Expr], dst: Reg) {
        let (array, length) = (self.temporary(Kind::Reference), self.constant(Kind::Int, elements.len() as Word));
        self.emit(Instr::NewArray { dst: array, class, length });
        for (index, element) in (0..).zip(elements) {
            let busy = self.busy.len();
            let (src, index) = (self.value(element), self.constant(Kind::Int, index));
            self.emit(Instr::ArraySet { array, index, src });
            self.release(busy);
        }
        self.emit(Instr::Move { dst, src: array });
    }

    /// Goes on if the comparison holds, and else to the label returned.
    fn only_if(&mut self, comparison: Comparison, kind: Kind, a: Reg, b: Reg) -> super::Label {
        let (then, otherwise) = (self.label(), self.label());
        self.emit(Instr::Branch { comparison, kind, a, b, then, otherwise, condition: NO_CONDITION });
        self.place(then);
        otherwise
    }

    fn new_arrays(&mut self, classes: &[ClassId], lengths: &[Reg], dst: Reg) {
        // A negative length is an error even where there are no rows.
        if classes.len() > 1 {
            let (zero, unused) = (self.constant(Kind::Int, 0), self.temporary(Kind::Reference));
            for (&class, &length) in classes.iter().zip(lengths) {
                let fine = self.only_if(Comparison::Lt, Kind::Int, length, zero);
                self.emit(Instr::NewArray { dst: unused, class, length });
                self.place(fine);
            }
        }
        self.rows(classes, lengths, dst);
    }

    fn rows(&mut self, classes: &[ClassId], lengths: &[Reg], dst: Reg) {
        if let [class] = *classes {
            return self.emit(Instr::NewArray { dst, class, length: lengths[0] });
        }
        let (array, row, index) =
            (self.temporary(Kind::Reference), self.temporary(Kind::Reference), self.constant(Kind::Int, 0));
        self.emit(Instr::NewArray { dst: array, class: classes[0], length: lengths[0] });
        let (one, head) = (self.constant(Kind::Int, 1), self.label());
        self.place(head);
        let end = self.only_if(Comparison::Lt, Kind::Int, index, lengths[0]);
        self.rows(&classes[1..], &lengths[1..], row);
        self.emit(Instr::ArraySet { array, index, src: row });
        self.emit(Instr::Binary { op: BinaryOp::Add, kind: Kind::Int, dst: index, a: index, b: one });
        self.emit(Instr::Jump { target: head });
        self.place(end);
        self.emit(Instr::Move { dst, src: array });
    }

    /// Each part becomes a string before the next is evaluated.
    #[inline(never)]
    fn concat(&mut self, methods: &[Option<MethodId>], parts: &[Expr], dst: Reg) {
        let [joined, next] = [(); 2].map(|()| self.temporary(Kind::Reference));
        for (index, (method, part)) in methods.iter().zip(parts).enumerate() {
            let (busy, text) = (self.busy.len(), if index == 0 { joined } else { next });
            if let Some(method) = *method {
                let value = self.value(part);
                self.call(method, false, &[value], Some(text));
            } else {
                self.compute(part, text);
            }
            if index > 0 {
                let (args, dst) = (self.args(&[joined, next]), if index + 1 == parts.len() { dst } else { joined });
                self.emit(Instr::Native { native: Native::StringConcat, args, dst: Some(dst) });
            }
            self.release(busy);
        }
    }

    fn pick(&mut self, comparison: Comparison, kind: Kind, operands: &[Reg], dst: Reg) {
        let other = operands.get(1).copied().unwrap_or_else(|| {
            let negated = self.temporary(kind);
            self.emit(Instr::Unary { op: UnaryOp::Negate, kind, dst: negated, src: operands[0] });
            negated
        });
        let (otherwise, end) = (self.only_if(comparison, kind, operands[0], other), self.label());
        self.emit(Instr::Move { dst, src: operands[0] });
        self.jump(end);
        self.place(otherwise);
        self.emit(Instr::Move { dst, src: other });
        self.place(end);
    }

    fn string_case(&mut self, labels: &[u32], string: Reg, dst: Reg) {
        let (label, equal, end) = (self.temporary(Kind::Reference), self.temporary(Kind::Boolean), self.label());
        let args = self.args(&[string, label]);
        if labels.is_empty() {
            self.emit(Instr::Native {
                native: Native::StringLength,
                args: crate::ir::Args { count: 1, ..args },
                dst: None,
            });
        }
        for (position, &index) in (0..).zip(labels) {
            let next = self.label();
            self.emit(Instr::Const { dst, value: position });
            self.emit(Instr::String { dst: label, index });
            self.emit(Instr::Native { native: Native::StringEquals, args, dst: Some(equal) });
            self.emit(Instr::Test { value: equal, then: end, otherwise: next, condition: NO_CONDITION });
            self.place(next);
        }
        self.emit(Instr::Const { dst, value: Word::MAX });
        self.place(end);
    }
}
