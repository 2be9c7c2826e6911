//! A sheet as students see it: a tab for each question, and the hand-in last.

use super::hand_in::{hand_in, name_field, reopen_hand_ins};
use super::homework::Homework;
use crate::browser::focus;
use crate::classroom::exercise::{ExerciseOrigin, Onward, exercise};
use crate::classroom::{all_exercises, glossary_button, title_bar};
use crate::i18n::t;
use crate::reactive::memo;
use crate::state::{Screen, workbench};
use crate::storage::progress;
use crate::storage::{store, title_or_untitled};
use crate::widgets::{Tabs, button, problem};
use leptos::prelude::*;
use partwise_classroom::sheet::exercise_for;
use partwise_document::Document;
use partwise_formats::sheet::version;

/// The view option that holds the number of the tab on show.
const TAB: &str = "question";

/// For the students' copy, and for the lecturer's preview of their own.
pub fn student_view(document: Document, is_preview: bool) -> AnyView {
    let (bench, store, title) = (workbench(), store(), title_or_untitled(&document.title));
    let (sheet, notes) = (document.sheet.clone().unwrap_or_default(), document.notes.clone());
    if !is_preview {
        progress::remember(version(&sheet), &document);
    }
    let (document, name) = (StoredValue::new(document), RwSignal::new(progress::read().name));
    let (homework, count) = (Homework { document, name, restored: Trigger::new() }, sheet.questions.len());
    let option = bench.chosen(|selection| selection.option(TAB).parse::<usize>().unwrap_or(1));
    let current = memo(move || option.get().saturating_sub(1).min(count));
    let turn = move |index: usize| bench.selection.write().set_option(TAB, &(index + 1).to_string());
    reopen_hand_ins(homework);
    focus("screen-title");

    let tab = move |index: usize| match index < count {
        true => {
            let state = memo(move || homework.state(index));
            view! {
                <span class="week-tab" class:done=move || state.read().is_some() title=state>
                    {t!("week.question", number = index + 1)}
                    <span class="unseen">{move || state.get().map(|state| format!(", {state}"))}</span>
                </span>
            }
            .into_any()
        }
        false => t!("week.hand-in").into_any(),
    };
    let content = move || {
        let index = current.get();
        homework.restored.track();
        untrack(|| if index < count { question(homework, index, turn) } else { hand_in(homework, turn) })
    };
    let back = match is_preview {
        true => button("button back", t!("week.back"), move || store.show_screen(Screen::Exercise)),
        false => all_exercises(),
    };
    let mode = if sheet.assessed { t!("week.assessed") } else { t!("week.practice") };
    let about = view! { <span class="muted">{mode} " · " {t!("week.points", count = sheet.points())}</span> };
    view! {
        {title_bar(back, title, (about, glossary_button("characteristic")).into_any())}
        <p class="class-prose muted week-notes">{notes}</p>
        <Tabs id="question" label=t!("marks.questions") count=count + 1 current chosen=turn content=tab />
        {content}
    }
    .into_any()
}

fn question(homework: Homework, index: usize, turn: impl Fn(usize) + Copy + Send + Sync + 'static) -> AnyView {
    let (sheet, name) = (homework.sheet(), homework.name.get());
    let own = &sheet.questions[index];
    if own.drawn && name.trim().is_empty() {
        let go_on = move |event: web_sys::SubmitEvent| {
            event.prevent_default();
            homework.restored.notify();
        };
        return view! {
            <form class="card week-card" on:submit=go_on>
                <p>{t!("week.name-first")}</p>
                {name_field(homework)}
                <div class="row">
                    <button class="primary">{t!("week.show-mine")}</button>
                </div>
            </form>
        }
        .into_any();
    }
    let next = if index + 1 < sheet.questions.len() { t!("week.next") } else { t!("week.hand-in") };
    let mut aside = t!("week.points", count = own.points);
    aside.extend(own.drawn.then(|| format!(" · {}", t!("week.drawn-for", name = name.trim()))));
    let posed = exercise_for(own, index, &name).and_then(|document| {
        let key = progress::question_key(&homework.document.read_value(), index, &name)?;
        let next = Some((next, Onward::Call(Callback::new(move |()| turn(index + 1)))));
        let heading = Some((title_or_untitled(&document.title), aside));
        Ok(exercise(document, ExerciseOrigin { key, next, heading, is_assessed: sheet.assessed }))
    });
    posed.unwrap_or_else(|error| problem(&error))
}
