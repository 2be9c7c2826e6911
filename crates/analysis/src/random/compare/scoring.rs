//! Scores tests: after each one, the blocks hit, edges covered and mutants killed so far. A criterion's suite and
//! random inputs are scored by the same code.

use crate::coverage::Edges;
use crate::flow::Graph;
use crate::mutation::{Mutant, MutantRunner};
use partwise_java::{Datum, Machine, MethodId, Outcome, Program};
use serde::{Deserialize, Serialize};

/// A test that takes more steps covers what it has reached by then, and kills nothing.
const STEPS_PER_TEST: u64 = 1_000_000;

/// Blocks hit, edges covered and mutants killed.
pub type Score = [u32; 3];

/// What is known of a block, an edge or a mutant, over all suites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Open,
    Reached,
    /// The solver has shown that no input reaches it, or none up to some size.
    RuledOut,
}

/// Keeps the score of one suite at a time.
pub struct ScoreCounter<'a> {
    function: MethodId,
    machine: Machine<'a>,
    edges: Edges,
    runner: MutantRunner<'a>,
    blocks_hit: Vec<bool>,
    killed: Vec<bool>,
    /// Of the blocks, the edges and the mutants.
    pub reach: [Vec<Reach>; 3],
    /// The steps of the function itself, for all suites together.
    steps: u64,
    /// The tests of all suites that did not finish.
    pub unfinished: u32,
}

impl<'a> ScoreCounter<'a> {
    pub fn new(program: &'a Program, graph: &Graph, blocks: usize, mutants: &'a [Mutant]) -> Self {
        let mut machine = Machine::new(program);
        machine.budget.steps = STEPS_PER_TEST;
        Self {
            function: graph.method,
            machine,
            edges: Edges::new(graph),
            runner: MutantRunner::new(program, mutants),
            blocks_hit: vec![false; blocks],
            killed: vec![false; mutants.len()],
            reach: [blocks, graph.edges.len(), mutants.len()].map(|count| vec![Reach::Open; count]),
            steps: 0,
            unfinished: 0,
        }
    }

    /// Starts another suite.
    pub fn clear(&mut self) {
        self.edges.clear();
        self.blocks_hit.fill(false);
        self.killed.fill(false);
    }

    /// Adds a test, which lies in `blocks`, to the suite.
    pub fn add(&mut self, input: &[Datum], blocks: &[usize]) -> Score {
        blocks.iter().for_each(|&block| self.blocks_hit[block] = true);
        let outcome = self.machine.run_observed(self.function, input, &mut self.edges);
        self.edges.restart();
        let is_alive = |mutant: usize| !self.killed[mutant];
        let has_ended = matches!(outcome, Outcome::Value(_) | Outcome::Thrown { .. });
        self.steps += self.machine.steps();
        self.unfinished += u32::from(!has_ended);
        if has_ended && self.killed.contains(&false) {
            for mutant in self.runner.kills(self.function, input, is_alive) {
                self.killed[mutant] = true;
            }
        }
        let now = [&self.blocks_hit, self.edges.covered(), &self.killed];
        std::array::from_fn(|metric| {
            let reached = self.reach[metric].iter_mut().zip(now[metric]).filter(|(_, is_reached)| **is_reached);
            reached.fold(0, |count, (reach, _)| {
                *reach = Reach::Reached;
                count + 1
            })
        })
    }

    /// The steps run so far, for all suites together.
    pub fn work(&self) -> u64 {
        self.steps + self.runner.work()
    }

    /// The edges that this suite covers.
    pub fn covered(&self) -> &[bool] {
        self.edges.covered()
    }

    /// The best score that is not ruled out.
    pub fn within_reach(&self) -> Score {
        self.reach.each_ref().map(|all| all.iter().filter(|each| **each != Reach::RuledOut).count() as u32)
    }
}

/// The least, the quartiles and the greatest of some counts. Each is a count that occurred: the nearest rank is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spread {
    pub least: u32,
    pub lower: u32,
    pub median: u32,
    pub upper: u32,
    pub greatest: u32,
}

impl Spread {
    pub fn of(mut counts: Vec<u32>) -> Spread {
        counts.sort_unstable();
        let quarter =
            |quarters: usize| counts.get((counts.len() * quarters).div_ceil(4).saturating_sub(1)).copied().unwrap_or(0);
        Spread { least: quarter(0), lower: quarter(1), median: quarter(2), upper: quarter(3), greatest: quarter(4) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spread_takes_the_nearest_rank() {
        assert_eq!(
            Spread::of((1..=100).rev().collect()),
            Spread { least: 1, lower: 25, median: 50, upper: 75, greatest: 100 }
        );
        assert_eq!(Spread::of(vec![9, 1, 5]), Spread { least: 1, lower: 1, median: 5, upper: 9, greatest: 9 });
    }
}
