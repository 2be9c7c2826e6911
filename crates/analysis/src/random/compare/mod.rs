//! The experiment: each criterion's suite and the solver's, against random inputs at the same number of tests.

mod chart;
mod report;
mod scoring;
mod suites;

pub use chart::FILE_SIZE;
pub use report::{Comparison, Metric, RandomCurve, RandomScores, ScoredSuite, SuiteKind};
pub use scoring::Spread;

use crate::coverage::CoveragePlan;
use crate::goals::GoalSolver;
use crate::mutation::mutants;
use crate::random::compiled_model::CompiledModel;
use crate::random::input_source::InputSource;
use crate::random::inputs::BlockClassifier;
use partwise_document::{Document, Selection};
use partwise_java::Datum;
use partwise_message::{Diagnostic, msg};
use scoring::{Score, ScoreCounter};

pub const SEEDS: u32 = 100;
/// Random strategies run at least this far, so that their curves show a trend beside small suites.
const FEWEST_TESTS: u32 = 16;
/// How often an input is drawn for one test before the assumption is taken to be out of its reach.
const DRAWS_PER_TEST: u32 = 1_000;
/// In instructions: between two reports, and in all. No further seed starts after that.
const WORK_PER_REPORT: u64 = 30_000_000;
const MOST_WORK: u64 = 2_000_000_000;

/// Scores one suite after another.
struct SuiteScorer<'a> {
    counter: ScoreCounter<'a>,
    classifier: BlockClassifier<'a>,
}

impl SuiteScorer<'_> {
    fn add(&mut self, input: &[Datum]) -> Score {
        self.classifier.classify(input);
        self.counter.add(input, &self.classifier.hit)
    }

    fn suite(&mut self, kind: SuiteKind, inputs: &[Vec<Datum>]) -> ScoredSuite {
        self.counter.clear();
        let score = inputs.iter().fold([0; 3], |_, input| self.add(input));
        ScoredSuite { kind, tests: inputs.len() as u32, score, matches: Vec::new() }
    }

    /// The score after each test. It stops rising if the source gives nothing inside the assumption.
    fn curve(&mut self, source: &mut InputSource, tests: u32) -> Vec<Score> {
        self.counter.clear();
        let mut curve = Vec::new();
        while curve.len() < tests as usize {
            let Some(input) =
                (0..DRAWS_PER_TEST).find_map(|_| source.draw().filter(|input| self.classifier.classify(input)))
            else {
                break;
            };
            curve.push(self.counter.add(&input, &self.classifier.hit));
        }
        curve
    }

    fn work(&self) -> u64 {
        self.counter.work() + self.classifier.work
    }
}

pub fn compare(
    document: &Document,
    selection: &Selection,
    progress: &mut dyn FnMut(&Comparison),
) -> Result<Comparison, Diagnostic> {
    let compiled = CompiledModel::new(document, selection.model)?;
    let (function, CompiledModel { mut conditions, domain }) = (compiled.function()?, compiled);
    let (domain, program) = (&domain, &*domain.program);
    let (mut sources, generator_problem) = InputSource::all(domain, &document.random, 0)?;
    let (plan, mutants) = (CoveragePlan::of(program, function), mutants(program, &document.source, function));
    let classifier = BlockClassifier::new(domain);
    let counter = ScoreCounter::new(program, &plan.graph, classifier.blocks.len(), &mutants);
    let totals = [classifier.blocks.len(), plan.graph.edges.len(), mutants.len()].map(|count| count as u32);
    let mut scorer = SuiteScorer { counter, classifier };
    let mut comparison =
        Comparison { function: program.method(function).name.clone(), totals, ..Comparison::default() };
    comparison.notes.extend(generator_problem);

    if let Some(model) = document.models.get(selection.model) {
        suites::of_criteria(&mut conditions, model, selection, &mut scorer, &mut comparison)?;
    }
    let mut goal_solver = GoalSolver::of_first_calls(domain.program.clone(), function, domain.types(), domain.assume);
    comparison.suites.push(suites::of_solver(&mut goal_solver, &plan, &mut scorer));
    comparison.suites.retain(|suite| suite.tests > 0);
    comparison.suites.sort_by_key(|suite| (suite.kind == SuiteKind::Solver, suite.tests));

    let tests = comparison.suites.iter().map(|suite| suite.tests).fold(FEWEST_TESTS, u32::max);
    let mut curves: Vec<Vec<Vec<Score>>> = vec![Vec::new(); sources.len()];
    let (mut seeds, mut reported) = (fastrand::Rng::with_seed(selection.seed), None);
    let mut is_last = false;
    while !is_last {
        let seed = seeds.u64(..);
        for (source, curves) in sources.iter_mut().zip(&mut curves) {
            source.restart(seed);
            curves.push(scorer.curve(source, tests));
        }
        comparison.seeds += 1;
        is_last = comparison.seeds == SEEDS || scorer.work() > MOST_WORK;
        if is_last || reported.is_none_or(|work| scorer.work() > work + WORK_PER_REPORT) {
            reported = Some(scorer.work());
            comparison.reachable = scorer.counter.within_reach();
            comparison.summarise(&sources, &curves, tests);
            progress(&comparison);
        }
    }
    suites::find_equivalent(&mut goal_solver, program, &mutants, &mut scorer.counter.reach[2]);
    (comparison.reachable, comparison.is_done) = (scorer.counter.within_reach(), true);
    let slow = (comparison.seeds < SEEDS).then(|| msg!("compare.slow", count = comparison.seeds));
    let short_of_inputs = sources.iter().zip(&curves).filter_map(|(source, curves)| {
        let way = source.way().name();
        match short_of_inputs(curves, tests) {
            0 => None,
            _ if has_enough_inputs(curves, tests) => Some(msg!("compare.starved", way = way, draws = DRAWS_PER_TEST)),
            _ => Some(msg!("compare.no-inputs", way = way, draws = DRAWS_PER_TEST)),
        }
    });
    let unfinished =
        (scorer.counter.unfinished > 0).then(|| msg!("compare.unfinished", count = scorer.counter.unfinished));
    comparison.notes.extend(unfinished.into_iter().chain(slow).chain(short_of_inputs).map(Diagnostic::warning));
    Ok(comparison)
}

/// With how many seeds a source ran out of inputs before it had `tests`.
fn short_of_inputs(curves: &[Vec<Score>], tests: u32) -> usize {
    curves.iter().filter(|curve| curve.len() < tests as usize).count()
}

/// Whether most seeds gave all `tests` inputs. If not, the median would measure the ranges and not the strategy.
fn has_enough_inputs(curves: &[Vec<Score>], tests: u32) -> bool {
    2 * short_of_inputs(curves, tests) < curves.len()
}

impl Comparison {
    /// `curves` has, for each source and seed, the score after each test.
    fn summarise(&mut self, sources: &[InputSource], curves: &[Vec<Vec<Score>>], most_tests: u32) {
        let scores = |curves: &[Vec<Score>], tests: u32, metric: usize| -> Vec<u32> {
            curves
                .iter()
                .map(|curve| curve.get(tests as usize - 1).or(curve.last()).map_or(0, |score| score[metric]))
                .collect()
        };
        let spreads = |curves: &[Vec<Score>], tests| [0, 1, 2].map(|metric| Spread::of(scores(curves, tests, metric)));
        let random = |(source, curves): (&InputSource, &Vec<_>)| RandomCurve {
            way: source.way(),
            curve: (1..=most_tests).map(|tests| spreads(curves, tests)).collect(),
        };
        let complete = || sources.iter().zip(curves).filter(|(_, curves)| has_enough_inputs(curves, most_tests));
        self.random = complete().map(random).collect();
        for ScoredSuite { tests, score, matches, .. } in &mut self.suites {
            let wins = |curves, at: usize| {
                scores(curves, *tests, at).into_iter().filter(|&own| own > score[at]).count() as u32
            };
            let found =
                |curves| RandomScores { spreads: spreads(curves, *tests), wins: [0, 1, 2].map(|at| wins(curves, at)) };
            *matches = complete().map(|(_, curves)| found(curves.as_slice())).collect();
        }
    }
}
