//! Where base tests go when the user has not said.

use crate::Plan;
use partwise_combinatorics::{Error, Rule, Space};

impl Plan {
    /// The base test of a model that names none: the first test that is decided and has no negative block, as far as
    /// there is one.
    pub(crate) fn default_base(&self) -> Result<Option<Vec<u16>>, Error> {
        let (tests, negatives) = (self.decided().unwrap_or(self).tests()?, self.negatives());
        let Some(first) = tests.first_row()? else { return Ok(None) };
        if negatives.iter().all(|&(column, block)| first[column] != block) {
            return Ok(Some(first));
        }
        let rules = tests.rules().iter().cloned().chain(negatives.iter().map(|&cell| Rule::forbid(&[cell])));
        Ok(Space::new(tests.sizes().to_vec(), rules.collect())?.first_row()?.or(Some(first)))
    }

    /// A feasible test in place of `base`, whose block in `column` is gone. Only that column moves if that is enough.
    pub(crate) fn moved_base(&self, base: &[u16], column: usize) -> Result<Vec<u16>, Error> {
        let (tests, owner) = (self.tests()?, &self.model().characteristics[column]);
        let (mut row, results) = (base.to_vec(), self.results());
        results.iter().for_each(|&result| row[result] = 0);
        let mut blocks: Vec<_> = (0..tests.sizes()[column] as u16).collect();
        blocks.sort_by_key(|&block| owner.blocks[usize::from(block)].negative);
        let with = |&block: &u16| [&row[..column], &[block], &row[column + 1..]].concat();
        let feasible = || blocks.iter().map(with).filter(|row| tests.broken_rules(row).is_empty());
        let found = feasible().find(|row| !self.is_undecided(row)).or_else(|| feasible().next());
        let mut moved = found.map_or_else(|| tests.near_row(&with(&blocks[0])), Ok)?;
        results.iter().for_each(|&result| moved[result] = base[result]);
        Ok(moved)
    }
}
