//! A test's call, blocks, result and status, and a method's name, as every pane shows them.

use crate::i18n::{say, t};
use crate::widgets::block_chip;
use leptos::prelude::*;
use partwise_analysis::run::{ALL_METHODS, Ending, Report, Status, Test, TestOrigin};
use partwise_combinatorics::Cell;
use partwise_document::{LabelStyle, Model};
use partwise_suites::{Missing, cells_of};

pub fn method_name(name: &str) -> String {
    if name == ALL_METHODS { t!("own.all-methods") } else { name.into() }
}

pub fn is_of_all_methods(report: &Report) -> bool {
    report.methods.get(report.method).is_some_and(|name| name == ALL_METHODS)
}

pub fn listed_call(test: &Test) -> String {
    let text = [&test.brief, &test.call].into_iter().find(|text| !text.trim().is_empty());
    text.cloned().unwrap_or_else(|| t!("running.no-call"))
}

/// The sign and the class of a status.
pub fn sign_and_class(status: Status) -> (&'static str, &'static str) {
    match status {
        Status::Passed => ("✓", "good"),
        Status::Failed => ("✕", "bad"),
        Status::Unconfirmed => ("?", "muted"),
        Status::Skipped => ("–", "muted"),
        Status::NotRun => ("!", "bad"),
    }
}

pub fn result(test: &Test) -> String {
    match &test.ending {
        Ending::Ended { text, .. } => text.clone(),
        Ending::DidNotFinish(_) => t!("run.did-not-finish"),
        Ending::NotRun => t!("run.not-run"),
    }
}

/// A row keeps its blocks even if it has no input.
pub fn blocks_of(test: &Test) -> Vec<Cell> {
    match &test.origin {
        TestOrigin::Row(blocks) => cells_of(blocks),
        TestOrigin::Typed(_) | TestOrigin::Junit(_) => test.blocks.clone().unwrap_or_default(),
    }
}

pub fn chips(model: &Model, blocks: &[Cell], style: LabelStyle) -> AnyView {
    let chip = |(index, &cell): (usize, &Cell)| ((index > 0).then_some(" "), block_chip(model, cell, style));
    blocks.iter().enumerate().map(chip).collect_view().into_any()
}

/// A requirement of the model by its blocks, and by its value if it is a boundary.
pub fn missing_cells(model: &Model, missing: &Missing) -> AnyView {
    let value = missing.why.as_ref().filter(|_| missing.value.is_some()).map(|(_, value)| (" ", say(value)));
    (chips(model, &missing.cells, LabelStyle::Names), value).into_any()
}
