//! Counts the valid rows of a group that has no diagram, by splitting it into independent parts (as in #SAT solvers).
//!
//! Each column has a set of blocks that are still alive. A term is decided once it holds for all of them or for none.
//! The search splits one column's blocks by one term. Decided rules then drop out, the rest may fall into parts that
//! share no column, and the counts of the parts multiply. A part that was counted before is remembered.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::Space;
use super::clauses::{Clauses, Formula, ones, set_bit};
use super::domains::Domains;
use crate::{Block, FREE};

/// The most steps for one count, and for a persistent one, which only a narrow group is worth.
const MAX_WORK: i64 = 10_000_000;
const MAX_NARROW_WORK: i64 = 150_000_000;
/// What one of those steps is in the work of the space.
const STEP_WORK: u64 = 10;
/// A group is narrow if no column has more neighbours than this when its turn comes in [`centrality`].
const NARROW: u32 = 20;
/// The most splits in a row, each of which takes stack.
const MAX_DEPTH: usize = 600;
/// The most words in the keys of remembered parts.
const MAX_REMEMBERED: usize = 4 << 20;

/// The most columns that are ranked by centrality.
const MAX_RANKED: usize = 3_000;
/// The score for splitting a column: this much for each column that [`centrality`] removes before it, and for each of
/// its undecided terms.
const CENTRALITY: usize = 3;
const TERM_WORTH: usize = 100;

pub(super) struct Counter {
    columns: Vec<usize>,
    /// The numbers of the group's clauses.
    clauses: Vec<usize>,
    domains: Domains,
    /// How much each column is worth splitting for its role in holding the others together.
    centrality: Vec<usize>,
    /// A part is known by its undecided terms and the live blocks of their columns.
    known: FxHashMap<Vec<u64>, BigUint>,
    remembered: usize,
    /// For each column, a link towards the one that stands for its part; `usize::MAX` if it is in none.
    links: Vec<usize>,
    work: i64,
    work_left: i64,
}

/// Takes away the column with the fewest neighbours again and again, making those neighbours of each other. The last
/// columns to go are those whose removal splits the rest. Gives each one's worth by its turn, and the most neighbours.
fn centrality(space: &Space, columns: &[usize], rules: &[usize]) -> (Vec<usize>, u32) {
    let (mut turns, mut most) = (vec![0; space.sizes.len()], 0);
    if columns.len() > MAX_RANKED {
        return (turns, u32::MAX);
    }
    let none = vec![0; columns.len().div_ceil(64)];
    let (mut neighbours, mut degrees) = (vec![none.clone(); columns.len()], vec![0; columns.len()]);
    let join = |set: Vec<u64>, gone: Option<usize>, neighbours: &mut [Vec<u64>], degrees: &mut [u32]| {
        for place in ones(&set) {
            neighbours[place].iter_mut().zip(&set).for_each(|(own, new)| *own |= new);
            gone.inspect(|gone| neighbours[place][gone / 64] &= !(1 << (gone % 64)));
            degrees[place] = neighbours[place].iter().map(|word| word.count_ones()).sum();
        }
    };
    for &rule in rules {
        let mut places = none.clone();
        space.scopes[rule].iter().for_each(|&column| set_bit(&mut places, columns.partition_point(|&c| c < column)));
        join(places, None, &mut neighbours, &mut degrees);
    }
    for turn in 0..columns.len() {
        let place = (0..columns.len()).min_by_key(|&place| degrees[place]).unwrap_or(0);
        most = most.max(degrees[place]);
        join(neighbours[place].clone(), Some(place), &mut neighbours, &mut degrees);
        (turns[columns[place]], degrees[place]) = (turn * CENTRALITY, u32::MAX);
    }
    (turns, most)
}

impl Counter {
    /// For the group with these columns, which ascend, and these rules. `None` if being `persistent` is hopeless.
    pub fn new(space: &Space, columns: &[usize], rules: &[usize], persistent: bool) -> Option<Self> {
        let (centrality, most_neighbours) = centrality(space, columns, rules);
        (!persistent || most_neighbours <= NARROW).then(|| Self {
            columns: columns.to_vec(),
            clauses: rules.iter().flat_map(|&rule| space.clauses().of_rule(rule)).collect(),
            domains: Domains::new(&space.sizes),
            centrality,
            known: FxHashMap::default(),
            remembered: 0,
            links: vec![0; space.sizes.len()],
            work: if persistent { MAX_NARROW_WORK } else { MAX_WORK },
            work_left: 0,
        })
    }

    /// The number of valid ways to fill the free cells of `partial`, or `None` if the work runs out.
    pub fn count(&mut self, space: &Space, partial: &[Block]) -> Option<BigUint> {
        self.domains.undo(0);
        self.work_left = self.work;
        for &column in self.columns.iter().filter(|&&column| partial[column] != FREE) {
            self.domains.decide((column, partial[column]), true);
        }
        let count = self.count_parts(space.clauses(), &self.columns.clone(), &self.clauses.clone(), 0);
        space.spend(STEP_WORK * (self.work - self.work_left) as u64);
        count
    }

    /// The formula's value if it is decided. Otherwise adds the terms on which it still depends to `open`.
    fn value(&self, all: &Clauses, formula: &Formula, open: &mut Vec<usize>) -> Option<bool> {
        match formula {
            Formula::Term(term) => {
                let (column, blocks) = all.term(*term);
                let both = |(yes, no), (alive, blocks): (&u64, &u64)| (yes | alive & blocks, no | alive & !blocks);
                let (yes, no) = self.domains.words(column).iter().zip(blocks).fold((0, 0), both);
                open.extend((yes != 0 && no != 0).then_some(*term));
                (yes == 0 || no == 0).then_some(no == 0)
            }
            Formula::Join { decisive, parts } => {
                let before = open.len();
                if parts.iter().any(|part| self.value(all, part, open) == Some(*decisive)) {
                    open.truncate(before);
                    return Some(*decisive);
                }
                (open.len() == before).then_some(!decisive)
            }
        }
    }

    /// Keeps only the blocks for which `term` has the value `wanted`.
    fn narrow(&mut self, all: &Clauses, term: usize, wanted: bool) {
        let (column, blocks) = all.term(term);
        self.domains.narrow(column, |word| if wanted { blocks[word] } else { !blocks[word] });
    }

    fn root(&mut self, mut column: usize) -> usize {
        while self.links[column] != column {
            self.links[column] = self.links[self.links[column]];
            column = self.links[column];
        }
        column
    }

    /// The count for some columns and the clauses among them, after drawing the clauses' direct consequences.
    fn count_parts(&mut self, all: &Clauses, columns: &[usize], clauses: &[usize], depth: usize) -> Option<BigUint> {
        // The undecided terms, and for each undecided clause its range of them.
        let (mut open, mut undecided) = (Vec::new(), Vec::new());
        let mut narrowed = true;
        while std::mem::take(&mut narrowed) {
            open.clear();
            undecided.clear();
            for &clause in clauses {
                let first = open.len();
                match self.value(all, &all.all[clause], &mut open) {
                    Some(true) => {}
                    Some(false) => return Some(BigUint::ZERO),
                    None if open.len() == first + 1 => {
                        self.narrow(all, open[first], true);
                        narrowed = true;
                    }
                    None => undecided.push((clause, first..open.len())),
                }
            }
            self.work_left -= (20 + columns.len() + clauses.len() + 2 * open.len()) as i64;
            if self.work_left < 0 || depth > MAX_DEPTH {
                return None;
            }
        }
        columns.iter().for_each(|&column| self.links[column] = usize::MAX);
        open.iter().for_each(|&term| self.links[all.term(term).0] = all.term(term).0);
        for pair in undecided.iter().flat_map(|(_, terms)| open[terms.clone()].windows(2)) {
            let (a, b) = (self.root(all.term(pair[0]).0), self.root(all.term(pair[1]).0));
            self.links[a.max(b)] = a.min(b);
        }
        // Links lead to lower columns, so one pass upwards turns each into the number of its part.
        let (mut count, mut parts) = (BigUint::from(1u32), Vec::<[Vec<usize>; 3]>::new());
        for &column in columns {
            match self.links[column] {
                usize::MAX => count *= self.domains.words(column).iter().map(|word| word.count_ones()).sum::<u32>(),
                link => {
                    self.links[column] = if link == column { parts.len() } else { self.links[link] };
                    parts.extend((link == column).then(Default::default));
                    parts[self.links[column]][0].push(column);
                }
            }
        }
        for (clause, terms) in undecided {
            let [_, clauses, own_terms] = &mut parts[self.links[all.term(open[terms.start]).0]];
            clauses.push(clause);
            own_terms.extend(&open[terms]);
        }
        for [columns, clauses, terms] in parts {
            if count != BigUint::ZERO {
                count *= self.count_part(all, &columns, &clauses, &terms, depth)?;
            }
        }
        Some(count)
    }

    /// The count for one connected part, by splitting the column that is most worth it.
    fn count_part(
        &mut self,
        all: &Clauses,
        columns: &[usize],
        clauses: &[usize],
        terms: &[usize],
        depth: usize,
    ) -> Option<BigUint> {
        let mut key = vec![terms.len() as u64];
        key.extend(terms.chunks(2).map(|pair| (pair[0] as u64) << 32 | pair[pair.len() - 1] as u64));
        columns.iter().for_each(|&column| key.extend(self.domains.words(column)));
        if let Some(count) = self.known.get(&key) {
            return Some(count.clone());
        }
        columns.iter().for_each(|&column| self.links[column] = self.centrality[column]);
        terms.iter().for_each(|&term| self.links[all.term(term).0] += TERM_WORTH);
        let term = terms.iter().copied().max_by_key(|&term| self.links[all.term(term).0])?;
        let (mut count, mark) = (BigUint::ZERO, self.domains.mark());
        for wanted in [true, false] {
            self.narrow(all, term, wanted);
            count += self.count_parts(all, columns, clauses, depth + 1)?;
            self.domains.undo(mark);
        }
        self.remembered += key.len() + 12;
        if self.remembered > MAX_REMEMBERED {
            self.known.clear();
            self.remembered = 0;
        }
        self.known.insert(key, count.clone());
        Some(count)
    }
}
