//! The last tab of a sheet, where the student gives a name and gets the hand-in; and the way back from one.

use super::homework::Homework;
use crate::browser;
use crate::i18n::t;
use crate::reactive::when;
use crate::state::workbench;
use crate::storage::progress::{self, ExerciseState};
use crate::storage::{file_name, files, title_or_untitled};
use crate::widgets::{button, field};
use leptos::prelude::*;
use partwise_classroom::sheet::HandIn;
use partwise_formats::sheet::version;
use partwise_message::{Diagnostic, msg};

pub(super) fn name_field(homework: Homework) -> AnyView {
    field(t!("week.name"), "week-name", homework.name.into(), move |name| {
        progress::update(|all| all.name.clone_from(&name));
        homework.name.set(name);
    })
}

fn made(homework: Homework) -> Result<HandIn, Diagnostic> {
    let (sheet, name) = (homework.sheet(), homework.name.get().trim().to_owned());
    if name.is_empty() {
        return Err(Diagnostic::error(msg!("week.no-name")));
    }
    let records: Vec<_> = (0..sheet.questions.len()).map(|index| homework.record(index)).collect();
    let seen = (0..records.len()).filter(|&index| records[index].state == ExerciseState::Shown).collect();
    let (title, answers) =
        (homework.document.read_value().title.clone(), records.into_iter().map(|it| it.answer).collect());
    Ok(HandIn { title, version: version(&sheet), name, answers, seen })
}

pub(super) fn hand_in(homework: Homework, turn: impl Fn(usize) + Copy + Send + Sync + 'static) -> AnyView {
    let (bench, files, sheet) = (workbench(), files(), homework.sheet());
    let line = |(index, question): (usize, &partwise_document::SheetQuestion)| {
        let state = move || homework.state(index);
        view! {
            <li class="row">
                <b>{index + 1}</b>
                {button("link", title_or_untitled(&question.document.title), move || turn(index))}
                <span class="push small" class:warn=move || state().is_none()>
                    {move || state().unwrap_or_else(|| t!("week.unanswered"))}
                </span>
            </li>
        }
    };
    let give = move |give: &dyn Fn(&HandIn) -> Result<(), Diagnostic>| {
        untrack(|| made(homework)).and_then(|own| give(&own)).unwrap_or_else(|problem| bench.show_error(&problem));
    };
    let download = move || {
        give(&|own| {
            browser::download(
                &file_name(&format!("{} {}", own.title, own.name), "partwise.txt"),
                own.file()?.as_bytes(),
            );
            bench.tell(t!("week.upload-it"), Vec::new());
            Ok(())
        })
    };
    let copy = move || give(&|own| own.code().map(|code| bench.copy(code, t!("week.paste-it"))));
    let (is_drawn, is_assessed) = (sheet.is_drawn(), sheet.assessed);
    view! {
        <div class="scrolls">
            <section class="card week-card" aria-label=t!("week.hand-in")>
                <ol class="class-rows">{sheet.questions.iter().enumerate().map(line).collect_view()}</ol>
                {name_field(homework)}
                {when(move || is_drawn, || view! { <p class="muted small">{t!("week.name-matters")}</p> }.into_any())}
                <p>{t!("week.hand-in-how")} " " {(!is_assessed).then(|| t!("week.seen-goes"))}</p>
                <div class="row">
                    {button("primary", t!("week.download-hand-in"), download)}
                    {button("button", t!("week.copy-code"), copy)}
                    {button("quiet push", t!("week.reopen"), move || files.choose())}
                </div>
                <p class="muted small">{t!("week.rule")}</p>
            </section>
        </div>
    }
    .into_any()
}

/// Puts the name and the answers of a hand-in that was opened in place of those here.
pub(super) fn reopen_hand_ins(homework: Homework) {
    let (bench, opened) = (workbench(), files().hand_ins.opened);
    let restore = move |hand_in: HandIn| {
        let keyed =
            hand_in.answers.iter().take(homework.sheet().questions.len()).enumerate().filter_map(|(index, answer)| {
                Some((
                    progress::question_key(&homework.document.read_value(), index, &hand_in.name).ok()?,
                    answer.clone()?,
                    index,
                ))
            });
        let (keyed, here): (Vec<_>, _) = (keyed.collect(), progress::read().exercises);
        let differs = |key, answer| here.get(key).and_then(|it| it.answer.as_ref()).is_some_and(|own| own != answer);
        if keyed.iter().any(|(key, answer, _)| differs(key, answer)) && !browser::confirm(&t!("week.replace-answers")) {
            return;
        }
        progress::update(|all| {
            all.name.clone_from(&hand_in.name);
            for (key, answer, index) in keyed {
                let record = all.exercises.entry(key).or_default();
                record.answer = Some(answer);
                record.state =
                    record.state.max(if hand_in.seen.contains(&index) { ExerciseState::Shown } else { record.state });
            }
        });
        bench.tell(t!("week.reopened", name = &hand_in.name), Vec::new());
        homework.name.set(hand_in.name);
        homework.restored.notify();
    };
    Effect::new(move || {
        let own = opened.get().filter(|hand_in| hand_in.version == version(&homework.sheet()));
        if let Some(hand_in) = own {
            opened.set(None);
            untrack(|| restore(hand_in));
        }
    });
}
