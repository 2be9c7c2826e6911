//! A suite as one file, for the page to copy or download.

use crate::{Plan, Suite};
use partwise_combinatorics::{FREE, Table};
use partwise_document::LabelStyle;
use partwise_formats::table::{FileFormat, Writer};
use partwise_formats::workbook::{self, Sheet};
use partwise_message::{Diagnostic, msg};

/// The most cells of ACoC that the page exports. The command line streams any number.
const MAX_EXPORTED_CELLS: u64 = 10_000_000;
/// A workbook is held in memory cell by cell, so it has a lower limit.
const MAX_WORKBOOK_CELLS: u64 = 500_000;
/// A value takes about as long to find as this many cells take to write.
const VALUE_COST: u64 = 30;

/// The names of more columns, and what gives a row's cells in them.
type Extra<'a> = (&'a [String], &'a mut dyn FnMut(&[u16]) -> Vec<String>);

/// The bytes of a file with these rows, or without any, all combinations.
pub fn export(
    plan: &Plan,
    rows: Option<Table>,
    format: FileFormat,
    labels: LabelStyle,
    (extra_names, extra_cells): Extra,
) -> Result<Vec<u8>, Diagnostic> {
    let model = plan.model();
    let header: Vec<_> = model.characteristic_names().map(String::from).chain(extra_names.iter().cloned()).collect();
    let mut most_rows =
        MAX_EXPORTED_CELLS / (model.characteristics.len() as u64 + VALUE_COST * extra_names.len() as u64);
    if format == FileFormat::Workbook {
        most_rows = most_rows.min(MAX_WORKBOOK_CELLS / header.len() as u64);
    }
    if rows.is_none() && plan.count()? > most_rows.into() {
        let too_large = match format {
            FileFormat::Text(_) => msg!("export.too-large", limit = most_rows),
            FileFormat::Workbook => msg!("export.too-large-workbook", limit = most_rows),
        };
        return Err(Diagnostic::error(too_large).hint(msg!("export.too-large.hint")));
    }
    let cell = |(column, &block): (usize, &u16)| {
        if block == FREE { "?".into() } else { model.label(column, block.into(), labels) }
    };
    let mut each_row = |take: &mut dyn FnMut(Vec<String>)| {
        let mut write = |row: &[u16]| {
            take(row.iter().enumerate().map(cell).chain(extra_cells(row)).collect());
            true
        };
        match &rows {
            Some(rows) => _ = rows.rows().all(write),
            None => plan.each_test(&Suite::All, &mut write)?,
        }
        Ok::<_, Diagnostic>(())
    };
    match format {
        FileFormat::Text(format) => {
            let mut text = String::new();
            let mut writer = Writer::start(format, &header, &mut text);
            each_row(&mut |row| writer.row(&row, &mut text))?;
            writer.finish(&mut text);
            Ok(text.into_bytes())
        }
        FileFormat::Workbook => {
            let mut table = vec![header];
            each_row(&mut |row| table.push(row))?;
            workbook::write(&[Sheet::of_table(table)])
        }
    }
}
