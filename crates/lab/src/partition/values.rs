//! An input for a row: the user's values where they fit, and small ones for the rest.

use super::{Analysis, Cell, Given, Judge, Measure, inside};
use crate::{
    logic::Budget,
    solver::{Finding, Scope, Solver},
};
use partwise_java::{Datum, MethodId};

/// Solvers for this many choices of the user's values are kept.
const MOST_PINNED: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct RowInput {
    pub values: Vec<Datum>,
    /// For each input, the user's expression if the value is theirs.
    pub given: Vec<Option<MethodId>>,
}

impl Analysis {
    /// The result depends on the row's blocks alone. With `at_boundary`, numbers and lengths are moved to an edge.
    pub fn input_for(&mut self, row: &[Cell], at_boundary: bool, budget: &mut Budget) -> Finding<RowInput> {
        let domain = self.domain.clone();
        let mut wanted = inside(row);
        let mut values = self.find(&wanted, budget);
        if matches!(values, Finding::None(..)) {
            return values.map(|values| RowInput { values, given: Vec::new() });
        }
        // Where blocks overlap, an input that is in this row only says more.
        if let Finding::Found(first) = &values {
            let mut judge = Judge::new(&domain);
            let others = row
                .iter()
                .filter(|&&cell| !domain.is_label(cell))
                .flat_map(|&cell| domain.meaningful(cell.0).filter(move |&other| other != cell));
            let others: Vec<_> = others.map(|cell| (cell, false)).collect();
            if !judge.accepts(&others, first) {
                let alone = [&wanted[..], &others].concat();
                if let found @ Finding::Found(_) = self.find(&alone, budget) {
                    values = found;
                }
            }
        }
        let mut pins = vec![None; domain.inputs.len()];
        for preferred in row.iter().filter_map(|cell| domain.given.get(cell)) {
            let mut more = pins.clone();
            preferred.iter().for_each(|given| _ = more[given.input].get_or_insert(given));
            if let found @ Finding::Found(_) = self.find_pinned(&wanted, &more, budget) {
                (values, pins) = (found, more);
            }
        }
        wanted.retain(|&(cell, _)| !domain.is_label(cell));
        values.map(|mut values| {
            let movable = domain.measures().into_iter().filter(|measure| at_boundary && pins[measure.input].is_none());
            movable.for_each(|measure| move_to_edge(&mut Judge::new(&domain), &wanted, &measure, &mut values));
            RowInput { values, given: pins.iter().map(|pin| pin.map(|given| given.expression)).collect() }
        })
    }

    /// Whether no input of the block has the values that the user gave it.
    pub fn values_leave(&mut self, cell: Cell, budget: &mut Budget) -> bool {
        let domain = self.domain.clone();
        let mut pins = vec![None; domain.inputs.len()];
        domain.given.get(&cell).into_iter().flatten().for_each(|given| pins[given.input] = Some(given));
        matches!(self.find_pinned(&inside(&[cell]), &pins, budget), Finding::None(..))
    }

    fn find_pinned(&mut self, wanted: &[(Cell, bool)], pins: &[Option<&Given>], budget: &mut Budget) -> Finding {
        let domain = &*self.domain;
        if let Some(values) = pins.iter().map(|pin| Some(pin.as_ref()?.value.clone())).collect::<Option<Vec<_>>>() {
            let fits = Judge::new(domain).accepts(wanted, &values);
            return if fits { Finding::Found(values) } else { Finding::None(Scope::All, Vec::new()) };
        }
        if self.pinned.len() >= MOST_PINNED {
            self.pinned.clear();
        }
        let key = pins.iter().map(|pin| pin.map(|given| given.expression)).collect();
        let solver = self.pinned.entry(key).or_insert_with(|| {
            let fixed = pins.iter().map(|pin| pin.map(|given| (given.expression, given.value.clone())));
            Solver::new(domain.program.clone(), domain.types()).with_fixed(fixed.collect())
        });
        domain.find(solver, wanted, budget)
    }
}

/// Moves an input to the row's upper edge along a measure or, if there is none, to its lower edge.
fn move_to_edge(judge: &mut Judge, wanted: &[(Cell, bool)], measure: &Measure, input: &mut Vec<Datum>) {
    let edge = judge.edges(wanted, measure, input).next();
    if let Some([inside, _]) = edge {
        *input = measure.moved(input, inside);
    }
}
