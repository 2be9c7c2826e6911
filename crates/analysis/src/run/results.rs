//! The first stage: each test is compiled, run under the recorder, and judged.

use super::{Ending, Expectation, Setup, Status, Test, TestOrigin, expected};
use crate::coverage::{Scope, ScopeCoverage, ScopeRecorder};
use crate::testcase::{Call, Caller, Expected, Seen, key, observe, redirected};
use crate::unit::TestSource;
use partwise_document::Document;
use partwise_java::{ClassId, FixedReads, Limit, Machine, MethodId, Program, RunBudget, Type};
use partwise_message::{Diagnostic, Field, msg, shortened};
use std::collections::{BTreeMap, BTreeSet};

/// The most characters of a result that are shown.
pub const LONGEST_RESULT: usize = 2_000;
/// Once tests that did not finish have taken this many steps, the others get a tenth of the usual steps each.
const MOST_STEPS_WASTED: u64 = 30_000_000;
/// Once all tests have taken this many steps, the others get a thousandth.
const MOST_STEPS: u64 = 1_000_000_000;

/// A test that has been run.
pub struct FinishedTest {
    pub call: Call,
    pub snippet: MethodId,
    pub seen: Seen,
    pub steps: u64,
    pub coverage: ScopeCoverage,
    pub expected: Option<Expected>,
}

/// Shares out the steps, so that many endless tests do not add up to an endless wait.
#[derive(Default)]
struct StepBudget {
    used: u64,
    wasted: u64,
}

impl StepBudget {
    fn next(&self) -> u64 {
        RunBudget::default().steps
            / if self.used > MOST_STEPS {
                1_000
            } else if self.wasted > MOST_STEPS_WASTED {
                10
            } else {
                1
            }
    }

    fn spend(&mut self, seen: &Seen, steps: u64) {
        self.used += steps;
        self.wasted += if seen.ended() { 0 } else { steps };
    }
}

pub fn compile(program: &mut Program, code: &str, context: ClassId) -> Result<MethodId, Diagnostic> {
    program.add_expression(code, &[], None, Some(context))
}

/// The tests, and beside each what its run left if it ran.
pub fn run_all(setup: &mut Setup, document: &Document, scope: &Scope) -> (Vec<Test>, Vec<Option<FinishedTest>>) {
    let Setup { program, function: Some(function), rows, tests: TestSource::Model | TestSource::Both, .. } = setup
    else {
        return Default::default();
    };
    let context = program.method(*function).class;
    // Another version of the function may treat its collections otherwise.
    let must_be_exact = Caller::new(program, *function).changes_collections() || !document.reference.trim().is_empty();
    let written = rows.iter().map(|row| (TestOrigin::Row(row.blocks.clone()), row.calls.clone()));
    let typed = (0..).zip(&document.calls).map(|(index, text)| (TestOrigin::Typed(index), vec![Call::typed(text)]));

    let (mut tests, mut compiled) = (Vec::new(), Vec::new());
    for (origin, calls) in written.chain(typed) {
        let field = if let TestOrigin::Typed(index) = origin { Field::Call(index) } else { Field::Model };
        let skipped = usize::from(must_be_exact && calls.len() > 1 && calls[1].has_collection);
        let mut problem = Diagnostic::warning(msg!("run.no-input", number = tests.len() + 1)).in_field(field);
        let ready = calls.iter().skip(skipped).filter_map(|call| {
            let snippet = compile(program, &call.code, context).map_err(|error| problem = placed(error, field));
            Some((call.clone(), snippet.ok()?))
        });
        let ready: Vec<_> = ready.collect();
        let call = calls.last().map(|call| call.code.clone()).unwrap_or_default();
        tests.push(Test { problem: ready.is_empty().then_some(problem), ..Test::new(origin, call) });
        compiled.push(ready);
    }

    let (mut machine, mut recorder, mut step_budget) =
        (Machine::new(program), ScopeRecorder::new(scope), StepBudget::default());
    let mut run = |(call, snippet)| {
        machine.budget.steps = step_budget.next();
        let (seen, steps) = observe(program, &mut machine, snippet, &mut recorder);
        step_budget.spend(&seen, steps);
        let done = FinishedTest { call, snippet, seen, steps, coverage: recorder.finish(), expected: None };
        (done, machine.budget, machine.thrown_at().is_some(), machine.unspecified_reads(), machine.fixed_reads())
    };
    let done = tests.iter_mut().zip(compiled).map(|(test, ready)| {
        let mut ready = ready.into_iter();
        let (mut done, mut budget, has_thrown, unspecified, fixed) = run(ready.next()?);
        test.fixed = fixed;
        // `List.of` and its kin throw where other collections do not, and some have no fixed order.
        if let Some(exact) = ready.next().filter(|_| has_thrown || unspecified > 0) {
            let (other, its_budget, _, its_unspecified, its_fixed) = run(exact);
            if !other.seen.same(&done.seen) || other.coverage.met != done.coverage.met || its_unspecified < unspecified
            {
                (done, budget, test.fixed) = (other, its_budget, its_fixed);
            }
        }
        (test.call, test.brief) = (done.call.code.clone(), done.call.brief.clone());
        test.note(program, scope, &done.seen, &done.coverage, budget);
        (test.status != Status::NotRun).then_some(done)
    });
    let done = done.collect();
    (tests, done)
}

/// A problem in a text of its own becomes one of `field`. One in the source stays there.
fn placed(problem: Diagnostic, field: Field) -> Diagnostic {
    if problem.place.field == Field::Text { problem.in_field(field) } else { problem }
}

impl Ending {
    pub(super) fn at_limit(limit: Limit, steps: u64) -> Ending {
        Ending::DidNotFinish(match limit {
            Limit::Steps => msg!("run.limit-steps", count = steps),
            Limit::Depth | Limit::Memory => msg!("run.limit-memory"),
        })
    }
}

impl Test {
    /// One that has not run yet.
    pub(super) fn new(origin: TestOrigin, call: String) -> Test {
        Test {
            origin,
            call,
            brief: String::new(),
            counted: true,
            ending: Ending::NotRun,
            expected: None,
            status: Status::NotRun,
            fixed: FixedReads::default(),
            problem: None,
            blocks: Some(Vec::new()),
            nodes: Vec::new(),
            edges: Vec::new(),
        }
    }

    fn note(&mut self, program: &Program, scope: &Scope, seen: &Seen, coverage: &ScopeCoverage, budget: RunBudget) {
        self.ending = match seen {
            Seen::Unsupported(problem) => {
                self.problem = Some(problem.clone());
                return;
            }
            Seen::DidNotFinish(limit) => Ending::at_limit(*limit, budget.steps),
            _ => {
                let text = seen.show(program);
                let detail =
                    seen.remark().filter(|remark| *remark != text).map(|remark| shortened(remark, LONGEST_RESULT));
                Ending::Ended { text: shortened(&text, LONGEST_RESULT), detail }
            }
        };
        self.status = Status::Unconfirmed;
        (self.nodes, self.edges) = scope.passed(coverage);
    }
}

/// The document's reference method, if it is one for `function`.
pub fn reference(program: &Program, document: &Document, function: MethodId) -> Result<Option<MethodId>, Diagnostic> {
    let is_other = program.find_function(&document.function).is_ok_and(|own| own != function);
    if document.reference.trim().is_empty() || is_other {
        return Ok(None);
    }
    let reference = program.find_function(&document.reference).map_err(|error| error.in_field(Field::Reference))?;
    let (wanted, given) = (program.method(function), program.method(reference));
    let shape = |method: &partwise_java::Method| {
        let types = method.parameters.iter().map(|parameter| &parameter.ty).chain([&method.result]);
        types.map(|ty| program.erasure(ty)).collect::<Vec<Type>>()
    };
    let callable = given.kind == wanted.kind && given.class == wanted.class || !given.has_this();
    let problem = if reference == function {
        msg!("run.reference-itself")
    } else if shape(wanted) != shape(given) || !callable || wanted.kind == partwise_java::MethodKind::Constructor {
        msg!("run.reference-differs", reference = program.signature(reference), function = program.signature(function))
    } else {
        return program.problems_from(reference).into_iter().next().map_or(Ok(Some(reference)), Err);
    };
    Err(Diagnostic::error(problem).in_field(Field::Reference))
}

/// Gives each test its expected result and its status. What the user has typed overrides the reference.
pub fn judge(
    setup: &mut Setup,
    document: &Document,
    reference: Option<MethodId>,
    tests: &mut [Test],
    done: &mut [Option<FinishedTest>],
) {
    let Setup { program, function: Some(function), rows, .. } = setup else { return };
    let context = program.method(*function).class;
    let typed: BTreeSet<_> = document.calls.iter().map(|call| key(call)).collect();
    let given = (0..).zip(&document.expected).filter(|(_, entry)| !entry.1.trim().is_empty());
    let entries: BTreeMap<_, _> = given.map(|(index, (call, text))| (key(call), (index, text))).collect();
    let snippets: Vec<_> = done.iter().flatten().map(|done| done.snippet).collect();
    let (redirected, redirects) = redirected(program, &snippets, *function, reference);
    let (mut machine, mut step_budget) = (Machine::new(&redirected), StepBudget::default());
    for (number, (test, done)) in tests.iter_mut().zip(done.iter_mut()).enumerate() {
        let Some(done) = done else { continue };
        // How a row is written can change with the code, and its expected result stays.
        let other_keys = rows.get(number).into_iter().flat_map(|row| &row.calls).map(|call| key(&call.code));
        let mut keys =
            [&done.call].into_iter().map(|call| key(&call.code)).chain(other_keys.filter(|key| !typed.contains(key)));
        if let Some(&(index, text)) = (!entries.is_empty()).then(|| keys.find_map(|key| entries.get(&key))).flatten() {
            test.expected = Some(Expectation {
                text: text.clone(),
                entry: Some(index),
                call: Some(document.expected[index as usize].0.clone()),
            });
            let ty = program.method(done.snippet).result.clone();
            match expected::read(program, text, &ty, context, &done.seen) {
                Ok(expected) => done.expected = Some(expected),
                Err(problem) => test.problem = Some(placed(problem, Field::Expected(index))),
            }
        } else if redirects.binary_search(&done.snippet).is_ok() {
            machine.budget.steps = step_budget.next();
            let (seen, steps) = observe(&redirected, &mut machine, done.snippet, &mut ());
            step_budget.spend(&seen, steps);
            test.fixed = test.fixed | machine.fixed_reads();
            if seen.ended() {
                test.expected =
                    Some(Expectation { text: shortened(&seen.show(program), LONGEST_RESULT), entry: None, call: None });
                done.expected = Some(seen.into());
            } else {
                test.problem = Some(Diagnostic::warning(msg!("run.reference-unfinished")).in_field(Field::Reference));
            }
        }
    }
    let mut machine = Machine::new(program);
    for (test, done) in tests.iter_mut().zip(done).filter_map(|(test, done)| Some((test, done.as_mut()?))) {
        match done.expected.as_ref().map(|expected| expected.accepts(&mut machine, done.snippet, &done.seen)) {
            Some(Ok(passes)) => test.status = if passes { Status::Passed } else { Status::Failed },
            Some(Err(problem)) => {
                let entry = test.expected.as_ref().and_then(|expected| expected.entry);
                (test.problem, done.expected) =
                    (Some(placed(problem, entry.map_or(Field::Reference, Field::Expected))), None);
            }
            None => {}
        }
    }
}
