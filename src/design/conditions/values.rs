//! The table's Call and Result columns. Only the rows on screen are asked for.

use super::{Meanings, meanings};
use crate::workbench::workbench;
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use partwise_analysis::conditions::{Inference, RowValues, Task, TriedRow};
use partwise_combinatorics::Table;
use partwise_kit::{Tag, say, t, tag, when};
use partwise_message::cut_after;
use partwise_suites::holds_any;
use partwise_workers::conditions::Request;
use std::collections::BTreeMap;
use std::mem::take;

/// A text longer than this is cut short on screen; an export has all of it.
const LONGEST_TEXT: usize = 300;
const STAND_IN_MS: u32 = 200;

/// The rows that have been on screen.
#[derive(Default)]
pub struct Values {
    current: BTreeMap<Vec<u16>, TriedRow>,
    /// From before the last edit. They stand in for a moment, so that the columns do not flicker.
    outdated: BTreeMap<Vec<u16>, TriedRow>,
    /// Counts the edits.
    age: u32,
}

/// Keeps the values of `rows` coming. They are rows of the model as it is now, or `None`.
pub fn follow(rows: Memo<Option<Table>>) {
    let (meanings, at_boundary) = (meanings(), workbench().chosen(|selection| selection.boundary));
    Effect::new(move |was_at_boundary: Option<bool>| {
        let (at_boundary, reading, rows) = (at_boundary.get(), meanings.reading.read(), rows.get());
        if was_at_boundary != Some(at_boundary) {
            meanings.outdate_values();
        }
        meanings.lanes.read_value()[0].cancel("values");
        let Some(rows) = rows.filter(|_| reading.has_values && reading.task == *meanings.task.read()) else {
            return at_boundary;
        };
        let undecided = meanings.inference.read().undecided_sets();
        let is_open =
            |row: &&[u16]| !meanings.values.read_untracked().current.contains_key(*row) && !holds_any(&undecided, row);
        let rows = Table::from_rows(rows.width(), rows.rows().filter(is_open));
        if !rows.is_empty() {
            let request = Request::Values { task: Task::clone(&reading.task), rows, at_boundary };
            meanings.ask("values", request, move |found| meanings.take(found.unwrap_or_default()));
        }
        at_boundary
    });
}

impl Meanings {
    pub(super) fn outdate_values(self) {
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
    fn take(self, found: Vec<TriedRow>) {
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

/// None without conditions, the call alone without a function, and otherwise the call and its result.
#[derive(Clone, Copy, PartialEq)]
pub struct ValueColumns {
    pub count: usize,
    values: RwSignal<Values>,
}

impl ValueColumns {
    /// Until the worker has read the model, the columns are there if it seems to have values.
    pub fn of(meanings: Meanings) -> Self {
        let (task, reading) = (meanings.task.read(), meanings.reading.read());
        let has_values = reading.has_values || (!reading.task.has_code() && task.has_code() && task.has_conditions());
        let count = if has_values { 1 + usize::from(task.model.inputs.trim().is_empty()) } else { 0 };
        Self { count, values: meanings.values }
    }

    pub fn headings(self) -> Vec<Tag> {
        let all = [("calls", t!("values.heading")), ("result", t!("running.result"))];
        all.into_iter().take(self.count).map(|(class, text)| tag("th").with("class", class).text(text)).collect()
    }

    pub fn cells(self, row: &[u16], is_undecided: bool) -> Vec<Tag> {
        let values = self.values.read();
        let tried = values.current.get(row).or_else(|| values.outdated.get(row)).filter(|_| !is_undecided);
        let call = match tried.map(|tried| &tried.values) {
            _ if is_undecided => ("undecided", t!("values.undecided")),
            _ if let Some(calls) = tried.and_then(|tried| tried.calls.clone()) => ("call steps", calls),
            Some(RowValues::Found { java, .. }) => ("call", format!("({})", java.join(", "))),
            Some(RowValues::Infeasible(_)) => ("muted", t!("values.none")),
            Some(RowValues::Undecided(_)) => ("muted", t!("values.unknown")),
            None => ("muted", "…".into()),
        };
        let result = ("result", tried.and_then(|tried| tried.result.as_ref()).map(say).unwrap_or_default());
        let cell = |(class, text): (&'static str, String)| {
            let text = cut_after(&text, LONGEST_TEXT);
            tag("td").with("class", class).with("title", text.clone()).text(text)
        };
        [call, result].into_iter().take(self.count).map(cell).collect()
    }
}

/// Chooses between typical values and those at the edges of their blocks.
pub fn boundary_switch() -> AnyView {
    let (bench, meanings) = (workbench(), meanings());
    let switch = move || {
        let is_on = bench.chosen(|selection| selection.boundary);
        view! {
            <label class="switch">
                <input type="checkbox" prop:checked=is_on on:change=move |_| bench.selection.write().boundary ^= true />
                {t!("values.boundary")}
            </label>
        }
        .into_any()
    };
    when(move || meanings.reading.read().has_values, switch)
}
