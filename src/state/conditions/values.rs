//! The inputs and results of the rows. Only those of the rows on screen are asked for.

use super::Conditions;
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use partwise_analysis::conditions::{ConditionsTask, Inference, RowValues, TriedRow};
use partwise_combinatorics::Table;
use partwise_suites::{Listing, holds_any};
use partwise_workers::conditions::Request;
use std::collections::BTreeMap;
use std::mem::take;
use std::sync::Arc;

const STAND_IN_MS: u32 = 200;

/// The rows that have been on screen.
#[derive(Default)]
pub struct Values {
    current: BTreeMap<Vec<u16>, TriedRow>,
    /// From before the last edit. They stand in for a moment, so that the columns do not flicker.
    outdated: BTreeMap<Vec<u16>, TriedRow>,
    /// Those of boundary tests, by their inputs.
    given: BTreeMap<Vec<String>, TriedRow>,
    /// Counts the edits.
    age: u32,
}

impl Values {
    pub fn get(&self, row: &[u16]) -> Option<&TriedRow> {
        self.current.get(row).or_else(|| self.outdated.get(row))
    }

    pub fn of_input(&self, input: &[String]) -> Option<&TriedRow> {
        self.given.get(input)
    }
}

impl Conditions {
    /// Keeps the values of `rows` coming. They are rows of the model as it is now, or `None`.
    pub fn follow_values(self, rows: Memo<Option<Table>>) {
        let at_boundary = self.bench.chosen(|selection| selection.boundary);
        Effect::new(move |was_at_boundary: Option<bool>| {
            let (at_boundary, compiled, rows) = (at_boundary.get(), self.compiled.read(), rows.get());
            if was_at_boundary != Some(at_boundary) {
                self.outdate_values();
            }
            self.quick.read_value().cancel("values");
            let Some(rows) = rows.filter(|_| compiled.has_values && compiled.task == *self.task.read()) else {
                return at_boundary;
            };
            let undecided = self.inference.read().undecided_sets();
            let is_open =
                |row: &&[u16]| !self.values.read_untracked().current.contains_key(*row) && !holds_any(&undecided, row);
            let rows = Table::from_rows(rows.width(), rows.rows().filter(is_open));
            if !rows.is_empty() {
                let request = Request::Values { task: ConditionsTask::clone(&compiled.task), rows, at_boundary };
                self.ask("values", request, move |found| self.add_values(found.unwrap_or_default()));
            }
            at_boundary
        });
    }

    /// Keeps the results of the boundary tests coming, if that is what `listing` has.
    pub fn follow_boundary_results(self, listing: Memo<Option<Arc<Listing>>>) {
        Effect::new(move || {
            self.quick.read_value().cancel("boundary-results");
            let has_inputs =
                |listing: &Arc<Listing>| listing.suite.boundary_tests().iter().any(|it| !it.input.is_empty());
            let Some(listing) = listing.get().filter(has_inputs) else { return };
            let (task, rows) = (ConditionsTask::clone(&self.task.read()), listing.rows().clone());
            let request = Request::BoundaryValues { task, rows, tests: listing.suite.boundary_tests().to_vec() };
            self.ask("boundary-results", request, move |found: Result<Vec<TriedRow>, _>| {
                let inputs = listing.suite.boundary_tests().iter().map(|test| test.input.clone());
                self.values.write().given = inputs.zip(found.unwrap_or_default()).collect();
            });
        });
    }

    /// After an edit of the code or the conditions.
    pub(super) fn outdate_all_values(self) {
        self.values.write_untracked().given.clear();
        self.outdate_values();
    }

    fn outdate_values(self) {
        let values = &mut *self.values.write_untracked();
        values.age += 1;
        values.outdated.append(&mut values.current);
        let age = values.age;
        let expire = move |values: &mut Values| {
            values.age == age && take(&mut values.outdated).keys().any(|row| !values.current.contains_key(row))
        };
        Timeout::new(STAND_IN_MS, move || self.values.maybe_update(expire)).forget();
    }

    /// In a model too large to be checked in full, a row may turn out to have no input, or to be undecided.
    fn add_values(self, found: Vec<TriedRow>) {
        self.inferred.maybe_update(|(task, inference)| {
            let (before, mut new) = (inference.clone(), Inference::default());
            for tried in found.iter().filter(|_| task.model.infer && !inference.is_complete) {
                match &tried.values {
                    RowValues::Infeasible(cells) if !cells.is_empty() => new.infeasible.push(cells.clone()),
                    RowValues::Undecided(each) if !each.cells.is_empty() => new.undecided.push(each.clone()),
                    _ => {}
                }
            }
            inference.include(new);
            *inference != before
        });
        self.values.write().current.extend(found.into_iter().map(|tried| (tried.row.clone(), tried)));
    }
}
