//! Which blocks of the model the tests are in. A row is in the blocks that it was made for. Any other call is run, and
//! the inputs that it hands to the function are put to the blocks' conditions.

use super::results::FinishedTest;
use super::{BlockReport, Setup, Test, TestOrigin};
use crate::conditions::Domain;
use partwise_combinatorics::Cell;
use partwise_java::{Datum, Machine, MethodId};
use std::collections::{BTreeMap, BTreeSet};

/// The steps for a condition, and for a call beyond those that it is known to take.
const STEPS: u64 = 100_000;

/// The blocks of all inputs that a test hands to `function` within `steps`. None if one of them cannot be read.
pub fn of_call(
    domain: &Domain,
    machine: &mut Machine,
    (snippet, steps): (MethodId, u64),
    function: MethodId,
) -> Option<Vec<Cell>> {
    machine.budget.steps = steps + STEPS;
    let mut cells = BTreeSet::new();
    for input in machine.inputs_of(snippet, function) {
        // An object without state is no input.
        let input = input?;
        let input = &input[input.len().checked_sub(domain.inputs.len())?..];
        cells.extend(of_input(domain, machine, input, 0..domain.characteristics.len()));
    }
    Some(cells.into_iter().collect())
}

fn of_input(
    domain: &Domain,
    machine: &mut Machine,
    input: &[Datum],
    columns: impl Iterator<Item = usize>,
) -> Vec<Cell> {
    machine.budget.steps = STEPS;
    if !domain.is_inside(machine, input) {
        return Vec::new();
    }
    let cells = |column| domain.blocks_of(machine, column, input).into_iter().map(move |block| (column, block));
    columns.flat_map(cells).collect()
}

/// Gives each test that has run its blocks, and lists the model's blocks with the counted tests that are in them.
pub fn tally(setup: &Setup, tests: &mut [Test], done: &[Option<FinishedTest>]) -> Vec<BlockReport> {
    let (Some(domain), Some(function)) = (&setup.domain, setup.function) else { return Vec::new() };
    let mut machine = Machine::new(&setup.program);
    let cells = (0..domain.characteristics.len()).flat_map(|column| domain.cells(column));
    let mut met_by: BTreeMap<Cell, Vec<u32>> = cells.map(|cell| (cell, Vec::new())).collect();
    for (number, (test, done)) in (0..).zip(tests.iter_mut().zip(done)) {
        let Some(done) = done else { continue };
        test.blocks = match &test.origin {
            TestOrigin::Row(row) => {
                Some(row.iter().copied().enumerate().filter(|cell| met_by.contains_key(cell)).collect())
            }
            TestOrigin::Typed(_) | TestOrigin::Junit(_) => {
                let steps = if done.seen.ended() { done.steps } else { 0 };
                of_call(domain, &mut machine, (done.snippet, steps), function)
            }
        };
        for cell in test.blocks.iter().flatten().filter(|_| test.counted) {
            met_by.entry(*cell).or_default().push(number);
        }
    }
    // Where blocks overlap, a row may also be in one that it was not made for.
    for (cell, numbers) in met_by.iter_mut().filter(|(cell, numbers)| numbers.is_empty() && !domain.is_label(**cell)) {
        let counted =
            (0..).zip(&setup.rows).filter(|&(at, _)| tests[at as usize].counted && done[at as usize].is_some());
        let mut holds = |input: &[Datum]| of_input(domain, &mut machine, input, [cell.0].into_iter()).contains(cell);
        numbers.extend(counted.filter(|(_, row)| holds(&row.input)).map(|(number, _): (u32, _)| number));
    }
    met_by.into_iter().map(|(cell, tests)| BlockReport { cell, tests }).collect()
}
