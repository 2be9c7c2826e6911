//! A session's results as text: its failures, its tests, and both as JUnit cases.
//!
//! A regression test asserts what each call returned. It leaves out what need not be the same on a JVM: whatever
//! follows a read of something that Java leaves open.

use super::contracts::{Cause, Contract};
use super::failures::{Case, Group};
use super::java::Writer;
use super::runner::{BUDGET, Runner};
use super::sequence::{Argument, Call};
use super::session::{SequenceVerdict, Session};
use crate::junit::{self, TestStep};
use crate::testcase::Seen;
use partwise_java::{ClassId, Datum, FixedReads, Outcome, Program, RunBudget, Type};
use partwise_message::{Message, Span, msg};
use partwise_solver::construction::can_be_named;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

/// javac refuses a class with many more.
pub const MAX_REGRESSION_TESTS: usize = 2_000;
/// Where each test loads the classes anew, its own class among them, the time grows with the square of their number.
const MAX_TESTS_AFRESH: usize = 400;
/// A longer result is not written into a test.
const LONGEST_ASSERTED: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    /// The contract's name for scripts.
    pub key: String,
    /// What went wrong, as a sentence.
    pub message: Message,
    /// As in a JUnit test, for people.
    pub statements: Vec<String>,
    /// Java statements that make the objects. They compile outside the class, so a private method is reached by
    /// reflection.
    pub code: Vec<String>,
    /// A condition on them that should be true. Without one, the last statement throws.
    pub condition: Option<String>,
    /// The statement that threw, or the name of the method at fault.
    pub span: Option<Span>,
    pub occurrences: u32,
    pub calls: u32,
    /// The number of calls before shrinking.
    pub found_with: u32,
}

impl Failure {
    /// Sentences on where it is and how it was found.
    pub fn origin(&self, source: &str) -> Vec<Message> {
        let line = self.span.map(|span| msg!("random.failure.line", line = span.file_and_line(source).1.to_string()));
        let shrunk = (self.found_with > self.calls)
            .then(|| msg!("random.failure.shrunk", from = self.found_with, to = self.calls));
        line.into_iter().chain([msg!("random.failure.seen", count = self.occurrences)]).chain(shrunk).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SequenceTest {
    /// Java statements.
    pub code: Vec<String>,
    /// What the last call gave, if that was a value or an exception.
    pub result: Option<String>,
    pub verdict: SequenceVerdict,
}

impl Contract {
    fn key(self, program: &Program) -> &str {
        match self {
            Contract::EqualsReflexive => "equals-reflexive",
            Contract::EqualsSymmetric => "equals-symmetric",
            Contract::EqualsTransitive => "equals-transitive",
            Contract::EqualsOverloaded => "equals-overloaded",
            Contract::EqualsNull => "equals-null",
            Contract::EqualsHashCode => "equals-hashCode",
            Contract::EqualsThrows => "equals-throws",
            Contract::HashCodeThrows => "hashCode-throws",
            Contract::ToStringThrows => "toString-throws",
            Contract::NullPointer => "NullPointerException",
            Contract::Assertion => "assert",
            Contract::User(method) => &program.method(method).name,
        }
    }

    fn broken(self, program: &Program, cause: Cause) -> Message {
        let exception = match cause {
            Cause::Thrown { class, .. } => program.class(class).name.as_str(),
            Cause::Overflow(_) => "StackOverflowError",
            Cause::Wrong(..) => "",
        };
        let throws = |method: &str| msg!("random.broken.throws", method = method, exception = exception);
        match self {
            Contract::EqualsReflexive => msg!("random.broken.reflexive"),
            Contract::EqualsSymmetric => msg!("random.broken.symmetric"),
            Contract::EqualsTransitive => msg!("random.broken.transitive"),
            Contract::EqualsOverloaded => msg!("random.broken.overloaded"),
            Contract::EqualsNull => msg!("random.broken.null"),
            Contract::EqualsHashCode => msg!("random.broken.hash-code"),
            Contract::EqualsThrows => throws("equals"),
            Contract::HashCodeThrows => throws("hashCode"),
            Contract::ToStringThrows => throws("toString"),
            Contract::NullPointer => msg!("random.broken.null-pointer"),
            Contract::Assertion => msg!("random.broken.assert"),
            Contract::User(method) if exception.is_empty() => {
                msg!("random.broken.own", method = &program.method(method).name)
            }
            Contract::User(method) => throws(&program.method(method).name),
        }
    }
}

impl Cause {
    fn span(self, program: &Program) -> Option<Span> {
        let (id, pc) = match self {
            Cause::Thrown { at, .. } => at.map(|(method, pc)| (method, Some(pc)))?,
            Cause::Overflow(method) | Cause::Wrong(_, method) => (method, None),
        };
        let method = program.method(id);
        let statement = pc.and_then(|pc| method.body.nodes.iter().rfind(|node| node.code.contains(&pc)));
        (method.origin == partwise_java::Origin::Source).then(|| statement.map_or(method.name_span, |node| node.span))
    }
}

/// What one call of a test came to.
struct Observation {
    outcome: Outcome,
    /// Whether nothing that Java leaves open had been read so far.
    is_repeatable: bool,
    /// Whether the clock or unseeded randomness had been read. On a JVM the call may then even throw.
    is_fixed: bool,
}

impl Runner<'_> {
    /// Starts on a fresh heap, and ends with the first call that does not return.
    fn observe(&mut self, calls: &[Call]) -> Vec<Observation> {
        self.machine.reset();
        self.begin();
        let (reads_before, mut observations) = (self.machine.unspecified_reads(), Vec::new());
        for call in calls {
            let result = self.perform(call, &mut ()).map(|()| self.results[observations.len()]);
            let (has_ended, is_repeatable) = (result.is_err(), self.machine.unspecified_reads() == reads_before);
            let ty = if call.times == 1 { &self.catalog.operations[call.operation].result } else { &Type::Void };
            let is_fixed = self.machine.fixed_reads().any();
            observations.push(Observation { outcome: self.machine.outcome(result, ty), is_repeatable, is_fixed });
            if has_ended {
                break;
            }
        }
        observations
    }
}

impl Session<'_> {
    /// One for each cause, in the order in which they were found.
    pub fn failures(&self) -> Vec<Failure> {
        let catalog = self.checker.runner.catalog;
        let failure = |Group { smallest, occurrences, found_with }: &Group| {
            let (Case { calls, violation }, program) = (smallest, catalog.program);
            let writer = Writer::new(catalog, calls);
            let [(mut statements, shown), (code, condition)] =
                [false, true].map(|reflects| writer.failing(violation, reflects));
            statements.extend(shown.map(|condition| format!("assertTrue({condition});")));
            Failure {
                key: violation.contract.key(program).to_owned(),
                message: violation.contract.broken(program, violation.cause),
                statements,
                code,
                condition,
                span: violation.cause.span(program),
                occurrences: *occurrences,
                calls: smallest.call_count(),
                found_with: *found_with,
            }
        };
        self.groups.iter().map(failure).collect()
    }

    pub fn fixed_reads(&self) -> FixedReads {
        self.checker.runner.fixed
    }

    /// The statements of the first sequence that did not finish, if there is one.
    pub fn first_unfinished(&self) -> Vec<String> {
        let mut all = self
            .history
            .iter()
            .filter(|(_, verdict)| self.counts.unfinished > 0 && *verdict == SequenceVerdict::Unfinished);
        all.next().map(|(calls, _)| Writer::new(self.checker.runner.catalog, calls).statements()).unwrap_or_default()
    }

    /// Every sequence that was run, in order.
    pub fn tests(&mut self) -> impl Iterator<Item = SequenceTest> {
        let runner = &mut self.checker.runner;
        runner.machine.budget = RunBudget::default();
        self.history.iter().map(|(calls, verdict)| {
            let catalog = runner.catalog;
            let gives_value = calls
                .last()
                .is_some_and(|call| call.times == 1 && catalog.operations[call.operation].result != Type::Void);
            let result = match verdict {
                SequenceVerdict::Unfinished => None,
                SequenceVerdict::Threw(exception) => Some(format!("throws {exception}")),
                _ => {
                    let seen = runner.observe(calls).pop().map(|last| Seen::from(last.outcome));
                    let seen = seen.filter(|seen| gives_value || matches!(seen, Seen::Thrown { .. }));
                    seen.map(|seen| seen.show(catalog.program))
                }
            };
            SequenceTest { code: Writer::new(catalog, calls).statements(), result, verdict: verdict.clone() }
        })
    }

    /// A failing test for each failure, then at most `most` regression tests: the first sequences that passed and that
    /// no other one starts with.
    pub(crate) fn cases(&mut self, most: usize) -> Vec<junit::Case> {
        // How deep a JVM can recurse is not known, so what goes deep is left out.
        self.checker.runner.machine.budget = RunBudget { steps: RunBudget::default().steps, ..BUDGET };
        let most = if self.has_static_state { most.min(MAX_TESTS_AFRESH) } else { most };
        let passed = self.history.iter().filter(|(_, verdict)| {
            !matches!(verdict, SequenceVerdict::Failed(_) | SequenceVerdict::Wasted | SequenceVerdict::Unfinished)
        });
        let passed: Vec<&[Call]> = passed.map(|(calls, _)| &**calls).take(2 * most).collect();
        let mut covered: FxHashSet<&[Call]> =
            passed.iter().flat_map(|calls| (1..calls.len()).map(|end| &calls[..end])).collect();
        let longest = passed.iter().filter(|calls| covered.insert(calls)).take(most);
        let sequences: Vec<Vec<Call>> = longest.map(|calls| calls.to_vec()).collect();
        let sequences: Vec<_> = sequences.into_iter().map(|calls| self.with_final_to_string(calls)).collect();

        let runner = &mut self.checker.runner;
        let regressions: Vec<_> = sequences.iter().filter_map(|calls| regression(runner, calls)).collect();
        let failing = self.failures().into_iter().map(|failure| junit::Case {
            name: format!("fails {}", failure.key),
            comment: vec![failure.message.to_string()],
            steps: failure
                .code
                .into_iter()
                .map(TestStep::Statement)
                .chain(failure.condition.map(TestStep::True))
                .collect(),
            ..Default::default()
        });
        failing.chain(regressions).collect()
    }

    /// After a last call that gives nothing to assert, adds `toString` of its object.
    fn with_final_to_string(&mut self, mut calls: Vec<Call>) -> Vec<Call> {
        let (catalog, last) = (self.checker.runner.catalog, calls.len() - 1);
        let gives_nothing = calls[last].times > 1 || catalog.operations[calls[last].operation].result == Type::Void;
        let object = if gives_nothing { calls[last].variables().next() } else { Some(last) };
        let look = object.and_then(|variable| {
            let ty = catalog.variable_type(&calls[variable])?;
            let operation = catalog.operations.iter().position(|operation| {
                let is_to_string =
                    operation.method.is_some_and(|method| catalog.program.method(method).name == "toString");
                is_to_string && matches!(&operation.inputs[..], [receiver] if receiver.variables.contains(&ty))
            })?;
            Some(Call { operation, arguments: vec![Argument::Variable(variable)], times: 1 })
        });
        calls.extend(look);
        if calls.len() > last + 1 && self.checker.runner.run(&calls, &mut ()).is_err() {
            calls.pop();
        }
        calls
    }
}

fn regression(runner: &mut Runner, calls: &[Call]) -> Option<junit::Case> {
    let observations = runner.observe(calls);
    let end = observations.iter().position(|each| each.is_fixed).unwrap_or(calls.len());
    let calls = Some(&calls[..end]).filter(|calls| !calls.is_empty())?;
    let (catalog, writer) = (runner.catalog, Writer::new(runner.catalog, calls));
    let (program, mut steps) = (catalog.program, Vec::new());
    for (position, (call, Observation { outcome, is_repeatable, .. })) in calls.iter().zip(observations).enumerate() {
        let (operation, statement) = (&catalog.operations[call.operation], writer.statement(position));
        match outcome {
            Outcome::Thrown { class, .. } if is_repeatable => {
                let nameable = program.class(class).ancestors.iter().find(|&&class| can_be_named(program, class));
                let class = program.class_name(*nameable.unwrap_or(&ClassId::THROWABLE));
                let code = if call.times > 1 { statement } else { format!("{};", writer.expression(position)) };
                steps.push(TestStep::Throws { class, code });
            }
            Outcome::Value(datum) if catalog.variable_type(call).is_some() => {
                steps.push(TestStep::Statement(statement));
                let variable = writer.name(position);
                steps.extend(
                    TestStep::equals(program, &datum, &operation.result, variable)
                        .filter(|_| is_repeatable && matches!(datum, Datum::Null | Datum::Enum(..))),
                );
            }
            Outcome::Value(datum) => {
                let is_asserted = is_repeatable
                    && call.times == 1
                    && operation.result != Type::Void
                    && datum.show(program).len() <= LONGEST_ASSERTED;
                let assertion = is_asserted
                    .then(|| TestStep::equals(program, &datum, &operation.result, &writer.expression(position)));
                steps.push(assertion.flatten().unwrap_or(TestStep::Statement(statement)));
            }
            _ => return None,
        }
    }
    let names = calls
        .iter()
        .filter_map(|call| catalog.operations[call.operation].method)
        .map(|method| &program.method(method).name);
    Some(junit::Case {
        name: names.rev().find(|name| *name != "toString").map_or("toString", String::as_str).to_owned(),
        steps,
        ..Default::default()
    })
}
