//! What passes between the page and its panels.
//!
//! The views that run code are a program of their own (`web/panels`), downloaded when one is first opened, so that
//! they never delay the first table. The page stays the owner of the document: it sends a [`Scene`] whenever anything
//! changes, and a panel sends back [`Wish`]es.

use partwise_combinatorics::Table;
use partwise_document::{Document, Selection};
use partwise_message::Diagnostic;
pub use partwise_workers::{decode, encode};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub document: Document,
    /// Names the open document, whatever its title and whether or not it is saved. A draft in `partwise.class` whose
    /// key starts with this is that document's: the page copies it for a copy, and deletes it with the document.
    pub document_id: String,
    pub selection: Selection,
    /// `None` while the selected model has an error or is being worked on, and if it has no characteristics.
    pub tests: Option<Tests>,
}

/// The table that the page shows.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Tests {
    pub rows: Table,
    /// False if these are only the first rows of a long ACoC.
    pub is_whole: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Wish {
    /// One step that can be undone. The text names the field that was typed in, or is empty.
    Edit(String, Box<Document>),
    /// The document as it would be with the text that is being typed.
    Preview(Box<Document>),
    /// Makes the preview a step that can be undone, or else takes it back.
    EndPreview {
        keep: bool,
    },
    Select(Selection),
    Tell(String),
    Complain(Diagnostic),
}
