//! The first sequences one by one: the pool, what was chosen from it, and the verdict.

use super::query::Query;
use super::{note, step_option};
use crate::i18n::{say, t};
use crate::reactive::memo;
use crate::widgets::player;
use leptos::prelude::*;
use partwise_analysis::random::SequencesReport;
use partwise_analysis::random::sequences::{Iteration, Pooled, SequenceVerdict};

/// Statements, of which the last stands out.
pub fn code(lines: Vec<String>) -> AnyView {
    view! {
        <ol class="statements">
            {lines
                .into_iter()
                .map(|line| {
                    view! {
                        <li>
                            <code>{line}</code>
                        </li>
                    }
                })
                .collect_view()}
        </ol>
    }
    .into_any()
}

pub fn steps(query: Query<SequencesReport>) -> AnyView {
    let (steps, wanted) = (query.part(|report| report.steps.clone()), step_option("sequence", 0));
    let count = memo(move || steps.read().len());
    let current = Signal::derive(move || wanted.get().min(count.get().saturating_sub(1)));
    let broken = query.part(|report| report.failures.iter().map(|failure| failure.message.clone()).collect::<Vec<_>>());
    let verdict = move |step: &Iteration| match &step.verdict {
        SequenceVerdict::Extensible => ("good", t!("random.verdict.extensible")),
        SequenceVerdict::Passed => ("", t!("random.verdict.passed")),
        SequenceVerdict::Equal => ("", t!("random.verdict.equal")),
        SequenceVerdict::Null => ("", t!("random.verdict.null")),
        SequenceVerdict::Filtered => ("", t!("random.verdict.filtered")),
        SequenceVerdict::Threw(exception) => ("", t!("random.verdict.threw", exception = exception)),
        SequenceVerdict::Wasted => ("", t!("random.verdict.wasted")),
        SequenceVerdict::Unfinished => ("", t!("random.verdict.unfinished")),
        SequenceVerdict::Failed(failure) => ("bad", broken.read().get(*failure).map(say).unwrap_or_default()),
    };
    let turn = move || {
        let steps = steps.read();
        let (step, so_far) = (steps.get(current.get())?, &steps[..=current.get()]);
        let pool: Vec<_> =
            so_far.iter().flat_map(|step| step.added.iter().map(|pooled| (pooled, step.code.len()))).collect();
        let entry = |(index, &(Pooled { state, .. }, length)): (usize, &(&Pooled, usize))| {
            let (is_chosen, is_new) = (step.chosen.contains(&index), index + step.added.len() >= pool.len());
            let role = if is_new {
                t!("random.step.new")
            } else if is_chosen {
                t!("random.step.chosen")
            } else {
                t!("random.step.length", count = length)
            };
            view! {
                <li class="value" class:new=is_new class:chosen=is_chosen>
                    <b>{index + 1}</b>
                    <code>{state.clone()}</code>
                    <span class="muted small">{role}</span>
                </li>
            }
        };
        let picked = match step.chosen.iter().map(|entry| entry + 1).collect::<Vec<_>>() {
            none if none.is_empty() => t!("random.step.picked", method = &step.method),
            entries => {
                t!("random.step.extends", method = &step.method, entries = entries.clone(), count = entries.len())
            }
        };
        let (tone, verdict) = verdict(step);
        Some(view! {
            <div class="stack">
                <p>{picked}</p>
                {code(step.code.clone())}
                <p class=format!("problem {tone}")>{verdict}</p>
            </div>
            <div class="stack">
                <h3>{t!("random.pool")}</h3>
                {pool.is_empty().then(|| note(t!("random.step.empty")))}
                <ol class="pooled" aria-label=t!("random.pool")>
                    {pool.iter().enumerate().map(entry).collect_view()}
                </ol>
            </div>
        })
    };
    view! {
        {note(t!("random.steps.about"))}
        {player(current, count, Callback::new(move |step| wanted.set(step)))}
        <div class="turn">{turn}</div>
    }
    .into_any()
}
