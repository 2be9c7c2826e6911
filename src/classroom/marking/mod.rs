//! Marking a class: the hand-ins, each student's marks, and what most of them got wrong.

mod class;
mod downloads;
mod overview;
mod students;

pub use class::Class;

use super::title_bar;
use crate::browser::focus;
use crate::i18n::{say, t};
use crate::reactive::{memo, when};
use crate::state::{Screen, workbench};
use crate::storage::{files, progress, store};
use crate::widgets::{Bar, Menu, button, icon_button, menu_item, modal};
use crate::workspace::{Pane, panes};
use leptos::prelude::*;
use partwise_classroom::sheet::{Results, SetAside};
use partwise_document::Sheet;
use std::sync::Arc;

/// What the views of the screen read.
#[derive(Clone, Copy)]
struct Shown {
    sheet: Memo<Sheet>,
    results: Memo<Arc<Results>>,
}

/// For as long as the current view lasts, what is dropped, chosen or pasted is marked.
pub fn receive_hand_ins() {
    let (class, bench, store) = (expect_context::<Class>(), workbench(), store());
    files().hand_ins.send_to(Callback::new(move |files| {
        if bench.screen.get_untracked() != Screen::Marking {
            store.show_screen(Screen::Marking);
        }
        class.add(files);
    }));
}

pub fn marking() -> AnyView {
    let (class, bench, store, files) = (expect_context::<Class>(), workbench(), store(), files());
    class.follow_document();
    receive_hand_ins();
    focus("screen-title");
    let sheet = bench.of_document(|document| document.sheet.clone().unwrap_or_default());
    let decisions = memo(|| {
        progress::track();
        progress::read().decisions
    });
    let results = memo(move || Arc::new(Results::new(&sheet.read(), &class.marked.read(), &decisions.read())));
    let (shown, is_empty) = (Shown { sheet, results }, memo(move || class.marked.read().is_empty()));

    let tools = move || {
        view! {
            <Menu class="button unfolds" text=t!("marks.add")>
                {menu_item(t!("marks.choose-files"), move || files.choose())}
                {menu_item(t!("marks.choose-folder"), move || files.choose_folder())}
                <hr />
                {menu_item(t!("marks.clear"), move || class.clear())}
            </Menu>
            {downloads::buttons(class, shown)}
        }
        .into_any()
    };
    let invitation = move || {
        view! {
            <section class="card marks-drop">
                <h3>{t!("marks.drop")}</h3>
                <p class="muted">{t!("marks.drop-how")}</p>
                <div class="row">
                    {button("primary", t!("marks.choose-files"), move || files.choose())}
                    {button("button", t!("marks.choose-folder"), move || files.choose_folder())}
                </div>
                <p class="muted small">{t!("marks.kept")}</p>
            </section>
        }
        .into_any()
    };
    let class_panes = move || {
        let list = vec![
            Pane { name: "class", title: t!("marks.questions"), width: 58.0, content: overview::overview(shown) },
            Pane { name: "students", title: t!("marks.students"), width: 42.0, content: students::table(shown) },
        ];
        panes("marking-panes", Signal::stored(0), list)
    };
    let back = button("button back", t!("week.back"), move || store.show_screen(Screen::Exercise));
    let is_busy = memo(move || class.progress.read().is_some());
    let tools = (status(class, shown), when(move || !is_empty.get() && !is_busy.get(), tools));
    view! {
        {title_bar(back, t!("marks.title"), tools.into_any())}
        {when(move || is_empty.get() && !is_busy.get(), invitation)}
        {when(move || !is_empty.get(), class_panes)}
    }
    .into_any()
}

fn status(class: Class, Shown { results, .. }: Shown) -> AnyView {
    let shows_files = RwSignal::new(false);
    let working = move || {
        let now = move || class.progress.get().unwrap_or_default();
        let words = move || match now() {
            (_, 0) => t!("marks.reading"),
            (done, total) => t!("marks.progress", done = done, total = total),
        };
        view! {
            <div class="course-tally small">
                {words} <Bar share=Signal::derive(move || now().0 as f64 / now().1.max(1) as f64) />
            </div>
        }
        .into_any()
    };
    let done = move || {
        let results = results.get();
        let open = results.students.iter().filter(|student| student.score().is_none()).count();
        let (marked, aside) = (results.students.len() - open, results.set_aside.len());
        let files = button("link warn", t!("marks.set-aside", count = aside), move || shows_files.set(true));
        view! {
            <span class="muted">{t!("marks.marked", count = marked)}</span>
            {(open > 0).then(|| view! { <span class="warn">{t!("marks.open", count = open)}</span> })}
            {(aside > 0).then_some(files)}
        }
    };
    let is_done = move || class.progress.read().is_none() && !class.marked.read().is_empty();
    let list = move || {
        let files = move || results.read().set_aside.iter().map(set_aside).collect_view();
        let body = view! {
            <p class="muted">{t!("marks.no-zero")}</p>
            <ul class="class-rows">{files}</ul>
        };
        dialog("", t!("marks.set-aside-title"), body.into_any(), move || shows_files.set(false))
    };
    view! {
        <div class="row marks-status" role="status">
            {when(move || class.progress.read().is_some(), working)}
            {when(is_done, move || done.into_any())}
        </div>
        {when(move || shows_files.get(), list)}
    }
    .into_any()
}

fn set_aside(SetAside { path, why, key }: &SetAside) -> AnyView {
    let accept = |key: String| {
        button("button", t!("marks.accept"), move || {
            progress::update(|all| _ = all.decisions.accepted.insert(key.clone()))
        })
    };
    view! {
        <li class="marks-file">
            <div>
                <code class="anywhere">{path.clone()}</code>
                <p class="anywhere">{say(why)}</p>
            </div>
            {key.clone().map(accept)}
        </li>
    }
    .into_any()
}

fn dialog(class: &'static str, title: String, body: AnyView, closed: impl Fn() + 'static) -> AnyView {
    let (element, close) = modal();
    view! {
        <dialog class=class node_ref=element aria-label=title.clone() on:close=move |_: web_sys::Event| closed()>
            {icon_button("×", t!("notice.dismiss"), close)}
            <div class="stack">
                <h2>{title.clone()}</h2>
                {body}
            </div>
        </dialog>
    }
    .into_any()
}
