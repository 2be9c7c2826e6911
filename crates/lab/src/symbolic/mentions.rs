//! The lengths that code speaks of, which the bound on collections must grow past.
//!
//! A literal counts unless it only ever meets values, as the 100 in `list.get(0) > 100` does.

use super::executor::Shared;
use crate::logic::{Int, Terms};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default)]
pub struct Mentions {
    /// The sizes of the whole-number literals that were reached.
    literals: BTreeSet<u64>,
    /// The bits of the floating-point literals, as doubles.
    fractions: BTreeSet<u64>,
    /// Constants that met a length, a counter or an index.
    with_sizes: BTreeSet<u64>,
    /// Those of them that a condition compares with itself, each with what it is compared with.
    stated: BTreeSet<(u64, Int)>,
    /// Constants that met some other number.
    with_values: BTreeSet<u64>,
    /// The string literals that were read, and their lengths.
    texts: BTreeSet<(u32, u64)>,
}

/// Several small counts may be asked of one list, so they are added up, as far as this.
const LARGEST_TOTAL: u64 = 40;

impl Mentions {
    pub(super) fn literal(&mut self, value: i64) {
        self.literals.insert(value.unsigned_abs());
    }

    pub(super) fn fraction(&mut self, value: f64) {
        self.fractions.insert(value.abs().to_bits());
    }

    pub(super) fn text(&mut self, literal: u32, length: usize) {
        self.texts.insert((literal, length as u64));
    }

    /// `stated` is for a comparison that a condition makes itself, where a computed constant is as good as a literal.
    pub(super) fn compared(&mut self, terms: &Terms, shared: &Shared, x: Int, y: Int, stated: bool) {
        for (constant, other) in [(x, y), (y, x)] {
            let Some(size) = terms.constant(constant).and_then(|value| u64::try_from(value.abs()).ok()) else {
                continue;
            };
            if stated {
                self.literals.insert(size);
            }
            if terms.is_wide(other) && !terms.addends(other).any(|addend| shared.lengths.contains(&addend)) {
                self.with_values.insert(size);
            } else if self.literals.contains(&size) {
                self.with_sizes.insert(size);
                self.stated.extend(stated.then_some((size, other)));
            }
        }
    }

    pub fn include(&mut self, other: &Mentions) {
        self.literals.extend(&other.literals);
        self.fractions.extend(&other.fractions);
        self.with_sizes.extend(&other.with_sizes);
        self.stated.extend(&other.stated);
        self.with_values.extend(&other.with_values);
        self.texts.extend(&other.texts);
    }

    /// The greatest length, up to `limit`, that the code surely speaks of.
    pub fn sure(&self, limit: u64) -> u64 {
        let sizes = || self.with_sizes.range(..=limit).copied();
        let spelled: u64 = self.texts.iter().map(|&(_, length)| length).sum();
        let longest = self.texts.iter().map(|&(_, length)| length).chain(sizes()).max().unwrap_or(0);
        let small = |size: &u64| (2..LARGEST_TOTAL).contains(size);
        let stated: u64 = self.stated.iter().map(|&(size, _)| size).filter(small).sum();
        let total = spelled + stated.max(sizes().filter(small).sum());
        longest.max(total.min(LARGEST_TOTAL)).min(limit)
    }

    /// The greatest length, up to `limit`, that the code may speak of.
    pub fn possible(&self, limit: u64) -> u64 {
        let unexplained = self.literals.range(..=limit).rfind(|size| !self.with_values.contains(size));
        self.sure(limit).max(unexplained.copied().unwrap_or(0))
    }

    /// The sizes of all numbers that the code spells out.
    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        self.literals.iter().map(|&size| size as f64).chain(self.fractions.iter().map(|&bits| f64::from_bits(bits)))
    }

    /// The numbers of the string literals that were read.
    pub fn texts(&self) -> impl Iterator<Item = u32> {
        self.texts.iter().map(|&(literal, _)| literal)
    }

    pub fn largest_literal(&self) -> u64 {
        self.literals.last().copied().unwrap_or(0)
    }
}
