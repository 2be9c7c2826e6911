//! The second stage: the counted tests are run on each faulty version and each mutant.

use super::{MutantReport, Run, results};
use crate::coverage::method_at;
use crate::mutation::{Diff, Mutant, MutantOutcome, MutantTrial, Operator};
use crate::testcase::{Seen, observe};
use partwise_document::{Document, Fault};
use partwise_java::{Machine, MethodId, Program};
use partwise_message::{Diagnostic, Field, Span, msg};

/// The steps of one slice of work, and of all mutants together.
const SLICE: u64 = 3_000_000;
const MOST_STEPS: u64 = 2_000_000_000;

#[derive(Clone)]
pub enum Variant {
    Mutant(Mutant),
    /// Compiled from a text of its own, so its classes may have other numbers.
    Fault {
        program: Program,
        function: MethodId,
        length: usize,
    },
}

/// A document's faulty versions, compiled. Edits of the tests leave them as they are.
pub struct Faults {
    pub written: Vec<Fault>,
    /// The name of the function under test. Without one, each must leave the method that it changes able to run.
    pub function: Option<String>,
    pub usable: Vec<(Variant, MutantReport)>,
    /// What is wrong with the others.
    pub problems: Vec<Diagnostic>,
}

impl Faults {
    pub fn new(document: &Document, function: Option<String>) -> Faults {
        let (mut usable, mut problems) = (Vec::new(), Vec::new());
        for (index, fault) in (0..).zip(&document.faults) {
            match compiled(&document.source, fault, function.as_deref()) {
                Ok((span, variant)) => {
                    let report = MutantReport::new(Operator::Fault, &document.source, span, &fault.with);
                    usable.push((variant, MutantReport { fault: Some((index, fault.name.clone())), ..report }));
                }
                Err(problem) => problems.push(problem.in_field(Field::Fault(index))),
            }
        }
        Faults { written: document.faults.clone(), function, usable, problems }
    }
}

fn compiled(source: &str, fault: &Fault, function: Option<&str>) -> Result<(Span, Variant), Diagnostic> {
    let Fault { name, replace, with, .. } = fault;
    let places: Vec<_> = source.match_indices(replace.as_str()).map(|(start, _)| start).collect();
    let start = match places[..] {
        _ if replace.is_empty() || replace == with => {
            return Err(Diagnostic::error(msg!("fault.no-change", name = name)));
        }
        [start] => start,
        [] => return Err(Diagnostic::error(msg!("fault.not-found", name = name, text = replace))),
        _ => {
            let error = Diagnostic::error(msg!("fault.ambiguous", name = name, text = replace, count = places.len()));
            return Err(error.hint(msg!("fault.ambiguous-hint")));
        }
    };
    let program = Program::compile(&source.replacen(replace.as_str(), with, 1));
    let changed = || method_at(&program, start).ok_or_else(|| Diagnostic::error(msg!("run.no-function")));
    let found = function.map_or_else(changed, |function| program.find_function(function));
    let runnable =
        found.and_then(|function| program.problems_from(function).into_iter().next().map_or(Ok(function), Err));
    let function =
        runnable.map_err(|problem| Diagnostic::error(msg!("fault.broken", name = name, problem = *problem.message)))?;
    Ok(((start..start + replace.len()).into(), Variant::Fault { program, function, length: source.len() + with.len() }))
}

/// Whether the values of one program mean the same in another that has no test added.
fn numbers_alike(original: &Program, faulty: &Program) -> bool {
    let mut classes = original.classes().zip(faulty.classes());
    classes.all(|((_, a), (_, b))| {
        (&a.name, &a.slots, &a.constants, &a.methods) == (&b.name, &b.slots, &b.constants, &b.methods)
    })
}

impl MutantReport {
    pub(super) fn new(operator: Operator, source: &str, span: Span, replacement: &str) -> Self {
        MutantReport {
            operator,
            fault: None,
            span,
            node: None,
            diff: Diff::of(source, span, replacement),
            killed_by: Vec::new(),
            timed_out_by: Vec::new(),
            tried: false,
            finding: None,
        }
    }
}

impl Variant {
    /// The program to run, and each of the `tests` (given as its snippet and its code) as a snippet of that.
    pub fn load(&self, original: &Program, tests: &[(MethodId, &str)]) -> (Program, Vec<Option<MethodId>>) {
        match self {
            Variant::Mutant(mutant) => (mutant.apply(original), tests.iter().map(|test| Some(test.0)).collect()),
            Variant::Fault { program, function, .. } => {
                let (mut program, context) = (program.clone(), program.method(*function).class);
                let snippets = tests.iter().map(|test| results::compile(&mut program, test.1, context).ok()).collect();
                (program, snippets)
            }
        }
    }

    /// Says whether a test, given as a snippet of the original and as its text, kills this variant.
    pub fn killer(&self) -> impl FnMut(&Program, MethodId, &str) -> bool {
        |original, snippet, text| {
            let (before, steps) = observe(original, &mut Machine::new(original), snippet, &mut ());
            let (program, snippets) = self.load(original, &[(snippet, text)]);
            let outcome = |snippet| {
                let test = (&mut Machine::new(&program), snippet);
                self.outcome(&mut MutantTrial::default(), test, (original, &before, steps))
            };
            before.ended() && snippets[0].map(outcome).is_some_and(|outcome| outcome != MutantOutcome::Survived)
        }
    }

    /// What a test does to this variant, given what it saw of the original in how many steps.
    pub fn outcome(
        &self,
        trial: &mut MutantTrial,
        (machine, snippet): (&mut Machine, MethodId),
        (original, before, steps): (&Program, &Seen, u64),
    ) -> MutantOutcome {
        let program = machine.program();
        let is_original = |seen: &Seen, machine: &mut Machine| match self {
            Variant::Mutant(_) => before.is_like(seen, machine),
            Variant::Fault { program: faulty, .. } => {
                seen.show(program) == before.show(original)
                    || seen.datum().is_some() && numbers_alike(original, faulty) && before.is_like(seen, machine)
            }
        };
        trial.judge(machine, steps, |machine: &mut Machine| observe(program, machine, snippet, &mut ()), is_original)
    }
}

impl Run {
    /// Tries the next few variants. True once none is left.
    pub(super) fn try_variants(&mut self) -> bool {
        let original = &self.setup.program;
        let usable = (0..).zip(&self.done).filter(|(number, _)| self.report.tests[*number as usize].counted);
        let tests: Vec<(u32, _)> = usable
            .filter_map(|(number, done)| Some((number, done.as_ref().filter(|done| done.seen.ended())?)))
            .collect();
        let snippets: Vec<_> = tests.iter().map(|(_, done)| (done.snippet, done.call.code.as_str())).collect();
        let own_snippets: Vec<_> = tests.iter().map(|(_, done)| Some(done.snippet)).collect();
        let (pause, mut patched) = (self.mutant_steps + SLICE, Machine::new(original));
        let counted: Vec<_> = self.report.tests[self.done.len()..].iter().map(|test| test.counted).collect();
        let mut junit = self.junit.as_ref().map(|junit| (junit, Machine::new(&junit.suite.classes.program)));
        for (variant, report) in self.variants.iter_mut().skip_while(|(_, report)| report.tried) {
            if self.mutant_steps > pause.min(MOST_STEPS) {
                return self.mutant_steps > MOST_STEPS;
            }
            let mut trial = MutantTrial::default();
            let mut try_all = |machine: &mut Machine, snippets: &[Option<MethodId>]| {
                for (&(number, done), snippet) in tests.iter().zip(snippets) {
                    // `toString` runs unwatched, so a test that ends in it may reach more than its recorded coverage
                    // says.
                    let misses = |node| self.report.tests[number as usize].nodes.binary_search(&node).is_err();
                    if report.node.is_some_and(misses) && !matches!(done.seen, Seen::Opaque(_)) {
                        continue;
                    }
                    if self.mutant_steps + trial.steps > MOST_STEPS {
                        return;
                    }
                    let before = (original, &done.seen, done.steps);
                    match snippet.map(|snippet| variant.outcome(&mut trial, (machine, snippet), before)) {
                        Some(MutantOutcome::Killed) => report.killed_by.push(number),
                        Some(MutantOutcome::TimedOut) => report.timed_out_by.push(number),
                        Some(MutantOutcome::Survived) | None => {}
                    }
                }
                report.tried = true;
            };
            if let Variant::Mutant(mutant) = &*variant {
                mutant.patch(&mut patched);
                try_all(&mut patched, &own_snippets);
            } else {
                let (program, snippets) = variant.load(original, &snippets);
                try_all(&mut Machine::new(&program), &snippets);
            }
            if let Some((junit, machine)) = junit.as_mut().filter(|_| report.tried) {
                let mut chosen = junit.suite.able_to_kill(&self.subject.scope, report.node);
                chosen.retain(|&test| counted[test]);
                for (test, outcome) in junit.try_variant((variant, &chosen), machine, &mut trial) {
                    let killers =
                        if outcome == MutantOutcome::Killed { &mut report.killed_by } else { &mut report.timed_out_by };
                    killers.push((self.done.len() + test) as u32);
                }
            }
            self.mutant_steps += trial.steps + self.report.tests.len() as u64;
        }
        true
    }
}
