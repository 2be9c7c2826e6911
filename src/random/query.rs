//! A task for the worker that is asked again whenever what it depends on changes.

use crate::i18n::t;
use crate::reactive::{memo, when};
use crate::state::{Workbench, WorkerQueue, workbench};
use crate::widgets::{Bar, problem};
use leptos::prelude::*;
use partwise_analysis::random::Offer;
use partwise_document::Selection;
use partwise_message::Diagnostic;
use partwise_workers::analysis;
use partwise_workers::random::{Action, Request};
use serde::de::DeserializeOwned;
use std::sync::Arc;

/// The worker of one tab. It ends when that tab is closed.
#[derive(Clone, Copy)]
pub struct RandomWorker(StoredValue<WorkerQueue<analysis::Request>, LocalStorage>);

impl RandomWorker {
    pub fn new() -> Self {
        Self(StoredValue::new_local(WorkerQueue::new("analysis")))
    }

    pub fn ask<T: DeserializeOwned>(
        self,
        topic: &'static str,
        request: Request,
        on_answer: impl Fn(Result<T, Diagnostic>) + 'static,
    ) {
        self.0.read_value().ask(topic, &analysis::Request::Random(request.into()), move |answer: Result<_, _>| {
            on_answer(answer.flatten())
        });
    }

    fn cancel(self, topic: &str) {
        self.0.try_read_value().inspect(|queue| queue.cancel(topic));
    }
}

/// The request for a task, without the parts of the selection that no task reads.
pub fn request(bench: Workbench, action: Action) -> Request {
    let Selection { model, seed, strength, effort, boundary, .. } = *bench.selection.read();
    let selection = Selection { model, seed, strength, effort, boundary, ..Selection::default() };
    Request { document: bench.document(), selection, action }
}

pub struct Query<T> {
    /// The latest answer, with the request that it answers. It stays while a newer request is refused.
    pub answer: RwSignal<Option<(Arc<Request>, Arc<T>)>>,
    pub error: RwSignal<Option<Diagnostic>>,
    /// Whether `answer` is to the current request.
    pub is_current: RwSignal<bool>,
    is_stopped: RwSignal<bool>,
    again: Trigger,
    worker: RandomWorker,
    topic: &'static str,
}

impl<T> Clone for Query<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Query<T> {}

impl Query<Offer> {
    pub fn offer(worker: RandomWorker) -> Self {
        Self::new(worker, "offer", || Some(Action::Offer))
    }
}

impl<T: DeserializeOwned + Send + Sync + 'static> Query<T> {
    pub fn new(
        worker: RandomWorker,
        topic: &'static str,
        action: impl Fn() -> Option<Action> + Send + Sync + 'static,
    ) -> Self {
        let (answer, error, is_current, is_stopped, again) = Default::default();
        let query = Query { answer, error, is_current, is_stopped, again, worker, topic };
        let bench = workbench();
        let wanted = memo(move || action().map(|action| Arc::new(request(bench, action))));
        Effect::new(move || {
            again.track();
            is_current.set(false);
            is_stopped.set(false);
            let Some(request) = wanted.get() else { return worker.cancel(topic) };
            worker.ask(topic, Request::clone(&request), move |new: Result<T, _>| match new {
                Ok(value) => {
                    answer.try_set(Some((request.clone(), Arc::new(value))));
                    error.try_set(None);
                    is_current.try_set(true);
                }
                Err(refusal) => _ = error.try_set(Some(refusal)),
            });
        });
        on_cleanup(move || worker.cancel(topic));
        query
    }

    /// Follows one part of the answer.
    pub fn part<P: Default + PartialEq + Send + Sync + 'static>(
        self,
        part: impl Fn(&T) -> P + Send + Sync + 'static,
    ) -> Memo<P> {
        memo(move || self.answer.read().as_ref().map(|(_, answer)| part(answer)).unwrap_or_default())
    }

    pub fn refusal(self) -> AnyView {
        (move || self.error.read().as_ref().map(problem)).into_any()
    }

    /// A bar and a button to stop, while there is work to do. `progress` gives how much is done, of how much.
    pub fn progress(self, progress: impl Fn(&T) -> Option<(u32, u32)> + Send + Sync + 'static) -> AnyView {
        let partial = self.part(progress);
        let progress = memo(move || if self.is_current.get() { partial.get() } else { Some((0, 1)) });
        let share = Signal::derive(move || progress.get().map_or(1.0, |(done, of)| f64::from(done) / f64::from(of)));
        let stop = move || {
            self.worker.cancel(self.topic);
            self.is_stopped.set(true);
        };
        let toggle = move |_| if self.is_stopped.get() { self.again.notify() } else { stop() };
        let controls = move || {
            let word = move || if self.is_stopped.get() { t!("random.start-again") } else { t!("random.stop") };
            view! {
                <div class="row working">
                    <Bar share />
                    <span class="muted" role="status">
                        {move || self.is_stopped.get().then(|| t!("random.stopped"))}
                    </span>
                    <button type="button" class="button" on:click=toggle>
                        {word}
                    </button>
                </div>
            }
            .into_any()
        };
        when(move || progress.get().is_some() && self.error.read().is_none(), controls)
    }

    /// `content` once there is an answer, dimmed while that is out of date.
    pub fn shown(self, content: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
        let content = when(move || self.answer.read().is_some(), content);
        view! {
            <div class="stack" class:stale=move || !self.is_current.get()>
                {content}
            </div>
        }
        .into_any()
    }
}
