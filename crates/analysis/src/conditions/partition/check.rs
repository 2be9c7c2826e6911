//! Whether the blocks of one characteristic are complete and disjoint.

use super::{Cell, Classifier, ConditionResult, Formula, InputFinder, Membership};
use partwise_java::{ClassId, Datum};
use partwise_solver::logic::Budget;
use partwise_solver::{Finding, Schedule};

#[derive(Clone, Debug, PartialEq)]
pub struct Counterexample {
    pub input: Vec<Datum>,
    /// The blocks that it is in.
    pub blocks: Vec<u16>,
    /// The blocks whose conditions throw for it.
    pub thrown: Vec<(u16, ClassId)>,
}

impl InputFinder {
    /// An input that is in no block. Of a characteristic with a mere label among its blocks that cannot be said.
    pub fn gap(&mut self, column: usize, budget: &mut Budget) -> Finding<Counterexample> {
        let blocks = &self.domain.characteristics[column];
        if blocks.contains(&Membership::Otherwise) {
            return Finding::Impossible(Vec::new());
        }
        if blocks.contains(&Membership::Label) {
            return Finding::Undecided(None);
        }
        let outside = Formula::All(self.domain.cells(column).map(|cell| Formula::In(cell, false)).collect());
        self.find(&outside, budget).map(|input| self.explain(column, input))
    }

    /// An input that is in two blocks.
    pub fn overlap(&mut self, column: usize, budget: &mut Budget) -> Finding<Counterexample> {
        let blocks = &self.domain.characteristics[column];
        let has_label = blocks.contains(&Membership::Label);
        let rests = blocks.iter().filter(|&&block| block == Membership::Otherwise).count();
        // A single `otherwise` meets no other block.
        let may_meet = |&(_, block): &Cell| rests > 1 || blocks[usize::from(block)] != Membership::Otherwise;
        let cells: Vec<_> = self.domain.meaningful(column).filter(may_meet).collect();
        match if cells.len() < 2 { Finding::Impossible(Vec::new()) } else { self.find(&Formula::Two(cells), budget) } {
            Finding::Impossible(_) | Finding::Undecided(_) if has_label => Finding::Undecided(None),
            finding => finding.map(|input| self.explain(column, input)),
        }
    }

    /// Whether a block is proved to hold no input, by a brief question or by inference.
    pub fn is_empty(&mut self, cell: Cell) -> bool {
        self.answer(&Formula::inside(&[cell]), false, Schedule::BRIEF, &mut Budget(u64::MAX)).is_impossible()
    }

    fn explain(&self, column: usize, input: Vec<Datum>) -> Counterexample {
        let mut classifier = Classifier::new(&self.domain);
        let blocks = classifier.blocks(column, &input).unwrap_or_default();
        let thrown =
            (0..).zip(&self.domain.characteristics[column]).filter_map(|(block, membership)| match membership {
                Membership::When(condition) => match ConditionResult::of(classifier.machine.run(*condition, &input)) {
                    ConditionResult::Threw(class) => Some((block, class)),
                    _ => None,
                },
                _ => None,
            });
        Counterexample { thrown: thrown.collect(), blocks, input }
    }
}
