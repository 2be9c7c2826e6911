//! Files as people drop them: their paths, their text, and the zips that hold them.

use partwise_message::{Diagnostic, msg};
use std::borrow::Cow;
use std::io::{Cursor, Read};
use std::ops::Range;
use zip::ZipArchive;

pub fn segments(path: &str) -> Vec<&str> {
    path.split(['/', '\\']).collect()
}

pub fn has_extension(path: &str, extension: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension))
}

/// Whether a file manager would not show a file or folder of this name.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') && ![".", ".."].contains(&name) || name == "__MACOSX"
}

/// UTF-8, or what a byte order mark says.
pub fn decoded<'b>(name: &str, bytes: &'b [u8]) -> Result<Cow<'b, str>, Diagnostic> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed || text.contains('\0') {
        return Err(Diagnostic::error(msg!("open.not-utf8", name = name)));
    }
    Ok(text)
}

/// A zip, of which only the entries that are asked for are unpacked.
pub struct Archive<'a> {
    name: &'a str,
    zip: ZipArchive<Cursor<&'a [u8]>>,
}

impl<'a> Archive<'a> {
    /// `name` is what its errors call it.
    pub fn open(name: &'a str, bytes: &'a [u8]) -> Result<Self, Diagnostic> {
        Ok(Self { name, zip: ZipArchive::new(Cursor::new(bytes)).map_err(|_| unreadable(name))? })
    }

    pub fn indices(&self) -> Range<usize> {
        0..self.zip.len()
    }

    /// That of a folder ends with `/`.
    pub fn path(&mut self, index: usize) -> Result<String, Diagnostic> {
        let entry = self.zip.by_index_raw(index).map_err(|_| unreadable(self.name))?;
        Ok(String::from_utf8_lossy(entry.name_raw()).into_owned())
    }

    /// Stops one byte past `limit`, since the size that an entry states need not be true.
    pub fn content(&mut self, index: usize, limit: u64) -> Result<Vec<u8>, Diagnostic> {
        let (entry, mut content) = (self.zip.by_index(index).map_err(|_| unreadable(self.name))?, Vec::new());
        entry.take(limit + 1).read_to_end(&mut content).map_err(|_| unreadable(self.name))?;
        Ok(content)
    }
}

fn unreadable(name: &str) -> Diagnostic {
    Diagnostic::error(msg!("project.zip-unreadable", name = name))
}
