//! Text to syntax tree, by recursive descent. A fault spoils only the member that it stands in.

pub mod annotations;
pub mod ast;
mod exported;
mod expressions;
mod functions;
mod index;
mod lexer;
mod literals;
mod members;
mod operators;
mod printer;
mod statements;

pub use index::{ListKind, ListSyntax, LocalSyntax, MemberSyntax, SyntaxIndex};
pub use lexer::{Token, TokenKind};
pub use printer::{Expression, spaced};
pub use statements::{Statement, statements};

use ast::{Name, TypeKind, TypeName};
use partwise_message::{Diagnostic, Span, msg};

use crate::{Fallible, Primitive, fail};

/// How deep statements, expressions and types may nest, and how many operators may be chained.
pub const MAX_NESTING: u32 = 500;

const KEYWORDS: &str = "abstract assert boolean break byte case catch char class const continue default do double else \
    enum extends false final finally float for goto if implements import instanceof int interface long native new null \
    package private protected public return short static super switch synchronized this throw throws transient true \
    try void volatile while";

pub struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    position: usize,
    depth: u32,
    /// How many links of chains lie on the longest path down the expression just read.
    height: u32,
    /// The greatest such height within the operand being read.
    tallest: u32,
    /// The text may end in an expression without a semicolon.
    is_snippet: bool,
    /// It did end so.
    lacks_semicolon: bool,
    package: String,
    pub annotations: annotations::Annotations,
    /// Filled in only for those who ask for one.
    index: Option<SyntaxIndex<'a>>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Self {
        Parser {
            text,
            tokens: lexer::tokens(text),
            position: 0,
            depth: 0,
            height: 0,
            tallest: 0,
            is_snippet: false,
            lacks_semicolon: false,
            package: String::new(),
            annotations: Default::default(),
            index: None,
        }
    }

    pub fn odd_blanks(&self) -> Vec<Span> {
        lexer::odd_blanks(self.text, &self.tokens)
    }

    fn token(&self, index: usize) -> Token<'a> {
        self.tokens[index.min(self.tokens.len() - 1)]
    }

    fn peek(&self) -> Token<'a> {
        self.token(self.position)
    }

    fn ahead(&self, distance: usize) -> Token<'a> {
        self.token(self.position + distance)
    }

    fn at(&self, text: &str) -> bool {
        self.peek().text == text
    }

    fn at_end(&self) -> bool {
        self.peek().kind == TokenKind::End
    }

    fn advance(&mut self) -> Token<'a> {
        let token = self.peek();
        self.position += usize::from(token.kind != TokenKind::End);
        token
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        self.position += usize::from(found);
        found
    }

    fn previous(&self) -> Span {
        self.token(self.position.saturating_sub(1)).span
    }

    /// From `start` to the end of the last token read.
    fn since(&self, start: Span) -> Span {
        Span { start: start.start, end: self.previous().end.max(start.start) }
    }

    fn expect(&mut self, symbol: &str) -> Fallible<()> {
        if self.eat(symbol) {
            return Ok(());
        }
        if symbol == ";" && !matches!(self.peek().kind, TokenKind::Invalid) {
            return fail(msg!("java.missing-semicolon"), self.previous());
        }
        Err(self.unexpected(msg!("java.wanted-symbol", symbol = symbol)))
    }

    fn expect_end(&self) -> Fallible<()> {
        if self.at_end() { Ok(()) } else { Err(self.unexpected(msg!("java.wanted-end"))) }
    }

    #[cold]
    fn unexpected(&self, wanted: partwise_message::Message) -> Box<Diagnostic> {
        let token = self.peek();
        let error = |message| Diagnostic::error(message).at(token.span);
        Box::new(match token.kind {
            TokenKind::End => Diagnostic::error(msg!("java.ends-early", wanted = wanted)).at(self.previous()),
            TokenKind::Invalid if token.text.starts_with("/*") => error(msg!("java.open-comment")),
            TokenKind::Invalid if token.text.starts_with(['"', '\'']) => error(msg!("java.open-quote")),
            TokenKind::Invalid => {
                let diagnostic = error(msg!("java.strange-character", character = token.text));
                match lexer::plain_spelling(token.text) {
                    Some(plain) => diagnostic.hint(msg!("java.write-instead", text = plain)),
                    None => diagnostic,
                }
            }
            _ => {
                let diagnostic = error(msg!("java.unexpected", found = token.text, wanted = wanted));
                match lexer::plain_spelling(token.text) {
                    Some(plain) => diagnostic.hint(msg!("java.write-instead", text = plain)),
                    None => diagnostic,
                }
            }
        })
    }

    fn nested<T>(&mut self, parse: fn(&mut Self) -> Fallible<T>) -> Fallible<T> {
        if self.depth >= MAX_NESTING {
            return Err(too_deep(self.peek().span));
        }
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    fn name(&mut self) -> Fallible<Name> {
        if self.peek().kind != TokenKind::Name {
            return Err(self.unexpected(msg!("java.wanted-name")));
        }
        let token = self.advance();
        Ok(Name { text: token.name(), span: token.span })
    }

    fn separated<T>(&mut self, separator: &str, parse: fn(&mut Self) -> Fallible<T>) -> Fallible<Vec<T>> {
        let mut items = vec![parse(self)?];
        while self.eat(separator) {
            items.push(parse(self)?);
        }
        Ok(items)
    }

    fn skip_annotations(&mut self) {
        while self.at("@") && self.ahead(1).kind == TokenKind::Name {
            self.position += 2;
            while self.at(".") {
                self.position += 2;
            }
            if self.at("(") {
                self.position = self.peek().closer + 1;
            }
        }
    }

    /// The position after the type that starts at `start`, if the tokens there look like one.
    fn after_type(&self, start: usize) -> Option<usize> {
        let first = self.token(start);
        if first.kind != TokenKind::Name && primitive(first.text).is_none() {
            return None;
        }
        let (mut position, mut open) = (start + 1, 0u32);
        loop {
            let token = self.token(position);
            match token.text {
                "<" => open += 1,
                ">" if open > 0 => open -= 1,
                "." if self.token(position + 1).kind == TokenKind::Name => position += 1,
                "[" if self.token(position + 1).text == "]" => position += 1,
                _ if open == 0 => return Some(position),
                "," | "?" | "extends" | "super" => {}
                _ if token.kind == TokenKind::Name || primitive(token.text).is_some() => {}
                _ => return None,
            }
            position += 1;
        }
    }

    fn type_name(&mut self) -> Fallible<TypeName> {
        let element = self.nested(Self::element_type)?;
        self.dimensions(element)
    }

    fn dimensions(&mut self, ty: TypeName) -> Fallible<TypeName> {
        let mut count = 0;
        while self.at("[") && self.ahead(1).text == "]" {
            self.position += 2;
            count += 1;
        }
        if count > 0 { self.array_type(ty, count) } else { Ok(ty) }
    }

    /// Each dimension is a level of nesting.
    fn array_type(&self, element: TypeName, dimensions: u32) -> Fallible<TypeName> {
        let span = self.since(element.span);
        if self.depth + element.height() + dimensions > MAX_NESTING {
            return Err(too_deep(span));
        }
        Ok((0..dimensions).fold(element, |ty, _| TypeName { span, kind: TypeKind::Array(Box::new(ty)) }))
    }

    fn element_type(&mut self) -> Fallible<TypeName> {
        self.skip_annotations();
        let start = self.peek().span;
        let kind = if let Some(primitive) = primitive(self.peek().text) {
            self.advance();
            TypeKind::Primitive(primitive)
        } else if self.eat("void") {
            TypeKind::Void
        } else if self.peek().kind == TokenKind::Name {
            let (mut path, mut arguments) = (vec![self.name()?], self.type_arguments()?);
            while self.at(".") && self.ahead(1).kind == TokenKind::Name {
                self.advance();
                path.push(self.name()?);
                arguments = self.type_arguments()?;
            }
            TypeKind::Named(path, arguments)
        } else {
            return Err(self.unexpected(msg!("java.wanted-type")));
        };
        Ok(TypeName { kind, span: self.since(start) })
    }

    fn type_arguments(&mut self) -> Fallible<Option<Vec<TypeName>>> {
        if !self.eat("<") {
            return Ok(None);
        }
        let arguments = if self.at(">") { Vec::new() } else { self.separated(",", Self::type_argument)? };
        self.expect(">")?;
        Ok(Some(arguments))
    }

    fn type_argument(&mut self) -> Fallible<TypeName> {
        let start = self.peek().span;
        if !self.eat("?") {
            return self.type_name();
        }
        let kind = if self.eat("extends") {
            TypeKind::Extends(Some(Box::new(self.type_name()?)))
        } else if self.eat("super") {
            TypeKind::Super(Box::new(self.type_name()?))
        } else {
            TypeKind::Extends(None)
        };
        Ok(TypeName { kind, span: self.since(start) })
    }
}

/// The tokens of a text, without blanks and comments. For jobs that need no grammar, such as ignoring white space.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = lexer::tokens(text);
    tokens.pop_if(|last| last.kind == TokenKind::End);
    tokens
}

fn primitive(word: &str) -> Option<Primitive> {
    Primitive::ALL.into_iter().find(|primitive| primitive.keyword() == word)
}

#[cold]
fn too_deep(span: Span) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(msg!("java.too-deep", limit = MAX_NESTING)).at(span))
}

pub fn is_keyword(word: &str) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword == word)
}
