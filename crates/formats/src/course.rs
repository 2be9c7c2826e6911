//! The built-in exercises: the files of `examples/exercises`, in the order of its `index.txt`.

use crate::toml;
use partwise_document::Document;
use partwise_message::{Diagnostic, msg};

/// Each file's name and text, sorted by name. All but `pool` are exercises.
pub fn all() -> &'static [(&'static str, &'static str)] {
    include!(concat!(env!("OUT_DIR"), "/exercises.rs"))
}

/// Each topic with the names of its exercises.
pub fn topics() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    let index = include_str!(concat!(env!("EXAMPLES_FOLDER"), "/exercises/index.txt"));
    let lines = index.lines().filter_map(|line| line.split_once(": "));
    lines.map(|(topic, names)| (topic, names.split_whitespace().collect()))
}

pub fn names() -> impl Iterator<Item = &'static str> {
    topics().flat_map(|(_, names)| names)
}

pub fn open(name: &str) -> Result<Document, Diagnostic> {
    match all().iter().find(|(known, _)| *known == name) {
        Some((_, text)) => toml::read(text),
        None => Err(Diagnostic::error(msg!("exercise.unknown-name", name = name)).suggest(name, names())),
    }
}

/// The models that exercises are drawn from.
pub fn pool() -> Document {
    open("pool").expect("the built-in files are tested")
}
