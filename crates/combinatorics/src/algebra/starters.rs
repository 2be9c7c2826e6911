//! Anneals *starter* rows whose images under a group of symmetries form a covering array of strength 2 or 3.
//!
//! The group permutes *ids* (column times symbols, plus symbol), and so splits the tuples into orbits. The array is
//! complete when the starters meet every orbit, which is a problem smaller by the order of the group.

use fastrand::Rng;

use crate::subsets::for_each_subset;

/// How much less likely one more open orbit makes a choice, at the start and at the end of the cooling.
const HOT: f64 = 0.45;
const COLD: f64 = 0.01;

/// A permutation of the ids.
pub(super) type Permutation = Vec<u16>;

/// Cells of one starter that change together, as the starter must stay fixed under part of the group.
pub(super) struct Unit {
    pub starter: usize,
    pub columns: Vec<usize>,
    /// The ids that the cells may take, one choice after the other.
    pub choices: Vec<u16>,
}

pub(super) struct Starters {
    strength: usize,
    columns: usize,
    /// The number of ids, plus one for a blank that stands in a cell while it is changed.
    span: usize,
    /// The orbit of each tuple, in every order of its ids. Orbit 0 has those that need no covering.
    orbits: Vec<u32>,
    /// For each orbit, how often the starters meet it, and the `stamp` of the last call of `gain` that counted it.
    counts: Vec<(u32, u32)>,
    stamp: u32,
    open: usize,
    /// The ids of the starters, one after the other.
    pub cells: Vec<u16>,
    pub work: u64,
}

impl Starters {
    /// Tuples made only of symbols from `needless` on are left out.
    pub fn new(strength: usize, columns: usize, symbols: usize, group: &[Permutation], needless: usize) -> Self {
        let span = columns * symbols + 1;
        let mut orbits = vec![0; span.pow(strength as u32)];
        let mut count = 0;
        for_each_subset(columns, strength, &mut |set| {
            let [a, b, c] = [0, 1, 2].map(|at| set.get(at).map_or(0..1, |&c| c * symbols..(c + 1) * symbols));
            for (a, b) in a.flat_map(|a| b.clone().map(move |b| (a, b))) {
                for c in c.clone() {
                    let ids = &[a, b, c][..strength];
                    if orbits[(c * span + b) * span + a] != 0 || ids.iter().all(|id| id % symbols >= needless) {
                        continue;
                    }
                    count += 1;
                    for image in group {
                        let [a, b, c] = [a, b, c].map(|id| usize::from(image[id]));
                        let orders = if strength == 2 { &[(a, b, 0)][..] } else { &[(a, b, c), (a, c, b), (b, c, a)] };
                        for &(a, b, c) in orders {
                            orbits[(c * span + b) * span + a] = count;
                            orbits[(c * span + a) * span + b] = count;
                        }
                    }
                }
            }
        });
        let mut counts = vec![(0, 0); count as usize + 1];
        counts[0].0 = u32::MAX / 2;
        let work = 3 * orbits.len() as u64;
        Self { strength, columns, span, orbits, counts, stamp: 0, open: count as usize, cells: Vec::new(), work }
    }

    /// Calls `visit` with the entry of each tuple that `id` forms with the other cells of `starter`.
    #[inline(always)]
    fn for_each_orbit(&mut self, starter: usize, id: u16, mut visit: impl FnMut(&mut (u32, u32))) {
        let cells = &self.cells[starter * self.columns..][..self.columns];
        let mut line = |start: usize, cells: &[u16]| {
            let line = &self.orbits[start * self.span..][..self.span];
            cells.iter().for_each(|&other| visit(&mut self.counts[line[usize::from(other)] as usize]));
        };
        if self.strength == 2 {
            line(id.into(), cells);
        } else {
            (1..cells.len()).for_each(|at| line(usize::from(id) * self.span + usize::from(cells[at]), &cells[..at]));
        }
    }

    fn enter(&mut self, unit: &Unit, ids: &[u16]) {
        for (&column, &id) in unit.columns.iter().zip(ids) {
            let mut closed = 0;
            self.for_each_orbit(unit.starter, id, |(count, _)| {
                closed += usize::from(*count == 0);
                *count += 1;
            });
            self.open -= closed;
            self.cells[unit.starter * self.columns + column] = id;
        }
    }

    fn withdraw(&mut self, unit: &Unit) {
        for &column in &unit.columns {
            let id = std::mem::replace(&mut self.cells[unit.starter * self.columns + column], self.span as u16 - 1);
            let mut opened = 0;
            self.for_each_orbit(unit.starter, id, |(count, _)| {
                *count -= 1;
                opened += usize::from(*count == 0);
            });
            self.open += opened;
        }
    }

    /// The number of open orbits that `ids` would meet in the blank cells of `unit`.
    fn gain(&mut self, unit: &Unit, ids: &[u16]) -> u32 {
        self.stamp += 1;
        let (stamp, first, mut gain) = (self.stamp, unit.starter * self.columns, 0);
        for (&column, &id) in unit.columns.iter().zip(ids) {
            self.for_each_orbit(unit.starter, id, |(count, seen)| {
                gain += u32::from((*count == 0) & (*seen != stamp));
                *seen = stamp;
            });
            self.cells[first + column] = id;
        }
        unit.columns.iter().for_each(|&column| self.cells[first + column] = self.span as u16 - 1);
        gain
    }

    /// The work of giving every unit one turn.
    pub fn sweep_work(&self, units: &[Unit]) -> u64 {
        let tuples = if self.strength == 2 { self.columns } else { self.columns * (self.columns + 3) / 2 };
        units.iter().map(|unit| 20 + (unit.choices.len() + 2 * unit.columns.len()) as u64 * (tuples as u64 + 8)).sum()
    }

    /// Cools over `sweeps` turns of every unit, and gives the fewest open orbits met. It stops at none.
    ///
    /// In its turn a unit takes a random choice, each orbit of gain making a choice more likely by the same factor.
    pub fn anneal(&mut self, units: &[Unit], sweeps: u64, rng: &mut Rng) -> usize {
        self.cells = vec![self.span as u16 - 1; units.last().map_or(0, |unit| unit.starter + 1) * self.columns];
        for unit in units {
            let choice = rng.u32(..(unit.choices.len() / unit.columns.len()) as u32) as usize;
            self.enter(unit, &unit.choices[choice * unit.columns.len()..]);
        }
        let (mut fewest, mut gains, sweep_work) = (self.open, Vec::new(), self.sweep_work(units));
        for sweep in 0..sweeps {
            self.work += sweep_work;
            let odds = HOT - (HOT - COLD) * sweep as f64 / sweeps as f64;
            let mut chances = [1 << 24; 12];
            (1..chances.len()).for_each(|at| chances[at] = (f64::from(chances[at - 1]) * odds) as u32);
            for unit in units {
                if fewest == 0 {
                    return 0;
                }
                self.withdraw(unit);
                gains.clear();
                gains.extend(unit.choices.chunks(unit.columns.len()).map(|ids| self.gain(unit, ids)));
                let most = gains.iter().copied().max().unwrap_or(0);
                let chance = |gain: u32| chances.get((most - gain) as usize).map_or(0, |&chance| u64::from(chance));
                let mut lot = rng.u64(..gains.iter().map(|&gain| chance(gain)).sum::<u64>());
                let drawn =
                    gains.iter().position(|&gain| lot.checked_sub(chance(gain)).map(|rest| lot = rest).is_none());
                self.enter(unit, &unit.choices[drawn.unwrap_or(0) * unit.columns.len()..]);
                fewest = fewest.min(self.open);
            }
        }
        fewest
    }
}
