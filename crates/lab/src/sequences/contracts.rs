//! What must hold after every call, one that throws too, and the probes that check it.
//!
//! An exception is by itself no failure: throwing is how a class refuses bad arguments. And once a sequence has passed
//! `null`, neither a `NullPointerException` nor a failed `assert` is held against the class. Few classes are written
//! with NaN in mind, so after that only wrong answers of `equals` and `hashCode` count, which `Object` always forbids.

use super::choice::is_predicate;
use super::runner::Runner;
use super::sequence::{Call, may_form_ring};
use partwise_java::ir::{Instr, Pc, Word};
use partwise_java::{ClassId, Datum, Limit, MethodId, Origin, Program, Stop, Type};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Contract {
    EqualsReflexive,
    EqualsSymmetric,
    EqualsTransitive,
    EqualsOverloaded,
    EqualsNull,
    EqualsHashCode,
    EqualsThrows,
    HashCodeThrows,
    ToStringThrows,
    NullPointer,
    Assertion,
    User(MethodId),
}

/// The variables `a`, `b` and `c` of a probe. One that needs fewer repeats its last.
pub type Subjects = [usize; 3];

/// One check on the objects in some variables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Probe {
    /// The last call itself ends badly.
    LastCall,
    Reflexive,
    NotNull,
    /// `a` does not equal this string, which does not equal `a` either.
    NotString(Rc<Datum>),
    HashCode,
    ToString,
    Symmetric,
    SameHashCode,
    Transitive,
    /// This `equals` with another parameter type agrees with `equals(Object)`.
    Overload(MethodId),
    User(MethodId),
}

#[derive(Clone, Debug)]
pub struct Violation {
    pub probe: Probe,
    pub subjects: Subjects,
    /// Whether the last call throws before the probe is applied.
    pub follows_throw: bool,
    pub contract: Contract,
    pub cause: Cause,
}

/// Failures with one cause are reported once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Thrown {
        class: ClassId,
        at: Option<(MethodId, Pc)>,
    },
    /// Calls nest without end, starting from this method.
    Overflow(MethodId),
    /// The method that gave the wrong answer; for a user's contract on one object, the call that broke it.
    Wrong(Contract, MethodId),
}

/// The three methods that every object has.
#[derive(Clone, Copy)]
pub struct ObjectMethods {
    pub equals: MethodId,
    pub hash_code: MethodId,
    pub to_string: MethodId,
}

impl ObjectMethods {
    pub fn of(program: &Program) -> Self {
        let find = |name| program.object_method(name).expect("Object is in the library");
        Self { equals: find("equals"), hash_code: find("hashCode"), to_string: find("toString") }
    }
}

pub struct Checker<'c> {
    pub runner: Runner<'c>,
    pub methods: ObjectMethods,
    stranger: Rc<Datum>,
    /// The methods `equals` that take another class, in classes that do not override the one that takes `Object`.
    overloads: Vec<MethodId>,
    /// Set by a probe that does not finish.
    pub lacks_answer: bool,
}

/// A call that did not return, with the contract that throwing breaks and the method called.
type Halt = (Stop, Option<Contract>, MethodId);

impl<'c> Checker<'c> {
    pub fn new(runner: Runner<'c>) -> Self {
        let (program, methods) = (runner.catalog.program, ObjectMethods::of(runner.catalog.program));
        let is_overload = |&id: &MethodId| {
            let (method, class) = (program.method(id), program.method(id).class);
            let own = program.method(program.dispatch(class, methods.equals));
            method.name == "equals"
                && method.has_this()
                && method.parameters.len() == 1
                && is_predicate(program, id, 2)
                && (own.class != class || own.origin != Origin::Source)
        };
        let overloads = program.functions().filter(is_overload).collect();
        Self { methods, runner, stranger: Rc::new(Datum::string("text")), overloads, lacks_answer: false }
    }

    fn program(&self) -> &'c Program {
        self.runner.catalog.program
    }

    /// Whether the source has its own version of one of `Object`'s methods for this class.
    pub fn overrides(&self, class: ClassId, method: MethodId) -> bool {
        let program = self.program();
        program.class(class).origin == Origin::Source && program.dispatch(class, method) != method
    }

    /// The user's contracts or filters among `methods` that take objects of these classes.
    pub fn applicable(&self, methods: &[MethodId], classes: &[ClassId]) -> Vec<MethodId> {
        let program = self.program();
        let takes = |&id: &MethodId| {
            let method = program.method(id);
            let parameters = method.parameters.iter().filter_map(|parameter| parameter.ty.class());
            let wanted: Vec<_> = method.has_this().then_some(method.class).into_iter().chain(parameters).collect();
            wanted.len() == classes.len()
                && classes.iter().zip(wanted).all(|(&class, wanted)| program.is_subclass(class, wanted))
        };
        methods.iter().copied().filter(takes).collect()
    }

    /// A method without a result says no by throwing.
    pub fn ask(&mut self, method: MethodId, objects: &[Word]) -> Result<bool, Stop> {
        let answer = match self.program().method(method).has_this() {
            true => self.runner.machine.call_virtual(method, objects, &mut ()),
            false => self.runner.machine.call(method, objects, &mut ()),
        };
        answer.map(|word| word != 0 || self.program().method(method).result == Type::Void)
    }

    /// The probes for one object.
    pub fn single_probes(&self, calls: &[Call], variable: usize, class: ClassId) -> Vec<Probe> {
        let mut probes = Vec::new();
        if self.overrides(class, self.methods.equals) {
            let own_text = calls[variable].literals().find(|datum| matches!(***datum, Datum::String(_)));
            probes.extend([
                Probe::Reflexive,
                Probe::NotNull,
                Probe::NotString(own_text.unwrap_or(&self.stranger).clone()),
            ]);
        }
        probes.extend(self.overrides(class, self.methods.hash_code).then_some(Probe::HashCode));
        probes.extend(self.overrides(class, self.methods.to_string).then_some(Probe::ToString));
        probes.extend(self.applicable(&self.runner.catalog.choice.contracts, &[class]).into_iter().map(Probe::User));
        probes
    }

    /// The probes for two objects, in this order.
    pub fn pair_probes(&self, classes: [ClassId; 2]) -> Vec<Probe> {
        let mut probes = Vec::new();
        if classes.iter().any(|&class| self.overrides(class, self.methods.equals)) {
            probes.extend([Probe::Symmetric, Probe::SameHashCode]);
        }
        probes.extend(self.applicable(&self.overloads, &classes).into_iter().map(Probe::Overload));
        probes.extend(self.applicable(&self.runner.catalog.choice.contracts, &classes).into_iter().map(Probe::User));
        probes
    }

    /// Whether a probe holds for live objects.
    pub fn holds(&mut self, probe: &Probe, [a, b, c]: [Word; 3]) -> Result<bool, Halt> {
        let ObjectMethods { equals, hash_code, to_string } = self.methods;
        if let Probe::User(method) = *probe {
            let arity =
                self.program().method(method).parameters.len() + usize::from(self.program().method(method).has_this());
            return self.ask(method, &[a, b][..arity]).map_err(|stop| (stop, Some(Contract::User(method)), method));
        }
        let other = match probe {
            Probe::NotString(text) => {
                self.runner.machine.load(text, &Type::STRING).map_err(|stop| (stop, None, equals))?
            }
            Probe::NotNull => 0,
            _ => b,
        };
        let mut call = |method, objects: &[Word]| {
            let called = self.runner.machine.call_virtual(method, objects, &mut ());
            called.map_err(|stop| (stop, self.contract_of(method), method))
        };
        Ok(match probe {
            Probe::Reflexive => call(equals, &[a, a])? != 0,
            Probe::NotNull | Probe::NotString(_) => call(equals, &[a, other])? == 0,
            Probe::HashCode => call(hash_code, &[a]).map(|_| true)?,
            Probe::ToString => call(to_string, &[a]).map(|_| true)?,
            Probe::Symmetric => call(equals, &[a, b])? == call(equals, &[b, a])?,
            Probe::SameHashCode => call(equals, &[a, b])? == 0 || call(hash_code, &[a])? == call(hash_code, &[b])?,
            Probe::Transitive => {
                call(equals, &[a, b])? == 0 || call(equals, &[b, c])? == 0 || call(equals, &[a, c])? != 0
            }
            Probe::Overload(overload) => call(*overload, &[a, b])? == call(equals, &[a, b])?,
            Probe::LastCall | Probe::User(_) => true,
        })
    }

    /// The contract that forbids this method to throw.
    fn contract_of(&self, method: MethodId) -> Option<Contract> {
        let method = self.program().method(method);
        match (method.name.as_str(), &method.parameters[..]) {
            _ if !method.has_this() => None,
            ("equals", [other]) if other.ty == Type::OBJECT => Some(Contract::EqualsThrows),
            ("hashCode", []) => Some(Contract::HashCodeThrows),
            ("toString", []) => Some(Contract::ToStringThrows),
            _ => None,
        }
    }

    /// Applies a probe to variables of the sequence that has just run.
    pub fn probe(&mut self, calls: &[Call], probe: &Probe, subjects: Subjects) -> Option<Violation> {
        let [Some(class), Some(second), Some(third)] = subjects.map(|subject| self.runner.class_of(subject)) else {
            return None;
        };
        if self.runner.was_given_links && matches!(probe, Probe::User(_)) {
            return None;
        }
        let program = self.program();
        let [own_equals, second, third] =
            [class, second, third].map(|class| program.dispatch(class, self.methods.equals));
        let (contract, cause) = match self.holds(probe, subjects.map(|subject| self.runner.results[subject])) {
            Ok(true) => return None,
            Ok(false) if self.runner.was_given_nan && matches!(probe, Probe::User(_)) => return None,
            Ok(false) => {
                let (contract, method) = match *probe {
                    Probe::Reflexive => (Contract::EqualsReflexive, own_equals),
                    Probe::NotNull => (Contract::EqualsNull, own_equals),
                    Probe::SameHashCode => (Contract::EqualsHashCode, own_equals),
                    Probe::Transitive => (Contract::EqualsTransitive, own_equals.max(second).max(third)),
                    Probe::Overload(method) => (Contract::EqualsOverloaded, method),
                    Probe::User(method) => {
                        let last = self.runner.catalog.operations[calls.last()?.operation].method;
                        (Contract::User(method), last.filter(|_| subjects[0] == subjects[1]).unwrap_or(method))
                    }
                    _ => (Contract::EqualsSymmetric, own_equals.max(second)),
                };
                (contract, Cause::Wrong(contract, method))
            }
            Err((stop, contract, method)) => {
                self.lacks_answer |= self.is_unfinished(calls, &stop);
                self.judge(calls, (stop, contract, program.dispatch(class, method)))?
            }
        };
        let follows_throw = self.runner.stopped_at_last(calls);
        Some(Violation { probe: probe.clone(), subjects, follows_throw, contract, cause })
    }

    /// Whether it is not known what a call that stopped so would do. In a ring, recursion overflows the stack.
    pub fn is_unfinished(&self, calls: &[Call], stop: &Stop) -> bool {
        match stop {
            Stop::Thrown(_) => false,
            Stop::DidNotFinish(Limit::Depth) => !may_form_ring(calls),
            _ => true,
        }
    }

    /// Whether the way in which the last call stopped breaks a contract.
    pub fn last_call(&self, calls: &[Call], stop: Stop) -> Option<Violation> {
        let last = calls.last().filter(|_| self.runner.stopped_at_last(calls))?;
        let method = self.runner.catalog.operations[last.operation].method?;
        let (contract, cause) = self.judge(calls, (stop, self.contract_of(method), method))?;
        Some(Violation {
            probe: Probe::LastCall,
            subjects: [calls.len() - 1; 3],
            follows_throw: false,
            contract,
            cause,
        })
    }

    fn judge(&self, calls: &[Call], (stop, forbidden_by, method): Halt) -> Option<(Contract, Cause)> {
        match stop {
            _ if self.runner.was_given_nan => None,
            Stop::Thrown(exception) => {
                let (class, at) = (self.runner.machine.class_of(exception)?, self.runner.machine.thrown_at());
                let own_contract = match class {
                    ClassId::NULL_POINTER | ClassId::ASSERTION_ERROR if self.runner.was_given_null => return None,
                    ClassId::ASSERTION_ERROR if self.runner.was_given_links => return None,
                    ClassId::NULL_POINTER if !at.is_some_and(|at| self.is_announced(at)) => Some(Contract::NullPointer),
                    ClassId::ASSERTION_ERROR => Some(Contract::Assertion),
                    _ => None,
                };
                Some((forbidden_by.or(own_contract)?, Cause::Thrown { class, at }))
            }
            Stop::DidNotFinish(Limit::Depth) if !may_form_ring(calls) => Some((forbidden_by?, Cause::Overflow(method))),
            _ => None,
        }
    }

    /// Whether a `NullPointerException` comes from a `throw` statement in a method whose `throws` clause or comment
    /// says so.
    fn is_announced(&self, (id, pc): (MethodId, Pc)) -> bool {
        let method = self.program().method(id);
        let head = self.runner.catalog.source.get(..method.name_span.start as usize).unwrap_or_default();
        let comment = head.rsplit_once("/**").and_then(|(_, rest)| rest.split_once("*/"));
        let is_documented =
            comment.is_some_and(|(text, after)| text.contains("NullPointerException") && !after.contains(['{', ';']));
        matches!(method.body.code.get(pc as usize), Some(Instr::Throw { .. }))
            && (is_documented || method.throws.contains(&Type::raw(ClassId::NULL_POINTER)))
    }

    /// The violations among the objects in `subjects`, alone and in pairs: one for each cause.
    pub fn check(&mut self, calls: &[Call], subjects: &[usize]) -> Vec<Violation> {
        let mut found: Vec<Violation> = Vec::new();
        for [a, b] in subjects.iter().flat_map(|&a| subjects.iter().map(move |&b| [a, b])) {
            let (Some(first), Some(second)) = (self.runner.class_of(a), self.runner.class_of(b)) else { continue };
            for probe in if a == b { self.single_probes(calls, a, first) } else { self.pair_probes([first, second]) } {
                let violation = self.probe(calls, &probe, [a, b, b]);
                found.extend(violation.filter(|new| found.iter().all(|known| known.cause != new.cause)));
            }
        }
        found
    }

    /// Runs a sequence afresh and applies just one probe, as its exported test does.
    pub fn replay(&mut self, calls: &[Call], probe: &Probe, subjects: Subjects) -> Option<Violation> {
        match self.runner.run(calls, &mut ()) {
            Err(stop) if *probe == Probe::LastCall => self.last_call(calls, stop),
            Err(stop) if self.runner.was_refused(calls, &stop) => self.probe(calls, probe, subjects),
            Ok(()) if *probe != Probe::LastCall => self.probe(calls, probe, subjects),
            _ => None,
        }
    }
}
