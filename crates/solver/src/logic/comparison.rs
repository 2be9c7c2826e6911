//! Comparisons, all brought to "a sum is at most, or equal to, a constant". `a + b > c` and `c - a >= b` are then one
//! node and its negation.

use super::integers::gcd;
use super::terms::{Bool, Int, Node, Terms};

#[derive(Clone, Copy, PartialEq)]
enum Relation {
    AtMost,
    Equals,
}

/// How many nested choices a comparison is moved into.
const DEEPEST_CHOICE: u32 = 256;
/// A choice is compared side by side if one side has fewer values than this.
const COUNTER_VALUES: u128 = 128;

impl Terms {
    pub fn at_most(&mut self, x: Int, limit: i128) -> Bool {
        self.compare(Relation::AtMost, &[(x, 1)], limit, 0)
    }

    pub fn at_least(&mut self, x: Int, limit: i128) -> Bool {
        !self.at_most(x, limit - 1)
    }

    pub fn within(&mut self, x: Int, least: i128, greatest: i128) -> Bool {
        let (low, high) = (self.at_least(x, least), self.at_most(x, greatest));
        self.and(low, high)
    }

    pub fn has_value(&mut self, x: Int, value: i128) -> Bool {
        self.compare(Relation::Equals, &[(x, 1)], value, 0)
    }

    pub fn less_or_equal(&mut self, x: Int, y: Int) -> Bool {
        self.compare(Relation::AtMost, &[(x, 1), (y, -1)], 0, 0)
    }

    pub fn less(&mut self, x: Int, y: Int) -> Bool {
        !self.less_or_equal(y, x)
    }

    pub fn equal(&mut self, x: Int, y: Int) -> Bool {
        self.compare(Relation::Equals, &[(x, 1), (y, -1)], 0, 0)
    }

    fn compare(&mut self, relation: Relation, addends: &[(Int, i128)], limit: i128, depth: u32) -> Bool {
        let (mut parts, constant) = self.collect(addends, 0);
        let limit = limit.saturating_sub(constant);
        let (least, greatest) = self.range_of_sum(&parts, 0);
        if limit < least || limit > greatest || least == greatest || (relation, limit) == (Relation::AtMost, greatest) {
            return Bool::from(if relation == Relation::AtMost { limit >= greatest } else { limit == least });
        }
        let factor = parts.iter().fold(0, |common, &(_, factor)| gcd(common, factor)) * parts[0].1.signum();
        parts.iter_mut().for_each(|(_, coefficient)| *coefficient /= factor);
        let form = self.sum(&parts, 0);
        match relation {
            Relation::Equals if limit % factor != 0 => Bool::FALSE,
            Relation::Equals => self.atom(relation, form, limit / factor, depth),
            Relation::AtMost if factor > 0 => self.atom(relation, form, limit.div_euclid(factor), depth),
            Relation::AtMost => !self.atom(relation, form, -limit.div_euclid(-factor) - 1, depth),
        }
    }

    fn atom(&mut self, relation: Relation, form: Int, limit: i128, depth: u32) -> Bool {
        let (least, greatest) = self.range(form);
        match *self.node(form.0) {
            // For a counter this builds "at least k so far" for each step, which a SAT solver handles far better
            // than a chain of adders.
            Node::Choice(condition, x, y) if depth < DEEPEST_CHOICE && (self.is_counter(x) || self.is_counter(y)) => {
                let key =
                    if relation == Relation::AtMost { Node::AtMost(form, limit) } else { Node::Equals(form, limit) };
                if let Some(&known) = self.rewritten.get(&key) {
                    return known;
                }
                let [then, otherwise] = [x, y].map(|side| self.compare(relation, &[(side, 1)], limit, depth + 1));
                let rewritten = self.select(condition, then, otherwise);
                self.rewritten.insert(key, rewritten);
                rewritten
            }
            // The sign of a product follows from the signs of its factors, which a multiplier circuit hides.
            Node::Product(x, y)
                if depth < DEEPEST_CHOICE && (limit == 0 || (relation, limit) == (Relation::AtMost, -1)) =>
            {
                let zeros =
                    [x, y].map(|factor| self.compare(Relation::Equals, &[(factor, 1)], 0, depth + DEEPEST_CHOICE / 6));
                let [a, b] =
                    [x, y].map(|factor| self.compare(Relation::AtMost, &[(factor, 1)], -1, depth + DEEPEST_CHOICE / 6));
                let (zero, signs_differ) = (self.any(zeros), self.xor(a, b));
                match relation {
                    Relation::Equals => zero,
                    Relation::AtMost => self.select(zero, Bool::from(limit == 0), signs_differ),
                }
            }
            _ => match relation {
                Relation::AtMost => self.bound(form, limit),
                Relation::Equals if limit == least => self.bound(form, limit),
                Relation::Equals if limit == greatest => !self.bound(form, limit - 1),
                Relation::Equals => Bool::of(self.intern(Node::Equals(form, limit), (0, 1))),
            },
        }
    }

    /// Whether it is a constant, or a count of a few things.
    fn is_counter(&self, x: Int) -> bool {
        let (least, greatest) = self.range(x);
        !self.is_wide(x) && greatest.abs_diff(least) < COUNTER_VALUES
    }

    /// The node for `form <= limit`, not rewritten.
    pub(super) fn bound(&mut self, form: Int, limit: i128) -> Bool {
        Bool::of(self.intern(Node::AtMost(form, limit), (0, 1)))
    }

    /// Whether `a` and `b` compare the same term, and `a` is the stronger.
    pub(super) fn comparison_implies(&self, a: Bool, b: Bool) -> bool {
        let (form, least, greatest) = match (self.node(a.node()), a.is_negated()) {
            (&Node::AtMost(form, limit), false) => (form, i128::MIN, limit),
            (&Node::AtMost(form, limit), true) => (form, limit + 1, i128::MAX),
            (&Node::Equals(form, value), false) => (form, value, value),
            _ => return false,
        };
        match (self.node(b.node()), b.is_negated()) {
            (&Node::AtMost(other, limit), false) => other == form && greatest <= limit,
            (&Node::AtMost(other, limit), true) => other == form && least > limit,
            (&Node::Equals(other, value), true) => other == form && !(least..=greatest).contains(&value),
            _ => false,
        }
    }
}
