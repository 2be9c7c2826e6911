//! A teaching subset of Java 17: parser, type checker, lowered form and interpreter.
//!
//! Text is parsed (`syntax`), checked into a typed tree (`check`, `tree`) and lowered (`lower`) to the register code of
//! [`ir`], which a [`Machine`] runs. A *snippet* is a condition, a value or a test that is added to a compiled
//! [`Program`] as a method of its own.
//!
//! Other crates ask, and do not scan text: [`Method`] says what a snippet reads and what its names mean,
//! [`SyntaxIndex`] and [`statements`] say how a text is built, and [`Expression`] writes new expressions.
//!
//! ```
//! use partwise_java::{Datum, Machine, Outcome, Program};
//!
//! let program = Program::compile("int twice(int x) { return 2 * x; }");
//! let twice = program.find_function("twice").unwrap();
//! assert_eq!(Machine::new(&program).run(twice, &[Datum::int(21)]), Outcome::Value(Datum::int(42)));
//! ```

// The build script includes this file as a module, and reaches through it to what is not public.
pub mod arithmetic;
pub(crate) mod check;
pub(crate) mod compile;
pub(crate) mod datum;
pub(crate) mod declarations;
pub(crate) mod effects;
pub(crate) mod files;
pub(crate) mod inputs;
pub mod ir;
pub(crate) mod jdk;
pub mod junit;
pub(crate) mod library;
pub(crate) mod lookup;
pub(crate) mod lower;
pub(crate) mod machine;
pub(crate) mod program;
pub(crate) mod reachable;
pub(crate) mod regex;
pub(crate) mod relations;
pub(crate) mod syntax;
pub(crate) mod text;
pub(crate) mod tree;
pub(crate) mod types;
pub(crate) mod unicode;

pub use compile::MAX_SOURCE_LENGTH;
pub use datum::{Datum, Member, Script, Step, Temporal, TemporalKind, day_number, month_number};
pub use declarations::*;
pub use effects::Effects;
pub use files::is_mistake;
pub use inputs::Shape;
pub use machine::*;
pub use program::Program;
pub use regex::Regex;
pub use syntax::ast::{Infix, Prefix, SourceFile};
pub use syntax::{
    Expression, ListKind, ListSyntax, LocalSyntax, MemberSyntax, Statement, SyntaxIndex, Token, TokenKind, spaced,
    statements, tokens,
};
pub use types::{ClassId, MethodId, Primitive, Type, VariableId};

use partwise_message::{Diagnostic, Message, Span};

/// The error is boxed to keep the frames of the recursive passes small.
pub(crate) type Fallible<T> = Result<T, Box<Diagnostic>>;

pub(crate) fn fail<T>(message: Message, span: Span) -> Fallible<T> {
    Err(problem(message, None, span))
}

pub(crate) fn fail_with_hint<T>(message: Message, hint: Message, span: Span) -> Fallible<T> {
    Err(problem(message, Some(hint), span))
}

#[cold]
pub(crate) fn problem(message: Message, hint: Option<Message>, span: Span) -> Box<Diagnostic> {
    Box::new(Diagnostic { hint: hint.map(Box::new), ..Diagnostic::error(message).at(span) })
}
