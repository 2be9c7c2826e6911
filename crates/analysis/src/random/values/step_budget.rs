//! How many steps each of many random tests may take. The first get as many as any test, and the rest fewer once that
//! has proved costly, so that slow code does not add up to an endless wait.

use partwise_java::RunBudget;

/// What a test gets in any case.
pub const FEWEST_STEPS: u64 = 200_000;
/// Limits on the steps of the tests that did not finish, and of all tests. Past the first pair a test gets a tenth of
/// the usual steps, and past the second [`FEWEST_STEPS`].
const LIMITS: [(u64, u64); 2] = [(20_000_000, 100_000_000), (150_000_000, 1_000_000_000)];

#[derive(Default)]
pub struct StepBudget {
    wasted: u64,
    used: u64,
}

impl StepBudget {
    pub fn steps(&self) -> u64 {
        let passed = LIMITS.iter().filter(|&&(wasted, used)| self.wasted >= wasted || self.used >= used).count();
        [RunBudget::default().steps, RunBudget::default().steps / 10, FEWEST_STEPS][passed]
    }

    pub fn spend(&mut self, steps: u64, has_ended: bool) {
        self.used += steps;
        self.wasted += if has_ended { 0 } else { steps };
    }
}
