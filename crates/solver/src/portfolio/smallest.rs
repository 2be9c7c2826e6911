//! Makes a solution small and natural. The result depends on the goal alone, not on the solution that it starts from,
//! so values stay put while other things are edited.
//!
//! First the shape: not null, then short. Then all numbers together get the tightest of a few bounds, and last each
//! gets its best value in turn: 0, 1, -1, 2, …; for an element 1, 2, 3, …; for a character a, b, c, ….

use super::Goal;
use super::instance::Instance;
use crate::decimal::leading_exponent;
use crate::logic::{Answer, Bool, Budget, Cone, Int, Model, Prover, Terms};
use crate::symbolic::{Form, Input, Real};
use partwise_java::Primitive;

/// The work for making one group of statements small, and for one step of that.
const WORK: u64 = 1_000_000;
const STEP: u64 = 150_000;
const BOUNDS: [i128; 5] = [9, 99, 999, 99_999, 9_999_999];
const LETTERS: [(u8, u8); 5] = [(b'a', b'z'), (b'A', b'Z'), (b'0', b'9'), (b' ', b'~'), (b'\t', b'\n')];

impl Instance {
    /// `model` satisfies the goal's parts and `more`.
    pub(super) fn minimize(&mut self, goal: &Goal, more: &[Bool], model: &Model, budget: &mut Budget) -> Model {
        let terms = &mut self.encoding.terms;
        let wholes = self.encoding.facts.valid.iter().chain(more).chain(&goal.parts);
        let mut statements: Vec<_> = wholes.flat_map(|&statement| terms.split(statement)).collect();
        statements.sort_unstable();
        statements.dedup();
        let mut smallest = Model::default();
        for group in terms.independent(&statements) {
            let group: Vec<_> = group.into_iter().map(|at| statements[at]).collect();
            smallest.adopt(self.smallest.entry(group).or_insert_with_key(|group| {
                let cone = Cone::new(terms, group);
                let (model, prover, fixed) = (model.clone(), Prover::default(), group.clone());
                let mut shrinker = Shrinker {
                    terms,
                    given: group.len(),
                    fixed,
                    cone,
                    model,
                    prover,
                    solving: Budget(WORK),
                    trying: Budget(WORK),
                };
                shrinker.shrink(&self.encoding.inputs);
                budget.spend((WORK - shrinker.solving.0) as usize);
                shrinker.model.restricted(shrinker.terms, &shrinker.cone)
            }));
        }
        smallest
    }
}

struct Shrinker<'a> {
    terms: &'a mut Terms,
    /// The statements and all that has been decided.
    fixed: Vec<Bool>,
    /// How many of those are the statements.
    given: usize,
    cone: Cone,
    model: Model,
    prover: Prover,
    solving: Budget,
    trying: Budget,
}

/// A variable that the statements read, and whether it is an element of a collection.
type Leaf<'a> = (&'a Input, bool);

impl Shrinker<'_> {
    fn shrink(&mut self, inputs: &[Input]) {
        let mut leaves = Vec::new();
        inputs.iter().for_each(|input| self.shape(input, false, &mut leaves));
        let numbers = leaves.iter().filter_map(|(leaf, _)| match leaf {
            Input::Whole(primitive, x) if *primitive != Primitive::Char => Some(*x),
            _ => None,
        });
        let numbers: Vec<_> = numbers.collect();
        for bound in BOUNDS.into_iter().filter(|_| numbers.len() > 1) {
            let small: Vec<_> = numbers.iter().map(|&x| self.terms.within(x, -bound, bound)).collect();
            let small = self.terms.all(small);
            let general = std::mem::replace(&mut self.prover, Prover::confined(&numbers, bound));
            if self.insist(small) {
                break;
            }
            self.prover = general;
        }
        // Elements are all positive, or all letters, if they can be.
        let usual = leaves.iter().filter_map(|&(leaf, is_element)| match *leaf {
            Input::Whole(Primitive::Char, x) => Some(self.terms.within(x, b'a'.into(), b'z'.into())),
            Input::Whole(_, x) if is_element => Some(self.terms.at_least(x, 1)),
            _ => None,
        });
        let usual: Vec<_> = usual.collect();
        let usual = self.terms.all(usual);
        self.insist(usual);
        for (leaf, is_element) in leaves {
            match *leaf {
                Input::Flag(flag) => self.clear(flag),
                Input::Whole(Primitive::Char, x) => {
                    let range = LETTERS.into_iter().find(|&(first, last)| {
                        self.nudge(x, first.into());
                        self.reach(x, first.into(), last.into())
                    });
                    self.least(x, range.map_or(0, |(first, _)| first.into()), 1);
                }
                Input::Whole(_, x) if is_element && self.reach(x, 1, i64::MAX.into()) => self.least(x, 1, 1),
                Input::Whole(_, x) => self.nearest_zero(x),
                Input::Real(_, x) => self.roundest(x, is_element),
                Input::Enum(_, ordinal) => self.least(ordinal, 0, 1),
                _ => {}
            }
        }
    }

    fn shape<'i>(&mut self, input: &'i Input, is_element: bool, leaves: &mut Vec<Leaf<'i>>) {
        match input {
            Input::Nullable(null, inner) => {
                self.clear(*null);
                if !(self.cone.reads_flag(*null) && self.model.holds(self.terms, *null)) {
                    self.shape(inner, is_element, leaves);
                }
            }
            Input::Sequence(form, length, items) => {
                // A name in a list is not empty, if it can be helped.
                if is_element && *form == Form::String && self.cone.reads(*length) {
                    self.reach(*length, 1, i32::MAX.into());
                }
                let count = self.choose_least(*length).unwrap_or(items.len());
                items.iter().take(count).for_each(|item| self.shape(item, true, leaves));
            }
            Input::OneOf(selector, options) => {
                let chosen = self.choose_least(*selector);
                let options = options.iter().enumerate().filter(|&(at, _)| chosen.is_none_or(|chosen| chosen == at));
                options.for_each(|(_, option)| self.shape(option, is_element, leaves));
            }
            Input::Entry(parts) => parts.iter().for_each(|part| self.shape(part, true, leaves)),
            Input::Copied(is_copy, _, text) => {
                self.clear(*is_copy);
                self.shape(text, is_element, leaves);
            }
            Input::Call(_, arguments) => {
                for argument in arguments {
                    // The smallest tree has no branches, unless the goal asks for them.
                    if let Input::Nullable(null, inner) = argument
                        && matches!(**inner, Input::OneOf(..) | Input::Missing)
                    {
                        self.clear(!*null);
                    }
                    self.shape(argument, is_element, leaves);
                }
            }
            // Seconds and their fractions are left out, if they can be.
            Input::Temporal(temporal, parts) => {
                let (fine, coarse) = parts.split_at(temporal.kind.fine_coordinates());
                for part in fine {
                    if let Input::Whole(_, x) = *part
                        && self.cone.reads(x)
                    {
                        self.reach(x, 0, 0);
                    }
                    self.shape(part, false, leaves);
                }
                coarse.iter().for_each(|part| self.shape(part, is_element, leaves));
            }
            Input::Flag(_) | Input::Real(..) => leaves.push((input, is_element)),
            Input::Whole(_, x) | Input::Enum(_, x) => leaves.extend(self.cone.reads(*x).then_some((input, is_element))),
            Input::Fixed(_) | Input::Missing => {}
        }
    }

    fn choose_least(&mut self, x: Int) -> Option<usize> {
        self.cone.reads(x).then(|| {
            self.descend(0, |this| this.value(x), |terms, limit| terms.at_most(x, limit));
            self.pin(x);
            self.value(x) as usize
        })
    }

    fn value(&self, x: Int) -> i128 {
        self.model.value(self.terms, x)
    }

    /// Finds a solution in which `fact` holds as well.
    fn allows(&mut self, fact: Bool) -> bool {
        if self.model.holds(self.terms, fact) {
            return true;
        }
        self.fixed.push(fact);
        let answer = self.solving.lend(STEP, |budget| self.prover.solve(self.terms, &self.fixed, budget));
        self.fixed.pop();
        let Answer::Possible(model) = answer else { return false };
        self.model = model;
        true
    }

    fn insist(&mut self, fact: Bool) -> bool {
        let allowed = self.allows(fact);
        self.fixed.extend(allowed.then_some(fact));
        allowed
    }

    /// Tries the present solution with one variable changed, which needs no solver. The variable has only been
    /// confined to ranges, so a value within them keeps to all that was decided.
    fn nudge(&mut self, x: Int, value: i128) -> bool {
        if self.trying.is_spent() {
            return false;
        }
        self.trying.spend(self.cone.cost());
        let before = self.value(x);
        self.model.set(x, value);
        let works = self.cone.satisfied(self.terms, &self.model, &self.fixed[..self.given]);
        self.model.set(x, if works { value } else { before });
        works
    }

    fn clear(&mut self, flag: Bool) {
        if self.cone.reads_flag(flag) && !self.insist(!flag) {
            self.fixed.push(flag);
        }
    }

    /// Insists that `x` lies in a range.
    fn reach(&mut self, x: Int, first: i128, last: i128) -> bool {
        let inside = self.terms.within(x, first, last);
        self.insist(inside)
    }

    /// Finds a solution with the least `n` from `low` on for which `fact(n)` can hold. `measure` is the present `n`.
    fn descend(&mut self, mut low: i128, measure: impl Fn(&Self) -> i128, fact: impl Fn(&mut Terms, i128) -> Bool) {
        let start = low;
        for round in 0.. {
            let high = measure(self);
            if high <= low {
                break;
            }
            // Most answers are next to the start, or else there is only one.
            let limit = match round {
                0..3 => low,
                3 => high - 1,
                _ => (low + (low - start).saturating_mul(low - start)).min(low + (high - low) / 2),
            };
            let fact = fact(self.terms, limit);
            if !self.allows(fact) {
                low = limit + 1;
            }
        }
    }

    fn pin(&mut self, x: Int) {
        let fact = self.terms.has_value(x, self.value(x));
        self.fixed.push(fact);
    }

    /// Brings `x * sign`, which is known to be at least `first`, as low as it goes.
    fn least(&mut self, x: Int, first: i128, sign: i128) {
        self.nudge(x, first * sign);
        let signed = self.terms.scale(x, sign);
        self.descend(first, |this| this.value(x) * sign, |terms, limit| terms.at_most(signed, limit));
        self.pin(x);
    }

    fn shrink_size(&mut self, x: Int) -> i128 {
        // Trying is cheap, and still works where the solver would run out.
        let below = self.value(x).abs().min(BOUNDS[0]);
        let (least, greatest) = self.terms.range(x);
        let small = (0..below).flat_map(|size| [size, -size]);
        small.filter(|value| (least..=greatest).contains(value)).any(|value| self.nudge(x, value));
        self.descend(0, |this| this.value(x).abs(), |terms, limit| terms.within(x, -limit, limit));
        let size = self.value(x).abs();
        self.take(x, size);
        size
    }

    fn take(&mut self, x: Int, value: i128) -> bool {
        let fact = self.terms.has_value(x, value);
        fact != Bool::FALSE && (self.nudge(x, value) || self.allows(fact))
    }

    fn nearest_zero(&mut self, x: Int) {
        self.shrink_size(x);
        self.pin(x);
    }

    /// The number nearest to zero that has few decimal places.
    fn roundest(&mut self, x: Real, is_element: bool) {
        self.clear(x.nan);
        if self.cone.reads(x.key) {
            let usual: &[f64] = if is_element { &[1.0, 2.0, 0.0, -1.0] } else { &[0.0, 1.0, -1.0] };
            if !usual.iter().any(|&value| self.take(x.key, x.scale.key(value))) {
                let least = x.scale.value(self.shrink_size(x.key));
                let round = round_numbers_from(least).map(|value| x.scale.key(value));
                round.flat_map(|key| [key, -key]).any(|key| self.take(x.key, key));
            }
            self.pin(x.key);
        }
        self.clear(x.minus_zero);
    }
}

/// Numbers at or just above `least`, with ever more digits.
fn round_numbers_from(least: f64) -> impl Iterator<Item = f64> {
    let power = |exponent: i32| format!("1e{exponent}").parse::<f64>().unwrap_or(1.0);
    let magnitude = leading_exponent(least);
    let first = if magnitude >= 7 { magnitude - 1 } else { 0 };
    (first - 24..=first).rev().filter(move |_| least.is_finite()).flat_map(move |exponent: i32| {
        let units = (least / power(exponent)).floor();
        let candidates =
            [units, units + 1.0, units + 0.5].map(|units| format!("{units}e{exponent}").parse().unwrap_or(least));
        candidates.into_iter().filter(move |&value| value >= least)
    })
}
