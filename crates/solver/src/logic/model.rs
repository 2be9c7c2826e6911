//! Values for the variables, and what terms come to under them.

use super::terms::{Bool, Int, Node, Terms};
use rustc_hash::FxHashMap;

/// A value for each variable and flag. One that was given none is false, or as near to zero as its range allows.
#[derive(Clone, Debug, Default)]
pub struct Model(FxHashMap<u32, i128>);

impl Model {
    pub(super) fn assign(&mut self, node: u32, value: i128) {
        self.0.insert(node, value);
    }

    /// Sets a term made by [`Terms::variable`].
    pub fn set(&mut self, variable: Int, value: i128) {
        self.assign(variable.0, value);
    }

    /// The same values, given to exactly the variables and flags that `cone` reads.
    pub fn restricted(&self, terms: &Terms, cone: &Cone) -> Model {
        Model(cone.unknowns(terms).map(|node| (node, self.free(terms, node))).collect())
    }

    /// Takes over the values that `other` gives.
    pub fn adopt(&mut self, other: &Model) {
        self.0.extend(&other.0);
    }

    /// The value that a variable was given.
    pub fn given(&self, variable: Int) -> Option<i128> {
        self.0.get(&variable.0).copied()
    }

    pub(super) fn free(&self, terms: &Terms, node: u32) -> i128 {
        let (least, greatest) = terms.range(Int(node));
        self.0.get(&node).copied().unwrap_or(0).clamp(least, greatest)
    }

    pub fn value(&self, terms: &Terms, x: Int) -> i128 {
        match terms.node(x.0) {
            Node::Variable | Node::Flag => self.free(terms, x.0),
            _ => {
                let mut cone = Cone::over(terms, vec![x.0]);
                cone.evaluate(terms, self);
                cone.value(x.0)
            }
        }
    }

    pub fn holds(&self, terms: &Terms, statement: Bool) -> bool {
        (self.value(terms, Int(statement.node())) == 1) != statement.is_negated()
    }
}

/// The cone of influence: some statements and all that they are computed from, ready to be evaluated many times.
pub struct Cone {
    nodes: Vec<u32>,
    positions: FxHashMap<u32, u32>,
    /// The positions of each node's operands, one node after the other.
    operands: Vec<u32>,
    values: Vec<i128>,
}

impl Cone {
    pub fn new(terms: &Terms, statements: &[Bool]) -> Self {
        Self::over(terms, statements.iter().map(|statement| statement.node()).collect())
    }

    pub fn of_number(terms: &Terms, x: Int) -> Self {
        Self::over(terms, vec![x.0])
    }

    fn over(terms: &Terms, roots: Vec<u32>) -> Self {
        let nodes = terms.under(roots, |_| true);
        let positions: FxHashMap<_, _> = nodes.iter().copied().zip(0..).collect();
        let mut operands = Vec::new();
        for &node in &nodes {
            terms.node(node).operands(|operand| operands.push(positions[&operand]));
        }
        Self { values: vec![0; nodes.len()], nodes, positions, operands }
    }

    /// The steps that one evaluation takes.
    pub fn cost(&self) -> usize {
        1 + self.operands.len() / 12
    }

    pub fn reads(&self, x: Int) -> bool {
        self.positions.contains_key(&x.0)
    }

    pub fn reads_flag(&self, flag: Bool) -> bool {
        self.positions.contains_key(&flag.node())
    }

    fn unknowns<'a>(&'a self, terms: &'a Terms) -> impl Iterator<Item = u32> + 'a {
        self.nodes.iter().copied().filter(|&node| terms.node(node).is_unknown())
    }

    pub fn evaluate(&mut self, terms: &Terms, model: &Model) {
        let mut operands = self.operands.iter();
        for (position, &node) in self.nodes.iter().enumerate() {
            let value = match terms.node(node) {
                unknown if unknown.is_unknown() => model.free(terms, node),
                node => node.evaluate(|| operands.next().map_or(0, |&operand| self.values[operand as usize])),
            };
            self.values[position] = value;
        }
    }

    fn value(&self, node: u32) -> i128 {
        self.values[self.positions[&node] as usize]
    }

    /// Whether a statement in the cone held when it was last evaluated.
    pub fn holds(&self, statement: Bool) -> bool {
        (self.value(statement.node()) == 1) != statement.is_negated()
    }

    /// Whether all of `statements`, which are in the cone, hold under `model`.
    pub fn satisfied(&mut self, terms: &Terms, model: &Model, statements: &[Bool]) -> bool {
        self.evaluate(terms, model);
        statements.iter().all(|&statement| self.holds(statement))
    }
}
