//! What the page asks about a model's conditions. Each request carries its task, and the last one is kept compiled.

use crate::ReplySink;
use partwise_analysis::conditions::{
    Conditions, ConditionsTask, ConditionsUpdate, PartitionCheck, QUICK, RowValues, THOROUGH,
};
use partwise_combinatorics::{Cell, Table};
use partwise_java::Program;
use partwise_suites::{BoundaryTest, ConstrainedModel, Export, JavaColumns, Suite, first_error, holds_any};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// All that is quick. Answered by [`ConditionsUpdate`]s.
    Examine(ConditionsTask),
    /// Inference and some characteristics again, with all the work that they need. Answered by
    /// [`ConditionsUpdate`]s.
    Deepen { task: ConditionsTask, infers: bool, columns: Vec<usize> },
    /// With a column for each input. `expected` is the document's. Answered by `Result<Vec<u8>, _>`.
    Export {
        task: ConditionsTask,
        constrained: Box<ConstrainedModel>,
        suite: Box<Suite>,
        export: Export,
        expected: Vec<(String, String)>,
    },
    /// Answered by `Vec<TriedRow>`, once for the rows that are quick and then for each of the others.
    Values { task: ConditionsTask, rows: Table, at_boundary: bool },
    /// The rows of the boundary suite with their own inputs. Answered by one `Vec<TriedRow>`, in their order.
    BoundaryValues { task: ConditionsTask, rows: Table, tests: Vec<partwise_suites::BoundaryTest> },
    /// Answered by `Vec<BoundaryTable>`.
    Boundaries(ConditionsTask),
    /// Characteristics for the inputs. Answered by `Result<Edit, Diagnostic>`, as the next two are.
    Suggest(ConditionsTask),
    /// A text for each input, to show that some blocks have an input in common.
    Witness { task: ConditionsTask, cells: Vec<Cell>, texts: Vec<String> },
    /// Splits a block at a value.
    Split { task: ConditionsTask, cell: Cell, measure: String, value: String },
}

#[derive(Default)]
pub struct Session {
    source: Option<(String, Program)>,
    last: Option<(ConditionsTask, Conditions)>,
}

impl Session {
    pub fn conditions(&mut self, task: &ConditionsTask) -> &mut Conditions {
        self.last.take_if(|(known, _)| known != task);
        let program = (self.last.is_none() && task.has_code()).then(|| self.source(&task.source));
        &mut self.last.get_or_insert_with(|| (task.clone(), Conditions::with_source(task, program))).1
    }

    pub fn source(&mut self, text: &str) -> Program {
        self.source.take_if(|(known, _)| known != text);
        self.source.get_or_insert_with(|| (text.into(), Program::compile(text))).1.clone()
    }

    pub fn serve(&mut self, request: Request, replies: &mut impl ReplySink) {
        match request {
            Request::Examine(task) => self.conditions(&task).examine(&mut |answer| replies.send(answer)),
            Request::Deepen { task, infers, columns } => {
                let conditions = self.conditions(&task);
                if infers {
                    replies.send(ConditionsUpdate::Inferred(conditions.infer(THOROUGH)));
                }
                for column in columns {
                    let check = conditions
                        .check(column, THOROUGH)
                        .map(|check| PartitionCheck { is_unfinished: false, ..check });
                    replies.send(ConditionsUpdate::Rechecked(column, check));
                }
            }
            Request::Export { task, constrained, suite, export, expected } => {
                let conditions = self.conditions(&task);
                let names = conditions.input_names();
                let cells = Box::new(|row: &[u16], boundary: Option<&BoundaryTest>| {
                    let is_decided = boundary.is_some() || !holds_any(&constrained.undecided, row);
                    let found =
                        is_decided.then(|| conditions.java_cells((row, boundary), export.at_boundary, &expected));
                    found.and_then(Result::ok).unwrap_or_default()
                });
                let plan = constrained.plan().map_err(first_error);
                replies.send(plan.and_then(|plan| export.bytes(&plan, &suite, Some(JavaColumns { names, cells }))));
            }
            Request::Values { task, rows, at_boundary } => {
                let conditions = self.conditions(&task);
                let quick = rows.rows().map(|row| conditions.try_row(row, at_boundary, QUICK));
                let (hard, quick): (Vec<_>, Vec<_>) =
                    quick.partition(|tried| matches!(tried.values, RowValues::Undecided(_)));
                replies.send(quick);
                for tried in hard {
                    replies.send(vec![conditions.try_row(&tried.row, at_boundary, THOROUGH)]);
                }
            }
            Request::BoundaryValues { task, rows, tests } => {
                let conditions = self.conditions(&task);
                let tried = rows.rows().zip(&tests).map(|(row, test)| conditions.try_boundary(row, test, THOROUGH));
                replies.send(tried.collect::<Vec<_>>());
            }
            Request::Boundaries(task) => replies.send(self.conditions(&task).boundaries(QUICK)),
            Request::Suggest(task) => replies.send(self.conditions(&task).suggest(&task, QUICK)),
            Request::Witness { task, cells, texts } => {
                replies.send(self.conditions(&task).witness(&task, &cells, &texts, THOROUGH))
            }
            Request::Split { task, cell, measure, value } => {
                replies.send(self.conditions(&task).split(&task, cell, &measure, &value, QUICK));
            }
        }
    }
}
