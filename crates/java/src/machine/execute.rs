//! The inner loop. It is compiled once for each kind of observer, so whatever is rare is done elsewhere.

use super::{Activation, ClassState, Detail, Frame, Heap, Limit, MAX_CALLS, Machine, Observer, Patch, Stop};
use crate::arithmetic;
use crate::ir::{Args, Instr, Kind, NO_CONDITION, Native, Pc, Reg, Word};
use crate::{ClassId, MethodId, MethodKind, Origin, Primitive};
use partwise_message::{Diagnostic, msg};

/// Why the instructions of one call stopped running.
enum Break {
    Call(MethodId, Args, Option<Reg>),
    Return(Word),
    Collect,
    Stop(Stop),
}

impl<'p> Machine<'p> {
    pub(super) fn execute(
        &mut self,
        method: MethodId,
        arguments: &[Word],
        observer: &mut impl Observer,
    ) -> Result<Word, Stop> {
        let (mut stack, patch) = (std::mem::take(&mut self.stack), std::mem::take(&mut self.patch));
        self.exact.clear();
        self.calls.clear();
        let result = self.push(&mut stack, method, None).and_then(|call| {
            stack.iter_mut().zip(arguments).for_each(|(register, argument)| *register = *argument);
            self.run_calls(call, &mut stack, &patch, observer)
        });
        stack.clear();
        (self.stack, self.patch) = (stack, patch);
        result.map_err(|stop| self.placed(stop))
    }

    /// What the library cannot do is reported at the statement that asked for it.
    fn placed(&self, mut stop: Stop) -> Stop {
        if let Stop::Unsupported(problem) = &mut stop
            && problem.place.span.is_none()
            && let Some(call) = self.calls.iter().rfind(|call| call.method.origin == Origin::Source)
        {
            let node = call.method.body.nodes.iter().rfind(|node| node.code.start < call.pc);
            problem.place.span = node.map(|node| node.span);
            problem.place.field = partwise_message::Field::Source;
        }
        stop
    }

    #[inline(always)]
    fn push(&mut self, stack: &mut Vec<Word>, id: MethodId, dst: Option<Reg>) -> Result<Activation<'p>, Stop> {
        let (method, base) = (self.program.method(id), stack.len());
        if self.calls.len() >= self.budget.depth as usize {
            return Err(Stop::DidNotFinish(Limit::Depth));
        }
        if base > self.budget.memory as usize {
            return Err(Stop::DidNotFinish(Limit::Memory));
        }
        stack.resize(base + method.body.registers.len(), 0);
        Ok(Activation { id, method, pc: 0, base, dst })
    }

    fn run_calls<O: Observer>(
        &mut self,
        mut call: Activation<'p>,
        stack: &mut Vec<Word>,
        patch: &Patch,
        observer: &mut O,
    ) -> Result<Word, Stop> {
        let is_watched = |call: &Activation| call.method.origin == Origin::Source;
        if is_watched(&call) {
            observer.enter(call.id);
            observer.entered(&Frame { machine: self, method: call.id, registers: &stack[call.base..] });
        }
        loop {
            let code = if patch.method == Some(call.id) { &patch.code } else { &call.method.body.code };
            let reason = match self.instructions(&mut call, code, stack, observer) {
                Break::Call(..) if self.calls.len() >= MAX_CALLS as usize => Break::Stop(self.stack_overflow()),
                reason => reason,
            };
            match reason {
                Break::Call(method, args, dst) => {
                    let callee = self.push(stack, method, dst)?;
                    // A method that could not be read overrides its namesakes, but has no registers for their
                    // arguments.
                    let (below, parameters) = stack.split_at_mut(callee.base);
                    for (parameter, &register) in parameters.iter_mut().zip(call.method.body.args(args)) {
                        *parameter = below[call.base + usize::from(register)];
                    }
                    if O::IS_DETAILED {
                        let frame = Frame { machine: self, method, registers: parameters };
                        observer.detail(call.id, call.pc - 1, Detail::Call(&frame));
                    }
                    self.calls.push(std::mem::replace(&mut call, callee));
                    if is_watched(&call) {
                        observer.enter(call.id);
                        observer.entered(&Frame { machine: self, method: call.id, registers: &stack[call.base..] });
                    }
                }
                Break::Return(value) => {
                    if O::IS_DETAILED {
                        observer.detail(call.id, call.pc - 1, Detail::Exit(Some(value)));
                    }
                    if is_watched(&call) {
                        observer.returned(call.id);
                        observer.leave(call.id);
                    }
                    let Some(caller) = self.calls.pop() else { return Ok(value) };
                    stack.truncate(call.base);
                    if let Some(dst) = call.dst {
                        stack[caller.base + usize::from(dst)] = value;
                    }
                    call = caller;
                }
                Break::Collect => self.collect(stack)?,
                Break::Stop(Stop::Thrown(mut exception)) => loop {
                    if let Some(handler) = self.catch(&mut call, stack, &mut exception) {
                        if is_watched(&call) {
                            observer.caught(call.id, handler);
                        }
                        self.collect(stack)?;
                        break;
                    }
                    if O::IS_DETAILED {
                        observer.detail(call.id, call.pc - 1, Detail::Exit(None));
                    }
                    if is_watched(&call) {
                        observer.leave(call.id);
                    }
                    stack.truncate(call.base);
                    call = self.calls.pop().ok_or(Stop::Thrown(exception))?;
                },
                Break::Stop(stop) => {
                    self.calls.push(call);
                    return Err(stop);
                }
            }
        }
    }

    #[inline(never)]
    fn collect(&mut self, stack: &[Word]) -> Result<(), Stop> {
        if !self.heap.is_crowded() {
            return Ok(());
        }
        self.heap.collect([stack, &self.statics], self.budget.memory as usize);
        self.charge(self.heap.size() + stack.len());
        if self.heap.size() > self.budget.memory as usize { Err(Stop::DidNotFinish(Limit::Memory)) } else { Ok(()) }
    }

    /// Goes to the call's handler for the exception, if it has one.
    #[inline(never)]
    fn catch(&mut self, call: &mut Activation, stack: &mut [Word], exception: &mut Word) -> Option<u32> {
        self.charge(call.method.body.handlers.len());
        if call.method.origin == Origin::Source && self.raised.is_none_or(|(known, ..)| known != *exception) {
            self.raised = Some((*exception, call.id, call.pc - 1));
        }
        let is_further = self.escaped.is_none_or(|(known, depth, ..)| known != *exception || depth > self.calls.len());
        if call.method.origin == Origin::Source && is_further {
            self.escaped = Some((*exception, self.calls.len(), call.id, call.pc - 1));
        }
        for (index, handler) in (0..).zip(&call.method.body.handlers) {
            if handler.range.contains(&(call.pc - 1)) && self.is_instance(*exception, handler.class) {
                stack[call.base + usize::from(handler.exception)] = *exception;
                call.pc = handler.target;
                return Some(index);
            }
        }
        if call.method.kind == MethodKind::StaticInitializer {
            *exception = self.initializer_failed(call.method.class, *exception);
        }
        None
    }

    #[inline(always)]
    fn instructions<O: Observer>(
        &mut self,
        call: &mut Activation<'p>,
        code: &[Instr],
        stack: &mut [Word],
        observer: &mut O,
    ) -> Break {
        let (id, body, registers) = (call.id, &call.method.body, &mut stack[call.base..]);
        let (mut pc, mut fuel) = (call.pc as usize, self.fuel);
        macro_rules! r {
            ($register:expr) => {
                registers[usize::from($register)]
            };
        }
        macro_rules! tell {
            ($detail:expr) => {
                if O::IS_DETAILED {
                    observer.detail(id, pc as Pc - 1, $detail);
                }
            };
        }
        macro_rules! go {
            ($holds:expr, $then:expr, $otherwise:expr, $condition:expr) => {{
                let holds = $holds;
                if $condition != NO_CONDITION {
                    observer.condition(id, $condition, holds);
                }
                pc = if holds { $then } else { $otherwise } as usize;
            }};
        }
        let reason = loop {
            let instr = &code[pc];
            pc += 1;
            fuel -= 1;
            match *instr {
                Instr::Statement { node } => {
                    observer.statement(id, node, &Frame { machine: self, method: id, registers })
                }
                Instr::Const { dst, value } => r!(dst) = value,
                Instr::Move { dst, src } => r!(dst) = r!(src),
                Instr::Binary { op, kind: Kind::Int, dst, a, b } => {
                    match arithmetic::binary(op, Kind::Int, r!(a), r!(b)) {
                        Some(value) => r!(dst) = value,
                        None => break Break::Stop(self.division_by_zero()),
                    }
                }
                Instr::Binary { op, kind, dst, a, b } if !matches!(kind, Kind::Exact(_)) => {
                    match arithmetic::binary(op, kind, r!(a), r!(b)) {
                        Some(value) => r!(dst) = value,
                        None => break Break::Stop(self.division_by_zero()),
                    }
                }
                Instr::Convert { from, to, dst, src } if !matches!(from, Kind::Exact(_)) => {
                    r!(dst) = arithmetic::convert(from, to, r!(src));
                }
                Instr::Jump { .. } | Instr::Call { .. } | Instr::CallVirtual { .. } if fuel < 0 => {
                    break Break::Stop(Stop::DidNotFinish(Limit::Steps));
                }
                Instr::Jump { target } => pc = target as usize,
                Instr::Branch { comparison, kind, a, b, then, otherwise, condition } => {
                    let holds = match kind {
                        Kind::Int => comparison.holds(r!(a) as i32, r!(b) as i32),
                        Kind::Exact(_) => comparison.holds(self.exact[r!(a) as usize], self.exact[r!(b) as usize]),
                        _ => arithmetic::compare(comparison, kind, r!(a), r!(b)),
                    };
                    tell!({
                        let (excess, right) = self.excess(kind, r!(a), r!(b));
                        Detail::Branch { comparison, holds, excess, right }
                    });
                    go!(holds, then, otherwise, condition);
                }
                Instr::Test { value, then, otherwise, condition } => {
                    tell!(Detail::Test(r!(value) != 0));
                    go!(r!(value) != 0, then, otherwise, condition);
                }
                Instr::Switch { value, table } => {
                    tell!(Detail::Switch(r!(value) as i32));
                    let switch = &body.switches[table as usize];
                    pc = switch.target(r!(value) as i32) as usize;
                    if switch.span.is_some() {
                        observer.switch(id, table, pc as Pc);
                    }
                }
                Instr::Return { value } => break Break::Return(value.map_or(0, |value| r!(value))),
                Instr::Call { method, args, dst } => {
                    if self.program.method(method).has_this() && r!(body.arguments[args.start as usize]) == 0 {
                        break Break::Stop(self.null_pointer());
                    }
                    break Break::Call(method, args, dst);
                }
                Instr::CallVirtual { method, args, dst } => match r!(body.arguments[args.start as usize]) {
                    0 => break Break::Stop(self.null_pointer()),
                    receiver => break Break::Call(self.program.dispatch(self.heap.class(receiver), method), args, dst),
                },
                Instr::Native { native: Native::Invoke, args, dst } => {
                    let method = MethodId(r!(body.arguments[args.start as usize]) as u32);
                    break Break::Call(method, Args { start: args.start + 1, count: args.count - 1 }, dst);
                }
                Instr::Initialize { class } if self.classes[class.0 as usize] == ClassState::Started => {}
                Instr::GetStatic { dst, slot } => r!(dst) = self.statics[slot as usize],
                Instr::SetStatic { slot, src } => self.statics[slot as usize] = r!(src),
                Instr::GetField { dst, object, slot } => match self.heap.cell(r!(object), slot.into()) {
                    Some(cell) => r!(dst) = *cell,
                    None => break Break::Stop(self.null_pointer()),
                },
                Instr::SetField { object, slot, src } => {
                    let (object, value) = (r!(object), r!(src));
                    tell!(Detail::Assignment {
                        frame: &Frame { machine: self, method: id, registers },
                        object,
                        slot,
                        value
                    });
                    match self.heap.cell(object, slot.into()) {
                        Some(cell) => *cell = value,
                        None => break Break::Stop(self.null_pointer()),
                    }
                }
                Instr::Unbox { dst, src, .. } if r!(src) != 0 => {
                    r!(dst) = self.heap.cell(r!(src), 0).map_or(0, |cell| *cell)
                }
                Instr::ArrayLength { dst, array } if r!(array) != 0 => {
                    r!(dst) = self.heap.range(r!(array)).len() as Word
                }
                Instr::ArrayGet { dst, array, index } => match self.heap.cell(r!(array), r!(index) as u32) {
                    Some(cell) => r!(dst) = *cell,
                    None => break Break::Stop(self.bad_index(r!(array), r!(index))),
                },
                Instr::ArraySet { array, index, src } if !Heap::is_tagged(r!(src)) => {
                    match self.heap.cell(r!(array), r!(index) as u32) {
                        Some(cell) => *cell = r!(src),
                        None => break Break::Stop(self.bad_index(r!(array), r!(index))),
                    }
                }
                Instr::CheckCast { src, class } if r!(src) == 0 || self.heap.class(r!(src)) == class => {}
                _ => {
                    if O::IS_DETAILED
                        && let Instr::Native { native: Native::StringEquals, args, .. } = *instr
                        && let &[a, b] = body.args(args)
                        && self.heap.class(r!(b)) == ClassId::STRING
                    {
                        tell!(Detail::Equals(self.heap.words(r!(a)), self.heap.words(r!(b))));
                    }
                    self.fuel = fuel;
                    let result = self.other_instruction(instr, call.method, registers);
                    if let Instr::Native { native: Native::RegexFind, .. } = instr {
                        tell!(Detail::Match(self.shortfall));
                    }
                    fuel = self.fuel;
                    match result {
                        Err(stop) => break Break::Stop(stop),
                        Ok(Some(initializer)) => break Break::Call(initializer, Args { start: 0, count: 0 }, None),
                        Ok(None) if fuel < 0 => break Break::Stop(Stop::DidNotFinish(Limit::Steps)),
                        Ok(None) if self.heap.is_crowded() => break Break::Collect,
                        Ok(None) => {}
                    }
                }
            }
        };
        (call.pc, self.fuel) = (pc as Pc, fuel);
        reason
    }

    /// `a - b`, and `b`.
    #[inline]
    fn excess(&self, kind: Kind, a: Word, b: Word) -> (f64, f64) {
        let reals = |a: f64, b: f64| (a - b, b);
        match kind {
            Kind::Int => ((a as i64 - b as i64) as f64, b as i64 as f64),
            Kind::Long => ((i128::from(a as i64) - i128::from(b as i64)) as f64, b as i64 as f64),
            Kind::Exact(_) => {
                (self.exact[a as usize].saturating_sub(self.exact[b as usize]) as f64, self.exact[b as usize] as f64)
            }
            Kind::Float => reals(arithmetic::float(a).into(), arithmetic::float(b).into()),
            Kind::Double => reals(arithmetic::double(a), arithmetic::double(b)),
            Kind::Boolean | Kind::Reference => (f64::from(a != b), 0.0),
        }
    }

    #[cold]
    fn division_by_zero(&mut self) -> Stop {
        self.exception(ClassId::ARITHMETIC, "/ by zero")
    }

    fn new_exact(&mut self, value: i128) -> Word {
        self.exact.push(value);
        self.exact.len() as Word - 1
    }

    /// What the inner loop leaves undone. The result is an initialiser to call.
    #[inline(never)]
    fn other_instruction(
        &mut self,
        instr: &Instr,
        method: &crate::Method,
        registers: &mut [Word],
    ) -> Result<Option<MethodId>, Stop> {
        let r = |register: Reg| registers[usize::from(register)];
        let (dst, value) = match *instr {
            Instr::Native { native, args, dst } => {
                let mut words = [0; Native::MOST_ARGUMENTS];
                words.iter_mut().zip(method.body.args(args)).for_each(|(word, &register)| *word = r(register));
                let value = self.native(native, words)?;
                let Some(dst) = dst else { return Ok(None) };
                (dst, value)
            }
            Instr::String { dst, index } => (dst, self.literal(index)),
            Instr::New { dst, class } => (dst, self.new_object(class)),
            Instr::NewArray { dst, class, length } => (dst, self.new_array(class, r(length))?),
            Instr::Box { primitive, dst, src } => (dst, self.boxed(primitive, r(src))),
            Instr::InstanceOf { dst, src, class } => (dst, self.is_instance(r(src), class).into()),
            Instr::CheckCast { src, class } => {
                return if self.is_instance(r(src), class) { Ok(None) } else { Err(self.bad_cast(r(src), class)) };
            }
            Instr::ArraySet { array, index, src } => {
                if self.heap.cell(r(array), r(index) as u32).is_none() {
                    return Err(self.bad_index(r(array), r(index)));
                }
                self.check_store(r(array), r(src))?;
                self.heap.cell(r(array), r(index) as u32).into_iter().for_each(|cell| *cell = r(src));
                return Ok(None);
            }
            Instr::Initialize { class } => return self.start_class(class),
            Instr::Unary { kind: Kind::Exact(_), dst, src, .. } => {
                (dst, self.new_exact(self.exact[r(src) as usize].wrapping_neg()))
            }
            Instr::Unary { op, kind, dst, src } => (dst, arithmetic::unary(op, kind, r(src))),
            Instr::ToExact { dst, src } => (dst, self.new_exact((r(src) as i64).into())),
            Instr::Binary { op, dst, a, b, .. } => {
                let is_exact = matches!(method.body.registers[usize::from(b)], Kind::Exact(_));
                let b = if is_exact { self.exact[r(b) as usize] } else { r(b).into() };
                let value =
                    arithmetic::exact(op, self.exact[r(a) as usize], b).ok_or_else(|| self.division_by_zero())?;
                (dst, self.new_exact(value))
            }
            Instr::Convert { to, dst, src, .. } => (dst, arithmetic::convert_exact(to, self.exact[r(src) as usize])),
            Instr::FromExact { to, dst, src } => {
                let word = arithmetic::convert_exact(to, self.exact[r(src) as usize]);
                if i128::from(word as i64) != self.exact[r(src) as usize] {
                    let message = if to == Primitive::Int { "integer overflow" } else { "long overflow" };
                    return Err(self.exception(ClassId::ARITHMETIC, message));
                }
                (dst, word)
            }
            Instr::Throw { exception } if r(exception) != 0 => return Err(Stop::Thrown(r(exception))),
            Instr::Unsupported => {
                let missing = || Diagnostic::error(msg!("java.abstract-call", name = &method.name));
                return Err(Stop::Unsupported(method.problems.first().cloned().unwrap_or_else(missing)));
            }
            _ => return Err(self.null_pointer()),
        };
        registers[usize::from(dst)] = value;
        Ok(None)
    }
}
