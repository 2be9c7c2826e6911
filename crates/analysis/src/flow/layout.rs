//! Places a flow graph on the page. The `dugong` crate (a port of dagre) does the layered layout.

use super::picture::{Arrow, NodeBox, PADDING, Picture};
use super::routes::{attach, attach_at_side, outline};
use super::{Edge, EdgeKind, Graph, excerpt};
use dugong::graphlib::{self, GraphOptions};
use dugong::{EdgeLabel, GraphLabel, LabelPos, NodeLabel, WorkControl, WorkError};
use partwise_message::shortened;

use std::cmp::Reverse;

/// A graph with more boxes than this is not drawn.
pub const MOST_NODES_DRAWN: usize = 300;
const MOST_WORK: usize = 50_000_000;

/// Text is set in a monospaced font of 12 pixels, and the labels of edges in one of 11.
const CHARACTER_WIDTH: f64 = 7.25;
const LABEL_CHARACTER_WIDTH: f64 = 6.65;
const LONGEST_LINE: usize = 27;
const MOST_LINES: usize = 3;
const LONGEST_LABEL: usize = 14;

const NARROWEST: f64 = 96.0;

struct WorkLimit(usize);

impl WorkControl for WorkLimit {
    fn charge(&mut self, units: usize) -> Result<(), WorkError> {
        self.0 = self.0.checked_sub(units).ok_or(WorkError::Interrupted)?;
        Ok(())
    }
}

impl Graph {
    /// The nodes that share a box: the basic blocks, or each on its own.
    pub(super) fn groups(&self, blocks: bool) -> Vec<Vec<u32>> {
        if blocks { self.blocks() } else { (0..self.nodes.len() as u32).map(|node| vec![node]).collect() }
    }

    /// The edges between boxes: the index of each, and the boxes at its ends.
    pub(super) fn links(&self, groups: &[Vec<u32>]) -> Vec<(usize, usize, usize)> {
        let group = |node: u32| groups.partition_point(|group| group[0] <= node) - 1;
        let ends = self.edges.iter().enumerate().map(|(index, edge)| (index, group(edge.from), group(edge.to)));
        ends.filter(|&(index, from, to)| from != to || self.edges[index].goes_back()).collect()
    }

    /// The layer of each box. Boxes go down the page as the code does, which keeps a large graph narrow. Only a short
    /// `if` has its `else` beside it.
    fn ranks(&self, groups: &[Vec<u32>], links: &[(usize, usize, usize)]) -> Vec<usize> {
        const SHORT: usize = 4;
        let mut ranks: Vec<usize> = Vec::new();
        for (group, nodes) in groups.iter().enumerate() {
            let entries: Vec<_> = links.iter().filter(|link| link.2 == group).collect();
            let is_else = |edge: usize, from: usize| {
                self.edges[edge].way == EdgeKind::When(false)
                    && (from..=from + SHORT).contains(&group)
                    && !self.nodes[nodes[nodes.len() - 1] as usize].decides
                    && links.iter().any(|link| link.1 + 1 == group && link.2 > group)
            };
            ranks.push(match entries[..] {
                [&(edge, from, _)] if from + 1 == group || from < group && is_else(edge, from) => ranks[from] + 1,
                _ => ranks.iter().max().map_or(0, |lowest| lowest + 1),
            });
        }
        ranks
    }

    /// None if the graph is too large to draw.
    pub fn picture(&self, source: &str, blocks: bool) -> Option<Picture> {
        let groups = self.groups(blocks);
        if groups.len() > MOST_NODES_DRAWN {
            return None;
        }
        let mut layers = graphlib::Graph::new(GraphOptions { multigraph: true, ..GraphOptions::default() });
        layers.set_graph(GraphLabel {
            nodesep: 28.0,
            edgesep: 14.0,
            ranksep: 26.0,
            align: Some("UL".into()),
            marginx: 22.0,
            marginy: 6.0,
            ..GraphLabel::default()
        });
        let lines = |&node: &u32| {
            wrapped(&excerpt(source, self.nodes[node as usize].span)).into_iter().map(move |line| (node, line))
        };
        let texts: Vec<Vec<_>> = groups.iter().map(|group| group.iter().flat_map(lines).collect()).collect();
        for (group, lines) in texts.iter().enumerate() {
            let longest = lines.iter().map(|(_, text)| text.chars().count()).max().unwrap_or_default();
            let width = ((longest as f64 * CHARACTER_WIDTH / 4.0).ceil() * 4.0 + 20.0).max(NARROWEST);
            let height = f64::from(NodeBox::LINE_HEIGHT) * lines.len() as f64 + 2.0 * PADDING;
            layers.set_node(group.to_string(), NodeLabel { width, height, ..NodeLabel::default() });
        }
        // An edge that goes back is laid out upside down, so that the code's order is the order of the layers.
        let key = |&(index, from, to): &(usize, usize, usize)| {
            [from.min(to), from.max(to), index].map(|number| number.to_string())
        };
        let label = |edge: &Edge| shortened(&edge.way.text(source), LONGEST_LABEL);
        let mut links = self.links(&groups);
        let ranks = self.ranks(&groups, &links);
        // The layout starts from the order of the edges: the longest jump on the left, the way back on the right.
        links.sort_by_key(|&(_, from, to)| (from.min(to), to <= from, Reverse(to)));
        for link in &links {
            let edge = &self.edges[link.0];
            let characters = label(edge).chars().count() as f64;
            let [upper, lower, name] = key(link);
            let placed = EdgeLabel {
                width: (characters * LABEL_CHARACTER_WIDTH / 4.0).ceil() * 4.0,
                height: characters.min(1.0) * 10.0,
                labelpos: LabelPos::C,
                minlen: ranks[link.1].abs_diff(ranks[link.2]).max(1),
                weight: if edge.goes_back() || edge.way == EdgeKind::Exception { 1.0 } else { 4.0 },
                ..EdgeLabel::default()
            };
            layers.set_edge_named(upper, lower, Some(name), Some(placed));
        }
        // Tied to the box after it by an edge that is not drawn, an early `return` stands aside as any other branch
        // does.
        let has = |from, to| links.iter().any(|link| (link.1, link.2) == (from, to));
        for exit in (1..groups.len()).filter(|&group| links.iter().all(|link| link.1 != group)) {
            let in_loop = links.iter().any(|link| (link.2..=link.1).contains(&exit));
            if !in_loop && has(exit - 1, exit) && has(exit - 1, exit + 1) && ranks[exit] + 1 == ranks[exit + 1] {
                let tie = EdgeLabel { weight: 1.0, ..EdgeLabel::default() };
                layers.set_edge_with_label(exit.to_string(), (exit + 1).to_string(), tie);
            }
        }
        dugong::layout_controlled(&mut layers, &mut WorkLimit(MOST_WORK)).ok()?;

        // The layout's own size leaves out the edges that run outside all boxes.
        let (size, ends) = (layers.graph(), links.iter().map(key));
        let routes = ends.filter_map(|[upper, lower, name]| layers.edge(&upper, &lower, Some(&name)));
        let across = routes.flat_map(|route| &route.points).map(|point| point.x);
        let (left, right) = across
            .fold((0.0, size.width), |(left, right): (f64, f64), x| (left.min(x - PADDING), right.max(x + PADDING)));
        let mut picture = Picture { width: (right - left) as i32, height: size.height as i32, ..Picture::default() };
        for (group, lines) in texts.into_iter().enumerate() {
            let placed = layers.node(&group.to_string())?;
            let decides = self.nodes[lines.last()?.0 as usize].decides;
            picture.shapes.push(NodeBox {
                left: (placed.x? - left - placed.width / 2.0) as i32,
                top: (placed.y? - placed.height / 2.0) as i32,
                width: placed.width as i32,
                height: placed.height as i32,
                radius: if decides { 14 } else { 5 },
                lines,
            });
        }
        for link in &links {
            let edge = &self.edges[link.0];
            let [upper, lower, name] = key(link);
            let placed = layers.edge(&upper, &lower, Some(&name))?;
            let mut points: Vec<_> = placed.points.iter().map(|point| (point.x - left, point.y)).collect();
            if link.1 != link.2 {
                attach(&mut points, &picture.shapes[link.1.min(link.2)], &picture.shapes[link.1.max(link.2)]);
            }
            if link.1 > link.2 {
                attach_at_side(&mut points, &picture.shapes[link.2], &picture.shapes);
                points.reverse();
                attach_at_side(&mut points, &picture.shapes[link.1], &picture.shapes);
            }
            let (line, head) = outline(points)?;
            let label_at = ((placed.x.unwrap_or_default() - left) as i32, placed.y.unwrap_or_default() as i32);
            picture.arrows.push(Arrow { edge: link.0 as u32, line, head, label: label(edge), label_at });
        }
        Some(picture)
    }
}

/// A statement as a few short lines, broken before an operator that joins conditions where there is one.
fn wrapped(mut text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    while lines.len() + 1 < MOST_LINES
        && let Some((limit, _)) = text.char_indices().nth(LONGEST_LINE)
    {
        let blanks = || text.match_indices(' ').map(|(at, _)| at).filter(|at| (1..=limit).contains(at));
        let joins = |&at: &usize| ["&&", "||", "?", ":"].iter().any(|sign| text[at + 1..].starts_with(sign));
        let at = blanks().rfind(joins).or_else(|| blanks().next_back().filter(|&at| at > limit / 4));
        let at = at.or_else(|| text[..limit].rfind('(').map(|at| at + 1)).unwrap_or(limit);
        lines.push(text[..at].to_owned());
        text = text[at..].trim_start();
    }
    lines.push(shortened(text, LONGEST_LINE));
    lines
}
