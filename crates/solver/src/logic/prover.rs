//! Decides whether statements can hold together.
//!
//! The SAT solver starts with the Boolean structure, in which a comparison of wide numbers is *deferred*: a free wire.
//! Each solution is checked by linear reasoning. A contradiction becomes a clause; a linear solution is tried on the
//! terms; and where neither settles it, the deferred comparisons get their bit-vector circuits, which are exact.

use super::gates::Wire;
use super::implicant::Implicant;
use super::linear::{self, Outcome};
use super::model::Model;
use super::terms::{Bool, Int, Node, Terms};
use super::words::Circuit;
use super::{Budget, products};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

#[derive(Debug)]
pub enum Answer {
    Possible(Model),
    /// These of the statements cannot hold together. There may be a smaller such set.
    Impossible(Vec<Bool>),
    /// The budget ran out.
    Unknown,
}

/// A comparison that was in this many linear contradictions gets its circuit: the cases seem not to run out.
const MOST_LEMMAS: u32 = 150;
/// The work on a goal with products before the lemmas of `products` are tried, and the work for trying them.
const BEFORE_PRODUCTS: u64 = 40_000;
const FOR_PRODUCTS: u64 = 400_000;

/// One SAT solver. It keeps what it learns, so related questions should share it; it also keeps every circuit, so
/// unrelated ones should not.
#[derive(Default)]
pub struct Prover {
    circuit: Circuit,
    encoded: FxHashSet<u32>,
    /// The deferred comparisons, with the number of contradictions that each was in.
    deferred: FxHashMap<u32, u32>,
    /// The wires of "term at most limit".
    bounds: BTreeMap<(Int, i128), Wire>,
    /// For an equation, "below" and "above": one of the three holds.
    sides: FxHashMap<u32, [Bool; 2]>,
    /// Whether it gives up where linear reasoning does.
    is_linear: bool,
}

impl Prover {
    /// A prover for goals that keep these variables from `-limit` to `limit`, whose circuits are then much smaller.
    pub fn confined(variables: &[Int], limit: i128) -> Prover {
        let mut prover = Prover::default();
        prover.circuit.limits = variables.iter().map(|&variable| (variable, limit)).collect();
        prover
    }

    pub fn solve(&mut self, terms: &mut Terms, goal: &[Bool], budget: &mut Budget) -> Answer {
        if goal.contains(&Bool::FALSE) {
            return Answer::Impossible(vec![Bool::FALSE]);
        }
        let early = terms.has_products.then(|| {
            budget.lend(BEFORE_PRODUCTS, |budget| self.search(terms, goal, budget)).or_else(|| {
                budget.lend(FOR_PRODUCTS.min(budget.0 / 2), |budget| Self::refute_by_order(terms, goal, budget))
            })
        });
        early.flatten().or_else(|| self.search(terms, goal, budget)).unwrap_or(Answer::Unknown)
    }

    fn refute_by_order(terms: &mut Terms, goal: &[Bool], budget: &mut Budget) -> Option<Answer> {
        let lemmas = products::lemmas(terms, goal)?;
        let mut prover = Prover { is_linear: true, ..Prover::default() };
        let Answer::Impossible(core) = prover.search(terms, &[goal, &lemmas].concat(), budget)? else { return None };
        Some(Answer::Impossible(core.into_iter().filter(|statement| goal.contains(statement)).collect()))
    }

    /// The gates that it holds, which every later answer has to set.
    pub fn size(&self) -> usize {
        self.circuit.gates.len()
    }

    fn search(&mut self, terms: &mut Terms, goal: &[Bool], budget: &mut Budget) -> Option<Answer> {
        self.encode(terms, goal, budget)?;
        let wires: Vec<_> = goal.iter().map(|&statement| self.circuit.wire(statement)).collect();
        while self.circuit.gates.solve(&wires, budget)? {
            if let Some(model) = self.examine(terms, goal, budget)? {
                return Some(Answer::Possible(model));
            }
        }
        let core = goal.iter().zip(wires).filter(|&(_, wire)| self.circuit.gates.is_in_core(wire));
        Some(Answer::Impossible(core.map(|(&statement, _)| statement).collect()))
    }

    /// Gives a wire to every Boolean node under `statements`.
    fn encode(&mut self, terms: &mut Terms, statements: &[Bool], budget: &mut Budget) -> Option<()> {
        let roots = statements.iter().map(|statement| statement.node()).collect();
        for node in terms.under(roots, |node| !self.encoded.contains(&node)) {
            if self.encoded.contains(&node) {
                continue;
            }
            budget.spend(4);
            let wire = match *terms.node(node) {
                Node::True => Some(Wire::ON),
                Node::Flag => Some(self.circuit.gates.input()),
                Node::And(a, b) => Some(self.circuit.gates.and(self.circuit.wire(a), self.circuit.wire(b))),
                Node::AtMost(form, _) | Node::Equals(form, _) if terms.is_wide(form) => {
                    self.deferred.insert(node, 0);
                    Some(self.circuit.gates.input())
                }
                Node::AtMost(..) | Node::Equals(..) => Some(self.circuit.compare(terms, node, budget)?),
                _ => None,
            };
            self.encoded.insert(node);
            let Some(wire) = wire else { continue };
            self.circuit.wires.insert(node, wire);
            self.circuit.gates.emit(wire);
            match *terms.node(node) {
                Node::AtMost(form, limit) => self.order(form, limit, wire),
                Node::Equals(form, _) if terms.is_wide(form) && terms.addends(form).count() == 1 => {
                    self.split(terms, node, budget)?;
                }
                _ => {}
            }
        }
        Some(())
    }

    /// Tells the solver that `x <= 3` implies `x <= 5`.
    fn order(&mut self, form: Int, limit: i128, wire: Wire) {
        if let Some((_, &lower)) = self.bounds.range((form, i128::MIN)..(form, limit)).next_back() {
            self.circuit.gates.require(&[!lower, wire]);
        }
        if let Some((_, &higher)) = self.bounds.range((form, limit)..=(form, i128::MAX)).next() {
            self.circuit.gates.require(&[!wire, higher]);
        }
        self.bounds.insert((form, limit), wire);
    }

    /// Makes the solver say on which side an equation fails. False if it is no equation, or was split before.
    fn split(&mut self, terms: &mut Terms, node: u32, budget: &mut Budget) -> Option<bool> {
        let Node::Equals(form, value) = *terms.node(node) else { return Some(false) };
        if self.sides.contains_key(&node) {
            return Some(false);
        }
        let sides = [terms.bound(form, value - 1), !terms.bound(form, value)];
        self.encode(terms, &sides, budget)?;
        let [equal, below, above] = [Bool::of(node), sides[0], sides[1]].map(|statement| self.circuit.wire(statement));
        for clause in [&[equal, below, above][..], &[!equal, !below], &[!equal, !above]] {
            self.circuit.gates.require(clause);
        }
        self.sides.insert(node, sides);
        Some(true)
    }

    /// Ties a deferred comparison to its circuit.
    fn make_exact(&mut self, terms: &Terms, node: u32, budget: &mut Budget) -> Option<()> {
        if self.deferred.contains_key(&node) {
            let (exact, wire) = (self.circuit.compare(terms, node, budget)?, self.circuit.wires[&node]);
            self.circuit.gates.require(&[!exact, wire]);
            self.circuit.gates.require(&[exact, !wire]);
            self.deferred.remove(&node);
        }
        Some(())
    }

    /// Turns the SAT solver's solution into a model of `goal`, or teaches the solver something that rules it out.
    fn examine(&mut self, terms: &mut Terms, goal: &[Bool], budget: &mut Budget) -> Option<Option<Model>> {
        let (mut implicant, mut model) = (Implicant::of(terms, &self.circuit, goal, &self.sides), Model::default());
        for &node in implicant.nodes.iter().filter(|&&node| terms.node(node).is_unknown()) {
            let flag = self.circuit.wires.get(&node).map(|&wire| self.circuit.gates.is_on(wire).into());
            flag.or_else(|| self.circuit.value(node)).into_iter().for_each(|value| model.assign(node, value));
        }
        let systems = implicant.systems();
        let premises = &implicant.premises;
        budget.spend(implicant.nodes.len() * 2 + premises.len() * 10);
        let named = |numbers: Vec<u32>| numbers.into_iter().map(|number| premises[number as usize]).collect::<Vec<_>>();
        let (mut contradictions, mut blocked) = (Vec::new(), Vec::new());
        let mut solved = model.clone();
        for system in systems {
            let mut used = system.iter().flat_map(|constraint| &constraint.premises);
            if used.any(|&number| self.deferred.contains_key(&premises[number as usize].node())) {
                match linear::solve(system, budget) {
                    Outcome::Solved(values) => values.into_iter().for_each(|(node, value)| solved.assign(node, value)),
                    Outcome::Contradiction(numbers) => contradictions.push(named(numbers)),
                    Outcome::Blocked(numbers) => blocked.extend(named(numbers)),
                    Outcome::GaveUp => {}
                }
            }
        }
        if !contradictions.is_empty() {
            return contradictions.iter().try_for_each(|facts| self.learn(terms, facts, budget)).map(|()| None);
        }
        for candidate in [solved, model] {
            if implicant.agrees_with(terms, &self.circuit, &candidate) {
                return Some(Some(candidate));
            }
        }
        let mut progress = false;
        for fact in blocked.into_iter().filter(|fact| fact.is_negated()) {
            progress |= self.split(terms, fact.node(), budget)?;
        }
        if !progress {
            let open: Vec<_> = premises.iter().filter(|fact| self.deferred.contains_key(&fact.node())).collect();
            // With nothing deferred the solver's own solution is a model, so there is always something to refine.
            open.first().filter(|_| !self.is_linear)?;
            open.iter().try_for_each(|fact| self.make_exact(terms, fact.node(), budget))?;
        }
        Some(None)
    }

    fn learn(&mut self, terms: &Terms, contradiction: &[Bool], budget: &mut Budget) -> Option<()> {
        let clause: Vec<_> = contradiction.iter().map(|&fact| !self.circuit.wire(fact)).collect();
        self.circuit.gates.require(&clause);
        for node in contradiction.iter().map(|fact| fact.node()) {
            if let Some(lemmas) = self.deferred.get_mut(&node) {
                *lemmas += 1;
                if *lemmas > MOST_LEMMAS && !self.is_linear {
                    self.make_exact(terms, node, budget)?;
                }
            }
        }
        Some(())
    }
}
