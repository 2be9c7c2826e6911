//! Values as text, and trees as drawings.

use super::chart::PIXELS_PER_REM;
use leptos::prelude::*;
use partwise_analysis::random::{ShownValue, TreeNode};

const COLUMN: u32 = 17;
const CHAIN_COLUMN: u32 = 32;
const ROW: u32 = 27;
const MARGIN: u32 = 12;
const LETTER: u32 = 6;

pub fn picture(picture: &ShownValue) -> AnyView {
    let nodes = &picture.nodes;
    if nodes.is_empty() {
        return view! { <code>{picture.text.clone()}</code> }.into_any();
    }
    let rows = nodes.iter().map(|node| node.row).max().unwrap_or(0);
    let half_width = |node: &TreeNode| (node.label.chars().count() as u32 * LETTER / 2 + 4).max(10);
    let wider = nodes.iter().map(half_width).max().unwrap_or(0) - 10;
    let column = if rows == 0 { CHAIN_COLUMN + 2 * wider } else { COLUMN + wider };
    let at = |node: &TreeNode| (MARGIN + wider + node.column * column, MARGIN + node.row * ROW);
    let line = |node: &TreeNode| {
        let ((x, y), (to_x, to_y)) = (at(node), at(&nodes[node.parent?]));
        Some(format!("M{x} {y}L{to_x} {to_y}"))
    };
    let lines: String = nodes.iter().filter_map(line).collect();
    let drawn = |node: &TreeNode| {
        let ((x, y), half) = (at(node), half_width(node));
        view! {
            <rect x=x - half y=y - 10 width=2 * half height="20" rx="10" />
            <text x=x y=y + 4>
                {node.label.clone()}
            </text>
        }
    };
    let (width, height) = (2 * (MARGIN + wider) + (nodes.len() as u32 - 1) * column, 2 * MARGIN + rows * ROW);
    view! {
        <svg
            class="tree"
            role="img"
            aria-label=picture.text.clone()
            style:width=format!("{}rem", f64::from(width) / PIXELS_PER_REM)
            viewBox=format!("0 0 {width} {height}")
        >
            <path d=lines />
            {nodes.iter().map(drawn).collect_view()}
        </svg>
    }
    .into_any()
}

/// The inputs of one test, each after its name.
pub fn arguments(inputs: &[(String, ShownValue)]) -> AnyView {
    let input = |(name, value): &(String, ShownValue)| {
        view! {
            <span class="argument">
                <code class="muted">{format!("{name} =")}</code>
                {picture(value)}
            </span>
        }
    };
    view! { <div class="row arguments">{inputs.iter().map(input).collect_view()}</div> }.into_any()
}
