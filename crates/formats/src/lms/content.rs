//! The text of one file that was handed in.

use super::allowance::{Allowance, MAX_FILE_BYTES, MAX_PACKED_BYTES, holds_too_much, too_large};
use super::html;
use crate::archive::{Archive, decoded, has_extension};
use crate::workbook;
use partwise_message::{Diagnostic, msg};

/// Files of these kinds are not unpacked, so a class's scans use up nothing.
const NOT_TEXT: &str = "pdf doc docx odt rtf pages xls ods numbers ppt pptx png jpg jpeg gif heic webp bmp tif tiff \
                        svg mp3 mp4 mov class jar rar 7z gz tar";

fn not_text(name: &str) -> Diagnostic {
    Diagnostic::error(msg!("lms.not-text", name = name)).hint(msg!("lms.hint-text"))
}

/// Refuses what its name shows to be no answer.
pub fn check_kind(name: &str) -> Result<(), Diagnostic> {
    if NOT_TEXT.split(' ').any(|extension| has_extension(name, extension)) { Err(not_text(name)) } else { Ok(()) }
}

/// `is_canvas` if Canvas gave the file its name.
pub fn text(name: &str, bytes: &[u8], is_canvas: bool, allowance: &mut Allowance) -> Result<String, Diagnostic> {
    check_kind(name)?;
    let check_size = |size: usize| (size as u64 <= MAX_FILE_BYTES).then_some(()).ok_or(too_large(name, MAX_FILE_BYTES));
    check_size(bytes.len())?;
    if workbook::is_packed(bytes) {
        check_unpacked(name, bytes, allowance)?;
        let text = workbook::text(bytes).map_err(|error| error.hint(msg!("lms.hint-text")))?;
        allowance.note_unpacked(text.len());
        return check_size(text.len()).map(|()| text);
    } else if bytes.starts_with(b"%PDF-") || is_canvas && name.ends_with("_link.html") {
        return Err(not_text(name));
    }
    let text = decoded(name, bytes)?;
    // Some translations of Moodle leave the extension off the name of an online text.
    let is_page = ["html", "htm"].iter().any(|extension| has_extension(name, extension))
        || ["<!DOCTYPE html", "<html"].iter().any(|start| text.starts_with(start));
    Ok(if is_page { html::text(&text, is_canvas && name.ends_with("_text.html")) } else { text.into_owned() })
}

/// Measures a workbook by unpacking it, since its reader believes the sizes that it states.
fn check_unpacked(name: &str, bytes: &[u8], allowance: &mut Allowance) -> Result<(), Diagnostic> {
    let (mut archive, mut left) = (Archive::open(name, bytes)?, MAX_PACKED_BYTES);
    for index in archive.indices() {
        let size = archive.content(index, left)?.len();
        allowance.note_unpacked(size);
        left = left.checked_sub(size as u64).ok_or_else(|| holds_too_much(name))?;
    }
    Ok(())
}
