//! Edge coverage alone, cheap enough to leave on for hundreds of thousands of calls.

use crate::flow::Graph;
use partwise_java::{Frame, MethodId, Observer};

/// An observer that gathers the edges of all the runs that it watches.
pub struct Edges {
    method: MethodId,
    end: Option<u32>,
    /// For each node, where its edges lead and their indices.
    onward: Vec<Vec<(u32, u32)>>,
    /// The last node of each call that has not ended.
    at: Vec<Option<u32>>,
    covered: Vec<bool>,
}

impl Edges {
    pub fn new(graph: &Graph) -> Edges {
        let mut onward = vec![Vec::new(); graph.nodes.len()];
        (0..).zip(&graph.edges).for_each(|(index, edge)| onward[edge.from as usize].push((edge.to, index)));
        Edges { method: graph.method, end: graph.end, onward, at: Vec::new(), covered: vec![false; graph.edges.len()] }
    }

    /// In the order of the graph's edges.
    pub fn covered(&self) -> &[bool] {
        &self.covered
    }

    pub fn count(&self) -> usize {
        self.covered.iter().filter(|&&covered| covered).count()
    }

    pub fn clear(&mut self) {
        self.covered.fill(false);
        self.restart();
    }

    /// Forgets the calls of a run that did not finish.
    pub fn restart(&mut self) {
        self.at.clear();
    }

    #[inline]
    fn go(&mut self, to: u32) {
        let from = self.at.last_mut().and_then(|at| at.replace(to));
        if let Some(edge) = from.and_then(|from| self.onward[from as usize].iter().find(|edge| edge.0 == to)) {
            self.covered[edge.1 as usize] = true;
        }
    }
}

impl Observer for Edges {
    #[inline]
    fn enter(&mut self, method: MethodId) {
        if method == self.method {
            self.at.push(None);
        }
    }

    #[inline]
    fn statement(&mut self, method: MethodId, node: u32, _: &Frame) {
        if method == self.method {
            self.go(node);
        }
    }

    #[inline]
    fn returned(&mut self, method: MethodId) {
        if let Some(end) = self.end.filter(|_| method == self.method) {
            self.go(end);
        }
    }

    #[inline]
    fn leave(&mut self, method: MethodId) {
        if method == self.method {
            self.at.pop();
        }
    }
}
