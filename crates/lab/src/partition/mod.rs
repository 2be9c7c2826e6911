//! What blocks mean: whether they form a partition, which combinations have no input, and inputs for the others.

mod boundaries;
mod check;
mod domain;
mod inference;
mod measure;
mod reads;
mod values;

pub use boundaries::Boundaries;
pub use check::Counterexample;
pub use domain::{Cell, Domain, Given, Holding, Membership};
pub use inference::{Clash, Inference};
pub use measure::Measure;
pub use values::RowInput;

use crate::{
    logic::{Bool, Budget, Terms},
    solver::{Finding, Goal, Solver},
    symbolic::{Truth, World},
};
use partwise_java::{Datum, Machine, MethodId};
use std::{collections::BTreeMap, rc::Rc};

/// The interpreter's steps for one condition, and for all the inputs that one question tries.
const CONDITION_STEPS: u64 = 5_000_000;
const QUESTION_STEPS: u64 = 12_000_000;
/// The steps for one condition once those are used up.
const LAST_STEPS: u64 = 1_000;
/// So many of the interpreter's steps count as one of the solver's.
const STEPS_PER_UNIT: u64 = 8;

/// A domain with what the solver has learnt about it.
pub struct Analysis {
    domain: Rc<Domain>,
    solver: Solver,
    /// Solvers for which some inputs have the user's values.
    pinned: BTreeMap<Vec<Option<MethodId>>, Solver>,
}

/// Runs conditions on inputs, and grows impatient when that has taken long.
struct Judge<'a> {
    domain: &'a Domain,
    machine: Machine<'a>,
    steps: u64,
    patience: u64,
}

impl<'a> Judge<'a> {
    fn new(domain: &'a Domain) -> Self {
        Self { domain, machine: Machine::new(&domain.program), steps: 0, patience: QUESTION_STEPS }
    }

    /// Lets `work` use a judge whose steps come out of the solver's budget.
    fn within<T>(domain: &'a Domain, budget: &mut Budget, work: impl FnOnce(&mut Self, &mut Budget) -> T) -> T {
        let mut judge =
            Self { patience: QUESTION_STEPS.min(budget.0.saturating_mul(STEPS_PER_UNIT)), ..Self::new(domain) };
        let result = work(&mut judge, budget);
        budget.spend((judge.steps / STEPS_PER_UNIT) as usize);
        result
    }

    /// `None` if the condition gives no answer in time.
    fn holds(&mut self, condition: MethodId, input: &[Datum]) -> Option<bool> {
        self.machine.budget.steps = self.patience.saturating_sub(self.steps).clamp(LAST_STEPS, CONDITION_STEPS);
        let holding = Holding::of(self.machine.run(condition, input));
        self.steps += self.machine.steps() + 20;
        holding.truth()
    }

    fn is_inside(&mut self, input: &[Datum]) -> bool {
        self.domain.assume.is_none_or(|assume| self.holds(assume, input) == Some(true))
    }

    /// Whether the input is in a block. One without a condition holds anything.
    fn is_in(&mut self, (column, block): Cell, input: &[Datum]) -> Option<bool> {
        match self.domain.characteristics[column][usize::from(block)] {
            Membership::Label => Some(true),
            Membership::When(condition) => self.holds(condition, input),
            Membership::Otherwise => self
                .domain
                .conditions(column)
                .try_fold(true, |none, condition| Some(none && !self.holds(condition, input)?)),
        }
    }

    fn accepts(&mut self, wanted: &[(Cell, bool)], input: &[Datum]) -> bool {
        self.is_inside(input) && wanted.iter().all(|&(cell, inside)| self.is_in(cell, input) == Some(inside))
    }

    /// The blocks with a condition that the input is in.
    fn blocks(&mut self, column: usize, input: &[Datum]) -> Option<Vec<u16>> {
        let mut blocks = Vec::new();
        for cell in self.domain.meaningful(column) {
            blocks.extend(self.is_in(cell, input)?.then_some(cell.1));
        }
        Some(blocks)
    }
}

impl Domain {
    fn truth(&self, world: &mut World, (column, block): Cell) -> Truth {
        let always = Truth { holds: Bool::TRUE, sure: Bool::TRUE, is_guessed: false };
        match self.characteristics[column][usize::from(block)] {
            Membership::Label => always,
            Membership::When(condition) => world.condition(condition),
            Membership::Otherwise => self.conditions(column).fold(always, |none, condition| {
                let other = world.condition(condition);
                let (holds, sure) = (world.terms.and(none.holds, !other.holds), world.terms.and(none.sure, other.sure));
                Truth { holds, sure, is_guessed: none.is_guessed || other.is_guessed }
            }),
        }
    }

    /// The goal's parts are what `parts` makes of the cells' conditions, and last the assumption.
    fn goal(&self, world: &mut World, cells: &[Cell], parts: impl FnOnce(&mut Terms, Vec<Bool>) -> Vec<Bool>) -> Goal {
        let mut truths: Vec<_> = cells.iter().map(|&cell| self.truth(world, cell)).collect();
        let mut parts = parts(&mut world.terms, truths.iter().map(|truth| truth.holds).collect());
        if let Some(assumed) = self.assume.map(|assume| world.condition(assume)) {
            parts.push(assumed.holds);
            truths.push(assumed);
        }
        Goal { parts, sure: world.terms.all(truths.iter().map(|truth| truth.sure)) }
    }

    fn goal_for(&self, world: &mut World, wanted: &[(Cell, bool)]) -> Goal {
        let cells: Vec<_> = wanted.iter().map(|&(cell, _)| cell).collect();
        self.goal(world, &cells, |_, holds| {
            holds.iter().zip(wanted).map(|(holds, &(_, inside))| holds.is(inside)).collect()
        })
    }

    fn find(&self, solver: &mut Solver, wanted: &[(Cell, bool)], budget: &mut Budget) -> Finding {
        Judge::within(self, budget, |judge, budget| {
            solver.find(&mut |world| self.goal_for(world, wanted), &mut |input| judge.accepts(wanted, input), budget)
        })
    }
}

fn inside(cells: &[Cell]) -> Vec<(Cell, bool)> {
    cells.iter().map(|&cell| (cell, true)).collect()
}

impl Analysis {
    pub fn new(domain: Domain) -> Self {
        Self {
            solver: Solver::new(domain.program.clone(), domain.types()),
            domain: Rc::new(domain),
            pinned: BTreeMap::new(),
        }
    }

    pub fn domain(&self) -> &Rc<Domain> {
        &self.domain
    }

    /// The smallest input of the domain that is in each block marked true and in none marked false.
    pub fn find(&mut self, wanted: &[(Cell, bool)], budget: &mut Budget) -> Finding {
        self.domain.find(&mut self.solver, wanted, budget)
    }

    /// Whether there is such an input.
    pub fn decide(&mut self, wanted: &[(Cell, bool)], budget: &mut Budget) -> Finding<()> {
        let domain = &*self.domain;
        Judge::within(domain, budget, |judge, budget| {
            let confirm = &mut |input: &[Datum]| judge.accepts(wanted, input);
            self.solver.decide(&mut |world| domain.goal_for(world, wanted), confirm, &mut |_, _| {}, budget)
        })
    }
}
