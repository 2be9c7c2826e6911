//! What a measure requires, or the model's blocks: each with the tests that meet it, or what is known if none does.

use super::highlight::{Highlight, pointing};
use super::shown::MEASURES;
use super::source::node_link;
use super::state::state;
use super::test_parts::missing_cells;
use crate::i18n::{say, t};
use crate::reactive::memo;
use crate::state::workbench;
use crate::widgets::{Pager, block_chip, button, select, term, with_code};
use leptos::prelude::*;
use partwise_analysis::coverage::Measure;
use partwise_analysis::goals::GoalFinding;
use partwise_analysis::run::{BlockReport, Report, RequirementReport};
use partwise_analysis::unit::MissingReport;
use partwise_document::LabelStyle;

const PAGE: usize = 30;
const MOST_TESTS_NAMED: usize = 6;

pub fn requirements() -> AnyView {
    let state = state();
    let has_blocks = state.of(|report| !report.blocks.is_empty() || report.model.is_some());
    let has_criterion = state.of(|report| report.model.is_some());
    let of_model = move || if has_criterion.get() { untrack(missing) } else { untrack(blocks) };
    let chosen = memo(move || state.shown.measure.get().or((!has_blocks.get()).then_some(Measure::Edge)));
    let picker = move || {
        let offered: Vec<_> = has_blocks.get().then_some(None).into_iter().chain(MEASURES.map(Some)).collect();
        let names =
            offered.iter().map(|each| each.map_or_else(|| t!("pane.model"), |each| say(&each.name()))).collect();
        let offered = StoredValue::new(offered);
        let current =
            Signal::derive(move || offered.read_value().iter().position(|&each| each == chosen.get()).unwrap_or(0));
        select(t!("running.measure"), names, current, move |at| state.shown.measure.set(offered.read_value()[at]))
    };
    view! {
        <div class="run-panel run-requirements">
            <div class="row">{picker}</div>
            {move || chosen.get().map_or_else(of_model, |measure| untrack(|| of_measure(measure)))}
        </div>
    }
    .into_any()
}

fn listing(name: String, meaning: AnyView, count: Memo<usize>, item: Callback<usize, AnyView>) -> AnyView {
    let pager = Pager::new(PAGE, count);
    view! {
        <div class="scrolls">
            <p class="small muted">{meaning}</p>
            <ul class="run-list" aria-label=name>
                {pager.items(move |index| item.run(index))}
            </ul>
        </div>
        {pager.controls()}
    }
    .into_any()
}

/// What the criterion requires and the JUnit tests lack.
fn missing() -> AnyView {
    let (state, model) = (state(), workbench().model);
    let count = state.of(|report| report.model.as_ref().map_or(0, |model| model.missing.len()));
    let listed = move |MissingReport { missing, finding: found }: MissingReport| {
        let content = view! {
            <b aria-hidden="true">"✕"</b>
            <span>{missing_cells(&model.read(), &missing)}</span>
            <span class="how">{finding(&found, false)}</span>
        };
        pointing(state.pointed, "missed", Highlight::default(), content.into_any())
    };
    let item = move |index: usize| {
        let entry = state.of(move |report| report.model.as_ref()?.missing.get(index).cloned());
        (move || entry.get().map(listed)).into_any()
    };
    let meaning = move || if count.get() == 0 { t!("own.model-met") } else { t!("own.model-meaning") };
    listing(t!("own.missing"), meaning.into_any(), count, Callback::new(item))
}

fn blocks() -> AnyView {
    let (state, model) = (state(), workbench().model);
    let unread = state.of(|report| {
        let unread = (0..).zip(&report.tests).filter(|(_, test)| test.counted && test.blocks.is_none());
        Some(unread.map(|(number, _)| number).collect::<Vec<u32>>()).filter(|tests| !tests.is_empty())
    });
    let unread = move || unread.get().map(|tests| t!("running.blocks-unknown", tests = named(&tests)));
    let block = move |(BlockReport { cell, tests }, call): (BlockReport, Option<String>)| {
        let (class, sign, how) = match call {
            _ if !tests.is_empty() => ("covered", "✓", t!("running.met-by", tests = named(&tests)).into_any()),
            Some(call) => ("missed", "✕", finding(&Some(GoalFinding::Calls(vec![call])), false)),
            None => ("missed", "✕", t!("running.block-without-call").into_any()),
        };
        let owner = model.read().characteristics.get(cell.0).map(|owner| owner.name.clone());
        let content = view! {
            <b aria-hidden="true">{sign}</b>
            <span>{owner} " " {block_chip(&model.read(), cell, LabelStyle::Names)}</span>
            <span class="how">{how}</span>
        };
        pointing(state.pointed, class, Highlight::default(), content.into_any())
    };
    let item = move |index: usize| {
        let entry = state.of(move |report| {
            let block = report.blocks.get(index)?;
            Some((block.clone(), report.tests.iter().find(|test| test.is_in(block.cell)).map(|test| test.call.clone())))
        });
        (move || entry.get().map(block)).into_any()
    };
    let meaning = (t!("running.blocks-meaning"), " ", unread).into_any();
    listing(t!("running.blocks"), meaning, state.of(|report| report.blocks.len()), Callback::new(item))
}

fn highlight(report: &Report, standing: &RequirementReport) -> Highlight {
    let nodes = standing.requirement.nodes.clone();
    let steps = nodes.windows(2).filter(|_| standing.requirement.is_path);
    let edges = steps.filter_map(|pair| report.graph.edge(pair[0], pair[1])).map(|edge| edge as u32).collect();
    Highlight { nodes, edges }
}

fn of_measure(measure: Measure) -> AnyView {
    let state = state();
    // The unmet ones come first.
    let order = state.of(move |report| {
        let all = report.requirements_of(measure);
        let mut order = Vec::from_iter(0..all.len());
        order.sort_by_key(|&index| !all[index].tests.is_empty());
        order
    });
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
            report
                .requirements_of(measure)
                .get(*order.read().get(index)?)
                .map(|each| (each.clone(), highlight(report, each)))
        });
        (move || entry.get().map(|(standing, highlight)| requirement(measure, &standing, highlight))).into_any()
    };
    let limits = move || limits.read().iter().map(|limit| format!(" {}", say(limit))).collect::<String>();
    let meaning = (glossed, say(&measure.meaning()), limits).into_any();
    listing(say(&measure.name()), meaning, memo(move || order.read().len()), Callback::new(item))
}

/// As "tests 1, 2 and 5".
pub fn named(tests: &[u32]) -> String {
    let listed = (1..).zip(state().order.get()).filter(|&(_, index)| tests.contains(&(index as u32)));
    let numbers: Vec<u32> = listed.map(|(number, _)| number).take(MOST_TESTS_NAMED).collect();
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
            let [yes, no] = [yes, no].map(|test| state().number(test as usize));
            ("covered", "✓", t!("running.pair", yes = yes, no = no).into_any())
        }
        (tests, _) => ("covered", "✓", t!("running.met-by", tests = named(tests)).into_any()),
    };
    let content = view! {
        <b aria-hidden="true">{sign}</b>
        <span>{with_code(&say(&standing.requirement.what))} " " {node_link(&highlight.nodes)}</span>
        <span class="how">{how}</span>
    };
    pointing(state().pointed, class, highlight, content.into_any())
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
