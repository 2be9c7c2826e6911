//! How a sheet is given out: for practice or assessed, what students can work out all the same, and its link.

use super::change;
use crate::browser;
use crate::classroom::labelled;
use crate::i18n::t;
use crate::reactive::memo;
use crate::state::workbench;
use crate::storage::{exports, file_name};
use crate::widgets::{TextArea, button, choice, problem};
use leptos::prelude::*;
use partwise_document::{Document, ExerciseKind as Kind, Selection, Sheet, SheetQuestion};
use partwise_formats::sheet::for_students;
use partwise_formats::{link, toml};

/// `is_ready` says whether every question has been solved.
pub fn publishing(sheet: Memo<Sheet>, is_ready: Memo<bool>) -> AnyView {
    let (bench, exports) = (workbench(), exports());
    let is_assessed = memo(move || sheet.read().assessed);
    let mode = choice(
        "sheet-mode",
        t!("week.mode"),
        vec![t!("week.practice"), t!("week.assessed")],
        Signal::derive(move || usize::from(is_assessed.get())),
        move |index| change(bench, "", |sheet| sheet.assessed = index == 1),
    );
    let (label, text) = (t!("author.prompt"), bench.of_document(|document| document.notes.clone()));
    let typed = move |notes| bench.edit("notes", |document| document.notes = notes);
    let link = move || match is_ready.get() {
        true => sharing(bench.document()),
        false => view! { <p class="muted">{t!("week.not-ready")}</p> }.into_any(),
    };
    view! {
        {labelled(label.clone(), view! { <TextArea id="sheet-notes" label class="" text typed /> }.into_any())}
        <div>{mode}</div>
        <p>{move || if is_assessed.get() { t!("week.assessed-means") } else { t!("week.practice-means") }}</p>
        {move || is_assessed.get().then(|| exposures(&sheet.read()))}
        {link}
        <div class="stack part">
            <p class="muted">{t!("week.keep-own")}</p>
            <div class="row">{button("button", t!("week.download-own"), move || exports.download_document())}</div>
        </div>
    }
    .into_any()
}

/// What a student can do about a question by copying it into Partwise.
fn exposure(question: &SheetQuestion) -> Option<String> {
    Some(match question.document.exercise.as_ref()?.kind {
        _ if !question.built_in.is_empty() => t!("exposed.built-in"),
        _ if question.drawn => t!("exposed.drawn"),
        Kind::Count | Kind::Requirements | Kind::Suite | Kind::Infeasible | Kind::Revise | Kind::Boundaries => {
            t!("exposed.model")
        }
        Kind::Overlap | Kind::Gap | Kind::Repair => t!("exposed.partition"),
        Kind::Edges | Kind::Mutant => t!("exposed.code"),
        Kind::Junit => t!("exposed.junit"),
        Kind::Model | Kind::Design => t!("exposed.headings"),
        Kind::Table => t!("exposed.table"),
    })
}

fn exposures(sheet: &Sheet) -> AnyView {
    let mut grouped: Vec<(String, Vec<usize>)> = Vec::new();
    for (number, text) in (1..).zip(&sheet.questions).filter_map(|(number, each)| Some((number, exposure(each)?))) {
        match grouped.iter_mut().find(|(known, _)| *known == text) {
            Some((_, numbers)) => numbers.push(number),
            None => grouped.push((text, vec![number])),
        }
    }
    let line = |(text, numbers): (String, Vec<usize>)| {
        view! {
            <p>
                <b>{t!("exposed.questions", count = numbers.len(), numbers = numbers)}</b>
                " "
                {text}
            </p>
        }
    };
    let is_empty = grouped.is_empty();
    view! {
        <section class="week-exposed" hidden=is_empty>
            <h3>{t!("exposed.title")}</h3>
            {grouped.into_iter().map(line).collect_view()}
        </section>
    }
    .into_any()
}

fn sharing(document: Document) -> AnyView {
    let (bench, written) = (workbench(), link::write(&document, &Selection::default()));
    let download = move || {
        let name = file_name(&t!("week.students-file", title = &document.title), "toml");
        for_students(&document).iter().for_each(|copy| browser::download(&name, toml::write(copy).as_bytes()));
    };
    let download = button("quiet", t!("week.download-students"), download);
    let address = match written {
        Ok(fragment) => browser::address_with(&fragment),
        Err(error) => return (problem(&error), download).into_any(),
    };
    let shown = view! { <input class="code" readonly title=address.clone() value=address.clone() /> };
    let copy = move || bench.copy(address.clone(), t!("week.copied"));
    view! {
        {labelled(t!("week.link"), shown.into_any())}
        <div class="row">{button("primary", t!("author.copy"), copy)} {download}</div>
    }
    .into_any()
}
