//! Type-directed values. Round 0 holds the atoms: a few numbers and letters, constants, and what is empty. Each later
//! round applies constructors to values of earlier rounds; a collection's constructor adds one element. The first try
//! of a round takes the largest values, so that the longest length allowed is reached.
//!
//! A pool serves a limited number of inputs and is then grown anew, with other atoms.

use super::bounds::real;
use super::recipes::{Form, Recipe, Recipes, append};
use super::temporal;
use super::uniform::{Builder, MAX_VALUES};
use fastrand::Rng;
use partwise_java::ir::Word;
use partwise_java::{Datum, Primitive, Type};
use partwise_solver::sampling::{one_in, pick};

const RANDOM_ATOMS: usize = 3;
const NEW_PER_ROUND: usize = 3;
const TRIES_PER_ROUND: usize = 12;
const INPUTS_PER_ROUND: u32 = 4;
/// An input of a reference type is `null` once in so many times.
const NULL_ONE_IN: u32 = 20;

#[derive(Clone, Debug)]
pub struct Value {
    pub datum: Datum,
    pub round: u32,
    /// What the range of lengths limits: elements, or the nodes of a recursive class.
    size: u32,
    /// The number of values in it.
    weight: u32,
}

/// The values of one type, in the order in which they were made.
#[derive(Clone, Debug)]
pub struct TypeValues {
    pub ty: Type,
    pub values: Vec<Value>,
}

#[derive(Default)]
pub struct Pool {
    /// One for each recipe.
    pub by_type: Vec<TypeValues>,
    turns_left: u32,
}

impl Pool {
    pub fn grow(recipes: &Recipes, builder: &mut Builder) -> Pool {
        let of_type = |recipe: &Recipe| TypeValues { ty: recipe.ty.clone(), values: Vec::new() };
        let rounds = (0..recipes.len()).map(|recipe| rounds_needed(recipes, recipe)).max().unwrap_or(0);
        let mut pool =
            Pool { by_type: recipes.iter().map(of_type).collect(), turns_left: INPUTS_PER_ROUND * (rounds + 1) };
        for (index, recipe) in recipes.iter().enumerate() {
            for datum in atoms(recipe, builder) {
                let size = u32::from(recipe.ends_in_null && matches!(datum, Datum::Call(..)));
                if size <= recipe.bounds.length.1 {
                    pool.add(index, Value { datum, round: 0, size, weight: 1 }, builder);
                }
            }
        }
        for round in 1..=rounds {
            let earlier: Vec<usize> = pool.by_type.iter().map(|of_type| of_type.values.len()).collect();
            for recipe in 0..recipes.len() {
                for attempt in 0..TRIES_PER_ROUND {
                    let mut source = Earlier { pool: &pool, counts: &earlier, largest: attempt == 0, builder };
                    if let Some(value) = source.construct(recipes, recipe, round) {
                        pool.add(recipe, value, builder);
                    }
                    if pool.by_type[recipe].values.len() == earlier[recipe] + NEW_PER_ROUND {
                        break;
                    }
                }
            }
        }
        pool
    }

    fn add(&mut self, recipe: usize, value: Value, builder: &mut Builder) {
        let of_type = &mut self.by_type[recipe];
        let is_new = of_type.values.iter().all(|known| known.weight != value.weight || known.datum != value.datum);
        if is_new && builder.is_accepted(&value.datum, &of_type.ty) {
            of_type.values.push(value);
        }
    }

    /// Whether the pool may serve one more list of inputs.
    pub fn take_turn(&mut self) -> bool {
        let any_left = self.turns_left > 0;
        self.turns_left = self.turns_left.saturating_sub(1);
        any_left
    }

    pub fn draw(&self, recipes: &Recipes, recipe: usize, random: &mut Rng) -> Option<Datum> {
        let Recipe { ty, bounds, ends_in_null, .. } = &recipes[recipe];
        if ty.is_reference() && !ends_in_null && one_in(random, NULL_ONE_IN) {
            return Some(Datum::Null);
        }
        let values = &self.by_type[recipe].values;
        let least = values.iter().map(|value| value.size).max()?.min(bounds.length.0);
        let long_enough: Vec<_> = values.iter().filter(|value| value.size >= least).collect();
        pick(random, &long_enough).map(|value| value.datum.clone())
    }
}

fn rounds_needed(recipes: &Recipes, index: usize) -> u32 {
    let recipe = &recipes[index];
    let (longest, height) = (recipe.bounds.length.1, recipe.height.unwrap_or(0));
    match &recipe.form {
        Form::Collection(_, parts) => {
            longest + parts.iter().filter_map(|&part| recipes[part].height).max().unwrap_or(0)
        }
        Form::Choice(_) if recipes.is_recursive(index) => {
            // A level takes two rounds where the children first go into a list or the like.
            let is_between =
                |other| other != index && recipes.leads_back(index, other) && recipes.leads_back(other, index);
            (1 + u32::from((0..recipes.len()).any(is_between))) * longest + height
        }
        Form::Choice(makers) if makers.iter().any(|maker| !maker.parts().is_empty()) => height + 3,
        _ => 0,
    }
}

fn atoms(recipe: &Recipe, builder: &mut Builder) -> Vec<Datum> {
    match &recipe.form {
        &Form::Primitive(primitive) => {
            let (low, high) = recipe.bounds.of(primitive);
            let usual: &[i64] = if primitive == Primitive::Char { &['a' as i64, ' ' as i64] } else { &[-1, 0, 1] };
            let in_range = |&number: &i64| match primitive {
                Primitive::Float | Primitive::Double => {
                    let (low, high) = recipe.bounds.real;
                    (low..=high).contains(&(number as f64)).then(|| real(primitive, number as f64))
                }
                _ => (low..=high).contains(&number).then_some(Datum::Primitive(primitive, number as Word)),
            };
            let random = (0..RANDOM_ATOMS).map(|_| builder.primitive(primitive, &recipe.bounds));
            usual.iter().filter_map(in_range).chain(random).collect()
        }
        Form::Big(big) => {
            let (low, high) = recipe.bounds.real;
            let usual = [-1, 0, 1, 1].into_iter().filter(|&number| (low..=high).contains(&(number as f64)));
            let mut atoms: Vec<_> = usual.map(|number| big.padded(number, 0, &mut builder.random)).collect();
            atoms.extend((0..RANDOM_ATOMS).map(|_| big.draw(&recipe.bounds, &mut builder.random)));
            atoms
        }
        &Form::Temporal(kind) => {
            let program = builder.program();
            let random = (0..RANDOM_ATOMS).map(|_| temporal::draw(program, kind, &recipe.bounds, &mut builder.random));
            temporal::usual(program, kind, &recipe.bounds).into_iter().chain(random).collect()
        }
        Form::Collection(collection, _) => vec![collection.empty()],
        Form::Choice(makers) => {
            let constants = makers.iter().filter(|maker| maker.parts().is_empty()).map(|maker| maker.make(Vec::new()));
            constants.chain(recipe.ends_in_null.then_some(Datum::Null)).collect()
        }
    }
}

/// Picks among the values of earlier rounds.
struct Earlier<'a, 'p> {
    pool: &'a Pool,
    counts: &'a [usize],
    /// The next value that a larger one is built on is the largest that there is.
    largest: bool,
    builder: &'a mut Builder<'p>,
}

impl<'a> Earlier<'a, '_> {
    fn take(&mut self, recipe: usize, to_build_on: bool) -> Option<&'a Value> {
        let values = &self.pool.by_type[recipe].values[..self.counts[recipe]];
        if to_build_on && std::mem::take(&mut self.largest) {
            return values.iter().max_by_key(|value| value.size);
        }
        pick(&mut self.builder.random, values)
    }

    fn construct(&mut self, recipes: &Recipes, recipe: usize, round: u32) -> Option<Value> {
        let mut value = Value { datum: Datum::Null, round, size: 0, weight: 1 };
        let parts = |this: &mut Self, value: &mut Value, parts: &[usize]| -> Option<Vec<Datum>> {
            let taken = parts.iter().map(|&part| {
                let branches = recipes.leads_back(recipe, part);
                let taken = this.take(part, branches)?;
                value.size += if branches { taken.size } else { 0 };
                value.weight += taken.weight;
                Some(taken.datum.clone())
            });
            taken.collect()
        };
        match &recipes[recipe].form {
            Form::Primitive(_) | Form::Big(_) | Form::Temporal(_) => return None,
            Form::Collection(_, element) => {
                // Children come singly half of the time, or deep trees would be rare.
                let is_single = recipes.is_recursive(recipe) && self.builder.random.bool();
                let shorter =
                    if is_single { self.pool.by_type[recipe].values.first()? } else { self.take(recipe, true)? };
                value = Value { round, ..shorter.clone() };
                let mut element = parts(self, &mut value, element)?.into_iter();
                value.size = value.size.max(shorter.size + 1);
                append(&mut value.datum, element.next()?, element.next()).then_some(())?;
            }
            Form::Choice(makers) => {
                let maker = pick(&mut self.builder.random, makers)?;
                value.size = recipes.nodes_of(recipe, maker);
                value.datum = maker.make(parts(self, &mut value, maker.parts())?);
            }
        }
        (value.size <= recipes[recipe].bounds.length.1.max(recipes[recipe].least) && value.weight <= MAX_VALUES)
            .then_some(value)
    }
}
