//! All that can be said quickly about a model's conditions after an edit.

use super::{Budget, Conditions, FunctionOutline, Inference, PartitionCheck, QUICK};
use partwise_message::Diagnostic;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ConditionsUpdate {
    /// `is_sound` says that the signature and all conditions compile; otherwise nothing is inferred.
    Compiled {
        outline: FunctionOutline,
        problems: Vec<Diagnostic>,
        is_sound: bool,
        has_values: bool,
        inference: Inference,
    },
    /// For each characteristic; `None` for one of mere labels.
    Checked(Vec<Option<PartitionCheck>>),
    /// What is worth asking again with a larger budget.
    Unfinished {
        infers: bool,
        columns: Vec<usize>,
    },
    /// Warnings about the assumption, values and rules.
    Doubts(Vec<Diagnostic>),
    Inferred(Inference),
    Rechecked(usize, Option<PartitionCheck>),
}

impl Conditions {
    /// Every stage at its quick budget, in the order in which the page needs them.
    pub fn examine(&mut self, report: &mut dyn FnMut(ConditionsUpdate)) {
        let (outline, problems) = (self.outline.clone(), [&self.problems[..], &self.source_problems].concat());
        let (is_sound, has_values) = (!self.problems.iter().any(Diagnostic::is_error), self.has_values());
        let mut inference = if is_sound { self.infer(QUICK) } else { Inference::default() };
        // Nothing is called undecided before it has had all effort.
        inference.is_complete &= std::mem::take(&mut inference.undecided).is_empty();
        let infers = is_sound && has_values && self.model.infer && !inference.is_complete;
        report(ConditionsUpdate::Compiled { outline, problems, is_sound, has_values, inference });
        let checks: Vec<_> = (0..self.model.characteristics.len()).map(|column| self.check(column, QUICK)).collect();
        let is_unfinished = |&column: &usize| checks[column].as_ref().is_some_and(|check| check.is_unfinished);
        let columns: Vec<_> = (0..checks.len()).filter(is_unfinished).collect();
        report(ConditionsUpdate::Checked(checks));
        if infers || !columns.is_empty() {
            report(ConditionsUpdate::Unfinished { infers, columns });
        }
        report(ConditionsUpdate::Doubts([self.doubts(QUICK), self.forbidden_inputs(Budget(QUICK.0 * 4))].concat()));
    }
}
