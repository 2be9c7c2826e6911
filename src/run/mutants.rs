//! The mutants: as a list with the survivors first, or as the matrix of which test kills which.

use super::faults;
use super::highlight::{Highlight, pointing};
use super::requirements::{finding, named};
use super::source::file_link;
use super::state::state;
use crate::i18n::{say, t};
use crate::reactive::{memo, when};
use crate::state::workbench;
use crate::widgets::{Pager, button, choice, diff, term};
use leptos::prelude::*;
use partwise_analysis::run::{MutantReport, MutantStatus};

const PAGE: usize = 30;
const COLUMNS: usize = 24;

pub fn mutants() -> AnyView {
    let (state, view) = (state(), workbench().view_choice("run-mutants", &["list", "matrix"]));
    let listed = state.latest(|report| {
        let mut mutants = report.mutants.clone()?;
        mutants.sort_by_key(|mutant| (mutant.fault.is_none(), mutant.status()));
        Some(mutants)
    });
    let is_old = state.of(|report| report.mutants.is_none());
    let pager = Pager::new(PAGE, memo(move || listed.read().len()));
    let each = move |show: Callback<MutantReport, AnyView>| {
        pager.items(move |index| {
            let mutant = memo(move || listed.read().get(index).cloned());
            (move || mutant.get().map(|mutant| show.run(mutant))).into_any()
        })
    };
    let list = move || {
        view! {
            <div class="scrolls">
                <p class="small muted">{term("mutant", t!("measure.mutants"))} ": " {t!("running.mutants-meaning")}</p>
                <ul class="run-list" aria-label=t!("measure.mutants")>
                    {each(Callback::new(item))}
                </ul>
            </div>
        }
        .into_any()
    };
    view! {
        <div class="run-panel run-mutants" class:stale=is_old>
            <div class="row">
                {choice(
                    "run-matrix",
                    t!("running.mutants-view"),
                    vec![t!("running.list"), t!("running.matrix")],
                    view.into(),
                    move |index| view.set(index),
                )} <div class="push">{pager.controls()}</div>
            </div>
            {when(move || view.get() == 0, list)}
            {when(move || view.get() == 1, move || matrix(&each))}
            <div class="stack editing">{faults::faults()}</div>
        </div>
    }
    .into_any()
}

fn item(mutant: MutantReport) -> AnyView {
    let (status, bench) = (mutant.status(), workbench());
    let (class, sign, how) = match status {
        MutantStatus::Killed => ("covered", "✓", t!("running.killed-by", tests = named(&mutant.killed_by)).into_any()),
        MutantStatus::TimedOut => {
            ("covered", "✓", t!("running.timed-out-in", tests = named(&mutant.timed_out_by)).into_any())
        }
        MutantStatus::Equivalent => ("infeasible", "≡", finding(&mutant.finding, true)),
        MutantStatus::Survived => {
            ("missed", "✕", (t!("running.survived"), " ", finding(&mutant.finding, true)).into_any())
        }
        MutantStatus::NotRun => ("missed", "?", t!("running.mutant-not-run").into_any()),
    };
    let remover = mutant.fault.as_ref().map(|&(index, _)| faults::remover(bench, index as usize));
    let content = view! {
        <b aria-hidden="true">{sign}</b>
        <span>{diff(mutant.diff)}</span>
        <span class="kind">
            {mutant.fault.map_or_else(|| say(&mutant.operator.name()), |fault| fault.1)} " " {file_link(mutant.span)}
            " " {remover}
        </span>
        <span class="how">{how}</span>
    };
    pointing(state().pointed, class, mutant.node.map(Highlight::node).unwrap_or_default(), content.into_any())
}

fn matrix(each: &dyn Fn(Callback<MutantReport, AnyView>) -> AnyView) -> AnyView {
    let state = state();
    let counted = state.of(move |report| {
        let counts = |&index: &usize| report.tests.get(index).is_some_and(|test| test.counted);
        state.order.get().into_iter().filter(counts).map(|index| index as u32).collect::<Vec<_>>()
    });
    let columns = Pager::new(COLUMNS, memo(move || counted.read().len()));
    let shown = memo(move || counted.read().get(columns.range.get()).unwrap_or_default().to_vec());
    let head = move |test: u32| {
        view! {
            <th scope="col">
                {button("", state.number(test as usize).to_string(), move || state.pick(Some(test as usize)))}
            </th>
        }
    };
    let row = move |mutant: MutantReport| {
        let cell = |test: &u32| match (mutant.killed_by.contains(test), mutant.timed_out_by.contains(test)) {
            (true, _) => Some(("✓", MutantStatus::Killed)),
            (_, true) => Some(("∞", MutantStatus::TimedOut)),
            _ => None,
        };
        let mark = |(sign, status): (&'static str, MutantStatus)| {
            view! {
                <span role="img" title=say(&status.name()) aria-label=say(&status.name())>
                    {sign}
                </span>
            }
        };
        let cells = shown.read().iter().map(|test| view! { <td>{cell(test).map(mark)}</td> }).collect_view();
        let status = mutant.status();
        view! {
            <tr>
                <th scope="row">{diff(mutant.diff.clone())}</th>
                <td class="fate" class:bad=status == MutantStatus::Survived>
                    {say(&status.name())}
                </td>
                {cells}
            </tr>
        }
        .into_any()
    };
    view! {
        <div class="scrolls" tabindex="0" role="group" aria-label=t!("running.matrix")>
            <table class="run-matrix" aria-label=t!("running.matrix")>
                <thead>
                    <tr>
                        <th scope="col">{t!("running.mutant")}</th>
                        <th scope="col">{t!("running.result")}</th>
                        {move || shown.get().into_iter().map(head).collect_view()}
                    </tr>
                </thead>
                <tbody>{each(Callback::new(row))}</tbody>
            </table>
        </div>
        {when(
            move || counted.read().len() > COLUMNS,
            move || {
                view! { <div class="row small muted">{t!("running.columns")} {columns.controls()}</div> }.into_any()
            },
        )}
    }
    .into_any()
}
