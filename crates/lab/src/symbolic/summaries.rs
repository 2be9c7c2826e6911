//! A condition's calls whose results depend on their arguments alone. Where such a call cannot be followed, its result
//! is guessed, and is the same in every condition.

use super::{
    Executor,
    executor::Guess,
    flow::Flow,
    value::{Target, Value},
};
use crate::logic::{Bool, Int};
use partwise_java::ir::{Instr, Kind};
use partwise_java::{ClassId, Datum, Machine, Method, MethodId, Origin, Outcome, Primitive, Type};

/// Questions about a string or collection that change nothing, and throw nothing once their arguments are not null.
const QUESTIONS: [&str; 13] = [
    "count",
    "allEqual",
    "sorted",
    "reverseSorted",
    "contains",
    "indexOf",
    "lastIndexOf",
    "startsWith",
    "endsWith",
    "equals",
    "equalsIgnoreCase",
    "isBlank",
    "matches",
];

impl Executor<'_> {
    fn is_called_by_condition(&self) -> bool {
        !self.building
            && matches!(self.calls[..], [(caller, _)] if self.program.method(caller).origin == Origin::Snippet)
    }

    /// Whether a condition's call of the user's method, such as `gcd(a, b)`, depends on these arguments alone and
    /// changes nothing.
    pub(super) fn is_function_of(&self, id: MethodId, arguments: &[Value]) -> bool {
        let is_fixed = |(_, target): &(_, Target)| matches!(target, Target::Text(_));
        let has_state = |&id: &MethodId| {
            let mut code = self.program.method(id).body.code.iter();
            code.any(|instr| match *instr {
                // The library may call the methods of such an object.
                Instr::New { class, .. } => self.program.class(class).origin != Origin::Library,
                _ => matches!(instr, Instr::GetStatic { .. } | Instr::SetStatic { .. }),
            })
        };
        self.is_called_by_condition()
            && self.program.method(id).result.primitive().is_some_and(|result| result.range().is_some())
            && arguments.iter().flat_map(Value::targets).all(is_fixed)
            && !self.program.reachable(id).iter().any(has_state)
    }

    /// What identifies a question that a condition asks of its unchanged inputs.
    pub(super) fn summary_operands(&mut self, flow: &Flow, method: &Method, arguments: &[Value]) -> Option<Vec<Value>> {
        let is_input = |id: &u32| *id <= self.shared.last_input;
        if !self.is_called_by_condition()
            || self.shared.has_objects
            || !QUESTIONS.contains(&method.name.as_str())
            || flow.heap.keys().any(is_input)
        {
            return None;
        }
        let mut operands = Vec::new();
        for argument in arguments {
            if !matches!(argument, Value::Reference(_)) {
                operands.push(argument.clone());
            }
            for (when, target) in argument.targets() {
                operands.push(Value::Bool(*when));
                operands.push(match target {
                    Target::Object(id) if !is_input(id) => return None,
                    Target::Unknown => return None,
                    Target::Boxed { primitive, value, .. } => Value::to(Target::Boxed {
                        primitive: *primitive,
                        value: value.clone(),
                        identity: self.terms.int(0),
                    }),
                    other => Value::to(other.clone()),
                });
            }
        }
        Some(operands)
    }

    /// Inputs that the method cannot be followed for get a guessed result. Every condition that asks the same gets the
    /// same guess, which proves `count(xs, x) == 0` and `count(xs, x) > 0` a partition for lists of any length.
    pub(super) fn call_or_guess(
        &mut self,
        flow: &mut Flow,
        id: MethodId,
        arguments: &[Value],
        operands: &[Value],
    ) -> Option<Value> {
        let (before, earlier_cut) = (flow.clone(), std::mem::replace(&mut self.cut, Bool::FALSE));
        let mut gathered = self.execute(flow, id, arguments).map(|value| (std::mem::take(flow), value));
        let lost = std::mem::replace(&mut self.cut, earlier_cut);
        if let Some(mut rest) = self.fork(&before, lost) {
            self.inexact = self.terms.or(self.inexact, self.guard(rest.path));
            if let Some(value) = self.guessed_answer(&mut rest, id, arguments, operands) {
                self.gather(&mut gathered, rest, value);
            }
        }
        let value;
        (*flow, value) = gathered?;
        // A count or a position is a size, as a length is.
        if let (Value::Int(answer), Origin::Library) = (&value, self.program.method(id).origin) {
            self.shared.lengths.insert(*answer);
        }
        Some(value)
    }

    fn guessed_answer(
        &mut self,
        flow: &mut Flow,
        id: MethodId,
        arguments: &[Value],
        operands: &[Value],
    ) -> Option<Value> {
        let method = self.program.method(id);
        let guessed_before = self.has_guessed;
        let range = method.result.primitive().and_then(Primitive::range);
        let answer = if let Some((least, greatest)) = range.filter(|_| method.origin != Origin::Library) {
            // One more than the greatest value stands for throwing, or never returning.
            let answer = self.guess(Guess::Result(id), operands, least.into(), i128::from(greatest) + 1);
            let fine = self.terms.at_most(answer, greatest.into());
            self.require(flow, fine, ClassId::THROWABLE)?;
            Value::Int(self.terms.confine(answer, least.into(), greatest.into()))
        } else if method.result.kind() == Kind::Boolean {
            // Putting a collection in order fails on a null element.
            let may_throw = method.name.ends_with("orted") && self.holds_references(flow, &arguments[0]);
            if method.name == "matches" {
                let pattern = self.constant(flow, &Type::STRING, &arguments[1]);
                let outcome = pattern.map(|pattern| Machine::new(self.program).run(id, &[Datum::string(""), pattern]));
                self.follow_only(flow, matches!(outcome, Some(Outcome::Value(_))).into())?;
            }
            let answer = self.guess(Guess::Result(id), operands, 0, 2);
            let fine = if may_throw { self.terms.at_most(answer, 1) } else { Bool::TRUE };
            self.require(flow, fine, ClassId::NULL_POINTER)?;
            Value::Bool(self.terms.has_value(answer, 1))
        } else {
            let answer =
                self.guess(Guess::Result(id), operands, if method.name == "count" { 0 } else { -1 }, i32::MAX.into());
            let length = self.length_of(flow, &arguments[0])?;
            Value::Int(self.terms.min(answer, length))
        };
        // `inexact` says precisely where this guess is used.
        self.has_guessed = guessed_before;
        Some(answer)
    }

    fn holds_references(&self, flow: &Flow, collection: &Value) -> bool {
        collection.targets().iter().any(|(_, target)| {
            matches!(target, Target::Object(_)) && self.element_type(self.class_of(&flow.heap, target)).is_reference()
        })
    }

    /// The length of a string, array or list of the inputs.
    fn length_of(&mut self, flow: &mut Flow, sequence: &Value) -> Option<Int> {
        match sequence.targets() {
            [(_, Target::Text(_))] => self.text_length(flow, sequence),
            [(_, target @ Target::Object(_))] if self.class_of(&flow.heap, target) == ClassId::ARRAY_LIST => {
                Some(self.field(flow, sequence, self.list_slot("size"))?.int(self.terms))
            }
            [(_, Target::Object(id))] if self.object(&flow.heap, *id)?.array.is_some() => {
                self.array_length(flow, sequence)
            }
            _ => self.give_up(flow),
        }
    }
}
