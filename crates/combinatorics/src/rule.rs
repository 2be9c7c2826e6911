//! Conditions on a row.

use serde::{Deserialize, Serialize};

use crate::Block;

/// A condition that every valid row satisfies. `And` of nothing is true and `Or` of nothing is false.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Rule {
    /// The row's block in `column` is one of `blocks`, which may come in any order.
    In {
        column: usize,
        blocks: Vec<Block>,
    },
    Not(Box<Rule>),
    And(Vec<Rule>),
    Or(Vec<Rule>),
}

impl Rule {
    /// The row holds `block` in `column`.
    pub fn is(column: usize, block: Block) -> Self {
        Self::In { column, blocks: vec![block] }
    }

    /// No row holds all of these cells.
    pub fn forbid(cells: &[crate::Cell]) -> Self {
        !Self::And(cells.iter().map(|&(column, block)| Self::is(column, block)).collect())
    }

    /// If `self` holds, so does `then`.
    pub fn implies(self, then: Self) -> Self {
        Self::Or(vec![!self, then])
    }

    /// Whether a whole row satisfies the rule.
    pub fn holds(&self, row: &[Block]) -> bool {
        match self {
            Self::In { column, blocks } => blocks.contains(&row[*column]),
            Self::Not(rule) => !rule.holds(row),
            Self::And(rules) => rules.iter().all(|rule| rule.holds(row)),
            Self::Or(rules) => rules.iter().any(|rule| rule.holds(row)),
        }
    }

    /// Makes one term of the terms on each column in every join. `places` is working room: a number for each column.
    pub(crate) fn merge_terms(&mut self, sizes: &[usize], places: &mut [usize]) {
        let is_or = matches!(self, Self::Or(_));
        let parts = match self {
            Self::In { .. } => return,
            Self::Not(rule) => return rule.merge_terms(sizes, places),
            Self::And(parts) | Self::Or(parts) => parts,
        };
        parts.iter_mut().for_each(|part| part.merge_terms(sizes, places));
        let mut kept = 0;
        for at in 0..parts.len() {
            let (earlier, rest) = parts.split_at_mut(at);
            if let Self::In { column, blocks } = &rest[0] {
                if let Some(Self::In { column: own, blocks: merged }) = earlier[..kept].get_mut(places[*column])
                    && own == column
                {
                    let mut votes = vec![0u8; sizes[*column]];
                    merged.iter().for_each(|&block| votes[usize::from(block)] = 1);
                    blocks.iter().for_each(|&block| votes[usize::from(block)] |= 2);
                    merged.clear();
                    merged.extend(
                        (0..)
                            .zip(votes)
                            .filter(|&(_, vote)| vote == 3 || is_or && vote > 0)
                            .map(|(block, _)| block as Block),
                    );
                    continue;
                }
                places[*column] = kept;
            }
            parts.swap(kept, at);
            kept += 1;
        }
        parts.truncate(kept);
    }

    /// Calls `visit` with the column and blocks of every `In` inside the rule.
    pub(crate) fn for_each_term(&self, visit: &mut dyn FnMut(usize, &[Block])) {
        match self {
            Self::In { column, blocks } => visit(*column, blocks),
            Self::Not(rule) => rule.for_each_term(visit),
            Self::And(rules) | Self::Or(rules) => rules.iter().for_each(|rule| rule.for_each_term(visit)),
        }
    }
}

impl std::ops::Not for Rule {
    type Output = Self;

    fn not(self) -> Self {
        Self::Not(Box::new(self))
    }
}
