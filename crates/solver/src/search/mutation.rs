//! Fresh trees, and small changes to a tree. The plain values come first; extremes only with `allows_extremes`.

use super::distance::Distance;
use super::grammar::{Container, Form, Grammar, Rule, Symbol, Tree, Value, units};
use super::literals::Literals;
use crate::decimal::{power_of_ten, rounded};
use crate::sampling::{below, one_in, pick};
use fastrand::Rng;
use partwise_java::{Datum, Primitive, Temporal};

/// No sequence is grown past this, nor at one go by more than the second.
const LONGEST: usize = 2_000;
const MOST_ADDED: f64 = 1_100.0;
/// Objects that nest deeper in a fresh tree are null.
const DEEPEST: u32 = 8;
const EXTREMES: [f64; 7] = [f64::INFINITY, f64::MAX, f64::NAN, 5e-324, 2_147_483_647.0, 2_147_483_648.0, 1e-9];
const CHARACTERS: &[u8] = b"aaabcAB0112 -.,@!";
const FOREIGN: [char; 9] = ['é', 'É', 'ß', '中', '٣', '€', '\u{2003}', '\n', '\t'];

pub struct Mutator<'a> {
    pub grammar: &'a Grammar,
    pub literals: &'a Literals,
    pub random: Rng,
    pub allows_extremes: bool,
    /// Whether a call that throws may be a step.
    pub goes_past_failure: bool,
    /// The comparison that kept the tree from being wanted.
    pub hint: Distance,
    /// A string that some run compared another with.
    pub compared: &'a [u16],
    /// The trees that parts may be copied from.
    pub donors: Vec<&'a Tree>,
}

impl<'a> Mutator<'a> {
    fn sign(&mut self) -> f64 {
        if self.random.bool() { 1.0 } else { -1.0 }
    }

    /// From 1 to about `most`, with each number of digits equally likely.
    fn magnitude(&mut self, most: f64) -> f64 {
        let bits = self.random.u32(..=(most as u64).max(1).ilog2().min(62));
        self.random.u64(1 << bits..2 << bits) as f64
    }

    /// A few, or as many as the hint suggests.
    fn count(&mut self) -> usize {
        match self.random.u32(..8) {
            0..4 => 1,
            4 | 5 if (1.0..MOST_ADDED).contains(&self.hint.excess.abs()) => {
                self.hint.excess.abs() as usize + below(&mut self.random, 2)
            }
            _ => self.magnitude(8.0) as usize,
        }
    }

    fn donated(&mut self, symbol: Symbol) -> Option<&'a Tree> {
        let fitting: Vec<_> = self.donors.iter().copied().filter(|tree| tree.symbol == symbol).collect();
        pick(&mut self.random, &fitting).copied()
    }

    fn fresh_number(&mut self, is_real: bool) -> f64 {
        let value = match self.random.u32(..20) {
            0..8 => f64::from(self.random.u32(..4)),
            8..11 => f64::from(self.random.u32(..12)),
            11..16 if let Some(&literal) = pick(&mut self.random, &self.literals.numbers) => {
                literal + [0.0, 0.0, 0.0, 1.0, -1.0][below(&mut self.random, 5)]
            }
            16 if self.allows_extremes && one_in(&mut self.random, 3) => {
                EXTREMES[below(&mut self.random, EXTREMES.len())]
            }
            17 if self.allows_extremes => self.magnitude(1e9),
            18 if is_real => f64::from(self.random.u32(..1000)) / 100.0,
            _ => self.magnitude(1000.0),
        };
        if one_in(&mut self.random, 10) && value != 0.0 { -value } else { value }
    }

    fn changed_number(&mut self, old: f64, is_real: bool) -> f64 {
        let Distance { excess, right, .. } = self.hint;
        let left = right + excess;
        let new = match self.random.u32(..if is_real { 24 } else { 17 }) {
            0..3 => old + self.sign() * f64::from(self.random.u32(1..3)),
            3..6 => old + self.sign() * self.magnitude(old.abs().clamp(16.0, 1e18) * 2.0),
            6..8 => old + self.sign() * (excess + [0.0, 0.0, 1.0, -1.0][below(&mut self.random, 4)]),
            8 => [left, right][below(&mut self.random, 2)] + f64::from(self.random.i32(-1..=1)),
            9 => old * [right / left, left / right][below(&mut self.random, 2)],
            10 => old * [2.0, 0.5, 10.0, 0.1, -1.0, 3.0][below(&mut self.random, 6)],
            // One digit changes, or one is added.
            11 => old + self.sign() * f64::from(self.random.u32(1..10)) * power_of_ten(self.random.i32(..) % 7),
            12 => old * 10.0 + f64::from(self.random.u32(..10)),
            13 => old + self.sign() * excess / self.magnitude(64.0),
            14..17 => self.fresh_number(is_real),
            17..20 => old + self.sign() * excess * self.random.f64() * power_of_ten(self.random.i32(-3..=2)),
            20 => old * (1.0 + self.sign() * self.random.f64() * power_of_ten(self.random.i32(-4..=0))),
            21 => rounded(old + self.sign() * power_of_ten(self.random.i32(-3..0)), 10),
            22 if self.allows_extremes && one_in(&mut self.random, 3) => {
                [old.next_up(), old.next_down()][below(&mut self.random, 2)]
            }
            _ => rounded(old, self.random.u32(1..8) as usize),
        };
        let is_tame = new == 0.0 || (1e-9..1e19).contains(&new.abs());
        if is_tame || self.allows_extremes { new } else { self.fresh_number(is_real) }
    }

    fn character(&mut self, old: Option<u16>) -> u16 {
        let from = |value: f64| Some(value as u16).filter(|unit| (32..127).contains(unit));
        let chosen = match (self.random.u32(..16), old) {
            (0..4, _) => pick(&mut self.random, &self.literals.characters).copied(),
            (4 | 5, _) => from(self.hint.right + self.hint.excess * f64::from(self.random.u32(..2))),
            (6, Some(old)) => from(f64::from(old) + self.sign()),
            (7, Some(old)) => from(f64::from(old) + self.sign() * self.hint.excess),
            (8, Some(old)) => from(f64::from(old ^ 32)),
            (9 | 10, _) => Some(self.random.u16(48..58)),
            (11, _) => Some(self.random.u16(97..123)),
            (12, _) if self.allows_extremes && one_in(&mut self.random, 3) => {
                pick(&mut self.random, &FOREIGN).map(|&c| c as u16)
            }
            (12, _) => Some(self.random.u16(32..127)),
            _ => None,
        };
        chosen.unwrap_or_else(|| CHARACTERS[below(&mut self.random, CHARACTERS.len())].into())
    }

    /// A string that the code is likely to test for.
    fn word(&mut self) -> Vec<u16> {
        let Literals { texts, patterns, .. } = self.literals;
        let chosen = match self.random.u32(..10) {
            0..4 => pick(&mut self.random, texts).cloned(),
            4..7 => pick(&mut self.random, patterns).and_then(|pattern| {
                let spread = self.random.u32(1..5);
                pattern.sample(&mut |count| {
                    if one_in(&mut self.random, spread) { below(&mut self.random, count) } else { 0 }
                })
            }),
            7 => Some(self.compared.to_vec()).filter(|text| !text.is_empty()),
            8 => Some(self.fresh_number(false).to_string().encode_utf16().take(24).collect()),
            _ => None,
        };
        chosen.unwrap_or_else(|| (0..self.random.u32(1..4)).map(|_| self.character(None)).collect())
    }

    fn text(&self, character: Symbol, units: Vec<u16>) -> Vec<Tree> {
        units.into_iter().map(|unit| self.grammar.whole(character, unit.into())).collect()
    }

    pub fn fresh(&mut self, symbol: Symbol, depth: u32) -> Tree {
        let grammar = self.grammar;
        let parts = match grammar.rules[symbol] {
            Rule::Number(Primitive::Boolean) => return grammar.whole(symbol, self.random.bool().into()),
            Rule::Number(Primitive::Char) => return grammar.whole(symbol, self.character(None).into()),
            Rule::Number(primitive) => return grammar.number(symbol, self.fresh_number(primitive.range().is_none())),
            Rule::Choice(_) => {
                let alternative = self.alternative(symbol, depth);
                return self.chosen(symbol, alternative, depth);
            }
            Rule::Sequence(Container::Text, _) if one_in(&mut self.random, 8) => Vec::new(),
            Rule::Sequence(Container::Text, character) => {
                let word = self.word();
                self.text(character, word)
            }
            Rule::Sequence(_, item) if !grammar.has_values(item) => Vec::new(),
            Rule::Sequence(_, item) => {
                let length = self.random.u32(..=4_u32.saturating_sub(depth));
                (0..length).map(|_| self.fresh(item, depth + 1)).collect()
            }
        };
        Tree { symbol, value: Value::Sequence, parts }
    }

    /// Objects end in null or in an earlier object, the more often the deeper they are.
    fn alternative(&mut self, symbol: Symbol, depth: u32) -> usize {
        let alternatives = self.grammar.alternatives(symbol);
        let last = alternatives.len() - 1;
        if alternatives[last].form != Form::Constant(Datum::Null) || last == 0 {
            return below(&mut self.random, last + 1);
        }
        match matches!(alternatives[last - 1].form, Form::Same(_)) {
            true if depth > DEEPEST || self.random.u32(..6) < depth.min(4) + 1 => {
                last - usize::from(!one_in(&mut self.random, 3))
            }
            true => below(&mut self.random, last - 1),
            false if depth > DEEPEST || one_in(&mut self.random, if self.allows_extremes { 20 } else { 200 }) => last,
            false => below(&mut self.random, last),
        }
    }

    fn chosen(&mut self, symbol: Symbol, alternative: usize, depth: u32) -> Tree {
        let own = &self.grammar.alternatives(symbol)[alternative];
        let (mark, depth) = match own.form {
            Form::Object(..) => (self.random.u32(..), depth + 1),
            Form::Same(_) => (self.random.u32(..), depth),
            Form::Step(_) => (self.goes_past_failure.into(), depth),
            Form::Temporal(temporal) => {
                let parts = self.coordinates(symbol, own.parts[0], temporal);
                return Tree { symbol, value: Value::Chosen { alternative, mark: 0 }, parts };
            }
            _ => (0, depth),
        };
        let parts = own.parts.iter().map(|&part| self.fresh(part, depth)).collect();
        Tree { symbol, value: Value::Chosen { alternative, mark }, parts }
    }

    /// Those of a date or the like: one that the code spells out, or a fresh one without seconds.
    fn coordinates(&mut self, symbol: Symbol, number: Symbol, temporal: Temporal) -> Vec<Tree> {
        let written = pick(&mut self.random, &self.literals.temporals).filter(|_| self.random.bool());
        let written = written.and_then(|datum| self.grammar.tree(symbol, datum, &mut 0));
        let fresh = |(at, (least, greatest)): (usize, (i64, i64))| match at < temporal.kind.fine_coordinates() {
            true => self.grammar.whole(number, 0),
            false if least == 0 => self.grammar.whole(number, self.random.i64(0..=greatest)),
            false => self.fresh(number, 0),
        };
        written.map_or_else(|| temporal.kind.ranges().into_iter().enumerate().map(fresh).collect(), |tree| tree.parts)
    }

    /// Changes one thing in it.
    pub fn change(&mut self, tree: &mut Tree) {
        let (grammar, symbol) = (self.grammar, tree.symbol);
        if symbol != grammar.start
            && one_in(&mut self.random, if tree.parts.is_empty() { 10 } else { 40 })
            && let Some(other) = self.donated(symbol).filter(|other| *other != tree)
        {
            return tree.clone_from(other);
        }
        match (&grammar.rules[symbol], tree.value) {
            (Rule::Number(Primitive::Boolean), Value::Whole(old)) => *tree = grammar.whole(symbol, 1 - old),
            (Rule::Number(Primitive::Char), Value::Whole(old)) => {
                *tree = grammar.whole(symbol, self.character(Some(old as u16)).into());
            }
            (_, Value::Whole(old)) => {
                // A large `long` has more digits than a `double`, so only the change goes through one.
                let change = self.changed_number(old as f64, false).round() - old as f64;
                *tree =
                    grammar.whole(symbol, old.saturating_add(if change == 0.0 { self.sign() } else { change } as i64));
            }
            (_, Value::Real(old)) => *tree = grammar.number(symbol, self.changed_number(old, true)),
            (Rule::Sequence(Container::Text, item), _) if one_in(&mut self.random, 3) => {
                self.edit_text(*item, &mut tree.parts)
            }
            (Rule::Sequence(_, item), _) if tree.parts.is_empty() || self.random.bool() => {
                self.rearrange(*item, &mut tree.parts);
            }
            (Rule::Choice(alternatives), _)
                if tree.parts.is_empty() || alternatives.len() > 1 && one_in(&mut self.random, 10) =>
            {
                self.replace(tree);
            }
            _ => {
                let is_fixed = |part: &Tree| match &grammar.rules[part.symbol] {
                    Rule::Sequence(_, item) => !grammar.has_values(*item),
                    Rule::Choice(alternatives) => matches!(&alternatives[..], [only] if only.parts.is_empty()),
                    Rule::Number(_) => false,
                };
                let count = tree.parts.len();
                let at = (0..4).map(|_| below(&mut self.random, count)).find(|&at| !is_fixed(&tree.parts[at]));
                at.into_iter().for_each(|at| self.change(&mut tree.parts[at]));
            }
        }
    }

    /// Another value for a choice. It may have the old one in it, or be a part of the old one.
    fn replace(&mut self, tree: &mut Tree) {
        let symbol = tree.symbol;
        let inner: Vec<_> = tree.all().into_iter().skip(1).filter(|part| part.symbol == symbol).collect();
        if let Some(&part) = pick(&mut self.random, &inner).filter(|_| one_in(&mut self.random, 4)) {
            return *tree = part.clone();
        }
        if one_in(&mut self.random, 5) {
            // Any alternative at all: a fresh tree seldom has null in it.
            let alternative = below(&mut self.random, self.grammar.alternatives(symbol).len());
            return *tree = self.chosen(symbol, alternative, 1);
        }
        let mut new = self.fresh(symbol, 1);
        if self.random.bool() {
            graft(&mut new, tree);
        }
        *tree = new;
    }

    fn stretch(&mut self, length: usize) -> std::ops::Range<usize> {
        let count = self.count().min(length);
        let start = self.place(length - count);
        start..start + count
    }

    /// From 0 to `last`, the ends more often.
    fn place(&mut self, last: usize) -> usize {
        [0, last, last].get(below(&mut self.random, 8)).copied().unwrap_or_else(|| below(&mut self.random, last + 1))
    }

    fn rearrange(&mut self, item: Symbol, items: &mut Vec<Tree>) {
        if !self.grammar.has_values(item) {
            return;
        }
        let (length, at) = (items.len(), self.place(items.len()));
        let (first, second) = (below(&mut self.random, length.max(1)), below(&mut self.random, length.max(1)));
        let added: Vec<_> = match self.random.u32(..if length == 0 { 7 } else { 24 }) {
            0..5 => (0..self.count()).map(|_| self.fresh(item, 1)).collect(),
            5 => vec![self.fresh(item, 1); self.count()],
            // Items that count up.
            6 => {
                let mut next = items.get(at.saturating_sub(1)).cloned().unwrap_or_else(|| self.fresh(item, 1));
                (0..self.count())
                    .map(|_| {
                        self.shift(&mut next, 1.0);
                        next.clone()
                    })
                    .collect()
            }
            7 | 8 => vec![items[first].clone(); self.count()],
            9 | 10 => items[self.stretch(length)].to_vec(),
            11 => items.iter().cycle().take(self.count().max(length)).cloned().collect(),
            12..16 => return drop(items.drain(self.stretch(length))),
            16 => return items.swap(first, second),
            17 => {
                let moved = items.remove(first);
                return items.insert(at.min(length - 1), moved);
            }
            18 => return items.sort_by(|a, b| first_number(a).total_cmp(&first_number(b))),
            19 if self.random.bool() => return items.reverse(),
            19 => {
                return items
                    .extend(items.clone().into_iter().rev().skip(first % 2).take(LONGEST.saturating_sub(length)));
            }
            20 => {
                let (one, stretch) =
                    (items[first].clone(), if self.random.bool() { 0..length } else { self.stretch(length) });
                return items[stretch].fill(one);
            }
            // What one item gains another loses, which keeps their sum.
            21 => {
                let amount = if self.random.bool() { self.hint.excess } else { self.magnitude(64.0) };
                self.shift(&mut items[first], amount);
                return self.shift(&mut items[second], -amount);
            }
            // One goes and another comes, which keeps their number.
            22 => {
                items.remove(first);
                return items.insert(at.min(length - 1), self.fresh(item, 1));
            }
            // Two that belong together, as brackets do.
            _ => {
                items.insert(at + below(&mut self.random, length - at + 1), self.fresh(item, 1));
                vec![self.fresh(item, 1)]
            }
        };
        items.splice(at..at, added.into_iter().take(LONGEST.saturating_sub(length)));
    }

    /// Adds to the first number in a tree.
    fn shift(&self, tree: &mut Tree, amount: f64) {
        match (tree.number(), tree.parts.first_mut()) {
            (Some(old), _) if self.grammar.is_character(tree.symbol) && !(32.0..127.0).contains(&(old + amount)) => {}
            (Some(old), _) => *tree = self.grammar.number(tree.symbol, old + amount),
            (_, Some(first)) => self.shift(first, amount),
            _ => {}
        }
    }

    fn edit_text(&mut self, character: Symbol, text: &mut Vec<Tree>) {
        let (length, old) = (text.len(), units(text));
        let digits = |at: &usize| matches!(old[*at], 48..=57);
        let (stretch, word) =
            match (self.random.u32(..6), (below(&mut self.random, length.max(1))..length).find(digits)) {
                // A number within the text changes as a number does.
                (0 | 1, Some(digit)) => {
                    let start = (0..digit).rev().take_while(digits).last().unwrap_or(digit);
                    let end = (digit..length).take_while(digits).last().unwrap_or(digit) + 1;
                    let number = String::from_utf16_lossy(&old[start..end]).parse().unwrap_or(0.0);
                    let width = if self.random.bool() { end - start } else { 0 };
                    (
                        start..end,
                        format!("{:0width$}", self.changed_number(number, false) as i64).encode_utf16().collect(),
                    )
                }
                (2, _) => (0..length, self.word()),
                (3, _) => {
                    let word = self.word();
                    let start = self.place(length.saturating_sub(word.len()));
                    (start..length.min(start + word.len()), word)
                }
                _ => {
                    let at = self.place(length);
                    (at..at, self.word())
                }
            };
        text.splice(stretch, self.text(character, word));
        text.truncate(LONGEST);
    }
}

/// Puts `old` in the place of the first part of `new` that has its symbol, if there is one.
fn graft(new: &mut Tree, old: &Tree) -> bool {
    new.parts.iter_mut().any(|part| {
        if part.symbol == old.symbol {
            part.clone_from(old);
        }
        part.symbol == old.symbol || graft(part, old)
    })
}

fn first_number(tree: &Tree) -> f64 {
    tree.number().or_else(|| tree.parts.first().map(first_number)).unwrap_or_default()
}
