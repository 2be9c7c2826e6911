//! Annotations. They are kept beside the syntax tree, by the place of what they stand before.

use super::Parser;
use super::ast::{Expr, Member, Name};
use super::lexer::TokenKind;
use crate::Fallible;
use partwise_message::Span;
use std::collections::BTreeMap;

/// By where a class starts, or the name of a field, method or parameter.
pub type Annotations = BTreeMap<u32, Vec<Annotation>>;

pub struct Annotation {
    pub path: Vec<Name>,
    pub span: Span,
    /// A lone argument is named `value`.
    pub arguments: Fallible<Vec<(Name, Expr)>>,
}

impl Parser<'_> {
    /// Notes the annotations among the modifiers that start at the token `first`, for the declaration at `place`.
    pub(super) fn note_annotations(&mut self, first: usize, place: Span) {
        if self.index.is_some() {
            return;
        }
        let resume = std::mem::replace(&mut self.position, first);
        self.modifiers();
        let (end, mut found) = (std::mem::replace(&mut self.position, first), Vec::new());
        while self.position < end && !self.at_end() {
            let start = self.advance();
            if start.text == "@" && self.peek().kind == TokenKind::Name {
                found.extend(self.annotation(start.span).ok());
            }
        }
        self.position = resume;
        if !found.is_empty() {
            self.annotations.insert(place.start, found);
        }
    }

    pub(super) fn note_member_annotations(&mut self, first: usize, members: &[Member]) {
        for member in members {
            match member {
                Member::Field(_, variable, _) => self.note_annotations(first, variable.name.span),
                Member::Method(method) => self.note_annotations(first, method.name.span),
                Member::Unreadable(name, _) => self.note_annotations(first, name.span),
                Member::Class(class) => self.note_annotations(first, class.span),
                Member::Initializer { .. } => {}
            }
        }
    }

    fn annotation(&mut self, start: Span) -> Fallible<Annotation> {
        let path = self.separated(".", Self::name)?;
        let (bracket, mut arguments) = (self.peek(), Ok(Vec::new()));
        if self.eat("(") {
            if !self.at(")") {
                arguments = self.separated(",", Self::annotation_argument);
            }
            arguments = arguments.and_then(|arguments| self.expect(")").map(|()| arguments));
            self.position = bracket.closer + 1;
        }
        Ok(Annotation { path, span: self.since(start), arguments })
    }

    fn annotation_argument(&mut self) -> Fallible<(Name, Expr)> {
        let mut name = Name { text: "value".to_owned(), span: self.peek().span };
        if self.ahead(1).text == "=" {
            name = self.name()?;
            self.advance();
        }
        Ok((name, self.initializer()?))
    }
}
