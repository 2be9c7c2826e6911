//! The loop: make a sequence, run it, check the contracts, filter its objects into the pool.

use super::catalog::Catalog;
use super::choice::about;
use super::contracts::{Checker, Probe, Violation};
use super::extend::{Draft, Extender, SingleCalls};
use super::failures::{Case, Group, record};
use super::fingerprint::fingerprint;
use super::java::Writer;
use super::object_pools::ObjectPools;
use super::pool::{Entry, Filters, Pool};
use super::runner::{BUDGET, Runner};
use super::sequence::Call;
use crate::random::values::{Ranges, StepBudget, ValueStrategy};
use fastrand::Rng;
use partwise_java::ir::ConditionId;
use partwise_java::{Limit, MethodId, MethodKind, Observer, Origin, RunBudget, Stop, Type};
use partwise_message::{Message, msg};
use partwise_solver::statics::has_static_state;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::rc::Rc;

/// The most sequences in one session.
pub const MAX_TESTS: u32 = 200_000;
/// After this many drafts in a row that are impossible or have been run before, the session ends.
const MOST_FAILED_DRAFTS: u32 = 2_000;
/// Besides the objects of the last call, so many earlier ones are checked, in case they share state with those.
const EARLIER_OBJECTS_CHECKED: usize = 2;
/// A sequence that takes more steps is not extended.
const POOLED_STEPS: u64 = 50_000;
/// For following recursion to the end of the stack, in all sequences together.
const MOST_DEEP_STEPS: u64 = 1_000_000_000;
const OVERFLOW: &str = "StackOverflowError";

#[derive(Clone, Copy, Debug)]
pub enum Generation<'a> {
    Feedback(Filters),
    /// One call in each test, and no feedback.
    Single(ValueStrategy, Ranges<'a>),
}

/// What became of a sequence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SequenceVerdict {
    /// It put an object in the pool.
    Extensible,
    /// It passed, and has no object to extend.
    Passed,
    /// The equals filter kept its objects out.
    Equal,
    /// The null filter kept its result out.
    Null,
    /// A filter of the user's kept its objects out.
    Filtered,
    /// Its last call threw this exception, which breaks no contract.
    Threw(String),
    /// An earlier call threw again, so the new one never ran. Only the exception filter prevents that.
    Wasted,
    /// It ran out of steps or memory, or reached code that is not supported.
    Unfinished,
    /// It breaks a contract; the failure's position.
    Failed(usize),
}

/// Sequences by verdict, and objects by the filter that pruned them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub sequences: u32,
    pub failed: u32,
    pub threw: u32,
    pub wasted: u32,
    pub unfinished: u32,
    pub pooled: u32,
    pub pruned_equal: u32,
    pub pruned_null: u32,
    pub pruned_exception: u32,
    pub pruned_by_user: u32,
}

/// One iteration of the loop, as the page shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Iteration {
    /// The method that was picked.
    pub method: String,
    /// The entries of the pool that were extended.
    pub chosen: Vec<usize>,
    /// Java statements; the last is new.
    pub code: Vec<String>,
    pub verdict: SequenceVerdict,
    /// What it added to the pool.
    pub added: Vec<Pooled>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pooled {
    pub variable: String,
    /// The object by its fields.
    pub state: String,
}

enum Drafter<'c> {
    Feedback(Extender<'c>, Filters),
    Single(SingleCalls<'c>),
}

/// Notes which outcomes of conditions have been seen.
#[derive(Default)]
struct Novelty {
    seen: FxHashSet<(MethodId, ConditionId, bool)>,
}

impl Observer for Novelty {
    fn condition(&mut self, method: MethodId, condition: ConditionId, value: bool) {
        self.seen.insert((method, condition, value));
    }
}

pub struct Session<'c> {
    pub(super) checker: Checker<'c>,
    pub(super) groups: Vec<Group>,
    /// Every sequence run, in order.
    pub(super) history: Vec<(Rc<[Call]>, SequenceVerdict)>,
    drafter: Drafter<'c>,
    pool: Pool,
    objects: ObjectPools<'c>,
    novelty: Novelty,
    known: FxHashSet<u64>,
    random: Rng,
    step_budget: StepBudget,
    deep_steps: u64,
    /// The fingerprints of the sequences that overflow the stack.
    overflowing: FxHashSet<u64>,
    /// The methods that have been called.
    called: FxHashSet<MethodId>,
    pub(super) has_static_state: bool,
    /// Whether objects can change, so that a copy is worth keeping beside its original.
    has_mutators: bool,
    pub counts: Counts,
}

impl<'c> Session<'c> {
    pub fn new(catalog: &'c Catalog<'c>, method: Generation, seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let drafter = match method {
            Generation::Feedback(filters) => Drafter::Feedback(Extender::new(catalog), filters),
            Generation::Single(strategy, ranges) => {
                Drafter::Single(SingleCalls::new(catalog, strategy, ranges, &mut random))
            }
        };
        let changes = |ty: &Type| *ty == Type::Void || *ty == Type::BOOLEAN;
        Self {
            checker: Checker::new(Runner::new(catalog)),
            groups: Vec::new(),
            history: Vec::new(),
            drafter,
            pool: Pool::new(catalog.types.len()),
            objects: ObjectPools::new(catalog),
            novelty: Novelty::default(),
            known: FxHashSet::default(),
            random,
            step_budget: StepBudget::default(),
            deep_steps: 0,
            overflowing: FxHashSet::default(),
            called: FxHashSet::default(),
            has_static_state: has_static_state(catalog.program),
            has_mutators: catalog
                .operations
                .iter()
                .any(|operation| operation.has_receiver && changes(&operation.result)),
            counts: Counts::default(),
        }
    }

    /// Makes and runs one more sequence. False if there is no new one.
    pub fn advance(&mut self) -> bool {
        self.turn().is_some()
    }

    /// The same, telling what happened.
    pub fn advance_with_details(&mut self) -> Option<Iteration> {
        let pooled_before = self.pool.entries.len();
        let chosen = self.turn()?;
        let (calls, verdict) = self.history.last()?.clone();
        let runner = &mut self.checker.runner;
        let (catalog, writer) = (runner.catalog, Writer::new(runner.catalog, &calls));
        let _ = runner.run(&calls, &mut ());
        let pooled = |entry: &Entry| Pooled {
            variable: writer.name(entry.variable).to_owned(),
            state: runner.state(entry.variable).show(catalog.program),
        };
        let added = self.pool.entries[pooled_before..].iter().map(pooled).collect();
        let operation = &catalog.operations[calls.last()?.operation];
        let method = operation
            .method
            .map_or_else(|| catalog.program.type_name(&operation.result), |id| catalog.program.signature(id));
        Some(Iteration { method, chosen, code: writer.statements(), verdict, added })
    }

    /// The methods of the source that no test has called so far, or run to their end, each with the reason.
    pub fn untested(&self) -> Vec<(MethodId, Message)> {
        let (checker, catalog) = (&self.checker, self.checker.runner.catalog);
        let (program, choice) = (catalog.program, &catalog.choice);
        let is_uncalled = |id: &MethodId| match program.method(*id).kind {
            MethodKind::Constructor => self.counts.threw == self.counts.sequences && checker.met.is_empty(),
            _ => !self.called.contains(id),
        };
        let is_wanted = |class| {
            choice.classes.is_empty() && choice.methods.is_empty()
                || catalog.classes.iter().any(|&tested| program.is_subclass(tested, class))
        };
        let lacks = |class| is_wanted(class) && !checker.met.iter().any(|&met| program.is_subclass(met, class));
        let equals = catalog.classes.iter().map(|&class| program.dispatch(class, checker.methods.equals));
        let unchecked = (equals.filter(|&id| lacks(program.method(id).class)))
            .chain(choice.contracts.iter().copied().filter(|&id| about(program, id).into_iter().any(lacks)));
        let all = catalog.methods().filter(is_uncalled).chain(unchecked);
        let own: BTreeSet<_> = all.filter(|&id| program.method(id).origin == Origin::Source).collect();
        checker.unsupported.iter().cloned().chain(own.into_iter().map(|id| (id, msg!("random.uncalled")))).collect()
    }

    /// Gives the entries of the pool that were extended.
    fn turn(&mut self) -> Option<Vec<usize>> {
        if self.counts.sequences == MAX_TESTS {
            return None;
        }
        let Draft { mut calls, chosen } = (0..MOST_FAILED_DRAFTS).find_map(|_| match &mut self.drafter {
            Drafter::Single(single) => single.draft(),
            Drafter::Feedback(extender, _) => extender
                .draft(&self.pool, &mut self.random)
                .filter(|draft| self.known.insert(fingerprint(&draft.calls))),
        })?;
        self.checker.runner.catalog.name_arguments(&mut calls);
        let calls: Rc<[Call]> = calls.into();
        self.checker.runner.machine.budget = RunBudget { steps: self.step_budget.steps(), ..BUDGET };
        let verdict = self.classify(&calls);
        self.overflowing
            .extend(matches!(&verdict, SequenceVerdict::Threw(name) if name == OVERFLOW).then(|| fingerprint(&calls)));
        self.counts.sequences += 1;
        self.counts.pooled = self.pool.entries.len() as u32;
        match verdict {
            SequenceVerdict::Failed(_) => self.counts.failed += 1,
            SequenceVerdict::Threw(_) => self.counts.threw += 1,
            SequenceVerdict::Wasted => self.counts.wasted += 1,
            SequenceVerdict::Unfinished => self.counts.unfinished += 1,
            _ => {}
        }
        self.history.push((calls, verdict));
        Some(chosen)
    }

    fn classify(&mut self, calls: &Rc<[Call]>) -> SequenceVerdict {
        let outcomes_before = self.novelty.seen.len();
        let (mut ran, runner) = (self.checker.runner.run(calls, &mut self.novelty), &self.checker.runner);
        self.step_budget.spend(runner.steps, !matches!(ran, Err(Stop::DidNotFinish(_))));
        if ran.is_ok() || runner.stopped_at_last(calls) {
            self.called.extend(calls.last().and_then(|call| runner.catalog.operations[call.operation].method));
        }
        let too_deep = Stop::DidNotFinish(Limit::Depth);
        if ran.as_ref() == Err(&too_deep)
            && self.checker.is_unfinished(calls, &too_deep)
            && self.checker.last_call(calls, too_deep).is_none()
        {
            if self.overflowing.contains(&fingerprint(calls)) {
                return SequenceVerdict::Threw(OVERFLOW.into());
            } else if self.deep_steps < MOST_DEEP_STEPS {
                self.checker.runner.machine.budget = RunBudget::default();
                ran = self.checker.runner.run(calls, &mut ());
                self.deep_steps += self.checker.runner.steps;
            }
        }
        if let Err(stop) = ran {
            return self.classify_stop(calls, stop);
        }
        let is_novel = self.novelty.seen.len() > outcomes_before;
        self.remember_result(calls);
        let (operands, touched) = self.operands(calls);
        let states: Vec<u64> = operands.iter().map(|&variable| self.state_of(calls, variable)).collect();
        let Some(failures) = self.check(calls, &operands) else { return SequenceVerdict::Unfinished };
        if let Some(&failure) = failures.iter().find(|&&failure| self.groups[failure].corrupts_the_object()) {
            return SequenceVerdict::Failed(failure);
        }
        // NaN spreads, and would excuse the failures of all that extends this sequence.
        if self.checker.runner.was_given_nan {
            return failures.first().copied().map_or(SequenceVerdict::Passed, SequenceVerdict::Failed);
        }
        let mut verdict = SequenceVerdict::Passed;
        let mut new_objects = Vec::new();
        for (position, (&variable, state)) in operands.iter().zip(states).enumerate() {
            let is_new = self.pool.states.insert(state);
            new_objects.extend(is_new.then_some(variable));
            if (position < touched || is_new) && self.checker.runner.steps <= POOLED_STEPS {
                let own = self.filter(calls, variable, is_new, is_novel);
                verdict = if verdict == SequenceVerdict::Extensible
                    || verdict == SequenceVerdict::Null && own == SequenceVerdict::Equal
                {
                    verdict
                } else {
                    own
                };
            }
        }
        let ends_static =
            calls.last().is_some_and(|call| !self.checker.runner.catalog.operations[call.operation].has_receiver);
        if self.has_static_state && ends_static && touched == 0 && self.checker.runner.steps <= POOLED_STEPS {
            self.pool.histories.push(calls.clone());
        }
        self.compare_with_others(calls, new_objects, failures).map_or(verdict, SequenceVerdict::Failed)
    }

    fn classify_stop(&mut self, calls: &Rc<[Call]>, stop: Stop) -> SequenceVerdict {
        if let Some(violation) = self.checker.last_call(calls, stop.clone()) {
            return self.confirm(calls, &violation).map_or(SequenceVerdict::Unfinished, SequenceVerdict::Failed);
        }
        let runner = &self.checker.runner;
        let stopped = calls.get(runner.results.len()).and_then(|call| runner.catalog.operations[call.operation].method);
        stopped.inspect(|&method| self.checker.note_unsupported(method, &stop));
        let runner = &self.checker.runner;
        let exception = match stop {
            _ if self.checker.is_unfinished(calls, &stop) => return SequenceVerdict::Unfinished,
            _ if !runner.stopped_at_last(calls) => return SequenceVerdict::Wasted,
            Stop::Thrown(exception) => {
                runner.machine.class_of(exception).map(|class| &*runner.catalog.program.class(class).name)
            }
            _ => None,
        };
        if runner.was_refused(calls, &stop) {
            let Some(failures) = self.check(calls, &self.operands(calls).0) else { return SequenceVerdict::Unfinished };
            if let Some(&failure) = failures.iter().find(|&&failure| self.groups[failure].corrupts_the_object()) {
                return SequenceVerdict::Failed(failure);
            }
        }
        let runner = &self.checker.runner;
        let receiver = calls.last().and_then(|call| call.variables().next());
        let held = receiver.and_then(|variable| Some((variable, runner.catalog.variable_type(&calls[variable])?)));
        match (&self.drafter, held) {
            (Drafter::Feedback(_, Filters { exception: true, .. }), _) => self.counts.pruned_exception += 1,
            (Drafter::Feedback(..), Some((variable, ty))) => {
                self.pool.add(Entry { calls: calls.clone(), variable }, ty, false)
            }
            _ => {}
        }
        SequenceVerdict::Threw(exception.unwrap_or(OVERFLOW).into())
    }

    /// Checks the objects that the sequence has just left, and gives the failures. None if there is none, and a check
    /// did not finish. The heap is as the sequence leaves it afterwards, too.
    fn check(&mut self, calls: &[Call], operands: &[usize]) -> Option<Vec<usize>> {
        let before = self.checker.runner.machine.total_steps();
        self.checker.lacks_answer = false;
        let (violations, lacks_answer) = (self.checker.check(calls, operands), self.checker.lacks_answer);
        self.step_budget.spend(self.checker.runner.machine.total_steps() - before, !lacks_answer);
        let failures: Vec<usize> = violations.iter().filter_map(|violation| self.confirm(calls, violation)).collect();
        if !violations.is_empty() {
            _ = self.checker.runner.run(calls, &mut ());
        }
        (!lacks_answer || !failures.is_empty()).then_some(failures)
    }

    /// Records a violation if it shows on a fresh heap with no other probe before it, and gives its failure.
    fn confirm(&mut self, calls: &[Call], seen: &Violation) -> Option<usize> {
        let violation = self.checker.replay(calls, &seen.probe, seen.operands)?;
        // What was wrong before the last call is not that call's fault.
        let earlier = &calls[..calls.len() - 1];
        let may_be_older = violation.follows_throw || matches!(seen.probe, Probe::Held(_) | Probe::Static(_));
        if may_be_older && !earlier.is_empty() && self.checker.replay(earlier, &seen.probe, seen.operands).is_some() {
            return self.confirm(earlier, seen);
        }
        Some(record(&mut self.groups, &mut self.checker, Case { calls: calls.to_vec(), violation }))
    }

    fn remember_result(&mut self, calls: &[Call]) {
        let runner = &mut self.checker.runner;
        if let (Drafter::Feedback(extender, _), Some(call), Some(&result)) =
            (&mut self.drafter, calls.last(), runner.results.last())
        {
            let ty = &runner.catalog.operations[call.operation].result;
            let is_scalar = ty.unboxed().is_some() || *ty == Type::STRING;
            if is_scalar && extender.literals.wants_results() && runner.machine.unspecified_reads() == 0 {
                extender.literals.remember(runner.machine.read(result, ty));
            }
        }
    }

    /// The variables to check, one for each object, and how many of the first of them the last call touched.
    fn operands(&self, calls: &[Call]) -> (Vec<usize>, usize) {
        let (runner, last) = (&self.checker.runner, calls.len() - 1);
        let mut operands: Vec<usize> = Vec::new();
        let mut add = |variables: &mut dyn Iterator<Item = usize>, most: usize| {
            for variable in
                variables.filter(|&at| at < runner.results.len() && runner.catalog.variable_type(&calls[at]).is_some())
            {
                if operands.len() < most
                    && operands.iter().all(|&known| runner.results[known] != runner.results[variable])
                {
                    operands.push(variable);
                }
            }
            operands.len()
        };
        let touched = add(&mut [last].into_iter().chain(calls[last].variables()), usize::MAX);
        add(&mut (0..last).rev(), touched + EARLIER_OBJECTS_CHECKED);
        (operands, touched)
    }

    /// An object made from others may share their parts, which its fields do not show; so it counts as different from
    /// an equal one that was made otherwise.
    fn state_of(&mut self, calls: &[Call], variable: usize) -> u64 {
        let maker = &calls[variable];
        let origin = (self.has_mutators && maker.variables().next().is_some()).then_some(maker.operation);
        fingerprint(&(self.checker.runner.state(variable), self.checker.runner.catalog.variable_type(maker), origin))
    }

    fn filter(&mut self, calls: &Rc<[Call]>, variable: usize, is_new: bool, is_novel: bool) -> SequenceVerdict {
        let catalog = self.checker.runner.catalog;
        let (Drafter::Feedback(_, filters), Some(ty)) = (&self.drafter, catalog.variable_type(&calls[variable])) else {
            return SequenceVerdict::Passed;
        };
        let (class, object) = (self.checker.runner.class_of(variable), self.checker.runner.results[variable]);
        let own_filters =
            class.map(|class| self.checker.applicable(&catalog.choice.filters, &[class])).unwrap_or_default();
        if class.is_none() && filters.null {
            self.counts.pruned_null += 1;
            SequenceVerdict::Null
        } else if class.is_some() && !is_new && filters.equals {
            self.counts.pruned_equal += 1;
            SequenceVerdict::Equal
        } else if own_filters.into_iter().any(|filter| self.checker.ask(filter, &[object]) != Ok(true)) {
            self.counts.pruned_by_user += 1;
            SequenceVerdict::Filtered
        } else {
            self.pool.add(Entry { calls: calls.clone(), variable }, ty, is_novel);
            SequenceVerdict::Extensible
        }
    }

    /// Checks the contracts on two objects between these and the objects of other sequences. `failures` are
    /// those that this sequence has already shown; gives the first of all.
    fn compare_with_others(
        &mut self,
        calls: &Rc<[Call]>,
        variables: Vec<usize>,
        mut failures: Vec<usize>,
    ) -> Option<usize> {
        let checker = &self.checker;
        let classes = &checker.runner.catalog.classes;
        let has_probes =
            |&own: &_| classes.iter().chain([&own]).any(|&other| !checker.pair_probes([own, other]).is_empty());
        let with_class = |variable| Some((variable, checker.runner.class_of(variable).filter(has_probes)?));
        for (variable, class) in variables.into_iter().filter_map(with_class).collect::<Vec<_>>() {
            for candidate in self.objects.add(calls, variable, class, &mut self.random) {
                let violation = self.checker.replay(&candidate.calls, &candidate.probe, candidate.operands);
                let is_new = |new: &Violation| {
                    failures.iter().all(|&known| self.groups[known].smallest.violation.cause != new.cause)
                };
                if let Some(violation) = violation.filter(is_new) {
                    failures.push(record(
                        &mut self.groups,
                        &mut self.checker,
                        Case { calls: candidate.calls, violation },
                    ));
                }
            }
        }
        failures.first().copied()
    }
}
