//! Counts the rows of a decision diagram that agree with a partial row.
//!
//! Each node gets the count that it would have as the root: the mean of its children's, or where its column is set,
//! the one child's. That way skipped columns need no care. The counts with no column set are kept, and hold for every
//! node below the lowest column that is.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{Diagram, FALSE, Node, TRUE};
use crate::{Block, FREE};

/// The most bytes for the counts of all nodes.
const MAX_COUNT_BYTES: u64 = 100 << 20;

#[derive(Default)]
pub(super) struct Counts {
    places: FxHashMap<Node, u32>,
    counts: Vec<BigUint>,
}

impl Counts {
    fn get(&self, node: Node) -> Option<&BigUint> {
        self.places.get(&node).map(|&place| &self.counts[place as usize])
    }

    fn insert(&mut self, node: Node, count: BigUint) {
        self.places.insert(node, self.counts.len() as u32);
        self.counts.push(count);
    }

    /// The count of `node`. `below` has a level, and the counts to use from there down.
    fn of<'a>(&'a mut self, diagram: &Diagram, node: Node, partial: &[Block], below: (usize, &'a Self)) -> &'a BigUint {
        let mut node = node;
        while node > TRUE && partial[diagram.branch(node).0] != FREE {
            let (column, children) = diagram.branch(node);
            node = children[usize::from(partial[column])];
        }
        if let Some(count) = below.1.get(node).filter(|_| diagram.level(node) >= below.0) {
            return count;
        }
        if !self.places.contains_key(&node) {
            let (children, mut sum) = (diagram.branch(node).1, BigUint::ZERO);
            for &child in children {
                sum += self.of(diagram, child, partial, below);
            }
            self.insert(node, sum / children.len() as u32);
        }
        &self.counts[self.places[&node] as usize]
    }
}

impl Diagram {
    /// The number of valid ways to fill the free cells of `partial` in this diagram's columns, or `None` if the counts
    /// would not fit in memory.
    pub fn count(&self, partial: &[Block]) -> Option<BigUint> {
        let product = |wanted: &dyn Fn(usize) -> bool| {
            let sizes = self.columns.iter().zip(&self.sizes).filter(|(column, _)| wanted(**column));
            sizes.fold(BigUint::from(1u32), |product, (_, &size)| product * size as u32)
        };
        let unset = self.counts.get_or_init(|| {
            let (mut counts, all) = (Counts::default(), product(&|_| true));
            (self.nodes as u64 * all.bits() / 8 <= MAX_COUNT_BYTES).then(|| {
                counts.insert(FALSE, BigUint::ZERO);
                counts.insert(TRUE, all);
                counts.of(self, self.root, &vec![FREE; partial.len()], (0, &Counts::default()));
                counts
            })
        });
        let end = self.columns.iter().rposition(|&column| partial[column] != FREE).map_or(0, |level| level + 1);
        Some(Counts::default().of(self, self.root, partial, (end, unset.as_ref()?)) / product(&|c| partial[c] != FREE))
    }
}
