//! Contracts on two objects need objects of different sequences. The gallery has a wing for each class, which keeps a
//! number of its objects alive on a heap of its own, so that no class crowds out another. A newcomer is compared with
//! its own twin and with all in its wing, and visits the wings of related classes. What the gallery finds is only a
//! suspicion, since the objects of a wing share static fields; the joined sequence must fail on a fresh heap.

use super::catalog::Catalog;
use super::contracts::{Checker, Probe};
use super::runner::Runner;
use super::sequence::{Call, join};
use crate::random::below;
use fastrand::Rng;
use partwise_java::ClassId;
use partwise_java::ir::{Instr, Word};
use std::rc::Rc;

/// Of a wing, for its own objects and for what its visitors leave behind.
const CAPACITY: usize = 96;
/// When a wing is full, so many of the first objects, which are the simplest, stay; and so many others.
const STAYING: usize = 24;
/// So many of a class's first objects also visit the wings of unrelated classes.
const ENVOYS: usize = 4;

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
    catalog: &'c Catalog<'c>,
    wings: Vec<Wing<'c>>,
}

struct Wing<'c> {
    class: ClassId,
    checker: Checker<'c>,
    exhibits: Vec<Exhibit>,
    /// The classes that the `equals` of this one tests for or casts to.
    named: Vec<ClassId>,
    /// How many objects of its class have come.
    arrivals: usize,
    /// How many visitors are on the heap.
    visitors: usize,
}

impl<'c> Gallery<'c> {
    pub fn new(catalog: &'c Catalog<'c>) -> Self {
        Self { catalog, wings: Vec::new() }
    }

    /// What is suspected of the object of `class` that `calls` leave in `variable`.
    pub fn admit(&mut self, calls: &Rc<[Call]>, variable: usize, class: ClassId, random: &mut Rng) -> Vec<Suspicion> {
        let home = self.wings.iter().position(|wing| wing.class == class).unwrap_or_else(|| {
            self.wings.push(Wing::new(self.catalog, class));
            self.wings.len() - 1
        });
        let mut suspicions = self.wings[home].admit(calls, variable, random);
        for other in (0..self.wings.len()).filter(|&other| other != home) {
            let (own, host) = (&self.wings[home], &self.wings[other]);
            if own.arrivals <= ENVOYS || own.looks_at(host.class) || host.looks_at(class) {
                suspicions.extend(self.wings[other].receive(calls, variable, random));
            }
        }
        suspicions
    }
}

impl<'c> Wing<'c> {
    fn new(catalog: &'c Catalog<'c>, class: ClassId) -> Self {
        let (program, checker) = (catalog.program, Checker::new(Runner::new(catalog)));
        let methods = program.reachable(program.dispatch(class, checker.methods.equals));
        let code = methods.into_iter().flat_map(|method| &program.method(method).body.code);
        let named = code.filter_map(|instr| match *instr {
            Instr::InstanceOf { class, .. } | Instr::CheckCast { class, .. } => Some(class),
            _ => None,
        });
        Self { class, checker, exhibits: Vec::new(), named: named.collect(), arrivals: 0, visitors: 0 }
    }

    /// Whether a contract can depend on the state of an object of the `other` class, beside one of this.
    fn looks_at(&self, other: ClassId) -> bool {
        let catalog = self.checker.runner.catalog;
        self.named.iter().any(|&named| catalog.program.is_subclass(other, named))
            || !self.checker.applicable(&catalog.choice.contracts, &[self.class, other]).is_empty()
    }

    fn admit(&mut self, calls: &Rc<[Call]>, variable: usize, random: &mut Rng) -> Vec<Suspicion> {
        self.arrivals += 1;
        if self.exhibits.len() >= CAPACITY {
            self.thin_out(2 * STAYING, random);
        }
        let (Some(newcomer), Some(twin)) = (self.build(calls, variable), self.build(calls, variable)) else {
            self.thin_out(STAYING / 2, random);
            return Vec::new();
        };
        let suspicions = self.compare(&newcomer, Some(&twin));
        self.exhibits.push(newcomer);
        suspicions
    }

    fn receive(&mut self, calls: &Rc<[Call]>, variable: usize, random: &mut Rng) -> Vec<Suspicion> {
        if self.visitors >= CAPACITY {
            self.thin_out(CAPACITY, random);
        }
        let visitor = self.build(calls, variable);
        self.visitors += if visitor.is_some() { 1 } else { CAPACITY };
        visitor.map(|visitor| self.compare(&visitor, None)).unwrap_or_default()
    }

    /// Gives for each probe at most one pair that answers wrongly and one that throws.
    fn compare(&mut self, newcomer: &Exhibit, twin: Option<&Exhibit>) -> Vec<Suspicion> {
        let (mut suspicions, mut known) = (Vec::new(), Vec::new());
        for other in twin.into_iter().chain(&self.exhibits) {
            for (a, b, again) in [(other, newcomer, false), (newcomer, other, true)] {
                for probe in self.checker.pair_probes([a.class, b.class]) {
                    if again && !matches!(probe, Probe::User(_)) {
                        continue;
                    }
                    let answer = self.checker.holds(&probe, a.object, b.object).ok();
                    if answer != Some(true) && !known.contains(&(probe.clone(), answer)) {
                        known.push((probe.clone(), answer));
                        let mut calls = a.calls.to_vec();
                        let offset = join(&mut calls, &b.calls);
                        suspicions.push(Suspicion { calls, probe, subjects: [a.variable, offset + b.variable] });
                    }
                }
            }
        }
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

    /// Builds at most `count` of the objects again on a fresh heap.
    fn thin_out(&mut self, count: usize, random: &mut Rng) {
        let mut staying = std::mem::take(&mut self.exhibits);
        while staying.len() > count {
            staying.swap_remove(count / 2 + below(random, staying.len() - count / 2));
        }
        self.checker.runner.machine.reset();
        self.visitors = 0;
        self.exhibits = staying.iter().filter_map(|exhibit| self.build(&exhibit.calls, exhibit.variable)).collect();
    }
}
