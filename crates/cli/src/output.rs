//! Results on standard output.

use crate::{Stop, diagnostics, progress};
use partwise_message::{Diagnostic, msg};
use std::io::{self, ErrorKind, Write};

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
