//! Replays the column-by-column construction of a pairwise suite.

use super::matrix::matrix;
use crate::i18n::{say, t};
use crate::reactive::memo;
use crate::state::{derived, workbench};
use crate::widgets::{Tag, chip_tag, filled_table, player, problem, tag};
use leptos::prelude::*;
use partwise_combinatorics::{FREE, Table};
use partwise_document::{LabelStyle, Model};
use partwise_message::Diagnostic;
use partwise_suites::{ConstrainedModel, ReplayStep};
use partwise_workers::tables::Request;
use std::sync::Arc;

pub fn replay() -> AnyView {
    let (derived, style) = (derived(), workbench().chosen(|selection| selection.labels));
    let (step, frames, refusal) = (RwSignal::new(0), RwSignal::new(Vec::<ReplayStep>::new()), RwSignal::new(None));
    Effect::new(move || {
        let Some(shown) = derived.shown.get() else { return };
        derived.ask(
            "replay",
            &Request::Replay(ConstrainedModel::clone(&shown.constrained)),
            move |answer: Result<Result<_, Diagnostic>, _>| {
                let answer = answer.flatten();
                let _ = (refusal.try_set(answer.as_ref().err().cloned()), frames.try_set(answer.unwrap_or_default()));
            },
        );
    });
    let count = memo(move || frames.read().len());
    let step_shown = memo(move || step.get().min(count.get().saturating_sub(1)));
    let frame = memo(move || frames.read().get(step_shown.get()).cloned());
    let filled = filled_table(move || {
        let before =
            step_shown.get().checked_sub(1).map(|before| frames.read()[before].rows.clone()).unwrap_or_default();
        Some(rows(&derived.shown.get()?.constrained.model, &frame.get()?.rows, &before, style.get()))
    });
    let lit = Signal::derive(move || Some((Arc::new(frame.get()?.rows), None)));
    let covered = Signal::derive(move || Some((frame.get()?.covered, 0)));
    view! {
        {move || refusal.read().as_ref().map(problem)}
        <div class="stack" hidden=move || frame.read().is_none()>
            {player(step_shown.into(), count, Callback::new(move |to| step.set(to)))}
            <p class="sentence" aria-live="polite">
                {move || frame.get().map(|frame| frame.sentences.iter().map(say).collect::<Vec<_>>().join(" "))}
            </p>
            <div class="beside">
                <div class="scroller" tabindex="0" role="group" aria-label=t!("replay.table")>
                    <table class="tests" aria-label=t!("replay.table") node_ref=filled></table>
                </div>
                {matrix(Signal::stored(t!("matrix.title")), lit, covered)}
            </div>
        </div>
    }
    .into_any()
}

/// The cells that differ from `before` stand out.
fn rows(model: &Model, rows: &Table, before: &Table, style: LabelStyle) -> (Tag, Vec<Tag>) {
    let header = |scope: &'static str, text: &str| tag("th").with("scope", scope).text(text.into());
    let row = |(index, row): (usize, &[u16])| {
        let cell = |(column, &block): (usize, &u16)| {
            let is_new = index >= before.len() || before.row(index)[column] != block;
            let chip = (block != FREE).then(|| chip_tag(model, (column, block), style));
            tag("td").maybe("class", is_new.then_some("moved")).holding(chip)
        };
        tag("tr").holding([header("row", &(index + 1).to_string())]).holding(row.iter().enumerate().map(cell))
    };
    let names = ["#"].into_iter().chain(model.characteristic_names());
    (tag("tr").holding(names.map(|name| header("col", name))), rows.rows().enumerate().map(row).collect())
}
