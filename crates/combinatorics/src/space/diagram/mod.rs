//! Questions to a finished decision diagram: feasibility and nearest rows.
//!
//! The diagram is reduced, so every node but [`FALSE`] has a path to [`TRUE`], and a column that a path skips may
//! hold any block.

mod builder;
mod count;
mod order;

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashMap;

use crate::{Block, FREE, Table};
pub(super) use builder::build;
use count::Counts;
pub(super) use order::{diagram_order, narrow_order};

/// An offset into the arena, where the node's level is followed by a child for each block.
pub(super) type Node = u32;
pub(super) const FALSE: Node = 0;
pub(super) const TRUE: Node = 1;

pub(super) struct Diagram {
    /// The column and its size at each level.
    pub columns: Vec<usize>,
    pub sizes: Vec<usize>,
    arena: Vec<u32>,
    pub root: Node,
    nodes: usize,
    counts: OnceCell<Option<Counts>>,
    /// The number of the current search, and for each node the last search in which it led nowhere.
    dead_ends: RefCell<(u32, Vec<u32>)>,
}

impl Diagram {
    fn new(columns: Vec<usize>, sizes: Vec<usize>, arena: Vec<u32>, root: Node, nodes: usize) -> Self {
        let dead_ends = RefCell::new((0, vec![0; arena.len() / 2 + 1]));
        Self { columns, sizes, arena, root, nodes, counts: OnceCell::new(), dead_ends }
    }

    /// Whether a pass over the whole diagram is quick.
    pub fn is_small(&self) -> bool {
        self.words() < 4_000
    }

    /// Whether a pass is still quicker than a long search in the rules.
    pub fn is_modest(&self) -> bool {
        self.words() < 30_000
    }

    pub fn words(&self) -> usize {
        self.arena.len()
    }

    /// The terminals are below every level.
    fn level(&self, node: Node) -> usize {
        self.arena[node as usize] as usize
    }

    /// The column that a node tests, and its children.
    #[inline]
    pub fn branch(&self, node: Node) -> (usize, &[Node]) {
        let level = self.arena[node as usize] as usize;
        (self.columns[level], &self.arena[node as usize + 1..][..self.sizes[level]])
    }

    /// Whether a row that is whole in this diagram's columns is valid.
    #[inline]
    pub fn holds(&self, row: &[Block]) -> bool {
        let mut node = self.root;
        while node > TRUE {
            let column = self.columns[self.arena[node as usize] as usize];
            node = self.arena[node as usize + 1 + usize::from(row[column])];
        }
        node == TRUE
    }

    /// Makes `whole` a valid row that agrees with `partial`, keeping its own blocks where that comes easily.
    /// If there is none, `whole` is unchanged.
    pub fn complete(&self, partial: &[Block], whole: &mut [Block]) -> bool {
        let (search, dead_ends) = &mut *self.dead_ends.borrow_mut();
        if *search == u32::MAX {
            dead_ends.fill(0);
            *search = 0;
        }
        *search += 1;
        let found = self.descend(self.root, partial, whole, *search, dead_ends);
        if found {
            self.columns.iter().filter(|&&column| partial[column] != FREE).for_each(|&c| whole[c] = partial[c]);
        }
        found
    }

    fn descend(&self, mut node: Node, partial: &[Block], whole: &mut [Block], search: u32, dead: &mut [u32]) -> bool {
        while node > TRUE {
            if std::mem::replace(&mut dead[node as usize / 2], search) == search {
                return false;
            }
            let (column, children) = self.branch(node);
            if partial[column] != FREE {
                node = children[usize::from(partial[column])];
                continue;
            }
            let first = usize::from(whole[column]);
            for block in (first..children.len()).chain(0..first) {
                if children[block] != FALSE && self.descend(children[block], partial, whole, search, dead) {
                    whole[column] = block as Block;
                    return true;
                }
            }
            return false;
        }
        node == TRUE
    }

    /// Up to `limit` valid rows that keep `wanted`'s block in column `pinned` and change the fewest other cells.
    pub fn nearest(&self, wanted: &[Block], pinned: Option<usize>, limit: usize) -> Table {
        let mut search = Nearest { diagram: self, wanted, pinned, distances: FxHashMap::default(), limit };
        let mut found = Table::new(wanted.len());
        if search.distance(self.root) < UNREACHABLE {
            search.collect(self.root, &mut wanted.to_vec(), &mut found);
        }
        found
    }
}

const UNREACHABLE: u32 = u32::MAX / 4;

/// Shortest paths to [`TRUE`], where an edge costs 1 if it leaves the wanted row.
struct Nearest<'a> {
    diagram: &'a Diagram,
    wanted: &'a [Block],
    pinned: Option<usize>,
    distances: FxHashMap<Node, u32>,
    limit: usize,
}

impl Nearest<'_> {
    fn distance(&mut self, node: Node) -> u32 {
        if node <= TRUE {
            return if node == TRUE { 0 } else { UNREACHABLE };
        }
        if let Some(&distance) = self.distances.get(&node) {
            return distance;
        }
        let (column, children) = self.diagram.branch(node);
        let mut best = self.distance_by(node, usize::from(self.wanted[column]));
        for block in 0..children.len() {
            if best > 1 {
                best = best.min(self.distance_by(node, block));
            }
        }
        self.distances.insert(node, best);
        best
    }

    fn distance_by(&mut self, node: Node, block: usize) -> u32 {
        let (column, children) = self.diagram.branch(node);
        let moves = block != usize::from(self.wanted[column]);
        if moves && self.pinned == Some(column) {
            UNREACHABLE
        } else {
            self.distance(children[block]) + u32::from(moves)
        }
    }

    fn collect(&mut self, node: Node, row: &mut [Block], found: &mut Table) {
        if node == TRUE {
            return found.push(row);
        }
        let (column, children) = self.diagram.branch(node);
        let distance = self.distance(node);
        for (block, &child) in children.iter().enumerate() {
            if found.len() < self.limit && self.distance_by(node, block) == distance {
                row[column] = block as Block;
                self.collect(child, row, found);
            }
        }
        row[column] = self.wanted[column];
    }
}
