//! Finds inputs by trying: it changes values and call sequences at random, runs them, and keeps those that come nearer
//! to what is wanted or that do something new, as EvoSuite does (Fraser and Arcuri, 2011). It needs no model of the
//! library, and it proves nothing.
//!
//! One input climbs by its [`Distance`], and is given up for another when it has stalled (see `climb`). Beside it an
//! archive holds the inputs that first took each branch, and for each branch not yet taken the input that came nearest
//! (Arcuri's MIO, 2018). The same question gets the same tries in the same order, however the budget is cut up.

mod climb;
mod counting;
mod distance;
mod grammar;
mod literals;
mod mutation;
mod shrink;
mod temporals;

pub use distance::{BranchEdge, Distance, DistanceMeter};
pub(crate) use grammar::Grammar;
pub use literals::Literals;
pub(crate) use shrink::LONGEST_VARIED;

use crate::logic::Budget;
use crate::sampling::{below, one_in, pick};
use climb::{Candidate, Change, Climb};
use counting::Counting;
use fastrand::Rng;
use grammar::Tree;
use mutation::Mutator;
use partwise_java::{Datum, Limit, Machine, MethodId, Program, Stop};
use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use std::rc::Rc;

/// So many watched steps of the interpreter take as long as one of the solver's.
const STEPS_PER_UNIT: u64 = 6;
/// What a try costs besides its run, in steps; and what each part of its tree adds.
const TRY_STEPS: u64 = 120;
const PART_STEPS: u64 = 15;
/// The steps that any run may take. Longer runs are allowed for as long as few of them are in vain.
const SHORT_RUN: u64 = 8_000;
const LONGEST_RUN: u64 = 5_000_000;
/// The first tries are fresh inputs, and after the second number of them extremes are allowed.
const FRESH_TRIES: u32 = 40;
const PLAIN_TRIES: u32 = 1_500;
const MOST_ARCHIVED: usize = 400;
const LARGEST_TREE: usize = 5_000;

/// A fitness function: it runs an input, and says how far that is from being wanted.
pub type Fitness<'a, 'p> = &'a mut dyn FnMut(&[Datum], &mut Evaluator<'p>) -> Distance;

/// Runs inputs under a limit, measures their branch distances, and counts the work.
pub struct Evaluator<'p> {
    pub meter: DistanceMeter<'p>,
    /// The steps that a run may take, and those that all have taken.
    pub limit: u64,
    pub steps: u64,
    /// Whether a run has reached the limit.
    pub is_cut_short: bool,
    /// Whether the input is worth keeping for a reason that the meter does not see.
    pub is_novel: bool,
    /// The work that has gone into making inputs plain, which no question's budget pays for.
    pub shrinking_work: u64,
}

impl<'p> Evaluator<'p> {
    pub fn new(program: &'p Program) -> Self {
        Evaluator {
            meter: DistanceMeter::new(program),
            limit: LONGEST_RUN,
            steps: 0,
            is_cut_short: false,
            is_novel: false,
            shrinking_work: 0,
        }
    }

    /// The work of all runs so far, in the solver's steps. It starts again from 0.
    pub fn take_work(&mut self) -> usize {
        (std::mem::take(&mut self.steps) / STEPS_PER_UNIT) as usize
    }

    /// How far a condition is from being false, and from being true. One that throws is false.
    pub fn condition(&mut self, machine: &mut Machine, condition: MethodId, inputs: &[Datum]) -> [Distance; 2] {
        machine.budget.steps = self.limit;
        self.meter.start();
        let built = machine.load_inputs(condition, inputs, &mut self.meter);
        let result = built.map(|words| machine.call(condition, &words, &mut self.meter));
        self.steps += machine.total_steps() + 30;
        self.is_cut_short |= matches!(result, Ok(Err(Stop::DidNotFinish(Limit::Steps))));
        if let Ok(Ok(_) | Err(Stop::Thrown(_))) = result { self.meter.ends } else { [Distance::INVALID; 2] }
    }
}

/// What is known of one edge of a branch.
#[derive(Default)]
struct Progress {
    /// A bit for each number of binary digits in how often one run took it.
    counts: u32,
    /// Its place in [`Search::frontier`], while it has not been taken.
    nearest: Option<usize>,
}

pub struct Search {
    grammar: Rc<Grammar>,
    /// The methods whose literals are tried, and the literals once they are needed.
    methods: Vec<MethodId>,
    literals: OnceCell<Literals>,
    random: Rng,
    seeds: Vec<Tree>,
    climb: Climb,
    counting: Counting,
    archive: Vec<Rc<Tree>>,
    progress: FxHashMap<BranchEdge, Progress>,
    /// The nearest input to each edge not taken, with how often it was built on in vain. `None` once it is taken.
    frontier: Vec<Option<(Candidate, u32)>>,
    keeps_plain: bool,
    tries: u32,
    steps: u64,
    wasted: u64,
}

impl Search {
    pub(crate) fn new(grammar: Rc<Grammar>, methods: Vec<MethodId>) -> Search {
        let (literals, seeds, climb, counting, archive, progress, frontier, keeps_plain, tries, steps, wasted) =
            Default::default();
        let random = Rng::with_seed(1);
        Search {
            grammar,
            methods,
            literals,
            random,
            seeds,
            climb,
            counting,
            archive,
            progress,
            frontier,
            keeps_plain,
            tries,
            steps,
            wasted,
        }
    }

    /// Makes these inputs the next to be tried.
    pub fn suggest(&mut self, inputs: &[Datum]) {
        self.seeds.extend(self.grammar.parse(inputs));
    }

    /// How many of the inputs that could have another value are not plain.
    pub(crate) fn oddness(&self, inputs: &[Datum]) -> usize {
        self.grammar.free(inputs).filter(|input| !shrink::is_plain(input)).count()
    }

    /// Whether shrinking might make these inputs plainer.
    pub(crate) fn is_worth_shrinking(&self, inputs: &[Datum]) -> bool {
        let has_calls = inputs.iter().any(|input| input.any(&|part| matches!(part, Datum::Call(..))));
        self.oddness(inputs) > 0
            || has_calls && self.grammar.parse(inputs).is_some_and(|tree| temporals::are_far(&self.grammar, &tree))
    }

    /// Keeps the archive, for a question about the same code.
    pub fn change_question(&mut self) {
        self.climb = Climb::default();
    }

    /// Goes on until an input is wanted or the budget is spent.
    pub fn run<'p>(
        &mut self,
        evaluator: &mut Evaluator<'p>,
        fitness: Fitness<'_, 'p>,
        budget: &mut Budget,
    ) -> Option<Vec<Datum>> {
        let mut found = None;
        while found.is_none() && !budget.is_spent() {
            let counted = self.counted();
            let is_counted = counted.is_some();
            evaluator.limit = self.limit(if is_counted { self.counting.wasted } else { self.wasted });
            let (tree, change) = counted.map_or_else(
                || self.next(evaluator.meter.program, &evaluator.meter.compared),
                |tree| (tree, Change::Other),
            );
            let (inputs, size) = (self.grammar.data(&tree), tree.size());
            (evaluator.steps, evaluator.is_cut_short, evaluator.is_novel) =
                (TRY_STEPS + PART_STEPS * size as u64, false, false);
            evaluator.meter.edges.clear();
            let distance = if size <= LARGEST_TREE { fitness(&inputs, evaluator) } else { Distance::INVALID };
            self.tries += 1;
            self.steps += evaluator.steps;
            if is_counted {
                self.counting.go_on(evaluator.limit, evaluator.is_cut_short);
            } else if evaluator.is_cut_short || evaluator.steps > 4 * SHORT_RUN {
                self.wasted += evaluator.steps;
            }
            budget.spend(evaluator.take_work());
            self.learn(Candidate { tree: Rc::new(tree), distance }, change, evaluator);
            found = (distance.amount == 0.0).then_some(inputs);
        }
        evaluator.limit = LONGEST_RUN;
        found
    }

    /// The steps for the next run.
    fn limit(&self, wasted: u64) -> u64 {
        if wasted < self.steps / 6 { (self.steps / 16).clamp(SHORT_RUN, LONGEST_RUN) } else { SHORT_RUN }
    }

    /// Every third input is the best so far with the next whole numbers.
    fn counted(&self) -> Option<Tree> {
        let best = self.climb.best.as_ref().filter(|_| self.tries.is_multiple_of(3) && self.seeds.is_empty())?;
        self.counting.next(&self.grammar, &best.tree, self.limit(self.counting.wasted))
    }

    /// The next input to try, and how it came about.
    fn next(&mut self, program: &Program, compared: &[u16]) -> (Tree, Change) {
        if let Some(seed) = self.seeds.pop() {
            return (seed, Change::Other);
        } else if let Some(aimed) = self.climb.aimed(&self.grammar) {
            return (aimed, Change::Aimed);
        }
        let (seed, is_early) = (self.random.u64(..), self.tries < FRESH_TRIES);
        let (parent, change) = match self.climb.plan(seed, !is_early && !one_in(&mut self.random, 4)) {
            Some(planned) if !is_early => planned,
            _ if is_early || one_in(&mut self.random, 4) => (None, Change::Other),
            _ => (self.archived_parent(), Change::Other),
        };
        let (seed, hint) = match change {
            Change::Step(seed, hint) => (seed, hint),
            _ => (seed, parent.as_ref().map(|parent| parent.distance).unwrap_or_default()),
        };
        let other = pick(&mut self.random, &self.archive).filter(|_| seed % 8 == 0);
        let literals = || Literals::of(program, self.methods.iter().copied().chain(self.grammar.methods()));
        let mut mutator = Mutator {
            grammar: &self.grammar,
            literals: self.literals.get_or_init(literals),
            random: Rng::with_seed(seed),
            allows_extremes: self.tries > PLAIN_TRIES && !self.keeps_plain,
            goes_past_failure: !self.keeps_plain,
            hint,
            compared,
            donors: other.or(parent.as_ref().map(|parent| &parent.tree)).map(|tree| tree.all()).unwrap_or_default(),
        };
        let Some(parent) = &parent else { return (mutator.fresh(self.grammar.start, 0), change) };
        let mut tree = Tree::clone(&parent.tree);
        for _ in 0..[1, 1, 1, 1, 2, 2, 3, 4][below(&mut mutator.random, 8)] {
            mutator.change(&mut tree);
        }
        (tree, change)
    }

    /// An input that is near a branch not yet taken, of those the one least built on; or any that did something new.
    fn archived_parent(&mut self) -> Option<Candidate> {
        let least_tried = self.frontier.iter_mut().flatten().min_by_key(|(_, tries)| *tries);
        match least_tried.filter(|(_, tries)| self.random.u32(..400) > (*tries).min(150) + 200) {
            Some((candidate, tries)) => {
                *tries += 1;
                Some(candidate.clone())
            }
            None => {
                let count = self.archive.len().max(1);
                let at = below(&mut self.random, count).max(below(&mut self.random, count));
                Some(Candidate { tree: self.archive.get(at)?.clone(), distance: Distance::ZERO })
            }
        }
    }

    fn learn(&mut self, candidate: Candidate, change: Change, evaluator: &Evaluator) {
        if candidate.distance.amount < f64::INFINITY
            && (self.note_edges(&candidate, &evaluator.meter) || evaluator.is_novel)
        {
            match self.archive.len() < MOST_ARCHIVED {
                true => self.archive.push(candidate.tree.clone()),
                false => self.archive[below(&mut self.random, MOST_ARCHIVED)] = candidate.tree.clone(),
            }
        }
        self.climb.learn(candidate, change, &mut self.random);
    }

    /// Whether the run took an edge for the first time, or far more often than any before.
    fn note_edges(&mut self, candidate: &Candidate, meter: &DistanceMeter) -> bool {
        // In the order of the code, which does not depend on how a table is laid out.
        let mut edges: Vec<_> = meter.edges.iter().collect();
        edges.sort_unstable_by_key(|(edge, _)| **edge);
        let mut is_new = false;
        for (edge, &(count, distance)) in edges {
            let progress = self.progress.entry(*edge).or_default();
            if count > 0 {
                let bit = 1 << if count < 4 { count - 1 } else { count.ilog2().min(30) + 1 };
                is_new |= progress.counts & bit == 0;
                progress.counts |= bit;
                progress.nearest.take().into_iter().for_each(|at| self.frontier[at] = None);
            } else if progress.counts == 0 {
                let at = *progress.nearest.get_or_insert(self.frontier.len());
                self.frontier.resize(self.frontier.len().max(at + 1), None);
                if self.frontier[at].as_ref().is_none_or(|(known, _)| distance.amount < known.distance.amount) {
                    self.frontier[at] = Some((Candidate { tree: candidate.tree.clone(), distance }, 0));
                }
            }
        }
        is_new
    }
}

/// Shrinks wanted inputs to plain ones, such as a person would write, within so much work. If shrinking `inputs` gives
/// no plain ones, a new search looks for some.
pub fn make_plain<'p>(
    search: &Search,
    inputs: Vec<Datum>,
    evaluator: &mut Evaluator<'p>,
    fitness: Fitness<'_, 'p>,
    work: u64,
) -> Vec<Datum> {
    let mut budget = Budget(work);
    let mut inputs = shrunk(&search.grammar, inputs, evaluator, fitness, &mut budget);
    if search.oddness(&inputs) > 0 {
        let only_plain = &mut |inputs: &[Datum], evaluator: &mut _| {
            fitness(inputs, evaluator).and(Distance::of(search.oddness(inputs) as f64))
        };
        let mut afresh = Search { keeps_plain: true, ..Search::new(search.grammar.clone(), search.methods.clone()) };
        let other = budget.lend(work / 4, |budget| afresh.run(evaluator, only_plain, budget));
        inputs = other.map_or(inputs, |other| shrunk(&search.grammar, other, evaluator, only_plain, &mut budget));
    }
    evaluator.shrinking_work += work - budget.0;
    inputs
}

fn shrunk<'p>(
    grammar: &Grammar,
    inputs: Vec<Datum>,
    evaluator: &mut Evaluator<'p>,
    fitness: Fitness<'_, 'p>,
    budget: &mut Budget,
) -> Vec<Datum> {
    let Some(tree) = grammar.parse(&inputs).filter(|tree| tree.size() <= LARGEST_TREE) else { return inputs };
    evaluator.steps = 0;
    fitness(&inputs, evaluator);
    let (limit, size) = (2 * evaluator.steps + SHORT_RUN, tree.size() as u64);
    let is_wanted = &mut |inputs: &[Datum]| {
        budget.spend(evaluator.take_work());
        (evaluator.limit, evaluator.steps) = (limit, TRY_STEPS + PART_STEPS * size);
        (!budget.is_spent()).then(|| fitness(inputs, evaluator).amount == 0.0)
    };
    let mut shrinker = shrink::Shrinker { grammar, tree, is_wanted };
    shrinker.shrink();
    let tree = shrinker.tree;
    evaluator.limit = LONGEST_RUN;
    grammar.data(&tree)
}
