//! What blocks mean: whether they form a partition, which combinations have no input, and inputs for the others.

mod boundaries;
mod check;
mod classifier;
mod domain;
mod formula;
mod inference;
mod quantity;
mod scan;
mod timeline;
mod values;

pub use boundaries::Line;
pub use check::Counterexample;
pub use domain::{ConditionResult, Domain, Given, Known, Membership};
pub use formula::Formula;
pub use inference::{Inference, Undecided};
pub use quantity::Quantity;
pub use scan::{Boundaries, Crossing, Scan};
pub use values::RowInput;

use classifier::Classifier;
use partwise_combinatorics::Cell;
use partwise_java::{Datum, MethodId};
use partwise_solver::logic::Budget;
use partwise_solver::search::{Evaluator, make_plain};
use partwise_solver::{Finding, Question, Schedule, Solver};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The work for a question that counts as easy.
const EASY: u64 = 40_000;

/// Solvers for this many choices of the user's values are kept.
const MOST_PINNED: usize = 64;

/// And this many answers.
const MOST_ANSWERS: usize = 20_000;

/// For each input, the user's value if it must have that.
type Pins<'a> = [Option<&'a Given>];

/// Objects that stand in several places are numbered within their own inputs, so such inputs cannot be mixed.
fn is_shared(value: &Datum) -> bool {
    value.any(&|part| matches!(part, Datum::Same(_)))
}

/// Finds inputs in given blocks, or proves that there are none. It remembers its answers.
pub struct InputFinder {
    domain: Rc<Domain>,
    solver: Solver,
    /// Solvers for which some inputs have the user's values.
    pinned: BTreeMap<Vec<Option<MethodId>>, Solver>,
    /// The inputs that inference has found.
    found: Vec<Vec<Datum>>,
    /// What [`InputFinder::find`] has said, and the questions that all effort has left undecided.
    answers: FxHashMap<Formula, Finding>,
}

impl InputFinder {
    pub fn new(domain: Domain) -> Self {
        let solver = Solver::new(domain.program.clone(), domain.types(), domain.has_receiver());
        Self {
            solver,
            domain: Rc::new(domain),
            pinned: BTreeMap::new(),
            found: Vec::new(),
            answers: FxHashMap::default(),
        }
    }

    pub fn domain(&self) -> &Rc<Domain> {
        &self.domain
    }

    /// The plainest input of the domain for which a formula holds. It depends on that formula alone, unless only an
    /// input of the document, or one found for another question, will do.
    pub fn find(&mut self, formula: &Formula, budget: &mut Budget) -> Finding {
        self.answer(formula, true, Schedule::FULL, budget)
    }

    /// Any such input.
    pub fn decide(&mut self, formula: &Formula, budget: &mut Budget) -> Finding {
        self.answer(formula, false, Schedule::FULL, budget)
    }

    fn answer(&mut self, formula: &Formula, is_shown: bool, schedule: Schedule, budget: &mut Budget) -> Finding {
        let domain = self.domain.clone();
        let (mut classifier, evaluator) = (Classifier::new(&domain), &mut Evaluator::new(&domain.program));
        let mut fits = |input: &&Vec<Datum>| domain.distance(&mut classifier, formula, input, evaluator).amount == 0.0;
        let known = domain.known.iter().map(|known| &known.input).find(&mut fits);
        let finding = match (self.answers.get(formula), known) {
            (Some(answer), _) => answer.clone(),
            (_, Some(input)) if !is_shown => Finding::Found(input.clone()),
            _ => self.ask(formula, &[], is_shown, if known.is_some() { Schedule::BRIEF } else { schedule }, budget),
        };
        let is_final = finding.is_impossible() || !budget.is_spent() && schedule == Schedule::FULL;
        let finding = match finding {
            Finding::Undecided(_) if let Some(input) = known => Finding::Found(input.clone()),
            Finding::Undecided(_) if let Some(input) = self.found.iter().find(&mut fits).cloned() => {
                let fitness = &mut |input: &[Datum], evaluator: &mut Evaluator| {
                    domain.distance(&mut classifier, formula, input, evaluator)
                };
                let search = &mut self.solver.search(domain.conditions_in(formula));
                Finding::Found(if is_shown {
                    make_plain(search, input, evaluator, fitness, schedule.shrinking)
                } else {
                    input
                })
            }
            Finding::Undecided(_) if let Some(input) = self.with_own_values(formula) => Finding::Found(input),
            other => other,
        };
        if is_final && (is_shown || !matches!(finding, Finding::Found(_))) && self.answers.len() < MOST_ANSWERS {
            self.answers.insert(formula.clone(), finding.clone());
        }
        finding
    }

    /// The last resort: starts from what the user has written. It tries the values of the formula's blocks, then those
    /// of other blocks and witnesses, and then searches from the closest of the document's calls.
    fn with_own_values(&mut self, formula: &Formula) -> Option<Vec<Datum>> {
        let domain = self.domain.clone();
        let together: Vec<_> =
            formula.cells().iter().filter_map(|cell| domain.given.get(cell)).flatten().cloned().collect();
        let mut sets =
            [&together].into_iter().chain(&domain.witnesses).chain(domain.given.values()).filter(|set| !set.is_empty());
        sets.find_map(|set| self.with_values(formula, set, &mut Budget(Schedule::BRIEF.proof)).found()).or_else(|| {
            let (mut classifier, evaluator) = (Classifier::new(&domain), &mut Evaluator::new(&domain.program));
            let fitness = &mut |input: &[Datum], evaluator: &mut Evaluator| {
                domain.distance(&mut classifier, formula, input, evaluator)
            };
            let nearest = domain.known.iter().map(|known| (fitness(&known.input, evaluator).amount, &known.input));
            let nearest = nearest.min_by(|a, b| a.0.total_cmp(&b.0))?.1;
            let mut search = self.solver.search(domain.conditions_in(formula));
            search.suggest(nearest);
            let found = search.run(evaluator, fitness, &mut Budget(Schedule::FULL.second_search))?;
            Some(make_plain(&search, found, evaluator, fitness, Schedule::FULL.shrinking))
        })
    }

    fn ask(
        &mut self,
        formula: &Formula,
        pins: &Pins,
        is_shown: bool,
        schedule: Schedule,
        budget: &mut Budget,
    ) -> Finding {
        let domain = &*self.domain;
        let (mut classifier, evaluator) = (Classifier::new(domain), &mut Evaluator::new(&domain.program));
        let fitness = &mut |input: &[Datum], evaluator: &mut Evaluator| {
            domain.distance(&mut classifier, formula, input, evaluator)
        };
        let values: Option<Vec<_>> = pins.iter().map(|pin| Some(pin.as_ref()?.value.clone())).collect();
        if let Some(values) = values.filter(|values| !values.is_empty()) {
            return match fitness(&values, evaluator).amount {
                0.0 => Finding::Found(values),
                f64::INFINITY => Finding::Undecided(None),
                _ => Finding::Impossible(Vec::new()),
            };
        }
        if self.pinned.len() >= MOST_PINNED {
            self.pinned.clear();
        }
        let solver = if pins.iter().all(Option::is_none) {
            &mut self.solver
        } else {
            let fixed = || pins.iter().map(|pin| pin.map(|given| (given.expression, given.value.clone()))).collect();
            let key = pins.iter().map(|pin| pin.map(|given| given.expression)).collect();
            self.pinned.entry(key).or_insert_with(|| self.solver.with_fixed(fixed()))
        };
        let mut find = |solver: &mut Solver, schedule, budget: &mut Budget| {
            let (goal, search) = (
                &mut |encoding: &mut _| domain.goal(encoding, formula),
                &mut solver.search(domain.conditions_in(formula)),
            );
            solver.find(&mut Question { goal, fitness, evaluator, search, schedule, is_shown }, budget)
        };
        if !is_shown {
            return find(solver, schedule, budget);
        }
        // The smallest input for an easy question is always the same. For a hard one it would depend on what the solver
        // has learnt from other questions, so a fresh solver is asked.
        let (before, easy) =
            (budget.0, Schedule { first_encoding: EASY, shrinking: schedule.shrinking, ..Schedule::NONE });
        match find(solver, easy, budget) {
            finding @ Finding::Impossible(_) => finding,
            finding @ Finding::Found(_) if before - budget.0 < EASY => finding,
            first => match find(&mut solver.afresh(), schedule, budget) {
                Finding::Undecided(_) if matches!(first, Finding::Found(_)) => first,
                again => again,
            },
        }
    }
}
