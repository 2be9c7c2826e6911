//! One exercise: the task and what is given on the left, the answer and its marking on the right.

use super::posed::PosedExercise;
use super::reveal::may_reveal;
use super::worker::{Awaited, ask, cancel, fetch, shown};
use super::{all_exercises, answer, card_pane, check, framed, given, glossary_button, section, title_bar};
use crate::browser::focus;
use crate::i18n::{say, t};
use crate::reactive::{memo, when};
use crate::storage::progress::{self, ExerciseState, Record};
use crate::storage::store;
use crate::widgets::{button, problem, with_code};
use crate::workspace::panes;
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use partwise_classroom::exercise::{Answer, Marking, Question};
use partwise_document::{Criterion, Document, Exercise, ExerciseKind as Kind};
use partwise_formats::link;
use partwise_message::Message;
use partwise_workers::classroom::Request;
use std::sync::Arc;

/// How long typing must pause before an assessed answer is read.
const PAUSE_MS: u32 = 250;

/// Where an exercise comes from, and what follows it.
#[derive(Clone)]
pub struct ExerciseOrigin {
    /// Its name in the visitor's progress.
    pub key: String,
    /// The text of the way to the next one, and that way.
    pub next: Option<(String, Onward)>,
    /// Its title and a note beside that, if the screen has another title.
    pub heading: Option<(String, String)>,
    /// The student is then told only how the answer was read.
    pub is_assessed: bool,
}

#[derive(Clone)]
pub enum Onward {
    Address(String),
    Call(Callback<()>),
}

/// An exercise on a screen of its own. A built-in one can be opened in Design; any other is the open document.
pub fn screen(document: Document, origin: ExerciseOrigin, is_built_in: bool) -> AnyView {
    focus("screen-title");
    let (own, store) = (document.exercise.as_ref(), store());
    let plain = Document { exercise: None, ..document.clone() };
    let way_out = link::write(&plain, &own.map(Exercise::selection).unwrap_or_default()).ok();
    let record = (origin.key.clone(), document.title.clone());
    let way_out = way_out.filter(|_| is_built_in).map(|link| {
        button("quiet", t!("sheet.open"), move || {
            if may_reveal(vec![record.clone()]) {
                store.open_link(&link);
            }
        })
    });
    let title = if document.title.trim().is_empty() { t!("course.exercise") } else { document.title.clone() };
    let glossary = glossary_button(own.map_or("characteristic", main_term));
    (title_bar(all_exercises(), title, (glossary, way_out).into_any()), exercise(document, origin)).into_any()
}

pub fn exercise(document: Document, origin: ExerciseOrigin) -> AnyView {
    let sheet: Awaited<Question> = RwSignal::new(None);
    let pose = if origin.is_assessed { Request::PoseAssessed } else { Request::Pose };
    fetch("sheet", pose(document.clone()), sheet);
    shown(sheet, move |sheet| work(PosedExercise::new(&document, sheet), origin.clone()))
}

/// The entry of the glossary that an exercise is most about.
fn main_term(exercise: &Exercise) -> &'static str {
    match exercise.kind {
        Kind::Count | Kind::Requirements | Kind::Suite => match exercise.criterion {
            Criterion::Bva => "boundary",
            Criterion::Dt | Criterion::FullDt => "table",
            other => other.key(),
        },
        Kind::Overlap | Kind::Gap | Kind::Repair => "partition",
        Kind::Infeasible | Kind::Revise => "feasible",
        Kind::Edges => "flow-graph",
        Kind::Mutant => "mutant",
        Kind::Model | Kind::Design => "characteristic",
        Kind::Boundaries => "boundary",
        Kind::Table => "table",
        Kind::Junit => "mutant",
    }
}

/// An answer that is being worked on.
#[derive(Clone, Copy)]
struct Work {
    posed: StoredValue<Arc<PosedExercise>>,
    key: StoredValue<String>,
    answer: RwSignal<Answer>,
    marking: Awaited<Marking>,
}

impl Work {
    fn document(self) -> Document {
        self.posed.read_value().document.clone()
    }

    fn note(self, change: impl FnOnce(&mut Record)) {
        progress::note(&self.key.read_value(), &self.posed.read_value().document.title, change);
    }
}

fn work(posed: Arc<PosedExercise>, origin: ExerciseOrigin) -> AnyView {
    let Record { hints, answer: saved, .. } = progress::record(&origin.key, &posed.document.title);
    let saved = saved.filter(|saved| saved.fits(&posed.sheet.start));
    let (answer, marking) = (RwSignal::new(saved.unwrap_or_else(|| posed.sheet.start.clone())), Awaited::default());
    let (stored, restarts) = (StoredValue::new(posed.clone()), Trigger::new());
    let work = Work { posed: stored, key: StoredValue::new(origin.key), answer, marking };
    let edited = move |answer: &Answer, _: Option<&Answer>, _| {
        let is_blank = answer.is_blank(&stored.read_value().sheet.start);
        work.note(|record| record.answer = (!is_blank).then(|| answer.clone()));
    };
    Effect::watch(move || answer.get(), edited, false);
    on_cleanup(|| cancel("mark"));

    // The answer from before "Start again", for as long as nothing else has been typed.
    let given_up = RwSignal::new(None);
    let can_return = move || given_up.read().is_some() && *answer.read() == stored.read_value().sheet.start;
    let restart = move |_| {
        let returning = given_up.get().filter(|_| can_return());
        given_up.set(returning.is_none().then(|| answer.get()));
        answer.set(returning.unwrap_or_else(|| stored.read_value().sheet.start.clone()));
        restarts.notify();
    };
    let restart = view! {
        <button type="button" class="quiet" on:click=restart>
            {move || if can_return() { t!("notice.undo") } else { t!("sheet.restart") }}
        </button>
    };
    let marked = memo(move || marking.get().and_then(Result::ok));
    let form = move || {
        restarts.track();
        untrack(|| answer::form(stored.get_value(), answer, marked))
    };
    let is_done = move || origin.is_assessed || marked.read().as_ref().is_some_and(|marking| marking.passed);
    let class = move || if is_done() { "primary push" } else { "quiet push" };
    let next = origin.next.map(|(text, onward)| match onward {
        Onward::Address(address) => view! {
            <a class=class href=address>
                {text}
                " →"
            </a>
        }
        .into_any(),
        Onward::Call(go) => view! {
            <button type="button" class=class on:click=move |_| go.run(())>
                {text}
                " →"
            </button>
        }
        .into_any(),
    });
    let body = match origin.is_assessed {
        true => assessed(work, form.into_any(), next.into_any()),
        false => practice(work, hints, form.into_any(), next.into_any()),
    };
    let task = view! {
        <p class="class-prose">{posed.exercise.prompt.clone()}</p>
        <p class="class-task">{posed.task()}</p>
        {given::given(&posed, marked)}
    };
    let (title, note) = origin.heading.unwrap_or_else(|| (t!("sheet.task"), String::new()));
    let list = vec![
        card_pane("task", title, note.into_any(), task.into_any()),
        card_pane("answer", t!("sheet.answer"), restart.into_any(), body),
    ];
    panes("exercise-panes", Signal::stored(0), list)
}

/// Says how the answer is read whenever typing pauses. The form points out what cannot be.
fn assessed(work @ Work { posed, answer, marking, .. }: Work, form: AnyView, next: AnyView) -> AnyView {
    let (reading, pause) = (RwSignal::new(Vec::new()), StoredValue::new_local(None));
    let was_read = move |read: Result<Vec<Message>, _>| {
        marking.set(read.clone().err().map(|problem| Ok(Marking { problems: vec![problem], ..Marking::default() })));
        reading.set(read.unwrap_or_default());
    };
    Effect::new(move || {
        let answer = answer.get();
        cancel("mark");
        was_read(Ok(Vec::new()));
        let is_blank = answer.is_blank(&posed.read_value().sheet.start);
        let read = move || ask("mark", Request::Read(work.document(), answer), was_read);
        pause.set_value((!is_blank).then(|| Timeout::new(PAUSE_MS, read)));
    });
    let lines = move || reading.get().iter().map(|line| view! { <p>{say(line)}</p> }).collect_view();
    view! {
        {form}
        <div class="muted" role="status">
            {lines}
        </div>
        <div class="row">
            <span class="muted small">{t!("week.kept-not-marked")}</span>
            {next}
        </div>
    }
    .into_any()
}

fn practice(
    work @ Work { posed: stored, answer, marking, .. }: Work,
    hints: usize,
    form: AnyView,
    next: AnyView,
) -> AnyView {
    let (solution, is_busy): (Awaited<Answer>, RwSignal<bool>) = Default::default();
    let hints = RwSignal::new(hints.min(stored.read_value().exercise.hints.len()));
    let edited = move |(): &(), _: Option<&()>, _| {
        cancel("mark");
        is_busy.set(false);
        marking.set(None);
    };
    Effect::watch(move || answer.track(), edited, false);
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        is_busy.set(true);
        ask("mark", Request::Mark(work.document(), answer.get_untracked()), move |marked: Result<Marking, _>| {
            let passed = marked.as_ref().is_ok_and(|marking| marking.passed);
            work.note(|record| {
                record.attempts += u32::from(record.state != ExerciseState::Solved);
                let is_own = passed && record.state != ExerciseState::Shown;
                record.state = record.state.max(if is_own { ExerciseState::Solved } else { ExerciseState::Tried });
            });
            is_busy.set(false);
            marking.set(Some(marked));
        });
    };
    let hint = move |_| {
        *hints.write() += 1;
        work.note(|record| record.hints = hints.get_untracked());
    };
    let reveal = move || {
        if may_reveal(vec![(work.key.get_value(), work.document().title)]) {
            fetch("solution", Request::Solve(work.document()), solution);
        }
    };
    let has_passed = move || matches!(&*marking.read(), Some(Ok(marking)) if marking.passed);
    let has_hints = move || hints.get() < stored.read_value().exercise.hints.len();
    let hints_shown = move || {
        let hint = |(hint, number): (&String, usize)| {
            view! {
                <p class="problem">
                    <b>{t!("sheet.hint", number = number)}</b>
                    <span>{hint.clone()}</span>
                </p>
            }
        };
        stored.read_value().exercise.hints[..hints.get()].iter().zip(1..).map(hint).collect_view()
    };
    let solved = move || {
        let posed = stored.get_value();
        let explanation = view! { <p class="muted class-prose">{posed.exercise.explanation.clone()}</p> };
        let body = shown(solution, move |solution| answer::solution(&posed, &solution));
        section(t!("sheet.solution"), (body, explanation).into_any())
    };
    let revealer = when(
        move || !has_hints() && !has_passed() && solution.read().is_none(),
        move || button("button", t!("sheet.show-solution"), reveal),
    );
    view! {
        <form class="stack" on:submit=submit>
            {form}
            <div class="stack" aria-live="polite">
                {hints_shown}
            </div>
            <div role="status">{move || marking.get().map(|marking| verdict(&stored.read_value(), marking))}</div>
            <div class="row">
                <button class=move || {
                    if has_passed() { "button" } else { "primary" }
                }>{move || if is_busy.get() { t!("sheet.checking") } else { t!("sheet.check") }}</button>
                <button type="button" class="button" hidden=move || !has_hints() || has_passed() on:click=hint>
                    {t!("check.hint")}
                </button>
                {revealer}
                {next}
            </div>
            {move || marking.get().and_then(Result::ok).map(|marking| details(&stored.read_value(), marking))}
        </form>
        {when(move || solution.read().is_some(), solved)}
    }
    .into_any()
}

fn verdict(posed: &PosedExercise, marking: Result<Marking, partwise_message::Diagnostic>) -> AnyView {
    let lines =
        |messages: &[Message]| messages.iter().map(|each| view! { <p>{with_code(&say(each))}</p> }).collect_view();
    match marking {
        Err(error) => problem(&error),
        Ok(Marking { passed: true, undecided, .. }) => {
            let explanation = view! { <p class="class-prose">{posed.exercise.explanation.clone()}</p> };
            check::verdict(true, t!("sheet.right"), (lines(&undecided), explanation).into_any())
        }
        // What cannot be read is pointed out where it was typed.
        Ok(Marking { reasons, .. }) if reasons.is_empty() => ().into_any(),
        Ok(Marking { reasons, undecided, score, .. }) => {
            let parts = Vec::from_iter(score.lines().iter().filter(|_| score.parts.len() > 1).map(say)).join(" · ");
            let parts = view! { <p class="muted small class-prose">{parts}</p> };
            check::verdict(false, t!("sheet.wrong"), (lines(&[reasons, undecided].concat()), parts).into_any())
        }
    }
}

/// The calls that were run.
fn details(posed: &PosedExercise, marking: Marking) -> AnyView {
    if marking.calls.is_empty() {
        return ().into_any();
    }
    let row = |(call, result)| {
        view! {
            <tr>
                <td>
                    <code>{call}</code>
                </td>
                <td>
                    <code>{result}</code>
                </td>
            </tr>
        }
    };
    let table = view! {
        <table class="class-table">
            <thead>
                <tr>
                    <th scope="col">{t!("sheet.call")}</th>
                    <th scope="col">{t!("handin.result")}</th>
                </tr>
            </thead>
            <tbody>{marking.calls.into_iter().map(row).collect_view()}</tbody>
        </table>
    };
    framed(if posed.exercise.kind == Kind::Model { t!("handin.tests") } else { t!("sheet.call") }, table.into_any())
}
