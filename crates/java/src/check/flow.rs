//! Java's rules on flow: each statement can be reached, each variable has a value before it is read, and a method
//! with a result cannot run off its end.

use crate::tree::{Catch, Expr, Function, HIDDEN, Local, LocalId, Loop, Op, Stmt, StmtKind, Switch, Target};
use crate::{Fallible, Method, Type, fail, fail_with_hint};
use partwise_message::{Span, msg};

/// What holds at a point of the code.
#[derive(Clone)]
struct State {
    reachable: bool,
    /// A bit for each local that may have no value. Where control cannot come, there are none.
    unset: Vec<u64>,
}

impl State {
    const DEAD: State = State { reachable: false, unset: Vec::new() };

    fn mark(&mut self, local: LocalId, unset: bool) {
        self.unset.resize(self.unset.len().max(local / 64 + 1), 0);
        self.unset[local / 64] = self.unset[local / 64] & !(1 << (local % 64)) | u64::from(unset) << (local % 64);
    }

    fn may_be_unset(&self, local: LocalId) -> bool {
        self.unset.get(local / 64).is_some_and(|bits| bits >> (local % 64) & 1 != 0)
    }

    fn join(&mut self, other: &State) {
        self.reachable |= other.reachable;
        self.unset.resize(self.unset.len().max(other.unset.len()), 0);
        self.unset.iter_mut().zip(&other.unset).for_each(|(ours, theirs)| *ours |= theirs);
    }

    /// Adds the assignments of a `finally` block that ran in between.
    fn pass_through(&mut self, finally: &State) {
        self.reachable &= finally.reachable;
        self.unset.truncate(finally.unset.len());
        self.unset.iter_mut().zip(&finally.unset).for_each(|(ours, theirs)| *ours &= theirs);
    }
}

struct Flow<'a> {
    locals: &'a [Local],
    yields: &'a [Expr],
    state: State,
    /// Jumps whose target has not been reached: the target, whether it is a `continue`, and the state at the jump.
    jumps: Vec<(Target, bool, State)>,
}

pub fn check(function: &Function, method: &Method) -> Fallible<()> {
    let mut flow = Flow::new(&function.locals, &function.yields);
    (method.parameters.len()..function.locals.len()).for_each(|local| flow.state.mark(local, true));
    flow.statement(&function.body)?;
    if flow.state.reachable && method.result != Type::Void {
        let end = Span { start: method.span.end.saturating_sub(1), end: method.span.end };
        if method.origin == crate::Origin::Snippet {
            return fail(msg!("java.snippet-without-value"), method.span);
        }
        let name = if method.name.is_empty() { &method.text } else { &method.name };
        return fail_with_hint(msg!("java.missing-return", name = name), msg!("java.missing-return-hint"), end);
    }
    Ok(())
}

/// Whether control can get to the end of a statement. What is wrong in it is found later.
pub fn completes(yields: &[Expr], statement: &Stmt) -> bool {
    let mut flow = Flow::new(&[], yields);
    flow.statement(statement).is_ok() && flow.state.reachable
}

impl<'a> Flow<'a> {
    fn new(locals: &'a [Local], yields: &'a [Expr]) -> Self {
        Flow { locals, yields, state: State { reachable: true, unset: Vec::new() }, jumps: Vec::new() }
    }

    fn leave(&mut self) -> State {
        std::mem::replace(&mut self.state, State::DEAD)
    }

    fn arrive(&mut self, target: Target, continues: bool) {
        for (.., state) in self.jumps.extract_if(.., |jump| (jump.0, jump.1) == (target, continues)) {
            self.state.join(&state);
        }
    }

    fn jump(&mut self, target: Target, continues: bool) {
        let state = self.leave();
        self.jumps.push((target, continues, state));
    }

    fn statement(&mut self, statement: &Stmt) -> Fallible<()> {
        if !self.state.reachable && statement.span != HIDDEN && !matches!(*statement.kind, StmtKind::Block(_)) {
            return unreachable(statement.span);
        }
        match &*statement.kind {
            StmtKind::Block(statements) => statements.iter().try_for_each(|statement| self.statement(statement))?,
            StmtKind::Run(_, effects) => self.expressions(effects)?,
            StmtKind::If(test, then, otherwise) => {
                let when_false = self.condition(test)?;
                self.statement(then)?;
                let after_then = std::mem::replace(&mut self.state, when_false);
                otherwise.iter().try_for_each(|otherwise| self.statement(otherwise))?;
                self.state.join(&after_then);
            }
            StmtKind::Loop(whole) => self.whole_loop(whole)?,
            StmtKind::Labelled(target, body) => {
                self.statement(body)?;
                self.arrive(*target, false);
            }
            StmtKind::Break(target) => self.jump(*target, false),
            StmtKind::Continue(target) => self.jump(*target, true),
            StmtKind::Yield(target, value) => {
                self.expression(&self.yields[*value])?;
                self.jump(*target, false);
            }
            StmtKind::Return(None) => self.state = State::DEAD,
            StmtKind::Return(Some(value)) | StmtKind::Throw(value) => {
                self.expression(value)?;
                self.state = State::DEAD;
            }
            StmtKind::Assert(test, error) => {
                let before = self.state.clone();
                self.state = self.condition(test)?;
                self.expression(error)?;
                self.state = before;
            }
            StmtKind::Switch(switch) => self.switch(switch, false)?,
            StmtKind::Try(body, catches, finally) => self.try_statement(body, catches, finally.as_ref())?,
        }
        Ok(())
    }

    #[inline(never)]
    fn whole_loop(&mut self, whole: &Loop) -> Fallible<()> {
        let test = |flow: &mut Self| match &whole.test {
            Some(test) if test.constant() != Some(1) => flow.condition(test),
            _ => Ok(State::DEAD),
        };
        let mut exit = if whole.test_first { test(self)? } else { State::DEAD };
        self.expressions(&whole.next)?;
        self.statement(&whole.body)?;
        self.arrive(whole.target, true);
        if !whole.test_first {
            exit = test(self)?;
        }
        self.state.reachable = true;
        whole.updates.iter().try_for_each(|update| self.statement(update))?;
        self.state = exit;
        self.arrive(whole.target, false);
        Ok(())
    }

    #[inline(never)]
    fn switch(&mut self, switch: &Switch, is_expression: bool) -> Fallible<()> {
        self.expression(&switch.selector)?;
        let entry = self.leave();
        for (index, arm) in switch.arms.iter().enumerate() {
            self.state.join(&entry);
            arm.body.iter().try_for_each(|statement| self.statement(statement))?;
            if is_expression && self.state.reachable && (arm.is_arrow || index + 1 == switch.arms.len()) {
                return fail(msg!("java.case-without-value"), arm.span);
            }
            if arm.is_arrow {
                self.jump(switch.target, false);
            }
        }
        if !is_expression && switch.arms.iter().all(|arm| !arm.keys.is_empty()) {
            self.state.join(&entry);
        }
        self.arrive(switch.target, false);
        Ok(())
    }

    #[inline(never)]
    fn try_statement(&mut self, body: &Stmt, catches: &[Catch], finally: Option<&Stmt>) -> Fallible<()> {
        let (entry, outer_jumps) = (self.state.clone(), self.jumps.len());
        self.statement(body)?;
        let mut exit = self.leave();
        for catch in catches {
            self.state = entry.clone();
            self.state.mark(catch.local, false);
            self.statement(&catch.body)?;
            exit.join(&self.state);
        }
        if let Some(finally) = finally {
            let inner_jumps = self.jumps.len();
            self.state = entry;
            self.statement(finally)?;
            self.jumps[outer_jumps..inner_jumps].iter_mut().for_each(|jump| jump.2.pass_through(&self.state));
            exit.pass_through(&self.state);
        }
        self.state = exit;
        Ok(())
    }

    fn expressions(&mut self, expressions: &[Expr]) -> Fallible<()> {
        expressions.iter().try_for_each(|expression| self.expression(expression))
    }

    /// Leaves the state for when the test is true, and returns that for when it is false.
    fn condition(&mut self, test: &Expr) -> Fallible<State> {
        Ok(match (&test.op, &test.operands[..]) {
            (Op::Const(word), _) => {
                let never = State { reachable: self.state.reachable, unset: Vec::new() };
                if *word != 0 { never } else { std::mem::replace(&mut self.state, never) }
            }
            (Op::Not(_), [operand]) => {
                let when_false = self.condition(operand)?;
                std::mem::replace(&mut self.state, when_false)
            }
            (Op::Logical { and: true, .. }, [a, b]) => {
                let mut when_false = self.condition(a)?;
                when_false.join(&self.condition(b)?);
                when_false
            }
            (Op::Logical { and: false, .. }, [a, b]) => {
                let when_false = self.condition(a)?;
                let when_true = std::mem::replace(&mut self.state, when_false);
                let when_false = self.condition(b)?;
                self.state.join(&when_true);
                when_false
            }
            (Op::Choice, [test, a, b]) => {
                let otherwise = self.condition(test)?;
                let mut when_false = self.condition(a)?;
                let when_true = std::mem::replace(&mut self.state, otherwise);
                when_false.join(&self.condition(b)?);
                self.state.join(&when_true);
                when_false
            }
            (Op::InstanceOf(_, Some(binding)), operands) => {
                self.expressions(operands)?;
                let when_false = self.state.clone();
                self.state.mark(*binding, false);
                when_false
            }
            _ => {
                self.expression(test)?;
                self.state.clone()
            }
        })
    }

    fn expression(&mut self, expression: &Expr) -> Fallible<()> {
        match (&expression.op, &expression.operands[..]) {
            (Op::Local(local), _) => {
                if let Some(local) = self.locals.get(*local).filter(|_| self.state.may_be_unset(*local)) {
                    return unassigned(&local.name, expression.span);
                }
            }
            (Op::Declare(local), _) => self.state.mark(*local, true),
            (Op::Assign { compound: false, .. }, [target, value]) if matches!(target.op, Op::Local(_)) => {
                self.expression(value)?;
                if let Op::Local(local) = target.op {
                    if self.locals.get(local).is_some_and(|local| local.is_final)
                        && !self.state.may_be_unset(local)
                        && self.state.unset.len() > local / 64
                    {
                        return assigns_final(&self.locals[local].name, target.span);
                    }
                    self.state.mark(local, false);
                }
            }
            (Op::Not(_) | Op::Logical { .. } | Op::Choice, _) => {
                let when_false = self.condition(expression)?;
                self.state.join(&when_false);
            }
            (Op::Switch(switch), _) => self.switch(switch, true)?,
            (_, operands) => self.expressions(operands)?,
        }
        Ok(())
    }
}

#[cold]
fn unreachable(span: Span) -> Fallible<()> {
    fail_with_hint(msg!("java.unreachable"), msg!("java.unreachable-hint"), span)
}

#[cold]
fn assigns_final(name: &str, span: Span) -> Fallible<()> {
    fail(msg!("java.assigns-final", name = name), span)
}

#[cold]
fn unassigned(name: &str, span: Span) -> Fallible<()> {
    fail_with_hint(msg!("java.unassigned", name = name), msg!("java.unassigned-hint"), span)
}
