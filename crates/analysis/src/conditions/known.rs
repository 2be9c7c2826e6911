//! Inputs that the user has given: in the document's calls, or to settle a combination.

use super::partition::Known;
use super::{Budget, Conditions, ConditionsTask, Domain, Edit, Formula, typed};
use crate::testcase::key;
use partwise_combinatorics::Cell;
use partwise_java::{Machine, MethodId, Program};
use partwise_message::{Diagnostic, msg};
use partwise_suites::name_cells;
use std::collections::BTreeSet;

/// The steps for one call, and for all.
const STEPS: u64 = 1_000_000;
const ALL_STEPS: u64 = 30_000_000;

/// The inputs of the calls that have an expected result, and then of those that are typed.
pub(super) fn of_calls(task: &ConditionsTask, domain: &Domain, function: MethodId) -> Vec<Known> {
    let typed: BTreeSet<_> = task.calls.iter().map(|call| key(call)).collect();
    let (of_typed, of_rows): (Vec<_>, Vec<_>) = task.expected.iter().partition(|call| typed.contains(&key(call)));
    let texts =
        of_rows.into_iter().chain(of_typed).map(|text| (text, true)).chain(task.calls.iter().map(|text| (text, false)));
    let (mut program, context) = (Program::clone(&domain.program), Some(domain.program.method(function).class));
    let tests: Vec<_> = texts
        .filter_map(|(text, is_expected)| {
            Some((program.add_expression(text, &[], None, context).ok()?, text, is_expected))
        })
        .collect();
    let (mut machine, mut known) = (Machine::new(&program), Vec::new());
    machine.budget.steps = STEPS.min(ALL_STEPS / tests.len().max(1) as u64);
    for (test, text, is_expected) in tests {
        let calls = machine.inputs_of(test, function);
        let expected_call = (is_expected && calls.len() == 1).then(|| text.clone());
        // An object without state is no input.
        let inputs = calls
            .into_iter()
            .flatten()
            .filter_map(|mut input| Some(input.split_off(input.len().checked_sub(domain.inputs.len())?)));
        known.extend(inputs.map(|input| Known { input, expected_call: expected_call.clone() }));
    }
    known
}

impl Conditions {
    /// Checks that some input with these values is in all of `cells`. There is a text for each input, empty for those
    /// that may have any value.
    pub fn witness(
        &self,
        task: &ConditionsTask,
        cells: &[Cell],
        texts: &[String],
        mut budget: Budget,
    ) -> Result<Edit, Diagnostic> {
        let domain = self.domain().ok_or_else(|| self.no_domain())?;
        let given = domain.inputs.iter().zip(texts).filter(|(_, text)| !text.trim().is_empty());
        let values: Vec<_> =
            given.map(|(input, text)| (input.name.clone(), typed::java(&domain.program, text, &input.ty))).collect();
        let mut trial = task.clone();
        trial.model.witnesses = vec![values.clone()];
        let mut trial = Conditions::new(&trial);
        trial.problems.iter().find(|problem| problem.is_error()).cloned().map_or(Ok(()), Err)?;
        let finder = trial.finder.as_mut().ok_or_else(|| self.no_domain())?;
        let own = finder.domain().witnesses.concat();
        let mut fits =
            |cells: &[Cell]| finder.with_values(&Formula::inside(cells), &own, &mut budget).found().is_some();
        if fits(cells) {
            return Ok(Edit::AddWitness(values));
        }
        Err(Diagnostic::error(match (fits(&[]), cells.iter().find(|&&cell| !fits(&[cell]))) {
            (false, _) => msg!("grade.outside", assume = &self.model.assume),
            (_, missed) => {
                msg!("meaning.no-witness", blocks = name_cells(&self.model, missed.map_or(cells, std::slice::from_ref)))
            }
        }))
    }
}
