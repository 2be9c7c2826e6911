//! The lecturer's list of questions. Each is solved in the worker before the sheet can be given out.

use super::change;
use super::publish::publishing;
use crate::browser::focus;
use crate::classroom::worker::{ask_about_sheet, cancel};
use crate::classroom::{all_exercises, card_pane, kind_name, labelled, marking, title_bar};
use crate::i18n::{t, translated};
use crate::reactive::{memo, when};
use crate::state::{Screen, Work, Workbench, workbench};
use crate::storage::{DocumentStore, saved, store, title_or_untitled};
use crate::widgets::{Menu, button, icon_button, menu_item, problem, select};
use crate::workspace::panes;
use leptos::prelude::*;
use partwise_classroom::exercise::{Drawn, can_draw};
use partwise_document::{Document, Exercise, Selection, Sheet, SheetQuestion};
use partwise_formats::course;
use partwise_message::{Diagnostic, msg};
use partwise_suites::criterion_name;
use partwise_workers::marking::Request;

/// What the worker has said of each question that it was asked about, which is known by all but its title and points.
type Checks = RwSignal<Vec<(Asked, Result<(), Diagnostic>)>>;
type Asked = (SheetQuestion, usize, bool);

fn asked(sheet: &Sheet, index: usize) -> Option<Asked> {
    let mut question = SheetQuestion { points: 1, ..sheet.questions.get(index)?.clone() };
    question.document.title.clear();
    // Only what is drawn depends on its place.
    let place = if question.drawn { index } else { 0 };
    Some((question, place, sheet.assessed))
}

pub fn new_sheet(store: DocumentStore) {
    let document = Document { title: t!("week.new-title"), sheet: Some(Sheet::default()), ..Document::default() };
    store.open_new(Work::new(document), Selection::default());
}

fn add(bench: Workbench, question: SheetQuestion) {
    let count = bench.work.read_untracked().document.sheet.as_ref().map_or(0, |sheet| sheet.questions.len());
    if count >= Sheet::MOST_QUESTIONS {
        return bench.show_error(&Diagnostic::error(msg!("week.too-many-questions", limit = Sheet::MOST_QUESTIONS)));
    }
    change(bench, "", |sheet| sheet.questions.push(question));
}

/// Puts an exercise into one of the saved sheets or a new one, in place of a question with the same title.
pub fn add_to_sheet(exercise: Document) -> AnyView {
    let (bench, store, chosen) = (workbench(), store(), RwSignal::new(0));
    let sheets = saved::own_sheets();
    let names = sheets.iter().map(|(_, sheet)| title_or_untitled(&sheet.title)).chain([t!("week.new")]).collect();
    let same_title = |(_, saved): &(String, Document)| {
        let questions = saved.sheet.iter().flat_map(|sheet| &sheet.questions);
        questions.into_iter().position(|each| each.document.title == exercise.title && !exercise.title.is_empty())
    };
    let places = StoredValue::new(Vec::from_iter(sheets.iter().map(|each| (each.0.clone(), same_title(each)))));
    let target = move || places.read_value().get(chosen.get()).cloned();
    let put = move |_| {
        let (target, document) = (untrack(target), exercise.clone());
        target.as_ref().map_or_else(|| new_sheet(store), |(id, _)| store.open_saved(id));
        match target.and_then(|(_, place)| place) {
            Some(place) => change(bench, "", |sheet| {
                sheet.questions.get_mut(place).into_iter().for_each(|old| {
                    (old.drawn, old.document) = (old.drawn && can_draw(&document), document.clone());
                });
            }),
            None => add(bench, SheetQuestion::new(document)),
        }
    };
    let text = move || if matches!(target(), Some((_, Some(_)))) { t!("week.replace") } else { t!("week.add-to") };
    view! {
        <div class="row week-target">
            {labelled(t!("week.sheet"), select(t!("week.sheet"), names, chosen.into(), move |index| chosen.set(index)))}
            <button type="button" class="button" on:click=put>
                {text}
            </button>
        </div>
    }
    .into_any()
}

pub fn editor() -> AnyView {
    let (bench, store, checks) = (workbench(), store(), Checks::default());
    let sheet = bench.of_document(|document| document.sheet.clone().unwrap_or_default());
    let check_of = move |index: usize| {
        let asked = asked(&sheet.read(), index)?;
        checks.read().iter().find(|(known, _)| *known == asked).map(|(_, result)| result.clone())
    };
    let count = memo(move || sheet.read().questions.len());
    let unchecked =
        memo(move || (0..count.get()).find(|&index| check_of(index).is_none()).and_then(|it| asked(&sheet.read(), it)));
    Effect::new(move || {
        let Some(asked @ (_, index, is_assessed)) = unchecked.get() else { return };
        let request = Request::Check(asked.0.clone(), index, is_assessed);
        ask_about_sheet("check", request, move |result| _ = checks.try_update(|all| all.push((asked.clone(), result))));
    });
    on_cleanup(|| cancel("check"));
    marking::receive_hand_ins();
    focus("screen-title");

    let questions = move || {
        let question = |index| untrack(|| question(sheet, index, memo(move || check_of(index))));
        (0..count.get()).map(question).collect_view()
    };
    let body = view! {
        {when(move || count.get() == 0, || view! { <p class="muted">{t!("week.empty-sheet")}</p> }.into_any())}
        <ol class="week-questions">{questions}</ol>
        <div class="row">{adders()}</div>
    };
    let total = view! { <span>{move || t!("week.points", count = sheet.read().points())}</span> };
    let is_ready = memo(move || count.get() > 0 && (0..count.get()).all(|index| check_of(index) == Some(Ok(()))));
    let list = vec![
        card_pane("questions", t!("marks.questions"), total.into_any(), body.into_any()),
        card_pane("publish", t!("week.give-out"), ().into_any(), publishing(sheet, is_ready)),
    ];
    let tools = move || {
        let preview = button("button", t!("week.preview"), move || store.show_screen(Screen::Preview));
        (preview, button("button", t!("week.mark"), move || store.show_screen(Screen::Marking))).into_any()
    };
    let title = title_bar(all_exercises(), t!("week.sheet"), when(move || count.get() > 0, tools));
    (title, panes("sheet-panes", Signal::stored(0), list)).into_any()
}

fn adders() -> AnyView {
    let (bench, store) = (workbench(), store());
    let built_in = move || {
        let item = |name: &'static str| {
            let document = translated(course::open(name).expect("the built-in exercises are tested"));
            let (title, kind) = (document.title.clone(), document.exercise.as_ref().map(|it| kind_name(it.kind)));
            let question = SheetQuestion { built_in: name.into(), ..SheetQuestion::new(document) };
            view! {
                <button type="button" class="item" on:click=move |_| add(bench, question.clone())>
                    {title}
                    <small>{kind}</small>
                </button>
            }
        };
        course::names().map(item).collect_view()
    };
    let drawn = move || {
        let item = |&(kind, criterion): &_| {
            let exercise = Exercise { criterion, ..Exercise::new(kind) };
            let title = format!("{} · {}", kind_name(kind), criterion_name(&exercise.selection()));
            let models = translated(course::pool()).models;
            let document = Document { title: title.clone(), exercise: Some(exercise), models, ..Document::default() };
            menu_item(title, move || add(bench, SheetQuestion { drawn: true, ..SheetQuestion::new(document.clone()) }))
        };
        [Drawn::Count, Drawn::Suite].into_iter().flat_map(Drawn::questions).map(item).collect_view()
    };
    let own = move || {
        let item = |(id, document): (String, Document)| {
            menu_item(title_or_untitled(&document.title), move || {
                store.open_saved(&id);
                store.show_screen(Screen::Author);
            })
        };
        let documents = saved::documents().into_iter().filter(|(_, document)| document.sheet.is_none());
        (documents.map(item).collect_view(), view! { <p class="muted small">{t!("week.own-how")}</p> })
    };
    view! {
        <Menu class="button unfolds" text=t!("week.add-built-in")>
            {built_in()}
        </Menu>
        <Menu class="button unfolds" text=t!("week.add-drawn")>
            {drawn()}
        </Menu>
        <Menu class="button unfolds" text=t!("week.add-own")>
            {own()}
        </Menu>
    }
    .into_any()
}

fn question(sheet: Memo<Sheet>, index: usize, check: Memo<Option<Result<(), Diagnostic>>>) -> AnyView {
    let (bench, store, number) = (workbench(), store(), index + 1);
    let own =
        memo(move || sheet.read().questions.get(index).cloned().unwrap_or(SheetQuestion::new(Document::default())));
    let edit = move |field: &str, edit: &dyn Fn(&mut SheetQuestion)| {
        change(bench, &format!("{field} {index}"), |sheet| sheet.questions.get_mut(index).into_iter().for_each(edit));
    };
    let set_points = move |input: web_sys::HtmlInputElement| match input
        .value()
        .trim()
        .parse()
        .ok()
        .filter(|&points| points <= SheetQuestion::MOST_POINTS)
    {
        Some(points) => edit("points", &|question| question.points = points),
        None => {
            bench.show_error(&Diagnostic::error(msg!("week.bad-points", limit = SheetQuestion::MOST_POINTS)));
            input.set_value(&own.read_untracked().points.to_string());
        }
    };
    let swap = move |sign, label, other: Option<usize>| {
        let other = other.filter(|&other| other < sheet.read_untracked().questions.len());
        let swapper = |other| icon_button(sign, label, move || change(bench, "", |it| it.questions.swap(index, other)));
        other.map_or_else(|| view! { <span class="icon"></span> }.into_any(), swapper)
    };
    let remove = move || {
        let title = own.read_untracked().document.title.clone();
        change(bench, "", |sheet| _ = sheet.questions.remove(index));
        bench.tell_deleted(&title, Vec::new(), Vec::new());
    };
    let open = move || {
        store.open_new(Work::new(own.get_untracked().document), Selection::default());
        store.show_screen(Screen::Author);
    };
    let drawing = move || {
        view! {
            <label class="row">
                <input
                    type="checkbox"
                    prop:checked=move || own.read().drawn
                    on:change:target=move |event| edit("drawn", &|question| question.drawn = event.target().checked())
                />
                {t!("week.drawn")}
            </label>
        }
        .into_any()
    };
    let state = move || match check.get() {
        None => t!("sheet.checking"),
        Some(Ok(())) => format!("✓ {}", t!("week.solved")),
        Some(Err(_)) => String::new(),
    };
    view! {
        <li>
            <div class="week-line">
                <b>{number}</b>
                <input
                    class="inline"
                    aria-label=t!("week.title-of", number = number)
                    placeholder=t!("title.untitled")
                    title=move || own.read().document.title.clone()
                    prop:value=move || own.read().document.title.clone()
                    on:input:target=move |event| edit("title", &|it| it.document.title = event.target().value())
                />
                <input
                    type="number"
                    min="0"
                    aria-label=t!("week.points-of", number = number)
                    title=t!("week.points-of", number = number)
                    prop:value=move || own.read().points.to_string()
                    on:change:target=move |event| set_points(event.target())
                />
                {swap("↑", t!("week.up", number = number), index.checked_sub(1))}
                {swap("↓", t!("week.down", number = number), Some(index + 1))}
                {icon_button("×", t!("week.remove", number = number), remove)}
            </div>
            <div class="row small muted">
                <span>{move || own.read().document.exercise.as_ref().map(|exercise| kind_name(exercise.kind))}</span>
                {when(move || own.read().drawn || can_draw(&own.read().document), drawing)}
                {when(move || !own.read().drawn, move || button("link", t!("week.edit"), open))}
                <span class="push" class:good=move || check.read().is_some()>
                    {state}
                </span>
            </div>
            {move || check.get().and_then(Result::err).as_ref().map(problem)}
        </li>
    }
    .into_any()
}
