//! The table of boundary values, in the conventions that courses use.

use crate::i18n::t;
use crate::state::{conditions, workbench};
use crate::widgets::block_chip;
use leptos::prelude::*;
use partwise_analysis::conditions::{BoundaryRow, BoundaryTable, ConditionsTask};
use partwise_document::{LabelStyle, Model};
use partwise_workers::conditions::Request;

pub fn view() -> AnyView {
    let (bench, conditions) = (workbench(), conditions());
    let found = RwSignal::new(None::<Vec<BoundaryTable>>);
    Effect::new(move || {
        let request = Request::Boundaries(ConditionsTask::clone(&conditions.compiled.read().task));
        conditions.ask("boundaries", request, move |tables| _ = found.try_set(tables.ok()));
    });
    let shown = move || {
        let (found, model) = (found.get()?, bench.model.get());
        let note = if found.is_empty() { t!("boundaries.none") } else { t!("boundaries.conventions") };
        Some(view! {
            <p class="muted small">{note}</p>
            {found.iter().map(|each| table(&model, each)).collect_view()}
        })
    };
    shown.into_any()
}

fn table(model: &Model, table: &BoundaryTable) -> AnyView {
    let name = model.characteristics.get(table.column).map_or("", |owner| &owner.name);
    let caption = match table.others.as_str() {
        "" => name.into(),
        others => t!("boundaries.holding", name = name, others = others),
    };
    let heads = [
        table.measure.clone(),
        t!("boundaries.block"),
        t!("boundaries.two"),
        t!("boundaries.three-each"),
        t!("boundaries.three"),
    ];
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
                <tr>{heads.map(|head| view! { <th scope="col">{head}</th> })}</tr>
            </thead>
            <tbody>{table.rows.iter().map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}
