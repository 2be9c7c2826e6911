//! Whether the blocks of one characteristic are complete and disjoint.

use super::{Analysis, Cell, Holding, Judge, Membership};
use crate::{
    logic::{Bool, Budget, Terms},
    solver::{Finding, Scope},
};
use partwise_java::{ClassId, Datum};

/// The work for an input to start from in the search along edges.
const FOR_ONE_BLOCK: u64 = 200_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Counterexample {
    pub input: Vec<Datum>,
    /// The blocks that it is in.
    pub blocks: Vec<u16>,
    /// The blocks whose conditions throw for it.
    pub thrown: Vec<(u16, ClassId)>,
}

impl Analysis {
    /// An input that is in no block. Of a characteristic with a mere label among its blocks that cannot be said.
    pub fn gap(&mut self, column: usize, budget: &mut Budget) -> Finding<Counterexample> {
        let blocks = &self.domain.characteristics[column];
        if blocks.contains(&Membership::Otherwise) {
            return Finding::None(Scope::All, Vec::new());
        }
        if blocks.contains(&Membership::Label) {
            return Finding::Unknown;
        }
        let outside: Vec<_> = self.domain.cells(column).map(|cell| (cell, false)).collect();
        let finding = self.find(&outside, budget);
        self.or_at_edges(finding, column, &|blocks| blocks == 0, budget).map(|input| self.explain(column, input))
    }

    /// An input that is in two blocks.
    pub fn overlap(&mut self, column: usize, budget: &mut Budget) -> Finding<Counterexample> {
        let blocks = &self.domain.characteristics[column];
        let has_label = blocks.contains(&Membership::Label);
        let rests = blocks.iter().filter(|&&block| block == Membership::Otherwise).count();
        // A single `otherwise` meets no other block.
        let may_meet = |&(_, block): &Cell| rests > 1 || blocks[usize::from(block)] != Membership::Otherwise;
        let cells: Vec<_> = self.domain.meaningful(column).filter(may_meet).collect();
        let two = &mut |terms: &mut Terms, holds: &[Bool]| {
            let step = |(one, two): (Bool, Bool), &next: &Bool| {
                let second = terms.and(one, next);
                (terms.or(one, next), terms.or(two, second))
            };
            holds.iter().fold((Bool::FALSE, Bool::FALSE), step).1
        };
        let finding = self.find_where(&cells, two, &|inside| inside.len() > 1, budget);
        match self.or_at_edges(finding, column, &|blocks| blocks > 1, budget) {
            Finding::None(..) if has_label => Finding::Unknown,
            finding => finding.map(|input| self.explain(column, input)),
        }
    }

    /// Where the solver has no answer, looks on both sides of each block's edges for an input that is in a `wanted`
    /// number of blocks. Gaps and overlaps are often too narrow to be hit by chance.
    fn or_at_edges(
        &mut self,
        finding: Finding,
        column: usize,
        wanted: &dyn Fn(usize) -> bool,
        budget: &mut Budget,
    ) -> Finding {
        let domain = self.domain.clone();
        let measures = if finding == Finding::Unknown { domain.measures() } else { Vec::new() };
        for cell in domain.meaningful(column).filter(|_| !measures.is_empty()) {
            let Finding::Found(input) = budget.lend(FOR_ONE_BLOCK, |budget| self.find(&[(cell, true)], budget)) else {
                continue;
            };
            let found = Judge::within(&domain, budget, |judge, _| {
                measures.iter().find_map(|measure| {
                    let sides: Vec<_> = judge.edges(&[(cell, true)], measure, &input).flatten().collect();
                    sides.into_iter().map(|side| measure.moved(&input, side)).find(|input| {
                        judge.is_inside(input) && judge.blocks(column, input).is_some_and(|blocks| wanted(blocks.len()))
                    })
                })
            });
            if let Some(input) = found {
                return Finding::Found(input);
            }
        }
        finding
    }

    /// The smallest input for which a statement about some blocks holds. `formula` gets the conditions of `cells`, and
    /// `accepts` says the same of those among them that an input is in.
    pub fn find_where(
        &mut self,
        cells: &[Cell],
        formula: &mut dyn FnMut(&mut Terms, &[Bool]) -> Bool,
        accepts: &dyn Fn(&[Cell]) -> bool,
        budget: &mut Budget,
    ) -> Finding {
        let domain = &*self.domain;
        let confirm = |judge: &mut Judge, input: &[Datum]| {
            let inside = cells.iter().filter_map(|&cell| match judge.is_in(cell, input) {
                Some(false) => None,
                known => Some(known.map(|_| cell)),
            });
            inside.collect::<Option<Vec<_>>>().is_some_and(|inside| accepts(&inside)) && judge.is_inside(input)
        };
        let goal = &mut |world: &mut _| domain.goal(world, cells, |terms, holds| vec![formula(terms, &holds)]);
        Judge::within(domain, budget, |judge, budget| {
            self.solver.find(goal, &mut |input| confirm(judge, input), budget)
        })
    }

    fn explain(&self, column: usize, input: Vec<Datum>) -> Counterexample {
        let mut judge = Judge::new(&self.domain);
        let blocks = judge.blocks(column, &input).unwrap_or_default();
        let thrown =
            (0..).zip(&self.domain.characteristics[column]).filter_map(|(block, membership)| match membership {
                Membership::When(condition) => match Holding::of(judge.machine.run(*condition, &input)) {
                    Holding::Threw(class) => Some((block, class)),
                    _ => None,
                },
                _ => None,
            });
        Counterexample { thrown: thrown.collect(), blocks, input }
    }
}
