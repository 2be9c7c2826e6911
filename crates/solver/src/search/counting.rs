//! Tries the whole numbers in order, for goals that branch distance gives no help with, such as a perfect number. With
//! several inputs, the binary digits of the count are dealt out among them. After the first few thousand, the count
//! grows by a third at a time, which finds where sums overflow.

use super::grammar::{Grammar, Rule, Tree};
use partwise_java::Primitive;

/// How far it counts one by one, and how far at all.
const ONE_BY_ONE: u64 = 5_000;
const LAST: u64 = 1 << 40;
const MOST_NUMBERS: usize = 3;

#[derive(Default)]
pub struct Counting {
    count: u64,
    /// A large count whose run reached the limit is tried again once the limit is this high.
    awaited_limit: u64,
    /// The steps of its runs that were cut short.
    pub wasted: u64,
}

impl Counting {
    /// The last input has been run, under a `limit` that it may have reached.
    pub fn go_on(&mut self, limit: u64, is_cut_short: bool) {
        self.wasted += if is_cut_short { limit } else { 0 };
        match self.count > ONE_BY_ONE {
            true if is_cut_short => self.awaited_limit = 2 * limit,
            true => self.count += self.count / 3,
            false => self.count += 1,
        }
    }

    /// `inputs` with the next values for those that are whole numbers, if there are any.
    pub fn next(&self, grammar: &Grammar, inputs: &Tree, limit: u64) -> Option<Tree> {
        let is_whole =
            |input: &Tree| matches!(grammar.rules[input.symbol], Rule::Number(Primitive::Int | Primitive::Long));
        let sharing = inputs.parts.iter().filter(|input| is_whole(input)).count().min(MOST_NUMBERS);
        let mut inputs = (sharing > 0 && self.count < LAST && limit >= self.awaited_limit).then(|| inputs.clone())?;
        for (at, number) in inputs.parts.iter_mut().filter(|input| is_whole(input)).take(sharing).enumerate() {
            let digits = (at..64).step_by(sharing).enumerate().map(|(place, bit)| (self.count >> bit & 1) << place);
            *number = grammar.whole(number.symbol, digits.sum::<u64>() as i64);
        }
        Some(inputs)
    }
}
