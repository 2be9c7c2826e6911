//! A flow graph that has been laid out: boxes and arrows, ready to be drawn.

use serde::{Deserialize, Serialize};

/// Between a box and its text.
pub(super) const PADDING: f64 = 5.0;

/// Lengths are in pixels.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Picture {
    pub width: i32,
    pub height: i32,
    pub shapes: Vec<NodeBox>,
    pub arrows: Vec<Arrow>,
}

/// The box of a node or of a basic block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NodeBox {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
    /// The radius of the corners, which is large for a decision.
    pub radius: i32,
    /// Each line of text, with the node that it belongs to.
    pub lines: Vec<(u32, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrow {
    /// An index into the graph's edges.
    pub edge: u32,
    /// SVG path data, up to where the head starts.
    pub line: String,
    /// SVG path data.
    pub head: String,
    pub label: String,
    /// The middle of the label.
    pub label_at: (i32, i32),
}

impl NodeBox {
    pub const LINE_HEIGHT: i32 = 18;

    /// Whether a line is the first of its node, and so carries the node's number.
    pub fn starts_node(&self, line: usize) -> bool {
        line == 0 || self.lines[line - 1].0 != self.lines[line].0
    }

    /// The height at which the text of a line stands.
    pub fn baseline(&self, line: usize) -> i32 {
        self.top + PADDING as i32 + 13 + Self::LINE_HEIGHT * line as i32
    }
}
