//! What each instruction computes. Where control goes next is the executor's business.

use super::Executor;
use crate::logic::Bool;
use crate::symbolic::state::{FrameState, Raised, State};
use crate::symbolic::value::Value;
use partwise_java::ir::{Args, Instr, Reg};
use partwise_java::{ClassId, Method, MethodId};

/// An array longer than this is more than the interpreter's memory holds.
const LONGEST_ARRAY: i128 = 1 << 24;

/// An instruction's value, and the register that gets it once its exceptions are on their way.
pub struct Computed {
    pub register: Option<Reg>,
    pub value: Value,
}

impl Executor<'_> {
    /// `None` if no input of the state gets past the instruction.
    pub fn step(&mut self, current: &mut FrameState, method: &Method, instr: Instr) -> Option<Computed> {
        let FrameState { state, registers } = current;
        let at = |register: Reg| &registers[register as usize];
        let arguments =
            |args: Args| method.body.args(args).iter().map(|&register| at(register).clone()).collect::<Vec<_>>();
        let (register, value) = match instr {
            Instr::Statement { .. } | Instr::Jump { .. } | Instr::Return { value: None } => (None, Value::Unset),
            Instr::Test { value, .. } | Instr::Switch { value, .. } | Instr::Return { value: Some(value) } => {
                (None, at(value).clone())
            }
            Instr::Call { method, args, dst } => (dst, self.call_checked(state, method, arguments(args))?),
            Instr::CallVirtual { method, args, dst } => (dst, self.call_virtual(state, method, &arguments(args))?),
            Instr::Initialize { class } => (None, self.initialize(state, class).map(|()| Value::Unset)?),
            Instr::Native { native, args, dst } => (dst, self.native(state, native, &arguments(args))?),
            _ => self.compute(state, registers, method, instr)?,
        };
        Some(Computed { register, value })
    }

    /// The instructions that call nothing. They are apart so that their many locals are not on the stack during calls.
    #[inline(never)]
    fn compute(
        &mut self,
        state: &mut State,
        registers: &[Value],
        method: &Method,
        instr: Instr,
    ) -> Option<(Option<Reg>, Value)> {
        let at = |register: Reg| &registers[register as usize];
        let done = |()| (None, Value::Unset);
        let (register, value) = match instr {
            Instr::Const { dst, value } => {
                (dst, Value::of_word(self.terms, method.body.registers[dst as usize], value))
            }
            Instr::String { dst, index } => (dst, self.literal(index)),
            Instr::Move { dst, src } | Instr::ToExact { dst, src } => (dst, at(src).clone()),
            Instr::Unary { op, kind, dst, src } => (dst, self.unary(op, kind, at(src))),
            Instr::Binary { op, kind, dst, a, b } => (dst, self.binary(state, op, kind, at(a), at(b))?),
            Instr::Convert { from, to, dst, src } => (dst, self.convert(from, to, at(src))),
            Instr::FromExact { to, dst, src } => {
                let exact = at(src).int(self.terms);
                (dst, Value::Int(self.narrow(state, to, exact)?))
            }
            Instr::Branch { comparison, kind, a, b, .. } => {
                return Some((None, Value::Bool(self.compare(state, comparison, kind, at(a), at(b))?)));
            }
            Instr::Throw { exception } => return self.throw(state, at(exception)).and(None),
            Instr::GetStatic { dst, slot } => {
                let stale = self.initializing.is_some() && self.shared.changed_statics.contains(&slot);
                self.follow_only(state, (!stale).into())?;
                let (is_used, holder) =
                    (self.initializing.is_none() && self.shared.used_statics.contains(&slot), self.static_holder(slot));
                let value = self.field(state, &holder, 0)?;
                (dst, if is_used { self.after_earlier_calls(state, slot, value)? } else { value })
            }
            Instr::SetStatic { slot, src } => return self.set_static(state, slot, at(src)).map(done),
            Instr::New { dst, class } => {
                let object = self.blank(class);
                (dst, Value::to(self.allocate(state, object)))
            }
            Instr::GetField { dst, object, slot } => (dst, self.field(state, at(object), slot.into())?),
            Instr::SetField { object, slot, src } => {
                return self.set_field(state, at(object), slot.into(), at(src)).map(done);
            }
            Instr::NewArray { dst, class, length } => {
                let length = self.array_size(state, at(length))?;
                let array = self.blank_array(class, length);
                (dst, Value::to(self.allocate(state, array)))
            }
            Instr::ArrayLength { dst, array } => (dst, Value::Int(self.array_length(state, at(array))?)),
            Instr::ArrayGet { array, index, .. } | Instr::ArraySet { array, index, .. } => {
                let (length, index) = (self.array_length(state, at(array))?, at(index).int(self.terms));
                self.require_index(state, index, length, ClassId::ARRAY_INDEX)?;
                return match instr {
                    Instr::ArraySet { src, .. } => {
                        self.require_storable(state, at(array), at(src))?;
                        self.set_element(state, at(array), index, at(src), Bool::TRUE).map(done)
                    }
                    Instr::ArrayGet { dst, .. } => {
                        Some((Some(dst), self.element(state, at(array), index, Bool::TRUE)?))
                    }
                    _ => None,
                };
            }
            Instr::Box { primitive, dst, src } => (dst, Value::to(self.boxed(primitive, at(src).clone()))),
            Instr::Unbox { dst, src, .. } => (dst, self.field(state, at(src), 0)?),
            Instr::InstanceOf { dst, src, class } => {
                self.cut_unusual_cast(state, at(src), class)?;
                (dst, Value::Bool(!self.cast(state, at(src), class)?.1.is_null(self.terms)))
            }
            Instr::CheckCast { src, class } => {
                self.cut_unusual_cast(state, at(src), class)?;
                let (fits, narrowed) = self.cast(state, at(src), class)?;
                self.require(state, fits, ClassId::CLASS_CAST)?;
                (src, narrowed)
            }
            _ => return self.give_up(state),
        };
        Some((Some(register), value))
    }

    pub(super) fn array_size(&mut self, state: &mut State, length: &Value) -> Option<crate::logic::Int> {
        let length = length.int(self.terms);
        let (valid, affordable) = (self.terms.at_least(length, 0), self.terms.at_most(length, LONGEST_ARRAY));
        self.require(state, valid, ClassId::NEGATIVE_ARRAY_SIZE)?;
        self.follow_only(state, if self.shared.is_unbounded { Bool::TRUE } else { affordable })?;
        Some(length)
    }

    fn set_static(&mut self, state: &mut State, slot: u32, value: &Value) -> Option<()> {
        let owns = |class| self.program.class(class).fields.iter().any(|field| field.is_static && field.slot == slot);
        match self.initializing {
            Some(class) if !owns(class) => return self.give_up(state),
            Some(_) => {}
            // A constructor that counts its objects would count the inputs that might exist.
            None if self.building => return self.give_up(state),
            None => _ = self.shared.changed_statics.insert(slot),
        }
        let holder = self.static_holder(slot);
        self.set_field(state, &holder, 0, value)
    }

    fn throw(&mut self, state: &mut State, exception: &Value) -> Option<()> {
        for (when, target) in self.dereference(state, exception)? {
            if let Some(state) = self.fork(state, when) {
                let class = self.class_of(&state.heap, &target);
                self.losses += 1;
                self.raised.push(Raised { state, class, exception: Some(Value::to(target)) });
            }
        }
        Some(())
    }

    fn call_checked(&mut self, state: &mut State, method: MethodId, mut arguments: Vec<Value>) -> Option<Value> {
        if self.program.method(method).has_this() {
            arguments[0] = Value::Reference(self.dereference(state, &arguments[0])?.into());
        }
        self.call(state, method, &arguments)
    }

    /// Calls, for each class that the receiver may have, that class's version of the method.
    pub fn call_virtual(&mut self, state: &mut State, method: MethodId, arguments: &[Value]) -> Option<Value> {
        // A set or map of the inputs is called alone, with no version.
        let mut versions: Vec<(Option<MethodId>, Vec<_>)> = Vec::new();
        for (when, target) in self.dereference(state, &arguments[0])? {
            let class = self.class_of(&state.heap, &target);
            let version =
                (class == self.apparent_class(&state.heap, &target)).then(|| self.program.dispatch(class, method));
            match versions.iter_mut().find(|(known, _)| version.is_some() && *known == version) {
                Some((_, receivers)) => receivers.push((when, target)),
                None => versions.push((version, vec![(when, target)])),
            }
        }
        let (only, mut gathered, mut arguments) = (versions.len() == 1, None, arguments.to_vec());
        for (version, mut receivers) in versions {
            let when = if only { Bool::TRUE } else { self.terms.any(receivers.iter().map(|(when, _)| *when)) };
            let Some(mut own) = (if only { Some(std::mem::take(state)) } else { self.fork(state, when) }) else {
                continue;
            };
            if let [(when, _)] = &mut receivers[..] {
                *when = Bool::TRUE;
            }
            arguments[0] = Value::Reference(receivers.into());
            let result = match version {
                Some(version) => self.call(&mut own, version, &arguments),
                None => self.call_on_set_or_map(&mut own, method, &arguments),
            };
            result.into_iter().for_each(|value| self.gather(&mut gathered, std::mem::take(&mut own), value));
        }
        let value;
        (*state, value) = gathered?;
        Some(value)
    }
}
