//! Makes a wanted input what a person would write: first short, then of small round numbers and of letters.

use super::grammar::{Container, Form, Grammar, Rule, Symbol, Tree, Value};
use super::temporals;
use crate::decimal::{leading_exponent, power_of_ten, rounded};
use partwise_java::{Datum, Primitive};

/// In a longer sequence, items that do not matter are all alike, so that it can be written briefly.
pub const LONGEST_VARIED: usize = 20;
const ROUNDS: usize = 4;
const MOST_FAILURES: usize = 8;
/// Numbers up to this are all tried.
const SMALL: u32 = 12;

/// The positions of the parts that lead from the root to one part.
type Path = Vec<usize>;

pub struct Shrinker<'a> {
    pub grammar: &'a Grammar,
    pub tree: Tree,
    /// Whether the inputs are still wanted; `None` once the work for shrinking is used up.
    pub is_wanted: &'a mut dyn FnMut(&[Datum]) -> Option<bool>,
}

fn part<'t>(tree: &'t Tree, path: &[usize]) -> &'t Tree {
    path.iter().fold(tree, |tree, &at| &tree.parts[at])
}

fn part_mut<'t>(tree: &'t mut Tree, path: &[usize]) -> &'t mut Tree {
    path.iter().fold(tree, |tree, &at| &mut tree.parts[at])
}

fn each_number(tree: &mut Tree, change: &impl Fn(&mut Tree)) {
    if tree.number().is_some() {
        change(tree);
    }
    tree.parts.iter_mut().for_each(|part| each_number(part, change));
}

/// Lets no step throw.
fn make_certain(grammar: &Grammar, tree: &mut Tree) {
    if let (Some(Form::Step(_)), Value::Chosen { mark, .. }) = (grammar.form(tree), &mut tree.value) {
        *mark = 0;
    }
    tree.parts.iter_mut().for_each(|part| make_certain(grammar, part));
}

impl Shrinker<'_> {
    pub fn shrink(&mut self) -> Option<()> {
        let grammar = self.grammar;
        for _ in 0..ROUNDS {
            let before = self.tree.clone();
            self.attempt(|tree| make_certain(grammar, tree))?;
            self.shorten(&mut Vec::new())?;
            for (symbol, at, stride) in temporals::shifts(grammar, &self.tree) {
                self.attempt(|tree| temporals::shift(tree, symbol, at, stride))?;
            }
            self.simplify(&mut Vec::new(), 0)?;
            if self.tree == before {
                break;
            }
        }
        Some(())
    }

    fn attempt(&mut self, change: impl FnOnce(&mut Tree)) -> Option<bool> {
        let mut changed = self.tree.clone();
        change(&mut changed);
        let mut is_kept = changed == self.tree || (self.is_wanted)(&self.grammar.data(&changed))?;
        // Inputs that are equal may have to stay so.
        let pair = self
            .tree
            .parts
            .iter()
            .zip(&changed.parts)
            .find(|(old, new)| old != new)
            .map(|(old, new)| (old, new.clone()));
        if let Some((old, new)) =
            pair.filter(|(old, _)| !is_kept && !old.parts.is_empty() && changed.parts.contains(old))
        {
            changed.parts.iter_mut().filter(|input| *input == old).for_each(|input| input.clone_from(&new));
            is_kept = (self.is_wanted)(&self.grammar.data(&changed))?;
        }
        if is_kept {
            self.tree = changed;
        }
        Some(is_kept)
    }

    /// Puts the first of `values` that will do at `path`, and says whether one did.
    fn first_of(&mut self, path: &[usize], values: impl IntoIterator<Item = Tree>) -> Option<bool> {
        for value in values {
            if self.attempt(|tree| *part_mut(tree, path) = value)? {
                return Some(true);
            }
        }
        Some(false)
    }

    /// The plainest value of an alternative, in which further objects are null.
    fn plainest(&self, symbol: Symbol, alternative: Option<usize>) -> Tree {
        let alternatives = self.grammar.alternatives(symbol);
        let (value, parts) = match &self.grammar.rules[symbol] {
            Rule::Number(Primitive::Char) => return self.grammar.whole(symbol, b'a'.into()),
            Rule::Number(_) => return self.grammar.number(symbol, 0.0),
            Rule::Sequence(..) => (Value::Sequence, Vec::new()),
            Rule::Choice(_) => {
                let is_flat = matches!(
                    alternatives[0].form,
                    Form::Plain | Form::Digits(_) | Form::Temporal(_) | Form::Constant(_)
                );
                let alternative = alternative.unwrap_or(if is_flat { 0 } else { alternatives.len() - 1 });
                let parts = alternatives[alternative].parts.iter().map(|&part| self.plainest(part, None));
                (Value::Chosen { alternative, mark: 0 }, parts.collect())
            }
        };
        Tree { symbol, value, parts }
    }

    fn shorten(&mut self, path: &mut Path) -> Option<()> {
        let here = part(&self.tree, path).clone();
        match here.value {
            Value::Sequence => self.even_out(path, &here).and_then(|()| self.remove_items(path))?,
            Value::Chosen { alternative, mark } => {
                _ = self.first_of(path, self.plainer(path, &here, alternative, mark))?
            }
            _ => {}
        }
        for at in 0..part(&self.tree, path).parts.len() {
            path.push(at);
            self.shorten(path)?;
            path.pop();
        }
        Some(())
    }

    /// An input is not null, if it can be helped; a link from one object to another is.
    fn plainer(&self, path: &[usize], here: &Tree, alternative: usize, mark: u32) -> Vec<Tree> {
        let (grammar, symbol) = (self.grammar, here.symbol);
        let alternatives = grammar.alternatives(symbol);
        if let Form::Step(_) = alternatives[alternative].form {
            let certain = Tree { value: Value::Chosen { alternative, mark: 0 }, ..here.clone() };
            return Vec::from_iter((mark == 1).then_some(certain));
        }
        let mut owners = (0..path.len()).map(|length| part(&self.tree, &path[..length]));
        let is_link = owners
            .any(|owner| matches!(grammar.form(owner), Some(Form::Object(..))) && owner.symbol == symbol)
            && !matches!(grammar.rules[part(&self.tree, &path[..path.len() - 1]).symbol], Rule::Sequence(..));
        let earlier = if is_link { alternatives.len() - 1..alternatives.len() } else { 0..alternative };
        let mut plainer: Vec<_> = earlier.map(|at| self.plainest(symbol, Some(at))).collect();
        // It stays the object that others refer to, and keeps what was done to it.
        for tree in plainer.iter_mut().filter(|tree| matches!(grammar.form(tree), Some(Form::Object(..)))) {
            if let (Value::Chosen { mark: own, .. }, Some(steps)) = (&mut tree.value, tree.parts.last_mut()) {
                *own = mark;
                here.parts
                    .last()
                    .filter(|old| old.symbol == steps.symbol)
                    .into_iter()
                    .for_each(|old| steps.clone_from(old));
            }
        }
        let inner = here.all().into_iter().skip(1).filter(|part| part.symbol == symbol && !part.parts.is_empty());
        plainer.into_iter().chain(inner.take(8).cloned()).collect()
    }

    /// If a sequence has a large negative number, tries twice as many 1s or 0s instead, which are easier to read.
    fn even_out(&mut self, path: &[usize], here: &Tree) -> Option<()> {
        let is_odd = |item: &&Tree| item.number().is_some_and(|number| number < -9.0);
        let Some(odd) = here.parts.iter().find(is_odd).filter(|_| here.parts.len() > 3) else { return Some(()) };
        let run =
            |value| Tree { parts: vec![self.grammar.number(odd.symbol, value); 2 * here.parts.len()], ..here.clone() };
        self.first_of(path, [1.0, 0.0].map(run)).map(|_| ())
    }

    fn remove_items(&mut self, path: &[usize]) -> Option<()> {
        let length = |this: &Self| part(&this.tree, path).parts.len();
        let mut run = length(self);
        while run > 0 {
            // In a long sequence it is mostly the length that matters, so a few tries tell.
            let (mut end, mut failures) = (length(self), 0);
            while end >= run && (failures < MOST_FAILURES || length(self) <= 2 * LONGEST_VARIED) {
                let stretch = end - run..end;
                let is_removed = self.attempt(|tree| _ = part_mut(tree, path).parts.drain(stretch))?
                    || end > run && self.merge(path, end - run - 1..end)?;
                end -= if is_removed || run > 2 { run } else { 1 };
                failures = if is_removed { 0 } else { failures + 1 };
            }
            run = if run == 3 { 2 } else { run / 2 };
        }
        Some(())
    }

    /// Several amounts often do what one does: their sum. It takes the place of the first.
    fn merge(&mut self, path: &[usize], items: std::ops::Range<usize>) -> Option<bool> {
        let amounts: Option<Vec<_>> = items.clone().map(|at| self.amount(&[path, &[at]].concat())).collect();
        let Some(amounts) = amounts else { return Some(false) };
        let sum =
            self.grammar.number(part(&self.tree, &amounts[0].0).symbol, amounts.iter().map(|amount| amount.1).sum());
        self.attempt(|tree| {
            *part_mut(tree, &amounts[0].0) = sum;
            part_mut(tree, path).parts.drain(items.start + 1..items.end);
        })
    }

    /// The way to the last number within a part, and its value. Characters are no amounts.
    fn amount(&self, path: &[usize]) -> Option<(Path, f64)> {
        let here = part(&self.tree, path);
        match here.number() {
            Some(number) => (!self.grammar.is_character(here.symbol)).then(|| (path.to_vec(), number)),
            None => (0..here.parts.len()).rev().find_map(|at| self.amount(&[path, &[at]].concat())),
        }
    }

    /// `rank` is the natural value: 0 for an input, 1, 2, 3… for the items of a short sequence.
    fn simplify(&mut self, path: &mut Path, rank: u32) -> Option<()> {
        let (grammar, here) = (self.grammar, part(&self.tree, path).clone());
        match grammar.rules[here.symbol] {
            Rule::Number(Primitive::Char) => return self.simplify_character(path, &here, rank),
            Rule::Number(_) => return self.simplify_number(path, &here, rank),
            // A name in a list is "a", "b" or "c" rather than empty.
            Rule::Sequence(Container::Text, item) if rank > 0 && here.parts.len() <= 1 => {
                let name = Tree { parts: vec![grammar.whole(item, letter(rank))], ..here.clone() };
                if self.first_of(path, [name])? {
                    return Some(());
                }
            }
            Rule::Sequence(_, item) if here.parts.len() > LONGEST_VARIED => {
                let is_text = grammar.is_character(item);
                let filler = if is_text || grammar.alternatives(item).is_empty() {
                    self.plainest(item, None)
                } else {
                    here.parts[0].clone()
                };
                self.fill(path, 0..here.parts.len(), &filler)?;
            }
            Rule::Sequence(..) => self.count_up(path)?,
            _ if let Some(Form::Temporal(_)) = grammar.form(&here) => return self.simplify_temporal(path, &here, rank),
            _ => {}
        }
        for at in 0..here.parts.len() {
            let rank = match here.value {
                // Calls are counted method by method.
                Value::Sequence if here.parts.len() <= LONGEST_VARIED => {
                    let is_step = matches!(grammar.form(&here.parts[at]), Some(Form::Step(_)));
                    here.parts[..=at]
                        .iter()
                        .filter(|item| !is_step || grammar.form(item) == grammar.form(&here.parts[at]))
                        .count() as u32
                }
                Value::Sequence => 0,
                // The decimal places of a `BigDecimal`.
                _ if at == 1 && matches!(grammar.form(&here), Some(Form::Digits(_))) => 0,
                _ => rank,
            };
            path.push(at);
            self.simplify(path, rank)?;
            path.pop();
        }
        Some(())
    }

    /// Makes the amounts of a sequence 1, 2, 3…, if need be with the rest of their sum in the last.
    fn count_up(&mut self, path: &[usize]) -> Option<()> {
        let amounts: Option<Vec<_>> =
            (0..part(&self.tree, path).parts.len()).map(|at| self.amount(&[path, &[at]].concat())).collect();
        let (grammar, amounts) = (self.grammar, amounts.unwrap_or_default());
        let rest: f64 = (1..).zip(&amounts).map(|(rank, amount)| amount.1 - f64::from(rank)).sum();
        for rest in [0.0, rest].into_iter().filter(|_| amounts.len() > 2) {
            let counted = |tree: &mut Tree| {
                for (rank, (path, _)) in (1..).zip(&amounts) {
                    let number = part_mut(tree, path);
                    *number =
                        grammar.number(number.symbol, rank as f64 + if rank == amounts.len() { rest } else { 0.0 });
                }
            };
            if self.attempt(counted)? {
                break;
            }
        }
        Some(())
    }

    /// Makes as much of a stretch as it can the same item.
    fn fill(&mut self, path: &[usize], stretch: std::ops::Range<usize>, filler: &Tree) -> Option<()> {
        if !self.attempt(|tree| part_mut(tree, path).parts[stretch.clone()].fill(filler.clone()))? && stretch.len() > 3
        {
            let middle = stretch.start.midpoint(stretch.end);
            self.fill(path, stretch.start..middle, filler)?;
            self.fill(path, middle..stretch.end, filler)?;
        }
        Some(())
    }

    /// Tries each value for this number alone and, if it is plainer, for all that equal it together.
    fn first_number(&mut self, path: &[usize], values: impl IntoIterator<Item = Tree>) -> Option<bool> {
        let old = part(&self.tree, path).clone();
        let is_repeated = self.tree.all().into_iter().filter(|&part| *part == old).count() > 1;
        for new in values {
            let everywhere = |tree: &mut Tree| {
                each_number(tree, &|each| {
                    if *each == old {
                        each.clone_from(&new)
                    }
                })
            };
            let is_plainer = oddness(self.grammar, &new) < oddness(self.grammar, &old);
            if self.first_of(path, [new.clone()])? || is_repeated && is_plainer && self.attempt(everywhere)? {
                return Some(true);
            }
        }
        Some(false)
    }

    /// A round number of days is no round date, so each coordinate just gets as near to 0 as it can.
    fn simplify_temporal(&mut self, path: &[usize], here: &Tree, rank: u32) -> Option<()> {
        for (at, old) in here.parts.iter().enumerate() {
            let (path, natural) = ([path, &[at]].concat(), if at + 1 == here.parts.len() { rank.into() } else { 0 });
            let near = [natural, 0, 1, -1, 2, -2, 3, -3, 4, 5, 6].map(|value| self.grammar.whole(old.symbol, value));
            if !self.first_of(&path, near)? {
                self.nearest_zero(&path, old, old.number()?)?;
            }
        }
        Some(())
    }

    fn simplify_character(&mut self, path: &[usize], here: &Tree, rank: u32) -> Option<()> {
        let grammar = self.grammar;
        let (old, digit) = (here.number()? as i64, i64::from(b'0') + i64::from(rank.max(1) % 10));
        let usual =
            [letter(rank), b'a'.into(), b'b'.into(), letter(rank) - 32, b'A'.into(), digit, b'1'.into(), b'0'.into()];
        let printable = (32..127).contains(&old).then_some(old);
        let values = usual.into_iter().chain(b"cdeB2345!".map(i64::from)).chain(printable).chain([b' '.into()]);
        self.first_number(path, values.map(|value| grammar.whole(here.symbol, value))).map(|_| ())
    }

    fn simplify_number(&mut self, path: &[usize], here: &Tree, rank: u32) -> Option<()> {
        let (grammar, old) = (self.grammar, here.number()?);
        let (number, is_real) = (|value: f64| grammar.number(here.symbol, value), matches!(here.value, Value::Real(_)));
        let positive = (u32::from(rank > 0)..=SMALL).map(f64::from);
        let small = [rank.into()].into_iter().chain(positive).chain([0.0, -1.0, -2.0, -3.0]);
        if self.first_number(path, small.chain([0.5, 1.5, 0.1].into_iter().filter(|_| is_real)).map(number))? {
            return Some(());
        }
        // The rest of a sum goes to its last amount.
        if let Some((last, its)) = self.amount(&path[..1]).filter(|(last, _)| rank > 0 && last != path) {
            let rest = grammar.number(part(&self.tree, &last).symbol, its + old - f64::from(rank));
            if self.attempt(|tree| (*part_mut(tree, path), *part_mut(tree, &last)) = (number(rank.into()), rest))? {
                return Some(());
            }
        }
        // Fewer digits come before a smaller size, and among those of as many digits the smallest is taken.
        let size = if old.is_finite() { old.abs() } else { 1e18 };
        let exponents = if is_real { -9 } else { 1 }..=18;
        let round =
            exponents.flat_map(|exponent| [1.0, 2.0, 5.0].map(|digit| rounded(digit * power_of_ten(exponent), 1)));
        let (mut large, tiny): (Vec<_>, Vec<_>) = round.partition(|&round| round >= 1.0);
        large.retain(|&round| round <= size * if old < 0.0 { 20.0 } else { 2.0 });
        let fractions = tiny.into_iter().rev().filter(|&round| round >= size / 2.0);
        let round: Vec<_> = large.into_iter().chain(fractions).collect();
        let negative = round.iter().map(|round| -round).filter(|_| old < 0.0);
        if self.first_number(path, round.iter().copied().chain(negative).map(number))? {
            return Some(());
        }
        let nearest = self.nearest_zero(path, here, old)?;
        for digits in 1..if is_real { 17 } else { 19 } {
            let (middle, unit) = (rounded(nearest, digits), last_place(nearest, digits));
            let around =
                [middle, middle + unit, middle - unit, rounded(old, digits)].map(|value| rounded(value, digits));
            if self.first_number(path, around.into_iter().filter(|value| value.is_finite()).map(number))? {
                break;
            }
        }
        Some(())
    }

    /// Halves the way from 0 to a number that will do, and takes the nearest that was found to.
    fn nearest_zero(&mut self, path: &[usize], here: &Tree, mut far: f64) -> Option<f64> {
        let mut near = 0.0_f64;
        for _ in 0..if far.is_finite() { 24 } else { 0 } {
            let middle = self.grammar.number(here.symbol, near.midpoint(far));
            let value = middle.number()?;
            if value == near || value == far {
                break;
            }
            *(if self.first_of(path, [middle])? { &mut far } else { &mut near }) = value;
        }
        Some(far)
    }
}

/// Small positive numbers come first; of characters small letters, then capitals, digits and signs.
fn oddness(grammar: &Grammar, number: &Tree) -> f64 {
    match number.number().unwrap_or_default() {
        unit if grammar.is_character(number.symbol) => {
            let sorts = [97.0..123.0, 65.0..91.0, 49.0..58.0, 48.0..49.0, 33.0..127.0];
            unit + 1e5 * sorts.iter().position(|sort| sort.contains(&unit)).unwrap_or(sorts.len()) as f64
        }
        value => value.to_string().len() as f64 - 1.0 / (2.0 + (value - 0.75).abs()),
    }
}

/// The worth of the last of so many significant digits.
fn last_place(value: f64, digits: usize) -> f64 {
    power_of_ten(leading_exponent(value) + 1 - digits as i32)
}

/// `a` for 0 and 1, then `b`, `c`….
fn letter(rank: u32) -> i64 {
    i64::from(b'a') + i64::from(rank.saturating_sub(1) % 26)
}

/// Whether a person might write this value in a test: no control character, no extreme, no long fraction, no large
/// negative number in a long list, no call that fails.
pub fn is_plain(datum: &Datum) -> bool {
    use partwise_java::arithmetic::{double, float};
    let is_printable = |unit: u64| (32..127).contains(&unit);
    let is_round = |value: f64, text: String| value == 0.0 || (1e-4..1e7).contains(&value.abs()) && text.len() <= 8;
    !datum.any(&|part| match *part {
        Datum::String(ref units) => !units.iter().all(|&unit| is_printable(unit.into())),
        Datum::Primitive(Primitive::Char, unit) => !is_printable(unit),
        Datum::Primitive(Primitive::Double, word) => !is_round(double(word), double(word).to_string()),
        Datum::Primitive(Primitive::Float, word) => !is_round(float(word).into(), float(word).to_string()),
        Datum::Array(_, ref items) | Datum::List(ref items) if items.len() > 3 => {
            items.iter().any(|item| matches!(*item, Datum::Primitive(Primitive::Int, word) if (word as i64) < -99))
        }
        Datum::Changed(_, ref steps) => steps.iter().any(|step| step.may_throw),
        Datum::Primitive(_, word) => (word as i64).unsigned_abs() > 999_999,
        _ => false,
    })
}
