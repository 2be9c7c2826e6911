//! Every strategy on one chart, and in a table that says where random testing wins.

use super::query::{Query, RandomWorker};
use super::{note, seed};
use crate::browser::download;
use crate::i18n::{say, t};
use crate::reactive::{memo, when};
use crate::state::workbench;
use crate::widgets::{Menu, choice, menu_item, problem};
use leptos::prelude::*;
use partwise_analysis::random::compare::{Comparison, Metric, RandomScores, SEEDS, ScoredSuite};
use partwise_workers::random::Action;

const CHART_WIDTH: u32 = 720;
const NARROW_CHART_WIDTH: u32 = 340;

pub fn compare() -> AnyView {
    let has_source = workbench().has_source;
    (when(move || has_source.get(), comparison), when(move || !has_source.get(), || note(t!("compare.needs-code"))))
        .into_any()
}

fn comparison() -> AnyView {
    let worker = RandomWorker::new();
    let offer = Query::new(worker, "offer", || Some(Action::Offer));
    let query: Query<Comparison> = Query::new(worker, "compare", || Some(Action::Compare));
    let (measures, wanted) = (query.part(Comparison::metrics), RwSignal::new(Metric::Mutants));
    let position = memo(move || measures.read().iter().position(|&each| each == wanted.get()).unwrap_or(0));
    let measure = memo(move || measures.read().get(position.get()).copied().unwrap_or(Metric::Edges));
    let chooser = move || {
        let names: Vec<_> = measures.read().iter().map(|measure| say(&measure.name())).collect();
        (!names.is_empty()).then(|| {
            choice("measure", t!("compare.measure"), names, position.into(), move |index| {
                wanted.set(measures.read()[index])
            })
        })
    };
    let content = move || {
        let chart = move |width| query.part(move |comparison| comparison.to_svg(measure.get(), width, &say));
        let findings = query
            .part(move |comparison| comparison.findings(measure.get()).iter().map(say).collect::<Vec<_>>().join(" "));
        let notes = query.part(|comparison| comparison.notes.clone());
        view! {
            <figure class="chart">
                <div class="wide" inner_html=chart(CHART_WIDTH)></div>
                <div class="narrow" inner_html=chart(NARROW_CHART_WIDTH)></div>
            </figure>
            <p class="problem">{findings}</p>
            {move || query.answer.get().map(|(_, comparison)| table(&comparison, measure.get()))}
            {move || notes.read().iter().map(problem).collect_view()}
        }
        .into_any()
    };
    let save = move |text: String, ending: &'static str, write: fn(&Comparison, Metric) -> String| {
        menu_item(text, move || {
            if let Some((_, comparison)) = query.answer.get_untracked() {
                download(
                    &format!("{}-comparison.{ending}", comparison.function),
                    write(&comparison, measure.get_untracked()).as_bytes(),
                );
            }
        })
    };
    let menu = move || {
        view! {
            <Menu text=t!(
                "compare.export"
            )>
                {save(
                    t!("compare.export.chart"),
                    "svg",
                    |comparison, measure| comparison.to_svg(measure, CHART_WIDTH, &say),
                )} {save(t!("compare.export.data"), "csv", |comparison, _| comparison.to_csv())}
            </Menu>
        }
        .into_any()
    };
    view! {
        <div class="row options">
            {chooser} {query.progress(|comparison| (!comparison.is_done).then_some((comparison.seeds, SEEDS)))} {seed()}
            {when(move || query.answer.read().is_some(), menu)}
        </div>
        {query.refusal()}
        {query.shown(content)}
        {super::inputs::ranges(offer)}
    }
    .into_any()
}

fn table(comparison: &Comparison, measure: Metric) -> AnyView {
    let at = measure as usize;
    let row = |suite: &ScoredSuite| {
        let rival = |RandomScores { spreads, wins }: &RandomScores| {
            let spread = spreads[at];
            let verdict = (spread.median > suite.score[at]).then(|| {
                view! { <span class="wins">{t!("compare.wins", count = wins[at], seeds = comparison.seeds)}</span> }
            });
            view! {
                <td>
                    {spread.median} " "
                    <span class="muted small">{format!("({}–{})", spread.least, spread.greatest)}</span> " " {verdict}
                </td>
            }
        };
        view! {
            <tr>
                <th scope="row">
                    <b>{say(&suite.kind.name())}</b>
                </th>
                <td>{suite.tests}</td>
                <td>
                    <b>{suite.score[at]}</b>
                </td>
                {suite.matches.iter().map(rival).collect_view()}
            </tr>
        }
    };
    let heads = [t!("compare.strategy"), t!("compare.tests"), t!("compare.of", count = comparison.reachable[at])];
    let heads = heads.into_iter().chain(comparison.random.iter().map(|random| say(&random.way.name())));
    let out_of_reach = comparison.totals[at] - comparison.reachable[at];
    let left_out = (out_of_reach > 0).then(|| match measure {
        Metric::Blocks => t!("compare.empty-blocks", count = out_of_reach),
        Metric::Edges => t!("compare.infeasible-edges", count = out_of_reach),
        Metric::Mutants => t!("compare.equivalent-mutants", count = out_of_reach),
    });
    view! {
        <table class="sheet scores" aria-label=say(&measure.name())>
            <thead>
                <tr>{heads.map(|head| view! { <th scope="col">{head}</th> }).collect_view()}</tr>
            </thead>
            <tbody>{comparison.suites.iter().map(row).collect_view()}</tbody>
        </table>
        {note(t!("compare.method", seeds = comparison.seeds) + " " + &left_out.unwrap_or_default())}
    }
    .into_any()
}
