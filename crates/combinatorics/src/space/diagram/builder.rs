//! Builds a reduced, ordered, multi-valued decision diagram from rules (Bryant's *apply*).
//!
//! A node is a run of words in one arena: its level, then a child for each block. Its name is its offset.
//! Rules are joined from the bottom level up, which keeps the intermediate diagrams small, and the arena is
//! compacted whenever garbage dominates it.

use super::{Diagram, FALSE, Node, TRUE};
use crate::Rule;
use crate::subsets::sort_by_key;

/// The most arena words that a diagram may keep alive.
const MAX_LIVE_WORDS: usize = 3 << 20;
/// The level of the two terminals.
const BOTTOM: u32 = u32::MAX;

struct Builder<'a> {
    /// The number of blocks at each level.
    sizes: Vec<usize>,
    level_of: &'a [u32],
    arena: Vec<u32>,
    /// Open-addressed set of all nodes.
    unique: Vec<Node>,
    nodes: usize,
    /// Lossy memory of `(a, b, absorbing terminal, result)`.
    computed: Vec<[Node; 4]>,
    /// Children of the nodes under construction.
    stack: Vec<u32>,
    work_left: i64,
}

/// The diagram of all `rules` over `columns` in that order, or `None` if it takes more than `work` steps.
pub fn build(sizes: &[usize], columns: &[usize], rules: &[&Rule], work: i64) -> Option<Diagram> {
    let mut level_of = vec![0; sizes.len()];
    columns.iter().enumerate().for_each(|(level, &column)| level_of[column] = level as u32);
    let mut builder = Builder {
        sizes: columns.iter().map(|&column| sizes[column]).collect(),
        level_of: &level_of,
        arena: vec![BOTTOM; 2],
        unique: vec![FALSE; 64],
        nodes: 0,
        computed: vec![[FALSE; 4]; 32],
        stack: Vec::new(),
        work_left: work,
    };
    let mut order: Vec<usize> = (0..rules.len()).collect();
    sort_by_key(&mut order, &|index| {
        let (mut top, mut bottom) = (columns.len() as u32, 0);
        rules[index].for_each_term(&mut |column, _| {
            (top, bottom) = (top.min(level_of[column]), bottom.max(level_of[column]));
        });
        i64::from(bottom) - (i64::from(top) << 32)
    });
    let (mut root, mut live) = (TRUE, 0);
    for index in order {
        let node = builder.rule(rules[index], true)?;
        root = builder.apply(root, node, FALSE)?;
        if builder.arena.len() > 2 * live + (1 << 17) {
            root = builder.compact(root);
            live = builder.arena.len();
            if live > MAX_LIVE_WORDS {
                return None;
            }
        }
    }
    root = builder.compact(root);
    Some(Diagram::new(columns.to_vec(), builder.sizes, builder.arena, root, builder.nodes))
}

fn hash(words: &[u32]) -> usize {
    (words
        .iter()
        .fold(0u64, |hash, &word| (hash.rotate_left(23) ^ u64::from(word)).wrapping_mul(0x9E37_79B9_7F4A_7C15))
        >> 36) as usize
}

impl Builder<'_> {
    /// The diagram of `rule`, or of its negation if not `positive`.
    fn rule(&mut self, rule: &Rule, positive: bool) -> Option<Node> {
        match rule {
            Rule::In { column, blocks } => {
                let level = self.level_of[*column];
                let start = self.stack.len();
                self.stack.push(level);
                self.stack.resize(start + 1 + self.sizes[level as usize], Node::from(!positive));
                blocks.iter().for_each(|&block| self.stack[start + 1 + usize::from(block)] = Node::from(positive));
                self.spend(start)
            }
            Rule::Not(rule) => self.rule(rule, !positive),
            Rule::And(rules) | Rule::Or(rules) => {
                let absorbing = Node::from(matches!(rule, Rule::Or(_)) == positive);
                let mut parts = rules.iter().map(|rule| self.rule(rule, positive)).collect::<Option<Vec<_>>>()?;
                // Joining neighbours in rounds keeps a long chain from costing the square of its length.
                while parts.len() > 1 {
                    for at in 0..parts.len().div_ceil(2) {
                        let other = parts.get(2 * at + 1).copied().unwrap_or(absorbing ^ 1);
                        parts[at] = self.apply(parts[2 * at], other, absorbing)?;
                    }
                    parts.truncate(parts.len().div_ceil(2));
                }
                Some(parts.first().copied().unwrap_or(absorbing ^ 1))
            }
        }
    }

    /// `a AND b` if `absorbing` is [`FALSE`], `a OR b` if it is [`TRUE`].
    #[inline]
    fn apply(&mut self, a: Node, b: Node, absorbing: Node) -> Option<Node> {
        let (a, b) = (a.min(b), a.max(b));
        match a {
            _ if a == absorbing || b == absorbing => Some(absorbing),
            _ if a <= TRUE || a == b => Some(b),
            _ => self.apply_to_branches(a, b, absorbing),
        }
    }

    fn apply_to_branches(&mut self, a: Node, b: Node, absorbing: Node) -> Option<Node> {
        let key = hash(&[a, b]);
        let entry = self.computed[key & (self.computed.len() - 1)];
        if entry[..3] == [a, b, absorbing] {
            return Some(entry[3]);
        }
        let level = self.arena[a as usize].min(self.arena[b as usize]);
        let start = self.stack.len();
        self.stack.push(level);
        for block in 0..self.sizes[level as usize] {
            let [a, b] = [a, b].map(|node| match self.arena[node as usize] == level {
                true => self.arena[node as usize + 1 + block],
                false => node,
            });
            let child = self.apply(a, b, absorbing)?;
            self.stack.push(child);
        }
        let node = self.spend(start)?;
        let slot = key & (self.computed.len() - 1);
        self.computed[slot] = [a, b, absorbing, node];
        Some(node)
    }

    /// Like [`intern`](Self::intern), but charged to the budget.
    fn spend(&mut self, start: usize) -> Option<Node> {
        self.work_left -= (self.stack.len() - start) as i64 + 8;
        (self.work_left >= 0 && self.arena.len() < 3 * MAX_LIVE_WORDS).then(|| self.intern(start))
    }

    /// Pops the level and children from `start` on, and gives the one node that has them.
    fn intern(&mut self, start: usize) -> Node {
        let words = &self.stack[start..];
        let mut node = words[1];
        if words[2..].iter().any(|&child| child != node) {
            let mut slot = hash(words);
            loop {
                slot &= self.unique.len() - 1;
                node = self.unique[slot];
                if node == FALSE {
                    node = self.arena.len() as Node;
                    self.arena.extend_from_slice(words);
                    self.unique[slot] = node;
                    self.nodes += 1;
                    break;
                }
                if self.arena[node as usize..].iter().zip(words).all(|(a, b)| a == b) {
                    break;
                }
                slot += 1;
            }
        }
        self.stack.truncate(start);
        if self.nodes * 2 > self.unique.len() {
            self.grow();
        }
        node
    }

    fn grow(&mut self) {
        let slots = self.unique.len() * if self.nodes < 1 << 16 { 4 } else { 2 };
        self.computed = vec![[FALSE; 4]; (slots / 2).min(1 << 19)];
        self.unique = vec![FALSE; slots];
        let mut node = 2;
        while node < self.arena.len() {
            let end = node + 1 + self.sizes[self.arena[node] as usize];
            let mut slot = hash(&self.arena[node..end]) & (slots - 1);
            while self.unique[slot] != FALSE {
                slot = (slot + 1) & (slots - 1);
            }
            self.unique[slot] = node as Node;
            node = end;
        }
    }

    /// Keeps only what `root` reaches, and gives its new name.
    fn compact(&mut self, root: Node) -> Node {
        let mut old = std::mem::replace(&mut self.arena, vec![BOTTOM; 2]);
        self.unique.fill(FALSE);
        self.computed.fill([FALSE; 4]);
        self.nodes = 0;
        self.copy(&mut old, root)
    }

    /// A node that has been copied gets the level [`BOTTOM`] and its new name as first child.
    fn copy(&mut self, old: &mut [u32], node: Node) -> Node {
        let at = node as usize;
        if node <= TRUE {
            return node;
        }
        if old[at] != BOTTOM {
            let start = self.stack.len();
            self.stack.push(old[at]);
            for block in 0..self.sizes[old[at] as usize] {
                let child = self.copy(old, old[at + 1 + block]);
                self.stack.push(child);
            }
            (old[at], old[at + 1]) = (BOTTOM, self.intern(start));
        }
        old[at + 1]
    }
}
