//! A worker with a queue of requests.
//!
//! Each request has a topic, and a newer request on a topic cancels the older one. A worker cannot be interrupted, so
//! one that is still busy with cancelled work after a short grace is ended and replaced. Requests carry everything that
//! they need, so a worker that dies is replaced in the same way and its request sent again.
//!
//! The worker posts `null` whenever it is idle, and a byte array for each answer.

use crate::bridge::encode;
use crate::browser::program_path;
use crate::{after_release, msg};
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use js_sys::{Promise, Uint8Array};
use partwise_message::Diagnostic;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::marker::PhantomData;
use std::rc::{Rc, Weak};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{MessageEvent, Worker, WorkerOptions};

/// About what it costs to start a worker, so that waiting never loses more than replacing would.
const GRACE_MS: u32 = 60;
/// A worker that has its program and is not ready after this long has died before it could take its lock.
const START_MS: u32 = 4000;

#[wasm_bindgen]
extern "C" {
    /// From index.html.
    #[wasm_bindgen(js_name = compileProgram)]
    fn compile_program(path: &str) -> Promise;

    /// Fails on plain-http hosts, which have no Web Locks.
    #[wasm_bindgen(js_namespace = ["navigator", "locks"], js_name = request, catch)]
    fn request_lock(name: &str, granted: &JsValue) -> Result<JsValue, JsValue>;
}

pub struct Lane<Request>(Rc<Queue>, PhantomData<Request>);

impl<Request: Serialize> Lane<Request> {
    /// `program` is a binary of `partwise-workers`. Nothing is downloaded before the first request.
    pub fn new(program: &'static str) -> Self {
        Self(Rc::new(Queue { program, state: RefCell::default() }), PhantomData)
    }

    /// Calls `heard` with each answer to `request`, or once with an error if no worker could finish it.
    pub fn ask<Answer: DeserializeOwned>(
        &self,
        topic: &'static str,
        request: &Request,
        heard: impl Fn(Result<Answer, Diagnostic>) + 'static,
    ) {
        let request = encode(request);
        let heard = move |bytes: Option<&[u8]>| {
            let answer = bytes.and_then(|bytes| postcard::from_bytes(bytes).ok());
            heard(answer.ok_or_else(|| Diagnostic::error(msg!("worker.failed")).hint(msg!("worker.failed.hint"))));
        };
        self.0.cancel(topic);
        self.0.state.borrow_mut().waiting.push_back(Job { topic, request, heard: Rc::new(heard), retried: false });
        self.0.advance();
    }

    /// Starts the worker ahead of the first request.
    pub fn warm_up(&self) {
        if self.0.state.borrow().worker.is_none() {
            self.0.hire();
        }
    }

    pub fn cancel(&self, topic: &str) {
        self.0.cancel(topic);
    }
}

type Listener = Rc<dyn Fn(Option<&[u8]>)>;

struct Job {
    topic: &'static str,
    request: Vec<u8>,
    heard: Listener,
    retried: bool,
}

struct Queue {
    program: &'static str,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    /// The compiled program, kept so that a replacement starts quickly.
    module: Option<Promise>,
    worker: Option<Hired>,
    activity: Activity,
    waiting: VecDeque<Job>,
}

#[derive(Default)]
enum Activity {
    #[default]
    Starting,
    Idle,
    Busy(Job),
    Cancelled {
        _grace: Timeout,
    },
}

struct Hired {
    worker: Worker,
    /// Also the name of a lock that the worker holds for as long as it lives.
    name: String,
    _listeners: [EventListener; 2],
}

impl Drop for Hired {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

impl Queue {
    fn cancel(self: &Rc<Self>, topic: &str) {
        let mut state = self.state.borrow_mut();
        state.waiting.retain(|job| job.topic != topic);
        if matches!(&state.activity, Activity::Busy(job) if job.topic == topic) {
            let queue = Rc::downgrade(self);
            let _grace = Timeout::new(GRACE_MS, move || queue.upgrade().iter().for_each(Queue::hire));
            state.activity = Activity::Cancelled { _grace };
        }
    }

    fn advance(self: &Rc<Self>) {
        let state = &mut *self.state.borrow_mut();
        match (&state.worker, &state.activity) {
            (None, _) if !state.waiting.is_empty() => self.hire_into(state),
            (Some(hired), Activity::Idle) => {
                if let Some(job) = state.waiting.pop_front() {
                    hired.worker.post_message(&Uint8Array::from(&job.request[..])).expect("bytes can be posted");
                    state.activity = Activity::Busy(job);
                }
            }
            _ => {}
        }
    }

    fn hire(self: &Rc<Self>) {
        self.hire_into(&mut self.state.borrow_mut());
    }

    fn hire_into(self: &Rc<Self>, state: &mut State) {
        let path = program_path(self.program);
        let name = js_sys::Math::random().to_bits().to_string();
        let options = WorkerOptions::new();
        options.set_name(&name);
        let worker = Worker::new_with_options(&format!("{path}.js"), &options).expect("the script is same-origin");

        let (queue, died, sender) = (Rc::downgrade(self), self.on_death(&name), name.clone());
        let on_message = EventListener::new(&worker, "message", move |event| {
            let (queue, sender, message) =
                (queue.clone(), sender.clone(), event.unchecked_ref::<MessageEvent>().data());
            after_release(move || _ = queue.upgrade().map(|queue| queue.hear(&sender, message)));
        });
        let on_error = EventListener::new(&worker, "error", move |_| died());

        let fetch = || compile_program(&format!("{path}.wasm"));
        let module = JsFuture::from(state.module.get_or_insert_with(fetch).clone());
        let (target, died, queue) = (worker.clone(), self.on_death(&name), Rc::downgrade(self));
        spawn_local(async move {
            if module.await.and_then(|module| target.post_message(&module)).is_err() {
                return died();
            }
            let is_starting = |queue: Rc<Self>| matches!(queue.state.borrow().activity, Activity::Starting);
            let check = move || {
                if queue.upgrade().is_some_and(is_starting) {
                    died();
                }
            };
            Timeout::new(START_MS, check).forget();
        });

        state.worker = Some(Hired { worker, name, _listeners: [on_message, on_error] });
        state.activity = Activity::Starting;
    }

    fn hear(self: &Rc<Self>, sender: &str, message: JsValue) {
        let mut state = self.state.borrow_mut();
        if state.worker.as_ref().is_none_or(|hired| hired.name != sender) {
            return;
        }
        if message.is_null() {
            if let (Activity::Starting, Some(hired)) = (&state.activity, &state.worker) {
                // A worker that is closed from outside raises no event, but its lock becomes free.
                let _ = request_lock(&hired.name, &Closure::once_into_js(self.on_death(&hired.name)));
            }
            state.activity = Activity::Idle;
            drop(state);
            self.advance();
        } else if let Activity::Busy(job) = &state.activity {
            let heard = job.heard.clone();
            drop(state);
            heard(Some(&Uint8Array::new(&message).to_vec()));
        }
    }

    /// What to call when the worker of this name has died. It does nothing once that worker has been replaced.
    fn on_death(self: &Rc<Self>, name: &str) -> impl Fn() + use<> {
        let (queue, name): (Weak<Self>, _) = (Rc::downgrade(self), name.to_owned());
        move || {
            let Some(queue) = queue.upgrade() else { return };
            let mut state = queue.state.borrow_mut();
            if state.worker.take_if(|hired| hired.name == name).is_none() {
                return;
            }
            let interrupted = match std::mem::take(&mut state.activity) {
                Activity::Busy(job) => Some(job),
                Activity::Starting => {
                    state.module = None;
                    state.waiting.pop_front()
                }
                Activity::Idle | Activity::Cancelled { .. } => None,
            };
            let mut given_up = None;
            match interrupted {
                Some(job) if job.retried => given_up = Some(job.heard),
                Some(job) => state.waiting.push_front(Job { retried: true, ..job }),
                None => {}
            }
            drop(state);
            given_up.inspect(|heard| heard(None));
            queue.advance();
        }
    }
}
