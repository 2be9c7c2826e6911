//! What a comparison found.

use super::FEWEST_TESTS;
use super::scoring::{Score, Spread};
use crate::random::InputStrategy;
use partwise_document::Criterion;
use partwise_message::{Arg, Diagnostic, Message, msg};
use serde::{Deserialize, Serialize};

/// Arrays of three are in the order of [`Metric::ALL`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub function: String,
    /// How many blocks, edges and mutants there are.
    pub totals: Score,
    /// The same without those shown to be empty, infeasible or equivalent.
    pub reachable: Score,
    pub suites: Vec<ScoredSuite>,
    pub random: Vec<RandomCurve>,
    /// How many seeds each random strategy has run so far.
    pub seeds: u32,
    /// What was left out, and why.
    pub notes: Vec<Diagnostic>,
    pub is_done: bool,
    /// Whether [`Comparison::without`] may have taken suites out.
    pub is_partial: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    Blocks,
    Edges,
    Mutants,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SuiteKind {
    Criterion(Criterion),
    /// One input from the solver for each edge that the inputs before it left uncovered.
    Solver,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoredSuite {
    pub kind: SuiteKind,
    pub tests: u32,
    pub score: Score,
    /// For each random strategy, what it does with as many tests.
    pub matches: Vec<RandomScores>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RandomScores {
    pub spreads: [Spread; 3],
    /// The number of seeds with which the strategy does better than the suite.
    pub wins: [u32; 3],
}

/// The scores of one random strategy, over all seeds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RandomCurve {
    pub way: InputStrategy,
    /// After one test, two tests and so on.
    pub curve: Vec<[Spread; 3]>,
}

impl Metric {
    pub const ALL: [Metric; 3] = [Metric::Blocks, Metric::Edges, Metric::Mutants];

    pub fn key(self) -> &'static str {
        ["blocks", "edges", "mutants"][self as usize]
    }

    pub fn name(self) -> Message {
        match self {
            Metric::Blocks => msg!("compare.blocks"),
            Metric::Edges => msg!("compare.edges"),
            Metric::Mutants => msg!("compare.mutants"),
        }
    }
}

impl SuiteKind {
    pub fn key(self) -> &'static str {
        if let SuiteKind::Criterion(criterion) = self { criterion.key() } else { "solver" }
    }

    pub fn name(self) -> Message {
        match self {
            SuiteKind::Criterion(Criterion::Acoc) => msg!("compare.criterion", name = "ACoC"),
            SuiteKind::Criterion(criterion) => msg!("compare.criterion", name = criterion.key().to_uppercase()),
            SuiteKind::Solver => msg!("compare.solver"),
        }
    }
}

impl Comparison {
    /// The metrics that there is something to count for.
    pub fn metrics(&self) -> Vec<Metric> {
        Metric::ALL.into_iter().filter(|&metric| self.totals[metric as usize] > 0).collect()
    }

    /// The comparison with nothing in it that tells how many tests these criteria have: their suites, the notes on them,
    /// and the part of the random curves that runs only as far as they do.
    pub fn without(&self, criteria: &[Criterion]) -> Comparison {
        let mut rest = Comparison { is_partial: !criteria.is_empty(), ..self.clone() };
        for kind in criteria.iter().copied().map(SuiteKind::Criterion) {
            let name = Arg::from(kind.name());
            rest.suites.retain(|suite| suite.kind != kind);
            rest.notes.retain(|note| note.message.args.iter().all(|(_, argument)| *argument != name));
        }
        let tests = rest.suites.iter().map(|suite| suite.tests).fold(FEWEST_TESTS, u32::max);
        rest.random.iter_mut().for_each(|random| random.curve.truncate(tests as usize));
        rest
    }

    /// For each random strategy, a sentence on the suites that its median beats, equals and falls short of.
    pub fn findings(&self, metric: Metric) -> Vec<Message> {
        let finding = |(position, random): (usize, &RandomCurve)| {
            let outcome = |suite: &ScoredSuite| {
                suite.matches[position].spreads[metric as usize].median.cmp(&suite.score[metric as usize])
            };
            let clause = |wanted: std::cmp::Ordering, word: fn(Vec<Message>) -> Message| {
                let suites: Vec<_> = self
                    .suites
                    .iter()
                    .filter(|suite| outcome(suite) == wanted)
                    .map(|suite| suite.kind.name())
                    .collect();
                match suites.len() {
                    0 => None,
                    all if all == self.suites.len() && all > 2 && !self.is_partial => {
                        Some(word(vec![msg!("compare.every-suite")]))
                    }
                    _ => Some(word(suites)),
                }
            };
            let clauses = [
                clause(std::cmp::Ordering::Greater, |suites| msg!("compare.beats", suites = suites)),
                clause(std::cmp::Ordering::Equal, |suites| msg!("compare.ties", suites = suites)),
                clause(std::cmp::Ordering::Less, |suites| msg!("compare.trails", suites = suites)),
            ];
            let joined = clauses
                .into_iter()
                .flatten()
                .reduce(|first, second| msg!("compare.clauses", first = first, second = second));
            Some(msg!("compare.finding", way = random.way.name(), outcome = joined?))
        };
        self.random.iter().enumerate().filter_map(finding).collect()
    }
}
