//! The comparisons that a solution of the SAT solver rests on, as linear constraints.
//!
//! Only what makes the goal true is followed: one false operand of a false conjunction, the chosen side of a choice.
//! Division by a constant and wrapping are linear with one more unknown. Other operations count as unknowns in their
//! range, so a contradiction is real while a solution must still be tried.

use super::linear::{Constraint, Sign};
use super::model::Model;
use super::terms::{Bool, Int, Node, Terms};
use super::words::Circuit;
use crate::groups::Groups;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub struct Implicant {
    /// Statements that hold in the solution. Constraints name their premises by position here.
    pub premises: Vec<Bool>,
    constraints: Vec<Constraint>,
    /// The nodes that were followed, in ascending order.
    pub nodes: Vec<u32>,
    /// The unknown for "how many times the modulus goes into the term".
    multiples: FxHashMap<(Int, i128), u32>,
}

impl Implicant {
    pub fn of(terms: &Terms, circuit: &Circuit, goal: &[Bool], sides: &FxHashMap<u32, [Bool; 2]>) -> Self {
        let mut implicant = Self::default();
        let (mut pending, mut seen): (Vec<_>, _) =
            (goal.iter().map(|part| part.node()).collect(), FxHashSet::default());
        let actual = |statement: Bool| statement.is(circuit.holds(statement));
        while let Some(index) = pending.pop() {
            if !seen.insert(index) {
                continue;
            }
            let (node, this) = (terms.node(index), Int(index));
            match *node {
                Node::And(a, b) if !circuit.holds(Bool::of(index)) => {
                    let use_second = circuit.holds(a) || (!circuit.holds(b) && seen.contains(&b.node()));
                    pending.push(if use_second { b } else { a }.node());
                    continue;
                }
                Node::Choice(condition, then, otherwise) => {
                    let chosen = if circuit.holds(condition) { then } else { otherwise };
                    implicant.add(terms, &[(this, 1), (chosen, -1)], 0, Sign::Zero, Some(actual(condition)));
                    pending.extend([condition.node(), chosen.0]);
                    continue;
                }
                Node::AtMost(form, limit) => {
                    let fact = actual(Bool::of(index));
                    let (factor, constant) = if fact.is_negated() { (-1, limit + 1) } else { (1, -limit) };
                    implicant.add(terms, &[(form, factor)], constant, Sign::NotPositive, Some(fact));
                }
                Node::Equals(form, value) => {
                    let fact = actual(Bool::of(index));
                    match sides.get(&index).filter(|_| fact.is_negated()) {
                        Some(&[below, above]) => pending.push(if circuit.holds(below) { below } else { above }.node()),
                        None => {
                            let sign = if fact.is_negated() { Sign::NotZero } else { Sign::Zero };
                            implicant.add(terms, &[(form, 1)], -value, sign, Some(fact));
                        }
                    }
                }
                Node::True | Node::Flag | Node::And(..) | Node::Sum(..) => {}
                _ => implicant.define(terms, this),
            }
            node.operands(|operand| pending.push(operand));
        }
        implicant.nodes = seen.into_iter().collect();
        implicant.nodes.sort_unstable();
        implicant
    }

    /// Whether every comparison that was followed comes out under `model` as it does in the solution.
    pub fn agrees_with(&self, terms: &Terms, circuit: &Circuit, model: &Model) -> bool {
        let (mut values, mut operands) = (FxHashMap::default(), Vec::new());
        self.nodes.iter().all(|&index| {
            let node = terms.node(index);
            operands.clear();
            node.operands(|operand| operands.push(values.get(&operand).copied().unwrap_or(0)));
            let mut operands = operands.iter().copied();
            let claimed = node.is_boolean().then(|| circuit.holds(Bool::of(index)).into());
            let value = match node {
                Node::Variable => model.free(terms, index),
                Node::Flag | Node::And(..) => claimed.unwrap_or(0),
                _ => node.evaluate(|| operands.next().unwrap_or(0)),
            };
            values.insert(index, value);
            claimed.is_none_or(|claimed| claimed == value)
        })
    }

    fn add(&mut self, terms: &Terms, addends: &[(Int, i128)], constant: i128, sign: Sign, premise: Option<Bool>) {
        let (parts, constant) = terms.collect(addends, constant);
        let premises = premise.iter().map(|_| self.premises.len() as u32).collect();
        self.premises.extend(premise);
        let parts = parts.into_iter().map(|(part, factor)| (part.0, factor)).collect();
        self.constraints.push(Constraint { parts, constant, sign, premises });
    }

    /// Says that the addends come to `modulus` times the multiple in `x`.
    fn add_reduced(&mut self, terms: &Terms, addends: &[(Int, i128)], x: Int, modulus: i128) {
        let fresh = u32::MAX - self.multiples.len() as u32;
        let multiple = *self.multiples.entry((x, modulus)).or_insert(fresh);
        self.add(terms, addends, 0, Sign::Zero, None);
        if let Some(equation) = self.constraints.last_mut() {
            equation.parts.push((multiple, -modulus));
        }
    }

    /// What is always true of a variable or an operation.
    fn define(&mut self, terms: &Terms, this: Int) {
        let (least, greatest) = terms.range(this);
        self.add(terms, &[(this, -1)], least, Sign::NotPositive, None);
        self.add(terms, &[(this, 1)], -greatest, Sign::NotPositive, None);
        match *terms.node(this.0) {
            Node::Wrap(x, bits) => self.add_reduced(terms, &[(x, 1), (this, -1)], x, 1 << bits),
            Node::Modulo(x, divisor) => match terms.constant(divisor) {
                Some(modulus) => self.add_reduced(terms, &[(x, 1), (this, -1)], x, modulus),
                None => self.add(terms, &[(this, 1), (divisor, -1)], 1, Sign::NotPositive, None),
            },
            Node::Quotient(x, divisor) => {
                if let Some(modulus) = terms.constant(divisor) {
                    self.add(terms, &[(this, modulus), (x, -1)], 0, Sign::NotPositive, None);
                    self.add(terms, &[(x, 1), (this, -modulus)], 1 - modulus, Sign::NotPositive, None);
                }
            }
            _ => {}
        }
    }

    /// The constraints, in groups that share no unknown.
    pub fn systems(&mut self) -> Vec<Vec<Constraint>> {
        let unknowns = self.constraints.iter().map(|constraint| constraint.parts.iter().map(|part| part.0));
        Groups::by_shared_keys(unknowns).distribute(std::mem::take(&mut self.constraints))
    }
}
