//! The files of a folder that students' answers were saved in.

use crate::{Stop, diagnostics};
use partwise_formats::lms::is_clutter;
use partwise_message::{Diagnostic, msg};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// Those in folders within it too, in order, each with its path from `folder`. One that cannot be reached is listed all
/// the same.
pub fn files(folder: &Path) -> Result<Vec<(String, PathBuf)>, Stop> {
    let is_answer = |entry: &DirEntry| entry.depth() == 0 || !is_clutter(&entry.file_name().to_string_lossy());
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_answer);
    let listed = |entry: walkdir::Result<DirEntry>| match entry {
        Ok(entry) => Some(entry.into_path()).filter(|path| !path.is_dir()),
        Err(error) => error.path().map(Path::to_path_buf),
    };
    let named = |path: PathBuf| {
        let own = path.strip_prefix(folder).ok().filter(|own| own.file_name().is_some()).map(Path::as_os_str);
        (own.or(path.file_name()).unwrap_or_default().to_string_lossy().into_owned(), path)
    };
    let files: Vec<_> = entries.filter_map(listed).map(named).collect();
    let empty = || Diagnostic::error(msg!("grade.empty-folder", path = folder.display().to_string()));
    if files.is_empty() { Err(diagnostics::fail(empty())) } else { Ok(files) }
}
