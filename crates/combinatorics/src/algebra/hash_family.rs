//! Covering perfect hash families (Sherwood, Martirosyan and Colbourn, 2006), found by least-conflict search.
//!
//! In each of a few *copies*, every column has a vector `(1, ...)` of length `t` over a finite field, and the copy has
//! a row for each vector `r`, holding the dot products with `r`. A set of `t` columns is covered if its vectors are
//! independent in some copy. So the search moves single vectors, not the thousands of cells that they stand for.

use fastrand::Rng;

use super::field::{Field, digits};
use crate::Table;
use crate::subsets::for_each_subset;

pub(crate) struct HashFamily {
    field: Field,
    strength: usize,
    /// Every vector that begins with 1.
    points: Vec<Vec<usize>>,
    /// For each copy, the point of each column.
    copies: Vec<Vec<usize>>,
    /// The sets of columns that no copy covers.
    conflicts: Vec<Vec<usize>>,
    work: u64,
}

impl HashFamily {
    /// The most copies that give fewer than `limit` rows.
    pub fn most_copies(order: usize, strength: usize, limit: usize) -> usize {
        order.checked_pow(strength as u32).map_or(0, |rows| limit.saturating_sub(order + 1) / (rows - order))
    }

    /// Searches for about `work` steps, adding one column at a time up to `columns`. The table has those that fitted.
    pub fn search(
        order: usize,
        strength: usize,
        copies: usize,
        columns: usize,
        work: &mut u64,
        rng: &mut Rng,
    ) -> Table {
        let points = (0..order.pow(strength as u32 - 1)).map(|point| digits(point * order + 1, order, strength));
        let (field, copies) = (Field::new(order), vec![Vec::new(); copies]);
        let mut family = Self { field, strength, points: points.collect(), copies, conflicts: Vec::new(), work: 0 };
        let mut solved = family.copies.clone();
        while solved[0].len() < columns && family.work < *work {
            let (mut column, count) = (solved[0].len(), family.points.len() as u32);
            family.copies.iter_mut().for_each(|copy| copy.push(rng.u32(..count) as usize));
            while family.work < *work {
                family.improve(rng.u32(..solved.len() as u32) as usize, column, rng);
                if family.conflicts.is_empty() {
                    solved.clone_from(&family.copies);
                    break;
                }
                let set = &family.conflicts[rng.u32(..family.conflicts.len() as u32) as usize];
                column = set[rng.u32(..strength as u32) as usize];
            }
        }
        *work = family.work;
        let mut table = Table::new(solved[0].len());
        for (index, copy) in solved.iter().enumerate() {
            // The first `order` rows are constant, and so the same in every copy.
            for number in if index == 0 { 0 } else { order }..order.pow(strength as u32) {
                let row = digits(number, order, strength);
                table.push_from(copy.iter().map(|&point| family.field.dot(&family.points[point], &row)));
            }
        }
        table
    }

    /// Moves one column of one copy to the point that leaves the fewest conflicts; now and then it must move.
    fn improve(&mut self, copy: usize, column: usize, rng: &mut Rng) {
        // The sets through this column that only this copy can cover, each with the hyperplane to stay off.
        let mut critical: Vec<(Vec<usize>, Vec<usize>)> = Vec::new();
        let (mut set, mut matrix, mut normal) = (Vec::new(), Vec::new(), vec![0; self.strength]);
        let mut eliminations = 0;
        for_each_subset(self.copies[0].len() - 1, self.strength - 1, &mut |others| {
            set.clear();
            set.extend(others.iter().map(|&other| other + usize::from(other >= column)));
            let mut others = (0..self.copies.len()).filter(|&other| other != copy).map(|other| &self.copies[other]);
            if !others.any(|points| {
                eliminations += 1;
                self.find_normal(points, &set, &mut matrix, &mut normal);
                self.field.dot(&normal, &self.points[points[column]]) != 0
            }) {
                self.find_normal(&self.copies[copy], &set, &mut matrix, &mut normal);
                critical.push(([&set[..], &[column]].concat(), normal.clone()));
            }
        });
        let barred = (rng.u32(..4) == 0).then_some(self.copies[copy][column]);
        let merit = |point: usize| {
            let conflicts = critical.iter().filter(|(_, normal)| self.field.dot(normal, &self.points[point]) == 0);
            (barred == Some(point), conflicts.count(), rng.u32(..), point)
        };
        let point = (0..self.points.len()).map(merit).min().map_or(0, |merit| merit.3);
        let (t, checks) = (self.strength as u64, (critical.len() + 1) as u64 * self.points.len() as u64);
        self.work += 200 + (eliminations + 2 * critical.len() as u64) * 3 * t * t * t + checks * 3 * t;
        self.copies[copy][column] = point;
        self.conflicts.retain(|set| !set.contains(&column));
        critical.retain(|(_, normal)| self.field.dot(normal, &self.points[point]) == 0);
        self.conflicts.extend(critical.into_iter().map(|(set, _)| set));
    }

    /// Sets `normal` to a vector orthogonal to those of `set`, or to zero if they are dependent.
    ///
    /// Starts from the unit vectors; each vector of the set uses one up to make the others orthogonal to itself.
    fn find_normal(&self, points: &[usize], set: &[usize], basis: &mut Vec<usize>, normal: &mut [usize]) {
        let (field, t) = (&self.field, self.strength);
        basis.clear();
        basis.resize(t * t, 0);
        basis.iter_mut().step_by(t + 1).for_each(|one| *one = 1);
        for &column in set {
            let products = &mut normal[..basis.len() / t];
            for (product, vector) in products.iter_mut().zip(basis.chunks(t)) {
                *product = field.dot(vector, &self.points[points[column]]);
            }
            let Some(pivot) = products.iter().rposition(|&product| product != 0) else { return normal.fill(0) };
            for row in 0..pivot {
                let factor = field.sub(0, field.div(products[row], products[pivot]));
                for at in 0..t {
                    basis[row * t + at] = field.add(basis[row * t + at], field.mul(factor, basis[pivot * t + at]));
                }
            }
            basis.drain(pivot * t..(pivot + 1) * t);
        }
        normal.copy_from_slice(basis);
    }
}
