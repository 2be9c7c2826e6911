//! Asks the prover about a goal in one encoding.

use super::{Goal, InputBound};
use crate::logic::{Answer, Bool, Budget, Model, Prover};
use crate::symbolic::Encoding;
use rustc_hash::FxHashMap;

/// Limits on numbers and lengths under which a hard goal is tried first.
const SMALL_INPUTS: [(i128, i128); 2] = [(15, 3), (1023, 6)];

/// An encoding, with the prover that answers questions about it and keeps what it has learnt.
pub struct Instance {
    pub encoding: Encoding,
    pub prover: Prover,
    /// The smallest solutions of sets of statements.
    pub smallest: FxHashMap<Vec<Bool>, Model>,
}

pub enum Attempt {
    /// A model of an input that meets the goal, and for which nothing was cut or approximated.
    Model(Model),
    /// The positions are those of parts of the goal that suffice to show it.
    Impossible(Vec<usize>),
    /// No such input meets the goal, but one that was cut or approximated may.
    Open {
        /// Such an input, if it is worth trying.
        hint: Option<Model>,
        /// For which inputs there is none.
        bound: Option<InputBound>,
    },
}

impl Instance {
    pub fn new(encoding: Encoding) -> Instance {
        Instance { encoding, prover: Prover::default(), smallest: FxHashMap::default() }
    }

    /// A model, or the parts of the goal that rule out any. `None` if the budget runs out.
    pub fn solve(&mut self, goal: &Goal, more: &[Bool], budget: &mut Budget) -> Option<Result<Model, Vec<usize>>> {
        let statements = [&self.encoding.facts.valid, more, &goal.parts].concat();
        match self.prover.solve(&mut self.encoding.terms, &statements, budget) {
            Answer::Possible(model) => Some(Ok(model)),
            Answer::Impossible(core) => {
                Some(Err((0..goal.parts.len()).filter(|&at| core.contains(&goal.parts[at])).collect()))
            }
            Answer::Unknown => None,
        }
    }

    pub fn exactness(&self, goal: &Goal) -> Vec<Bool> {
        [&self.encoding.facts.buildable[..], &[goal.sure]].concat()
    }

    /// A hard goal often has a solution in small numbers and short collections, where the search is much quicker.
    pub fn attempt_small(&mut self, goal: &Goal, budget: &mut Budget) -> Option<Attempt> {
        SMALL_INPUTS.into_iter().find_map(|(size, length)| {
            let mut small = self.exactness(goal);
            let Encoding { terms, facts, .. } = &mut self.encoding;
            small.extend(facts.numbers.iter().map(|&number| terms.within(number, -size, size)));
            small.extend(facts.lengths.iter().map(|&each| terms.at_most(each, length)));
            let general = std::mem::replace(&mut self.prover, Prover::confined(&facts.numbers, size));
            let answer = budget.lend(budget.0 / 5, |budget| self.solve(goal, &small, budget));
            self.prover = general;
            answer?.ok().map(Attempt::Model)
        })
    }

    /// `None` if the budget runs out.
    pub fn attempt(&mut self, goal: &Goal, budget: &mut Budget) -> Option<Attempt> {
        if let Ok(model) = self.solve(goal, &self.exactness(goal), budget)? {
            return Some(Attempt::Model(model));
        }
        if let Err(core) = self.solve(goal, &[], budget)? {
            return Some(Attempt::Impossible(core));
        }
        let (mut within, size) = (self.encoding.facts.within.clone(), self.encoding.facts.size);
        let Ok(model) = self.solve(goal, &within, budget)? else {
            return Some(Attempt::Open { hint: None, bound: Some(InputBound { size, numbers: false }) });
        };
        let Encoding { terms, facts, .. } = &mut self.encoding;
        within.extend(facts.numbers.iter().map(|&number| terms.within(number, -i128::from(size), size.into())));
        let bound = self.solve(goal, &within, budget)?.is_err().then_some(InputBound { size, numbers: true });
        Some(Attempt::Open { hint: Some(model), bound })
    }

    /// The least bound on all lengths, from `low` on, under which the goal is not ruled out; and a model of it.
    pub fn shortest(&mut self, goal: &Goal, mut model: Model, mut low: i128, budget: &mut Budget) -> (i128, Model) {
        let lengths = self.encoding.facts.lengths.clone();
        let longest =
            |terms: &_, model: &Model| lengths.iter().map(|&length| model.value(terms, length)).max().unwrap_or(0);
        let mut high = longest(&self.encoding.terms, &model);
        while low < high {
            // Most goals ask for no great length.
            let middle = low.midpoint(high).min(if low < 12 { low } else { 2 * low });
            let short: Vec<_> = lengths.iter().map(|&length| self.encoding.terms.at_most(length, middle)).collect();
            match self.solve(goal, &short, budget) {
                Some(Ok(shorter)) => (high, model) = (longest(&self.encoding.terms, &shorter), shorter),
                Some(Err(_)) => low = middle + 1,
                None => break,
            }
        }
        (low, model)
    }
}
