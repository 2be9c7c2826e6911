//! Checks the contracts on two or three objects, such as the symmetry of `equals`, on objects of different sequences.
//!
//! Each class has a pool of live objects on a heap of its own, so that no class crowds out another. A new object is
//! compared with a copy of itself, with all objects in its class's pool, and with those in the pools of related
//! classes. Pairs that are equal are remembered, and two pairs that share an object are tried for transitivity.
//!
//! What fails here is only a [`Candidate`], since the objects of a pool share their static fields. It counts once its
//! sequences, joined into one, fail on a fresh heap too.

use super::catalog::Catalog;
use super::contracts::{Checker, Operands, Probe};
use super::runner::Runner;
use super::sequence::{Call, join};
use fastrand::Rng;
use partwise_java::ClassId;
use partwise_java::ir::{Instr, Word};
use partwise_solver::sampling::below;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The most objects of its own class in a pool, and the most of other classes that are left on its heap.
const CAPACITY: usize = 96;
/// A full pool keeps this many of its first objects, which are the simplest, and as many others.
const KEPT: usize = 24;
/// This many of a class's first objects are also compared with the objects of unrelated classes.
const COMPARED_WITH_ALL: usize = 4;
/// The most triples that are tried for transitivity with one new object.
const CHAINS: usize = 4;

/// How an object is made. Objects are numbered as they come.
#[derive(Clone)]
struct Origin {
    number: usize,
    calls: Rc<[Call]>,
    variable: usize,
}

struct LiveObject {
    origin: Origin,
    object: Word,
    class: ClassId,
}

pub struct Candidate {
    pub calls: Vec<Call>,
    pub probe: Probe,
    pub operands: Operands,
}

impl Candidate {
    fn new(probe: Probe, origins: &[&Origin]) -> Self {
        let mut calls = Vec::new();
        let variables: Vec<_> =
            origins.iter().map(|origin| join(&mut calls, &origin.calls) + origin.variable).collect();
        Candidate { calls, probe, operands: [0, 1, origins.len() - 1].map(|at| variables[at]) }
    }
}

/// What the comparisons of a new object have shown.
#[derive(Default)]
struct Comparisons {
    candidates: Vec<Candidate>,
    equal: Vec<Origin>,
}

pub struct ObjectPools<'c> {
    catalog: &'c Catalog<'c>,
    pools: Vec<ClassPool<'c>>,
    added: usize,
    /// For each object's number, some objects that are equal to it, sorted by their numbers.
    equal: FxHashMap<usize, Vec<Origin>>,
}

struct ClassPool<'c> {
    class: ClassId,
    checker: Checker<'c>,
    objects: Vec<LiveObject>,
    /// The classes that the `equals` of this one tests for or casts to.
    named: Vec<ClassId>,
    /// How many objects of its class have been added.
    added: usize,
    /// How many objects of other classes are on the heap.
    foreign: usize,
}

impl<'c> ObjectPools<'c> {
    pub fn new(catalog: &'c Catalog<'c>) -> Self {
        Self { catalog, pools: Vec::new(), added: 0, equal: FxHashMap::default() }
    }

    /// Adds the object of `class` that `calls` leave in `variable`, and gives the violations that it seems to cause.
    pub fn add(&mut self, calls: &Rc<[Call]>, variable: usize, class: ClassId, random: &mut Rng) -> Vec<Candidate> {
        let own_pool = self.pools.iter().position(|pool| pool.class == class).unwrap_or_else(|| {
            self.pools.push(ClassPool::new(self.catalog, class));
            self.pools.len() - 1
        });
        let (origin, mut found) =
            (Origin { number: self.added, calls: calls.clone(), variable }, Comparisons::default());
        self.added += 1;
        self.pools[own_pool].add(&origin, &mut found, random);
        for other in (0..self.pools.len()).filter(|&other| other != own_pool) {
            let (own, theirs) = (&self.pools[own_pool], &self.pools[other]);
            if own.added <= COMPARED_WITH_ALL || own.looks_at(theirs.class) || theirs.looks_at(class) {
                self.pools[other].compare_foreign(&origin, &mut found, random);
            }
        }
        found.equal.sort_by_key(|other| other.number);
        found.candidates.extend(self.chains(&origin, &found.equal, random));
        for other in &found.equal {
            let theirs = self.equal.entry(other.number).or_default();
            theirs.extend((theirs.len() < CAPACITY).then(|| origin.clone()));
        }
        self.equal.insert(origin.number, found.equal);
        found.candidates
    }

    /// Triples with the new object in which `a` equals `b` and `b` equals `c`, but `a` is not known to equal `c`.
    fn chains(&self, new: &Origin, equal: &[Origin], random: &mut Rng) -> Vec<Candidate> {
        let is_among = |all: &[Origin], one: &Origin| all.binary_search_by_key(&one.number, |each| each.number).is_ok();
        let mut chains = Vec::new();
        for (at, middle) in equal.iter().enumerate().rev().take(CHAINS) {
            let theirs = self.equal.get(&middle.number).map_or(&[][..], Vec::as_slice);
            let beyond = theirs.iter().filter(|far| !is_among(equal, far));
            chains.extend(beyond.map(|far| [far, middle, new]));
            chains
                .extend(equal[..at].iter().filter(|other| !is_among(theirs, other)).map(|other| [other, new, middle]));
        }
        let count = chains.len().min(CHAINS);
        (0..count)
            .map(|_| Candidate::new(Probe::Transitive, &chains.swap_remove(below(random, chains.len()))))
            .collect()
    }
}

impl<'c> ClassPool<'c> {
    fn new(catalog: &'c Catalog<'c>, class: ClassId) -> Self {
        let (program, checker) = (catalog.program, Checker::new(Runner::new(catalog)));
        let methods = program.reachable(program.dispatch(class, checker.methods.equals));
        let code = methods.into_iter().flat_map(|method| &program.method(method).body.code);
        let named = code.filter_map(|instr| match *instr {
            Instr::InstanceOf { class, .. } | Instr::CheckCast { class, .. } => Some(class),
            _ => None,
        });
        Self { class, checker, objects: Vec::new(), named: named.collect(), added: 0, foreign: 0 }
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

    fn add(&mut self, origin: &Origin, found: &mut Comparisons, random: &mut Rng) {
        self.added += 1;
        if self.objects.len() >= CAPACITY {
            self.thin_out(2 * KEPT, random);
        }
        let (Some(new), Some(copy)) = (self.build(origin), self.build(origin)) else {
            return self.thin_out(KEPT / 2, random);
        };
        self.compare(&new, Some(&copy), found);
        self.objects.push(new);
    }

    fn compare_foreign(&mut self, origin: &Origin, found: &mut Comparisons, random: &mut Rng) {
        if self.foreign >= CAPACITY {
            self.thin_out(CAPACITY, random);
        }
        let foreign = self.build(origin);
        self.foreign += if foreign.is_some() { 1 } else { CAPACITY };
        foreign.inspect(|foreign| self.compare(foreign, None, found));
    }

    /// Notes for each probe at most one pair that answers wrongly and one that throws.
    fn compare(&mut self, new: &LiveObject, copy: Option<&LiveObject>, found: &mut Comparisons) {
        let (mut known, equals) = (Vec::new(), self.checker.methods.equals);
        for other in copy.into_iter().chain(&self.objects) {
            let is_equal = self.checker.ask(equals, &[other.object, new.object]) == Ok(true);
            found.equal.extend((is_equal && other.origin.number != new.origin.number).then(|| other.origin.clone()));
            for (a, b, again) in [(other, new, false), (new, other, true)] {
                for probe in self.checker.pair_probes([a.class, b.class]) {
                    if probe == Probe::SameHashCode && !is_equal
                        || again && matches!(probe, Probe::Symmetric | Probe::SameHashCode)
                    {
                        continue;
                    }
                    let answer = self.checker.holds(&probe, [a.object, b.object, b.object]).ok();
                    if answer != Some(true) && !known.contains(&(probe.clone(), answer)) {
                        known.push((probe.clone(), answer));
                        found.candidates.push(Candidate::new(probe, &[&a.origin, &b.origin]));
                    }
                }
            }
        }
    }

    fn build(&mut self, origin: &Origin) -> Option<LiveObject> {
        let runner = &mut self.checker.runner;
        runner.run_beside(&origin.calls, &mut ()).ok()?;
        let class = runner.class_of(origin.variable)?;
        Some(LiveObject { origin: origin.clone(), object: runner.results[origin.variable], class })
    }

    /// Builds at most `count` of the objects again on a fresh heap.
    fn thin_out(&mut self, count: usize, random: &mut Rng) {
        let mut kept = std::mem::take(&mut self.objects);
        while kept.len() > count {
            kept.swap_remove(count / 2 + below(random, kept.len() - count / 2));
        }
        self.checker.runner.machine.reset();
        self.foreign = 0;
        self.objects = kept.iter().filter_map(|object| self.build(&object.origin)).collect();
    }
}
