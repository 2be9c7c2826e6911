//! Hill climbing with restarts. A climb ends when it has stalled for a time that follows Luby's sequence, and the next
//! starts in turn from a fresh input and from a change of the best so far.

use super::distance::Distance;
use super::grammar::{Grammar, Tree};
use crate::sampling::one_in;
use fastrand::Rng;
use std::rc::Rc;

/// The shortest wait for progress, in tries; and what each part of the input adds to it.
const PATIENCE: usize = 40;
const PATIENCE_PER_PART: usize = 6;

#[derive(Clone)]
pub struct Candidate {
    pub tree: Rc<Tree>,
    pub distance: Distance,
}

/// How an input came about.
#[derive(Clone, Copy)]
pub enum Change {
    /// From the current one, with this seed and this hint.
    Step(u64, Distance),
    /// By [`Climb::aimed`].
    Aimed,
    /// A new climb starts from it.
    Start,
    Other,
}

#[derive(Default)]
pub struct Climb {
    current: Option<Candidate>,
    pub best: Option<Candidate>,
    /// The tries since the current input came nearer.
    stalled: usize,
    restarts: u32,
    /// A step that has just helped, which is then made again.
    helpful: Option<Change>,
    /// Two inputs for which one comparison came out differently.
    secant: Option<[Candidate; 2]>,
}

/// 1, 1, 2, 1, 1, 2, 4, … from position 1 on.
fn luby(position: u32) -> usize {
    if (position + 1).is_power_of_two() {
        position.div_ceil(2) as usize
    } else {
        luby(position + 1 - (1 << position.ilog2()))
    }
}

impl Climb {
    /// The input to change, if any, and what that change will be. `None` leaves the turn to the archive.
    pub fn plan(&mut self, seed: u64, has_turn: bool) -> Option<(Option<Candidate>, Change)> {
        match (&self.current, self.helpful.take()) {
            (Some(current), Some(again)) => Some((Some(current.clone()), again)),
            _ if !has_turn => None,
            (Some(current), None) => Some((Some(current.clone()), Change::Step(seed, current.distance))),
            (None, _) => Some((self.best.clone().filter(|_| self.restarts % 2 == 1), Change::Start)),
        }
    }

    /// If the last two inputs differ in one number: the input for which the comparison would just be even, were it
    /// linear in that number.
    pub fn aimed(&mut self, grammar: &Grammar) -> Option<Tree> {
        let [first, second] = self.secant.take()?;
        let (mut tree, mut differing) = (Tree::clone(&second.tree), Vec::new());
        differences(&first.tree, &mut tree, &mut differing)?;
        let [(from, number)] = &mut differing[..] else { return None };
        let (to, [before, after]) = (number.number()?, [&first, &second].map(|each| each.distance.excess));
        let aim = grammar
            .number(number.symbol, Some(to - after * (to - *from) / (after - before)).filter(|aim| aim.is_finite())?);
        let is_sensible = !grammar.is_character(aim.symbol) || (32.0..127.0).contains(&aim.number()?);
        (is_sensible && ![*from, to].contains(&aim.number()?)).then(|| **number = aim)?;
        Some(tree)
    }

    pub fn learn(&mut self, candidate: Candidate, change: Change, random: &mut Rng) {
        self.stalled += 1;
        let amount = candidate.distance.amount;
        let is_best = amount < self.best.as_ref().map_or(f64::INFINITY, |best| best.distance.amount);
        self.best = if is_best { Some(candidate.clone()) } else { self.best.take() };
        let Some(current) = &self.current else {
            if is_best || matches!(change, Change::Start) && amount < f64::INFINITY {
                (self.current, self.stalled) = (Some(candidate), 0);
            }
            return;
        };
        let (is_own, size) = (matches!(change, Change::Step(..) | Change::Aimed), current.tree.size());
        let is_same_comparison = current.distance.place == candidate.distance.place && amount < f64::INFINITY;
        if is_own
            && is_same_comparison
            && (amount < current.distance.amount || matches!(change, Change::Step(..)) && one_in(random, 3))
        {
            self.secant = Some([current.clone(), candidate.clone()]);
        }
        // Creeping nearer by ever smaller steps is no progress.
        let has_gained = amount < current.distance.amount * 0.9999;
        if is_best || is_own && amount < current.distance.amount {
            self.helpful = Some(change).filter(|change| has_gained && matches!(change, Change::Step(..)));
            (self.current, self.stalled) = (Some(candidate), if has_gained { 0 } else { self.stalled });
        } else if is_own && amount == current.distance.amount {
            // An input drifts while nothing changes, but seldom grows.
            let grown = candidate.tree.size().saturating_sub(size);
            self.current = if grown == 0 || grown <= 12 && one_in(random, 3 + size as u32 / 8) {
                Some(candidate)
            } else {
                self.current.take()
            };
        }
        if self.stalled > luby(self.restarts / 2 + 1) * (PATIENCE + PATIENCE_PER_PART * size) {
            (self.current, self.helpful, self.secant, self.restarts) = (None, None, None, self.restarts + 1);
        }
    }
}

/// Collects the numbers of `new` that are not those of `old`, each with the old one. `None` if the shapes differ.
fn differences<'t>(old: &Tree, new: &'t mut Tree, found: &mut Vec<(f64, &'t mut Tree)>) -> Option<()> {
    if let (Some(before), true) = (old.number(), new.number().is_some()) {
        found.extend((old != new).then_some((before, new)));
        return Some(());
    }
    (old.value == new.value && old.parts.len() == new.parts.len()).then_some(())?;
    old.parts.iter().zip(&mut new.parts).try_for_each(|(old, new)| differences(old, new, found))
}

#[test]
fn the_waits_follow_lubys_sequence() {
    assert_eq!(Vec::from_iter((1..=15).map(luby)), [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
}
