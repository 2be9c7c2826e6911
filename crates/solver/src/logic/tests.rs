//! The prover against plain arithmetic, and the proofs that must stay cheap.

use super::integers::wrapped;
use super::*;
use fastrand::Rng;

/// A term with its value for each of a list of inputs, worked out without the term store.
type Tabled<T, V> = (T, Vec<V>);

struct Maker {
    terms: Terms,
    rng: Rng,
    variables: Vec<Tabled<Int, i128>>,
}

fn pointwise<A: Copy, B>(a: &[A], b: &[A], apply: impl Fn(A, A) -> B) -> Vec<B> {
    a.iter().zip(b).map(|(&a, &b)| apply(a, b)).collect()
}

impl Maker {
    fn number(&mut self, depth: u32) -> Tabled<Int, i128> {
        if depth == 0 {
            let (variable, values) = self.variables[self.rng.u8(..2) as usize].clone();
            let constant = self.rng.i128(-9..=9);
            return if self.rng.u8(..3) == 0 {
                (self.terms.int(constant), vec![constant; values.len()])
            } else {
                (variable, values)
            };
        }
        let (shallower, kind) = (self.rng.u32(..depth), self.rng.u8(..14));
        let ((x, xs), (y, ys)) = (self.number(depth - 1), self.number(shallower));
        let terms = &mut self.terms;
        let (zero, one) = (terms.has_value(y, 0), terms.int(1));
        let divisor = terms.choose(zero, one, y);
        let (term, apply): (Int, fn(i128, i128) -> i128) = match kind {
            0 | 1 => (terms.add(x, y), |a, b| a + b),
            2 => (terms.subtract(x, y), |a, b| a - b),
            3 => (terms.multiply(x, y), |a, b| a * b),
            4 => (terms.divide(x, divisor).0, |a, b| a.checked_div(b).unwrap_or(a)),
            5 => (terms.divide(x, divisor).1, |a, b| a.checked_rem(b).unwrap_or(0)),
            6 => (terms.wrap(x, 4), |a, _| wrapped(a, 4)),
            7 => (terms.bitwise(Bitwise::And, x, y), |a, b| a & b),
            8 => (terms.bitwise(Bitwise::Xor, x, y), |a, b| a ^ b),
            9 => (terms.min(x, y), i128::min),
            10 => (terms.max(x, y), i128::max),
            11 => {
                let three = terms.int(3);
                let (quotient, modulo) = terms.floor_divide(x, three);
                (terms.sum(&[(quotient, 2), (modulo, -5)], 1), |a, _| 2 * a.div_euclid(3) - 5 * a.rem_euclid(3) + 1)
            }
            12 => (terms.bitwise(Bitwise::Or, x, y), |a, b| a | b),
            _ => {
                let (condition, holds) = self.statement(shallower);
                let values = (0..xs.len()).map(|at| if holds[at] { xs[at] } else { ys[at] }).collect();
                return (self.terms.choose(condition, x, y), values);
            }
        };
        (term, pointwise(&xs, &ys, apply))
    }

    fn statement(&mut self, depth: u32) -> Tabled<Bool, bool> {
        if depth > 0 && self.rng.bool() {
            let ((a, first), (b, second)) = (self.statement(depth - 1), self.statement(depth - 1));
            return match self.rng.u8(..3) {
                0 => (self.terms.and(a, !b), pointwise(&first, &second, |a, b| a && !b)),
                1 => (self.terms.or(a, b), pointwise(&first, &second, |a, b| a || b)),
                _ => (self.terms.xor(a, b), pointwise(&first, &second, |a, b| a != b)),
            };
        }
        let ((x, xs), (y, ys)) = (self.number(depth), self.number(depth / 2));
        match self.rng.bool() {
            true => (self.terms.less(x, y), pointwise(&xs, &ys, |a, b| a < b)),
            false => (self.terms.equal(x, y), pointwise(&xs, &ys, |a, b| a == b)),
        }
    }
}

#[test]
fn answers_agree_with_trying_every_input() {
    let inputs: Vec<[i128; 2]> = (-7..=8).flat_map(|x| (-7..=8).map(move |y| [x, y])).collect();
    for seed in 0..1500 {
        let mut terms = Terms::default();
        // Wide variables that are held to the small range take the linear route; narrow ones go straight to circuits.
        let variables = [seed % 3 > 0, seed % 3 > 1]
            .map(|wide| if wide { terms.variable(-300, 300) } else { terms.variable(-7, 8) });
        let mut goal: Vec<_> = variables.iter().map(|&variable| terms.within(variable, -7, 8)).collect();
        let tabled = (0..2).map(|at| (variables[at], inputs.iter().map(|input| input[at]).collect())).collect();
        let mut maker = Maker { terms, rng: Rng::with_seed(seed), variables: tabled };
        let (mut prover, mut remaining) = (Prover::default(), vec![true; inputs.len()]);
        for _ in 0..3 {
            let (statement, holds) = maker.statement(3);
            goal.push(statement);
            remaining = pointwise(&remaining, &holds, |a, b| a && b);
            match prover.solve(&mut maker.terms, &goal, &mut Budget(100_000_000)) {
                Answer::Possible(model) => {
                    let found = variables.map(|variable| model.value(&maker.terms, variable));
                    assert!(remaining[inputs.iter().position(|input| *input == found).unwrap()], "seed {seed}");
                }
                Answer::Impossible(core) => {
                    assert!(!remaining.contains(&true), "seed {seed}");
                    let again = Prover::default().solve(&mut maker.terms, &core, &mut Budget(100_000_000));
                    assert!(matches!(again, Answer::Impossible(_)), "seed {seed}");
                }
                Answer::Unknown => panic!("seed {seed}"),
            }
        }
    }
}

#[test]
fn what_is_said_of_products_is_true() {
    let mut checked = 0;
    for seed in 0..300 {
        let mut terms = Terms::default();
        let variables = [(); 2].map(|()| terms.variable(-300, 300));
        let mut maker =
            Maker { terms, rng: Rng::with_seed(seed), variables: variables.map(|x| (x, Vec::new())).into() };
        let statement = maker.statement(3).0;
        let Some(lemmas) = products::lemmas(&mut maker.terms, &[statement]) else { continue };
        let (mut cone, mut model) = (Cone::new(&maker.terms, &lemmas), Model::default());
        for _ in 0..50 {
            variables.iter().for_each(|&variable| model.set(variable, maker.rng.i128(-6..=6)));
            assert!(cone.satisfied(&maker.terms, &model, &lemmas), "seed {seed}");
        }
        checked += 1;
    }
    assert!(checked > 50, "{checked}");
}

fn cheaply(goal: impl FnOnce(&mut Terms, [Int; 3]) -> Vec<Bool>) -> Answer {
    let mut terms = Terms::default();
    let ints = [(); 3].map(|()| terms.variable(i32::MIN.into(), i32::MAX.into()));
    let goal = goal(&mut terms, ints);
    Prover::default().solve(&mut terms, &goal, &mut Budget(20_000))
}

#[test]
fn the_sides_of_a_triangle_are_positive() {
    let answer = cheaply(|terms, [a, b, c]| {
        let sums = [(a, b, c), (b, c, a), (a, c, b)].map(|(x, y, z)| terms.sum(&[(x, 1), (y, 1), (z, -1)], 0));
        let mut goal = sums.map(|sum| terms.at_least(sum, 1)).to_vec();
        goal.push(terms.at_most(b, 0));
        goal
    });
    assert!(matches!(answer, Answer::Impossible(_)));
}

#[test]
fn a_multiple_of_400_is_a_multiple_of_100() {
    let answer = cheaply(|terms, [year, ..]| {
        let [by_400, by_100] = [400, 100].map(|divisor| {
            let divisor = terms.int(divisor);
            let remainder = terms.divide(year, divisor).1;
            terms.has_value(remainder, 0)
        });
        vec![by_400, !by_100]
    });
    assert!(matches!(answer, Answer::Impossible(_)));
}

#[test]
fn two_linear_equations_are_solved() {
    let answer = cheaply(|terms, [x, y, _]| {
        let (first, second) = (terms.sum(&[(x, 37), (y, 11)], 0), terms.sum(&[(x, 5), (y, -13)], 0));
        vec![terms.has_value(first, 37 * 123_456 - 11 * 7_890), terms.has_value(second, 5 * 123_456 + 13 * 7_890)]
    });
    assert!(matches!(answer, Answer::Possible(_)));
}
