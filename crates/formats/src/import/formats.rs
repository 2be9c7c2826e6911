//! The formats that [`import`](super::import) knows.
//!
//! To add another tool's model, write its reader and give it an entry in [`FORMATS`] like that of [`PICT`]. The page
//! and the command line then open it.

use super::{Content, Hints, Kind, recognise};
use crate::sheet::HAND_IN_MARK;
use crate::{link, pict, toml, tsl};
use partwise_document::Document;
use partwise_message::{Diagnostic, Field, Place, Span};

type Reader = fn(text: &str, hints: &Hints) -> Result<Content, Vec<Diagnostic>>;
type Locator = fn(text: &str, hints: &Hints, document: &Document, model: usize, place: Place) -> Option<Span>;

#[derive(Clone, Copy)]
pub struct Format {
    pub name: &'static str,
    pub kind: Kind,
    /// Gets the text trimmed, and without a byte order mark.
    pub looks_like: fn(&str) -> bool,
    /// `None` for a format that is only recognised, so that it can be refused by name.
    pub read: Option<Reader>,
    /// Where a place in the document that was read is written in the text.
    pub locate: Option<Locator>,
}

/// A text has the first of these that it looks like.
pub const FORMATS: &[Format] = &[
    BACKUP,
    HAND_IN,
    LINK,
    JAVA,
    TOML,
    unsupported("JSON", recognise::is_json),
    TSL,
    PICT,
    unsupported("ACTS", |text| recognise::has_line_starting(text, &["[System]", "[Parameter]"])),
    unsupported("CTWedge", |text| recognise::has_line_starting(text, &["Parameters:"])),
    unsupported("DIMACS", |text| recognise::has_line_starting(text, &["p cnf "])),
];

pub const fn unsupported(name: &'static str, looks_like: fn(&str) -> bool) -> Format {
    Format { name, kind: Kind::Unsupported, looks_like, read: None, locate: None }
}

fn without_warnings(document: Document) -> Content {
    Content::Document { document: Box::new(document), warnings: Vec::new() }
}

pub const BACKUP: Format = Format {
    name: "JSON",
    kind: Kind::Backup,
    looks_like: recognise::is_backup,
    read: Some(|_, _| Ok(Content::Backup)),
    locate: None,
};

const HAND_IN: Format = Format { kind: Kind::HandIn, ..unsupported("hand-in", |text| text.contains(HAND_IN_MARK)) };

const LINK: Format = Format {
    name: "link",
    kind: Kind::Link,
    looks_like: recognise::is_link,
    read: Some(|text, _| link::read(text).map(Content::Link).map_err(|error| vec![error])),
    locate: None,
};

pub const JAVA: Format = Format {
    name: "Java",
    kind: Kind::Java,
    looks_like: recognise::is_java,
    read: Some(|text, _| Ok(without_warnings(Document { source: text.into(), ..Document::default() }))),
    locate: Some(|_, _, _, _, place| place.span.filter(|_| place.field == Field::Source)),
};

pub const TOML: Format = Format {
    name: "TOML",
    kind: Kind::Document,
    looks_like: recognise::is_document,
    read: Some(|text, _| toml::read(text).map(without_warnings).map_err(|error| vec![error])),
    locate: Some(|text, _, _, model, place| toml::locate(text, model, place)),
};

pub const PICT: Format = Format {
    name: "PICT",
    kind: Kind::Model,
    looks_like: recognise::is_pict,
    read: Some(|text, hints| {
        let pict::ReadModel { document, warnings, .. } = pict::read(text, hints.pict_syntax(text))?;
        Ok(Content::Document { document: Box::new(document), warnings })
    }),
    locate: Some(|text, hints, document, _, place| {
        pict::locate(text, hints.pict_syntax(text), &document.models[0], place)
    }),
};

pub const TSL: Format = Format {
    name: "TSL",
    kind: Kind::Model,
    looks_like: recognise::is_tsl,
    read: Some(|text, _| {
        let (document, warnings) = tsl::read(text).map_err(|error| vec![error])?;
        Ok(Content::Document { document: Box::new(document), warnings })
    }),
    locate: Some(|text, _, _, _, place| tsl::locate(text, place)),
};

/// Tests are read against a model, by [`read_suite`](crate::table::read_suite).
pub const SUITE: Format = Format {
    name: "suite",
    kind: Kind::Suite,
    looks_like: recognise::is_table,
    read: Some(|_, _| Ok(Content::Suite)),
    locate: None,
};
