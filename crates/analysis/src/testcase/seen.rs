//! What a test can see of a run.

use super::equality::{has_equals, is_comparable, visible, were_alike};
use super::fields::{by_fields, held};
use super::shown::{rebuilt, shown};
use partwise_java::ir::Word;
use partwise_java::{ClassId, Datum, Limit, Machine, MethodId, Observer, Outcome, Program, Stop, Type};
use partwise_message::Diagnostic;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seen {
    /// It returned, without a value and without printing.
    Nothing,
    /// A value that Java's `equals` (or `Arrays.deepEquals`) compares by its contents.
    Value(Datum),
    Opaque(Box<Opaque>),
    /// It has no value, and printed this.
    Printed(String),
    Thrown {
        class: ClassId,
        message: Option<String>,
    },
    DidNotFinish(Limit),
    Unsupported(Diagnostic),
}

/// A value that is no plain data: mostly, one with objects in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opaque {
    pub datum: Datum,
    /// What `toString` gives, unless that would be an address.
    pub printed: Option<String>,
    visible: Datum,
}

impl Opaque {
    /// Where no Java expression stands for it. A `toString` may leave out what `equals` looks at.
    pub fn text(&self, program: &Program) -> String {
        let printed = self.printed.clone().filter(|_| !self.visible.any(&|part| has_equals(program, part)));
        printed.unwrap_or_else(|| by_fields(program, &self.datum))
    }
}

/// Runs a test from a fresh start. Gives what it saw, and the steps that took.
pub fn observe(program: &Program, machine: &mut Machine, test: MethodId, observer: &mut impl Observer) -> (Seen, u64) {
    machine.reset();
    let result = machine.call(test, &[], observer);
    let steps = machine.steps();
    (Seen::of(program, machine, result, &program.method(test).result), steps)
}

/// Whether a test that has `seen` this sees something else when its objects get other identity hash codes.
pub fn depends_on_identity(machine: &mut Machine, test: MethodId, seen: &Seen) -> bool {
    let program = machine.program();
    machine.reset();
    let result = machine
        .load(&Datum::string("moves all later objects"), &Type::STRING)
        .and_then(|_| machine.call(test, &[], &mut ()));
    machine.unspecified_reads() > 0 && !Seen::of(program, machine, result, &program.method(test).result).same(seen)
}

impl From<Outcome> for Seen {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Value(datum) => Seen::Value(datum),
            Outcome::Thrown { class, message } => Seen::Thrown { class, message },
            Outcome::DidNotFinish(limit) => Seen::DidNotFinish(limit),
            Outcome::Unsupported(problem) => Seen::Unsupported(problem),
        }
    }
}

impl Seen {
    pub(super) fn of(program: &Program, machine: &mut Machine, result: Result<Word, Stop>, ty: &Type) -> Seen {
        let word = result.clone().unwrap_or_default();
        match machine.outcome(result, ty) {
            Outcome::Value(_) if *ty == Type::Void => match machine.output() {
                output if output.is_empty() => Seen::Nothing,
                output => Seen::Printed(output),
            },
            Outcome::Value(datum) if !is_comparable(program, &datum, ty, true) => {
                let visible = visible(machine, word, ty);
                let printed = prints_well(program, &datum, true).then(|| machine.display(word, ty).ok()).flatten();
                Seen::Opaque(Opaque { datum, printed, visible }.into())
            }
            outcome => outcome.into(),
        }
    }

    /// Whether the run came to an end that can be compared.
    pub fn ended(&self) -> bool {
        !matches!(self, Seen::DidNotFinish(_) | Seen::Unsupported(_))
    }

    /// The value, if there is one.
    pub fn datum(&self) -> Option<&Datum> {
        match self {
            Seen::Value(datum) => Some(datum),
            Seen::Opaque(opaque) => Some(&opaque.datum),
            _ => None,
        }
    }

    fn visible(&self) -> Option<&Datum> {
        if let Seen::Opaque(opaque) = self { Some(&opaque.visible) } else { self.datum() }
    }

    /// Whether two runs of one program, or of it and a mutant, ended just the same. The wording of an exception is
    /// free.
    pub fn same(&self, other: &Seen) -> bool {
        match (self, other) {
            (Seen::Thrown { class: a, .. }, Seen::Thrown { class: b, .. }) => a == b,
            _ => self.visible().zip(other.visible()).map_or_else(|| self == other, |(a, b)| a.same(b)),
        }
    }

    /// Like [`same`](Self::same), but objects that their own `equals` takes for equal may differ.
    pub fn is_like(&self, other: &Seen, machine: &mut Machine) -> bool {
        let program = machine.program();
        self.same(other)
            || self
                .visible()
                .zip(other.visible())
                .is_some_and(|(a, b)| a.any(&|part| has_equals(program, part)) && were_alike(machine, a, b, Some(0.0)))
    }

    /// Whether `actual` is this expected result, up to a tolerance.
    pub fn is_near(&self, actual: &Seen, within: Option<f64>, machine: &mut Machine) -> bool {
        let values = self.visible().zip(actual.visible());
        values.map_or_else(|| self.same(actual), |(expected, actual)| were_alike(machine, expected, actual, within))
    }

    /// As a user would type it for an expected result. Empty for a run that did not end.
    pub fn show(&self, program: &Program) -> String {
        match self {
            Seen::Nothing => "returns".into(),
            Seen::Value(datum) => shown(program, datum),
            Seen::Opaque(opaque) => {
                rebuilt(program, &opaque.datum).map_or_else(|| opaque.text(program), |datum| shown(program, &datum))
            }
            Seen::Printed(text) => shown(program, &Datum::string(text)),
            Seen::Thrown { class, .. } => format!("throws {}", program.class(*class).name),
            Seen::DidNotFinish(_) | Seen::Unsupported(_) => String::new(),
        }
    }

    /// What Java says of it, beside what is shown: an exception's message, or an object's `toString`.
    pub fn remark(&self) -> Option<&str> {
        match self {
            Seen::Thrown { message, .. } => message.as_deref(),
            Seen::Opaque(opaque) if opaque.datum.any(&|part| matches!(part, Datum::Object(..))) => {
                opaque.printed.as_deref()
            }
            _ => None,
        }
    }
}

/// Whether the printed value tells of its contents, and not of its address.
fn prints_well(program: &Program, datum: &Datum, top: bool) -> bool {
    let all = |items: &[Datum], top| items.iter().all(|item| prints_well(program, item, top));
    match datum {
        Datum::Array(_, items) => top && all(items, true),
        Datum::List(items) | Datum::Set(items) | Datum::Call(_, items) => all(items, false),
        Datum::Map(entries) => entries.iter().flat_map(|(a, b)| [a, b]).all(|item| prints_well(program, item, false)),
        Datum::Object(class, slots) => {
            program.object_method("toString").is_some_and(|plain| program.dispatch(*class, plain) != plain)
                && all(held(program, *class, slots), false)
        }
        _ => true,
    }
}
