//! Where one block ends and the next begins, along a number or a length.
//!
//! The input of each block, the constants in the conditions and the ends of the range are classified by the
//! interpreter. Between two neighbours that differ, bisection finds the step.

use super::classifier::ALL_STEPS;
use super::quantity::last_before_change;
use super::{Classifier, Formula, InputFinder, Quantity};
use partwise_java::Datum;
use partwise_java::ir::{BinaryOp, Instr, Kind};
use partwise_solver::logic::Budget;
use partwise_solver::search::Literals;
use std::collections::BTreeSet;

const MOST_BOUNDARIES: usize = 60;

/// Positions along the measure; see [`Quantity::value`].
#[derive(Clone, Debug, PartialEq)]
pub struct Boundaries {
    pub measure: Quantity,
    /// The input that is moved along the measure.
    pub base: Vec<Datum>,
    /// Both sides of each boundary.
    pub two_value: Vec<i128>,
    /// Each of those with both its neighbours, as ISTQB 4.0 counts.
    pub three_value: Vec<i128>,
    /// Of each boundary the side that the conditions name, with both its neighbours.
    pub three_per_boundary: Vec<i128>,
    /// The blocks that each of `three_value` is in.
    pub blocks: Vec<Vec<u16>>,
}

impl InputFinder {
    /// Blocks such as "even" and "odd" alternate and have no boundaries.
    fn alternates(&self, column: usize) -> bool {
        let program = &self.domain.program;
        let methods = self.domain.conditions(column).flat_map(|condition| program.reachable(condition));
        let mut code = methods.flat_map(|method| &program.method(method).body.code);
        code.any(|instr| match instr {
            Instr::Binary { op: BinaryOp::Rem | BinaryOp::And, kind, .. } => *kind != Kind::Boolean,
            _ => false,
        })
    }

    pub fn boundaries(&mut self, column: usize, budget: &mut Budget) -> Vec<Boundaries> {
        if self.alternates(column) {
            return Vec::new();
        }
        let domain = self.domain.clone();
        let share = budget.0 / domain.meaningful(column).count().max(1) as u64;
        let input_of = |cell| budget.lend(share, |budget| self.find(&Formula::inside(&[cell]), budget)).found();
        let bases: Vec<_> = domain.meaningful(column).filter_map(input_of).collect();
        let literals = Literals::of(&domain.program, domain.conditions(column));
        let constants: Vec<_> = literals.numbers.iter().flat_map(|&size| [size, -size]).collect();
        let read = domain.read_by(column);
        let measures = domain.measures().into_iter().filter(|measure| read.contains(&(measure.input as u32)));
        let along = |measure: Quantity| {
            let named: BTreeSet<_> = constants.iter().map(|&constant| measure.position_of(constant)).collect();
            let seeds: Vec<_> = bases.iter().filter_map(|base| measure.position(base)).collect();
            let usable = bases.iter().filter(|base| measure.position(base).is_some()).take(4);
            let each = usable.filter_map(|base| {
                Line { classifier: Classifier::new(&domain), column, measure: &measure, base }
                    .boundaries(&named, &seeds)
            });
            each.min_by_key(|boundaries| std::cmp::Reverse(boundaries.two_value.len()))
        };
        measures.filter_map(along).collect()
    }
}

/// The inputs that differ from one in a single measure.
struct Line<'a> {
    classifier: Classifier<'a>,
    column: usize,
    measure: &'a Quantity,
    base: &'a [Datum],
}

impl Line<'_> {
    /// `None` outside the domain.
    fn blocks_at(&mut self, position: i128) -> Option<Vec<u16>> {
        let (least, greatest) = self.measure.range();
        let input = (least..=greatest).contains(&position).then(|| self.measure.moved(self.base, position))?;
        self.classifier.is_inside(&input).then(|| self.classifier.blocks(self.column, &input)).flatten()
    }

    fn boundaries(mut self, named: &BTreeSet<i128>, seeds: &[i128]) -> Option<Boundaries> {
        let (least, greatest) = self.measure.range();
        let near = named.iter().chain(seeds).flat_map(|&at| [at.saturating_sub(1), at, at.saturating_add(1)]);
        let probes: BTreeSet<_> = near.chain([least, greatest]).map(|at| at.clamp(least, greatest)).collect();
        let (mut from, mut lower_sides) = (least, Vec::new());
        let mut current = self.blocks_at(from);
        for probe in probes {
            while self.blocks_at(probe) != current {
                let last = last_before_change(from, probe, |at| self.blocks_at(at) == current);
                let next = self.blocks_at(last + 1);
                lower_sides.extend((current.is_some() && next.is_some()).then_some(last));
                (from, current) = (last + 1, next);
                if lower_sides.len() > MOST_BOUNDARIES || self.classifier.steps > ALL_STEPS {
                    return None;
                }
            }
            from = probe;
        }
        let mut listed = |around: &dyn Fn(i128) -> std::ops::RangeInclusive<i128>| {
            let all: BTreeSet<_> = lower_sides.iter().flat_map(|&low| around(low)).collect();
            all.into_iter().filter(|&at| self.blocks_at(at).is_some()).collect::<Vec<_>>()
        };
        let (two_value, three_value) = (listed(&|low| low..=low + 1), listed(&|low| low - 1..=low + 2));
        let three_per_boundary = listed(&|low| {
            if named.contains(&low) && !named.contains(&(low + 1)) { low - 1..=low + 1 } else { low..=low + 2 }
        });
        let blocks = three_value.iter().map(|&at| self.blocks_at(at).unwrap_or_default()).collect();
        let (measure, base) = (self.measure.clone(), self.base.to_vec());
        (!two_value.is_empty()).then_some(Boundaries {
            measure,
            base,
            two_value,
            three_value,
            three_per_boundary,
            blocks,
        })
    }
}
