//! What the worker is asked to run.

use super::shown::Shown;
use crate::reactive::memo;
use crate::state::{Workbench, derived};
use leptos::prelude::*;
use partwise_analysis::run::{ALL_METHODS, Options};
use partwise_analysis::unit::TestSource;
use partwise_document::Selection;
use partwise_suites::ConstrainedModel;
use partwise_workers::run::Job;

/// None while the rows are not known. JUnit tests alone wait for none.
pub fn job(bench: Workbench, shown: Shown, tests_from: Memo<TestSource>) -> Memo<Option<Job>> {
    let (derived, has_rows) = (derived(), bench.of_model(|model| !model.characteristics.is_empty()));
    let chosen = bench.chosen(|selection| (selection.model, selection.boundary));
    let asked = bench.chosen(|&Selection { model, criterion, strength, convention, boundary, .. }| Selection {
        model,
        criterion,
        strength,
        convention,
        boundary,
        ..Selection::default()
    });
    memo(move || {
        let tests = tests_from.get();
        let listing =
            if has_rows.get() && tests != TestSource::Junit { Some(derived.current_listing()?) } else { None };
        let rows = listing.as_ref().map(|listing| listing.rows().clone());
        let boundaries = listing.map(|listing| listing.suite.boundary_tests().to_vec()).unwrap_or_default();
        let criterion = (has_rows.get() && tests != TestSource::Model)
            .then(|| (ConstrainedModel::clone(&derived.constrained.read()), asked.get()));
        let (model, at_boundary) = chosen.get();
        let method = Some(shown.method.get()).filter(|method| tests != TestSource::Model || method != ALL_METHODS);
        let options = Options {
            method: method.unwrap_or_default(),
            uncounted: shown.uncounted.get(),
            blocks: shown.basic_blocks.get(),
        };
        bench.has_source.get().then(|| Job {
            document: bench.document(),
            model,
            tests,
            criterion,
            rows,
            boundaries,
            at_boundary,
            options,
        })
    })
}
