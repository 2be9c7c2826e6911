//! The classroom's views: checking an answer, the course and its exercises, making an exercise, and the hand-in report.

mod answer;
mod author;
mod blocks;
mod check;
mod course;
mod given;
mod posed;
mod report;
mod sheet;
mod suite;
mod worker;

pub use author::author;
pub use check::check;
pub use course::{course, linked_exercise};
pub use report::report;

use crate::i18n::t;
use crate::state::Screen;
use crate::storage::store;
use crate::widgets::{block_chip, button, select};
use crate::workspace::{Pane, pane_card};
use leptos::prelude::*;
use partwise_combinatorics::Cell;
use partwise_document::{Criterion, LabelStyle, Model};

/// The row at the top of a screen. Its title takes the focus when the screen opens.
fn title_bar(back: AnyView, title: String, tools: AnyView) -> AnyView {
    view! {
        <div class="toolbar class-head">
            {back} <h2 id="screen-title" tabindex="-1">
                {title}
            </h2> <div class="row push">{tools}</div>
        </div>
    }
    .into_any()
}

fn back_to_document() -> AnyView {
    let store = store();
    button("button back", t!("course.back"), move || store.show_screen(Screen::Workbench))
}

/// Opens the glossary at the entry `term`.
fn glossary_button(term: &'static str) -> AnyView {
    view! {
        <button type="button" class="quiet" data-term=term>
            {t!("glossary")}
        </button>
    }
    .into_any()
}

/// One of two equal panes, which a narrow screen shows one below the other.
fn card_pane(name: &'static str, title: String, aside: AnyView, body: AnyView) -> Pane {
    Pane { name, content: pane_card(title.clone(), aside, body), title, width: 50.0 }
}

/// One of several parts of a card.
fn section(title: String, body: AnyView) -> AnyView {
    view! {
        <section class="stack part">
            <h2>{title}</h2>
            {body}
        </section>
    }
    .into_any()
}

fn chips(model: &Model, cells: &[Cell]) -> AnyView {
    let chips = cells.iter().map(|&cell| (block_chip(model, cell, LabelStyle::Names), " ")).collect_view();
    view! { <span class="chips">{chips}</span> }.into_any()
}

/// Tests or combinations, each as its blocks.
fn numbered_rows(model: &Model, rows: &[Vec<Cell>]) -> AnyView {
    let row = |(cells, number): (&Vec<Cell>, usize)| {
        view! {
            <li class="entry">
                <b>{number}</b>
                {chips(model, cells)}
            </li>
        }
    };
    view! { <ol class="class-rows">{rows.iter().zip(1..).map(row).collect_view()}</ol> }.into_any()
}

/// A table that may be wider than the screen. It can be scrolled with the keyboard.
fn framed(label: String, table: AnyView) -> AnyView {
    view! {
        <div class="framed" role="group" aria-label=label tabindex="0">
            {table}
        </div>
    }
    .into_any()
}

fn labelled(label: String, control: AnyView) -> AnyView {
    view! {
        <label class="field">
            <span>{label}</span>
            {control}
        </label>
    }
    .into_any()
}

/// Chooses a criterion, and for TWC the strength.
fn criterion_picker(current: Signal<(Criterion, u32)>, chosen: impl Fn(Criterion, u32) + 'static) -> AnyView {
    let mut options: Vec<_> = Criterion::ALL.iter().map(|&criterion| (criterion, 3)).collect();
    let strengths = [3, 4, 5, 6, current.get_untracked().1].into_iter().enumerate();
    let strengths = strengths.filter(|&(at, strength)| at < 4 || !(3..=6).contains(&strength));
    options.splice(3..4, strengths.map(|(_, strength)| (Criterion::Twc, strength)));
    let name = |&(criterion, strength): &(Criterion, u32)| {
        partwise_suites::criterion_name(&partwise_document::Selection { criterion, strength, ..Default::default() })
    };
    let (names, listed) = (options.iter().map(name).collect(), options.clone());
    let index = Signal::derive(move || {
        let (criterion, strength) = current.get();
        listed
            .iter()
            .position(|each| each.0 == criterion && (criterion != Criterion::Twc || each.1 == strength))
            .unwrap_or(0)
    });
    let label = t!("criterion.title");
    labelled(label.clone(), select(label, names, index, move |index| chosen(options[index].0, options[index].1)))
}
