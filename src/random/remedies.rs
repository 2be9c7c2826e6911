//! Three ways to reach one block: chance, a generator and the solver.

use super::note;
use super::pictures::arguments;
use super::query::{Query, RandomWorker};
use crate::i18n::{grouped, say, t};
use crate::reactive::{memo, when};
use crate::state::workbench;
use crate::widgets::{problem, select};
use crate::workspace::pane_card;
use leptos::prelude::*;
use partwise_analysis::random::{InputStrategy, InputsReport, Offer, Solution};
use partwise_combinatorics::Cell;
use partwise_document::{Model, block_label};
use partwise_workers::random::Action;
use std::sync::Arc;

pub fn remedies(
    worker: RandomWorker,
    offer: Query<Offer>,
    query: Query<InputsReport>,
    model: Memo<Option<Arc<Model>>>,
    blocks: Memo<Vec<Cell>>,
) -> AnyView {
    let rarest = query.part(|report| report.rarest());
    let wanted = workbench().view_text("reach");
    let label = |&(column, block): &Cell| block_label(column, block.into());
    let target =
        memo(move || blocks.read().iter().position(|cell| label(cell) == *wanted.read()).unwrap_or(rarest.get()));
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
            wanted.set(blocks.read().get(index).map(label).unwrap_or_default())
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
        <label class="field">
            <span>{t!("random.target")}</span>
            {chooser}
        </label>
        <div class="remedies" class:stale=move || !query.is_current.get()>
            <div class="stack">
                <h3>{t!("random.remedy.chance")}</h3>
                {move || rate(InputStrategy::Uniform)}
                {move || typed.get().map(note)}
            </div>
            <div class="stack">
                <h3>{t!("random.remedy.generator")}</h3>
                {move || rate(InputStrategy::Generator)}
                {generator(offer, query)}
            </div>
            <div class="stack">
                <h3>{t!("random.remedy.solver")}</h3>
                {solved.refusal()}
                {solved.shown(move || solution(solved))}
            </div>
        </div>
    };
    pane_card(t!("random.remedies"), ().into_any(), body.into_any())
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
            <code>{outline}</code>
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
                        <ul class="path" aria-label=t!("random.path")>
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
