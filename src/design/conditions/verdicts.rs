//! Beside each characteristic: whether it is a partition, and if not, why not and what to do.

use crate::browser::focus;
use crate::i18n::{say, t};
use crate::state::conditions;
use crate::widgets::button;
use leptos::prelude::*;
use partwise_analysis::conditions::{PartitionCheck, PartitionFault, Repair, Verdict, checked};
use partwise_document::block_label;
use partwise_message::cut_after;

/// An input longer than this is cut short.
const LONGEST_INPUT: usize = 400;

pub fn badges(check: Memo<Option<PartitionCheck>>) -> AnyView {
    let shown = move || {
        let check = check.get()?;
        let complete = [t!("verdict.complete"), t!("verdict.not-complete"), t!("verdict.maybe-complete")];
        let disjoint = [t!("verdict.disjoint"), t!("verdict.not-disjoint"), t!("verdict.maybe-disjoint")];
        Some(view! {
            <button type="button" class="term" data-term="partition">
                {badge(&check, &check.complete, complete, t!("verdict.complete-means"))}
                {badge(&check, &check.disjoint, disjoint, t!("verdict.disjoint-means"))}
            </button>
        })
    };
    view! {
        <span class="verdicts small" role="status">
            {shown}
        </span>
    }
    .into_any()
}

/// `means` gives the lectures' word for the property.
fn badge(check: &PartitionCheck, verdict: &Verdict, [yes, no, maybe]: [String; 3], means: String) -> AnyView {
    let (class, text, grounds) = match *verdict {
        Verdict::Proved => ("good", format!("✓ {yes}"), t!("verdict.proved")),
        Verdict::Refuted(_) => ("bad", format!("✕ {no}"), t!("verdict.refuted")),
        Verdict::Undecided(_) if check.is_unfinished => ("muted", format!("{maybe} …"), t!("verdict.working")),
        Verdict::Undecided(_) if check.has_labels => ("muted", maybe, t!("verdict.labels")),
        Verdict::Undecided(bound) => ("undecided", maybe, t!("verdict.unknown", scope = checked(bound))),
    };
    view! {
        <span class=class title=[means, grounds].join(" ")>
            {text}
        </span>
        " "
    }
    .into_any()
}

pub fn faults(column: usize, check: Memo<Option<PartitionCheck>>) -> AnyView {
    const MOST: usize = 5;
    let all = move || {
        let check = check.get()?;
        let overlapping = if let Verdict::Refuted(witness) = &check.disjoint { &witness.blocks[..] } else { &[] };
        let lit: Vec<_> = overlapping.iter().map(|&block| block_label(column, block.into())).collect();
        let overlap = usize::from(matches!(check.complete, Verdict::Refuted(_)));
        let each = |(index, found)| fault(column, found, (index == overlap && !lit.is_empty()).then(|| lit.join(" ")));
        Some(check.faults.iter().take(MOST).enumerate().map(each).collect_view())
    };
    all.into_any()
}

/// `lit` names the blocks that light up when it is pointed at.
fn fault(column: usize, fault: &PartitionFault, lit: Option<String>) -> AnyView {
    let conditions = conditions();
    let repair = |Repair { label, edit }: &Repair| {
        let edit = edit.clone();
        button("link", say(label), move || {
            conditions.repair(&edit);
            focus(format!("characteristic-menu-{column}"));
        })
    };
    let sentences: Vec<_> = fault.sentences.iter().map(say).collect();
    let class = if fault.input.is_empty() { "problem warning" } else { "problem error" };
    view! {
        <div class=class data-block=lit>
            <span>
                <code class="witness">{cut_after(&fault.input, LONGEST_INPUT)}</code>
                " "
                {sentences.join(" ")}
            </span>
            <span class="row push">{fault.repairs.iter().map(repair).collect_view()}</span>
        </div>
    }
    .into_any()
}
