//! Looks for a group of symmetries under which a small covering array exists.
//!
//! The groups turn the columns in cycles of one length and the symbols in cycles of another, leave a few of each
//! fixed, and may multiply within the cycles too. That takes in the starter vectors of Meagher and Stevens (2005) and
//! the group constructions of Chateauneuf, Colbourn and Kreher (1999). Which group suits a shape is not known, so
//! they compete: all get a short search, and the quarter that came nearest goes on to one four times as long.

use fastrand::Rng;

use super::starters::{Permutation, Starters, Unit};
use crate::subsets::sort_by_key;
use crate::{Block, Table};

/// The most entries in a table of orbits.
const MAX_ORBIT_TABLE: usize = 4 << 20;
/// The most symbols that a group leaves fixed.
const MAX_FIXED: usize = 3;
/// The work of the first competition; each later one has three times more.
const FIRST_COMPETITION: u64 = 1_000_000_000;
/// A competition has this many rounds, and one more for each time that its work is four times `SHORT_COMPETITION`.
const ROUNDS: u64 = 3;
const SHORT_COMPETITION: u64 = 100_000_000;
/// The sweeps of a search in the first round.
const FIRST_SWEEPS: u64 = 5;
/// Starters with few cells settle too fast to meet a rare solution: with this many they get twice the sweeps.
const FEW_UNITS: u64 = 20;

#[derive(Clone, Copy, Debug)]
struct Symmetry {
    /// A few more than needed, where that gives better cycles.
    columns: usize,
    column_cycle: usize,
    symbol_cycle: usize,
    fixed_symbols: usize,
    /// Multipliers of the places within the column and symbol cycles, applied together.
    multipliers: (usize, usize),
    /// Whether columns and symbols turn only together.
    coupled: bool,
    /// Whether the tuples of fixed symbols are left to a separate small array.
    separate: bool,
}

impl Symmetry {
    /// How far it is from the plain turning of exactly the `needed` columns.
    fn irregularity(&self, needed: usize) -> usize {
        let multiplies = self.multipliers != (1, 1) && self.column_cycle > 1;
        let mixes_fixed = self.fixed_symbols > 0 && !self.separate;
        let unused = self.columns - needed + self.columns % self.column_cycle;
        unused + usize::from(self.coupled) + 2 * usize::from(multiplies) + usize::from(mixes_fixed)
    }
}

/// A group in the competition.
#[derive(Clone, Copy)]
struct Candidate {
    symmetry: Symmetry,
    /// The fewest open orbits so far, and the seed of the lengths of the starters' orbits that gave it.
    open: usize,
    layout: u64,
}

pub(crate) struct SymmetricSearch<'a> {
    pub strength: usize,
    pub columns: usize,
    pub symbols: usize,
    /// Covering arrays for 0, 1, 2 and 3 symbols, as far as that is fewer than `symbols`.
    pub small: &'a [Table],
    /// Only arrays with fewer rows are of use.
    pub limit: usize,
    pub rng: Rng,
}

fn coprime(a: usize, b: usize) -> bool {
    if b == 0 { a == 1 } else { coprime(b, a % b) }
}

/// The pairs of multipliers for cycles of these lengths, each with its order. Pairs that are powers of each other give
/// the same group, so only the least of them is listed.
fn multipliers(columns: usize, symbols: usize) -> impl Iterator<Item = ((usize, usize), usize)> {
    let units = |n: usize| (1..n.max(2)).filter(move |&unit| coprime(unit, n));
    units(columns).flat_map(move |a| units(symbols).map(move |b| (a, b))).filter_map(move |pair| {
        let next = |&(a, b): &(usize, usize)| Some((a * pair.0 % columns.max(2), b * pair.1 % symbols.max(2)));
        let powers = std::iter::successors(Some(pair), next).take_while(|&power| power != (1, 1));
        let order = powers.clone().count() + 1;
        (!powers.zip(1..).any(|(power, n)| coprime(n, order) && power < pair)).then_some((pair, order))
    })
}

/// All products of the generators, or `None` if there are more than `limit`.
fn closure(generators: &[Permutation], limit: usize) -> Option<Vec<Permutation>> {
    let mut group: Vec<Permutation> = vec![(0..generators[0].len() as u16).collect()];
    let mut known = rustc_hash::FxHashMap::default();
    known.insert(group[0].clone(), 0usize);
    let mut next = 0;
    while next < group.len() {
        for generator in generators {
            let product: Permutation = group[next].iter().map(|&id| generator[usize::from(id)]).collect();
            known.entry(product).or_insert_with_key(|product| {
                group.push(product.clone());
                0
            });
        }
        if group.len() > limit {
            return None;
        }
        next += 1;
    }
    Some(group)
}

impl SymmetricSearch<'_> {
    /// How many of the `small` arrays a search needs, or 0 if the shape is out of its reach.
    pub fn small_arrays(strength: usize, columns: usize, symbols: usize) -> usize {
        let table = ((columns + 2) * symbols + 1).checked_pow(strength as u32);
        if strength <= 3 && table.is_some_and(|table| table <= MAX_ORBIT_TABLE) {
            symbols.min(MAX_FIXED + 1)
        } else {
            0
        }
    }

    /// Searches for about `budget` steps. `spend` hears of the work and of each smaller array, and may stop it.
    pub fn run(&mut self, budget: u64, spend: &mut dyn FnMut(u64, Option<Table>) -> bool) {
        let symmetries = self.symmetries();
        let (mut done, mut allowance) = (0, budget.min(FIRST_COMPETITION));
        while done < budget && !symmetries.is_empty() {
            // One competition. Each of its rounds gets the same work.
            let mut candidates: Vec<_> =
                symmetries.iter().map(|&symmetry| Candidate { symmetry, open: usize::MAX, layout: 0 }).collect();
            let rounds = ROUNDS + u64::from((allowance / SHORT_COMPETITION).max(1).ilog2() / 2);
            let (share, mut sweeps) = (allowance.div_ceil(rounds), FIRST_SWEEPS);
            for _ in 0..rounds {
                let (end, mut turns) = (done + share, 0);
                while done < end {
                    let at = turns % candidates.len();
                    let (work, found) = self.attempt(&mut candidates[at], sweeps, share);
                    done += work;
                    // A group that succeeded goes again at once, for a smaller array.
                    turns += usize::from(found.is_none());
                    if !spend(work, found) || done >= budget {
                        return;
                    }
                }
                let mut order: Vec<usize> = (0..turns.clamp(1, candidates.len())).collect();
                sort_by_key(&mut order, &|at| candidates[at].open.min(1 << 30) as i64);
                candidates =
                    order[..order.len().div_ceil(4).max(order.len().min(2))].iter().map(|&at| candidates[at]).collect();
                sweeps *= 4;
            }
            allowance = (allowance * 3).min(budget - done);
        }
    }

    /// Every group of the family, the large and plain ones first.
    fn symmetries(&self) -> Vec<Symmetry> {
        let mut all = Vec::new();
        for (columns, column_cycle) in self.column_cycles() {
            for (fixed_symbols, symbol_cycle) in self.symbol_cycles() {
                for (multipliers, order) in multipliers(column_cycle, symbol_cycle) {
                    for (coupled, separate) in [(false, true), (false, false), (true, true), (true, false)] {
                        let turns = if coupled { column_cycle.max(symbol_cycle) } else { column_cycle * symbol_cycle };
                        let is_new =
                            !(coupled && coprime(column_cycle, symbol_cycle)) && (fixed_symbols > 0 || !separate);
                        if is_new && (2..2 * self.limit).contains(&(order * turns)) {
                            let symmetry = Symmetry {
                                columns,
                                column_cycle,
                                symbol_cycle,
                                fixed_symbols,
                                multipliers,
                                coupled,
                                separate,
                            };
                            all.push((symmetry, order * turns));
                        }
                    }
                }
            }
        }
        let mut order: Vec<usize> = (0..all.len()).collect();
        sort_by_key(&mut order, &|at| {
            let (symmetry, size) = all[at];
            (((self.limit as i64) << 8) / size.min(self.limit) as i64) << symmetry.irregularity(self.columns)
        });
        order.into_iter().map(|at| all[at].0).collect()
    }

    /// Numbers of columns, up to two more than needed, with the lengths of cycles that leave few of them fixed.
    fn column_cycles(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..3).flat_map(|spare| {
            let columns = self.columns + spare;
            let suits = move |&n: &usize| if spare == 0 { columns % n <= 2 } else { columns % n <= 1 && n > spare + 1 };
            (1..=columns).filter(suits).map(move |cycle| (columns, cycle))
        })
    }

    /// Numbers of fixed symbols, with the lengths of cycles that take in all the others.
    fn symbol_cycles(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.small.len()).flat_map(|fixed| {
            let moved = self.symbols - fixed;
            (1 + fixed.min(1)..=moved)
                .filter(move |&cycle| moved.is_multiple_of(cycle))
                .map(move |cycle| (fixed, cycle))
        })
    }

    fn group(&self, symmetry: &Symmetry) -> Option<Vec<Permutation>> {
        let Symmetry { columns, column_cycle, symbol_cycle, fixed_symbols, multipliers, .. } = *symmetry;
        let turn = |x: usize, moved: usize, cycle: usize, (times, plus): (usize, usize)| {
            if x < moved { x - x % cycle + (x % cycle * times + plus) % cycle } else { x }
        };
        let map = |on_columns, on_symbols| -> Permutation {
            let image = |id: usize| {
                turn(id / self.symbols, columns - columns % column_cycle, column_cycle, on_columns) * self.symbols
                    + turn(id % self.symbols, self.symbols - fixed_symbols, symbol_cycle, on_symbols)
            };
            (0..columns * self.symbols).map(|id| image(id) as u16).collect()
        };
        let generators = [map((multipliers.0, 0), (multipliers.1, 0)), map((1, 1), (1, 1)), map((1, 0), (1, 1))];
        closure(&generators[..if symmetry.coupled { 2 } else { 3 }], 2 * self.limit)
    }

    /// The cells of a starter that `stabiliser` leaves unchanged, or `None` if there is no such row.
    fn units(&self, starter: usize, stabiliser: &[Permutation]) -> Option<Vec<Unit>> {
        let mut units: Vec<Unit> = Vec::new();
        for column in 0..stabiliser[0].len() / self.symbols {
            let column_of = |element: &Permutation| usize::from(element[column * self.symbols]) / self.symbols;
            if stabiliser.iter().any(|element| column_of(element) < column) {
                continue;
            }
            let (mut unit, mut movers) = (Unit { starter, columns: Vec::new(), choices: Vec::new() }, Vec::new());
            for element in stabiliser {
                if !unit.columns.contains(&column_of(element)) {
                    unit.columns.push(column_of(element));
                    movers.push(element);
                }
            }
            for id in column * self.symbols..(column + 1) * self.symbols {
                if stabiliser.iter().all(|element| column_of(element) != column || usize::from(element[id]) == id) {
                    unit.choices.extend(movers.iter().map(|element| element[id]));
                }
            }
            units.push((!unit.choices.is_empty()).then_some(unit)?);
        }
        Some(units)
    }

    /// Starters whose orbits have at most `rows` rows in all, and the work of finding them: mostly full orbits, then
    /// short ones at random.
    fn lay_out(&self, group: &[Permutation], mut rows: usize, needless: usize, rng: &mut Rng) -> (Vec<Unit>, usize) {
        let full = (rows / group.len()).saturating_sub([0, 0, 1, 2][rng.u32(..4) as usize]);
        let (mut units, mut starters, mut work): (Vec<Unit>, _, _) = (Vec::new(), 0, 0);
        for attempt in 0..full + 24 {
            if rows == 0 {
                break;
            }
            let pick = |rng: &mut Rng, wanted: bool| {
                group[if wanted { rng.u32(..group.len() as u32) as usize } else { 0 }].clone()
            };
            let generators = [pick(rng, attempt >= full), pick(rng, attempt >= full && attempt % 2 == 1)];
            let stabiliser = closure(&generators, group.len()).unwrap_or_default();
            work += stabiliser.len();
            let length = group.len() / stabiliser.len();
            let useful = |unit: &Unit| unit.choices.iter().any(|&id| usize::from(id) % self.symbols < needless);
            if length <= rows
                && let Some(more) = self.units(starters, &stabiliser).filter(|units| units.iter().any(useful))
            {
                units.extend(more);
                (starters, rows) = (starters + 1, rows - length);
            }
        }
        (units, work)
    }

    /// One search under a candidate's group: the work that it took, and the array if it found one.
    fn attempt(&mut self, candidate: &mut Candidate, sweeps: u64, most_work: u64) -> (u64, Option<Table>) {
        let Symmetry { columns, fixed_symbols, separate, .. } = candidate.symmetry;
        let element_work = 150 + 5 * (columns * self.symbols) as u64;
        let Some(group) = self.group(&candidate.symmetry) else { return (2 * self.limit as u64 * element_work, None) };
        let small = &self.small[if separate { fixed_symbols } else { 0 }];
        let needless = self.symbols - if separate { fixed_symbols } else { 0 };
        let layout = if candidate.open < usize::MAX && self.rng.bool() { candidate.layout } else { self.rng.u64(..) };
        let rows = self.limit.saturating_sub(small.len() + 1);
        let (units, elements) = self.lay_out(&group, rows, needless, &mut Rng::with_seed(layout));
        let mut work = (group.len() + elements) as u64 * element_work;
        if units.is_empty() {
            return (work, None);
        }
        let mut starters = Starters::new(self.strength, columns, self.symbols, &group, needless);
        let sweeps = (sweeps + sweeps * FEW_UNITS / units.len() as u64).min(most_work / starters.sweep_work(&units));
        let open = starters.anneal(&units, sweeps, &mut self.rng);
        work += starters.work;
        if open <= candidate.open {
            (candidate.open, candidate.layout) = (open, layout);
        }
        if open > 0 {
            return (work, None);
        }
        let mut table = Table::new(self.columns);
        let mut row = vec![0; columns];
        for (starter, element) in starters.cells.chunks(columns).flat_map(|s| group.iter().map(move |e| (s, e))) {
            let images = starter.iter().map(|&id| usize::from(element[usize::from(id)]));
            images.for_each(|id| row[id / self.symbols] = (id % self.symbols) as Block);
            table.push(&row[..self.columns]);
        }
        small.rows().for_each(|row| table.push_from(row.iter().map(|&symbol| needless + usize::from(symbol))));
        table.sort_from(0);
        self.limit = table.len();
        candidate.open = usize::MAX;
        (work, Some(table))
    }
}
