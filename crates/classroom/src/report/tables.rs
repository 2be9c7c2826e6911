//! The table of boundary values, and the decision table.

use super::table;
use partwise_combinatorics::FREE;
use partwise_document::{Convention, Kind, Model};
use partwise_formats::report::{Entry, Part, Text};
use partwise_message::msg;
use partwise_suites::{BoundaryTable, DecisionColumn, DecisionTable};

fn plain(text: &str) -> Entry {
    vec![Text::Plain(text.into())]
}

/// For each number, date or length, the values that the convention asks for, and their blocks.
pub fn boundaries(model: &Model, tables: &[BoundaryTable], convention: Convention) -> [Part; 2] {
    let header = [msg!("handin.characteristic"), msg!("handin.value"), msg!("boundaries.block"), msg!("handin.note")];
    let rows = tables.iter().flat_map(|BoundaryTable { column, measure, others, rows }| {
        let owner = &model.characteristics[*column];
        rows.iter().filter(|row| row.is_in(convention)).map(move |row| {
            let value = match owner.kind {
                _ if !measure.is_empty() => Text::Code(format!("{measure} = {}", row.value)),
                Some(Kind::Text) => msg!("handin.length", length = &row.value).into(),
                _ => Text::Code(row.value.clone()),
            };
            let blocks = row.blocks.iter().flat_map(|&block| plain(owner.choice_name(block)));
            let blocks = blocks.chain(row.blocks.is_empty().then(|| msg!("handin.no-block").into()));
            let held = (!others.is_empty()).then(|| Text::Code(others.clone()));
            vec![plain(&owner.name), vec![value], blocks.collect(), held.into_iter().collect()]
        })
    });
    [Part::Paragraph(msg!("handin.boundaries").into()), table(header.map(Text::from).into(), rows.collect())]
}

/// The rules are its columns. It has a row for each condition, and then one for each outcome.
pub fn decisions(model: &Model, decisions: &DecisionTable) -> [Part; 2] {
    let DecisionTable { conditions, columns } = decisions;
    let row = |name: Text, entry: &dyn Fn(&DecisionColumn) -> Entry| -> Vec<_> {
        [vec![name]].into_iter().chain(columns.iter().map(entry)).collect()
    };
    let rules = (1..=columns.len()).map(|number| msg!("decisions.rule", number = number).into());
    let conditions = conditions.iter().map(|&at| {
        let owner = &model.characteristics[at];
        let cell = |block: u16| plain(if block == FREE { "–" } else { owner.choice_name(block) });
        row(Text::Plain(owner.name.clone()), &|column| cell(column.cells[at]))
    });
    let outcomes = decisions.outcomes().into_iter().map(|at| {
        let mark = |column: &DecisionColumn| if column.outcomes.contains(&at) { plain("X") } else { Vec::new() };
        row(Text::Bold(model.outcomes[at].expect.trim().into()), &mark)
    });
    let header = [msg!("decisions.conditions").into()].into_iter().chain(rules);
    [Part::Paragraph(msg!("handin.decisions").into()), table(header.collect(), conditions.chain(outcomes).collect())]
}
