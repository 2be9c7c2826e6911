//! Random inputs: their ranges, the first few of them, and the pool that type-directed ones come from.

use super::pictures::{arguments, picture};
use super::query::{Query, RandomWorker};
use super::toolbar::{amount, function, model_picker, toolbar};
use super::{hits, note, section, step_option};
use crate::i18n::{say, t};
use crate::reactive::{memo, when};
use crate::state::workbench;
use crate::widgets::{TextField, block_chip, choice, player, style_in_cell};
use crate::workspace::{Pane, maximise_button, pane_card, switched_panes};
use leptos::prelude::*;
use partwise_analysis::random::{InputStrategy, InputsReport, Offer, PoolValues, Range, Sample};
use partwise_document::Random;
use partwise_workers::random::Action;

const AMOUNTS: &[u32] = &[100, 1_000, 10_000, 100_000, 1_000_000];
const USUAL_AMOUNT: u32 = 10_000;

pub fn inputs() -> AnyView {
    let worker = RandomWorker::new();
    let offer = Query::offer(worker);
    let (size, amount) = amount("inputs", AMOUNTS, USUAL_AMOUNT);
    let way = workbench().view_choice("drawn", &["uniform", "typed"]);
    let query: Query<InputsReport> = Query::new(worker, "inputs", move || Some(Action::Inputs(size.get())));
    let progress = query.progress(move |report| (!report.is_done).then_some((report.drawn, size.get())));
    let ways = [InputStrategy::Uniform, InputStrategy::Typed].map(|way| say(&way.name())).into();
    let content = move || (when(move || way.get() == 1, move || pool(query)), samples(query, way)).into_any();
    let drawn = view! {
        {function()}
        {ranges(offer)}
        {query.refusal()}
        <div>{choice("random-way", t!("random.way"), ways, way.into(), move |chosen| way.set(chosen))}</div>
        {move || note(if way.get() == 0 { t!("random.about.uniform") } else { t!("random.about.typed") })}
        {query.shown(content)}
    };
    let drawn = pane_card(t!("random.column.inputs"), maximise_button("inputs"), drawn.into_any());
    let list = vec![
        Pane { name: "inputs", title: t!("random.column.inputs"), width: 38.0, content: drawn },
        Pane { name: "hits", title: t!("random.hits"), width: 62.0, content: hits::hits(worker, offer, query) },
    ];
    (toolbar((model_picker(), amount, progress).into_any()), switched_panes("inputs-pane", 0, list)).into_any()
}

pub fn ranges(offer: Query<Offer>) -> AnyView {
    let ranges = offer.part(|offer| offer.ranges.clone());
    let fields = move || ranges.get().into_iter().map(|each| range(offer, each)).collect_view();
    view! { <div class="row ranges">{fields}</div> }.into_any()
}

/// A box for the range of one input's values or lengths.
fn range(offer: Query<Offer>, range: Range) -> AnyView {
    let (bench, Range { name, is_length, usual }) = (workbench(), range.clone());
    let invalid = offer.part(move |offer| offer.refused.contains(&range));
    let label =
        if is_length { t!("random.range.length", name = &name) } else { t!("random.range.values", name = &name) };
    let own = name.clone();
    let text = move || {
        let Random { ranges, lengths, .. } = &bench.work.read().document.random;
        let mut pairs = if is_length { lengths.iter() } else { ranges.iter() };
        pairs.find(|(input, _)| *input == own).map(|(_, text)| text.clone()).unwrap_or_default()
    };
    let typed = move |typing| {
        bench.typing(typing, |document, text| {
            let pairs = if is_length { &mut document.random.lengths } else { &mut document.random.ranges };
            let position = pairs.iter().position(|(input, _)| *input == name).unwrap_or(pairs.len());
            pairs.splice(
                position..pairs.len().min(position + 1),
                (!text.is_empty()).then(|| (name.clone(), text.into())),
            );
        })
    };
    view! {
        <label class="field">
            <span>{label.clone()}</span>
            <TextField class="code" label placeholder=usual value=Signal::derive(text) invalid typed />
        </label>
    }
    .into_any()
}

fn samples(query: Query<InputsReport>, way: RwSignal<usize>) -> AnyView {
    let bench = workbench();
    let samples = query.part(move |report| report.tallies[way.get()].samples.clone());
    let style = bench.chosen(|selection| selection.labels);
    let table = move || {
        let (samples, model, style) = (samples.get(), bench.model.get(), style.get());
        let has_blocks = samples.iter().any(|sample| !sample.blocks.is_empty());
        let has_results = samples.iter().any(|sample| sample.result.is_some());
        let row = |Sample { inputs, blocks, is_inside, result }: Sample| {
            let style = style_in_cell(&blocks, style);
            let chips = blocks.iter().map(|&cell| block_chip(&model, cell, style)).collect_view();
            let outside = (!is_inside).then(|| view! { <span class="muted">{t!("random.outside")}</span> });
            let result = result.map(|result| {
                view! {
                    <td>
                        <code>{say(&result)}</code>
                    </td>
                }
            });
            view! {
                <tr>
                    <td>{arguments(&inputs)}</td>
                    {has_blocks
                        .then(|| {
                            view! {
                                <td>
                                    <div class="row">{chips} {outside}</div>
                                </td>
                            }
                        })}
                    {result}
                </tr>
            }
        };
        let heads = [
            Some(t!("random.column.inputs")),
            has_blocks.then(|| t!("random.column.blocks")),
            has_results.then(|| t!("random.column.result")),
        ];
        view! {
            <table class="sheet samples" aria-label=t!("random.samples")>
                <thead>
                    <tr>
                        {heads.into_iter().flatten().map(|head| view! { <th scope="col">{head}</th> }).collect_view()}
                    </tr>
                </thead>
                <tbody>{samples.into_iter().map(row).collect_view()}</tbody>
            </table>
        }
    };
    section(t!("random.samples"), table.into_any())
}

/// The pool as it was after each round.
fn pool(query: Query<InputsReport>) -> AnyView {
    let by_type = query.part(|report| report.pool.clone());
    let rounds = memo(move || {
        by_type.read().iter().flat_map(|of_type| &of_type.values).map(|value| value.0 as usize + 1).max().unwrap_or(1)
    });
    let wanted = step_option("round", 2);
    let round = Signal::derive(move || wanted.get().min(rounds.get() - 1));
    let entry = move |of_type: &PoolValues| {
        let round = round.get() as u32;
        let value = |(made, value): &(u32, _)| {
            view! {
                <li class="value" class:new=*made == round>
                    {picture(value)}
                </li>
            }
        };
        let values = of_type.values.iter().filter(|value| value.0 <= round).map(value).collect_view();
        view! {
            <dt>
                <code>{of_type.ty.clone()}</code>
            </dt>
            <dd>
                <ul class="row">{values}</ul>
            </dd>
        }
    };
    let sentence = move || match round.get() {
        0 => t!("random.pool.atoms"),
        round => t!("random.pool.round", round = round + 1),
    };
    let body = view! {
        {when(move || rounds.get() != 1, move || player(round, rounds, Callback::new(move |round| wanted.set(round))))}
        <p class="small" aria-live="polite">
            {sentence}
        </p>
        <dl class="pool-types">{move || by_type.read().iter().map(entry).collect_view()}</dl>
    };
    section(t!("random.pool"), body.into_any())
}
