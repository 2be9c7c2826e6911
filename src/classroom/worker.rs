//! The classroom's requests to the `analysis` worker, and the view of an answer that is awaited.

use crate::i18n::t;
use crate::state::WorkerQueue;
use crate::widgets::problem;
use leptos::prelude::*;
use partwise_message::Diagnostic;
use partwise_workers::classroom::Request;
use partwise_workers::{analysis, marking};
use serde::de::DeserializeOwned;

/// `None` until the worker has answered.
pub type Awaited<T> = RwSignal<Option<Result<T, Diagnostic>>>;

thread_local! {
    /// Outlives the views, so that the next exercise does not wait for a new worker. An answer can therefore come after
    /// its view is gone: a view either cancels its request when it closes, or only tries to set its signals.
    static QUEUE: WorkerQueue<analysis::Request> = WorkerQueue::new("analysis");
}

pub fn ask<T: DeserializeOwned>(
    topic: &'static str,
    request: Request,
    on_answer: impl Fn(Result<T, Diagnostic>) + 'static,
) {
    send(topic, &analysis::Request::Classroom(request.into()), on_answer);
}

pub fn ask_about_sheet<T: DeserializeOwned>(
    topic: &'static str,
    request: marking::Request,
    on_answer: impl Fn(Result<T, Diagnostic>) + 'static,
) {
    send(topic, &analysis::Request::Marking(request.into()), on_answer);
}

fn send<T: DeserializeOwned>(
    topic: &'static str,
    request: &analysis::Request,
    on_answer: impl Fn(Result<T, Diagnostic>) + 'static,
) {
    let on_answer = move |answer: Result<Result<T, Diagnostic>, _>| on_answer(answer.flatten());
    QUEUE.with(|queue| queue.ask(topic, request, on_answer));
}

pub fn cancel(topic: &str) {
    QUEUE.with(|queue| queue.cancel(topic));
}

/// Asks for `answer`, which keeps what it has meanwhile.
pub fn fetch<T: DeserializeOwned + Send + Sync + 'static>(topic: &'static str, request: Request, answer: Awaited<T>) {
    ask(topic, request, move |new| _ = answer.try_set(Some(new)));
}

pub fn shown<T: Clone + Send + Sync + 'static>(
    answer: Awaited<T>,
    content: impl Fn(T) -> AnyView + Send + 'static,
) -> AnyView {
    (move || match answer.get() {
        None => view! { <p class="muted">{t!("sheet.loading")}</p> }.into_any(),
        Some(Ok(answer)) => untrack(|| content(answer)),
        Some(Err(error)) => problem(&error),
    })
    .into_any()
}
