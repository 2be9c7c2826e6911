//! The last stage, "What to test next": a few calls that close the most gaps in blocks, statements, edges and mutants.
//!
//! The candidates are the tests that do not count and the calls that the findings offer. Each is run as it is written,
//! on the code and on every surviving mutant, so a suggestion claims only what was seen. The call that closes the most
//! gaps is then taken, again and again. Each suggestion names only what those before it leave open.

use super::junit::JunitRun;
use super::mutants::Variant;
use super::{Advice, Gap, MutantStatus, Report, Run, Suggestion, Update, advice, blocks, results};
use crate::coverage::{Measure, ScopeCoverage, ScopeRecorder};
use crate::goals::GoalFinding;
use crate::mutation::{MutantOutcome, MutantTrial};
use crate::testcase::observe;
use partwise_java::Machine;
use std::cmp::Reverse;
use std::collections::BTreeSet;

const MOST_SUGGESTIONS: usize = 5;
/// Of the tests that do not count, so many are tried besides one for each missing block.
const MOST_UNCOUNTED: usize = 40;
/// The steps of one candidate on the code, of one slice of work, and of all candidates together.
const LONGEST_RUN: u64 = 1_000_000;
const SLICE: u64 = 3_000_000;
const MOST_STEPS: u64 = 60_000_000;
/// What compiling a candidate costs, in steps.
const COMPILING: u64 = 100_000;

#[derive(Default)]
pub struct SuggestionsStage {
    /// Each candidate that has been run, with the gaps that it closes.
    tried: Vec<(String, BTreeSet<Gap>)>,
    steps: u64,
}

impl Report {
    /// What no counted test does, each with what is known about it.
    pub fn gaps(&self) -> Vec<(Gap, Option<&GoalFinding>)> {
        let blocks = self.blocks.iter().filter(|block| block.tests.is_empty() && self.model.is_none());
        let required = (0..).zip(self.model.iter().flat_map(|model| &model.missing));
        let unmet = |measure, gap: fn(u32) -> Gap| {
            let unmet = (0..).zip(self.requirements_of(measure)).filter(|(_, each)| each.tests.is_empty());
            unmet.map(move |(index, each)| (gap(index), each.finding.as_ref()))
        };
        let alive = (0..).zip(self.mutants.iter().flatten()).filter(|(_, each)| each.status() < MutantStatus::TimedOut);
        blocks
            .map(|block| (Gap::Block(block.cell), None))
            .chain(required.map(|(index, each)| (Gap::Required(index), each.finding.as_ref())))
            .chain(unmet(Measure::Statement, Gap::Statement))
            .chain(unmet(Measure::Edge, Gap::Edge))
            .chain(alive.map(|(index, each)| (Gap::Mutant(index), each.finding.as_ref())))
            .collect()
    }
}

/// The user's own tests come first, so they win a tie. They are not written into a JUnit class.
fn candidates(report: &Report, has_junit: bool) -> Vec<&String> {
    let uncounted = report.tests.iter().filter(|test| !test.counted && !test.call.is_empty() && !has_junit);
    let missing = report.blocks.iter().filter(|block| block.tests.is_empty());
    let for_blocks = missing.filter_map(|block| uncounted.clone().find(|test| test.is_in(block.cell)));
    let own = for_blocks.chain(uncounted.clone().take(MOST_UNCOUNTED)).map(|test| &test.call);
    let found = report.gaps().into_iter().flat_map(|(_, finding)| match finding {
        Some(GoalFinding::Calls(calls)) => &calls[..],
        _ => &[],
    });
    own.chain(found).collect()
}

/// Blocks and code count before mutants, of which a statement has many.
fn worth<'g>(gaps: impl Iterator<Item = &'g Gap>) -> (usize, usize) {
    let (mutants, others): (Vec<&Gap>, Vec<_>) = gaps.partition(|gap| matches!(gap, Gap::Mutant(_)));
    (others.len(), mutants.len())
}

fn choose(report: &Report, tried: &[(String, BTreeSet<Gap>)]) -> Advice {
    let mut open: BTreeSet<_> = report.gaps().into_iter().map(|(gap, _)| gap).collect();
    let mut suggestions = Vec::new();
    while suggestions.len() < MOST_SUGGESTIONS
        && let Some((call, closed)) = tried.iter().min_by_key(|(_, closed)| Reverse(worth(closed.intersection(&open))))
        && !closed.is_disjoint(&open)
    {
        let gaps: Vec<_> = closed.intersection(&open).copied().collect();
        open.retain(|gap| !closed.contains(gap));
        suggestions.push(Suggestion { call: call.clone(), reasons: advice::reasons(report, &gaps), gaps });
    }
    let (later, left): (Vec<_>, Vec<_>) =
        open.into_iter().partition(|gap| tried.iter().any(|(_, closed)| closed.contains(gap)));
    Advice { remarks: advice::remarks(report, !suggestions.is_empty(), !later.is_empty(), &left), suggestions }
}

impl Run {
    /// Tries the next few candidates, or else gives the advice if that is new. It waits for the first round of findings.
    pub(super) fn next_suggestions(&mut self) -> Option<Update> {
        if !self.findings.has_asked_all() {
            return None;
        }
        let pause = self.suggestions.steps + SLICE;
        for call in candidates(&self.report, self.junit.is_some()) {
            let SuggestionsStage { tried, steps } = &self.suggestions;
            if *steps > MOST_STEPS || tried.iter().any(|(other, _)| other == call) {
                continue;
            } else if *steps > pause {
                return Some(Update::Working);
            }
            let (closed, steps) =
                self.junit.as_ref().map_or_else(|| self.try_candidate(call), |it| self.try_test(it, call));
            self.suggestions.tried.push((call.clone(), closed));
            self.suggestions.steps += steps + COMPILING;
        }
        let advice = choose(&self.report, &self.suggestions.tried);
        (self.report.advice.as_ref() != Some(&advice)).then_some(Update::Advice(advice))
    }

    /// The gaps that a test with this coverage closes. `closes` judges those in the model and the mutants.
    fn closed(&self, coverage: &ScopeCoverage, mut closes: impl FnMut(Gap) -> bool) -> BTreeSet<Gap> {
        let first_edge = self.subject.scope.section(Measure::Edge).requirements.start;
        let possible = self.report.gaps().into_iter().filter(|(_, finding)| *finding != Some(&GoalFinding::Impossible));
        let closed = possible.map(|(gap, _)| gap).filter(|&gap| match gap {
            Gap::Statement(node) => coverage.reaches(node),
            Gap::Edge(edge) => coverage.met.binary_search(&(first_edge + edge)).is_ok(),
            Gap::Mutant(index) => {
                let report = &self.variants[index as usize].1;
                report.tried && report.node.is_none_or(|node| coverage.reaches(node)) && closes(gap)
            }
            Gap::Block(_) | Gap::Required(_) => closes(gap),
        });
        closed.collect()
    }

    /// The gaps that a call closes as a JUnit test, and the steps that it took to see that.
    fn try_test(&self, junit: &JunitRun, call: &str) -> (BTreeSet<Gap>, u64) {
        let Some(rehearsal) = junit.rehearse(call, &self.subject.scope) else { return Default::default() };
        let (required, mut spent) = (self.required_closed_by(&rehearsal), COMPILING);
        let closed = self.closed(rehearsal.coverage(), |gap| match gap {
            Gap::Required(index) => required.contains(&index),
            Gap::Mutant(index) if self.suggestions.steps + spent <= MOST_STEPS => {
                let (kills, steps) = rehearsal.kills(&self.variants[index as usize]);
                spent += steps;
                kills
            }
            _ => false,
        });
        (closed, spent)
    }

    /// The same as a typed call.
    fn try_candidate(&self, call: &str) -> (BTreeSet<Gap>, u64) {
        let (mut program, Some(function)) = (self.setup.program.clone(), self.setup.function) else {
            return Default::default();
        };
        let context = program.method(function).class;
        let Ok(snippet) = results::compile(&mut program, call, context) else { return Default::default() };
        let (mut machine, mut recorder) = (Machine::new(&program), ScopeRecorder::new(&self.subject.scope));
        machine.budget.steps = LONGEST_RUN;
        let (seen, steps) = observe(&program, &mut machine, snippet, &mut recorder);
        if !seen.ended() {
            return (BTreeSet::new(), steps);
        }
        let cells = match self.report.tests.iter().find(|test| test.call == call) {
            Some(test) => test.blocks.clone(),
            None => (self.setup.domain.as_ref())
                .and_then(|domain| blocks::of_call(domain, &mut machine, (snippet, steps), function)),
        };

        let mut spent = steps;
        let mut kills = |index: u32| {
            let variant = &self.variants[index as usize].0;
            if self.suggestions.steps + spent > MOST_STEPS {
                return false;
            }
            let (mut trial, before) = (MutantTrial::default(), (&program, &seen, steps));
            let outcome = if let Variant::Mutant(mutant) = variant {
                mutant.patch(&mut machine);
                Some(variant.outcome(&mut trial, (&mut machine, snippet), before))
            } else {
                let (faulty, snippets) = variant.load(&program, &[(snippet, call)]);
                snippets[0].map(|snippet| variant.outcome(&mut trial, (&mut Machine::new(&faulty), snippet), before))
            };
            spent += trial.steps;
            outcome.is_some_and(|outcome| outcome != MutantOutcome::Survived)
        };
        let closed = self.closed(&recorder.finish(), |gap| match gap {
            Gap::Block(cell) => cells.iter().flatten().any(|&own| own == cell),
            Gap::Mutant(index) => kills(index),
            _ => false,
        });
        (closed, spent)
    }
}
