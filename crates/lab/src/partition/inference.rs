//! The combinations of blocks that no input satisfies, as minimal sets.
//!
//! Characteristics that share no input are treated apart. Within a group, single blocks and pairs come first; then a
//! depth-first walk visits only the combinations that have an input, since each dead end gives a set that cuts off all
//! others like it. Every input found on the way vouches for all the combinations that it is in.

use super::{Analysis, Cell, Domain, Judge, inside};
use crate::{
    groups::Groups,
    logic::{Budget, Cone},
    solver::{Finding, Scope},
    symbolic::{Truth, World},
};
use partwise_java::Datum;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;

/// A group with more feasible combinations than this is sampled instead of walked to the end.
const MOST_WALKED: usize = 5_000;
const SAMPLES: u32 = 300;
/// One question may take this share of the budget.
const SHARE: u64 = 8;
/// The steps charged for a question besides the solver's.
const QUESTION_COST: usize = 200;

/// Blocks that no input is in at once, though one is in any fewer of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clash {
    pub cells: Vec<Cell>,
    pub scope: Scope,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inference {
    /// The smallest first.
    pub clashes: Vec<Clash>,
    /// Whether every combination that holds no clash is known to have an input.
    pub is_complete: bool,
}

/// For each block, which of the inputs found so far are in it, a bit each.
#[derive(Default)]
struct Witnesses {
    members: FxHashMap<Cell, Vec<u64>>,
    count: usize,
}

impl Witnesses {
    fn add(&mut self, cells: impl Iterator<Item = Cell>) {
        for cell in cells {
            let bits = self.members.entry(cell).or_default();
            bits.resize(self.count / 64 + 1, 0);
            bits[self.count / 64] |= 1 << (self.count % 64);
        }
        self.count += 1;
    }

    fn vouch_for(&self, cells: &[Cell]) -> bool {
        let Some(sets) = cells.iter().map(|cell| self.members.get(cell)).collect::<Option<Vec<_>>>() else {
            return false;
        };
        let words = sets.iter().map(|bits| bits.len()).min().unwrap_or(0);
        (0..words).rev().any(|word| sets.iter().fold(u64::MAX, |common, bits| common & bits[word]) != 0)
    }
}

struct Search<'a> {
    analysis: &'a mut Analysis,
    columns: Vec<usize>,
    witnesses: RefCell<Witnesses>,
    /// The conditions of the group's blocks in the first world, ready to be evaluated.
    conditions: Option<(Vec<(Cell, Truth)>, Cone)>,
    /// By their last cells.
    clashes: FxHashMap<Cell, Vec<Clash>>,
    budget: Budget,
    question_limit: u64,
    is_complete: bool,
}

impl Domain {
    fn independent_columns(&self) -> Vec<Vec<usize>> {
        let columns: Vec<_> =
            (0..self.characteristics.len()).filter(|&column| self.meaningful(column).next().is_some()).collect();
        let keys = columns.iter().map(|&column| self.read_by(column)).chain(self.tied_by_assumption());
        Groups::by_shared_keys(keys).distribute(columns.iter().copied())
    }
}

impl Analysis {
    pub fn infer(&mut self, mut budget: Budget) -> Inference {
        let (mut inference, limit) = (Inference { clashes: Vec::new(), is_complete: true }, budget.0 / SHARE);
        if matches!(budget.lend(limit, |budget| self.decide(&[], budget)), Finding::None(..)) {
            // The assumption is at fault, and no block.
            return Inference::default();
        }
        let mut groups = self.domain.independent_columns();
        groups.sort_by_key(Vec::len);
        for columns in groups {
            let mut search = Search::new(self, columns, budget, limit);
            search.run();
            budget = search.budget;
            inference.is_complete &= search.is_complete;
            inference.clashes.extend(search.clashes.into_values().flatten());
        }
        inference.clashes.sort_by(|a, b| (a.cells.len(), &a.cells).cmp(&(b.cells.len(), &b.cells)));
        inference
    }

    /// A minimal set among these blocks that no input is in, if there is one.
    pub fn clash_in(&mut self, cells: &[Cell], budget: &mut Budget) -> Option<Clash> {
        let mut search = Search::new(self, Vec::new(), *budget, budget.0 / 2);
        search.examine(cells);
        *budget = search.budget;
        search.clashes.into_values().flatten().next()
    }
}

impl<'a> Search<'a> {
    fn new(analysis: &'a mut Analysis, columns: Vec<usize>, budget: Budget, question_limit: u64) -> Self {
        let (witnesses, conditions, clashes) = Default::default();
        Self { analysis, columns, witnesses, conditions, clashes, budget, question_limit, is_complete: true }
    }

    fn run(&mut self) {
        let domain = self.analysis.domain.clone();
        let blocks: Vec<Vec<_>> = self.columns.iter().map(|&column| domain.meaningful(column).collect()).collect();
        for &cell in blocks.iter().flatten() {
            self.examine(&[cell]);
        }
        for (index, first) in blocks.iter().enumerate() {
            for &a in first {
                for &b in blocks[index + 1..].iter().flatten() {
                    self.examine(&[a, b]);
                    if self.has_run_out() {
                        return;
                    }
                }
            }
        }
        if !self.walk() {
            self.is_complete = false;
            self.sample(&blocks);
        }
    }

    fn has_run_out(&mut self) -> bool {
        self.is_complete &= !self.budget.is_spent();
        self.budget.is_spent()
    }

    /// False if there are too many combinations. A label is a block that every input is in.
    fn walk(&mut self) -> bool {
        let domain = self.analysis.domain.clone();
        let (mut chosen, mut walked) = (vec![(self.columns[0], 0)], 0);
        while let Some(&(column, block)) = chosen.last() {
            if self.has_run_out() || walked > MOST_WALKED {
                return false;
            }
            if usize::from(block) < domain.characteristics[column].len() {
                let cells: Vec<_> = chosen.iter().copied().filter(|&cell| !domain.is_label(cell)).collect();
                let is_open = cells.is_empty() || self.examine(&cells);
                if let Some(&next) = self.columns.get(chosen.len()).filter(|_| is_open) {
                    chosen.push((next, 0));
                    continue;
                }
                walked += usize::from(is_open);
            } else {
                chosen.pop();
            }
            chosen.last_mut().into_iter().for_each(|(_, block)| *block += 1);
        }
        true
    }

    /// Rows of all first blocks, of all second blocks and so on, and then rows at random. Each is made of blocks that
    /// known clashes allow, as far as there are such.
    fn sample(&mut self, blocks: &[Vec<Cell>]) {
        let mut rng = fastrand::Rng::with_seed(0);
        for round in 0..SAMPLES {
            let mut row = Vec::new();
            for options in blocks {
                let start = if round < 4 { round } else { rng.u32(..options.len() as u32) } as usize;
                for step in 0..options.len() {
                    row.push(options[(start + step) % options.len()]);
                    if !self.holds_clash(&row) {
                        break;
                    }
                    row.pop();
                }
            }
            self.examine(&row);
            if self.has_run_out() {
                return;
            }
        }
    }

    fn holds_clash(&mut self, cells: &[Cell]) -> bool {
        let candidates = || cells.iter().filter_map(|last| self.clashes.get(last)).flatten();
        self.budget.spend(1 + candidates().count() / 8);
        candidates().any(|clash| clash.cells.iter().all(|cell| cells.binary_search(cell).is_ok()))
    }

    /// Whether the blocks, which are in order, may have an input. If they have none, a clash among them is noted.
    fn examine(&mut self, cells: &[Cell]) -> bool {
        if self.witnesses.borrow().vouch_for(cells) {
            return true;
        }
        if self.holds_clash(cells) {
            return false;
        }
        let (mut scope, core) = match self.ask(cells) {
            Finding::None(scope, core) => (scope, core),
            other => {
                self.is_complete &= other != Finding::Unknown;
                return true;
            }
        };
        let mut clash = cells.to_vec();
        let suspects: Vec<_> = core.iter().filter_map(|&at| cells.get(at).copied()).collect();
        let fewer = std::iter::once(None).chain(cells.iter().rev().map(Some));
        for left_out in fewer {
            let rest = match left_out {
                None => suspects.clone(),
                Some(cell) => clash.iter().copied().filter(|other| other != cell).collect(),
            };
            if !rest.is_empty()
                && rest.len() < clash.len()
                && !self.witnesses.borrow().vouch_for(&rest)
                && let Finding::None(its_scope, _) = self.ask(&rest)
            {
                (clash, scope) = (rest, its_scope);
            }
        }
        if let Some(&last) = clash.last() {
            self.clashes.entry(last).or_default().push(Clash { cells: clash, scope });
        }
        false
    }

    fn ask(&mut self, cells: &[Cell]) -> Finding<()> {
        self.budget.spend(QUESTION_COST);
        if self.budget.is_spent() {
            return Finding::Unknown;
        }
        let Self { analysis, columns, witnesses, conditions, budget, question_limit, .. } = self;
        let (domain, wanted) = (&*analysis.domain, inside(cells));
        let group = || columns.iter().flat_map(|&column| domain.meaningful(column));
        let confirm = |judge: &mut Judge, input: &[Datum]| {
            let accepted = judge.accepts(&wanted, input);
            if accepted {
                witnesses.borrow_mut().add(group().filter(|&cell| judge.is_in(cell, input) == Some(true)));
            }
            accepted
        };
        let seen = &mut |world: &mut World, model: &_| {
            if !world.is_first {
                return witnesses.borrow_mut().add(cells.iter().copied());
            }
            let (truths, cone) = conditions.get_or_insert_with(|| {
                let truths: Vec<_> = group()
                    .map(|cell| (cell, domain.truth(world, cell)))
                    .filter(|(_, truth)| !truth.is_guessed)
                    .collect();
                let statements: Vec<_> = truths.iter().flat_map(|(_, truth)| [truth.holds, truth.sure]).collect();
                (truths, Cone::new(&world.terms, &statements))
            });
            cone.evaluate(&world.terms, model);
            let members = truths.iter().filter(|(_, truth)| cone.holds(truth.holds) && cone.holds(truth.sure));
            witnesses.borrow_mut().add(members.map(|&(cell, _)| cell));
        };
        let (solver, goal) = (&mut analysis.solver, &mut |world: &mut _| domain.goal_for(world, &wanted));
        budget.lend(*question_limit, |budget| {
            Judge::within(domain, budget, |judge, budget| {
                solver.decide(goal, &mut |input| confirm(judge, input), seen, budget)
            })
        })
    }
}
