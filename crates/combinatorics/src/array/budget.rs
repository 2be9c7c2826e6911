//! How much work a search may take. A step is one to two nanoseconds of WebAssembly.

use serde::{Deserialize, Serialize};

use super::{Problem, Solution};

/// How much work goes into making a suite small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Effort {
    /// The first table, as fast as possible.
    Quick,
    /// Near the smallest known size, within a moment.
    #[default]
    Normal,
    /// Up to a minute of search.
    Best,
}

/// Normal effort at strengths 1, 2, and 3 or more: for a classroom model, which the page solves at all three on every
/// keystroke; for each tuple of a larger one; and at most.
const CLASSROOM: [f64; 3] = [0.2e6, 0.9e6, 1.6e6];
const PER_TUPLE: [f64; 3] = [20e3, 30e3, 60e3];
const NORMAL: [f64; 3] = [5e6, 26e6, 260e6];
const CLASSROOM_COLUMNS: f64 = 6.0;
const CLASSROOM_BLOCKS: f64 = 30.0;
/// A very large problem gets these steps for each tuple instead, up to a limit.
const LARGE_PER_TUPLE: [f64; 3] = [0.0, 150.0, 400.0];
const LARGE_MOST: [f64; 3] = [0.0, 500e6, 3.3e9];
/// Best effort is so many times normal effort, up to a limit.
const BEST_FACTOR: f64 = 4_000.0;
const BEST_MOST: f64 = 24e9;

/// The steps that `effort` allows for `problem`.
pub(crate) fn budget(problem: &Problem, effort: Effort) -> u64 {
    let level = problem.strength().clamp(1, 3) - 1;
    let blocks: usize = problem.sizes.iter().sum();
    let scale = (problem.sizes.len() as f64 / CLASSROOM_COLUMNS).max(blocks as f64 / CLASSROOM_BLOCKS).max(1.0);
    let steep = (0..20).fold(CLASSROOM[level], |steps, _| steps * scale);
    let large = (problem.tuples * LARGE_PER_TUPLE[level]).min(LARGE_MOST[level]);
    let most = NORMAL[level].max(large);
    let normal = steep.min((problem.tuples * PER_TUPLE[level]).max(CLASSROOM[level]).min(most));
    match effort {
        Effort::Quick => 0,
        Effort::Normal => normal as u64,
        Effort::Best => (normal * BEST_FACTOR).min(BEST_MOST) as u64,
    }
}

/// Counts work and tells a listener, who may stop the search.
pub(crate) struct Meter<'a> {
    done: u64,
    stopped: bool,
    listener: &'a mut dyn FnMut(u64, Option<&Solution>) -> bool,
}

impl<'a> Meter<'a> {
    /// The listener gets the steps done so far, and sometimes a better solution.
    pub fn new(listener: &'a mut dyn FnMut(u64, Option<&Solution>) -> bool) -> Self {
        Self { done: 0, stopped: false, listener }
    }

    pub fn done(&self) -> u64 {
        self.done
    }

    /// The steps left until `end`; none once the listener has stopped the search.
    pub fn left(&self, end: u64) -> u64 {
        if self.stopped { 0 } else { end.saturating_sub(self.done) }
    }

    /// The time at which `percent` of the steps left until `end` are used.
    pub fn after(&self, percent: u64, end: u64) -> u64 {
        self.done + self.left(end) * percent / 100
    }

    pub fn spend(&mut self, work: u64, better: Option<&Solution>) {
        self.done += work;
        self.stopped = self.stopped || !(self.listener)(self.done, better);
    }
}
