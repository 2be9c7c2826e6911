//! Texts that a pattern is likely to match.

use super::{Regex, Step};

/// The most natural first.
const CHARACTERS: &str = "a1Ab2B0cxz9Z -._@!#/:,+";
const MOST_STEPS: usize = 2_000;

impl Regex {
    /// One way through the pattern, without regard to anchors and look-around. `choose` picks one of so many options,
    /// of which the first is the plainest.
    pub fn sample(&self, choose: &mut dyn FnMut(usize) -> usize) -> Option<Vec<u16>> {
        let (mut pc, mut text) = (0, String::new());
        for _ in 0..MOST_STEPS {
            let distance = match self.code[pc] {
                Step::OneOf(set) => {
                    let fits = |c: &char| self.sets[set].contains(u32::from(*c));
                    let usual: Vec<_> = CHARACTERS.chars().filter(fits).collect();
                    let fitting = if usual.is_empty() { ('\0'..='я').filter(fits).collect() } else { usual };
                    text.push(*fitting.get(choose(fitting.len().max(1)))?);
                    1
                }
                Step::Fork(first, second) => [first.max(second), first.min(second)][choose(2)],
                Step::Jump(distance) => distance,
                Step::Inner { length, .. } => length as isize + 1,
                Step::Done => return Some(text.encode_utf16().collect()),
                Step::Save(_) | Step::Progress(_) | Step::Anchor(_) | Step::Again { .. } => 1,
            };
            pc = pc.wrapping_add_signed(distance);
        }
        None
    }
}
