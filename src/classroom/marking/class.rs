//! The hand-ins of one sheet, and their marks. They last as long as the tab, and are never stored.
//!
//! Workers take one hand-in at a time, so a slow one holds up no other, and one that ends its worker costs only itself.

use crate::state::{Workbench, WorkerQueue, workbench};
use crate::storage::{DocumentStore, NamedBytes, store};
use leptos::prelude::*;
use partwise_classroom::sheet::{AnswerMark, Submission};
use partwise_document::Document;
use partwise_formats::lms::Roster;
use partwise_message::Diagnostic;
use partwise_workers::analysis;
use partwise_workers::marking::{Collected, Request};
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;

const WORKERS: usize = 2;
/// A request cancels the last one on its topic, even if that has just been answered. So they take turns.
const TOPICS: [&str; 2] = ["hand-in", "next hand-in"];

thread_local! {
    static QUEUES: [WorkerQueue<analysis::Request>; WORKERS] = std::array::from_fn(|_| WorkerQueue::new("analysis"));
}

#[derive(Clone, Copy)]
pub struct Class {
    bench: Workbench,
    store: DocumentStore,
    batch: StoredValue<Batch>,
    pub(super) marked: RwSignal<Vec<(Submission, Vec<AnswerMark>)>>,
    pub(super) roster: StoredValue<Option<Roster>>,
    /// While hand-ins are being marked: how many are done, of how many.
    pub(super) progress: RwSignal<Option<(usize, usize)>>,
}

#[derive(Default)]
struct Batch {
    /// The sheet's id in the store, and the sheet as it was marked.
    id: String,
    document: Document,
    files: Vec<NamedBytes>,
    submissions: Vec<Submission>,
    /// Indices into those, the next one last.
    waiting: Vec<usize>,
    /// By [`Submission::id`].
    marks: BTreeMap<u64, Result<Vec<AnswerMark>, Diagnostic>>,
}

fn ask<T: DeserializeOwned>(
    worker: usize,
    turn: usize,
    request: Request,
    answered: impl Fn(Result<T, Diagnostic>) + 'static,
) {
    let answered = move |answer: Result<Result<T, Diagnostic>, _>| answered(answer.flatten());
    QUEUES.with(|all| all[worker].ask(TOPICS[turn % 2], &analysis::Request::Marking(request.into()), answered));
}

fn cancel_all() {
    QUEUES.with(|all| all.iter().for_each(|queue| TOPICS.iter().for_each(|topic| queue.cancel(topic))));
}

impl Class {
    pub fn start() -> Self {
        let (batch, marked, roster, progress) = Default::default();
        Self { bench: workbench(), store: store(), batch, marked, roster, progress }
    }

    pub(super) fn clear(self) {
        cancel_all();
        self.batch.update_value(|batch| (batch.files, batch.marks) = Default::default());
        self.marked.set(Vec::new());
        self.progress.set(None);
    }

    /// Another sheet starts with no hand-ins, and one that has been edited has them marked again.
    pub(super) fn follow_document(self) {
        QUEUES.with(|all| all.iter().for_each(WorkerQueue::warm_up));
        let (id, document) = (self.store.id.get_untracked(), untrack(|| self.bench.document()));
        let mut batch = self.batch.write_value();
        if (&batch.id, &batch.document) != (&id, &document) {
            let files = if batch.id == id { std::mem::take(&mut batch.files) } else { Vec::new() };
            (batch.id, batch.document) = (id, document);
            drop(batch);
            self.clear();
            self.collect(files);
        }
    }

    /// All files are read again, since a list of the class among the new ones says more about the old.
    pub(super) fn add(self, new: Vec<NamedBytes>) {
        self.follow_document();
        let mut files = self.batch.read_value().files.clone();
        let new: Vec<_> = new.into_iter().filter(|file| !files.contains(file)).collect();
        files.extend(new);
        self.collect(files);
    }

    fn collect(self, files: Vec<NamedBytes>) {
        if files.is_empty() {
            return;
        }
        cancel_all();
        self.progress.set(Some((0, 0)));
        let request = Request::Collect(self.batch.read_value().document.clone(), files.clone());
        let before = std::mem::replace(&mut self.batch.write_value().files, files);
        ask(0, 0, request, move |collected: Result<Collected, _>| match collected {
            Ok((submissions, roster)) => self.start_marking(submissions, roster),
            Err(problem) => {
                self.batch.write_value().files.clone_from(&before);
                self.progress.set(None);
                self.bench.show_error(&problem);
            }
        });
    }

    fn start_marking(self, submissions: Vec<Submission>, roster: Option<Roster>) {
        let mut batch = self.batch.write_value();
        let is_new =
            |&index: &usize| submissions[index].hand_in.is_ok() && !batch.marks.contains_key(&submissions[index].id);
        batch.waiting = (0..submissions.len()).rev().filter(is_new).collect();
        let total = batch.waiting.len();
        batch.submissions = submissions;
        drop(batch);
        self.roster.set_value(roster);
        self.advance(0, total);
        (0..WORKERS).for_each(|worker| self.mark_next(worker, 1));
    }

    fn mark_next(self, worker: usize, turn: usize) {
        let Some(index) = self.batch.write_value().waiting.pop() else { return };
        let Submission { hand_in, id, .. } = self.batch.read_value().submissions[index].clone();
        let request = Request::Mark(self.batch.read_value().document.clone(), hand_in.unwrap_or_default());
        ask(worker, turn, request, move |marks| {
            self.batch.write_value().marks.insert(id, marks);
            self.mark_next(worker, turn + 1);
            let (done, total) = self.progress.get_untracked().unwrap_or_default();
            self.advance(done + 1, total);
        });
    }

    fn advance(self, done: usize, total: usize) {
        self.progress.set((done < total).then_some((done, total)));
        if done == total {
            let batch = self.batch.read_value();
            let with_marks = |submission: &Submission| match batch.marks.get(&submission.id).cloned() {
                Some(Err(problem)) => (Submission { hand_in: Err(problem), ..submission.clone() }, Vec::new()),
                marks => (submission.clone(), marks.and_then(Result::ok).unwrap_or_default()),
            };
            self.marked.set(batch.submissions.iter().map(with_marks).collect());
        }
    }
}
