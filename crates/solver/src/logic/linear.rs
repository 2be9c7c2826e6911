//! Decides a conjunction of linear constraints over the integers, or gives up.
//!
//! Equations are solved exactly, by substitution and Euclid's algorithm. Inequalities go through Fourier-Motzkin
//! elimination with rounding, which is exact while each eliminated unknown has the coefficient 1 on one side (Pugh's
//! Omega test, without its dark shadow). Every derived constraint remembers what it came from.

use super::Budget;
use super::integers::gcd;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Zero,
    NotZero,
    NotPositive,
}

/// The sum of the parts and the constant has the sign.
#[derive(Clone, Debug)]
pub struct Constraint {
    /// Unknowns in ascending order, with their coefficients.
    pub parts: Vec<(u32, i128)>,
    pub constant: i128,
    pub sign: Sign,
    /// The caller's numbers for the premises, in ascending order.
    pub premises: Vec<u32>,
}

pub enum Outcome {
    Solved(BTreeMap<u32, i128>),
    /// These premises contradict each other.
    Contradiction(Vec<u32>),
    /// A "not zero" from these premises is in the way: it should be decided as "below" or "above".
    Blocked(Vec<u32>),
    GaveUp,
}

/// The most constraints that eliminating one unknown may add.
const MOST_DERIVED: usize = 400;

impl Constraint {
    fn coefficient(&self, unknown: u32) -> i128 {
        self.parts.binary_search_by_key(&unknown, |part| part.0).map_or(0, |index| self.parts[index].1)
    }

    /// `self * scale + other * factor`, for a positive scale.
    fn combine(&self, scale: i128, other: &Constraint, factor: i128) -> Result<Constraint, Outcome> {
        let mix = |a: i128, b: i128| {
            let sum = a.checked_mul(scale).zip(b.checked_mul(factor)).and_then(|(a, b)| a.checked_add(b));
            sum.filter(|&sum| sum != i128::MIN).ok_or(Outcome::GaveUp)
        };
        let unknowns = union(self.parts.iter().chain(&other.parts).map(|part| part.0));
        let mut parts = Vec::with_capacity(unknowns.len());
        for unknown in unknowns {
            let coefficient = mix(self.coefficient(unknown), other.coefficient(unknown))?;
            parts.extend((coefficient != 0).then_some((unknown, coefficient)));
        }
        let premises = union(self.premises.iter().chain(&other.premises).copied());
        Ok(Constraint { parts, constant: mix(self.constant, other.constant)?, sign: self.sign, premises })
    }

    /// Divides by the common factor. `None` if the constraint always holds.
    fn reduced(mut self) -> Result<Option<Constraint>, Outcome> {
        let factor = self.parts.iter().fold(0, |common, part| if common == 1 { 1 } else { gcd(common, part.1) });
        let can_be_zero = if factor == 0 { self.constant == 0 } else { self.constant % factor == 0 };
        let settled = match self.sign {
            Sign::NotPositive => (factor == 0).then_some(self.constant <= 0),
            sign => (factor == 0 || !can_be_zero).then_some(can_be_zero == (sign == Sign::Zero)),
        };
        match settled {
            Some(true) => Ok(None),
            Some(false) => Err(Outcome::Contradiction(self.premises)),
            None => {
                if factor > 1 {
                    self.parts.iter_mut().for_each(|part| part.1 /= factor);
                    self.constant = -(-self.constant).div_euclid(factor);
                }
                Ok(Some(self))
            }
        }
    }

    /// The sum without one unknown's part.
    fn rest(&self, without: u32, values: &BTreeMap<u32, i128>) -> Result<i128, Outcome> {
        let mut others = self.parts.iter().filter(|part| part.0 != without);
        let add = |sum: i128, &(unknown, factor): &(u32, i128)| {
            sum.checked_add(values.get(&unknown).unwrap_or(&0).checked_mul(factor)?)
        };
        others.try_fold(self.constant, add).ok_or(Outcome::GaveUp)
    }
}

fn union(numbers: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut all: Vec<_> = numbers.collect();
    all.sort_unstable();
    all.dedup();
    all
}

/// How to find an unknown once those that were eliminated after it have values.
enum Step {
    /// The unknown is its present value (zero at first) plus the sum.
    Shift(u32, Constraint),
    Choose(u32, Vec<Constraint>),
}

struct System {
    constraints: Vec<Constraint>,
    steps: Vec<Step>,
}

pub fn solve(constraints: Vec<Constraint>, budget: &mut Budget) -> Outcome {
    let mut system = System { constraints: Vec::new(), steps: Vec::new() };
    let solution = constraints
        .into_iter()
        .try_for_each(|constraint| system.add(constraint))
        .and_then(|()| system.eliminate_all(budget))
        .and_then(|()| system.solution());
    solution.map_or_else(|failure| failure, Outcome::Solved)
}

impl System {
    fn add(&mut self, constraint: Constraint) -> Result<(), Outcome> {
        self.constraints.extend(constraint.reduced()?);
        Ok(())
    }

    fn take_with(&mut self, unknown: u32) -> Vec<Constraint> {
        self.constraints.extract_if(.., |constraint| constraint.coefficient(unknown) != 0).collect()
    }

    fn eliminate_all(&mut self, budget: &mut Budget) -> Result<(), Outcome> {
        while !self.constraints.is_empty() {
            if budget.is_spent() {
                return Err(Outcome::GaveUp);
            }
            let equations = self.constraints.iter().filter(|constraint| constraint.sign == Sign::Zero);
            match equations.min_by_key(|equation| equation.parts.len()) {
                Some(equation) => {
                    budget.spend(10 + self.constraints.len() / 2);
                    self.substitute(equation.clone())?;
                }
                None => {
                    budget.spend(10 + self.constraints.len() * 2);
                    self.drop_weaker();
                    self.eliminate()?;
                }
            }
        }
        Ok(())
    }

    /// Removes an unknown by the equation or, if no coefficient is 1, makes the coefficients smaller.
    fn substitute(&mut self, equation: Constraint) -> Result<(), Outcome> {
        let Some(&(unknown, pivot)) = equation.parts.iter().rev().min_by_key(|part| part.1.abs()) else {
            return Ok(());
        };
        let mut shift = equation;
        shift.parts.iter_mut().for_each(|part| part.1 = -part.1.div_euclid(pivot));
        shift.constant = -shift.constant.div_euclid(pivot);
        if pivot.abs() != 1 {
            // A mere change of variable, which rests on no premise.
            shift.parts.retain(|part| part.0 != unknown && part.1 != 0);
            shift.premises.clear();
        }
        for constraint in self.take_with(unknown) {
            self.add(constraint.combine(1, &shift, constraint.coefficient(unknown))?)?;
        }
        self.steps.push(Step::Shift(unknown, shift));
        Ok(())
    }

    /// Keeps the strongest of the inequalities with the same parts.
    fn drop_weaker(&mut self) {
        let is_bound = |constraint: &Constraint| constraint.sign == Sign::NotPositive;
        self.constraints.sort_by(|a, b| {
            (is_bound(a), &a.parts, b.constant, a.premises.len()).cmp(&(
                is_bound(b),
                &b.parts,
                a.constant,
                b.premises.len(),
            ))
        });
        self.constraints.dedup_by(|next, kept| is_bound(next) && is_bound(kept) && next.parts == kept.parts);
    }

    /// The unknown whose elimination is exact, and otherwise adds the fewest constraints.
    fn cheapest(&self) -> Option<u32> {
        let mut sides: BTreeMap<u32, [(usize, bool); 2]> = BTreeMap::new();
        for constraint in &self.constraints {
            for &(unknown, coefficient) in &constraint.parts {
                let (count, scaled) = &mut sides.entry(unknown).or_default()[usize::from(coefficient > 0)];
                if constraint.sign == Sign::NotPositive {
                    (*count, *scaled) = (*count + 1, *scaled || coefficient.abs() > 1);
                }
            }
        }
        let cost = |[low, high]: [(usize, bool); 2]| (low.1 && high.1, low.1 || high.1, low.0 * high.0);
        sides.into_iter().rev().min_by_key(|&(_, sides)| cost(sides)).map(|(unknown, _)| unknown)
    }

    fn eliminate(&mut self) -> Result<(), Outcome> {
        let unknown = self.cheapest().ok_or(Outcome::GaveUp)?;
        let involved = self.take_with(unknown);
        let bounds = involved.iter().filter(|constraint| constraint.sign == Sign::NotPositive);
        let (upper, lower): (Vec<_>, Vec<_>) = bounds.partition(|bound| bound.coefficient(unknown) > 0);
        if upper.len() * lower.len() > MOST_DERIVED {
            return Err(Outcome::GaveUp);
        }
        for high in &upper {
            for low in &lower {
                let (up, down) = (high.coefficient(unknown), -low.coefficient(unknown));
                let common = gcd(up, down);
                self.add(high.combine(down / common, low, up / common)?)?;
            }
        }
        self.steps.push(Step::Choose(unknown, involved));
        Ok(())
    }

    fn solution(&self) -> Result<BTreeMap<u32, i128>, Outcome> {
        let mut values = BTreeMap::new();
        for step in self.steps.iter().rev() {
            let (unknown, value) = match step {
                Step::Shift(unknown, shift) => {
                    let kept = if shift.coefficient(*unknown) == 0 { *values.get(unknown).unwrap_or(&0) } else { 0 };
                    (*unknown, shift.rest(*unknown, &values)?.checked_add(kept).ok_or(Outcome::GaveUp)?)
                }
                Step::Choose(unknown, constraints) => (*unknown, choose(*unknown, constraints, &values)?),
            };
            values.insert(unknown, value);
        }
        Ok(values)
    }
}

/// A value near zero that the constraints allow.
fn choose(unknown: u32, constraints: &[Constraint], values: &BTreeMap<u32, i128>) -> Result<i128, Outcome> {
    let (mut least, mut greatest, mut taken) = (i128::MIN, i128::MAX, BTreeMap::new());
    for constraint in constraints {
        let (coefficient, rest) = (constraint.coefficient(unknown), constraint.rest(unknown, values)?);
        match constraint.sign {
            Sign::NotPositive if coefficient > 0 => greatest = greatest.min((-rest).div_euclid(coefficient)),
            Sign::NotPositive => least = least.max(-(-rest).div_euclid(-coefficient)),
            _ if rest % coefficient == 0 => _ = taken.insert(-rest / coefficient, &constraint.premises),
            _ => {}
        }
    }
    if least > greatest {
        return Err(Outcome::GaveUp);
    }
    let start = 0.clamp(least, greatest);
    let free = (start..=greatest).chain((least..start).rev()).find(|value| !taken.contains_key(value));
    free.ok_or_else(|| {
        Outcome::Blocked(union(taken.range(least..=greatest).flat_map(|(_, from)| from.iter().copied())))
    })
}
