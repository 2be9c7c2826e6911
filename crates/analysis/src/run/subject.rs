//! What is measured: a method or all of them, with their requirements and mutants. Edits of the tests leave it as it is.

use super::mutants::Variant;
use super::{ALL_METHODS, MutantReport, Setup};
use crate::coverage::{Requirement, Scope};
use crate::mutation::{MOST_MUTANTS, mutants_of_all};
use crate::unit::TestSource;
use partwise_java::{MethodId, Program};
use partwise_message::{Diagnostic, Field, Span, msg};

pub struct Subject {
    /// None for all methods.
    pub method: Option<MethodId>,
    pub has_junit: bool,
    pub scope: Scope,
    pub requirements: Vec<Requirement>,
    pub mutants: Vec<(Variant, MutantReport)>,
    /// The choices, by name, and which is made.
    pub names: Vec<String>,
    pub chosen: usize,
    pub declarations: Vec<Span>,
}

/// The method that `name` stands for.
pub fn chosen(setup: &Setup, name: &str) -> Result<Option<MethodId>, Diagnostic> {
    let method = match (name, setup.tests) {
        ("", TestSource::Model) => setup.function,
        ("", _) => match Scope::written(&setup.program)[..] {
            [only] if setup.program.functions().any(|function| function == only) => Some(only),
            _ => setup.domain.as_ref().and(setup.function),
        },
        (ALL_METHODS, TestSource::Junit | TestSource::Both) => None,
        (name, _) => Some(setup.program.find_function(name).map_err(|error| error.in_field(Field::Text))?),
    };
    match method.and_then(|method| setup.program.problems_from(method).into_iter().next()) {
        // JUnit tests say for themselves what stops them.
        Some(problem) if setup.tests == TestSource::Model => Err(problem),
        Some(_) => Ok(method.filter(|&method| setup.program.method(method).problems.is_empty())),
        None => Ok(method),
    }
}

impl Subject {
    pub fn new(program: &Program, source: &str, method: Option<MethodId>, has_junit: bool) -> Subject {
        let scope = Scope::new(program, method, has_junit);
        let measured: Vec<_> = scope.measured().iter().map(|part| part.plan.graph.method).collect();
        let mutants = mutants_of_all(program, source, measured.iter().copied()).into_iter().map(|mutant| {
            let report = MutantReport::new(mutant.operator, source, mutant.span, &mutant.replacement);
            let node = measured.iter().position(|&id| id == mutant.method).map(|part| scope.node(part, mutant.node));
            (Variant::Mutant(mutant), MutantReport { node, ..report })
        });
        let mutants = mutants.collect();
        let runnable = program.functions().filter(|&id| !program.method(id).body.nodes.is_empty());
        let mut choices: Vec<_> = has_junit.then_some(None).into_iter().chain(runnable.map(Some)).collect();
        choices.extend((!choices.contains(&method)).then_some(method));
        let functions: Vec<_> = program.functions().collect();
        let name = |id: &Option<_>| id.map_or(ALL_METHODS.into(), |id| short_name(program, &functions, id));
        let (names, chosen) =
            (choices.iter().map(name).collect(), choices.iter().take_while(|&&id| id != method).count());
        let declarations = choices.iter().map(|id| id.map(|id| program.method(id).span).unwrap_or_default()).collect();
        let requirements = scope.requirements(program, source);
        Subject { method, has_junit, requirements, scope, mutants, names, chosen, declarations }
    }

    pub fn warning(&self) -> Option<Diagnostic> {
        let capped = || Diagnostic::warning(msg!("run.mutants-capped", count = MOST_MUTANTS)).in_field(Field::Function);
        (self.mutants.len() == MOST_MUTANTS).then(capped)
    }
}

/// The shortest name that leads to the method, among the program's `functions`.
pub fn short_name(program: &Program, functions: &[MethodId], id: MethodId) -> String {
    let name = &program.method(id).name;
    let is_alone = functions.iter().filter(|&&other| program.method(other).name == *name).count() == 1;
    if is_alone { name.clone() } else { program.function_name(id) }
}
