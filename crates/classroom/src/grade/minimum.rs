//! How few tests an answer can have. That may be fewer than Partwise's own, which gives each special block and each
//! boundary value a test of its own.

use super::{Coverage, Grader};
use partwise_combinatorics::{BigUint, Bound};
use partwise_document::Criterion;
use partwise_message::Diagnostic;
use partwise_suites::{DecisionTable, Suite, feasible_specials};
use std::collections::BTreeSet;

/// However a table is collapsed, cases with different outcomes are in different columns.
pub fn fewest_columns(table: &DecisionTable) -> usize {
    table.columns.iter().map(|column| &column.outcomes).collect::<BTreeSet<_>>().len()
}

impl Grader {
    /// A lower bound, and the smallest size known, which may be that of the answer itself.
    pub(super) fn minimum(&self, coverage: &Coverage, own: Option<usize>) -> Result<(BigUint, BigUint), Diagnostic> {
        let (invalid, once): (Vec<_>, Vec<_>) =
            feasible_specials(&self.plan)?.into_iter().partition(|it| it.is_invalid);
        let once_in = |column: usize| once.iter().filter(|special| special.cell.0 == column).count();
        let most_once = once.iter().map(|special| once_in(special.cell.0)).max().unwrap_or(0);
        // Blocks of different characteristics that are tried once can share a test.
        let sharing = |count: usize| count.saturating_sub(once.len() - most_once);
        let optional = usize::try_from(self.plan.undecided_tests(&self.suite)).unwrap_or_default();
        let known =
            self.suite.rows().map_or(0, |rows| rows.len()) - if self.suite == Suite::All { 0 } else { optional };
        let least = match &self.suite {
            Suite::All => {
                let known = coverage.required.clone().min(own.map_or(coverage.required.clone(), BigUint::from));
                let shared = BigUint::from(once.len() - most_once).min(coverage.required.clone());
                return Ok(((&coverage.required - shared).min(known.clone()), known));
            }
            Suite::Covering { suite, .. } if once.is_empty() => suite.lower_bound,
            Suite::Covering { suite, .. } => {
                let ordinary = suite.lower_bound.saturating_sub(self.plan.special_tests()?.len());
                let apart = match &suite.bound {
                    Bound::Tuples { columns } => ordinary + columns.iter().map(|&at| once_in(at)).max().unwrap_or(0),
                    _ => 0,
                };
                invalid.len() + apart.max(most_once)
            }
            Suite::Orthogonal { .. } if !once.is_empty() => invalid.len() + most_once,
            Suite::BaseChoice(_) | Suite::Orthogonal { .. } => sharing(known),
            Suite::Boundaries { .. } => self.fewest_for_boundaries(),
            Suite::Decisions { table, .. } if self.selection.criterion == Criterion::Dt => fewest_columns(table),
            Suite::Decisions { .. } => known,
        };
        let known = known.min(own.unwrap_or(known));
        Ok((least.min(known).into(), known.into()))
    }
}
