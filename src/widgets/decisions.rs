//! A decision table as the ISTQB syllabus draws it: a column for each rule, with the conditions above the actions.

use super::chip::chip_tag;
use super::tag::{Tag, filled_table, tag};
use crate::i18n::t;
use leptos::prelude::*;
use partwise_combinatorics::FREE;
use partwise_document::{LabelStyle, Model};
use partwise_suites::{DecisionColumn, DecisionTable};
use std::sync::Arc;

pub fn decision_table(model: &Model, table: &DecisionTable) -> AnyView {
    let shown = (Arc::new(model.clone()), table.clone());
    decision_table_with(move || Some(shown.clone()), false)
}

/// With `offers_adding`, each column without an outcome has a button, whose `data-column` is that column's number.
pub fn decision_table_with(
    shown: impl Fn() -> Option<(Arc<Model>, DecisionTable)> + 'static,
    offers_adding: bool,
) -> AnyView {
    let filled = filled_table(move || shown().map(|(model, table)| rows(&model, &table, offers_adding)));
    view! {
        <div class="scroller decisions" tabindex="0" role="group" aria-label=t!("view.decisions")>
            <table class="tests" aria-label=t!("view.decisions") node_ref=filled></table>
        </div>
    }
    .into_any()
}

fn rows(model: &Model, table: &DecisionTable, offers_adding: bool) -> (Tag, Vec<Tag>) {
    let row = |heading: Tag, name: &'static str, cell: &dyn Fn(Tag, usize, &DecisionColumn) -> Tag| {
        let cells = table.columns.iter().enumerate().map(|(number, column)| {
            cell(tag(name).maybe("class", (column.outcomes.len() != 1).then_some("doubtful")), number, column)
        });
        tag("tr").holding([heading]).holding(cells)
    };
    let heading = |text: &str| tag("th").with("scope", "row").text(text.into());
    let head = row(tag("th").with("scope", "col").text(t!("decisions.conditions")), "th", &|cell, number, _| {
        cell.with("scope", "col").text(t!("decisions.rule", number = number + 1))
    });
    let conditions = table.conditions.iter().map(|&at| {
        row(heading(&model.characteristics[at].name), "td", &|cell, _, column| match column.cells[at] {
            FREE => cell.with("title", t!("decisions.any")).text("–".into()),
            block => cell.holding([chip_tag(model, (at, block), LabelStyle::Names)]),
        })
    });
    let divider = row(heading(&t!("decisions.actions")), "td", &|cell, _, _| cell).with("class", "actions");
    let actions = table.outcomes().into_iter().map(|index| {
        row(heading(&model.outcomes[index].expect), "td", &|cell, _, column| {
            cell.text(if column.outcomes.contains(&index) { "X" } else { "" }.into())
        })
    });
    let faults = table.columns.iter().any(|column| column.outcomes.len() != 1).then(|| {
        row(heading(&t!("decisions.to-settle")), "td", &|cell, number, column| match column.outcomes.len() {
            0 if offers_adding => {
                let button = tag("button").with("type", "button").with("class", "link editing");
                let label = t!("decisions.add-for", number = number + 1);
                let button = button.with("data-column", number.to_string()).with("aria-label", label);
                cell.holding([button.text(t!("outcomes.add"))])
            }
            0 => cell.text(t!("decisions.none")),
            1 => cell,
            _ => cell.text(t!("decisions.several")),
        })
    });
    (head, conditions.chain([divider]).chain(actions).chain(faults).collect())
}
