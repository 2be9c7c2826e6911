//! Difference schemes and Hadamard matrices, from which orthogonal arrays are made.
//!
//! A difference scheme is a matrix over a group in which the differences of any two columns take each value equally
//! often. Adding each element of the group to each row turns it into an orthogonal array
//! (Hedayat, Sloane and Stufken, *Orthogonal Arrays*, chapters 6 and 7).

use crate::algebra::{Field, prime_power};

#[derive(Clone, Copy)]
enum Kind {
    /// Two columns, zeros and a count, over the integers modulo any number; or only the zeros.
    Cyclic,
    /// The multiplication table of a field, cut down to its low digits.
    Field,
    /// Paley's Hadamard matrices.
    Hadamard,
    /// Twice as many rows as levels, from the squares of a field of odd order (Jungnickel).
    Quadratic,
    /// Twelve rows over three levels, by a short search.
    Searched,
    /// The Kronecker sum of a smaller scheme and a field's multiplication table.
    Sum,
}

/// The best scheme known here for a number of rows and levels.
#[derive(Clone, Copy)]
pub(super) struct Scheme {
    kind: Kind,
    rows: usize,
    pub levels: usize,
    pub columns: usize,
}

/// Addition in the field with so many elements if there is one, and otherwise modulo that number.
pub(super) fn addition(levels: usize) -> impl Fn(usize, usize) -> usize {
    let field = prime_power(levels).map(|_| Field::new(levels));
    move |a, b| field.as_ref().map_or((a + b) % levels, |field| field.add(a, b))
}

/// Whether [`hadamard`] can build a matrix of this order.
pub(super) fn has_hadamard(order: usize) -> bool {
    order.is_multiple_of(4)
        && (prime_power(order - 1).is_some() || (order % 8 == 4 && prime_power(order / 2 - 1).is_some()))
}

/// The columns of a Hadamard matrix of 0 and 1, by one of Paley's two constructions. The first is all 0.
pub(super) fn hadamard(order: usize) -> Vec<Vec<usize>> {
    let skew = prime_power(order - 1).is_some();
    let field = Field::new(if skew { order - 1 } else { order / 2 - 1 });
    // The conference matrix: whether the difference of row and column is no square, inside a border.
    let sign = |row: usize, column: usize| match (row, column) {
        (0, _) => false,
        (_, 0) => skew,
        _ => field.is_non_square(field.sub(row - 1, column - 1)),
    };
    let entry = |row: usize, column: usize| match skew {
        true => row != column && sign(row, column),
        false if row / 2 == column / 2 => (row, column) != (row & !1, column & !1),
        false => sign(row / 2, column / 2) ^ (row & column & 1 == 1),
    };
    (0..order).map(|column| (0..order).map(|row| usize::from(entry(row, column) ^ entry(row, 0))).collect()).collect()
}

/// `count` columns of twelve rows that start with 0, whose differences are balanced, and each of which is balanced
/// within every `run` rows. A depth-first search for a clique.
pub(super) fn search_twelve_rows(levels: usize, run: usize, count: usize) -> Vec<Vec<usize>> {
    type Column = [u8; 12];
    fn extend(
        chosen: &mut Vec<Column>,
        candidates: &[Column],
        count: usize,
        apart: &dyn Fn(&Column, &Column) -> bool,
    ) -> bool {
        let missing = count - chosen.len();
        missing == 0
            || (0..(candidates.len() + 1).saturating_sub(missing)).any(|at| {
                chosen.push(candidates[at]);
                let rest: Vec<Column> =
                    candidates[at + 1..].iter().copied().filter(|c| apart(c, &candidates[at])).collect();
                extend(chosen, &rest, count, apart) || chosen.pop().is_none()
            })
    }
    let mut candidates = vec![[0; 12]];
    for row in 1..12 {
        let grown = candidates.iter().flat_map(|column: &Column| {
            let has_room =
                move |&level: &u8| column[row - row % run..row].iter().filter(|&&l| l == level).count() < run / levels;
            (0..levels as u8)
                .filter(has_room)
                .map(move |level| std::array::from_fn(|at| if at == row { level } else { column[at] }))
        });
        candidates = grown.collect();
    }
    let apart = |a: &Column, b: &Column| {
        let difference = |(&a, &b): (&u8, &u8)| if levels == 3 { (3 + a - b) % 3 } else { a ^ b };
        let counts: u32 = a.iter().zip(b).map(|pair| 1 << (4 * difference(pair))).sum();
        counts == (0..levels).map(|level| (12 / levels as u32) << (4 * level)).sum()
    };
    let mut chosen = Vec::new();
    extend(&mut chosen, &candidates, count, &apart);
    chosen.iter().map(|column| column.map(usize::from).to_vec()).collect()
}

impl Scheme {
    pub fn best(rows: usize, levels: usize) -> Self {
        let square = |kind| Self { kind, rows, levels, columns: rows };
        let (prime, divides) = (prime_power(levels), rows.is_multiple_of(levels));
        match prime {
            Some(_) if divides && prime == prime_power(rows) => square(Kind::Field),
            Some(_) if levels == 2 && has_hadamard(rows) => square(Kind::Hadamard),
            Some(3..) if rows == 2 * levels => square(Kind::Quadratic),
            Some(_) if (rows, levels) == (12, 3) => square(Kind::Searched),
            Some(_) if divides && Self::best(rows / levels, levels).columns > 1 => {
                Self { columns: Self::best(rows / levels, levels).columns * levels, ..square(Kind::Sum) }
            }
            _ => Self { columns: 1 + usize::from(divides), ..square(Kind::Cyclic) },
        }
    }

    /// The first `count` columns.
    pub fn build(&self, count: usize) -> Vec<Vec<usize>> {
        let Self { rows, levels, .. } = *self;
        let matrix = |entry: &dyn Fn(usize, usize) -> usize| {
            (0..count).map(|column| (0..rows).map(|row| entry(row, column)).collect()).collect()
        };
        match self.kind {
            Kind::Cyclic => matrix(&|row, column| row * column % levels),
            Kind::Field => {
                let field = Field::new(rows);
                matrix(&|row, column| field.mul(row, column) % levels)
            }
            Kind::Hadamard => hadamard(rows),
            Kind::Searched => [vec![vec![0; rows]], search_twelve_rows(levels, rows, count.max(1) - 1)].concat(),
            Kind::Quadratic => {
                let field = Field::new(levels);
                let (k, four) = (field.non_square(), field.add(field.add(1, 1), field.add(1, 1)));
                let delta = field.div(field.sub(k, 1), four);
                matrix(&|row, column| {
                    let (x, y) = (row % levels, column % levels);
                    let factors = match (row < levels, column < levels) {
                        (true, true) => [0, 1, 0],
                        (true, false) => [1, 1, 0],
                        (false, true) => [0, 1, field.div(delta, k)],
                        (false, false) => [k, k, delta],
                    };
                    field.dot(&factors, &[field.mul(x, x), field.mul(x, y), field.mul(y, y)])
                })
            }
            Kind::Sum => {
                let (field, smaller) =
                    (Field::new(levels), Self::best(rows / levels, levels).build(count.div_ceil(levels)));
                matrix(&|row, column| {
                    field.add(smaller[column / levels][row / levels], field.mul(row % levels, column % levels))
                })
            }
        }
    }
}
