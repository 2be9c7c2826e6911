//! The experiment: each criterion's suite and the solver's, against random inputs at the same number of tests.

mod chart;
mod report;
pub mod scoring;
mod suites;

pub use crate::random::compare::scoring::Spread;
pub use report::{Comparison, Kind, Match, Measure, Rival, Suite};

use crate::coverage::Plan;
use crate::goals::Seeker;
use crate::mutation::mutants;
use crate::random::compare::scoring::{Meter, Score};
use crate::random::inputs::Sorter;
use crate::random::subject::Subject;
use crate::random::supply::Supply;
use partwise_document::{Document, Selection};
use partwise_java::Datum;
use partwise_message::{Diagnostic, msg};

pub const SEEDS: u32 = 100;
/// Random strategies run at least this far, so that their curves show a trend beside small suites.
const FEWEST_TESTS: u32 = 16;
/// How often an input is drawn for one test before the assumption is taken to be out of its reach.
const DRAWS_PER_TEST: u32 = 1_000;
/// In instructions: between two reports, and in all. No further seed starts after that.
const WORK_PER_REPORT: u64 = 30_000_000;
const MOST_WORK: u64 = 2_000_000_000;

/// Scores one suite after another.
struct Judge<'a> {
    meter: Meter<'a>,
    sorter: Sorter<'a>,
}

impl Judge<'_> {
    fn add(&mut self, input: &[Datum]) -> Score {
        self.sorter.sort(input);
        self.meter.add(input, &self.sorter.hit)
    }

    fn suite(&mut self, kind: Kind, inputs: &[Vec<Datum>]) -> Suite {
        self.meter.clear();
        let score = inputs.iter().fold([0; 3], |_, input| self.add(input));
        Suite { kind, tests: inputs.len() as u32, score, matches: Vec::new() }
    }

    /// The score after each test. It stops rising if the supply gives nothing inside the assumption.
    fn curve(&mut self, supply: &mut Supply, tests: u32) -> Vec<Score> {
        self.meter.clear();
        let mut curve = Vec::new();
        while curve.len() < tests as usize {
            let Some(input) = (0..DRAWS_PER_TEST).find_map(|_| supply.draw().filter(|input| self.sorter.sort(input)))
            else {
                break;
            };
            curve.push(self.meter.add(&input, &self.sorter.hit));
        }
        curve
    }

    fn work(&self) -> u64 {
        self.meter.work() + self.sorter.work
    }
}

pub fn compare(
    document: &Document,
    selection: &Selection,
    progress: &mut dyn FnMut(&Comparison),
) -> Result<Comparison, Diagnostic> {
    let subject = Subject::new(document, selection.model)?;
    let (function, Subject { mut conditions, domain }) = (subject.function()?, subject);
    let (domain, program) = (&domain, &*domain.program);
    let (mut supplies, generator_problem) = Supply::all(domain, &document.random, 0)?;
    let (plan, mutants) = (Plan::of(program, function), mutants(program, &document.source, function));
    let sorter = Sorter::new(domain);
    let meter = Meter::new(program, &plan.graph, sorter.blocks.len(), &mutants);
    let totals = [sorter.blocks.len(), plan.graph.edges.len(), mutants.len()].map(|count| count as u32);
    let mut judge = Judge { meter, sorter };
    let mut comparison =
        Comparison { function: program.method(function).name.clone(), totals, ..Comparison::default() };
    comparison.notes.extend(generator_problem);

    if let Some(model) = document.models.get(selection.model) {
        suites::of_criteria(&mut conditions, model, selection, &mut judge, &mut comparison)?;
    }
    let mut seeker = Seeker::of_first_calls(domain.program.clone(), function, domain.types(), domain.assume);
    comparison.suites.push(suites::of_solver(&mut seeker, &plan, &mut judge));
    comparison.suites.retain(|suite| suite.tests > 0);
    comparison.suites.sort_by_key(|suite| (suite.kind == Kind::Solver, suite.tests));

    let tests = comparison.suites.iter().map(|suite| suite.tests).fold(FEWEST_TESTS, u32::max);
    let mut curves: Vec<Vec<Vec<Score>>> = vec![Vec::new(); supplies.len()];
    let (mut seeds, mut reported) = (fastrand::Rng::with_seed(selection.seed), None);
    let mut is_last = false;
    while !is_last {
        let seed = seeds.u64(..);
        for (supply, curves) in supplies.iter_mut().zip(&mut curves) {
            supply.restart(seed);
            curves.push(judge.curve(supply, tests));
        }
        comparison.seeds += 1;
        is_last = comparison.seeds == SEEDS || judge.work() > MOST_WORK;
        if is_last || reported.is_none_or(|work| judge.work() > work + WORK_PER_REPORT) {
            reported = Some(judge.work());
            comparison.reachable = judge.meter.within_reach();
            comparison.summarise(&supplies, &curves, tests);
            progress(&comparison);
        }
    }
    suites::find_equivalent(&mut seeker, program, &mutants, &mut judge.meter.reach[2]);
    (comparison.reachable, comparison.is_done) = (judge.meter.within_reach(), true);
    let slow = (comparison.seeds < SEEDS).then(|| msg!("compare.slow", count = comparison.seeds));
    let starved = supplies.iter().zip(&curves).filter_map(|(supply, curves)| {
        let way = supply.way().name();
        match starved(curves, tests) {
            0 => None,
            _ if takes_part(curves, tests) => Some(msg!("compare.starved", way = way, draws = DRAWS_PER_TEST)),
            _ => Some(msg!("compare.no-inputs", way = way, draws = DRAWS_PER_TEST)),
        }
    });
    let unfinished = (judge.meter.unfinished > 0).then(|| msg!("compare.unfinished", count = judge.meter.unfinished));
    comparison.notes.extend(unfinished.into_iter().chain(slow).chain(starved).map(Diagnostic::warning));
    Ok(comparison)
}

/// With how many seeds a supply ran out of inputs before it had `tests`.
fn starved(curves: &[Vec<Score>], tests: u32) -> usize {
    curves.iter().filter(|curve| curve.len() < tests as usize).count()
}

/// Whether a supply's median is that of full suites. If not, it would tell of its ranges and not of its tests.
fn takes_part(curves: &[Vec<Score>], tests: u32) -> bool {
    2 * starved(curves, tests) < curves.len()
}

impl Comparison {
    /// `curves` has, for each supply and seed, the score after each test.
    fn summarise(&mut self, supplies: &[Supply], curves: &[Vec<Vec<Score>>], most_tests: u32) {
        let scores = |curves: &[Vec<Score>], tests: u32, measure: usize| -> Vec<u32> {
            curves
                .iter()
                .map(|curve| curve.get(tests as usize - 1).or(curve.last()).map_or(0, |score| score[measure]))
                .collect()
        };
        let spreads =
            |curves: &[Vec<Score>], tests| [0, 1, 2].map(|measure| Spread::of(scores(curves, tests, measure)));
        let rival = |(supply, curves): (&Supply, &Vec<_>)| Rival {
            way: supply.way(),
            curve: (1..=most_tests).map(|tests| spreads(curves, tests)).collect(),
        };
        let entrants = || supplies.iter().zip(curves).filter(|(_, curves)| takes_part(curves, most_tests));
        self.rivals = entrants().map(rival).collect();
        for Suite { tests, score, matches, .. } in &mut self.suites {
            let wins = |curves, at: usize| {
                scores(curves, *tests, at).into_iter().filter(|&own| own > score[at]).count() as u32
            };
            let found = |curves| Match { spreads: spreads(curves, *tests), wins: [0, 1, 2].map(|at| wins(curves, at)) };
            *matches = entrants().map(|(_, curves)| found(curves.as_slice())).collect();
        }
    }
}
