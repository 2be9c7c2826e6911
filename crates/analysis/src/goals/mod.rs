//! Finds a test for a goal that the suite has missed, an unmet requirement or a surviving mutant, or proves that there
//! is none.
//!
//! The search first collects a corpus of inputs that cover different things. A goal that none of them meets goes to the
//! solver.
//!
//! A proof is about a call of the method itself with any inputs. A recursive call, or one from another method, is such a
//! call too, so what none of them does, no test does. A method that a test cannot call is entered through one that it can,
//! which gives inputs but no proofs. An input is offered only after the very text that is offered has been run.

mod corpus;
mod finding;
mod monitor;
mod offer;

pub use finding::GoalFinding;
use offer::TestCheck;

use crate::coverage::{CoveragePlan, Evaluation, Measure, Recorder, RunCoverage, Target, independence};
use crate::testcase::{Caller, Seen, observe};
use corpus::{Corpus, Entry, Runner};
use monitor::Monitor;
use partwise_java::ir::Instr;
use partwise_java::{Datum, Machine, MethodId, MethodKind, Program, Type};
use partwise_solver::construction::has_state;
use partwise_solver::logic::{Bool, Budget};
use partwise_solver::search::{Distance, Evaluator, Search, make_plain};
use partwise_solver::symbolic::Encoding;
use partwise_solver::{self as solver, Question, Schedule, Solver};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The most steps of a run whose input is offered.
const LONGEST_RUN: u64 = 300_000;
/// Comparing two heaps takes time in the square of what was written, so it is left undone after this many events.
const MOST_EVENTS_COMPARED: usize = 2_000;
/// The bounds on the inputs' size that the solver starts with. It moves to the next when a question is too much work.
const FIRST_SIZES: [u32; 4] = [6, 3, 2, 1];
const HEAVY: u64 = 150_000;
/// The work of writing, compiling and running the text of an offer.
const OFFER_COST: u64 = 4_000;
/// The most inputs that are tried as text for one question.
const MOST_CHECKED: usize = 100;

/// How hard a question is tried.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Attempt {
    /// Only the inputs found so far.
    Corpus,
    First,
    /// Once more, with about so much work.
    Again(u64),
}

/// Says how far what an input did is from what is wanted.
type Judge<'a> = &'a mut dyn FnMut(&Entry, &mut Evaluator) -> Distance;

/// Answers the questions about one method, and keeps what it learns for the next.
pub(crate) struct GoalSolver {
    program: Rc<Program>,
    plan: Rc<CoveragePlan>,
    /// The method that takes the inputs: that of the plan, or one that leads to it.
    called: MethodId,
    solver: Solver,
    search: Search,
    corpus: Corpus,
    /// A condition that every input must meet.
    assumption: Option<MethodId>,
    /// The inputs offered so far with their texts, which often answer the next question too.
    offered: Vec<(Rc<Entry>, String)>,
    /// The input of the latest [`GoalFinding::Calls`].
    pub last_input: Vec<Datum>,
    evaluations: FxHashMap<Evaluation, (GoalFinding, Attempt)>,
    infeasible_walks: Vec<Vec<u32>>,
    pub attempt: Attempt,
    /// The work done so far, in the solver's steps.
    pub work: u64,
}

impl GoalSolver {
    /// Asks what calls of `called` do in `method`.
    pub fn new(program: Rc<Program>, (called, method): (MethodId, MethodId)) -> GoalSolver {
        let declared = program.method(called);
        let can_do_without =
            program.default_constructor(declared.class).is_some() && !has_state(&program, declared.class);
        let receiver =
            (declared.kind == MethodKind::Instance && !can_do_without).then(|| program.own_type(declared.class));
        // A raw collection may hold anything.
        let widened = |ty: &Type| match (ty, program.input_type(ty)) {
            (Type::Class(_, written), Type::Class(class, taken))
                if written.is_empty() && program.shape(ty).is_collection() =>
            {
                Type::Class(class, vec![Type::OBJECT; taken.len()])
            }
            (_, taken) => taken,
        };
        let types = receiver.iter().chain(declared.parameters.iter().map(|each| &each.ty)).map(widened).collect();
        let solver = Solver::new(program.clone(), types, receiver.is_some()).of_any_call(is_nested(&program, called));
        GoalSolver::with_solver(program.clone(), (called, method), solver, None)
    }

    /// Asks only about the first call after a fresh start, on inputs of these types that meet the assumption.
    pub fn of_first_calls(
        program: Rc<Program>,
        method: MethodId,
        types: Vec<Type>,
        assumption: Option<MethodId>,
    ) -> GoalSolver {
        let has_receiver = types.len() > program.method(method).parameters.len();
        GoalSolver::with_solver(
            program.clone(),
            (method, method),
            Solver::new(program, types, has_receiver),
            assumption,
        )
    }

    fn with_solver(
        program: Rc<Program>,
        (called, method): (MethodId, MethodId),
        solver: Solver,
        assumption: Option<MethodId>,
    ) -> GoalSolver {
        let mut solver = solver.with_short_runs();
        let is_flat = program.method(called).parameters.iter().all(|each| each.ty.unboxed().is_some());
        solver.first_size = FIRST_SIZES[usize::from(!is_flat)];
        let (plan, search) = (
            CoveragePlan::of(&program, method).into(),
            solver.search([called].into_iter().chain(assumption).collect()),
        );
        let (corpus, offered, last_input, evaluations, infeasible_walks) = Default::default();
        GoalSolver {
            program,
            plan,
            called,
            solver,
            search,
            corpus,
            assumption,
            offered,
            last_input,
            evaluations,
            infeasible_walks,
            attempt: Attempt::First,
            work: 0,
        }
    }

    /// Has these inputs tried first. They may start with a receiver that is no input.
    pub fn suggest(&mut self, inputs: &[Datum]) {
        [inputs, inputs.get(1..).unwrap_or_default()].into_iter().for_each(|inputs| self.search.suggest(inputs));
    }

    /// Searches for inputs that do anything new, and counts them.
    pub fn explore(&mut self, work: u64) -> usize {
        let known = self.corpus.entries.len();
        let mut runner = Runner::new(&self.program, &self.plan, self.called, self.assumption, &mut self.corpus);
        let fitness = &mut |inputs: &[Datum], evaluator: &mut Evaluator| match runner.run(inputs, evaluator) {
            Ok(entry) if entry.seen.ended() => shorter_first(Distance::of(1.0), &entry),
            other => other.err().unwrap_or(Distance::INVALID),
        };
        self.search.change_question();
        self.search.run(&mut Evaluator::new(&self.program), fitness, &mut Budget(work));
        self.work += work;
        self.corpus.entries.len() - known
    }

    /// `tests` are those that count already.
    pub fn requirement(&mut self, requirement: u32, tests: &[&RunCoverage]) -> GoalFinding {
        match &self.plan.clone().targets[requirement as usize] {
            &Target::Independent(condition) => self.independence(condition, tests),
            Target::Walk(symbols) => self.walk(symbols),
            goal => self.covering(&mut |monitor| monitor.goal(goal), &|left| {
                left.met.binary_search(&requirement).is_err().into()
            }),
        }
    }

    fn walk(&mut self, symbols: &[u32]) -> GoalFinding {
        if self.infeasible_walks.iter().any(|known| symbols.windows(known.len()).any(|part| part == known)) {
            return GoalFinding::Impossible;
        }
        let way = self.plan.walks.beginnings(symbols);
        let lacks = |left: &RunCoverage| {
            way.iter().rev().take_while(|state| left.beginnings.binary_search(state).is_err()).count()
        };
        let finding = self.covering(&mut |monitor| monitor.walk(symbols), &lacks);
        if finding == GoalFinding::Impossible {
            // Its shortest infeasible beginning is a part of many other walks.
            let reached = symbols.len()
                - self.corpus.entries.iter().map(|entry| lacks(&entry.coverage)).min().unwrap_or(way.len());
            let lengths: Vec<_> = (reached.max(1) + 1..symbols.len()).collect();
            let feasible = lengths.partition_point(|&length| !self.is_infeasible(&symbols[..length]));
            self.infeasible_walks.push(symbols[..lengths.get(feasible).copied().unwrap_or(symbols.len())].to_vec());
        }
        finding
    }

    fn is_infeasible(&mut self, walk: &[u32]) -> bool {
        let (goal, mut budget) = (
            &mut |encoding: &mut Encoding| Monitor::new(&self.program, &self.plan, self.called, encoding).walk(walk),
            Budget(HEAVY / 2),
        );
        let is_proved = self.solver.proves_at_once(goal, &mut budget);
        self.work += HEAVY / 2 - budget.0;
        is_proved
    }

    /// `lacks` counts the steps that a run is short of the goal.
    fn covering(
        &mut self,
        goal: &mut dyn FnMut(Monitor) -> solver::Goal,
        lacks: &dyn Fn(&RunCoverage) -> usize,
    ) -> GoalFinding {
        let (program, plan, is_met) = (self.program.clone(), self.plan.clone(), |left: &RunCoverage| lacks(left) == 0);
        if let Some((entry, text)) = self.offered.iter().rfind(|(entry, _)| is_met(&entry.coverage)) {
            self.last_input.clone_from(&entry.inputs);
            return GoalFinding::Calls(vec![text.clone()]);
        }
        let called = self.called;
        self.seek(
            &mut |encoding| goal(Monitor::new(&program, &plan, called, encoding)),
            &mut |entry, _| Distance::of(lacks(&entry.coverage) as f64),
            &mut |program, snippet, _| {
                let (mut machine, mut recorder) = (Machine::new(program), Recorder::new(&plan));
                machine.budget.steps = LONGEST_RUN;
                let seen = observe(program, &mut machine, snippet, &mut recorder).0;
                is_met(&recorder.finish()) && !matches!(seen, Seen::Unsupported(_))
            },
        )
    }

    /// Two evaluations come from two tests, so a pair is feasible exactly if each of them is.
    fn independence(&mut self, condition: u16, tests: &[&RunCoverage]) -> GoalFinding {
        let plan = &*self.plan.clone();
        let decision = plan.decisions[usize::from(condition)];
        let Some(all) = independence::evaluations(&plan.points, decision) else { return GoalFinding::Unknown };
        let with = |value| all.iter().filter(move |each| each.contains(&plan.points.condition(condition, value)));
        let mut pairs: Vec<_> = with(true).flat_map(|yes| with(false).map(move |no| [yes, no])).collect();
        pairs.retain(|[yes, no]| {
            independence::independent(&plan.points, yes, no).is_some_and(|shown| shown.0 == condition)
        });
        let had: Vec<_> = all.iter().filter(|each| tests.iter().any(|test| test.evaluations.contains(each))).collect();
        pairs.sort_by_key(|pair| pair.iter().filter(|each| !had.contains(each)).count());

        let (mut weakest, limit) = (GoalFinding::Impossible, self.work + 10 * HEAVY);
        for pair in pairs {
            let (mut calls, mut obstacle) = (Vec::new(), None::<GoalFinding>);
            for evaluation in pair.into_iter().filter(|each| !had.contains(each)) {
                let (mut finding, attempt) =
                    self.evaluations.get(evaluation).cloned().unwrap_or((GoalFinding::Unknown, Attempt::Corpus));
                let is_tried = attempt != Attempt::Corpus
                    && std::mem::discriminant(&attempt) == std::mem::discriminant(&self.attempt);
                if finding.is_undecided() && !is_tried && self.work < limit {
                    let goal = &mut |monitor: Monitor| monitor.evaluation(decision, evaluation);
                    let again = self.covering(goal, &|left| (!left.evaluations.contains(evaluation)).into());
                    finding = std::cmp::max_by_key(finding, again, GoalFinding::rank);
                    self.evaluations.insert(evaluation.clone(), (finding.clone(), self.attempt));
                }
                match finding {
                    GoalFinding::Calls(more) => calls.extend(more),
                    other => obstacle = obstacle.into_iter().chain([other]).max_by_key(GoalFinding::rank),
                }
            }
            calls.dedup();
            match obstacle {
                None => return GoalFinding::Calls(calls),
                Some(obstacle) => weakest = std::cmp::min_by_key(weakest, obstacle, GoalFinding::rank),
            }
        }
        weakest
    }

    /// An input that tells `other` from the original. The two have the same classes and methods under the same numbers,
    /// and can only differ once the statement `node` has run, if that is given.
    pub fn difference(&mut self, other: &Program, node: Option<u32>, kills: TestCheck) -> GoalFinding {
        let (program, method) = (self.program.clone(), self.called);
        let (caller, mut changed) = (Caller::new(&program, method), Machine::new(other));
        let statement = node.map(|node| self.plan.section(Measure::Statement).requirements.start + node);
        let goal = &mut |encoding: &mut Encoding| {
            let (a, b) = (encoding.run(method), encoding.run_patched(other, method));
            if a.events.len() + b.events.len() > MOST_EVENTS_COMPARED {
                let results = if program.method(method).result.is_reference() {
                    Bool::FALSE
                } else {
                    encoding.results_differ(&a, &b)
                };
                let met = encoding.terms.all([results, !a.cut, !b.cut]);
                return solver::Goal::new(encoding, met, Bool::TRUE);
            }
            let (results, effects) = (encoding.results_differ(&a, &b), encoding.effects_differ(&a, &b));
            let shows = if caller.sees_effects() { encoding.terms.or(results, effects) } else { results };
            let (met, open) =
                (encoding.terms.all([shows, !a.cut, !b.cut]), encoding.terms.any([effects, a.cut, b.cut]));
            solver::Goal::new(encoding, met, open)
        };
        let judge = &mut |entry: &Entry, evaluator: &mut Evaluator| {
            if !entry.seen.ended() {
                return Distance::INVALID;
            } else if statement.is_some_and(|statement| entry.coverage.met.binary_search(&statement).is_err()) {
                return Distance::of(2.0);
            }
            changed.budget.steps = 10 * entry.steps + 3_000;
            let after = caller.see(&mut changed, &entry.inputs, &mut ());
            evaluator.steps += changed.total_steps() / 2 + 100;
            let differs =
                after.is_none_or(|(seen, _)| !seen.same(&entry.seen) && !matches!(seen, Seen::Unsupported(_)));
            Distance::of(if differs { 0.0 } else { 1.0 })
        };
        self.seek(goal, judge, kills)
    }

    /// One of the inputs found so far that passes the check.
    pub fn among_found(&mut self, check: TestCheck) -> GoalFinding {
        let inputs = self.corpus.entries.iter().filter(|entry| entry.seen.ended()).take(MOST_CHECKED);
        let text = inputs
            .inspect(|_| self.work += OFFER_COST)
            .find_map(|entry| offer::written(&self.program, self.called, &entry.inputs, check));
        text.map_or(GoalFinding::Unknown, |text| GoalFinding::Calls(vec![text]))
    }

    fn schedule(&self) -> Schedule {
        let none = Schedule { shrinking: 60_000, ..Schedule::NONE };
        match self.attempt {
            Attempt::Corpus => Schedule { shrinking: 10_000, ..none },
            Attempt::First => Schedule { first_encoding: HEAVY / 2, ..none },
            Attempt::Again(work) => {
                Schedule { proof: work / 4, second_search: work / 2, more_encodings: work / 4, ..none }
            }
        }
    }

    /// `judge` guides the search, on inputs as data. The input found is then written as a test, which must pass
    /// `check`.
    fn seek(&mut self, goal: solver::MakeGoal, judge: Judge, check: TestCheck) -> GoalFinding {
        let (program, plan, assumption, schedule) =
            (self.program.clone(), self.plan.clone(), self.assumption, self.schedule());
        let (evaluator, mut budget) = (&mut Evaluator::new(&program), Budget(u64::MAX));
        let mut fitting = |entry: &&Rc<Entry>| judge(entry, evaluator).amount == 0.0;
        let offered = self.offered.iter().rev().map(|offer| &offer.0).find(&mut fitting).cloned();
        let (ending, endless): (Vec<_>, Vec<_>) = self.corpus.entries.iter().partition(|entry| entry.seen.ended());
        let known = offered.clone().or_else(|| ending.into_iter().chain(endless).find(fitting).cloned());
        budget.spend(evaluator.take_work() + self.corpus.entries.len() / 8);
        let mut runner = Runner::new(&program, &plan, self.called, assumption, &mut self.corpus);
        let must_end = known.as_ref().is_none_or(|entry| entry.seen.ended());
        let fitness = &mut |inputs: &[Datum], evaluator: &mut Evaluator| {
            evaluator.limit = evaluator.limit.min(LONGEST_RUN);
            match runner.run(inputs, evaluator) {
                Ok(entry) if must_end && !entry.seen.ended() => Distance::INVALID,
                Ok(entry) => shorter_first(judge(&entry, evaluator), &entry),
                Err(distance) => distance,
            }
        };
        let goal = &mut |encoding: &mut Encoding| {
            let mut goal = goal(encoding);
            if let Some(assumed) = assumption.map(|assumption| encoding.condition(assumption)) {
                goal.parts.push(assumed.holds);
                goal.sure = encoding.terms.and(goal.sure, assumed.sure);
            }
            goal
        };
        self.search.change_question();
        let finding = match known {
            Some(entry) if offered.is_some() => solver::Finding::Found(entry.inputs.clone()),
            Some(entry) => solver::Finding::Found(make_plain(
                &self.search,
                entry.inputs.clone(),
                evaluator,
                fitness,
                schedule.shrinking,
            )),
            None => loop {
                let (before, question) = (
                    budget.0,
                    &mut Question { goal, fitness, evaluator, search: &mut self.search, schedule, is_shown: true },
                );
                let finding = self.solver.find(question, &mut budget);
                let is_heavy =
                    before - budget.0 > if finding == solver::Finding::Undecided(None) { HEAVY / 2 } else { 3 * HEAVY };
                match FIRST_SIZES.into_iter().find(|&size| size < self.solver.first_size) {
                    Some(smaller) if is_heavy && self.attempt == Attempt::First => self.solver.first_size = smaller,
                    _ => break finding,
                }
                if finding != solver::Finding::Undecided(None) {
                    break finding;
                }
            },
        };
        self.work += u64::MAX - budget.0 + std::mem::take(&mut evaluator.shrinking_work);
        let inputs = match finding {
            solver::Finding::Found(inputs) => inputs,
            solver::Finding::Impossible(_) => return GoalFinding::Impossible,
            solver::Finding::Undecided(bound) => {
                return bound.map_or(GoalFinding::Unknown, |bound| GoalFinding::Bounded(bound.size));
            }
        };
        evaluator.limit = LONGEST_RUN;
        let entry = runner.run(&inputs, evaluator);
        self.work += OFFER_COST + 3 * evaluator.take_work() as u64;
        let Some((entry, text)) = entry.ok().zip(offer::written(&program, self.called, &inputs, check)) else {
            return GoalFinding::Unknown;
        };
        self.offered.extend(offered.is_none().then(|| (entry, text.clone())));
        self.last_input = inputs;
        GoalFinding::Calls(vec![text])
    }
}

/// Of inputs that are equally far from the goal, those with short runs leave work for more tries.
fn shorter_first(distance: Distance, entry: &Entry) -> Distance {
    let length = f64::from((entry.steps / 256).checked_ilog2().map_or(0, |digits| digits + 1));
    if distance.amount > 0.0 { distance.and(Distance::of(length / 64.0)) } else { distance }
}

/// Whether the method may be called in the middle of a change to some object.
fn is_nested(program: &Program, method: MethodId) -> bool {
    let is_call = |instr: &Instr| match *instr {
        Instr::Call { method: called, .. } | Instr::CallVirtual { method: called, .. } => {
            program.method(called).name == program.method(method).name
        }
        _ => false,
    };
    program.functions().any(|outer| {
        let reached: Vec<_> = program.reachable(outer).into_iter().map(|id| program.method(id)).collect();
        reached.iter().any(|each| each.body.code.iter().any(is_call))
            && (program.effects(outer, 0).changes
                || reached.iter().flat_map(|each| &each.field_uses).any(|used| used.is_write))
    })
}
