//! A suite as one text, for the page to copy or download.

use crate::{Plan, Suite};
use partwise_combinatorics::{FREE, Table};
use partwise_document::LabelStyle;
use partwise_formats::table::{Format, Writer};
use partwise_message::{Diagnostic, msg};

/// The most cells of ACoC that the page exports. The command line streams any number.
const MAX_EXPORTED_CELLS: u64 = 10_000_000;
/// A value takes about as long to find as this many cells take to write.
const VALUE_COST: u64 = 30;

/// The names of more columns, and what gives a row's cells in them.
type Extra<'a> = (&'a [String], &'a mut dyn FnMut(&[u16]) -> Vec<String>);

/// These rows, or without any, all combinations.
pub fn export(
    plan: &Plan,
    rows: Option<Table>,
    format: Format,
    labels: LabelStyle,
    (extra_names, extra_cells): Extra,
) -> Result<String, Diagnostic> {
    let (model, mut text) = (plan.model(), String::new());
    let most_rows = MAX_EXPORTED_CELLS / (model.characteristics.len() as u64 + VALUE_COST * extra_names.len() as u64);
    if rows.is_none() && plan.count()? > most_rows.into() {
        return Err(Diagnostic::error(msg!("export.too-large", limit = most_rows)).hint(msg!("export.too-large.hint")));
    }
    let mut writer = Writer::start(
        format,
        &model.characteristic_names().chain(extra_names.iter().map(String::as_str)).collect::<Vec<_>>(),
        &mut text,
    );
    let cell = |(column, &block): (usize, &u16)| {
        if block == FREE { "?".into() } else { model.label(column, block.into(), labels) }
    };
    let mut write = |row: &[u16]| {
        writer.row(&row.iter().enumerate().map(cell).chain(extra_cells(row)).collect::<Vec<_>>(), &mut text);
        true
    };
    match rows {
        Some(rows) => _ = rows.rows().all(write),
        None => plan.each_test(&Suite::All, &mut write)?,
    }
    writer.finish(&mut text);
    Ok(text)
}
