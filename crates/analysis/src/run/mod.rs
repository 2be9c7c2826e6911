//! Runs a suite on the code, in stages: results and coverage at once, then mutants, then the solver's findings, and
//! from those what to test next.
//!
//! [`Run::start`] does the first stage. Each [`Run::advance`] does a short slice of the rest, so that a worker can take
//! a newer request in between.

mod advice;
mod blocks;
mod edits;
mod expected;
mod export;
mod findings;
mod lines;
mod mutants;
mod report;
mod results;
mod setup;
mod suggestions;
mod tally;

pub use advice::{Advice, Gap, Suggestion};
pub use export::ExportFormat;
pub use lines::{Line, LineCoverage};
pub use report::*;
pub use setup::{MOST_TESTS, Setup};
pub use tally::Tally;

use crate::coverage::CoveragePlan;
use crate::mutation::{MOST_MUTANTS, mutants};
use mutants::Variant;
use partwise_document::{Document, Model};
use partwise_java::{MethodId, Program};
use partwise_message::{Diagnostic, Field, msg};
use serde::{Deserialize, Serialize};

/// What the viewer has chosen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// The method to measure and mutate, as [`Report::methods`] names it. Empty for the function under test.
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
    plan: CoveragePlan,
    report: Report,
    /// By test.
    done: Vec<Option<results::FinishedTest>>,
    /// The faulty versions, then the mutants.
    variants: Vec<(Variant, MutantReport)>,
    mutant_steps: u64,
    findings: findings::FindingsStage,
    suggestions: suggestions::SuggestionsStage,
}

impl Run {
    /// The picture and the findings of `previous` are reused, if it was a run of the same code.
    pub fn start(
        mut setup: Setup,
        document: &Document,
        model: usize,
        options: &Options,
        previous: Option<Run>,
    ) -> Result<Run, Diagnostic> {
        let (program, source) = (&setup.program, &document.source);
        let method = match options.method.as_str() {
            "" => setup.function,
            name => program.find_function(name).map_err(|error| error.in_field(Field::Text))?,
        };
        if let Some(problem) = program.problems_from(method).into_iter().next() {
            return Err(problem);
        }
        let plan = CoveragePlan::of(program, method);
        let previous = previous.filter(|run| run.report.source == *source && run.plan.graph == plan.graph);
        let picture = match &previous {
            Some(run) if run.blocks == options.blocks => run.report.picture.clone(),
            _ => plan.graph.picture(source, options.blocks),
        };
        let methods = measurable(program, method);

        // As it is written, since a faulty version may add an overload.
        let function = crate::conditions::ConditionsTask::new(document, model).model.function;
        let (mut variants, mut problems) = mutants::faults(document, &function);
        let listed = mutants(program, source, method);
        if listed.len() == MOST_MUTANTS {
            problems
                .push(Diagnostic::warning(msg!("run.mutants-capped", count = MOST_MUTANTS)).in_field(Field::Function));
        }
        variants.extend(listed.into_iter().map(|mutant| {
            let report = MutantReport::new(mutant.operator, source, mutant.span, &mutant.replacement);
            let node = Some(mutant.node);
            (Variant::Mutant(mutant), MutantReport { node, ..report })
        }));
        let reference = results::reference(program, document, setup.function);
        problems.extend(reference.clone().err().into_iter().chain(setup.warnings.drain(..)));

        let (mut tests, mut done) = results::run_all(&mut setup, document, &plan);
        results::judge(&mut setup, document, reference.unwrap_or_default(), &mut tests, &mut done);
        let uncounted: std::collections::BTreeSet<_> = options.uncounted.iter().collect();
        tests.iter_mut().for_each(|test| test.counted = !uncounted.contains(&test.call));
        let counted = (0..).zip(&done).filter(|(number, _)| tests[*number as usize].counted);
        let coverages: Vec<_> = counted.filter_map(|(number, done)| Some((number, &done.as_ref()?.coverage))).collect();
        let met_by = plan.requirements(&setup.program, source).into_iter().zip(plan.tally(&coverages));
        let mut report = Report {
            source: source.clone(),
            method: methods.iter().position(|&each| each == method).unwrap_or_default(),
            methods: methods.iter().map(|&each| short_name(&setup.program, each)).collect(),
            declaration: setup.program.method(method).span,
            function: short_name(&setup.program, setup.function),
            blocks: blocks::tally(&setup, &mut tests, &done),
            tests,
            graph: plan.graph.clone(),
            picture,
            sections: plan.sections.clone(),
            requirements: met_by
                .map(|(requirement, tests)| RequirementReport { requirement, tests, finding: None })
                .collect(),
            mutants: None,
            advice: None,
            problems,
        };
        let findings = findings::FindingsStage::after(previous, &mut report);
        let model = document.models.get(model).cloned();
        let (blocks, mutant_steps, suggestions) = (options.blocks, 0, Default::default());
        Ok(Run { setup, model, blocks, plan, report, done, variants, mutant_steps, findings, suggestions })
    }

    /// All that is known so far.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Does a slice of the remaining work, or gives none if there is no more.
    pub fn advance(&mut self) -> Option<Update> {
        let update = match self.report.mutants.is_some() {
            // The search for more findings may end the first round and have nothing to tell.
            true => (self.next_suggestions())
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

/// The methods of the source that have statements and can run, and `chosen` in any case.
fn measurable(program: &Program, chosen: MethodId) -> Vec<MethodId> {
    let has_statements = |id| !program.method(id).body.nodes.is_empty();
    let mut methods: Vec<_> = program.functions().filter(|&id| has_statements(id)).collect();
    methods.extend((!methods.contains(&chosen)).then_some(chosen));
    methods
}

/// The shortest name that leads to the method.
fn short_name(program: &Program, id: MethodId) -> String {
    let name = &program.method(id).name;
    let is_alone = program.functions().filter(|&other| program.method(other).name == *name).count() == 1;
    if is_alone { name.clone() } else { program.function_name(id) }
}
