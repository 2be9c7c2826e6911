//! Cuts a file into its three sections: parameters, sub-models and constraints.

use super::Syntax;
use crate::slices::span_of;
use partwise_document::rules::starts_with;
use partwise_message::Span;
use std::borrow::Cow;

/// The text with every line end as LF or CRLF, and every byte where it was.
pub fn with_line_feeds(text: &str) -> Cow<'_, str> {
    let only_returns = !text.contains('\n') && text.contains('\r');
    match only_returns || text.contains('\0') {
        true => text.replace(['\0', if only_returns { '\r' } else { '\0' }], "\n").into(),
        false => text.into(),
    }
}

pub struct Layout<'t> {
    text: &'t str,
    /// Each parameter's line, trimmed.
    pub parameters: Vec<&'t str>,
    /// Each comment line among them, with the number of parameters above it.
    pub comments: Vec<(usize, &'t str)>,
    pub sub_models: Vec<&'t str>,
    /// The rest of the file, from the comments right above the first rule on.
    pub constraints: &'t str,
}

impl<'t> Layout<'t> {
    pub fn new(text: &'t str, syntax: Syntax) -> Self {
        let (parameters, comments, sub_models) = Default::default();
        let mut layout = Self { text, parameters, comments, sub_models, constraints: &text[text.len()..] };
        let mut run_of_comments = 0;
        for line in text.trim_start_matches('\u{feff}').split('\n').map(str::trim) {
            if line.starts_with('#') {
                layout.comments.push((layout.parameters.len(), line));
                run_of_comments += 1;
                continue;
            } else if starts_rule(line, syntax) {
                let first = layout.comments.drain(layout.comments.len() - run_of_comments..).next();
                layout.constraints = &text[layout.span(first.map_or(line, |(_, comment)| comment)).range().start..];
                break;
            } else if line.starts_with('{') && (line.contains('}') || !line.contains(':')) {
                layout.sub_models.push(line);
            } else if !line.is_empty() {
                if layout.sub_models.is_empty() { &mut layout.parameters } else { &mut layout.sub_models }.push(line);
            }
            run_of_comments = 0;
        }
        layout
    }

    /// Where a slice of the file is.
    pub fn span(&self, piece: &str) -> Span {
        span_of(self.text, piece)
    }

    /// The constraints as a document holds them, with LF line ends.
    pub fn constraints_text(&self) -> String {
        let mut text = self.constraints.trim_end().replace("\r\n", "\n");
        text.extend((!text.is_empty()).then_some('\n'));
        text
    }

    /// From a span in `held`, which has the lines of the constraints, to the same line and column of the file.
    pub fn constraint_span(&self, held: &str, span: Span) -> Span {
        let offset = |offset: u32| {
            let before = &held[..offset as usize];
            let line = self.constraints.split('\n').nth(before.matches('\n').count()).unwrap_or(self.constraints);
            let column = before.len() - before.rfind('\n').map_or(0, |newline| newline + 1);
            self.span(line).range().start + line.floor_char_boundary(column)
        };
        (offset(span.start)..offset(span.end)).into()
    }
}

/// PICT's own test for the first constraint, which also takes `Iface: eth[0], eth[1]` for one.
pub fn pict_sees_rule(line: &str) -> bool {
    let opens = starts_with(line.as_bytes(), "IF") || line.starts_with(['[', '(']);
    opens && line.split_once('[').is_some_and(|(_, rest)| rest.contains(']'))
}

/// Whether the line starts as a rule can, or is a mistyped rule rather than a parameter.
pub fn starts_rule(line: &str, syntax: Syntax) -> bool {
    let mut rest = line;
    while let Some(word) = ["IF", "NOT", "("].into_iter().find(|word| starts_with(rest.as_bytes(), word)) {
        rest = rest[word.len()..].trim_start();
    }
    let function = ["IsNegative", "IsPositive"].into_iter().find(|word| starts_with(rest.as_bytes(), word));
    let after_function = function.map(|word| rest[word.len()..].trim_start());
    if rest.starts_with('[') && rest.contains(']') || after_function.is_some_and(|after| after.starts_with('(')) {
        return true;
    } else if rest.len() == line.len() {
        return false;
    }
    let name = line.split([':', syntax.separator]).next().unwrap_or(line);
    name.len() == line.len()
        || name.contains(['=', '"']) && line.ends_with(';')
        || name.contains('[') && pict_sees_rule(line) && !line[name.len()..].starts_with(':')
}
