//! Rounding keeps order: if `price > 100` and `qty >= 1`, then `price * qty` is at least what those bounds give. This
//! is said of each operation, for the constants that its operands are compared with.

use crate::logic::{Bool, Int};
use crate::symbolic::executor::Executor;
use crate::symbolic::knowledge::Operation;
use crate::symbolic::real::{Real, Scale};
use crate::symbolic::uninterpreted::Uninterpreted;
use partwise_java::ir::{BinaryOp, Comparison, Kind, MathFunction};

/// The most bounds for one operand, and the most operations that get lemmas.
const MOST_BOUNDS: usize = 16;
const MOST_OPERATIONS: usize = 12;
/// A bound on a whole number is exact up to this size.
const LARGEST_WHOLE: f64 = 1e15;

impl Operation {
    /// Products and quotients keep the order of sizes.
    fn is_by_size(&self) -> bool {
        matches!(self.symbol, Uninterpreted::Arithmetic(BinaryOp::Mul | BinaryOp::Div, _))
    }

    /// `None` if it keeps no order.
    fn apply(&self, x: f64, y: f64) -> Option<f64> {
        let exact = match self.symbol {
            Uninterpreted::Arithmetic(BinaryOp::Add, _) => x + y,
            Uninterpreted::Arithmetic(BinaryOp::Mul, _) => x * y,
            Uninterpreted::Arithmetic(BinaryOp::Div, _) => x / y,
            Uninterpreted::Rounding(_) => x,
            Uninterpreted::Truncation => x.trunc(),
            Uninterpreted::Math(MathFunction::Sqrt) => x.sqrt(),
            Uninterpreted::Math(MathFunction::Floor) => x.floor(),
            Uninterpreted::Math(MathFunction::Ceil) => x.ceil(),
            Uninterpreted::Math(MathFunction::Rint) => x.round_ties_even(),
            _ => return None,
        };
        // A `double` has so many more digits that rounding twice gives the `float` operation's result.
        Some(if self.result.scale == Scale::Float { (exact as f32).into() } else { exact })
    }

    /// About the operand that gives `result`, where the other is `constant`.
    fn undo(&self, result: f64, constant: f64, position: usize) -> f64 {
        match (self.symbol, position) {
            (Uninterpreted::Arithmetic(BinaryOp::Add, _), _) => result - constant,
            (Uninterpreted::Arithmetic(BinaryOp::Mul, _), _) => result / constant,
            (Uninterpreted::Arithmetic(..), 0) => result * constant,
            (Uninterpreted::Arithmetic(..), _) => constant / result,
            (Uninterpreted::Math(MathFunction::Sqrt), _) => result * result,
            _ => result,
        }
    }
}

fn is_exact(x: Real, bound: f64) -> bool {
    !bound.is_nan() && (x.scale != Scale::Whole || bound.abs() < LARGEST_WHOLE)
}

impl Executor<'_> {
    pub fn note_operation(&mut self, symbol: Uninterpreted, operands: &[Real], result: Real) {
        let (operation, known) =
            (Operation { symbol, operands: operands.to_vec(), result }, &mut self.shared.knowledge.operations);
        if self.shared.is_unbounded
            && operation.apply(1.0, 1.0).is_some()
            && known.len() < MOST_OPERATIONS
            && !known.contains(&operation)
        {
            known.push(operation);
        }
    }

    /// Two whole numbers, or the keys of two others, are compared.
    pub fn note_comparison(&mut self, (x, own): (Int, Scale), (y, its): (Int, Scale)) {
        if self.shared.is_unbounded {
            let limits = [(x, y, its), (y, x, own)]
                .map(|(key, other, scale)| Some((key, scale.value(self.terms.constant(other)?))));
            self.shared.knowledge.limits.extend(limits.into_iter().flatten());
            self.shared.knowledge.compared.push((x, y));
        }
    }

    fn limits(&mut self, x: Real) -> Vec<f64> {
        let negated = self.terms.scale(x.key, -1);
        let own = self.shared.knowledge.limits.iter().filter(|(key, _)| [x.key, negated].contains(key));
        own.map(|&(key, limit)| if key == x.key { limit } else { -limit }).collect()
    }

    /// The values on and beside the constants that `x` is compared with, and those that earlier lemmas gave it.
    fn bounds(&mut self, x: Real, derived: &[(Int, f64)], is_by_size: bool) -> Vec<f64> {
        let beside = |limit: f64| {
            [0, 1, -1].map(|step| x.scale.value((x.scale.key(limit) + step).clamp(-x.scale.top(), x.scale.top())))
        };
        let given = derived.iter().filter(|(key, _)| *key == x.key).map(|&(_, bound)| bound);
        let all: Vec<_> = match x.constant(self.terms) {
            Some(constant) => vec![constant],
            None => [0.0, 1.0].into_iter().chain(self.limits(x).into_iter().flat_map(beside)).chain(given).collect(),
        };
        let mut bounds = Vec::new();
        for bound in all.into_iter().map(|bound| if is_by_size { bound.abs() } else { bound }) {
            bounds.extend(
                (is_exact(x, bound) && !bounds.contains(&bound) && bounds.len() < MOST_BOUNDS).then_some(bound),
            );
        }
        bounds
    }

    pub(super) fn relate_operations(&mut self) {
        let operations = std::mem::take(&mut self.shared.knowledge.operations);
        for operation in operations.iter().rev() {
            for (position, &operand) in operation.operands.iter().enumerate() {
                let other = operation.operands.get(1 - position).map_or(Some(0.0), |other| other.constant(self.terms));
                let limits = self.limits(operation.result).into_iter();
                let undone = limits.filter_map(|limit| Some((operand.key, operation.undo(limit, other?, position))));
                self.shared.knowledge.limits.extend(undone.filter(|(_, limit)| limit.is_finite()));
            }
        }
        let (mut derived, count) = (Vec::new(), self.shared.knowledge.limits.len());
        for operation in &operations {
            self.relate(operation, &mut derived);
            // The lemmas' own comparisons are no limits.
            self.shared.knowledge.limits.truncate(count);
        }
    }

    fn relate(&mut self, operation: &Operation, derived: &mut Vec<(Int, f64)>) {
        let (is_by_size, first, last) =
            (operation.is_by_size(), operation.operands[0], operation.operands[operation.operands.len() - 1]);
        let [firsts, lasts] = [first, last].map(|operand| self.bounds(operand, derived, is_by_size));
        let [x, y, z] =
            [first, last, operation.result].map(|real| if is_by_size { real.abs(self.terms) } else { real });
        let is_quotient = matches!(operation.symbol, Uninterpreted::Arithmetic(BinaryOp::Div, _));
        for (comparison, opposite) in [(Comparison::Ge, Comparison::Le), (Comparison::Le, Comparison::Ge)] {
            let of_last = if is_quotient { opposite } else { comparison };
            let pairs = firsts.iter().flat_map(|&a| lasts.iter().map(move |&b| (a, b)));
            for (a, b) in pairs.filter(|(a, b)| first != last || a == b) {
                let Some(result) = operation.apply(a, b).filter(|&result| is_exact(z, result)) else { continue };
                let premises = [self.is_bounded(x, comparison, a), self.is_bounded(y, of_last, b), !z.nan];
                let conclusion = self.is_bounded(z, comparison, result);
                self.lemma(&premises, conclusion);
                derived.push((operation.result.key, result));
            }
            // Adding 0 or multiplying by 1 gives the other operand.
            let orders = [(x, y, of_last), (y, x, comparison)].into_iter().take(if is_quotient { 1 } else { 2 });
            for (kept, other, its) in orders
                .filter(|order| matches!(operation.symbol, Uninterpreted::Arithmetic(..)) && order.0.scale == z.scale)
            {
                let premises = [self.is_bounded(other, its, f64::from(u8::from(is_by_size))), !z.nan];
                let conclusion = self.compare_reals(comparison, z, kept);
                self.lemma(&premises, conclusion);
            }
        }
    }

    fn is_bounded(&mut self, x: Real, comparison: Comparison, bound: f64) -> Bool {
        let bound = Real::of_word(self.terms, Kind::Double, bound.to_bits());
        self.compare_reals(comparison, x, bound)
    }
}
