//! Two helpers of Partwise's exported tests do what only a JVM can. Each gets a body that has the same effect here.

use super::Parser;
use super::ast::Stmt;
use crate::Fallible;
use partwise_message::Span;

/// The name of each, a text that tells it from a namesake, and its body.
const HELPERS: [(&str, &str, &str); 2] = [
    ("ranAfresh", "(\"afresh\", usual)", "{ return org.junit.internal.Exported.ranAfresh(); }"),
    // Lines end in `\n` already.
    ("withNewlines", ".isInstance(withNewlines(parts[i]))", "{ return value; }"),
];

impl Parser<'_> {
    /// The body that stands in for the one at `span`.
    pub(super) fn stand_in(&self, name: &str, span: Span) -> Option<Fallible<Stmt>> {
        let (.., body) = HELPERS.iter().find(|it| it.0 == name && self.text[span.range()].contains(it.1))?;
        Some(Parser::new(&(" ".repeat(span.start as usize) + body)).block())
    }
}
