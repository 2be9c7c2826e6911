//! Java's operators and casts on primitives.

use super::Executor;
use crate::logic::{Bitwise, Bool, Int};
use crate::symbolic::real::Scale;
use crate::symbolic::state::State;
use crate::symbolic::value::Value;
use partwise_java::ir::{BinaryOp, Comparison, Kind, UnaryOp};
use partwise_java::{ClassId, Primitive, arithmetic};

/// Terms hold results up to this size.
const LARGEST: u128 = 1 << 126;

impl Executor<'_> {
    fn wrap(&mut self, x: Int, kind: Kind) -> Int {
        match kind {
            Kind::Int => self.terms.wrap(x, 32),
            Kind::Long => self.terms.wrap(x, 64),
            _ => x,
        }
    }

    pub(super) fn unary(&mut self, operator: UnaryOp, kind: Kind, operand: &Value) -> Value {
        match operand {
            Value::Bool(holds) => Value::Bool(!*holds),
            Value::Real(x) => Value::Real(x.negated(self.terms)),
            _ => {
                let x = operand.int(self.terms);
                let result = self.terms.sum(&[(x, -1)], if operator == UnaryOp::Not { -1 } else { 0 });
                Value::Int(self.wrap(result, kind))
            }
        }
    }

    pub(super) fn binary(
        &mut self,
        state: &mut State,
        operator: BinaryOp,
        kind: Kind,
        a: &Value,
        b: &Value,
    ) -> Option<Value> {
        if !matches!(kind, Kind::Exact(_))
            && let (Some(x), Some(y)) = (a.word(self.terms, kind), b.word(self.terms, kind))
            && let Some(word) = arithmetic::binary(operator, kind, x, y)
        {
            return Some(Value::of_word(self.terms, kind, word));
        }
        Some(match kind {
            Kind::Boolean => Value::Bool(match operator {
                BinaryOp::And => self.terms.and(a.bool(), b.bool()),
                BinaryOp::Or => self.terms.or(a.bool(), b.bool()),
                _ => self.terms.xor(a.bool(), b.bool()),
            }),
            Kind::Float | Kind::Double => {
                let (x, y) = (a.real(self.terms), b.real(self.terms));
                Value::Real(self.real_arithmetic(operator, kind, x, y))
            }
            _ => {
                let (x, y) = (a.int(self.terms), b.int(self.terms));
                let exact = self.whole_arithmetic(state, operator, kind, x, y)?;
                Value::Int(self.wrap(exact, kind))
            }
        })
    }

    /// `x` for the runs in which it is at most `limit` in size; the others are cut.
    fn keep_small(&mut self, state: &mut State, x: Int, limit: i128) -> Option<Int> {
        let small = self.terms.within(x, -limit, limit);
        self.follow_only(state, small)?;
        Some(self.terms.confine(x, -limit, limit))
    }

    fn whole_arithmetic(
        &mut self,
        state: &mut State,
        operator: BinaryOp,
        kind: Kind,
        mut x: Int,
        mut y: Int,
    ) -> Option<Int> {
        let (a, b) = (self.terms.magnitude(x), self.terms.magnitude(y));
        match operator {
            BinaryOp::Mul if a.saturating_mul(b) > LARGEST => {
                (x, y) = (self.keep_small(state, x, 1 << 63)?, self.keep_small(state, y, 1 << 63)?);
                if self.terms.magnitude(x).saturating_mul(self.terms.magnitude(y)) > LARGEST {
                    return self.give_up(state);
                }
            }
            BinaryOp::Add | BinaryOp::Sub if a.saturating_add(b) > LARGEST => {
                (x, y) = (self.keep_small(state, x, 1 << 124)?, self.keep_small(state, y, 1 << 124)?);
            }
            _ => {}
        }
        Some(match operator {
            BinaryOp::Add => self.terms.add(x, y),
            BinaryOp::Sub => self.terms.subtract(x, y),
            BinaryOp::Mul => self.terms.multiply(x, y),
            BinaryOp::Div | BinaryOp::Rem => {
                let zero = self.terms.has_value(y, 0);
                self.require(state, !zero, ClassId::ARITHMETIC)?;
                if operator == BinaryOp::Rem && self.shared.is_unbounded && self.terms.constant(y).is_none() {
                    return Some(self.remainder_by_lemmas(kind, x, y));
                }
                let (quotient, remainder) = self.terms.divide(x, y);
                if operator == BinaryOp::Div { quotient } else { remainder }
            }
            BinaryOp::And => self.terms.bitwise(Bitwise::And, x, y),
            BinaryOp::Or => self.terms.bitwise(Bitwise::Or, x, y),
            BinaryOp::Xor => self.terms.bitwise(Bitwise::Xor, x, y),
            BinaryOp::Shl | BinaryOp::Shr | BinaryOp::Ushr => self.shift(state, operator, kind, x, y)?,
        })
    }

    /// Shifts by each bit of the distance in turn.
    fn shift(&mut self, state: &mut State, operator: BinaryOp, kind: Kind, mut x: Int, distance: Int) -> Option<Int> {
        let (stages, two) = (if kind == Kind::Int { 5 } else { 6 }, self.terms.int(2));
        if operator == BinaryOp::Ushr {
            let modulus = self.terms.int(1 << (1 << stages));
            x = self.terms.floor_divide(x, modulus).1;
        }
        let mut steps = Vec::new();
        match self.terms.constant(distance) {
            Some(distance) => steps.push((Bool::TRUE, distance & ((1 << stages) - 1))),
            None => (0..stages).for_each(|stage| {
                let weight = self.terms.int(1 << stage);
                let upper = self.terms.floor_divide(distance, weight).0;
                let bit = self.terms.floor_divide(upper, two).1;
                steps.push((self.terms.has_value(bit, 1), 1 << stage));
            }),
        }
        for (when, places) in steps {
            let factor = self.terms.int(1 << places);
            let shifted = match operator {
                BinaryOp::Shl => {
                    self.whole_arithmetic(state, BinaryOp::Mul, kind, x, factor).map(|x| self.wrap(x, kind))?
                }
                _ => self.terms.floor_divide(x, factor).0,
            };
            x = self.terms.choose(when, shifted, x);
        }
        Some(x)
    }

    pub(super) fn convert(&mut self, from: Kind, to: Primitive, operand: &Value) -> Value {
        if !matches!(from, Kind::Exact(_))
            && let Some(word) = operand.word(self.terms, from)
        {
            return Value::of_word(self.terms, to.kind(), arithmetic::convert(from, to, word));
        }
        let whole = match (operand, to) {
            (Value::Real(x), Primitive::Float) if from == Kind::Double => {
                return Value::Real(self.round_to(*x, Scale::Float));
            }
            (Value::Real(_), Primitive::Float | Primitive::Double) | (_, Primitive::Boolean) => return operand.clone(),
            (Value::Real(x), Primitive::Long) => self.truncate(*x, i64::MIN.into(), i64::MAX.into()),
            (Value::Real(x), _) => self.truncate(*x, i32::MIN.into(), i32::MAX.into()),
            _ => operand.int(self.terms),
        };
        Value::Int(match to {
            Primitive::Float | Primitive::Double => return Value::Real(self.real_of_int(whole, to.kind())),
            Primitive::Byte => self.terms.wrap(whole, 8),
            Primitive::Short => self.terms.wrap(whole, 16),
            Primitive::Char => {
                let modulus = self.terms.int(1 << 16);
                self.terms.floor_divide(whole, modulus).1
            }
            _ => self.wrap(whole, to.kind()),
        })
    }

    /// An exact number as an `int` or `long`.
    pub fn narrow(&mut self, state: &mut State, to: Primitive, x: Int) -> Option<Int> {
        let (least, greatest) = to.range().unwrap_or_default();
        let fits = self.terms.within(x, least.into(), greatest.into());
        self.require(state, fits, ClassId::ARITHMETIC)?;
        Some(self.terms.confine(x, least.into(), greatest.into()))
    }

    pub(super) fn compare(
        &mut self,
        state: &mut State,
        comparison: Comparison,
        kind: Kind,
        a: &Value,
        b: &Value,
    ) -> Option<Bool> {
        let equal = match kind {
            Kind::Boolean => !self.terms.xor(a.bool(), b.bool()),
            Kind::Reference => self.identical(state, a, b)?,
            Kind::Float | Kind::Double => {
                let (x, y) = (a.real(self.terms), b.real(self.terms));
                return Some(self.compare_reals(comparison, x, y));
            }
            Kind::Int | Kind::Long | Kind::Exact(_) => {
                let (x, y) = (a.int(self.terms), b.int(self.terms));
                self.note_comparison((x, Scale::Whole), (y, Scale::Whole));
                match comparison {
                    Comparison::Eq | Comparison::Ne => self.terms.equal(x, y),
                    Comparison::Lt => return Some(self.terms.less(x, y)),
                    Comparison::Le => return Some(self.terms.less_or_equal(x, y)),
                    Comparison::Gt => return Some(self.terms.less(y, x)),
                    Comparison::Ge => return Some(self.terms.less_or_equal(y, x)),
                }
            }
        };
        Some(equal.is(comparison == Comparison::Eq))
    }
}
