//! Values and results in a few words, for a cell of a table.

use super::Seen;
use partwise_java::{Datum, Outcome, Program, Type};
use partwise_message::{Message, msg, shortened};

const LONGEST_TEXT: usize = 300;

/// An object as the call that makes it, and any other value as it would be typed. A long text is cut.
pub fn value_summary(program: &Program, datum: &Datum, ty: &Type) -> String {
    let text = if matches!(datum, Datum::Call(..)) { datum.to_java(program, ty) } else { None };
    shortened(&text.unwrap_or_else(|| Seen::Value(datum.clone()).show(program)), LONGEST_TEXT)
}

/// How a call with the result type `ty` ended.
pub fn outcome_summary(program: &Program, outcome: Outcome, ty: &Type) -> Message {
    match outcome {
        Outcome::Value(_) if *ty == Type::Void => msg!("random.result.returns"),
        Outcome::Value(datum) => msg!("random.result", value = value_summary(program, &datum, ty)),
        Outcome::Thrown { class, .. } => msg!("random.result.throws", exception = &program.class(class).name),
        Outcome::DidNotFinish(_) => msg!("random.result.unfinished"),
        Outcome::Unsupported(problem) => *problem.message,
    }
}
