//! Contracts on two objects need objects of different sequences. The gallery has a wing for each class, which keeps a
//! number of its objects alive on a heap of its own, so that no class crowds out another. A newcomer is compared with
//! its own twin and with all in its wing, and visits the wings of related classes. What the gallery finds is only a
//! suspicion, since the objects of a wing share static fields; the joined sequence must fail on a fresh heap. Objects
//! that are found equal are remembered as such, and two equalities that share an object make a suspicion too.

use super::catalog::Catalog;
use super::contracts::{Checker, Probe, Subjects};
use super::runner::Runner;
use super::sequence::{Call, join};
use fastrand::Rng;
use partwise_java::ClassId;
use partwise_java::ir::{Instr, Word};
use partwise_solver::sampling::below;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Of a wing, for its own objects and for what its visitors leave behind.
const CAPACITY: usize = 96;
/// When a wing is full, so many of the first objects, which are the simplest, stay; and so many others.
const STAYING: usize = 24;
/// So many of a class's first objects also visit the wings of unrelated classes.
const ENVOYS: usize = 4;
/// So many chains of two equalities are tried for a newcomer.
const CHAINS: usize = 4;

/// How an object is made. Objects are numbered as they come.
#[derive(Clone)]
struct Source {
    number: usize,
    calls: Rc<[Call]>,
    variable: usize,
}

struct Exhibit {
    source: Source,
    object: Word,
    class: ClassId,
}

pub struct Suspicion {
    pub calls: Vec<Call>,
    pub probe: Probe,
    pub subjects: Subjects,
}

impl Suspicion {
    fn new(probe: Probe, sources: &[&Source]) -> Self {
        let mut calls = Vec::new();
        let variables: Vec<_> =
            sources.iter().map(|source| join(&mut calls, &source.calls) + source.variable).collect();
        Suspicion { calls, probe, subjects: [0, 1, sources.len() - 1].map(|at| variables[at]) }
    }
}

/// What a newcomer's comparisons have shown.
#[derive(Default)]
struct Meetings {
    suspicions: Vec<Suspicion>,
    equal: Vec<Source>,
}

pub struct Gallery<'c> {
    catalog: &'c Catalog<'c>,
    wings: Vec<Wing<'c>>,
    arrivals: usize,
    /// By an object's number, some that it is equal to, in the order of theirs.
    equal: FxHashMap<usize, Vec<Source>>,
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
        Self { catalog, wings: Vec::new(), arrivals: 0, equal: FxHashMap::default() }
    }

    /// What is suspected of the object of `class` that `calls` leave in `variable`.
    pub fn admit(&mut self, calls: &Rc<[Call]>, variable: usize, class: ClassId, random: &mut Rng) -> Vec<Suspicion> {
        let home = self.wings.iter().position(|wing| wing.class == class).unwrap_or_else(|| {
            self.wings.push(Wing::new(self.catalog, class));
            self.wings.len() - 1
        });
        let (source, mut met) = (Source { number: self.arrivals, calls: calls.clone(), variable }, Meetings::default());
        self.arrivals += 1;
        self.wings[home].admit(&source, &mut met, random);
        for other in (0..self.wings.len()).filter(|&other| other != home) {
            let (own, host) = (&self.wings[home], &self.wings[other]);
            if own.arrivals <= ENVOYS || own.looks_at(host.class) || host.looks_at(class) {
                self.wings[other].receive(&source, &mut met, random);
            }
        }
        met.equal.sort_by_key(|other| other.number);
        met.suspicions.extend(self.chains(&source, &met.equal, random));
        for other in &met.equal {
            let theirs = self.equal.entry(other.number).or_default();
            theirs.extend((theirs.len() < CAPACITY).then(|| source.clone()));
        }
        self.equal.insert(source.number, met.equal);
        met.suspicions
    }

    /// Three objects, one of them the newcomer, of which the middle one equals both others and those are not known to
    /// equal each other.
    fn chains(&self, newcomer: &Source, equal: &[Source], random: &mut Rng) -> Vec<Suspicion> {
        let is_among = |all: &[Source], one: &Source| all.binary_search_by_key(&one.number, |each| each.number).is_ok();
        let mut chains = Vec::new();
        for (at, middle) in equal.iter().enumerate().rev().take(CHAINS) {
            let theirs = self.equal.get(&middle.number).map_or(&[][..], Vec::as_slice);
            let beyond = theirs.iter().filter(|far| !is_among(equal, far));
            chains.extend(beyond.map(|far| [far, middle, newcomer]));
            chains.extend(
                equal[..at].iter().filter(|other| !is_among(theirs, other)).map(|other| [other, newcomer, middle]),
            );
        }
        let count = chains.len().min(CHAINS);
        (0..count)
            .map(|_| Suspicion::new(Probe::Transitive, &chains.swap_remove(below(random, chains.len()))))
            .collect()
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
            || self
                .checker
                .pair_probes([self.class, other])
                .iter()
                .any(|probe| matches!(probe, Probe::User(_) | Probe::Overload(_)))
    }

    fn admit(&mut self, source: &Source, met: &mut Meetings, random: &mut Rng) {
        self.arrivals += 1;
        if self.exhibits.len() >= CAPACITY {
            self.thin_out(2 * STAYING, random);
        }
        let (Some(newcomer), Some(twin)) = (self.build(source), self.build(source)) else {
            return self.thin_out(STAYING / 2, random);
        };
        self.compare(&newcomer, Some(&twin), met);
        self.exhibits.push(newcomer);
    }

    fn receive(&mut self, source: &Source, met: &mut Meetings, random: &mut Rng) {
        if self.visitors >= CAPACITY {
            self.thin_out(CAPACITY, random);
        }
        let visitor = self.build(source);
        self.visitors += if visitor.is_some() { 1 } else { CAPACITY };
        visitor.inspect(|visitor| self.compare(visitor, None, met));
    }

    /// Suspects for each probe at most one pair that answers wrongly and one that throws.
    fn compare(&mut self, newcomer: &Exhibit, twin: Option<&Exhibit>, met: &mut Meetings) {
        let (mut known, equals) = (Vec::new(), self.checker.methods.equals);
        for other in twin.into_iter().chain(&self.exhibits) {
            let is_equal = self.checker.ask(equals, &[other.object, newcomer.object]) == Ok(true);
            met.equal.extend((is_equal && other.source.number != newcomer.source.number).then(|| other.source.clone()));
            for (a, b, again) in [(other, newcomer, false), (newcomer, other, true)] {
                for probe in self.checker.pair_probes([a.class, b.class]) {
                    if probe == Probe::SameHashCode && !is_equal
                        || again && matches!(probe, Probe::Symmetric | Probe::SameHashCode)
                    {
                        continue;
                    }
                    let answer = self.checker.holds(&probe, [a.object, b.object, b.object]).ok();
                    if answer != Some(true) && !known.contains(&(probe.clone(), answer)) {
                        known.push((probe.clone(), answer));
                        met.suspicions.push(Suspicion::new(probe, &[&a.source, &b.source]));
                    }
                }
            }
        }
    }

    fn build(&mut self, source: &Source) -> Option<Exhibit> {
        let runner = &mut self.checker.runner;
        runner.run_beside(&source.calls, &mut ()).ok()?;
        let class = runner.class_of(source.variable)?;
        Some(Exhibit { source: source.clone(), object: runner.results[source.variable], class })
    }

    /// Builds at most `count` of the objects again on a fresh heap.
    fn thin_out(&mut self, count: usize, random: &mut Rng) {
        let mut staying = std::mem::take(&mut self.exhibits);
        while staying.len() > count {
            staying.swap_remove(count / 2 + below(random, staying.len() - count / 2));
        }
        self.checker.runner.machine.reset();
        self.visitors = 0;
        self.exhibits = staying.iter().filter_map(|exhibit| self.build(&exhibit.source)).collect();
    }
}
