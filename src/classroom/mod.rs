//! The classroom's views: checking an answer, the course and its exercises, making an exercise, sheets and their
//! marking, and the hand-in report.

mod answer;
mod answer_file;
mod author;
mod blocks;
mod check;
mod course;
mod exercise;
mod expected;
mod given;
mod marking;
mod posed;
mod report;
mod reveal;
mod rules_table;
mod sheet;
mod suite;
mod worker;

pub use author::author;
pub use check::check;
pub use course::{course, linked_exercise, preview};
pub use marking::{Class, marking};
pub use report::report;
pub use reveal::may_open;

use crate::i18n::t;
use crate::state::Screen;
use crate::storage::store;
use crate::widgets::{block_chip, button, select};
use crate::workspace::{Pane, pane_card};
use leptos::prelude::*;
use partwise_combinatorics::Cell;
use partwise_document::{Characteristic, Convention, Criterion, ExerciseKind as Kind, LabelStyle, Model, Selection};
use partwise_suites::criterion_name;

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

fn all_exercises() -> AnyView {
    view! {
        <a class="button back" href="#exercises">
            {t!("course.all")}
        </a>
    }
    .into_any()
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

fn kind_name(kind: Kind) -> String {
    match kind {
        Kind::Count => t!("kind.count"),
        Kind::Requirements => t!("kind.requirements"),
        Kind::Overlap => t!("kind.overlap"),
        Kind::Gap => t!("kind.gap"),
        Kind::Repair => t!("kind.repair"),
        Kind::Infeasible => t!("kind.infeasible"),
        Kind::Suite => t!("kind.suite"),
        Kind::Revise => t!("kind.revise"),
        Kind::Edges => t!("kind.edges"),
        Kind::Mutant => t!("kind.mutant"),
        Kind::Model => t!("kind.model"),
        Kind::Boundaries => t!("kind.boundaries"),
        Kind::Table => t!("kind.table"),
        Kind::Design => t!("kind.design"),
        Kind::Junit => t!("kind.junit"),
    }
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

/// A criterion, with the strength of TWC and the convention of BVA.
type Asked = (Criterion, u32, Convention);

/// Offers boundary values and decision tables only if one of the models can have them.
fn criterion_picker(models: &[Model], current: Signal<Asked>, chosen: impl Fn(Asked) + 'static) -> AnyView {
    let (now, strength, convention) = current.get_untracked();
    let has_boundaries = |each: &Characteristic| {
        each.has_ranges() || !each.when.is_empty() || each.blocks.iter().any(|block| !block.when.is_empty())
    };
    let is_offered = |&criterion: &Criterion| match criterion {
        _ if criterion == now || criterion.combines_blocks() => true,
        Criterion::Bva => models.iter().flat_map(|model| &model.characteristics).any(has_boundaries),
        _ => models.iter().any(|model| !model.outcomes.is_empty()),
    };
    let variants = |criterion: Criterion| match criterion {
        Criterion::Twc => {
            let strengths = (3..=6).chain((!(3..=6).contains(&strength)).then_some(strength));
            strengths.map(|strength| (criterion, strength, convention)).collect()
        }
        Criterion::Bva => Convention::ALL.iter().map(|&convention| (criterion, 3, convention)).collect(),
        _ => vec![(criterion, 3, convention)],
    };
    let options: Vec<Asked> = Criterion::ALL.iter().copied().filter(is_offered).flat_map(variants).collect();
    let name = |&(criterion, strength, convention): &Asked| match criterion {
        Criterion::FullDt => t!("decisions.full-title"),
        _ => criterion_name(&Selection { criterion, strength, convention, ..Selection::default() }),
    };
    let names: Vec<_> = options.iter().map(name).collect();
    let listed = names.clone();
    let index = Signal::derive(move || listed.iter().position(|each| *each == name(&current.get())).unwrap_or(0));
    let label = t!("criterion.title");
    labelled(label.clone(), select(label, names, index, move |index| chosen(options[index])))
}
