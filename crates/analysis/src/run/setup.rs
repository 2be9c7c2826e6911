//! What is run: the compiled source, its function, and an input for each row of the suite.

use crate::conditions::{Conditions, Domain, QUICK, RowValues, THOROUGH};
use crate::testcase::{Call, Caller, key};
use crate::unit::{Requirements, SuiteBudget, TestSource};
use partwise_combinatorics::Table;
use partwise_document::Document;
use partwise_java::{Datum, MethodId, Program};
use partwise_message::{Diagnostic, Field, msg};
use partwise_suites::BoundaryTest;
use std::rc::Rc;

/// The most rows and typed calls in one run.
pub const MOST_TESTS: usize = 10_000;
/// What the JUnit tests of one answer may take.
const MOST_MARKED_STEPS: u64 = 30_000_000;
const MOST_MARKED_TESTS: usize = 2_000;
/// The most rows whose input is searched for at length.
const MOST_HARD_ROWS: usize = 20;

#[derive(Clone)]
pub struct Row {
    pub blocks: Vec<u16>,
    /// The ways to write its call, the most readable first. None if the row has no input, or none was found.
    pub calls: Vec<Call>,
    pub input: Vec<Datum>,
    /// The boundary value that it is there for, as `age = 17`.
    pub boundary: Option<String>,
}

#[derive(Clone)]
pub struct Setup {
    pub(super) program: Program,
    /// JUnit tests need none.
    pub(super) function: Option<MethodId>,
    pub(super) tests: TestSource,
    /// What JUnit tests are held to.
    pub(super) requirements: Option<Rc<Requirements>>,
    /// What the JUnit tests may take together.
    pub budget: SuiteBudget,
    pub(super) is_marking: bool,
    /// None unless the model's blocks say something about inputs.
    pub(super) domain: Option<Rc<Domain>>,
    pub(super) rows: Vec<Row>,
    pub(super) warnings: Vec<Diagnostic>,
}

impl Setup {
    /// For the document's JUnit classes alone. `program` is its source.
    pub fn of_junit(program: Program) -> Setup {
        let (function, requirements, budget, is_marking, domain, rows, warnings) = Default::default();
        Setup { program, function, tests: TestSource::Junit, requirements, budget, is_marking, domain, rows, warnings }
    }

    /// Has the JUnit classes run too, if they do not yet.
    pub fn with_junit(self) -> Setup {
        Setup { tests: if self.tests == TestSource::Model { TestSource::Both } else { self.tests }, ..self }
    }

    /// Has the calls that the JUnit tests make sorted into blocks, and judged by a criterion.
    pub fn held_to(self, requirements: Rc<Requirements>) -> Setup {
        let (program, function) = (requirements.program.clone(), Some(requirements.function));
        let (domain, warnings) = (Some(requirements.domain.clone()), requirements.warnings());
        let warnings = self.warnings.into_iter().chain(warnings).collect();
        Setup { program, function, domain, warnings, requirements: Some(requirements), ..self }
    }

    /// For a stranger's tests. Only those that pass count, the faulty versions are tried and no other mutant, and
    /// JUnit tests have a budget together.
    pub fn for_marking(self) -> Setup {
        let budget = SuiteBudget { steps: MOST_MARKED_STEPS, tests: MOST_MARKED_TESTS, ..self.budget };
        Setup { is_marking: true, budget, ..self }
    }

    /// Has the report say what was left out.
    pub fn noting(mut self, problem: Diagnostic) -> Setup {
        self.warnings.extend((!self.warnings.contains(&problem)).then_some(problem));
        self
    }

    /// `conditions` are those of one of the document's models, and `rows` are a suite for that model.
    pub fn new(document: &Document, conditions: &mut Conditions, rows: Option<&Table>) -> Result<Setup, Diagnostic> {
        Setup::with_values(document, conditions, rows, &[], false)
    }

    /// The same, with typical values or with those at the edges of their blocks. The rows of the boundary suite have
    /// the inputs of its `boundaries`.
    pub fn with_values(
        document: &Document,
        conditions: &mut Conditions,
        rows: Option<&Table>,
        boundaries: &[BoundaryTest],
        at_boundary: bool,
    ) -> Result<Setup, Diagnostic> {
        let unnamed = |message| Diagnostic::error(message).hint(msg!("run.no-source-hint")).in_field(Field::Function);
        if document.source.trim().is_empty() {
            return Err(unnamed(msg!("run.no-source")));
        }
        let mut errors =
            conditions.problems.iter().chain(&conditions.source_problems).filter(|problem| problem.is_error());
        if let Some(error) = errors.next() {
            return Err(error.clone());
        }
        let (Some(function), Some(domain)) = (conditions.function, conditions.domain()) else {
            return Err(unnamed(msg!("run.no-function")));
        };
        let (program, has_values) = ((*domain.program).clone(), conditions.has_values());
        let domain = conditions.finder().filter(|_| has_values).map(|finder| finder.domain().clone());
        let mut setup =
            Setup { function: Some(function), domain, tests: TestSource::Model, ..Setup::of_junit(program) };
        if rows.is_some() && !has_values {
            setup.warnings.push(Diagnostic::warning(msg!("run.labels-only")).in_field(Field::Model));
        }
        let rows = rows.filter(|_| has_values);
        if rows.map_or(0, Table::len) + document.calls.len() > MOST_TESTS {
            let error = Diagnostic::error(msg!("run.too-many-tests", count = MOST_TESTS));
            return Err(error.hint(msg!("run.too-many-tests-hint")).in_field(Field::Model));
        }
        let own: Vec<_> = boundaries.iter().map(|test| conditions.boundary_values(&mut setup.program, test)).collect();
        let (program, mut own) = (setup.program.clone(), own.into_iter());
        let caller = Caller::new(&program, function);
        let mut hard_rows = 0..MOST_HARD_ROWS;
        for (number, row) in rows.iter().flat_map(|table| table.rows()).enumerate() {
            let values = own.next().flatten().unwrap_or_else(|| match conditions.values(row, at_boundary, QUICK) {
                RowValues::Undecided(_) if hard_rows.next().is_some() => conditions.values(row, at_boundary, THOROUGH),
                values => values,
            });
            let (calls, input) = match values {
                RowValues::Found { data, call, .. } => {
                    let own = caller.write(&data);
                    let other = call.filter(|text| own.iter().all(|own| key(&own.code) != key(text)));
                    (other.map_or(own, |text| vec![Call::typed(&text)]), data)
                }
                _ => Default::default(),
            };
            let boundary = boundaries.get(number).map(BoundaryTest::key);
            setup.rows.push(Row { blocks: row.to_vec(), calls, input, boundary });
        }
        Ok(setup)
    }
}
