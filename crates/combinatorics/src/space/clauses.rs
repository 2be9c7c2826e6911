//! The rules in the form that searches read.
//!
//! Negations are pushed into the terms, whose blocks are bits. Each conjunct of a rule is a *clause*. Without
//! negations, a clause can turn false only when one of its terms does, so each cell has a short *watch list*: the
//! clauses that putting it into a row may break.

use std::ops::Range;

use crate::{Block, Cell, Rule};

/// A term that is false for more blocks than this is watched by its whole column.
const MOST_FALSE_BLOCKS: usize = 16;

pub(super) enum Formula {
    Term(usize),
    /// Or if `decisive` is true, And if it is false.
    Join {
        decisive: bool,
        parts: Vec<Formula>,
    },
}

pub(super) struct Clauses {
    pub all: Vec<Formula>,
    /// The first clause of each rule, and the end of the last.
    first_clauses: Vec<usize>,
    /// The column of each term, and its words in `words`.
    terms: Vec<(usize, Range<usize>)>,
    words: Vec<u64>,
    /// For each column that a rule mentions, the watch list of each block, and then one for all blocks.
    watches: Vec<Vec<Vec<Watch>>>,
}

/// A watched clause with a *blocker*, as in SAT solvers: a column, and blocks among its first 64 that satisfy the
/// clause. If the row has one of them, the clause need not be evaluated.
#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    column: u32,
    blocks: u64,
}

/// The numbers of the bits that are set.
pub(super) fn ones(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(at, &word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| 64 * at + rest.trailing_zeros() as usize)
    })
}

/// The words with the first `count` bits set.
pub(super) fn full_words(count: usize) -> impl Iterator<Item = u64> {
    (0..count.div_ceil(64)).map(move |at| u64::MAX >> (64 * at + 64).saturating_sub(count))
}

#[inline]
pub(super) fn has_bit(words: &[u64], bit: usize) -> bool {
    words[bit / 64] >> (bit % 64) & 1 == 1
}

#[inline]
pub(super) fn set_bit(words: &mut [u64], bit: usize) {
    words[bit / 64] |= 1 << (bit % 64);
}

impl Formula {
    pub fn for_each_term(&self, visit: &mut dyn FnMut(usize)) {
        match self {
            Self::Term(term) => visit(*term),
            Self::Join { parts, .. } => parts.iter().for_each(|part| part.for_each_term(visit)),
        }
    }

    /// Its value, given that of each term.
    pub fn holds(&self, term_holds: &mut impl FnMut(usize) -> bool) -> bool {
        match self {
            Self::Term(term) => term_holds(*term),
            Self::Join { decisive, parts } => {
                let mut value = |part: &Self| match part {
                    Self::Term(term) => term_holds(*term),
                    join => join.holds(term_holds),
                };
                parts.iter().any(|part| value(part) == *decisive) == *decisive
            }
        }
    }
}

impl Clauses {
    pub fn new(sizes: &[usize], rules: &[Rule]) -> Self {
        let (terms, words, watches) = (Vec::new(), Vec::new(), Vec::new());
        let mut clauses = Self { all: Vec::new(), first_clauses: vec![0], terms, words, watches };
        let mut all = Vec::new();
        for rule in rules {
            clauses.gather(sizes, rule, true, false, &mut all);
            clauses.first_clauses.push(all.len());
        }
        let mut watches = vec![Vec::<Vec<Watch>>::new(); sizes.len()];
        for (clause, formula) in all.iter().enumerate() {
            formula.for_each_term(&mut |term| {
                let (column, blocks) = clauses.term(term);
                let (size, lists) = (sizes[column], &mut watches[column]);
                lists.resize(size + 1, Vec::new());
                let others: Vec<u64> = full_words(size).zip(blocks).map(|(all, blocks)| all & !blocks).collect();
                let (other, blocks) = clauses.blocker(formula, column).unwrap_or((column, 0));
                let watch = Watch { clause: clause as u32, column: other as u32, blocks };
                let mut add = |list: usize| {
                    if lists[list].last().is_none_or(|last| last.clause != watch.clause) {
                        lists[list].push(watch);
                    }
                };
                if ones(&others).nth(MOST_FALSE_BLOCKS).is_some() { add(size) } else { ones(&others).for_each(add) }
            });
        }
        Self { all, watches, ..clauses }
    }

    /// Adds `rule`, or its negation if not `positive`, to the parts of a join.
    fn gather(&mut self, sizes: &[usize], rule: &Rule, positive: bool, decisive: bool, parts: &mut Vec<Formula>) {
        match rule {
            Rule::In { column, blocks } => {
                let start = self.words.len();
                self.words.resize(start + sizes[*column].div_ceil(64), 0);
                let own = &mut self.words[start..];
                blocks.iter().for_each(|&block| set_bit(own, block.into()));
                own.iter_mut().zip(full_words(sizes[*column])).filter(|_| !positive).for_each(|(own, all)| *own ^= all);
                parts.push(Formula::Term(self.terms.len()));
                self.terms.push((*column, start..self.words.len()));
            }
            Rule::Not(rule) => self.gather(sizes, rule, !positive, decisive, parts),
            Rule::And(rules) | Rule::Or(rules) => {
                let is_same = (matches!(rule, Rule::Or(_)) == positive) == decisive || rules.len() == 1;
                let mut inner = Vec::new();
                for rule in rules {
                    let (decisive, parts) = if is_same { (decisive, &mut *parts) } else { (!decisive, &mut inner) };
                    self.gather(sizes, rule, positive, decisive, parts);
                }
                parts.extend((!is_same).then_some(Formula::Join { decisive: !decisive, parts: inner }));
            }
        }
    }

    /// A column other than `column`, and the first word of the blocks there that make `formula` true on their own.
    fn blocker(&self, formula: &Formula, column: usize) -> Option<(usize, u64)> {
        let Formula::Join { decisive: true, parts } = formula else { return None };
        parts.iter().take(2).find_map(|part| match *part {
            Formula::Term(term) if self.term(term).0 != column => Some((self.term(term).0, self.term(term).1[0])),
            _ => None,
        })
    }

    /// The numbers of a rule's clauses.
    pub fn of_rule(&self, rule: usize) -> Range<usize> {
        self.first_clauses[rule]..self.first_clauses[rule + 1]
    }

    /// Each term's column, and the blocks that satisfy it.
    pub fn terms(&self) -> impl Iterator<Item = (usize, &[u64])> {
        (0..self.terms.len()).map(|term| self.term(term))
    }

    #[inline]
    pub fn term(&self, term: usize) -> (usize, &[u64]) {
        let (column, words) = &self.terms[term];
        (*column, &self.words[words.clone()])
    }

    /// The clauses that may turn false when a column that some rule mentions takes this block.
    #[inline]
    fn lists(&self, (column, block): Cell) -> [&[Watch]; 2] {
        let lists = &self.watches[column];
        [&lists[usize::from(block)], &lists[lists.len() - 1]]
    }

    pub fn watches(&self, cell: Cell) -> impl Iterator<Item = usize> {
        self.lists(cell).into_iter().flatten().map(|watch| watch.clause as usize)
    }

    /// Calls `visit` with the clauses that a whole row breaks and that its cell in `column` watches, until it returns
    /// false.
    #[inline]
    pub fn each_broken(
        &self,
        column: usize,
        row: &[Block],
        checks: &mut u64,
        mut visit: impl FnMut(usize) -> bool,
    ) -> bool {
        for list in self.lists((column, row[column])) {
            for &Watch { clause, column, blocks } in list {
                *checks += 1;
                let is_cleared = blocks.checked_shr(row[column as usize].into()).is_some_and(|bits| bits & 1 == 1);
                if !is_cleared && !self.holds(&self.all[clause as usize], row, checks) && !visit(clause as usize) {
                    return false;
                }
            }
        }
        true
    }

    /// Whether a whole row satisfies `formula`. Adds the terms that it looks at to `checks`.
    #[inline]
    pub fn holds(&self, formula: &Formula, row: &[Block], checks: &mut u64) -> bool {
        formula.holds(&mut |term| {
            let (column, words) = &self.terms[term];
            *checks += 1;
            has_bit(&self.words, 64 * words.start + usize::from(row[*column]))
        })
    }
}
