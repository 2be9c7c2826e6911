//! Statements.

use super::{Label, Lowering};
use crate::ClassId;
use crate::ir::{Handler, Instr, Kind, NodeKind, Reg, SiteKind, SwitchTable, Word};
use crate::tree::{Catch, Expr, Loop, Stmt, StmtKind, Switch, Target};
use partwise_message::Span;

pub(super) enum Enclosure {
    /// Where `break` and `continue` go, and where `yield` puts its value.
    Target { target: Target, end: Label, next: Label, result: Option<Reg> },
    /// The code under a `finally`. `selector` tells which of `exits` to take after it.
    Finally { entry: Label, selector: Reg, returned: Reg, exits: Vec<Exit> },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Exit {
    Break(Target),
    Continue(Target),
    Return(Option<Reg>),
    Throw(Reg),
    Onward,
}

impl Lowering<'_> {
    fn statements(&mut self, statements: &[Stmt]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    pub(super) fn statement(&mut self, statement: &Stmt) {
        let (busy, scopes, span) = (self.busy.len(), self.in_scope.len(), statement.span);
        match &*statement.kind {
            StmtKind::Block(statements) => {
                self.statements(statements);
                self.close_scopes(scopes);
            }
            StmtKind::If(test, then, otherwise) => self.if_statement(test, then, otherwise.as_ref(), span),
            StmtKind::Loop(whole) => self.whole_loop(whole, span),
            StmtKind::Labelled(target, body) => {
                let end = self.label();
                self.enclosures.push(Enclosure::Target { target: *target, end, next: end, result: None });
                self.statement(body);
                self.enclosures.pop();
                self.place(end);
            }
            StmtKind::Switch(switch) => self.switch(switch, None, Some(span)),
            StmtKind::Try(body, catches, None) => self.catching(body, catches),
            StmtKind::Try(body, catches, Some(finally)) => self.with_finally(body, catches, finally),
            simple => self.simple_statement(simple, span),
        }
        self.release(busy);
    }

    #[inline(never)]
    fn simple_statement(&mut self, statement: &StmtKind, span: Span) {
        let kind = match statement {
            StmtKind::Run(kind, _) => *kind,
            StmtKind::Break(_) => NodeKind::Break,
            StmtKind::Continue(_) => NodeKind::Continue,
            StmtKind::Yield(..) => NodeKind::Yield,
            StmtKind::Return(_) => NodeKind::Return,
            StmtKind::Throw(_) => NodeKind::Throw,
            _ => NodeKind::Assert,
        };
        let interrupted = self.open_node(kind, span);
        match statement {
            StmtKind::Run(_, effects) => effects.iter().for_each(|effect| self.effect(effect)),
            StmtKind::Break(target) => self.exit(Exit::Break(*target)),
            StmtKind::Continue(target) => self.exit(Exit::Continue(*target)),
            StmtKind::Yield(wanted, value) => {
                let result = self.enclosures.iter().rev().find_map(|enclosure| match enclosure {
                    Enclosure::Target { target, result, .. } if target == wanted => *result,
                    _ => None,
                });
                self.compute(&self.function.yields[*value], result.unwrap_or_default());
                self.exit(Exit::Break(*wanted));
            }
            StmtKind::Return(value) => {
                let value = value.as_ref().map(|value| self.returned(value));
                self.exit(Exit::Return(value));
            }
            StmtKind::Throw(exception) => self.throw(exception),
            StmtKind::Assert(test, error) => {
                let (fails, holds) = (self.label(), self.label());
                self.decision(test, holds, fails);
                self.place(fails);
                self.throw(error);
                self.place(holds);
            }
            _ => {}
        }
        self.close_node(interrupted);
    }

    fn throw(&mut self, exception: &Expr) {
        let exception = self.value(exception);
        self.emit(Instr::Throw { exception });
    }

    fn returned(&mut self, value: &Expr) -> Reg {
        let src = self.value(value);
        if self.node.is_none() {
            return src;
        }
        let dst = self.temporary(value.kind());
        self.site(SiteKind::Return, value.span, value.span, self.pc());
        self.emit(Instr::Move { dst, src });
        dst
    }

    /// Leaves by way of the innermost `finally` in between, if there is one.
    fn exit(&mut self, mut exit: Exit) {
        let stop = self.enclosures.iter_mut().rfind(|enclosure| match enclosure {
            Enclosure::Target { target, .. } => exit == Exit::Break(*target) || exit == Exit::Continue(*target),
            Enclosure::Finally { .. } => true,
        });
        let mut code = Vec::new();
        match (stop, exit) {
            (Some(Enclosure::Finally { entry, selector, returned, exits }), _) => {
                if let Exit::Return(Some(src)) = exit {
                    code.push(Instr::Move { dst: *returned, src });
                    exit = Exit::Return(Some(*returned));
                }
                let number = exits.iter().position(|&known| known == exit).unwrap_or_else(|| {
                    exits.push(exit);
                    exits.len() - 1
                });
                code.extend([Instr::Const { dst: *selector, value: number as Word }, Instr::Jump { target: *entry }]);
            }
            (Some(Enclosure::Target { next, .. }), Exit::Continue(_)) => code.push(Instr::Jump { target: *next }),
            (Some(Enclosure::Target { end, .. }), _) => code.push(Instr::Jump { target: *end }),
            (None, Exit::Return(value)) => code.push(Instr::Return { value }),
            (None, _) => unreachable!("the checker has found each jump's target"),
        }
        code.into_iter().for_each(|instr| self.emit(instr));
    }

    #[inline(never)]
    fn if_statement(&mut self, test: &Expr, then: &Stmt, otherwise: Option<&Stmt>, span: Span) {
        let (when_true, when_false) = (self.label(), self.label());
        let interrupted = self.open_node(NodeKind::If, span);
        self.decision(test, when_true, when_false);
        self.close_node(interrupted);
        self.place(when_true);
        self.statement(then);
        let Some(otherwise) = otherwise else { return self.place(when_false) };
        let end = (!self.is_dead).then(|| self.label());
        end.into_iter().for_each(|end| self.jump(end));
        self.place(when_false);
        self.statement(otherwise);
        end.into_iter().for_each(|end| self.place(end));
    }

    #[inline(never)]
    fn whole_loop(&mut self, whole: &Loop, span: Span) {
        let (head, next, end) = (self.label(), self.label(), self.label());
        self.place(head);
        if whole.test_first {
            self.loop_test(whole, span, end);
        }
        self.enclosures.push(Enclosure::Target { target: whole.target, end, next, result: None });
        self.statement(&whole.body);
        self.enclosures.pop();
        self.place(next);
        self.statements(&whole.updates);
        if !whole.test_first {
            self.loop_test(whole, span, end);
        }
        self.emit(Instr::Jump { target: head });
        self.place(end);
    }

    #[inline(never)]
    fn loop_test(&mut self, whole: &Loop, span: Span, end: Label) {
        let interrupted = self.open_node(NodeKind::LoopTest, span);
        if let Some(test) = whole.test.as_ref().filter(|test| test.constant() != Some(1)) {
            let passed = self.label();
            self.decision(test, passed, end);
            self.place(passed);
        }
        whole.next.iter().for_each(|effect| self.effect(effect));
        self.close_node(interrupted);
    }

    /// A statement has a node of its own at `head`; an expression has a `result`.
    #[inline(never)]
    pub(super) fn switch(&mut self, switch: &Switch, result: Option<Reg>, head: Option<Span>) {
        let interrupted = head.map(|span| self.open_node(NodeKind::Switch, span));
        let (value, end, scopes) = (self.value(&switch.selector), self.label(), self.in_scope.len());
        let arms: Vec<_> = switch.arms.iter().map(|arm| (arm.span, self.label())).collect();
        let labelled = || switch.arms.iter().zip(&arms).map(|(arm, &(_, label))| (arm, label));
        let mut cases: Vec<_> =
            labelled().flat_map(|(arm, label)| arm.keys.iter().map(move |&key| (key, label))).collect();
        cases.sort_unstable();
        let written = labelled().find(|(arm, _)| arm.keys.is_empty()).map(|(_, label)| label);
        let exhaustive = written.is_none() && result.is_some();
        let default = if exhaustive { self.label() } else { written.unwrap_or(end) };
        let span = self.node.map(|_| switch.selector.span);
        self.switch_on(value, SwitchTable { cases, default, span, arms: arms.clone(), exhaustive });
        interrupted.into_iter().for_each(|interrupted| self.close_node(interrupted));
        if exhaustive {
            self.place(default);
            let exception = self.constant(Kind::Reference, 0);
            self.emit(Instr::Throw { exception });
        }
        self.enclosures.push(Enclosure::Target { target: switch.target, end, next: end, result });
        for (arm, label) in labelled() {
            self.place(label);
            self.statements(&arm.body);
            if arm.is_arrow {
                self.jump(end);
            }
        }
        self.enclosures.pop();
        self.close_scopes(scopes);
        self.place(end);
    }

    fn switch_on(&mut self, value: Reg, table: SwitchTable) {
        self.emit(Instr::Switch { value, table: self.body.switches.len() as u32 });
        self.body.switches.push(table);
    }

    #[inline(never)]
    fn catching(&mut self, body: &Stmt, catches: &[Catch]) {
        let (start, mut end) = (self.pc(), None);
        self.statement(body);
        let range = start..self.pc();
        for catch in catches {
            if !self.is_dead {
                let label = end.unwrap_or_else(|| self.label());
                self.jump(*end.insert(label));
            }
            let (exception, target, scopes) = (self.register_of(catch.local), self.pc(), self.in_scope.len());
            let handler = |&class| Handler { range: range.clone(), class, exception, target };
            self.body.handlers.extend(catch.classes.iter().map(handler));
            self.is_dead = false;
            self.open_scope(catch.local);
            let interrupted = self.open_node(NodeKind::Catch, catch.span);
            self.access(catch.local, true, self.function.locals[catch.local].span);
            self.close_node(interrupted);
            self.statement(&catch.body);
            self.close_scopes(scopes);
        }
        end.into_iter().for_each(|end| self.place(end));
    }

    #[inline(never)]
    fn with_finally(&mut self, body: &Stmt, catches: &[Catch], finally: &Stmt) {
        let (start, entry) = (self.pc(), self.label());
        let [selector, returned, exception] =
            [Kind::Int, self.method.result.kind(), Kind::Reference].map(|kind| self.temporary(kind));
        self.enclosures.push(Enclosure::Finally { entry, selector, returned, exits: Vec::new() });
        self.catching(body, catches);
        let range = start..self.pc();
        if !self.is_dead {
            self.exit(Exit::Onward);
        }
        self.body.handlers.push(Handler { range, class: ClassId::THROWABLE, exception, target: self.pc() });
        self.exit(Exit::Throw(exception));
        let Some(Enclosure::Finally { exits, .. }) = self.enclosures.pop() else { return };
        self.place(entry);
        self.statement(finally);
        if self.is_dead {
            return;
        }
        let cases: Vec<_> = (0..exits.len() as i32).map(|number| (number, self.label())).collect();
        let table =
            SwitchTable { cases: cases.clone(), default: cases[0].1, span: None, arms: Vec::new(), exhaustive: false };
        self.switch_on(selector, table);
        let mut exits: Vec<_> = exits.into_iter().zip(cases).collect();
        exits.sort_by_key(|(exit, _)| *exit == Exit::Onward);
        for (exit, (_, label)) in exits {
            self.place(label);
            match exit {
                Exit::Onward => {}
                Exit::Throw(exception) => self.emit(Instr::Throw { exception }),
                exit => self.exit(exit),
            }
        }
    }
}
