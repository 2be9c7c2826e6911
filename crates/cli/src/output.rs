//! Results, on standard output or in files.

use crate::{Stop, diagnostics, progress};
use partwise_analysis::junit;
use partwise_message::{Diagnostic, msg};
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

pub fn print(text: &str) -> Result<(), Stop> {
    write(text.as_bytes())
}

pub fn write(bytes: &[u8]) -> Result<(), Stop> {
    let mut output = io::stdout().lock();
    progress::hidden(|| output.write_all(bytes).and_then(|()| output.flush())).map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => Stop::ClosedPipe,
        _ => diagnostics::fail(Diagnostic::error(msg!("cli.unwritable", reason = error.to_string()))),
    })
}

/// Prints the first file, or writes them all. A source that the user has in the folder is never overwritten.
pub fn files(files: &[junit::File], folder: Option<&Path>) -> Result<(), Stop> {
    let Some(folder) = folder else { return print(&files[0].text) };
    for (index, file) in files.iter().enumerate() {
        let path = folder.join(&file.name);
        let name = path.display().to_string();
        if index > 0 && fs::read(&path).is_ok_and(|there| there != file.text.as_bytes()) {
            diagnostics::show(&Diagnostic::warning(msg!("run.exists", path = name)), None, "", None);
            continue;
        }
        save(&path, file.text.as_bytes())?;
    }
    Ok(())
}

/// Writes a file and the folders that it needs, and says so.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Stop> {
    let name = path.display().to_string();
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes));
    let unwritable = |error: io::Error| msg!("run.unwritable", path = &name, reason = error.to_string());
    written.map_err(|error| diagnostics::fail(Diagnostic::error(unwritable(error))))?;
    diagnostics::say(msg!("run.wrote", path = name));
    Ok(())
}
