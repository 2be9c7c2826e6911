//! Fits a model's columns into an orthogonal array with a given number of rows.
//!
//! Two rules build every array here. A difference scheme with `r` rows over `s` levels gives columns of `s` levels in
//! `r * s` rows, all orthogonal to the *index* column that has the scheme's row number. And any column with `n` levels
//! may be replaced by a whole array of `n` rows. So L18 is the scheme of 6 rows over 3 levels, with its index column
//! replaced by the 2 x 3 factorial.

use super::scheme::{Scheme, addition, hadamard, has_hadamard, search_twelve_rows};
use crate::algebra::prime_power;

/// How many columns of each size still need a place, by falling size.
pub(super) type Needs = Vec<(usize, usize)>;

/// A column in use: the size of the model's column that it holds, and its level in each row.
pub(super) type Filled<'a> = (usize, &'a [usize]);

/// An orthogonal array, and which of its columns are in use.
pub(super) enum Design {
    /// One column of `levels` levels, holding a model's column of `size` blocks or none.
    Column { levels: usize, size: Option<usize> },
    /// The first columns of a scheme, each an array in turn; its other columns are spare.
    Scheme { scheme: Scheme, used: Vec<Design>, index: Box<Design> },
    /// The two-level columns of a Hadamard matrix.
    Hadamard { rows: usize, used: Vec<Design> },
    /// The one array that follows no rule: twelve rows with a three-level column and four two-level ones.
    Twelve { three: Box<Design>, used: Vec<Design> },
}

fn is_met(needs: &Needs) -> bool {
    needs.iter().all(|&(_, count)| count == 0)
}

/// Whether a column of `size` blocks can use one of `levels` levels; if `exact`, with every block equally often.
fn suits(size: usize, levels: usize, exact: bool) -> bool {
    if exact { levels.is_multiple_of(size) } else { size <= levels }
}

impl Design {
    /// The array of `rows` rows that meets all `needs`, if one is found.
    pub fn meeting(rows: usize, needs: &Needs, exact: bool) -> Option<Self> {
        let mut left = needs.clone();
        Some(Self::fit(rows, &mut left, exact, 0)).filter(|_| is_met(&left))
    }

    /// The array of `rows` rows that takes most from `needs`, the largest columns first.
    /// With nothing to hold, it is split into columns of `usual` levels if it can be, which gives the familiar names.
    fn fit(rows: usize, needs: &mut Needs, exact: bool, usual: usize) -> Self {
        let wanted = |levels: usize| {
            let least = |size: usize| {
                size == levels || (!exact && size < levels && prime_power(levels).is_some_and(|p| size * p > levels))
            };
            needs.iter().any(|&(size, count)| count > 0 && least(size)) || (levels == usual && is_met(needs))
        };
        let splits =
            (2..=rows.isqrt().max(rows.min(64) / 2)).filter(|&levels| rows.is_multiple_of(levels) && wanted(levels));
        let splits: Vec<usize> = splits.collect();
        let mut best: Option<(Needs, Self)> = None;
        let mut offer = |build: &dyn Fn(&mut Needs) -> Self| {
            if !best.as_ref().is_some_and(|(left, _)| is_met(left)) {
                let mut left = needs.clone();
                let design = build(&mut left);
                if best.as_ref().is_none_or(|(fewest, _)| left < *fewest) {
                    best = Some((left, design));
                }
            }
        };
        let several = |count: usize, levels: usize, needs: &mut Needs| -> Vec<Self> {
            let has_use = |needs: &Needs| needs.iter().any(|&(size, count)| count > 0 && suits(size, levels, exact));
            (0..count).map_while(|_| has_use(needs).then(|| Self::fit(levels, needs, exact, 0))).collect()
        };
        if splits.contains(&2) && !rows.is_multiple_of(8) && has_hadamard(rows) {
            offer(&|needs| Self::Hadamard { rows, used: several(rows - 1, 2, needs) });
        }
        for &levels in &splits {
            offer(&|needs| {
                let scheme = Scheme::best(rows / levels, levels);
                let used = several(scheme.columns, levels, needs);
                Self::Scheme { scheme, used, index: Box::new(Self::fit(rows / levels, needs, exact, levels)) }
            });
        }
        if rows == 12 {
            offer(&|needs| Self::Twelve { three: Box::new(Self::fit(3, needs, exact, 0)), used: several(4, 2, needs) });
        }
        offer(&|needs| {
            let need = needs.iter_mut().find(|(size, count)| *count > 0 && suits(*size, rows, exact));
            let size = need.map(|(size, count)| {
                *count -= 1;
                *size
            });
            Self::Column { levels: rows, size }
        });
        let (left, design) = best.unwrap_or((Needs::new(), Self::Column { levels: rows, size: None }));
        *needs = left;
        design
    }

    /// Calls `visit` with the levels of every column, and for one in use also its size and its cells.
    /// `cells` says which of this array's rows stands in each row of the table.
    pub fn unfold(&self, cells: &[usize], visit: &mut dyn FnMut(usize, Option<Filled>)) {
        let through = |map: &dyn Fn(usize) -> usize| cells.iter().map(|&row| map(row)).collect::<Vec<_>>();
        let (used, columns, levels, total) = match self {
            Self::Column { levels, size } => return visit(*levels, size.map(|size| (size, cells))),
            Self::Scheme { scheme, used, index } => {
                let (levels, add) = (scheme.levels, addition(scheme.levels));
                index.unfold(&through(&|row| row / levels), visit);
                for (design, column) in used.iter().zip(scheme.build(used.len())) {
                    design.unfold(&through(&|row| add(column[row / levels], row % levels)), visit);
                }
                (used, Vec::new(), levels, scheme.columns)
            }
            Self::Hadamard { rows, used } => (used, hadamard(*rows).split_off(1), 2, rows - 1),
            Self::Twelve { three, used } => {
                three.unfold(&through(&|row| row / 4), visit);
                (used, search_twelve_rows(2, 4, 4), 2, 4)
            }
        };
        used.iter().zip(columns).for_each(|(design, column)| design.unfold(&through(&|row| column[row]), visit));
        (used.len()..total).for_each(|_| visit(levels, None));
    }
}
