//! A flow graph as a file: SVG to look at, DOT for Graphviz. What no test has covered is dashed and red.

use super::{Graph, Picture, excerpt};
use crate::xml;

const COVERED: &str = "#1e7f4f";
const MISSED: &str = "#c0362c";

fn dot_text(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}

impl Picture {
    /// `nodes` and `edges` say which are covered.
    pub fn svg(&self, title: &str, nodes: &[bool], edges: &[bool]) -> String {
        let Picture { width, height, .. } = self;
        let stroke = |covered: bool| match covered {
            true => format!(r#"stroke="{COVERED}""#),
            false => format!(r#"stroke="{MISSED}" stroke-dasharray="5 4""#),
        };
        let mut lines = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="monospace" font-size="12" text-anchor="middle">"#
            ),
            format!("<title>{}</title>", xml::escaped(title)),
            r#"<rect width="100%" height="100%" fill="white"/>"#.into(),
        ];
        for arrow in &self.arrows {
            let covered = edges[arrow.edge as usize];
            lines.push(format!(r#"<path d="{}" fill="none" stroke-width="1.5" {}/>"#, arrow.line, stroke(covered)));
            lines.push(format!(r#"<path d="{}" fill="{}"/>"#, arrow.head, if covered { COVERED } else { MISSED }));
        }
        for arrow in self.arrows.iter().filter(|arrow| !arrow.label.is_empty()) {
            let ((x, y), label) = (arrow.label_at, xml::escaped(&arrow.label));
            let halo = r#"stroke="white" stroke-width="6" paint-order="stroke""#;
            lines.push(format!(r#"<text x="{x}" y="{}" font-size="11" {halo}>{label}</text>"#, y + 4));
        }
        for shape in &self.shapes {
            let covered = shape.lines.iter().all(|line| nodes[line.0 as usize]);
            let (x, y, width, height, radius) = (shape.left, shape.top, shape.width, shape.height, shape.radius);
            let fill = if covered { "#f0f9f4" } else { "#fdf2f1" };
            lines.push(format!(
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{fill}" {}/>"#,
                stroke(covered)
            ));
            for (line, (node, text)) in shape.lines.iter().enumerate() {
                let y = shape.baseline(line);
                lines.push(format!(r#"<text x="{}" y="{y}">{}</text>"#, x + width / 2, xml::escaped(text)));
                if shape.starts_node(line) {
                    lines.push(format!(
                        r#"<text x="{}" y="{y}" font-size="10" text-anchor="end">{}</text>"#,
                        x - 4,
                        node + 1
                    ));
                }
            }
        }
        lines.join("\n") + "\n</svg>\n"
    }
}

impl Graph {
    /// `nodes` and `edges` say which are covered.
    pub fn dot(&self, source: &str, title: &str, blocks: bool, nodes: &[bool], edges: &[bool]) -> String {
        let look = |covered: bool, style: &str| match covered {
            true => format!(r#"color="{COVERED}", style="{style}solid""#),
            false => format!(r#"color="{MISSED}", style="{style}dashed""#),
        };
        let groups = self.groups(blocks);
        let mut lines = vec![
            format!(r#"digraph "{}" {{"#, dot_text(title)),
            r#"  node [shape=box, fontname="monospace"];"#.into(),
            r#"  edge [fontname="monospace"];"#.into(),
        ];
        for group in &groups {
            let line =
                |&node: &u32| format!("{}: {}", node + 1, dot_text(&excerpt(source, self.nodes[node as usize].span)));
            let label = group.iter().map(line).collect::<Vec<_>>().join("\\n");
            let decides = group.iter().any(|&node| self.nodes[node as usize].decides);
            let look = look(group.iter().all(|&node| nodes[node as usize]), if decides { "rounded," } else { "" });
            lines.push(format!(r#"  n{} [label="{label}", {look}];"#, group[0] + 1));
        }
        for (edge, from, to) in self.links(&groups) {
            let label = dot_text(&self.edges[edge].way.text(source));
            let (from, to) = (groups[from][0] + 1, groups[to][0] + 1);
            lines.push(format!(r#"  n{from} -> n{to} [label="{label}", {}];"#, look(edges[edge], "")));
        }
        lines.join("\n") + "\n}\n"
    }
}
