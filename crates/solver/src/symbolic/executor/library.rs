//! Library methods that are better modelled than followed.

use super::Executor;
use crate::logic::Bool;
use crate::symbolic::state::State;
use crate::symbolic::value::{Piece, Target, Value};
use partwise_java::ir::Kind;
use partwise_java::{ClassId, Datum, Machine, Method, MethodId, Origin, Outcome, Primitive, Type};

impl Executor<'_> {
    /// Runs a method, or its model. What it throws is left in `raised`; `None` if no input returns.
    pub(super) fn call(&mut self, state: &mut State, id: MethodId, arguments: &[Value]) -> Option<Value> {
        let method = self.program.method(id);
        if method.origin != Origin::Library {
            return self.call_or_approximate(state, id, arguments);
        }
        self.cut_unusual_call(state, method, arguments)?;
        if self.shared.is_unbounded
            && let Some(outcome) = self.by_contract(state, id, arguments)
        {
            return outcome;
        }
        if let Some(value) = self.model(state, method, arguments) {
            return Some(value);
        }
        match (self.program.class(method.class).name.as_str(), method.name.as_str()) {
            ("HashMap", "grow") => return self.keep_one_bucket(state, method.class, &arguments[0]),
            // The order of two entries or more depends on hash codes, which are not modelled.
            ("HashMap", "$after") => {
                let size = self.program.class(method.class).field("size").or_else(|| self.give_up(state))?;
                let size = self.field(state, &arguments[0], size.slot as usize)?.int(self.terms);
                let has_one_order = self.terms.at_most(size, 1);
                self.follow_only(state, has_one_order)?;
            }
            ("String", "format") if let Some(text) = self.formatted(state, id, arguments) => return Some(text),
            _ => {}
        }
        self.call_or_approximate(state, id, arguments)
    }

    #[inline(never)]
    fn model(&mut self, state: &State, method: &Method, arguments: &[Value]) -> Option<Value> {
        let class = self.program.class(method.class).name.as_str();
        Some(match (class, method.name.as_str(), arguments) {
            ("Math", "abs", [Value::Real(x)]) => Value::Real(x.abs(self.terms)),
            ("Math", "abs", [Value::Int(x)]) => {
                let size = self.terms.abs(*x);
                Value::Int(self.terms.wrap(size, if method.result.kind() == Kind::Long { 64 } else { 32 }))
            }
            ("Math", "floorDiv" | "floorMod", [Value::Int(x), Value::Int(y)]) if self.terms.range(*y).0 > 0 => {
                let (quotient, rest) = self.terms.floor_divide(*x, *y);
                Value::Int(if method.name == "floorDiv" { quotient } else { rest })
            }
            ("Math", "min", [Value::Int(x), Value::Int(y)]) => Value::Int(self.terms.min(*x, *y)),
            ("Math", "max", [Value::Int(x), Value::Int(y)]) => Value::Int(self.terms.max(*x, *y)),
            ("HashMap", "hash", [key]) if self.has_library_hash(state, key) => Value::Int(self.terms.int(0)),
            _ => return None,
        })
    }

    /// `String.format` of numbers that vary gives a string that is not modelled. Spelling it out would cost more than
    /// all the rest of most methods. `None` where it might throw, or run the user's `toString`.
    #[inline(never)]
    fn formatted(&mut self, state: &State, id: MethodId, arguments: &[Value]) -> Option<Value> {
        let [pattern, values] = arguments else { return None };
        let (written, [(Bool::TRUE, Target::Object(array))]) =
            (self.constant(state, &Type::STRING, pattern)?, values.targets())
        else {
            return None;
        };
        let array = self.object(&state.heap, *array)?;
        let length = array.array.as_ref().filter(|array| array.writes.is_empty())?.length;
        (self.terms.constant(length)? == array.cells.len() as i128).then_some(())?;
        let (mut operands, mut samples, mut varies) = (vec![pattern.clone()], Vec::new(), false);
        for cell in &array.cells {
            match cell.targets() {
                [(Bool::TRUE, Target::Boxed { primitive, value, .. })] => {
                    varies |= value.word(self.terms, primitive.kind()).is_none();
                    operands.extend([Value::Int(self.terms.int(*primitive as i128)), value.clone()]);
                    // Only `%c` throws for some values of a type and not for others, and it does for -1.
                    samples.push(match primitive {
                        Primitive::Byte | Primitive::Short | Primitive::Int => Datum::Primitive(*primitive, u64::MAX),
                        _ => Datum::Primitive(*primitive, 0),
                    });
                }
                targets if targets.iter().all(|(_, target)| matches!(target, Target::Text(_))) => {
                    operands.push(cell.clone());
                    samples.push(Datum::string(""));
                }
                _ => return None,
            }
        }
        let sample = [written, Datum::Array(Type::OBJECT, samples)];
        self.spend(100);
        (varies && matches!(Machine::new(self.program).run(id, &sample), Outcome::Value(_)))
            .then(|| self.new_text(vec![Piece::Unknown(operands.into())]))
    }

    fn has_library_hash(&self, state: &State, key: &Value) -> bool {
        key.targets().iter().all(|(_, target)| match target {
            Target::Object(_) => {
                let class = self.class_of(&state.heap, target);
                self.program.is_subclass(class, ClassId::ENUM)
                    || self.program.object_method("hashCode").is_some_and(|plain| {
                        // With an `equals` of its own, the hash would decide which keys are compared.
                        [Some(plain), self.program.object_method("equals")]
                            .into_iter()
                            .flatten()
                            .all(|id| self.program.dispatch(class, id) == id)
                    })
            }
            other => *other != Target::Unknown,
        })
    }

    /// A hash table gets one bucket and never grows. It is then a list, and all that is lost is its order.
    fn keep_one_bucket(&mut self, state: &mut State, class: ClassId, map: &Value) -> Option<Value> {
        let fields = self.program.class(class).field("table").zip(self.program.class(class).field("limit"));
        let (table, limit) = fields.or_else(|| self.give_up(state))?;
        let Type::Array(node) = self.program.erasure(&table.ty) else { return self.give_up(state) };
        let (buckets, [one, most]) = (self.program.array_class(&node), [1, i32::MAX].map(|n| self.terms.int(n.into())));
        let array = buckets.or_else(|| self.give_up(state)).map(|class| self.blank_array(class, one))?;
        let (old, new) = (self.field(state, map, table.slot as usize)?, Value::to(self.allocate(state, array)));
        let is_first = old.is_null(self.terms);
        let kept = self.merge(self.settle(state.path, is_first), &new, &old);
        self.set_field(state, map, table.slot as usize, &kept)?;
        self.set_field(state, map, limit.slot as usize, &Value::Int(most)).map(|()| Value::Unset)
    }
}
