//! Finds an input that meets a goal, or shows that there is none.
//!
//! A goal is built from symbolic runs in a [`World`]. The solver starts with small collections and asks again in a
//! larger world when the code, or the goal itself, speaks of greater lengths.

mod candidates;
mod simpler;
mod smallest;

use crate::{
    logic::{Answer, Bool, Budget, Cone, Model, Prover},
    symbolic::{Input, Signature, World},
};
use partwise_java::{Datum, MethodId, Program, Type};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, rc::Rc};

/// How many elements of a collection are modelled: the first at the start, the others as lengths call for them.
const SIZES: [u32; 10] = [6, 12, 24, 44, 68, 104, 160, 260, 520, 1030];
/// The only size of a solver for code that is too much work at the first of those.
const SMALL_SIZE: u32 = 3;
/// The size that is not passed merely to follow a loop for more rounds.
const MOST_FOR_LOOPS: u64 = 44;
/// The work for one question, unless the caller says otherwise.
pub const USUAL_BUDGET: Budget = Budget(6_000_000);
/// The work for a first attempt, after which concrete inputs get their turn.
const FIRST_ATTEMPT: u64 = 150_000;
/// The work for a larger world once a smaller one has given a verdict, which then stands.
const BEYOND_A_VERDICT: u64 = 600_000;
/// Limits on numbers and lengths under which a hard goal is tried first.
const SMALL_INPUTS: [(i128, i128); 2] = [(15, 3), (1023, 6)];
/// A prover that has grown past this many gates is replaced before the next question.
const LARGEST_KEPT_PROVER: usize = 20_000;
/// A larger world that has grown past this many terms is replaced before the next question.
const LARGEST_KEPT_WORLD: usize = 4_000_000;

/// What an input is wanted for.
pub struct Goal {
    /// Each is true of every input that is wanted, also of those that a run has cut.
    pub parts: Vec<Bool>,
    /// Where this holds too, the input is believed to be one that is wanted.
    pub sure: Bool,
}

impl Goal {
    /// `met` holds of inputs that are seen to be wanted, `open` of those that may be but were not followed.
    pub fn new(world: &mut World, met: Bool, open: Bool) -> Goal {
        Goal { parts: vec![world.terms.or(met, open)], sure: met }
    }

    /// Each condition holds, or does not, as stated.
    pub fn conditions(world: &mut World, conditions: &[(MethodId, bool)]) -> Goal {
        let truths: Vec<_> = conditions.iter().map(|&(method, _)| world.condition(method)).collect();
        let parts = truths.iter().zip(conditions).map(|(truth, &(_, wanted))| truth.holds.is(wanted)).collect();
        Goal { parts, sure: world.terms.all(truths.iter().map(|truth| truth.sure)) }
    }
}

/// For which inputs something was shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scope {
    All,
    /// Those whose strings and collections have at most `size` elements, and whose objects nest no deeper. With
    /// `numbers`, which a loop on a number makes necessary, whole numbers are also at most `size` away from zero.
    UpTo {
        size: u32,
        numbers: bool,
    },
}

impl Scope {
    /// What both cover.
    pub fn and(self, other: Scope) -> Scope {
        match (self, other) {
            (Scope::All, scope) | (scope, Scope::All) => scope,
            (Scope::UpTo { size: a, numbers: x }, Scope::UpTo { size: b, numbers: y }) => {
                Scope::UpTo { size: a.min(b), numbers: x || y }
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Finding<T = Vec<Datum>> {
    Found(T),
    /// No input in the scope is wanted. The positions are those of parts of the goal that suffice to show it.
    None(Scope, Vec<usize>),
    Unknown,
}

impl<T> Finding<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Finding<U> {
        match self {
            Finding::Found(found) => Finding::Found(change(found)),
            Finding::None(scope, core) => Finding::None(scope, core),
            Finding::Unknown => Finding::Unknown,
        }
    }
}

pub type MakeGoal<'a> = &'a mut dyn FnMut(&mut World) -> Goal;
/// Asks the interpreter whether an input is really wanted.
pub type Confirm<'a> = &'a mut dyn FnMut(&[Datum]) -> bool;
pub type Seen<'a> = &'a mut dyn FnMut(&mut World, &Model);

/// A world with what has been learnt in it.
struct Level {
    world: World,
    prover: Prover,
    /// The smallest solutions of sets of statements.
    smallest: FxHashMap<Vec<Bool>, Model>,
}

/// What one world says about a goal.
enum Attempt {
    Model(Model),
    Impossible(Vec<usize>),
    /// No input that was followed exactly is wanted, but another may be.
    Open {
        /// Such an input, if it is worth trying.
        hint: Option<Model>,
        /// For which inputs there is none, if that is fair to say.
        verdict: Option<(Scope, Vec<usize>)>,
        /// The size of the world that should be asked next.
        larger: Option<u32>,
        /// Whether the goal is ruled out for all inputs whose collections are modelled in full.
        is_too_short: bool,
    },
}

pub struct Solver {
    program: Rc<Program>,
    signature: Signature,
    levels: BTreeMap<u32, Level>,
    is_small: bool,
}

impl Solver {
    /// For inputs of these types, which should have been through [`Program::input_type`].
    pub fn new(program: Rc<Program>, types: Vec<Type>) -> Solver {
        let signature = Signature { types, ..Signature::default() };
        Solver { program, signature, levels: BTreeMap::new(), is_small: false }
    }

    /// A solver for the same inputs that keeps to very short collections.
    pub fn small(&self) -> Solver {
        Solver {
            program: self.program.clone(),
            signature: self.signature.clone(),
            levels: BTreeMap::new(),
            is_small: true,
        }
    }

    /// Proofs also hold for classes that a caller writes for an interface or an abstract class.
    pub fn with_stubs(mut self) -> Solver {
        self.signature.has_stubs = true;
        self
    }

    /// The first input is the object that a method is called on, so it is never null.
    pub fn with_receiver(mut self) -> Solver {
        self.signature.has_receiver = true;
        self
    }

    /// Some inputs have a value already: an expression without parameters, and what it gives.
    pub fn with_fixed(mut self, fixed: Vec<Option<(MethodId, Datum)>>) -> Solver {
        self.signature.fixed = fixed;
        self
    }

    fn level(&mut self, size: u32) -> &mut Level {
        self.levels.retain(|_, level| level.world.is_first || level.world.terms.size() <= LARGEST_KEPT_WORLD);
        let level = self.levels.entry(size).or_insert_with(|| Level {
            world: World::new(self.program.clone(), &self.signature, size, size <= SIZES[0]),
            prover: Prover::default(),
            smallest: FxHashMap::default(),
        });
        if level.prover.size() > LARGEST_KEPT_PROVER {
            level.prover = Prover::default();
        }
        level.world.begin_question();
        level
    }

    /// The world in which every question is asked first.
    pub fn first_world(&mut self) -> &mut World {
        &mut self.level(SIZES[0]).world
    }

    /// The smallest wanted input, confirmed; or why there is none. `goal` is called once for each world that is tried.
    pub fn find(&mut self, goal: MakeGoal, confirm: Confirm, budget: &mut Budget) -> Finding {
        self.search(goal, confirm, None, budget)
    }

    /// Like [`Solver::find`] for a caller who needs no input. A solution that is free of guesses goes to `seen`, and
    /// is neither made small nor confirmed.
    pub fn decide(&mut self, goal: MakeGoal, confirm: Confirm, seen: Seen, budget: &mut Budget) -> Finding<()> {
        self.search(goal, confirm, Some(seen), budget).map(|_| ())
    }

    fn search(
        &mut self,
        make_goal: MakeGoal,
        confirm: Confirm,
        mut seen: Option<Seen>,
        budget: &mut Budget,
    ) -> Finding {
        let first = if self.is_small { SMALL_SIZE } else { SIZES[0] };
        let (program, mut size, mut fallback) = (self.program.clone(), first, Finding::Unknown);
        let (mut unconfirmed, is_shown) = (None, seen.is_none());
        let simpler = |data, confirm: Confirm| if is_shown { simpler::simpler(data, confirm) } else { data };
        loop {
            let level = self.level(size);
            let goal = make_goal(&mut level.world);
            budget.spend(level.world.take_unpaid_steps());
            let mut attempt = budget.lend(FIRST_ATTEMPT, |budget| level.attempt(&goal, size, budget));
            if attempt.is_none() {
                if let Some((model, data)) = candidates::search(&program, &level.world, None, confirm) {
                    let smaller = is_shown.then(|| level.improve(&goal, &model, budget)).flatten();
                    return Finding::Found(
                        smaller.filter(|data| confirm(data)).unwrap_or_else(|| simpler(data, confirm)),
                    );
                }
                let limit = if fallback == Finding::Unknown { budget.0 } else { BEYOND_A_VERDICT };
                attempt = budget.lend(limit, |budget| {
                    level.attempt_small(&goal, budget).or_else(|| level.attempt(&goal, size, budget))
                });
            }
            let is_exact = matches!(attempt, Some(Attempt::Model(_)));
            let is_too_short = matches!(attempt, Some(Attempt::Open { is_too_short: true, .. }));
            let (model, verdict, larger) = match (attempt, &mut seen) {
                (None, _) => break,
                (Some(Attempt::Impossible(core)), _) => return Finding::None(Scope::All, core),
                (Some(Attempt::Model(model)), Some(seen)) if !level.world.has_guessed => {
                    seen(&mut level.world, &model);
                    return Finding::Found(Vec::new());
                }
                (Some(Attempt::Model(model)), _) => {
                    let exact = level.exactness(&goal);
                    (Some(level.minimize(&goal, &exact, &model, budget)), None, None)
                }
                (Some(Attempt::Open { hint, verdict, larger, .. }), _) => {
                    (hint.map(|model| level.minimize(&goal, &[], &model, budget)), verdict, larger)
                }
            };
            if let Some(model) = model {
                if let Some(data) =
                    Input::data(&level.world.inputs, &level.world.terms, &model).filter(|data| confirm(data))
                {
                    return Finding::Found(if is_exact || is_too_short { data } else { simpler(data, confirm) });
                }
                // Where only the length stands in the way, a larger world gives a better input than chance does.
                if is_too_short {
                    unconfirmed = Some((size, model));
                } else if let Some((_, data)) = candidates::search(&program, &level.world, Some(&model), confirm) {
                    return Finding::Found(simpler(data, confirm));
                }
                fallback = Finding::Unknown;
            }
            if let Some((scope, core)) = verdict {
                fallback = Finding::None(scope, core);
            }
            match larger {
                Some(larger) if !budget.is_spent() && !self.is_small => size = larger,
                _ => break,
            }
        }
        let guess = unconfirmed.as_ref().and_then(|(size, model)| Some((&self.levels.get(size)?.world, model)));
        let found = guess.and_then(|(world, model)| candidates::search(&program, world, Some(model), confirm));
        let found = found.map(|(_, data)| data).or_else(|| {
            let numbers = matches!(fallback, Finding::None(Scope::UpTo { numbers: true, .. }, _));
            candidates::search_beyond(&program, &self.levels.get(&first)?.world, numbers, confirm)
        });
        found.map_or(fallback, |data| Finding::Found(simpler(data, confirm)))
    }
}

impl Level {
    fn solve(&mut self, goal: &Goal, more: &[Bool], budget: &mut Budget) -> Option<Result<Model, Vec<usize>>> {
        let statements = [&self.world.facts.valid, more, &goal.parts].concat();
        match self.prover.solve(&mut self.world.terms, &statements, budget) {
            Answer::Possible(model) => Some(Ok(model)),
            Answer::Impossible(core) => {
                Some(Err((0..goal.parts.len()).filter(|&at| core.contains(&goal.parts[at])).collect()))
            }
            Answer::Unknown => None,
        }
    }

    fn exactness(&self, goal: &Goal) -> Vec<Bool> {
        [&self.world.facts.buildable[..], &[goal.sure]].concat()
    }

    /// The smallest input, from one that was found by trying.
    fn improve(&mut self, goal: &Goal, model: &Model, budget: &mut Budget) -> Option<Vec<Datum>> {
        let exact = self.exactness(goal);
        let statements = [&exact[..], &goal.parts].concat();
        let is_solution = Cone::new(&self.world.terms, &statements).satisfied(&self.world.terms, model, &statements);
        let smallest = is_solution.then(|| self.minimize(goal, &exact, model, budget))?;
        Input::data(&self.world.inputs, &self.world.terms, &smallest)
    }

    /// A hard goal often has a solution in small numbers and short collections, where the search is much quicker.
    fn attempt_small(&mut self, goal: &Goal, budget: &mut Budget) -> Option<Attempt> {
        SMALL_INPUTS.into_iter().find_map(|(size, length)| {
            let mut small = self.exactness(goal);
            let World { terms, facts, .. } = &mut self.world;
            small.extend(facts.numbers.iter().map(|&number| terms.within(number, -size, size)));
            small.extend(facts.lengths.iter().map(|&each| terms.at_most(each, length)));
            let general = std::mem::replace(&mut self.prover, Prover::confined(&facts.numbers, size));
            let answer = budget.lend(budget.0 / 5, |budget| self.solve(goal, &small, budget));
            self.prover = general;
            answer?.ok().map(Attempt::Model)
        })
    }

    /// `None` if the budget runs out.
    fn attempt(&mut self, goal: &Goal, size: u32, budget: &mut Budget) -> Option<Attempt> {
        if let Ok(model) = self.solve(goal, &self.exactness(goal), budget)? {
            return Some(Attempt::Model(model));
        }
        let loose = match self.solve(goal, &[], budget)? {
            Ok(model) => model,
            Err(core) => return Some(Attempt::Impossible(core)),
        };
        let within = self.world.facts.within.clone();
        let largest = u64::from(SIZES[SIZES.len() - 1]) - 2;
        let (mut sure, mut possible) = (self.world.mentions.sure(largest), self.world.mentions.possible(largest));
        let covered = self.world.facts.size;
        let modelled = self.solve(goal, &within, budget)?;
        let is_too_short = modelled.is_err();
        let (verdict, hint) = match modelled {
            Err(core) => {
                let (length, model) = self.shortest(goal, loose, size, budget)?;
                // One more than the size is where the unknown starts. A greater length is the goal's own demand.
                let demanded = length > u64::from(size) + 1;
                sure = sure.max(if demanded { length } else { 0 });
                (Some((Scope::UpTo { size: covered, numbers: false }, core)), demanded.then_some(model))
            }
            Ok(model) => {
                let World { terms, facts, mentions, .. } = &mut self.world;
                (sure, possible) = (sure.max(mentions.largest_literal()), possible.max(u64::from(SIZES[1]) - 2));
                let small =
                    facts.numbers.iter().map(|&number| terms.within(number, -i128::from(covered), covered.into()));
                let small: Vec<_> = small.chain(within).collect();
                match self.solve(goal, &small, budget)? {
                    Err(core) => (Some((Scope::UpTo { size: covered, numbers: true }, core)), Some(model)),
                    // More room does not help with what is not modelled at all.
                    Ok(_) if size > SIZES[0] => {
                        return Some(Attempt::Open {
                            hint: Some(model),
                            verdict: None,
                            larger: None,
                            is_too_short: false,
                        });
                    }
                    Ok(_) => (None, Some(model)),
                }
            }
        };
        let wanted = (sure.max(possible) + 2).min(if is_too_short { u64::MAX } else { MOST_FOR_LOOPS });
        let larger = SIZES.into_iter().find(|&larger| u64::from(larger) >= wanted).filter(|&larger| larger > size);
        let verdict = verdict.filter(|_| sure < u64::from(covered).max(2));
        Some(Attempt::Open { hint, verdict, larger, is_too_short })
    }

    /// The least bound on all lengths under which the goal is not ruled out, and a model of it.
    fn shortest(&mut self, goal: &Goal, mut model: Model, size: u32, budget: &mut Budget) -> Option<(u64, Model)> {
        let lengths = self.world.facts.lengths.clone();
        let longest =
            |terms: &_, model: &Model| lengths.iter().map(|&length| model.value(terms, length)).max().unwrap_or(0);
        let (mut low, mut high) = (i128::from(size) + 1, longest(&self.world.terms, &model));
        while low < high {
            let middle = if low == i128::from(size) + 1 { low } else { low.midpoint(high) };
            let short: Vec<_> = lengths.iter().map(|&length| self.world.terms.at_most(length, middle)).collect();
            match self.solve(goal, &short, budget)? {
                Ok(shorter) => (high, model) = (longest(&self.world.terms, &shorter), shorter),
                Err(_) => low = middle + 1,
            }
        }
        Some((high as u64, model))
    }
}
