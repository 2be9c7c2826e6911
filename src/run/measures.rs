//! A bar for each measure, which unfolds into its requirements, and the next test worth adding.

use super::faults;
use super::state::{Highlight, state};
use crate::browser::focus;
use crate::i18n::{say, t};
use crate::reactive::when;
use crate::widgets::{Pager, button, term, with_code};
use leptos::prelude::*;
use partwise_analysis::coverage::Measure;
use partwise_analysis::goals::GoalFinding;
use partwise_analysis::run::{Report, RequirementReport, Tally};
use partwise_message::Message;

const FIRST: [Measure; 3] = [Measure::Statement, Measure::Edge, Measure::Path];
const MORE: [Measure; 7] = [
    Measure::Decision,
    Measure::Condition,
    Measure::Mcdc,
    Measure::EdgePair,
    Measure::PrimePath,
    Measure::AllDefs,
    Measure::DefUse,
];
const PAGE: usize = 12;
const MOST_TESTS_NAMED: usize = 6;

pub fn measures() -> AnyView {
    let (state, more, open) = (state(), RwSignal::new(false), RwSignal::new(None));
    let rest = move || {
        let score = state.of(|report| (report.score(), report.mutants.as_ref().map(|_| report.score_summary())));
        let toggle = move || {
            state.shows_mutants.update(|shown| *shown = !*shown);
            focus("run-mutants");
        };
        let mutants = meter(t!("measure.mutants"), score, state.shows_mutants.into(), Box::new(toggle));
        (MORE.map(|each| measure(each, open)), mutants, faults::reference()).into_any()
    };
    let toggle = move |_| {
        more.update(|more| *more = !*more);
        state.shows_mutants.set(false);
    };
    view! {
        {FIRST.map(|each| measure(each, open))}
        <button type="button" class="run-more unfolds" aria-expanded=move || more.get().to_string() on:click=toggle>
            {move || if more.get() { t!("running.fewer") } else { t!("running.more") }}
        </button>
        {when(move || more.get(), rest)}
        {suggestion(more)}
    }
    .into_any()
}

/// The figures are none while they are being worked out.
fn meter(
    name: String,
    figures: Memo<(Tally, Option<Vec<Message>>)>,
    is_open: Signal<bool>,
    toggle: Box<dyn Fn()>,
) -> AnyView {
    let words = move || match &figures.read().1 {
        Some(parts) => parts.iter().map(say).collect::<Vec<_>>().join(" · "),
        None => t!("running.working"),
    };
    let share = move |part: fn(&Tally) -> usize| {
        move || format!("{}%", (100 * part(&figures.read().0)).checked_div(figures.read().0.total).unwrap_or_default())
    };
    view! {
        <button
            type="button"
            class="run-meter"
            aria-expanded=move || is_open.get().to_string()
            on:click=move |_| toggle()
        >
            <b>{name}</b>
            " "
            <span>{words}</span>
            <span class="run-bar" aria-hidden="true">
                <span style:width=share(|tally| tally.covered)></span>
                <span style:width=share(|tally| tally.infeasible)></span>
            </span>
        </button>
    }
    .into_any()
}

fn measure(measure: Measure, open: RwSignal<Option<Measure>>) -> AnyView {
    let figures = state().of(move |report| (report.tally(measure), Some(report.summary(measure))));
    let is_open = Signal::derive(move || open.get() == Some(measure));
    let toggle = move || open.set((!is_open.get_untracked()).then_some(measure));
    (
        meter(say(&measure.name()), figures, is_open, Box::new(toggle)),
        when(move || is_open.get(), move || requirements(measure)),
    )
        .into_any()
}

fn highlight(report: &Report, standing: &RequirementReport) -> Highlight {
    let nodes = standing.requirement.nodes.clone();
    let steps = nodes.windows(2).filter(|_| standing.requirement.is_path);
    let edges = steps.filter_map(|pair| report.graph.edge(pair[0], pair[1])).map(|edge| edge as u32).collect();
    Highlight { nodes, edges }
}

fn requirements(measure: Measure) -> AnyView {
    let state = state();
    let pager = Pager::new(PAGE, state.of(move |report| report.requirements_of(measure).len()));
    let limits = state.of(move |report| report.sections[measure as usize].limits());
    let entry = match measure {
        Measure::Edge => Some("flow-graph"),
        Measure::Mcdc => Some("mcdc"),
        Measure::PrimePath => Some("prime-path"),
        _ => None,
    };
    let glossed = entry.map(|entry| (term(entry, say(&measure.name())), ": "));
    let item = move |index: usize| {
        let entry = state.of(move |report| {
            report.requirements_of(measure).get(index).map(|each| (each.clone(), highlight(report, each)))
        });
        (move || entry.get().map(|(standing, highlight)| requirement(measure, &standing, highlight))).into_any()
    };
    view! {
        <div class="stack run-unfolded">
            <p class="small muted">
                {glossed} {say(&measure.meaning())}
                {move || limits.read().iter().map(|limit| format!(" {}", say(limit))).collect::<String>()}
            </p>
            <ul class="run-list" aria-label=say(&measure.name())>
                {pager.items(item)}
            </ul>
            {pager.controls()}
        </div>
    }
    .into_any()
}

/// As "tests 1, 2 and 5".
pub fn named(tests: &[u32]) -> String {
    let numbers: Vec<_> = tests.iter().take(MOST_TESTS_NAMED).map(|test| test + 1).collect();
    match tests.len() - numbers.len() {
        0 => t!("running.tests", count = numbers.len(), numbers = numbers),
        more => t!(
            "running.tests-and-more",
            numbers = numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(", "),
            count = more
        ),
    }
}

fn requirement(measure: Measure, standing: &RequirementReport, highlight: Highlight) -> AnyView {
    let (class, sign, how) = match (&standing.tests[..], &standing.finding) {
        ([], found @ Some(GoalFinding::Impossible)) => ("infeasible", "⊘", finding(found, false)),
        ([], found) => ("missed", "✕", finding(found, false)),
        (&[yes, no], _) if measure == Measure::Mcdc => {
            ("covered", "✓", t!("running.pair", yes = yes + 1, no = no + 1).into_any())
        }
        (tests, _) => ("covered", "✓", t!("running.met-by", tests = named(tests)).into_any()),
    };
    let content = view! {
        <b aria-hidden="true">{sign}</b>
        <span>{with_code(&say(&standing.requirement.what))}</span>
        <span class="how">{how}</span>
    };
    state().pointing(class, highlight, content.into_any())
}

/// What the solver says, and for an input a button that adds it.
pub fn finding(finding: &Option<GoalFinding>, of_mutant: bool) -> AnyView {
    let state = state();
    let Some(finding) = finding else { return t!("running.searching").into_any() };
    let adder = if let GoalFinding::Calls(calls) = finding {
        let (text, calls) = (t!("running.add-it", count = calls.len()), calls.clone());
        Some(button("link", text, move || state.add(&calls)))
    } else {
        None
    };
    (with_code(&say(&finding.message(of_mutant))), " ", adder).into_any()
}

/// The first unmet requirement on show that has an input. An edge says more than its statement does.
fn suggestion(more: RwSignal<bool>) -> AnyView {
    let state = state();
    let next = state.of(move |report| {
        let measures = [Measure::Edge, Measure::Statement, Measure::Path]
            .into_iter()
            .chain(MORE.into_iter().filter(|_| more.get()));
        let mut unmet = measures.flat_map(|measure| report.requirements_of(measure));
        unmet
            .find(|each| matches!(each.finding, Some(GoalFinding::Calls(_))))
            .map(|each| (each.clone(), highlight(report, each)))
    });
    let shown = move |(standing, highlight): (RequirementReport, Highlight)| {
        let sentence = t!("running.still-to-do", requirement = standing.requirement.what);
        let content = view! { <p>{with_code(&sentence)} " " {finding(&standing.finding, false)}</p> };
        view! { <ul>{state.pointing("problem run-suggestion", highlight, content.into_any())}</ul> }
    };
    (move || next.get().map(shown)).into_any()
}
