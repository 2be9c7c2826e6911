//! The one way in for a file or a pasted text: [`import`] tells what it is and reads it.
//!
//! The content decides, by the table in `formats`. [`Hints`] settle what the content leaves in doubt.

mod formats;
mod recognise;

pub use recognise::BACKUP_KEY;

use crate::link::{self, Link};
use crate::pict::Syntax;
use crate::slices::span_of;
use formats::{BACKUP, FORMATS, Format, JAVA, PICT, SUITE, TOML, TSL, unsupported};
use partwise_document::Document;
use partwise_message::{Diagnostic, Message, Place, Span, msg};
use serde::{Deserialize, Serialize};

/// What is known about a text besides its content.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hints {
    /// That of the file's name, without the dot and in any letter case. A `toml` file is a document.
    pub extension: String,
    pub expected: Expected,
    /// What stands between a PICT model's values, if the user has said.
    pub separator: Option<char>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Expected {
    #[default]
    Anything,
    /// Valid PICT is PICT, even if it looks like Java, as `int max(int a, int b);` does. A working link stays a link.
    Model,
    /// Anything but a `toml` file is Java.
    Java,
    /// Anything but a document or a backup is tests.
    Suite,
    /// It is PICT with these options, whatever its name.
    Pict(Syntax),
}

/// What a text was taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// Partwise's own TOML.
    Document,
    Link,
    Backup,
    /// A student's answers. Only their sheet can tell what they mean.
    HandIn,
    Java,
    /// Another tool's model. Reading it compiles its rules, which can take long.
    Model,
    /// Tests, by the file's name or because tests were expected.
    Suite,
    /// Tests where a model was wanted. They are refused.
    Table,
    /// A language or format that Partwise knows and does not read.
    Unsupported,
    /// Nothing that Partwise knows. It is tried as PICT, which also has parameters without a colon.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Content {
    /// The document may still have errors. The warnings are about the text only.
    Document {
        document: Box<Document>,
        warnings: Vec<Diagnostic>,
    },
    Link(Link),
    /// Only the page can restore one.
    Backup,
    /// Only a model can tell what its cells mean.
    Suite,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Import {
    pub kind: Kind,
    /// The name of the format, such as `PICT`.
    pub format: String,
    /// All spans are in the text.
    pub content: Result<Content, Vec<Diagnostic>>,
}

/// Recognises a text and reads it.
pub fn import(text: &str, hints: &Hints) -> Import {
    let format = format_of(text, hints);
    let imported = |format: Format, content| Import { kind: format.kind, format: format.name.into(), content };
    if (hints.expected == Expected::Model || format.name == TSL.name)
        && !hints.has_extension("toml")
        && format.name != PICT.name
        // To PICT, a link's address is the parameter `https`.
        && (format.kind != Kind::Link || link::read(text).is_err())
        && let content @ Ok(_) = read(PICT, text, hints)
    {
        return imported(PICT, content);
    }
    imported(format, read(format, text, hints))
}

impl Kind {
    /// Does not read the text, so it is quick at any size. With [`Expected::Model`], or if it looks like TSL,
    /// [`import`] may still find that the text is valid PICT.
    pub fn of(text: &str, hints: &Hints) -> Self {
        format_of(text, hints).kind
    }
}

/// Where a place in a model is written in the text that `document` was imported from. `format` is [`Import::format`].
pub fn locate(
    format: &str,
    text: &str,
    hints: &Hints,
    document: &Document,
    model: usize,
    place: Place,
) -> Option<Span> {
    FORMATS.iter().find(|known| known.name == format)?.locate?(text, hints, document, model, place)
}

/// The mark before a negative block in the suites of a model that was imported from `text`.
pub fn negative_mark(format: &str, text: &str, hints: &Hints) -> char {
    if format == PICT.name { hints.pict_syntax(text) } else { Syntax::default() }.negative
}

impl Hints {
    fn has_extension(&self, extension: &str) -> bool {
        self.extension.eq_ignore_ascii_case(extension)
    }

    fn pict_syntax(&self, text: &str) -> Syntax {
        let syntax = if let Expected::Pict(syntax) = self.expected { syntax } else { Syntax::of(text) };
        Syntax { separator: self.separator.unwrap_or(syntax.separator), ..syntax }
    }
}

fn trimmed(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim()
}

fn format_of(text: &str, hints: &Hints) -> Format {
    let text = trimmed(text);
    let by_content = || {
        let known = FORMATS.iter().copied().find(|format| (format.looks_like)(text));
        known.or_else(|| recognise::foreign_language(text).map(|(name, _)| unsupported(name, |_| false)))
    };
    let is_suite_file = hints.has_extension("csv") || hints.has_extension("tsv");
    let wants_suite = hints.expected == Expected::Suite || hints.expected == Expected::Anything && is_suite_file;
    match hints.expected {
        Expected::Pict(_) => return PICT,
        _ if hints.has_extension("toml") => return if (BACKUP.looks_like)(text) { BACKUP } else { TOML },
        Expected::Java => return JAVA,
        _ => {}
    }
    match by_content() {
        Some(format) if !wants_suite || matches!(format.kind, Kind::Document | Kind::Backup | Kind::HandIn) => format,
        None if hints.has_extension("java") => JAVA,
        _ if wants_suite => SUITE,
        // A model with tabs between its values looks like a table.
        _ if hints.separator.is_none() && (SUITE.looks_like)(text) => Format { kind: Kind::Table, read: None, ..SUITE },
        _ => Format { kind: Kind::Unknown, ..PICT },
    }
}

fn read(format: Format, text: &str, hints: &Hints) -> Result<Content, Vec<Diagnostic>> {
    // It points at the line that shows the language, or else at the first.
    let refusal = |message: Message| {
        let shown = recognise::foreign_language(trimmed(text)).filter(|(name, _)| *name == format.name);
        let line = shown.map_or_else(|| recognise::first_line(trimmed(text)), |(_, line)| line);
        vec![Diagnostic::error(message).at(span_of(text, line))]
    };
    match (format.read, format.kind) {
        // PICT's errors would only mislead someone who did not mean a model.
        (Some(read), Kind::Unknown) if hints.expected == Expected::Anything && !(SUITE.looks_like)(trimmed(text)) => {
            read(text, hints).map_err(|_| refusal(msg!("open.unknown")))
        }
        (Some(read), _) => read(text, hints),
        (None, Kind::HandIn) => Err(refusal(msg!("week.needs-sheet"))),
        (None, Kind::Table) => Err(refusal(msg!("open.table"))),
        (None, _) => Err(refusal(msg!("open.foreign", name = format.name))),
    }
}
