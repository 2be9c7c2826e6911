//! Expected results: typed by the user, or taken from a reference method.

use super::equality::are_alike;
use super::{Seen, by_fields};
use partwise_java::ir::{Args, Instr};
use partwise_java::{Machine, MethodId, Program, Stop};
use partwise_message::{Diagnostic, msg};

/// `within` is the distance allowed, if the user gave one.
#[derive(Clone, Debug, PartialEq)]
pub enum Expected {
    /// What some run has seen.
    Like { seen: Seen, within: Option<f64> },
    /// The value of an expression that is worked out after the test, since objects are compared alive. `seen` is what
    /// it gives alone.
    Java { snippet: MethodId, seen: Seen, within: Option<f64> },
    /// What `toString` gives, or the fields.
    Text(String),
}

impl From<Seen> for Expected {
    fn from(seen: Seen) -> Self {
        Expected::Like { seen, within: None }
    }
}

impl Expected {
    /// Whether `test`, which has seen `actual`, passes. It is an error if an `equals` gives no answer.
    pub fn accepts(&self, machine: &mut Machine, test: MethodId, actual: &Seen) -> Result<bool, Diagnostic> {
        let program = machine.program();
        Ok(match (self, actual) {
            (Expected::Like { seen: Seen::Thrown { class: wanted, .. }, .. }, Seen::Thrown { class, .. }) => {
                program.is_subclass(*class, *wanted)
            }
            (Expected::Like { seen: Seen::Nothing, .. }, Seen::Printed(_)) => true,
            (Expected::Like { seen: Seen::Printed(text), .. }, Seen::Nothing) => text.is_empty(),
            // On some platforms a line that `println` ends cannot be told from one that ends in a written `\r\n`.
            (Expected::Like { seen: Seen::Printed(text), .. }, Seen::Printed(own)) if !text.contains("\r\n") => {
                *text == own.replace("\r\n", "\n")
            }
            (Expected::Like { seen, within }, _) => seen.is_near(actual, *within, machine),
            (Expected::Text(text), Seen::Opaque(opaque)) if opaque.printed.as_ref() == Some(text) => true,
            (Expected::Text(text), _) => actual.datum().is_some_and(|datum| by_fields(program, datum) == *text),
            (Expected::Java { .. }, _) if actual.datum().is_none() => false,
            (Expected::Java { snippet, within, .. }, _) => {
                machine.reset();
                let compared = machine.call(test, &[], &mut ()).and_then(|actual| {
                    let expected = machine.call(*snippet, &[], &mut ())?;
                    are_alike(machine, expected, actual, *within)
                });
                match compared {
                    Ok(is_alike) => is_alike,
                    Err(Stop::Thrown(_)) => false,
                    Err(Stop::Unsupported(problem)) => return Err(problem),
                    Err(Stop::DidNotFinish(_)) => return Err(Diagnostic::error(msg!("expected.fails"))),
                }
            }
        })
    }
}

/// The program in which the `tests` call `reference` wherever they called `function`, and the tests that do.
///
/// The two take the same parameters, and the reference is static or else both are methods of one class.
pub fn redirected(
    program: &Program,
    tests: &[MethodId],
    function: MethodId,
    reference: Option<MethodId>,
) -> (Program, Vec<MethodId>) {
    let (mut program, mut changed) = (program.clone(), Vec::new());
    let Some(reference) = reference else { return (program, changed) };
    let skipped = u16::from(program.method(function).has_this() && !program.method(reference).has_this());
    for &test in tests {
        let mut edits = Vec::new();
        for (pc, instr) in (0..).zip(&program.method(test).body.code) {
            if let Instr::Call { method, args, dst } | Instr::CallVirtual { method, args, dst } = *instr
                && method == function
            {
                let args = Args { start: args.start + u32::from(skipped), count: args.count - skipped };
                edits.push((pc, Instr::Call { method: reference, args, dst }));
            }
        }
        if !edits.is_empty() {
            program = program.patched(test, &edits);
            changed.push(test);
        }
    }
    (program, changed)
}
