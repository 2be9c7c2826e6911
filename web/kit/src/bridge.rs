//! What passes between the page and its panels.
//!
//! The views that run code are a program of their own (`web/panels`), downloaded when one is first opened, so that
//! they never delay the first table. The page stays the owner of the document: it sends a [`Scene`] whenever anything
//! changes, and a panel sends back [`Wish`]es.

use partwise_cover::Table;
use partwise_document::{Document, Selection};
use partwise_message::Diagnostic;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub document: Document,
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
    Select(Selection),
    Tell(String),
    Complain(Diagnostic),
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("what crosses is plain data")
}

pub fn decode<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("both programs come from one build")
}
