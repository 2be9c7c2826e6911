//! A condition's calls whose results depend on their arguments alone, such as `gcd(a, b)`. Where such a call cannot be
//! followed its result is that of an uninterpreted function, so it is the same in every condition: `f(x) < 3` and `f(x)
//! >= 3` never both hold.

use super::Executor;
use crate::logic::Bool;
use crate::symbolic::real::{Real, Scale};
use crate::symbolic::state::State;
use crate::symbolic::uninterpreted::Uninterpreted;
use crate::symbolic::value::{Identity, Target, Value};
use partwise_java::ir::Instr;
use partwise_java::{ClassId, MethodId, MethodKind, Origin, Primitive};

impl Executor<'_> {
    /// What identifies a call that a condition makes of its unchanged inputs, if the call gives a primitive and changes
    /// nothing.
    fn operands(&mut self, state: &State, id: MethodId, arguments: &[Value]) -> Option<Vec<Value>> {
        let (program, shared) = (self.program, &*self.shared);
        let [(caller, _)] = self.calls[..] else { return None };
        let is_asked = !self.building && program.method(caller).origin == Origin::Snippet;
        program
            .method(id)
            .result
            .primitive()
            .filter(|_| is_asked && !state.heap.keys().any(|id| shared.heap.contains_key(id)))?;
        let (mut operands, zero) = (Vec::new(), self.terms.int(0));
        for (register, argument) in (0..).zip(arguments) {
            operands.extend((!matches!(argument, Value::Reference(_))).then(|| argument.clone()));
            for (when, target) in argument.targets() {
                let is_kept = || program.method(id).origin != Origin::Library && !program.effects(id, register).changes;
                operands.push(Value::Bool(*when));
                operands.push(match target {
                    Target::Object(object) if shared.heap.contains_key(object) && is_kept() => {
                        Value::to(target.clone())
                    }
                    Target::Object(_) | Target::Unknown => return None,
                    Target::Boxed { primitive, value, .. } => {
                        Value::to(Target::Boxed { primitive: *primitive, value: value.clone(), identity: zero })
                    }
                    Target::Text(text) if matches!(text.identity, Identity::Own(_)) => Value::contents(&text.pieces),
                    Target::Text(_) => Value::to(target.clone()),
                });
            }
        }
        let changes_statics = |&id: &MethodId| {
            let method = program.method(id);
            method.kind != MethodKind::StaticInitializer
                && (0..).zip(&method.body.code).any(|(pc, instr)| match *instr {
                    Instr::GetStatic { dst, .. } => program.effects_from(id, pc + 1, dst, u8::MAX).changes,
                    _ => matches!(instr, Instr::SetStatic { .. }),
                })
        };
        (!program.reachable(id).iter().any(changes_statics) && !program.may_read_fixed(id)).then_some(operands)
    }

    /// Runs a method's own code, as [`Executor::execute`] does.
    pub(super) fn call_or_approximate(
        &mut self,
        state: &mut State,
        id: MethodId,
        arguments: &[Value],
    ) -> Option<Value> {
        let Some(operands) = self.operands(state, id, arguments) else { return self.execute(state, id, arguments) };
        let (before, earlier_cut) = (state.clone(), std::mem::replace(&mut self.cut, Bool::FALSE));
        let raised = self.raised.len();
        let mut gathered = self.execute(state, id, arguments).map(|value| (std::mem::take(state), value));
        let lost = std::mem::replace(&mut self.cut, earlier_cut);
        if let Some(mut rest) = self.fork(&before, lost) {
            let (answer, returns) = self.uninterpreted_result(id, &operands);
            // Two summaries of one loop have unknowns of their own, so each is tied to the one answer.
            if self.summarises {
                for (path, value) in gathered.iter().map(|(state, value)| (state.path, value)) {
                    let is_alike = !self.contents_differ(&before.heap, value, &answer).0;
                    [returns, is_alike].into_iter().for_each(|fact| self.lemma(&[self.formula_of(path)], fact));
                }
                (raised..self.raised.len())
                    .for_each(|at| self.lemma(&[self.formula_of(self.raised[at].state.path)], !returns));
            }
            self.inexact = self.terms.or(self.inexact, self.formula_of(rest.path));
            if self.require(&mut rest, returns, ClassId::THROWABLE).is_some() {
                self.gather(&mut gathered, rest, answer);
            }
        }
        let value;
        (*state, value) = gathered?;
        Some(value)
    }

    /// Any result, and whether the call gives one at all: it may throw, or never end.
    fn uninterpreted_result(&mut self, id: MethodId, operands: &[Value]) -> (Value, Bool) {
        let primitive = self.program.method(id).result.primitive().unwrap_or(Primitive::Boolean);
        let (scale, sort) =
            (Scale::of(primitive.kind()), self.uninterpreted(Uninterpreted::ResultSort(id), operands, 0, 3));
        let [fails, nan, minus_zero] = [1, 2, 3].map(|kind| self.terms.has_value(sort, kind));
        let mut result = |least, greatest| self.uninterpreted(Uninterpreted::Result(id), operands, least, greatest);
        let answer = match (primitive, primitive.range()) {
            (Primitive::Boolean, _) => Value::Bool(nan),
            (_, Some((least, greatest))) => Value::Int(result(least.into(), greatest.into())),
            _ => Value::Real(Real { nan, key: result(-scale.top(), scale.top()), minus_zero, scale }),
        };
        (answer, !fails)
    }
}
