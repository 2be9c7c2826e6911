//! The flow graph. What no counted test covers is dashed as well as red.

use super::highlight::Highlight;
use super::state::state;
use super::zoom::{bring_into_view, zoomable};
use crate::browser::find_all;
use crate::i18n::t;
use crate::reactive::memo;
use crate::widgets::choice;
use leptos::prelude::*;
use partwise_analysis::coverage::Measure;
use partwise_analysis::flow::{Arrow, NodeBox, Picture};
use partwise_analysis::goals::GoalFinding;
use partwise_analysis::run::Report;

/// For each statement or edge, the class that it is drawn with.
fn classes(report: &Report, measure: Measure) -> Vec<&'static str> {
    let class = |each: &partwise_analysis::run::RequirementReport| match &each.finding {
        _ if !each.tests.is_empty() => "covered",
        Some(GoalFinding::Impossible) => "infeasible",
        _ => "missed",
    };
    let mut classes: Vec<_> = report.requirements_of(measure).iter().map(class).collect();
    if let Some(end) = report.graph.end.filter(|_| measure == Measure::Statement) {
        classes.push(if report.covered_nodes()[end as usize] { "covered" } else { "missed" });
    }
    classes
}

#[derive(Clone, Copy)]
struct CoverageClasses {
    nodes: Memo<Vec<&'static str>>,
    edges: Memo<Vec<&'static str>>,
}

pub fn graph() -> AnyView {
    let state = state();
    let picture = state.of(|report| report.picture.clone());
    let coverage = CoverageClasses {
        nodes: state.of(|report| classes(report, Measure::Statement)),
        edges: state.of(|report| classes(report, Measure::Edge)),
    };
    let basic_blocks = state.shown.basic_blocks;
    let boxes = choice(
        "run-boxes",
        t!("running.boxes"),
        vec![t!("measure.statement"), t!("running.basic-blocks")],
        Signal::derive(move || usize::from(basic_blocks.get())),
        move |kind| basic_blocks.set(kind == 1),
    );
    Effect::new(move || {
        if state.at_step.read().is_some() {
            request_animation_frame(|| {
                let node = find_all(".flow .statement.on");
                find_all(".zoom-frame").iter().zip(&node).for_each(|(frame, node)| bring_into_view(frame, node));
            });
        }
    });
    let size = memo(move || picture.read().as_ref().map(|picture| [picture.width, picture.height]));
    let drawn = move || picture.read().as_ref().map(|picture| draw(picture, coverage));
    view! {
        <div class="run-graph">
            {move || size.read().is_none().then(|| view! { <p class="muted">{t!("running.too-large")}</p> })}
            {zoomable(t!("running.graph"), size, drawn.into_any(), boxes)}
        </div>
    }
    .into_any()
}

fn draw(picture: &Picture, coverage: CoverageClasses) -> AnyView {
    let state = state();
    let label = state.of(|report| {
        let (nodes, edges) = (report.tally(Measure::Statement).total, report.tally(Measure::Edge).total);
        t!("running.graph-label", method = &report.methods[report.method], nodes = nodes, edges = edges)
    });
    let labels = picture.arrows.iter().filter(|arrow| !arrow.label.is_empty()).map(|arrow| {
        view! {
            <text class="way" x=arrow.label_at.0 y=arrow.label_at.1 + 4>
                {arrow.label.clone()}
            </text>
        }
    });
    view! {
        <svg
            class="flow"
            class:focused=move || state.lit.read().is_some()
            role="img"
            aria-label=label
            viewBox=format!("0 0 {} {}", picture.width, picture.height)
        >
            {picture.arrows.iter().map(|each| arrow(each, coverage)).collect_view()}
            {labels.collect_view()}
            {picture.shapes.iter().map(|each| shape(each, coverage)).collect_view()}
        </svg>
    }
    .into_any()
}

fn arrow(arrow: &Arrow, coverage: CoverageClasses) -> AnyView {
    let (state, edge) = (state(), arrow.edge);
    let class = move || {
        let on = state.lit.read().as_ref().is_some_and(|highlight| highlight.edges.contains(&edge));
        ["edge ", coverage.edges.read().get(edge as usize).unwrap_or(&""), if on { " on" } else { "" }].concat()
    };
    let point = move |_| {
        let ends =
            state.report.read_untracked().as_ref().and_then(|report| report.graph.edges.get(edge as usize).cloned());
        state.pointed.set(ends.map(|ends| Highlight { nodes: vec![ends.from, ends.to], edges: vec![edge] }));
    };
    view! {
        <g class=class on:pointerenter=point on:pointerleave=move |_| state.pointed.set(None)>
            <path class="reach" d=arrow.line.clone() />
            <path class="line" d=arrow.line.clone() />
            <path class="head" d=arrow.head.clone() />
        </g>
    }
    .into_any()
}

fn shape(shape: &NodeBox, coverage: CoverageClasses) -> AnyView {
    let state = state();
    let is_lit = move |node: u32| state.lit.read().as_ref().is_some_and(|highlight| highlight.nodes.contains(&node));
    let (first, last) = (shape.lines[0].0, shape.lines[shape.lines.len() - 1].0);
    let class = move || {
        let on = if (first..=last).any(is_lit) { " on" } else { "" };
        ["box ", coverage.nodes.read().get(last as usize).unwrap_or(&""), on].concat()
    };
    let line = |(index, (node, text)): (usize, &(u32, String))| {
        let (node, y) = (*node, shape.baseline(index));
        view! {
            <g
                class="statement"
                class:on=move || is_lit(node)
                on:pointerenter=move |_| state.pointed.set(Some(Highlight::node(node)))
                on:pointerleave=move |_| state.pointed.set(None)
            >
                <rect class="reach" x=shape.left y=y - 17 width=shape.width height=NodeBox::LINE_HEIGHT + 8 />
                <text class="number" x=shape.left - 4 y=y>
                    {shape.starts_node(index).then_some(node + 1)}
                </text>
                <text x=shape.left + shape.width / 2 y=y>
                    {text.clone()}
                </text>
            </g>
        }
    };
    view! {
        <g class=class>
            <rect class="outline" x=shape.left y=shape.top width=shape.width height=shape.height rx=shape.radius />
            {shape.lines.iter().enumerate().map(line).collect_view()}
        </g>
    }
    .into_any()
}
