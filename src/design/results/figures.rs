//! The coverage curve and the subsumption diagram.

use super::table_and_matrix::cut_note;
use crate::i18n::{grouped, t};
use crate::state::{derived, presenting, workbench};
use crate::widgets::term;
use crate::workspace::{short_count, visible_count};
use leptos::prelude::*;
use partwise_document::Criterion;

pub fn figures() -> AnyView {
    view! { <div class="figures">{curve} {subsumption()}</div> }.into_any()
}

fn curve() -> Option<AnyView> {
    const LEFT: f64 = 44.0;
    const RIGHT: f64 = 345.0;
    const TOP: f64 = 14.0;
    const BOTTOM: f64 = 200.0;
    /// More points than this cannot be told apart.
    const MOST_POINTS: usize = 300;

    let derived = derived();
    let (covered, pairs) = (derived.covered.get()?, derived.shown.read().as_ref()?.overview.pairs);
    let (tests, &reached) = (covered.len(), covered.last().filter(|_| pairs > 0)?);
    let point = |test: usize| {
        let height = test.checked_sub(1).map_or(0.0, |row| covered[row] as f64 / pairs as f64);
        format!(
            "{},{} ",
            (LEFT + (RIGHT - LEFT) * test as f64 / tests as f64) as u32,
            (BOTTOM - (BOTTOM - TOP) * height) as u32
        )
    };
    let points: String = (0..tests).step_by(tests.div_ceil(MOST_POINTS)).chain([tests]).map(point).collect();
    let needed = covered.partition_point(|&so_far| so_far < reached) + 1;
    let half = covered.partition_point(|&so_far| so_far * 2 < reached) + 1;
    let caption = t!("curve.caption", half = half, count = needed, covered = reached, pairs = pairs);
    let view = view! {
        <figure class="stack">
            <h3>{t!("curve.title")}</h3>
            {cut_note()}
            <svg viewBox="0 0 360 235" role="img" aria-label=caption.clone()>
                <path class="axis" d="M44 14V200H345" />
                <path class="axis" d="M44 14H345" stroke-dasharray="3 4" />
                <polyline class="curve" points=points />
                <text x="38" y="18" text-anchor="end">
                    "100%"
                </text>
                <text x="38" y="204" text-anchor="end">
                    "0"
                </text>
                <text x="345" y="217" text-anchor="end">
                    {grouped(tests)}
                </text>
                <text x="195" y="224" text-anchor="middle">
                    {t!("curve.tests")}
                </text>
            </svg>
            <figcaption class="small muted">{caption}</figcaption>
        </figure>
    };
    Some(view.into_any())
}

fn subsumption() -> AnyView {
    const NODES: [(Criterion, u32, u32); 6] = [
        (Criterion::Acoc, 180, 20),
        (Criterion::Twc, 85, 85),
        (Criterion::Mbcc, 275, 85),
        (Criterion::Pwc, 85, 150),
        (Criterion::Bcc, 275, 150),
        (Criterion::Ecc, 180, 215),
    ];
    /// From a criterion to one that it subsumes, as indices of `NODES`.
    const ARROWS: [(usize, usize); 6] = [(0, 1), (0, 2), (1, 3), (2, 4), (3, 5), (4, 5)];

    let (derived, presenting, chosen) = (derived(), presenting(), workbench().chosen(|selection| selection.criterion));
    let node = move |(criterion, x, y): (Criterion, u32, u32)| {
        view! {
            <g class="node" class:current=move || chosen.get() == criterion>
                <rect x=x - 70 y=y - 17 width="140" height="34" rx="9" />
                <text x=x y=y + 5>
                    {move || {
                        format!(
                            "{} · {}",
                            criterion.abbreviation(),
                            short_count(&visible_count(derived, presenting, criterion)),
                        )
                    }}
                </text>
            </g>
        }
    };
    let arrow = |(from, to): (usize, usize)| {
        let ((_, x1, y1), (_, x2, y2)) = (NODES[from], NODES[to]);
        let end = (3 * x2 + x1) / 4;
        view! {
            <path
                class="arrow"
                d=format!("M{} {}L{end} {}", (3 * x1 + x2) / 4, y1 + 17, y2 - 19)
                marker-end="url(#arrowhead)"
            />
        }
    };
    view! {
        <figure class="stack">
            <h3>{term("subsumption", t!("subsumption.title"))}</h3>
            <svg viewBox="0 0 360 235" role="group" aria-label=t!("subsumption.aloud")>
                <marker
                    id="arrowhead"
                    viewBox="0 0 8 8"
                    refX="7"
                    refY="4"
                    markerWidth="7"
                    markerHeight="7"
                    orient="auto"
                >
                    <path class="arrow" d="M1 1L7 4L1 7" />
                </marker>
                {ARROWS.map(arrow).into_iter().collect_view()}
                {NODES.map(node).into_iter().collect_view()}
            </svg>
            <figcaption class="small muted">{t!("subsumption.caption")} " " {t!("subsumption.caveat")}</figcaption>
        </figure>
    }
    .into_any()
}
