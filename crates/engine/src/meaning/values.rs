//! Values for rows.

use super::{Budget, Clash, Finding, Meaning, named};
use crate::{Cell, FREE, random::described};
use partwise_java::{Datum, Machine, Outcome};
use partwise_message::Message;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RowValues {
    /// For each input, its value as Java and as data. The interpreter has confirmed every block of the row.
    Found { java: Vec<String>, data: Vec<Datum> },
    /// No input is in all of these blocks of the row.
    Infeasible(Clash),
    /// None was found, but there may be one.
    Unknown,
}

/// A row as the page's table shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TriedRow {
    pub row: Vec<u16>,
    pub values: RowValues,
    /// What the function makes of the values, if it can run and ends soon.
    pub result: Option<Message>,
}

/// The steps that a row's result may take. Longer runs are for the view that runs the tests.
const STEPS_FOR_RESULT: u64 = 200_000;

/// The blocks of a row that may have free cells.
fn cells(row: &[u16]) -> Vec<Cell> {
    row.iter().copied().enumerate().filter(|&(_, block)| block != FREE).collect()
}

impl Meaning {
    /// Whether rows have values: there are inputs, and some block says something about them.
    pub fn has_values(&self) -> bool {
        self.domain().is_some_and(|domain| {
            !domain.given.is_empty()
                || (0..domain.characteristics.len()).any(|column| domain.meaningful(column).next().is_some())
        })
    }

    /// Values depend on the row's own blocks alone. It may have [`FREE`] cells.
    pub fn values(&mut self, row: &[u16], at_boundary: bool, budget: Budget) -> RowValues {
        let Some(analysis) = &mut self.analysis else { return RowValues::Unknown };
        let domain = analysis.domain().clone();
        let mut cells = cells(row);
        cells.retain(|&cell| !domain.is_label(cell) || domain.given.contains_key(&cell));
        match analysis.input_for(&cells, at_boundary, &mut budget.clone()) {
            Finding::Found(input) => {
                let texts = named(&domain, &input.values).into_iter().zip(&input.given);
                let java = texts.map(|((_, made), given)| {
                    given.map_or(made, |given| domain.program.method(given).name.trim().into())
                });
                RowValues::Found { java: java.collect(), data: input.values }
            }
            Finding::None(scope, _) => {
                RowValues::Infeasible(analysis.clash_in(&cells, &mut budget.clone()).unwrap_or(Clash { cells, scope }))
            }
            Finding::Unknown => RowValues::Unknown,
        }
    }

    pub(super) fn try_row(&mut self, row: &[u16], at_boundary: bool, budget: Budget) -> TriedRow {
        let values = self.values(row, at_boundary, budget);
        let result = if let RowValues::Found { data, .. } = &values { self.result(data) } else { None };
        TriedRow { row: row.to_vec(), values, result }
    }

    fn result(&self, inputs: &[Datum]) -> Option<Message> {
        let (domain, function) = (self.domain()?, self.function?);
        let mut machine = Machine::new(&domain.program);
        machine.budget.steps = STEPS_FOR_RESULT;
        match machine.run(function, inputs) {
            Outcome::DidNotFinish(_) | Outcome::Unsupported(_) => None,
            outcome => Some(described(domain, outcome, &domain.program.method(function).result)),
        }
    }

    /// A clash in a row, for the models that are too large for [`Meaning::infer`] to see all of.
    pub fn clash_in(&mut self, row: &[u16], budget: &mut Budget) -> Option<Clash> {
        let analysis = self.analysis.as_mut().filter(|_| self.model.infer)?;
        let mut cells = cells(row);
        cells.retain(|&cell| !analysis.domain().is_label(cell));
        analysis.clash_in(&cells, budget)
    }
}
