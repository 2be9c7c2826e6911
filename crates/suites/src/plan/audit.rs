//! Hands a plan to the auditor, which has its own type for rules.

use crate::Plan;
use partwise_audit as audit;
use partwise_combinatorics::{Cell, FREE, Rule, Space};
use partwise_message::Diagnostic;

impl Plan {
    /// The model with its written and inferred rules, and with each of `forbidden` as one rule more.
    pub fn for_audit(&self, forbidden: &[Vec<Cell>]) -> audit::Model {
        audited(self.space(), forbidden)
    }

    /// The same for the possible tests.
    pub fn tests_for_audit(&self, forbidden: &[Vec<Cell>]) -> Result<audit::Model, Diagnostic> {
        Ok(audited(self.tests().map_err(|error| self.diagnostic(error))?, forbidden))
    }
}

fn audited(space: &Space, forbidden: &[Vec<Cell>]) -> audit::Model {
    let more = forbidden.iter().map(|cells| translate(&Rule::forbid(cells)));
    let model = audit::Model::new(space.sizes().to_vec(), space.rules().iter().map(translate).chain(more).collect());
    match space.completion(&vec![FREE; space.sizes().len()]) {
        Ok(Some(row)) => model.starting_from(row),
        _ => model,
    }
}

fn translate(rule: &Rule) -> audit::Rule {
    match rule {
        Rule::In { column, blocks } => audit::Rule::In { column: *column, blocks: blocks.clone() },
        Rule::Not(inner) => audit::Rule::Not(Box::new(translate(inner))),
        Rule::And(parts) => audit::Rule::And(parts.iter().map(translate).collect()),
        Rule::Or(parts) => audit::Rule::Or(parts.iter().map(translate).collect()),
    }
}
