//! Diagnostics on standard error, with the line that they are about.

use crate::{Stop, progress};
use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use partwise_message::{Diagnostic, Span};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

/// Laying out a line takes time, so for one of more bytes than this only the place is given.
const LONGEST_LINE: usize = 20_000;

/// A line on standard error. That this is closed is no reason to stop.
pub fn say(line: impl Display) {
    _ = progress::hidden(|| writeln!(io::stderr(), "{line}"));
}

/// Reports an error that is about no file.
pub fn fail(problem: Diagnostic) -> Stop {
    show(&problem, None, "", None);
    Stop::BadInput
}

/// `span` is in `text`.
pub fn show(problem: &Diagnostic, path: Option<&str>, text: &str, span: Option<Span>) {
    let level = if problem.is_error() { Level::ERROR } else { Level::WARNING };
    let mut group = annotate_snippets::Group::with_title(level.primary_title(problem.message.to_string()));
    if let Some(span) = span {
        let [start, end] = [span.start, span.end].map(|offset| text.floor_char_boundary(offset as usize));
        let first = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[first..].lines().next().unwrap_or_default();
        let marked = (start - first).min(line.len())..(end.max(start) - first).min(line.len());
        let (number, column) = span.line_column(text);
        let snippet = Snippet::source(line).line_start(number).path(path);
        group = match line.len() <= LONGEST_LINE {
            true => group.element(snippet.annotation(AnnotationKind::Primary.span(marked))),
            false => group.element(Origin::path(path.unwrap_or_default()).line(number).char_column(column)),
        };
    } else if let Some(path) = path {
        group = group.element(Origin::path(path));
    }
    if let Some(hint) = &problem.hint {
        group = group.element(Level::HELP.message(hint.to_string()));
    }
    let colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    say(if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group]));
}
