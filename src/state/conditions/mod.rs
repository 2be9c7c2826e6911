//! What the `analysis` worker finds out about the selected model's Java conditions and ranges.
//!
//! One worker answers each edit with all that is quick, and then gives values and suggestions. A second one, started
//! only for a model that needs it, takes the hard questions. Each answer is kept with the task that it is about. While
//! the next is on its way it stays on show, as long as the model has as many blocks as before.

mod boundaries;
mod values;

pub use values::Values;

use super::workbench::Workbench;
use super::worker_queue::WorkerQueue;
use crate::i18n::say;
use crate::reactive::{memo, set_if_new, steady};
use leptos::prelude::*;
use partwise_analysis::conditions::{
    ConditionsTask, ConditionsUpdate, Edit, FunctionOutline, Inference, PartitionCheck,
};
use partwise_message::Diagnostic;
use partwise_workers::analysis;
use partwise_workers::conditions::Request;
use serde::de::DeserializeOwned;
use std::sync::Arc;

/// The first answer about a task: what compiling its code and conditions gave.
#[derive(Clone, Default, PartialEq)]
pub struct Compiled {
    pub task: Arc<ConditionsTask>,
    pub outline: FunctionOutline,
    pub problems: Vec<Diagnostic>,
    pub has_values: bool,
    /// Whether the signature and all conditions compile.
    pub is_sound: bool,
}

#[derive(Clone, Copy)]
pub struct Conditions {
    bench: Workbench,
    quick: StoredValue<WorkerQueue<analysis::Request>, LocalStorage>,
    /// For the hard questions.
    slow: StoredValue<WorkerQueue<analysis::Request>, LocalStorage>,
    pub task: Memo<Arc<ConditionsTask>>,
    pub compiled: RwSignal<Compiled>,
    inferred: RwSignal<(Arc<ConditionsTask>, Inference)>,
    checked: RwSignal<(Arc<ConditionsTask>, Vec<Option<PartitionCheck>>)>,
    doubts: RwSignal<Vec<Diagnostic>>,
    boundaries: RwSignal<boundaries::Boundaries>,
    /// What is wrong or doubtful in the code and the conditions.
    pub problems: Memo<Vec<Diagnostic>>,
    pub values: RwSignal<Values>,
    pub inference: Memo<Inference>,
    /// Whether the second worker may still find combinations to drop.
    pub is_inferring: RwSignal<bool>,
    /// Whether the combinations that are dropped belong to the conditions as they are now.
    pub is_settled: Memo<bool>,
}

pub fn conditions() -> Conditions {
    expect_context()
}

fn has_same_blocks(a: &ConditionsTask, b: &ConditionsTask) -> bool {
    let sizes =
        |task: &ConditionsTask| task.model.characteristics.iter().map(|each| each.blocks.len()).collect::<Vec<_>>();
    sizes(a) == sizes(b)
}

impl Conditions {
    pub fn start(bench: Workbench) -> Self {
        let number = bench.chosen(|selection| selection.model);
        let task = memo(move || {
            let task = ConditionsTask::new(&bench.work.read().document, number.get());
            Arc::new(if task.has_code() || task.has_conditions() || task.has_ranges() {
                task
            } else {
                ConditionsTask::default()
            })
        });
        let (compiled, inferred) =
            (RwSignal::new(Compiled::default()), RwSignal::new(<(Arc<ConditionsTask>, Inference)>::default()));
        let (checked, doubts, values, is_inferring): (_, RwSignal<Vec<Diagnostic>>, _, _) = Default::default();
        let conditions = Self {
            bench,
            quick: StoredValue::new_local(WorkerQueue::new("analysis")),
            slow: StoredValue::new_local(WorkerQueue::new("analysis")),
            task,
            compiled,
            inferred,
            checked,
            doubts,
            boundaries: RwSignal::new(None),
            problems: steady(move || [&compiled.read().problems[..], &doubts.read()].concat()),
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
                let (compiled, task) = (compiled.read(), task.read());
                !task.has_conditions() || !task.has_code() || (compiled.task == *task && compiled.is_sound)
            }),
        };
        Effect::new(move |last_place: Option<(u64, usize)>| {
            let (task, place) = (task.get(), (bench.opened.get(), number.get()));
            untrack(|| conditions.examine(task, last_place != Some(place)));
            place
        });
        conditions.follow_boundaries();
        Effect::new(move |last: Option<Option<_>>| conditions.keep_function(last.flatten()));
        conditions
    }

    /// A source with one method needs no `function`. When it gains a second one, this sets `function` to the first, so
    /// that the model stays about it. `last` and the result are that method's name, with the `opened` count of its
    /// document.
    fn keep_function(self, last: Option<(u64, String)>) -> Option<(u64, String)> {
        let (compiled, opened) = (self.compiled.get(), self.bench.opened.get_untracked());
        let last = last.filter(|(place, _)| *place == opened);
        if let Some(name) = Some(compiled.outline.name.as_str()).filter(|name| !name.is_empty()) {
            return compiled.task.model.function.trim().is_empty().then(|| (opened, name.into()));
        } else if !compiled.problems.iter().any(|problem| problem.message.code == "meaning.no-function") {
            return last;
        }
        let is_same = |method: &&String| last.as_ref().is_some_and(|(_, name)| method.rsplit('.').next() == Some(name));
        match compiled.outline.methods.iter().find(is_same) {
            Some(method) => self.bench.edit("source", |document| document.function.clone_from(method)),
            None => return last,
        }
        None
    }

    fn examine(self, task: Arc<ConditionsTask>, is_elsewhere: bool) {
        [self.quick, self.slow].iter().for_each(|queue| queue.read_value().cancel("examine"));
        set_if_new(self.is_inferring, false);
        let is_empty = *task == ConditionsTask::default();
        if is_elsewhere || is_empty {
            self.compiled.set(Compiled::default());
            self.inferred.set(Default::default());
            self.checked.set(Default::default());
            self.doubts.set(Vec::new());
            self.values.set(Default::default());
        }
        if !is_empty {
            // The table waits for what Java conditions rule out, but not for the verdicts on ranges.
            let ask = if task.has_code() { WorkerQueue::ask } else { WorkerQueue::ask_after_frame };
            let request = analysis::Request::Conditions(Box::new(Request::Examine(ConditionsTask::clone(&task))));
            ask(&self.quick.read_value(), "examine", &request, move |answer| self.receive(&task, answer));
        }
    }

    fn receive(self, task: &Arc<ConditionsTask>, answer: Result<ConditionsUpdate, Diagnostic>) {
        match answer {
            Ok(ConditionsUpdate::Compiled { outline, problems, is_sound, has_values, inference }) => {
                // While a condition is being typed, the last good findings stay.
                if is_sound {
                    match has_same_blocks(&self.inferred.read_untracked().0, task) {
                        true => self.outdate_all_values(),
                        false => self.values.set(Default::default()),
                    }
                    self.inferred.set((task.clone(), inference));
                }
                self.compiled.set(Compiled { task: task.clone(), outline, problems, has_values, is_sound });
            }
            Ok(ConditionsUpdate::Checked(checks)) => self.checked.set((task.clone(), checks)),
            Ok(ConditionsUpdate::Doubts(doubts)) => self.doubts.set(doubts),
            Ok(ConditionsUpdate::Unfinished { infers, columns }) => {
                let (task, request) =
                    (task.clone(), Request::Deepen { task: ConditionsTask::clone(task), infers, columns });
                self.is_inferring.set(infers);
                let request = analysis::Request::Conditions(Box::new(request));
                self.slow.read_value().ask("examine", &request, move |answer| self.receive(&task, answer));
            }
            Ok(ConditionsUpdate::Inferred(inference)) => {
                self.inferred.set((task.clone(), inference));
                self.is_inferring.set(false);
            }
            Ok(ConditionsUpdate::Rechecked(column, check)) => {
                self.checked.write().1.get_mut(column).into_iter().for_each(|known| known.clone_from(&check));
            }
            Err(problem) => {
                self.is_inferring.set(false);
                self.bench.show_error(&problem);
            }
        }
    }

    /// Asks the worker for quick answers. A newer question on the same topic cancels this one.
    pub fn ask<T: DeserializeOwned>(
        self,
        topic: &'static str,
        request: Request,
        on_answer: impl Fn(Result<T, Diagnostic>) + 'static,
    ) {
        self.quick.read_value().ask(topic, &analysis::Request::Conditions(Box::new(request)), on_answer);
    }

    pub fn check(self, column: usize) -> Option<PartitionCheck> {
        let checked = self.checked.read();
        has_same_blocks(&checked.0, &self.task.read()).then(|| checked.1.get(column).cloned().flatten()).flatten()
    }

    /// Asks for an edit and makes it.
    pub fn propose(self, request: impl FnOnce(ConditionsTask) -> Request) {
        let task = self.task.get_untracked();
        self.ask(
            "propose",
            request(ConditionsTask::clone(&task)),
            move |answer: Result<Result<Edit, Diagnostic>, _>| match answer.flatten() {
                Ok(edit) => self.apply(&task, &edit),
                Err(problem) => self.bench.show_error(&problem),
            },
        );
    }

    /// Makes an edit that a [`Check`] offers.
    pub fn repair(self, edit: &Edit) {
        let task = self.checked.read_untracked().0.clone();
        self.apply(&task, edit);
    }

    /// Makes an edit that was proposed for `task`, unless the model has changed since.
    pub fn apply(self, task: &ConditionsTask, edit: &Edit) {
        if **self.task.read_untracked() == *task {
            self.bench.edit_model("", |model| edit.apply(model, &say));
        }
    }
}
