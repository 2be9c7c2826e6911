//! The combinations of blocks that no input satisfies, and those for which none is found, as minimal sets.
//!
//! Characteristics that share no input are treated apart. Within a group, single blocks and pairs come first; then a
//! depth-first walk visits only the combinations that have an input, since each dead end gives a set that cuts off all
//! others like it. Every input found on the way settles all the combinations that it is in. All this is done with
//! brief questions. What they leave undecided then gets the full effort, and if that finds an input the walk goes on.

use super::{Cell, Classifier, Formula, InputFinder};
use partwise_solver::logic::Budget;
use partwise_solver::{Finding, InputBound, Schedule};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// A group with more feasible combinations than this is sampled instead of walked to the end.
const MOST_WALKED: usize = 5_000;
const SAMPLES: u32 = 300;
/// With less work left than this, no question gets the full effort.
const LEAST_FOR_FULL: u64 = 2_500_000;
/// The steps charged for a question besides the solver's.
const QUESTION_COST: usize = 200;

/// Blocks for which no input was found, and no proof that there is none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Undecided {
    pub cells: Vec<Cell>,
    pub bound: Option<InputBound>,
}

/// Each list has the smallest sets first, and none that holds another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inference {
    /// Blocks that are proved to have no input in common.
    pub infeasible: Vec<Vec<Cell>>,
    pub undecided: Vec<Undecided>,
    /// Whether every combination that holds none of those is known to have an input.
    pub is_complete: bool,
}

impl Inference {
    pub fn undecided_sets(&self) -> Vec<Vec<Cell>> {
        self.undecided.iter().map(|each| each.cells.clone()).collect()
    }

    /// Adds what another has found.
    pub fn include(&mut self, other: Inference) {
        self.infeasible.extend(other.infeasible);
        self.undecided.extend(other.undecided);
        self.infeasible.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        self.infeasible.dedup();
        self.undecided.sort_by(|a, b| (a.cells.len(), &a.cells).cmp(&(b.cells.len(), &b.cells)));
        let mut settled = self.infeasible.clone();
        self.undecided.retain(|each| {
            let is_new = !settled.iter().any(|set| is_within(set, &each.cells));
            settled.extend(is_new.then(|| each.cells.clone()));
            is_new
        });
    }
}

/// `cells` are in order.
fn is_within(set: &[Cell], cells: &[Cell]) -> bool {
    set.iter().all(|cell| cells.binary_search(cell).is_ok())
}

pub type Wanted<'a> = &'a dyn Fn(&[Cell]) -> bool;

/// A set of blocks without a known input, which the walk does not extend. It `is_final` once more effort cannot help.
struct DeadEnd {
    cells: Vec<Cell>,
    finding: Finding<()>,
    is_final: bool,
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

    fn cover(&self, cells: &[Cell]) -> bool {
        let Some(sets) = cells.iter().map(|cell| self.members.get(cell)).collect::<Option<Vec<_>>>() else {
            return false;
        };
        let words = sets.iter().map(|bits| bits.len()).min().unwrap_or(0);
        (0..words).rev().any(|word| sets.iter().fold(u64::MAX, |common, bits| common & bits[word]) != 0)
    }
}

struct Search<'a> {
    finder: &'a mut InputFinder,
    columns: Vec<usize>,
    witnesses: Witnesses,
    /// By their last cells.
    dead_ends: FxHashMap<Cell, Vec<DeadEnd>>,
    budget: &'a mut Budget,
    is_complete: bool,
}

impl InputFinder {
    /// `is_wanted` says whether a set of blocks is worth the full effort. If not, it is not listed as undecided.
    pub fn infer(&mut self, is_wanted: Wanted, mut budget: Budget) -> Inference {
        if budget.lend(budget.0 / 8, |budget| self.decide(&Formula::inside(&[]), budget)).is_impossible() {
            // The assumption is at fault, and no block.
            return Inference::default();
        }
        let (domain, mut inference) = (self.domain.clone(), Inference { is_complete: true, ..Inference::default() });
        let columns: Vec<_> =
            (0..domain.characteristics.len()).filter(|&column| domain.meaningful(column).next().is_some()).collect();
        let mut groups = domain.independent(&columns);
        groups.sort_by_key(|group| group.0.len());
        for (done, (columns, _)) in groups.iter().enumerate() {
            // What is hard in one group leaves work for the others.
            let share = if done + 1 == groups.len() { budget.0 } else { budget.0 / 2 };
            let own =
                budget.lend(share, |budget| Search::new(self, columns.clone(), budget).settle(is_wanted, Search::run));
            inference.is_complete &= own.is_complete;
            inference.include(own);
        }
        inference
    }

    /// A minimal set among these blocks, which are in order, for which there is no input or none is found.
    pub fn infer_in(&mut self, cells: &[Cell], budget: &mut Budget) -> Inference {
        Search::new(self, Vec::new(), budget).settle(&|_| true, |search| _ = search.examine(cells))
    }
}

impl<'a> Search<'a> {
    fn new(finder: &'a mut InputFinder, columns: Vec<usize>, budget: &'a mut Budget) -> Self {
        let (witnesses, dead_ends) = Default::default();
        Self { finder, columns, witnesses, dead_ends, budget, is_complete: true }
    }

    /// Does `work` until the full effort finds no input that it has missed.
    fn settle(mut self, is_wanted: Wanted, work: impl Fn(&mut Self)) -> Inference {
        let mut has_found = true;
        while std::mem::take(&mut has_found) {
            self.is_complete = true;
            work(&mut self);
            let mut all: Vec<_> = self.dead_ends.drain().flat_map(|(_, ends)| ends).collect();
            all.sort_by(|a, b| (a.cells.len(), &a.cells).cmp(&(b.cells.len(), &b.cells)));
            let mut open = all.iter().filter(|end| !end.is_final).count() as u64;
            for end in all.iter_mut().filter(|end| !end.is_final) {
                if self.budget.0 > LEAST_FOR_FULL && is_wanted(&end.cells) && !self.witnesses.cover(&end.cells) {
                    let share = (self.budget.0 / open.max(3)).max(LEAST_FOR_FULL);
                    (end.finding, end.is_final) = (self.ask(&end.cells, Schedule::FULL, share), true);
                }
                open -= 1;
            }
            for end in all {
                match matches!(end.finding, Finding::Found(())) || self.witnesses.cover(&end.cells) {
                    true => has_found = true,
                    false => self.note(end),
                }
            }
        }
        let (mut found, mut inference) =
            (Inference::default(), Inference { is_complete: self.is_complete, ..Inference::default() });
        for DeadEnd { cells, finding, .. } in self.dead_ends.into_values().flatten() {
            match finding {
                Finding::Undecided(bound) => {
                    found.undecided.extend(is_wanted(&cells).then_some(Undecided { cells, bound }))
                }
                _ => found.infeasible.push(cells),
            }
        }
        inference.include(found);
        inference
    }

    fn note(&mut self, end: DeadEnd) {
        if let Some(&last) = end.cells.last() {
            self.dead_ends.entry(last).or_default().push(end);
        }
    }

    fn run(&mut self) {
        let domain = self.finder.domain.clone();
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
        let domain = self.finder.domain.clone();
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
    /// known dead ends allow, as far as there are such.
    fn sample(&mut self, blocks: &[Vec<Cell>]) {
        let mut rng = fastrand::Rng::with_seed(0);
        for round in 0..SAMPLES {
            let mut row = Vec::new();
            for options in blocks {
                let start = if round < 4 { round } else { rng.u32(..options.len() as u32) } as usize;
                for step in 0..options.len() {
                    row.push(options[(start + step) % options.len()]);
                    if !self.holds_dead_end(&row) {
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

    fn holds_dead_end(&mut self, cells: &[Cell]) -> bool {
        let candidates = || cells.iter().filter_map(|last| self.dead_ends.get(last)).flatten();
        self.budget.spend(1 + candidates().count() / 8);
        candidates().any(|end| is_within(&end.cells, cells))
    }

    /// Whether the blocks, which are in order, are known to have an input. If not, a dead end among them is noted.
    fn examine(&mut self, cells: &[Cell]) -> bool {
        if self.witnesses.cover(cells) {
            return true;
        }
        if self.holds_dead_end(cells) {
            return false;
        }
        let (mut finding, mut end) = (self.ask(cells, Schedule::BRIEF, u64::MAX), cells.to_vec());
        let suspects = match &finding {
            Finding::Found(()) => return true,
            Finding::Impossible(core) => core.iter().filter_map(|&at| cells.get(at).copied()).collect(),
            Finding::Undecided(_) if self.has_run_out() => return false,
            Finding::Undecided(_) => Vec::new(),
        };
        for left_out in std::iter::once(None).chain(cells.iter().rev().map(Some)) {
            let rest = match left_out {
                None => suspects.clone(),
                Some(cell) => end.iter().copied().filter(|other| other != cell).collect(),
            };
            if !rest.is_empty() && rest.len() < end.len() && !self.witnesses.cover(&rest) {
                let own = self.ask(&rest, Schedule::BRIEF, u64::MAX);
                let is_as_open = matches!((&own, &finding), (Finding::Undecided(_), Finding::Undecided(_)));
                if own.is_impossible() || is_as_open && !self.budget.is_spent() {
                    (end, finding) = (rest, own);
                }
            }
        }
        self.note(DeadEnd { cells: end, is_final: finding.is_impossible(), finding });
        false
    }

    fn ask(&mut self, cells: &[Cell], schedule: Schedule, limit: u64) -> Finding<()> {
        self.budget.spend(QUESTION_COST);
        if self.budget.is_spent() {
            return Finding::Undecided(None);
        }
        let domain = self.finder.domain.clone();
        let finding =
            self.budget.lend(limit, |budget| self.finder.answer(&Formula::inside(cells), false, schedule, budget));
        finding.map(|input| {
            let (mut classifier, group) =
                (Classifier::new(&domain), self.columns.iter().flat_map(|&column| domain.meaningful(column)));
            let others = group.filter(|cell| !cells.contains(cell) && classifier.is_in(*cell, &input) == Some(true));
            self.witnesses.add(others.chain(cells.iter().copied()));
            self.budget.spend(classifier.steps as usize / 8);
            self.finder.found.push(input);
        })
    }
}
