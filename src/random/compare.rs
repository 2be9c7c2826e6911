//! Every strategy on one chart, and in a table that says where random testing wins.

use super::chart::chart;
use super::inputs::ranges;
use super::note;
use super::query::{Query, RandomWorker};
use super::toolbar::{function, model_picker, toolbar};
use crate::browser::download;
use crate::i18n::{grouped, say, t};
use crate::reactive::{memo, when};
use crate::state::{CRITERIA, presenting, workbench};
use crate::widgets::{Menu, choice, menu_item, problem};
use crate::workspace::{Pane, criterion_title, maximise_button, pane_card, switched_panes};
use leptos::prelude::*;
use partwise_analysis::random::compare::{Comparison, FILE_SIZE, Metric, RandomScores, SEEDS, ScoredSuite, SuiteKind};
use partwise_document::Criterion;
use partwise_workers::random::Action;

pub fn compare() -> AnyView {
    let (worker, presenting) = (RandomWorker::new(), presenting());
    let offer = Query::offer(worker);
    let query: Query<Comparison> = Query::new(worker, "compare", || Some(Action::Compare));
    let has_criteria = query.part(|comparison| comparison.totals[Metric::Blocks as usize] > 0);
    let hidden = memo(move || {
        CRITERIA.into_iter().filter(|&criterion| has_criteria.get() && presenting.hides(criterion)).collect::<Vec<_>>()
    });
    let shown = query.part(move |comparison| comparison.without(&hidden.read()));
    let (measure, chooser) = measure(query.part(Comparison::metrics));
    let drawn = move || {
        let findings = move || shown.read().findings(measure.get()).iter().map(say).collect::<Vec<_>>().join(" ");
        // The first few seeds may point the wrong way. The sentence keeps its room, so that the chart does not jump.
        let visibility = move || (!shown.read().is_done).then_some("hidden");
        view! {
            {chart(move |size| shown.read().to_svg(measure.get(), size, &say))}
            <p class="problem findings" style:visibility=visibility>
                {findings}
            </p>
        }
        .into_any()
    };
    let figures = move || {
        view! {
            {move || table(&shown.read(), &hidden.read(), measure.get())}
            {move || shown.read().notes.iter().map(problem).collect_view()}
        }
        .into_any()
    };
    let drawn = view! {
        <section class="card fills charted">
            <div class="card-head">{chooser} <div class="card-aside push">{maximise_button("chart")}</div></div>
            {query.refusal()}
            {query.shown(drawn)}
        </section>
    };
    let exporter = when(move || query.answer.read().is_some(), move || export_menu(shown, measure));
    let figures = view! {
        <section class="card">{function()} {ranges(offer)}</section>
        {pane_card(t!("compare.figures"), (exporter, maximise_button("figures")).into_any(), query.shown(figures))}
    };
    let list = vec![
        Pane { name: "chart", title: t!("compare.pane"), width: 52.0, content: drawn.into_any() },
        Pane { name: "figures", title: t!("compare.figures"), width: 48.0, content: figures.into_any() },
    ];
    let progress = query.progress(|comparison| (!comparison.is_done).then_some((comparison.seeds, SEEDS)));
    (toolbar((model_picker(), progress).into_any()), switched_panes("compare-pane", 0, list)).into_any()
}

/// The measure on show, and the buttons that choose it among those that there is something to count for.
fn measure(measures: Memo<Vec<Metric>>) -> (Memo<Metric>, AnyView) {
    let wanted = workbench().view_option(
        "compared",
        |text| Metric::ALL.into_iter().find(|measure| measure.key() == text).unwrap_or(Metric::Mutants),
        |&measure| if measure == Metric::Mutants { "" } else { measure.key() }.into(),
    );
    let position = memo(move || measures.read().iter().position(|&each| each == wanted.get()).unwrap_or(0));
    let chooser = move || {
        let names: Vec<_> = measures.read().iter().map(|measure| say(&measure.name())).collect();
        (!names.is_empty()).then(|| {
            choice("measure", t!("compare.measure"), names, position.into(), move |index| {
                wanted.set(measures.read()[index])
            })
        })
    };
    (memo(move || measures.read().get(position.get()).copied().unwrap_or(Metric::Edges)), chooser.into_any())
}

fn export_menu(comparison: Memo<Comparison>, measure: Memo<Metric>) -> AnyView {
    let save = move |text: String, ending: &'static str, write: fn(&Comparison, Metric) -> String| {
        menu_item(text, move || {
            let comparison = comparison.get_untracked();
            let name = format!("{}-comparison.{ending}", comparison.function);
            download(&name, write(&comparison, measure.get_untracked()).as_bytes());
        })
    };
    let items = move || {
        (
            save(t!("compare.export.chart"), "svg", |comparison, measure| comparison.to_svg(measure, FILE_SIZE, &say)),
            save(t!("compare.export.data"), "csv", |comparison, _| comparison.to_csv()),
        )
    };
    let text = t!("compare.export");
    view! {
        <Menu class="quiet unfolds editing" text>
            {items()}
        </Menu>
    }
    .into_any()
}

/// Suites stand in the order of their sizes, so the `hidden` ones follow in an order of their own.
fn table(comparison: &Comparison, hidden: &[Criterion], measure: Metric) -> AnyView {
    let strength = workbench().selection.read_untracked().strength;
    let head = |kind: SuiteKind| {
        let title = match kind {
            SuiteKind::Criterion(criterion) => Some(criterion_title(criterion, strength)),
            SuiteKind::Solver => None,
        };
        view! {
            <th scope="row">
                <b>{say(&kind.name())}</b>
                " "
                <span class="muted small spelt">{title}</span>
            </th>
        }
    };
    let hidden_row = |&criterion: &Criterion| {
        let cells = (0..comparison.random.len() + 2).map(|_| view! { <td class="muted">"?"</td> }).collect_view();
        view! { <tr>{head(SuiteKind::Criterion(criterion))} {cells}</tr> }
    };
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
                    <span class="muted small spread">{format!("({}–{})", spread.least, spread.greatest)}</span> " "
                    {verdict}
                </td>
            }
        };
        view! {
            <tr>
                {head(suite.kind)} <td>{grouped(suite.tests)}</td> <td>
                    <b>{suite.score[at]}</b>
                </td> {suite.matches.iter().map(rival).collect_view()}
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
            <tbody>
                {comparison.suites.iter().map(row).collect_view()} {hidden.iter().map(hidden_row).collect_view()}
            </tbody>
        </table>
        {note(t!("compare.method", seeds = comparison.seeds) + " " + &left_out.unwrap_or_default())}
    }
    .into_any()
}
