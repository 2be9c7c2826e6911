//! "What to test next": a few calls, each with what it gains.

use super::highlight::{Highlight, pointing};
use super::source::node_link;
use super::state::state;
use super::test_parts::{chips, missing_cells};
use crate::browser::focus;
use crate::i18n::{say, t};
use crate::reactive::memo;
use crate::state::workbench;
use crate::widgets::{button, with_code, wrapping_code};
use leptos::prelude::*;
use partwise_analysis::run::{Gap, Suggestion};
use partwise_document::LabelStyle;

pub fn next() -> AnyView {
    let state = state();
    let advice = state.latest(|report| report.advice.clone());
    let is_old = state.of(|report| report.advice.is_none());
    let suggestions = memo(move || advice.read().suggestions.clone());
    // What is undecided may still be settled.
    let remarks = move || match state.is_busy.get() && state.is_current.get() {
        true => t!("running.searching"),
        false => advice.read().remarks.iter().map(say).collect::<Vec<_>>().join(" "),
    };
    view! {
        <section class="card run-next" aria-labelledby="run-next">
            <h2 id="run-next" tabindex="-1">
                {t!("running.next")}
            </h2>
            <div class="scrolls" class:stale=is_old tabindex="0" role="group" aria-label=t!("running.suggestions")>
                <ul>{move || suggestions.get().into_iter().map(|each| suggestion(each, is_old)).collect_view()}</ul>
                <p class="muted">{remarks}</p>
            </div>
        </section>
    }
    .into_any()
}

fn suggestion(Suggestion { call, gaps, reasons }: Suggestion, is_old: Memo<bool>) -> AnyView {
    let (state, model) = (state(), workbench().model);
    let (mut blocks, mut highlight) = (Vec::new(), Highlight::default());
    let mut required = Vec::new();
    let missing = |index: u32| {
        Some(state.report.read_untracked().as_ref()?.model.as_ref()?.missing.get(index as usize)?.missing.clone())
    };
    let node_of = |mutant: u32| state.report.read_untracked().as_ref()?.mutants.as_ref()?.get(mutant as usize)?.node;
    for gap in gaps {
        match gap {
            Gap::Block(cell) => blocks.push(cell),
            Gap::Required(index) => required.extend(missing(index).filter(|_| !is_old.get_untracked())),
            Gap::Statement(node) => highlight.nodes.push(node),
            Gap::Edge(edge) => highlight.edges.push(edge),
            Gap::Mutant(mutant) => highlight.nodes.extend(node_of(mutant).filter(|_| !is_old.get_untracked())),
        }
    }
    // The call has all these combinations at once, so each block is named once.
    let (boundaries, combinations): (Vec<_>, Vec<_>) = required.into_iter().partition(|each| each.value.is_some());
    blocks.extend(combinations.into_iter().flat_map(|each| each.cells));
    blocks.sort_unstable();
    blocks.dedup();
    let missing = (!blocks.is_empty() || !boundaries.is_empty()).then(|| {
        let listed = move || {
            let values = boundaries.iter().map(|each| (" ", missing_cells(&model.read(), each))).collect_view();
            (chips(&model.read(), &blocks, LabelStyle::Names), values)
        };
        (t!("running.no-test-has"), " ", listed, ". ")
    });
    let code = wrapping_code(&call);
    let add = move || {
        state.add(std::slice::from_ref(&call));
        focus("run-next");
    };
    let content = view! {
        <p>
            {missing} {with_code(&reasons.iter().map(say).collect::<Vec<_>>().join(" "))} " "
            {node_link(&highlight.nodes)}
        </p>
        <code class="call">{code}</code>
        {button("button", t!("running.add"), add)}
    };
    pointing(state.pointed, "run-suggestion", highlight, content.into_any())
}
