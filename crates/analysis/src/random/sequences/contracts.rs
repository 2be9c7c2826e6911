//! What must hold after every call, one that throws too, and the probes that check it.
//!
//! An exception is by itself no failure: throwing is how a class refuses bad arguments. And once a sequence has passed
//! `null`, neither a `NullPointerException` nor a failed `assert` is held against the class. Few classes are written
//! with NaN in mind, so after that only wrong answers of `equals` and `hashCode` count, which `Object` always forbids.

use super::catalog::ObjectMethods;
use super::choice::{about, is_predicate};
use super::runner::{Runner, is_assigned};
use super::sequence::{Call, may_form_ring};
use partwise_java::ir::{Instr, Pc, Word};
use partwise_java::{ClassId, Datum, Limit, MethodId, Origin, Program, Stop, Type};
use partwise_message::Message;
use rustc_hash::FxHashSet;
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
pub type Operands = [usize; 3];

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
    /// A contract on one object holds for all that `a` keeps, however deep.
    Held(MethodId),
    /// An invariant of static fields, which needs no variable.
    Static(MethodId),
}

impl Probe {
    /// The user's contract that it checks.
    pub fn own_contract(&self) -> Option<MethodId> {
        if let Probe::User(method) | Probe::Held(method) | Probe::Static(method) = *self { Some(method) } else { None }
    }
}

#[derive(Clone, Debug)]
pub struct Violation {
    pub probe: Probe,
    pub operands: Operands,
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

pub struct Checker<'c> {
    pub runner: Runner<'c>,
    pub methods: ObjectMethods,
    other_text: Rc<Datum>,
    /// The methods `equals` that take another class, in classes that do not override the one that takes `Object`.
    overloads: Vec<MethodId>,
    /// Set by a probe that does not finish.
    pub lacks_answer: bool,
    /// The classes of the objects that have been checked.
    pub met: FxHashSet<ClassId>,
    /// The methods that have reached code which is not supported, each with what that is.
    pub unsupported: Vec<(MethodId, Message)>,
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
        let (other_text, (met, unsupported)) = (Rc::new(Datum::string("text")), Default::default());
        Self { methods, runner, other_text, overloads, lacks_answer: false, met, unsupported }
    }

    pub fn note_unsupported(&mut self, method: MethodId, stop: &Stop) {
        if let Stop::Unsupported(problem) = stop
            && self.unsupported.iter().all(|known| known.0 != method)
        {
            self.unsupported.push((method, *problem.message.clone()));
        }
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
            let wanted = about(program, id);
            wanted.len() == classes.len()
                && classes.iter().zip(wanted).all(|(&class, wanted)| program.is_subclass(class, wanted))
        };
        methods.iter().copied().filter(takes).collect()
    }

    /// Calls a contract or a filter. A `void` one holds unless it throws.
    pub fn ask(&mut self, method: MethodId, objects: &[Word]) -> Result<bool, Stop> {
        let answer = match self.program().method(method).has_this() {
            true => self.runner.machine.call_virtual(method, objects, &mut ()),
            false => self.runner.machine.call(method, objects, &mut ()),
        };
        let result = &self.program().method(method).result;
        answer.map(|word| *result == Type::Void || self.runner.machine.read(word, result) == Datum::boolean(true))
    }

    /// The probes for one object.
    pub fn single_probes(&self, calls: &[Call], variable: usize, class: ClassId) -> Vec<Probe> {
        let mut probes = Vec::new();
        if self.overrides(class, self.methods.equals) {
            let own_text = calls[variable].literals().find(|datum| matches!(***datum, Datum::String(_)));
            probes.extend([
                Probe::Reflexive,
                Probe::NotNull,
                Probe::NotString(own_text.unwrap_or(&self.other_text).clone()),
            ]);
        }
        probes.extend(self.overrides(class, self.methods.hash_code).then_some(Probe::HashCode));
        probes.extend(self.overrides(class, self.methods.to_string).then_some(Probe::ToString));
        probes.extend(self.applicable(&self.runner.catalog.choice.contracts, &[class]).into_iter().map(Probe::User));
        // A contract on its own class covers the parts of that class too, as that of a tree's root does its nodes.
        let program = self.program();
        let is_of_others =
            |&&id: &&MethodId| matches!(about(program, id)[..], [own] if !program.is_subclass(class, own));
        probes.extend(self.runner.catalog.choice.contracts.iter().filter(is_of_others).copied().map(Probe::Held));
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
        if let Some(method) = probe.own_contract() {
            let (program, halt) = (self.program(), |stop| (stop, Some(Contract::User(method)), method));
            let (classes, mut held) = (about(program, method), Vec::new());
            if *probe != Probe::Held(method) {
                return self.ask(method, &[a, b][..classes.len()]).map_err(halt);
            }
            self.runner.machine.read_up_to(
                a,
                &Type::OBJECT,
                &|class| program.is_subclass(class, classes[0]),
                &mut held,
            );
            self.met.extend(held.iter().filter_map(|&part| self.runner.machine.class_of(part)));
            let mut answers = held.into_iter().map(|part| self.ask(method, &[part]));
            return answers.find(|answer| *answer != Ok(true)).unwrap_or(Ok(true)).map_err(halt);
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
            Probe::LastCall | Probe::User(_) | Probe::Held(_) | Probe::Static(_) => true,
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
    pub fn probe(&mut self, calls: &[Call], probe: &Probe, operands: Operands) -> Option<Violation> {
        let is_static = matches!(probe, Probe::Static(_));
        let class_of = |operand| if is_static { Some(ClassId::OBJECT) } else { self.runner.class_of(operand) };
        let [Some(class), Some(second), Some(third)] = operands.map(class_of) else {
            return None;
        };
        if self.runner.was_given_links && probe.own_contract().is_some() {
            return None;
        }
        let program = self.program();
        let [own_equals, second, third] =
            [class, second, third].map(|class| program.dispatch(class, self.methods.equals));
        let objects = operands.map(|operand| if is_static { 0 } else { self.runner.results[operand] });
        let (contract, cause) = match self.holds(probe, objects) {
            Ok(true) => return None,
            Ok(false) if self.runner.was_given_nan && probe.own_contract().is_some() => return None,
            Ok(false) => {
                let (contract, method) = match *probe {
                    Probe::Reflexive => (Contract::EqualsReflexive, own_equals),
                    Probe::NotNull => (Contract::EqualsNull, own_equals),
                    Probe::SameHashCode => (Contract::EqualsHashCode, own_equals),
                    Probe::Transitive => (Contract::EqualsTransitive, own_equals.max(second).max(third)),
                    Probe::Overload(method) => (Contract::EqualsOverloaded, method),
                    Probe::User(method) | Probe::Held(method) | Probe::Static(method) => {
                        let last = self.runner.catalog.operations[calls.last()?.operation].method;
                        (Contract::User(method), last.filter(|_| operands[0] == operands[1]).unwrap_or(method))
                    }
                    _ => (Contract::EqualsSymmetric, own_equals.max(second)),
                };
                (contract, Cause::Wrong(contract, method))
            }
            Err((stop, contract, method)) => {
                self.lacks_answer |= self.is_unfinished(calls, &stop);
                let method = if probe.own_contract().is_some() { method } else { program.dispatch(class, method) };
                self.note_unsupported(method, &stop);
                self.judge(calls, (stop, contract, method))?
            }
        };
        let follows_throw = self.runner.stopped_at_last(calls);
        Some(Violation { probe: probe.clone(), operands, follows_throw, contract, cause })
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
            operands: [calls.len() - 1; 3],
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
                    ClassId::ASSERTION_ERROR if at.is_some_and(|at| self.was_bypassed(calls, at.0)) => return None,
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

    /// Whether the calls link objects of this method's class by assigning their fields directly. An `assert` that then
    /// fails is the test's fault.
    fn was_bypassed(&self, calls: &[Call], method: MethodId) -> bool {
        let (program, own) = (self.program(), self.program().outermost(self.program().method(method).class));
        let is_own = |class| program.class(class).ancestors.iter().any(|&each| program.outermost(each) == own);
        let bypasses = |part: &Datum| is_assigned(part) && part.parts()[0].made_class(program).is_some_and(is_own);
        self.runner.was_given_links && calls.iter().flat_map(Call::literals).any(|datum| datum.any(&bypasses))
    }

    /// Whether a `NullPointerException` comes from a `throw` statement in a method whose `throws` clause or comment
    /// says so.
    fn is_announced(&self, (id, pc): (MethodId, Pc)) -> bool {
        let method = self.program().method(id);
        let doc = method.head.and_then(|head| head.doc);
        let is_documented =
            doc.is_some_and(|doc| self.runner.catalog.source[doc.range()].contains("NullPointerException"));
        matches!(method.body.code.get(pc as usize), Some(Instr::Throw { .. }))
            && (is_documented || method.throws.contains(&Type::raw(ClassId::NULL_POINTER)))
    }

    /// The violations among the objects in `operands`, alone and in pairs: one for each cause.
    pub fn check(&mut self, calls: &[Call], operands: &[usize]) -> Vec<Violation> {
        let statics = self.applicable(&self.runner.catalog.choice.contracts, &[]).into_iter();
        let mut found: Vec<_> = statics.filter_map(|id| self.probe(calls, &Probe::Static(id), [0; 3])).collect();
        self.met.extend(operands.iter().filter_map(|&operand| self.runner.class_of(operand)));
        for [a, b] in operands.iter().flat_map(|&a| operands.iter().map(move |&b| [a, b])) {
            let (Some(first), Some(second)) = (self.runner.class_of(a), self.runner.class_of(b)) else { continue };
            for probe in if a == b { self.single_probes(calls, a, first) } else { self.pair_probes([first, second]) } {
                let violation = self.probe(calls, &probe, [a, b, b]);
                let is_held = |violation: &Violation| matches!(violation.probe, Probe::Held(_));
                let is_known =
                    |new: &Violation, known: &Violation| known.cause == new.cause && is_held(known) == is_held(new);
                found.extend(violation.filter(|new| !found.iter().any(|known| is_known(new, known))));
            }
        }
        // An object that has a variable of its own shows its fault more plainly.
        let plain: Vec<_> = found.iter().map(|violation| violation.probe.clone()).collect();
        found.retain(|each| !matches!(each.probe, Probe::Held(id) if plain.contains(&Probe::User(id))));
        found
    }

    /// Runs a sequence afresh and applies just one probe, as its exported test does.
    pub fn replay(&mut self, calls: &[Call], probe: &Probe, operands: Operands) -> Option<Violation> {
        match self.runner.run(calls, &mut ()) {
            Err(stop) if *probe == Probe::LastCall => self.last_call(calls, stop),
            Err(stop) if self.runner.was_refused(calls, &stop) => self.probe(calls, probe, operands),
            Ok(()) if *probe != Probe::LastCall => self.probe(calls, probe, operands),
            _ => None,
        }
    }
}
