//! Covering arrays that need no search.

use super::field::{Field, digits, next_prime_power};
use crate::subsets::for_each_subset;
use crate::{Block, Table};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Every tuple of `t` symbols, and their sum: a Latin square at strength 2. Any number of symbols.
    Sum,
    /// Bush's orthogonal array: a row for each polynomial of degree below `t`, a column for each place to evaluate it.
    Polynomials,
    /// The strength-2 array of a larger field, with each spare symbol turned into a column (Colbourn, 2008).
    Projection { order: usize },
    /// Several copies of the strength-2 array stacked, so that any two columns differ in one copy.
    Product { copies: usize },
    /// Binary, strength 2: the columns are the subsets of just over half of the rows after the first.
    KleitmanSpencer,
}

/// An array that can be built on demand.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Construction {
    kind: Kind,
    strength: usize,
    /// It covers all tuples of the symbols below this one. Higher ones may appear too.
    pub symbols: usize,
    pub columns: usize,
    pub rows: usize,
}

/// The fewest rows that cover all pairs of so many binary columns (Kleitman and Spencer; Katona; 1973).
pub(crate) fn kleitman_spencer_rows(columns: usize) -> usize {
    let capacity = |rows: u64| (0..rows.div_ceil(2)).fold(1, |ways, taken| ways * (rows - 1 - taken) / (taken + 1));
    (4..).find(|&rows| capacity(rows) >= columns as u64).unwrap_or(0) as usize
}

impl Construction {
    /// The constructions for at least `symbols` symbols and at most `columns` columns, with fewer rows than `limit`.
    pub fn all(strength: usize, symbols: usize, columns: usize, limit: usize) -> Vec<Self> {
        let mut all = Vec::new();
        let mut offer = |kind, symbols: usize, capacity: usize, rows: Option<usize>| {
            let rows = rows.filter(|&rows| rows < limit);
            all.extend(rows.map(|rows| Self { kind, strength, symbols, columns: capacity.min(columns), rows }));
            rows.is_some() && capacity < columns
        };
        if !offer(Kind::Sum, symbols, strength + 1, symbols.checked_pow(strength as u32)) {
            return all;
        }
        if (strength, symbols) == (2, 2) {
            offer(Kind::KleitmanSpencer, 2, columns, Some(kleitman_spencer_rows(columns)));
            return all;
        }
        let smallest = next_prime_power(symbols);
        let mut order = smallest;
        for _ in 0..4 {
            let capacity = order + 1 + usize::from(strength == 3 && order.is_multiple_of(2));
            let (rows, spare) = (order.checked_pow(strength as u32), order - symbols);
            let goes_on = match strength == 2 && spare > 0 {
                true => offer(Kind::Projection { order }, symbols, capacity + spare, rows.map(|rows| rows - spare)),
                false => offer(Kind::Polynomials, order, capacity, rows),
            };
            if !goes_on {
                break;
            }
            order = next_prime_power(order + 1);
        }
        let q = smallest;
        for copies in (2..).take_while(|_| strength == 2 && q + 1 < columns) {
            let capacity = q.saturating_pow(copies as u32 - 1).saturating_mul(q + copies);
            if !offer(Kind::Product { copies }, q, capacity, (q - 1).checked_mul(q * copies).map(|rows| rows + q)) {
                break;
            }
        }
        // With few symbols, polynomials of a high degree are not told apart by their values.
        all.retain(|each| each.kind != Kind::Polynomials || each.symbols >= strength);
        all
    }

    pub fn build(&self) -> Table {
        let Self { strength, symbols, columns, rows, .. } = *self;
        let mut table = Table::new(columns);
        match self.kind {
            Kind::Sum => {
                for number in 0..rows {
                    let mut row = digits(number, symbols, strength);
                    row.push(row.iter().sum::<usize>() % symbols);
                    table.push_from(row.into_iter());
                }
            }
            Kind::Polynomials => {
                let field = Field::new(symbols);
                let powers = |x| std::iter::successors(Some(1), |&p| Some(field.mul(p, x))).take(strength).collect();
                let unit = |at| (0..strength).map(|place| usize::from(place == at)).collect();
                let vectors: Vec<Vec<usize>> = (0..symbols).map(powers).chain([strength - 1, 1].map(unit)).collect();
                for number in 0..rows {
                    let coefficients = digits(number, symbols, strength);
                    table.push_from(vectors.iter().map(|vector| field.dot(vector, &coefficients)));
                }
            }
            Kind::Projection { order } => projection(&mut table, order, symbols),
            Kind::Product { copies } => product(&mut table, symbols, copies),
            Kind::KleitmanSpencer => {
                table = Table::from_rows(columns, std::iter::repeat_n(vec![0 as Block; columns], rows));
                let mut column = 0;
                for_each_subset(rows - 1, rows.div_ceil(2), &mut |subset| {
                    subset.iter().filter(|_| column < columns).for_each(|&row| table.row_mut(row + 1)[column] = 1);
                    column += 1;
                });
            }
        }
        table
    }
}

/// An array of strength 3 for twice the columns of `triples` and `pairs`, which have strengths 3 and 2 (Roux, 1987;
/// Chateauneuf and Kreher, 2002). Each column gets a twin, which equals it in `triples` and differs by each amount in
/// turn in copies of `pairs`.
pub(crate) fn doubled(triples: &Table, pairs: &Table, symbols: usize, columns: usize) -> Table {
    let mut table = Table::new(columns);
    let shifted = (1..symbols).flat_map(|shift| pairs.rows().map(move |row| (row, shift)));
    for (row, shift) in triples.rows().map(|row| (row, 0)).chain(shifted) {
        table.push_from(row.iter().map(|&symbol| usize::from(symbol)).flat_map(|own| [own, (own + shift) % symbols]));
    }
    table
}

/// The row `(a, b)` holds `a + b x` in column `x`. Unless `b = 0` it has each spare symbol once. That symbol's own
/// column says where, and the cell itself is reused for `b - 1`, which one more column holds too.
fn projection(table: &mut Table, order: usize, symbols: usize) {
    let field = Field::new(order);
    for a in 0..order {
        if a < symbols {
            table.push_from(std::iter::repeat(a));
        }
        for b in 1..order {
            let plain = (0..order).map(|x| field.add(a, field.mul(b, x)));
            let places = (symbols..order).map(|spare| field.div(field.sub(spare, a), b));
            table.push_from(
                plain.map(|symbol| if symbol < symbols { symbol } else { b - 1 }).chain([b - 1]).chain(places),
            );
        }
    }
}

/// A column has a slope `x` in each copy, and the row `(a, b)` of that copy holds `a + b x`. The rows with `b = 0`
/// are the same in all copies and stand once. In one copy a column may have the slope infinity, and holds `b`.
fn product(table: &mut Table, order: usize, copies: usize) {
    let field = Field::new(order);
    let per_copy = order.pow(copies as u32 - 1);
    let slopes = (0..table.width()).map(|column| match column.checked_sub(per_copy * order) {
        None => digits(column, order, copies),
        Some(extra) => {
            let mut slopes = digits(extra, order, copies - 1);
            slopes.insert(extra / per_copy, order);
            slopes
        }
    });
    let slopes: Vec<Vec<usize>> = slopes.collect();
    for a in 0..order {
        table.push_from(slopes.iter().map(|slopes| if slopes.contains(&order) { 0 } else { a }));
        for (copy, b) in (0..copies).flat_map(|copy| (1..order).map(move |b| (copy, b))) {
            let value = |slope| if slope == order { b } else { field.add(a, field.mul(b, slope)) };
            table.push_from(slopes.iter().map(|slopes| value(slopes[copy])));
        }
    }
}
