//! One call on a Java source.

use partwise_java::{Limit, MAX_CALLS, Machine, Program, RunBudget, Stop};
use partwise_message::{Diagnostic, Message, msg};

/// Some seconds of work.
const BUDGET: RunBudget = RunBudget { steps: 1_500_000_000, depth: MAX_CALLS, memory: 1 << 25 };

pub struct Evaluation {
    pub ending: CallEnding,
    /// What the code wrote to `System.out`.
    pub printed: String,
    /// What javac would refuse elsewhere in the source.
    pub warnings: Vec<Diagnostic>,
}

pub enum CallEnding {
    /// As Java would print it, arrays by their elements. A `void` call has none.
    Value(Option<String>),
    /// The exception's simple name.
    Throws(String),
    /// With the reason.
    DidNotFinish(Message),
}

/// A problem is in the field `Source`, or else in the text of `call`.
pub fn evaluate(source: &str, call: &str) -> Result<Evaluation, Diagnostic> {
    let mut program = Program::compile(source);
    let method = program.add_expression(call, &[], None, None)?;
    let ty = &program.method(method).result;
    let mut machine = Machine::new(&program);
    machine.budget = BUDGET;
    let ending = match machine.call(method, &[], &mut ()).and_then(|value| machine.display(value, ty)) {
        Ok(text) => CallEnding::Value((*ty != partwise_java::Type::Void).then_some(text)),
        Err(Stop::Thrown(exception)) => CallEnding::Throws(
            machine.class_of(exception).map(|class| program.class(class).name.clone()).unwrap_or_default(),
        ),
        Err(Stop::DidNotFinish(Limit::Steps)) => {
            CallEnding::DidNotFinish(msg!("java.out-of-steps", limit = BUDGET.steps))
        }
        Err(Stop::DidNotFinish(Limit::Depth | Limit::Memory)) => {
            CallEnding::DidNotFinish(msg!("java.out-of-memory", limit = BUDGET.memory))
        }
        Err(Stop::Unsupported(problem)) => return Err(problem),
    };
    let warnings = program.with_mistakes(Vec::new()).into_iter().chain(machine.fixed_reads().warnings()).collect();
    Ok(Evaluation { ending, printed: machine.output(), warnings })
}
