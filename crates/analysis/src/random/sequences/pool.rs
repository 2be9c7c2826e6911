//! The objects that new sequences start from, each with the sequence that makes it.

use super::sequence::Call;
use fastrand::Rng;
use partwise_solver::sampling::{below, pick};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Which of the built-in filters keep objects out of the pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filters {
    /// An object equal, field by field, to one in the pool. A class's own `equals` is not asked: it is under test, and
    /// it overlooks differences, such as a ring buffer's position, in which faults hide.
    pub equals: bool,
    pub null: bool,
    /// The objects of a sequence that threw.
    pub exception: bool,
}

impl Default for Filters {
    fn default() -> Self {
        Filters { equals: true, null: true, exception: true }
    }
}

pub struct Entry {
    pub calls: Rc<[Call]>,
    pub variable: usize,
}

pub struct Pool {
    pub entries: Vec<Entry>,
    /// For each type of variable, its entries.
    by_type: Vec<Vec<usize>>,
    /// Those of them whose last call gave some condition an outcome that had not been seen.
    novel: Vec<Vec<usize>>,
    /// The fingerprints of the states seen.
    pub states: FxHashSet<u64>,
    /// Sequences that end in a static call, where static fields remember it.
    pub histories: Vec<Rc<[Call]>>,
}

impl Pool {
    pub fn new(types: usize) -> Self {
        let (entries, states, histories) = Default::default();
        Self { entries, by_type: vec![Vec::new(); types], novel: vec![Vec::new(); types], states, histories }
    }

    pub fn add(&mut self, entry: Entry, ty: usize, is_novel: bool) {
        self.by_type[ty].push(self.entries.len());
        self.novel[ty].extend(is_novel.then_some(self.entries.len()));
        self.entries.push(entry);
    }

    /// An entry of one of these types. Long sequences soon outnumber the others, so a third of the picks go to novel
    /// entries and a third to early entries.
    pub fn pick(&self, types: &[usize], random: &mut Rng) -> Option<usize> {
        let stocked: Vec<_> = types.iter().filter(|&&ty| !self.by_type[ty].is_empty()).collect();
        let ty = **pick(random, &stocked)?;
        let all = &self.by_type[ty];
        let among = match random.u32(..3) {
            0 if !self.novel[ty].is_empty() => &self.novel[ty],
            1 => {
                let halvings = below(random, all.len().ilog2() as usize + 1);
                &all[..all.len() >> halvings]
            }
            _ => &all[..],
        };
        pick(random, among).copied()
    }
}
