//! How much of a class's files is read.

use partwise_message::{Diagnostic, msg};

/// The most that one answer may have.
pub const MAX_FILE_BYTES: u64 = 1_000_000;
/// The most that is dropped, and the most files, in zips or not.
pub const MAX_UPLOAD_BYTES: u64 = 200_000_000;
pub const MAX_FILES: u64 = 20_000;
/// The most that all zips and workbooks unpack to.
const MAX_UNPACKED_BYTES: u64 = 200_000_000;
/// The most in one student's zip or workbook. Past these only that file is refused.
pub(super) const MAX_PACKED_BYTES: u64 = 10_000_000;
pub(super) const MAX_PACKED_FILES: usize = 500;

/// Counts what is dropped, so that too much is refused before it is read.
#[derive(Clone, Debug, Default)]
pub struct Allowance {
    files: u64,
    dropped: u64,
    unpacked: u64,
}

impl Allowance {
    /// Notes that a file of this size is to be read.
    pub fn take(&mut self, bytes: u64) -> Result<(), Diagnostic> {
        self.files += 1;
        self.dropped = self.dropped.saturating_add(bytes);
        self.check()
    }

    /// Notes bytes that came out of a zip or a workbook. [`Allowance::check`] tells if they were too many.
    pub(super) fn note_unpacked(&mut self, bytes: usize) {
        self.unpacked = self.unpacked.saturating_add(bytes as u64);
    }

    pub(super) fn check(&self) -> Result<(), Diagnostic> {
        let message = if self.files > MAX_FILES {
            msg!("lms.too-many", limit = MAX_FILES as usize)
        } else if self.dropped > MAX_UPLOAD_BYTES {
            msg!("lms.too-large", limit = MAX_UPLOAD_BYTES as usize)
        } else if self.unpacked > MAX_UNPACKED_BYTES {
            msg!("lms.unpacks-too-large", limit = MAX_UNPACKED_BYTES as usize)
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(message).hint(msg!("lms.hint-part")))
    }
}

pub(super) fn too_large(name: &str, limit: u64) -> Diagnostic {
    Diagnostic::error(msg!("open.too-large", name = name, limit = limit as usize))
}

pub(super) fn holds_too_much(name: &str) -> Diagnostic {
    let (bytes, files) = (MAX_PACKED_BYTES as usize, MAX_PACKED_FILES);
    Diagnostic::error(msg!("lms.zip-too-large", name = name, bytes = bytes, files = files))
}
