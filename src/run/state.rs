//! What the views share: the worker's report, and what the viewer has picked or is pointing at.

use super::highlight::Highlight;
use super::job::job;
use super::problems::{is_in_java, lacks_function, source_problems};
use super::shown::{Shown, Tab, subject};
use crate::browser::{download, is_narrow};
use crate::i18n::t;
use crate::reactive::{memo, set_if_new};
use crate::state::{Workbench, WorkerQueue, presenting, workbench};
use crate::workspace::JavaFiles;
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use partwise_analysis::run::{ExportFormat, Report, Test, TestOrigin, Walk, WalkStep};
use partwise_analysis::unit::TestSource;
use partwise_document::Criterion;
use partwise_message::{Diagnostic, Field, Place};
use partwise_workers::analysis;
use partwise_workers::run::{Action, Job, Reply, Request};

/// The option that says which pane a narrow screen shows.
pub const CURRENT_PANE: &str = "run-pane";
pub const CODE_PANE: &str = "code";
/// After an edit of the Java, mutants and advice wait so long, so that the next keystroke finds the worker idle.
const TYPING_MS: u32 = 250;

#[derive(Clone, Copy)]
pub struct RunState {
    bench: Workbench,
    /// Goes with the view, which ends its worker.
    queue: StoredValue<WorkerQueue<analysis::Request>, LocalStorage>,
    /// Whether the Java has been edited since the last report, and the wait that follows that report.
    is_edited: StoredValue<bool>,
    pause: StoredValue<Option<Timeout>, LocalStorage>,
    pub shown: Shown,
    pub files: JavaFiles,
    pub has_junit: Memo<bool>,
    /// Whether the document has rows or typed calls.
    pub has_own_tests: Memo<bool>,
    pub tests_from: Memo<TestSource>,
    /// None while the rows are not known.
    pub job: Memo<Option<Job>>,
    /// The last good one.
    pub report: RwSignal<Option<Report>>,
    pub has_report: Memo<bool>,
    /// The criterion that was chosen when the report came.
    criterion: RwSignal<Criterion>,
    /// Whether a presenter hides the number of its rows.
    pub hides_tests: Memo<bool>,
    pub failure: RwSignal<Option<Diagnostic>>,
    /// A report on JUnit tests that is not shown, because an edit has brought a mistake into the Java.
    pub withheld: RwSignal<Option<Report>>,
    /// The problems that have their place in the source or in the JUnit classes.
    pub source_problems: Memo<Vec<Diagnostic>>,
    /// Whether the source has methods, and the document says of none that it is the one to test.
    pub lacks_function: Memo<bool>,
    /// Whether the report is that of the document as it is now.
    pub is_current: RwSignal<bool>,
    /// Whether mutants or findings are still to come.
    pub is_busy: RwSignal<bool>,
    /// The indices of the tests as they are listed. JUnit runs its tests in another order than they are written in.
    pub order: Memo<Vec<usize>>,
    pub picked: RwSignal<Option<usize>>,
    pub picked_test: Memo<Option<Test>>,
    /// The picked test's walk, and the step of it on show if it is being stepped through.
    pub walk: RwSignal<Option<Walk>>,
    pub at_step: Memo<Option<WalkStep>>,
    pub pointed: RwSignal<Option<Highlight>>,
    /// What is pointed at, or else the step on show, or else the picked test's path.
    pub lit: Memo<Option<Highlight>>,
}

pub fn state() -> RunState {
    expect_context()
}

fn as_written(report: &Report) -> Vec<usize> {
    let mut order = Vec::from_iter(0..report.tests.len());
    order.sort_by_key(|&index| match &report.tests[index].origin {
        TestOrigin::Junit(own) => Some(own.span),
        _ => None,
    });
    order
}

impl RunState {
    pub fn new() -> RunState {
        let (bench, presenting) = (workbench(), presenting());
        let (shown, report, picked) = (Shown::new(bench), RwSignal::new(None::<Report>), RwSignal::new(None::<usize>));
        let picked_test = memo(move || report.read().as_ref()?.tests.get(picked.get()?).cloned());
        let criterion = RwSignal::new(bench.selection.read_untracked().criterion);
        let hides_tests = memo(move || {
            let is_row = |test: &Test| matches!(test.origin, TestOrigin::Row(_));
            (presenting.hides_chosen() || presenting.hides(criterion.get()))
                && report.read().as_ref().is_some_and(|report| report.tests.iter().any(is_row))
        });
        let (walk, pointed) = (RwSignal::new(None::<Walk>), RwSignal::new(None));
        let at_step = memo(move || {
            let walk = walk.read();
            let steps = &walk.as_ref()?.steps;
            steps.get(shown.step.get()).or(steps.last()).cloned()
        });
        let lit = memo(move || {
            let stepped = || at_step.get().map(|at| Highlight { nodes: vec![at.node], edges: Vec::from_iter(at.edge) });
            pointed.get().or_else(stepped).or_else(|| picked_test.read().as_ref().map(Highlight::of))
        });
        let failure = RwSignal::new(None::<Diagnostic>);
        let withheld = RwSignal::new(None);
        let has_junit = bench.of_document(|document| !document.junit.trim().is_empty());
        let has_calls = bench.of_document(|document| !document.calls.is_empty());
        let has_own_tests = memo(move || has_calls.get() || !bench.model.read().characteristics.is_empty());
        let tests_from = memo(move || match has_junit.get() {
            false => TestSource::Model,
            true if has_own_tests.get() => shown.tests.get(),
            true => TestSource::Junit,
        });
        let source_problems = source_problems(failure, [withheld, report], tests_from);
        let state = RunState {
            bench,
            queue: StoredValue::new_local(WorkerQueue::new("analysis")),
            is_edited: StoredValue::new(false),
            pause: StoredValue::new_local(None),
            shown,
            files: JavaFiles::new(),
            has_junit,
            has_own_tests,
            tests_from,
            job: job(bench, shown, tests_from),
            report,
            has_report: memo(move || bench.has_source.get() && report.read().is_some()),
            criterion,
            hides_tests,
            failure,
            withheld,
            source_problems,
            lacks_function: lacks_function(source_problems, tests_from),
            is_current: RwSignal::new(false),
            is_busy: RwSignal::new(true),
            order: memo(move || report.read().as_ref().map(as_written).unwrap_or_default()),
            picked,
            picked_test,
            walk,
            at_step,
            pointed,
            lit,
        };
        state.follow();
        state
    }

    /// Keeps the report and the walk in step with the document, and the picked test with the link.
    fn follow(self) {
        let (bench, subject) = (self.bench, subject(self.bench));
        Effect::new(move |last: Option<u64>| {
            let (_, opened) = (self.job.read(), bench.opened.get());
            if last != Some(opened) || !bench.has_source.get() {
                self.report.set(None);
                self.picked.set(None);
                self.failure.set(None);
                self.withheld.set(None);
            }
            self.is_current.set(false);
            self.is_busy.set(true);
            // Its answer would be an older text.
            self.queue.read_value().cancel("add");
            self.pause.set_value(None);
            self.ask("run", Action::Report);
            opened
        });
        let java = bench.of_document(|document| (document.source.clone(), document.junit.clone()));
        Effect::watch(move || _ = java.read(), move |_, _, _| self.is_edited.set_value(true), false);
        let walked = memo(move || self.picked.get().filter(|_| self.shown.tab.get() == Tab::Steps));
        Effect::new(move || {
            _ = self.job.read();
            match walked.get() {
                Some(test) => self.ask("walk", Action::Walk(test as u32)),
                None => {
                    self.queue.read_value().cancel("walk");
                    self.walk.set(None);
                }
            }
        });
        Effect::watch(move || (subject.get(), self.tests_from.get()), move |_, _, _| self.picked.set(None), false);
        let call = memo(move || self.picked_test.read().as_ref().map(|test| test.call.clone()));
        Effect::new(move || call.get().into_iter().for_each(|call| set_if_new(self.shown.test, call)));
    }

    fn ask(self, topic: &'static str, action: Action) {
        let Some(job) = self.job.get_untracked() else { return self.queue.read_value().cancel(topic) };
        let request = analysis::Request::Run(Request { job, action: action.clone() }.into());
        self.queue.read_value().ask(topic, &request, move |answer: Result<Result<Reply, Diagnostic>, _>| {
            self.receive(&action, answer.flatten())
        });
    }

    fn receive(self, action: &Action, answer: Result<Reply, Diagnostic>) {
        match answer {
            Ok(Reply::Report(report)) => {
                let is_broken = |report: &Report| report.problems.iter().any(|it| is_in_java(it) && it.is_error());
                let was_sound = self.report.read_untracked().as_ref().is_some_and(|shown| !is_broken(shown));
                self.failure.set(None);
                if was_sound && is_broken(&report) && self.tests_from.get_untracked() != TestSource::Model {
                    self.withheld.set(Some(*report));
                    self.is_busy.set(false);
                } else {
                    self.show(*report);
                }
            }
            Ok(Reply::Update(update)) => {
                self.report.update(|report| report.iter_mut().for_each(|report| report.apply(update.clone())));
                self.advance();
            }
            Ok(Reply::Junit(text)) => self.write_tests(text),
            Ok(Reply::Finished) => self.is_busy.set(false),
            Ok(Reply::Walk(walk)) => self.walk.set(walk),
            Ok(Reply::Files(files)) => files.iter().for_each(|file| download(&file.name, file.text.as_bytes())),
            Err(problem) if matches!(action, Action::Export(_) | Action::Add(_)) => self.bench.show_error(&problem),
            // The measured method may have been edited away, and without a report there is no choosing another.
            Err(problem)
                if !self.shown.method.read_untracked().is_empty()
                    && (problem.place.field == Field::Text || self.report.read_untracked().is_none()) =>
            {
                self.shown.method.set(String::new())
            }
            Err(problem) => {
                self.withheld.set(None);
                self.failure.set(Some(problem));
                self.is_busy.set(false);
            }
        }
    }

    pub fn show(self, report: Report) {
        self.pointed.set(None);
        // A JUnit test stays picked when another is written above it.
        let (call, is_junit) = (self.shown.test.get_untracked(), self.tests_from.get_untracked() != TestSource::Model);
        if (is_junit || self.picked.read_untracked().is_none()) && !call.is_empty() {
            set_if_new(self.picked, report.tests.iter().position(|test| test.call == call));
        }
        self.criterion.set(self.bench.selection.read_untracked().criterion);
        self.report.set(Some(report));
        self.withheld.set(None);
        self.is_current.set(true);
        self.is_busy.set(true);
        if std::mem::take(&mut *self.is_edited.write_value()) {
            self.pause.set_value(Some(Timeout::new(TYPING_MS, move || self.advance())));
        } else {
            self.advance();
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

    /// The same for a part that comes late. The last one stays until the next is there, so that the page does not jump.
    pub fn latest<T: Clone + Default + PartialEq + Send + Sync + 'static>(
        self,
        part: fn(&Report) -> Option<T>,
    ) -> Memo<T> {
        Memo::new(move |last: Option<&T>| {
            self.report.read().as_ref().and_then(part).or_else(|| last.cloned()).unwrap_or_default()
        })
    }

    /// The number that the test of this index has in the list, from 1.
    pub fn number(self, test: usize) -> usize {
        self.order.read().iter().position(|&index| index == test).unwrap_or(test) + 1
    }

    pub fn pick(self, test: Option<usize>) {
        self.shown.step.set(0);
        if test.is_none() {
            self.shown.test.set(String::new());
        }
        self.picked.set(test);
    }

    /// There is no stepping through without a test, so that tab picks the first.
    pub fn turn_to(self, tab: Tab) {
        let first = self.order.read_untracked().first().copied();
        if tab == Tab::Steps && first.is_some() && self.picked.read_untracked().is_none() {
            self.pick(first);
        }
        self.shown.tab.set(tab);
    }

    /// Measures the method of this name in the report.
    pub fn measure(self, name: &str) {
        let is_function = self.report.read_untracked().as_ref().is_some_and(|report| report.function == name);
        let is_usual = is_function && self.tests_from.get_untracked() == TestSource::Model;
        self.shown.method.set(if is_usual { "" } else { name }.into());
    }

    pub fn count(self, call: &str, counted: bool) {
        let uncounted = &mut *self.shown.uncounted.write();
        uncounted.retain(|other| other != call);
        uncounted.extend((!counted).then(|| call.to_owned()));
    }

    /// Brings a pane into sight, if a narrow screen or a maximised pane hides it.
    pub fn bring_out(self, pane: &str) {
        self.bench.selection.update(|selection| {
            if is_narrow() {
                selection.set_option(CURRENT_PANE, pane);
            } else if selection.option("maximised") != pane {
                selection.set_option("maximised", "");
            }
        });
    }

    /// Shows a place in the editor.
    pub fn reveal(self, place: Place) {
        self.bring_out(CODE_PANE);
        // A phone's keyboard would cover it.
        self.files.reveal(place, !is_narrow());
    }

    /// Takes the JUnit classes with a test added, and shows where that is.
    fn write_tests(self, text: String) {
        let before = self.bench.edit("", |document| std::mem::replace(&mut document.junit, text.clone()));
        // An import may have been added too, so the place is found from the end.
        let end = text.len() - before.bytes().rev().zip(text.bytes().rev()).take_while(|(old, new)| old == new).count();
        self.files.reveal(Place { field: Field::Junit, span: Some((end..end).into()) }, false);
        self.bench.tell_undoable(t!("own.added"), Vec::new());
    }

    /// Makes these calls counted tests: typed ones, or else JUnit tests if those are being run.
    pub fn add(self, calls: &[String]) {
        if self.tests_from.get_untracked() != TestSource::Model {
            return self.ask("add", Action::Add(calls.into()));
        }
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
}
