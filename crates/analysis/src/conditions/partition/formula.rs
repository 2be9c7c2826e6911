//! A statement about the blocks that an input is in, for the solver and for the search alike.

use super::{Cell, Classifier, Domain, Membership};
use partwise_java::{Datum, MethodId};
use partwise_solver::Goal;
use partwise_solver::logic::Bool;
use partwise_solver::search::{Distance, Evaluator};
use partwise_solver::symbolic::{ConditionFormula, Encoding};
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Formula {
    /// The input is in the block, or with `false` outside it.
    In(Cell, bool),
    All(Vec<Formula>),
    Any(Vec<Formula>),
    /// It is in at least two of these blocks.
    Two(Vec<Cell>),
}

impl Formula {
    /// The input is in each of these blocks.
    pub fn inside(cells: &[Cell]) -> Formula {
        Formula::All(cells.iter().map(|&cell| Formula::In(cell, true)).collect())
    }

    /// It is in each block marked true, and in none marked false.
    pub fn of(wanted: &[(Cell, bool)]) -> Formula {
        Formula::All(wanted.iter().map(|&(cell, inside)| Formula::In(cell, inside)).collect())
    }

    pub(super) fn cells(&self) -> Vec<Cell> {
        match self {
            Formula::In(cell, _) => vec![*cell],
            Formula::All(parts) | Formula::Any(parts) => parts.iter().flat_map(Formula::cells).collect(),
            Formula::Two(cells) => cells.clone(),
        }
    }

    fn holds(&self, domain: &Domain, encoding: &mut Encoding) -> Bool {
        match self {
            Formula::In(cell, inside) => domain.truth(encoding, *cell).holds.is(*inside),
            Formula::All(parts) | Formula::Any(parts) => {
                let parts: Vec<_> = parts.iter().map(|part| part.holds(domain, encoding)).collect();
                if matches!(self, Formula::All(_)) { encoding.terms.all(parts) } else { encoding.terms.any(parts) }
            }
            Formula::Two(cells) => {
                let step = |(one, two): (Bool, Bool), &cell: &Cell| {
                    let next = domain.truth(encoding, cell).holds;
                    let second = encoding.terms.and(one, next);
                    (encoding.terms.or(one, next), encoding.terms.or(two, second))
                };
                cells.iter().fold((Bool::FALSE, Bool::FALSE), step).1
            }
        }
    }

    fn distance(&self, of: &mut dyn FnMut(Cell) -> [Distance; 2]) -> Distance {
        match self {
            Formula::In(cell, inside) => of(*cell)[usize::from(*inside)],
            Formula::All(parts) => parts.iter().fold(Distance::ZERO, |all, part| {
                if all.amount == f64::INFINITY { all } else { all.and(part.distance(of)) }
            }),
            Formula::Any(parts) => parts.iter().fold(Distance::INVALID, |any, part| any.or(part.distance(of))),
            Formula::Two(cells) => {
                let mut each: Vec<_> = cells.iter().map(|&cell| of(cell)[1]).chain([Distance::INVALID; 2]).collect();
                each.sort_by(|a, b| a.amount.total_cmp(&b.amount));
                each[0].and(each[1])
            }
        }
    }
}

impl Domain {
    fn truth(&self, encoding: &mut Encoding, (column, block): Cell) -> ConditionFormula {
        let always = ConditionFormula { holds: Bool::TRUE, sure: Bool::TRUE };
        match self.characteristics[column][usize::from(block)] {
            Membership::Label => always,
            Membership::When(condition) => encoding.condition(condition),
            Membership::Otherwise => self.conditions(column).fold(always, |none, condition| {
                let other = encoding.condition(condition);
                ConditionFormula {
                    holds: encoding.terms.and(none.holds, !other.holds),
                    sure: encoding.terms.and(none.sure, other.sure),
                }
            }),
        }
    }

    /// The conditions that a formula depends on, the assumption among them.
    pub(super) fn conditions_in(&self, formula: &Formula) -> Vec<MethodId> {
        let of_cell = |(column, block): Cell| match self.characteristics[column][usize::from(block)] {
            Membership::Label => Vec::new(),
            Membership::When(condition) => vec![condition],
            Membership::Otherwise => self.conditions(column).collect(),
        };
        Vec::from_iter(BTreeSet::from_iter(formula.cells().into_iter().flat_map(of_cell).chain(self.assume)))
    }

    /// The goal's parts are those of a conjunction, and last the assumption.
    pub(super) fn goal(&self, encoding: &mut Encoding, formula: &Formula) -> Goal {
        let parts = if let Formula::All(parts) = formula { &parts[..] } else { std::slice::from_ref(formula) };
        let mut parts: Vec<_> = parts.iter().map(|part| part.holds(self, encoding)).collect();
        parts.extend(self.assume.map(|assume| encoding.condition(assume).holds));
        let sure: Vec<_> = self.conditions_in(formula).into_iter().map(|each| encoding.condition(each).sure).collect();
        Goal { parts, sure: encoding.terms.all(sure) }
    }

    /// How far an input is from being one of the domain for which a formula holds.
    pub(super) fn distance(
        &self,
        classifier: &mut Classifier,
        formula: &Formula,
        input: &[Datum],
        evaluator: &mut Evaluator,
    ) -> Distance {
        let assumed =
            self.assume.map_or(Distance::ZERO, |assume| evaluator.condition(&mut classifier.machine, assume, input)[1]);
        // Outside the domain the blocks' conditions may well run for ever.
        if assumed.amount > 0.0 {
            return assumed.and(Distance::of(1e6));
        }
        let mut known: Vec<(Cell, _)> = Vec::new();
        formula.distance(&mut |cell| match known.iter().find(|known| known.0 == cell) {
            Some(known) => known.1,
            None => {
                known.push((cell, classifier.distances(cell, input, evaluator)));
                known[known.len() - 1].1
            }
        })
    }
}
