//! Runs tests on one mutant.
//!
//! A mutant has timed out when it takes far more steps than the original did. The first time, it gets a generous
//! allowance, so that one which is merely slower is not taken for endless; once it has used that up, a small one.

use crate::testcase::Seen;
use partwise_java::{Machine, RunBudget};

/// What starting a run costs, in steps.
const START: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MutantOutcome {
    Survived,
    Killed,
    TimedOut,
}

#[derive(Clone, Default)]
pub struct MutantTrial {
    has_timed_out: bool,
    /// The cost of all runs so far, in steps.
    pub steps: u64,
}

/// The steps that a mutant gets for a test that took `steps` on the original.
pub fn allowance(steps: u64, has_timed_out: bool) -> u64 {
    let allowance = if has_timed_out { 4 * steps + 1_000 } else { 50 * steps + 100_000 };
    allowance.min(4 * RunBudget::default().steps.max(steps))
}

impl MutantTrial {
    /// `run` gives what a test sees on `machine`, which runs the mutant, and the steps that it took. The original took
    /// `steps`, and `is_original` says whether that is what it saw.
    pub fn judge(
        &mut self,
        machine: &mut Machine,
        steps: u64,
        run: impl FnOnce(&mut Machine) -> (Seen, u64),
        is_original: impl FnOnce(&Seen, &mut Machine) -> bool,
    ) -> MutantOutcome {
        machine.budget.steps = allowance(steps, self.has_timed_out);
        let (seen, used) = run(machine);
        self.steps += used + START;
        match seen {
            Seen::DidNotFinish(_) => {
                self.has_timed_out = true;
                MutantOutcome::TimedOut
            }
            Seen::Unsupported(_) => MutantOutcome::Survived,
            seen if is_original(&seen, machine) => MutantOutcome::Survived,
            _ => MutantOutcome::Killed,
        }
    }
}
