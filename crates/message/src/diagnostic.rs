//! The one error type: what is wrong, where, and what to try.

use crate::Message;
use serde::{Deserialize, Serialize};
use std::{fmt, ops::Range};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: Box<Message>,
    pub place: Place,
    pub hint: Option<Box<Message>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Severity {
    Error,
    Warning,
}

/// A field of the document, and optionally a stretch of that field's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub field: Field,
    pub span: Option<Span>,
}

/// Where in a document. Indices count from 0; all fields below `Inputs` belong to the model being worked on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Field {
    /// The text handed to the function that reports: a file, a link, a pasted suite, a call.
    #[default]
    Text,
    Source,
    /// The JUnit classes.
    Junit,
    Function,
    /// The settings of random testing.
    Random,
    Inputs,
    /// The model as a whole.
    Model,
    Assume,
    Constraints,
    /// A base test.
    Base(u32),
    /// A kept row.
    Kept(u32),
    /// One of the inputs that show combinations to be feasible.
    Witness(u32),
    /// A test typed by hand.
    Call(u32),
    Reference,
    /// An expected result.
    Expected(u32),
    /// A faulty version of the source.
    Fault(u32),
    /// A characteristic's name, or its own `when`.
    Characteristic(u32),
    /// A block's name: characteristic, block.
    Block(u32, u32),
    /// A block's `when`: characteristic, block.
    When(u32, u32),
    /// A block's `values`: characteristic, block.
    Values(u32, u32),
    /// A block's `range`, and its `example`.
    Range(u32, u32),
    Example(u32, u32),
    /// A characteristic's `step`.
    Step(u32),
    /// A characteristic's `applies`.
    Applies(u32),
    /// A block's `applies`, `once_if` and `invalid_if`.
    BlockApplies(u32, u32),
    OnceIf(u32, u32),
    InvalidIf(u32, u32),
    /// An outcome's `when`.
    Outcome(u32),
    /// The outcomes together.
    Outcomes,
}

impl Field {
    /// The characteristic that it belongs to, and the block if it belongs to one.
    pub fn owner(self) -> Option<(usize, Option<usize>)> {
        use Field::*;
        match self {
            Characteristic(column) | Step(column) | Applies(column) => Some((column as usize, None)),
            Block(column, block)
            | When(column, block)
            | Values(column, block)
            | Range(column, block)
            | Example(column, block)
            | BlockApplies(column, block)
            | OnceIf(column, block)
            | InvalidIf(column, block) => Some((column as usize, Some(block as usize))),
            _ => None,
        }
    }
}

/// Byte offsets into UTF-8 text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    /// The line and column, both from 1, at which the span starts in `text`.
    pub fn line_column(self, text: &str) -> (usize, usize) {
        let before = &text[..text.floor_char_boundary(self.start as usize)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Span { start: range.start as u32, end: range.end as u32 }
    }
}

impl Diagnostic {
    pub fn error(message: Message) -> Self {
        Self { severity: Severity::Error, message: Box::new(message), place: Place::default(), hint: None }
    }

    pub fn warning(message: Message) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    pub fn at(mut self, span: impl Into<Span>) -> Self {
        self.place.span = Some(span.into());
        self
    }

    pub fn in_field(mut self, field: Field) -> Self {
        self.place.field = field;
        self
    }

    pub fn hint(mut self, hint: Message) -> Self {
        self.hint = Some(Box::new(hint));
        self
    }

    /// Hints "Did you mean …?" when one of `known` is close to `typed`.
    pub fn suggest<'a>(self, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match crate::closest(typed, known) {
            Some(name) => self.hint(crate::msg!("did-you-mean", name = name)),
            None => self,
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// The message and its hint in English, without the place.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, " {hint}"))
    }
}

impl std::error::Error for Diagnostic {}
