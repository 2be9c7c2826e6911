//! How often random inputs hit each block.

use super::note;
use super::query::{Query, RandomWorker};
use super::remedies::remedies;
use crate::i18n::{grouped, say, t};
use crate::reactive::{memo, when};
use crate::state::workbench;
use crate::widgets::{Bar, block_chip, button};
use crate::workspace::{Workspace, maximise_button, pane_card};
use leptos::prelude::*;
use partwise_analysis::random::{InputStrategy, InputsReport, Offer, StrategyCounts};
use partwise_combinatorics::Cell;
use partwise_document::Model;
use std::sync::Arc;

pub fn hits(worker: RandomWorker, offer: Query<Offer>, query: Query<InputsReport>) -> AnyView {
    let model = memo(move || {
        let (request, _) = query.answer.get()?;
        request.document.models.get(request.selection.model).cloned().map(Arc::new)
    });
    let blocks = query.part(|report| report.blocks.clone());
    let edges = query.part(|report| {
        let covered = report
            .tallies
            .iter()
            .map(|tally| partwise_message::msg!("random.edges.by", way = tally.way.name(), count = tally.edges));
        (report.edges > 0).then(|| t!("random.edges", count = report.edges, ways = covered.collect::<Vec<_>>()))
    });
    let content = move || {
        view! {
            {when(move || !blocks.read().is_empty(), move || table(query, model))}
            {when(move || blocks.read().is_empty(), no_blocks)}
            {move || edges.get().map(note)}
        }
        .into_any()
    };
    view! {
        <div class="abreast">
            {pane_card(t!("random.hits"), maximise_button("hits"), query.shown(content))}
            {when(move || !blocks.read().is_empty(), move || remedies(worker, offer, query, model, blocks))}
        </div>
    }
    .into_any()
}

fn no_blocks() -> AnyView {
    let selection = workbench().selection;
    let show_model = move || Workspace::show_design_pane(&mut selection.write(), false);
    view! {
        <p class="muted">{t!("random.no-blocks")}</p>
        <div>{button("button", t!("random.show-model"), show_model)}</div>
    }
    .into_any()
}

fn table(query: Query<InputsReport>, model: Memo<Option<Arc<Model>>>) -> AnyView {
    let style = workbench().chosen(|selection| selection.labels);
    let table = move || {
        let ((_, report), model) = (query.answer.get()?, model.get()?);
        let cell = |count: u32, is_wanted: bool| {
            let share = f64::from(count) / f64::from(report.drawn.max(1));
            let text = if count == 0 { t!("random.never") } else { grouped(count) };
            let tone = match (count, is_wanted) {
                (0, false) => "muted",
                (0, true) => "never",
                _ => "",
            };
            view! {
                <td>
                    <div class="share">
                        <span class=tone>{text}</span>
                        <Bar share />
                    </div>
                </td>
            }
        };
        let row = |head: AnyView, is_block: bool, count: &dyn Fn(&StrategyCounts) -> u32| {
            view! {
                <tr class:in-no-block=!is_block>
                    <th scope="row">{head}</th>
                    {report
                        .tallies
                        .iter()
                        .map(|tally| cell(count(tally), is_block && tally.way != InputStrategy::Generator))
                        .collect_view()}
                </tr>
            }
        };
        let block = |(index, &cell): (usize, &Cell)| {
            let is_first = index == 0 || report.blocks[index - 1].0 != cell.0;
            let owner = &model.characteristics[cell.0].name;
            let heading = is_first.then(|| {
                view! {
                    <tr class="hit-owner">
                        <td colspan=report.tallies.len() + 1>{owner.clone()}</td>
                    </tr>
                }
            });
            let head = view! {
                <span class="unseen">{format!("{owner} ")}</span>
                {block_chip(&model, cell, style.get())}
            };
            (heading, row(head.into_any(), true, &|tally| tally.hits[index]))
        };
        let lost = |word: String, count: fn(&StrategyCounts) -> u32| {
            report
                .tallies
                .iter()
                .any(|tally| count(tally) > 0)
                .then(|| row(view! { <span class="muted">{word}</span> }.into_any(), false, &count))
        };
        let heads = report.tallies.iter().map(|tally| view! { <th scope="col">{say(&tally.way.name())}</th> });
        Some(view! {
            <table class="sheet hits" aria-label=t!("random.hits")>
                <thead>
                    <tr>
                        <th scope="col">{t!("random.hits.of", count = report.drawn)}</th>
                        {heads.collect_view()}
                    </tr>
                </thead>
                <tbody>
                    {report.blocks.iter().enumerate().map(block).collect_view()}
                    {lost(t!("random.outside"), |tally| tally.outside)}
                    {lost(t!("random.not-built"), |tally| tally.not_built)}
                </tbody>
            </table>
        })
    };
    table.into_any()
}
