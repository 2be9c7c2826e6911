//! Lists of paths through a graph, as chapter 7 of Ammann and Offutt defines them. Each list is capped.

use super::Graph;

/// The most paths in one list.
pub const MOST_PATHS: usize = 1_000;
/// The most nodes in one list, all its paths together.
const MOST_NODES: usize = 100_000;
/// The most edges that are tried in making one list.
const MOST_STEPS: usize = 1_000_000;

#[derive(Default)]
pub struct Paths {
    pub paths: Vec<Vec<u32>>,
    /// There are more, or there may be.
    pub capped: bool,
    nodes: usize,
    steps: usize,
}

impl Paths {
    fn add(&mut self, path: &[u32]) {
        self.nodes += path.len();
        self.capped |= self.paths.len() == MOST_PATHS || self.nodes > MOST_NODES;
        if !self.capped {
            self.paths.push(path.to_vec());
        }
    }

    /// Counts a step, and says whether the search may go on.
    fn step(&mut self) -> bool {
        self.steps += 1;
        self.capped |= self.steps > MOST_STEPS;
        !self.capped
    }
}

/// The paths from the first node to a last one that go back to the top of a loop at most `rounds` times in a row.
pub fn complete(graph: &Graph, rounds: u32) -> Paths {
    let mut found = Paths::default();
    if graph.nodes.is_empty() {
        return found;
    }
    // How often each node has been gone back to since it was last entered from above.
    let mut returns = vec![0; graph.nodes.len()];
    let mut path = vec![0];
    // For each node of the path: the edges not yet tried, and the count that arriving there replaced.
    let mut stack = vec![(graph.edges_from(0).iter(), 0)];
    if graph.nodes[0].last {
        found.add(&path);
    }
    while let Some((edges, replaced)) = stack.last_mut().filter(|_| found.step()) {
        let Some(edge) = edges.next() else {
            returns[path.pop().unwrap_or_default() as usize] = *replaced;
            stack.pop();
            continue;
        };
        let count = &mut returns[edge.to as usize];
        let new = if edge.goes_back() { *count + 1 } else { 0 };
        if new <= rounds {
            stack.push((graph.edges_from(edge.to).iter(), std::mem::replace(count, new)));
            path.push(edge.to);
            if graph.nodes[edge.to as usize].last {
                found.add(&path);
            }
        }
    }
    found
}

/// The paths of two edges, and the shorter ones that are part of none.
pub fn edge_pairs(graph: &Graph) -> Paths {
    let mut found = Paths::default();
    let mut entered = vec![false; graph.nodes.len()];
    graph.edges.iter().for_each(|edge| entered[edge.to as usize] = true);
    for edge in &graph.edges {
        let onward = graph.edges_from(edge.to);
        onward.iter().for_each(|next| found.add(&[edge.from, edge.to, next.to]));
        if onward.is_empty() && !entered[edge.from as usize] {
            found.add(&[edge.from, edge.to]);
        }
    }
    if graph.edges.is_empty() && !graph.nodes.is_empty() {
        found.add(&[0]);
    }
    found
}

/// The simple paths that are part of no longer simple path. A simple path may end where it starts.
pub fn prime(graph: &Graph) -> Paths {
    let mut found = Paths::default();
    let mut before = vec![Vec::new(); graph.nodes.len()];
    let mut in_loop = vec![false; graph.nodes.len()];
    for edge in &graph.edges {
        before[edge.to as usize].push(edge.from);
        if edge.goes_back() {
            in_loop[edge.to as usize..=edge.from as usize].fill(true);
        }
    }
    let mut on_path = vec![false; graph.nodes.len()];
    // A path that starts anywhere else can be made longer at its start.
    for first in (0..graph.nodes.len()).filter(|&node| in_loop[node] || before[node].is_empty()) {
        let mut path = Vec::new();
        let mut stack = Vec::new();
        let mut entering = Some(first as u32);
        while found.step() {
            if let Some(node) = entering.take() {
                path.push(node);
                on_path[node as usize] = true;
                let onward = graph.edges_from(node);
                let blocked = |other: u32, end: u32| on_path[other as usize] && other != end;
                if onward.iter().all(|edge| blocked(edge.to, path[0]))
                    && before[first].iter().all(|&other| blocked(other, node))
                {
                    found.add(&path);
                }
                stack.push(onward.iter());
            }
            let Some(edges) = stack.last_mut() else { break };
            match edges.next() {
                Some(edge) if edge.to == path[0] => found.add(&[&path[..], &[edge.to]].concat()),
                Some(edge) => entering = (!on_path[edge.to as usize]).then_some(edge.to),
                None => {
                    stack.pop();
                    on_path[path.pop().unwrap_or_default() as usize] = false;
                }
            }
        }
    }
    found
}
