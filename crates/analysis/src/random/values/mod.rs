//! Random inputs for a method: uniform over ranges, type-directed, or from a generator method of the user's.
//!
//! Only fixed-width draws are used, so a seed gives the same inputs on every platform.

mod assumed;
mod big;
mod bounds;
mod generator;
mod links;
mod path;
mod pool;
mod ranges;
mod recipes;
mod step_budget;
mod temporal;
mod uniform;

pub use assumed::Assumed;
pub use bounds::real;
pub use bounds::{Bounds, MAX_LENGTH};
pub use generator::Generator;
pub use path::path_condition;
pub use pool::TypeValues;
pub use ranges::Ranges;
pub use step_budget::FEWEST_STEPS;
pub use step_budget::StepBudget;

use partwise_java::{Datum, Program, Type};
use pool::Pool;
use recipes::{Changer, Recipes};
use serde::{Deserialize, Serialize};
use uniform::Builder;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ValueStrategy {
    /// Every number, letter and length in range is equally likely.
    Uniform,
    /// Atoms first, then constructors over what exists, round by round.
    Typed,
}

const TRIES_FOR_RECEIVER: usize = 20;

/// An endless stream of argument lists.
pub struct Inputs<'p> {
    recipes: Recipes,
    /// The recipe of each input.
    roots: Vec<usize>,
    /// For each input, the steps that may be taken on it once it is made.
    changers: Vec<Vec<Changer>>,
    has_receiver: bool,
    strategy: ValueStrategy,
    builder: Builder<'p>,
    pool: Pool,
}

impl<'p> Inputs<'p> {
    /// Fails with the position of an input whose type has no values that can be built.
    pub fn new(
        program: &'p Program,
        inputs: &[(Type, Bounds)],
        strategy: ValueStrategy,
        seed: u64,
    ) -> Result<Self, usize> {
        let (recipes, roots) = Recipes::of(program, inputs);
        match roots.iter().position(|&root| !recipes[root].can_be_built()) {
            Some(input) => Err(input),
            None => {
                let (builder, (changers, has_receiver, pool)) = (Builder::new(program, seed), Default::default());
                Ok(Self { recipes, roots, changers, has_receiver, strategy, builder, pool })
            }
        }
    }

    /// From now on an input that is an object also has some of its methods called. A receiver is never null.
    pub fn with_calls(mut self, program: &Program, has_receiver: bool) -> Self {
        let each =
            (0..).zip(&self.roots).map(|(at, &root)| self.recipes.add_changers(program, root, has_receiver && at == 0));
        (self.changers, self.has_receiver) = (each.collect(), has_receiver);
        self
    }

    /// Starts afresh, as if newly made with this seed.
    pub fn restart(&mut self, seed: u64) {
        self.builder.restart(seed);
        self.pool = Pool::default();
    }

    /// `None` if the constructors of some input refused every try.
    pub fn draw(&mut self) -> Option<Vec<Datum>> {
        let Self { recipes, roots, builder, pool, strategy, .. } = self;
        if *strategy == ValueStrategy::Typed && !pool.take_turn() {
            *pool = Pool::grow(recipes, builder);
        }
        let draw = |builder: &mut Builder, recipe: usize| match strategy {
            ValueStrategy::Uniform => builder.draw(recipes, recipe),
            ValueStrategy::Typed => pool.draw(recipes, recipe, &mut builder.random),
        };
        let each = roots.iter().enumerate().map(|(at, &root)| {
            let may_be_null = at > 0 || !self.has_receiver;
            let mut tries = std::iter::repeat_with(|| draw(builder, root)).take(TRIES_FOR_RECEIVER);
            let made = tries.find(|made| may_be_null || *made != Some(Datum::Null))??;
            let changers = self.changers.get(at).map_or(&[][..], Vec::as_slice);
            Some(builder.changed(made, &recipes[root], changers, &draw))
        });
        each.collect()
    }

    /// The pool that the latest type-directed inputs came from.
    pub fn pool(&self) -> &[TypeValues] {
        &self.pool.by_type
    }
}
