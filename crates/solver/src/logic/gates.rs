//! Logic gates in front of the SAT solver. Equal gates are shared, constants are folded, and a gate becomes clauses
//! only once something that is asserted or assumed depends on it.

use super::Budget;
use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use rustc_hash::FxHashMap;
use std::ops::Not;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wire(u32);

impl Wire {
    pub const ON: Wire = Wire(0);
    pub const OFF: Wire = Wire(1);

    fn gate(self) -> usize {
        (self.0 >> 1) as usize
    }

    fn is_inverted(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn invert_if(self, invert: bool) -> Wire {
        Wire(self.0 ^ u32::from(invert))
    }
}

impl Not for Wire {
    type Output = Wire;

    fn not(self) -> Wire {
        self.invert_if(true)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Gate {
    Input,
    And([Wire; 2]),
    Select([Wire; 3]),
    Majority([Wire; 3]),
}

impl Gate {
    fn inputs(&self) -> &[Wire] {
        match self {
            Gate::Input => &[],
            Gate::And(inputs) => inputs,
            Gate::Select(inputs) | Gate::Majority(inputs) => inputs,
        }
    }
}

/// Stops the search after a number of conflicts.
struct Conflicts {
    left: u64,
}

impl Callbacks for Conflicts {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.left = self.left.saturating_sub(1);
        }
    }

    fn stop(&self) -> bool {
        self.left == 0
    }
}

/// Steps charged for making a gate, and for analysing a conflict.
const GATE_COST: usize = 8;
const CONFLICT_COST: u64 = 40;
/// The budget is looked at after this many conflicts, then after twice as many, and so on.
const FIRST_SLICE: u64 = 200;

pub struct Gates {
    gates: Vec<(Gate, Option<Lit>)>,
    known: FxHashMap<Gate, Wire>,
    solver: Solver<Conflicts>,
    clause: Vec<Lit>,
    charged: usize,
}

impl Default for Gates {
    fn default() -> Self {
        let solver = Solver::new(SolverOpts::default(), Conflicts { left: 0 });
        let mut gates = Self { gates: Vec::new(), known: FxHashMap::default(), solver, clause: Vec::new(), charged: 0 };
        let on = gates.input();
        gates.require(&[on]);
        gates
    }
}

impl Gates {
    pub fn len(&self) -> usize {
        self.gates.len()
    }

    /// Pays for the gates made since the last call.
    pub fn charge(&mut self, budget: &mut Budget) {
        budget.spend((self.gates.len() - self.charged) * GATE_COST);
        self.charged = self.gates.len();
    }

    pub fn input(&mut self) -> Wire {
        self.gates.push((Gate::Input, None));
        Wire((self.gates.len() as u32 - 1) << 1)
    }

    fn make(&mut self, gate: Gate) -> Wire {
        *self.known.entry(gate).or_insert_with(|| {
            self.gates.push((gate, None));
            Wire((self.gates.len() as u32 - 1) << 1)
        })
    }

    pub fn and(&mut self, a: Wire, b: Wire) -> Wire {
        match (a.min(b), a.max(b)) {
            (Wire::ON, b) => b,
            (a, b) if a == Wire::OFF || a == !b => Wire::OFF,
            (a, b) if a == b => a,
            (a, b) => self.make(Gate::And([a, b])),
        }
    }

    pub fn or(&mut self, a: Wire, b: Wire) -> Wire {
        !self.and(!a, !b)
    }

    pub fn xor(&mut self, a: Wire, b: Wire) -> Wire {
        self.select(a.min(b), !a.max(b), a.max(b))
    }

    pub fn select(&mut self, condition: Wire, then: Wire, otherwise: Wire) -> Wire {
        match () {
            () if condition.is_inverted() => self.select(!condition, otherwise, then),
            () if condition == Wire::ON || then == otherwise => then,
            () if then == Wire::ON || then == condition => self.or(condition, otherwise),
            () if then == Wire::OFF || then == !condition => self.and(!condition, otherwise),
            () if otherwise == Wire::ON || otherwise == !condition => self.or(!condition, then),
            () if otherwise == Wire::OFF || otherwise == condition => self.and(condition, then),
            () if then.is_inverted() => !self.make(Gate::Select([condition, !then, !otherwise])),
            () => self.make(Gate::Select([condition, then, otherwise])),
        }
    }

    /// On when at least two inputs are: the carry of an adder.
    pub fn majority(&mut self, mut inputs: [Wire; 3]) -> Wire {
        inputs.sort_unstable();
        match inputs {
            [a, b, c] if a == b || b == c => b,
            [a, b, c] if a == !b => c,
            [a, b, c] if b == !c => a,
            [Wire::ON, b, c] => self.or(b, c),
            [Wire::OFF, b, c] => self.and(b, c),
            [a, b, c] if a.is_inverted() => !self.make(Gate::Majority([!a, !b, !c])),
            _ => self.make(Gate::Majority(inputs)),
        }
    }

    fn emitted(&self, wire: Wire) -> Option<Lit> {
        self.gates[wire.gate()].1.map(|literal| literal ^ wire.is_inverted())
    }

    fn add_clause(&mut self, wires: &[Wire]) {
        let mut clause = std::mem::take(&mut self.clause);
        clause.clear();
        clause.extend(wires.iter().filter_map(|&wire| self.emitted(wire)));
        self.solver.add_clause_reuse(&mut clause);
        self.clause = clause;
    }

    /// Hands `wire` and all that feeds it to the solver.
    pub fn emit(&mut self, wire: Wire) {
        let mut pending = vec![wire];
        while let Some(&next) = pending.last() {
            let (gate, literal) = self.gates[next.gate()];
            if literal.is_some() {
                pending.pop();
                continue;
            }
            let waiting = pending.len();
            pending.extend(gate.inputs().iter().filter(|&&input| self.emitted(input).is_none()));
            if pending.len() > waiting {
                continue;
            }
            // The solver tries a variable as true first; the negation makes wires start off.
            self.gates[next.gate()].1 = Some(Lit::new(self.solver.new_var_default(), false));
            let out = Wire(next.0 & !1);
            match gate {
                Gate::Input => {}
                Gate::And([a, b]) => {
                    self.add_clause(&[!out, a]);
                    self.add_clause(&[!out, b]);
                    self.add_clause(&[out, !a, !b]);
                }
                Gate::Select([condition, then, otherwise]) => {
                    for (chosen, input) in [(condition, then), (!condition, otherwise)] {
                        self.add_clause(&[!chosen, !input, out]);
                        self.add_clause(&[!chosen, input, !out]);
                    }
                }
                Gate::Majority([a, b, c]) => {
                    for (x, y) in [(a, b), (a, c), (b, c)] {
                        self.add_clause(&[!x, !y, out]);
                        self.add_clause(&[x, y, !out]);
                    }
                }
            }
        }
    }

    /// From now on, at least one of `wires` is on.
    pub fn require(&mut self, wires: &[Wire]) {
        wires.iter().for_each(|&wire| self.emit(wire));
        self.add_clause(wires);
    }

    /// Whether all of `assumed` can be on; `None` if the budget runs out.
    pub fn solve(&mut self, assumed: &[Wire], budget: &mut Budget) -> Option<bool> {
        assumed.iter().for_each(|&wire| self.emit(wire));
        let literals: Vec<_> = assumed.iter().filter_map(|&wire| self.emitted(wire)).collect();
        let work = |solver: &Solver<_>| solver.num_propagations() + solver.num_conflicts() * CONFLICT_COST;
        let (mut slice, mut cost_per_conflict) = (FIRST_SLICE, CONFLICT_COST);
        self.charge(budget);
        while !budget.is_spent() {
            let (before, conflicts) = (work(&self.solver), slice.min(budget.0 / cost_per_conflict + 1));
            self.solver.cb_mut().left = conflicts;
            let result = self.solver.solve_limited(&literals);
            let done = work(&self.solver) - before + u64::from(self.solver.num_vars()) + 1;
            budget.0 = budget.0.saturating_sub(done);
            if result != lbool::UNDEF {
                return Some(result == lbool::TRUE);
            }
            (slice, cost_per_conflict) = (slice * 2, done / conflicts + 1);
        }
        None
    }

    /// The wire's state in the last solution. An input that the solver has not seen is off.
    pub fn is_on(&self, wire: Wire) -> bool {
        self.emitted(wire).map_or(wire.is_inverted(), |literal| self.solver.value_lit(literal) == lbool::TRUE)
    }

    /// Whether an assumed wire is in the unsatisfiable core of the last answer.
    pub fn is_in_core(&self, wire: Wire) -> bool {
        self.emitted(wire).is_some_and(|literal| self.solver.unsat_core_contains_lit(!literal))
    }
}
