//! The user's JUnit classes in a run: their results in the report's terms, and the tests that are written for them.

use super::mutants::Variant;
use super::results::{LONGEST_RESULT, compile};
use super::{Ending, MutantReport, Run, Setup, Status, Test, TestOrigin, expected};
use crate::coverage::{Scope, ScopeCoverage};
use crate::junit::TestStep;
use crate::mutation::{MutantOutcome, MutantTrial};
use crate::testcase::{Call, key, observe};
use crate::unit::{self, Draft, JunitTest, Requirements, SortedCall, Sorter, SuiteBudget, SuiteRun, TestClasses};
use partwise_document::Document;
use partwise_java::junit::{self, TestResult};
use partwise_java::{Limit, Machine, MethodId, Program};
use partwise_message::{Diagnostic, Field, msg, shortened};
use std::cell::{Cell, OnceCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// If all tests on all mutants would take more steps than this, each mutant runs only until it is killed.
const MOST_FOR_MATRIX: u64 = 60_000_000;
/// What writing and compiling a test costs, in steps.
const WRITING: u64 = 100_000;

pub struct JunitRun {
    pub suite: SuiteRun,
    text: String,
    /// The source with the frameworks, and the length of its text.
    source: (Program, usize),
    requirements: Option<Rc<Requirements>>,
    /// The function under test, and its reference method.
    function: Option<(MethodId, Option<MethodId>)>,
    /// The document's expected results, and their numbers by the key of the call as a test class has to write it.
    expected: Vec<(String, String)>,
    expected_by_key: OnceCell<BTreeMap<String, usize>>,
    /// Those of all counted tests, the model's too.
    calls: BTreeSet<SortedCall>,
    pub wants_all_kills: bool,
    /// How often a call has been looked for, for what is missing of the criterion.
    pub searches: usize,
    /// What the rehearsals have cost so far, in steps.
    pub work: Cell<u64>,
}

/// A call, written as the only test of a class, and run.
pub struct Rehearsal<'a> {
    owner: &'a JunitRun,
    scope: &'a Scope,
    text: String,
    suite: SuiteRun,
}

impl Rehearsal<'_> {
    pub fn coverage(&self) -> &ScopeCoverage {
        &self.suite.traces[0].coverage
    }

    /// Whether it kills the variant, and the steps that it took to see that.
    pub fn kills(&self, (variant, report): &(Variant, MutantReport)) -> (bool, u64) {
        let (mut trial, chosen) = (MutantTrial::default(), self.suite.able_to_kill(self.scope, report.node));
        let machine = &mut Machine::new(&self.suite.classes.program);
        let killers = kills((&self.suite, &self.text), variant, machine, (&chosen, false), &mut trial);
        self.owner.work.update(|work| work + trial.steps);
        (!killers.is_empty(), trial.steps)
    }
}

/// `machine` runs the suite's program.
fn kills(
    (suite, text): (&SuiteRun, &str),
    variant: &Variant,
    machine: &mut Machine,
    chosen: (&[usize], bool),
    trial: &mut MutantTrial,
) -> Vec<(usize, MutantOutcome)> {
    match variant {
        Variant::Mutant(mutant) => {
            mutant.patch(machine);
            suite.kills((&suite.classes, machine), chosen, trial)
        }
        Variant::Fault { program, length, .. } => {
            let classes = TestClasses::compile(program, *length, text);
            suite.kills((&classes, &mut Machine::new(&classes.program)), chosen, trial)
        }
    }
}

impl JunitRun {
    pub fn new(setup: &Setup, document: &Document, reference: Option<MethodId>, scope: &Scope) -> JunitRun {
        let source = (setup.program.clone(), document.source.len());
        let classes = TestClasses::compile(&source.0, source.1, &document.junit);
        JunitRun {
            suite: SuiteRun::new(classes, scope, setup.requirements.as_deref(), setup.budget),
            text: document.junit.clone(),
            source,
            requirements: setup.requirements.clone(),
            function: setup.function.map(|function| (function, reference)),
            expected: document.expected.clone(),
            expected_by_key: OnceCell::new(),
            calls: BTreeSet::new(),
            wants_all_kills: true,
            searches: 0,
            work: Cell::new(0),
        }
    }

    pub fn tests(&self, scope: &Scope) -> Vec<Test> {
        let (SuiteRun { classes, results, traces, budget, .. }, mut names) = (&self.suite, BTreeMap::new());
        let test = |(result, trace): (&TestResult, &unit::Trace)| {
            let (method, verdict) = (classes.program.method(result.method), &result.verdict);
            let class = classes.program.class_name(result.class);
            let case = result.id.case.map(|case| format!("[{}]", case + 1)).unwrap_or_default();
            let name = format!("{class}.{}{case}", method.name);
            let earlier: &mut usize = names.entry(name.clone()).or_default();
            *earlier += 1;
            let origin = TestOrigin::Junit(JunitTest {
                class,
                span: classes.place(method.name_span).span.unwrap_or_default(),
                failed_at: verdict.place.map(|span| classes.place(span)),
                lacks_assertion: verdict.status == junit::Status::Passed && result.assertions == 0,
            });
            let ended = Ending::Ended { text: shortened(&verdict.text(), LONGEST_RESULT), detail: None };
            let (status, ending) = match verdict.status {
                junit::Status::Passed => (Status::Passed, ended),
                junit::Status::Failed => (Status::Failed, ended),
                junit::Status::Skipped => (Status::Skipped, ended),
                junit::Status::Unsupported => (Status::NotRun, Ending::NotRun),
                junit::Status::DidNotFinish if result.steps < *budget => {
                    (Status::NotRun, Ending::at_limit(Limit::Memory, 0))
                }
                junit::Status::DidNotFinish => (Status::NotRun, Ending::at_limit(Limit::Steps, *budget)),
            };
            // JUnit's own name for a method has the types of its parameters.
            let plain = |name: &str| match name.strip_prefix(&method.name) {
                Some(rest) if rest.starts_with('(') && rest.ends_with(')') => method.name.clone(),
                _ => name.to_owned(),
            };
            let title = match (result.id.case, result.containers.last()) {
                (Some(_), Some(own)) if !result.name.starts_with(&method.name) => {
                    format!("{} {}", plain(own), result.name)
                }
                _ => plain(&result.name),
            };
            let (nodes, edges) = scope.passed(&trace.coverage);
            Test {
                brief: shortened(&title, LONGEST_RESULT),
                ending,
                status,
                fixed: result.fixed,
                problem: verdict.problem.clone().map(|problem| classes.placed(problem)),
                blocks: Some(self.requirements.iter().flat_map(|it| it.blocks(&trace.calls)).collect()),
                nodes,
                edges,
                ..Test::new(origin, if *earlier > 1 { format!("{name} ({earlier})") } else { name })
            }
        };
        results.iter().zip(traces).map(test).collect()
    }

    /// The counted tests that kill a variant or time out on it. `machine` runs the suite's program.
    pub fn try_variant(
        &self,
        (variant, chosen): (&Variant, &[usize]),
        machine: &mut Machine,
        trial: &mut MutantTrial,
    ) -> Vec<(usize, MutantOutcome)> {
        kills((&self.suite, &self.text), variant, machine, (chosen, self.wants_all_kills), trial)
    }

    /// The assertions for what the document expects of a call.
    fn expected_steps(&self, call: &str) -> Option<Vec<TestStep>> {
        let (mut program, function) = (self.source.0.clone(), self.function?.0);
        let entries = self.expected_by_key.get_or_init(|| {
            let given = self.expected.iter().enumerate().filter(|(_, entry)| !entry.1.trim().is_empty());
            given
                .filter_map(|(at, entry)| Some((key(&unit::standing_alone(&program, &entry.0, function)?), at)))
                .collect()
        });
        let ((call, text), context) = (&self.expected[*entries.get(&key(call))?], program.method(function).class);
        let snippet = compile(&mut program, call, context).ok()?;
        let (seen, _) = observe(&program, &mut Machine::new(&program), snippet, &mut ());
        let ty = program.method(snippet).result.clone();
        let expected = expected::read(&mut program, text, &ty, context, &seen).ok()?;
        let steps = TestStep::checking(&program, &Call::typed(call), snippet, &expected, &seen);
        steps.iter().all(TestStep::is_plain).then_some(steps)
    }

    fn draft(&self, call: &str) -> Option<Draft> {
        let oracle = self.function.and_then(|(function, reference)| Some((function, reference?)));
        let draft = Draft::of(&self.source.0, call, oracle)?;
        Some(match self.expected_steps(call) {
            Some(steps) => Draft { steps, comment: None, ..draft },
            None => draft,
        })
    }

    /// None unless the test compiles, for javac too, and runs to a verdict.
    pub fn rehearse<'a>(&'a self, call: &str, scope: &'a Scope) -> Option<Rehearsal<'a>> {
        self.work.update(|work| work + WRITING);
        let text = unit::class_of(&self.source.0, &self.draft(call)?);
        let classes = Some(TestClasses::compile(&self.source.0, self.source.1, &text)).filter(|it| it.faults() == 0)?;
        let suite = SuiteRun::new(classes, scope, self.requirements.as_deref(), SuiteBudget::default());
        let [only] = &suite.results[..] else { return None };
        self.work.update(|work| work + 4 * only.steps);
        let has_verdict = matches!(only.verdict.status, junit::Status::Passed | junit::Status::Failed);
        has_verdict.then_some(Rehearsal { owner: self, scope, text, suite })
    }
}

impl Run {
    /// Adds what only JUnit tests have to the report: their problems, their blocks, and what they lack of the criterion.
    pub(super) fn judge_junit(&mut self) {
        let Run { junit: Some(junit), report, setup, done, variants, .. } = self else { return };
        let new = junit.suite.classes.problems().into_iter().filter(|problem| !report.problems.contains(problem));
        report.problems.extend(new.collect::<Vec<_>>());

        let all = junit.suite.results.iter().zip(&junit.suite.traces);
        let passing = all.filter(|(result, _)| result.can_kill());
        let cost = |node: Option<u32>| {
            let reaching = passing.clone().filter(|(_, trace)| node.is_none_or(|node| trace.coverage.reaches(node)));
            reaching.map(|(result, _)| result.steps + unit::START).sum::<u64>()
        };
        let mut by_node = BTreeMap::new();
        let costs = variants.iter().map(|(_, report)| *by_node.entry(report.node).or_insert_with(|| cost(report.node)));
        let is_costly = costs.sum::<u64>() > MOST_FOR_MATRIX;
        junit.wants_all_kills = !is_costly && !setup.is_marking;
        report.problems.extend(is_costly.then(|| Diagnostic::warning(msg!("unit.first-kill"))));
        let cut = msg!("unit.cut", count = junit.suite.results.len());
        report.problems.extend(junit.suite.is_cut.then(|| Diagnostic::error(cut).in_field(Field::Junit)));

        let Some(requirements) = &setup.requirements else { return };
        let (mut machine, mut sorter) = (Machine::new(&setup.program), Sorter::new(Some(requirements)));
        for (test, done) in report.tests.iter().zip(&*done).filter(|(test, _)| test.counted) {
            let Some(done) = done else { continue };
            machine.budget.steps = done.steps;
            observe(&setup.program, &mut machine, done.snippet, &mut sorter);
            junit.calls.extend(sorter.finish().0);
            if let TestOrigin::Row(row) = &test.origin {
                junit.calls.insert(SortedCall { row: row.clone(), boundaries: Vec::new() });
            }
        }
        let own = (done.len() as u32..).zip(&report.tests[done.len()..]).zip(&junit.suite.traces);
        for ((number, test), trace) in own.filter(|((_, test), _)| test.counted) {
            junit.calls.extend(trace.calls.iter().cloned());
            report.blocks.iter_mut().filter(|block| test.is_in(block.cell)).for_each(|block| block.tests.push(number));
            if let (true, TestOrigin::Junit(own)) = (trace.has_unsorted_calls, &test.origin) {
                let warning = Diagnostic::warning(msg!("unit.many-calls", name = &test.call));
                report.problems.push(warning.in_field(Field::Junit).at(own.span));
            }
        }
        report.model = requirements.judge(junit.calls.iter()).map_err(|problem| report.problems.push(problem)).ok();
    }

    /// The numbers of the missing requirements of the criterion that one more test meets.
    pub(super) fn required_closed_by(&self, Rehearsal { owner, suite, .. }: &Rehearsal) -> Vec<u32> {
        let (Some(before), Some(requirements)) = (&self.report.model, &owner.requirements) else { return Vec::new() };
        let own = &suite.traces[0].calls;
        let is_new = own.iter().any(|call| !owner.calls.contains(call));
        let after = is_new.then(|| requirements.judge(owner.calls.iter().chain(own)).ok()).flatten();
        let Some(after) = after else { return Vec::new() };
        let left: BTreeSet<_> = after.missing.iter().map(|each| (&each.missing.cells, &each.missing.value)).collect();
        let closed =
            (0..).zip(&before.missing).filter(|(_, it)| !left.contains(&(&it.missing.cells, &it.missing.value)));
        closed.map(|(index, _)| index).collect()
    }

    /// The text of the JUnit classes with a test for each of these calls, which the report has offered.
    pub fn add_to_junit(&self, calls: &[String]) -> Result<String, Diagnostic> {
        let refusal = |call: &str| Diagnostic::error(msg!("unit.cannot-add", call = call)).in_field(Field::Junit);
        let junit = self.junit.as_ref().ok_or_else(|| refusal(&calls.join("; ")))?;
        calls.iter().try_fold(junit.text.clone(), |text, call| {
            let mut draft = junit.draft(call).ok_or_else(|| refusal(call))?;
            let rehearsal = junit.rehearse(call, &self.subject.scope);
            if let Some([only]) = rehearsal.as_ref().map(|rehearsal| &rehearsal.suite.traces[0].calls[..])
                && let Some(requirements) = junit.requirements.as_ref().filter(|it| it.function == draft.method)
            {
                draft.title = requirements.title(only);
            }
            unit::added(&junit.source.0, junit.source.1, &text, &draft)
                .map_err(|problem| problem.unwrap_or(refusal(call)))
        })
    }
}
