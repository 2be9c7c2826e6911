//! How often each block is hit, and for one block what chance, a generator and the solver each achieve.

use super::pictures::arguments;
use super::query::{Query, RandomWorker};
use super::{note, section};
use crate::i18n::{grouped, say, t};
use crate::reactive::{memo, when};
use crate::state::workbench;
use crate::widgets::{Bar, Pager, block_chip, problem, select};
use leptos::prelude::*;
use partwise_analysis::random::{InputStrategy, InputsReport, Offer, Solution, StrategyCounts};
use partwise_combinatorics::Cell;
use partwise_document::{Model, block_label};
use partwise_workers::random::Action;
use std::sync::Arc;

const BLOCKS_PER_PAGE: usize = 24;

pub fn hits(worker: RandomWorker, offer: Query<Offer>, query: Query<InputsReport>) -> AnyView {
    let model = memo(move || {
        let (request, _) = query.answer.get()?;
        request.document.models.get(request.selection.model).cloned().map(Arc::new)
    });
    let blocks = query.part(|report| report.blocks.clone());
    let both = move || (table(query, model, blocks), remedies(worker, offer, query, model, blocks)).into_any();
    let edges = query.part(|report| {
        let covered = report
            .tallies
            .iter()
            .map(|tally| partwise_message::msg!("random.edges.by", way = tally.way.name(), count = tally.edges));
        (report.edges > 0).then(|| t!("random.edges", count = report.edges, ways = covered.collect::<Vec<_>>()))
    });
    view! {
        {when(move || !blocks.read().is_empty(), both)}
        {when(move || blocks.read().is_empty(), || note(t!("random.no-blocks")))}
        {move || edges.get().map(note)}
    }
    .into_any()
}

fn table(query: Query<InputsReport>, model: Memo<Option<Arc<Model>>>, blocks: Memo<Vec<Cell>>) -> AnyView {
    let style = workbench().chosen(|selection| selection.labels);
    let pager = Pager::new(BLOCKS_PER_PAGE, memo(move || blocks.read().len()));
    let table = move || {
        let ((_, report), model) = (query.answer.get()?, model.get()?);
        let cell = |count: u32, is_wanted: bool| {
            let share = f64::from(count) / f64::from(report.drawn.max(1));
            let text = if count == 0 { t!("random.never") } else { grouped(count) };
            let tone = match (count, is_wanted) {
                (0, false) => "muted",
                (0, true) => "bad",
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
                <tr>
                    <th scope="row">{head}</th>
                    {report
                        .tallies
                        .iter()
                        .map(|tally| cell(count(tally), is_block && tally.way != InputStrategy::Generator))
                        .collect_view()}
                </tr>
            }
        };
        let block = |index: usize| {
            let &cell = report.blocks.get(index)?;
            let is_first = index == pager.range.get().start || report.blocks[index - 1].0 != cell.0;
            let owner = view! {
                <span class="owner muted" class:again=!is_first>
                    {model.characteristics[cell.0].name.clone()}
                </span>
            };
            Some(row((owner, block_chip(&model, cell, style.get())).into_any(), true, &|tally| tally.hits[index]))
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
                    {pager.range.get().map(block).collect_view()} {lost(t!("random.outside"), |tally| tally.outside)}
                    {lost(t!("random.not-built"), |tally| tally.not_built)}
                </tbody>
            </table>
        })
    };
    section(t!("random.hits"), pager.controls(), table.into_any())
}

/// Three ways to reach one block, side by side: chance, a generator and the solver.
fn remedies(
    worker: RandomWorker,
    offer: Query<Offer>,
    query: Query<InputsReport>,
    model: Memo<Option<Arc<Model>>>,
    blocks: Memo<Vec<Cell>>,
) -> AnyView {
    let rarest = query.part(|report| report.rarest());
    let wanted = RwSignal::new(None::<Cell>);
    let target =
        memo(move || blocks.read().iter().position(|&cell| Some(cell) == wanted.get()).unwrap_or(rarest.get()));
    let is_done = query.part(|report| report.is_done);
    let action = move || {
        blocks.read().get(target.get()).filter(|_| is_done.get() && query.is_current.get()).copied().map(Action::Solve)
    };
    let solved: Query<Solution> = Query::new(worker, "solve", action);
    let names = memo(move || {
        let name = |&(column, block): &Cell| {
            let model = model.get()?;
            let owner = model.characteristics.get(column)?;
            Some(format!(
                "{} {}: {}",
                block_label(column, block.into()),
                owner.name,
                owner.blocks.get(usize::from(block))?.name
            ))
        };
        blocks.read().iter().filter_map(name).collect::<Vec<_>>()
    });
    let chooser = move || {
        select(t!("random.target"), names.get(), target.into(), move |index| {
            wanted.set(blocks.read().get(index).copied())
        })
    };
    let rate = move |way: InputStrategy| {
        let (_, report) = query.answer.get()?;
        let tally = report.tallies.iter().find(|tally| tally.way == way)?;
        let hits = *tally.hits.get(target.get())?;
        let example = tally.examples[target.get()].as_deref().map(arguments);
        let odds = (hits > 0 && hits * 10 <= report.drawn)
            .then(|| note(t!("random.odds", count = (report.drawn + hits / 2) / hits)));
        Some(view! {
            <p>
                <b class="figure">{grouped(hits)}</b>
                " "
                {t!("random.rate", count = report.drawn)}
            </p>
            {odds}
            {example}
        })
    };
    let typed = query.part(move |report| {
        report.tallies[1].hits.get(target.get()).map(|&hits| t!("random.typed-rate", count = hits))
    });
    let body = view! {
        <div class="remedies">
            <div class="stack">
                <h4>{t!("random.remedy.chance")}</h4>
                {move || rate(InputStrategy::Uniform)}
                {move || typed.get().map(note)}
            </div>
            <div class="stack">
                <h4>{t!("random.remedy.generator")}</h4>
                {move || rate(InputStrategy::Generator)}
                {generator(offer, query)}
            </div>
            <div class="stack">
                <h4>{t!("random.remedy.solver")}</h4>
                {solved.refusal()}
                {solved.shown(move || solution(solved))}
            </div>
        </div>
    };
    section(t!("random.remedies"), chooser.into_any(), body.into_any())
}

/// Chooses among the methods that could make inputs, or says how to write one.
fn generator(offer: Query<Offer>, query: Query<InputsReport>) -> AnyView {
    let bench = workbench();
    let (candidates, outline) =
        (offer.part(|offer| offer.generators.clone()), offer.part(|offer| offer.generator_outline.clone()));
    let refusal = query.part(|report| report.generator_problem.clone());
    let current =
        Signal::derive(move || candidates.read().iter().position(|each| each.is_chosen).map_or(0, |index| index + 1));
    let choose = move |index: usize| {
        let name = index.checked_sub(1).map(|index| candidates.read()[index].name.clone());
        bench.edit("", |document| document.random.generator = name.unwrap_or_default());
    };
    let names = memo(move || candidates.read().iter().map(|each| each.signature.clone()).collect::<Vec<_>>());
    let chooser = move || {
        let options = [vec![t!("random.generator.none")], names.get()].concat();
        (options.len() > 1 || refusal.read().is_some())
            .then(|| select(t!("random.generator"), options, current, choose))
    };
    let advice = move || {
        view! {
            {note(t!("random.generator.advice"))}
            <code class="anywhere">{outline}</code>
        }
        .into_any()
    };
    (chooser, move || refusal.read().as_ref().map(problem), when(move || current.get() == 0, advice)).into_any()
}

fn solution(query: Query<Solution>) -> AnyView {
    let shown = move || {
        Some(match &*query.answer.get()?.1 {
            Solution::Found { inputs, path } => {
                let conjuncts = path
                    .iter()
                    .map(|conjunct| {
                        view! {
                            <li>
                                <code>{conjunct.clone()}</code>
                            </li>
                        }
                    })
                    .collect_view();
                let path = (!path.is_empty()).then(|| {
                    view! {
                        {note(t!("random.path"))}
                        <ul class="path" tabindex="0" aria-label=t!("random.path")>
                            {conjuncts}
                        </ul>
                    }
                });
                view! {
                    <p>
                        <b class="figure">"1"</b>
                        " "
                        {t!("random.rate", count = 1)}
                    </p>
                    {arguments(inputs)}
                    {path}
                }
                .into_any()
            }
            Solution::None(reason) => note(say(reason)),
        })
    };
    shown.into_any()
}
