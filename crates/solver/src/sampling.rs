//! Random choices of a fixed width, so that a seed gives the same ones on every platform.

use fastrand::Rng;

/// A position below `count`, which is not 0.
pub fn below(random: &mut Rng, count: usize) -> usize {
    random.u32(..count as u32) as usize
}

pub fn pick<'a, T>(random: &mut Rng, items: &'a [T]) -> Option<&'a T> {
    (!items.is_empty()).then(|| &items[below(random, items.len())])
}

/// True once in so many times.
pub fn one_in(random: &mut Rng, times: u32) -> bool {
    random.u32(..times) == 0
}
