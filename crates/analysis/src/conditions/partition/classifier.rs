//! Runs a domain's conditions on inputs.

use super::{Cell, ConditionResult, Domain, Membership};
use partwise_java::{Datum, Machine, MethodId};
use partwise_solver::search::{Distance, Evaluator};

/// The interpreter's steps for one condition, and for all that one classifier runs.
const CONDITION_STEPS: u64 = 5_000_000;
pub const ALL_STEPS: u64 = 12_000_000;
/// The steps for one condition once those are used up.
const LAST_STEPS: u64 = 1_000;

/// Says which blocks an input is in. Once it has used [`ALL_STEPS`], each further condition gets only a few.
pub struct Classifier<'a> {
    domain: &'a Domain,
    pub machine: Machine<'a>,
    pub steps: u64,
}

impl<'a> Classifier<'a> {
    pub fn new(domain: &'a Domain) -> Self {
        Self { domain, machine: Machine::new(&domain.program), steps: 0 }
    }

    /// `None` if the condition gives no answer in time.
    fn holds(&mut self, condition: MethodId, input: &[Datum]) -> Option<bool> {
        self.machine.budget.steps = ALL_STEPS.saturating_sub(self.steps).clamp(LAST_STEPS, CONDITION_STEPS);
        let result = ConditionResult::of(self.machine.run(condition, input));
        self.steps += self.machine.total_steps() + 20;
        result.truth()
    }

    pub fn is_inside(&mut self, input: &[Datum]) -> bool {
        self.domain.assume.is_none_or(|assume| self.holds(assume, input) == Some(true))
    }

    /// Whether the input is in a block. One without a condition holds anything.
    pub fn is_in(&mut self, (column, block): Cell, input: &[Datum]) -> Option<bool> {
        match self.domain.characteristics[column][usize::from(block)] {
            Membership::Label => Some(true),
            Membership::When(condition) => self.holds(condition, input),
            Membership::Otherwise => self
                .domain
                .conditions(column)
                .try_fold(true, |none, condition| Some(none && !self.holds(condition, input)?)),
        }
    }

    pub fn accepts(&mut self, wanted: &[(Cell, bool)], input: &[Datum]) -> bool {
        self.is_inside(input) && wanted.iter().all(|&(cell, inside)| self.is_in(cell, input) == Some(inside))
    }

    /// The blocks with a condition that the input is in.
    pub fn blocks(&mut self, column: usize, input: &[Datum]) -> Option<Vec<u16>> {
        let mut blocks = Vec::new();
        for cell in self.domain.meaningful(column) {
            blocks.extend(self.is_in(cell, input)?.then_some(cell.1));
        }
        Some(blocks)
    }

    /// How far the input is from being outside a block, and from being inside it.
    pub fn distances(&mut self, (column, block): Cell, input: &[Datum], evaluator: &mut Evaluator) -> [Distance; 2] {
        let always = [Distance::of(1.0), Distance::ZERO];
        match self.domain.characteristics[column][usize::from(block)] {
            Membership::Label => always,
            Membership::When(condition) => evaluator.condition(&mut self.machine, condition, input),
            Membership::Otherwise => self.domain.conditions(column).fold(always, |[outside, inside], condition| {
                match evaluator.condition(&mut self.machine, condition, input) {
                    [Distance { amount: f64::INFINITY, .. }, _] => [Distance::INVALID; 2],
                    _ if inside.amount == f64::INFINITY => [Distance::INVALID; 2],
                    [fails, holds] => [outside.or(holds), inside.and(fails)],
                }
            }),
        }
    }
}
