//! The inputs that were first to cover something. Every later question tries these first.

use crate::coverage::{CoveragePlan, Evaluation, Recorder, RunCoverage};
use crate::testcase::{Caller, Seen};
use partwise_java::{Datum, Limit, Machine, MethodId, Program};
use partwise_solver::search::{BranchEdge, Distance, Evaluator};
use rustc_hash::FxHashSet;
use std::rc::Rc;

/// A step costs this many times as much when coverage is recorded too.
const RECORDED_STEP: u64 = 2;

pub struct Entry {
    pub inputs: Vec<Datum>,
    pub coverage: RunCoverage,
    pub seen: Seen,
    pub steps: u64,
}

#[derive(Default)]
pub struct Corpus {
    pub entries: Vec<Rc<Entry>>,
    met: FxHashSet<u32>,
    evaluations: FxHashSet<Evaluation>,
    beginnings: FxHashSet<u32>,
    /// The branches that some run missed by at most 1, each with the difference of the two values compared. Such inputs
    /// lie on a boundary, and so kill mutants like `<` for `<=`.
    boundaries: FxHashSet<(BranchEdge, i8)>,
}

/// Runs the method on inputs, and adds those that do something new to a corpus.
pub struct Runner<'a> {
    pub caller: Caller<'a>,
    machine: Machine<'a>,
    recorder: Recorder<'a>,
    assumption: Option<MethodId>,
    corpus: &'a mut Corpus,
}

impl<'a> Runner<'a> {
    pub fn new(
        program: &'a Program,
        plan: &'a CoveragePlan,
        called: MethodId,
        assumption: Option<MethodId>,
        corpus: &'a mut Corpus,
    ) -> Self {
        let (caller, machine) = (Caller::new(program, called), Machine::new(program));
        Runner { caller, machine, recorder: Recorder::new(plan), assumption, corpus }
    }

    /// What the inputs do, or else how far they are from being allowed.
    pub fn run(&mut self, inputs: &[Datum], evaluator: &mut Evaluator) -> Result<Rc<Entry>, Distance> {
        let assumed = self.assumption.map(|assumption| evaluator.condition(&mut self.machine, assumption, inputs)[1]);
        assumed.filter(|assumed| assumed.amount > 0.0).map_or(Ok(()), |assumed| Err(assumed.and(Distance::of(1e6))))?;
        self.machine.budget.steps = evaluator.limit;
        evaluator.meter.start();
        let result = self.caller.see(&mut self.machine, inputs, &mut (&mut evaluator.meter, &mut self.recorder));
        evaluator.steps += RECORDED_STEP * self.machine.total_steps();
        let (coverage, (seen, steps)) = (self.recorder.finish(), result.ok_or(Distance::INVALID)?);
        evaluator.is_cut_short |= seen == Seen::DidNotFinish(Limit::Steps);
        if matches!(seen, Seen::Unsupported(_)) {
            return Err(Distance::INVALID);
        }
        let entry = Rc::new(Entry { inputs: inputs.to_vec(), coverage, seen, steps });
        let Corpus { entries, met, evaluations, beginnings, boundaries } = self.corpus;
        let known = met.len() + evaluations.len() + beginnings.len() + boundaries.len();
        if entry.seen.ended() {
            beginnings.extend(&entry.coverage.beginnings);
            let near =
                evaluator.meter.edges.iter().filter(|(_, (count, distance))| *count == 0 && distance.amount <= 1.0);
            boundaries.extend(near.map(|(way, (_, distance))| (*way, distance.excess as i8)));
        }
        // What an endless run covers is numbered apart, so that a run which covers it and ends is still new.
        let offset = if entry.seen.ended() { 0 } else { u32::MAX / 2 };
        met.extend(entry.coverage.met.iter().filter(|id| !met.contains(id)).map(|id| id + offset).collect::<Vec<_>>());
        evaluations.extend(
            entry.coverage.evaluations.iter().filter(|each| !evaluations.contains(*each)).cloned().collect::<Vec<_>>(),
        );
        if met.len() + evaluations.len() + beginnings.len() + boundaries.len() > known {
            evaluator.is_novel = entry.seen.ended();
            entries.push(entry.clone());
        }
        Ok(entry)
    }
}
