//! The flow graph. What no counted test covers is dashed as well as red.

use super::highlight::Highlight;
use super::state::state;
use super::test_parts::is_of_all_methods;
use super::zoom::{bring_into_view, zoomable};
use crate::browser::{find_all, focus};
use crate::i18n::t;
use crate::reactive::{memo, when};
use crate::widgets::{Bar, choice, wrapping_code};
use leptos::prelude::*;
use partwise_analysis::coverage::Measure;
use partwise_analysis::flow::{Arrow, NodeBox, Picture};
use partwise_analysis::goals::GoalFinding;
use partwise_analysis::run::Report;
use partwise_message::Span;

/// For each statement or edge, the class that it is drawn with.
fn classes(report: &Report, measure: Measure) -> Vec<&'static str> {
    let class = |each: &partwise_analysis::run::RequirementReport| match &each.finding {
        _ if !each.tests.is_empty() => "covered",
        Some(GoalFinding::Impossible) => "infeasible",
        _ => "missed",
    };
    let mut classes: Vec<_> = report.requirements_of(measure).iter().map(class).collect();
    if measure == Measure::Statement {
        let ends = report.covered_nodes().into_iter().skip(report.graph.statements());
        classes.extend(ends.map(|is_covered| if is_covered { "covered" } else { "missed" }));
    }
    classes
}

#[derive(Clone, Copy)]
struct CoverageClasses {
    nodes: Memo<Vec<&'static str>>,
    edges: Memo<Vec<&'static str>>,
}

/// All methods together have no picture, so they are listed to choose from.
pub fn graph() -> AnyView {
    let is_of_all = state().of(is_of_all_methods);
    (when(move || is_of_all.get(), methods), when(move || !is_of_all.get(), of_method)).into_any()
}

#[derive(Clone, PartialEq)]
struct ListedMethod {
    name: String,
    declaration: Span,
    /// Of its statements.
    covered: usize,
    total: usize,
}

fn by_method(report: &Report) -> Vec<ListedMethod> {
    let statements = report.graph.nodes.iter().zip(report.requirements_of(Measure::Statement));
    let listed = |(name, &declaration): (&String, &Span)| {
        let own = statements.clone().filter(|(node, _)| declaration.range().contains(&(node.span.start as usize)));
        let covered = own.clone().filter(|(_, statement)| !statement.tests.is_empty()).count();
        ListedMethod { name: name.clone(), declaration, covered, total: own.count() }
    };
    report.methods.iter().zip(&report.declarations).skip(1).map(listed).collect()
}

fn methods() -> AnyView {
    let state = state();
    let all = state.of(by_method);
    let item = move |ListedMethod { name, covered, total, .. }: ListedMethod| {
        let (code, share) = (wrapping_code(&name), covered as f64 / total.max(1) as f64);
        let choose = move |_| {
            state.measure(&name);
            focus("run-tab-0");
        };
        view! {
            <li>
                <button type="button" class="item" on:click=choose>
                    <code>{code}</code>
                    " "
                    <span class="small muted">{t!("run.tally", covered = covered, total = total)}</span>
                    <Bar share />
                </button>
            </li>
        }
    };
    let by_file = move || {
        let file = |method: &ListedMethod| state.files.name_at(method.declaration);
        let group = |own: &[ListedMethod]| {
            view! {
                {file(&own[0]).map(|name| view! { <h2 class="small">{name}</h2> })}
                <ul>{own.iter().cloned().map(item).collect_view()}</ul>
            }
        };
        all.read().chunk_by(|one, next| file(one) == file(next)).map(group).collect_view()
    };
    view! {
        <div class="run-graph run-methods">
            <p class="small muted">{t!("own.pick-method")}</p>
            <div class="scrolls" role="group" aria-label=t!("condition.methods")>
                {by_file}
            </div>
        </div>
    }
    .into_any()
}

fn of_method() -> AnyView {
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
