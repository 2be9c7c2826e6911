//! What the views share: the worker's report, and what the viewer has chosen or is pointing at.

use crate::browser::download;
use crate::reactive::memo;
use crate::state::{Workbench, WorkerQueue, derived, workbench};
use leptos::prelude::*;
use partwise_analysis::run::{ExportFormat, Options, Report, Test, Walk};
use partwise_message::Diagnostic;
use partwise_workers::analysis;
use partwise_workers::run::{Action, Job, Reply, Request};

/// Nodes and edges to light.
#[derive(Clone, Default, PartialEq)]
pub struct Highlight {
    pub nodes: Vec<u32>,
    pub edges: Vec<u32>,
}

#[derive(Clone, Copy)]
pub struct RunState {
    bench: Workbench,
    /// Goes with the view, which ends its worker.
    queue: StoredValue<WorkerQueue<analysis::Request>, LocalStorage>,
    pub options: RwSignal<Options>,
    /// None while the rows are not known.
    pub job: Memo<Option<Job>>,
    /// The last good one.
    pub report: RwSignal<Option<Report>>,
    pub failure: RwSignal<Option<Diagnostic>>,
    /// Whether the report is that of the document as it is now.
    pub is_current: RwSignal<bool>,
    /// Whether mutants or findings are still to come.
    pub is_busy: RwSignal<bool>,
    pub picked: RwSignal<Option<usize>>,
    pub picked_test: Memo<Option<Test>>,
    /// The picked test's walk, and the step of it on show if it is being stepped through.
    pub walk: RwSignal<Option<Walk>>,
    pub step: RwSignal<Option<usize>>,
    pub pointed: RwSignal<Option<Highlight>>,
    /// What is pointed at, or else the step on show, or else the picked test's path.
    pub lit: Memo<Option<Highlight>>,
    pub shows_mutants: RwSignal<bool>,
}

pub fn state() -> RunState {
    expect_context()
}

impl Highlight {
    pub fn node(node: u32) -> Highlight {
        Highlight { nodes: vec![node], edges: Vec::new() }
    }

    pub fn of(test: &Test) -> Highlight {
        Highlight { nodes: test.nodes.clone(), edges: test.edges.clone() }
    }
}

impl RunState {
    pub fn new() -> RunState {
        let (bench, derived, options) = (workbench(), derived(), RwSignal::new(Options::default()));
        let has_rows = bench.of_model(|model| !model.characteristics.is_empty());
        let chosen = bench.chosen(|selection| (selection.model, selection.boundary));
        let job = memo(move || {
            let rows = if has_rows.get() { Some(derived.current_listing()?.rows().clone()) } else { None };
            let (model, at_boundary) = chosen.get();
            bench.has_source.get().then(|| Job {
                document: bench.document(),
                model,
                rows,
                at_boundary,
                options: options.get(),
            })
        });
        let (report, picked) = (RwSignal::new(None::<Report>), RwSignal::new(None::<usize>));
        let picked_test = memo(move || report.read().as_ref()?.tests.get(picked.get()?).cloned());
        let (walk, step, pointed) = (RwSignal::new(None::<Walk>), RwSignal::new(None::<usize>), RwSignal::new(None));
        let lit = memo(move || {
            let stepped = || {
                let at = walk.read().as_ref()?.steps.get(step.get()?)?.clone();
                Some(Highlight { nodes: vec![at.node], edges: at.edge.into_iter().collect() })
            };
            pointed.get().or_else(stepped).or_else(|| picked_test.read().as_ref().map(Highlight::of))
        });
        let state = RunState {
            bench,
            queue: StoredValue::new_local(WorkerQueue::new("analysis")),
            options,
            job,
            report,
            failure: RwSignal::new(None),
            is_current: RwSignal::new(false),
            is_busy: RwSignal::new(true),
            picked,
            picked_test,
            walk,
            step,
            pointed,
            lit,
            shows_mutants: RwSignal::new(false),
        };
        state.follow();
        state
    }

    /// Keeps the report and the walk in step with the document.
    fn follow(self) {
        Effect::new(move || {
            _ = self.job.read();
            self.is_current.set(false);
            self.is_busy.set(true);
            self.ask("run", Action::Report);
        });
        let is_stepping = memo(move || self.step.read().is_some());
        Effect::new(move || {
            _ = self.job.read();
            match self.picked.get().filter(|_| is_stepping.get()) {
                Some(test) => self.ask("walk", Action::Walk(test as u32)),
                None => self.walk.set(None),
            }
        });
        // Another function has other methods and other tests.
        let Self { bench, .. } = self;
        let tested = memo(move || (bench.work.read().document.function.clone(), bench.selection.read().model));
        let start_afresh = move || {
            self.pick(None);
            self.options.update(|options| *options = Options { blocks: options.blocks, ..Options::default() });
        };
        Effect::watch(move || tested.get(), move |_, _, _| start_afresh(), false);
    }

    fn ask(self, topic: &'static str, action: Action) {
        let Some(job) = self.job.get_untracked() else { return self.queue.read_value().cancel(topic) };
        let request = analysis::Request::Run(Request { job, action }.into());
        self.queue.read_value().ask(topic, &request, move |answer: Result<Result<Reply, Diagnostic>, _>| {
            self.receive(action, answer.flatten())
        });
    }

    fn receive(self, action: Action, answer: Result<Reply, Diagnostic>) {
        match answer {
            Ok(Reply::Report(report)) => {
                self.pointed.set(None);
                self.report.set(Some(*report));
                self.failure.set(None);
                self.is_current.set(true);
                self.advance();
            }
            Ok(Reply::Update(update)) => {
                self.report.update(|report| report.iter_mut().for_each(|report| report.apply(update.clone())));
                self.advance();
            }
            Ok(Reply::Finished) => self.is_busy.set(false),
            Ok(Reply::Walk(walk)) => self.walk.set(walk),
            Ok(Reply::Files(files)) => files.iter().for_each(|file| download(&file.name, file.text.as_bytes())),
            Err(problem) if matches!(action, Action::Export(_)) => self.bench.show_error(&problem),
            // The method that was being measured may have been edited away.
            Err(_) if !self.options.read_untracked().method.is_empty() => self.options.write().method.clear(),
            Err(problem) => {
                self.failure.set(Some(problem));
                self.is_busy.set(false);
            }
        }
    }

    /// Asks for the next mutants or findings. If the job has changed in the meantime, the worker answers with a whole
    /// new report.
    fn advance(self) {
        self.ask("run", Action::Advance);
    }

    /// Follows one part of the report.
    pub fn of<T: Default + PartialEq + Send + Sync + 'static>(
        self,
        part: impl Fn(&Report) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        memo(move || self.report.read().as_ref().map(&part).unwrap_or_default())
    }

    pub fn pick(self, test: Option<usize>) {
        self.step.set(None);
        self.picked.set(test);
    }

    pub fn count(self, call: &str, counted: bool) {
        let uncounted = &mut self.options.write().uncounted;
        uncounted.retain(|other| other != call);
        uncounted.extend((!counted).then(|| call.to_owned()));
    }

    /// Makes these calls counted tests.
    pub fn add(self, calls: &[String]) {
        let is_test = |call: &&String| {
            self.bench.work.read_untracked().document.calls.contains(call)
                || self.report.read_untracked().iter().flat_map(|report| &report.tests).any(|test| test.call == **call)
        };
        let new: Vec<_> = calls.iter().filter(|call| !is_test(call)).cloned().collect();
        calls.iter().for_each(|call| self.count(call, true));
        if !new.is_empty() {
            self.bench.edit("", |document| document.calls.extend(new));
        }
    }

    pub fn export(self, format: ExportFormat) {
        self.ask("export", Action::Export(format));
    }

    /// Lights a part of the graph while the pointer or the focus is on `content`.
    pub fn pointing(self, class: &'static str, highlight: Highlight, content: AnyView) -> AnyView {
        let highlight = StoredValue::new(highlight);
        let (enter, leave) = (move || self.pointed.set(highlight.try_get_value()), move || self.pointed.set(None));
        view! {
            <li
                class=class
                on:pointerenter=move |_| enter()
                on:pointerleave=move |_| leave()
                on:click=move |_| enter()
                on:focusin=move |_| enter()
                on:focusout=move |_| leave()
                tabindex="0"
            >
                {content}
            </li>
        }
        .into_any()
    }
}
