//! The course: `#exercises` lists it, and `#exercise=NAME` opens a built-in exercise, or one drawn from a seed.

use super::exercise::{ExerciseOrigin, Onward, screen};
use super::sheet::{editor, new_sheet, student_view};
use super::worker::ask;
use super::{glossary_button, kind_name, title_bar};
use crate::browser::{confirm, download};
use crate::i18n::{t, translated};
use crate::reactive::memo;
use crate::state::{Workbench, workbench};
use crate::storage::progress::{self, ExerciseState, Linked, Progress, Record};
use crate::storage::{file_name, saved, store, title_or_untitled};
use crate::widgets::{Bar, button, card, icon_button, problem};
use leptos::prelude::*;
use partwise_classroom::exercise::{Drawn, draw};
use partwise_document::Document;
use partwise_formats::course;
use partwise_formats::report::{Part, Report, Text};
use partwise_formats::table::{Format, export};
use partwise_message::Diagnostic;
use partwise_workers::classroom::Request;

const DRAWN: [(&str, Drawn); 2] = [("count", Drawn::Count), ("suite", Drawn::Suite)];
const SEEDS: f64 = 1e6;

fn address(name: &str) -> String {
    format!("#exercise={name}")
}

fn fresh(word: &str) -> String {
    address(&format!("{word}-{}", (js_sys::Math::random() * SEEDS) as u32))
}

/// The word, the kind and the seed in a name such as `count-17`.
fn drawn(name: &str) -> Option<(&'static str, Drawn, u64)> {
    let (word, seed) = name.split_once('-')?;
    let &(word, kind) = DRAWN.iter().find(|(known, _)| *known == word)?;
    Some((word, kind, seed.parse().ok()?))
}

fn open(name: &str) -> Result<Document, Diagnostic> {
    drawn(name)
        .map_or_else(|| course::open(name), |(_, kind, seed)| Ok(draw(&course::pool(), kind, seed)))
        .map(translated)
}

/// `fragment` is what follows the `#` in the address.
pub fn course(fragment: &str) -> AnyView {
    let Some(name) = fragment.strip_prefix("exercise=").and_then(|rest| rest.split('&').next()) else {
        return overview();
    };
    let next = match drawn(name) {
        Some((word, ..)) => Some((t!("sheet.another"), fresh(word))),
        None => course::names().skip_while(|known| *known != name).nth(1).map(|next| (t!("sheet.next"), address(next))),
    };
    let next = next.map(|(text, address)| (text, Onward::Address(address)));
    match open(name) {
        Ok(document) => {
            screen(document, ExerciseOrigin { key: name.into(), next, heading: None, is_assessed: false }, true)
        }
        Err(error) => (problem(&error), overview()).into_any(),
    }
}

/// The exercise or the sheet in the open document.
pub fn linked_exercise() -> AnyView {
    let bench = workbench();
    // The editor follows the changes to the lecturer's own sheet by itself.
    let shown = memo(move || {
        let document = bench.document();
        (bench.opened.get(), document.sheet.as_ref().is_none_or(|sheet| sheet.for_students).then_some(document))
    });
    let view = |document: Option<Document>| match document {
        None => editor(),
        Some(document) if document.sheet.is_some() => student_view(document, false),
        Some(document) => {
            let key = progress::key_of(&document);
            if document.exercise.is_some() {
                progress::remember(key.clone(), &document);
            }
            screen(document, ExerciseOrigin { key, next: None, heading: None, is_assessed: false }, false)
        }
    };
    (move || {
        let (_, document) = shown.get();
        untrack(|| view(document))
    })
    .into_any()
}

/// The open sheet, as its link gives it to students.
pub fn preview() -> AnyView {
    partwise_formats::sheet::for_students(&workbench().document()).map(|copy| student_view(copy, true)).into_any()
}

/// The exercises and sheets that the visitor was given.
fn homework(all: RwSignal<Progress>) -> AnyView {
    let entry = move |(key, Linked { title, link }): (String, Linked)| {
        let state = all.read().exercises.get(&key).map(|record| record.state);
        let class = ["new", "tried", "tried", "solved"][state.unwrap_or_default() as usize];
        let note = if key.starts_with('#') { state.unwrap_or_default().name() } else { t!("week.sheet") };
        let remove = move || {
            progress::update(|all| _ = all.linked.remove(&key));
            all.set(progress::read());
        };
        view! {
            <li class=[class, " removable"].concat()>
                <a href=format!("#{link}")>
                    <b>{title_or_untitled(&title)}</b>
                    <small>{note}</small>
                </a>
                {icon_button("×", t!("sheet.remove", label = title), remove)}
            </li>
        }
    };
    let list = move || {
        let mut linked = Vec::from_iter(all.get().linked);
        linked.sort_by(|a, b| a.1.title.cmp(&b.1.title));
        let body = view! { <ul class="course-list">{linked.iter().cloned().map(entry).collect_view()}</ul> };
        (!linked.is_empty()).then(|| card("", t!("course.homework"), ().into_any(), body.into_any()))
    };
    list.into_any()
}

/// For lecturers.
fn own_work() -> AnyView {
    let store = store();
    let sheet = |(id, sheet): (String, Document)| {
        view! { <li>{button("link", title_or_untitled(&sheet.title), move || store.open_saved(&id))}</li> }
    };
    let body = view! {
        <p class="muted">{t!("course.own-intro")} " " {t!("course.sheet-intro")}</p>
        <ul>{saved::own_sheets().into_iter().map(sheet).collect_view()}</ul>
        <div class="row">{button("button", t!("week.new"), move || new_sheet(store))}</div>
    };
    card("", t!("course.own"), ().into_any(), body.into_any())
}

fn overview() -> AnyView {
    let all = RwSignal::new(progress::read());
    let state = move |name: &str| all.read().exercises.get(name).map(|record| record.state).unwrap_or_default();
    let entry = move |name: &'static str| {
        let document = open(name).expect("the built-in exercises are tested");
        let class = move || ["new", "tried", "tried", "solved"][state(name) as usize];
        let note = move || (state(name) != ExerciseState::New).then(|| format!(" · {}", state(name).name()));
        view! {
            <li class=class>
                <a href=address(name)>
                    <b>{document.title}</b>
                    <small>{document.exercise.map(|exercise| kind_name(exercise.kind))} {note}</small>
                </a>
            </li>
        }
    };
    let topic = move |(topic, names): (&str, Vec<&'static str>)| {
        let title = match topic {
            "partitions" => t!("course.partitions"),
            "forms" => t!("examples.forms"),
            "criteria" => t!("course.criteria"),
            "rules" => t!("course.rules"),
            "pairwise" => t!("course.pairwise"),
            "code" => t!("course.code"),
            "random" => t!("course.random"),
            _ => t!("course.exam"),
        };
        card(
            "",
            title,
            ().into_any(),
            view! { <ul class="course-list">{names.into_iter().map(entry).collect_view()}</ul> }.into_any(),
        )
    };
    let (total, solved) =
        (course::names().count(), move || course::names().filter(|name| state(name) == ExerciseState::Solved).count());
    let endless = view! {
        <p class="muted">{t!("course.endless-intro")}</p>
        <div class="row">
            <a class="button" href=fresh("count")>
                {t!("course.draw-count")}
            </a>
            <a class="button" href=fresh("suite")>
                {t!("course.draw-suite")}
            </a>
        </div>
    };
    let forget = move || {
        if confirm(&t!("course.forget-confirm")) {
            progress::update(|all| (all.exercises, all.name) = Default::default());
            all.set(progress::read());
        }
    };
    let bench = workbench();
    let exporters = (
        button("button", t!("handin.download", format = "Excel"), move || download_workbook(bench)),
        button("button", t!("handin.download", format = "CSV"), download_csv),
    );
    let kept = view! {
        <p class="muted">
            {if progress::is_unsaved() { t!("course.progress-unsaved") } else { t!("course.progress-intro") }}
        </p>
        <div class="row">{exporters} {button("quiet", t!("course.forget"), forget)}</div>
    };
    let tally = view! {
        <div class="course-tally small">
            {move || t!("course.solved", count = solved(), total = total)}
            <Bar share=Signal::derive(move || solved() as f64 / total as f64) />
        </div>
    };
    view! {
        {title_bar(().into_any(), t!("course.title"), (tally, glossary_button("characteristic")).into_any())}
        <div class="scrolls stack">
            <p class="muted">{t!("course.intro")}</p>
            <div class="course">
                {homework(all)} {course::topics().map(topic).collect_view()}
                {card("", t!("course.endless"), ().into_any(), endless.into_any())}
                {card("", t!("course.progress"), ().into_any(), kept.into_any())} {own_work()}
            </div>
        </div>
    }
    .into_any()
}

fn download_workbook(bench: Workbench) {
    let row = |cells: Vec<String>| cells.into_iter().map(|text| vec![Text::Plain(text)]).collect();
    let table = Part::Table(progress_table(progress::read()).into_iter().map(row).collect());
    let report = Report { title: Text::Plain(t!("course.progress")), parts: vec![table] };
    ask("progress", Request::Workbook(report), move |bytes: Result<Vec<u8>, _>| match bytes {
        Ok(bytes) => download(&file_name(&t!("course.title"), "xlsx"), &bytes),
        Err(problem) => bench.show_error(&problem),
    });
}

fn download_csv() {
    let mut rows = progress_table(progress::read());
    let header = rows.remove(0);
    download(&file_name(&t!("course.title"), "csv"), export(Format::Csv, &header, rows).as_bytes());
}

/// A header, the course in its order, and then the drawn and linked exercises that were tried.
fn progress_table(Progress { mut exercises, .. }: Progress) -> Vec<Vec<String>> {
    let built_in = course::names().map(|name| {
        let title = open(name).map(|document| document.title).unwrap_or_default();
        (name.to_owned(), Record { title, ..exercises.remove(name).unwrap_or_default() })
    });
    let built_in: Vec<_> = built_in.collect();
    let rows = built_in.into_iter().chain(exercises).map(|(name, Record { title, state, attempts, hints, .. })| {
        let link = if name.starts_with('#') { String::new() } else { address(&name) };
        vec![title, state.name(), attempts.to_string(), hints.to_string(), link]
    });
    let header =
        [t!("course.exercise"), t!("course.state"), t!("course.attempts"), t!("course.hints"), t!("course.link")];
    [header.into()].into_iter().chain(rows).collect()
}
