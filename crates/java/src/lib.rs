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

pub mod arithmetic;
mod check;
mod compile;
mod datum;
mod declarations;
mod effects;
mod files;
mod inputs;
pub mod ir;
pub mod junit;
mod jdk;
mod library;
mod lookup;
mod lower;
mod machine;
mod program;
mod reachable;
mod regex;
mod relations;
mod syntax;
mod text;
mod tree;
mod types;
mod unicode;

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
type Fallible<T> = Result<T, Box<Diagnostic>>;

fn fail<T>(message: Message, span: Span) -> Fallible<T> {
    Err(problem(message, None, span))
}

fn fail_with_hint<T>(message: Message, hint: Message, span: Span) -> Fallible<T> {
    Err(problem(message, Some(hint), span))
}

#[cold]
fn problem(message: Message, hint: Option<Message>, span: Span) -> Box<Diagnostic> {
    Box::new(Diagnostic { hint: hint.map(Box::new), ..Diagnostic::error(message).at(span) })
}
