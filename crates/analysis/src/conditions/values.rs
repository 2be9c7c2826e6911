//! Values for rows.

use super::{Budget, Conditions, Domain, Finding, Inference, Undecided, named, typed};
use crate::testcase::{Caller, outcome_summary};
use partwise_combinatorics::{Cell, FREE};
use partwise_java::{Datum, Machine, MethodId, Outcome, Program, Shape};
use partwise_message::{Message, msg};
use partwise_suites::BoundaryTest;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RowValues {
    /// For each input, its value as Java and as data. The interpreter has confirmed every block of the row. `call` is
    /// the document's text for it, if it has an expected result.
    Found {
        java: Vec<String>,
        data: Vec<Datum>,
        call: Option<String>,
    },
    /// No input is in all of these blocks of the row.
    Infeasible(Vec<Cell>),
    Undecided(Undecided),
}

/// A row as the page's table shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TriedRow {
    pub row: Vec<u16>,
    pub values: RowValues,
    /// The calls that build its objects and then call the function, if it needs any.
    pub calls: Option<String>,
    /// What the function makes of the values, if it can run and ends soon.
    pub result: Option<Message>,
}

/// The steps that a row's result may take. Longer runs are for the view that runs the tests.
const STEPS_FOR_RESULT: u64 = 200_000;

/// The blocks of a row that may have free cells.
fn cells(row: &[u16]) -> Vec<Cell> {
    row.iter().copied().enumerate().filter(|&(_, block)| block != FREE).collect()
}

impl Conditions {
    /// Whether rows have values: there are inputs, and some block says something about them.
    pub fn has_values(&self) -> bool {
        self.domain().is_some_and(|domain| {
            !domain.given.is_empty()
                || (0..domain.characteristics.len()).any(|column| domain.meaningful(column).next().is_some())
        })
    }

    /// Values depend on the row's own blocks alone. It may have [`FREE`] cells.
    pub fn values(&mut self, row: &[u16], at_boundary: bool, budget: Budget) -> RowValues {
        let mut cells = cells(row);
        let Some(finder) = &mut self.finder else { return RowValues::Undecided(Undecided { cells, bound: None }) };
        if let Some(held) = self.undecided.iter().find(|each| each.cells.iter().all(|cell| cells.contains(cell))) {
            return RowValues::Undecided(held.clone());
        }
        let domain = finder.domain().clone();
        cells = domain.cells_with_values(row);
        match finder.input_for(&cells, at_boundary, &mut budget.clone()) {
            Finding::Found(input) => {
                let texts = named(&domain, &input.values).into_iter().zip(&input.given);
                let java = texts.map(|((_, made), given)| {
                    given.map_or(made, |given| domain.program.method(given).text.trim().into())
                });
                RowValues::Found { java: java.collect(), data: input.values, call: input.call }
            }
            Finding::Impossible(_) => {
                cells.retain(|&cell| !domain.is_label(cell));
                RowValues::Infeasible(finder.infer_in(&cells, &mut budget.clone()).infeasible.pop().unwrap_or(cells))
            }
            Finding::Undecided(bound) => {
                cells.retain(|&cell| !domain.is_label(cell));
                RowValues::Undecided(Undecided { cells, bound })
            }
        }
    }

    /// The input of a boundary test, if it has one of its own. `program` is a copy of the domain's, which it may need.
    pub fn boundary_values(&self, program: &mut Program, test: &BoundaryTest) -> Option<RowValues> {
        let domain = self.domain().filter(|_| !test.input.is_empty())?;
        let context = self.function.map(|function| program.method(function).class);
        let data = domain.inputs.iter().zip(&test.input).map(|(input, text)| {
            let expression = program.add_expression(text, &[], Some(&input.ty), context).ok()?;
            typed::value(program, expression, &input.ty).ok()
        });
        let data = data.collect::<Option<Vec<_>>>().filter(|data| data.len() == domain.inputs.len());
        Some(data.map_or(RowValues::Undecided(Undecided { cells: Vec::new(), bound: None }), |data| {
            let mut same = domain.known.iter().filter(|known| known.input == data);
            RowValues::Found {
                call: same.find_map(|known| known.expected_call.clone()),
                java: test.input.clone(),
                data,
            }
        }))
    }

    /// Adds the condition that an input has the number or the length of a boundary test to a copy of the program.
    pub fn boundary_condition(&self, program: &mut Program, test: &BoundaryTest) -> Option<MethodId> {
        let BoundaryTest { measure, value, input: own, .. } = test;
        let domain = self.domain().filter(|_| !measure.is_empty())?;
        let code = match domain.inputs.iter().position(|input| input.name == *measure) {
            Some(at) if matches!(program.shape(&domain.inputs[at].ty), Shape::Object(_)) => {
                format!("{measure}.compareTo({}) == 0", own.get(at)?)
            }
            Some(at) => format!("{measure} == {}", own.get(at)?),
            None => format!("{measure} == {value}"),
        };
        let context = self.function.map(|function| program.method(function).class);
        program.add_condition(&code, &domain.inputs, context).ok()
    }

    pub fn try_row(&mut self, row: &[u16], at_boundary: bool, budget: Budget) -> TriedRow {
        let values = self.values(row, at_boundary, budget);
        self.tried(self.domain().map(|domain| &*domain.program), row, values)
    }

    /// The same for a row of the boundary suite.
    pub fn try_boundary(&mut self, row: &[u16], test: &BoundaryTest, budget: Budget) -> TriedRow {
        let mut program = self.domain().map(|domain| Program::clone(&domain.program));
        match program.as_mut().and_then(|program| self.boundary_values(program, test)) {
            Some(values) => self.tried(program.as_ref(), row, values),
            None => self.try_row(row, false, budget),
        }
    }

    fn tried(&self, program: Option<&Program>, row: &[u16], values: RowValues) -> TriedRow {
        let mut tried = TriedRow { row: row.to_vec(), values, calls: None, result: None };
        if let (RowValues::Found { data, .. }, Some((program, function))) = (&tried.values, program.zip(self.function))
        {
            let (caller, mut machine) = (Caller::new(program, function), Machine::new(program));
            tried.calls =
                caller.write(data).into_iter().next().map(|call| call.brief).filter(|brief| !brief.is_empty());
            machine.budget.steps = STEPS_FOR_RESULT;
            tried.result = match machine.run(function, data) {
                Outcome::DidNotFinish(_) | Outcome::Unsupported(_) => None,
                outcome => Some(outcome_summary(program, outcome, &program.method(function).result)),
            };
            let state = (self.domain().is_some_and(Domain::has_receiver) && caller.sees_effects())
                .then(|| caller.state_after(&mut machine, data))
                .flatten();
            tried.result = tried.result.map(|result| {
                state.map_or(result.clone(), |state| msg!("meaning.leaves", result = result, state = state))
            });
        }
        tried
    }

    /// What keeps a row from having an input, for the models that are too large for [`Conditions::infer`] to see all
    /// of.
    pub fn infer_in(&mut self, row: &[u16], budget: &mut Budget) -> Inference {
        let Some(finder) = self.finder.as_mut().filter(|_| self.model.infer) else { return Inference::default() };
        let mut cells = cells(row);
        cells.retain(|&cell| !finder.domain().is_label(cell));
        finder.infer_in(&cells, budget)
    }
}
