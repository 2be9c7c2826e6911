//! Default ranges that reach a model's assumption: the bounds that it implies for each number, letter and length.

use super::{Bounds, Inputs, MAX_LENGTH, ValueStrategy};
use crate::conditions::partition::{Domain, Formula, InputFinder, Membership, Quantity};
use partwise_java::ir::Comparison;
use partwise_java::{Expression, Machine, Primitive};
use partwise_solver::logic::Budget;
use std::rc::Rc;

/// The usual ranges stay if `ENOUGH` of `TRIED` uniform inputs satisfy the assumption.
const ENOUGH: usize = 20;
const TRIED: usize = 200;
const STEPS_PER_TRY: u64 = 20_000;
/// The solver's work for one end of a range.
const BUDGET: Budget = Budget(1_000_000);
/// A `float` or `double` is bounded to the nearest thousandth.
const STEPS_IN_ONE: i64 = 1_000;
/// A bound beyond this number of steps counts as none.
const FARTHEST: i64 = 1_000_000_000_000_000_000;

/// By the names of inputs, and written as a user would write them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assumed {
    pub values: Vec<(String, String)>,
    pub lengths: Vec<(String, String)>,
}

impl Assumed {
    /// Empty where the usual ranges will do. A bound is as tight as the solver can prove.
    pub fn of(domain: &Domain) -> Assumed {
        let mut assumed = Assumed::default();
        if domain.assume.is_none() || is_within_reach(domain) {
            return assumed;
        }
        for measure in domain.measures() {
            let input = &domain.inputs[measure.input];
            let primitive = input.ty.unboxed();
            let steps = if primitive.is_some_and(|own| own.range().is_none()) { STEPS_IN_ONE } else { 1 };
            let range = Axis { domain, measure: &measure, steps }.range(primitive);
            let list = if primitive.is_some() { &mut assumed.values } else { &mut assumed.lengths };
            list.extend(range.map(|range| (input.name.clone(), range)));
        }
        assumed
    }
}

fn is_within_reach(domain: &Domain) -> bool {
    let usual: Vec<_> = domain.types().into_iter().map(|ty| (ty, Bounds::default())).collect();
    let Ok(mut inputs) = Inputs::new(&domain.program, &usual, ValueStrategy::Uniform, 0) else { return true };
    let mut machine = Machine::new(&domain.program);
    machine.budget.steps = STEPS_PER_TRY;
    let inside = (0..TRIED).filter_map(|_| inputs.draw()).filter(|input| domain.is_inside(&mut machine, input));
    inside.take(ENOUGH).count() == ENOUGH
}

/// One measure of the inputs, in whole steps.
struct Axis<'a> {
    domain: &'a Domain,
    measure: &'a Quantity,
    /// How many make one.
    steps: i64,
}

impl Axis<'_> {
    /// `primitive` is `None` for a length. Gives nothing if the assumption leaves all of the usual range, or
    /// has no input.
    fn range(&self, primitive: Option<Primitive>) -> Option<String> {
        let usual = Bounds::default();
        let ((first, last), (least, greatest)) = match primitive {
            None => ((usual.length.0.into(), usual.length.1.into()), (0, MAX_LENGTH.into())),
            Some(own) => match own.range() {
                Some(limits) => (usual.of(own), limits),
                None => ((usual.whole.0 * self.steps, usual.whole.1 * self.steps), (-FARTHEST, FARTHEST)),
            },
        };
        let (least, greatest) = (least.max(-FARTHEST), greatest.min(FARTHEST));
        // An end that the assumption leaves open lies as far from the other as the usual range goes above zero.
        let (low, high) = match (self.end(-1, -least, -greatest), self.end(1, greatest, least)) {
            (low, high) if low.is_none_or(|low| low <= first) && high.is_none_or(|high| high >= last) => return None,
            (Some(low), Some(high)) if low > high => return None,
            (Some(low), Some(high)) => (low, high),
            (Some(low), None) => (low, (low.max(0) + last).min(greatest)),
            (None, high) => ((high?.min(0) - last).max(least), high?),
        };
        let written = |end: i64| match primitive {
            Some(Primitive::Char) => char::from_u32(end as u32).map(|letter| format!("'{letter}'")),
            _ => Some(self.number(end)),
        };
        Some(format!("{}..{}", written(low)?, written(high)?))
    }

    fn number(&self, position: i64) -> String {
        if self.steps == 1 { position.to_string() } else { (position as f64 / self.steps as f64).to_string() }
    }

    /// The position that no input passes in the direction of `sign`; `None` if inputs may go on to `limit`. It is
    /// not before `start`. Both of these are multiplied by `sign`.
    fn end(&self, sign: i64, limit: i64, start: i64) -> Option<i64> {
        let mut budget = BUDGET;
        if !self.is_bound(sign, limit - 1, &mut budget) {
            return None;
        }
        let (mut passed, mut end) = (start - 1, limit - 1);
        while end - passed > 1 {
            // Bounds are mostly small, so the search spreads from zero before it halves.
            let middle =
                (passed + (end - passed) / 2).clamp(end.min(-1).saturating_mul(16), passed.max(1).saturating_mul(16));
            *(if self.is_bound(sign, middle, &mut budget) { &mut end } else { &mut passed }) = middle;
        }
        (end < limit - 1).then_some(sign * end)
    }

    /// Whether the solver shows that no input inside the assumption lies beyond `sign * position`.
    fn is_bound(&self, sign: i64, position: i64, budget: &mut Budget) -> bool {
        let (beyond, suffix) =
            (if sign > 0 { Comparison::Gt } else { Comparison::Lt }, if self.steps == 1 { 'L' } else { 'd' });
        let Ok(bound) = Expression::parse(&format!("{}{suffix}", self.number(sign * position))) else { return false };
        let text = String::from(Expression::primary(&self.measure.text).compare(beyond, &bound));
        let mut program = (*self.domain.program).clone();
        let Ok(condition) = program.add_condition(&text, &self.domain.inputs, None) else { return false };
        let (program, characteristics) = (Rc::new(program), vec![vec![Membership::When(condition)]]);
        let domain = Domain { program, characteristics, given: Default::default(), ..self.domain.clone() };
        budget
            .lend(BUDGET.0 / 8, |budget| InputFinder::new(domain).decide(&Formula::inside(&[(0, 0)]), budget))
            .is_impossible()
    }
}
