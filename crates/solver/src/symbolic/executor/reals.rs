//! Operations on `float` and `double`. Comparisons are exact. Arithmetic is over-approximated: only the sign of the
//! result is modelled, and whether it is zero, infinite or NaN.

use super::Executor;
use crate::logic::{Bool, Int};
use crate::symbolic::real::{Properties, Real, Scale};
use crate::symbolic::uninterpreted::Uninterpreted;
use crate::symbolic::value::Value;
use partwise_java::Primitive;
use partwise_java::ir::{BinaryOp, Comparison, Kind, MathFunction};

/// Whole numbers up to this size lose nothing in a register of this kind.
fn exact_up_to(kind: Kind) -> u128 {
    if kind == Kind::Float { 1 << 24 } else { 1 << 53 }
}

impl Executor<'_> {
    /// A number of which only `properties` are known. The same operation on the same operands gives the same number.
    fn approximate_real(
        &mut self,
        symbol: Uninterpreted,
        operands: &[Value],
        scale: Scale,
        nan: Bool,
        properties: Properties,
    ) -> Real {
        let top = scale.top();
        let mut size = self.uninterpreted(symbol, operands, 0, top);
        let [zero, least, greatest, infinity] = [0, 1, top - 1, top].map(|key| self.terms.int(key));
        let (raised, lowered) = (self.terms.has_value(size, 0), self.terms.has_value(size, top));
        let (raised, lowered) =
            (self.terms.and(raised, properties.not_zero), self.terms.and(lowered, properties.finite));
        for (when, key) in
            [(raised, least), (lowered, greatest), (properties.zero, zero), (properties.infinite, infinity)]
        {
            size = self.terms.choose(when, key, size);
        }
        let result =
            Real { nan, key: self.terms.negate_if(properties.minus, size), minus_zero: properties.minus, scale };
        let operands: Vec<_> = operands.iter().map(|operand| operand.real(self.terms)).collect();
        self.note_operation(symbol, &operands, result);
        result
    }

    /// The nearest number on the `Float` or the `Double` scale.
    pub(super) fn round_to(&mut self, x: Real, scale: Scale) -> Real {
        if let Some(value) = x.constant(self.terms) {
            return Real::new(self.terms, scale, if scale == Scale::Float { (value as f32).into() } else { value });
        }
        x.rescaled(self.terms, scale).unwrap_or_else(|| {
            let mut properties = x.properties(self.terms);
            if x.scale == Scale::Double {
                (properties.not_zero, properties.finite) = (x.against_one(self.terms).1, x.against_one(self.terms).0);
            }
            self.approximate_real(Uninterpreted::Rounding(scale), &[Value::Real(x)], scale, x.nan, properties)
        })
    }

    fn on_one_scale(&mut self, x: Real, y: Real) -> (Real, Real) {
        match (y.rescaled(self.terms, x.scale), x.rescaled(self.terms, y.scale)) {
            (Some(y), _) => (x, y),
            (_, Some(x)) => (x, y),
            _ => (self.round_to(x, Scale::Double), self.round_to(y, Scale::Double)),
        }
    }

    pub(super) fn merge_reals(&mut self, condition: Bool, then: Real, otherwise: Real) -> Real {
        let (x, y) = self.on_one_scale(then, otherwise);
        Real {
            nan: self.terms.select(condition, x.nan, y.nan),
            key: self.terms.choose(condition, x.key, y.key),
            minus_zero: self.terms.select(condition, x.minus_zero, y.minus_zero),
            scale: x.scale,
        }
    }

    /// `x <= y`, if neither is NaN.
    fn at_most(&mut self, x: Real, y: Real) -> Bool {
        match (self.terms.constant(x.key), self.terms.constant(y.key)) {
            (_, Some(limit)) => self.terms.at_most(x.key, x.scale.key_at_most(y.scale.value(limit))),
            (Some(limit), _) => self.terms.at_least(y.key, -y.scale.key_at_most(-x.scale.value(limit))),
            _ => {
                let (x, y) = self.on_one_scale(x, y);
                self.terms.less_or_equal(x.key, y.key)
            }
        }
    }

    pub(super) fn compare_reals(&mut self, comparison: Comparison, x: Real, y: Real) -> Bool {
        self.note_comparison((x.key, x.scale), (y.key, y.scale));
        let (up, down) = (self.at_most(x, y), self.at_most(y, x));
        let ordered = match comparison {
            Comparison::Eq | Comparison::Ne => self.terms.and(up, down),
            Comparison::Lt => !down,
            Comparison::Le => up,
            Comparison::Gt => !up,
            Comparison::Ge => down,
        };
        self.terms.all([!x.nan, !y.nan, ordered]).is(comparison != Comparison::Ne)
    }

    /// Equal as `Double.equals` has it: NaN equals NaN, and the zeros differ.
    pub(super) fn same_real(&mut self, x: Real, y: Real) -> Bool {
        let signs = [x, y].map(|x| x.properties(self.terms).minus);
        let facts = [self.compare_reals(Comparison::Eq, x, y), !self.terms.xor(signs[0], signs[1])];
        let (numbers, nans) = (self.terms.all(facts), self.terms.and(x.nan, y.nan));
        self.terms.or(numbers, nans)
    }

    /// A number in the order of `Double.compare`: -0.0 before 0.0, and NaN last.
    pub(super) fn total_order(&mut self, x: Real, primitive: Primitive) -> Int {
        let x = self.round_to(x, Scale::of(primitive.kind()));
        let (is_minus, last) = (x.properties(self.terms).minus, self.terms.int(x.scale.top() + 1));
        let lowered = self.terms.offset(x.key, -1);
        let number = self.terms.choose(is_minus, lowered, x.key);
        self.terms.choose(x.nan, last, number)
    }

    pub(super) fn real_of_int(&mut self, x: Int, kind: Kind) -> Real {
        let whole = Real::whole(x);
        if self.terms.magnitude(x) <= exact_up_to(kind) {
            return whole;
        }
        let properties = Properties { finite: Bool::TRUE, infinite: Bool::FALSE, ..whole.properties(self.terms) };
        self.approximate_real(
            Uninterpreted::Rounding(Scale::of(kind)),
            &[Value::Real(whole)],
            Scale::of(kind),
            Bool::FALSE,
            properties,
        )
    }

    /// A cast to a whole number from `least` to `greatest`.
    pub(super) fn truncate(&mut self, x: Real, least: i128, greatest: i128) -> Int {
        let [zero, low, high] = [0, least, greatest].map(|value| self.terms.int(value));
        let whole = if x.scale == Scale::Whole {
            x.key
        } else {
            let size = self.uninterpreted(Uninterpreted::Truncation, &[Value::Real(x)], 1, 1 << 63);
            let (negative, large) = (self.terms.at_most(x.key, -1), x.against_one(self.terms).1);
            let signed = self.terms.negate_if(negative, size);
            self.terms.choose(large, signed, zero)
        };
        let raised = self.terms.max(whole, low);
        let clamped = self.terms.min(raised, high);
        let result = self.terms.choose(x.nan, zero, clamped);
        // The lemmas do not allow for the clamp.
        let is_clamped = !self.terms.within(whole, least, greatest);
        let nan = self.terms.or(x.nan, is_clamped);
        self.note_operation(Uninterpreted::Truncation, &[x], Real { nan, ..Real::whole(result) });
        result
    }

    pub(super) fn real_arithmetic(&mut self, operator: BinaryOp, kind: Kind, x: Real, y: Real) -> Real {
        if operator == BinaryOp::Sub {
            let y = y.negated(self.terms);
            return self.real_arithmetic(BinaryOp::Add, kind, x, y);
        }
        let (a, b) = (x.properties(self.terms), y.properties(self.terms));
        let ((a_small, a_large), (b_small, b_large)) = (x.against_one(self.terms), y.against_one(self.terms));
        let opposite = y.negated(self.terms);
        let order = (operator == BinaryOp::Add).then(|| (self.at_most(x, opposite), self.at_most(opposite, x)));
        let terms = &mut *self.terms;
        let (signs_differ, either_infinite) = (terms.xor(a.minus, b.minus), terms.or(a.infinite, b.infinite));
        let mut either_pair = |pairs: [[Bool; 2]; 2]| {
            let pairs = pairs.map(|pair| terms.all(pair));
            terms.any(pairs)
        };
        let (invalid, minus, [zero, not_zero, infinite, finite]) = match (operator, order) {
            (_, Some((up, down))) => {
                let minus = either_pair([[!down, Bool::TRUE], [a.minus, b.minus]]);
                let cancel = terms.and(up, down);
                let invalid = terms.and(cancel, either_infinite);
                (invalid, minus, [[cancel; 2], [!cancel; 2], [either_infinite; 2], [a_small, b_small]])
            }
            (BinaryOp::Mul, _) => {
                let invalid = either_pair([[a.zero, b.infinite], [a.infinite, b.zero]]);
                (
                    invalid,
                    signs_differ,
                    [[a.zero, b.zero], [a_large, b_large], [either_infinite; 2], [a_small, b_small]],
                )
            }
            (BinaryOp::Div, _) => {
                let invalid = either_pair([[a.zero, b.zero], [a.infinite, b.infinite]]);
                (invalid, signs_differ, [[a.zero, b.infinite], [a_large, b_small], [a.infinite, b.zero], [b_large; 2]])
            }
            _ => (
                terms.or(a.infinite, b.zero),
                a.minus,
                [[a.zero; 2], [Bool::FALSE; 2], [Bool::FALSE; 2], [Bool::TRUE; 2]],
            ),
        };
        let [zero, not_zero, infinite, finite] = [zero, not_zero, infinite, finite].map(|reasons| terms.any(reasons));
        let nan = terms.any([x.nan, y.nan, invalid]);
        if let Some(key) = self.whole_result(operator, kind, x, y) {
            return Real { nan, key, minus_zero: minus, scale: Scale::Whole };
        }
        let mut operands = [x, y];
        if matches!(operator, BinaryOp::Add | BinaryOp::Mul) {
            operands.sort_by_key(|operand| operand.key);
        }
        let properties = Properties { minus, zero, not_zero, infinite, finite };
        self.approximate_real(
            Uninterpreted::Arithmetic(operator, kind),
            &operands.map(Value::Real),
            Scale::of(kind),
            nan,
            properties,
        )
    }

    /// The sum or product of whole numbers, where it is not rounded.
    fn whole_result(&mut self, operator: BinaryOp, kind: Kind, x: Real, y: Real) -> Option<Int> {
        let (x, y) = (x.rescaled(self.terms, Scale::Whole)?.key, y.rescaled(self.terms, Scale::Whole)?.key);
        let result = match operator {
            BinaryOp::Add => self.terms.add(x, y),
            BinaryOp::Mul => self.terms.multiply(x, y),
            _ => return None,
        };
        (self.terms.magnitude(result) <= exact_up_to(kind)).then_some(result)
    }

    pub(super) fn math(&mut self, function: MathFunction, operands: &[Value]) -> Real {
        let x = operands[0].real(self.terms);
        let own = x.properties(self.terms);
        let (nan, properties) = match function {
            MathFunction::Floor | MathFunction::Ceil | MathFunction::Rint if x.scale == Scale::Whole => return x,
            MathFunction::Floor | MathFunction::Ceil | MathFunction::Rint => {
                (x.nan, Properties { not_zero: x.against_one(self.terms).1, ..own })
            }
            MathFunction::Cbrt => (x.nan, own),
            MathFunction::Sqrt => {
                let negative = self.terms.at_most(x.key, -1);
                (self.terms.or(x.nan, negative), own)
            }
            _ => {
                let sort = self.uninterpreted(Uninterpreted::MathSort(function), operands, 0, 2);
                let (minus, never) = (self.terms.has_value(sort, 1), Bool::FALSE);
                (
                    self.terms.has_value(sort, 2),
                    Properties { minus, zero: never, not_zero: never, infinite: never, finite: never },
                )
            }
        };
        self.approximate_real(Uninterpreted::Math(function), operands, Scale::Double, nan, properties)
    }

    /// The IEEE bits as a signed number. Every NaN has the usual bits.
    pub(super) fn bits_of(&mut self, x: Real, scale: Scale) -> Int {
        let x = self.round_to(x, scale);
        let (sign, nan) = if scale == Scale::Float { (1 << 31, 0x7fc << 20) } else { (1 << 63, 0x7ff8 << 48) };
        let (minus, nan) = (x.properties(self.terms).minus, self.terms.int(nan));
        let below = self.terms.sum(&[(x.key, -1)], -sign);
        let bits = self.terms.choose(minus, below, x.key);
        let bits = self.terms.confine(bits, -sign, sign - 1);
        self.terms.choose(x.nan, nan, bits)
    }
}
