//! Uniform values: each number, letter, constant and length in range is equally likely. For a recursive class the
//! number of nodes is drawn first, and each node shares out the rest among its children.

use super::bounds::{Bounds, real};
use super::recipes::{Changer, Form, Maker, Recipe, Recipes, append};
use super::temporal;
use fastrand::Rng;
use partwise_java::ir::Word;
use partwise_java::{ClassId, Datum, Machine, Primitive, Program, RunBudget, Step, Type};
use partwise_solver::sampling::pick;

/// Past this many values in one input, what is still to come is as small as it can be.
pub const MAX_VALUES: u32 = 5_000;
/// How often arguments are drawn for constructors that refuse them.
const TRIES: u32 = 100;
/// How often a recursive value is drawn again because it came out smaller than its range allows.
const TRIES_FOR_SIZE: usize = 8;

pub struct Builder<'p> {
    pub random: Rng,
    machine: Machine<'p>,
    /// Whether a constructor has refused its arguments, so that each part must be tried as it is built.
    wary: bool,
    values_left: u32,
    tries_left: u32,
    /// Of the recursive value that is being built, so far.
    nodes: u32,
}

impl<'p> Builder<'p> {
    pub fn new(program: &'p Program, seed: u64) -> Self {
        let mut machine = Machine::new(program);
        machine.budget = RunBudget { steps: 100_000, depth: 2_000, memory: 1 << 18 };
        Self { random: Rng::with_seed(seed), machine, wary: false, values_left: 0, tries_left: 0, nodes: 0 }
    }

    pub fn program(&self) -> &'p Program {
        self.machine.program()
    }

    pub fn restart(&mut self, seed: u64) {
        self.random.seed(seed);
        self.wary = false;
    }

    pub fn draw(&mut self, recipes: &Recipes, recipe: usize) -> Option<Datum> {
        (self.values_left, self.tries_left) = (MAX_VALUES, TRIES);
        let datum = self.any(recipes, recipe)?;
        if self.wary || self.is_accepted(&datum, &recipes[recipe].ty) {
            return Some(datum);
        }
        self.wary = true;
        self.draw(recipes, recipe)
    }

    /// The object after as many steps as its range of lengths allows, less those that throw.
    pub fn changed(
        &mut self,
        made: Datum,
        recipe: &Recipe,
        changers: &[Changer],
        draw: &dyn Fn(&mut Self, usize) -> Option<Datum>,
    ) -> Datum {
        let (mut object, program) = (made.clone(), self.machine.program());
        let (made, mut steps) = match made {
            Datum::Changed(made, steps) => (*made, steps),
            made => (made, Vec::new()),
        };
        let class = made.made_class(program);
        let changers: Vec<_> = changers.iter().filter(|changer| Some(changer.class) == class).collect();
        // A step may add a node.
        let (low, high) = recipe.bounds.length;
        let high = if recipe.ends_in_null { high.saturating_sub(objects_in(program, &object, class)) } else { high };
        let count = if changers.is_empty() { 0 } else { self.random.u32(low.min(high)..=high) };
        for _ in 0..count {
            let Some(changer) = pick(&mut self.random, &changers) else { break };
            let Some(arguments) = changer.parts.iter().map(|&part| draw(self, part)).collect() else { continue };
            steps.push(Step { member: changer.member, arguments, may_throw: false });
            let next = Datum::Changed(Box::new(made.clone()), steps.clone());
            if self.is_accepted(&next, &recipe.ty) { object = next } else { _ = steps.pop() }
        }
        object
    }

    /// Whether the constructors in `datum` take their arguments.
    pub fn is_accepted(&mut self, datum: &Datum, ty: &Type) -> bool {
        !datum.any(&|part| matches!(part, Datum::Call(..))) || {
            self.machine.reset();
            self.machine.load(datum, ty).is_ok()
        }
    }

    pub fn primitive(&mut self, primitive: Primitive, bounds: &Bounds) -> Datum {
        if let Primitive::Float | Primitive::Double = primitive {
            let ((low, high), share) = (bounds.real, self.random.f64());
            return real(primitive, (low * (1.0 - share) + high * share).clamp(low, high));
        }
        let (low, high) = bounds.of(primitive);
        Datum::Primitive(primitive, self.random.i64(low..=high) as Word)
    }

    fn any(&mut self, recipes: &Recipes, recipe: usize) -> Option<Datum> {
        let (low, high) = recipes[recipe].bounds.length;
        let (outer, mut datum) = (self.nodes, None);
        for _ in 0..TRIES_FOR_SIZE {
            let size = match recipes[recipe].form {
                Form::Primitive(_) | Form::Big(_) | Form::Temporal(_) => 0,
                _ if self.values_left == 0 => 0,
                _ => self.random.u32(low.max(recipes[recipe].least.min(high))..=high),
            };
            self.nodes = 0;
            datum = self.sized(recipes, recipe, size);
            if self.nodes >= low || !recipes.is_recursive(recipe) || self.values_left == 0 {
                break;
            }
        }
        self.nodes = outer;
        datum
    }

    /// `size` is a collection's length, or the most nodes if the recipe is recursive.
    fn sized(&mut self, recipes: &Recipes, recipe: usize, size: u32) -> Option<Datum> {
        let spent = self.values_left == 0;
        self.values_left = self.values_left.saturating_sub(1);
        match &recipes[recipe].form {
            Form::Primitive(primitive) => Some(self.primitive(*primitive, &recipes[recipe].bounds)),
            Form::Big(big) => Some(big.draw(&recipes[recipe].bounds, &mut self.random)),
            Form::Temporal(kind) => {
                Some(temporal::draw(self.program(), *kind, &recipes[recipe].bounds, &mut self.random))
            }
            Form::Collection(collection, parts) => {
                let mut datum = collection.empty();
                let mut left = if parts.iter().all(|&part| recipes[part].can_be_built()) { size } else { 0 };
                let mut repeats_left = 4 * size;
                let is_recursive = recipes.is_recursive(recipe);
                let least =
                    if is_recursive { parts.iter().map(|&part| recipes[part].least).fold(1, u32::max) } else { 1 };
                while left >= least {
                    let nodes = if is_recursive { self.random.u32(least..=left) } else { 1 };
                    let mut element = self.parts(recipes, recipe, parts, nodes)?.into_iter();
                    if append(&mut datum, element.next()?, element.next()) || repeats_left == 0 {
                        left -= nodes;
                    } else {
                        repeats_left -= 1;
                    }
                }
                Some(datum)
            }
            Form::Choice(_) if spent || (size == 0 && recipes[recipe].ends_in_null) => Some(Datum::Null),
            Form::Choice(makers) => self.object(recipes, recipe, makers, size),
        }
    }

    fn object(&mut self, recipes: &Recipes, recipe: usize, makers: &[Maker], size: u32) -> Option<Datum> {
        let branches = |maker: &Maker| maker.parts().iter().any(|&part| recipes.leads_back(recipe, part));
        let usable: Vec<_> = makers.iter().filter(|maker| recipes.height_of(maker).is_some()).collect();
        let size = size.max(recipes[recipe].least);
        let fits = |maker: &&Maker| recipes.least_of(recipe, maker) <= size;
        let fills = |maker: &&Maker| branches(maker) && size > 0 || recipes.least_of(recipe, maker) == size;
        let mut suitable: Vec<_> = usable.iter().copied().filter(fits).filter(fills).collect();
        if suitable.is_empty() {
            suitable.extend(usable.into_iter().filter(fits));
        }
        let before = self.nodes;
        loop {
            let maker = *pick(&mut self.random, &suitable)?;
            let own = recipes.nodes_of(recipe, maker);
            self.nodes = before + own;
            let datum = maker.make(self.parts(recipes, recipe, maker.parts(), size - own)?);
            if !self.wary || self.is_accepted(&datum, &recipes[recipe].ty) {
                return Some(datum);
            }
            self.tries_left = self.tries_left.checked_sub(1)?;
        }
    }

    /// Shares `nodes` out among the parts that lead back to `whole`. What one of them leaves goes to the next.
    fn parts(&mut self, recipes: &Recipes, whole: usize, parts: &[usize], nodes: u32) -> Option<Vec<Datum>> {
        let (end, mut built) = (self.nodes + nodes, Vec::with_capacity(parts.len()));
        for (at, &part) in parts.iter().enumerate() {
            built.push(if recipes.leads_back(whole, part) {
                let later = parts[at + 1..].iter().filter(|&&later| recipes.leads_back(whole, later));
                let reserved = later.map(|&later| recipes[later].least).reduce(u32::saturating_add);
                let most = end.saturating_sub(self.nodes).saturating_sub(reserved.unwrap_or(0));
                let share =
                    if reserved.is_some() { self.random.u32(recipes[part].least.min(most)..=most) } else { most };
                self.sized(recipes, part, share)?
            } else {
                self.any(recipes, part)?
            });
        }
        Some(built)
    }
}

fn objects_in(program: &Program, datum: &Datum, class: Option<ClassId>) -> u32 {
    let within: u32 = datum.parts().into_iter().map(|part| objects_in(program, part, class)).sum();
    within + u32::from(class.is_some() && datum.made_class(program) == class)
}
