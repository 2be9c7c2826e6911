//! What is wrong with the Java, or missing before it can run.

use crate::reactive::memo;
use crate::state::conditions;
use crate::workspace::problems_at;
use leptos::prelude::*;
use partwise_analysis::run::Report;
use partwise_analysis::unit::TestSource;
use partwise_message::{Diagnostic, Field};

pub fn is_in_java(problem: &Diagnostic) -> bool {
    matches!(problem.place.field, Field::Source | Field::Junit) && problem.place.span.is_some()
}

/// A run of JUnit tests reports all problems of the Java. `reports` has the latest first.
pub fn source_problems(
    failure: RwSignal<Option<Diagnostic>>,
    reports: [RwSignal<Option<Report>>; 2],
    tests_from: Memo<TestSource>,
) -> Memo<Vec<Diagnostic>> {
    let found = problems_at(|field| field == Field::Source);
    memo(move || {
        let of_report = |report: &RwSignal<Option<Report>>| {
            Some(report.read().as_ref()?.problems.iter().filter(|problem| is_in_java(problem)).cloned().collect())
        };
        let is_of_junit = tests_from.get() != TestSource::Model && failure.read().is_none();
        let own = failure.get().filter(|failure| failure.place.field == Field::Source);
        match reports.iter().find_map(of_report).filter(|_| is_of_junit) {
            Some(all) => all,
            None if found.read().iter().any(Diagnostic::is_error) => found.get(),
            None => own.into_iter().chain(found.get()).collect(),
        }
    })
}

pub fn lacks_function(source_problems: Memo<Vec<Diagnostic>>, tests_from: Memo<TestSource>) -> Memo<bool> {
    let compiled = conditions().compiled;
    memo(move || {
        let outline = &compiled.read().outline;
        let has_error = source_problems.read().iter().any(Diagnostic::is_error);
        tests_from.get() != TestSource::Junit
            && (outline.inputs.is_none() || outline.head.is_empty())
            && !outline.methods.is_empty()
            && !has_error
    })
}
