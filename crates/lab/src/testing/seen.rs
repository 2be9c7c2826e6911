//! What a test can see of a run.

use super::fields::{by_fields, held};
use partwise_java::ir::Word;
use partwise_java::{
    ClassId, ClassKind, Datum, Limit, Machine, MethodId, Observer, Outcome, Primitive, Program, Stop, Type,
};
use partwise_message::Diagnostic;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seen {
    /// It returned, without a value and without printing.
    Nothing,
    /// A value that Java's `equals` (or `Arrays.deepEquals`) compares by its contents.
    Value(Datum),
    /// Any other value, as `toString` gives it.
    Text(String),
    /// An object with no `toString` of its own, by its fields.
    Fields(String),
    /// It has no value, and printed this.
    Printed(String),
    Thrown {
        class: ClassId,
        message: Option<String>,
    },
    DidNotFinish(Limit),
    Unsupported(Diagnostic),
}

/// Runs a test from a fresh start. Gives what it saw, and the steps that took.
pub fn observe(program: &Program, machine: &mut Machine, test: MethodId, observer: &mut impl Observer) -> (Seen, u64) {
    machine.reset();
    let result = machine.call(test, &[], observer);
    let steps = machine.steps();
    (Seen::of(program, machine, result, &program.method(test).result), steps)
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
        let word = result.clone().ok();
        match machine.outcome(result, ty) {
            Outcome::Value(_) if *ty == Type::Void => match machine.output() {
                output if output.is_empty() => Seen::Nothing,
                output => Seen::Printed(output),
            },
            Outcome::Value(datum) if !is_comparable(program, &datum, ty, true) => {
                let printed = word.filter(|_| prints_well(program, &datum, true)).map(|word| machine.display(word, ty));
                printed.and_then(Result::ok).map_or_else(|| Seen::Fields(by_fields(program, &datum)), Seen::Text)
            }
            outcome => outcome.into(),
        }
    }

    /// Whether the run came to an end that can be compared.
    pub fn ended(&self) -> bool {
        !matches!(self, Seen::DidNotFinish(_) | Seen::Unsupported(_))
    }

    /// Whether two runs of one program, or of it and a mutant, ended alike. The wording of an exception is free.
    pub fn same(&self, other: &Seen) -> bool {
        match (self, other) {
            (Seen::Value(a), Seen::Value(b)) => a.same(b),
            (Seen::Thrown { class: a, .. }, Seen::Thrown { class: b, .. }) => a == b,
            _ => self == other,
        }
    }

    /// As a user would type it for an expected result. Empty for a run that did not end.
    pub fn show(&self, program: &Program) -> String {
        let literal = |datum: &Datum, ty| datum.to_java(program, &ty).unwrap_or_default();
        match self {
            Seen::Nothing => "returns".into(),
            Seen::Value(datum @ Datum::String(_)) => literal(datum, Type::STRING),
            Seen::Value(datum @ Datum::Primitive(Primitive::Char, _)) => {
                literal(datum, Type::Primitive(Primitive::Char))
            }
            Seen::Value(datum) => datum.show(program),
            Seen::Text(text) | Seen::Fields(text) => text.clone(),
            Seen::Printed(text) => literal(&Datum::string(text), Type::STRING),
            Seen::Thrown { class, .. } => format!("throws {}", program.class(*class).name),
            Seen::DidNotFinish(_) | Seen::Unsupported(_) => String::new(),
        }
    }
}

/// A value as far as a test sees it: an object that has a `toString` shows no more than that.
pub(super) fn visible(program: &Program, machine: &mut Machine, word: Word, ty: &Type) -> Datum {
    let datum = machine.read(word, ty);
    let is_printed = datum.any(&|part| matches!(part, Datum::Object(..))) && prints_well(program, &datum, true);
    is_printed.then(|| machine.display(word, ty).ok()).flatten().map_or(datum, |text| Datum::string(&text))
}

/// Whether JUnit finds two such values equal exactly when their contents are. It looks into an array only on `top`.
pub(crate) fn is_comparable(program: &Program, datum: &Datum, ty: &Type, top: bool) -> bool {
    let argument = |index: usize| match ty {
        Type::Class(_, arguments) => arguments.get(index).unwrap_or(&Type::Unknown),
        _ => &Type::Unknown,
    };
    let all = |items: &[Datum], ty, top| items.iter().all(|item| is_comparable(program, item, ty, top));
    match datum {
        Datum::Null | Datum::Primitive(..) | Datum::String(_) | Datum::Enum(..) => true,
        Datum::Array(element, items) => top && all(items, element, true),
        // A deque also reads as a list, and is equal only to itself.
        Datum::List(items) => {
            ty.class().is_some_and(|class| program.is_subclass(class, ClassId::LIST)) && all(items, argument(0), false)
        }
        Datum::Set(items) => all(items, argument(0), false),
        Datum::Map(entries) => entries.iter().all(|(key, value)| {
            is_comparable(program, key, argument(0), false) && is_comparable(program, value, argument(1), false)
        }),
        Datum::Call(maker, components) => {
            let maker = program.method(*maker);
            let mut components = components.iter().zip(&maker.parameters);
            program.class(maker.class).kind == ClassKind::Record
                && components.all(|(component, declared)| is_comparable(program, component, &declared.ty, false))
        }
        Datum::Changed(..) | Datum::Same(_) | Datum::Object(..) | Datum::Cut => false,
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
