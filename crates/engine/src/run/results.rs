//! The first stage: each test is compiled, run under the recorder, and judged.

use super::{Ending, Expectation, Origin, Status, Subject, Test};
use partwise_document::Document;
use partwise_java::{Budget, ClassId, Limit, Machine, MethodId, Program, Type};
use partwise_lab::coverage::{Footprint, Measure, Plan, Recorder};
use partwise_lab::flow::shortened;
use partwise_lab::testing::{Call, Expected, Seen, key, observe, redirected};
use partwise_message::{Diagnostic, Field, msg};
use std::collections::BTreeMap;

/// The most characters of a result that are shown.
const LONGEST_RESULT: usize = 2_000;
/// Once tests that did not finish have taken this many steps, the others get a tenth of the usual steps each.
const MOST_STEPS_WASTED: u64 = 30_000_000;
/// Once all tests have taken this many steps, the others get a thousandth.
const MOST_STEPS: u64 = 1_000_000_000;

/// A test that has been run.
pub struct Done {
    pub call: Call,
    pub snippet: MethodId,
    pub seen: Seen,
    pub steps: u64,
    pub footprint: Footprint,
    pub expected: Option<Expected>,
}

/// Shares out the steps, so that many endless tests do not add up to an endless wait.
#[derive(Default)]
struct Allowance {
    used: u64,
    wasted: u64,
}

impl Allowance {
    fn next(&self) -> u64 {
        Budget::default().steps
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
pub fn run_all(subject: &mut Subject, document: &Document, plan: &Plan) -> (Vec<Test>, Vec<Option<Done>>) {
    let Subject { program, function, rows, .. } = subject;
    let context = program.method(*function).class;
    let written = rows.iter().map(|row| (Origin::Row(row.blocks.clone()), row.call.clone()));
    let typed = (0..).zip(&document.calls).map(|(index, text)| (Origin::Typed(index), Some(Call::typed(text))));
    let calls: Vec<_> = written.chain(typed).collect();

    let mut tests = Vec::new();
    let mut compiled = Vec::new();
    for (origin, call) in calls {
        let field = if let Origin::Typed(index) = origin { Field::Call(index) } else { Field::Model };
        let snippet = match &call {
            Some(call) => compile(program, &call.code, context).map_err(|error| placed(error, field)),
            None => Err(Diagnostic::warning(msg!("run.no-input", number = tests.len() + 1)).in_field(field)),
        };
        tests.push(Test {
            origin,
            call: call.as_ref().map(|call| call.shown.clone()).unwrap_or_default(),
            brief: call.as_ref().map(|call| call.brief.clone()).unwrap_or_default(),
            counted: true,
            ending: Ending::NotRun,
            expected: None,
            status: Status::NotRun,
            problem: snippet.clone().err(),
            nodes: Vec::new(),
            edges: Vec::new(),
        });
        compiled.push(call.zip(snippet.ok()));
    }

    let (mut machine, mut recorder, mut allowance) = (Machine::new(program), Recorder::new(plan), Allowance::default());
    let mut run = |test: &mut Test, call, snippet| {
        machine.budget.steps = allowance.next();
        let (seen, steps) = observe(program, &mut machine, snippet, &mut recorder);
        allowance.spend(&seen, steps);
        let footprint = recorder.finish();
        test.note(program, plan, &seen, &footprint, machine.budget);
        (test.status != Status::NotRun).then_some(Done { call, snippet, seen, steps, footprint, expected: None })
    };
    let done = tests.iter_mut().zip(compiled).map(|(test, ready)| ready.and_then(|(call, id)| run(test, call, id)));
    let done = done.collect();
    (tests, done)
}

/// A problem in a text of its own becomes one of `field`. One in the source stays there.
fn placed(problem: Diagnostic, field: Field) -> Diagnostic {
    if problem.place.field == Field::Text { problem.in_field(field) } else { problem }
}

impl Test {
    fn note(&mut self, program: &Program, plan: &Plan, seen: &Seen, footprint: &Footprint, budget: Budget) {
        self.ending = match seen {
            Seen::Unsupported(problem) => {
                self.problem = Some(problem.clone());
                return;
            }
            Seen::DidNotFinish(Limit::Steps) => Ending::DidNotFinish(msg!("run.limit-steps", count = budget.steps)),
            Seen::DidNotFinish(Limit::Depth | Limit::Memory) => Ending::DidNotFinish(msg!("run.limit-memory")),
            _ => {
                let message = if let Seen::Thrown { message, .. } = seen { message.as_deref() } else { None };
                let detail = message.map(|message| shortened(message, LONGEST_RESULT));
                Ending::Ended { text: shortened(&seen.show(program), LONGEST_RESULT), detail }
            }
        };
        self.status = Status::Unconfirmed;
        let among = |measure| {
            let range = plan.section(measure).requirements.clone();
            footprint.met.iter().filter(|id| range.contains(id)).map(|id| id - range.start).collect::<Vec<_>>()
        };
        (self.nodes, self.edges) = (among(Measure::Statement), among(Measure::Edge));
        let arrives = |&end: &u32| self.edges.iter().any(|&edge| plan.graph.edges[edge as usize].to == end);
        self.nodes.extend(plan.graph.end.filter(arrives));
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

/// Gives each test its expected result and its status. The user's word counts before the reference's.
pub fn judge(
    subject: &mut Subject,
    document: &Document,
    reference: Option<MethodId>,
    tests: &mut [Test],
    done: &mut [Option<Done>],
) {
    let Subject { program, function, .. } = subject;
    let context = program.method(*function).class;
    let given = (0..).zip(&document.expected).filter(|(_, entry)| !entry.1.trim().is_empty());
    let entries: BTreeMap<_, _> = given.map(|(index, (call, text))| (key(call), (index, text))).collect();
    let snippets: Vec<_> = done.iter().flatten().map(|done| done.snippet).collect();
    let (redirected, redirects) = redirected(program, &snippets, *function, reference);
    let (mut machine, mut allowance) = (Machine::new(&redirected), Allowance::default());
    for (test, done) in tests.iter_mut().zip(done).filter_map(|(test, done)| Some((test, done.as_mut()?))) {
        let lookup = |call: &String| if entries.is_empty() { None } else { entries.get(&key(call)) };
        if let Some(&(index, text)) = lookup(&done.call.shown).or_else(|| lookup(&done.call.code)) {
            test.expected = Some(Expectation { text: text.clone(), entry: Some(index) });
            let ty = program.method(done.snippet).result.clone();
            match Expected::read(program, text, &ty, context, &done.seen) {
                Ok(expected) => done.expected = Some(expected),
                Err(problem) => test.problem = Some(placed(problem, Field::Expected(index))),
            }
        } else if redirects.binary_search(&done.snippet).is_ok() {
            machine.budget.steps = allowance.next();
            let (seen, steps) = observe(&redirected, &mut machine, done.snippet, &mut ());
            allowance.spend(&seen, steps);
            if seen.ended() {
                test.expected = Some(Expectation { text: shortened(&seen.show(program), LONGEST_RESULT), entry: None });
                done.expected = Some(seen.into());
            } else {
                test.problem = Some(Diagnostic::warning(msg!("run.reference-unfinished")).in_field(Field::Reference));
            }
        }
        if let Some(expected) = &done.expected {
            test.status = if expected.accepts(program, &done.seen) { Status::Passed } else { Status::Failed };
        }
    }
}
