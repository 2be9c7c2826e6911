//! The glossary. Any element with a `data-term` attribute opens it at that term.

use crate::browser::{closest, focus};
use crate::i18n::t;
use crate::reactive::when;
use crate::widgets::{icon_button, modal};
use leptos::ev;
use leptos::prelude::*;

fn entries() -> Vec<(&'static str, String, String)> {
    vec![
        ("characteristic", t!("term.characteristic"), t!("term.characteristic.means")),
        ("block", t!("term.block"), t!("term.block.means")),
        ("partition", t!("term.partition"), t!("term.partition.means")),
        ("rule", t!("term.rule"), t!("term.rule.means")),
        ("feasible", t!("term.feasible"), t!("term.feasible.means")),
        ("criterion", t!("term.criterion"), t!("term.criterion.means")),
        ("acoc", t!("term.acoc"), t!("term.acoc.means")),
        ("ecc", t!("term.ecc"), t!("term.ecc.means")),
        ("pwc", t!("term.pwc"), t!("term.pwc.means")),
        ("twc", t!("term.twc"), t!("term.twc.means")),
        ("bcc", t!("term.bcc"), t!("term.bcc.means")),
        ("mbcc", t!("term.mbcc"), t!("term.mbcc.means")),
        ("oa", t!("term.oa"), t!("term.oa.means")),
        ("minimal", t!("term.minimal"), t!("term.minimal.means")),
        ("subsumption", t!("term.subsumption"), t!("term.subsumption.means")),
        ("boundary", t!("term.boundary"), t!("term.boundary.means")),
        ("flow-graph", t!("term.flow-graph"), t!("term.flow-graph.means")),
        ("mcdc", t!("term.mcdc"), t!("term.mcdc.means")),
        ("prime-path", t!("term.prime-path"), t!("term.prime-path.means")),
        ("mutant", t!("term.mutant"), t!("term.mutant.means")),
        ("contract", t!("term.contract"), t!("term.contract.means")),
    ]
}

pub fn glossary() -> AnyView {
    let open = RwSignal::new(false);
    let clicks = window_event_listener(ev::click, move |event| {
        if let Some(term) = closest(&event, "[data-term]").and_then(|term| term.get_attribute("data-term")) {
            open.set(true);
            focus(format!("term-{term}"));
        }
    });
    on_cleanup(move || clicks.remove());
    let dialog = move || {
        let (element, close) = modal();
        let entry = |(key, term, meaning)| {
            view! {
                <p id=format!("term-{key}") tabindex="-1">
                    <b>{term}</b>
                    " "
                    {meaning}
                </p>
            }
        };
        view! {
            <dialog
                class="glossary"
                node_ref=element
                aria-label=t!("glossary")
                on:close=move |_: web_sys::Event| open.set(false)
            >
                <div class="card-head">
                    <h2 data-step="">{t!("glossary")}</h2>
                    {icon_button("×", t!("notice.dismiss"), close)}
                </div>
                <div tabindex="0" role="group" aria-label=t!("glossary")>
                    {entries().into_iter().map(entry).collect_view()}
                </div>
            </dialog>
        }
        .into_any()
    };
    when(move || open.get(), dialog)
}
