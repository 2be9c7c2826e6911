//! What a suite covers of the blocks that are invalid or tried once.
//!
//! A row with one invalid block meets that block's requirement and covers nothing else, and a row with two covers
//! nothing. A row with a block that is tried once meets that requirement, and its other blocks count as usual.

use super::missing::too_hard;
use crate::Plan;
use partwise_audit::ONCE;
use partwise_combinatorics::FREE;
use partwise_document::Special;
use partwise_message::Diagnostic;

pub fn invalid_in<'a>(plan: &'a Plan, row: &'a [u16]) -> impl Iterator<Item = &'a Special> {
    plan.categories().specials_in(row).filter(|special| special.is_invalid)
}

/// The row as far as it counts for combinations.
pub fn combining(plan: &Plan, row: &[u16]) -> Vec<u16> {
    if invalid_in(plan, row).next().is_some() {
        return vec![FREE; row.len()];
    }
    let mut own = row.to_vec();
    plan.categories().specials_in(row).for_each(|special| own[special.cell.0] = ONCE);
    own
}

/// The special blocks that some test can have.
pub fn feasible_specials(plan: &Plan) -> Result<Vec<&Special>, Diagnostic> {
    let mut feasible = Vec::new();
    for special in &plan.categories().specials {
        let model = plan.all_tests_for_audit([special.rule()].into_iter())?;
        feasible.extend(model.is_feasible(&[]).map_err(too_hard)?.then_some(special));
    }
    Ok(feasible)
}
