//! Exact arithmetic on terms. Sums are kept in one normal form, so `a + b - c` and `b - (c - a)` are one node, and
//! every term carries its range, so a counter that reaches 6 costs three bits.
//!
//! Callers keep [`Terms::magnitude`] of every result below 2^127.

use super::integers::{width, wrapped};
use super::terms::{Bitwise, Bool, Int, Node, Terms};

fn signed_range(bits: u32) -> (i128, i128) {
    (i128::MIN >> (128 - bits), i128::MAX >> (128 - bits))
}

fn hull(values: [i128; 4]) -> (i128, i128) {
    values.into_iter().fold((i128::MAX, i128::MIN), |(least, greatest), v| (least.min(v), greatest.max(v)))
}

impl Terms {
    pub fn int(&mut self, value: i128) -> Int {
        Int(self.intern(Node::Sum([].into(), value), (value, value)))
    }

    pub fn constant(&self, x: Int) -> Option<i128> {
        let (least, greatest) = self.range(x);
        (least == greatest).then_some(least)
    }

    fn number(&mut self, node: Node, range: (i128, i128)) -> Int {
        if range.0 == range.1 { self.int(range.0) } else { Int(self.intern(node, range)) }
    }

    /// `x` as terms with coefficients, and a constant.
    pub(super) fn parts(&self, x: Int) -> (Vec<(Int, i128)>, i128) {
        match self.node(x.0) {
            Node::Sum(parts, constant) => (parts.to_vec(), *constant),
            _ => (vec![(x, 1)], 0),
        }
    }

    /// The terms that `x` adds up, or `x` itself.
    pub fn addends(&self, x: Int) -> impl Iterator<Item = Int> + use<> {
        self.parts(x).0.into_iter().map(|(part, _)| part)
    }

    /// A bound on the size of `x` and of all that is added up to give it.
    pub fn magnitude(&self, x: Int) -> u128 {
        let (parts, constant) = self.parts(x);
        parts.iter().fold(constant.unsigned_abs(), |total, &(part, factor)| {
            let (least, greatest) = self.range(part);
            total
                .saturating_add(least.unsigned_abs().max(greatest.unsigned_abs()).saturating_mul(factor.unsigned_abs()))
        })
    }

    pub(super) fn range_of_sum(&self, parts: &[(Int, i128)], constant: i128) -> (i128, i128) {
        parts.iter().fold((constant, constant), |(least, greatest), &(part, factor)| {
            let (low, high) = self.range(part);
            let (a, b) = (low.saturating_mul(factor), high.saturating_mul(factor));
            (least.saturating_add(a.min(b)), greatest.saturating_add(a.max(b)))
        })
    }

    /// The normal form of a weighted sum.
    pub(super) fn collect(&self, addends: &[(Int, i128)], mut constant: i128) -> (Vec<(Int, i128)>, i128) {
        let mut parts = Vec::with_capacity(addends.len());
        for &(x, factor) in addends {
            match self.node(x.0) {
                Node::Sum(inner, offset) => {
                    parts.extend(inner.iter().map(|&(part, coefficient)| (part, coefficient * factor)));
                    constant += offset * factor;
                }
                _ => parts.push((x, factor)),
            }
        }
        parts.sort_by_key(|&(part, _)| part);
        parts.dedup_by(|next, kept| {
            let same = next.0 == kept.0;
            kept.1 += if same { next.1 } else { 0 };
            same
        });
        parts.retain(|&(_, coefficient)| coefficient != 0);
        (parts, constant)
    }

    /// The sum of each term times its factor, and `constant`.
    pub fn sum(&mut self, addends: &[(Int, i128)], constant: i128) -> Int {
        match self.collect(addends, constant) {
            (parts, 0) if parts.len() == 1 && parts[0].1 == 1 => parts[0].0,
            (parts, constant) => {
                let range = self.range_of_sum(&parts, constant);
                self.number(Node::Sum(parts.into(), constant), range)
            }
        }
    }

    pub fn add(&mut self, x: Int, y: Int) -> Int {
        self.sum(&[(x, 1), (y, 1)], 0)
    }

    pub fn subtract(&mut self, x: Int, y: Int) -> Int {
        self.sum(&[(x, 1), (y, -1)], 0)
    }

    pub fn offset(&mut self, x: Int, by: i128) -> Int {
        self.sum(&[(x, 1)], by)
    }

    pub fn scale(&mut self, x: Int, by: i128) -> Int {
        self.sum(&[(x, by)], 0)
    }

    /// `then` where `condition` holds, `otherwise` elsewhere.
    pub fn choose(&mut self, condition: Bool, then: Int, otherwise: Int) -> Int {
        if condition.is_negated() {
            return self.choose(!condition, otherwise, then);
        }
        if condition == Bool::TRUE || then == otherwise {
            return then;
        }
        let ((a, b), (c, d)) = (self.range(then), self.range(otherwise));
        self.number(Node::Choice(condition, then, otherwise), (a.min(c), b.max(d)))
    }

    /// 1 where `condition` holds, 0 elsewhere.
    pub fn indicator(&mut self, condition: Bool) -> Int {
        let (one, zero) = (self.int(1), self.int(0));
        self.choose(condition, one, zero)
    }

    /// How many of the statements hold.
    pub fn count(&mut self, statements: &[Bool]) -> Int {
        let ones: Vec<_> = statements.iter().map(|&statement| (self.indicator(statement), 1)).collect();
        self.sum(&ones, 0)
    }

    /// `x` where it lies from `least` to `greatest`, and some value of that range elsewhere.
    pub fn confine(&mut self, x: Int, least: i128, greatest: i128) -> Int {
        let (low, high) = self.range(x);
        let range = (low.max(least), high.min(greatest));
        if range == (low, high) {
            return x;
        }
        if range.0 >= range.1 {
            return self.int(range.0.min(greatest));
        }
        let (inside, fallback) = (self.within(x, least, greatest), self.int(range.0));
        self.number(Node::Choice(inside, x, fallback), range)
    }

    pub fn negate_if(&mut self, condition: Bool, x: Int) -> Int {
        let negated = self.scale(x, -1);
        self.choose(condition, negated, x)
    }

    pub fn abs(&mut self, x: Int) -> Int {
        let (least, greatest) = self.range(x);
        let (negative, negated) = (self.at_most(x, -1), self.scale(x, -1));
        match negative.constant() {
            Some(negative) => [x, negated][usize::from(negative)],
            None => self.number(Node::Choice(negative, negated, x), (0, greatest.max(-least))),
        }
    }

    pub fn min(&mut self, x: Int, y: Int) -> Int {
        let ((a, b), (c, d), first) = (self.range(x), self.range(y), self.less_or_equal(x, y));
        match first.constant() {
            Some(first) => [y, x][usize::from(first)],
            None => self.number(Node::Choice(first, x, y), (a.min(c), b.min(d))),
        }
    }

    pub fn max(&mut self, x: Int, y: Int) -> Int {
        let ((a, b), (c, d), second) = (self.range(x), self.range(y), self.less_or_equal(x, y));
        match second.constant() {
            Some(second) => [x, y][usize::from(second)],
            None => self.number(Node::Choice(second, y, x), (a.max(c), b.max(d))),
        }
    }

    pub fn multiply(&mut self, x: Int, y: Int) -> Int {
        match (self.constant(x), self.constant(y)) {
            (Some(factor), _) => self.scale(y, factor),
            (_, Some(factor)) => self.scale(x, factor),
            _ => {
                let ((x, first), (y, second)) = (self.unscaled(x), self.unscaled(y));
                let ((a, b), (c, d)) = (self.range(x), self.range(y));
                let (least, greatest) = hull([a * c, a * d, b * c, b * d]);
                let range = (if x == y { least.max(0) } else { least }, greatest);
                let product = self.number(Node::Product(x.min(y), x.max(y)), range);
                self.has_products = true;
                self.scale(product, first * second)
            }
        }
    }

    /// `4 * a` as `a` and 4.
    fn unscaled(&self, x: Int) -> (Int, i128) {
        match self.node(x.0) {
            Node::Sum(parts, 0) if parts.len() == 1 => parts[0],
            _ => (x, 1),
        }
    }

    /// The quotient rounded down, and what remains. A divisor below 1 gives values without meaning.
    pub fn floor_divide(&mut self, x: Int, divisor: Int) -> (Int, Int) {
        let divisor = self.confine(divisor, 1, i128::MAX);
        let ((a, b), (c, d)) = (self.range(x), self.range(divisor));
        if d == 1 {
            return (x, self.int(0));
        }
        let range = hull([a.div_euclid(c), a.div_euclid(d), b.div_euclid(c), b.div_euclid(d)]);
        let quotient = self.number(Node::Quotient(x, divisor), range);
        let modulo = match self.constant(quotient) {
            Some(times) => self.sum(&[(x, 1), (divisor, -times)], 0),
            None => self.number(Node::Modulo(x, divisor), (0, if a >= 0 { b.min(d - 1) } else { d - 1 })),
        };
        (quotient, modulo)
    }

    /// The quotient rounded towards zero, and what remains. A divisor of zero gives values without meaning.
    pub fn divide(&mut self, x: Int, divisor: Int) -> (Int, Int) {
        let (size, divisor_size) = (self.abs(x), self.abs(divisor));
        let (quotient, remainder) = self.floor_divide(size, divisor_size);
        let (negative, divisor_negative) = (self.at_most(x, -1), self.at_most(divisor, -1));
        let signs_differ = self.xor(negative, divisor_negative);
        (self.negate_if(signs_differ, quotient), self.negate_if(negative, remainder))
    }

    /// The low `bits` bits of `x`, read as two's complement.
    pub fn wrap(&mut self, x: Int, bits: u32) -> Int {
        if width(self.range(x)) <= bits {
            return x;
        }
        let (mut parts, constant) = self.parts(x);
        // Wrapping twice is wrapping once, which makes `(a + b) + c` and `a + (b + c)` one term.
        for (part, factor) in &mut parts {
            *factor = wrapped(*factor, bits);
            if let Node::Wrap(inner, inner_bits) = *self.node(part.0)
                && inner_bits >= bits
                && self.magnitude(inner).saturating_mul(factor.unsigned_abs()) < 1 << 100
            {
                *part = inner;
            }
        }
        let (mut parts, constant) = self.collect(&parts, wrapped(constant, bits));
        parts.iter_mut().for_each(|(_, factor)| *factor = wrapped(*factor, bits));
        let reduced = self.sum(&parts, wrapped(constant, bits));
        if width(self.range(reduced)) <= bits {
            return reduced;
        }
        self.number(Node::Wrap(reduced, bits), signed_range(bits))
    }

    pub fn bitwise(&mut self, operator: Bitwise, x: Int, y: Int) -> Int {
        for (x, y) in [(x, y), (y, x)] {
            match (operator, self.constant(x), self.constant(y)) {
                (_, Some(a), Some(b)) => return self.int(operator.apply(a, b)),
                (Bitwise::And, _, Some(-1)) | (Bitwise::Or | Bitwise::Xor, _, Some(0)) => return x,
                (Bitwise::And, _, Some(mask)) if mask >= 0 && mask & (mask + 1) == 0 => {
                    let modulus = self.int(mask + 1);
                    return self.floor_divide(x, modulus).1;
                }
                _ => {}
            }
        }
        let (a, b) = (self.range(x), self.range(y));
        let all = signed_range(width(a).max(width(b)));
        let range = match (operator, a.0 >= 0, b.0 >= 0) {
            (Bitwise::And, true, _) => (0, a.1),
            (Bitwise::And, _, true) => (0, b.1),
            (_, true, true) => (0, all.1),
            _ => all,
        };
        self.number(Node::Bitwise(operator, x.min(y), x.max(y)), range)
    }
}
