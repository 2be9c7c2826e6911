//! The text in which an input is offered.

use crate::testcase::{Caller, observe};
use partwise_java::{Datum, Machine, MethodId, Program};

const STEPS: u64 = 30_000;

/// Runs a test, given as a program with its snippet and as its text, and says whether it does what is wanted.
pub type TestCheck<'a> = &'a mut dyn FnMut(&Program, MethodId, &str) -> bool;

/// The most readable text of the call that passes the check. `List.of` reads well, but cannot be changed.
pub fn written(program: &Program, method: MethodId, inputs: &[Datum], check: TestCheck) -> Option<String> {
    let texts: Vec<_> = Caller::new(program, method).write(inputs).into_iter().map(|call| call.code).collect();
    let mut program = program.clone();
    let context = Some(program.method(method).class);
    let snippets: Vec<_> = texts.iter().map(|text| program.add_expression(text, &[], None, context).ok()).collect();
    let result = |snippet: &Option<MethodId>| {
        let mut machine = Machine::new(&program);
        machine.budget.steps = STEPS;
        snippet.map(|snippet| observe(&program, &mut machine, snippet, &mut ()).0)
    };
    let skipped = usize::from(snippets.len() > 1 && result(&snippets[0]) != result(&snippets[1]));
    let mut choices = texts.into_iter().zip(snippets).skip(skipped);
    choices.find(|(text, snippet)| snippet.is_some_and(|snippet| check(&program, snippet, text))).map(|choice| choice.0)
}
