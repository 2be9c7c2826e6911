//! A student's decision table: a column for each rule, with its conditions above and its outcomes below.

use super::framed;
use super::posed::PosedExercise;
use crate::i18n::t;
use crate::reactive::memo;
use crate::widgets::{button, icon_button, select};
use leptos::prelude::*;
use partwise_classroom::exercise::{Answer, TableRule};
use partwise_combinatorics::FREE;
use partwise_document::Characteristic;
use std::sync::Arc;

/// Without `is_editable` it only shows the answer.
pub fn table(posed: Arc<PosedExercise>, answer: RwSignal<Answer>, is_editable: bool) -> AnyView {
    let rules = memo(move || if let Answer::Table(rules) = answer.get() { rules } else { Vec::new() });
    let count = memo(move || rules.read().len());
    let change = move |change: &dyn Fn(&mut Vec<TableRule>)| {
        if let Answer::Table(rules) = &mut *answer.write() {
            change(rules);
        }
    };
    let line = move |name: String, cell: &dyn Fn(usize) -> AnyView| {
        let cells = (0..count.get_untracked()).map(|rule| view! { <td>{cell(rule)}</td> }).collect_view();
        view! {
            <tr>
                <th scope="row">{name}</th>
                {cells}
            </tr>
        }
    };
    let condition = move |(column, owner): (usize, &Characteristic)| {
        line(owner.name.clone(), &|rule| {
            let options: Vec<_> = ["–"].into_iter().chain(owner.choice_names()).map(String::from).collect();
            // `FREE` is the last number, so it comes round to the first option.
            let current = move || rules.read().get(rule).map_or(0, |it| it.blocks[column].wrapping_add(1).into());
            let chosen = move |option: usize| change(&|all| all[rule].blocks[column] = (option as u16).wrapping_sub(1));
            let label = t!("rules-table.cell", name = &owner.name, number = rule + 1);
            match is_editable {
                true => select(label, options, Signal::derive(current), chosen),
                false => options.get(untrack(current)).cloned().into_any(),
            }
        })
    };
    let outcome = move |text: &String| {
        line(text.clone(), &|rule| {
            let own = StoredValue::new(text.clone());
            let has = move || rules.read().get(rule).is_some_and(|it| it.outcomes.contains(&own.read_value()));
            let toggle = move |is_on: bool| {
                change(&|all| {
                    all[rule].outcomes.retain(|text| *text != *own.read_value());
                    all[rule].outcomes.extend(is_on.then(|| own.get_value()));
                })
            };
            if !is_editable {
                return untrack(has).then_some("✓").into_any();
            }
            view! {
                <input
                    type="checkbox"
                    aria-label=t!("rules-table.cell", name = text, number = rule + 1)
                    prop:checked=has
                    on:change:target=move |event| toggle(event.target().checked())
                />
            }
            .into_any()
        })
    };
    let width = posed.model.characteristics.len();
    let whole = move || {
        let head = |rule: usize| {
            let remove = move || change(&|all| _ = all.remove(rule));
            let remover = is_editable.then(|| icon_button("×", t!("rules-table.remove", number = rule + 1), remove));
            view! { <th scope="col">{rule + 1} {remover}</th> }
        };
        let heads = (0..count.get()).map(head).collect_view();
        let conditions = posed.model.characteristics.iter().enumerate().filter(|(_, each)| !each.result);
        view! {
            <table class="class-table rules-table">
                <thead>
                    <tr>
                        <th scope="col">{t!("rules-table.rule")}</th>
                        {heads}
                    </tr>
                </thead>
                <tbody>{conditions.map(condition).collect_view()}</tbody>
                <tbody>{posed.sheet.outcomes.iter().map(outcome).collect_view()}</tbody>
            </table>
        }
    };
    // A new rule starts with the conditions of the last, since most differ from it in one.
    let add = move || {
        change(&|all| {
            let blocks = all.last().map_or_else(|| vec![FREE; width], |last| last.blocks.clone());
            all.push(TableRule { blocks, outcomes: Vec::new() });
        })
    };
    let adder = is_editable.then(|| view! { <div class="row">{button("button", t!("rules-table.add"), add)}</div> });
    (framed(t!("kind.table"), whole.into_any()), adder).into_any()
}
