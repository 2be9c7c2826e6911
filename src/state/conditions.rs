//! What the conditions mean, as the `analysis` worker finds it, and the views of that.
//!
//! One worker answers each edit with all that is quick, and then gives values and suggestions. A second one, started
//! only for a model that needs it, takes the hard questions. Each answer is kept with the task that it is about. While
//! the next is on its way it stays on show, as long as the model has as many blocks as before.

pub mod boundaries;
pub mod clashes;
pub mod source;
pub mod space;
pub mod start;
pub mod undecided;
pub mod values;
pub mod verdicts;

use crate::workbench::Workbench;
use leptos::prelude::*;
use partwise_analysis::conditions::{Answer, Check, Edit, Inference, Outline, Task};
use partwise_kit::{Lane, memo, say, set_if_new, steady};
use partwise_message::Diagnostic;
use partwise_workers::analysis;
use partwise_workers::conditions::Request;
use serde::de::DeserializeOwned;
use std::sync::Arc;

/// The first answer about a task.
#[derive(Clone, Default, PartialEq)]
pub struct Reading {
    pub task: Arc<Task>,
    pub outline: Outline,
    pub problems: Vec<Diagnostic>,
    pub has_values: bool,
    /// Whether the signature and all conditions compile.
    pub is_sound: bool,
}

#[derive(Clone, Copy)]
pub struct Meanings {
    bench: Workbench,
    lanes: StoredValue<[Lane<analysis::Request>; 2], LocalStorage>,
    pub task: Memo<Arc<Task>>,
    pub reading: RwSignal<Reading>,
    inferred: RwSignal<(Arc<Task>, Inference)>,
    checked: RwSignal<(Arc<Task>, Vec<Option<Check>>)>,
    doubts: RwSignal<Vec<Diagnostic>>,
    /// What is wrong or doubtful in the code and the conditions.
    pub problems: Memo<Vec<Diagnostic>>,
    values: RwSignal<values::Values>,
    pub inference: Memo<Inference>,
    /// Whether the second worker may still find combinations to drop.
    pub is_inferring: RwSignal<bool>,
    /// Whether the combinations that are dropped belong to the conditions as they are now.
    pub is_settled: Memo<bool>,
}

pub fn meanings() -> Meanings {
    expect_context()
}

fn has_same_blocks(a: &Task, b: &Task) -> bool {
    let sizes = |task: &Task| task.model.characteristics.iter().map(|each| each.blocks.len()).collect::<Vec<_>>();
    sizes(a) == sizes(b)
}

impl Meanings {
    pub fn start(bench: Workbench) -> Self {
        let number = bench.chosen(|selection| selection.model);
        let task = memo(move || {
            let task = Task::new(&bench.work.read().document, number.get());
            Arc::new(if task.has_code() || task.has_conditions() { task } else { Task::default() })
        });
        let (reading, inferred) =
            (RwSignal::new(Reading::default()), RwSignal::new(<(Arc<Task>, Inference)>::default()));
        let (checked, doubts, values, is_inferring): (_, RwSignal<Vec<Diagnostic>>, _, _) = Default::default();
        let meanings = Self {
            bench,
            lanes: StoredValue::new_local([Lane::new("analysis"), Lane::new("analysis")]),
            task,
            reading,
            inferred,
            checked,
            doubts,
            problems: steady(move || [&reading.read().problems[..], &doubts.read()].concat()),
            values,
            inference: memo(move || {
                let (inferred, task) = (inferred.read(), task.read());
                if task.model.infer && has_same_blocks(&inferred.0, &task) {
                    inferred.1.clone()
                } else {
                    Inference::default()
                }
            }),
            is_inferring,
            is_settled: memo(move || {
                let (reading, task) = (reading.read(), task.read());
                !task.has_conditions() || !task.has_code() || (reading.task == *task && reading.is_sound)
            }),
        };
        Effect::new(move |last_place: Option<(u64, usize)>| {
            let (task, place) = (task.get(), (bench.opened.get(), number.get()));
            untrack(|| meanings.examine(task, last_place != Some(place)));
            place
        });
        Effect::new(move |last: Option<Option<_>>| meanings.keep_function(last.flatten()));
        meanings
    }

    /// A source of one method needs no `function`. When it gains another, the document is told which it was about.
    /// Takes and gives the name of that method, with the opening of the document that it was found in.
    fn keep_function(self, last: Option<(u64, String)>) -> Option<(u64, String)> {
        let (reading, opened) = (self.reading.get(), self.bench.opened.get_untracked());
        let last = last.filter(|(place, _)| *place == opened);
        if let Some(name) = reading.outline.head.rsplit(' ').next().filter(|name| !name.is_empty()) {
            return reading.task.model.function.trim().is_empty().then(|| (opened, name.into()));
        } else if !reading.problems.iter().any(|problem| problem.message.code == "meaning.no-function") {
            return last;
        }
        let is_same = |method: &&String| last.as_ref().is_some_and(|(_, name)| method.rsplit('.').next() == Some(name));
        match reading.outline.methods.iter().find(is_same) {
            Some(method) => self.bench.edit("source", |document| document.function.clone_from(method)),
            None => return last,
        }
        None
    }

    fn examine(self, task: Arc<Task>, is_elsewhere: bool) {
        self.lanes.read_value().iter().for_each(|lane| lane.cancel("examine"));
        set_if_new(self.is_inferring, false);
        let is_empty = *task == Task::default();
        if is_elsewhere || is_empty {
            self.reading.set(Reading::default());
            self.inferred.set(Default::default());
            self.checked.set(Default::default());
            self.doubts.set(Vec::new());
            self.values.set(Default::default());
        }
        if !is_empty {
            self.ask("examine", Request::Examine(Task::clone(&task)), move |answer| self.hear(&task, answer));
        }
    }

    fn hear(self, task: &Arc<Task>, answer: Result<Answer, Diagnostic>) {
        match answer {
            Ok(Answer::Compiled { outline, problems, is_sound, has_values, inference }) => {
                // While a condition is being typed, the last good findings stay.
                if is_sound {
                    match has_same_blocks(&self.inferred.read_untracked().0, task) {
                        true => self.outdate_values(),
                        false => self.values.set(Default::default()),
                    }
                    self.inferred.set((task.clone(), inference));
                }
                self.reading.set(Reading { task: task.clone(), outline, problems, has_values, is_sound });
            }
            Ok(Answer::Checked(checks)) => self.checked.set((task.clone(), checks)),
            Ok(Answer::Doubts(doubts)) => self.doubts.set(doubts),
            Ok(Answer::Unfinished { infers, columns }) => {
                let (task, request) = (task.clone(), Request::Deepen { task: Task::clone(task), infers, columns });
                self.is_inferring.set(infers);
                let request = analysis::Request::Conditions(Box::new(request));
                self.lanes.read_value()[1].ask("examine", &request, move |answer| self.hear(&task, answer));
            }
            Ok(Answer::Inferred(inference)) => {
                self.inferred.set((task.clone(), inference));
                self.is_inferring.set(false);
            }
            Ok(Answer::Rechecked(column, check)) => {
                self.checked.write().1.get_mut(column).into_iter().for_each(|known| known.clone_from(&check));
            }
            Err(problem) => {
                self.is_inferring.set(false);
                self.bench.complain(&problem);
            }
        }
    }

    /// Asks the worker for quick answers. A newer question on the same topic cancels this one.
    pub fn ask<T: DeserializeOwned>(
        self,
        topic: &'static str,
        request: Request,
        heard: impl Fn(Result<T, Diagnostic>) + 'static,
    ) {
        self.lanes.read_value()[0].ask(topic, &analysis::Request::Conditions(Box::new(request)), heard);
    }

    pub fn check(self, column: usize) -> Option<Check> {
        let checked = self.checked.read();
        has_same_blocks(&checked.0, &self.task.read()).then(|| checked.1.get(column).cloned().flatten()).flatten()
    }

    /// Makes an edit that was proposed for `task`, unless the model has changed since.
    fn apply(self, task: &Task, edit: &Edit) {
        if **self.task.read_untracked() == *task {
            self.bench.edit_model("", |model| edit.apply(model, &say));
        }
    }
}
