//! Java: every problem has a place in the text, and whatever compiles runs to an end under a budget.
#![no_main]

use partwise_fuzz::assert_inside;
use partwise_java::{Datum, Machine, Program, RunBudget, Type};

const BUDGET: RunBudget = RunBudget { steps: 5_000, depth: 200, memory: 1 << 14 };

fn argument(ty: &Type) -> Datum {
    match ty.primitive() {
        Some(primitive) => Datum::Primitive(primitive, 1),
        None if *ty == Type::STRING => Datum::string("a1"),
        None => Datum::Null,
    }
}

// The last line is also read as a condition and as a test.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut program = Program::compile(text);
    program.diagnostics().iter().for_each(|problem| assert_inside(text, problem.place.span));
    let line = text.lines().last().unwrap_or_default();
    let snippets = [program.add_condition(line, &[], None), program.add_expression(line, &[], None, None)];

    let mut machine = Machine::new(&program);
    machine.budget = BUDGET;
    for method in program.functions().take(8).chain(snippets.into_iter().flatten()) {
        let arguments: Vec<_> = program.method(method).parameters.iter().map(|each| argument(&each.ty)).collect();
        if program.problems_from(method).is_empty() {
            machine.run(method, &arguments);
        }
    }
});
