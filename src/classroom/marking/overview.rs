//! How the class did on each question, and its commonest mistakes. Nothing here names a student.

use super::{Shown, dialog};
use crate::classroom::kind_name;
use crate::i18n::{say, t};
use crate::reactive::{memo, when};
use crate::storage::title_or_untitled;
use crate::widgets::{Bar, button, card, with_code};
use crate::workspace::pane_card;
use leptos::prelude::*;
use partwise_classroom::sheet::Mistake;
use partwise_document::SheetQuestion;

const MOST_LISTED: usize = 50;
const MOST_PRESENTED: usize = 8;

pub(super) fn overview(Shown { sheet, results }: Shown) -> AnyView {
    let question = move |(index, question): (usize, &SheetQuestion)| {
        let mean = memo(move || results.read().mean(&sheet.read(), index));
        let kind = question.document.exercise.as_ref().map(|exercise| kind_name(exercise.kind));
        view! {
            <li>
                <span class="muted">{index + 1}</span>
                <div>
                    <b>{title_or_untitled(&question.document.title)}</b>
                    <small>{kind} {question.drawn.then(|| format!(" · {}", t!("week.drawn")))}</small>
                </div>
                <Bar share=Signal::derive(move || mean.get().unwrap_or_default()) />
                <span>{move || mean.get().map(|mean| t!("marks.percent", percent = (100.0 * mean) as u32))}</span>
            </li>
        }
    };
    let questions = move || sheet.read().questions.iter().enumerate().map(question).collect_view();
    let (mistakes, is_presenting) = (memo(move || results.read().mistakes(&sheet.read())), RwSignal::new(false));
    let list = move |most: usize| {
        let line = |mistake: &Mistake| {
            view! {
                <li>
                    <b>{mistake.count}</b>
                    <span class="muted">{t!("week.question", number = mistake.question + 1)}</span>
                    <span>{with_code(&say(&mistake.text))}</span>
                </li>
            }
        };
        let none = move || mistakes.read().is_empty().then(|| view! { <p class="muted">{t!("marks.no-mistakes")}</p> });
        view! {
            <ol class="marks-mistakes">{move || mistakes.read().iter().take(most).map(line).collect_view()}</ol>
            {none}
        }
        .into_any()
    };
    let presented = move || {
        let size = view! { <p class="muted">{t!("marks.of-students", count = results.read().students.len())}</p> };
        let body = (size, list(MOST_PRESENTED)).into_any();
        dialog("marks-slide", t!("marks.mistakes"), body, move || is_presenting.set(false))
    };
    let present = button("button", t!("marks.present"), move || is_presenting.set(true));
    let questions = view! { <ol class="marks-questions">{questions}</ol> };
    view! {
        {card("", t!("marks.questions"), ().into_any(), questions.into_any())}
        {pane_card(t!("marks.mistakes"), present, list(MOST_LISTED))}
        {when(move || is_presenting.get(), presented)}
    }
    .into_any()
}
