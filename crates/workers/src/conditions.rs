//! What the page asks about a model's meaning. Each request carries its task, and the last one is kept compiled.

use super::{Budget, Check, Inference, Meaning, Outline, QUICK, RowValues, THOROUGH, Task};
use crate::{Cell, Listener, Plan, Table, board::export, holds_any, plan::first_error};
use partwise_document::{LabelStyle, table::Format};
use partwise_java::Program;
use partwise_message::Diagnostic;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// All that is quick. Answered by [`Answer`]s.
    Examine(Task),
    /// Inference and some characteristics again, with all the work that they need. Answered by [`Answer`]s.
    Deepen {
        task: Task,
        infers: bool,
        columns: Vec<usize>,
    },
    /// These rows, or else all combinations, with a column for each input. Answered by `Result<String, Diagnostic>`.
    Export {
        task: Task,
        inferred: Vec<Vec<Cell>>,
        undecided: Vec<Vec<Cell>>,
        rows: Option<Table>,
        format: Format,
        labels: LabelStyle,
        at_boundary: bool,
    },
    /// Answered by `Vec<TriedRow>`, once for the rows that are quick and then for each of the others.
    Values {
        task: Task,
        rows: Table,
        at_boundary: bool,
    },
    /// Answered by `Vec<BoundaryTable>`.
    Boundaries(Task),
    /// Answered by `Result<Edit, Diagnostic>`, as the next two are.
    Suggest(Task),
    /// A text for each input, to show that some blocks have an input in common.
    Witness {
        task: Task,
        cells: Vec<Cell>,
        texts: Vec<String>,
    },
    Split {
        task: Task,
        cell: Cell,
        measure: String,
        value: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    /// `is_sound` says that the signature and all conditions compile; otherwise nothing is inferred.
    Compiled {
        outline: Outline,
        problems: Vec<Diagnostic>,
        is_sound: bool,
        has_values: bool,
        inference: Inference,
    },
    /// For each characteristic; `None` for one of mere labels.
    Checked(Vec<Option<Check>>),
    /// What is worth a [`Request::Deepen`].
    Unfinished {
        infers: bool,
        columns: Vec<usize>,
    },
    /// Warnings about the assumption, values and rules.
    Doubts(Vec<Diagnostic>),
    Inferred(Inference),
    Rechecked(usize, Option<Check>),
}

#[derive(Default)]
pub struct Session {
    source: Option<(String, Program)>,
    last: Option<(Task, Meaning)>,
}

impl Session {
    pub fn meaning(&mut self, task: &Task) -> &mut Meaning {
        self.last.take_if(|(known, _)| known != task);
        let source = &mut self.source;
        let compile = || {
            source.take_if(|(text, _)| *text != task.source);
            let program = task
                .has_code()
                .then(|| source.get_or_insert_with(|| (task.source.clone(), Program::compile(&task.source))).1.clone());
            (task.clone(), Meaning::with_source(task, program))
        };
        &mut self.last.get_or_insert_with(compile).1
    }

    pub fn serve(&mut self, request: Request, listener: &mut impl Listener) {
        match request {
            Request::Examine(task) => self.meaning(&task).examine(&mut |answer| listener.hear(answer)),
            Request::Deepen { task, infers, columns } => {
                let meaning = self.meaning(&task);
                if infers {
                    listener.hear(Answer::Inferred(meaning.infer(THOROUGH)));
                }
                for column in columns {
                    let check = meaning.check(column, THOROUGH).map(|check| Check { is_unfinished: false, ..check });
                    listener.hear(Answer::Rechecked(column, check));
                }
            }
            Request::Export { task, inferred, undecided, rows, format, labels, at_boundary } => {
                let meaning = self.meaning(&task);
                let names: Vec<_> =
                    meaning.domain().iter().flat_map(|domain| &domain.inputs).map(|input| input.name.clone()).collect();
                let cells = &mut |row: &[u16]| match (!holds_any(&undecided, row))
                    .then(|| meaning.values(row, at_boundary, THOROUGH))
                {
                    Some(RowValues::Found { java, .. }) => java,
                    _ => vec![String::new(); names.len()],
                };
                let plan = Plan::new(task.model, &inferred).map_err(first_error);
                listener.hear(plan.and_then(|plan| export(&plan, rows, format, labels, (&names, cells))));
            }
            Request::Values { task, rows, at_boundary } => {
                let meaning = self.meaning(&task);
                let quick = rows.rows().map(|row| meaning.try_row(row, at_boundary, QUICK));
                let (hard, quick): (Vec<_>, Vec<_>) =
                    quick.partition(|tried| matches!(tried.values, RowValues::Undecided(_)));
                listener.hear(quick);
                for tried in hard {
                    listener.hear(vec![meaning.try_row(&tried.row, at_boundary, THOROUGH)]);
                }
            }
            Request::Boundaries(task) => {
                let (meaning, columns) = (self.meaning(&task), 0..task.model.characteristics.len());
                listener.hear(columns.flat_map(|column| meaning.boundaries(column, QUICK)).collect::<Vec<_>>());
            }
            Request::Suggest(task) => listener.hear(self.meaning(&task).suggest(&task, QUICK)),
            Request::Witness { task, cells, texts } => {
                listener.hear(self.meaning(&task).witness(&task, &cells, &texts, THOROUGH))
            }
            Request::Split { task, cell, measure, value } => {
                listener.hear(self.meaning(&task).split(&task, cell, &measure, &value, QUICK));
            }
        }
    }
}

impl Meaning {
    /// Every stage at its quick budget, in the order in which the page needs them.
    pub fn examine(&mut self, hear: &mut dyn FnMut(Answer)) {
        let (outline, problems) = (self.outline.clone(), [&self.problems[..], &self.source_problems].concat());
        let (is_sound, has_values) = (!self.problems.iter().any(Diagnostic::is_error), self.has_values());
        let mut inference = if is_sound { self.infer(QUICK) } else { Inference::default() };
        // Nothing is called undecided before it has had all effort.
        inference.is_complete &= std::mem::take(&mut inference.undecided).is_empty();
        let infers = is_sound && has_values && self.model.infer && !inference.is_complete;
        hear(Answer::Compiled { outline, problems, is_sound, has_values, inference });
        let checks: Vec<_> = (0..self.model.characteristics.len()).map(|column| self.check(column, QUICK)).collect();
        let is_unfinished = |&column: &usize| checks[column].as_ref().is_some_and(|check| check.is_unfinished);
        let columns: Vec<_> = (0..checks.len()).filter(is_unfinished).collect();
        hear(Answer::Checked(checks));
        if infers || !columns.is_empty() {
            hear(Answer::Unfinished { infers, columns });
        }
        hear(Answer::Doubts([self.doubts(QUICK), self.forbidden_inputs(Budget(QUICK.0 * 4))].concat()));
    }
}
