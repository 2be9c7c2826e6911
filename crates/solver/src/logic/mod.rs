//! Formulas over whole numbers, and a way to decide them. Knows no Java.
//!
//! [`Terms`] holds shared, simplified terms with exact arithmetic. A [`Prover`] hands their Boolean structure to a SAT
//! solver, settles comparisons by linear reasoning where that is enough, and turns them into bit-vector circuits where
//! it is not.

mod arithmetic;
mod comparison;
mod gates;
mod implicant;
mod induction;
mod integers;
mod linear;
mod model;
mod products;
mod prover;
mod terms;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use induction::{Conjecture, houdini};
pub(crate) use model::{Cone, Model};
pub(crate) use prover::{Answer, Prover};
pub(crate) use terms::{Bitwise, Int};
pub use terms::{Bool, Terms};

/// Work that may still be done. A step is about one propagation of the SAT solver: some thirty million take a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget(pub u64);

impl Budget {
    pub fn spend(&mut self, steps: usize) {
        self.0 = self.0.saturating_sub(steps as u64);
    }

    pub fn is_spent(self) -> bool {
        self.0 == 0
    }

    /// Lets `work` use at most `limit` of these steps.
    pub fn lend<T>(&mut self, limit: u64, work: impl FnOnce(&mut Budget) -> T) -> T {
        let lent = limit.min(self.0);
        let mut part = Budget(lent);
        let result = work(&mut part);
        self.0 -= lent - part.0;
        result
    }
}
