//! The pairs of blocks that no valid row holds.
//!
//! Only two blocks of one group can exclude each other, and blocks that no term tells apart form a *class* that is
//! tested once. In a large group, example rows show most pairs to be feasible and propagation refutes most of the
//! others. Each class is paired with those that are more common in the examples, as they are the easier to move into a
//! row.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::Space;
use super::clauses::{full_words, has_bit, ones, set_bit};
use super::group::Group;
use crate::subsets::sort_by_key;
use crate::{Cell, Error, FREE, MAX_TUPLES};

/// The most example rows for one group.
const MAX_EXAMPLES: usize = 384;
/// The most steps that go into them, for each pair of classes.
const EXAMPLE_WORK: u64 = 40;

/// A set of infeasible pairs, small even where millions are.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct InfeasiblePairs {
    dead: Vec<Cell>,
    /// The class of each block, for the columns that a rule mentions.
    classes: Vec<Vec<u32>>,
    /// For each class, bits for classes that it excludes, as the words that are not zero. A pair is under one of its
    /// two.
    excluded: Vec<Vec<(u32, u64)>>,
    count: u64,
}

impl InfeasiblePairs {
    /// Whether no valid row holds these blocks of two columns.
    pub fn contains(&self, pair: [Cell; 2]) -> bool {
        let class = |(column, block): Cell| self.classes.get(column)?.get(usize::from(block)).copied();
        let excludes = |a: u32, b: u32| {
            let words = &self.excluded[a as usize];
            words.binary_search_by_key(&(b / 64), |word| word.0).is_ok_and(|at| words[at].1 >> (b % 64) & 1 == 1)
        };
        pair.iter().any(|cell| self.dead.binary_search(cell).is_ok())
            || class(pair[0]).zip(class(pair[1])).is_some_and(|(a, b)| excludes(a, b) || excludes(b, a))
    }

    /// The number of pairs in which neither block is dead.
    pub fn count_among_live_blocks(&self) -> u64 {
        self.count
    }
}

/// The classes of one group: a cell that stands for each, and its number of blocks.
type Classes = Vec<(Cell, u64)>;

impl Space {
    pub fn infeasible_pairs(&self) -> Result<InfeasiblePairs, Error> {
        let dead = self.dead_blocks()?.to_vec();
        let mut pairs = InfeasiblePairs { dead, classes: self.block_classes(), ..InfeasiblePairs::default() };
        let start = self.work();
        for group in &self.groups {
            let mut classes = Classes::new();
            for &column in &group.columns {
                let first = classes.len();
                for (class, block) in pairs.classes[column].iter_mut().zip(0..) {
                    let own = first + *class as usize;
                    classes.extend((own == classes.len()).then_some(((column, block), 0)));
                    classes[own].1 += 1;
                    *class = (pairs.excluded.len() + own) as u32;
                }
            }
            let tuples = (classes.len() as f64).powi(2) / 2.0;
            if tuples > MAX_TUPLES as f64 {
                return Err(Error::TooLarge { tuples, rows: 1.0 });
            }
            self.exclude_within(group, &classes, &mut pairs, start)?;
        }
        Ok(pairs)
    }

    /// For each column that a rule mentions, the class of each block. Classes are numbered in the order of their
    /// blocks.
    fn block_classes(&self) -> Vec<Vec<u32>> {
        let mut classes = vec![Vec::new(); self.sizes.len()];
        for (column, blocks) in self.clauses().terms() {
            classes[column].resize(self.sizes[column], 0);
            let (mut halves, mut count) = (vec![[u32::MAX; 2]; self.sizes[column]], 0);
            for (block, class) in classes[column].iter_mut().enumerate() {
                let half = &mut halves[*class as usize][usize::from(has_bit(blocks, block))];
                *class = count.min(*half);
                count += u32::from(std::mem::replace(half, *class) == u32::MAX);
            }
        }
        classes
    }

    fn exclude_within(
        &self,
        group: &Group,
        classes: &Classes,
        pairs: &mut InfeasiblePairs,
        start: u64,
    ) -> Result<(), Error> {
        let offset = pairs.excluded.len();
        pairs.excluded.resize(offset + classes.len(), Vec::new());
        let Some(mut whole) = self.witness.clone() else { return Ok(()) };
        let class_of = |(column, block): Cell| pairs.classes[column][usize::from(block)] as usize - offset;
        let mut waiting: Vec<u64> = full_words(classes.len()).collect();
        let mut order = Vec::new();
        for (class, (cell, _)) in classes.iter().enumerate() {
            match pairs.dead.binary_search(cell) {
                Ok(_) => waiting[class / 64] ^= 1 << (class % 64),
                Err(_) => order.push(class),
            }
        }
        let (examples, uses) = self.examples(group, classes, &order, &class_of)?;
        sort_by_key(&mut order, &|class| uses[class]);

        let mut partial = vec![FREE; whole.len()];
        for class in order {
            let (first, blocks) = classes[class];
            waiting[class / 64] ^= 1 << (class % 64);
            let (mut doubtful, mut refuted) = (waiting.clone(), vec![0; waiting.len()]);
            for example in examples.iter().filter(|example| has_bit(example, class)) {
                doubtful.iter_mut().zip(example).for_each(|(doubtful, held)| *doubtful &= !held);
            }
            self.ruled_out(first, &mut |cell| set_bit(&mut refuted, class_of(cell)))?;
            partial[first.0] = first.1;
            self.admit(first.0, &partial, &mut whole)?;
            for other in ones(&doubtful).filter(|&other| classes[other].0.0 != first.0) {
                let (column, block) = classes[other].0;
                partial[column] = block;
                self.spend(10);
                if has_bit(&refuted, other) || !self.admit(column, &partial, &mut whole)? {
                    let (words, word) = (&mut pairs.excluded[offset + class], ((offset + other) / 64) as u32);
                    words.extend(words.last().is_none_or(|last| last.0 != word).then_some((word, 0)));
                    words.last_mut().into_iter().for_each(|last| last.1 |= 1 << ((offset + other) % 64));
                    pairs.count += blocks * classes[other].1;
                }
                partial[column] = FREE;
                self.check_work(start)?;
            }
            partial[first.0] = FREE;
        }
        Ok(())
    }

    /// Varied valid rows as sets of classes, and the number of them that hold each class. Each row is the last one with
    /// a `live` class moved into every column in turn: the rarer of two that are drawn.
    fn examples(
        &self,
        group: &Group,
        classes: &Classes,
        live: &[usize],
        class_of: &dyn Fn(Cell) -> usize,
    ) -> Result<(Vec<Vec<u64>>, Vec<i64>), Error> {
        let (mut examples, mut uses, mut rng) = (Vec::new(), vec![0; classes.len()], Rng::with_seed(0));
        let mut whole = self.witness()?.to_vec();
        let mut partial = vec![FREE; whole.len()];
        let end = self.work() + EXAMPLE_WORK * (live.len() as u64).pow(2) / 2;
        while examples.len() < (group.columns.len() / 2).min(MAX_EXAMPLES) && self.work() < end {
            for own in live.chunk_by(|&a, &b| classes[a].0.0 == classes[b].0.0) {
                let [a, b] = [(); 2].map(|()| own[rng.u32(..own.len() as u32) as usize]);
                let (column, block) = classes[if uses[a] <= uses[b] { a } else { b }].0;
                partial[column] = block;
                self.admit_with(column, &partial, &mut whole, false)?;
                partial[column] = FREE;
            }
            let mut held = vec![0; classes.len().div_ceil(64)];
            for class in group.columns.iter().map(|&column| class_of((column, whole[column]))) {
                set_bit(&mut held, class);
                uses[class] += 1;
            }
            examples.push(held);
        }
        Ok((examples, uses))
    }
}
