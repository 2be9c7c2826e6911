//! Sorts the calls of the modelled function into blocks while a test runs.
//!
//! Each condition is tried on a copy of the machine as it is at the call, so it sees the receiver and the arguments as
//! the function does, and leaves no trace. Calls that the function makes of itself are not sorted.

use super::requirements::{Requirements, SortedCall};
use partwise_java::ir::Word;
use partwise_java::{Frame, MethodId, Observer, Stop};
use std::collections::BTreeSet;

/// The steps of one condition, and of all conditions in one test.
const STEPS: u64 = 100_000;
const MOST_STEPS: u64 = 5_000_000;

pub struct Sorter<'a> {
    requirements: Option<&'a Requirements>,
    /// The calls of the function that are under way.
    depth: u32,
    calls: BTreeSet<SortedCall>,
    steps: u64,
    is_incomplete: bool,
}

impl<'a> Sorter<'a> {
    /// Without requirements it does nothing.
    pub fn new(requirements: Option<&'a Requirements>) -> Self {
        Sorter { requirements, depth: 0, calls: BTreeSet::new(), steps: 0, is_incomplete: false }
    }

    /// The calls since the last call of this, and whether some could not be sorted.
    pub fn finish(&mut self) -> (Vec<SortedCall>, bool) {
        let Sorter { calls, is_incomplete, .. } = std::mem::replace(self, Sorter::new(self.requirements));
        (calls.into_iter().collect(), is_incomplete)
    }

    /// One that throws does not hold. None if it does not finish, or cannot run.
    fn holds(&mut self, frame: &Frame, condition: MethodId) -> Option<bool> {
        let (mut machine, inputs, cost) = frame.fork();
        let (program, wanted) = (machine.program(), &machine.program().method(condition).parameters);
        // An object without state is no input, and neither is the one that a constructor is given.
        let inputs = &inputs[inputs.len().checked_sub(wanted.len())?..];
        // The model of a generic method is about one type.
        let fits = |(&word, parameter): (&Word, &partwise_java::Parameter)| {
            let classes = parameter.ty.class().zip(machine.class_of(word));
            classes.is_none_or(|(wanted, class)| program.is_subclass(class, wanted))
        };
        inputs.iter().zip(wanted).all(fits).then_some(())?;
        machine.budget.steps = STEPS;
        let result = machine.call(condition, inputs, &mut ());
        self.steps += cost + machine.steps();
        match result {
            Ok(value) => Some(value == 1),
            Err(Stop::Thrown(_)) => Some(false),
            Err(Stop::DidNotFinish(_) | Stop::Unsupported(_)) => None,
        }
    }

    fn sort(&mut self, requirements: &Requirements, frame: &Frame) -> Option<()> {
        let domain = &requirements.domain;
        (self.steps < MOST_STEPS).then_some(())?;
        if !domain.assume.map_or(Some(true), |assume| self.holds(frame, assume))? {
            return Some(());
        }
        let mut is_complete = true;
        let block_of = |column| {
            let mut is_known = true;
            let blocks = domain.blocks_where(column, |condition| {
                let holds = self.holds(frame, condition);
                is_known &= holds.is_some();
                holds == Some(true)
            });
            is_complete &= is_known;
            blocks.first().copied().filter(|_| is_known)
        };
        let blocks: Vec<_> = (0..domain.characteristics.len()).map(block_of).collect();
        let has_value =
            |number: usize| requirements.boundaries[number].and_then(|it| self.holds(frame, it)) == Some(true);
        let call = requirements.sorted(&blocks, has_value);
        self.calls.insert(call);
        is_complete.then_some(())
    }
}

impl Observer for Sorter<'_> {
    fn entered(&mut self, frame: &Frame) {
        if let Some(requirements) = self.requirements.filter(|it| it.function == frame.method()) {
            self.depth += 1;
            self.is_incomplete |= self.depth == 1 && self.sort(requirements, frame).is_none();
        }
    }

    fn leave(&mut self, method: MethodId) {
        if self.requirements.is_some_and(|it| it.function == method) {
            self.depth = self.depth.saturating_sub(1);
        }
    }
}
