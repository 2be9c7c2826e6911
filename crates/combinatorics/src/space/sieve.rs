//! Counts the valid rows of a group by inclusion and exclusion, if each of its clauses just forbids a combination.
//!
//! The count is a sum over all sets of clauses: the rows that break every clause of the set, negative for an odd set.
//! Clauses are taken one at a time, and sets are merged when they leave the same blocks to the columns that still have
//! clauses to come. A set mostly leaves a column all its blocks or one that no later clause names, so a column has
//! about two states here where a diagram gives it one for each block.

use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;

use super::Space;
use super::clauses::{Formula, full_words};
use super::diagram::narrow_order;
use crate::{Block, FREE};

/// The most clauses, and columns, in a group.
const MAX_CLAUSES: usize = 400;
/// The most columns in a clause. The product of their sizes fits a word.
const MAX_CELLS: usize = 10;
/// The bits in a state for each column that has clauses both behind and ahead.
const BITS: usize = 4;
/// The most states at once, and in all steps of one count.
const MAX_STATES: usize = 400_000;
const MAX_VISITS: usize = 20_000_000;
/// What one of those is in the work of the space.
const VISIT_WORK: u64 = 60;
/// It is not tried if the states are expected to be more than this.
const MAX_ESTIMATE: f64 = 5e6;
const MAX_REMEMBERED: usize = 10_000;

/// Columns, each with the blocks that a row must have there to break the clause.
type Clause = Vec<(usize, u64)>;

pub(super) struct Sieve {
    columns: Vec<usize>,
    clauses: Vec<Clause>,
    known: FxHashMap<Vec<Block>, BigUint>,
}

/// What a clause does to one of its columns: for each state of the column, the next one and a factor of the count.
struct Change {
    shift: usize,
    left_out: Vec<(u128, u32)>,
    broken: Vec<Option<(u128, u32)>>,
}

impl Sieve {
    /// `None` if the group has other clauses, or too many columns would be open at once.
    pub fn new(space: &Space, columns: &[usize], rules: &[usize]) -> Option<Self> {
        let formulas = rules.iter().flat_map(|&rule| space.clauses().of_rule(rule)).take(MAX_CLAUSES + 1);
        let clauses = formulas.map(|clause| forbidden(space, &space.clauses().all[clause]));
        let mut clauses = clauses.collect::<Option<Vec<_>>>()?;
        (clauses.len().max(columns.len()) <= MAX_CLAUSES).then_some(())?;
        let place = |cell: &(usize, u64)| columns.partition_point(|&column| column < cell.0);
        let scopes: Vec<Vec<_>> = clauses.iter().map(|clause| clause.iter().map(place).collect()).collect();
        let (order, states) = narrow_order(columns.len(), &scopes.iter().map(Vec::as_slice).collect::<Vec<_>>());
        let mut levels = vec![0; columns.len()];
        order.iter().enumerate().for_each(|(level, &place)| levels[place] = level);
        clauses.sort_by_key(|clause| clause.iter().map(|cell| levels[place(cell)]).max());
        (states <= MAX_ESTIMATE).then(|| Self { columns: columns.to_vec(), clauses, known: FxHashMap::default() })
    }

    /// The number of valid ways to fill the free cells of `partial`, or `None` if the work runs out.
    pub fn count(&mut self, space: &Space, partial: &[Block]) -> Option<BigUint> {
        let cells: Vec<_> = self.columns.iter().map(|&column| partial[column]).collect();
        if !self.known.contains_key(&cells) {
            if self.known.len() == MAX_REMEMBERED {
                self.known.clear();
            }
            self.known.insert(cells.clone(), self.sum(space, partial)?);
        }
        self.known.get(&cells).cloned()
    }

    fn sum(&self, space: &Space, partial: &[Block]) -> Option<BigUint> {
        // For each column, the sets of blocks that its states stand for. State 0 is also that of a closed column.
        let mut sets = vec![Vec::new(); partial.len()];
        let mut unnamed = BigInt::from(1);
        for &column in &self.columns {
            match (self.ahead(column, 0), partial[column]) {
                (None, FREE) => unnamed *= space.sizes[column],
                (_, FREE) => sets[column].extend(full_words(space.sizes[column])),
                (_, block) => sets[column].push(1 << (block % 64)),
            }
        }
        let (mut states, mut visits) = (FxHashMap::from_iter([(0, unnamed)]), 0);
        let mut slots = [None; u128::BITS as usize / BITS];
        for (at, clause) in self.clauses.iter().enumerate() {
            let mut changes = Vec::new();
            for &(column, blocks) in clause {
                let slot = [Some(column), None].iter().find_map(|held| slots.iter().position(|slot| slot == held))?;
                slots[slot] = Some(column);
                changes.push(Change::new(slot * BITS, &mut sets[column], blocks, self.ahead(column, at + 1))?);
            }
            slots.iter_mut().for_each(|slot| _ = slot.take_if(|column| self.ahead(*column, at + 1).is_none()));
            visits += states.len();
            space.spend(VISIT_WORK * states.len() as u64);
            (visits <= MAX_VISITS && states.len() <= MAX_STATES).then_some(())?;
            states = step(states, &changes);
        }
        states.into_values().sum::<BigInt>().try_into().ok()
    }

    /// The blocks of a column that the clauses from `first` on name, if any of them has that column.
    fn ahead(&self, column: usize, first: usize) -> Option<u64> {
        let cells = self.clauses[first..].iter().flatten().filter(|cell| cell.0 == column);
        cells.map(|cell| cell.1).reduce(|all, blocks| all | blocks)
    }
}

impl Change {
    /// Blocks that no later clause names are counted at once, and leave the empty set behind.
    fn new(shift: usize, sets: &mut Vec<u64>, blocks: u64, ahead: Option<u64>) -> Option<Self> {
        let before = sets.clone();
        let mut state_of = |set: u64| {
            let is_done = set & ahead.unwrap_or(0) == 0;
            let (set, factor) = if is_done { (0, set.count_ones().max(1)) } else { (set, 1) };
            sets.extend((!sets.contains(&set)).then_some(set));
            let state = ahead.and_then(|_| sets.iter().position(|&known| known == set));
            (state.unwrap_or(0) as u128, factor)
        };
        let left_out = before.iter().map(|&set| state_of(set)).collect();
        let broken = before.iter().map(|set| (set & blocks != 0).then(|| state_of(set & blocks))).collect();
        (sets.len() <= 1 << BITS).then_some(Self { shift, left_out, broken })
    }
}

fn step(states: FxHashMap<u128, BigInt>, changes: &[Change]) -> FxHashMap<u128, BigInt> {
    let mut next = FxHashMap::<u128, BigInt>::with_capacity_and_hasher(states.len(), Default::default());
    for (state, count) in states {
        let after = |is_broken: bool| {
            changes.iter().try_fold((state, 1_u64), |(state, factor), change| {
                let own = (state >> change.shift) as usize % (1 << BITS);
                let (new, times) = if is_broken { change.broken[own]? } else { change.left_out[own] };
                Some((state ^ (new ^ own as u128) << change.shift, factor * u64::from(times)))
            })
        };
        if let Some((state, factor)) = after(true) {
            *next.entry(state).or_default() -= &count * factor;
        }
        if let Some((state, factor)) = after(false) {
            let total = next.entry(state).or_default();
            *total = std::mem::take(total) + count * factor;
        }
    }
    next
}

/// The combination that a clause forbids, if that is all it does and its columns fit a word.
fn forbidden(space: &Space, formula: &Formula) -> Option<Clause> {
    let parts = match formula {
        Formula::Join { decisive: true, parts } => &parts[..],
        other => std::slice::from_ref(other),
    };
    let mut clause = Clause::new();
    for part in parts {
        let &Formula::Term(term) = part else { return None };
        let (column, &[satisfying]) = space.clauses().term(term) else { return None };
        let breaking = full_words(space.sizes[column]).next()? & !satisfying;
        match clause.iter_mut().find(|cell| cell.0 == column) {
            Some(cell) => cell.1 &= breaking,
            None => clause.push((column, breaking)),
        }
    }
    (clause.len() <= MAX_CELLS).then_some(clause)
}

#[test]
fn counts_agree_with_the_diagram() {
    use crate::Rule;
    for seed in 0..40 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let sizes: Vec<_> = (0..rng.usize(2..12)).map(|_| rng.usize(1..6)).collect();
        let term = |rng: &mut fastrand::Rng| {
            let column = rng.usize(..sizes.len());
            Rule::In { column, blocks: (0..sizes[column] as Block).filter(|_| rng.u8(..3) == 0).collect() }
        };
        let mut rule = |_| Rule::Not(Box::new(Rule::And((0..rng.usize(1..4)).map(|_| term(rng)).collect())));
        let space = Space::new(sizes.clone(), (0..16).map(&mut rule).collect()).unwrap();
        for group in &space.groups {
            let mut sieve = Sieve::new(&space, &group.columns, &group.rules).unwrap();
            for _ in 0..5 {
                let cell = |&size: &usize| if rng.u8(..4) == 0 { rng.u16(..size as Block) } else { FREE };
                let partial: Vec<_> = sizes.iter().map(cell).collect();
                assert_eq!(sieve.count(&space, &partial), group.count(&space, &partial), "seed {seed}");
            }
        }
    }
}
