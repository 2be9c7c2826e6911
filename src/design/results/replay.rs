//! Replays the column-by-column construction of a pairwise suite.

use super::matrix::matrix;
use super::rows::heading;
use crate::i18n::{grouped, say, t};
use crate::reactive::{memo, when};
use crate::state::{Count, derived, presenting, workbench};
use crate::widgets::{Tag, chip_tag, filled_table, player, problem, tag};
use leptos::prelude::*;
use partwise_combinatorics::{FREE, Table};
use partwise_document::{Criterion, LabelStyle, Model};
use partwise_message::Diagnostic;
use partwise_suites::{ConstrainedModel, ReplayStep};
use partwise_workers::tables::Request;
use std::sync::Arc;

/// `modes` stands before the player.
pub fn replay(modes: AnyView) -> AnyView {
    let (derived, style) = (derived(), workbench().chosen(|selection| selection.labels));
    let read = |text: &str| text.parse::<usize>().unwrap_or(0).saturating_sub(1);
    let step = workbench()
        .view_option("column-step", read, |&step| if step == 0 { String::new() } else { (step + 1).to_string() });
    let (frames, refusal) = (RwSignal::new(Vec::<ReplayStep>::new()), RwSignal::new(None));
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
    let sentences = move || {
        let frame = frame.get()?;
        let fewer = match derived.count(Criterion::Pwc) {
            Count::Exactly(tests) if step_shown.get() + 1 == count.get() && tests < frame.rows.len().into() => {
                Some(t!("replay.more-rows", tests = grouped(tests)))
            }
            _ => None,
        };
        Some(frame.sentences.iter().map(say).chain(fewer).collect::<Vec<_>>().join(" "))
    };
    // The finished table would give away the count of Pair-wise, whichever criterion is chosen.
    let presenting = presenting();
    let is_hidden = move || presenting.hides(Criterion::Pwc);
    let is_empty = move || frame.read().is_none() || is_hidden();
    view! {
        <div class="playing row">
            {modes}
            {when(move || !is_empty(), move || player(step_shown.into(), count, Callback::new(move |to| step.set(to))))}
        </div>
        {move || refusal.read().as_ref().map(problem)}
        {when(is_hidden, || view! { <p class="muted guess">{t!("replay.hidden")}</p> }.into_any())}
        <p class="sentence" aria-live="polite" hidden=is_empty>
            {sentences}
        </p>
        <div class="beside stepping" hidden=is_empty>
            <div class="table-and-notes">
                <div class="scroller" tabindex="0" role="group" aria-label=t!("replay.table")>
                    <table class="tests" aria-label=t!("replay.table") node_ref=filled></table>
                </div>
            </div>
            {matrix(lit, covered, false)}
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
    let headings = (0..model.characteristics.len()).map(|column| heading(model, column).with("scope", "col"));
    (tag("tr").holding([header("col", "#")]).holding(headings), rows.rows().enumerate().map(row).collect())
}
