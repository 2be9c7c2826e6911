//! Sorts the rows that are offered as kept tests into those that are new, repeated or not allowed.

use crate::{ConstrainedModel, first_error};
use partwise_message::Diagnostic;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Offer {
    /// The valid rows that the model does not keep yet, each once.
    pub new: Vec<Vec<String>>,
    /// How many valid ones repeat a kept row or an earlier one.
    pub repeated: usize,
    /// Why each of the others is not allowed.
    pub refused: Vec<Diagnostic>,
}

impl ConstrainedModel {
    /// `rows` hold names, as a model's kept rows do.
    pub fn offer(mut self, rows: Vec<Vec<String>>) -> Result<Offer, Diagnostic> {
        let first = self.model.kept.len();
        self.model.kept.extend(rows.iter().cloned());
        let (plan, mut offer) = (self.plan().map_err(first_error)?, Offer::default());
        let cells = |number: usize| plan.compiled.kept[number].as_ref().ok();
        let mut seen: BTreeSet<_> = (0..first).map(cells).collect();
        for (number, row) in (first..).zip(rows) {
            let own = plan.compiled.kept[number].as_ref().map_err(Clone::clone)?;
            match plan.refusal(own).map_err(|error| plan.word(error))? {
                Some(problem) => offer.refused.push(problem),
                None if seen.insert(cells(number)) => offer.new.push(row),
                None => offer.repeated += 1,
            }
        }
        Ok(offer)
    }
}
