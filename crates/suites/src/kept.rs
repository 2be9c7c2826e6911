//! Sorts the rows that the user wants to keep into those that are new, repeated or not allowed.

use crate::{ConstrainedModel, first_error};
use partwise_message::Diagnostic;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct CheckedRows {
    /// The valid rows that the model does not keep yet, each once.
    pub new: Vec<Vec<String>>,
    /// How many valid ones repeat a kept row or an earlier one.
    pub repeated: usize,
    /// Why each of the others is not allowed.
    pub refused: Vec<Diagnostic>,
}

impl ConstrainedModel {
    /// `rows` hold names, as a model's kept rows do.
    pub fn check_rows_to_keep(mut self, rows: Vec<Vec<String>>) -> Result<CheckedRows, Diagnostic> {
        let first = self.model.kept.len();
        self.model.kept.extend(rows.iter().cloned());
        let (plan, mut checked) = (self.plan().map_err(first_error)?, CheckedRows::default());
        let cells = |number: usize| plan.compiled.kept[number].as_ref().ok();
        let mut seen: BTreeSet<_> = (0..first).map(cells).collect();
        for (number, row) in (first..).zip(rows) {
            let own = plan.compiled.kept[number].as_ref().map_err(Clone::clone)?;
            match plan.why_not_keepable(own).map_err(|error| plan.diagnostic(error))? {
                Some(problem) => checked.refused.push(problem),
                None if seen.insert(cells(number)) => checked.new.push(row),
                None => checked.repeated += 1,
            }
        }
        Ok(checked)
    }
}
