//! Numbers as circuits: two's complement, lowest bit first, as wide as the term's range needs and no wider.

use super::Budget;
use super::gates::{Gates, Wire};
use super::integers::width;
use super::terms::{Bitwise, Bool, Int, Node, Terms};
use rustc_hash::FxHashMap;

type Word = Vec<Wire>;

/// The most gates that one prover makes, whatever its budget.
const MOST_GATES: usize = 1_500_000;

fn constant(value: i128) -> Word {
    (0..width((value, value))).map(|bit| Wire::OFF.invert_if(value >> bit & 1 == 1)).collect()
}

/// Bits beyond the last repeat the sign.
fn bit(word: &[Wire], index: usize) -> Wire {
    word[index.min(word.len() - 1)]
}

impl Gates {
    /// `a + b`, or `a - b`, and the carry out.
    fn add(&mut self, a: &[Wire], b: &[Wire], subtract: bool, bits: usize) -> (Word, Wire) {
        let mut carry = Wire::OFF.invert_if(subtract);
        let mut sum = Word::with_capacity(bits);
        for index in 0..bits {
            let (x, y) = (bit(a, index), bit(b, index).invert_if(subtract));
            let half = self.xor(x, y);
            sum.push(self.xor(half, carry));
            carry = self.majority([x, y, carry]);
        }
        (sum, carry)
    }

    /// The same in at most `bits` bits, and no more than the operands need.
    fn signed_sum(&mut self, a: &[Wire], b: &[Wire], subtract: bool, bits: usize) -> Word {
        self.add(a, b, subtract, bits.min(a.len().max(b.len()) + 1)).0
    }

    fn multiply(&mut self, a: &[Wire], b: &[Wire], bits: usize) -> Word {
        let (a, b) = if a.len() < b.len() { (b, a) } else { (a, b) };
        let mut product = vec![Wire::OFF; bits];
        for (shift, &digit) in b.iter().enumerate().take(bits) {
            let row: Word = (0..bits - shift).map(|index| self.and(bit(a, index), digit)).collect();
            let upper = self.add(&product[shift..], &row, shift == b.len() - 1, bits - shift).0;
            product.splice(shift.., upper);
        }
        product
    }

    /// Long division that rounds down. A negative `x` is `!y` for a `y` that is not, and `x / d` is then `!(y / d)`.
    fn divide(&mut self, x: &[Wire], divisor: &[Wire]) -> (Word, Word) {
        let (sign, bits) = (x[x.len() - 1], divisor.len().max(2));
        let (mut quotient, mut rest) = (vec![sign; x.len()], vec![Wire::OFF; bits]);
        for index in (0..x.len() - 1).rev() {
            rest.pop();
            rest.insert(0, self.xor(x[index], sign));
            let (less, fits) = self.add(&rest, divisor, true, bits);
            rest = self.choose(fits, &less, &rest, bits - 1);
            rest.push(Wire::OFF);
            quotient[index] = self.xor(fits, sign);
        }
        let inverted: Word = rest.iter().map(|&wire| !wire).collect();
        let mirrored = self.add(divisor, &inverted, false, bits).0;
        (quotient, self.choose(sign, &mirrored, &rest, bits))
    }

    fn choose(&mut self, condition: Wire, then: &[Wire], otherwise: &[Wire], bits: usize) -> Word {
        (0..bits).map(|index| self.select(condition, bit(then, index), bit(otherwise, index))).collect()
    }

    fn at_most(&mut self, a: &[Wire], b: &[Wire]) -> Wire {
        let bits = a.len().max(b.len());
        (0..bits).fold(Wire::ON, |lower, index| {
            let is_sign = index == bits - 1;
            self.majority([bit(a, index).invert_if(!is_sign), bit(b, index).invert_if(is_sign), lower])
        })
    }

    fn equal(&mut self, a: &[Wire], b: &[Wire]) -> Wire {
        (0..a.len().max(b.len())).fold(Wire::ON, |lower, index| {
            let differ = self.xor(bit(a, index), bit(b, index));
            self.and(lower, !differ)
        })
    }
}

/// The gates, and which of them stand for which terms.
#[derive(Default)]
pub struct Circuit {
    pub gates: Gates,
    pub wires: FxHashMap<u32, Wire>,
    /// How far from zero some variables can be, whatever their ranges say.
    pub limits: FxHashMap<Int, i128>,
    words: FxHashMap<u32, Word>,
}

impl Circuit {
    pub fn wire(&self, statement: Bool) -> Wire {
        self.wires[&statement.node()].invert_if(statement.is_negated())
    }

    /// Whether the statement holds in the last solution.
    pub fn holds(&self, statement: Bool) -> bool {
        self.gates.is_on(self.wire(statement))
    }

    /// The value of a variable in the last solution, if it has bits.
    pub fn value(&self, variable: u32) -> Option<i128> {
        let mut bits = self.words.get(&variable)?.iter().rev().map(|&wire| i128::from(self.gates.is_on(wire)));
        let sign = -bits.next()?;
        Some(bits.fold(sign, |value, bit| value << 1 | bit))
    }

    /// The circuit for a comparison. The conditions of the choices in it must have wires.
    pub fn compare(&mut self, terms: &Terms, atom: u32, budget: &mut Budget) -> Option<Wire> {
        let (Node::AtMost(form, limit) | Node::Equals(form, limit)) = *terms.node(atom) else { return None };
        let (parts, _) = terms.parts(form);
        let missing = |node| !self.words.contains_key(&node) && !terms.node(node).is_boolean();
        for node in terms.under(parts.iter().map(|(part, _)| part.0).collect(), missing) {
            self.gates.charge(budget);
            if budget.is_spent() || self.gates.len() > MOST_GATES {
                return None;
            }
            let word = self.build(terms, Int(node));
            self.words.insert(node, word);
        }
        let (left, mut right): (Vec<_>, Vec<_>) = parts.into_iter().partition(|&(_, factor)| factor > 0);
        right.iter_mut().for_each(|(_, factor)| *factor = -*factor);
        let (left, right) = (self.sum(terms, &left, 0), self.sum(terms, &right, limit));
        Some(match terms.node(atom) {
            Node::AtMost(..) => self.gates.at_most(&left, &right),
            _ => self.gates.equal(&left, &right),
        })
    }

    /// Adds halves, which keeps the inner sums of a count narrow.
    fn sum(&mut self, terms: &Terms, parts: &[(Int, i128)], offset: i128) -> Word {
        let bits = width(terms.range_of_sum(parts, offset)) as usize;
        match *parts {
            [] => constant(offset),
            [(part, mut factor)] => {
                let (mut total, mut shifted) = (constant(offset), self.words[&part.0].clone());
                // Digits of 1 and -1, so that 31x is 32x - x.
                while factor != 0 {
                    if factor & 1 == 1 {
                        let subtract = factor & 2 == 2;
                        total = self.gates.signed_sum(&total, &shifted, subtract, bits);
                        factor += if subtract { 1 } else { -1 };
                    }
                    factor >>= 1;
                    shifted.insert(0, Wire::OFF);
                }
                total
            }
            _ => {
                let (first, second) = parts.split_at(parts.len() / 2);
                let (first, second) = (self.sum(terms, first, 0), self.sum(terms, second, offset));
                self.gates.signed_sum(&first, &second, false, bits)
            }
        }
    }

    fn build(&mut self, terms: &Terms, x: Int) -> Word {
        let (range, limit) = (terms.range(x), self.limits.get(&x).copied().unwrap_or(i128::MAX));
        let (least, greatest) = (range.0.max(-limit), range.1.min(limit));
        let bits = width((least, greatest)) as usize;
        let (gates, word) = (&mut self.gates, |x: Int| &self.words[&x.0]);
        let power_of_two = |x| terms.constant(x).filter(|x| x.count_ones() == 1).map(|x| x.trailing_zeros() as usize);
        let built = match *terms.node(x.0) {
            Node::Sum(ref parts, offset) => self.sum(terms, parts, offset),
            Node::Choice(condition, then, otherwise) => {
                let condition = self.wires[&condition.node()].invert_if(condition.is_negated());
                gates.choose(condition, word(then), word(otherwise), bits)
            }
            Node::Product(x, y) => gates.multiply(word(x), word(y), bits.min(word(x).len() + word(y).len())),
            Node::Quotient(x, y) => match power_of_two(y) {
                Some(shift) => (0..bits).map(|index| bit(word(x), index + shift)).collect(),
                None => gates.divide(word(x), word(y)).0,
            },
            Node::Modulo(x, y) => match power_of_two(y) {
                Some(_) => word(x).clone(),
                None => gates.divide(word(x), word(y)).1,
            },
            Node::Wrap(x, _) => word(x).clone(),
            Node::Bitwise(operator, x, y) => {
                let combine = match operator {
                    Bitwise::And => Gates::and,
                    Bitwise::Or => Gates::or,
                    Bitwise::Xor => Gates::xor,
                };
                (0..bits).map(|index| combine(gates, bit(word(x), index), bit(word(y), index))).collect()
            }
            _ => (0..bits).map(|_| gates.input()).collect(),
        };
        let mut word: Word = (0..bits).map(|index| bit(&built, index)).collect();
        if least >= 0 {
            word[bits - 1] = Wire::OFF;
        }
        while word.len() > 1 && word[word.len() - 1] == word[word.len() - 2] {
            word.pop();
        }
        if *terms.node(x.0) == Node::Variable {
            for (low, high) in [(&constant(least), &word), (&word, &constant(greatest))] {
                let in_range = self.gates.at_most(low, high);
                self.gates.require(&[in_range]);
            }
        }
        word
    }
}
