//! What a model's counts and tables are made from.

use crate::Plan;
use partwise_combinatorics::Cell;
use partwise_document::Model;
use partwise_message::Diagnostic;
use serde::{Deserialize, Serialize};

/// A model, with the combinations that no input satisfies, and those for which none was found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ConstrainedModel {
    pub model: Model,
    pub inferred: Vec<Vec<Cell>>,
    pub undecided: Vec<Vec<Cell>>,
}

impl ConstrainedModel {
    /// The plan may have no valid row.
    pub fn plan(&self) -> Result<Plan, Vec<Diagnostic>> {
        Ok(Plan::allowing_contradiction(self.model.clone(), &self.inferred)?.with_undecided(&self.undecided))
    }
}
