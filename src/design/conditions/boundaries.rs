//! The table of boundary values, in the conventions that courses use.

use crate::i18n::{say, t};
use crate::reactive::{memo, when};
use crate::state::{conditions, derived, workbench};
use crate::widgets::{block_chip, button, problem, term};
use crate::workspace::show_view;
use leptos::prelude::*;
use partwise_document::{Convention, Criterion, Kind, LabelStyle, Model};
use partwise_suites::{BoundaryRow, BoundaryTable, convention_name};

pub fn view() -> AnyView {
    let conditions = conditions();
    let has_values = memo(move || conditions.compiled.read().has_values || conditions.task.read().has_ranges());
    let needed = move || {
        let task = conditions.task.read();
        if task.has_code() { t!("boundaries.waiting") } else { t!("boundaries.needs") }
    };
    view! {
        <div class="stack boundary-view">
            <p>
                <b>{term("boundary", t!("boundaries.title") + ":")}</b>
                " "
                {t!("boundaries.about")}
            </p>
            {when(move || has_values.get(), tables)}
            {when(move || !has_values.get(), move || view! { <p class="muted">{needed}</p> }.into_any())}
        </div>
    }
    .into_any()
}

fn tables() -> AnyView {
    let (bench, conditions) = (workbench(), conditions());
    let found = memo(move || conditions.boundaries());
    let shown = move || match &*found.read() {
        None => view! {
            <p class="muted" aria-busy="true">
                {t!("boundaries.working")}
            </p>
        }
        .into_any(),
        Some(Err(error)) => problem(error),
        Some(Ok(found)) if found.is_empty() => view! { <p class="muted">{t!("boundaries.none")}</p> }.into_any(),
        Some(Ok(found)) => {
            let model = bench.model.read();
            view! {
                {as_tests()}
                <div class="boundary-tables">{found.iter().map(|each| table(&model, each)).collect_view()}</div>
                <p class="muted small">{t!("boundaries.conventions")}</p>
            }
            .into_any()
        }
    };
    shown.into_any()
}

/// In the order of [`Convention::ALL`].
pub fn convention_names() -> [String; 3] {
    std::array::from_fn(|index| say(&convention_name(Convention::ALL[index])))
}

/// A button for each convention, which makes its values the tests.
fn as_tests() -> AnyView {
    let (bench, derived) = (workbench(), derived());
    let each = move |(name, &convention): (String, &Convention)| {
        button("button", name, move || {
            derived.switch(|selection| (selection.criterion, selection.convention) = (Criterion::Bva, convention));
            show_view(bench, "");
        })
    };
    view! {
        <div class="row" role="group" aria-label=t!("boundaries.as-tests")>
            <span>{t!("boundaries.as-tests")}</span>
            {convention_names().into_iter().zip(Convention::ALL).map(each).collect_view()}
        </div>
    }
    .into_any()
}

fn table(model: &Model, table: &BoundaryTable) -> AnyView {
    let name = model.characteristics.get(table.column).map_or("", |owner| &owner.name);
    let caption = match table.others.as_str() {
        "" => name.into(),
        others => t!("boundaries.holding", name = name, others = others),
    };
    let measure = match model.characteristics.get(table.column).and_then(|owner| owner.kind) {
        _ if !table.measure.is_empty() => table.measure.clone(),
        Some(Kind::Text) => t!("boundaries.length"),
        _ => t!("boundaries.value"),
    };
    let heads = [measure, t!("boundaries.block")].into_iter().chain(convention_names());
    let row = |row: &BoundaryRow| {
        let chips =
            row.blocks.iter().map(|&block| block_chip(model, (table.column, block), LabelStyle::Names)).collect_view();
        let marks =
            [row.in_two_value, row.in_three_per_boundary, true].map(|is_in| view! { <td>{is_in.then_some("✓")}</td> });
        view! {
            <tr>
                <th scope="row">
                    <code>{row.value.clone()}</code>
                </th>
                <td>{chips}</td>
                {marks}
            </tr>
        }
    };
    view! {
        <table class="boundaries">
            <caption>{caption}</caption>
            <thead>
                <tr>{heads.map(|head| view! { <th scope="col">{head}</th> }).collect_view()}</tr>
            </thead>
            <tbody>{table.rows.iter().map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}
