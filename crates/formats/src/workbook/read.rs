//! An Excel workbook as tab-separated text, which is then read like any other suite.

use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use partwise_document::limits::{MAX_TEXT_BYTES, check_length};
use partwise_message::{Diagnostic, msg};
use std::collections::BTreeMap;
use std::io::Cursor;
use zip::ZipArchive;

/// The most bytes that a workbook may unpack to.
const MAX_UNPACKED_BYTES: u128 = 200_000_000;

/// Whether these bytes are a zip file, as a workbook is.
pub fn is_packed(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// Its visible sheets. Each row of the first keeps its number as a line, and the others follow under their names.
pub fn text(bytes: &[u8]) -> Result<String, Diagnostic> {
    let unpacked = ZipArchive::new(Cursor::new(bytes)).ok().and_then(|archive| archive.decompressed_size());
    if unpacked.is_some_and(|size| size > MAX_UNPACKED_BYTES) {
        return Err(Diagnostic::error(msg!("workbook.too-large", limit = MAX_UNPACKED_BYTES as usize)));
    }
    let unreadable = |_| Diagnostic::error(msg!("workbook.unreadable")).hint(msg!("workbook.hint"));
    let text = sheets(bytes).map_err(unreadable)?;
    check_length(text.len()).map(|()| text)
}

fn sheets(bytes: &[u8]) -> Result<String, XlsxError> {
    let (mut book, mut text) = (Xlsx::new(Cursor::new(bytes))?, String::new());
    let mut sheets = book.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
    for sheet in sheets {
        let (merged, mut all, mut length) = (book.merge_cells_by_sheet_name(&sheet.name)?, BTreeMap::new(), text.len());
        let mut cells = book.worksheet_cells_reader(&sheet.name)?;
        while let Some(cell) = cells.next_cell()?.filter(|_| length <= MAX_TEXT_BYTES) {
            all.extend(
                cell_text(cell.get_value())
                    .inspect(|content| length += content.len() + 1)
                    .map(|content| (cell.get_position(), content)),
            );
        }
        // A cell that is merged with those below it holds for each of their rows.
        for Dimensions { start, end } in merged {
            let Some(content) = all.get(&start).cloned() else { continue };
            let rows = (start.0..end.0).take(MAX_TEXT_BYTES.saturating_sub(length) / (content.len() + 1));
            all.extend(rows.inspect(|_| length += content.len() + 1).map(|row| ((row + 1, start.1), content.clone())));
        }
        text.extend((!text.is_empty() && !all.is_empty()).then(|| format!("\n{}:\n", sheet.name)));
        let mut at = (0, 0);
        for ((row, column), content) in all {
            text += &"\n".repeat((row - at.0) as usize);
            text += &"\t".repeat(if row > at.0 { column } else { column - at.1 } as usize);
            text += &if content.contains(['\t', '\n', '\r']) {
                format!("\"{}\"", content.replace('"', "\"\""))
            } else {
                content
            };
            at = (row, column);
            if text.len() > MAX_TEXT_BYTES {
                break;
            }
        }
    }
    Ok(text)
}

/// A date is spelt out, so that it cannot pass for the number that it is stored as.
fn cell_text(value: &DataRef) -> Option<String> {
    Some(match value {
        DataRef::Empty => return None,
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        DataRef::Error(error) => format!("={error}"),
    })
}
