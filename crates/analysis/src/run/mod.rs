//! Runs a suite on the code, in stages: results and coverage at once, then mutants, then the solver's findings, and
//! from those what to test next. The tests are the model's, the user's JUnit classes, or both.
//!
//! [`Run::start`] does the first stage. Each [`Run::advance`] does a short slice of the rest, so that a worker can take
//! a newer request in between.

mod advice;
mod blocks;
mod edits;
mod expected;
mod export;
mod findings;
mod junit;
mod lines;
mod mutants;
mod offers;
mod report;
mod results;
mod setup;
mod subject;
mod suggestions;
mod tally;

pub use advice::{Advice, Gap, Suggestion};
pub use export::ExportFormat;
pub use lines::{Line, LineCoverage};
pub use report::*;
pub use setup::{MOST_TESTS, Setup};
pub use tally::Tally;

use crate::coverage::ScopeCoverage;
use crate::unit::TestSource;
use mutants::{Faults, Variant};
use partwise_document::{Document, Model};
use partwise_java::FixedReads;
use partwise_message::Diagnostic;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use subject::Subject;

/// What the viewer has chosen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// The method to measure and mutate, as [`Report::methods`] names it. Empty for the function under test; but
    /// JUnit tests are then measured on all methods, unless the model has conditions.
    pub method: String,
    /// The calls of the tests that do not count.
    pub uncounted: Vec<String>,
    /// Whether the picture shows basic blocks.
    pub blocks: bool,
}

pub struct Run {
    setup: Setup,
    model: Option<Model>,
    blocks: bool,
    subject: Rc<Subject>,
    faults: Rc<Faults>,
    report: Report,
    /// By test, up to the JUnit tests.
    done: Vec<Option<results::FinishedTest>>,
    junit: Option<junit::JunitRun>,
    /// The faulty versions, then the mutants.
    variants: Vec<(Variant, MutantReport)>,
    mutant_steps: u64,
    findings: findings::FindingsStage,
    suggestions: suggestions::SuggestionsStage,
}

impl Run {
    /// What `previous` knew of the code is reused, if it measured the same.
    pub fn start(
        mut setup: Setup,
        document: &Document,
        model: usize,
        options: &Options,
        previous: Option<Run>,
    ) -> Result<Run, Diagnostic> {
        let (source, has_junit) = (&document.source, setup.tests != TestSource::Model);
        if has_junit && setup.function.is_none() {
            setup.function = setup.program.find_function(&document.function).ok();
        }
        let (program, method) = (&setup.program, subject::chosen(&setup, &options.method)?);
        let previous = previous.filter(|run| {
            (&run.report.source, run.subject.method, run.subject.has_junit) == (source, method, has_junit)
        });
        let subject = previous.as_ref().map(|run| run.subject.clone());
        let subject = subject.unwrap_or_else(|| Subject::new(program, source, method, has_junit).into());
        let scope = &subject.scope;
        let picture = match &previous {
            Some(run) if run.blocks == options.blocks => run.report.picture.clone(),
            _ => method.and_then(|_| scope.graph.picture(source, options.blocks)),
        };

        // As it is written, since a faulty version may add an overload.
        let function = setup.function.map(|_| crate::conditions::ConditionsTask::new(document, model).model.function);
        let known = previous.as_ref().map(|run| run.faults.clone());
        let known = known.filter(|known| (&known.written, &known.function) == (&document.faults, &function));
        let faults = known.unwrap_or_else(|| Faults::new(document, function).into());
        let mutants = subject.mutants.iter().filter(|_| !setup.is_marking);
        let (variants, mut problems) =
            (faults.usable.iter().chain(mutants).cloned().collect(), faults.problems.clone());
        let reference = setup.function.map_or(Ok(None), |function| results::reference(program, document, function));
        problems.extend(subject.warning().into_iter().chain(reference.clone().err()).chain(setup.warnings.drain(..)));
        let reference = reference.unwrap_or_default();

        let junit = has_junit.then(|| junit::JunitRun::new(&setup, document, reference, scope));
        let (mut tests, mut done) = results::run_all(&mut setup, document, scope);
        results::judge(&mut setup, document, reference, &mut tests, &mut done);
        let uncounted: std::collections::BTreeSet<_> = options.uncounted.iter().collect();
        tests.extend(junit.iter().flat_map(|junit| junit.tests(scope)));
        for test in &mut tests {
            test.counted = !uncounted.contains(&test.call) && (!setup.is_marking || test.status == Status::Passed);
        }
        problems.extend(tests.iter().fold(FixedReads::default(), |all, test| all | test.fixed).warnings());
        let (program, functions) = (&setup.program, Vec::from_iter(setup.program.functions()));
        let report = Report {
            source: source.clone(),
            method: subject.chosen,
            methods: subject.names.clone(),
            declarations: subject.declarations.clone(),
            function: setup.function.map(|id| subject::short_name(program, &functions, id)).unwrap_or_default(),
            blocks: blocks::tally(&setup, &mut tests, &done),
            model: None,
            tests,
            graph: scope.graph.clone(),
            other_statements: Vec::new(),
            picture,
            sections: scope.sections.clone(),
            requirements: Vec::new(),
            mutants: None,
            advice: None,
            problems,
        };
        let (model, blocks) = (document.models.get(model).cloned(), options.blocks);
        let (mutant_steps, findings, suggestions) = Default::default();
        let mut run = Run {
            setup,
            model,
            blocks,
            subject,
            faults,
            report,
            done,
            junit,
            variants,
            mutant_steps,
            findings,
            suggestions,
        };
        run.tally();
        run.judge_junit();
        run.findings = findings::FindingsStage::after(previous, &mut run.report);
        Ok(run)
    }

    /// What each counted test has covered, by its number.
    fn coverages(&self) -> Vec<(u32, &ScopeCoverage)> {
        let own = self.done.iter().map(|done| done.as_ref().map(|done| &done.coverage));
        let junit = self.junit.iter().flat_map(|junit| &junit.suite.traces).map(|trace| Some(&trace.coverage));
        let counted = (0..).zip(own.chain(junit)).filter(|(number, _)| self.report.tests[*number as usize].counted);
        counted.filter_map(|(number, coverage)| Some((number, coverage?))).collect()
    }

    fn tally(&mut self) {
        let (Subject { scope, requirements, .. }, coverages) = (&*self.subject, self.coverages());
        let met_by = requirements.iter().cloned().zip(scope.tally(&coverages));
        let others = scope.watched(&self.setup.program, &coverages).into_iter().map(|statement| match statement {
            (span, false, _) => (span, LineCoverage::Missed),
            (span, true, false) => (span, LineCoverage::Partly),
            (span, true, true) => (span, LineCoverage::Covered),
        });
        self.report.other_statements = others.collect();
        self.report.requirements =
            met_by.map(|(requirement, tests)| RequirementReport { requirement, tests, finding: None }).collect();
    }

    /// All that is known so far.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Does a slice of the remaining work, or gives none if there is no more.
    pub fn advance(&mut self) -> Option<Update> {
        let update = match self.report.mutants.is_some() {
            // The search for more findings may end the first round and have nothing to tell.
            true => (self.next_required().map(Update::Findings))
                .or_else(|| self.next_suggestions())
                .or_else(|| self.next_findings().map(Update::Findings))
                .or_else(|| self.next_suggestions())?,
            false if self.try_variants() => Update::Mutants(self.variants.iter().map(|each| each.1.clone()).collect()),
            false => Update::Working,
        };
        self.report.apply(update.clone());
        Some(update)
    }

    /// Does all the remaining work.
    pub fn finish(&mut self) -> &Report {
        while self.advance().is_some() {}
        &self.report
    }
}
