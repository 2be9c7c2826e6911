//! The table of marks, and one student's answers with the reasons and a way to change each mark.

use super::{Shown, dialog};
use crate::classroom::given::grid;
use crate::i18n::{say, t};
use crate::reactive::{memo, when};
use crate::state::workbench;
use crate::storage::{progress, title_or_untitled};
use crate::widgets::{Pager, button, with_code};
use crate::workspace::pane_card;
use leptos::prelude::*;
use partwise_classroom::sheet::{Student, exercise_for, points};
use partwise_document::SheetQuestion;

const PER_PAGE: usize = 200;

pub(super) fn table(shown @ Shown { sheet, results }: Shown) -> AnyView {
    let (opened, only_open) = (RwSignal::new(None), RwSignal::new(false));
    let open = memo(move || {
        let students = &results.read().students;
        Vec::from_iter((0..students.len()).filter(|&index| students[index].score().is_none()))
    });
    let listed = memo(move || match only_open.get() && !open.read().is_empty() {
        true => open.get(),
        false => Vec::from_iter(0..results.read().students.len()),
    });
    let pager = Pager::new(PER_PAGE, memo(move || listed.read().len()));
    let row = move |place: usize| {
        let own = memo(move || {
            let index = *listed.read().get(place)?;
            Some((index, results.read().students.get(index)?.clone()))
        });
        let cells = move || {
            own.get().map(|(index, student)| cells(&student, &sheet.read().questions, move || opened.set(Some(index))))
        };
        view! { <tr>{cells}</tr> }.into_any()
    };
    let numbers =
        move || (1..=sheet.read().questions.len()).map(|number| view! { <th scope="col">{number}</th> }).collect_view();
    let body = view! {
        <table class="class-table marks-table" aria-label=t!("marks.students")>
            <thead>
                <tr>
                    <th scope="col">{t!("marks.name")}</th>
                    {numbers}
                    <th scope="col">{move || t!("marks.of", count = sheet.read().points())}</th>
                </tr>
            </thead>
            <tbody>{pager.items(row)}</tbody>
        </table>
        {pager.controls()}
        {move || opened.get().map(|index| untrack(|| answers(shown, index, move || opened.set(None))))}
    };
    let filter = move || {
        view! {
            <label class="row">
                <input
                    type="checkbox"
                    prop:checked=only_open
                    on:change:target=move |event| only_open.set(event.target().checked())
                />
                {t!("marks.only-open")}
            </label>
        }
        .into_any()
    };
    pane_card(t!("marks.students"), when(move || !open.read().is_empty(), filter), body.into_any())
}

fn cells(student: &Student, questions: &[SheetQuestion], open: impl Fn() + 'static) -> AnyView {
    let cell = |(index, question): (usize, &SheetQuestion)| {
        let (mark, answer) = (student.marks.get(index).copied().flatten(), student.answers.get(index));
        let is_changed = mark.zip(answer).is_some_and(|(mark, answer)| answer.is_open || mark != answer.earned);
        let (class, title) = match mark {
            None => ("open", Some(t!("week.not-marked-yet"))),
            Some(mark) if mark == 100 * question.points => ("good", None),
            Some(0) => ("bad", None),
            Some(_) => ("warn", None),
        };
        let text = mark.map_or("?".into(), points) + if is_changed { "*" } else { "" };
        view! {
            <td class=class title=title.or(is_changed.then(|| t!("week.by-lecturer")))>
                {text}
            </td>
        }
    };
    view! {
        <th scope="row">{button("", student.name.clone(), open)}</th>
        {questions.iter().enumerate().map(cell).collect_view()}
        <td>
            <b>{student.score().map_or("?".into(), points)}</b>
        </td>
    }
    .into_any()
}

fn answers(Shown { sheet, results }: Shown, index: usize, closed: impl Fn() + 'static) -> AnyView {
    let student = results.read().students[index].clone();
    let score = move || {
        let score = results.read().students.get(index).and_then(Student::score);
        t!("week.score", score = score.map_or("?".into(), points), of = sheet.read().points())
    };
    let answer = |(number, question): (usize, &SheetQuestion)| {
        let own = &student.answers[number];
        let text: Vec<_> = own.answer.iter().map(say).collect();
        let drawn =
            exercise_for(question, number, &student.typed_name).ok().filter(|_| question.drawn).map(|document| {
                view! {
                    <details>
                        <summary class="muted small">{t!("week.drawn-for", name = &student.typed_name)}</summary>
                        {grid(&document.models[0])}
                        <pre class="class-prose">{document.models[0].constraints.clone()}</pre>
                    </details>
                }
            });
        let mark = memo(move || results.read().students.get(index).and_then(|student| student.marks[number]));
        let parts: Vec<_> = own.parts.iter().map(say).collect();
        view! {
            <section class="stack part">
                <div class="row">
                    <h3>{number + 1} ". " {title_or_untitled(&question.document.title)}</h3>
                    {mark_field(&student, number, question.points, mark)}
                </div>
                {drawn}
                {(!text.is_empty())
                    .then(|| {
                        view! {
                            <pre class="marks-answer" tabindex="0">
                                {text.join("\n")}
                            </pre>
                        }
                    })}
                <p class="muted small class-prose">{parts.join(" · ")}</p>
                <ul class="marks-reasons">
                    {own.findings().map(|reason| view! { <li>{with_code(&say(reason))}</li> }).collect_view()}
                </ul>
            </section>
        }
    };
    let is_named_otherwise = student.account.as_ref().is_some_and(|it| it.is_named(&student.typed_name) == Some(false));
    let body = view! {
        <p class="muted small anywhere">
            <b>{score}</b>
            " · "
            {student.path.clone()}
        </p>
        {is_named_otherwise
            .then(|| view! { <p class="problem warning">{t!("marks.typed-name", name = &student.typed_name)}</p> })}
        {sheet.read().questions.iter().enumerate().map(answer).collect_view()}
        <p class="muted small">{t!("week.rule")}</p>
    };
    dialog("marks-student", student.name.clone(), body.into_any(), closed)
}

/// An empty field gives the question back to Partwise.
fn mark_field(student: &Student, index: usize, most: u32, mark: Memo<Option<u32>>) -> AnyView {
    let (bench, key, own) = (workbench(), StoredValue::new(student.keys[index].clone()), &student.answers[index]);
    let (earned, is_open) = (own.earned, own.is_open);
    let decide = move |mark: Option<u32>| {
        progress::update(|all| match mark {
            Some(mark) => _ = all.decisions.marks.insert(key.get_value(), mark),
            None => _ = all.decisions.marks.remove(&*key.read_value()),
        });
    };
    let shown = move || mark.get().map(points).unwrap_or_default();
    let typed = move |input: web_sys::HtmlInputElement| {
        let text = input.value().trim().replace(',', ".");
        match text.parse::<f64>().ok().filter(|number| (0.0..=f64::from(most)).contains(number)) {
            None if !text.is_empty() => {
                input.set_custom_validity(&t!("marks.bad-mark", limit = most));
                input.report_validity();
                return;
            }
            number => decide(number.map(|number| (100.0 * number).round() as u32)),
        }
        input.set_value(&untrack(shown));
        if progress::is_unsaved() {
            bench.tell(t!("course.progress-unsaved"), Vec::new());
        }
    };
    let offer = move || match mark.get() {
        None => Some(button("button", t!("marks.give", score = points(earned)), move || decide(Some(earned)))),
        Some(mark) => (is_open || mark != earned).then(|| button("quiet", t!("notice.undo"), move || decide(None))),
    };
    view! {
        <div class="row push">
            {offer}
            <input
                class="marks-mark"
                inputmode="decimal"
                placeholder="?"
                aria-label=t!("marks.mark-of", number = index + 1)
                prop:value=shown
                on:input:target=|event| event.target().set_custom_validity("")
                on:change:target=move |event| typed(event.target())
            /> <span class="muted">"/ " {most}</span>
        </div>
    }
    .into_any()
}
