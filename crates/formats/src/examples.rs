//! The built-in examples: the `.toml` files of the repository's `examples` folder.

use crate::toml;
use partwise_document::Document;
use partwise_message::{Diagnostic, msg};

/// Each example's name and text, sorted by name.
pub fn all() -> &'static [(&'static str, &'static str)] {
    include!(concat!(env!("OUT_DIR"), "/examples.rs"))
}

pub fn open(name: &str) -> Result<Document, Diagnostic> {
    match all().iter().find(|(known, _)| *known == name) {
        Some((_, text)) => toml::read(text),
        None => Err(Diagnostic::error(msg!("link.unknown-example", name = name))
            .suggest(name, all().iter().map(|&(known, _)| known))),
    }
}
