//! "Check my answer": a suite is judged as it is typed, and what it lacks is told in steps.

use super::{Awaited, cancel, chips, fetch, framed, progress};
use crate::page::page;
use leptos::prelude::*;
use partwise_document::{LabelStyle, Model, cell_labels};
use partwise_engine::class::{
    Request, criterion_name,
    grade::{Grade, GradedRow, Standing},
};
use partwise_kit::{Pager, TextArea, block_chip, problem, say, t, when};
use partwise_message::Field;
use std::sync::Arc;

const PER_PAGE: usize = 30;

pub fn check() -> AnyView {
    let page = page();
    let question = page.of(|scene| (scene.document.clone(), scene.selection.clone()));
    let model = page.of(|scene| Arc::new(scene.document.models[scene.selection.model].clone()));
    let key = page.of(|scene| {
        progress::fingerprint(&(&scene.document.title, &scene.document.models[scene.selection.model].name))
    });
    let draft = move || progress::read().drafts.remove(&key.get()).unwrap_or_default();
    let (text, answer): (_, Awaited<Grade>) = (RwSignal::new(untrack(draft)), RwSignal::new(None));
    let (step, is_stale) = (RwSignal::new(0), RwSignal::new(false));
    Effect::watch(draft, move |draft, _, _| text.set(draft.clone()), false);
    Effect::watch(move || _ = question.read(), move |_, _, _| (step.set(0), answer.set(None)), false);
    Effect::watch(move || answer.track(), move |_, _, _| is_stale.set(false), false);
    Effect::new(move || {
        let ((document, selection), text) = (question.get(), text.get());
        if text.trim().is_empty() {
            cancel("grade");
            return answer.set(None);
        }
        is_stale.set(true);
        fetch("grade", Request::Grade(document, selection, text), answer);
    });
    let typed = move |typed: String| {
        progress::update(|all| match typed.is_empty() {
            true => _ = all.drafts.remove(&key.get_untracked()),
            false => _ = all.drafts.insert(key.get_untracked(), typed.clone()),
        });
        text.set(typed);
    };
    let intro = page.of(|scene| {
        let intro = t!("check.intro", criterion = criterion_name(&scene.selection));
        let has_values = partwise_engine::meaning::Task::new(&scene.document, scene.selection.model).has_conditions();
        if has_values { format!("{intro} {}", t!("check.intro-values")) } else { intro }
    });
    let problems = Signal::derive(move || match &*answer.read() {
        Some(Ok(grade)) => grade.warnings.clone(),
        Some(Err(error)) if error.place.field == Field::Text => vec![error.clone()],
        _ => Vec::new(),
    });
    let grade = Memo::new(move |_| answer.get().and_then(Result::ok).map(Arc::new));
    let verdict = move || match (answer.read().as_ref()?, grade.get()) {
        (Err(error), _) => (error.place.field != Field::Text).then(|| problem(error)),
        (_, grade) => grade.map(|grade| {
            let remarks = grade.remarks.iter().map(|remark| say(remark) + " ").collect::<String>();
            verdict(grade.satisfied, say(&grade.verdict), view! { <p>{remarks}</p> }.into_any())
        }),
    };
    let is_short = move || grade.read().as_ref().is_some_and(|grade| !grade.missing.is_empty());
    view! {
        <p class="muted">{intro}</p>
        <div class="stack" data-own-undo>
            <TextArea
                id="answer"
                label=t!("check.text")
                placeholder=example(&model.get_untracked())
                text
                typed
                problems
            />
        </div>
        <div class="stack" class:stale=is_stale>
            <div role="status">{verdict}</div>
            {when(is_short, move || hints(model, grade, step))}
            {move || grade.get().map(|grade| rows(model.get_untracked(), grade))}
        </div>
    }
    .into_any()
}

/// The first row as labels, which shows the form.
pub fn example(model: &Model) -> String {
    cell_labels(&(0..model.characteristics.len().min(8)).map(|column| (column, 0)).collect::<Vec<_>>())
}

pub fn verdict(is_good: bool, headline: String, more: AnyView) -> AnyView {
    view! {
        <div class="class-verdict" class:passed=is_good>
            <p>
                <b>{headline}</b>
            </p>
            {more}
        </div>
    }
    .into_any()
}

fn paged(count: usize, item: impl Fn(usize) -> AnyView + Send + Sync + 'static) -> (AnyView, AnyView) {
    let pager = Pager::new(PER_PAGE, Memo::new(move |_| count));
    (pager.items(item), pager.controls())
}

fn hints(model: Memo<Arc<Model>>, grade: Memo<Option<Arc<Grade>>>, step: RwSignal<usize>) -> AnyView {
    let list = |title: String, (items, controls)| {
        view! {
            <h3>{title}</h3>
            <ul class="class-list">{items}</ul>
            {controls}
        }
    };
    let revealed = move || {
        let (grade, model, step) = (grade.get()?, model.get_untracked(), step.get());
        let hint = grade.hint.as_ref().filter(|_| step > 0).map(|hint| view! { <p class="problem">{say(hint)}</p> });
        let cut = (step > 1 && grade.uncovered != grade.missing.len().to_string())
            .then(|| view! { <p class="muted small">{t!("check.only-first", count = grade.missing.len())}</p> });
        let missing = (step > 1).then(|| {
            let (grade, model) = (grade.clone(), model.clone());
            let items = paged(grade.missing.len(), move |index| {
                let why = grade.missing[index].why.as_ref().map(|(_, why)| say(why));
                view! { <li>{chips(&model, &grade.missing[index].cells)} <span class="muted small">{why}</span></li> }
                    .into_any()
            });
            list(t!("check.missing"), items)
        });
        let additions = (step > 2).then(|| {
            let item = {
                let grade = grade.clone();
                move |index: usize| view! { <li>{chips(&model, &grade.additions[index])}</li> }.into_any()
            };
            list(t!("check.additions"), paged(grade.additions.len(), item))
        });
        Some((hint, missing, cut, additions))
    };
    // Where the missing requirements are whole tests, they are the answer.
    let steps = move || {
        grade
            .get()
            .map_or(0, |grade| if grade.missing.iter().map(|each| &each.cells).eq(&grade.additions) { 2 } else { 3 })
    };
    let next = move || [t!("check.hint"), t!("check.show-missing"), t!("check.show-answer")][step.get().min(2)].clone();
    view! {
        <div class="stack" aria-live="polite">
            {revealed}
        </div>
        <div class="row" hidden=move || { step.get() >= steps() }>
            <button type="button" class="button" on:click=move |_| *step.write() += 1>
                {next}
            </button>
        </div>
    }
    .into_any()
}

/// Each row as it was read, with what is wrong with it.
pub fn rows(model: Arc<Model>, grade: Arc<Grade>) -> AnyView {
    let has_values = grade.rows.iter().any(|row| !row.values.is_empty());
    let names =
        model.characteristic_names().map(|name| view! { <th scope="col">{name.to_owned()}</th> }).collect_view();
    let (items, controls) = paged(grade.rows.len(), move |index| row(&model, index, &grade.rows[index], has_values));
    let table = view! {
        <table class="class-table" aria-label=t!("check.table")>
            <thead>
                <tr>
                    <th scope="col">"#"</th>
                    {names}
                    {has_values.then(|| view! { <th scope="col">{t!("check.values")}</th> })}
                    <th scope="col">{t!("check.standing")}</th>
                </tr>
            </thead>
            <tbody>{items}</tbody>
        </table>
    };
    (framed(t!("check.table"), table.into_any()), controls).into_any()
}

fn row(model: &Model, index: usize, row: &GradedRow, has_values: bool) -> AnyView {
    let (class, finding) = match row.standing {
        Standing::Needed | Standing::Redundant if row.is_undecided => ("undecided", t!("values.undecided")),
        Standing::Needed => ("good", t!("check.needed")),
        Standing::Redundant => ("muted", t!("check.redundant")),
        Standing::Misplaced => ("bad", t!("check.misplaced")),
        Standing::Unknown => ("bad", t!("check.unknown")),
        Standing::Infeasible => ("bad", t!("check.infeasible")),
    };
    let cells = row
        .blocks
        .iter()
        .copied()
        .enumerate()
        .map(|cell| view! { <td>{block_chip(model, cell, LabelStyle::Names)}</td> });
    let notes = row.notes.iter().map(|note| {
        let words = format!("{} {}", say(&note.message), note.hint.as_deref().map(say).unwrap_or_default());
        view! {
            <tr class="class-note">
                <td></td>
                <td colspan=row.blocks.len() + 1 + usize::from(has_values)>
                    <p>{words}</p>
                </td>
            </tr>
        }
    });
    view! {
        <tr>
            <th scope="row">{index + 1}</th>
            {cells.collect_view()}
            {has_values
                .then(|| {
                    view! {
                        <td>
                            <code>{row.values.join(", ")}</code>
                        </td>
                    }
                })}
            <td class=class>{finding}</td>
        </tr>
        {notes.collect_view()}
    }
    .into_any()
}
