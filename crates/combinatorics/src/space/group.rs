//! A connected group of rules: columns that depend on each other and on no others.

use std::cell::{OnceCell, RefCell};

use num_bigint::BigUint;

use super::Space;
use super::counter::Counter;
use super::diagram::{Diagram, build, diagram_order};
use super::sat::Sat;
use super::sieve::Sieve;
use crate::{Block, Error, FREE, Rule, Table};

/// Steps for the first try at a diagram, beyond those that reading the rules takes.
pub(crate) const DIAGRAM_WORK: i64 = 1_000_000;
/// A last try, for counting, may take this many times more.
const COUNTING_FACTOR: i64 = 32;
/// Diagram operations recurse once for each level.
const MAX_LEVELS: usize = 2_000;

/// The moves that a search for nearest rows tries before the SAT solver does, and where any near row will do.
const NEAREST_TRIES: usize = 300_000;
const QUICK_NEAREST_TRIES: usize = 500;
/// The most columns among which the SAT solver looks for nearest rows. With more it would rarely finish.
const MAX_SOLVER_COLUMNS: usize = 150;

/// The method that counts the rows of a group that has no diagram.
enum Counting {
    Counter(Box<RefCell<Counter>>),
    Sieve(RefCell<Sieve>),
    Diagram(Diagram),
    Unknown,
}

/// The means for a group whose diagram would blow up, each made when it is first needed.
#[derive(Default)]
struct Fallback {
    solver: RefCell<Option<Sat>>,
    counting: OnceCell<Counting>,
}

pub(super) struct Group {
    /// Ascending.
    pub columns: Vec<usize>,
    /// The numbers of its rules.
    pub rules: Vec<usize>,
    /// The columns in the diagram's order.
    order: Vec<usize>,
    pub diagram: Option<Diagram>,
    fallback: OnceCell<Box<Fallback>>,
}

impl Group {
    /// `space` need have only its sizes, rules and scopes.
    pub fn new(space: &Space, (columns, rules): (Vec<usize>, Vec<usize>), work: i64) -> Self {
        let scopes = || rules.iter().map(|&rule| &space.scopes[rule][..]).collect::<Vec<_>>();
        // Ordering takes the square of the columns in short steps.
        let order = match (6..=MAX_LEVELS).contains(&columns.len()) && (columns.len().pow(2) as i64) < 8 * work {
            true => diagram_order(space.sizes.len(), &columns, &scopes()),
            false => columns.clone(),
        };
        let mut group = Self { columns, rules, order, diagram: None, fallback: OnceCell::new() };
        group.diagram = group.build_diagram(space, work);
        group
    }

    /// Whether its questions cost more than a pass over a small diagram.
    pub fn is_large(&self) -> bool {
        !self.diagram.as_ref().is_some_and(Diagram::is_small)
    }

    fn rules<'a>(&self, space: &'a Space) -> Vec<&'a Rule> {
        self.rules.iter().map(|&rule| &space.rules[rule]).collect()
    }

    fn build_diagram(&self, space: &Space, work: i64) -> Option<Diagram> {
        let (rules, mut reading) = (self.rules(space), 0);
        rules.iter().for_each(|rule| rule.for_each_term(&mut |column, _| reading += 4 * space.sizes[column] as i64));
        let work = work + reading.min(50 * work);
        (work > 0 && self.order.len() <= MAX_LEVELS).then(|| build(&space.sizes, &self.order, &rules, work))?
    }

    fn build_solver(&self, space: &Space) -> Sat {
        let mut solver = Sat::new(&space.sizes, &self.columns);
        self.rules(space).into_iter().for_each(|rule| solver.require(rule, true, None));
        solver
    }

    /// Makes the SAT solver forget the questions that it has answered.
    pub fn restart(&self) {
        self.fallback.get().inspect(|fallback| *fallback.solver.borrow_mut() = None);
    }

    /// Makes `whole` valid in this group's columns and in agreement with `partial` there, if that is possible.
    pub fn complete(&self, space: &Space, partial: &[Block], whole: &mut [Block]) -> Result<bool, Error> {
        space.spend(12 * self.columns.len() as u64);
        if let Some(diagram) = &self.diagram {
            return Ok(diagram.complete(partial, whole));
        }
        let mut solver = self.fallback.get_or_init(Box::default).solver.borrow_mut();
        let solver = solver.get_or_insert_with(|| self.build_solver(space));
        let (before, found) = (solver.work(), solver.complete(partial, whole));
        space.spend(solver.work() - before);
        found
    }

    /// The number of valid ways to fill the free cells of `partial` in this group's columns.
    pub fn count(&self, space: &Space, partial: &[Block]) -> Option<BigUint> {
        if let Some(diagram) = &self.diagram {
            return diagram.count(partial);
        }
        let counting = self.fallback.get_or_init(Box::default).counting.get_or_init(|| {
            let counted = |persistent| {
                let mut counter = Counter::new(space, &self.columns, &self.rules, persistent)?;
                counter.count(space, &vec![FREE; partial.len()])?;
                Some(Counting::Counter(Box::new(RefCell::new(counter))))
            };
            let sieved = || {
                let mut sieve = Sieve::new(space, &self.columns, &self.rules)?;
                sieve.count(space, &vec![FREE; partial.len()])?;
                Some(Counting::Sieve(RefCell::new(sieve)))
            };
            let diagram = || self.build_diagram(space, DIAGRAM_WORK * COUNTING_FACTOR).map(Counting::Diagram);
            counted(false).or_else(sieved).or_else(diagram).or_else(|| counted(true)).unwrap_or(Counting::Unknown)
        });
        match counting {
            Counting::Counter(counter) => counter.borrow_mut().count(space, partial),
            Counting::Sieve(sieve) => sieve.borrow_mut().count(space, partial),
            Counting::Diagram(diagram) => diagram.count(partial),
            Counting::Unknown => None,
        }
    }

    /// Up to `limit` rows, valid in this group, that keep column `pinned` and are nearest to `wanted`, which breaks
    /// the group's rules `broken`.
    pub fn nearest(
        &self,
        space: &Space,
        wanted: &[Block],
        broken: &[usize],
        pinned: Option<usize>,
        limit: usize,
    ) -> Result<Table, Error> {
        // A short search is quicker than a pass over a large diagram, and far quicker than the solver.
        let tries = self.diagram.as_ref().map_or(NEAREST_TRIES, |diagram| diagram.words() / 32);
        let repaired = self.is_large().then(|| space.repair_nearest(wanted, broken, pinned, limit, tries));
        match (repaired.flatten(), &self.diagram) {
            (Some(rows), _) => Ok(rows),
            (None, Some(diagram)) => Ok(diagram.nearest(wanted, pinned, limit)),
            (None, None) if self.columns.len() > MAX_SOLVER_COLUMNS => Err(Error::TooHard),
            (None, None) => {
                let mut solver = self.build_solver(space);
                let rows = solver.nearest(wanted, pinned, limit);
                space.spend(solver.work());
                rows
            }
        }
    }

    /// The same, unless that takes long.
    pub fn nearest_if_quick(
        &self,
        space: &Space,
        wanted: &[Block],
        broken: &[usize],
        pinned: Option<usize>,
        limit: usize,
    ) -> Option<Table> {
        match &self.diagram {
            Some(diagram) if diagram.is_modest() => Some(diagram.nearest(wanted, pinned, limit)),
            _ => space.repair_nearest(wanted, broken, pinned, limit, QUICK_NEAREST_TRIES),
        }
    }
}
