//! Tests as a JUnit class, with the source made ready to compile beside it.

mod access;
mod edits;
mod frame;
mod limits;
mod names;
mod repairs;
mod source;
mod steps;
mod writer;

pub(crate) use names::qualified;
pub(crate) use writer::{identifier, write};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    Five,
    /// JUnit 5, with the cases that differ only in their values as rows of one method.
    Parameterized,
    Four,
}

/// One line of a test, or a few. The texts are Java.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TestStep {
    /// With its semicolon.
    Statement(String),
    True(String),
    False(String),
    Null(String),
    Equals {
        expected: String,
        actual: String,
    },
    ArrayEquals {
        expected: String,
        actual: String,
    },
    Near {
        expected: String,
        actual: String,
        delta: String,
    },
    /// By the helper `assertAlike`.
    Alike {
        expected: String,
        actual: String,
        delta: Option<String>,
    },
    /// `code` is statements.
    Throws {
        class: String,
        code: String,
    },
    /// `code` is statements.
    Prints {
        expected: String,
        code: String,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Case {
    /// Any text. The method's name is made from it.
    pub name: String,
    pub comment: Vec<String>,
    pub steps: Vec<TestStep>,
    /// It fails if it takes more than a few seconds.
    pub timeout: bool,
    /// Why it is not run.
    pub disabled: Option<String>,
    /// The same test as a row of a parameterized one.
    pub row: Option<Row>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Row {
    /// What the method's name starts with.
    pub method: String,
    /// Each with its type, as `int a`.
    pub parameters: Vec<String>,
    pub values: Vec<String>,
    /// In terms of the parameters.
    pub steps: Vec<TestStep>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct File {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Export {
    pub test: File,
    /// One for a source of one file, and else one for each class.
    pub sources: Vec<File>,
}
