//! The boundaries of Java conditions: one number or length is moved while the other inputs are held.

use super::classifier::ALL_STEPS;
use super::{Boundaries, Classifier, Crossing, Domain, Formula, InputFinder, Quantity, Scan, is_shared};
use partwise_java::Datum;
use partwise_java::ir::{BinaryOp, Instr, Kind};
use partwise_solver::logic::Budget;
use partwise_solver::search::Literals;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// How many blocks' inputs are moved, beside the base test's.
const MOST_LINES: usize = 4;
const PROBES_IN_CYCLE: i128 = 24;

/// The inputs that differ from one in a single measure.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub measure: Quantity,
    /// The input that is moved along the measure.
    pub base: Vec<Datum>,
    pub boundaries: Boundaries,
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

    /// `base` is the input of the base test. The inputs of the blocks are moved for the boundaries that it misses.
    pub fn boundaries(
        &mut self,
        column: usize,
        base: Option<&[Datum]>,
        invalid: &[bool],
        budget: &mut Budget,
    ) -> Vec<Line> {
        if self.alternates(column) {
            return Vec::new();
        }
        let domain = self.domain.clone();
        let share = budget.0 / domain.meaningful(column).count().max(1) as u64;
        let input_of = |cell| budget.lend(share, |budget| self.find(&Formula::inside(&[cell]), budget)).found();
        let inputs = domain.meaningful(column).filter_map(input_of).map(|input| domain.near(base, column, input));
        let inputs: Vec<_> = inputs.collect();
        let literals = Literals::of(&domain.program, domain.conditions(column));
        let constants: Vec<_> = literals.numbers.iter().flat_map(|&size| [size, -size]).collect();
        let read = domain.read_by(column);
        let measures = domain.measures_for(&[column]).into_iter().filter(|it| read.contains(&(it.input as u32)));
        let temporals = &literals.temporals;
        let walk = |measure| Walk { domain: &domain, column, invalid, constants: &constants, temporals, measure };
        measures.flat_map(|measure| walk(measure).lines(base, &inputs)).collect()
    }
}

impl Domain {
    /// The input with the base's values wherever the characteristic does not look, if the assumption allows that.
    fn near(&self, base: Option<&[Datum]>, column: usize, input: Vec<Datum>) -> Vec<Datum> {
        let Some(base) = base.filter(|base| !base.iter().chain(&input).any(is_shared)) else { return input };
        let mut near = base.to_vec();
        self.read_by(column).into_iter().for_each(|read| near[read as usize].clone_from(&input[read as usize]));
        if Classifier::new(self).is_inside(&near) { near } else { input }
    }
}

/// One characteristic along one measure.
struct Walk<'a> {
    domain: &'a Domain,
    column: usize,
    invalid: &'a [bool],
    constants: &'a [f64],
    temporals: &'a [Datum],
    measure: Quantity,
}

impl Walk<'_> {
    /// Each line has only the boundaries between blocks that no earlier line has.
    fn lines(&self, base: Option<&[Datum]>, inputs: &[Vec<Datum>]) -> Vec<Line> {
        let program = &self.domain.program;
        let seeds: Vec<_> = inputs.iter().filter_map(|input| self.measure.position(program, input)).collect();
        let others =
            inputs.iter().map(Vec::as_slice).filter(|input| self.measure.can_move(program, input)).take(MOST_LINES);
        let starts = base.filter(|base| self.measure.can_move(program, base)).into_iter().chain(others);
        let mut lines: Vec<_> = starts.filter_map(|start| Some((start, self.crossings(start, &seeds)?))).collect();
        lines.sort_by_key(|(start, all)| (Some(*start) != base, Reverse(all.len())));
        let mut seen = BTreeSet::new();
        let lines = lines.into_iter().filter_map(|(start, all)| {
            let pair = |each: &Crossing| BTreeSet::from(each.sides.clone());
            let boundaries = self.scan(start, |scan| scan.values(&all, |each| !seen.contains(&pair(each))))?;
            seen.extend(all.iter().map(pair));
            Some(Line { measure: self.measure.clone(), base: start.to_vec(), boundaries })
        });
        lines.collect()
    }

    fn crossings(&self, start: &[Datum], seeds: &[i128]) -> Option<Vec<Crossing>> {
        let mut classifier = Classifier::new(self.domain);
        self.scan(start, |scan| {
            let mut seeds = seeds.to_vec();
            // Weekends and winters come round for ever, so one turn is enough.
            let (program, line) = (&self.domain.program, self.measure.timeline());
            if let Some(cycle) = line.and_then(|line| line.cycle(program, self.domain.conditions(self.column))) {
                let first = self.measure.position(program, start)? - 1;
                scan.range = (first, first + cycle);
                seeds.extend((0..PROBES_IN_CYCLE).map(|probe| first + cycle * probe / PROBES_IN_CYCLE));
            }
            let mut all = BTreeSet::from_iter(scan.crossings(&seeds)?);
            // A block that lies between two steps holds no position.
            for (low, input) in self.constants.iter().filter_map(|&number| self.measure.between_steps(start, number)) {
                let (blocks, crossing) = (classifier.blocks(self.column, &input), scan.crossing(low));
                all.extend(crossing.filter(|it| blocks.is_some_and(|blocks| !it.sides.contains(&blocks))));
            }
            Some(Vec::from_iter(all))
        })
    }

    /// `None` if the conditions take too long.
    fn scan<T>(&self, start: &[Datum], work: impl FnOnce(&mut Scan) -> Option<T>) -> Option<T> {
        let mut classifier = Classifier::new(self.domain);
        let blocks_at = &mut |position| {
            let input =
                (classifier.steps <= ALL_STEPS).then(|| self.measure.moved(&self.domain.program, start, position))?;
            classifier.is_inside(&input).then(|| classifier.blocks(self.column, &input))?
        };
        let named = &match self.measure.timeline().filter(|_| self.measure.is_whole_input()) {
            Some(line) => self.temporals.iter().filter_map(|each| line.position(&self.domain.program, each)).collect(),
            None => self.constants.iter().map(|&constant| self.measure.position_of(constant)).collect(),
        };
        let result = work(&mut Scan { range: self.measure.range(), named, invalid: self.invalid, blocks_at });
        result.filter(|_| classifier.steps <= ALL_STEPS)
    }
}
