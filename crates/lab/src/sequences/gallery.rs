//! Contracts on two objects need objects of different sequences. The gallery keeps a number of them alive on one heap
//! and compares each newcomer with its own twin and with all of them. What it finds is only a suspicion, since the
//! objects share static fields here; the joined sequence must fail on a fresh heap.

use super::contracts::{Checker, Probe};
use super::sequence::{Call, join};
use crate::random::below;
use fastrand::Rng;
use partwise_java::{ClassId, ir::Word};
use std::rc::Rc;

const CAPACITY: usize = 96;
/// When the gallery is full, so many of the first objects, which are the simplest, stay; and so many others.
const STAYING: usize = 24;

struct Exhibit {
    calls: Rc<[Call]>,
    variable: usize,
    object: Word,
    class: ClassId,
}

pub struct Suspicion {
    pub calls: Vec<Call>,
    pub probe: Probe,
    pub subjects: [usize; 2],
}

pub struct Gallery<'c> {
    checker: Checker<'c>,
    exhibits: Vec<Exhibit>,
}

impl<'c> Gallery<'c> {
    pub fn new(checker: Checker<'c>) -> Self {
        Self { checker, exhibits: Vec::new() }
    }

    /// Gives at most one suspicion for each probe.
    pub fn admit(&mut self, calls: &Rc<[Call]>, variable: usize, random: &mut Rng) -> Vec<Suspicion> {
        if self.exhibits.len() >= CAPACITY {
            self.thin_out(2 * STAYING, random);
        }
        let (Some(newcomer), Some(twin)) = (self.build(calls, variable), self.build(calls, variable)) else {
            self.thin_out(STAYING / 2, random);
            return Vec::new();
        };
        let mut suspicions: Vec<Suspicion> = Vec::new();
        for other in [&twin].into_iter().chain(&self.exhibits) {
            for (a, b, again) in [(other, &newcomer, false), (&newcomer, other, true)] {
                for probe in self.checker.pair_probes([a.class, b.class]) {
                    let is_repeat = again && !matches!(probe, Probe::User(_));
                    if is_repeat || suspicions.iter().any(|known| known.probe == probe) {
                        continue;
                    }
                    if self.checker.holds(&probe, a.object, b.object) != Ok(true) {
                        let mut calls = a.calls.to_vec();
                        let offset = join(&mut calls, &b.calls);
                        suspicions.push(Suspicion { calls, probe, subjects: [a.variable, offset + b.variable] });
                    }
                }
            }
        }
        self.exhibits.push(newcomer);
        suspicions
    }

    fn build(&mut self, calls: &Rc<[Call]>, variable: usize) -> Option<Exhibit> {
        let runner = &mut self.checker.runner;
        runner.run_beside(calls, &mut ()).ok()?;
        Some(Exhibit {
            calls: calls.clone(),
            variable,
            object: runner.results[variable],
            class: runner.class_of(variable)?,
        })
    }

    /// Builds some of the objects again on a fresh heap.
    fn thin_out(&mut self, count: usize, random: &mut Rng) {
        let mut staying = std::mem::take(&mut self.exhibits);
        while staying.len() > count {
            staying.swap_remove(count / 2 + below(random, staying.len() - count / 2));
        }
        self.checker.runner.machine.reset();
        self.exhibits = staying.iter().filter_map(|exhibit| self.build(&exhibit.calls, exhibit.variable)).collect();
    }
}
