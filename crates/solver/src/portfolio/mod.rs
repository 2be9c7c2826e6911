//! Finds an input that meets a goal, or proves that there is none.
//!
//! The goal is built from symbolic runs in an [`Encoding`]. An encoding with short collections gives the smallest
//! inputs, the unbounded encoding gives proofs for every size, and the [`Search`] finds what neither can follow. They
//! take turns, in the same order whatever the budget, so more work only ever decides more. No input counts until the
//! interpreter has confirmed it.

mod instance;
mod smallest;

use crate::logic::{Bool, Budget, Model, Prover};
use crate::search::{Evaluator, Fitness, Grammar, Search, make_plain};
use crate::symbolic::{Encoding, Input, Invariants, Signature};
use instance::{Attempt, Instance};
use partwise_java::{Datum, MethodId, Program, Type};
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// How many elements of a collection are modelled: the first at the start, the others as lengths call for them.
const SIZES: [u32; 7] = [6, 12, 24, 44, 68, 104, 160];
/// A larger encoding is made only if it is expected to have at most so many terms, judging by the one before.
const LARGEST_ENCODING: usize = 300_000;
/// A prover that has grown past this many gates is replaced before the next question.
const LARGEST_KEPT_PROVER: usize = 20_000;
/// The most parts in an input that is shown to people; and in one that only settles a question, or starts a search.
const LARGEST_SHOWN: usize = 1 << 20;
const LARGEST_TRIED: usize = 3_000;

/// The work that each stage of the portfolio gets, in the order in which they run.
#[derive(Clone, Copy, PartialEq)]
pub struct Schedule {
    pub first_encoding: u64,
    pub first_search: u64,
    pub proof: u64,
    pub second_search: u64,
    /// For the first encoding again, and for larger ones.
    pub more_encodings: u64,
    pub last_search: u64,
    /// For making an input plain, besides the question's own budget.
    pub shrinking: u64,
}

impl Schedule {
    pub const FULL: Schedule = Schedule {
        first_encoding: 150_000,
        first_search: 30_000,
        proof: 1_000_000,
        second_search: 1_000_000,
        more_encodings: 3_000_000,
        last_search: 12_000_000,
        shrinking: 1_500_000,
    };
    pub const NONE: Schedule = Schedule {
        first_encoding: 0,
        first_search: 0,
        proof: 0,
        second_search: 0,
        more_encodings: 0,
        last_search: 0,
        shrinking: 0,
    };
    /// Enough for most questions.
    pub const BRIEF: Schedule =
        Schedule { second_search: 150_000, more_encodings: 0, last_search: 0, ..Schedule::FULL };
}

/// What an input is wanted for.
pub struct Goal {
    /// Necessary conditions: each holds for every wanted input, also for those that a run has cut. If they cannot hold
    /// together, no input is wanted.
    pub parts: Vec<Bool>,
    /// Where this holds too, the input is expected to be wanted. The interpreter still confirms it.
    pub sure: Bool,
}

impl Goal {
    /// `met` holds of inputs that are seen to be wanted, `open` of those that may be but were not followed.
    pub fn new(encoding: &mut Encoding, met: Bool, open: Bool) -> Goal {
        Goal { parts: vec![encoding.terms.or(met, open)], sure: met }
    }

    /// Each condition holds, or does not, as stated.
    pub fn conditions(encoding: &mut Encoding, conditions: &[(MethodId, bool)]) -> Goal {
        let truths: Vec<_> = conditions.iter().map(|&(method, _)| encoding.condition(method)).collect();
        let parts = truths.iter().zip(conditions).map(|(truth, &(_, wanted))| truth.holds.is(wanted)).collect();
        Goal { parts, sure: encoding.terms.all(truths.iter().map(|truth| truth.sure)) }
    }
}

/// The inputs whose strings and collections have at most `size` elements, and whose objects nest no deeper. With
/// `numbers`, which a loop on a number makes necessary, whole numbers are also at most `size` away from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputBound {
    pub size: u32,
    pub numbers: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Finding<T = Vec<Datum>> {
    Found(T),
    /// Proved for all inputs. The positions are those of parts of the goal that suffice to show it.
    Impossible(Vec<usize>),
    /// Nothing was found. There is nothing within the bound, if there is one.
    Undecided(Option<InputBound>),
}

impl<T> Finding<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Finding<U> {
        match self {
            Finding::Found(found) => Finding::Found(change(found)),
            Finding::Impossible(core) => Finding::Impossible(core),
            Finding::Undecided(bound) => Finding::Undecided(bound),
        }
    }

    pub fn found(self) -> Option<T> {
        if let Finding::Found(found) = self { Some(found) } else { None }
    }

    pub fn is_impossible(&self) -> bool {
        matches!(self, Finding::Impossible(_))
    }
}

pub type MakeGoal<'a> = &'a mut dyn FnMut(&mut Encoding) -> Goal;

/// What is wanted, in two forms: as a formula for the prover, and as a fitness function for the search.
pub struct Question<'a, 'p> {
    /// It is called once for each encoding that is tried.
    pub goal: MakeGoal<'a>,
    pub fitness: Fitness<'a, 'p>,
    pub evaluator: &'a mut Evaluator<'p>,
    pub search: &'a mut Search,
    pub schedule: Schedule,
    /// Whether people will see the input, which is then made as small and plain as can be.
    pub is_shown: bool,
}

impl Question<'_, '_> {
    pub fn confirm(&mut self, inputs: &[Datum], budget: &mut Budget) -> bool {
        let is_wanted = (self.fitness)(inputs, self.evaluator).amount == 0.0;
        budget.spend(self.evaluator.take_work());
        is_wanted
    }

    fn search(&mut self, work: u64, budget: &mut Budget) -> Result<(), Finding> {
        let found = budget.lend(work, |budget| self.search.run(self.evaluator, self.fitness, budget));
        found.map_or(Ok(()), |inputs| Err(self.found(inputs)))
    }

    fn found(&mut self, inputs: Vec<Datum>) -> Finding {
        Finding::Found(if self.is_shown {
            make_plain(self.search, inputs, self.evaluator, self.fitness, self.schedule.shrinking)
        } else {
            inputs
        })
    }
}

pub struct Solver {
    program: Rc<Program>,
    signature: Signature,
    grammar: OnceCell<Rc<Grammar>>,
    instances: BTreeMap<u32, Instance>,
    /// The size of the encoding in which every question is asked first.
    pub first_size: u32,
}

impl Solver {
    /// A solver for inputs of these types, which should have been through [`Program::input_type`]. With `has_receiver`
    /// the first is the object that a method is called on.
    pub fn new(program: Rc<Program>, types: Vec<Type>, has_receiver: bool) -> Solver {
        let signature =
            Signature { types, has_receiver, invariants: Some(Invariants::default()), ..Signature::default() };
        Solver { program, signature, grammar: OnceCell::new(), instances: BTreeMap::new(), first_size: SIZES[0] }
    }

    /// Proofs also hold after any other calls, and for classes that a caller writes for an interface or an abstract
    /// class. With `is_nested` the call may come in the middle of another, when objects need not satisfy their class
    /// invariants.
    pub fn of_any_call(mut self, is_nested: bool) -> Solver {
        (self.signature.has_stubs, self.signature.has_history) = (true, true);
        self.signature.invariants.take_if(|_| is_nested);
        self
    }

    /// For when there are many questions: a symbolic run is cut much sooner.
    pub fn with_short_runs(mut self) -> Solver {
        self.signature.halvings = 5;
        self
    }

    /// A solver for which some inputs have a value already: an expression without parameters, and what it gives.
    pub fn with_fixed(&self, fixed: Vec<Option<(MethodId, Datum)>>) -> Solver {
        let signature = Signature { fixed, ..self.signature.clone() };
        Solver { signature, ..Solver::new(self.program.clone(), Vec::new(), false) }
    }

    /// A search for its inputs, which tries the literals of `methods`.
    pub fn search(&self, methods: Vec<MethodId>) -> Search {
        let Signature { types, has_receiver, fixed, .. } = &self.signature;
        let grammar = self.grammar.get_or_init(|| {
            let fixed: Vec<_> = fixed.iter().map(|each| Some(each.as_ref()?.1.clone())).collect();
            Rc::new(Grammar::new(&self.program, types, *has_receiver, &fixed))
        });
        Search::new(grammar.clone(), methods)
    }

    pub fn find(&mut self, question: &mut Question, budget: &mut Budget) -> Finding {
        let mut bound = None;
        self.take_turns(question, &mut bound, budget).err().unwrap_or(Finding::Undecided(bound))
    }

    /// Whether the first encoding shows that no input is wanted.
    pub fn proves_at_once(&mut self, goal: MakeGoal, budget: &mut Budget) -> bool {
        let instance = self.instance(self.first_size);
        let goal = goal(&mut instance.encoding);
        budget.spend(instance.encoding.take_work());
        matches!(instance.solve(&goal, &[], budget), Some(Err(_)))
    }

    fn instance(&mut self, size: u32) -> &mut Instance {
        self.instances.retain(|_, instance| instance.encoding.terms.size() <= 10 * LARGEST_ENCODING);
        let encoding = || Instance::new(Encoding::new(self.program.clone(), &self.signature, Some(size)));
        let instance = self.instances.entry(size).or_insert_with(encoding);
        if instance.prover.size() > LARGEST_KEPT_PROVER {
            instance.prover = Prover::default();
        }
        instance
    }

    /// A solver for the same inputs that has learnt nothing yet.
    pub fn afresh(&self) -> Solver {
        Solver {
            signature: self.signature.clone(),
            grammar: self.grammar.clone(),
            ..Solver::new(self.program.clone(), Vec::new(), false)
        }
    }

    /// Runs the stages of the schedule. An answer ends it early, as the `Err`.
    fn take_turns(
        &mut self,
        question: &mut Question,
        bound: &mut Option<InputBound>,
        budget: &mut Budget,
    ) -> Result<(), Finding> {
        let schedule = question.schedule;
        let is_done = self.in_encoding(question, self.first_size, (schedule.first_encoding, false), bound, budget)?;
        question.search(schedule.first_search, budget)?;
        let demanded = self.for_all_sizes(question, budget)?;
        question.search(schedule.second_search, budget)?;
        let (floor, mut size) = (budget.0.saturating_sub(schedule.more_encodings), self.first_size);
        if is_done || self.in_encoding(question, size, (budget.0 - floor, true), bound, budget)? {
            // More room does not help with what is not modelled at all.
            while let Some(larger) = SIZES.into_iter().find(|&larger| larger > size && larger >= demanded)
                && (bound.is_some() || demanded > size)
                && larger <= SIZES[2].max(2 * demanded)
                && self.instances[&size].encoding.terms.size() * (larger / size).pow(2) as usize
                    <= LARGEST_ENCODING >> self.signature.halvings
                && self.in_encoding(question, larger, (budget.0.saturating_sub(floor), false), bound, budget)?
            {
                size = larger;
            }
        }
        question.search(schedule.last_search, budget)
    }

    /// Asks in the encoding of this size. False if `work` was too little. With `is_hard`, small inputs are tried first.
    fn in_encoding(
        &mut self,
        question: &mut Question,
        size: u32,
        (work, is_hard): (u64, bool),
        bound: &mut Option<InputBound>,
        budget: &mut Budget,
    ) -> Result<bool, Finding> {
        if work == 0 || budget.is_spent() {
            return Ok(false);
        }
        let (program, instance) = (question.evaluator.meter.program, self.instance(size));
        let goal = (question.goal)(&mut instance.encoding);
        budget.spend(instance.encoding.take_work());
        let attempt = budget.lend(work, |budget| {
            is_hard.then(|| instance.attempt_small(&goal, budget)).flatten().or_else(|| instance.attempt(&goal, budget))
        });
        let data = |instance: &Instance, model: &Model, room| {
            Input::data(program, &instance.encoding.inputs, &instance.encoding.terms, model, room)
        };
        match attempt {
            None => return Ok(false),
            Some(Attempt::Impossible(core)) => return Err(Finding::Impossible(core)),
            Some(Attempt::Open { hint, bound: own }) => {
                *bound = own.or(*bound);
                hint.and_then(|model| data(instance, &model, LARGEST_TRIED))
                    .inspect(|hint| question.search.suggest(hint));
            }
            Some(Attempt::Model(model)) => {
                let any = data(instance, &model, LARGEST_TRIED)
                    .filter(|any| !question.is_shown && question.confirm(any, budget));
                any.map_or(Ok(()), |inputs| Err(Finding::Found(inputs)))?;
                let smallest = instance.minimize(&goal, &instance.exactness(&goal), &model, budget);
                match data(instance, &smallest, LARGEST_SHOWN) {
                    Some(inputs) if !question.confirm(&inputs, budget) => question.search.suggest(&inputs),
                    Some(inputs) if !question.search.is_worth_shrinking(&inputs) => return Err(Finding::Found(inputs)),
                    Some(inputs) => return Err(question.found(inputs)),
                    None => {}
                }
            }
        }
        Ok(true)
    }

    /// Tries for a proof in the unbounded encoding. Without one, it gives a length that some collection must have.
    fn for_all_sizes(&mut self, question: &mut Question, budget: &mut Budget) -> Result<u32, Finding> {
        let work = question.schedule.proof;
        if work == 0 || budget.is_spent() {
            return Ok(0);
        }
        let mut instance = Instance::new(Encoding::new(self.program.clone(), &self.signature, None));
        let goal = (question.goal)(&mut instance.encoding);
        budget.lend(work / 2, |budget| instance.encoding.conclude(budget));
        budget.spend(instance.encoding.take_work());
        let Some(answer) = budget.lend(work * 3 / 4, |budget| instance.solve(&goal, &[], budget)) else { return Ok(0) };
        let model = answer.map_err(Finding::Impossible)?;
        let (length, model) =
            budget.lend(work / 5, |budget| instance.shortest(&goal, model, self.first_size.into(), budget));
        match Input::data(&self.program, &instance.encoding.inputs, &instance.encoding.terms, &model, LARGEST_SHOWN) {
            // The search takes no input that long.
            Some(hint) if length > LARGEST_TRIED as i128 && question.confirm(&hint, budget) => {
                return Err(Finding::Found(hint));
            }
            hint => hint.into_iter().for_each(|hint| question.search.suggest(&hint)),
        }
        Ok(length as u32)
    }
}
