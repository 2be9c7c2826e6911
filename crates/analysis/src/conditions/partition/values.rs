//! An input for a row: one that has an expected result, or else the user's values where they fit and plain ones for the
//! rest.

use super::{Cell, Classifier, Formula, Given, InputFinder, Quantity, is_shared};
use partwise_java::{Datum, MethodId};
use partwise_solver::logic::Budget;
use partwise_solver::{Finding, Schedule};

/// The work for looking for a better input when one has been found already.
const FOR_BETTER_INPUT: u64 = 250_000;

#[derive(Clone, Debug, PartialEq)]
pub struct RowInput {
    pub values: Vec<Datum>,
    /// For each input, the user's expression if the value is theirs.
    pub given: Vec<Option<MethodId>>,
    /// The call as the document has it, if it has an expected result.
    pub call: Option<String>,
}

impl InputFinder {
    /// With `at_boundary`, numbers and lengths are moved to an edge.
    pub fn input_for(&mut self, row: &[Cell], at_boundary: bool, budget: &mut Budget) -> Finding<RowInput> {
        let domain = self.domain.clone();
        let wanted: Vec<_> = row.iter().filter(|&&cell| !domain.is_label(cell)).map(|&cell| (cell, true)).collect();
        let (own, pins) = self.own_input(row, budget);
        let measures = at_boundary.then(|| domain.measures_for(&Vec::from_iter(wanted.iter().map(|each| each.0.0))));
        let measures: Vec<_> = measures.into_iter().flatten().filter(|measure| pins[measure.input].is_none()).collect();
        let at_edges = |mut values: Vec<Datum>| {
            measures
                .iter()
                .for_each(|measure| move_to_edge(&mut Classifier::new(&domain), &wanted, measure, &mut values));
            values
        };
        own.map(|values| {
            let (values, given) =
                (at_edges(values), pins.iter().map(|pin| pin.as_ref().map(|given| given.expression)).collect());
            let expected = || domain.known.iter().filter(|known| known.expected_call.is_some());
            let mut classifier = Classifier::new(&domain);
            let fitting = expected().filter(|known| {
                pins.iter().zip(&known.input).all(|(pin, value)| pin.as_ref().is_none_or(|pin| pin.value == *value))
                    && classifier.accepts(&wanted, &known.input)
                    && at_edges(known.input.clone()) == known.input
            });
            match expected().filter(|known| known.input == values).chain(fitting).next() {
                Some(known) => RowInput { values: known.input.clone(), given, call: known.expected_call.clone() },
                None => RowInput { values, given, call: None },
            }
        })
    }

    /// The input of a row whatever results are expected, and the user's values that it has.
    pub fn own_input(&mut self, row: &[Cell], budget: &mut Budget) -> (Finding, Vec<Option<Given>>) {
        let (domain, formula) = (self.domain.clone(), Formula::inside(row));
        let (mut pins, mut pinned) = (vec![None; domain.inputs.len()], None);
        for preferred in row.iter().filter_map(|cell| domain.given.get(cell)) {
            let mut more = pins.clone();
            preferred.iter().for_each(|given| _ = more[given.input].get_or_insert(given));
            if let Finding::Found(values) =
                budget.lend(budget.0 / 3, |budget| self.ask(&formula, &more, false, Schedule::FULL, budget))
            {
                (pinned, pins) = (Some(values), more);
            }
        }
        let cells: Vec<_> = row.iter().copied().filter(|&cell| !domain.is_label(cell)).collect();
        let own = pinned
            .map(|any| self.ask(&formula, &pins, true, Schedule::FULL, budget).found().unwrap_or(any))
            .map_or_else(|| self.by_groups(&cells, budget), Finding::Found);
        (own, pins.into_iter().map(Option::<&Given>::cloned).collect())
    }

    /// Inputs that have nothing to do with each other are looked for apart.
    fn by_groups(&mut self, cells: &[Cell], budget: &mut Budget) -> Finding {
        let (domain, mut whole) = (self.domain.clone(), None::<Vec<Datum>>);
        let groups = domain.independent(&Vec::from_iter(cells.iter().map(|cell| cell.0)));
        for (columns, inputs) in groups.iter().filter(|_| groups.len() > 1) {
            let own: Vec<_> = cells.iter().copied().filter(|cell| columns.contains(&cell.0)).collect();
            let finding = self.alone(&own, budget);
            let Finding::Found(values) = finding else { return finding };
            let whole = whole.get_or_insert_with(|| values.clone());
            inputs.iter().for_each(|&input| whole[input as usize].clone_from(&values[input as usize]));
        }
        let wanted: Vec<_> = cells.iter().map(|&cell| (cell, true)).collect();
        let whole =
            whole.filter(|whole| !whole.iter().any(is_shared) && Classifier::new(&domain).accepts(&wanted, whole));
        whole.map_or_else(|| self.alone(cells, budget), Finding::Found)
    }

    /// An input in these blocks. Where blocks overlap, one that is in no other block is preferred.
    fn alone(&mut self, cells: &[Cell], budget: &mut Budget) -> Finding {
        let domain = self.domain.clone();
        let others = cells.iter().flat_map(|&cell| domain.meaningful(cell.0).filter(move |&other| other != cell));
        let others: Vec<_> = others.map(|cell| (cell, false)).collect();
        self.find(&Formula::inside(cells), budget).map(|input| {
            if Classifier::new(&domain).accepts(&others, &input) {
                return input;
            }
            let all: Vec<_> = cells.iter().map(|&cell| (cell, true)).chain(others).collect();
            self.ask(&Formula::of(&all), &[], true, Schedule::BRIEF, &mut Budget(FOR_BETTER_INPUT))
                .found()
                .unwrap_or(input)
        })
    }

    /// Whether no input of the block has the values that the user gave it.
    pub fn values_leave(&mut self, cell: Cell, budget: &mut Budget) -> bool {
        let domain = self.domain.clone();
        domain
            .given
            .get(&cell)
            .is_some_and(|given| self.with_values(&Formula::inside(&[cell]), given, budget).is_impossible())
    }

    /// An input that has these values.
    pub fn with_values(&mut self, formula: &Formula, values: &[Given], budget: &mut Budget) -> Finding {
        self.ask(formula, &self.domain.pins(values), true, Schedule::BRIEF, budget)
    }
}

/// Moves an input to the row's upper edge along a measure or, if there is none, to its lower edge.
fn move_to_edge(classifier: &mut Classifier, wanted: &[(Cell, bool)], measure: &Quantity, input: &mut Vec<Datum>) {
    let edge = classifier.edges(wanted, measure, input).next();
    if let Some([inside, _]) = edge {
        *input = measure.moved(classifier.machine.program(), input, inside);
    }
}
