//! The clock and unseeded randomness, which have the same values on every run here and on no two runs of a JVM.

use partwise_message::{Diagnostic, Field, msg};
use serde::{Deserialize, Serialize};

/// Which of them some code has read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FixedReads {
    pub clock: bool,
    pub randomness: bool,
}

impl FixedReads {
    pub fn any(self) -> bool {
        self.clock || self.randomness
    }

    /// What the user is told of each.
    pub fn warnings(self) -> impl Iterator<Item = Diagnostic> {
        let all = [self.clock.then(|| msg!("fixed.clock")), self.randomness.then(|| msg!("fixed.randomness"))];
        all.into_iter().flatten().map(|message| Diagnostic::warning(message).in_field(Field::Source))
    }
}

impl std::ops::BitOr for FixedReads {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        FixedReads { clock: self.clock || other.clock, randomness: self.randomness || other.randomness }
    }
}
