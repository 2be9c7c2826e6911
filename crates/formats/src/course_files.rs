//! The files of `examples/exercises`, in the order of its `index.txt`.

use partwise_message::{Diagnostic, msg};

/// The file with the models that exercises are drawn from.
pub const POOL: &str = "pool";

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

pub fn text(name: &str) -> Result<&'static str, Diagnostic> {
    let unknown = || Diagnostic::error(msg!("exercise.unknown-name", name = name)).suggest(name, names());
    all().iter().find(|(known, _)| *known == name).map(|&(_, text)| text).ok_or_else(unknown)
}
