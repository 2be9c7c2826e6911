//! Runs sequences on a live heap.

use super::catalog::Catalog;
use super::sequence::{Argument, Call};
use crate::random::values::FEWEST_STEPS;
use crate::testcase::fraction;
use partwise_java::ir::Word;
use partwise_java::{ClassId, Datum, FixedReads, Machine, Member, Observer, Program, RunBudget, Stop, Type};

/// For one call. A session raises the steps as far as its step budget allows, and the depth where it must.
pub const BUDGET: RunBudget = RunBudget { steps: FEWEST_STEPS, depth: 2_000, memory: 1 << 22 };

pub struct Runner<'c> {
    pub catalog: &'c Catalog<'c>,
    pub machine: Machine<'c>,
    /// What any sequence so far has read.
    pub fixed: FixedReads,
    /// The result of each call so far.
    pub results: Vec<Word>,
    /// Whether some call of the sequence was given `null`.
    pub was_given_null: bool,
    pub was_given_nan: bool,
    /// Whether it was given objects that are linked by assigning their fields, past the methods that keep their rules.
    pub was_given_links: bool,
    /// Used by the sequence so far.
    pub steps: u64,
    arguments: Vec<Word>,
}

impl<'c> Runner<'c> {
    pub fn new(catalog: &'c Catalog<'c>) -> Self {
        let mut machine = Machine::new(catalog.program);
        machine.budget = BUDGET;
        let (results, arguments) = Default::default();
        Self {
            catalog,
            machine,
            fixed: FixedReads::default(),
            results,
            was_given_null: false,
            was_given_nan: false,
            was_given_links: false,
            steps: 0,
            arguments,
        }
    }

    /// Runs a sequence on a fresh heap, observing its last call. After an error, `results` ends before the failed call.
    pub fn run(&mut self, calls: &[Call], observer: &mut impl Observer) -> Result<(), Stop> {
        self.machine.reset();
        self.run_beside(calls, observer)
    }

    /// The same, leaving earlier objects and static fields as they are.
    pub fn run_beside(&mut self, calls: &[Call], observer: &mut impl Observer) -> Result<(), Stop> {
        self.begin();
        let Some((last, earlier)) = calls.split_last() else { return Ok(()) };
        earlier.iter().try_for_each(|call| self.perform(call, &mut ()))?;
        self.perform(last, observer)
    }

    pub fn begin(&mut self) {
        self.results.clear();
        (self.was_given_null, self.was_given_nan, self.was_given_links, self.steps) = (false, false, false, 0);
    }

    pub fn perform(&mut self, call: &Call, observer: &mut impl Observer) -> Result<(), Stop> {
        let operation = &self.catalog.operations[call.operation];
        let mut result = 0;
        for turn in 0..call.times {
            // A whole sequence may take as long as two calls.
            if self.steps > 2 * self.machine.budget.steps {
                return Err(Stop::DidNotFinish(partwise_java::Limit::Steps));
            }
            self.arguments.clear();
            for (argument, input) in call.arguments.iter().zip(&operation.inputs) {
                let word = match argument {
                    Argument::Variable(variable) => self.results[*variable],
                    Argument::Literal(datum) => {
                        self.was_given_nan |= fraction(datum).is_some_and(|(value, _)| value.is_nan());
                        self.was_given_null |= datum.any(&|part| may_misuse_null(self.catalog.program, part));
                        self.was_given_links |= datum.any(&is_assigned);
                        self.machine.load(datum, &input.ty)?
                    }
                    Argument::Counter => self.machine.load(&Datum::int(turn as i32), &input.ty)?,
                };
                self.was_given_null |= word == 0 && input.ty.is_reference();
                self.arguments.push(word);
            }
            let called = match operation.method {
                Some(method) if operation.has_receiver => self.machine.call_virtual(method, &self.arguments, observer),
                Some(method) => self.machine.call(method, &self.arguments, observer),
                None => Ok(self.arguments[0]),
            };
            self.steps += self.machine.steps();
            self.fixed = self.fixed | self.machine.fixed_reads();
            result = called?;
        }
        self.results.push(result);
        Ok(())
    }

    /// Whether it is the last of the `calls` that stopped the run.
    pub fn stopped_at_last(&self, calls: &[Call]) -> bool {
        self.results.len() + 1 == calls.len()
    }

    /// Whether the run ended with its last call throwing what a caller could catch and go on: all but a failed
    /// `assert`.
    pub fn was_refused(&self, calls: &[Call], stop: &Stop) -> bool {
        self.stopped_at_last(calls)
            && matches!(*stop, Stop::Thrown(thrown) if self.machine.class_of(thrown) != Some(ClassId::ASSERTION_ERROR))
    }

    /// The class of the object in a variable; `None` for `null`, and if its call threw.
    pub fn class_of(&self, variable: usize) -> Option<ClassId> {
        self.machine.class_of(*self.results.get(variable)?)
    }

    /// The object in a variable, field by field.
    pub fn state(&mut self, variable: usize) -> Datum {
        self.machine.read(self.results[variable], &Type::OBJECT)
    }
}

pub fn is_assigned(datum: &Datum) -> bool {
    matches!(datum, Datum::Changed(_, steps) if steps.iter().any(|step| !matches!(step.member, Member::Method(_))))
}

/// Whether `null` is given to a constructor of a class that may have an empty object to use in its place.
fn may_misuse_null(program: &Program, datum: &Datum) -> bool {
    let has_empty = |class| program.default_constructor(class).is_some();
    matches!(datum, Datum::Call(_, parts) if parts.contains(&Datum::Null))
        && datum.made_class(program).is_some_and(has_empty)
}

impl Catalog<'_> {
    /// Where the type of a call's variable is in `types`, if it has a variable.
    pub(super) fn variable_type(&self, call: &Call) -> Option<usize> {
        self.operations[call.operation].kept.filter(|_| call.times == 1)
    }
}
