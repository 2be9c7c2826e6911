//! Takes the files out of the zips that were dropped, and out of the zips in those.

use super::allowance::{Allowance, MAX_FILE_BYTES, MAX_PACKED_BYTES, MAX_PACKED_FILES, holds_too_much, too_large};
use super::content::check_kind;
use super::path::{file_name, is_clutter};
use super::{Account, MAX_FILES};
use crate::archive::Archive;
use crate::project::is_zip;
use partwise_message::{Diagnostic, msg};

/// A file that is not a zip, or a zip that cannot be unpacked. The path of a zip's file continues that of the zip.
pub struct File {
    pub path: String,
    pub bytes: Result<Vec<u8>, Diagnostic>,
}

/// `is_download` if they are one zip of the whole class, whatever it is called. An error is about the whole upload.
pub fn unpack(
    dropped: Vec<(String, Vec<u8>)>,
    is_download: bool,
    allowance: &mut Allowance,
) -> Result<Vec<File>, Diagnostic> {
    let mut files = Vec::new();
    for (path, bytes) in dropped {
        let is_students = !is_download && Account::of_path(&path).is_some();
        add(File { path, bytes: Ok(bytes) }, 0, is_students, allowance, &mut files)?;
    }
    Ok(files)
}

/// `depth` is the number of zips around `file`.
fn add(
    file: File,
    depth: u32,
    is_students: bool,
    allowance: &mut Allowance,
    files: &mut Vec<File>,
) -> Result<(), Diagnostic> {
    let name = file_name(&file.path);
    let inside = match &file.bytes {
        Ok(_) if is_zip(name) && depth > 1 => Err(Diagnostic::error(msg!("lms.zip-too-deep", name = name))),
        Ok(bytes) if is_zip(name) => entries(name, bytes, is_students, allowance),
        _ => {
            files.push(file);
            return Ok(());
        }
    };
    allowance.check()?;
    match inside {
        Ok(inside) => inside.into_iter().try_for_each(|File { path, bytes }| {
            allowance.take(0)?;
            add(File { path: format!("{}/{path}", file.path), bytes }, depth + 1, true, allowance, files)
        }),
        Err(error) => {
            files.push(File { path: file.path, bytes: Err(error) });
            Ok(())
        }
    }
}

/// The files of one zip, without clutter. It stops early when the allowance is used up.
fn entries(name: &str, bytes: &[u8], is_students: bool, allowance: &mut Allowance) -> Result<Vec<File>, Diagnostic> {
    let (mut archive, mut files, mut total) = (Archive::open(name, bytes)?, Vec::new(), 0);
    for index in archive.indices() {
        let path = archive.path(index)?.replace('\\', "/");
        if path.ends_with('/') || is_clutter(&path) {
            continue;
        }
        let (own, limit) = (file_name(&path), if is_zip(&path) { MAX_PACKED_BYTES } else { MAX_FILE_BYTES });
        let bytes = check_kind(own).and_then(|()| archive.content(index, limit)).and_then(|content| {
            allowance.note_unpacked(content.len());
            total += content.len() as u64;
            if content.len() as u64 > limit { Err(too_large(own, limit)) } else { Ok(content) }
        });
        files.push(File { path, bytes });
        if is_students && (total > MAX_PACKED_BYTES || files.len() > MAX_PACKED_FILES) {
            return Err(holds_too_much(name));
        } else if files.len() as u64 > MAX_FILES || allowance.check().is_err() {
            break;
        }
    }
    if files.is_empty() { Err(Diagnostic::error(msg!("lms.zip-empty", name = name))) } else { Ok(files) }
}
