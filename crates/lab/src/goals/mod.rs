//! Asks the solver about what the tests have left: an unmet requirement, or a surviving mutant.
//!
//! The question is always about a call of the method itself with any inputs. A recursive call, or one from another
//! method, is such a call too, so what none of them does, no test does. An input is offered only after the very text
//! that is offered has been run.

mod history;
mod monitor;

use crate::coverage::independence::{self, Evaluation};
use crate::coverage::{Footprint, Goal, Plan, Recorder};
use crate::logic::{Bool, Budget};
use crate::solver::{self, Scope, Solver};
use crate::symbolic::World;
use crate::testing::{Call, observe};
use monitor::Monitor;
use partwise_java::{Datum, Machine, MethodId, MethodKind, Program, Shape, Type};
use partwise_message::{Message, msg};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::{cell::Cell, rc::Rc};

/// The solver's steps for one question.
const QUESTION: u64 = 400_000;
/// The interpreter's steps for one candidate input, and for all those of one question.
const CANDIDATE_STEPS: u64 = 30_000;
const ALL_CANDIDATE_STEPS: u64 = 2_000_000;
/// About so many of the interpreter's steps take as long as one of the solver's.
const STEPS_PER_UNIT: u64 = 10;
/// What trying a candidate costs beyond its steps.
const CANDIDATE_START: u64 = 600;
/// A step that the recorder watches takes as long as so many others.
const WATCHED_STEP: u64 = 5;
/// Making a term takes as long as so many of the solver's steps.
const TERM: u64 = 4;
/// Terms beyond so many for one question no longer fit the caches, and take three times as long.
const CHEAP_TERMS: u64 = 100_000;
/// Comparing two heaps takes time in the square of what was written, so it is left undone after this many events.
const MOST_EVENTS_COMPARED: usize = 2_000;
/// After each so many questions that the solver gave up on, a question gets less: a half, a third, and last a quarter.
const FAILURES_PER_CUT: u64 = 5;
/// After so many questions that were too much work, only very short collections are considered.
const MOST_HEAVY: u64 = 3;
/// How many of the latest offers are tried on a new question.
const OFFERS_TRIED: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Finding {
    /// Tests that do it. MC/DC may need two.
    Calls(Vec<String>),
    /// Proved for all inputs.
    Impossible,
    /// Proved for inputs up to this size.
    Bounded(u32),
    Unknown,
}

impl Finding {
    pub fn message(&self, of_mutant: bool) -> Message {
        match (self, of_mutant) {
            (Finding::Calls(calls), _) => {
                msg!("finding.calls", calls = calls.iter().map(|call| format!("`{call}`")).collect::<Vec<_>>())
            }
            (Finding::Impossible, false) => msg!("finding.infeasible"),
            (Finding::Impossible, true) => msg!("finding.equivalent"),
            (Finding::Bounded(size), false) => msg!("finding.infeasible-bounded", size = *size),
            (Finding::Bounded(size), true) => msg!("finding.equivalent-bounded", size = *size),
            (Finding::Unknown, _) => msg!("finding.unknown"),
        }
    }

    /// For choosing between two: an input beats a proof, and a full proof a bounded one.
    fn rank(&self) -> (u8, u32) {
        match self {
            Finding::Unknown => (0, 0),
            Finding::Bounded(size) => (1, *size),
            Finding::Impossible => (2, 0),
            Finding::Calls(_) => (3, 0),
        }
    }
}

/// Runs a test, given as a program with its snippet and as its text, and says whether it does what is wanted.
pub type Check<'a> = &'a mut dyn FnMut(&Program, MethodId, &str) -> bool;

pub struct Seeker {
    program: Rc<Program>,
    method: MethodId,
    solver: Solver,
    /// For inputs with elements: asked where the other gives up, and alone once that has proved too much work.
    small_solver: Option<Solver>,
    /// The questions that were too much work for it.
    heavy: u64,
    /// Whether the method's inputs are all that it depends on.
    is_provable: bool,
    /// A condition that every input must meet.
    assumption: Option<MethodId>,
    /// The input of the latest [`Finding::Calls`].
    pub last_input: Vec<Datum>,
    /// The inputs offered so far, which often answer the next question too.
    offered: Vec<Vec<Datum>>,
    evaluations: FxHashMap<Evaluation, Finding>,
    /// The questions that used up their budget in vain.
    failures: u64,
    /// Whether only the inputs offered so far are tried, and the solver is not asked.
    pub is_hurried: bool,
    /// The work done so far, in the solver's steps.
    pub work: u64,
}

impl Seeker {
    pub fn new(program: Rc<Program>, method: MethodId) -> Seeker {
        let declared = program.method(method);
        let needs_receiver =
            declared.kind == MethodKind::Instance && !history::objects_are_alike(&program, declared.class);
        let is_provable = !needs_receiver && !history::matters(&program, method);
        Seeker { is_provable, ..Seeker::with_inputs(program, method, needs_receiver) }
    }

    /// Asks only about the first call after a fresh start, on inputs that meet the assumption.
    pub fn of_first_calls(program: Rc<Program>, method: MethodId, assumption: Option<MethodId>) -> Seeker {
        Seeker { assumption, ..Seeker::with_inputs(program, method, false) }
    }

    fn with_inputs(program: Rc<Program>, method: MethodId, needs_receiver: bool) -> Seeker {
        let declared = program.method(method);
        let receiver = needs_receiver.then(|| Type::raw(declared.class));
        let types = receiver.iter().chain(declared.parameters.iter().map(|parameter| &parameter.ty));
        let solver = Solver::new(program.clone(), types.map(|ty| program.input_type(ty)).collect());
        let solver = if needs_receiver { solver.with_receiver() } else { solver }.with_stubs();
        let has_elements = |ty| {
            matches!(
                program.shape(ty),
                Shape::String | Shape::Array(_) | Shape::List(_) | Shape::Set(_) | Shape::Map(..)
            )
        };
        Seeker {
            small_solver: declared.parameters.iter().any(|each| has_elements(&each.ty)).then(|| solver.small()),
            solver,
            heavy: 0,
            is_provable: true,
            assumption: None,
            last_input: Vec::new(),
            program,
            method,
            offered: Vec::new(),
            evaluations: FxHashMap::default(),
            failures: 0,
            is_hurried: false,
            work: 0,
        }
    }

    /// `plan` is of this seeker's method, and `tests` are those that count already.
    pub fn requirement(&mut self, plan: &Plan, requirement: u32, tests: &[&Footprint]) -> Finding {
        match &plan.goals[requirement as usize] {
            &Goal::Independent(condition) => self.independence(plan, condition, tests),
            goal => self.covering(plan, &mut |monitor| monitor.goal(goal), &|left| {
                left.met.binary_search(&requirement).is_ok()
            }),
        }
    }

    fn covering(
        &mut self,
        plan: &Plan,
        goal: &mut dyn FnMut(Monitor) -> solver::Goal,
        is_met: &dyn Fn(&Footprint) -> bool,
    ) -> Finding {
        let (program, method) = (self.program.clone(), self.method);
        let (mut machine, mut recorder, mut checker) =
            (Machine::new(&program), Recorder::new(plan), Recorder::new(plan));
        machine.budget.steps = CANDIDATE_STEPS;
        self.seek(
            &mut |world| goal(Monitor::new(&program, plan, world)),
            &mut |inputs| {
                machine.run_observed(method, inputs, &mut recorder);
                (is_met(&recorder.finish()), WATCHED_STEP * machine.steps())
            },
            &mut |program, snippet, _| {
                let mut machine = Machine::new(program);
                machine.budget.steps = 10 * CANDIDATE_STEPS;
                let seen = observe(program, &mut machine, snippet, &mut checker).0;
                is_met(&checker.finish()) && !matches!(seen, crate::testing::Seen::Unsupported(_))
            },
        )
    }

    /// Two evaluations come from two tests, so a pair is feasible exactly if each of them is.
    fn independence(&mut self, plan: &Plan, condition: u16, tests: &[&Footprint]) -> Finding {
        let decision = plan.decisions[usize::from(condition)];
        let Some(all) = independence::evaluations(&plan.points, decision) else { return Finding::Unknown };
        let with = |value| all.iter().filter(move |each| each.contains(&plan.points.condition(condition, value)));
        let mut pairs: Vec<_> = with(true).flat_map(|yes| with(false).map(move |no| [yes, no])).collect();
        pairs.retain(|[yes, no]| {
            independence::independent(&plan.points, yes, no).is_some_and(|shown| shown.0 == condition)
        });
        let had: Vec<_> = all.iter().filter(|each| tests.iter().any(|test| test.evaluations.contains(each))).collect();
        pairs.sort_by_key(|pair| pair.iter().filter(|each| !had.contains(each)).count());

        let (mut weakest, limit) = (Finding::Impossible, self.work + 4 * QUESTION);
        for pair in pairs {
            let (mut calls, mut obstacle) = (Vec::new(), None::<Finding>);
            for evaluation in pair.into_iter().filter(|each| !had.contains(each)) {
                if !self.evaluations.contains_key(evaluation) && self.work < limit {
                    let goal = &mut |monitor: Monitor| monitor.evaluation(decision, evaluation);
                    let finding = self.covering(plan, goal, &|left| left.evaluations.contains(evaluation));
                    self.evaluations.insert(evaluation.clone(), finding);
                }
                match self.evaluations.get(evaluation).cloned().unwrap_or(Finding::Unknown) {
                    Finding::Calls(more) => calls.extend(more),
                    other => obstacle = obstacle.into_iter().chain([other]).max_by_key(Finding::rank),
                }
            }
            calls.dedup();
            match obstacle {
                None => return Finding::Calls(calls),
                Some(obstacle) => weakest = std::cmp::min_by_key(weakest, obstacle, Finding::rank),
            }
        }
        weakest
    }

    /// An input that tells `other` from the original. The two have the same classes and methods under the same numbers.
    pub fn difference(&mut self, other: &Program, kills: Check) -> Finding {
        let (program, method) = (self.program.clone(), self.method);
        let (mut original, mut changed) = (Machine::new(&program), Machine::new(other));
        (original.budget.steps, changed.budget.steps) = (CANDIDATE_STEPS / 3, CANDIDATE_STEPS);
        let goal = &mut |world: &mut World| {
            let (a, b) = (world.run(method), world.run_patched(other, method));
            let (result, is_short) =
                (&program.method(method).result, a.events.len() + b.events.len() <= MOST_EVENTS_COMPARED);
            if !is_short {
                let results = if result.is_reference() { Bool::FALSE } else { world.results_differ(&a, &b) };
                let met = world.terms.all([results, !a.cut, !b.cut]);
                return solver::Goal::new(world, met, Bool::TRUE);
            }
            let (results, effects) = (world.results_differ(&a, &b), world.effects_differ(&a, &b));
            // A test sees a method's effects only if it has no result.
            let shows = if *result == Type::Void { world.terms.or(results, effects) } else { results };
            let met = world.terms.all([shows, !a.cut, !b.cut]);
            let open = world.terms.any([effects, a.cut, b.cut, a.alias_matters, b.alias_matters]);
            solver::Goal::new(world, met, open)
        };
        let confirm = &mut |inputs: &[Datum]| {
            let (before, steps) = crate::mutation::see(&program, &mut original, method, inputs, &mut ());
            if !before.ended() {
                return (false, steps);
            }
            let (after, more) = crate::mutation::see(other, &mut changed, method, inputs, &mut ());
            (!after.same(&before), steps + more)
        };
        self.seek(goal, confirm, kills)
    }

    /// `quick` tries an input as data and also gives the steps that it took; `check` has the last word, on its text.
    fn seek(
        &mut self,
        goal: solver::MakeGoal,
        quick: &mut dyn FnMut(&[Datum]) -> (bool, u64),
        check: Check,
    ) -> Finding {
        let (program, method) = (&*self.program, self.method);
        let (mut steps, mut text) = (0, None);
        let share = 1 + (self.failures / FAILURES_PER_CUT).min(3);
        let (assumption, mut machine) = (self.assumption, Machine::new(program));
        machine.budget.steps = CANDIDATE_STEPS;
        let goal = &mut |world: &mut World| {
            let mut goal = goal(world);
            if let Some(assumed) = assumption.map(|assumption| world.condition(assumption)) {
                goal.parts.push(assumed.holds);
                goal.sure = world.terms.and(goal.sure, assumed.sure);
            }
            goal
        };
        let confirm = &mut |inputs: &[Datum]| {
            if steps > ALL_CANDIDATE_STEPS / share
                || assumption.is_some_and(|assumption| !machine.holds(assumption, inputs))
            {
                return false;
            }
            let (seems_to, used) = quick(inputs);
            steps += used + CANDIDATE_START;
            let written = seems_to.then(|| written(program, method, inputs, check));
            steps += if seems_to { 2 * used + 20 * CANDIDATE_START } else { 0 };
            written.flatten().map(|written| text = Some((inputs.to_vec(), written))).is_some()
        };
        let (mut budget, terms) = (Budget(QUESTION / share), Cell::new(0));
        let goal = &mut |world: &mut World| {
            let before = world.terms.size();
            let goal = goal(world);
            terms.update(|terms| terms + (world.terms.size() - before) as u64);
            goal
        };
        let is_skipped = self.heavy >= MOST_HEAVY && self.small_solver.is_some();
        let mut found = match self.offered.iter().rev().take(OFFERS_TRIED).find(|inputs| confirm(inputs)) {
            Some(inputs) => solver::Finding::Found(inputs.clone()),
            None if self.is_hurried || is_skipped => solver::Finding::Unknown,
            None => self.solver.find(goal, confirm, &mut budget),
        };
        let is_heavy = found == solver::Finding::Unknown && (budget.is_spent() || terms.get() > CHEAP_TERMS);
        self.heavy += u64::from(is_heavy || terms.get() > 3 * CHEAP_TERMS);
        if let Some(small) = self.small_solver.as_mut().filter(|_| (is_heavy || is_skipped) && !self.is_hurried)
            && found == solver::Finding::Unknown
        {
            self.work += QUESTION / share - std::mem::replace(&mut budget.0, QUESTION / share);
            found = small.find(goal, confirm, &mut budget);
        }
        self.failures += u64::from(budget.is_spent() && found == solver::Finding::Unknown);
        self.work += QUESTION / share - budget.0
            + steps / STEPS_PER_UNIT
            + TERM * (terms.get() + 2 * terms.get().saturating_sub(CHEAP_TERMS));
        match (found, text) {
            (_, Some((inputs, text))) => {
                if !self.offered.contains(&inputs) {
                    self.offered.push(inputs.clone());
                }
                self.last_input = inputs;
                Finding::Calls(vec![text])
            }
            (solver::Finding::None(Scope::All, _), _) if self.is_provable => Finding::Impossible,
            (solver::Finding::None(Scope::UpTo { size, .. }, _), _) if self.is_provable => Finding::Bounded(size),
            _ => Finding::Unknown,
        }
    }
}

/// The most readable text of the call that passes the check. `List.of` reads well, but cannot be changed.
fn written(program: &Program, method: MethodId, inputs: &[Datum], check: Check) -> Option<String> {
    let call = Call::of(program, method, inputs)?;
    let mut texts = vec![call.shown, call.code];
    texts.dedup();
    let mut program = program.clone();
    let context = Some(program.method(method).class);
    let snippets: Vec<_> = texts.iter().map(|text| program.add_expression(text, &[], None, context).ok()).collect();
    let result = |snippet: &Option<MethodId>| {
        let mut machine = Machine::new(&program);
        machine.budget.steps = CANDIDATE_STEPS;
        snippet.map(|snippet| observe(&program, &mut machine, snippet, &mut ()).0)
    };
    let skipped = usize::from(snippets.len() > 1 && result(&snippets[0]) != result(&snippets[1]));
    let mut choices = texts.into_iter().zip(snippets).skip(skipped);
    choices.find(|(text, snippet)| snippet.is_some_and(|snippet| check(&program, snippet, text))).map(|choice| choice.0)
}
